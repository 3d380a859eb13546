"""A dated series, with its forecast and the band around it."""

import numpy as np
import pandas as pd

from neuropro.engine.forecasting import Outlook
from neuropro.formula import Caption
from neuropro.language import tr
from neuropro.plots import Axis, Band, Line, Mark, Plot, Points, round_numbers

PAST, PAST_HORIZONS = 120, 5  # so many values are shown, or so many times the steps; more would squeeze the forecast
TICKS = 6
YEARS_FOR_TICKS = 3  # over so many, the axis shows years alone


def outlook_plot(outlook: Outlook, caption: Caption | None = None) -> Plot:
    series, steps = outlook.series, len(outlook.predicted)
    history = series.values[-max(PAST, PAST_HORIZONS * steps) :]
    places, axis = _axis(series.moments(1 - len(history), steps), series.clock)
    past, ahead = places[: len(history)], places[len(history) - 1 :]

    def onward(values: np.ndarray) -> np.ndarray:
        return np.append(history[-1], values)

    marks: list[Mark] = [
        Band(ahead, onward(outlook.low), onward(outlook.high), label=tr("95% interval")),
        Line(past, history, width=1.5, colour="text", label=tr("The series")),
    ]
    beside = np.pad(np.isnan(history), 1, constant_values=True)
    if (lone := ~np.isnan(history) & beside[:-2] & beside[2:]).any():  # between gaps, a line would show nothing
        marks.append(Points(past[lone], history[lone], size=4, colour="text"))
    if test := outlook.test:
        rule = outlook.rule(test.rival)
        naive = onward(outlook.naive(test.rival))
        marks.append(Line(ahead, naive, width=1.2, dashed=True, colour="second", label=rule[0].upper() + rule[1:]))
    marks.append(Line(ahead, onward(outlook.predicted), label=tr("Forecast")))
    title = caption.title(series.name) if caption else series.name
    return Plot(title, axis, Axis(title), marks, caption=outlook.verdict)


def _axis(moments: np.ndarray, name: str) -> tuple[np.ndarray, Axis]:
    """Where each moment lies along the axis, and that axis."""
    if moments.dtype.kind != "M":
        return moments, Axis(name)
    dates = pd.DatetimeIndex(moments)
    years = (dates.year + (dates.day_of_year - 1) / 366).to_numpy()
    if np.ptp(years) >= YEARS_FOR_TICKS:
        ticks = {year: f"{year:.0f}" for year in round_numbers(years[0], years[-1], 2 * TICKS) if year % 1 == 0}
        return years, Axis(name, ticks=ticks)
    style = "%Y-%m-%d" if (dates == dates.normalize()).all() else "%Y-%m-%d %H:%M"
    named = (
        np.linspace(0, len(dates) - 1, 2 * TICKS + 1)[1::2].astype(int).tolist()
    )  # none at the ends, where it would be cut
    return np.arange(float(len(dates))), Axis(name, ticks={float(at): dates[at].strftime(style) for at in named})
