"""Writing files so that a failure or a kill leaves the old one whole, and saying why one cannot be used."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from neuropro.errors import UserError
from neuropro.language import tr


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a temporary path to write to. It takes the place of `path` once the block has ended well."""
    target = Path(path).resolve()
    draft = target.parent / f".{target.stem[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(tr("it is read-only or not an ordinary file"))
        draft.touch()
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = tr("Cannot write {path}: {cause}.")
        raise UserError(message.format(path=path, cause=error.strerror or error)) from error


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def unreadable(path: str | Path, error: OSError) -> UserError:
    return UserError(tr("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror or error))
