"""The window: launch, the cost of live plots, the longest pause of the event loop, and Stop. Offscreen by default."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmarks.common import design_for, generated, header, row, seconds
from neuropro.engine.design import CLASSIC, Training

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # offscreen, Qt warns at every resize
START = "import os; from PySide6.QtWidgets import QApplication; application = QApplication([]); "
SHOWN = "; application.processEvents(); os._exit(0)"
BARE = START + "import pyqtgraph; plot = pyqtgraph.PlotWidget(); plot.plot([1, 2]); plot.show()" + SHOWN
OURS = "import os; from neuropro.gui.app import *; application, window = start_qt(), open_window()" + SHOWN


@contextmanager
def application():
    """The real window, set up as at launch, with a scratch folder for its preferences."""
    import gc

    from PySide6.QtWidgets import QApplication

    from neuropro.gui.app import open_window

    with tempfile.TemporaryDirectory() as folder:
        os.environ["NEUROPRO_HOME"] = folder
        _application = QApplication.instance() or QApplication([])
        gc.disable()
        gc.freeze()
        window = open_window()
        window.resize(1366, 700)
        yield window
        window.workspace.project.mark_saved(window.workspace.project.contents, None)
        window.close()
        window.workspace.workers.join(60)
        gc.enable()


def spin(over):
    """Run the event loop until `over()`. Returns its longest pause."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, ticks = QEventLoop(), QTimer(interval=5), [time.perf_counter()]
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), over() and loop.quit()))
    timer.start()
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks))


def live(window, rows, cycles):
    from neuropro import tables

    workspace, frame = window.workspace, generated(rows)
    project, design = workspace.project, design_for(frame, rows=CLASSIC, training=Training(max_cycles=cycles))
    design = replace(design, outputs=(replace(design.outputs[0], tolerance_share=0.01),))
    project.run("create", table=project.add_table(tables.from_frame(frame)), design=design)
    workspace.show("training")
    spin(lambda: not workspace.workers.tasks)
    pauses = []

    def with_plots():
        start = time.perf_counter()
        workspace.start("train")
        pauses.append(spin(lambda: not workspace.busy))
        taken = time.perf_counter() - start
        project.undo()
        pauses.append(spin(lambda: not workspace.workers.tasks))  # the scoring that follows is not part of training
        return taken

    bare, plotted = seconds(lambda: list(project.start("train")), 2), min(with_plots() for _ in range(2))
    workspace.start("train")
    spin(lambda: len(workspace.run.trace) > 2)
    start = time.perf_counter()
    workspace.stop()
    stopping = time.perf_counter() - start
    pauses.append(spin(lambda: not workspace.workers.tasks))
    row(f"{rows:,}", bare, f"{bare / plotted:.0%}", round(1000 * max(pauses)), round(1000 * stopping))


def main():
    compileall.compile_dir(Path(__file__).parents[1] / "neuropro", quiet=1)  # as it is once installed
    with application() as window:
        bare, ours = (
            seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True), 7) for code in (BARE, OURS)
        )
        print(f"Launch: {ours:.2f} s, against {bare:.2f} s for a bare window with one plot: {ours / bare:.2f} times.\n")
        header("Training rows", "Seconds", "Speed with live plots", "Longest pause, ms", "Stop, ms")
        for rows, cycles in ((5000, 500), (20_000, 3000), (1_000_000, 30)):
            live(window, rows, cycles)
