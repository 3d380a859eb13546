"""Files and the clipboard, between the window and a spreadsheet."""

import pandas as pd
import xlsxwriter
from PySide6.QtWidgets import QApplication

from neuropro import tables
from neuropro.gui.commands import tables as commands


def test_a_copy_tells_a_spreadsheet_what_is_text(desk):
    desk.add_table(pd.DataFrame({"code": ["007", "1-2"], "mass": [1.0, 2.0]})).editor.copy_all()
    page = QApplication.clipboard().mimeData().html()
    assert page.count("mso-number-format") == 2 and ">007<" in page and "<td>2</td>" in page
    assert desk.trigger("paste_table").editor.cells.frame["code"].tolist() == ["007", "1-2"]
    QApplication.clipboard().clear()


def test_a_saved_csv_is_for_this_computers_spreadsheet_unless_it_is_the_source(desk, monkeypatch):
    monkeypatch.setattr(commands, "decimal_mark", lambda: ",")
    (source := desk.folder / "trial.csv").write_bytes(content := "сорт,масса\nяровой,1.5\n".encode("cp1251"))
    desk.workspace.show("data", desk.project.add_table(tables.read(source)))
    desk.trigger("save_table", path=desk.folder / "new.csv")
    assert (desk.folder / "new.csv").read_text("utf-8") == "\ufeffсорт;масса\nяровой;1,5\n"
    desk.trigger("save_table", path=source)
    assert source.read_bytes() == content


def previewed(desk, *clicks):
    def answer(dialog):
        desk.settle()
        for text in clicks:
            desk.click(text, dialog)
            desk.settle()
        desk.click("Open", dialog)

    return answer


def test_one_click_leaves_out_hidden_rows_or_transposes(desk):
    with xlsxwriter.Workbook(path := desk.folder / "t.xlsx") as book:
        sheet = book.add_worksheet()
        for row, line in enumerate([["sample", "S1", "S2"], ["iron", 1, 2], ["lead", 900, 900], ["zinc", 3, 4]]):
            sheet.write_row(row, 0, line)
        sheet.set_row(2, options={"hidden": True})
    hidden, turned = "Leave out the hidden rows", "Transpose: each row of the file is a field"
    page = desk.trigger("open_table", previewed(desk, hidden), path=path)
    assert page.editor.cells.frame["sample"].tolist() == ["iron", "zinc"]
    page = desk.trigger("open_table", previewed(desk, hidden, turned), path=path)
    assert page.editor.cells.frame.to_dict("list") == {"sample": ["S1", "S2"], "iron": [1, 2], "zinc": [3, 4]}
