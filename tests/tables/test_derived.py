"""Computed columns, row filters and captions."""

import json
from functools import partial

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuropro import tables
from neuropro.errors import UserError
from neuropro.formula import Caption, FormulaError
from neuropro.tables import edits

TEXT = """\
water,Cement mass,age,kind,cast
180,360,28,a,2024-01-31
150,0,7,b,2024-02-01
,400,90,a,2024-03-01
200,250,3,b,
"""


def mixes(**options):
    return tables.read_text(TEXT, tables.ReadOptions(**options))


def test_columns_are_computed_in_any_order(cells):
    table = mixes(
        compute={"rich": 'IF(wc < 0,6; "yes"; "no")', "wc": "=WATER / cement mass", "day": "cast - 2024-01-01"}
    )
    assert cells(table)["wc"] == [0.5, None, None, 0.8]
    assert cells(table)["rich"] == ["yes", None, None, "no"]
    assert cells(table)["day"] == [30, 31, 60, None]
    assert "wc cannot be computed in some rows, which have gaps: 2." in table.notes


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ("age >= 28", [0, 2]),
        ('kind = "B" and age > 5', [1]),
        ("water > 160", [0, 3]),
        ("isblank(water)", [2]),
        ('cast >= "01.02.2024"', [1, 2]),
        ("cast < 2024-02-01", [0]),
        ("age > 100", []),
    ],
)
def test_filters(where, ids):
    table = mixes(where=where)
    assert table.frame.index.tolist() == ids and str(4 - len(ids)) in table.notes[-1]
    pd.testing.assert_frame_equal(edits.filter_rows(table, "").table.frame, mixes().frame, check_index_type=False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"compute": {"wc": "water / cemnt mass"}}, "wc cannot be computed.*character 9"),
        ({"compute": {"age": "age * 7"}}, "age is computed from itself"),
        ({"compute": {"p": "q + 1", "q": "p + 1"}}, "from itself"),
        ({"compute": {"x": "__import__('os')"}}, "no function"),
        ({"compute": {"x": "kind + 1"}}, "holds text"),
        ({"where": "age"}, "condition"),
        ({"where": "cast > 01/02/2024"}, "day or the month"),
        ({"compute": {"": "1"}}, "compute"),
    ],
)
def test_faults_are_named(options, cause):
    with pytest.raises(UserError, match=cause):
        mixes(**options)


def test_a_formula_typed_into_an_empty_column_fills_it_and_follows_edits(cells):
    table = edits.set_cell(edits.add_column(mixes(), "twice").table, 2, 5, "=2*water").table
    table = edits.paste_rows(edits.set_cell(table, 0, 0, "1").table, 4, [["5", "1", "1", "a", "", "999"]]).table
    assert cells(table)["twice"] == [2, 300, None, 400, 10]
    with pytest.raises(FormulaError) as error:
        edits.set_cell(table, 0, 5, "=2*watr")
    assert error.value.position == 3
    for edit in (partial(edits.set_cell, table, 0, 5, "7"), partial(edits.delete_columns, table, [0])):
        with pytest.raises(UserError, match="twice is computed"):
            edit()
    values = edits.compute_column(table, "twice", "").table
    assert cells(edits.set_cell(values, 0, 0, "9").table)["twice"][0] == 2
    assert cells(edits.set_cell(table, 0, 3, "=1+1").table)["kind"][0] == "=1+1"
    with pytest.raises(UserError, match="already"):
        edits.compute_column(table, "AGE", "1")


def test_whole_columns_are_changed_in_the_rows_set_aside_too(cells):
    table = edits.replace_value(mixes(where="age >= 28"), 3, "b", "c").table
    table = edits.compute_column(edits.rename_column(table, 2, "Age, days").table, "weeks", "[Age, days] / 7").table
    assert table.options.where == "[Age, days] >= 28"
    whole = cells(edits.filter_rows(table, "").table)
    assert (whole["kind"], whole["weeks"][1]) == (list("acac"), 1)
    assert tables.unmet_rows(edits.set_cell(table, 0, 2, "1").table) == 1


