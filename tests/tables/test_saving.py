import datetime
import json
from pathlib import Path

import dbfread
import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from neuropro import tables
from neuropro.errors import UserError
from neuropro.tables import edits

WORDS = st.text("abcXYZпшеницаЁ ,;\"=<>&'\n|é中", max_size=12).map(lambda text: f"w{text}z")
VALUES = [
    ("float64", st.floats(allow_infinity=False)),
    ("float64", st.integers(-(10**6), 10**6).map(lambda number: number / 1000)),
    ("str", WORDS),
    ("str", st.sampled_from(["007", "070", "=1+1", "<r>x</r>", "_x0041_", "@a", "'=1", "'007", "''-x"])),
    ("datetime64[us]", st.dates(datetime.date(1800, 1, 1), datetime.date(2200, 1, 1))),
    (
        "datetime64[us]",
        st.datetimes(datetime.datetime(1800, 1, 1), datetime.datetime(2200, 1, 1)).map(
            lambda at: at.replace(microsecond=0)
        ),
    ),
]


@st.composite
def frames(draw):
    rows = draw(st.integers(1, 8))
    columns = {"id": np.arange(1.0, rows + 1)}
    for at, (dtype, values) in enumerate(draw(st.lists(st.sampled_from(VALUES), min_size=1, max_size=5))):
        cells = [draw(values), *draw(st.lists(values | st.none(), min_size=rows - 1, max_size=rows - 1))]
        columns[draw(st.sampled_from(["Влажность почвы, % ", "a", "=x"])) + str(at)] = pd.Series(cells, dtype=dtype)
    return tables.from_frame(pd.DataFrame(columns)).frame


@pytest.mark.parametrize("way", [".csv", ".tsv", ".xlsx", ".dbf", "spreadsheet"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(frame=frames())
def test_write_then_read(tmp_path, way, frame):
    path = tmp_path / ("t.csv" if way == "spreadsheet" else f"t{way}")
    tables.write(frame, path, **({"spreadsheet": True, "decimal": ","} if way == "spreadsheet" else {}))
    back = tables.read(path).frame
    if way == ".dbf":
        assert bool(tables.losses(frame, path)) == (list(back) != list(frame))
        back.columns = frame.columns
    pd.testing.assert_frame_equal(back, frame, check_exact=True)


def test_other_programs_read_our_files(tmp_path):
    frame = pd.DataFrame(
        {"Температура воздуха": [0.1 + 0.2, 1e-300], "Температура почвы": [-1.25, None], "k": ["ёж", "=1+1"]}
    )
    for suffix in ("dbf", "csv"):
        tables.write(frame, tmp_path / f"t.{suffix}")
    assert [list(row.items()) for row in dbfread.DBF(tmp_path / "t.dbf")] == [
        [("Температур", 0.1 + 0.2), ("Температ_2", -1.25), ("k", "ёж")],
        [("Температур", 1e-300), ("Температ_2", None), ("k", "=1+1")],
    ]
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "t.csv"), frame.assign(k=["ёж", "'=1+1"]), check_exact=True)
    assert not (tmp_path / "t.cpg").exists()


def test_text_for_a_spreadsheet_stays_text(tmp_path):
    frame = pd.DataFrame({"=k": ["=1+1", "-2+3", "007", "1-2", "-", "plain"], "x": -1.5})
    tables.write(frame, path := tmp_path / "t.csv", spreadsheet=True, decimal=",")
    expected = ["\ufeff'=k;x", "'=1+1;-1,5", "'-2+3;-1,5", "'007;-1,5", "'1-2;-1,5", "-;-1,5", "plain;-1,5"]
    assert path.read_text("utf-8").splitlines() == expected


def test_saving_over_the_source_keeps_its_spelling(opened, cells):
    table = opened("Опыт\nсорт;масса\nяровой;1,5\n".encode("cp1251"), encoding="cp1251", header=2)
    assert "titles" in tables.losses(table, table.source)[0]
    saved = tables.write(table, table.source)
    assert table.source.read_text("cp1251") == "сорт;масса\nяровой;1,5\n"
    assert cells(tables.read(saved.source, saved.options)) == cells(table)
    assert not tables.losses(saved, saved.source)


def test_no_cell_of_a_csv_is_a_formula_by_default(tmp_path):
    texts = ["=1+1", "+cmd|x", "@SUM(A1)", "-2+3", "'=1", "-1", "-", "'90"]
    tables.write(frame := pd.DataFrame({"=k": texts, "x": -1.5}), path := tmp_path / "t.csv")
    written = pd.read_csv(path)
    assert written["'=k"].tolist() == ["'=1+1", "'+cmd|x", "'@SUM(A1)", "'-2+3", "''=1", "-1", "-", "'90"]
    pd.testing.assert_frame_equal(tables.read(path).frame, frame)


