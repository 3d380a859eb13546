"""The one way in which work leaves the interface's thread.

Threads never touch Qt: a timer collects their results. So a result lands only on the interface's thread, and only if
its task has not been cancelled by then.
"""

import gc
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QWidget

from neuropro.gui.dialogs.waiting import WaitingDialog
from neuropro.gui.messages import Cancelled, guarded, report

T = TypeVar("T")
_own = threading.local()


def checkpoint(fraction: float | None = None) -> None:
    """Call this from long background work: it notes the progress, and raises Cancelled once nobody wants the result."""
    if task := getattr(_own, "task", None):
        task.fraction = fraction
        if task.cancelled:
            raise Cancelled


class Task:
    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], object], failed: Callable[[Exception], object]
    ) -> None:
        self.work, self.done, self.failed = work, done, failed
        self.cancelled = False
        self.fraction: float | None = None
        self.result: Any = None
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, name="neuropro-task", daemon=True)

    def cancel(self) -> None:
        self.cancelled = True

    def _run(self) -> None:
        _own.task = self
        try:
            self.result = self.work()
        except Exception as error:
            self.error = error

    def deliver(self) -> None:
        if self.cancelled:
            return
        if self.error:
            self.failed(self.error)
        else:
            self.done(self.result)


class Workers(QObject):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._window = parent
        self.tasks: list[Task] = []
        self.waiting = False
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._collect)

    def call(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] = lambda _: None,
        failed: Callable[[Exception], object] = report,
    ) -> Task:
        """Do `work` on a thread; then `done` or `failed` is called here."""
        task = Task(work, done, failed)
        self.tasks.append(task)
        task.thread.start()
        self._timer.start()
        return task

    def wait(self, title: str, work: Callable[[], T], *, cancellable: bool = True) -> T:
        """Do `work` on a thread and return its result, with a progress dialog if it takes long.

        Meanwhile the window is drawn, but takes no input and no other result, so the project cannot change.
        """
        task, loop = self.call(work, failed=lambda _: None), QEventLoop()
        outer, self.waiting = self.waiting, True
        try:
            task.thread.join(0.03)
            patience = time.monotonic() + 0.3
            while task.thread.is_alive() and time.monotonic() < patience:
                loop.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
                task.thread.join(0.01)
            if task.thread.is_alive():
                dialog = WaitingDialog(self._window, title, task.thread.is_alive, lambda: task.fraction, cancellable)
                if not dialog.ask():
                    task.cancel()
                    raise Cancelled
        finally:
            self.waiting = outer
        if task.error:
            raise task.error
        return task.result

    def _collect(self) -> None:
        while not self.waiting and (
            task := next((running for running in self.tasks if not running.thread.is_alive()), None)
        ):
            self.tasks.remove(task)
            guarded(task.deliver)()
        if not self.tasks:
            self._timer.stop()

    def cancel_all(self) -> None:
        for task in self.tasks:
            task.cancel()

    def join(self, seconds: float) -> bool:
        """Whether every thread has ended in that time."""
        deadline = time.monotonic() + seconds
        for task in self.tasks:
            task.thread.join(max(0, deadline - time.monotonic()))
        return not any(task.thread.is_alive() for task in self.tasks)


class Sweeper(QTimer):
    """Collects garbage on the interface's thread. Left to itself, Python would destroy Qt's objects on any thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self.timeout.connect(self._sweep)
        self.start(250)

    def _sweep(self) -> None:
        young, middle, old = gc.get_count()
        if young > 2000:
            gc.collect(2 if old > 20 else 1 if middle > 5 else 0)
