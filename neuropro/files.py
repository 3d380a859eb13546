"""Writing files so that nothing is lost by a failure, a kill or a careless name, and saying why one cannot be used."""

import filecmp
import os
import shutil
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from neuropro.errors import UserError
from neuropro.language import tr

T = TypeVar("T")
# Seconds between tries at a file that another program holds. A virus scanner or an indexer lets go well within them.
PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
ABANDONED_AFTER = 24 * 3600  # seconds; no save takes so long, so an older draft is that of a killed one
_keeps_backups = ContextVar("keeps_backups", default=True)


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a temporary path to write to. It takes the place of `path` once the block has ended well.

    A different file that was there is kept as its one backup.
    """
    target = Path(path).resolve()
    with _explained(path), _draft(target) as draft:
        yield draft
        with patiently(lambda: draft.open("rb+")) as written:
            os.fsync(written.fileno())
        if _needs_backup(target) and not _same_content(target, draft):
            with _draft(target) as copy:
                shutil.copyfile(target, copy)
                patiently(lambda: draft.replace(target))
                patiently(lambda: copy.replace(backup_of(target)))
        else:
            patiently(lambda: draft.replace(target))
    _remove_abandoned_drafts(target)


@contextmanager
def overwriting() -> Iterator[None]:
    """Keep no backups in this block: the file is the writer's own, or the user has agreed to replace it."""
    token = _keeps_backups.set(False)
    try:
        yield
    finally:
        _keeps_backups.reset(token)


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def check_writable(path: str | Path) -> None:
    """Raise now, before any long work, what writing to `path` would raise."""
    with _explained(path), _draft(Path(path).resolve()):
        pass


def same_file(first: str | Path | None, second: str | Path | None) -> bool:
    """Whether both exist and are one file, by whatever names."""
    with suppress(OSError):
        return first is not None and second is not None and Path(first).samefile(second)
    return False


def spare_sources(path: str | Path, sources: Iterable[Path | None]) -> None:
    """Refuse to write a result over a file that the project's data comes from."""
    if any(same_file(path, source) for source in sources):
        raise UserError(tr("{path} holds the project's data. Give the result another name.").format(path=path))


def patiently(action: Callable[[], T]) -> T:
    """Wait out a brief lock on a file. Windows reports one as a lack of permission."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def unreadable(path: str | Path, error: OSError) -> UserError:
    return UserError(tr("Cannot read {path}: {cause}.").format(path=path, cause=_cause(path, error, os.R_OK)))


@contextmanager
def _explained(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = tr("Cannot write {path}: {cause}.")
        raise UserError(message.format(path=path, cause=_cause(path, error, os.W_OK))) from error


def _cause(path: str | Path, error: OSError, access: int) -> str:
    """A file that we have the right to use, and yet are denied, is held by another program."""
    denied = isinstance(error, PermissionError) and any(same_file(path, name) for name in _names_in(error))
    if denied and os.access(path, access) and Path(path).is_file():
        return tr("it is open in another program, such as Excel. Close it there and try again")
    return str(error.strerror or error)


def _names_in(error: OSError) -> list[str]:
    return [os.fspath(name) for name in (error.filename, error.filename2) if isinstance(name, str | Path)]


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """An empty file beside `target`, once it is clear that `target` may be replaced."""
    if not target.parent.is_dir():
        raise OSError(tr("there is no such folder"))
    if target.exists():
        if not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(tr("it is read-only or not an ordinary file"))
        patiently(lambda: target.open("rb+")).close()
    draft = target.with_name(f"{_draft_prefix(target)}{os.urandom(4).hex()}.tmp")
    draft.touch()
    try:
        if target.exists():
            with suppress(OSError):  # some shared folders have no modes
                shutil.copymode(target, draft)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".neuropro-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _remove_abandoned_drafts(target: Path) -> None:
    """Those of killed saves: any of this file, which has just been written, and the old ones of its neighbours."""
    for draft in target.parent.glob(".neuropro-*-*.tmp"):
        with suppress(OSError):
            if draft.name.startswith(_draft_prefix(target)) or time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()


def _needs_backup(target: Path) -> bool:
    """A `.cpg` file only names a DBF table's code page, and is put back if the table cannot be saved."""
    holds_something = target.exists() and target.stat().st_size > 0
    return holds_something and _keeps_backups.get() and target.suffix.lower() != ".cpg"


def _same_content(old: Path, new: Path) -> bool:
    """So that a script's second run leaves alone the backup that its first one made."""
    with suppress(zipfile.BadZipFile):
        return _members(new) == _members(old)
    return filecmp.cmp(old, new, shallow=False)


def _members(path: Path) -> list[tuple[str, int, int]]:
    """What a zip archive holds, apart from the part in which an Office file notes the time when it was written."""
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename != "docProps/core.xml"]
    return [(part.filename, part.file_size, part.CRC) for part in parts]
