"""A plot reduced to a few coloured shapes on linear axes. All that the window and the files must agree on is decided
here, so each of them only has to draw lines, points, polygons, words and an image."""

import colorsys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from neuropro import plots
from neuropro.export import svg
from neuropro.export.svg import brief, clipped
from neuropro.plots import Axis, Colour, Limits, Numbers, Plot

TINT = 0.18  # the opacity of bands and regions, under which lines and points stay clear
TEXT_ROOM = 0.25  # of an axis, which the words at a bar's end may need
MOST_KEYS = 16  # in a legend
CONTOURS = 12  # at most
CONTOUR_INK = "#34404B"  # dark enough for the darkest of the colours
GOLDEN_TURN = 0.381966  # of the colour wheel; however many hues are taken by this step, they stay apart
# Viridis without its darkest part, on which contour lines would be lost.
HEAT = np.array([(62, 104, 165), (42, 145, 150), (53, 183, 121), (144, 215, 67), (253, 231, 37)])


@dataclass(frozen=True)
class Palette:
    background: str
    parts: Mapping[str, str]
    series: tuple[str, ...]

    def __call__(self, colour: Colour) -> str:
        if isinstance(colour, str):
            return self.parts[colour]
        if colour < len(self.series):
            return self.series[colour]
        return _hex(255 * np.array(colorsys.hsv_to_rgb(colour * GOLDEN_TURN % 1, 0.75, 0.75)))


PAPER = Palette(
    svg.PAPER,
    {
        **{"main": svg.BLUE, "second": svg.ORANGE, "good": svg.GREEN, "bad": svg.VERMILION, "other": svg.PURPLE},
        **{"text": svg.INK, "muted": svg.MUTED, "faint": "#A9B2BB"},
    },
    (svg.BLUE, svg.ORANGE, svg.GREEN, svg.PURPLE, svg.VERMILION, svg.SKY, "#7A4A21", "#999933", "#5B2C9E", svg.INK),
)


class Stroke(NamedTuple):
    """Broken at NaN."""

    x: np.ndarray
    y: np.ndarray
    colour: str
    width: float
    dashed: bool = False


