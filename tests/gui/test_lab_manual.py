"""A student can follow the lab: what its manual names is where it says, under its name."""

import numpy as np
import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from neuropro import tables
from neuropro.locations import SAMPLES


@pytest.fixture
def student(desk):
    desk.trigger("language_ru")
    yield desk
    desk.trigger("language_en")


def test_the_network_menu_holds_the_commands_itself_and_fits_a_small_screen(student):
    menu = student.window.menus.menus["network"]
    assert {action.text() for action in menu.actions()} >= {
        "Обучение",
        "Тестирование",
        "Значимость входов",
        "Вербализация",
        "Сокращение числа входных сигналов",
        "Сокращение числа нейронов",
        "Сокращение числа синапсов",
        "Сокращение числа неоднородных входов",
        "Равномерное упрощение сети",
        "Бинаризация синапсов сети",
    }
    assert sum(not action.isSeparator() for action in menu.actions()) <= 24  # what 768 dots hold beside a task bar


def test_a_qualitative_field_brings_up_the_page_of_states(student, plants):
    def look(dialog):
        pages = dialog.pages
        assert pages.tabText(3) == "Дискретные состояния" and not pages.isTabVisible(3)
        student.click("Качественный (дискретный)", dialog)
        assert pages.isTabVisible(3) and dialog.states.cells.frame.iloc[:, 2].tolist() == ["1", "2", "3"]
        student.click("Поле не используется сетью", dialog)
        assert not pages.isTabVisible(3)
        dialog.reject()

    student.add_table(plants()[["water"]].assign(bed=np.arange(150) % 3 + 1))
    student.trigger("create", look)


def test_the_dialog_has_a_field_selected_when_its_shortcut_opens_it(desk):
    def look(dialog):
        assert [one.name for one in dialog.fields.chosen] == ["sort"]
        dialog.reject()

    desk.add_table()
    QTest.keyPress(desk.window, Qt.Key.Key_Shift, Qt.KeyboardModifier.ControlModifier)
    try:
        desk.trigger("create", look)
    finally:
        QTest.keyRelease(desk.window, Qt.Key.Key_Shift)


def test_the_russian_lab_is_the_english_one_in_a_dos_code_page(student):
    student.trigger("example_lab")
    study = student.project.study()
    assert [field.name for field in study.network.design.outputs] == ["КЛАСС", "УРОЖАЙ"]
    assert "хлебная".encode("cp866") in study.table.source.read_bytes()
    english = tables.read(SAMPLES / "lab.dbf").frame
    assert np.array_equal(study.frame.select_dtypes("number"), english.select_dtypes("number"))
    assert np.array_equal(study.frame["КЛАСС"] == "хлебная", english["GRADE"] == "bread")
    assert not student.trigger("train").scores.legend.isVisible()  # it would name validation rows, and there are none


def test_choosing_an_output_brings_its_columns_into_view(desk):
    desk.trigger("example_lab")
    page = desk.trigger("show_testing")
    page.output.setCurrentText("YIELD")
    page.recompute()
    desk.settle()
    assert 0 <= page.rows.columnViewportPosition(6) < page.rows.columnViewportPosition(9) < page.rows.viewport().width()


def test_simplifying_a_solved_network_plots_its_size(desk):
    desk.trigger("example_lab")
    page = desk.trigger("train")
    assert page.scores.caption.text() == "Mean score"
    weights = desk.trigger("simplify_neurons").scores.plot.marks[0].y
    assert page.scores.caption.text() == "Weights"
    assert weights[0] > weights[-1] == desk.project.study().network.model.size.weights


def test_a_long_page_of_the_manual_shows_every_paragraph(student):
    browser = student.trigger("show_help").browser
    browser.setSource(QUrl("lab.md"))
    document = browser.document()
    blocks = [document.findBlockByNumber(number) for number in range(document.blockCount())]
    assert len(blocks) > 50
    student.until(lambda: all(block.layout().lineCount() for block in blocks), seconds=30)


def test_a_copied_network_still_shows_its_training_curve(desk):
    desk.trigger("example_lab")
    page = desk.trigger("train")
    cycles = page.shares.plot.marks[0].x
    desk.trigger("copy_network")
    assert page.plots.isVisible() and page.shares.plot.marks[0].x == cycles
