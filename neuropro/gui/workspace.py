"""The open project and the work that is running on it. Windows and commands know this, and not each other."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QWidget

from neuropro.engine.network import Moment, Network, Progress
from neuropro.errors import UserError
from neuropro.gui.jobs import Task, Workers, checkpoint
from neuropro.gui.messages import report
from neuropro.language import tr
from neuropro.project import Job, Project, Study
from neuropro.project.operations import OPERATIONS

T = TypeVar("T")
LARGE = 500_000  # cells
# Milliseconds between looks at running work: often at first, then seldom, because drawing holds the worker up.
FIRST_REDRAW, REDRAW = 100, 400
SLOW_REPORTS = 30
TRACED = 2000  # points that a plot of progress keeps


@dataclass(eq=False)
class Run:
    """A job, and what it has reported."""

    job: Job
    then: Callable[[str], object] | None = None
    pause: float = 0.0  # seconds after each of the first reports, for those who want to watch
    task: Task | None = None  # None once it has ended
    trace: list[Moment] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    result: Network | None = None  # as committed

    @property
    def progress(self) -> Progress | None:
        latest = self.job.latest
        return latest[1] if latest else None

    def follow(self) -> None:
        """On the worker's thread."""
        try:
            self._trace()
        finally:
            if isinstance(self.job.work, Generator):  # stopped work calls off its own threads, and frees its rows
                self.job.work.close()

    def _trace(self) -> None:
        stride = 1
        for number, progress in enumerate(self.job):
            if self.pause and number < SLOW_REPORTS:
                time.sleep(self.pause)
            checkpoint()
            if progress.note:
                self.notes = {**self.notes, progress.note: None}
            if number % stride == 0:
                self.trace.append(progress.moment)
                if len(self.trace) > TRACED:
                    self.trace, stride = self.trace[::2], 2 * stride


