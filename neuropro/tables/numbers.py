"""Numbers as people write them: either decimal mark, digit groups, a unit beside each."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from neuropro.tables.cells import is_gap
from neuropro.tables.durations import is_unit_of_time, read_hours

NAN = math.nan
_SPACES = " '’\u2009"
_SIGNS = str.maketrans("−–－＋．，", "---+.,")
_CURRENCIES = "$€£¥₽₴₸"
_WITH_UNIT = re.compile(
    rf"([-−+]?)([{_CURRENCIES}]?) ?([-−+]?[\d.,{_SPACES}]*\d) ?([%°‰{_CURRENCIES}]\w?|[^\W\d_]\S{{0,7}})?"
)


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}([{group}{_SPACES}])\d{{3}}(?:\1\d{{3}})*)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_POINT, _COMMA = _pattern(".", ","), _pattern(",", ".")


def readings(text: str) -> tuple[float, float]:
    """The value if the decimal mark is a point, and if it is a comma; NaN where the text is then no number."""
    if not text.isascii():
        text = text.translate(_SIGNS)
    elif text.isdigit() and len(text) < 16:
        return (float(text),) * 2
    return _value(_POINT.fullmatch(text)), _value(_COMMA.fullmatch(text))


def is_number(text: str) -> bool:
    return not all(map(math.isnan, readings(text)))


def split_unit(text: str) -> tuple[str, str]:
    """("12,5", "kg") for "12,5 kg"; the unit is empty unless the text is a number with one."""
    match = _WITH_UNIT.fullmatch(text)
    if match and bool(match[2]) != bool(match[4]) and is_number(match[1] + match[3]):
        return match[1] + match[3], match[2] or match[4]
    return text, ""


def is_code(text: str) -> bool:
    """Digits that a number would not give back: 007, or an account number too long for a float."""
    if not (text.isascii() and text.isdigit() and len(text) > 1):
        return False
    return text[0] == "0" or len(text) > 300 or (len(text.rstrip("0")) > 15 and int(text) != float(text))


def _value(match: re.Match[str] | None) -> float:
    if not match:
        return NAN
    value = float((match[0].replace(match[1], "") if match[1] else match[0]).replace(",", "."))
    return value if math.isfinite(value) else NAN


class Numerals:
    """The distinct cells of a column, each read with a decimal point and with a decimal comma.

    Most cells are a number in only one of the two ways, or the same number in both. Those like 1,500 are doubtful.
    """

    def __init__(self, cells: Sequence[Any]) -> None:
        self.texts = [cell if isinstance(cell, str) else None for cell in cells]
        self.gap = np.array([text is not None and is_gap(text) for text in self.texts], dtype=bool)
        self.unit = ""
        self.times = False
        """Whether the cells are times of day or durations, which are read in hours."""
        self._read(cells)
        if not np.nan_to_num(np.fmax(self._point, self._comma)).any():
            self._read_with_unit(cells)
            if self.stray.any():
                self._read_times(cells)

    def _read(self, cells: Sequence[Any]) -> None:
        pairs = (
            readings(cell) if isinstance(cell, str) else (cell if type(cell) is float else NAN,) * 2 for cell in cells
        )
        self._point, self._comma = np.fromiter(pairs, np.dtype((float, 2)), len(cells)).T
        by_point, by_comma = ~np.isnan(self._point), ~np.isnan(self._comma)
        self.number = by_point | by_comma
        self._doubtful = by_point & by_comma & (self._point != self._comma)
        self.doubts = [cells[at] for at in np.flatnonzero(self._doubtful).tolist()]
        sure = {".": np.flatnonzero(by_point & ~by_comma), ",": np.flatnonzero(by_comma & ~by_point)}
        self.marks = {mark for mark, places in sure.items() if len(places)}
        """The decimal marks that some cell proves."""
        self._grouped = {mark for mark, sign in (".,", ",.") if any(sign in cells[at] for at in sure[mark].tolist())}

    def _read_with_unit(self, cells: Sequence[Any]) -> None:
        split = [split_unit(text or "") for text in self.texts]
        for unit, _ in Counter(unit for _, unit in split if unit).most_common(1):
            self.unit = unit
            self._read(
                [number if suffix == unit else cell for cell, (number, suffix) in zip(cells, split, strict=True)]
            )

    def _read_times(self, cells: Sequence[Any]) -> None:
        hours = read_hours([text or "" for text in self.texts])
        if np.count_nonzero(~np.isnan(hours)) > np.count_nonzero(self.number) * bool(self.unit):
            self.unit, self.times = "", True
            self._read([cell if math.isnan(time) else time for cell, time in zip(cells, hours, strict=True)])

    @property
    def stray(self) -> np.ndarray:
        return ~self.number & ~self.gap

    @property
    def whole(self) -> bool:
        return not (np.fmin(abs(self._point), abs(self._comma))[self.number] % 1).any()

    @property
    def code(self) -> str | None:
        """A cell that shows these digits to be labels and not amounts."""
        if self.marks or self.doubts or (self._point < 0).any():
            return None
        return next((text for text in self.texts if text and is_code(text)), None)

    @property
    def labels_with_unit(self) -> bool:
        """A few whole numbers before the same word, as in "1 class" and "2 class", are names of levels."""
        return self.unit[:1].isalpha() and not is_unit_of_time(self.unit) and self.whole and self.number.sum() <= 10

    def mark(self, elsewhere: set[str], separator: str | None = None) -> str | None:
        """The decimal mark of the doubtful cells, given those proved in other columns. None if there is no telling."""
        signs = {sign for sign in ".," if any(sign in text for text in self.doubts)}
        if len(self._grouped) == 1:
            return min(self._grouped)
        if len(signs) != 1:
            return None if signs else min(self.marks or elsewhere or {"."})
        sign, seen = min(signs), self.marks or elsewhere
        if sign in self.marks or seen == {sign}:
            return sign
        # Semicolons separate the cells where the comma is the decimal mark, and commas where it is not.
        if sign == ",":
            return ("," if not seen else None) if separator == ";" else ("." if seen == {"."} else None)
        if separator == "," or (not seen and separator != ";"):
            return "."
        return "," if seen == {","} and not self.marks else None

    def values(self, mark: str | None) -> np.ndarray:
        """Without a mark, the doubtful cells are NaN."""
        first, second = (self._comma, self._point) if mark == "," else (self._point, self._comma)
        values = np.where(np.isnan(first), second, first)
        if mark is None:
            values[self._doubtful] = NAN
        if self.unit == "%":
            # Moving the decimal point gives the same float as typing 0.073; dividing 7.3 by 100 need not.
            return np.array([float(f"{value / 100:.15g}") for value in values.tolist()])
        return values

    def typed_values(self) -> np.ndarray:
        """Whoever types 1,500 or 1.500 means one and a half, unless other cells show that digits are grouped."""
        if self._grouped:
            return self.values(min(self._grouped))
        point, comma = self.values("."), self.values(",")
        return np.where(abs(comma) < abs(point), comma, point)
