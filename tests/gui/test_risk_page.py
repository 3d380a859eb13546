"""A doctor's way through the risk page, from a table of patients to a card."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from neuropro import Caps, Design, Field, RowPlan
from neuropro.language import tr
from neuropro.locations import SAMPLES
from neuropro.plots import Line
from tests.engine.test_survival_and_levels import cohort
from tests.making import design_for, sample


def found(desk, form="auto"):
    frame = sample("patients.csv")
    desk.add_table(frame, "patients")
    desk.project.run("find", design=design_for(frame, rows=RowPlan(holdout=0.25)), caps=Caps(form=form))
    desk.settle()
    return desk.trigger("show_risk")


def output(desk):
    return desk.project.study().network.outputs[0]


def test_the_page_compares_tests_and_changes_a_model(desk):
    page = found(desk)
    curves = [mark.label for mark in page.plots.views[0].plot.marks if isinstance(mark, Line)]
    assert [label.partition(":")[0] for label in curves] == ["Logistic regression", "This model"]

    desk.paths.append(SAMPLES / "patients_elsewhere.csv")
    desk.answers.append(tr("Open"))
    desk.click(tr("External test…"))
    desk.settle()
    assert "patients_elsewhere" in page.rows.currentText()
    assert page.summary.cells.frame.iloc[0, 1] == "73 / 400"

    page.pages.setCurrentIndex(1)
    desk.spin()
    canvas = page.cutoff.plot.canvas
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.place(0.2, 0.5).toPoint())
    assert page.cutoff.cutoff == pytest.approx(0.2, abs=0.01)
    assert output(desk).cutoff == 0.5
    desk.click(tr("Use this cut-off"))
    desk.settle()
    assert output(desk).cutoff == page.cutoff.cutoff

    page.pages.setCurrentIndex(page.ratio_page)
    desk.click(tr("Use the regression as the model"))
    desk.settle()
    assert len(desk.project.study().network.used_inputs) == 9
    assert not page.use_regression.isVisible()
    assert output(desk).cutoff == page.cutoff.cutoff

    page.event_choice.setCurrentIndex(0)
    desk.settle()
    assert page.summary.cells.frame.iloc[0, 1] == "327 / 400"
    desk.click(tr("Remove this test"))
    desk.settle()
    assert page.rows.currentText() == "Hold-out"
    assert "creatinine" in desk.trigger("show_nomogram").plot.plot.y.ticks.values()


def test_ticking_a_card_adds_up_the_risk(desk):
    page = found(desk, "points")
    assert page.pages.currentIndex() == page.card_page
    _, *lines = desk.project.study().card().conditions
    ages = [(condition, int(points)) for condition, points in lines if condition.startswith("age")]
    page.card.ticks[[condition for condition, _ in lines].index(ages[-1][0])].click()
    assert page.card.result.text().startswith(f"Total of the points: {sum(points for _, points in ages)}\nRisk of")
    assert not desk.window.menus.actions["show_nomogram"].isEnabled()


def test_find_formula_takes_an_event_and_leads_to_the_risk_page(desk):
    desk.add_table(sample("patients.csv").head(120), "patients")
    form = desk.trigger("find").form
    form.event_choice.setCurrentText("Event: no")
    form.caps.set_value(Caps(form="points"))
    desk.click(tr("Find formula"))
    desk.settle()
    desk.click(tr("Risk"))
    desk.settle()
    assert "complication = no" in desk.page.card.result.text()
    form.aim("age")
    assert form.event_choice.isHidden()


def test_the_time_of_a_risk_is_typed_on_the_page(desk):
    desk.add_table(cohort(120))
    design = Design((Field("age"), Field("marker")), (Field("died", time="months"),), rows=RowPlan(holdout=0.25))
    desk.project.run("find", design=design)
    desk.settle()
    page = desk.trigger("show_risk")
    page.horizon.selectAll()
    QTest.keyClicks(page.horizon, "20")
    QTest.keyClick(page.horizon, Qt.Key.Key_Return)
    desk.settle()
    assert output(desk).horizon == 20
