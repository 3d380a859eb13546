"""A pair of axes to draw lines and dots in, as SVG."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from neuropro.export.svg import FAINT, MUTED, brief, clipped, document, shape, text, text_width

TOP, RIGHT, BOTTOM = 8, 14, 42

Span = tuple[float, float]
Numbers = Sequence[float] | np.ndarray


def span(*values: Numbers) -> Span:
    """With a margin around them all."""
    low, high = float(min(map(np.min, values))), float(max(map(np.max, values)))
    pad = 0.04 * (high - low) if high - low > 1e-12 * abs(low) else 0.1 * abs(low) or 1.0
    return low - pad, high + pad


def _ticks(ends: Span, most: float) -> dict[float, str]:
    low, high = ends
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next((unit * factor for factor in (1, 2, 5) if (high - low) / (unit * factor) <= most), 10 * unit)
    return {k * step: brief(k * step, 12) for k in range(math.ceil(low / step), math.floor(high / step) + 1)}


def key(items: Sequence[tuple[str, str]], left: float, top: float, width: float) -> tuple[list[str], float]:
    """Colours with their names, in as many lines as they need; and where the last line ends."""
    parts, x, y = [], left, top
    for colour, words in items:
        own = text_width(words, 11) + 22
        x, y = (left, y + 16) if x + own > width + 10 and x > left else (x, y)
        parts += [shape("circle", cx=x + 4, cy=y, r=4, fill=colour), text(x + 12, y, words, 11, "start")]
        x += own
    return parts, y + 10


class Axes:
    def __init__(
        self,
        across: Span,
        up: Span,
        x_title: str,
        y_title: str = "",
        *,
        x_ticks: Mapping[float, str] | None = None,
        size: tuple[float, float] = (350, 300),
    ) -> None:
        self.across, self.up, self.size, self.keys = across, up, size, list[tuple[str, str]]()
        self.right, self.bottom = size[0] - RIGHT, size[1] - BOTTOM
        y_ticks = _ticks(up, max(self.bottom / 38, 5))
        self.left = max(30, *(text_width(words, 10.5) + 8 for words in y_ticks.values())) + 22 * bool(y_title)
        self.parts = [text((self.left + self.right) / 2, size[1] - 12, clipped(x_title, int(size[0] / 7.5)))]
        if y_title:
            turn = f"translate(10 {(TOP + self.bottom) / 2:g}) rotate(-90)"
            self.parts.append(text(0, 0, clipped(y_title, 40), transform=turn))
        widest = max(text_width(words, 10.5) for words in _ticks(across, 5).values())
        for x, words in (x_ticks or _ticks(across, min(7, max(3, (self.right - self.left) / (widest + 10))))).items():
            self.line([x, x], up, FAINT, 1)
            self.parts.append(text(self._points([x], up[:1])[0][0], self.bottom + 11, words, 10.5, fill=MUTED))
        for y, words in y_ticks.items():
            self.line(across, [y, y], FAINT, 1)
            self.parts.append(text(self.left - 5, self._points(across[:1], [y])[0][1], words, 10.5, "end", MUTED))
        frame = {"x": self.left, "y": TOP, "width": self.right - self.left, "height": self.bottom - TOP}
        self.parts.append(shape("rect", "", **frame, fill="none", stroke=MUTED, stroke_width=0.8))

    def _points(self, xs: Numbers, ys: Numbers) -> list[list[float]]:
        across, up = np.interp(xs, self.across, (self.left, self.right)), np.interp(ys, self.up, (self.bottom, TOP))
        return np.column_stack([across, up]).round(1).tolist()

    def line(self, xs: Numbers, ys: Numbers, colour: str, width: float = 1.8, dashed: bool = False) -> None:
        points = " ".join(dict.fromkeys(f"{x:g},{y:g}" for x, y in self._points(xs, ys)))
        look = {"stroke": colour, "stroke_width": width, "stroke_dasharray": "4 3" if dashed else None}
        self.parts.append(shape("polyline", "", points=points, fill="none", **look))

    def dots(self, xs: Numbers, ys: Numbers, colour: str, radius: float = 2.2, opacity: float = 0.75) -> None:
        circles = "".join(shape("circle", cx=x, cy=y, r=radius) for x, y in self._points(xs, ys))
        self.parts.append(shape("g", circles, fill=colour, fill_opacity=opacity))

    def shade(self, low: float, high: float, colour: str) -> None:
        """From the top to the bottom, between two places across."""
        (left, _), (right, _) = self._points([low, high], self.up)
        if right > left:
            box = {"x": left, "y": TOP, "width": right - left, "height": self.bottom - TOP}
            self.parts.append(shape("rect", "", **box, fill=colour, fill_opacity=0.15))

    def finished(self) -> str:
        """A picture of its own, with the key below."""
        parts, end = key(self.keys, self.left, self.size[1] + 8, self.size[0])
        return document(self.size[0], end, self.parts + parts)
