"""The report's plots, as SVG."""

import math
from collections.abc import Mapping

import numpy as np

from neuropro.engine.analysis.testing import ROLES, OutputTest
from neuropro.engine.data.coding import StateCode
from neuropro.engine.data.split import Role
from neuropro.engine.findings import Findings
from neuropro.export import svg
from neuropro.export.axes import Axes, span
from neuropro.export.svg import COLOURS, brief, clipped, shape, text, text_width
from neuropro.language import tr

MOST_POINTS = 800  # of each set of rows
_ROLE_COLOURS = {Role.TRAINING: "#A9B2BB", Role.VALIDATION: svg.ORANGE, Role.NEW: svg.GREEN, Role.HOLDOUT: svg.BLUE}


def predictions(output: OutputTest, tolerance: float, *, errors: bool = False) -> str:
    """Predicted against actual, or the errors against the predictions, between the lines of the tolerance."""
    sets = {role: rows for role in _ROLE_COLOURS if len(rows := output.rows(role))}
    rows, name = np.concatenate(list(sets.values())), clipped(output.code.name, 24)
    value, predicted = tr("{name}: value").format(name=name), tr("{name}: prediction").format(name=name)
    if errors:
        xs, ys, across = output.predicted, output.measure, span(output.predicted[rows])
        plot = Axes(across, span(ys[rows], [-tolerance, tolerance]), predicted, tr("{name}: error").format(name=name))
    else:
        xs, ys, across = output.actual, output.predicted, span(output.actual[rows], output.predicted[rows])
        plot = Axes(across, across, value, predicted)
    for role, own in sets.items():
        shown = own[:: 1 + len(own) // MOST_POINTS]
        plot.dots(xs[shown], ys[shown], _ROLE_COLOURS[role])
        plot.keys.insert(0, (_ROLE_COLOURS[role], tr(ROLES[role])))
    for shift in (0, -tolerance, tolerance):
        ends = np.array(across if errors else (across[0] - min(shift, 0), across[1] - max(shift, 0)))
        plot.line(ends, ends * (not errors) + shift, svg.INK, 0.9, dashed=bool(shift))
    return plot.finished()


def roc(output: OutputTest, role: Role) -> str:
    """Each class against the rest; of two classes, the second; of many, the commonest."""
    code = output.code
    assert isinstance(code, StateCode)
    plot = Axes((-0.02, 1.02), (-0.02, 1.02), tr("1 − specificity"), tr("Sensitivity"))
    plot.line([0, 1], [0, 1], svg.MUTED, 0.9, dashed=True)
    states = [1] if len(code.states) == 2 else sorted(np.argsort(code.counts)[-len(COLOURS) :].tolist())
    for state, colour in zip(states, COLOURS, strict=False):
        false, true, area = output.roc(role, state)
        if area == area:
            plot.line(false, true, colour)
            plot.keys.append((colour, f"{clipped(code.states[state], 22)}: {brief(area)}"))
    return plot.finished()


def score_by_size(findings: Findings) -> str:
    sizes, scores = np.array([(point.weights, point.score) for point in findings.points]).T
    xs = np.log10(np.maximum(sizes, 1))
    across = span(xs)
    marks = {math.log10(n): str(n) for k in range(6) for n in (10**k, 2 * 10**k, 5 * 10**k)}
    ticks = {x: words for x, words in marks.items() if across[0] <= x <= across[1]} or {xs[0]: brief(sizes[0])}
    linear = [findings.linear] if np.isfinite(findings.linear) else []
    scores = np.nan_to_num(scores)
    plot = Axes(across, span([*scores, *linear]), tr("Weights"), tr("Cross-validated score"), x_ticks=ticks)
    for level in linear:
        plot.line(across, [level, level], svg.MUTED, 1, dashed=True)
        plot.keys.append((svg.MUTED, tr("Linear model")))
    plot.line(xs, scores, svg.BLUE)
    plot.dots(xs, scores, svg.BLUE)
    plot.dots([xs[findings.chosen]], [scores[findings.chosen]], svg.VERMILION, 5.5)
    plot.keys.append((svg.VERMILION, tr("This formula")))
    return plot.finished()


def bars(values: Mapping[str, float]) -> str:
    """Values from 0 to 1, the largest first."""
    left, parts = max(text_width(clipped(name)) for name in values) + 10, []
    for row, (name, value) in enumerate(sorted(values.items(), key=lambda item: -item[1])):
        y = 13 + 22 * row
        parts += [
            text(left - 8, y, clipped(name), anchor="end"),
            shape("rect", x=left, y=y - 7, width=max(340 * value, 0.5), height=14, fill=svg.BLUE),
            text(left + 340 * value + 6, y, brief(round(value, 2)), 11, "start", svg.MUTED),
        ]
    return svg.document(round(left + 380), 22 * len(values) + 4, parts)
