"""Weights, bounds and wild cells are the user's to overrule."""

import math

import numpy as np
from PySide6.QtTest import QTest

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
    desk.click("Weights and bounds…")
    desk.settle()
    design = page.form.design()
    assert (design.rows.weights, design.rows.keep_wild) == ("cases", True)
    assert [field.name for field in design.inputs] == ["dose"]
    assert design.outputs[0].bounds == (-math.inf, 55.5)
