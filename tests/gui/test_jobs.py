"""Whole jobs, as a new user does them: a law into Word, a card on a second cohort, and the cheapest mix."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from neuropro import tables
from neuropro.export.charts.nomogram import nomogram_plot
from neuropro.export.equations import short_form
from neuropro.export.verbal import verbalize
from neuropro.gui.widgets.plot import PlotView
from neuropro.locations import SAMPLES
from neuropro.plots import Axis, Line, Plot, Text


def pipes():
    random = np.random.default_rng(7)
    flow, length = random.uniform(2, 20, (2, 25)).round(1)
    diameter = random.uniform(25, 65, 25).round()
    drop = 7e4 * length * flow**1.75 / diameter**4.75 * random.normal(1, 0.02, 25)
    names = "Flow Q (m³/h)", "Diameter D (mm)", "Length L (m)", "Pressure drop Δp (kPa)"
    return pd.DataFrame(dict(zip(names, (flow, diameter, length, drop.round(5)), strict=True)))


def cohort(patients, seed):
    """Two visits of each patient."""
    random = np.random.default_rng(seed)
    age, sex, ward = (random.integers(*span, patients).repeat(2) for span in ((40, 90), (1, 3), (1, 4)))
    diabetic, creatinine = (random.random(patients) < 0.3).repeat(2), random.normal(90, 20, 2 * patients).round()
    log_odds = -5.5 + 0.06 * (age - 65) + 1.5 * sex + 1.5 * (ward == 2) + diabetic + 0.04 * (creatinine - 90)
    return pd.DataFrame(
        {
            "Patient ID": [f"P{seed}-{visit // 2}" for visit in range(2 * patients)],
            "Age": age,
            "Sex (1=M, 2=F)": sex,
            "Ward code": ward,
            "Diabetes": np.where(diabetic, "yes", "no"),
            "Creatinine, µmol/L": creatinine,
            "Readmitted in 30 days": 1 * (random.logistic(size=2 * patients) < log_odds),
        }
    )


def find(desk, frame, form="Any"):
    desk.add_table(frame, "first")
    page = desk.trigger("find")
    page.form.caps.editors["form"].setCurrentText(form)
    desk.click("Find formula")
    desk.settle()
    for _ in range(3):  # layouts settle from the outside in
        desk.spin()
    return page


def offered_forms(page):
    return page.form.caps.editors["form"].values


def test_a_law_from_few_measurements(desk):
    page = find(desk, pipes(), "Equation")
    network = desk.project.study().network
    assert "points" not in offered_forms(page) and not page.form.training.isVisible()
    assert page.constants.isVisible() and len(page.constants.shown.drawings) == 1
    assert page.constants.shown.verdicts.count("±") == len(network.model.constants)
    assert not page.constants.horizontalScrollBar().maximum() and not page.constants.verticalScrollBar().maximum()
    _, right_side = short_form(network.formula)[0][1][0].rows(58)
    assert "<mo>=</mo><mn>" in right_side and "<mfrac>" in right_side
    marks = nomogram_plot(network).marks
    last_ruler = max(mark.y for mark in marks if isinstance(mark, Text))
    assert {"0.1", "1", "10"} <= {mark.text for mark in marks if isinstance(mark, Text) and mark.y == last_ruler}


def test_a_long_equations_constants_fit_beside_the_curve(desk):
    desk.add_table(tables.read(SAMPLES / "beams.csv").frame.head(60), "beams")
    page = desk.trigger("find")
    law = 'k * load_N * length_mm^3 * (1 + t * (material = "titanium")) / (width_mm * height_mm^3)'
    page.form.caps.editors["equation"].setText(law)
    page.form.caps.editors["form"].setCurrentText("Equation")
    desk.click("Find formula")
    desk.settle()
    for _ in range(3):
        desk.spin()
    assert "t = 0.8" in page.constants.shown.verdicts and not page.constants.horizontalScrollBar().maximum()


def test_a_card_is_checked_on_a_cohort_with_other_names_and_codes(desk):
    page = find(desk, cohort(250, 1), "Points card")
    assert "equation" not in offered_forms(page) and not page.form.caps.editors["equation"].isVisible()
    lines = page.formula.widget().layout().itemAt(0).widget()
    assert lines.geometry().bottom() < page.formula.viewport().height(), "the card's last conditions are cut off"
    assert "Diabetes" in page.formula.shown.text and "read it as" not in page.formula.shown.text
    same = cohort(120, 2)
    other = same.copy().set_axis(
        ["Patient no.", "Age, years", "Sex", "Ward code", "diabetes", "Creat", "Readmission"], axis=1
    )
    other["Sex"], other["Ward code"] = other["Sex"].map({1: "M", 2: "F"}), other["Ward code"].map(" ABC".__getitem__)
    tables.write(other, desk.folder / "second.xlsx")

    def match(dialog):
        dialog.columns["Age"].setCurrentText("—")
        desk.click("Match", dialog)
        assert dialog.problem.text() == "Choose a column for “Age”."
        dialog.columns["Age"].setCurrentText("Age, years")
        for field, meanings in {"Sex (1=M, 2=F)": ("M1", "F2"), "Ward code": ("A1", "B2", "C3")}.items():
            for value, state in meanings:
                dialog.codes[field][value].setCurrentText(state)
        desk.click("Match", dialog)

    desk.click("Risk")
    desk.settle()
    desk.paths.append(desk.folder / "second.xlsx")
    desk.answers += ["Open", match]
    desk.click("External test…")
    desk.settle()
    study = desk.project.study()
    (external,) = study.external_tables
    matched, expected = (
        next(iter(study.test(table).outputs[0].statistics.values())).score
        for table in (external, tables.from_frame(same))
    )
    assert (matched.value, matched.low, matched.subjects) == (expected.value, expected.low, 120)
    assert "second" in desk.page.rows.currentText() and desk.page.summary.isVisible()
    desk.trigger("export_html", path=desk.folder / "card.html")
    assert "Replaced in" not in (desk.folder / "card.html").read_text("utf-8")


def test_a_cards_points_follow_its_event(desk):
    find(desk, cohort(150, 1), "Points card")
    desk.click("Risk")
    desk.settle()
    before = desk.project.study()
    desk.page.event_choice.setCurrentText("Event: 0")
    desk.settle()
    after = desk.project.study()
    for study in (before, after):
        risks = [float(line[1].strip("<> %")) for line in study.card().totals[1:]]
        assert risks == sorted(risks) and risks[0] < risks[-1]
    risks = [study.predict(study.table).beside(study.frame).filter(like="probability") for study in (before, after)]
    assert (risks[0] + risks[1]).to_numpy() == pytest.approx(1)
    assert after.assessment.grades[0].basis == "cross"
    assert after.network.findings.points[after.network.findings.chosen].model == after.network.model
    assert not desk.trigger("show_verbal").side.isVisible()
    assert "syndrome" not in verbalize(after.network.formula).lower()


def test_a_long_cost_has_room(desk):
    desk.add_network("height")
    page = desk.trigger("show_best_inputs")
    assert "12 * water + 5 * light" in page.form.advice.text()
    cost = "0.12 * water + 0.06 * light + 0.015 * noise + 0.001 * water * light + 0.002 * water * noise"
    page.form.kind.setCurrentText("Minimize")
    page.form.objective.clear()
    QTest.keyClicks(page.form.objective, cost)
    QTest.keyClicks(page.form.conditions, "height >= 15")
    QTest.keyClick(page.form.conditions, Qt.Key.Key_Return)
    desk.settle()
    assert page.form.objective.width() > page.form.objective.fontMetrics().horizontalAdvance(cost)
    assert page.result.best.outputs["height"] == pytest.approx(15, abs=0.2)


def test_a_long_title_fits_a_low_plot(qtbot):
    view = PlotView()
    qtbot.addWidget(view)
    view.show_plot(Plot("", Axis("Число весов"), Axis("С-индекс Харрелла"), [Line([0, 1], [0, 1])]))
    view.resize(400, 100)
    view.show()
    qtbot.waitExposed(view)
    title = view.canvas.plotItem.getAxis("left").label.sceneBoundingRect()
    assert title.top() >= -4 and title.bottom() <= view.canvas.height()
