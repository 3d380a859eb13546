"""Taking a table out of a zip, tar, gzip, bzip2 or xz file."""

import bz2
import gzip
import lzma
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from neuropro.errors import UserError
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.cells import quoted
from neuropro.tables.limits import check_unpacked
from neuropro.tables.options import Progress

_STREAMS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_COMPANIONS = (".dbt", ".fpt", ".cpg", ".mb", ".sas7bcat")
_PROSE = re.compile(r"read.?me|licen[cs]e|code.?book|citation|meta.?data", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


class Unpacked(NamedTuple):
    path: Path
    member: str | None
    members: tuple[str, ...]
    """All the tables in the archive."""


class _Member(NamedTuple):
    size: int
    open: Callable[[], IO[bytes] | None]


def recognises(start: bytes) -> bool:
    return start.startswith(b"PK\x03\x04") or _is_tar(start) or any(re.match(sign, start) for sign in _STREAMS)


@contextmanager
def unpacked(
    path: Path, wanted: str | None, suffixes: Collection[str], size: int, progress: Progress
) -> Iterator[Unpacked]:
    """The wanted file, or else the largest table, in a temporary folder. `size` is that of the outermost file."""
    with path.open("rb") as file, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        start, copy = file.read(512), _Copier(Path(folder), size, lambda: progress(file.tell() / path.stat().st_size))
        file.seek(0)
        with _damage_named(), ExitStack() as stack:
            if opener := next((opener for sign, opener in _STREAMS.items() if re.match(sign, start)), None):
                found = Unpacked(copy(partial(opener, file), "table" + Path(path.stem).suffix), None, ())
            elif _is_tar(start):
                tar = stack.enter_context(tarfile.open(fileobj=file, mode="r:"))
                files = {
                    entry.name: _Member(entry.size, partial(tar.extractfile, entry)) for entry in tar if entry.isfile()
                }
                found = _extracted(files, wanted, suffixes, copy)
            else:
                found = _extracted(_zipped(stack.enter_context(zipfile.ZipFile(file))), wanted, suffixes, copy)
        yield found


def _is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar" and b"\0" in start[:257]


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except NotImplementedError as error:
        raise UserError(tr("It is packed in a way that cannot be read. Unpack it first.")) from error
    except _DAMAGE as error:
        raise UserError(tr("It is damaged or cut short ({detail}).").format(detail=quoted(str(error)))) from error


def _zipped(archive: zipfile.ZipFile) -> dict[str, _Member]:
    def opened(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.flag_bits & _ENCRYPTED:
            raise UserError(tr("It is protected by a password."))
        return archive.open(entry)

    def name(entry: zipfile.ZipInfo) -> str:
        """Russian Windows writes names in DOS 866, and other systems in UTF-8, without saying so."""
        if entry.flag_bits & _UTF8_NAME:
            return entry.filename
        stored = entry.filename.encode("cp437", "replace")
        return stored.decode("cp866" if "\ufffd" in stored.decode(errors="replace") else "utf-8")

    return {name(entry): _Member(entry.file_size, partial(opened, entry)) for entry in archive.infolist()}


def _extracted(files: dict[str, _Member], wanted: str | None, suffixes: Collection[str], copy: "_Copier") -> Unpacked:
    paths = {name: PurePosixPath(name) for name in files if not re.search(r"(^|/)(\.[^/.]|__MACOSX|~\$)|/$", name)}
    tables = [name for name, path in paths.items() if path.suffix.lower() in suffixes] or list(paths)[: len(paths) == 1]
    if wanted is not None:
        matches = [name for name, path in paths.items() if fold(wanted) in (fold(name), fold(path.name))]
        if not matches:
            message = tr("It holds no file named {name}. Its tables are: {names}.")
            raise UserError(message.format(name=wanted, names=", ".join(tables[:20])))
        chosen = wanted if wanted in matches else matches[0]
    elif tables:
        chosen = max(tables, key=lambda name: (not _PROSE.search(paths[name].name), files[name].size))
    else:
        raise UserError(tr("It is an archive with no table in it."))
    for name, path in paths.items():
        beside = path.parent == paths[chosen].parent and fold(path.stem) in (fold(paths[chosen].stem), "formats")
        if beside and path.suffix.lower() in _COMPANIONS:
            copy(files[name].open, "table" + path.suffix)
    return Unpacked(copy(files[chosen].open, "table" + paths[chosen].suffix), chosen, tuple(tables))


class _Copier:
    """Writes under names of its own, never the archive's, and stops at the limit whatever sizes the archive claims."""

    def __init__(self, folder: Path, size: int, tick: Callable[[], object]) -> None:
        self.folder, self.size, self.tick, self.written = folder, size, tick, 0

    def __call__(self, opener: Callable[[], Any], name: str) -> Path:
        path = self.folder / re.sub(r"[^a-z0-9.]", "", name.lower())[:20].rstrip(".")
        with opener() as source, path.open("wb") as target:
            while block := source.read(2**20):
                self.tick()
                self.written += target.write(block)
                check_unpacked(self.written, self.size)
        return path
