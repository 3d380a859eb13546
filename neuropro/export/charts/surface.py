"""One output over two inputs: contours for two numbers, and a line for each state where an input is qualitative."""

from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.surface import Surface
from neuropro.engine.data.coding import StateCode
from neuropro.export.charts.what_if import MOST_LINES, NUDGE, measured_points, state_axis
from neuropro.export.svg import brief, clipped
from neuropro.language import tr
from neuropro.plots import Axis, Heat, Line, Mark, Plot, Points, Text, Vertical

STIPPLES = 40  # along each axis, where there are no data
MOST_VALUES = 16  # that are written beside points
EDGE = 0.025  # of each range, so that rows at its ends are drawn whole


def response_surface(surface: Surface) -> Plot:
    across, up = surface.axes
    if across.qualitative and not up.qualitative:
        surface = surface.transposed()
    title = tr("{measure} over {x} and {y}").format(
        measure=clipped(surface.measure, 40), x=clipped(across.name, 24), y=clipped(up.name, 24)
    )
    plot = _interaction(surface) if surface.axes[1].qualitative else _contours(surface)
    plot = surface.case.network.legend.captioned(plot)
    return replace(plot, title=title, caption=tr("The other inputs keep the values of the case."))


def _contours(surface: Surface) -> Plot:
    xs, ys, rows = surface.xs, surface.ys, surface.rows
    marks: list[Mark] = [Heat(xs, ys, surface.values, label=surface.output.measure_title)]
    stride = -(-len(xs) // STIPPLES)
    columns, lines = np.nonzero(surface.remote[::stride, ::stride])
    if len(columns):
        marks.append(Points(xs[stride * columns], ys[stride * lines], size=2, colour="muted", label=tr("No data here")))
    # The colours that suit a white ground are lost on the surface.
    marks += [
        replace(points, colour="text", size=5, hollow=True)
        if points.colour == "faint"
        else replace(points, colour="bad", size=7)
        for points in measured_points(rows, *rows.inputs)
    ]
    marks += _measured_values(surface)
    x, y = (surface.case.position(code) for code in surface.axes)
    marks.append(Points([x], [y], shape="star", size=16, colour="text", label=tr("This case")))
    across, up = (
        Axis(code.name, (grid[0] - EDGE * np.ptp(grid), grid[-1] + EDGE * np.ptp(grid)))
        for code, grid in zip(surface.axes, (xs, ys), strict=True)
    )
    return Plot("", across, up, marks)


def _measured_values(surface: Surface) -> list[Text]:
    """The few points of an experiment carry their results; of repeated ones, the mean."""
    rows = surface.rows
    places, groups = np.unique(rows.inputs[:, rows.alike].T, axis=0, return_inverse=True)
    if surface.output.measure_range or not 0 < len(places) <= MOST_VALUES:
        return []
    means = np.bincount(groups, rows.measures[surface.line, rows.alike]) / np.bincount(groups)
    middle = surface.xs.mean()
    return [
        Text(x, y, brief(mean, 3), side="left" if x > middle else "right")
        for (x, y), mean in zip(places, means, strict=True)
    ]


def _interaction(surface: Surface) -> Plot:
    """The second input is qualitative. Of many states, the case's own and the commonest are drawn."""
    (across, by), rows = surface.axes, surface.rows
    assert isinstance(by, StateCode)
    ranked = sorted(range(len(by.states)), key=lambda state: (state != surface.case.position(by), -by.counts[state]))
    states = sorted(ranked[:MOST_LINES])
    marks: list[Mark] = [Vertical(surface.case.position(across))]
    for place, state in enumerate(states):
        nudge = NUDGE * (place - (len(states) - 1) / 2) * across.qualitative
        chosen, name = (
            rows.inputs[1] == state,
            f"{clipped(by.name, 20)} = {surface.case.space.caption(by.name).meaning(by.states[state])}",
        )
        xs, ys = surface.xs + nudge, surface.values[:, state]
        marks += [
            Points(rows.inputs[0, chosen] + nudge, rows.measures[surface.line, chosen], size=4, colour=place),
            Points(xs, ys, shape="diamond", size=13, colour=place, label=name)
            if across.qualitative
            else Line(xs, ys, colour=place, label=name),
        ]
    axis = state_axis(across) if isinstance(across, StateCode) else Axis(across.name)
    return Plot("", axis, Axis(surface.measure), marks)
