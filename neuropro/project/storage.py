"""The project file: a zip of `project.json` and plain arrays. Opening one runs nothing."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from neuropro.errors import UserError
from neuropro.files import patiently, replacing, unreadable
from neuropro.language import tr
from neuropro.locations import cache_folder
from neuropro.project import codec
from neuropro.project.contents import Contents
from neuropro.project.migrations import VERSION, migrate

SUFFIX = ".npro"
_INDEX = "project.json"
SQUEEZED = 1 << 20  # larger arrays are stored as they are: measurements hardly compress, and it would be slow
MOST_UNPACKED = 1 << 28  # what a file may unpack to beyond its own size
LONGEST_SAVE = 60  # seconds
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, TypeError, LookupError, ArithmeticError)


def is_project(path: str | Path) -> bool:
    """By its suffix or, as for a backup, by what it holds."""
    return Path(path).suffix.lower() == SUFFIX or (Path(path).is_file() and _INDEX in stamp(Path(path)))


def stamp(path: Path) -> dict[str, int]:
    """The checksum of each member, which tells at little cost whether a file has changed. Empty if it is no archive."""
    with suppress(OSError, *_DAMAGE), zipfile.ZipFile(path) as archive:
        return {member.filename: member.CRC for member in archive.infolist()}
    return {}


@contextmanager
def taking_turns() -> Iterator[None]:
    """While one of the user's programs looks at a project file and saves it, the others wait."""
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError):  # a lock that cannot be had must not stop a save
            stack.enter_context(FileLock(cache_folder() / "saving.lock", timeout=LONGEST_SAVE))
        yield


def save(contents: Contents, path: Path) -> None:
    arrays: list[np.ndarray] = []
    index = {"format": "neuropro", "version": VERSION, "contents": codec.encode(contents, arrays)}
    parts = {_INDEX: memoryview(json.dumps(index, allow_nan=False).encode())}
    parts |= {f"arrays/{number}": array.reshape(-1).view(np.uint8).data for number, array in enumerate(arrays)}
    room = MOST_UNPACKED
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, data in parts.items():
            squeeze = len(data) <= min(room, SQUEEZED)
            room -= len(data) * squeeze
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED if squeeze else zipfile.ZIP_STORED, 1)


def load(path: Path) -> Contents:
    try:
        with patiently(lambda: path.open("rb")) as file:
            if file.read(2) != b"PK":
                raise UserError(tr("{path} is not a NeuroPro project.").format(path=path))
            with zipfile.ZipFile(file) as archive:
                return _contents(archive, path)
    except UserError:
        raise
    except OSError as error:
        raise unreadable(path, error) from error
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:200]
        raise UserError(tr("{path} is damaged or cut short ({cause}).").format(path=path, cause=cause)) from error


def _contents(archive: zipfile.ZipFile, path: Path) -> Contents:
    members = archive.infolist()
    if _INDEX not in archive.namelist():
        raise UserError(tr("{path} is not a NeuroPro project.").format(path=path))
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise ValueError("unknown compression")
    if sum(member.file_size for member in members) > path.stat().st_size + MOST_UNPACKED:
        raise ValueError("it claims more data than it holds")

    def read(name: str) -> bytearray:
        """Never more than the size that was checked, and into memory that may be written."""
        data = bytearray(archive.getinfo(name).file_size)
        with archive.open(name) as member:
            if member.readinto(data) != len(data):  # type: ignore[attr-defined]
                raise EOFError(name)
        return data

    index = json.loads(read(_INDEX))
    if index["format"] != "neuropro":
        raise UserError(tr("{path} is not a NeuroPro project.").format(path=path))
    if index["version"] > VERSION:
        raise UserError(tr("{path} was saved by a newer NeuroPro. Update the program to open it.").format(path=path))
    buffers = {
        int(name.removeprefix("arrays/")): read(name) for name in set(archive.namelist()) if name.startswith("arrays/")
    }
    migrate(index["contents"], index["version"])
    try:
        contents = codec.decode(index["contents"], buffers)
    except UserError as error:  # a setting out of its range, which here is damage and not the user's mistake
        raise ValueError(error) from error
    if not isinstance(contents, Contents):
        raise TypeError("no contents")
    return contents