class Workspace(QObject):
    changed = Signal()  # the project has, or work has started or ended
    progressed = Signal()  # on a timer, while work runs
    replaced = Signal()  # by another project
    restyled = Signal()  # the language or the theme has changed
    told = Signal(str, object)  # a message for the banner, and an offer or None
    said = Signal(str)  # a passing message for the status bar

    def __init__(self, window: QWidget, tabs: Callable[[], Any]) -> None:
        super().__init__(window)
        self.window, self._tabs = window, tabs
        self.workers = Workers(window)
        self.project = Project()
        self.project.listeners.append(self._project_changed)
        self.run: Run | None = None  # the present one, or the last
        self.actions: dict[str, QAction] = {}  # by key, and each submenu's own by its place
        self.warming = False  # the kernels are being compiled
        self.seen: dict[Path, float] = {}  # when each source file had been modified, as last read or written
        self._table = ""
        self._chosen_beside: str | None = None  # the network that was active when that table was chosen
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)

    def show(self, key: str, subject: str = "") -> Any:
        """Bring up one of `WINDOWS`, and return it."""
        return self._tabs().bring_up(key, subject)

    def finish_typing(self) -> None:
        """A cell that is being typed in belongs in whatever is saved or trained next."""
        for view in self.window.findChildren(QAbstractItemView):
            if view.state() == QAbstractItemView.State.EditingState:
                view.currentChanged(view.currentIndex(), view.currentIndex())

    def close_tab(self) -> None:
        self._tabs().close_tab(self._tabs().current)

    def move_tab_across(self) -> None:
        self._tabs().move_across(self._tabs().current)

    def in_view(self) -> Any:
        """The window of the present tab."""
        return self._tabs().currentWidget()

    def change(self, edit: Callable[[], T], cells: int = 0) -> T:
        """Call a method of the project that changes a table. On a large one, the window is kept alive meanwhile."""
        project = self.project
        if cells + sum(table.frame.size for table in project.tables.values()) < LARGE:
            return edit()
        listeners, project.listeners = project.listeners, []
        try:
            return self.workers.wait(tr("Working…"), edit, cancellable=False)
        finally:
            project.listeners = listeners
            self._project_changed()

    def tell(self, text: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        self.told.emit(text, offer)

    def replace_project(self, project: Project) -> None:
        """Unsaved work is dropped: ask first, with `commands.projects.settle`."""
        self._end(keep=False)
        self.project.listeners.remove(self._project_changed)
        self.project, self.run, self._table = project, None, ""
        self.seen.clear()
        project.listeners.append(self._project_changed)
        self.replaced.emit()
        self.changed.emit()

    @property
    def study(self) -> Study | None:
        """Of the active network. Its analyses take long: ask for them on a worker's thread."""
        return self.project.study() if self.project.active else None

    @property
    def table(self) -> str:
        """The name of the table that was last looked at, which new networks learn from; empty if there is none."""
        project = self.project
        home = project.table_of(project.active) if project.active else ""
        return next((name for name in (self._table, home, *project.tables) if name in project.tables), "")

    def choose_table(self, name: str) -> None:
        self._chosen_beside = self.project.active
        if name != self._table:
            self._table = name
            self.changed.emit()

    def follow_network(self) -> None:
        """Turn to the active network's table, unless the user has looked at a table since choosing that network."""
        active = self.project.active
        if active and active != self._chosen_beside and (table := self.project.table_of(active)):
            self.choose_table(table)

    @property
    def busy(self) -> bool:
        return self.run is not None and self.run.task is not None

    def start(
        self,
        operation: str,
        name: str | None = None,
        /,
        then: Callable[[str], object] | None = None,
        pause: float = 0.0,
        **arguments: Any,
    ) -> None:
        """Run one of `OPERATIONS` in the background, and commit it.

        If it ends by itself, `then` gets the network's name.
        """
        if self.busy:
            raise UserError(needs_rest(self))
        run = self.run = Run(self.project.start(operation, name, **arguments), then, pause)
        run.task = self.workers.call(run.follow, self._finished, self._failed)
        self._timer.start(FIRST_REDRAW)
        self.changed.emit()

    def prepare(self, operation: str, name: str | None = None, /, **arguments: Any) -> Job:
        """Finish a short operation without committing it, so that a dialog can stay open if it is refused."""
        job = self.project.start(operation, name, **arguments)
        self.workers.wait(tr("Working…"), lambda: list(job))
        return job

    def stop(self) -> None:
        """Keep the best so far, at once. The thread winds down by itself."""
        self._end(keep=True)

    def _look(self) -> None:
        self._timer.setInterval(min(2 * self._timer.interval(), REDRAW))
        self.progressed.emit()

    def _finished(self, _: None) -> None:
        run = self.run
        name = self._end(keep=True)
        if run and run.then and name:
            run.then(name)

    def _failed(self, error: Exception) -> None:
        self._end(keep=False)
        report(error)

    def _end(self, keep: bool) -> str | None:
        run = self.run
        if run is None or run.task is None:
            return None
        run.task.cancel()
        run.task = None
        self._timer.stop()
        progress = run.progress
        # A search that is stopped before it has trained anything has nothing worth keeping.
        empty = run.job.operation == "find" and (not progress or progress.network.record.outcome == "untrained")
        with QSignalBlocker(self):  # windows hear of it once the run has its result
            name = self.project.commit(run.job) if keep and not empty else None
        run.result = self.project.networks[name] if name else None
        self.changed.emit()
        return name

    def _project_changed(self) -> None:
        if self.run and self.busy:
            job = self.run.job
            present = job.subject in self.project.networks.values() if job.subject else job.table in self.project.tables
            if not present:
                self._end(keep=False)
                self.tell(tr("The work was called off, because its network or table is no longer the same."))
        self.changed.emit()


# Each of these says why something cannot be done now, or returns an empty text.
Obstacle = Callable[[Workspace], str]


def needs_nothing(workspace: Workspace) -> str:
    return ""


def needs_rest(workspace: Workspace) -> str:
    return tr("Wait for the present work to end, or press Stop.") if workspace.busy else ""


def needs_table(workspace: Workspace) -> str:
    return "" if workspace.table else tr("Open a data file first.")


def needs_network(workspace: Workspace) -> str:
    return "" if workspace.project.active else tr("There is no network yet. Press Find formula or New network.")


def needs_data(workspace: Workspace) -> str:
    """A network, and the table that it learns from."""
    study = workspace.study
    missing = tr("The project does not hold this network's table.") if study and study.table is None else ""
    return needs_network(workspace) or missing


def needs_suitable(unsuitable: Callable[[Network], str], first: Obstacle = needs_data) -> Obstacle:
    """For what only some networks can do."""
    return lambda workspace: first(workspace) or unsuitable(workspace.project.study().network)


def needs_operation(operation: str) -> Obstacle:
    def obstacle(workspace: Workspace) -> str:
        known = OPERATIONS[operation]
        if known.creates:
            return needs_table(workspace) or needs_rest(workspace)
        return needs_data(workspace) or known.obstacle(workspace.project.study().network) or needs_rest(workspace)

    return obstacle
