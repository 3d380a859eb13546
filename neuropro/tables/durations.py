"""Times of day and durations, in hours: 13:30, 28:15:00, 1 day, 4:38:33, 2 ч 15 мин, PT1H30M."""

import math
import re
from collections.abc import Sequence

from neuropro.tables.dates import time_of_day

_HOUR = 3600
_UNITS = {  # in seconds
    r"d|days?|д|дн|день|дня|дней|сут|суток": 24 * _HOUR,
    r"h|hrs?|hours?|ч|час|часа|часов": _HOUR,
    r"m|mins?|minutes?|м|мин|минут[аы]?": 60,
    r"s|secs?|seconds?|с|сек|секунд[аы]?": 1,
}
_AMOUNT = r"\d{1,9}(?:[.,]\d+)?"
_SPELLED = re.compile(
    "(?:p(?=t?\\d))?" + "".join(rf"(?:t?({_AMOUNT}) ?(?:{names})\.?,? ?)?" for names in _UNITS), re.IGNORECASE
)
_CLOCK = re.compile(
    r"(?:(?P<days>-?\d{1,6}) (?:days?,?|d|д\.?|дн\.?) \+?)?(?P<sign>-?)"
    r"(?P<first>\d{1,6}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?P<fraction>[.,]\d+)?"
)
_UNCLEAR = re.compile(rf"{_AMOUNT} ?[dmsдмс]\.?", re.IGNORECASE)
"""5 m may be a length, and 3d the name of a class, unless other cells show that the column holds durations."""


def is_duration(text: str) -> bool:
    return not _UNCLEAR.fullmatch(text) and not math.isnan(_seconds(text, minutes_first=False))


def is_unit_of_time(unit: str) -> bool:
    return is_duration(f"1 {unit}")


def read_hours(texts: Sequence[str]) -> list[float]:
    """NaN for a cell that is no time; and for all cells, if they are ratios such as 1:10, 1:20 and 1:40."""
    short: list[int] = []  # the first numbers of the cells of two parts
    long: list[int] = []  # and of three
    for clock in filter(None, map(_CLOCK.fullmatch, texts)):
        (long if clock["third"] else short).append(int(clock["first"]))
    ratios = not long and len(short) > 1 and set(short) == {1}
    if ratios or not any(map(is_duration, texts)):
        return [math.nan] * len(texts)
    # Race results pass from 59:30 to 1:02:10, where times of day would pass from 9:30 to 10:15:30.
    minutes_first = bool(short and long) and max(long) < min(short) and max(short) > 23
    return [_seconds(text, minutes_first) / _HOUR for text in texts]


def _seconds(text: str, minutes_first: bool) -> float:
    if clock := _CLOCK.fullmatch(text):
        first, second, fraction = int(clock["first"]), int(clock["second"]), _amount(clock["fraction"])
        if clock["third"]:
            seconds = first * _HOUR + second * 60 + int(clock["third"]) + fraction
        elif minutes_first or clock["fraction"]:
            seconds = first * 60 + second + fraction
        else:
            seconds = first * _HOUR + second * 60
        return int(clock["days"] or 0) * 24 * _HOUR + (-seconds if clock["sign"] else seconds)
    if text and (spelled := _SPELLED.fullmatch(text)):
        return sum(_amount(amount) * size for amount, size in zip(spelled.groups(), _UNITS.values(), strict=True))
    microseconds = time_of_day(text)
    return math.nan if microseconds is None else microseconds / 1e6


def _amount(text: str | None) -> float:
    return float(text.replace(",", ".")) if text else 0.0
