"""A column of cells as they were written, and reading it as numbers, dates or text."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import LOGICAL, is_gap, label, quoted, tidy
from neuropro.tables.dates import is_date, read_dates
from neuropro.tables.durations import is_duration
from neuropro.tables.numbers import Numerals, is_number, split_unit
from neuropro.tables.options import Kind, ReadOptions
from neuropro.tables.table import gaps, kind_of

_GLANCE = 1000
_NEARLY_NUMBER = re.compile(r"[<>≤≥~≈=]* ?[-+(]?\d")
_WORD = re.compile(r"[^\W\d]{3,}( [^\W\d]+)*")
_OPEN_LEVEL = re.compile(r"\d+ ?(\+|[^\W\d].*)")


@dataclass(eq=False)
class Cells:
    """Each distinct value once, and for each row the number of its value.

    Rules look at the distinct values, which are often few. A value is text, or a float or date from a workbook.
    """

    codes: np.ndarray
    values: list[Any]
    guarded: bool = False
    """It is known to be text, whatever it looks like: as when a cell had an apostrophe before it."""

    @classmethod
    def of(cls, cells: Any) -> "Cells":
        raw = cls.raw(cells)
        return cls(raw.codes, [tidy(value) if isinstance(value, str) else value for value in raw.values])

    @classmethod
    def raw(cls, cells: Any) -> "Cells":
        """With the text not yet tidied."""
        codes, distinct = pd.factorize(np.asarray(cells, dtype=object))
        values = distinct.tolist()
        if (codes < 0).any():
            codes[codes < 0] = len(values)
            values.append("")
        return cls(codes.astype(np.int32), values)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> "Cells":
        codes, used = pd.factorize(self.codes[rows])
        return Cells(codes.astype(np.int32), [self.values[at] for at in used.tolist()], self.guarded)

    def text(self, row: int) -> str:
        return label(self.values[self.codes[row]])

    def rows(self, chosen: Any) -> np.ndarray:
        """Spread one flag for each value over the rows."""
        return np.asarray(chosen, dtype=bool)[self.codes]

    def first(self, chosen: np.ndarray) -> tuple[int, str]:
        """The first row with a chosen value, counted from 1, and its text for a message."""
        row = int(self.rows(chosen).argmax())
        return row + 1, quoted(self.text(row))

    @cached_property
    def blank(self) -> np.ndarray:
        return np.array([value == "" for value in self.values], dtype=bool)

    @cached_property
    def gap(self) -> np.ndarray:
        return np.array([isinstance(value, str) and is_gap(value) for value in self.values], dtype=bool)

    @cached_property
    def numerals(self) -> Numerals:
        return Numerals(self.values)

    @cached_property
    def has_numbers(self) -> bool:
        """A quick look, which spares a million distinct words the rules for numbers."""
        return any(
            is_number(split_unit(value)[0]) or is_duration(value)
            if isinstance(value, str)
            else isinstance(value, float)
            for value in self.values[:_GLANCE]
        )

    @cached_property
    def has_dates(self) -> bool:
        return any(is_date(label(value)) for value in self.values[:_GLANCE])

    @property
    def is_numeric(self) -> bool:
        if self.guarded or not self.has_numbers:
            return False
        return not (self.numerals.stray.any() or self.numerals.labels_with_unit or self.numerals.code)

    def strays(self) -> np.ndarray:
        """The rows that keep a column of amounts from being numbers; none if it is honest text."""
        nowhere = np.zeros(0, dtype=np.intp)
        if not self.has_numbers or self.numerals.labels_with_unit or self.numerals.code:
            return nowhere
        numerals = self.numerals
        rows = np.flatnonzero(self.rows(numerals.stray))
        words = [label(self.values[at]) for at in np.flatnonzero(numerals.stray)]
        numbers, distinct = int(self.rows(numerals.number).sum()), int(numerals.number.sum())
        small = numerals.whole and bool((abs(numerals.values(".")[numerals.number]) <= 10).all())
        if distinct > 10 or not (small or numbers >= 3 * distinct):
            few = len(words) <= max(2, distinct // 4) and (distinct > 10 or len(rows) <= numbers)
            nearly = sum(bool(_NEARLY_NUMBER.match(word)) for word in words)
            stray = few or (len(words) <= distinct and nearly >= 0.9 * len(words))
        elif not numerals.whole and all(word[0] in "<>≤≥" for word in words):
            stray = True
        elif small and distinct > 2 and numbers >= 3 * distinct and all(map(_WORD.fullmatch, words)):
            stray = False  # 3, 4, 6, 8 or rotary cylinders
        else:
            # A few levels, such as doses, may have a word as one more level; but not a rare word.
            rarity = 20 if all(map(_OPEN_LEVEL.fullmatch, words)) else 3
            stray = len(rows) <= max(2, numbers // 100) and numbers >= rarity * len(rows)
        return rows if stray else nowhere

    def as_text(self) -> pd.Series:
        texts = [value if type(value) is str else label(value) for value in self.values]
        if all(not text or text.casefold() in LOGICAL for text in texts):
            texts = [LOGICAL.get(text.casefold(), "") for text in texts]
        return pd.Series(pd.array([text or None for text in texts], dtype="str").take(self.codes), copy=False)


def stray_cells(column: pd.Series) -> list[tuple[int, str]]:
    """(position, text) of the words, or cells such as <0.5, in a text column that is otherwise amounts."""
    if column.dtype.kind != "O":
        return []
    cells = Cells.of(column)
    return [(row, cells.text(row)) for row in cells.strays().tolist()]


def to_numbers(column: pd.Series) -> np.ndarray:
    """Any column as numbers, by the reader's rules; NaN where a cell is none, or could be either of two."""
    if column.dtype.kind in "fiu":
        return column.to_numpy(np.float64, na_value=np.nan)
    cells = cells_of(column)
    return cells.numerals.values(cells.numerals.mark(set()))[cells.codes]


