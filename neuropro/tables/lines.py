"""From the bytes of a text file to its lines."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO, TextIO

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.encoding import SAMPLE_BYTES, TEXT_ENCODINGS, Guess, guess_encoding
from neuropro.tables.options import Progress

LONGEST_LINE = 2**22


@contextmanager
def decoding(
    file: BinaryIO, encoding: str | None, limit: int | None, progress: Progress
) -> Iterator[tuple[TextIO, Guess]]:
    guess = Guess(encoding) if encoding else guess_encoding(_telling_bytes(file, limit, progress), TEXT_ENCODINGS)
    try:
        with io.TextIOWrapper(file, guess.encoding) as text:
            yield text, guess
    except UnicodeError as error:
        message = tr("Its text is not in the encoding {name}. Choose another.")
        raise UserError(message.format(name=guess.encoding)) from error


def lines_of(text: TextIO) -> Iterator[str]:
    """From the start."""
    text.seek(0)
    for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise UserError(tr("Line {line} is too long for a table.").format(line=number))
        yield line.removeprefix("\ufeff")


def _telling_bytes(file: BinaryIO, limit: int | None, progress: Progress) -> bytes:
    """The lines that are not plain ASCII, however far down the first one is."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if b"\0" in (start := file.read(SAMPLE_BYTES)) and start.count(0) > len(start) // 50:
        return start
    file.seek(0)
    sample = b""
    while len(sample) < SAMPLE_BYTES and (block := file.read(2**18)):
        if not block.isascii():
            lines = (block + file.readline(LONGEST_LINE)).splitlines(keepends=True)
            sample += b"".join(line for line in lines if not line.isascii())
        progress(file.tell() / size)
        if limit is not None and file.tell() > 2**24:
            break
    return sample
