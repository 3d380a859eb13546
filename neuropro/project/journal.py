"""Keeping a project's contents: in its file, and in the steps of undo."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from neuropro.errors import UserError
from neuropro.files import overwriting, same_file, spare_sources
from neuropro.language import tr
from neuropro.project import storage
from neuropro.project.changes import Change, TableChange
from neuropro.project.contents import Contents, Step, free_name
from neuropro.project.merging import merged

UNDO_STEPS = 200


class Journal:
    """Contents that change only by recorded steps, each of which can be undone, and the file that holds them."""

    def __init__(self, contents: Contents | None = None, path: Path | None = None) -> None:
        self.contents = (contents or Contents()).with_replacements()
        self.path = path
        self.listeners: list[Callable[[], None]] = []  # called after every change
        self._saved: Contents | None = self.contents
        self._stamp: dict[str, int] = {}  # of the file, when it held those
        self._undo: list[Change] = []
        self._redo: list[Change] = []

    # The file

    @classmethod
    def open(cls, path: str | Path) -> Self:
        """Read a project file of this or any earlier version."""
        stamp = storage.stamp(Path(path))  # taken first, so that a save in between is not overlooked
        project = cls(storage.load(Path(path)), Path(path))
        project._stamp = stamp
        return project

    def save(self, path: str | Path | None = None, *, data: bool = True) -> str:
        """Write the project to its own file or to another. Without data, write a copy for sharing.

        What another program has saved in the project's own file meanwhile is taken in, and a note on that is returned.
        """
        target = Path(path) if path else self.path
        if target is None:
            raise UserError(tr("Give the project a file name."))
        spare_sources(target, self.contents.sources)
        is_own = same_file(target, self.path)
        if not data:
            if is_own:
                raise UserError(tr("Give the copy without data a name of its own, or the project would lose its data."))
            storage.save(self.contents.without_data(), target)
            return ""
        with storage.taking_turns():
            stamp = storage.stamp(target)
            if not (is_own and self._saved and stamp):
                self._write(target)
                return ""
            note = ""
            if stamp != self._stamp:
                self._take_in(self._saved, target)
                note = tr("Another program had changed {path}. The project now holds the work of both.")
            with overwriting():
                self._write(target)
            return note.format(path=target)

    def _write(self, path: Path) -> None:
        contents = self.contents  # on a worker's thread, while running work may be committed
        storage.save(contents, path)
        self._stamp = storage.stamp(path)
        self.mark_saved(contents, path)

    def _take_in(self, base: Contents, path: Path) -> None:
        """Join the changes that the file has had since it held `base`, or else save beside it and say so."""
        try:
            theirs, stamp = storage.load(path), storage.stamp(path)
            both = merged(base, self.contents, theirs)
        except UserError:
            both = None
        if both is None:
            stem = free_name(path.stem, (other.stem for other in path.parent.iterdir()))
            self._write(path.with_stem(stem))
            message = tr("Another program has changed {path}, so that file is left as it is. This work is in {copy}.")
            raise UserError(message.format(path=path, copy=self.path))
        self.contents, self._saved, self._stamp = both, theirs, stamp
        self._undo.clear()  # going back would drop the other program's work
        self._redo.clear()

    def mark_saved(self, contents: Contents | None, path: Path | None) -> None:
        """These contents are what the file holds; None if it holds none of them, as after recovery from a crash."""
        self._saved, self.path = contents, path
        self._notify()

    @property
    def modified(self) -> bool:
        return self._saved is None or self.contents.history is not self._saved.history

    # Undo

    @property
    def undo_title(self) -> str | None:
        return tr(self._undo[-1].title) if self._undo else None

    @property
    def redo_title(self) -> str | None:
        return tr(self._redo[-1].title) if self._redo else None

    def undo(self) -> None:
        if self._undo:
            self._apply(self._undo.pop(), self._redo)

    def redo(self) -> None:
        if self._redo:
            self._apply(self._redo.pop(), self._undo)

    def _record(
        self,
        title: str,
        step: Step,
        changed: Mapping[str, TableChange] | None = None,
        at: int | None = None,
        **parts: Any,
    ) -> None:
        history = list(self.contents.history)
        history.insert(len(history) if at is None else at, step)
        self._redo.clear()
        del self._undo[:-UNDO_STEPS]
        self._apply(Change(title, replace(self.contents, history=tuple(history), **parts), changed or {}), self._undo)

    def _apply(self, change: Change, inverses: list[Change]) -> None:
        contents, inverse = change.applied(self.contents)
        self.contents = contents.with_replacements().with_captions()
        inverses.append(inverse)
        self._notify()

    def _notify(self) -> None:
        for listener in list(self.listeners):
            listener()
