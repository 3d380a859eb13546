"""Giving the columns of a file their types."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.formula import Caption
from neuropro.formula.texts import fold
from neuropro.language import localized, tr
from neuropro.tables.cells import PLAIN_GAPS, is_gap, label, quoted
from neuropro.tables.columns import Cells, cells_of
from neuropro.tables.dates import read_dates
from neuropro.tables.options import Kind, Progress, ReadOptions
from neuropro.tables.table import Reading, Table, frame_of, kind_of

Column = Cells | np.ndarray
"""Cells still to be read, or numbers or dates that the format has given as such."""


def blank_rows(column: Column) -> np.ndarray:
    return column.rows(column.blank) if isinstance(column, Cells) else np.isnan(column)


def row_texts(columns: Sequence[Column], row: int) -> list[str]:
    return [column.text(row) if isinstance(column, Cells) else label(column[row]) for column in columns]


def chosen_types(names: Sequence[str], options: ReadOptions) -> dict[str, Kind]:
    by_key = {fold(name): name for name in names}
    for name in options.types:
        if fold(name) not in by_key:
            raise UserError(tr("A type is given for {name}, but there is no such column.").format(name=name))
    return {by_key[fold(name)]: kind for name, kind in options.types.items()}


@dataclass
class Inference:
    """Types one file's columns, each in the light of the others, and gathers the notes."""

    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    captions: dict[str, Caption] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)
    """The decimal marks that cells anywhere in the file prove."""
    declared: bool = False
    """The format says which columns are text."""
    glimpse: bool = False
    """These are only the first rows, so the rest may settle a doubt."""
    _day_first: bool | None = None
    _separator: str | None = None

    def reading(self, columns: dict[str, Column], progress: Progress) -> Reading:
        kinds = chosen_types(list(columns), self.options)
        self._separator = self.options.separator if len(columns) > 1 else None
        for name, column in columns.items():
            progress(0)
            if isinstance(column, Cells) and (kinds[name] == "number" if name in kinds else column.is_numeric):
                self.marks |= column.numerals.marks
        typed: dict[str, Any] = {}
        for number, name in enumerate(list(columns)):
            progress(number / (len(typed) + len(columns)))
            typed[name] = self._typed(name, columns.pop(name), kinds.get(name))
        frame = frame_of(typed)
        decimal = self.options.decimal or (min(self.marks) if len(self.marks) == 1 else None)
        found = replace(self.options, decimal=decimal, types={name: kind_of(frame[name]) for name in frame.columns})
        found = replace(found, day_first=self._day_first if found.day_first is None else found.day_first)
        captions = {name: caption for name, caption in self.captions.items() if caption != Caption()}
        left_out = tuple(dict.fromkeys(self.left_out))
        return Reading(Table(frame, notes=tuple(self.notes), left_out=left_out, captions=captions), found)

    def set_unit(self, name: str, unit: str) -> None:
        self.captions[name] = replace(self.captions.get(name, Caption()), unit=unit)

    def _typed(self, name: str, column: Column, kind: Kind | None) -> Any:
        if not isinstance(column, Cells):
            if kind in (None, kind_of(pd.Series(column[:0]))):
                return column
            column = cells_of(pd.Series(column))
        if kind == "text":
            return column.as_text()
        if kind == "number" or (kind is None and self._is_numeric(column)):
            return self._numbers(name, column)
        if kind == "date" or self._may_be_dates(column):
            dates = self._dates(name, column, chosen=kind == "date")
            if dates is not None:
                return dates
        return self._text(name, column)

    def _is_numeric(self, cells: Cells) -> bool:
        if self.declared:
            # Whole numbers in a text field are codes; fractions are amounts that were exported as text.
            return cells.is_numeric and (cells.numerals.times or not cells.numerals.whole)
        return cells.is_numeric or bool(cells.blank.all())

    def _may_be_dates(self, cells: Cells) -> bool:
        return (
            not cells.guarded and cells.has_dates and (not self.declared or any(":" in value for value in cells.values))
        )

    def _mark(self, cells: Cells) -> str | None:
        return self.options.decimal or cells.numerals.mark(self.marks, self._separator)

    def _numbers(self, name: str, cells: Cells) -> Any:
        numerals, mark = cells.numerals, self._mark(cells)
        if mark is None:
            doubt = tr("In {name}, “{text}” may be a fraction or a number of thousands. Choose the decimal mark.")
            message = doubt.format(name=name, text=quoted(numerals.doubts[0]))
            if not self.glimpse:
                raise UserError(message)
            self.notes.append(message)
            return cells.as_text()
        if numerals.doubts and mark not in numerals.doubts[0] and not (self.options.decimal or numerals.marks):
            note = tr(
                "In {name}, “{text}” is read as a number of thousands. If it is a fraction, choose the decimal mark."
            )
            self.notes.append(note.format(name=name, text=quoted(numerals.doubts[0])))
        if numerals.unit:
            note = tr("{name} is read as numbers without “{unit}”.")
            if numerals.unit == "%":
                note = tr("The percentages in {name} are read as fractions: 5% is 0.05.")
            self.notes.append(note.format(name=name, unit=numerals.unit))
            self.left_out.append("cells")
            self.set_unit(name, "" if numerals.unit == "%" else numerals.unit)
        values = numerals.values(mark)[cells.codes]
        if numerals.times:
            row, text = cells.first(numerals.number)
            note = tr("The times in {name} are read in hours: “{text}” is {hours}.")
            self.notes.append(note.format(name=name, text=text, hours=localized(values[row - 1], ".4g")))
            self.left_out.append("cells")
            self.set_unit(name, tr("h"))
        self._note_gaps(name, cells, ~numerals.number)
        return values

    def _dates(self, name: str, cells: Cells, chosen: bool) -> np.ndarray | None:
        dates, order, doubt = read_dates(cells.values, self.options.day_first)
        if doubt is not None and self.marks == {","}:  # nobody who writes a decimal comma puts the month first
            dates, order, doubt = read_dates(cells.values, True)
        if doubt is not None:
            note = tr("In {name}, “{text}” may have the day or the month first. Choose which, to read it as a date.")
            self.notes.append(note.format(name=name, text=quoted(doubt)))
            if chosen and not self.glimpse:
                raise UserError(self.notes[-1])
            return None
        odd = np.isnat(dates)
        odd[odd] = [not is_gap(label(cells.values[at])) for at in np.flatnonzero(odd)]
        if odd.any() and not chosen:
            if 2 * odd.sum() <= (~cells.gap).sum():
                row, text = cells.first(odd)
                note = tr("{name} is read as text, because “{text}” in row {row} is not a date.")
                self.notes.append(note.format(name=name, text=text, row=row))
            return None
        self._day_first = self._day_first if order is None else order
        self._note_gaps(name, cells, np.isnat(dates))
        return dates[cells.codes]

    def _text(self, name: str, cells: Cells) -> pd.Series:
        if len(strays := cells.strays()):
            note = tr("{name} is read as text, because “{text}” in row {row} is not a number. Such cells: {count}.")
            text = cells.text(strays[0])
            if not any(fold(text) in map(fold, pairs) for pairs in self.options.replace.values()):
                self.notes.append(note.format(name=name, text=quoted(text), row=strays[0] + 1, count=len(strays)))
            if cells.numerals.doubts and not cells.numerals.unit:
                # Only the whole file tells what 1,500 means, and it will be gone when the stray cell is corrected.
                numbers = cells.numerals.values(self._mark(cells)).tolist()
                spelled = [label(number) or value for number, value in zip(numbers, cells.values, strict=True)]
                cells = Cells(cells.codes, spelled)
        elif not self.declared and cells.has_numbers and not cells.numerals.stray.any() and cells.numerals.code:
            note = tr("{name} is read as text, to keep codes such as {text} as they are.")
            self.notes.append(note.format(name=name, text=quoted(cells.numerals.code)))
        elif cells.has_numbers and 0 < 10 * cells.rows(cells.numerals.stray).sum() <= cells.rows(~cells.blank).sum():
            row, text = cells.first(cells.numerals.stray)
            note = tr("{name} is read as classes, because “{text}” in row {row} is not a number.")
            self.notes.append(note.format(name=name, text=text, row=row))
        return cells.as_text()

    def _note_gaps(self, name: str, cells: Cells, missing: np.ndarray) -> None:
        missing = missing.copy()
        missing[missing] = [cells.values[at] not in PLAIN_GAPS for at in np.flatnonzero(missing)]
        if missing.any():
            row, text = cells.first(missing)
            note = tr("In {name}, “{text}” in row {row} is read as a gap. Such cells: {count}.")
            self.notes.append(note.format(name=name, text=text, row=row, count=cells.rows(missing).sum()))
            self.left_out.append("cells")


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress of one stage as progress of the whole."""
    return lambda fraction: progress(start + (end - start) * min(fraction, 1))
