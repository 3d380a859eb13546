"""Plots as SVG and PNG files that stand alone, drawn by Matplotlib. Import this where it is used, as that is slow."""

import io
import math
import textwrap
import threading
import warnings
from typing import Any

from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from neuropro.export import svg as colours
from neuropro.export.scene import (
    PAPER,
    Dots,
    Image,
    Polygon,
    Scale,
    Scene,
    Shape,
    Stroke,
    Words,
    compose,
    shared_legend,
    tick_text,
)
from neuropro.formula.texts import one_line
from neuropro.plots import Panels, Plot

WIDTH = 6.5  # inches: the text of an A4 page
LONE_SIZE = (5.0, 3.0)
LINE = 0.21  # inches for each of a plot's `lines`
POINT = 0.75  # of a pixel
DPI = 300
SAMPLE = 0.45  # inches that a sample of the legend takes
LETTER = 0.075  # inches that a letter of the legend takes, on the wide side
_MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "star": "*", "pentagon": "p", "wedge": "v"}
# The offset in points, and which edges of the words lie there.
_SIDES = {
    "centre": ((0, 0), "center", "center"),
    "left": ((-3, 0), "right", "center"),
    "right": ((3, 0), "left", "center"),
    "above": ((0, 3), "center", "bottom"),
    "below": ((0, -3), "center", "top"),
}
_STYLE = {
    "font.size": 8.5,
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "font.family": ["sans-serif", "DejaVu Sans"],  # Matplotlib's own font has the signs that the first may lack
    "text.parse_math": False,  # a dollar in a column's name is a dollar
    "text.color": colours.INK,
    "axes.edgecolor": colours.MUTED,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.titlesize": 9.5,
    "figure.titleweight": "bold",
    "grid.color": colours.FAINT,
    "svg.fonttype": "none",  # words stay words
    "svg.hashsalt": "neuropro",  # the same plot gives the same file
}
_drawing = threading.Lock()  # Matplotlib's style is global


def svg(figure: Plot | Panels) -> str:
    """From the <svg> tag on, so that it may also stand inside a page."""
    text = _saved(figure, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))).decode()
    return text[text.index("<svg") :]


def png(figure: Plot | Panels) -> bytes:
    return _saved(figure, format="png", dpi=DPI)


def _saved(figure: Plot | Panels, **how: Any) -> bytes:
    file = io.BytesIO()
    with _drawing, style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a viewer of SVG finds the letter in a font of its own
        _figure(figure if isinstance(figure, Panels) else Panels("", [figure])).savefig(file, **how)
    return file.getvalue()


def _figure(panels: Panels) -> Figure:
    plots = panels.plots or [Plot("")]
    scenes = [compose(plot, PAPER) for plot in plots]
    columns = 2 if len(plots) == 4 else min(len(plots), 3)
    rows = math.ceil(len(plots) / columns)
    if lines := max(plot.lines for plot in plots):
        width, height = WIDTH, rows * (0.8 + LINE * lines)
    else:
        width, height = LONE_SIZE if len(plots) == 1 else (WIDTH, rows * 0.85 * WIDTH / columns)
    legend = shared_legend(key for scene in scenes for key in scene.legend)
    lengths = [SAMPLE + LETTER * len(name) for name, _ in legend]
    across = max(len(legend) if sum(lengths) <= width else int(width / max(lengths)), 1)
    height += 0.18 * math.ceil(len(legend) / across) + 0.25 * bool(panels.title)
    figure = Figure((width, height), layout="constrained")
    if panels.title:
        figure.suptitle(_wrapped(panels.title, width))
    for index, (plot, scene) in enumerate(zip(plots, scenes, strict=True)):
        axes = figure.add_subplot(rows, columns, index + 1)
        axes.set_title(_wrapped(plot.title, (0.65 if plot.lines else 0.9) * width / columns))
        _draw_scene(axes, scene, width / columns, height / rows)
    if legend:
        samples = Figure().add_subplot()
        handles = [_draw(samples, shape) for _, shape in legend]
        names = [name for name, _ in legend]
        figure.legend(handles, names, loc="outside lower center", ncols=across, frameon=False, columnspacing=1.2)
    return figure


def _wrapped(words: str, inches: float) -> str:
    return textwrap.fill(one_line(words), int(inches / LETTER), max_lines=3, placeholder="…")


def _draw_scene(axes: Axes, scene: Scene, width: float, height: float) -> None:
    for order, shape in enumerate(scene.shapes):
        _draw(axes, shape).set_zorder(1 + order / len(scene.shapes))
    axes.set(xlim=scene.x.limits, ylim=scene.y.limits)
    _draw_scale(axes.xaxis, scene.x, width)
    _draw_scale(axes.yaxis, scene.y, height)
    axes.spines["bottom"].set_visible(not scene.x.hidden)
    axes.spines["left"].set_visible(not scene.y.hidden)
    names = (scene.x.ticks or {}).values()
    if len(names) * max(map(len, names), default=0) * LETTER > width:
        axes.set_xticklabels(names, rotation=35, ha="right", rotation_mode="anchor")


def _draw_scale(axis: Axis, scale: Scale, inches: float) -> None:
    axis.set_visible(not scale.hidden)
    axis.set_label_text(_wrapped(scale.label, 0.85 * inches))
    axis.grid(scale.gridded)
    if scale.ticks is None:
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3))
        axis.set_major_formatter(FuncFormatter(lambda value, _: tick_text(value)))
    else:
        axis.set_ticks(list(scale.ticks), list(scale.ticks.values()))


def _draw(axes: Axes, shape: Shape) -> Artist:
    match shape:
        case Stroke(x, y, colour, width, dashed):
            return axes.plot(x, y, color=colour, linewidth=POINT * width, linestyle="--" if dashed else "-")[0]
        case Dots(x, y, colour, marker, size, hollow):
            look: dict[str, Any] = {
                "mfc": "none" if hollow else colour,
                "mec": colour,
                "mew": 1.0 * hollow,
                "alpha": shape.opacity,
            }
            return axes.plot(x, y, linestyle="", marker=_MARKERS[marker], markersize=0.85 * POINT * size, **look)[0]
        case Polygon(x, y, colour, opacity):
            return axes.fill(x, y, facecolor=colour, alpha=opacity, linewidth=0)[0]
        case Words(x, y, text, colour, side):
            offset, across, up = _SIDES[side]
            return axes.annotate(text, (x, y), offset, textcoords="offset points", ha=across, va=up, color=colour)
        case Image(pixels, x, y):
            rows = pixels.transpose(1, 0, 2)
            return axes.imshow(rows, extent=(*x, *y), origin="lower", aspect="auto", interpolation="bilinear")
