"""Autosaved work, and finding it again after a crash.

Each running program has a folder of its own and holds a lock on it. The lock is an SQLite transaction: the operating
system drops it when the process dies, on every platform, so a folder that can be locked has been abandoned.
"""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from neuropro.errors import UserError
from neuropro.files import overwriting, write_text
from neuropro.language import tr
from neuropro.project import storage
from neuropro.project.contents import Contents
from neuropro.project.project import Project


class Autosave:
    """Any thread may call it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder / f"work{storage.SUFFIX}"
        self._lock: sqlite3.Connection | None = None
        self._turn, self._closed = threading.Lock(), False

    @classmethod
    def fresh(cls, home: Path) -> "Autosave":
        """Nothing is put on disk until there is something to keep."""
        return cls(home / os.urandom(8).hex())

    @classmethod
    def abandoned(cls, home: Path) -> Iterator["Autosave"]:
        """The newest first. Each comes locked: close it or release it."""
        found = [cls(lock.parent) for lock in home.glob("*/origin")]
        for saved in sorted(found, key=lambda saved: saved.time, reverse=True):
            if saved._claim():
                if saved.file.exists():
                    yield saved
                else:
                    saved.close()

    @property
    def time(self) -> datetime:
        try:
            return datetime.fromtimestamp(self.file.stat().st_mtime)
        except OSError:
            return datetime.min

    @property
    def origin(self) -> Path | None:
        """The project's own file, if it had one."""
        text = (self.folder / "origin").read_text(encoding="utf-8")
        return Path(text) if text else None

    def write(self, contents: Contents, origin: Path | None) -> None:
        with self._turn, overwriting():
            if self._closed:
                return
            if not self._claim():
                raise UserError(tr("Cannot write to the folder {path}.").format(path=self.folder))
            write_text(self.folder / "origin", str(origin.absolute()) if origin else "")
            storage.save(contents, self.file)

    def recover(self) -> Project:
        project = Project(storage.load(self.file))
        project.mark_saved(None, self.origin)
        return project

    def clear(self) -> None:
        """There is no unsaved work now."""
        with self._turn:
            self.file.unlink(missing_ok=True)

    def close(self) -> None:
        """Delete the folder, for good."""
        self._closed = True
        self.clear()
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)

    def release(self) -> None:
        """Leave the work for a later run."""
        if self._lock:
            self._lock.close()
            self._lock = None

    def _claim(self) -> bool:
        if self._lock is None:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = sqlite3.connect(self.folder / "lock", timeout=0, check_same_thread=False)
                self._lock.execute("BEGIN EXCLUSIVE")
            except (OSError, sqlite3.Error):
                self.release()
        return self._lock is not None
