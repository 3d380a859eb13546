"""Thousands of random actions, from the table of actions and from whatever controls are in view."""

import os
import random
import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTabWidget,
)

from neuropro.gui.actions import ACTIONS
from neuropro.gui.messages import guarded
from neuropro.gui.windows.base import NetworkWindow

STEPS = int(os.environ.get("NEUROPRO_RANDOM_STEPS", 2000))
TEXTS = ("", "0", "2", "0,5", "-1", "1e9", "tall", "<i>&", "2024-01-31", "water")
# Those that throw the project away or remake every widget are rare, or little else would be tried.
WEIGHTS = {"new": 0.1, "open": 0.2, "quit": 0.15, "example": 0.015, "theme": 0.03, "language": 0.04, "optimizer": 0.3}
WEIGHTS |= {"create": 4, "train": 5, "undo": 3, "close_tab": 4, "export": 0.2, "delete_table": 0.5, "empty_table": 0.3}


class Monkey:
    def __init__(self, desk, plants, seed):
        self.desk, self.plants, self.random = desk, plants, random.Random(seed)
        self.weights = [WEIGHTS.get(one.key, WEIGHTS.get(one.key.split("_")[0], 1)) for one in ACTIONS]
        self.interrupted = self.compared = 0
        plants(30).to_csv(desk.folder / "small.csv", index=False)
        desk.otherwise = self.answer

    def poke(self, within):
        kinds = (QAbstractButton, QComboBox, QLineEdit, QAbstractItemView, QTabWidget)
        controls = [one for kind in kinds for one in within.findChildren(kind) if one.isVisible() and one.isEnabled()]
        if not controls:
            return
        control, pick = self.random.choice(controls), self.random.randrange
        if isinstance(control, QComboBox | QTabWidget):
            control.setCurrentIndex(pick(control.count() or 1))
        elif isinstance(control, QLineEdit):
            control.selectAll()
            QTest.keyClicks(control, self.random.choice(TEXTS))
        elif isinstance(control, QAbstractItemView):
            QTest.mouseClick(control.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(pick(300), pick(200)))
        elif isinstance(control, QPushButton) and control.menu():
            self.random.choice([one for one in control.menu().actions() if not one.menu()]).trigger()
        else:
            control.click()

    def answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
            return
        for _ in range(self.random.choice((0, 0, 2, 8))):
            if dialog.isVisible():
                self.poke(dialog)
        if dialog.isVisible():
            dialog.accept()
        if dialog.isVisible():
            dialog.reject()

    def act(self):
        action = self.random.choices(ACTIONS, self.weights)[0]
        self.desk.window.menus.actions[action.key].trigger()

    def edit(self):
        if table := self.desk.workspace.table:
            editor = self.desk.workspace.show("data", table).editor
            editor.go_to(self.random.randrange(30), self.random.randrange(5))
            QApplication.clipboard().setText(self.random.choice(TEXTS))
            commands = (editor.paste, editor.clear_cells, editor.delete_rows, editor.insert_rows, editor.rename_column)
            guarded(self.random.choice([*commands * 3, editor.delete_columns, lambda: editor.sort(True)]))()

    def step(self):
        desk = self.desk
        if not desk.window.isVisible():
            desk.close()
            desk.open()
            desk.otherwise = self.answer
        if not desk.project.tables:
            desk.add_table(self.plants(self.random.choice((12, 40, 120))))
        desk.paths = [desk.folder / self.random.choice(("small.csv", "small.csv", "work.npro", "out"))]
        self.interrupted += desk.workspace.busy
        moves = {self.act: 12, self.edit: 1, self.rest: 1, lambda: self.poke(desk.page): 4}
        moves[lambda: self.poke(desk.window.sidebar)] = 0.5
        self.random.choices(list(moves), list(moves.values()))[0]()
        desk.until(lambda: not QApplication.activeModalWidget())
        self.compare()

    def rest(self):
        desk, end = self.desk, time.monotonic() + 0.1
        desk.until(lambda: not desk.workspace.workers.tasks or time.monotonic() > end)

    def compare(self):
        """Whatever is shown must be about the project as it now is."""
        desk = self.desk
        page, study = desk.page, desk.workspace.study
        if isinstance(page, NetworkWindow) and page.ready and not (page.follows_work and desk.workspace.busy):
            self.compared += 1
            assert page.study is study
            if page.tab.source == "verbal.VerbalWindow":
                assert page.view.text == study.verbalize(page.language.value())
            if page.tab.source == "testing.TestingWindow":
                assert page.result.testing.prediction.network is study.network
        if page.subject:
            assert page.editor.cells.frame is desk.project.table(page.subject).frame


@pytest.mark.parametrize("seed", [int(os.environ.get("NEUROPRO_RANDOM_SEED", 0))])
def test_random_actions_break_nothing(desk, plants, seed):
    desk.add_network()
    monkey = Monkey(desk, plants, seed)
    for _ in range(STEPS):
        monkey.step()
    assert monkey.interrupted and monkey.compared
