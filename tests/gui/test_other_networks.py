"""The windows and commands of the classic networks and of time series."""

import numpy as np
import pandas as pd
import pyqtgraph as pg
import pytest

from neuropro import tables
from neuropro.engine.kinds import KINDS
from neuropro.gui.windows import WINDOWS
from neuropro.locations import SAMPLES
from tests.kinds.test_nnet import TEXT


def drawn(page, kind):
    return [item for item in page.plot.canvas.plotItem.items if isinstance(item, kind)]


def show_every_window(desk):
    for key, tab in WINDOWS.items():
        if tab.menu == "network" and not obstacle(desk, f"show_{key}"):
            page = desk.trigger(f"show_{key}")
            assert page.ready or "first" in page.empty.text(), (key, page.empty.text())


def obstacle(desk, key):
    action = desk.window.menus.actions[key]
    return "" if action.isEnabled() else action.statusTip()


@pytest.mark.parametrize("kind", KINDS)
def test_the_boundary_parts_the_classes_of_any_kind(desk, plants, kind):
    desk.add_table(plants()[["water", "light", "sort"]])
    desk.add_network(kind=kind, structure=KINDS[kind].settings())
    page = desk.trigger("show_boundary")
    (image,) = drawn(page, pg.ImageItem)
    middle = len(image.image) // 2
    assert image.image[middle // 3, middle].tolist() != image.image[-middle // 3, middle].tolist()
    assert sum(len(dots.data) for dots in drawn(page, pg.ScatterPlotItem)) == 150


def test_the_boundary_moves_while_the_network_learns(desk):
    desk.trigger("example_perceptron")
    page, seen = desk.trigger("show_boundary"), set()
    desk.click("Train slowly")
    desk.until(lambda: seen.add(drawn(page, pg.ImageItem)[0].image.tobytes()) or not desk.workspace.busy)
    desk.settle()
    assert len(seen) >= 3
    assert desk.page is page
    assert "converged" in page.note.text()


def test_windows_that_do_not_suit_the_network_say_why(desk):
    desk.add_network()
    assert "two inputs" in obstacle(desk, "show_boundary")
    assert "FTF" in obstacle(desk, "show_functions")
    assert "window table" in obstacle(desk, "show_forecast")
    assert "backpropagation" in obstacle(desk, "export_nnet")


def test_each_interpolated_function_passes_through_its_rows(desk):
    desk.add_network("height", kind="ftf", structure=KINDS["ftf"].settings(form="interpolated"))
    page = desk.trigger("show_functions")
    for index in range(len(desk.project.study().network.model.neurons)):
        page.neuron.setCurrentIndex(index)
        (x, y), (xs, ys) = (drawn(page, kind)[0].getData() for kind in (pg.ScatterPlotItem, pg.PlotCurveItem))
        np.testing.assert_allclose(np.interp(x, xs, ys), y, atol=1e-6)


def test_a_series_becomes_windows_and_then_a_forecast(desk, tmp_path):
    def choose(dialog):
        dialog.form.editors["length"].setValue(400)
        assert "at least" in dialog.problem.text()
        dialog.form.editors["length"].setValue(5)
        assert list(dialog.preview.cells.frame.columns)[-2:] == ["level(t)", "level(t+1)"]
        desk.click("Make the table", dialog)

    wave = np.sin(np.arange(304) / 4)
    desk.add_table(pd.DataFrame({"level": wave[:300]}))
    desk.trigger("make_windows", choose)
    desk.add_network("level(t+1)", kind="adaline", structure=KINDS["adaline"].settings())
    page = desk.trigger("show_forecast")
    page.steps.setValue(4)
    desk.settle()
    assert "beats" in page.verdict.text()
    desk.paths.append(tmp_path / "forecast.csv")
    desk.click("Save…")
    desk.settle()
    np.testing.assert_allclose(tables.read(tmp_path / "forecast.csv").frame["Forecast"], wave[300:], atol=0.01)


@pytest.mark.parametrize("patterns", [False, True])
def test_an_nnet_network_is_imported_and_exported(desk, tmp_path, patterns):
    (tmp_path / "in.txt").write_text(TEXT)
    if patterns:
        desk.add_table(tables.read(SAMPLES / "logic.csv").frame[["a", "b", "OR"]])
    desk.trigger("import_nnet", *["Yes"] * patterns, path=tmp_path / "in.txt")
    assert desk.project.study().facts()["rows"] == 4 * patterns
    desk.trigger("export_nnet", path=tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == TEXT


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_goes_through_the_dialog_and_every_window(desk, kind):
    def choose(dialog):
        dialog.kind.setCurrentIndex(list(KINDS).index(kind))
        desk.click("Create", dialog)

    desk.add_table()
    desk.trigger("create", choose)
    desk.trigger("train")
    assert desk.project.study().facts()["kind"] == kind
    assert desk.project.study().assessment.grades[0].score.value > 0.8
    desk.trigger("parameters", "Change")
    show_every_window(desk)


@pytest.mark.parametrize("example", ["instars", "exchange-rate", "digits"])
def test_unusual_examples_show_in_every_window(desk, example):
    desk.trigger(f"example_{example}")
    show_every_window(desk)
    desk.trigger("train")
    desk.trigger("parameters", "Change")
    show_every_window(desk)


def test_backpropagation_shows_the_settings_of_the_chosen_rule(desk):
    def look(dialog):
        dialog.kind.setCurrentIndex(dialog.kind.values.index("backprop"))
        form, shown = dialog.structure, []
        for index in range(3):
            form.editors["rule"].setCurrentIndex(index)
            shown.append([name for name in ("rate", "momentum", "period") if not form.editors[name].isHidden()])
        assert shown == [[], ["rate", "momentum"], ["momentum", "period"]]
        dialog.done(0)

    desk.add_table()
    desk.trigger("create", look)


def test_the_perceptron_example_opens_on_its_line_and_trains_in_view(desk):
    desk.trigger("example_perceptron")
    page = desk.page
    desk.click("Train", desk.window.banner)
    desk.settle()
    assert desk.page is page and "converged" in page.note.text() and drawn(page, pg.PlotCurveItem)


def test_the_hamming_digits_are_pictures(desk):
    page = desk.trigger("example_hamming")
    assert desk.trigger("train") is page
    assert [page.gallery.item(row).text() for row in range(10)] == [f"{digit} ✓" for digit in range(10)]
    zero = page.gallery.item(0).icon().pixmap(50, 70).toImage()
    assert zero.pixelColor(5, 35).lightness() < 100 < zero.pixelColor(25, 35).lightness()
    page.table.setCurrentIndex(1)
    desk.settle()
    assert page.gallery.count() == len(desk.project.study().holdout_table.frame)
    page = desk.trigger("show_what_if")
    page.row.setValue(1)
    desk.settle()
    assert page.figures[0].value.text() == "0"
    for name in ("r4c2", "r4c3", "r4c4"):
        desk.click(name)
    desk.settle()
    assert page.figures[0].value.text() == "8"


def test_syndromes_are_numbered_without_gaps(desk):
    desk.trigger("example_lab")
    desk.trigger("train")
    desk.trigger("simplify_neurons")
    levels = desk.project.study().network.formula.levels
    for layer, level in enumerate(levels, 1):
        assert len(level.lines) < 10
        assert [line.name for line in level.lines] == [f"Syndrome{layer}_{k + 1}" for k in range(len(level.lines))]
