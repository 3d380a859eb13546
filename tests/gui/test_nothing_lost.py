"""Stopping, faults, closing and crashes."""

import os
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from neuropro import Project
from neuropro.engine.network import Progress
from neuropro.gui import libraries, preferences
from neuropro.gui.messages import guarded, message_box, show_fault
from neuropro.project.operations import OPERATIONS
from neuropro.project.recovery import Autosave


@pytest.fixture
def stuck(desk, monkeypatch):
    """Training that reports once, and then again only when the test lets it."""
    gate = threading.Event()

    def work(study):
        yield Progress(study.network.noting(cycles=7, outcome="stopped"), "Training")
        gate.wait(60)
        yield Progress(study.network.noting(cycles=8, outcome="solved"), "Training")

    desk.add_network(trained=False)
    monkeypatch.setitem(OPERATIONS, "train", replace(OPERATIONS["train"], work=work))
    desk.trigger("train", wait=False)
    desk.until(lambda: desk.page.figures["cycles"].value.text() == "7")
    yield gate
    gate.set()


def cycles(desk):
    return desk.project.study().network.record.cycles


def test_stop_commits_at_once_and_the_late_result_cannot_land(desk, stuck):
    desk.click("Stop")
    assert cycles(desk) == 7 and not desk.workspace.busy
    stuck.set()
    desk.settle()
    assert cycles(desk) == 7
    desk.click("Done")
    assert desk.window.tabs.order == [("data", "plants")]


def test_undo_in_the_middle_of_work_undoes_that_work(desk, stuck):
    desk.trigger("undo", wait=False)
    assert cycles(desk) == 0
    desk.trigger("redo", wait=False)
    assert cycles(desk) == 7


def test_deleting_the_network_ends_its_work(desk, stuck):
    desk.trigger("delete_network", wait=False)
    assert not desk.workspace.busy
    desk.trigger("undo", wait=False)
    stuck.set()
    desk.settle()
    assert cycles(desk) == 0


def test_work_survives_a_closed_tab_a_rename_and_an_edit(desk, stuck):
    desk.trigger("close_tab", wait=False)
    desk.project.rename_network("Network", "Other")
    desk.project.edit_table("plants", "set_cell", 0, 0, "3")
    stuck.set()
    desk.settle()
    assert cycles(desk) == 8 and desk.project.study("Other").data_changed


def test_quitting_asks_and_saves_the_work_so_far(desk, stuck, tmp_path):
    desk.trigger("quit", "Cancel", wait=False)
    assert desk.window.isVisible() and desk.workspace.busy
    desk.trigger("quit", "Save", wait=False)  # and no file is chosen
    assert desk.window.isVisible()
    desk.trigger("quit", "Save", path=tmp_path / "kept.npro", wait=False)
    assert not desk.window.isVisible()
    assert Project.open(tmp_path / "kept.npro").study().network.record.cycles == 7


def test_a_fault_is_announced_and_loses_nothing(desk, monkeypatch):
    def broken(study):
        yield Progress(study.network.noting(cycles=1))
        raise KeyError("fault")

    network = desk.add_network().network
    monkeypatch.setitem(OPERATIONS, "train", replace(OPERATIONS["train"], work=broken))
    with pytest.raises(KeyError):
        desk.trigger("train")
    assert "Something went wrong" in desk.window.banner.text.text()
    assert desk.project.study().network is network and not desk.workspace.busy


def test_a_fault_has_one_box_with_its_details(desk):
    def read(box):
        assert "KeyError: 'first'" in box.detailedText()
        box.accept()

    desk.answers.append(read)
    show_fault(KeyError("first"))
    show_fault(KeyError("second"))
    desk.until(lambda: not desk.answers)


