import datetime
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
