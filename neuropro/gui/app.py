"""Starting the application, and ending it."""

import ctypes
import gc
import os
import sys
import threading
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from neuropro.gui.libraries import missing_libraries

if TYPE_CHECKING:
    from PySide6.QtCore import QCoreApplication

    from neuropro.gui.main_window import MainWindow
    from neuropro.gui.workspace import Workspace


def main(files: list[str] | None = None) -> int:
    if advice := missing_libraries():
        print(advice, file=sys.stderr)
        return 1
    application, window = start_qt(), open_window()
    from PySide6.QtCore import QTimer

    paths = [Path(name) for name in (sys.argv[1:] if files is None else files)]
    QTimer.singleShot(0, window, lambda: _begin(window, paths))
    code = application.exec()
    if not window.workspace.workers.join(0.3):
        # The compiler cannot be interrupted, and would crash if Python shut down around it. Everything is saved by now.
        os._exit(code)
    return code


def start_qt() -> "QCoreApplication":
    gc.disable()  # from here on `jobs.Sweeper` collects, and starting is quicker without
    loading = threading.Thread(target=import_module, args=["pandas"])  # its files load while Qt's libraries do
    loading.start()
    from PySide6.QtWidgets import QApplication

    if sys.platform == "win32":  # or the taskbar would take the window for Python's, and show Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("NeuroPro.NeuroPro")
    application = QApplication.instance() or QApplication(["NeuroPro"])
    loading.join()
    return application


def open_window() -> "MainWindow":
    from PySide6.QtWidgets import QApplication

    from neuropro.gui import messages, preferences, theme
    from neuropro.gui.commands.application import follow_system, speak
    from neuropro.gui.jobs import Sweeper
    from neuropro.gui.main_window import MainWindow

    speak(None)
    theme.apply(preferences.get("theme", "system"))
    window = MainWindow()
    Sweeper(window)
    sys.setswitchinterval(0.001)  # the interface gets its turn sooner while a worker runs Python
    sys.excepthook = lambda kind, error, trace: messages.report(error)
    messages.board.failed.connect(messages.show_fault)
    QApplication.styleHints().colorSchemeChanged.connect(lambda: follow_system(window.workspace))
    window.appear()
    return window


def _begin(window: "MainWindow", paths: list[Path]) -> None:
    from neuropro.gui.messages import guarded

    gc.freeze()
    warm_up(window.workspace)
    guarded(window.autosaver.offer_recovery)()
    window.open_files(paths)


def warm_up(workspace: "Workspace") -> None:
    """Load the plots and compile the kernels while the user picks a file."""
    from PySide6.QtCore import QTimer

    def work() -> None:
        from neuropro.engine.warming import warm_up

        warm_up()

    def say(warming: bool) -> None:
        workspace.warming = warming
        workspace.changed.emit()

    def ended(_: object) -> None:
        slow.stop()
        gc.freeze()  # the compiler's objects stay for good, and looking them over would stall the window
        say(False)
        import neuropro.gui.widgets.plot  # noqa: F401

    # From its cache the compiler is ready in a moment, which needs no announcement.
    slow = QTimer(workspace, singleShot=True, interval=2500)
    slow.timeout.connect(lambda: say(True))
    slow.start()
    workspace.workers.call(work, ended, ended)
