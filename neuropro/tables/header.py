"""Finding the names among the first rows: titles may stand above them, and descriptions, types and units below."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuropro.errors import UserError
from neuropro.formula import Caption
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.captions import captions_from
from neuropro.tables.cells import is_gap, quoted
from neuropro.tables.numbers import readings
from neuropro.tables.shapes import RULE, TYPE_OR_ROLE, UNIT, VALUES, shape, stands_out

_ROWS_SEARCHED = 100
ROWS_NEEDED = 2 * _ROWS_SEARCHED
"""After any empty rows at the top."""
_ANSWERS = ("response", "open-endedresponse", "ответ")  # under a question, such a word names nothing


@dataclass(frozen=True)
class Header:
    names: list[str]
    row: int
    """Counted from 1; 0 if no row holds names."""
    start: int
    """How many rows stand above the data."""
    notes: tuple[str, ...] = ()
    rows: Sequence[Sequence[str]] = ()
    """Those between the names and the data."""
    captions: Sequence[Caption] = ()


def find_header(rows: Sequence[Sequence[str]], chosen: int | None) -> Header:
    """`rows` are the first rows as tidy text. `chosen` is the user's choice of the names' row."""
    empty = next((at for at, row in enumerate(rows) if any(row)), None)
    if empty is None:
        raise UserError(tr("There is no table in it."))
    top = _Top(rows[empty : max(chosen or 0, empty) + ROWS_NEEDED])
    if chosen and chosen - 1 - empty not in top.used:
        raise UserError(tr("Row {row} is empty, so it cannot hold the names.").format(row=chosen))
    at = top.names_row() if chosen is None else chosen - 1 - empty
    if at < 0:
        start = next((row for row in top.used if top.is_wide(row) or top.is_data(row)), top.used[0])
        notes = top.skipped([row for row in top.used if row < start])
        if chosen is None:
            notes += (tr("No row of names was found, so the columns are named x1, x2 and so on."),)
        return Header([], 0, empty + start, notes)
    last = at
    for row in (row for row in top.used if row > at):
        continues = (top.is_units(row) or (row == last + 1 and chosen is None)) and top.continues(row, at)
        if not (continues or top.describes(row, first=last == at)):
            break
        if continues and chosen is None and top.completes(row, at):
            at = row
        last = row
    notes = top.skipped([row for row in top.used if row <= last and row != at])
    if chosen is None and top.matches[at]:
        notes += (tr("Row {row} is read as names, although it holds numbers.").format(row=empty + at + 1),)
    names, below = top.names(at), top.rows[at + 1 : last + 1]
    captions = captions_from(names, [top.rows[row] for row in range(at + 1, last + 1) if not top.lists(row)])
    return Header(names, empty + at + 1, empty + last + 1, notes, below, captions)


class _Top:
    """The first rows. A row of names is one that has words where the rows further down have values."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.width = max(map(len, rows), default=0)
        self.rows = [[*row, *[""] * (self.width - len(row))] for row in rows]
        self.lengths = [len(row) for row in rows]
        self.filled = [sum(map(bool, row)) for row in self.rows]
        self.used = [at for at, count in enumerate(self.filled) if count]
        lower = self.used[len(self.used) // 2 :]
        usual, count = Counter(self.lengths[at] for at in lower).most_common(1)[0]
        fitting = [at for at in lower if self.lengths[at] <= usual or 2 * count <= len(lower)]  # but not a footnote
        self.widest = max(self.filled[at] for at in fitting)
        wide = [at for at in self.used if self.is_wide(at)]
        self.body = wide[len(wide) // 2 :] if len(wide) > 1 else []
        self.shapes = [[shape(cell) for cell in row] for row in self.rows]
        self.typed: dict[int, str] = {}
        for column in range(self.width):
            seen = Counter(self.shapes[at][column] for at in self.body)
            value = max(VALUES, key=seen.__getitem__)
            if seen[value] and seen[value] >= seen["word"]:
                self.typed[column] = value
        self.matches = [sum(row[column] == value for column, value in self.typed.items()) for row in self.shapes]

    def is_wide(self, at: int) -> bool:
        return 2 * self.filled[at] > self.widest

    def words(self, at: int) -> list[str]:
        """What the row has in place of values."""
        return [self.rows[at][col] for col, value in self.typed.items() if self.shapes[at][col] not in (value, "gap")]

    def is_data(self, at: int) -> bool:
        return self.matches[at] > 0 and not self.words(at)

    def is_partial(self, at: int) -> bool:
        """Some columns with data have no name in this row, or share one."""
        names = [
            cell for col, cell in enumerate(self.rows[at]) if cell or any(self.rows[row][col] for row in self.body)
        ]
        return "" in names or len(set(names)) < len(names)

    def is_units(self, at: int) -> bool:
        ones = self.rows[at].count("1")  # the unit of a pure number
        cells = [cell for cell in self.rows[at] if (not is_gap(cell) or RULE.fullmatch(cell)) and cell != "1"]
        units = sum(bool(UNIT.fullmatch(cell) or RULE.fullmatch(cell)) for cell in cells)
        return self.matches[at] <= ones and 2 * units > len(cells)

    def is_numbering(self, at: int) -> bool:
        """Columns may be named 0, 1, 2, or by years or wavelengths."""
        columns = [col for col, value in self.typed.items() if value == "number" and self.rows[at][col]]
        below = [row for row in self.used if row > at][:20]
        if len(columns) < 2 or not below:
            return False
        numbers = np.array([[np.fmin(*readings(self.rows[row][col])) for col in columns] for row in (at, *below)])
        steps = np.diff(numbers)
        even = (steps == steps[:, :1]).all(axis=1) & (steps[:, 0] > 0)
        years = ((numbers >= 1800) & (numbers <= 2100) & (numbers % 1 == 0)).all(axis=1) & (steps > 0).all(axis=1)
        if years[0] and not (abs(numbers[1:] - numbers[0]) < 200).any():
            return True
        if not even[0] or (numbers[0] % 1).any() or (len(columns) > 2 and even[1:].any()):
            return False
        counting = numbers[0, 0] in (0, 1) and steps[0, 0] == 1 and len(columns) >= 3
        return len(columns) >= 5 or bool(counting and (numbers[1:] % 1 > 0).any(axis=0).all())

    def names_row(self) -> int:
        if not self.typed:
            return self._names_among_words()
        best = -1
        for place, at in enumerate(self.used[:_ROWS_SEARCHED]):
            above = self.used[:place]
            if best < 0 and not any(map(self.is_data, above)):
                found = self._may_name(at)
            else:
                found = self._is_wordy(at) and not self.is_units(at) and all(self._is_remark(row, at) for row in above)
                found = found or self._ends_settings(at, above)
            if found:
                best = at
        return best

    def _may_name(self, at: int) -> bool:
        over_data = not self.rows[at][0] and at + 1 < len(self.rows) and self.is_data(at + 1)
        if not (self.is_wide(at) or over_data):
            return False
        return bool(self.words(at)) or (not self.matches[at] and all(self.rows[at])) or self.is_numbering(at)

    def _is_wordy(self, at: int) -> bool:
        words = self.words(at)
        return self.is_wide(at) and not self.matches[at] and len(set(words)) >= min(2, len(self.typed))

    def _ends_settings(self, at: int, above: list[int]) -> bool:
        """Whether a row of names follows an instrument's settings: words, where the data has its times, with values."""
        words = self.words(at)
        if 0 not in self.typed or not len(set(words)) == len(self.typed) > 1 or self.is_units(at) or self._is_types(at):
            return False
        settings = [row for row in above if self.matches[row] and self.shapes[row][0] == "word"]
        if not settings or any(self.is_data(row) and self.rows[row][0] for row in above):
            return False
        return not any(len(self.words(row)) == len(self.typed) for row in above if row > settings[-1])

    def _is_remark(self, at: int, names: int) -> bool:
        """Whether a row can be a title, or a detail of the export, above the row of names."""
        first = next(filter(None, self.rows[at]))
        if first.endswith(":") or first.startswith("# "):
            return True
        if self.matches[at] and self.words(at) and self.describes(names + 1) and not self.is_partial(names):
            return True  # a logger's model and serial number, in as many cells as it has channels
        beside = [col for col in range(self.width) if self.rows[at][col] and not self.rows[names][col]]
        unused = not any(self.rows[row][col] for row in self.body for col in beside)
        if beside and unused and not self.is_data(at) and (self.matches[at] or min(beside) >= self.filled[names] > 2):
            return self.filled[names] == self.widest and (len(beside) > 1 or self.matches[at] > 0)
        if self.lengths[at] > self.lengths[names] == self.lengths[self.body[0]] == self.filled[names]:
            return not self.is_data(at)  # a sentence, cut up like a row
        if self.filled[at] < self.filled[names]:
            return self.filled[at] <= 2 or not self.matches[at]
        phrases = [sum(" " in cell for cell in self.rows[row]) for row in (at, names)]
        block = self.filled[names] > 3 and self.filled[:names].count(self.filled[names]) > 1
        if block or (not phrases[0] and 2 * phrases[1] > self.filled[names] > 2):
            return False  # names, with an empty row between them and their descriptions
        return not self.filled[names - 1] and shape(first) == "word" and (self.filled[at] <= 2 or not self.matches[at])

    def _names_among_words(self) -> int:
        full = [at for at in self.used if self.filled[at] >= self.widest - (not self.rows[at][0]) and self.is_wide(at)]
        wide = [at for at in self.used if self.is_wide(at) and self.filled[at] > 2]
        at = min(full[:1] + wide[:1])
        below = [row for row in self.rows[at + 1 :] if row != self.rows[at]]
        recurring = sum(any(row[col] == cell for row in below) for col, cell in enumerate(self.rows[at]) if cell)
        return -1 if recurring >= 2 and 2 * recurring > self.filled[at] else at

    def continues(self, at: int, names: int) -> bool:
        """Whether a row under the names still belongs to the header."""
        if not (at < self.used[-1] and self.filled[at] and self.typed):
            return False
        row, below = self.rows[at], self.rows[at + 1 :]
        unnamed = [col for col, cell in enumerate(self.rows[names]) if not cell and any(line[col] for line in below)]
        if unnamed and not row[0] and self.rows[names][0] and not self.matches[at] and all(row[col] for col in unnamed):
            return True  # the choices of a question, which its answers repeat
        labels = [cell for col, cell in enumerate(row) if cell and col not in self.typed]
        if any(
            cell == other[col] for col, cell in enumerate(row) if cell in labels and not is_gap(cell) for other in below
        ):
            return False
        numbers = [cell for cell in row if cell]
        if labels and len(numbers) > 2 and numbers == [str(number + 1) for number in range(len(numbers))]:
            return True  # official forms number their columns
        if self.is_units(at) and (self.words(at) or RULE.fullmatch(max(self.rows[at]))):
            return True
        if self.is_partial(names) and not self.rows[at][0] and self.is_numbering(at):
            return True
        words = self.words(at)
        several = len(set(words)) >= 2 and not any(word[0].isdigit() for word in words)
        subtitles = not labels and len(set(words)) == len(self.typed)
        return not self.matches[at] and several and (self.is_partial(names) or subtitles)

    def completes(self, at: int, names: int) -> bool:
        """Whether a row that continues the header holds the names themselves, under a row of groups."""
        if not self.is_partial(names) or self.is_units(at) or self.rows[at][0] == "1" or self._is_types(at):
            return False
        upper = [cell for cell in self.rows[names] if cell]
        repeats = len(set(upper)) < len(upper)
        return repeats or any(cell and not above for cell, above in zip(self.rows[at], self.rows[names], strict=True))

    def describes(self, at: int, first: bool = False) -> bool:
        """Whether a row under the names tells about the columns: none of its cells is like the data further down."""
        if at >= self.used[-1] or self.matches[at] or not self.filled[at]:
            return False
        data = [self.rows[row] for row in self.used if row > at and (self.matches[row] or not self.typed)]
        cells = {col: cell for col, cell in enumerate(self.rows[at]) if not is_gap(cell)}
        others = {col: [row[col] for row in data if row[col]] for col in cells}
        fresh = [col for col, cell in cells.items() if cell not in others[col]]
        if not data or not cells or 4 * len(fresh) <= 3 * len(cells):
            return False
        if len(fresh) == len(cells) and self._is_types(at):
            return True
        words = {cells[col] for col in fresh if col in self.typed}
        typed = len(self.typed) > 1 and all(TYPE_OR_ROLE.fullmatch(self.rows[at][col]) for col in self.typed)
        if len(words) >= 3 or (typed and set(self.typed) <= set(fresh)):
            return True
        if not all(col in fresh and (col in self.typed or stands_out(cells[col], others[col])) for col in cells):
            return False
        if not self.typed:  # among words: a row unlike every column's few levels, or sentences over short cells
            shorter = all(len(cell.split()) < len(cells[col].split()) for col in cells for cell in others[col])
            levels = len(cells) > 2 and all(4 * len(set(others[col])) <= len(others[col]) > 0 for col in cells)
            return levels or (len(cells) > 1 and len(data) > 2 and shorter)
        phrases = sum(" " in cell for cell in {*cells.values()})
        keyless = 0 in cells or all(row[0] for row in data)  # its first cell is no key of a row, or is missing
        if first and len(set(cells.values())) < 2:  # a sample that was lost says so once, or the same all along
            return False
        return phrases >= 2 or (bool(words) and keyless and len(data) > 2 and self.filled[self.body[-1]] > 1)

    def _is_types(self, at: int) -> bool:
        """Of types or roles. A type may also be a list of the column's values."""
        cells = [cell for cell in self.rows[at] if cell]
        known = sum(bool(TYPE_OR_ROLE.fullmatch(cell)) for cell in cells)
        lists = self.lists(at)
        lone_key = len(cells) == 1 and len(cells[0]) <= 2 and cells[0] == self.rows[at][0]  # a plot named c or m
        sparse = len(cells) < self.width and not self.words(at) and len(max(cells, key=len)) == 1
        return known > 0 and known + lists == len(cells) and not (lone_key or sparse)

    def lists(self, at: int) -> int:
        """How many cells of a row list the values of their columns."""
        cells = [(col, set(cell.split())) for col, cell in enumerate(self.rows[at]) if " " in cell]
        return sum(words >= {self.rows[row][col] for row in self.body} - {"", "?"} != set() for col, words in cells)

    def names(self, at: int) -> list[str]:
        """A name that is missing or repeated is completed from the row of groups above."""
        names = self.rows[at]
        groups = self.rows[at - 1] if at and self.filled[at - 1] > bool(self.rows[at - 1][0]) else [""] * self.width
        names = ["" if above and fold(name) in _ANSWERS else name for name, above in zip(names, groups, strict=True)]
        if self.matches[at - 1]:  # a setting's value is no name for a column that holds nothing
            groups = [above if any(row[col] for row in self.rows[at:]) else "" for col, above in enumerate(groups)]
        counts = Counter(map(fold, names))
        result, group = [], ""
        for name, above in zip(names, groups, strict=True):
            group = above or group
            result.append(above if not name else f"{group} {name}" if counts[fold(name)] > 1 else name)
        return result

    def skipped(self, rows: list[int]) -> tuple[str, ...]:
        if not rows:
            return ()
        note = tr("Rows above the data that are left out: {count}, starting with “{text}”.")
        return (note.format(count=len(rows), text=quoted(" ".join(self.rows[rows[0]]))),)
