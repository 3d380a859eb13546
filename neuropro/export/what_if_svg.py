"""One case as a figure: what each input contributed, and how the answer would move with each."""

from collections.abc import Iterator

import numpy as np

from neuropro.engine.analysis.what_if import Contributions, Curve, WhatIf
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.export.axes import Axes, Span, key, span
from neuropro.export.svg import (
    BLUE,
    COLOURS,
    MUTED,
    ORANGE,
    VERMILION,
    brief,
    clipped,
    document,
    shape,
    text,
    text_width,
)
from neuropro.language import tr

MOST_BARS, MOST_CURVES = 10, 24
BAR, PANEL_WIDTH, PANEL_HEIGHT = 19, 185, 148


def _title(y: float, words: str) -> str:
    return text(4, y, words, 13, "start", font_weight="bold")


def _bars(case: WhatIf, shares: dict[str, float], top: float, width: float) -> Iterator[str]:
    def named(name: str) -> str:
        value = case.case.get(name)
        shown = clipped(value, 18) if isinstance(value, str) else None if value is None else brief(value, 6)
        return clipped(name) + ("" if shown is None else f" = {shown}")

    left = max(text_width(named(name)) for name in shares) + 8
    low, high = min(0, *shares.values()), max(0, *shares.values())
    scale, largest = (width - left - 120) / (high - low or 1), max(-low, high)
    zero = left + 56 * (low < 0) + 8 - low * scale
    for row, (name, share) in enumerate(shares.items()):
        y, end = top + BAR * (row + 0.5), zero + share * scale
        words = "0" if abs(share) <= 1e-4 * largest else "+" * (share > 0) + brief(share, 3 if abs(share) > 1 else 2)
        yield text(left, y, named(name), anchor="end")
        yield shape(
            "rect", x=min(zero, end), y=y - 6.5, width=abs(end - zero), height=13, fill=BLUE if share > 0 else VERMILION
        )
        yield text(end + (-5 if share < 0 else 5), y, words, 11, "end" if share < 0 else "start", MUTED)
    yield shape("path", d=f"M{zero:.1f} {top}v{BAR * len(shares)}", stroke=MUTED, stroke_width=0.8)


def _panel(code: Code, curve: Curve, lines: dict[int, str], up: Span, size: tuple[float, float]) -> str:
    """`lines` holds the colour of each line that is drawn."""
    at, width = int(np.searchsorted(curve.xs, curve.at)), size[0]
    if isinstance(code, NumberCode):
        axes = Axes(span(curve.xs), up, code.name, size=size)
        axes.shade(curve.xs[0], code.low, ORANGE)
        axes.shade(code.high, curve.xs[-1], ORANGE)
    else:
        named = range(len(code.states)) if len(code.states) <= 6 else [at]
        ticks = {
            float(place): clipped(code.states[place], max(int((width - 40) / 5.2 / len(named)), 4)) for place in named
        }
        axes = Axes((-0.5, len(code.states) - 0.5), up, code.name, x_ticks=ticks, size=size)
    axes.line([curve.at, curve.at], up, MUTED, 0.9, dashed=True)
    for place, (line, colour) in enumerate(lines.items()):
        xs, ys = curve.xs, curve.ys[line]
        if isinstance(code, NumberCode):
            axes.line(xs, ys, colour)
        else:
            xs = xs + 0.12 * (place - (len(lines) - 1) / 2)  # side by side, as equal values would hide each other
            axes.dots(xs, ys, colour, 2.6)
        axes.dots(xs[at : at + 1], ys[at : at + 1], colour, 4.2, 1)
    return "".join(axes.parts)


def _largest(contributions: Contributions) -> dict[str, float]:
    ranked = sorted(contributions.shares.items(), key=lambda item: -abs(item[1]))
    if len(ranked) <= MOST_BARS:
        return dict(ranked)
    return dict(ranked[: MOST_BARS - 1]) | {tr("the other inputs"): sum(share for _, share in ranked[MOST_BARS - 1 :])}


def picture(case: WhatIf, output: int, width: float = 760, touched: str = "") -> str:
    """Of very many inputs, curves are drawn for those that contributed most and for the `touched` one."""
    code, contributions = case.network.outputs.codes[output], case.contributions(output)
    shares, (start, end) = (
        _largest(contributions),
        (brief(own, 4) for own in (contributions.typical, contributions.own)),
    )
    way = tr("{measure}: {typical} in the typical case, {own} in this one.")
    parts = [
        _title(
            12,
            tr("What each input contributed") if contributions.exact else tr("What each input contributed, estimated"),
        ),
        text(4, 30, way.format(measure=clipped(contributions.measure, 50), typical=start, own=end), 12, "start", MUTED),
        *_bars(case, shares, 42, min(width, 760)),
    ]
    wanted = sorted(contributions.shares, key=lambda name: (name != touched, -abs(contributions.shares[name])))
    curves = {one: case.curve(output, one) for one in case.network.used_inputs if one.name in wanted[:MOST_CURVES]}
    reach = np.max([curve.ys.max(axis=1) for curve in curves.values()], axis=0)
    lines = dict(zip(sorted(np.argsort(-reach, kind="stable")[: len(COLOURS)].tolist()), COLOURS, strict=False))
    if isinstance(code, StateCode) and len(code.states) == 2:
        lines = {1: BLUE}  # the other is its mirror image
    top = 42.0 + BAR * len(shares) + 20
    parts.append(_title(top, tr("{measure} as one input changes").format(measure=clipped(case.measure(output), 50))))
    top += 10
    if isinstance(code, StateCode):
        names, top = key([(colour, clipped(code.states[line])) for line, colour in lines.items()], 4, top + 8, width)
        parts += names
    up = span(
        *(curve.ys[list(lines)] for curve in curves.values()),
        *[(0, 1)] * (isinstance(code, StateCode) and bool(code.gain)),
    )
    rows = -(-len(curves) // max(int(width // PANEL_WIDTH), 1))
    columns = -(-len(curves) // rows)
    own_width, own_height = size = min(width / columns, 380), PANEL_HEIGHT if rows > 1 else 1.4 * PANEL_HEIGHT
    for index, (one, curve) in enumerate(curves.items()):
        place = f"translate({own_width * (index % columns):.0f} {top + own_height * (index // columns):.0f})"
        parts.append(shape("g", _panel(one, curve, lines, up, size), transform=place))
    return document(round(width), round(top + own_height * rows), parts)
