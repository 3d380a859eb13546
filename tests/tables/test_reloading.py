import numpy as np
import pandas as pd
import pytest

from neuropro import tables


def ids(old, new, names="abc", new_names=None):
    old, new = pd.DataFrame(old, columns=list(names)), pd.DataFrame(new, columns=list(new_names or names))
    return tables.reloaded(tables.from_frame(old), tables.from_frame(new)).frame.index.tolist()


OLD = [[1.5, 10, "x"], [2.5, 20, "y"], [3.5, 30, "x"]]


def test_rows_keep_their_identities():
    assert ids(OLD, [OLD[2], [9, 90, "z"], OLD[0]]) == [2, 3, 0]
    assert ids(OLD, [[3.5, 31, "x"], OLD[1], ["<2", 10, "X"]]) == [2, 1, 0]
    assert ids(OLD, [row[::-1] for row in OLD[::-1]], new_names="CBA") == [2, 1, 0]
    assert ids(OLD, OLD[::-1], new_names="pqc") == [2, 1, 0]
    assert ids(OLD, [[a, b * 7, c] for a, b, c in OLD[::-1]]) == [2, 1, 0]
    assert ids([OLD[0]] * 2, [OLD[0]] * 3) == [0, 1, 2]
    assert ids(OLD, []) == [] and ids([], OLD) == [0, 1, 2]


def test_doubt_gives_a_new_identity():
    assert ids([[1, 1, "x"], [1, 2, "x"]], [[1, 3, "x"]]) == [2]
    assert ids([[1, 1, "x"], [2, 2, "x"]], [[1, 2, "x"]]) == [2]
    assert ids([[1, 1, "x"]], [[1, 2, "x"], [1, 3, "x"]]) == [1, 2]
    assert ids(OLD, [[7, 70, "x"], [8, 80, "x"]], new_names="pqc") == [3, 4]


@pytest.mark.parametrize("seed", range(10))
def test_no_row_takes_anothers_identity(seed):
    rng = np.random.default_rng(seed)
    old = pd.DataFrame(rng.integers(0, 30, (300, 6)).astype(float))
    new = old.sample(250, random_state=seed)
    for row in rng.choice(250, 60, replace=False):
        new.iloc[row, rng.integers(6)] += 1
    found = tables.reloaded(tables.from_frame(old), tables.from_frame(new)).frame.index
    assert found.is_unique and ((found == new.index) | (found >= 300)).all()
    assert (found == new.index).mean() > 0.95
