"""Writing a table as a dBase III file."""

import datetime
import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.files import replacing
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.cells import FALSE, TRUE, labels
from neuropro.tables.encoding import can_encode
from neuropro.tables.options import Progress
from neuropro.tables.records import NOT_WESTERN, companion
from neuropro.tables.table import all_text, kind_of

_CODE_PAGES = {"cp1251": 0xC9, "cp1252": 0x03, "cp1250": 0xC8, "cp866": 0x65, "cp1253": 0xCB, "cp1254": 0xCA}
_MOST_FIELDS, _LONGEST_NAME, _LONGEST_TEXT, _LONGEST_NUMBER = 255, 10, 254, 19
_CHUNK_ROWS = 4096


@dataclass(frozen=True)
class _Field:
    type: str
    length: int
    decimals: int = 0
    pattern: str = ""
    """How a number is written."""


def losses(frame: pd.DataFrame) -> list[str]:
    encoding, found = _encoding(frame), []
    names = zip(frame.columns, _names(frame, encoding), strict=True)
    if cut := [f"{name} → {short}" for name, short in names if name != short]:
        found.append(tr("Long names are shortened: {names}.").format(names=", ".join(cut)))
    long = [
        str(name)
        for name, cells in frame.items()
        if kind_of(cells) == "text" and _longest(cells, encoding) > _LONGEST_TEXT
    ]
    if long:
        message = tr("Text longer than {limit} characters is cut in: {names}.")
        found.append(message.format(limit=_LONGEST_TEXT, names=", ".join(long)))
    return found


def write(frame: pd.DataFrame, path: Path, progress: Progress) -> None:
    encoding = _encoding(frame)
    names = [name.encode(encoding, "replace") for name in _names(frame, encoding)]
    fields = []
    for _, column in frame.items():
        progress(0)
        fields.append(_field(column, encoding))
    today = datetime.date.today()
    sizes = len(frame), 33 + 32 * len(fields), 1 + sum(field.length for field in fields)
    with ExitStack() as sidecars, replacing(path) as draft:
        with draft.open("wb") as file:
            marked = _CODE_PAGES.get(encoding, 0)
            file.write(struct.pack("<4BIHH17xB2x", 3, today.year - 1900, today.month, today.day, *sizes, marked))
            for name, field in zip(names, fields, strict=True):
                file.write(struct.pack("<11sc4xBB14x", name, field.type.encode(), field.length, field.decimals))
            file.write(b"\r")
            for start in range(0, len(frame), _CHUNK_ROWS):
                progress(start / len(frame))
                chunk = frame.iloc[start : start + _CHUNK_ROWS]
                columns = [_cells(chunk.iloc[:, at], field, encoding) for at, field in enumerate(fields)]
                file.write(b" " + b" ".join(map(b"".join, zip(*columns, strict=True))))
            file.write(b"\x1a")
            file.flush()
            os.fsync(file.fileno())  # so that the two files are replaced within a moment of each other
        # A .cpg file overrules the header, so an old one must not stay; and no header byte stands for UTF-8.
        doubtful = encoding == "cp1252" and NOT_WESTERN.search(all_text(frame).encode(encoding))
        if (old := companion(path, ".cpg")) or not marked or doubtful:
            name = encoding.upper().removeprefix("CP").encode()
            sidecars.enter_context(_provisionally(old or path.with_suffix(".cpg"), name))


@contextmanager
def _provisionally(path: Path, content: bytes) -> Iterator[None]:
    """Write a small file, and put back what was there if the block fails."""

    def put(data: bytes) -> None:
        with replacing(path) as draft:
            draft.write_bytes(data)

    before = path.read_bytes() if path.exists() else None
    put(content)
    try:
        yield
    except BaseException:
        if before is None:
            path.unlink()
        else:
            put(before)
        raise


def _encoding(frame: pd.DataFrame) -> str:
    """The first code page that has every letter, or else UTF-8."""
    text = all_text(frame)
    return next((page for page in _CODE_PAGES if can_encode(text, page)), "utf-8")


def _cut(text: str, length: int, encoding: str) -> str:
    return text.encode(encoding, "replace")[:length].decode(encoding, "ignore").rstrip()


def _names(frame: pd.DataFrame, encoding: str) -> list[str]:
    if frame.shape[1] > _MOST_FIELDS:
        raise UserError(
            tr("A DBF file holds at most {limit} columns. Save the table as CSV.").format(limit=_MOST_FIELDS)
        )
    names = [_cut(name, _LONGEST_NAME, encoding) for name in frame.columns]
    taken = {fold(name) for name, full in zip(names, frame.columns, strict=True) if name == full}
    for at, full in enumerate(frame.columns):
        endings = (f"_{number}" for number in count(2))
        while names[at] != full and fold(names[at]) in taken:
            ending = next(endings)
            names[at] = _cut(full, _LONGEST_NAME - len(ending), encoding) + ending
        taken.add(fold(names[at]))
    return names


def _longest(column: pd.Series, encoding: str) -> int:
    return max((len(text.encode(encoding, "replace")) for text in labels(column.drop_duplicates())), default=0)


def _field(column: pd.Series, encoding: str) -> _Field:
    values = column.dropna()
    if kind_of(column) == "number":
        return _number_field(values.to_numpy()[np.isfinite(values)])
    if kind_of(column) == "date" and (values == values.dt.normalize()).all():
        return _Field("D", 8)
    if kind_of(column) == "text" and len(values) and values.isin((TRUE, FALSE)).all():
        return _Field("L", 1)
    return _Field("C", min(max(1, _longest(values, encoding)), _LONGEST_TEXT))


def _number_field(values: np.ndarray) -> _Field:
    """The fewest decimals that keep every value exactly; with none that do, each number's own shortest spelling."""
    largest = abs(values).max(initial=0)
    for decimals in range(16):
        if largest >= 10.0 ** (15 - decimals):
            break
        if (values.round(decimals) == values).all():
            length = len(f"-{largest:.{decimals}f}")
            if length <= _LONGEST_NUMBER:
                return _Field("N", length, decimals, f"%{length}.{decimals}f")
    return _Field("N", 24, 15, "%24r")


def _cells(column: pd.Series, field: _Field, encoding: str) -> list[bytes]:
    if field.type == "N":
        pattern, blank = field.pattern.encode(), b" " * field.length
        return [pattern % value if value - value == 0 else blank for value in column.tolist()]
    texts = labels(column)
    if field.type == "D":
        texts = [text.replace("-", "") for text in texts]
    return [_cut(text, field.length, encoding).encode(encoding).ljust(field.length) for text in texts]
