"""Autosaving in the background, and noticing that a table's file has changed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from neuropro.errors import UserError
from neuropro.gui import preferences
from neuropro.gui.commands import tables
from neuropro.gui.dialogs.base import ask_choice
from neuropro.gui.messages import explain
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.project.recovery import Autosave

DELAY = 2000  # milliseconds from a change to its autosave
CELLS_A_MILLISECOND = 500  # more delay for large tables, which would otherwise keep the disk busy


class Autosaver(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.autosave = Autosave.fresh(preferences.folder() / "autosave")
        self._kept: object = None  # the history of what is on disk
        self._writing = self._closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        workspace.changed.connect(self._plan)

    @property
    def _wanted(self) -> object:
        project = self.workspace.project
        return project.contents.history if project.modified else None

    def _plan(self) -> None:
        if self._wanted is not self._kept and not (self._writing or self._closed or self._timer.isActive()):
            cells = sum(table.frame.size for table in self.workspace.project.tables.values())
            self._timer.start(0 if self._wanted is None else DELAY + min(cells // CELLS_A_MILLISECOND, 60_000))

    def _write(self) -> None:
        project, self._kept, self._writing = self.workspace.project, self._wanted, True
        work = partial(self.autosave.write, project.contents, project.path) if project.modified else self.autosave.clear
        self.workspace.workers.call(work, self._written, self._failed)

    def _written(self, _: None) -> None:
        self._writing = False
        self._plan()

    def _failed(self, error: Exception) -> None:
        self.workspace.said.emit(tr("Autosave failed. {cause}").format(cause=explain(error)))
        self._written(None)

    def offer_recovery(self) -> None:
        """Work that a crash left behind stays on disk until the user recovers or discards it."""
        for left in Autosave.abandoned(preferences.folder() / "autosave"):
            try:
                question = tr("NeuroPro closed without saving “{name}” ({time}). Recover the work?")
                name = left.origin.stem if left.origin else tr("Untitled")
                question = question.format(name=name, time=left.time.strftime("%Y-%m-%d %H:%M"))
                if ask_choice(question, tr("Recover"), tr("Discard"), cancel=tr("Later")) == 1:
                    left.close()
                    continue
                project = self.workspace.workers.wait(tr("Recovering…"), left.recover)
            except BaseException:
                left.release()
                raise
            self.autosave, self._kept = left, project.contents.history
            self.workspace.replace_project(project)
            return

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        try:
            self.workspace.workers.wait(tr("Closing…"), self.autosave.close, cancellable=False)
        except UserError as error:
            self.workspace.said.emit(str(error))


class SourceWatch(QObject):
    """Looks when a project is opened, and when the user comes back from another program."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        workspace.replaced.connect(self.look)

    def look(self) -> None:
        workspace, project = self.workspace, self.workspace.project
        sources = {name: table.source for name, table in project.tables.items() if table.source}
        saved = project.path

        def modified() -> dict[str, float]:
            return {name: tables.modified_at(path) for name, path in [*sources.items(), ("", saved or Path())]}

        if sources:
            workspace.workers.call(modified, partial(self._compare, sources))

    def _compare(self, sources: dict[str, Path], times: dict[str, float]) -> None:
        workspace = self.workspace
        for name, path in sources.items():
            table = workspace.project.tables.get(name)
            if table is None or table.source != path:
                continue
            # A file that this run has not read has changed if it is newer than the project's own.
            known = workspace.seen.get(path, max(times[""], 0) if workspace.project.path else times[name])
            workspace.seen[path] = max(known, times[name])
            if times[name] > known:
                text = tr("{file} has changed since the project read it.").format(file=path.name)
                workspace.tell(text, (tr("Reload"), partial(tables.reload_table, workspace, name)))
                return
