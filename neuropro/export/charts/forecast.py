"""A series, continued."""

import numpy as np

from neuropro.engine.analysis.forecast import Forecast
from neuropro.language import tr
from neuropro.plots import Axis, Line, Mark, Plot, Points

PAST = 200  # values; more would squeeze the forecast into a corner


def continued(forecast: Forecast) -> Plot:
    shown = max(PAST, 2 * len(forecast.future))
    history, checked, last = forecast.history[-shown:], forecast.checked[-shown:], forecast.history[-1]
    past, ahead = np.arange(1 - len(history), 1), np.arange(len(forecast.future) + 1)
    marks: list[Mark] = [Line(past, history, width=1.5, colour="muted", label=tr("The series"))]
    if (held := ~np.isnan(checked)).any():
        marks.append(Points(past[held], checked[held], size=6, colour="good", label=tr("Forecasts of the hold-out")))
    marks += [
        Line(ahead, np.append(last, forecast.future), label=tr("Forecast")),
        Line(ahead, np.full(len(ahead), last), dashed=True, colour="second", label=tr("Same as the last value")),
    ]
    return Plot(forecast.name, Axis(tr("Steps from the last value")), Axis(forecast.name), marks)
