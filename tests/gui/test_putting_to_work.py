import docx
import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from neuropro import read_table
from neuropro.locations import SAMPLES
from neuropro.plots import Band, Bars, Heat


def type_over(desk, editor, text):
    editor.selectAll()
    QTest.keyClick(editor, Qt.Key.Key_Delete)
    QTest.keyClicks(editor, text)
    desk.settle()


def choose(desk, choice, text):
    choice.setCurrentText(text)
    desk.settle()


def test_what_if_opens_on_something_to_see_and_flags_a_combination(desk, plants):
    frame = plants()
    desk.add_table(frame.assign(light=(frame["water"] + 0.1 * frame["noise"]).round(2)).drop(columns="noise"))
    desk.add_network("height")
    page = desk.trigger("show_what_if")
    assert all(np.all(mark.values) for mark in page.bars.plot.marks if isinstance(mark, Bars)) and page.bars.plot.marks
    type_over(desk, page.form.inputs["light"].editor, "1.5")
    assert "no row has such a combination" in page.problem.text() and "contributed" in page.bars.plot.title


def test_the_surface_follows_its_axes_and_the_case(desk):
    desk.add_network("height")
    type_over(desk, desk.trigger("show_what_if").form.inputs["noise"].editor, "2")
    desk.click("Response surface")
    desk.settle()
    page = desk.page
    assert page.form.value()["noise"] == 2
    assert isinstance(page.plot.plot.marks[0], Heat)
    assert (
        (page.across.value(), page.up.value()) == ("water", "light") == (page.plot.plot.x.label, page.plot.plot.y.label)
    )
    choose(desk, page.across, "light")
    assert (page.plot.plot.x.label, page.plot.plot.y.label, page.up.value()) == ("light", "water", "water")
    choose(desk, page.up, "noise")
    before = page.plot.plot.marks[0].values.mean()
    type_over(desk, page.form.inputs["water"].editor, "9")
    assert page.plot.plot.marks[0].values.mean() > before + 3
    choose(desk, page.up, "sort")
    assert [mark.label for mark in page.plot.plot.marks if mark.label] == ["sort = short", "sort = tall"]


def test_best_inputs_open_in_what_if(desk):
    desk.add_network("height")
    page = desk.trigger("show_best_inputs")
    assert page.result.best.outputs["height"] > 25
    choose(desk, page.form.kind, "Minimize")
    type_over(desk, page.form.objective, "3*water + lihgt")
    desk.click("Find the best inputs")
    assert page.form.objective.error_position == 10 and "light" in page.problem.text() and not page.grid.isVisible()
    type_over(desk, page.form.objective, "3*water + light + 0")
    type_over(desk, page.form.conditions, "height >= 90")
    desk.click("Find the best inputs")
    desk.settle()
    assert "No inputs were found" in page.problem.text()
    type_over(desk, page.form.conditions, "height >= 20")
    type_over(desk, page.form.ends["light"][1], "6")
    QTest.keyClick(page.form.conditions, Qt.Key.Key_Return)
    desk.settle()
    best, second = page.result.answers[:2]
    assert best.outputs["height"] >= 20 and best.inputs["light"] <= 6 and not page.problem.isVisible()
    desk.paths.append(desk.folder / "best.xlsx")
    desk.click("Save…")
    assert read_table(desk.folder / "best.xlsx")["water"][0] == best.inputs["water"]
    desk.spin()  # new buttons are shown by the event loop
    desk.click("Open answer 2 in What if")
    desk.settle()
    assert desk.page.form.value() == second.inputs
    assert float(desk.page.figures[0].value.text()) == pytest.approx(second.outputs["height"], rel=1e-3)


def test_a_forecast_in_one_step(desk):
    assert not desk.add_table().forecast_button.isVisible()
    desk.add_table(read_table(SAMPLES / "sales.csv"), "sales")
    desk.click("Forecast a series")
    desk.settle()
    page = desk.page
    assert page.steps.value() == 24 and "beats" in page.verdict.text() and "sales(t) =" in page.formula.toPlainText()
    assert isinstance(page.plot.plot.marks[0], Band) and "2024" in page.plot.plot.x.ticks.values()
    page.steps.setValue(5)
    desk.settle()
    desk.paths.append(desk.folder / "ahead.xlsx")
    desk.click("Save…")
    assert list(read_table(desk.folder / "ahead.xlsx")["month"]) == list(pd.date_range("2025", periods=5, freq="MS"))
    desk.paths.append(desk.folder / "ahead.docx")
    desk.click("Report…")
    assert len(docx.Document(desk.folder / "ahead.docx").tables[0].rows) == 1 + 5
    choose(desk, page.dates, "sales")
    assert "its own date" in page.problem.text() and page.dates.isVisible() and not page.save.isEnabled()
