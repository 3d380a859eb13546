"""Finding what dates the rows of a table: dates, months or quarters in any usual spelling, years, or a counter."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from neuropro.engine.data.names import Hint, hint
from neuropro.language import tr
from neuropro.tables import kind_of, label
from neuropro.tables.dates import readings
from neuropro.tables.table import DATE

YEARS = (1000, 2200)
MOST_STRAY = 0.1  # the share of a column's cells, such as a line of totals, that may be no period
EVEN = 0.8  # the share of a counter's steps that must be alike
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_QUARTER = re.compile(r"(?:q|qtr|quarter|кв\w*)\W*([1-4])|([1-4]|i{1,3}|iv)\W*(?:q|кв\w*|quarter)|(i{1,3}|iv)")
_EDGES = re.compile(r"^[\W_]+|[\W_]+(?:г|года?|р)?[\W_]*$")  # what is left around a month once its year is gone


def clock_of(frame: pd.DataFrame, series: str, chosen: str | None) -> pd.Series | None:
    """Dates or numbers, with a gap for each undated row. None if there is only the order of the rows."""
    names = [chosen] if chosen else [str(name) for name in frame.columns if name != series]
    clocks = list(_clocks(frame, names, series, insist=chosen is not None))
    known = frame[series].notna()
    return next((clock for clock in clocks if clock[known].dropna().is_unique), clocks[0] if clocks else None)


def is_dated(frame: pd.DataFrame, series: str) -> bool:
    """Whether a column of numbers has a date or a year of its own for each value."""
    clock = clock_of(frame, series, None) if kind_of(frame[series]) == "number" else None
    return clock is not None and clock[frame[series].notna()].dropna().is_unique


def _clocks(frame: pd.DataFrame, names: list[str], series: str, *, insist: bool) -> Iterator[pd.Series]:
    """From the surest down."""
    yield from (frame[name] for name in names if kind_of(frame[name]) == "date" and frame[name].nunique() > 1)
    for name in names:
        if kind_of(frame[name]) != "date" and (dates := _periods(frame[name])) is not None:
            yield dates
    numbers = [frame[name] for name in names if kind_of(frame[name]) == "number" and frame[name].nunique() > 1]
    for years in numbers:
        if years.dropna().between(*YEARS).all() and (_is_named(years) or _is_counter(years)):
            yield from _with_months(frame, years, series) if years.dropna().duplicated().any() else ()
            yield years
    counters = [column for column in numbers if insist or _is_counter(column)]
    yield from (column for column in counters if insist or _is_named(column))


def _is_named(column: pd.Series) -> bool:
    return hint(str(column.name)) is Hint.TIME


def _is_counter(column: pd.Series) -> bool:
    steps = np.diff(np.sort(column.dropna().to_numpy()))
    return bool(np.median(steps) > 0 and np.isclose(steps, np.median(steps), rtol=0.15).mean() >= EVEN)


def _with_months(frame: pd.DataFrame, years: pd.Series, series: str) -> Iterator[pd.Series]:
    """Years in one column, and months or quarters in another."""
    for name in frame.columns:
        if name not in (years.name, series) and kind_of(frame[name]) != "date" and 1 < frame[name].nunique() <= 12:
            texts = years.map(label).astype("str") + " " + frame[name].map(label).astype("str")
            if (dates := _periods(texts.rename(tr("date")))) is not None:
                yield dates


def _periods(cells: pd.Series) -> pd.Series | None:
    """The first day of each month or quarter, if that is what the cells spell."""
    distinct = cells.dropna().unique()
    texts = _spelled(np.asarray(distinct, float)) if kind_of(cells) == "number" else list(map(str, distinct))
    if len(texts) < 2 or not any(map(_period, texts[:5])):
        return None
    periods = {cell: period for cell, text in zip(distinct, texts, strict=True) if (period := _period(text))}
    if len(distinct) - len(periods) > max(MOST_STRAY * len(distinct), 1):
        return None
    parts = {part for _, part in periods.values()}
    quarters = parts == {1, 2, 3, 4} and len({year for year, _ in periods.values()}) > 1
    months = {cell: 12 * (year - 1970) + (part - 1) * (3 if quarters else 1) for cell, (year, part) in periods.items()}
    dates = np.array([months.get(cell, "NaT") for cell in cells], "datetime64[M]")
    return pd.Series(dates.astype(DATE), cells.index, name=cells.name)


def _spelled(numbers: np.ndarray) -> list[str]:
    """Periods that were read as numbers: 202403, 2024.03, 2024.1 for a quarter, and 03.2024."""
    for scale, year_first, most in ((1, True, 12), (10, True, 4), (100, True, 12), (10_000, False, 12)):
        whole = np.round(numbers * scale)
        left, right = np.divmod(whole, 100 if scale == 1 else scale)
        years, parts = (left, right) if year_first else (right, left)
        sound = (np.abs(whole - numbers * scale) < 1e-6) & (years >= YEARS[0]) & (years <= YEARS[1])
        if len(numbers) and np.all(sound & (parts >= 1) & (parts <= most)):
            return [f"{year:.0f} {part:.0f}" for year, part in zip(years, parts, strict=True)]
    return []


def _period(text: str) -> tuple[int, int] | None:
    """The year and the month, or what may be the number of a quarter."""
    year, rest = _YEAR.search(text), _EDGES.sub("", _YEAR.sub("", text.casefold(), 1))
    if year and (quarter := _QUARTER.fullmatch(rest)):
        number = "".join(quarter.groups(""))
        return int(year[0]), 3 * (int(number) if number.isdigit() else ("i", "ii", "iii", "iv").index(number) + 1) - 2
    if year and (month := re.fullmatch(r"m?(0?[1-9]|1[0-2])", rest)):
        return int(year[0]), int(month[1])
    day = np.array(readings(f"1 {rest} {year[0]}" if year else f"1 {text}")[0]).view(DATE)
    if np.isnat(day):
        return None
    years, months = divmod(int(day.astype("datetime64[M]").astype(int)), 12)
    return 1970 + years, months + 1
