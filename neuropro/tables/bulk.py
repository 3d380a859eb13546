"""Reading a long text table with pandas' parser, a chunk at a time.

The first rows show which columns are plain numbers. Those are parsed straight into their arrays; one that holds a
surprise further down is read again as text, so that the result is the same as by the rules for a short file.
"""

import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import PLAIN_GAPS
from neuropro.tables.columns import Cells
from neuropro.tables.digits import read_digits
from neuropro.tables.inference import Column, Inference, blank_rows, chosen_types, part
from neuropro.tables.options import Progress

CHUNK_CELLS = 400_000
_FLOAT, _TEXT = "float", "object"


def check_cells(cells: int, size: int) -> None:
    if cells > max(10_000_000, 4 * size):
        raise UserError(tr("Most of its rows are far shorter than the row of names."))


class _Counting:
    """Hands the text to pandas, and counts the separators on the way."""

    def __init__(self, text: io.TextIOWrapper, separator: str) -> None:
        self.text, self.separator, self.count = text, ord(separator), 0

    def read(self, size: int = -1) -> bytes:
        data = self.text.read(size).encode()
        self.count += int(np.count_nonzero(np.frombuffer(data, np.uint8) == self.separator))
        return data

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.read, b"")


class Bulk:
    def __init__(self, text: io.TextIOWrapper, size: int, line: int, separator: str, quoting: bool) -> None:
        self.text, self.size, self.line, self.separator, self.quoting = text, size, line, separator, quoting
        self.ways: list[str] = []
        self.mark = "."
        self.settled = False
        """A fraction further down a column of whole numbers would not be in doubt."""
        self._inside, self._breaks = 0, False  # separators and line ends inside quoted cells
        self.regular = False
        """Every row is known to have had as many cells as the table. The parser itself pads short rows unasked."""

    def plan(self, names: list[str], first: list[Any], inference: Inference) -> None:
        kinds, chosen = chosen_types(names, inference.options), inference.options.decimal
        plain = [
            kinds.get(name, "number") == "number" and cells.is_numeric for name, cells in zip(names, first, strict=True)
        ]
        marks = [mark for cells, fit in zip(first, plain, strict=True) if fit for mark in cells.numerals.marks]
        self.mark = "." if self.separator == "," else chosen or max(".,", key=marks.count)
        self.settled = chosen == self.mark if chosen else set(marks) == {self.mark}
        spelling = re.compile(rf"[-+]?[0-9]*[{self.mark}]?[0-9]*([eE][-+]?[0-9]+)?")
        for cells, fit in zip(first, plain, strict=True):
            texts = [text for text in cells.values if text not in PLAIN_GAPS]
            if not fit or not all(map(spelling.fullmatch, texts)):
                self.ways.append(_TEXT)
            elif all(text.lstrip("-").isdigit() for text in texts):
                # Whole numbers come as bytes, which show whether one further down is really a code such as 007.
                self.ways.append("S8" if max(map(len, texts)) <= 5 else "S24")
            elif (chosen or cells.numerals.mark(set(marks), self.separator)) == self.mark:
                self.ways.append(_FLOAT)
                inference.marks |= cells.numerals.marks
            else:
                self.ways.append(_TEXT)

    def read(self, longest: int, progress: Progress) -> list[Column] | None:
        """None if some row is longer than `longest`."""
        columns: dict[int, Column] = {}
        try:
            self._pass(columns, longest, part(progress, 0, 0.9))
            if len(columns) < len(self.ways):
                self._pass(columns, longest, part(progress, 0.9, 1))
        except pd.errors.ParserError:
            return None
        result = [columns[at] for at in range(len(self.ways))]
        self.regular = self.regular and self._adds_up(result, longest)
        return result

    def _pass(self, columns: dict[int, Column], longest: int, progress: Progress) -> None:
        wanted = [at for at in range(len(self.ways)) if at not in columns]
        # A bytearray grows in place, so the numbers are never held twice.
        numbers = {at: bytearray() for at in wanted if self.ways[at] != _TEXT}
        texts: dict[int, list[np.ndarray]] = {at: [] for at in wanted if self.ways[at] == _TEXT}
        self.regular, rows = True, 0
        for chunk in self._chunks(wanted, longest):
            progress(self.text.buffer.tell() / self.size)
            rows += len(chunk)
            check_cells(rows * len(self.ways), self.size)
            for at, pieces in texts.items():
                pieces.append(chunk[at].to_numpy())
            for at in list(numbers):
                values = self._numbers(chunk[at].to_numpy(), self.ways[at])
                if values is None:
                    self.ways[at] = _TEXT
                    del numbers[at]
                else:
                    numbers[at] += values.data
            self.regular &= not any(
                chunk[at].to_numpy().view(np.uint8).any() for at in range(len(self.ways), longest + 1)
            )
        columns.update({at: np.frombuffer(data) for at, data in numbers.items()})
        for at in list(texts):
            progress(1)
            cells = np.concatenate(texts.pop(at))
            joined = "".join(cells)
            self._inside += joined.count(self.separator)
            self._breaks |= "\n" in joined
            columns[at] = Cells.of(cells)

    def _chunks(self, wanted: list[int], longest: int) -> Iterator[pd.DataFrame]:
        self.text.seek(0)
        for _ in range(self.line - 1):
            self.text.readline()
        self.source = _Counting(self.text, self.separator)
        ways = dict.fromkeys(range(longest + 1), "S1") | {at: self.ways[at] for at in wanted}
        settings: dict[str, Any] = {
            "sep": r"\s+" if self.separator == " " else self.separator,
            "header": None,
            "names": list(ways),
            "index_col": False,
            "dtype": {at: way for at, way in ways.items() if way != _FLOAT},
            "decimal": self.mark,
            "keep_default_na": False,
            "na_values": {at: list(PLAIN_GAPS) for at, way in ways.items() if way == _FLOAT},
            "skipinitialspace": True,
            "skip_blank_lines": len(self.ways) == 1,
            "quoting": 0 if self.quoting else 3,
            "low_memory": False,
            "chunksize": max(200, CHUNK_CELLS // len(ways)),
        }
        source: Any = self.source
        with pd.read_csv(source, **settings) as chunks:
            yield from chunks

    def _numbers(self, cells: np.ndarray, way: str) -> np.ndarray | None:
        if way == _FLOAT:
            plain = cells.dtype.kind in "fiu" and not np.isinf(cells).any()
            return np.ascontiguousarray(cells, dtype=np.float64) if plain else None
        text = np.ascontiguousarray(cells).view(np.uint8).reshape(len(cells), -1)
        values, odd = read_digits(text, self.mark.encode() if self.settled else b"")
        cut_or_code = (text[:, -1] != 0) | ((text[:, 0] == ord("0")) & (text[:, 1] >= ord("0")))
        if cut_or_code.any() or (abs(values) >= 2**53).any():
            return None
        return values if {cell.decode() for cell in set(cells[odd].tolist())} <= PLAIN_GAPS else None

    def _adds_up(self, columns: list[Column], longest: int) -> bool:
        if self._breaks:
            return False
        unfinished = np.flatnonzero(blank_rows(columns[-1]))
        empty = np.ones(len(unfinished), dtype=bool)
        for column in columns if len(unfinished) else ():
            empty &= blank_rows(column)[unfinished]
        if empty.all():
            return True
        missing = len(columns[0]) * (longest - 1) - (self.source.count - self._inside)
        return self.separator != " " and missing in (0, empty.sum() * (longest - 1))
