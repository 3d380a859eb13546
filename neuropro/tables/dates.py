"""Dates in local spellings."""

import datetime
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from neuropro.tables.table import DATE

_MONTHS = {
    name[:length]: number
    for names in (
        "january february march april may june july august september october november december",
        "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    )
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:z|utc|([+-])(\d\d):?(\d\d)?)?", re.IGNORECASE)
_BEFORE_TIME = re.compile(r"(?:T|,? )(?=\d\d?:\d\d)")
# A million distinct moments deserve a short cut.
_ISO = re.compile(r"(?!0000)\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?: ?г\.?)?")
_DAY_AND_NAME = re.compile(r"(?P<day>\d\d?)\.?[- /]?(?P<month>[^\W\d]+)\.?,?[- /]?(?P<year>\d{4}|\d\d)(?: ?[гр]\.?)?")
_NAME_AND_DAY = re.compile(r"(?P<month>[^\W\d]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})")

_NONE = int(np.iinfo(np.int64).min)  # NaT
_SECOND = 1_000_000
_DAY = 86_400 * _SECOND
_EPOCH = datetime.date(1970, 1, 1).toordinal()


def readings(text: str) -> tuple[int, int]:
    """Microseconds since 1970 if the day comes first, and if the month does."""
    day, *clock = _BEFORE_TIME.split(text, maxsplit=1)
    time = time_of_day(clock[0]) if clock else 0
    first, second = _days(day)
    if time is None:
        return _NONE, _NONE
    return _NONE if first is None else first * _DAY + time, _NONE if second is None else second * _DAY + time


def is_date(text: str) -> bool:
    return readings(text) != (_NONE, _NONE)


def is_time(text: str) -> bool:
    return time_of_day(text) is not None


def read_dates(cells: Sequence[Any], day_first: bool | None) -> tuple[np.ndarray, bool | None, str | None]:
    """The dates, NaT for other cells; the order that was used, if it matters; and a cell that leaves the order open."""
    if (moments := _plain_moments(cells)) is not None:
        return moments, None, None
    pairs = (readings(cell) if isinstance(cell, str) else (_stored(cell),) * 2 for cell in cells)
    by_day, by_month = np.fromiter(pairs, np.dtype((np.int64, 2)), len(cells)).T
    differ = by_day != by_month
    if day_first is None and differ.any():
        lead = int((by_month == _NONE).sum() - (by_day == _NONE).sum())
        if not lead:
            return np.where(differ, _NONE, by_day).view(DATE), None, cells[int(differ.argmax())]
        day_first = lead > 0
    return (by_month if day_first is False else by_day).copy().view(DATE), day_first if differ.any() else None, None


def _plain_moments(cells: Sequence[Any]) -> np.ndarray | None:
    """All at once, if every cell is blank or spelled as 2024-01-31 12:00:00."""
    try:
        return np.array(cells, dtype=DATE) if all(map(_ISO.fullmatch, (cell for cell in cells if cell != ""))) else None
    except (TypeError, ValueError):  # a date that a workbook has stored as such, or the 31st of February
        return None


def from_days(days: np.ndarray, milliseconds: np.ndarray | int = 0) -> np.ndarray:
    """Day 1 is 1 January of the year 1. Days outside the calendar are gaps."""
    known = (days >= 1) & (days <= datetime.date.max.toordinal()) & (milliseconds >= 0) & (milliseconds < _DAY // 1000)
    moments = (np.where(known, days, 0).astype(np.int64) - _EPOCH) * _DAY
    return np.where(known, moments + np.where(known, milliseconds, 0).astype(np.int64) * 1000, _NONE).view(DATE)


def _stored(cell: Any) -> int:
    return int(np.datetime64(cell, "us").astype(np.int64)) if isinstance(cell, datetime.date) else _NONE


@lru_cache(maxsize=4096)
def _days(text: str) -> tuple[int | None, int | None]:
    if match := _YEAR_FIRST.fullmatch(text):
        day = _day(match[1], int(match[3]), int(match[4]))
        return day, day
    if match := _YEAR_LAST.fullmatch(text):
        first, sign, second, year = match.groups()
        if sign != "/" and len(year) == 2 and len(second) == 1:  # 1.2.10 numbers a section
            return None, None
        day = _day(year, int(second), int(first))
        return day, day if sign == "." else _day(year, int(first), int(second))
    if match := _DAY_AND_NAME.fullmatch(text) or _NAME_AND_DAY.fullmatch(text):
        day = _day(match["year"], _MONTHS.get(match["month"].casefold(), 0), int(match["day"]))
        return day, day
    return None, None


def _day(year: str, month: int, day: int) -> int | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < 30 else 1900  # as spreadsheets have it
    try:
        return datetime.date(century + int(year), month, day).toordinal() - _EPOCH
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def time_of_day(text: str) -> int | None:
    """In microseconds."""
    if not (match := _TIME.fullmatch(text)):
        return None
    hours, minutes, seconds = int(match[1]), int(match[2]), float((match[3] or "0").replace(",", "."))
    if hours > (12 if match[4] else 23) or minutes > 59 or seconds >= 60:
        return None
    if match[4]:
        hours = hours % 12 + 12 * (match[4].lower() == "pm")
    if match[5]:
        minutes -= int(match[5] + "1") * (int(match[6]) * 60 + int(match[7] or 0))
    return (hours * 60 + minutes) * 60 * _SECOND + round(seconds * _SECOND)