def test_guarded_digits_and_dates_come_back_as_text(tmp_path):
    frame = pd.DataFrame({"ward": ["1", "-2"], "batch": ["2024-01-02", "2024-01-03"], "gene": ["SEPT2", "1-Mar"]})
    tables.write(frame, path := tmp_path / "t.csv", spreadsheet=True)
    written, table = path.read_bytes(), tables.read(path)
    pd.testing.assert_frame_equal(table.frame, frame)
    tables.write(table, path)
    assert path.read_bytes() == written and written.count(b"'") == 6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
@pytest.mark.parametrize("text", ["сорт,масса\nяровой,1.5\n", "сорт;масса\r\nяровой;1,5\r\n"])
def test_saving_over_the_source_keeps_its_bytes(opened, cells, encoding, text):
    table = opened(text.encode(encoding))
    saved = tables.write(table, table.source)
    assert table.source.read_bytes() == text.encode(encoding)
    assert cells(tables.read(saved.source, saved.options)) == cells(table)


@pytest.mark.parametrize("content", ["сорт;масса\nяровой;1,5\n".encode("cp1251"), b"k;x\na;1,5\n"])
def test_a_letter_that_the_source_cannot_hold_makes_it_unicode(opened, content):
    table = edits.set_cell(opened(content), 0, 0, "agrā").table
    saved = tables.write(table, table.source)
    assert table.source.read_bytes().startswith(b"\xef\xbb\xbf")
    assert tables.read(saved.source, saved.options).frame.iloc[0, 0] == "agrā"


@pytest.mark.parametrize("locked", [".dbf", ".cpg"])
@pytest.mark.parametrize(("old", "new"), [("中文", "пшеница"), ("пшеница", "中文")])
def test_a_failed_dbf_save_leaves_its_code_page(tmp_path, monkeypatch, locked, old, new):
    tables.write(pd.DataFrame({"k": [old]}), path := tmp_path / "t.dbf")
    before, rename = {file: file.read_bytes() for file in tmp_path.iterdir()}, Path.replace

    def refuse(draft, target):
        if Path(target).suffix == locked:
            raise PermissionError(13, "in use")
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(UserError, match="in use"):
        tables.write(pd.DataFrame({"k": [new]}), path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_losses_and_limits(tmp_path):
    frame = pd.DataFrame({"text": ["я" * 40_000], "x": [np.inf]})
    assert [len(tables.losses(frame, f"t.{suffix}")) for suffix in ("csv", "xlsx", "dbf")] == [1, 2, 2]
    for name, table in [
        ("t.db", frame),
        ("t.dbf", pd.DataFrame(np.ones((1, 256)))),
        ("t.xlsx", pd.DataFrame(np.ones(2**20))),
    ]:
        with pytest.raises(UserError):
            tables.write(table, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.dbf"])
def test_a_failed_write_leaves_the_old_file(tmp_path, name):
    def fail(fraction):
        if fraction > 0:
            raise OSError(28, "No space left on device")

    (path := tmp_path / name).write_text("old")
    with pytest.raises(UserError, match="No space"):
        tables.write(pd.DataFrame(np.ones((30_000, 2))), path, progress=fail)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@given(frames())
def test_arrays_keep_everything(frame):
    table = tables.Table(
        frame.iloc[::-1], "t", None, ("note",), tables.ReadOptions(types={"id": "number"}), 99, ("rows",)
    )
    description, arrays = tables.to_arrays(table)
    assert all(array.dtype.kind in "iuf" for array in arrays.values())
    back = tables.from_arrays(json.loads(json.dumps(description)), arrays)
    pd.testing.assert_frame_equal(back.frame, table.frame, check_exact=True)
    assert {**vars(back), "frame": None} == {**vars(table), "frame": None}


def test_inconsistent_arrays_are_refused():
    description, arrays = tables.to_arrays(tables.from_frame(pd.DataFrame({"x": [1, 2], "k": ["a", "ё"]})))
    for key in description:
        with pytest.raises(ValueError, match="inconsistent"):
            tables.from_arrays({**description, key: -1}, arrays)
    for key, array in arrays.items():
        for wrong in (array[:1], array.astype(np.float32), array[None], None):
            with pytest.raises(ValueError, match="inconsistent"):
                tables.from_arrays(description, {**arrays, key: wrong})
    for key, wrong in (("ids", np.array([1, 1])), ("c1", np.array([0, 2], np.int32))):
        with pytest.raises(ValueError, match="inconsistent"):
            tables.from_arrays(description, {**arrays, key: wrong})
