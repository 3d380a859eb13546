import os
import time

import numpy as np
import pandas as pd
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from neuropro import read_table, tables
from neuropro.gui.dialogs.waiting import WaitingDialog


def frame(desk):
    return desk.project.table(desk.workspace.table).frame


def type_in(editor, row, column, text):
    editor.go_to(row, column)
    QTest.keyClicks(editor, text[0])
    line = editor.indexWidget(editor.currentIndex())
    QTest.keyClicks(line, text[1:])
    return line


def test_typing_a_table_in(desk):
    desk.click("New empty table")
    editor = desk.page.editor
    QTest.keyClick(type_in(editor, 0, 0, "1,5"), Qt.Key.Key_Return)
    desk.settle()
    assert frame(desk).iloc[0, 0] == 1.5 and editor.currentIndex().row() == 1
    desk.trigger("undo")
    assert editor.cells.text(0, 0) == ""


def test_typing_past_the_last_row_adds_rows_and_overwrites_nothing(desk):
    desk.click("New empty table")
    editor = desk.page.editor
    for text, key, column, after in (("1", Qt.Key.Key_Tab, 2, (10, 0)), ("2", Qt.Key.Key_Return, 1, (11, 1))):
        QTest.keyClick(type_in(editor, len(frame(desk)) - 1, column, text), key)
        desk.settle()
        assert (editor.corner, len(frame(desk))) == (after, after[0] + 1)
    assert (frame(desk).iloc[9, 2], frame(desk).iloc[10, 1]) == (1, 2)
    editor = desk.add_table().editor
    QTest.keyClick(type_in(editor, 149, 0, "3"), Qt.Key.Key_Return)
    desk.settle()
    assert frame(desk).iloc[149:, 0].tolist() == [3]


def test_a_half_typed_cell_is_saved(desk, tmp_path):
    type_in(desk.add_table().editor, 2, 0, "77")
    desk.trigger("save_table", path=tmp_path / "out.csv")
    assert read_table(tmp_path / "out.csv").iloc[2, 0] == 77


def test_rows_columns_and_the_clipboard(desk, plants):
    page = desk.add_table()
    editor = page.editor
    editor.selectColumn(0)
    editor.sort(True)
    assert frame(desk)["water"].is_monotonic_decreasing
    editor.selectRow(0)
    editor.copy()
    editor.delete_rows()
    editor.go_to(3, 0)
    editor.paste_rows()
    assert frame(desk).shape == (150, 5) and frame(desk)["water"].argmax() == 3
    editor.go_to(5, 1)
    QTest.keyClick(editor, Qt.Key.Key_Delete)
    assert frame(desk).isna().sum().tolist() == [0, 1, 0, 0, 0]

    def rename(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), "sun")
        desk.click("OK", dialog)

    desk.answers += [rename, "Turn such cells into gaps"]
    editor.rename_column()
    editor.selectColumn(4)
    editor.retype("number")
    assert frame(desk).columns[1] == "sun" and frame(desk)["sort"].isna().all()
    while desk.project.undo_title == "Edit a table":
        desk.trigger("undo")
    assert np.array_equal(frame(desk)["water"], plants()["water"])
    QTest.keyClicks(page.search, "short\r")
    assert editor.cells.text(editor.currentIndex().row(), editor.currentIndex().column()) == "short"


def test_each_row_shows_its_set(desk):
    study = desk.add_network()
    titles = [desk.page.editor.cells.headerData(row, Qt.Orientation.Vertical) for row in range(150)]
    assert sum("hold-out" in title for title in titles) == study.facts()["holdout_rows"] > 0


def test_pasting_a_new_table(desk):
    QApplication.clipboard().setText("a\tb\n1\tx\n2\ty\n")
    desk.click("Paste a table")
    assert frame(desk).to_dict("list") == {"a": [1, 2], "b": ["x", "y"]}


def test_the_preview_corrects_a_reading(desk, tmp_path):
    (tmp_path / "codes.csv").write_bytes("Код;Вес\n1;2,5\n2;3,5\n".encode("cp866"))

    def correct(dialog):
        encoding = dialog.choices["encoding"]
        encoding.setCurrentIndex(encoding.values.index("cp866"))
        desk.settle()
        dialog.type.setCurrentText("text")
        desk.settle()
        assert list(dialog.grid.cells.frame.columns) == ["Код\ntext", "Вес\nnumber"]
        desk.click("Open", dialog)

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "codes.csv")])
    desk.answers.append(correct)
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    desk.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))
    desk.until(lambda: desk.project.tables)
    assert frame(desk).to_dict("list") == {"Код": ["1", "2"], "Вес": [2.5, 3.5]}


def test_an_ambiguous_file_is_settled_in_the_preview(desk, tmp_path):
    (tmp_path / "days.csv").write_text("day,n\n01/02/2024,1\n03/04/2024,2\n", encoding="utf-8")

    def settle(dialog):
        desk.settle()
        assert dialog.notes.text() or dialog.problem.text()
        assert dialog.choices["day_first"].isVisible()
        dialog.choices["day_first"].setCurrentText("Day first")
        desk.click("Open", dialog)

    desk.trigger("open_table", settle, path=tmp_path / "days.csv")
    assert frame(desk)["day"].iloc[0] == pd.Timestamp("2024-02-01")


def test_opening_can_be_cancelled(desk, plants, tmp_path, monkeypatch):
    def endless(path, options, progress):
        while True:
            progress(0.5)
            time.sleep(0.005)

    def cancel(dialog):
        def press():
            waiting = QApplication.activeModalWidget()
            desk.click("Cancel", waiting) if isinstance(waiting, WaitingDialog) else QTimer.singleShot(20, press)

        QTimer.singleShot(20, press)
        desk.click("Open", dialog)
        desk.click("Cancel", dialog)

    plants().to_csv(tmp_path / "long.csv", index=False)
    monkeypatch.setattr(tables, "read", endless)
    desk.trigger("open_table", cancel, path=tmp_path / "long.csv")
    assert not desk.project.tables and not desk.complaints


def test_losses_are_said_before_saving(desk, tmp_path):
    desk.add_table(pd.DataFrame({"a rather long name": [1.0, 2.0]}))
    desk.paths += [tmp_path / "short.dbf", tmp_path / "whole.xlsx"]
    desk.trigger("save_table", "Choose another file or format")
    assert not (tmp_path / "short.dbf").exists()
    assert list(read_table(tmp_path / "whole.xlsx")) == ["a rather long name"]


def test_a_changed_source_is_offered(desk, tmp_path):
    path = tmp_path / "live.csv"
    path.write_text("a,b\n1,2\n3,4\n", encoding="utf-8")
    desk.trigger("open_table", "Open", path=path)
    desk.window.sources.look()
    desk.settle()
    assert not desk.window.banner.isVisible()
    path.write_text("a,b\n1,2\n3,4\n5,6\n", encoding="utf-8")
    os.utime(path, (time.time() + 5,) * 2)
    desk.window.sources.look()
    desk.settle()
    desk.click("Reload", desk.window.banner)
    assert len(frame(desk)) == 3


def test_a_table_saved_over_its_source_reloads_as_it_was_written(desk, tmp_path):
    path = tmp_path / "old.csv"
    path.write_bytes("Сорт,n\nозимый,1\nяровой,2\n".encode("cp866"))
    desk.project.open_table(path, tables.ReadOptions(encoding="cp866"))
    desk.trigger("save_table", path=path)
    desk.trigger("reload_table")
    assert frame(desk)["Сорт"].tolist() == ["озимый", "яровой"]