class Dots(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    colour: str
    shape: plots.Shape
    size: float
    hollow: bool = False

    @property
    def opacity(self) -> float:
        """In a crowd, points show through each other."""
        return 0.65 if len(self.x) > 30 and not self.hollow else 1


class Polygon(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    colour: str
    opacity: float


class Words(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    side: str


class Image(NamedTuple):
    """RGBA bytes by x, then y. The limits are the outer edges of the outer pixels."""

    pixels: np.ndarray
    x: Limits
    y: Limits


Shape = Stroke | Dots | Polygon | Words | Image
Key = tuple[str, Stroke | Dots | Polygon]  # a line of the legend, and a shape that looks like what it names


class Scale(NamedTuple):
    label: str
    limits: Limits
    ticks: dict[float, str] | None  # None leaves round numbers to the drawer, which knows how much room there is
    hidden: bool
    gridded: bool


class Scene(NamedTuple):
    x: Scale
    y: Scale
    shapes: list[Shape]
    legend: list[Key]


def tick_text(value: float) -> str:
    return brief(value, 12)


def compose(plot: Plot, palette: Palette) -> Scene:
    limits = plot.limits()
    shapes, legend = list[Shape](), list[Key]()
    for mark in plot.marks:
        parts = list(_shapes(mark, limits, palette))
        shapes += [_on_scales(part, plot) for part in parts]
        if isinstance(mark, plots.Heat):
            legend += _heat_keys(mark)
        elif mark.label and parts and isinstance(parts[0], Stroke | Dots | Polygon):
            legend.append((clipped(mark.label, 48), parts[0]))
    covered = any(isinstance(mark, plots.Grid) for mark in plot.marks)
    x, y = (_scale(axis, ends, covered) for axis, ends in zip((plot.x, plot.y), limits, strict=True))
    return Scene(x, y, shapes, shared_legend(legend))


def shared_legend(keys: Iterable[Key]) -> list[Key]:
    """Each name once."""
    return list(dict(keys).items())[:MOST_KEYS]


def _scale(axis: Axis, limits: Limits, covered: bool) -> Scale:
    ticks = None if axis.ticks is None else {place: clipped(text, 32) for place, text in axis.ticks.items()}
    if axis.log:
        ticks = {np.log10(place): text for place, text in (ticks or _log_ticks(*sorted(limits))).items()}
        limits = np.log10(limits[0]), np.log10(limits[1])
    if ticks:
        ticks = {place: text for place, text in ticks.items() if min(limits) <= place <= max(limits)}
    gridded = not (covered or axis.hidden or axis.ticks)
    return Scale(clipped(axis.label, 110), limits, ticks, axis.hidden, gridded)


def _log_ticks(low: float, high: float) -> dict[float, str]:
    decades = np.log10(high / low)
    if decades < 0.7:
        return {value: tick_text(value) for value in plots.round_numbers(low, high, 6)}
    powers = range(int(np.log10(low)) - 1, int(np.log10(high)) + 2, 1 + int(decades) // 7)
    values = [step * 10.0**power for power in powers for step in ((1,) if decades > 2.5 else (1, 2, 5))]
    return {value: tick_text(value) for value in values}


def _on_scales(shape: Shape, plot: Plot) -> Shape:
    """A logarithmic axis is drawn as a linear one of the logarithms. What is not finite becomes NaN."""

    def scaled(values: Numbers | float, axis: Axis) -> np.ndarray:
        with np.errstate(all="ignore"):
            places = np.log10(values) if axis.log else np.asarray(values, float)
        return np.where(np.isfinite(places), places, np.nan)

    if isinstance(shape, Image):
        return shape
    x, y = scaled(shape.x, plot.x), scaled(shape.y, plot.y)
    return shape._replace(x=float(x), y=float(y)) if isinstance(shape, Words) else shape._replace(x=x, y=y)


def _shapes(mark: plots.Mark, limits: tuple[Limits, Limits], palette: Palette) -> Iterator[Shape]:
    colour, (across, up) = palette(mark.colour), np.array(limits)
    match mark:
        case plots.Line():
            yield Stroke(*mark.corners(), colour, mark.width, mark.dashed)
        case plots.Points():
            yield Dots(np.asarray(mark.x), np.asarray(mark.y), colour, mark.shape, mark.size, mark.hollow)
        case plots.Band():
            yield Polygon(*mark.outline(), colour, TINT)
        case plots.Stripe() if mark.left < mark.right:
            yield Polygon(*_box((mark.left, mark.right), limits[1]), colour, TINT)
        case plots.Bars():
            yield from _bars(mark, limits, palette)
        case plots.ErrorBars():
            places = np.repeat(np.asarray(mark.places, float), 3)
            ends = np.column_stack([mark.low, mark.high, np.full(len(mark.low), np.nan)]).ravel()
            yield Stroke(ends, places, colour, 1.2) if mark.horizontal else Stroke(places, ends, colour, 1.2)
        case plots.Horizontal() if np.isfinite(mark.y):
            yield Stroke(across, np.full(2, mark.y), colour, 1, mark.dashed)
        case plots.Vertical() if np.isfinite(mark.x):
            yield Stroke(np.full(2, mark.x), up, colour, 1, mark.dashed)
        case plots.Diagonal():
            yield Stroke(across, across + mark.shift, colour, 1, mark.dashed)
        case plots.Text():
            yield Words(mark.x, mark.y, clipped(mark.text, 60), colour, mark.side)
        case plots.Heat():
            yield from _heat(mark)
        case plots.Regions():
            yield from _regions(mark, palette)


def _box(x: Limits, y: Limits) -> tuple[np.ndarray, np.ndarray]:
    return np.array([x[0], x[1], x[1], x[0]]), np.array([y[0], y[0], y[1], y[1]])


def _bars(bars: plots.Bars, limits: tuple[Limits, Limits], palette: Palette) -> Iterator[Shape]:
    """A bar's words go beyond its end if there is room, else inside it, else behind its start."""
    low, high = limits[0] if bars.horizontal else limits[1]
    room = TEXT_ROOM * (high - low) * (1 if bars.horizontal else 0.3)
    for place, value in zip(bars.places, bars.values, strict=True):
        sides, ends = (place - bars.thickness / 2, place + bars.thickness / 2), (0, value)
        yield Polygon(*(_box(ends, sides) if bars.horizontal else _box(sides, ends)), palette(bars.colour), 1)
    for place, value, text in zip(bars.places, bars.values, bars.texts, strict=False):
        directions = ("right", "left") if bars.horizontal else ("above", "below")
        onward, back = directions if value >= 0 else directions[::-1]
        if (high - value if value >= 0 else value - low) >= room:
            at, side, colour = value, onward, palette("text" if value else "muted")
        elif abs(value) >= room:
            at, side, colour = value, back, palette.background
        else:
            at, side, colour = 0, back, palette("text")
        yield Words(at, place, text, colour, side) if bars.horizontal else Words(place, at, text, colour, side)


def _hex(channels: np.ndarray) -> str:
    return "#{:02x}{:02x}{:02x}".format(*channels.astype(int))


def _image(grid: plots.Grid, colours: np.ndarray, opacity: float) -> Image:
    alpha = np.where(np.isfinite(grid.values), 255 * opacity, 0)
    x, y = ((v[0] - (v[1] - v[0]) / 2, v[-1] + (v[1] - v[0]) / 2) for v in (grid.x, grid.y))
    return Image(np.dstack([colours, alpha]).astype(np.uint8), x, y)


def _contours(grid: plots.Grid, level: float) -> list[np.ndarray]:
    """Each is a list of points."""
    from contourpy import contour_generator

    surface = np.ma.masked_invalid(grid.values.T)
    return [np.asarray(line) for line in contour_generator(grid.x, grid.y, surface).lines(level)]


def _joined(lines: list[np.ndarray], colour: str) -> Stroke:
    points = np.vstack([np.vstack([line, (np.nan, np.nan)]) for line in lines])
    return Stroke(points[:, 0], points[:, 1], colour, 1)


def _heat_range(heat: plots.Heat) -> Limits:
    known = heat.values[np.isfinite(heat.values)]
    return (known.min(), known.max()) if len(known) else (0, 0)


def _heat_colours(heat: plots.Heat, values: np.ndarray) -> np.ndarray:
    stops = np.linspace(*_heat_range(heat), len(HEAT))
    return np.stack([np.interp(np.nan_to_num(values), stops, channel) for channel in HEAT.T], axis=-1)


def _heat(heat: plots.Heat) -> Iterator[Shape]:
    yield _image(heat, _heat_colours(heat, heat.values), 1)
    for level in plots.round_numbers(*_heat_range(heat), CONTOURS):
        if lines := _contours(heat, level):
            yield _joined(lines, CONTOUR_INK)
            longest = max(lines, key=len)
            x, y = longest[len(longest) // 2]
            if len(longest) > len(heat.x) / 4:  # a short one lies in a corner, where its number would be cut off
                yield Words(x, y, tick_text(level), svg.INK, "centre")


def _heat_keys(heat: plots.Heat) -> Iterator[Key]:
    ends = np.array(_heat_range(heat))
    for value, colour in zip(ends, _heat_colours(heat, ends), strict=True):
        name = f"{clipped(heat.label)} = {brief(value)}" if heat.label else brief(value)
        yield name, Polygon(*_box((0, 1), (0, 1)), _hex(colour), 1)


def _regions(regions: plots.Regions, palette: Palette) -> Iterator[Shape]:
    classes = np.nan_to_num(regions.values).astype(int)
    colours = np.array([list(bytes.fromhex(palette(index)[1:])) for index in range(classes.max() + 1)])
    yield _image(regions, colours[classes], TINT)
    for index in np.unique(classes)[1:]:
        if lines := _contours(replace(regions, values=(classes == index).astype(float)), 0.5):
            yield _joined(lines, palette("muted"))