def test_all_of_it_follows_a_reload(opened, cells):
    table = opened(TEXT, compute={"wc": "water / [Cement mass]"}, where="age >= 7")
    table = edits.describe_column(edits.rename_column(table, 0, "w").table, 0, "Water", "kg").table
    lines = TEXT.replace(",3,b", ",30,b").splitlines(keepends=True)
    table.source.write_text("".join([lines[0], "100,100,50,a,\n", *lines[1:]]))
    fresh = tables.reloaded(table, tables.read(table.source, table.options))
    assert fresh.frame.index.tolist() == [4, 0, 1, 2, 3]
    assert (cells(fresh)["wc"][0], fresh.captions) == (1, {"w": Caption("Water", "kg")})


def test_saving_over_the_source(opened, cells):
    table = opened(TEXT, compute={"wc": "water / [Cement mass]"}, where="age >= 7", units={"AGE": "days"})
    assert "sets aside are lost: 1" in tables.losses(table, table.source)[0]
    saved = tables.write(table, table.source)
    again = tables.read(saved.source, saved.options)
    assert (cells(again), again.captions) == (cells(table), {"age": Caption(unit="days")})
    assert not any("replaced" in note for note in again.notes)


def test_labels_turn_back_into_their_codes(cells):
    table = mixes(codes={"kind": {"1": "a", "2": "b"}})
    assert cells(edits.retype_column(table, 3, "number").table)["kind"] == [1, 2, 1, 2]


def test_relatives_of_a_column():
    frame = mixes(compute={"wc": "water / [Cement mass]", "log": "ln(wc)", "weeks": "age / 7"}).frame
    assert tables.computed_with(frame, "water") == {"wc", "log"}
    assert tables.computed_with(frame, "wc") == {"water", "Cement mass", "log"}


def state(table):
    whole = edits.filter_rows(table, "").table.frame
    frames = [frame.astype(str).to_dict("split") for frame in (table.frame, whole)]
    return json.dumps(frames), table.options, table.captions


@settings(max_examples=10)
@given(st.data())
def test_undo_and_the_project_file_restore_every_state(data):
    table, past = mixes(compute={"wc": "water / [Cement mass]"}, where="age >= 7"), []
    for _ in range(8):
        row, column = (data.draw(st.integers(0, max(0, size - 1))) for size in table.frame.shape)
        choices = [
            partial(edits.set_cell, row=row, column=column, text=data.draw(st.sampled_from(["5", "x", "", "=age*2"]))),
            partial(edits.paste, row=row, column=column, block=[["1", "2"], ["3", "4"]]),
            partial(edits.add_rows, at=row),
            partial(edits.delete_rows, rows=range(row)),
            partial(edits.add_column, name="new"),
            partial(edits.delete_columns, columns=[column]),
            partial(edits.rename_column, column=column, name=data.draw(st.sampled_from(["new", "a b"]))),
            partial(edits.retype_column, column=column, kind="text"),
            partial(edits.sort_rows, column=column),
            partial(edits.describe_column, column=column, unit="kg"),
            partial(edits.compute_column, name="new", text="wc + 1"),
            partial(edits.filter_rows, where=data.draw(st.sampled_from(["", "age < 20", "wc > 0.6"]))),
        ]
        try:
            change = data.draw(st.sampled_from(choices))(table)
        except UserError:
            continue
        past.append((state(table), state(change.table), change.undo))
        table = change.table
        description, arrays = tables.to_arrays(table)
        assert state(tables.from_arrays(json.loads(json.dumps(description)), arrays)) == state(table)
    for before, after, undo in reversed(past):
        table, redo = undo(table)
        assert (state(table), state(redo(table).table)) == (before, after)