def test_significance_follows_the_work(desk, monkeypatch):
    gate, study = threading.Event(), desk.add_network()
    smaller = desk.project.run("simplify", steps=("inputs",)).network
    desk.project.undo()

    def work(study, **how):
        yield Progress(smaller)
        gate.wait(60)

    monkeypatch.setitem(OPERATIONS, "simplify", replace(OPERATIONS["simplify"], work=work))
    page = desk.trigger("show_significance")
    assert all(page.values.values())
    desk.trigger("simplify_inputs", wait=False)
    desk.until(lambda: not all(page.values.values()), 20)
    assert desk.project.study().network is study.network
    gate.set()


def test_a_failed_save_keeps_the_window_open(desk, tmp_path):
    desk.add_table()
    desk.trigger("quit", "Save", path=tmp_path / "no such folder" / "a.npro")
    assert desk.window.isVisible() and "Cannot write" in desk.complaints[0]


def launch(script, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)], env=environment)


def test_work_is_offered_again_after_a_kill_and_not_before(desk, plants, tmp_path):
    plants().to_csv(tmp_path / "plants.csv", index=False)
    script = """
import sys
from PySide6.QtWidgets import QApplication
from neuropro.gui.app import open_window
application = QApplication([])
window = open_window()
window.workspace.project.open_table(sys.argv[1])
window.workspace.project.edit_table("plants", "set_cell", 0, 0, "123")
application.exec()
"""
    other = launch(script, tmp_path / "plants.csv")
    try:
        desk.until(lambda: list(preferences.folder().glob("autosave/*/work.npro")), 60)
        desk.window.autosaver.offer_recovery()  # a question would be a fault: the other program is alive
    finally:
        other.kill()
        other.wait()
    desk.answers += ["Later", "Recover"]
    guarded(desk.window.autosaver.offer_recovery)()
    assert not desk.project.tables
    desk.window.autosaver.offer_recovery()
    assert desk.project.table("plants").frame.iloc[0, 0] == 123 and desk.project.modified
    desk.trigger("save", path=tmp_path / "found.npro")
    desk.until(lambda: not list(preferences.folder().glob("autosave/*/work.npro")))


def test_a_closed_autosave_leaves_nothing_and_takes_no_more(tmp_path):
    own = Autosave.fresh(tmp_path)
    own.write(Project().contents, Path("a.npro"))
    assert not list(Autosave.abandoned(tmp_path))
    own.release()
    (left,) = Autosave.abandoned(tmp_path)
    assert left.recover().path == Path("a.npro").absolute()
    left.close()
    left.write(Project().contents, None)
    assert not list(tmp_path.iterdir())


def test_quitting_while_the_kernels_compile(tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROPRO_HOME", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    script = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from neuropro.gui.app import main
application = QApplication([])
timer = QTimer(interval=300)
timer.timeout.connect(lambda: "neuropro.engine.kernels.jit" in sys.modules and application.closeAllWindows())
timer.start()
sys.exit(main([]))
"""
    process = launch(script)
    try:
        assert process.wait(60) == 0
    finally:
        process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_missing_libraries_get_their_apt_line(monkeypatch):
    monkeypatch.setitem(libraries.ALWAYS, "libabsent.so.1", "libabsent1")
    assert libraries.missing_libraries().endswith("sudo apt install libabsent1")


def test_work_that_a_change_calls_off_does_not_vanish_unannounced(desk):
    desk.add_network(trained=False)
    desk.trigger("train", wait=False)
    desk.project.edit_table("plants", "rename_column", 0, "rain")
    desk.settle()
    assert desk.project.study().network.record.outcome == "untrained"
    assert desk.window.banner.isVisible() and "called off" in desk.window.banner.text.text()


def test_a_message_outlives_the_dialog_that_was_active(desk):
    dialog = QDialog(desk.window)
    dialog.show()
    dialog.activateWindow()
    desk.until(dialog.isActiveWindow)
    box = message_box("Save the changes?")
    dialog.deleteLater()
    desk.spin()
    assert box.text() == "Save the changes?"
