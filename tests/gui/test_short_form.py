"""The formula on the screen, and on the clipboard."""

from xml.etree import ElementTree

from PySide6.QtWidgets import QApplication


def test_the_result_opens_with_its_formula_and_the_description_is_one_click_away(desk):
    desk.add_table().target.setCurrentText("height")
    desk.click("Find formula")
    desk.settle()
    page = desk.page
    assert page.formula.isVisible() and page.formula.y() < page.verdict.y() < page.results.y()
    assert "height = " in page.formula.shown.text and "water" in page.formula.shown.text
    picture = page.formula.grab().toImage()
    assert sum(picture.pixelColor(x, y).lightness() < 100 for x in range(400) for y in range(picture.height())) > 200
    copied = {}
    for action in page.copy_button.menu().actions():
        action.trigger()
        desk.settle()
        copied[action.text()] = QApplication.clipboard().text()
    assert ElementTree.fromstring(copied["As an equation for Word"]).tag.endswith("}math")
    assert (
        copied["As the formula of an Excel cell"].startswith("=") and "A2" in copied["As the formula of an Excel cell"]
    )
    assert r"\textit{height}" in copied["As LaTeX"] and copied["As text"] == page.formula.shown.text
    desk.click("Verbalization")
    desk.settle()
    assert desk.page.view.text == desk.project.study().verbalize()


def test_a_classic_network_has_a_short_form_too(desk):
    study = desk.add_network("height")
    page = desk.trigger("show_verbal")
    page.short.setCurrentIndex(1)
    desk.settle()
    desk.click("Copy")
    assert page.typeset.isVisible() and not page.view.isVisible()
    assert QApplication.clipboard().text().startswith("The formula:\n    height = ")
    page.short.setCurrentIndex(0)
    desk.settle()
    assert page.text == study.verbalize()
