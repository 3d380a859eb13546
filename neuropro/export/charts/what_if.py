"""One case: what each input contributed, and how the answer would move with each."""

from collections.abc import Mapping

import numpy as np

from neuropro.engine.analysis.what_if import Contributions, Curve, WhatIf
from neuropro.engine.data.coding import Code, NumberCode
from neuropro.export.svg import brief, clipped
from neuropro.language import tr
from neuropro.plots import Axis, Limits, Line, Mark, Panels, Plot, Points, Stripe, Vertical, ranking, span

MOST_BARS, MOST_PANELS, MOST_LINES, MOST_TICKS = 10, 24, 6, 4
NEGLIGIBLE = 1e-4  # of the largest contribution: less is rounding error
NUDGE = 0.12  # between the points of one state, as equal values would hide each other


def contribution_bars(case: WhatIf, contributions: Contributions) -> Plot:
    def named(name: str) -> str:
        value = case.case.get(name)
        if value is None:
            return name
        return f"{clipped(name, 20)} = {value if isinstance(value, str) else brief(value, 6)}"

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


def response_curves(case: WhatIf, output: int, contributions: Contributions, touched: str = "") -> Panels:
    """Of very many inputs, those that contributed most are drawn, and the `touched` one."""
    code, shares = case.network.outputs.codes[output], contributions.shares
    wanted = sorted(shares, key=lambda name: (name != touched, -abs(shares[name])))[:MOST_PANELS]
    curves = {field: case.curve(output, field) for field in case.network.used_inputs if field.name in wanted}
    title = tr("{measure} as one input changes").format(measure=clipped(code.measure_title, 50))
    if not curves:
        return Panels(title, ())
    lines, bounds = code.measure_lines, code.measure_range or ()
    reach = np.max([curve.ys.max(axis=1) for curve in curves.values()], axis=0)
    highest = sorted(lines, key=lambda line: -reach[line])[:MOST_LINES]
    lines = {line: name for line, name in lines.items() if line in highest}
    limits = span(bounds, *(curve.ys[list(lines)] for curve in curves.values()))
    return Panels(title, [_panel(field, curve, lines, limits) for field, curve in curves.items()])


def _panel(field: Code, curve: Curve, lines: Mapping[int, str], limits: Limits) -> Plot:
    here = [int(np.searchsorted(curve.xs, curve.at))]
    marks: list[Mark] = [Vertical(curve.at)]
    if isinstance(field, NumberCode):
        across, outside = Axis(field.name), tr("outside the training range")
        sides = (curve.xs[0], field.low), (field.high, curve.xs[-1])
        marks += [Stripe(left, right, colour="second", label=outside) for left, right in sides]
    else:
        named = range(len(field.states)) if len(field.states) <= MOST_TICKS else here
        ticks = {float(state): clipped(field.states[state], max(24 // len(named), 6)) for state in named}
        across = Axis(field.name, (-0.5, len(field.states) - 0.5), ticks=ticks)
    for place, (line, name) in enumerate(lines.items()):
        xs, ys = curve.xs, curve.ys[line]
        if isinstance(field, NumberCode):
            marks.append(Line(xs, ys, colour=place, label=name))
        else:
            xs = xs + NUDGE * (place - (len(lines) - 1) / 2)
            marks.append(Points(xs, ys, size=5, colour=place, label=name))
        marks.append(Points(xs[here], ys[here], size=9, colour=place))
    return Plot("", across, Axis(limits=limits), marks)
