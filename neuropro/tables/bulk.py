"""Reading a long text table with pandas' parser, several blocks of lines at a time.

The first rows show which columns are plain numbers. Those are parsed straight into their arrays; one that holds a
surprise further down is read again as text, so that the result is the same as by the rules for a short file.
"""

import io
import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import PLAIN_GAPS, tidy
from neuropro.tables.columns import Cells
from neuropro.tables.digits import read_digits
from neuropro.tables.inference import Column, Inference, chosen_types, part
from neuropro.tables.options import Progress

_FLOAT, _LEVELS, _TEXT = "float", "category", "object"
_WHOLE = ("S8", "S24")  # as bytes, which show whether a number further down is really a code such as 007
_SURE = "whole"  # in a block that has no such code
_THREADS = min(4, os.cpu_count() or 1)

Blocks = Callable[[Progress], Iterator[bytes]]
"""Gives the data's lines from the start, in blocks of whole rows in UTF-8."""


def check_cells(cells: int, size: int) -> None:
    if cells > max(10_000_000, 4 * size):
        raise UserError(tr("Most of its rows are far shorter than the row of names."))


class _Block(NamedTuple):
    rows: int
    size: int
    columns: dict[int, Column | None]
    """None where a column of numbers held something else."""
    regular: bool


class Bulk:
    def __init__(self, size: int, separator: str, quoting: bool, longest: int) -> None:
        """`longest` counts the cells in a line, with any empty ones after the last column."""
        self.size, self.separator, self.quoting, self.longest = size, separator, quoting, longest
        self.ways: list[str] = []
        self.mark = "."
        self.settled = False
        """A fraction further down a column of whole numbers would not be in doubt."""
        self.regular = True
        """Every row is known to have had as many cells as the table. The parser itself pads short rows unasked."""

    def plan(self, names: list[str], first: list[Cells], inference: Inference) -> None:
        kinds, chosen = chosen_types(names, inference.options), inference.options.decimal
        numeric = [
            kinds.get(name, "number") == "number" and cells.is_numeric for name, cells in zip(names, first, strict=True)
        ]
        marks = [mark for cells, fit in zip(first, numeric, strict=True) if fit for mark in cells.numerals.marks]
        self.mark = "." if self.separator == "," else chosen or max(".,", key=marks.count)
        self.settled = chosen == self.mark if chosen else set(marks) == {self.mark}
        spelling = re.compile(rf"[-+]?[0-9]*[{self.mark}]?[0-9]*([eE][-+]?[0-9]+)?")
        for cells, fit in zip(first, numeric, strict=True):
            texts = [text for text in cells.values if text not in PLAIN_GAPS]
            plain = fit and all(map(spelling.fullmatch, texts))
            if plain and all(text.lstrip("-").isdigit() for text in texts):
                self.ways.append(_WHOLE[max(map(len, texts)) > 5])
            elif plain and (chosen or cells.numerals.mark(set(marks), self.separator)) == self.mark:
                self.ways.append(_FLOAT)
                inference.marks |= cells.numerals.marks
            else:
                self.ways.append(_LEVELS if len(cells.values) < 0.98 * len(cells) else _TEXT)

    def read(self, blocks: Blocks, progress: Progress) -> list[Column] | None:
        """None if a line was too long, or a block ended inside a quoted cell."""
        try:
            columns = self._pass(blocks(part(progress, 0, 0.9)), range(len(self.ways)))
            if again := [at for at in range(len(self.ways)) if at not in columns]:
                columns |= self._pass(blocks(part(progress, 0.9, 1)), again)
        except pd.errors.ParserError:
            return None
        return [columns[at] for at in range(len(self.ways))]

    def _pass(self, blocks: Iterator[bytes], wanted: range | list[int]) -> dict[int, Column]:
        texts: dict[int, dict[str, int]] = {at: {} for at in wanted if self.ways[at] in (_LEVELS, _TEXT)}
        data = {at: np.empty(0, np.int32 if at in texts else float) for at in wanted}
        rows = size = 0
        for block in _in_threads(partial(self._parse, ways={at: self.ways[at] for at in wanted}), blocks):
            filled, rows, size = rows, rows + block.rows, size + block.size
            check_cells(rows * len(self.ways), self.size)
            self.regular &= block.regular or len(wanted) < len(self.ways)
            for at in list(data):
                column = block.columns[at]
                if column is None:
                    self.ways[at] = _TEXT
                    del data[at]
                    continue
                if isinstance(column, Cells):
                    known = texts[at]
                    column = np.array([known.setdefault(text, len(known)) for text in column.values], np.int32)[
                        column.codes
                    ]
                if rows > len(data[at]):  # room for the whole file, if it goes on as it began
                    before, data[at] = data[at], np.empty(int(1.05 * rows * max(1.2, self.size / size)), data[at].dtype)
                    data[at][:filled] = before[:filled]
                data[at][filled:rows] = column
        return {
            at: Cells(values[:rows], [tidy(text) for text in texts.pop(at)]) if at in texts else values[:rows]
            for at, values in data.items()
        }

    def _parse(self, data: bytes, ways: dict[int, str]) -> _Block:
        content = np.frombuffer(data, np.uint8)
        lines = int(np.count_nonzero(content == ord("\n"))) + (data[-1:] not in b"\n")
        check_cells(lines * self.longest, len(data))
        if set(ways.values()) & set(_WHOLE) and self._is_plain(data, content):
            ways = {at: _SURE if way in _WHOLE else way for at, way in ways.items()}
        floats = [at for at, way in ways.items() if way in (_FLOAT, _SURE)]
        every = dict.fromkeys(range(self.longest), "S1") | ways
        settings: dict[str, Any] = {
            "sep": r"\s+" if self.separator == " " else self.separator,
            "header": None,
            "names": list(every),
            "dtype": {at: way for at, way in every.items() if at not in floats},
            "decimal": self.mark,
            "keep_default_na": False,
            "na_values": PLAIN_GAPS if len(floats) == len(every) else dict.fromkeys(floats, PLAIN_GAPS),
            "skipinitialspace": b" " in data and self._starts_cell(content, content == ord(" ")),  # halves the speed
            "skip_blank_lines": len(self.ways) == 1,
            "quoting": 0 if self.quoting else 3,
            "low_memory": False,
        }
        # The parser refuses any line that is too long except the first, so the first is one of our own. Its words
        # also keep the parser from turning levels such as 007 into numbers.
        first = self.separator.join("0" if at in floats else "x" for at in range(len(self.ways)))
        frame = pd.read_csv(io.BytesIO(f"{first}\n".encode() + data), **settings)
        arrays = {at: column.array[1:] for at, (_, column) in enumerate(frame.items())}
        columns = {at: self._column(arrays[at], way) for at, way in ways.items()}
        spilled = any(np.asarray(arrays[at]).view(np.uint8).any() for at in range(len(self.ways), self.longest))
        whole = len(ways) == len(self.ways) and not spilled and lines == len(frame) - 1
        return _Block(len(frame) - 1, len(data), columns, whole and self._is_complete(data, content, lines, columns))

    def _is_plain(self, data: bytes, content: np.ndarray) -> bool:
        """Whether no cell starts like 007, and none can be a doubtful fraction."""
        zeros = (content[:-1] == ord("0")) & (content[1:] - ord("0") < 10)
        return not self._starts_cell(content, zeros) and (self.settled or self.mark.encode() not in data)

    def _starts_cell(self, content: np.ndarray, places: np.ndarray) -> bool:
        """Whether one of the places comes first, or after a separator, line end, space or quotation mark."""
        before = content[: max(0, len(places) - 1)]
        return bool(places[:1].any() or (places[1:] & ((before <= ord('"')) | (before == ord(self.separator)))).any())

    def _column(self, array: Any, way: str) -> Column | None:
        if way in (_LEVELS, _TEXT):
            codes, used = pd.factorize(array.codes if way == _LEVELS else np.asarray(array))
            return Cells(codes, (np.asarray(array.categories)[used] if way == _LEVELS else used).tolist())
        cells = np.ascontiguousarray(array)
        if way in (_FLOAT, _SURE):
            plain = cells.dtype.kind in "fiu" and not (abs(cells) >= (np.inf if way == _FLOAT else 2**53)).any()
            return cells.astype(np.float64, copy=False) if plain else None
        text = cells.view(np.uint8).reshape(len(cells), cells.itemsize)
        values, odd = read_digits(text, self.mark.encode() if self.settled else b"")
        cut_or_code = (text[:, -1] != 0) | ((text[:, 0] == ord("0")) & (text[:, 1] >= ord("0")))
        if cut_or_code.any() or (abs(values) >= 2**53).any():
            return None
        return values if {cell.decode() for cell in set(cells[odd].tolist())} <= PLAIN_GAPS else None

    def _is_complete(self, data: bytes, content: np.ndarray, lines: int, columns: dict[int, Column | None]) -> bool:
        """Whether no line is short of cells."""
        last = columns[len(columns) - 1]
        if last is not None and not ("" in last.values if isinstance(last, Cells) else np.isnan(last).any()):
            return True
        separators = np.count_nonzero(content == ord(self.separator))
        for column in columns.values():
            if isinstance(column, Cells):
                separators -= np.array([value.count(self.separator) for value in column.values])[column.codes].sum()
        empty = np.count_nonzero((content[1:] == ord("\n")) & (content[:-1] == ord("\n"))) + data.startswith(b"\n")
        return self.separator != " " and bool(separators == (lines - empty) * (self.longest - 1))


def _in_threads(parse: Callable[[bytes], _Block], blocks: Iterator[bytes]) -> Iterator[_Block]:
    """In order, and only a few blocks ahead, so that memory stays small and cancelling is quick."""
    waiting: deque[Future[_Block]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for block in blocks:
            waiting.append(pool.submit(copy_context().run, parse, block))
            if len(waiting) > _THREADS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
