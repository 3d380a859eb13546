"""One case: what each input contributed, and how the answer would move with each."""

from collections.abc import Mapping, Sequence

import numpy as np

from neuropro.engine.analysis.what_if import Contributions, Curve, Measured, WhatIf
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.export.svg import brief, clipped
from neuropro.language import tr
from neuropro.plots import Axis, Limits, Line, Mark, Panels, Plot, Points, Stripe, Vertical, ranking, span

MOST_BARS, MOST_PANELS, MOST_LINES, MOST_TICKS = 10, 24, 6, 4
NEGLIGIBLE = 1e-4  # of the largest contribution: less is rounding error
LOW_RISK = 0.25  # curves that stay below it would lie flat on a scale that reaches the rows with the event
NUDGE = 0.12  # between the points of one state, as equal values would hide each other


def contribution_bars(case: WhatIf, contributions: Contributions) -> Plot:
    def named(name: str) -> str:
        value, caption = case.case.get(name), case.space.caption(name)
        if value is None:
            return caption.label or name
        text = caption.meaning(value) if isinstance(value, str) else brief(value, 6)
        return f"{clipped(caption.label or name, 20)} = {text}"

    ranked = sorted(contributions.shares.items(), key=lambda item: -abs(item[1]))
    if len(ranked) > MOST_BARS:
        ranked[MOST_BARS - 1 :] = [(tr("the other inputs"), sum(share for _, share in ranked[MOST_BARS - 1 :]))]
    least = NEGLIGIBLE * max((abs(share) for _, share in ranked), default=0)
    shares = {named(name): share if abs(share) > least else 0 for name, share in ranked}
    texts = ["+" * (share > 0) + brief(share, 3 if abs(share) > 1 else 2) for share in shares.values()]
    title = tr("What each input contributed") if contributions.exact else tr("What each input contributed, estimated")
    way = tr("{measure}: {typical} in the typical case, {own} in this one.").format(
        measure=clipped(contributions.measure, 36),
        typical=brief(contributions.typical, 4),
        own=brief(contributions.own, 4),
    )
    return ranking(title, shares, texts, Axis(way))


def swing_bars(case: WhatIf, output: int, contributions: Contributions) -> Plot:
    """For the typical case, to which nothing has contributed."""
    line = case.explained(output)[0]
    swings = {field.name: case.curve(output, field).swing(line) for field in case.space.asked}
    ranked = dict(sorted(swings.items(), key=lambda item: -item[1])[:MOST_BARS])
    way = tr("{measure}: its highest less its lowest, as one input changes.")
    axis = Axis(way.format(measure=clipped(contributions.measure, 36)))
    texts = [brief(swing, 3) for swing in ranked.values()]
    return case.network.legend.captioned(ranking(tr("How far each input can move the answer"), ranked, texts, axis))


def response_curves(case: WhatIf, output: int, contributions: Contributions, touched: str = "") -> Panels:
    """Of very many inputs, those that contributed most are drawn, and the `touched` one."""
    code, shares = case.network.outputs.codes[output], contributions.shares
    wanted = sorted(shares, key=lambda name: (name != touched, -abs(shares[name])))[:MOST_PANELS]
    curves = {field: case.curve(output, field) for field in case.space.asked if field.name in wanted}
    title = tr("{measure} as one input changes").format(measure=clipped(code.measure_title, 50))
    if not curves:
        return Panels(title, ())
    lines, bounds = code.measure_lines, code.measure_range or ()
    reach = np.max([np.nan_to_num(curve.ys).max(axis=1) for curve in curves.values()], axis=0)
    highest = sorted(lines, key=lambda line: -reach[line])[:MOST_LINES]
    lines = {line: name if len(lines) > 1 else "" for line, name in lines.items() if line in highest}
    dotted = list(lines) if len(lines) == 1 else []  # the rows of several classes would only make a blur
    if bounds and reach[list(lines)].max() < LOW_RISK:
        bounds, dotted = (0.0, 0.0), []
    drawn = [part for curve in curves.values() for part in (curve.ys[list(lines)], curve.rows.measures[dotted])]
    panels = (_panel(field, curve, lines, span(bounds, *drawn), bool(dotted)) for field, curve in curves.items())
    return Panels(title, [case.network.legend.captioned(panel, code.name) for panel in panels])


def measured_points(rows: Measured, x: np.ndarray, y: np.ndarray) -> list[Points]:
    """The rows that are like the case in the other inputs stand out."""
    if rows.alike.all():
        return [Points(x, y, size=5, colour="second", label=tr("Rows"))] if len(x) else []
    return [
        Points(x[~rows.alike], y[~rows.alike], size=4, colour="faint", label=tr("Other rows")),
        Points(x[rows.alike], y[rows.alike], size=5, colour="second", label=tr("Rows most like this case")),
    ]


def state_axis(field: StateCode, here: Sequence[int] = ()) -> Axis:
    """Of many states, only those of `here` are named, if any are given."""
    named = here if here and len(field.states) > MOST_TICKS else range(len(field.states))
    room = 24 if here else 96  # letters, for all the names
    ticks = {float(state): clipped(field.states[state], max(room // len(named), 6)) for state in named}
    return Axis(field.name, (-0.5, len(field.states) - 0.5), ticks=ticks)


def _panel(field: Code, curve: Curve, lines: Mapping[int, str], limits: Limits, with_rows: bool) -> Plot:
    here = [int(np.searchsorted(curve.xs, curve.at))]
    marks: list[Mark] = [Vertical(curve.at)]
    if isinstance(field, NumberCode):
        across, outside = Axis(field.name), tr("outside the training range")
        sides = (curve.xs[0], field.low), (field.high, curve.xs[-1])
        marks += [Stripe(left, right, colour="second", label=outside) for left, right in sides]
    else:
        across = state_axis(field, here)
    if with_rows and not np.isnan(curve.rows.measures).all():
        marks += measured_points(curve.rows, curve.rows.inputs[0], curve.rows.measures[next(iter(lines))])
    for place, (line, name) in enumerate(lines.items()):
        xs, ys = curve.xs, curve.ys[line]
        if isinstance(field, NumberCode):
            marks.append(Line(xs, ys, colour=place, label=name))
        else:
            xs = xs + NUDGE * (place - (len(lines) - 1) / 2)
            marks.append(Points(xs, ys, size=5, colour=place, label=name))
        marks.append(Points(xs[here], ys[here], size=9, colour=place))
    return Plot("", across, Axis(limits=limits), marks)
