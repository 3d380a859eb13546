"""What formats with declared fields share: fixed-width records, text in a code page, memos in a second file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import FALSE, TRUE, tidy
from neuropro.tables.columns import Cells
from neuropro.tables.encoding import CODE_PAGES, SAMPLE_BYTES, Guess, guess_encoding
from neuropro.tables.inference import Column, Inference, part
from neuropro.tables.options import Progress
from neuropro.tables.sheets import read_rows, rows_of
from neuropro.tables.table import Reading, distinct_names

CHUNK_BYTES = 2**22
WESTERN = ("cp1252", "cp437", "cp850")
NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}")
"""Programs mark a table as Western by default, whatever it holds; but Western words have no three accents in a row."""


@dataclass
class Field:
    name: bytes
    type: str
    offset: int
    length: int
    decode: Callable[[np.ndarray], np.ndarray] = field(init=False)
    """From rows of bytes to numbers, dates, or an array of bytes objects."""


def damaged() -> UserError:
    return UserError(tr("It is damaged: its header does not describe its contents."))


def companion(path: Path, *suffixes: str) -> Path | None:
    """The file of the same name with another suffix, in any letter case."""
    wanted = {(path.stem + suffix).casefold() for suffix in suffixes}
    found = [other for other in path.parent.iterdir() if other.name.casefold() in wanted and other.is_file()]
    return min(found, key=lambda other: (other.stem != path.stem, other.name), default=None)


def as_type(cells: np.ndarray, dtype: str) -> np.ndarray:
    return np.ascontiguousarray(cells).view(dtype)[:, 0]


def texts(cells: np.ndarray) -> np.ndarray:
    codes, distinct = pd.factorize(as_type(cells, f"S{cells.shape[1]}").astype(object))
    return np.array([text.lstrip(b"\0").partition(b"\0")[0].rstrip() for text in distinct], dtype=object)[codes]


def logicals(true: np.ndarray, false: np.ndarray) -> np.ndarray:
    return np.array([b"", TRUE.encode(), FALSE.encode()], dtype=object)[true + 2 * false]


def nothing(cells: np.ndarray) -> np.ndarray:
    return np.full(len(cells), b"", dtype=object)


def sortable_integers(cells: np.ndarray) -> np.ndarray:
    """Big-endian with the sign bit flipped, so that the bytes sort as the numbers do. All zeros are a gap."""
    stored = as_type(cells, f">u{cells.shape[1]}")
    return np.where(stored == 0, np.nan, stored - 2.0 ** (8 * cells.shape[1] - 1))


def sortable_floats(cells: np.ndarray) -> np.ndarray:
    stored, sign = as_type(cells, ">u8").astype(np.uint64), np.uint64(1 << 63)
    return finite(np.where(stored & sign, stored ^ sign, ~stored).view(np.float64))


def finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, np.nan)


def as_typed(values: np.ndarray) -> np.ndarray:
    """Floats of single precision as the numbers that were typed: 5.1, and not 5.099999904632568."""
    if values.dtype != np.float32:
        return finite(values)
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    return finite(distinct.astype(str).astype(np.float64))[codes]


class Memos:
    """A memo file. A table whose memos are missing or damaged is still read, with a note."""

    def __init__(self, path: Path | None) -> None:
        self.data = path.read_bytes() if path else b""
        self.failed = 0
        self._seen: dict[tuple[int, int], bytes] = {}
        self._budget = 2 * len(self.data)  # false pointers must not make a small file fill the memory

    def cut(self, start: int, length: int) -> bytes:
        if (start, length) not in self._seen:
            if not (start > 0 and 0 <= length <= min(self._budget, len(self.data) - start)):
                return self.fail()
            self._budget -= length
            self._seen[start, length] = self.data[start : start + length]
        return self._seen[start, length]

    def fail(self) -> bytes:
        self.failed += 1
        return b""


def read_records(
    fields: list[Field],
    chunks: Iterable[list[np.ndarray]],
    code_page: Callable[[bytes], Guess],
    inference: Inference,
    memos: Memos | None,
    progress: Progress,
) -> Reading:
    """`chunks` gives the decoded fields of some rows at a time, at least once."""
    pieces: list[list[np.ndarray]] = [[] for _ in fields]
    for chunk in chunks:
        for store, values in zip(pieces, chunk, strict=True):
            store.append(values)
    columns: list[Column] = []
    for store in pieces:
        progress(0)
        values = np.concatenate(store)
        store.clear()
        columns.append(Cells.of(values) if values.dtype == object else values)
    words: list[list[Any]] = [[field.name for field in fields]]
    words += [column.values for column in columns if isinstance(column, Cells)]
    decode(words, code_page, inference, progress)
    names = distinct_names(words[0])
    if unread := [name for name, field in zip(names, fields, strict=True) if field.decode is nothing]:
        note = tr("Pictures and other binary data are not read, so these columns are empty: {names}.")
        inference.notes.append(note.format(names=", ".join(unread)))
        inference.left_out.append("binary")
    if memos:
        inference.left_out.append("memos")
        if memos.failed:
            note = tr("The memo file is missing or damaged. Memos that are read as gaps: {count}.")
            inference.notes.append(note.format(count=memos.failed))
    return declared_reading(dict(zip(names, columns, strict=True)), inference, part(progress, 0.2, 1))


def declared_reading(columns: dict[str, Column], inference: Inference, progress: Progress) -> Reading:
    """The table of a format that states its columns' names and types."""
    inference.declared, options = True, inference.options
    if options.transpose:
        inference.options = replace(options, types={})
        table = inference.reading(columns, part(progress, 0, 0.5)).table
        turned = Inference(options, list(table.notes), list(table.left_out))
        return read_rows(rows_of(table.frame), table.frame.size, turned, part(progress, 0.5, 1))
    reading = inference.reading(columns, progress)
    return replace(reading, options=replace(reading.options, separator=None, header=None, sheet=None))


def decode(
    words: list[list[Any]], code_page: Callable[[bytes], Guess], inference: Inference, progress: Progress
) -> None:
    """Turn lists of bytes into lists of text, in place, all in one encoding."""
    chosen = inference.options.encoding
    encoding, notes = Guess(chosen) if chosen else code_page(_sample(words))
    inference.notes += notes
    inference.options = replace(inference.options, encoding=encoding)
    for group in words:
        progress(0.1)
        group[:] = [tidy(word.decode(encoding, "replace")) if word else "" for word in group]
    if any("\ufffd" in "".join(group) for group in words):
        note = tr("Some letters are not in the encoding {name}, and are shown as �. Try another encoding.")
        inference.notes.append(note.format(name=encoding))
        inference.left_out.append("cells")


def marked_code_page(marked: str | None, sample: bytes) -> Guess:
    if marked and not (marked in WESTERN and NOT_WESTERN.search(sample)):
        return Guess(marked)
    return guess_encoding(sample, (marked, "utf-8", "cp1251", "cp866") if marked else CODE_PAGES)


def _sample(groups: Iterable[list[bytes]]) -> bytes:
    sample = bytearray()
    for word in (word for group in groups for word in group if word and not word.isascii()):
        sample += word + b"\n"
        if len(sample) > SAMPLE_BYTES:
            break
    return bytes(sample)
