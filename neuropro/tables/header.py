"""Finding the names among the first rows: titles, groups of columns and units may stand around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import fold, is_gap, quoted
from neuropro.tables.dates import is_date, is_time
from neuropro.tables.numbers import is_number, readings, split_unit

_ROWS_SEARCHED = 100
ROWS_NEEDED = 2 * _ROWS_SEARCHED
_VALUES = ("number", "date", "measure")
_RULE = re.compile(r"[-=:+ ]{3,}")
UNIT = re.compile(
    r"[(\[].*[)\]]|.*[%°‰$€₽].*|\w{1,6}[/·*^][\w/·*^ .-]{1,10}|"
    r"([kcdmnµμu]?(m|g|l|s|pa|w|v|a|j|n|hz|mol)|t|ha|h|hr|min|sec|days?|years?|yrs?|k|c|ppm|pcs|usd|eur|rub|units?|"
    r"in|ft|lbs?|mmhg|bpm|rpm|kwh|kcal|bar|deg|"
    r"(к|с|д|м|мк)?(м|г|л|с|па|вт|в|а|дж|н|гц|моль)|т|ц|га|ч|мин|сек|сут|дн|дни|дней|лет|год|годы|мес|шт|руб|грн|ед|"
    r"чел|балл|баллы|град|ккал|мм рт\.? ?ст|тыс\.? ?\w*)[23²³]?\.?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    names: list[str]
    row: int
    """Counted from 1; 0 if no row holds names."""
    start: int
    """How many rows stand above the data."""
    notes: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def shape(text: str) -> str:
    if is_gap(text):
        return "gap"
    if is_number(text.lstrip("<>≤≥~≈ ")):
        return "number"
    if is_date(text) or is_time(text):
        return "date"
    return "measure" if split_unit(text)[1] else "word"


def find_header(rows: Sequence[Sequence[str]], chosen: int | None) -> Header:
    """`rows` are the first rows as tidy text. `chosen` is the user's choice of the names' row."""
    top = _Top(rows[: (chosen or 0) + ROWS_NEEDED])
    if not top.used:
        raise UserError(tr("There is no table in it."))
    if chosen and chosen - 1 not in top.used:
        raise UserError(tr("Row {row} is empty, so it cannot hold the names.").format(row=chosen))
    at = top.names_row() if chosen is None else chosen - 1
    if at < 0:
        start = next((row for row in top.used if top.is_wide(row) or top.is_data(row)), top.used[0])
        notes = top.skipped([row for row in top.used if row < start])
        if chosen is None:
            notes += (tr("No row of names was found, so the columns are named x1, x2 and so on."),)
        return Header([], 0, start, notes)
    last = at
    while chosen is None and top.continues(last + 1, at):
        last += 1
        if top.is_partial(at) and not top.is_units(last) and top.rows[last][0] != "1":
            at = last
    while chosen and top.continues(last + 1, at) and top.is_units(last + 1):
        last += 1
    notes = top.skipped([row for row in top.used if row <= last and row != at])
    if chosen is None and top.matches[at]:
        notes += (tr("Row {row} is read as names, although it holds numbers.").format(row=at + 1),)
    return Header(top.names(at), at + 1, last + 1, notes)


class _Top:
    """The first rows. A row of names is one that has words where the rows further down have values."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.width = max(map(len, rows), default=0)
        self.rows = [[*row, *[""] * (self.width - len(row))] for row in rows]
        self.lengths = [len(row) for row in rows]
        self.filled = [sum(map(bool, row)) for row in self.rows]
        self.used = [at for at, count in enumerate(self.filled) if count]
        self.widest = max((self.filled[at] for at in self.used[len(self.used) // 2 :]), default=0)
        wide = [at for at in self.used if self.is_wide(at)]
        self.body = wide[len(wide) // 2 :] if len(wide) > 1 else []
        self.shapes = [[shape(cell) for cell in row] for row in self.rows]
        self.typed: dict[int, str] = {}
        for column in range(self.width):
            seen = Counter(self.shapes[at][column] for at in self.body)
            value = max(_VALUES, key=seen.__getitem__)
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
        cells = [cell for cell in self.rows[at] if not is_gap(cell) or _RULE.fullmatch(cell)]
        units = sum(bool(UNIT.fullmatch(cell) or _RULE.fullmatch(cell)) for cell in cells)
        return not self.matches[at] and 2 * units > len(cells)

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

    def _is_remark(self, at: int, names: int) -> bool:
        """Whether a row can be a title, or a detail of the export, above the row of names."""
        first = next(filter(None, self.rows[at]))
        if first.endswith(":") or first.startswith("# "):
            return True
        if self.lengths[at] > self.lengths[names] == self.lengths[self.body[0]] == self.filled[names]:
            return not self.is_data(at)  # a sentence, cut up like a row
        if self.filled[at] < self.filled[names]:
            return self.filled[at] <= 2 or not self.matches[at]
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
        if not (at < self.used[-1] and self.filled[at] and self.typed) or at > names + 3:
            return False
        row, below = self.rows[at], self.rows[at + 1 :]
        labels = [cell for col, cell in enumerate(row) if cell and col not in self.typed]
        if any(
            cell == other[col] for col, cell in enumerate(row) if cell in labels and not is_gap(cell) for other in below
        ):
            return False
        numbers = [cell for cell in row if cell]
        if labels and len(numbers) > 2 and numbers == [str(number + 1) for number in range(len(numbers))]:
            return True  # official forms number their columns
        if self.is_units(at) and (self.words(at) or _RULE.fullmatch(max(self.rows[at]))):
            return True
        if self.is_partial(names) and not self.rows[at][0] and self.is_numbering(at):
            return True
        words = self.words(at)
        several = len(set(words)) >= 2 and not any(word[0].isdigit() for word in words)
        subtitles = not labels and len(set(words)) == len(self.typed)
        return not self.matches[at] and several and (self.is_partial(names) or subtitles)

    def names(self, at: int) -> list[str]:
        """A name that is missing or repeated is completed from the row of groups above."""
        names = self.rows[at]
        groups = self.rows[at - 1] if at and self.filled[at - 1] > bool(self.rows[at - 1][0]) else [""] * self.width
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
