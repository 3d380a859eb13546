"""The report's plots, as SVG."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from neuropro.engine.analysis.testing import ROLES, OutputTest
from neuropro.engine.coding import StateCode
from neuropro.engine.findings import Findings
from neuropro.engine.split import Role
from neuropro.export import svg
from neuropro.export.svg import brief, clipped, shape, text, text_width
from neuropro.language import tr

WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM = 350, 300, 56, 14, 42
MOST_POINTS = 800  # of each set of rows
COLOURS = (svg.BLUE, svg.VERMILION, svg.GREEN, svg.PURPLE, svg.ORANGE, svg.SKY)
_ROLE_COLOURS = {Role.TRAINING: "#A9B2BB", Role.VALIDATION: svg.ORANGE, Role.NEW: svg.GREEN, Role.HOLDOUT: svg.BLUE}

Span = tuple[float, float]


def _span(*values: Sequence[float] | np.ndarray) -> Span:
    low, high = float(min(map(np.min, values))), float(max(map(np.max, values)))
    pad = 0.04 * (high - low) or 0.1 * abs(low) or 1.0
    return low - pad, high + pad


def _ticks(low: float, high: float) -> list[float]:
    unit = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 6.5)
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


class _Plot:
    def __init__(
        self, across: Span, up: Span, x_title: str, y_title: str, x_ticks: Mapping[float, str] | None = None
    ) -> None:
        self.across, self.up, self.keys = across, up, list[tuple[str, str]]()
        right, bottom = WIDTH - RIGHT, HEIGHT - BOTTOM
        self.parts = [
            text((LEFT + right) / 2, HEIGHT - 10, clipped(x_title, 48)),
            text(0, 0, clipped(y_title, 40), transform=f"translate(10 {bottom / 2 + 4}) rotate(-90)"),
        ]
        for tick, words in (x_ticks or {tick: brief(tick, 7) for tick in _ticks(*across)}).items():
            self.line([tick, tick], up, "#EBEEF1", 1)
            self.parts.append(text(self._points([tick], up[:1])[0][0], bottom + 11, words, 10.5, fill=svg.MUTED))
        for tick in _ticks(*up):
            self.line(across, [tick, tick], "#EBEEF1", 1)
            self.parts.append(
                text(LEFT - 5, self._points(across[:1], [tick])[0][1], brief(tick, 7), 10.5, "end", svg.MUTED)
            )
        self.parts.append(
            shape("rect", x=LEFT, y=8, width=right - LEFT, height=bottom - 8, fill="none", stroke=svg.MUTED)
        )

    def _points(self, xs: Sequence[float] | np.ndarray, ys: Sequence[float] | np.ndarray) -> list[list[float]]:
        across, up = np.interp(xs, self.across, (LEFT, WIDTH - RIGHT)), np.interp(ys, self.up, (HEIGHT - BOTTOM, 8))
        return np.column_stack([across, up]).round(1).tolist()

    def line(
        self,
        xs: Sequence[float] | np.ndarray,
        ys: Sequence[float] | np.ndarray,
        colour: str,
        width: float = 1.8,
        dashed: bool = False,
    ) -> None:
        points = " ".join(dict.fromkeys(f"{x:g},{y:g}" for x, y in self._points(xs, ys)))
        dashes = "4 3" if dashed else None
        self.parts.append(
            shape("polyline", points=points, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes)
        )

    def dots(
        self, xs: Sequence[float] | np.ndarray, ys: Sequence[float] | np.ndarray, colour: str, radius: float = 2.2
    ) -> None:
        circles = "".join(shape("circle", cx=x, cy=y, r=radius) for x, y in self._points(xs, ys))
        self.parts.append(shape("g", circles, fill=colour, fill_opacity=0.75))

    def finished(self) -> str:
        """With the key below."""
        x, y = float(LEFT), HEIGHT + 10
        for colour, words in self.keys:
            width = text_width(words, 11) + 22
            x, y = (LEFT, y + 16) if x + width > WIDTH + 10 and x > LEFT else (x, y)
            self.parts += [shape("circle", cx=x + 4, cy=y, r=4, fill=colour), text(x + 12, y, words, 11, "start")]
            x += width
        return svg.document(WIDTH, y + 10, self.parts)


def predictions(output: OutputTest, tolerance: float, *, errors: bool = False) -> str:
    """Predicted against actual, or the errors against the predictions, between the lines of the tolerance."""
    sets = {role: rows for role in _ROLE_COLOURS if len(rows := output.rows(role))}
    rows, name = np.concatenate(list(sets.values())), clipped(output.code.name, 24)
    value, predicted = tr("{name}: value").format(name=name), tr("{name}: prediction").format(name=name)
    if errors:
        xs, ys, across = output.predicted, output.measure, _span(output.predicted[rows])
        plot = _Plot(across, _span(ys[rows], [-tolerance, tolerance]), predicted, tr("{name}: error").format(name=name))
    else:
        xs, ys, across = output.actual, output.predicted, _span(output.actual[rows], output.predicted[rows])
        plot = _Plot(across, across, value, predicted)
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
    plot = _Plot((-0.02, 1.02), (-0.02, 1.02), tr("1 − specificity"), tr("Sensitivity"))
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
    across = _span(xs)
    marks = {math.log10(n): str(n) for k in range(6) for n in (10**k, 2 * 10**k, 5 * 10**k)}
    ticks = {x: words for x, words in marks.items() if across[0] <= x <= across[1]} or {xs[0]: brief(sizes[0])}
    linear = [findings.linear] if np.isfinite(findings.linear) else []
    scores = np.nan_to_num(scores)
    plot = _Plot(across, _span([*scores, *linear]), tr("Weights"), tr("Cross-validated score"), ticks)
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
