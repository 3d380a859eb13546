import numpy as np
import pandas as pd
import pytest

from neuropro import formula
from neuropro.engine.analysis.coverage import Coverage
from neuropro.engine.data.coding import Codes
from neuropro.engine.data.columns import Column
from tests.making import frame_of


def learned(columns):
    """The coverage of a table, and a function that gives the remoteness of other cases."""
    frame = frame_of(columns)
    codes = list(Codes.learn(Column.of(cells, qualitative=cells.dtype.kind != "f") for _, cells in frame.items()))

    def read(cases):
        return {code.name: code.read(pd.Series(cases[code.name])) for code in codes}

    coverage = Coverage.learn(codes, read(frame))
    return coverage, lambda cases: coverage.remoteness(read(cases))


def people(random, count):
    sex = random.choice(["female", "male"], count)
    height = random.normal(165 + 14 * (sex == "male"), 6)
    return {"sex": sex, "height": height, "weight": 23 * (height / 100) ** 2 * random.lognormal(0, 0.1, count)}


def ring(random, count):
    angles, radii = random.uniform(0, 2 * np.pi, count), random.normal(1, 0.05, count)
    return {"x": radii * np.cos(angles), "y": radii * np.sin(angles)}


def mixture(random, count):
    return dict(zip("abcde", random.dirichlet([1] * 5, count).T.round(3), strict=True))


def species(random, count):
    kind = random.choice(["small", "large"], count)
    return {"kind": kind, "length": random.normal(np.where(kind == "small", 10, 20), 1)}


@pytest.mark.parametrize(
    ("make", "strange"),
    [
        (people, {"sex": ["male"], "height": [192.0], "weight": [52.0]}),
        (ring, {"x": [0.0], "y": [0.0]}),
        (mixture, {name: [0.3] for name in "abcde"}),
        (species, {"kind": ["small"], "length": [20.0]}),
    ],
)
@pytest.mark.parametrize("count", [150, 3000])
def test_new_rows_pass_and_a_strange_combination_does_not(make, strange, count):
    random = np.random.default_rng(count)
    coverage, remoteness = learned(make(random, count))
    new = make(random, 2000)
    assert np.mean(remoteness(new) > 1) < 0.025 and remoteness(strange)[0] > 1
    assert formula.evaluate(coverage.expression(), new) == pytest.approx(remoteness(new), rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_independent_even_inputs_may_be_combined_at_will(seed):
    coverage, remoteness = learned(dict(zip("abcdef", np.random.default_rng(seed).random((6, 300)), strict=True)))
    assert remoteness({name: [1.0] for name in "abcdef"})[0] == 0 and coverage.expression() is None


def test_a_case_with_a_gap_is_not_judged():
    _, remoteness = learned(people(np.random.default_rng(0), 300))
    assert remoteness({"sex": ["male"], "height": [192.0], "weight": [np.nan]})[0] == 0


def test_constant_copied_and_huge_columns():
    steps = np.arange(40.0)
    _, remoteness = learned({"a": steps, "copy": steps, "huge": 1e200 * steps, "still": np.ones(40)})
    cases = {"a": [5.0, 5], "copy": [5.0, 30], "huge": [5e200, 5e200], "still": [1.0, 1]}
    assert (remoteness(cases) > 1).tolist() == [False, True]
