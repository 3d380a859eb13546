import re
from xml.etree import ElementTree

import numpy as np
import pytest

from neuropro import plots
from neuropro.export import figures
from neuropro.export.scene import PAPER, Image, Stroke, Words, compose
from neuropro.language import speaking
from neuropro.plots import Axis, Panels, Plot

AWKWARD = "<b>$x^2$ & _y"


def every_mark():
    x = np.linspace(0, 2, 30)
    marks = [
        plots.Heat(x, x, np.add.outer(x, x), label="heat"),
        plots.Regions(x, x, np.add.outer(x, x) // 1.5),
        plots.Line(x, x**2, label=AWKWARD),
        plots.Line(x, -x, steps=True, dashed=True, colour=14),
        plots.Band(x, x - 1, x + 1, label="band"),
        plots.Stripe(0, 0.5),
        plots.Bars([0.5, 1.5], [1, -2], texts=["one", "two"]),
        plots.ErrorBars([1], [0], [2], horizontal=True),
        *(plots.Points([1, np.nan], [k, 1], shape=shape, hollow=k > 3) for k, shape in enumerate(plots.SHAPES)),
        plots.Horizontal(1, label="level"),
        plots.Vertical(np.nan, label="absent"),
        plots.Diagonal(),
        plots.Text(1, 1, "note", side="above"),
    ]
    return Plot("Title", Axis("across"), Axis("up"), marks)


def texts(source):
    return {"".join(element.itertext()) for element in ElementTree.fromstring(source).findall(".//{*}text")}


def test_a_figure_stands_alone_and_keeps_users_text():
    with speaking("ru"):
        found = texts(figures.svg(every_mark()))
    assert {"Title", "across", "up", AWKWARD, "band", "level", "one", "note", "0,5", "heat = 4"} <= found
    assert "absent" not in found


def test_the_same_plot_gives_the_same_file_and_leaves_matplotlib_as_it_was():
    import matplotlib

    before = dict(matplotlib.rcParams.copy().items())
    assert figures.svg(every_mark()) == figures.svg(every_mark())
    assert matplotlib.rcParams["font.size"] == before["font.size"]


def test_panels_share_one_legend_and_print_sharply():
    panels = Panels("All", [Plot(name, marks=[plots.Line([0, 1], [0, 1], label="same")]) for name in "abc"])
    assert len(re.findall(">same<", figures.svg(panels))) == 1
    assert int.from_bytes(figures.png(panels)[16:20]) == figures.WIDTH * figures.DPI


def test_a_logarithmic_axis_has_round_ticks_at_the_right_places():
    scene = compose(Plot("", Axis(log=True), marks=[plots.Line([1, 100, 0], [1, 2, 3])]), PAPER)
    assert {text: 10**place for place, text in scene.x.ticks.items()} == pytest.approx(
        {str(value): value for value in (1, 2, 5, 10, 20, 50, 100)}
    )
    np.testing.assert_equal(scene.shapes[0].x, [0, 2, np.nan])


def test_contours_follow_the_surface():
    x, y = np.linspace(0, 1, 20), np.linspace(0, 3, 30)
    shapes = compose(Plot("", marks=[plots.Heat(x, y, np.add.outer(2 * x, y))]), PAPER).shapes
    assert isinstance(shapes[0], Image) and shapes[0].pixels.shape == (20, 30, 4)
    for shape in shapes:
        if isinstance(shape, Stroke):
            assert np.nanstd(2 * shape.x + shape.y) < 1e-9
        if isinstance(shape, Words):
            assert float(shape.text) == pytest.approx(2 * shape.x + shape.y)


def test_no_two_classes_share_a_colour():
    assert len({PAPER(index) for index in range(40)}) == 40
