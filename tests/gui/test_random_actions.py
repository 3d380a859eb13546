"""Thousands of random actions, from the table of actions and from whatever controls are in view.

Background work moves in lockstep with them, so NEUROPRO_RANDOM_SEED replays a failure exactly.
"""

import os
import random
import shutil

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

from neuropro import language
from neuropro.gui import theme
from neuropro.gui.actions import ACTIONS
from neuropro.gui.messages import guarded
from neuropro.gui.windows.base import NetworkWindow
from tests.gui.lockstep import Lockstep

STEPS = int(os.environ.get("NEUROPRO_RANDOM_STEPS", 2000))
SEED = int(os.environ.get("NEUROPRO_RANDOM_SEED", 0))
TEXTS = ("", "0", "2", "0,5", "-1", "1e9", "tall", "<i>&", "2024-01-31", "water")
# Those that throw the project away or remake every widget are rare, or little else would be tried.
WEIGHTS = {"new": 0.1, "open": 0.2, "quit": 0.15, "example": 0.015, "theme": 0.03, "language": 0.04, "optimizer": 0.3}
WEIGHTS |= {"create": 4, "train": 5, "undo": 3, "close_tab": 4, "export": 0.2, "delete_table": 0.5, "empty_table": 0.3}


class Monkey:
    def __init__(self, desk, plants, lockstep, seed):
        self.desk, self.plants, self.lockstep, self.random = desk, plants, lockstep, random.Random(seed)
        self.trail = []  # what there was to see after each step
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
        self.work(self.random.choice((0, 3, 3)))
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
            self.lockstep.finish()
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
        self.work(self.random.choice((0, 1, 2, 4)))
        desk.until(lambda: not QApplication.activeModalWidget())
        self.compare()
        weights = [network.model.size.weights for network in desk.project.networks.values()]
        self.trail.append((desk.page.tab.source, len(desk.project.contents.history), weights, self.random.random()))

    def work(self, turns):
        for _ in range(turns):
            if self.lockstep.tasks:
                self.lockstep.give_turn(self.random.randrange(len(self.lockstep.tasks)))
        if self.random.random() < 0.2:
            self.lockstep.tick()

    def rest(self):
        self.work(30)

    def compare(self):
        """Whatever is shown must be about the project as it now is."""
        desk = self.desk
        page, study = desk.page, desk.workspace.study
        if isinstance(page, NetworkWindow) and page.ready and not (page.follows_work and desk.workspace.busy):
            self.compared += 1
            assert page.study is study
            if page.tab.source == "verbal.VerbalWindow" and not page.short.value():
                assert page.view.text == study.verbalize(page.language.value())
            if page.tab.source == "testing.TestingWindow":
                assert page.result.testing.prediction.network is study.network
        if page.subject:
            assert page.editor.cells.frame is desk.project.table(page.subject).frame


@pytest.fixture
def play(desk, plants, monkeypatch):
    """Takes so many steps in a new window with an empty folder, and returns the monkey."""
    desk.settle()
    desk.close()

    def play(steps):
        with monkeypatch.context() as patch:
            lockstep = Lockstep(patch)
            patch.setattr(desk, "settle", lockstep.finish)
            shutil.rmtree(desk.folder)
            desk.folder.mkdir()
            QApplication.clipboard().clear()
            language.set_language("en")
            theme.apply("light")
            desk.open()
            desk.add_network()
            monkey = Monkey(desk, plants, lockstep, SEED)
            try:
                for _ in range(steps):
                    monkey.step()
            finally:
                desk.workspace.stop()
                lockstep.finish()
                desk.otherwise, desk.answers = language.tr("Don't save"), []
                desk.window.close()
                lockstep.finish()
                desk.close()
        return monkey

    yield play
    desk.open()


def test_random_actions_break_nothing(play):
    monkey = play(STEPS)
    assert monkey.interrupted and monkey.compared


def test_a_seed_replays_exactly(play):
    assert play(STEPS // 10).trail == play(STEPS // 10).trail
