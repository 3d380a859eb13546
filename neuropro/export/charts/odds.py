"""The forest plot of a regression."""

import numpy as np

from neuropro.engine.analysis.regression import Regression
from neuropro.export.svg import clipped
from neuropro.language import localized, tr
from neuropro.plots import Axis, ErrorBars, Plot, Points, Vertical

WIDEST = 100.0  # ratios and their intervals are cut off at this and at its inverse
MOST_TERMS = 40  # those of least p


def forest_plot(regression: Regression, ratio_title: str) -> Plot:
    shown = sorted(sorted(range(len(regression.terms)), key=regression.inference.p_value)[:MOST_TERMS])
    ratios = [regression.ratios[index] for index in shown]
    ends = np.reshape([(ratio.value, ratio.low, ratio.high) for ratio in ratios], (-1, 3))
    values, lows, highs = np.clip(ends, 1 / WIDEST, WIDEST).T
    names = [
        f"{clipped(term.name, 18)}: {term.states[0] if term.states else '+' + localized(term.change, 'g')}"
        for term in (regression.terms[index] for index in shown)
    ]
    rows = np.arange(float(len(shown)))
    marks = Vertical(1), ErrorBars(rows, lows, highs, horizontal=True), Points(values, rows, shape="square")
    axes = Axis(ratio_title, log=True), Axis(limits=(len(shown) - 0.4, -0.6), ticks=dict(zip(rows, names, strict=True)))
    caption = tr("Each term's ratio, with its 95% interval. An interval that crosses 1 leaves the effect in doubt.")
    return Plot(tr("Forest plot"), *axes, marks, caption=caption, lines=len(shown))
