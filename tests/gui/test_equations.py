"""Equations on the Find formula page, and on the pages that question a model."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from neuropro.engine.analysis.constants import equation_lines
from neuropro.gui.windows import WINDOWS
from tests.making import frame_of


def circuit(desk):
    random = np.random.default_rng(0)
    volts, ohms = random.uniform(1, 4, (2, 9))
    noise = 1 + 0.002 * random.normal(size=(2, 9))
    columns = {
        "volts": volts,
        "ohms": ohms,
        "watts": volts**2 / ohms * noise[0],
        "milliamps": 970 * volts / ohms * noise[1],
    }
    desk.add_table(frame_of(columns), "circuit")
    page = desk.workspace.show("find")
    desk.settle()
    return page


def select(page, name):
    inputs = page.form.inputs
    inputs.setCurrentRow(next(row for row in range(inputs.count()) if inputs.item(row).text() == name))


def test_several_outputs_get_their_laws_and_every_page_takes_them(desk):
    page = circuit(desk)
    select(page, "watts")
    QTest.mouseClick(page.form.also, Qt.MouseButton.LeftButton, pos=QPoint(8, page.form.also.height() // 2))
    desk.click("Find formula", page)
    desk.settle()
    assert equation_lines(desk.project.study().network) == ["watts = volts^2 / ohms", "milliamps = a * volts / ohms"]
    assert "±" in page.constants.shown.text
    assert page.form.target.value() == "milliamps"
    for key in WINDOWS:
        desk.workspace.show(key)
        desk.settle()


def test_an_equation_of_ones_own_is_fitted(desk):
    page = circuit(desk)
    QTest.keyClicks(page.form.caps.editors["equation"], "k*volts^n/ohms")
    desk.click("Find formula", page)
    desk.settle()
    assert page.constants.shown.text.startswith("milliamps = k * volts^n / ohms\nk = 9")
    assert abs(desk.project.study().network.model.values["n"] - 1) < 0.01
