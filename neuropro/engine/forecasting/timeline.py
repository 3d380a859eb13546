"""A column as a series: its values at even steps from first to last, and the calendar that dates those steps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from neuropro.engine.data.columns import numbers_in
from neuropro.engine.fields import column_name
from neuropro.engine.forecasting.periods import YEARS, clock_of
from neuropro.engine.forecasting.seasons import spikes
from neuropro.errors import UserError
from neuropro.language import localized, tr
from neuropro.tables import kind_of, label
from neuropro.tables.table import DATE

LEAST_VALUES = 5
MOST_VALUES = 4000  # the latest so many steps are used: ten years of days
YEAR = 365.25  # days
LONGEST_SEASON = 48  # steps; what is longer is a wave
DAY = np.timedelta64(1, "D")


class Rhythm(NamedTuple):
    """What the calendar says may repeat. The series decides whether it does."""

    season: int | None = None  # in steps: 1 for none, and None where there is no calendar
    wave: float | None = None
    unit: str = ""  # of a step: hour, day, week, month, quarter or year, if it is one of those


class Calendar(NamedTuple):
    steps: np.ndarray  # the step of each moment that it was made from, of which the latest is 0
    moment: Callable[[np.ndarray], np.ndarray]  # the date or the number of any steps
    rhythm: Rhythm


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    values: np.ndarray  # NaN for a gap; the first and the last are known
    clock: str  # the name of the field that dates it
    calendar: Calendar
    notes: tuple[str, ...]

    def moments(self, first: int, last: int) -> np.ndarray:
        """Of these steps after the last value, with both ends."""
        return self.calendar.moment(np.arange(first, last + 1))


def series_of(frame: pd.DataFrame, column: str, date: str | None = None) -> Series:
    name, notes = column_name(frame, column), []
    chosen = None if date is None else column_name(frame, date)
    if chosen == name:
        raise UserError(tr("The series cannot be its own date. Choose another field."))
    values, clock = numbers_in(frame[name]), clock_of(frame, name, chosen)
    if clock is None and chosen:
        raise UserError(tr("Field “{name}” holds no dates, months, quarters or numbers.").format(name=chosen))
    if clock is None:
        notes.append(tr("No field dates the rows, so they are taken in their order, the oldest first."))
        clock = pd.Series(np.argsort(np.argsort(frame.index.to_numpy())) + 1.0, name=tr("Step"))
    rows = pd.DataFrame({"moment": clock.to_numpy(), "value": values}).dropna(subset="value")
    if undated := int(rows["moment"].isna().sum()):
        notes.append(tr("Rows with no date were left out: {count}.").format(count=undated))
    rows = rows.dropna().drop_duplicates().sort_values("moment")
    if (repeated := rows["moment"].duplicated()).any():
        message = tr("“{name}” has several values at {clock} = {moment}. Keep one series, with one row for each date.")
        raise UserError(message.format(name=name, clock=clock.name, moment=label(rows["moment"][repeated].iloc[0])))
    _require_length(name, len(rows))
    moments = rows["moment"].to_numpy()
    calendar = _of_dates(moments) if kind_of(clock) == "date" else _of_numbers(moments)
    recent = calendar.steps > -MOST_VALUES
    means = rows["value"][recent].groupby(calendar.steps[recent]).mean()
    _require_length(name, len(means))
    even = means.reindex(range(means.index[0], 1)).to_numpy(copy=True)
    for place in spikes(even):
        note = tr("The value {value} at {moment} is far from its neighbours, and was taken for a mistake.")
        moment = pd.Series(calendar.moment(np.array([place + 1 - len(even)]))).iloc[0]
        notes.append(note.format(value=localized(label(even[place])), moment=label(moment)))
        even[place] = np.nan
    for note, count in (
        (tr("The dates are uneven. Values that were averaged with a neighbour: {count}."), recent.sum() - len(means)),
        (tr("Gaps that were bridged: {count}."), len(even) - len(means)),
        (tr("Old values that were not used: {count}."), len(rows) - recent.sum()),
    ):
        if count:
            notes.append(note.format(count=count))
    return Series(name, even, str(clock.name), calendar, tuple(notes))


def _require_length(name: str, count: int) -> None:
    if count < LEAST_VALUES:
        message = tr("A forecast needs at least {least} dated values, and “{name}” has {count}.")
        raise UserError(message.format(least=LEAST_VALUES, name=name, count=count))


def _usual_step(places: np.ndarray) -> float:
    """Gaps lengthen some steps, so a lower quartile is taken where it divides the rest."""
    steps = np.diff(places)
    short = np.quantile(steps, 0.25, method="lower")
    multiples = steps / short
    return float(
        short if np.allclose(multiples, multiples.round(), atol=0.01) else np.quantile(steps, 0.5, method="lower")
    )


def _steps(places: np.ndarray, step: float) -> np.ndarray:
    return np.round((places - places[-1]) / step).astype(int)


def _in_a_year(count: float) -> Rhythm:
    """For so many steps a year."""
    unit = {1: "year", 4: "quarter", 12: "month", 52: "week"}.get(round(count), "")
    return Rhythm(max(round(count), 1), None, unit) if count <= 13 else Rhythm(1, count, unit)


def _of_numbers(numbers: np.ndarray) -> Calendar:
    step = _usual_step(numbers)
    if step % 1:  # fractions of a year come rounded, so the whole span tells their step best
        step = (numbers[-1] - numbers[0]) / np.maximum(np.round(np.diff(numbers) / step), 1).sum()
    years = YEARS[0] <= numbers[0] and numbers[-1] <= YEARS[1]
    if years and step < 1 and abs(1 / step - round(1 / step)) < 0.02:
        step = 1 / round(1 / step)
    rhythm = _in_a_year(1 / step) if years else Rhythm()
    return Calendar(_steps(numbers, step), lambda steps: np.round(numbers[-1] + steps * step, 9), rhythm)


def _of_dates(dates: np.ndarray) -> Calendar:
    months, days = dates.astype("datetime64[M]"), dates.astype("datetime64[D]")
    if _usual_step((dates - dates[0]) / DAY) >= 28 and len(np.unique(months)) == len(months):
        return _of_months(days, months)
    if len(np.unique(days)) < len(days):
        return _of_times(dates)
    step, worked = _usual_step((days - days[0]) / DAY), np.isin(np.arange(7), pd.DatetimeIndex(days).day_of_week)
    if step == 1 and len(days) >= 14 and worked.sum() > 1:  # perhaps only some days of the week
        week: list[int] = worked.astype(int).tolist()
        return Calendar(
            -np.busday_count(days, days[-1], week),
            lambda steps: np.busday_offset(days[-1], steps, weekmask=week).astype(DATE),
            Rhythm(sum(week), YEAR * sum(week) / 7, "day"),
        )
    steps = _steps((days - days[0]) / DAY, step)
    rhythm = Rhythm(7, YEAR, "day") if step == 1 else _in_a_year(YEAR / step)
    return Calendar(steps, lambda steps: (days[-1] + steps * int(step) * DAY).astype(DATE), rhythm)


def _of_months(days: np.ndarray, months: np.ndarray) -> Calendar:
    """Later dates keep the usual day of the month, or its end."""
    step = int(_usual_step(months.astype(int)))
    at_end = np.all((days + DAY).astype("datetime64[M]") != months)
    day = 30 if at_end else int(np.median((days - months.astype("datetime64[D]")) / DAY))

    def moment(steps: np.ndarray) -> np.ndarray:
        month = months[-1] + steps * step * np.timedelta64(1, "M")
        end = (month + np.timedelta64(1, "M")).astype("datetime64[D]") - DAY
        return np.minimum(month.astype("datetime64[D]") + day * DAY, end).astype(DATE)

    return Calendar(_steps(months.astype(int), step), moment, _in_a_year(12 / step))


def _of_times(times: np.ndarray) -> Calendar:
    """Several values a day."""
    ticks = times.astype(DATE).astype(np.int64)
    step = int(_usual_step(ticks - ticks[0]))
    a_day = DAY / np.timedelta64(step, "us")
    if a_day % 1 == 0 and a_day <= LONGEST_SEASON:
        rhythm = Rhythm(int(a_day), float(7 * a_day), "hour" if a_day == 24 else "")
    else:
        rhythm = Rhythm(1, float(a_day)) if 4 < a_day <= MOST_VALUES / 2 else Rhythm()
    return Calendar(_steps(ticks, step), lambda steps: (ticks[-1] + steps * step).astype(DATE), rhythm)
