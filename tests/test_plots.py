import numpy as np
import pytest

from neuropro.plots import Axis, Band, Diagonal, Horizontal, Line, Plot, Points, ranking, thinned


def test_axes_fit_every_finite_value_of_the_marks():
    marks = Points([0, 10, np.nan], [1, 2, np.inf]), Horizontal(21), Diagonal(100)
    assert Plot("", marks=marks).limits() == (pytest.approx((-0.5, 10.5)), pytest.approx((0, 22)))


def test_a_logarithmic_axis_leaves_out_what_it_cannot_show():
    (low, high), given = Plot("", Axis(log=True), Axis(limits=(3, 1)), [Line([0, 1, 100], [5, 6, 7])]).limits()
    assert 0.5 < low < 1 and 100 < high < 200 and given == (3, 1)


@pytest.mark.parametrize("values", [[], [0.0], [7.0, 7.0], [np.nan]])
def test_an_axis_always_has_some_length(values):
    for low, high in Plot("", Axis(limits=(np.nan, 1)), marks=[Points(values, values)]).limits():
        assert low < high


def test_steps_hold_each_value_until_the_next():
    x, y = Line([0, 1, 3], [1, 0.5, 0.2], steps=True).corners()
    assert list(zip(x, y, strict=True)) == [(0, 1), (1, 1), (1, 0.5), (3, 0.5), (3, 0.2)]


def test_a_band_skips_unknown_ends():
    x, y = Band([0, 1, 2], [1, np.nan, 2], [3, 3, 4]).outline()
    assert list(zip(x, y, strict=True)) == [(0, 1), (2, 2), (2, 4), (0, 3)]


def test_a_ranking_keeps_each_text_with_its_bar():
    plot = ranking("", {"a": 2, "b": -1, "c": 0}, ["+2", "-1", "0"])
    texts = {
        plot.y.ticks[place]: text for bars in plot.marks for place, text in zip(bars.places, bars.texts, strict=True)
    }
    assert texts == {"a": "+2", "b": "-1", "c": "0"}


def test_thinning_keeps_the_ends():
    assert list(thinned(np.arange(101), 3)) == [0, 50, 100]
