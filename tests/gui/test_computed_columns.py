"""Computed columns, the row filter and captions, as a user types them."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from neuropro.formula import Caption


def previewed(desk, dialog):
    desk.until(lambda: not dialog.pause.isActive())
    desk.settle()


def test_a_formula_is_completed_previewed_and_corrected(desk, plants):
    page = desk.add_table(plants().rename(columns={"light": "Light, lux"}))

    def answer(dialog):
        QTest.keyClicks(dialog.name, "ratio")
        QTest.keyClicks(dialog.formula, "=watr / li")
        assert dialog.formula.offers == ["Light, lux"]
        QTest.keyClick(dialog.formula, Qt.Key.Key_Return)
        assert dialog.formula.text() == "=watr / [Light, lux]" and dialog.isVisible()
        previewed(desk, dialog)
        assert dialog.formula.error_position == 1 and "water" in dialog.problem.text()
        dialog.formula.setText("=water / [Light, lux]")
        previewed(desk, dialog)
        assert list(dialog.grid.cells.frame) == ["Result", "water", "Light, lux"] and not dialog.problem.text()
        desk.click("Compute", dialog)

    desk.trigger("compute_column", answer)
    frame = desk.project.table("plants").frame
    assert frame["ratio"].equals(frame["water"] / frame["Light, lux"])
    assert page.editor.cells.heading(5) == "ƒ ratio"
    desk.answers.append("Keep only the values")
    page.editor.formula_action.trigger()
    assert not desk.project.table("plants").options.compute and page.editor.cells.heading(5) == "ratio"


def test_a_formula_typed_into_a_cell_fills_its_empty_column(desk):
    editor = desk.add_table().editor
    desk.project.edit_table("plants", "add_column", "twice")
    desk.settle()

    def mend(dialog):
        previewed(desk, dialog)
        assert dialog.formula.error_position == 3
        dialog.formula.setText("=2*water")
        desk.click("Compute", dialog)

    desk.answers.append(mend)
    editor.cells.setData(editor.cells.index(3, 5), "=2*wter")
    desk.until(lambda: desk.project.table("plants").options.compute)
    editor.cells.setData(editor.cells.index(0, 0), "21")
    assert desk.project.table("plants").frame["twice"][0] == 42
    assert editor.cells.data(editor.cells.index(0, 5), Qt.ItemDataRole.EditRole) == "=2*water"


def test_the_filter_is_shown_and_lifted(desk):
    page = desk.add_table()

    def answer(dialog):
        dialog.formula.setText('sort = "tall"')
        previewed(desk, dialog)
        assert "of 150" in dialog.outcome.text()
        desk.click("Apply", dialog)

    desk.trigger("filter_rows", answer)
    rows = page.editor.cells.rowCount()
    assert set(page.editor.cells.frame["sort"]) == {"tall"} and str(150 - rows) in page.filter_text.text()
    page.editor.cells.setData(page.editor.cells.index(0, 4), "short")
    desk.settle()
    desk.click("Apply again")
    desk.settle()
    assert page.editor.cells.rowCount() == rows - 1
    desk.click("Show all rows")
    desk.settle()
    assert page.editor.cells.rowCount() == 150 and not page.filter_bar.isVisible()


def test_a_column_is_described(desk):
    editor = desk.add_table().editor

    def answer(dialog):
        assert dialog.codes.toPlainText() == "short = \ntall = "
        QTest.keyClicks(dialog.label, "Growth")
        QTest.keyClicks(dialog.unit, "class")
        dialog.codes.setPlainText("short = under 1 m\ntall = ")
        desk.click("OK", dialog)

    desk.answers.append(answer)
    editor.selectColumn(4)
    editor.describe_column()
    desk.settle()
    assert desk.project.table("plants").captions == {"sort": Caption("Growth", "class", (("short", "under 1 m"),))}
    assert editor.cells.heading(4) == "sort, class" and "under 1 m" in editor.cells.about(4)
