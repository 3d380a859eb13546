import runpy
from xml.etree import ElementTree

import pandas as pd
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.design import Layers
from neuropro.engine.models.layered import FIXED, REMOVED
from neuropro.gui import theme
from neuropro.project.exporting import FORMATS
from neuropro.tables import from_frame


@pytest.fixture(autouse=True)
def table(desk, plants):
    desk.project.add_table(from_frame(plants(), "plants"))


def pick(desk, key):
    page = desk.page
    node, canvas = page.shown.diagram.nodes[key], page.drawing.canvas
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.mapFromScene(QPointF(node.x, node.y)))
    desk.settle()
    return page.neuron


def type_over(desk, editor, text):
    editor.selectAll()
    QTest.keyClicks(editor, text) if text else QTest.keyClick(editor, Qt.Key.Key_Delete)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    desk.settle()


def test_click_a_neuron_to_name_it(desk):
    desk.add_network()
    page = desk.trigger("show_diagram")
    neuron = pick(desk, "s1_2")
    assert neuron.formula.toPlainText() in desk.project.study().verbalize()
    type_over(desk, neuron.name, "<b>thirst")
    assert desk.project.study().network.names == {"s1_2": "<b>thirst"}
    assert "&lt;b&gt;thirst" in page.drawing.source and neuron.formula.toPlainText().startswith("[<b>thirst] =")
    type_over(desk, neuron.name, "water")
    assert "already in use" in desk.complaints[-1]
    assert pick(desk, "x1").name.isReadOnly()


def test_set_fix_and_remove_a_weight(desk):
    desk.add_network()
    page = desk.trigger("show_diagram")
    neuron = pick(desk, "s1_2")
    neuron.weights.go_to(1, 0)
    neuron.fixed.setChecked(True)
    type_over(desk, neuron.value, "-0,25")
    model = desk.project.study().network.model
    assert (model.by_layer(model.weights)[0][1, 1], model.by_layer(model.state)[0][1, 1]) == (-0.25, FIXED)
    type_over(desk, neuron.value, "7")
    assert "from -1 to 1" in desk.complaints[-1]
    desk.click("Remove")
    desk.settle()
    assert model.by_layer(desk.project.study().network.model.state)[0][1, 1] == REMOVED
    assert "light" not in neuron.formula.toPlainText()
    pick(desk, "y1").weights.go_to(1, 0)  # the one link out of that neuron
    desk.click("Remove")
    desk.settle()
    assert "s1_2" not in page.shown.diagram.nodes
    desk.trigger("undo")
    assert "s1_2" in page.shown.diagram.nodes


def test_a_rows_signals_and_the_saved_picture(desk):
    study = desk.add_network()
    page = desk.trigger("show_diagram")
    page.row.setValue(3)
    desk.settle()
    assert page.answer.text() == "sort = " + predict(study.network, study.frame).column(0)[2]
    assert f"{study.frame['water'].iloc[2]:g} →" in page.drawing.source
    canvas = page.drawing.canvas
    fitted = canvas.transform().m11()
    desk.click("Zoom in")
    assert canvas.transform().m11() > fitted
    desk.click("Fit")
    assert canvas.transform().m11() == fitted
    theme.apply("dark")
    for name in ("diagram.png", "diagram.svg"):
        desk.paths.append(desk.folder / name)
        desk.click("Save the picture as PNG or SVG…")
    desk.click("Copy the picture")
    image = QImage(str(desk.folder / "diagram.png"))
    assert image.size() == QApplication.clipboard().image().size() and image.pixelColor(3, 3).name() == "#ffffff"
    assert "water" in [one.text for one in ElementTree.parse(desk.folder / "diagram.svg").findall(".//{*}text")]


def test_the_diagram_follows_simplification(desk):
    first = desk.add_network("height", structure=Layers((10, 10, 10))).network
    page = desk.trigger("show_diagram")
    pick(desk, "s1_1")
    desk.trigger("simplify_all", wait=False)
    desk.until(lambda: page.shown.network is not first)
    assert desk.page is page and desk.workspace.busy and not page.neuron.editor.isEnabled()
    desk.trigger("stop")
    assert page.shown.network is desk.project.study().network


def answers(page):
    return [figure.value.text() for figure in page.figures]


def test_type_or_slide_a_case(desk):
    study = desk.add_network("height", "sort")
    page = desk.trigger("show_what_if")
    water, light, _ = page.form.inputs.values()
    type_over(desk, light.editor, "2,5")
    for step in range(100, 380, 20):
        water.slider.setValue(step)
    desk.settle()
    case = page.form.value()
    assert case["light"] == 2.5 and case["water"] == pytest.approx(9, abs=0.5)
    assert float(answers(page)[0]) == pytest.approx(predict(study.network, pd.DataFrame([case])).values(0)[0], rel=1e-4)
    assert "tall" in answers(page) and not page.problem.text()
    type_over(desk, light.editor, "40")
    assert page.form.flags["light"].text() == "outside the training range" and page.problem.text()
    type_over(desk, light.editor, "")
    assert page.form.flags["light"].text() == "gap" and "tall" in answers(page)
    type_over(desk, light.editor, "dim")
    assert "dim" in page.problem.text() and set(answers(page)) == {"—"}
    page.row.setValue(5)
    desk.settle()
    assert page.form.value() == study.frame.iloc[4, :3].to_dict()


def test_the_case_stays_for_another_network_and_needs_no_data(desk):
    desk.add_network()
    page = desk.trigger("show_what_if")
    type_over(desk, page.form.inputs["water"].editor, "1")
    desk.add_network("height")
    assert page.form.value()["water"] == 1 and page.figures[0].accessibleName() == "height"
    desk.trigger("delete_table")
    page = desk.trigger("show_what_if")
    assert page.ready and answers(page) != ["—"] and not page.row.isEnabled()
    assert desk.trigger("show_diagram").ready


def test_the_export_menu(desk):
    assert not desk.window.menus.actions["export_python"].isEnabled()
    network = desk.add_network().network
    for name in [name for name, own in FORMATS.items() if not own.obstacle(network)]:
        desk.trigger(f"export_{name}", path=desk.folder / name)
        assert (desk.folder / (name + FORMATS[name].suffixes[0])).stat().st_size
    assert runpy.run_path(desk.folder / "python.py")["predict"]({"water": 9}) == {"sort": "tall"}
    assert not desk.complaints
