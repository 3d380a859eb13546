"""The type of an output, its bounds, weights and wild cells are the user's to overrule."""

import math

import numpy as np
from PySide6.QtTest import QTest

from tests.engine.test_survival_and_levels import cohort
from tests.making import frame_of


def counted():
    dose = np.arange(1.0, 31)
    return frame_of({"dose": dose, "cases": 5 + dose % 4, "effect": 2 * dose + np.sin(dose)})


def weigh(dialog):
    dialog.weights.setCurrentText("cases")
    dialog.form.editors["keep_wild"].click()
    ((_, bounds),) = dialog.bounds
    bounds.automatic.click()
    QTest.keyClicks(bounds.ends[1], "55,5")
    dialog.ok.click()


def test_the_search_takes_weights_and_bounds_from_its_dialog(desk):
    desk.add_table(counted())
    page = desk.workspace.show("find")
    desk.settle()
    desk.answers.append(weigh)
    desk.click("Output and weights…")
    desk.settle()
    design = page.form.design()
    assert (design.rows.weights, design.rows.keep_wild) == ("cases", True)
    assert [field.name for field in design.inputs] == ["dose"]
    assert design.outputs[0].bounds == (-math.inf, 55.5)


def test_a_follow_up_time_is_recognised_and_an_output_can_be_ordered(desk):
    desk.add_table(cohort(80))
    page = desk.workspace.show("find")
    desk.settle()
    page.form.target.setCurrentText("months")
    design = page.form.design()
    assert (design.outputs[0].name, design.outputs[0].time) == ("died", "months")
    assert "months" not in [field.name for field in design.inputs]

    def order(dialog):
        ((_, outcome),) = dialog.outcomes
        outcome.type.setCurrentText("Ordered levels")
        outcome.levels.setCurrentRow(3)
        desk.click("Up", dialog)
        dialog.ok.click()

    page.form.target.setCurrentText("stage")
    desk.answers.append(order)
    desk.click("Output and weights…")
    assert page.form.design().outputs[0].levels == ("I", "II", "IV", "III")
    assert not any(field.time for field in page.form.design().inputs)
