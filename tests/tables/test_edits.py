from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuropro import tables
from neuropro.errors import UserError
from neuropro.tables import edits, finding


def sample():
    return tables.read_text("x\tk\tday\n3\tb\t2024-01-03\n\tA\t\n1.5\tё\t2024-01-01\n3\t\t2024-01-02\n")


def test_typing_a_table_in(cells):
    table = edits.paste(edits.empty_table(1, 2), 0, 0, [["1,5", "low", "31.01.2024"], ["1,250", "7"]]).table
    assert cells(table) == {"x1": [1.5, 1.25], "x2": ["low", "7"], "x3": ["@2024-01-31", None]}
    assert cells(edits.set_cell(table, 0, 0, "").table)["x1"] == [None, 1.25]


def test_what_does_not_fit_is_refused_by_name():
    with pytest.raises(UserError, match="“many” in row 3 of x"):
        edits.paste(sample(), 1, 0, [["1"], ["many"]])
    with pytest.raises(UserError, match="01/02/2024"):
        edits.set_cell(sample(), 0, 2, "01/02/2024")
    with pytest.raises(UserError, match="“b” in row 1 of k"):
        edits.retype_column(sample(), 1, "number")
    with pytest.raises(UserError, match="already"):
        edits.rename_column(sample(), 0, " K")
    assert edits.retype_column(sample(), 1, "number", discard=True).table.frame["k"].isna().all()


def test_correcting_the_last_stray_gives_numbers_back(opened, cells):
    table = opened('x,y\n"1,200",0.5\n<5,1\n950,2\nlost,2\n7,3\n')
    table = edits.set_cell(table, 1, 0, "2,5").table
    assert tables.kind_of(table.frame["x"]) == "text"
    assert cells(edits.set_cell(table, 3, 0, "").table)["x"] == [1200, 2.5, 950, None, 7]
    assert cells(edits.clear_cells(table, [3], [0]).table)["x"] == [1200, 2.5, 950, None, 7]
    assert cells(edits.delete_rows(table, [3]).table)["x"] == [1200, 2.5, 950, 7]


def test_sorting_and_finding():
    def order(*how):
        return edits.sort_rows(sample(), *how).table.frame.index.tolist()

    assert (order(0), order(0, True), order(1), order(2)) == ([2, 0, 3, 1], [0, 3, 2, 1], [1, 0, 2, 3], [2, 3, 0, 1])
    find = partial(finding.find, sample())
    assert (find("1,5"), find("a"), find("01-02"), find("zz")) == ((2, 0), (1, 1), (3, 2), None)
    assert (find("3", (0, 2)), find("3", (3, 0))) == ((3, 0), (0, 0))


def test_an_identity_is_never_given_twice():
    added = edits.add_rows(sample())
    undone = tables.from_arrays(*tables.to_arrays(added.undo(added.table).table))
    assert edits.paste_rows(undone, 1, [["X", "k", "day"], ["9", "z"]]).table.frame.index.tolist() == [0, 5, 1, 2, 3]


def test_untouched_columns_are_shared():
    table = tables.from_frame(pd.DataFrame(np.ones((5, 2))))
    changed = edits.set_cell(table, 0, 0, "2").table
    assert np.shares_memory(changed.frame["1"].to_numpy(), table.frame["1"].to_numpy())
    assert table.frame.iloc[0, 0] == 1


@given(st.data())
def test_undo_and_redo_restore_every_state(data):
    states, undos = [sample()], []
    copies = [states[0].frame.copy()]
    texts = st.sampled_from(["", "1,5", "7", "word", "2024-05-06"])
    for _ in range(8):
        height, width = states[-1].frame.shape
        row, column = data.draw(st.integers(0, height)), data.draw(st.integers(0, max(0, width - 1)))
        block = data.draw(st.lists(st.lists(texts, min_size=1, max_size=2), max_size=3))
        choices = [
            partial(edits.paste, row=row, column=column, block=block),
            partial(edits.paste_rows, row=row, block=block),
            partial(edits.add_rows, at=row, count=2),
            partial(edits.delete_rows, rows=range(0, row, 2)),
            partial(edits.add_column, at=column, kind="date"),
        ]
        with_columns = [
            partial(edits.clear_cells, rows=range(row), columns=[column]),
            partial(edits.delete_columns, columns=[column, 0]),
            partial(edits.rename_column, column=column, name="new"),
            partial(edits.retype_column, column=column, kind=data.draw(st.sampled_from(tables.KINDS)), discard=True),
            partial(edits.sort_rows, column=column),
        ]
        try:
            table, undo = data.draw(st.sampled_from(choices + with_columns * bool(width)))(states[-1])
        except UserError:
            continue
        assert {str(dtype) for dtype in table.frame.dtypes} <= {"float64", "str", "datetime64[us]"}
        states.append(table)
        undos.append(undo)
        copies.append(table.frame.copy())
    same = partial(pd.testing.assert_frame_equal, check_column_type=False)
    table, redos = states[-1], []
    for undo, expected in zip(undos[::-1], copies[-2::-1], strict=True):
        table, redo = undo(table)
        redos.append(redo)
        same(table.frame, expected)
    for redo, state, expected in zip(redos[::-1], states[1:], copies[1:], strict=True):
        table = redo(table).table
        same(table.frame, expected)
        same(state.frame, expected)


def test_replacing_a_value_takes_whole_cells_and_is_undone(opened, cells):
    table = opened("sex,age\nF,999\nf ,99\nfemale,999\nM,\n")
    change = edits.replace_value(table, 0, "f", "female")
    assert cells(change.table)["sex"] == ["female", "female", "female", "M"]
    assert cells(change.undo(change.table).table) == cells(table)
    assert cells(edits.replace_value(table, 1, "999,0", "").table)["age"] == [None, 99, None, None]
    assert cells(edits.replace_value(table, 1, "", "0").table)["age"] == [999, 99, 999, 0]
    with pytest.raises(UserError, match="No cell of age"):
        edits.replace_value(table, 1, "9", "")


@pytest.mark.parametrize(
    "typed",
    [
        [(0, "00"), (1, "2"), (0, "0")],
        [(0, "00"), (0, "0"), (1, "2")],
        [(0, "00"), (0, ""), (0, "0"), (1, "2")],
        [(0, "o"), (0, ""), (0, "0"), (1, "2")],
    ],
)
def test_a_first_typo_does_not_keep_a_column_text(typed):
    table = edits.empty_table(2, 1)
    for row, text in typed:
        table = edits.set_cell(table, row, 0, text).table
    assert table.frame["x1"].tolist() == [0, 2]


def test_codes_stay_text_while_one_is_left():
    table = edits.paste(edits.empty_table(2, 1), 0, 0, [["007"], ["008"]]).table
    assert edits.set_cell(table, 0, 0, "7").table.frame["x1"].tolist() == ["7", "008"]
