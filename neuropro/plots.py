"""A plot described as data. The window draws it with pyqtgraph and files with Matplotlib, so both show the same thing.

    Plot(tr("Residuals"), Axis(tr("Prediction")), Axis(tr("Error")), (Points(predicted, errors), Horizontal(0)))

Texts are plain and already translated; the drawers shorten and escape them. A mark with a `label` enters the legend.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np

Numbers = Sequence[float] | np.ndarray
Limits = tuple[float, float]
# A part to play, which a theme or paper turns into a colour; or the place in a series of classes, from 0.
Colour = Literal["main", "second", "good", "bad", "other", "text", "muted", "faint"] | int
Shape = Literal["circle", "square", "triangle", "diamond", "star", "pentagon", "wedge"]

SHAPES: tuple[Shape, ...] = ("circle", "square", "triangle", "diamond", "star", "pentagon", "wedge")
MARGIN = 0.05  # of the marks' range, left free at each end of an axis


@dataclass(frozen=True, eq=False)
class Mark:
    """Something drawn. Later marks cover earlier ones."""

    _: KW_ONLY
    label: str = ""
    colour: Colour = "main"

    def extent(self) -> tuple[Numbers, Numbers]:
        """The values that each axis must show."""
        return (), ()


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """Broken at NaN. With `steps`, each y holds until the next x, as in a survival curve."""

    x: Numbers
    y: Numbers
    _: KW_ONLY
    width: float = 2
    dashed: bool = False
    steps: bool = False

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y

    def corners(self) -> tuple[np.ndarray, np.ndarray]:
        x, y = np.asarray(self.x, float), np.asarray(self.y, float)
        return (x.repeat(2)[1:], y.repeat(2)[:-1]) if self.steps else (x, y)


@dataclass(frozen=True, eq=False)
class Points(Mark):
    x: Numbers
    y: Numbers
    _: KW_ONLY
    shape: Shape = "circle"
    size: float = 7  # across, in pixels
    hollow: bool = False

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """A tint between two curves, such as a confidence interval."""

    x: Numbers
    low: Numbers
    high: Numbers
    _: KW_ONLY
    steps: bool = False

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, np.append(self.low, self.high)

    def outline(self) -> tuple[np.ndarray, np.ndarray]:
        """The polygon around it, without the places where an end is unknown."""
        known = np.isfinite(self.x) & np.isfinite(self.low) & np.isfinite(self.high)
        x, low, high = (np.asarray(values, float)[known] for values in (self.x, self.low, self.high))
        (xs, lows), (_, highs) = (Line(x, y, steps=self.steps).corners() for y in (low, high))
        return np.append(xs, xs[::-1]), np.append(lows, highs[::-1])


@dataclass(frozen=True, eq=False)
class Stripe(Mark):
    """A tint from the top to the bottom, between two values of x."""

    left: float
    right: float

    def extent(self) -> tuple[Numbers, Numbers]:
        return (self.left, self.right), ()


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    """From 0 to each value. `texts` are written at their ends."""

    places: Numbers
    values: Numbers
    _: KW_ONLY
    thickness: float = 0.74  # in the units of `places`
    horizontal: bool = False
    texts: Sequence[str] = ()

    def extent(self) -> tuple[Numbers, Numbers]:
        sides = np.add.outer(self.places, (-self.thickness / 2, self.thickness / 2)).ravel()
        ends = np.append(self.values, 0)
        return (ends, sides) if self.horizontal else (sides, ends)


@dataclass(frozen=True, eq=False)
class ErrorBars(Mark):
    """An interval at each place."""

    places: Numbers
    low: Numbers
    high: Numbers
    _: KW_ONLY
    horizontal: bool = False

    def extent(self) -> tuple[Numbers, Numbers]:
        ends, places = np.column_stack([self.low, self.high]).ravel(), np.repeat(self.places, 2)
        return (ends, places) if self.horizontal else (places, ends)


@dataclass(frozen=True, eq=False)
class Reference(Mark):
    """A thin line right across the plot."""

    _: KW_ONLY
    colour: Colour = "muted"
    dashed: bool = True


@dataclass(frozen=True, eq=False)
class Horizontal(Reference):
    y: float

    def extent(self) -> tuple[Numbers, Numbers]:
        return (), (self.y,)


@dataclass(frozen=True, eq=False)
class Vertical(Reference):
    x: float

    def extent(self) -> tuple[Numbers, Numbers]:
        return (self.x,), ()


@dataclass(frozen=True, eq=False)
class Diagonal(Reference):
    """y = x + shift."""

    shift: float = 0


@dataclass(frozen=True, eq=False)
class Text(Mark):
    """Words on the given `side` of a place."""

    x: float
    y: float
    text: str
    _: KW_ONLY
    side: Literal["centre", "left", "right", "above", "below"] = "centre"
    colour: Colour = "text"

    def extent(self) -> tuple[Numbers, Numbers]:
        return (self.x,), (self.y,)


@dataclass(frozen=True, eq=False)
class Grid(Mark):
    """`values[i, j]` belongs to `x[i]` and `y[j]`, which rise evenly. NaN is left blank."""

    x: Numbers
    y: Numbers
    values: np.ndarray

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y


@dataclass(frozen=True, eq=False)
class Heat(Grid):
    """A surface in colours, with numbered contour lines. `label` names what it shows."""


@dataclass(frozen=True, eq=False)
class Regions(Grid):
    """Each value is a class, tinted in that colour of the series, with borders between them."""


@dataclass(frozen=True)
class Axis:
    label: str = ""
    limits: Limits | None = None  # exact, and high to low for an axis that runs backwards; else it fits the marks
    _: KW_ONLY
    log: bool = False  # marks and limits still hold the values themselves
    ticks: Mapping[float, str] | None = None  # in place of round numbers
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    x: Axis = Axis()
    y: Axis = Axis()
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    caption: str = ""  # how to read it: under the figure in a report, and a tip in the window
    lines: int = 0  # lines of text that it needs from top to bottom, as a ranking does; else it takes the usual shape

    def limits(self) -> tuple[Limits, Limits]:
        """What each axis shows."""
        extents = [mark.extent() for mark in self.marks]
        return _limits(self.x, [x for x, _ in extents]), _limits(self.y, [y for _, y in extents])


@dataclass(frozen=True, eq=False)
class Panels:
    """Several plots as one figure, under one title and with one legend."""

    title: str
    plots: Sequence[Plot]
    caption: str = ""


def _limits(axis: Axis, extents: Sequence[Numbers]) -> Limits:
    if axis.limits and 0 < abs(axis.limits[1] - axis.limits[0]) < np.inf:  # they may come from values that are NaN
        return axis.limits
    values = np.concatenate([np.zeros(0), *extents])
    values = np.log10(values[values > 0]) if axis.log else values
    low, high = span(values)
    return (10**low, 10**high) if axis.log else (low, high)


def span(*values: Numbers) -> Limits:
    """Limits that hold all the finite values, with a margin. For plots or axes that share a scale."""
    known = np.concatenate([np.zeros(0), *map(np.ravel, values)])
    known = known[np.isfinite(known)]
    if not len(known):
        return 0.0, 1.0
    low, high = float(known.min()), float(known.max())
    constant = high - low <= 1e-12 * abs(low)
    margin = (0.1 * abs(low) or 1.0) if constant else MARGIN * (high - low)
    return low - margin, high + margin


def round_numbers(low: float, high: float, most: int) -> list[float]:
    """Evenly spaced, within these limits, with at most so many steps between them."""
    if not low < high:
        return []
    unit = 10.0 ** np.floor(np.log10((high - low) / most))
    step = next((unit * factor for factor in (1, 2, 5) if (high - low) / (unit * factor) <= most), 10 * unit)
    return [float(k * step) for k in np.arange(np.ceil(low / step), np.floor(high / step) + 1)]


def thinned(values: np.ndarray, most: int) -> np.ndarray:
    """At most so many, evenly spread, with the first and the last."""
    return values if len(values) <= most else values[np.linspace(0, len(values) - 1, most).astype(int)]


def ranking(
    title: str, values: Mapping[str, float], texts: Sequence[str], axis: Axis = Axis(), caption: str = ""
) -> Plot:
    """A horizontal bar for each name, from the top down, with its text at the end. Negative bars are set apart."""
    lengths, words = np.array(list(values.values()), float), np.array(texts, object)
    sides: dict[Colour, np.ndarray] = {"main": np.flatnonzero(lengths >= 0), "bad": np.flatnonzero(lengths < 0)}
    marks = [
        Bars(rows, lengths[rows], horizontal=True, texts=list(words[rows]), colour=colour)
        for colour, rows in sides.items()
        if len(rows)
    ]
    names = Axis(limits=(len(values) - 0.4, -0.6), ticks={float(row): name for row, name in enumerate(values)})
    return Plot(title, axis, names, marks, caption=caption, lines=len(values))
