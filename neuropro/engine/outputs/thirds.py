"""Kaplan-Meier curves of the rows in thirds of the predicted risk."""

import numpy as np

from neuropro.engine.outputs.scores import Sample
from neuropro.engine.statistics.survival import KaplanMeier
from neuropro.language import phrase, tr
from neuropro.plots import Axis, Band, Colour, Line, Mark, Plot, Vertical

THIRDS: dict[str, Colour] = {phrase("low risk"): "good", phrase("middle risk"): "second", phrase("high risk"): "bad"}


def curves_by_thirds(sample: Sample, time: str, horizon: float, rows: str) -> Plot:
    """For a sample of a survival output. `time` names its field of follow-up, and `rows` its rows."""
    risks, marks = sample.measures[0], list[Mark]()
    thirds = np.searchsorted(np.quantile(risks, (1 / 3, 2 / 3)), risks)
    for third, (title, colour) in enumerate(THIRDS.items()):
        if len(values := sample.actual[thirds == third]):
            curve = KaplanMeier.of(np.abs(values), values > 0)
            times = [0, *curve.times, np.abs(values).max()]
            shares, low, high = ([1, *line, [1, *line][-1]] for line in (curve.survival, *curve.band()))
            marks.append(Band(times, low, high, steps=True, colour=colour))
            marks.append(Line(times, shares, steps=True, colour=colour, label=f"{tr(title)} ({len(values)})"))
    axes = Axis(time), Axis(tr("Share without the event"), (-0.02, 1.02))
    caption = tr("By thirds of the predicted risk, with 95% intervals. Rows: {rows}.").format(rows=rows)
    return Plot(tr("Kaplan–Meier curves"), *axes, (*marks, Vertical(horizon)), caption=caption)