def cells_of(column: pd.Series) -> Cells:
    codes, values = column.factorize()
    texts = [tidy(label(value)) for value in values.tolist()]
    return Cells(np.where(codes < 0, len(texts), codes), [*texts, ""])


def converted(column: pd.Series, kind: Kind, options: ReadOptions, discard: bool = False) -> pd.Series:
    """The column in another type. A cell that does not fit is refused by name, or with `discard` becomes a gap."""
    if kind_of(column) == kind:
        return column
    return _entered_as(cells_of(column), kind, str(column.name), options, np.arange(len(column)), discard)


def entered(column: pd.Series, rows: np.ndarray, texts: list[str], options: ReadOptions) -> pd.Series:
    """Typed text as values for some rows of a column. A column without values takes the type of what is typed."""
    cells, kind = Cells.of(texts), kind_of(column)
    if kind == "number" and not (cells.gap.all() or cells.is_numeric) and column.isna().all():
        dates, _, doubt = read_dates(cells.values, options.day_first)
        kind = "date" if doubt is None and (cells.gap | ~np.isnat(dates)).all() else "text"
    return _entered_as(cells, kind, str(column.name), options, rows, discard=False)


def mended(column: pd.Series, before: pd.Series, rows: np.ndarray) -> np.ndarray | None:
    """The column as numbers, if the rows that have just been changed held its last stray words, or codes such as 00."""
    if kind_of(column) != "text" or kind_of(before) != "text":
        return None
    glance = Cells.of(column.iloc[:_GLANCE])
    emptied = len(rows) == 1 and glance.blank.all() and column.isna().all()  # the first thing typed is taken back
    if not emptied and (not glance.has_numbers or glance.numerals.stray.any()):
        return None
    gone = Cells.of(before.iloc[rows]).numerals
    if not (gone.stray.any() or gone.code):
        return None
    if emptied:
        return np.full(len(column), np.nan)
    cells = Cells.of(column)
    return cells.numerals.typed_values()[cells.codes] if cells.is_numeric else None


def _entered_as(
    cells: Cells, kind: Kind, name: str, options: ReadOptions, rows: np.ndarray, discard: bool
) -> pd.Series:
    if kind == "text":
        return cells.as_text()
    if not len(cells):
        return gaps(kind, 0)
    if kind == "number":
        values = cells.numerals.typed_values()
        message = tr("“{text}” in row {row} of {name} is not a number. Correct it, or keep the column as text.")
    else:
        values = read_dates(cells.values, options.day_first)[0]
        message = tr("“{text}” in row {row} of {name} is not a clear date. Write it as 2024-01-31 or 31.01.2024.")
    lost = pd.isna(values) & ~cells.gap
    if lost.any() and not discard:
        place, text = cells.first(lost)
        raise UserError(message.format(text=text, row=rows[place - 1] + 1, name=name))
    return pd.Series(values[cells.codes], copy=False)
