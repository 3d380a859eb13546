import datetime
import shutil
import subprocess
import zipfile

import pytest
import xlsxwriter

from neuropro import tables
from neuropro.errors import UserError


@pytest.fixture
def book(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "trial.xlsx", {"default_date_format": "dd.mm.yyyy"}) as book:
        book.add_worksheet("Cover").write(0, 0, "Field trial")
        sheet = book.add_worksheet("Data")
        sheet.merge_range("B2:G2", "Harvest of 2024")
        sheet.write_row("B4", ["field", "code", "mass", "sown", "ok", "share"])
        sheet.write_row("B5", ["", "", "kg", "", "", "%"])
        sheet.merge_range("B6:B7", "north")
        sheet.write_row("C6", ["007", 1.234, datetime.date(2024, 5, 1), True, 1])
        sheet.write_row("C7", [7, "2,5", "02.05.2024", False])
        sheet.write_formula("G7", "=1/0", None, "#DIV/0!")
        sheet.write_row("B9", ["south", "12", 3, "", True, 2])
        sheet.write_row("B10", ["Total", "", 6.734])
        book.add_worksheet("More").write_column(0, 0, ["x", 1, 2])
    return path


def test_a_sheet_as_people_keep_it(book, cells):
    table = tables.read(book)
    assert cells(table) == {
        "field": ["north", "north", "south"],
        "code": ["007", "7", "12"],
        "mass": [1.234, 2.5, 3],
        "sown": ["@2024-05-01", "@2024-05-02", None],
        "ok": ["True", "False", "True"],
        "share": [1, None, 2],
    }
    assert any("#DIV/0!" in note for note in table.notes) and any("More" in note for note in table.notes)
    assert any("other sheets" in loss for loss in tables.losses(table, book))


def test_choice_of_sheet(book, cells):
    found = tables.preview(book, rows=2)
    assert (found.sheets, found.options.sheet, found.options.header) == (("Cover", "Data", "More"), "Data", 4)
    assert cells(tables.read(book, found.options)) == cells(tables.read(book))
    assert cells(tables.read(book, tables.ReadOptions(sheet="more"))) == {"x": [1, 2]}
    with pytest.raises(UserError, match="Cover, Data, More"):
        tables.read(book, tables.ReadOptions(sheet="Other"))


def test_ods(tmp_path, cells):
    def row(*values):
        text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        number = '<table:table-cell office:value-type="float" office:value="{}"/>'
        return (
            "<table:table-row>"
            + "".join((text if isinstance(v, str) else number).format(v) for v in values)
            + "</table:table-row>"
        )

    with zipfile.ZipFile(path := tmp_path / "t.ods", "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        sheet = f'<table:table table:name="A">{row("k", "x")}{row("a", 1.5)}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    assert cells(tables.read(path)) == {"k": ["a"], "x": [1.5]}


def test_misnamed_files(book, opened, cells):
    assert cells(opened(book.read_bytes(), "t.csv")) == cells(tables.read(book))
    assert cells(opened("a\tb\n1\t2\n", "t.xls")) == {"a": [1], "b": [2]}


def test_bad_workbooks(book, opened, tmp_path):
    with pytest.raises(UserError, match="damaged"):
        opened(book.read_bytes()[:2000], "cut.xlsx")
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as far:
        sheet = far.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("XFD1048576", 1)
    with pytest.raises(UserError, match="too large"):
        tables.read(tmp_path / "far.xlsx")
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2**26 + 1))
    with pytest.raises(UserError, match="unpack"):
        tables.read(book)


def test_a_legend_gives_way_to_the_data_and_formulas_without_values_are_named(tmp_path):
    def read(value):
        with xlsxwriter.Workbook(path := tmp_path / "made.xlsx") as book:
            legend, sheet = book.add_worksheet("Legend"), book.add_worksheet("Data")
            for row, line in enumerate([["code", "sex"], [1, "male"], [2, "female"]]):
                legend.write_row(row, 0, line)
            sheet.write_row(0, 0, ["mass", "sex", "double"])
            for row in range(1, 20):
                sheet.write_row(row, 0, [50 + row, 1 + row % 2 if row > 1 else None])
                sheet.write_formula(row, 2, f"=2*A{row + 1}", None, value)
        return tables.read(path)

    assert read("").frame.shape == (19, 3) and "without their values" in read("").notes[-1]
    assert len(read(1).notes) == 1


@pytest.fixture
def filtered(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "filtered.xlsx") as book:
        book.add_worksheet("Cover").set_row(2, options={"hidden": True})
        sheet = book.add_worksheet("Data & more")
        for row, line in enumerate([["batch", "mass"], ["a", 1], ["b", 900], ["c", 3], ["d", 800], ["e", 5]], 1):
            sheet.write_row(row, 1, line)
        for row in (3, 5, 9):
            sheet.set_row(row, options={"hidden": True})
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_hidden_rows_are_named_and_can_be_left_out(filtered, cells, suffix):
    if suffix != "xlsx":
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice, which would make the file, is absent")
        profile = f"-env:UserInstallation={(filtered.parent / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", suffix, filtered], cwd=filtered.parent, check=True
        )
    path = filtered.with_suffix(f".{suffix}")
    whole, shown = tables.preview(path), tables.read(path, tables.ReadOptions(skip_hidden=True))
    assert (whole.hidden_rows, len(whole.table.frame)) == (2, 5) and "2 (4, 6)" in whole.table.notes[-1]
    assert cells(shown) == {"batch": ["a", "c", "e"], "mass": [1, 3, 5]}
    assert any("hidden" in loss for loss in tables.losses(shown, path.with_suffix(".xlsx"))) == (suffix == "xlsx")


def test_times_durations_errors_and_a_sheet_on_its_side(tmp_path, cells):
    with xlsxwriter.Workbook(path := tmp_path / "t.xlsx") as book:
        sheet, clock, span = book.add_worksheet(), *(book.add_format({"num_format": f}) for f in ("h:mm", "[h]:mm:ss"))
        sheet.write_column(0, 0, ["run", "start", "elapsed", "speed"])
        sheet.write_row(0, 1, ["a", "b", "c"])
        sheet.write_row(1, 1, [0.25, 0.5625, 0], clock)
        sheet.write_row(2, 1, [1.5, 0.125, 40], span)
        sheet.write_row(3, 1, [7, "#SPILL!", "#ПЕРЕНОС!"])
    table = tables.read(path, tables.ReadOptions(transpose=True))
    assert cells(table) == {
        "run": list("abc"),
        "start": [6, 13.5, 0],
        "elapsed": [36, 3, 960],
        "speed": [7, None, None],
    }
    assert table.captions["elapsed"].unit == "h"
