"""The `desk` fixture: a real main window, driven as a user would, that fails on a fault or a leaked thread."""

import gc
import threading
import time

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from neuropro import language
from neuropro.engine.design import Design, Layers
from neuropro.engine.fields import choose_fields
from neuropro.gui import theme
from neuropro.gui.dialogs.waiting import WaitingDialog
from neuropro.gui.main_window import MainWindow
from neuropro.gui.messages import board
from neuropro.tables import from_frame


class Desk:
    def __init__(self, folder):
        self.folder = folder
        self.faults, self.complaints = [], []
        self.answers = []  # for the next dialogs: a button's text, or a function that takes the dialog and closes it
        self.paths = []  # for the next file dialogs
        self.otherwise = None  # answers any other dialog; without it, one is a fault
        self._answering = set()
        board.failed.connect(self._fault)
        board.complained.connect(self._complaint)
        self._timer = QTimer(interval=5)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        self.open()

    def open(self):
        self.window = MainWindow()
        self.workspace = self.window.workspace
        self.window.resize(1366, 700)
        self.window.show()

    @property
    def project(self):
        return self.workspace.project

    @property
    def page(self):
        return self.window.tabs.currentWidget()

    def _fault(self, error):
        self.faults.append(error)

    def _complaint(self, text):
        self.complaints.append(text)

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if dialog and dialog not in self._answering and not isinstance(dialog, WaitingDialog):
            self._answering.add(dialog)
            QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        try:
            answer = self.answers.pop(0) if self.answers else self.otherwise
            assert answer, f"an unexpected dialog: {dialog.windowTitle()} {getattr(dialog, 'text', str)()}"
            self.click(answer, dialog) if isinstance(answer, str) else answer(dialog)
            assert not dialog.isVisible(), f"the dialog stayed open: {dialog.problem.text()}"
        except BaseException as error:
            self.faults.append(error)
            dialog.done(0)
        self._answering.discard(dialog)

    def click(self, text, within=None):
        """The visible button with this text or accessible name."""
        buttons = (within or self.page).findChildren(QAbstractButton)
        named = [one for one in buttons if text in (one.text().strip(), one.accessibleName()) and one.isVisible()]
        assert named and named[0].isEnabled(), f"no button “{text}” to press"
        QTest.mouseClick(named[0], Qt.MouseButton.LeftButton)

    def trigger(self, key, *answers, path=None, wait=True):
        """Choose a menu item, answer its dialogs, and wait for its work."""
        self.answers += answers
        self.paths += [path] if path else []
        action = self.window.menus.actions[key]
        assert action.isEnabled(), action.statusTip()
        action.trigger()
        if wait:
            self.settle()
        return self.page

    def spin(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, condition, seconds=180):
        deadline = time.monotonic() + seconds
        self.spin()
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.002)
            self.spin()
        if self.faults:
            raise self.faults.pop(0)

    def settle(self):
        self.until(lambda: not self.workspace.workers.tasks)

    def add_table(self, frame=None, name="plants"):
        """By default: height follows water and light, and sort follows water."""
        frame = plants() if frame is None else frame
        self.workspace.show("data", self.project.add_table(from_frame(frame, name)))
        self.settle()
        return self.page

    def add_network(self, *targets, trained=True, **design):
        if not self.project.tables:
            self.add_table()
        table = self.workspace.table
        inputs, outputs, _ = choose_fields(self.project.table(table).frame, targets or ["sort"])
        self.project.run("create", table=table, design=Design(inputs, outputs, **{"structure": Layers((4,)), **design}))
        if trained:
            self.project.run("train")
        self.settle()
        return self.project.study()

    def close(self):
        self.answers, self.otherwise = [], language.tr("Don't save")
        self.until(lambda: not self.window.isVisible() or self.window.close())
        assert self.workspace.workers.join(120), "a thread is still running"
        self.window.deleteLater()
        self.spin()

    def leave(self):
        try:
            self.close()
        finally:
            self._timer.stop()
            board.failed.disconnect(self._fault)
            board.complained.disconnect(self._complaint)


def plants(rows=150):
    random = np.random.default_rng(1)
    water, light, noise = random.uniform(0, 10, (3, rows)).round(2)
    sort = np.where(water > 5, "tall", "short")
    return pd.DataFrame(
        {"water": water, "light": light, "noise": noise, "height": (2 * water + light).round(2), "sort": sort}
    )


@pytest.fixture(name="plants")
def plants_fixture():
    return plants


@pytest.fixture
def desk(qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROPRO_HOME", str(tmp_path / "home"))
    gc.disable()  # as in the application, only this thread may destroy Qt's objects
    theme.apply("light")
    desk = Desk(tmp_path)
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(desk.paths.pop(0)) if desk.paths else "", ""))
    yield desk
    try:
        desk.leave()
    finally:
        language.set_language("en")
        gc.collect(1)
        gc.enable()
    assert not desk.faults
    assert not [thread for thread in threading.enumerate() if thread.name == "neuropro-task"]
