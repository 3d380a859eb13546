"""Telling the user what went wrong."""

import traceback
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox

from neuropro.errors import UserError
from neuropro.language import tr


class Cancelled(Exception):
    """The user has called the work off. It unwinds a command or a task, and is never shown."""


class _Board(QObject):
    complained = Signal(str)  # the main window shows these in its banner
    failed = Signal(object)  # a fault of the program


board = _Board()


def message_box(text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
    # Not the active window: that may be a dialog which has just closed, and would take the box with it when deleted.
    main = next(
        (widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow) and widget.isVisible()),
        None,
    )
    box = QMessageBox(icon, "NeuroPro", text, parent=main)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def explain(error: BaseException) -> str:
    """One line for the user. A fault of the program is also announced, with its details."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for this.")
    board.failed.emit(error)
    return tr("Something went wrong inside NeuroPro. Your work is unchanged, and you can save it.")


def report(error: BaseException) -> None:
    if isinstance(error, Cancelled):
        return
    text = explain(error)
    if QApplication.activeModalWidget() and isinstance(error, UserError):
        _open(message_box(text))
    else:
        board.complained.emit(text)


def show_fault(error: BaseException) -> None:
    """At most one box at a time, because a fault in painting repeats."""
    if any(widget.objectName() == "fault" and widget.isVisible() for widget in QApplication.topLevelWidgets()):
        return
    box = message_box(tr("Something went wrong inside NeuroPro. Your work is unchanged, and you can save it."))
    box.setObjectName("fault")
    box.setDetailedText("".join(traceback.format_exception(error)))
    _open(box)


def _open(box: QMessageBox) -> None:
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.finished.connect(lambda: box.objectName())  # keeps a box without a parent alive
    box.open()


def guarded(command: Callable[[], object]) -> Callable[..., None]:
    """A slot that ignores its signal's arguments, and reports what the command raises."""

    def slot(*_: Any) -> None:
        try:
            command()
        except Exception as error:
            report(error)

    return slot
