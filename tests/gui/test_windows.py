from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from neuropro import language, locations, read_table
from neuropro.engine.design import CLASSIC
from neuropro.errors import UserError
from neuropro.gui import preferences, theme
from neuropro.gui.widgets.form import parse
from neuropro.gui.windows import WINDOWS
from neuropro.project.exporting import snippet


def test_testing_colours_each_row_by_its_verdict(desk, tmp_path):
    desk.add_network("height")
    desk.project.edit_table("plants", "set_cell", 0, 3, "")
    desk.project.edit_table("plants", "set_cell", 1, 3, "500")
    page = desk.trigger("show_testing")
    cells, colours = page.rows.cells, theme.colours()
    shown = [cells.index(row, 3).data(Qt.ItemDataRole.ForegroundRole) for row in range(3)]
    assert shown == [QColor(colours.green), QColor(colours.red), QColor(colours.text)]
    assert [cells.text(row, 5) for row in range(3)] == ["?", "✗", "✓"]
    assert "data has changed" in page.verdict.text.text()
    assert "data has changed" in desk.window.sidebar.networks.child(0).toolTip(0)
    desk.paths.append(tmp_path / "test.csv")
    desk.click("Save…")
    assert len(read_table(tmp_path / "test.csv")) == 150


def test_testing_on_a_file_leaves_the_project_alone(desk, plants, tmp_path):
    desk.add_network()
    plants(20).iloc[:, ::-1].to_csv(tmp_path / "new.csv", index=False)
    page = desk.trigger("show_testing")
    desk.paths.append(tmp_path / "new.csv")
    desk.answers.append("Open")
    desk.click("Test on a file…")
    desk.settle()
    assert page.rows.cells.rowCount() == 20 and list(desk.project.tables) == ["plants"]
    page.table.setCurrentIndex(0)
    desk.settle()
    assert page.rows.cells.rowCount() == 150


def test_testing_takes_the_file_that_was_opened_last(desk, plants):
    desk.add_network()
    desk.add_table(plants(20), "fresh")
    assert desk.trigger("show_testing").rows.cells.rowCount() == 20


def test_a_small_table_is_cross_validated_without_an_undo_step(desk, plants):
    desk.add_table(plants(40))
    desk.add_network()
    history = desk.project.contents.history
    assert "by cross-validation" in desk.trigger("show_testing").verdict.text.text()
    assert desk.project.contents.history is history


def test_plots_and_tables_leave_the_program(desk, tmp_path):
    desk.add_network("height")
    page = desk.trigger("show_testing")
    page.summary.copy()
    assert QApplication.clipboard().text().splitlines()[0] == "height\tHold-out\tValidation\tTraining rows"
    page.pages.setCurrentIndex(1)
    desk.spin()
    for name in ("fit.png", "fit.svg"):
        desk.paths.append(tmp_path / name)
        desk.click("Save the picture as PNG or SVG…", page.plots.views[0])
    image = QImage(str(tmp_path / "fit.png"))
    assert image.width() > 1000 and not image.allGray()
    assert "height: prediction" in "".join(ElementTree.parse(tmp_path / "fit.svg").getroot().itertext())
    assert not ElementTree.parse(tmp_path / "fit.svg").findall(".//{*}path[@vector-effect='non-scaling-stroke']")
    desk.click("Copy the picture", page.plots.views[0])
    assert QApplication.clipboard().image().size() == image.size()


def test_naming_a_syndrome(desk):
    desk.add_network()
    page = desk.trigger("show_verbal")

    def name(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), "Thirst")
        desk.click("OK", dialog)

    desk.answers.append(name)
    desk.click("Name the syndrome…")
    desk.settle()
    assert "Thirst = " in page.view.toPlainText()
    page.language.setCurrentText("Русский")
    desk.settle()
    assert page.view.text == desk.project.study().verbalize("ru")


def test_a_remark_shows_its_rows(desk, plants):
    frame = plants()
    frame.loc[41, "light"] = 999
    desk.add_table(frame)
    page = desk.trigger("show_check")
    page.list.setCurrentRow([remark.topic for remark in page.remarks].index("Wild cells"))
    assert page.grid.cells.frame["light"].tolist() == [999]
    page.grid.activated.emit(page.grid.cells.index(0, 1))
    assert desk.page.editor.currentIndex().row() == 41


def test_find_formula_from_the_table_and_another_point(desk):
    desk.add_table().target.setCurrentText("height")
    desk.click("Find formula")
    desk.settle()
    page, network = desk.page, desk.project.study().network
    assert [code.name for code in network.outputs] == ["height"]
    assert (
        "by cross-validation" in page.verdict.text.text()
        and page.formula.shown.text == snippet(desk.project.study(), "text").text
    )
    other = 0 if network.findings.chosen else len(network.findings.points) - 1
    page.curve.grab()
    QTest.mouseClick(page.curve.canvas.viewport(), Qt.MouseButton.LeftButton, pos=page.curve.place(other).toPoint())
    desk.settle()
    assert desk.project.study().network.findings.chosen == other
    assert page.formula.shown.text == snippet(desk.project.study(), "text").text

    page.form.inputs.item(0).setCheckState(Qt.CheckState.Unchecked)
    QTest.keyClicks(page.form.caps.editors["max_weights"], "6")
    desk.click("Find formula")
    desk.settle()
    network = desk.project.study().network
    assert network.model.size.weights <= 6 and "water" not in [code.name for code in network.inputs]


def test_a_poor_result_offers_find_formula(desk, plants):
    desk.add_table(plants().assign(sort=np.random.default_rng(0).choice(["a", "b"], 150)))
    desk.add_network()
    assert desk.trigger("show_training").offer.isVisible()


def test_users_text_is_never_markup(desk, plants):
    name = "<b>R&D</b>"
    desk.add_table(plants().rename(columns={"sort": name}), name)
    desk.add_network(name)
    for key in ("show_training", "show_testing", "show_comparison", "show_check"):
        desk.trigger(key)
    labels = [one for one in desk.window.findChildren(QLabel) if name in one.text()]
    assert labels and all(one.textFormat() == Qt.TextFormat.PlainText for one in labels)
    assert "&lt;b&gt;" in desk.window.sidebar.tables.child(0).toolTip(0)
    assert desk.window.tabs.main.tabText(0) == "<b>R&&D</b>"


def test_theme_and_language_switch_and_keep_the_tabs(desk):
    desk.add_network()
    desk.trigger("show_testing")
    desk.trigger("theme_dark")
    desk.trigger("language_ru")
    assert QApplication.palette().base().color() == QColor(theme.DARK.base)
    assert (preferences.get("theme"), preferences.get("language")) == ("dark", "ru")
    assert desk.window.tabs.order == [("data", "plants"), ("testing", "")] and desk.page.ready
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Отмена"
    desk.trigger("language_en")


def test_every_window_fits_a_small_screen_with_longer_texts(desk, monkeypatch):
    class Longer(dict):
        def get(self, text):
            return text + " жжж" * (len(text) // 10)

    desk.add_network("height", "sort", rows=CLASSIC)
    monkeypatch.setattr(language, "catalogue", lambda code: Longer())
    desk.trigger("language_ru")
    for key in WINDOWS:
        desk.workspace.show(key, "plants" if key == "data" else "")
        desk.spin()
        least = desk.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700, key
        assert least.height() <= 490, "a full HD screen at 200%"
    desk.trigger("language_en")


def test_the_manual_follows_links(desk, tmp_path, monkeypatch):
    (tmp_path / "README.md").write_text("# Index\n\n[Lab](lab.md)\n", encoding="utf-8")
    (tmp_path / "lab.md").write_text("# Лаборатория\n\n| a | b |\n|---|---|\n| 1 | 2 |\n", encoding="utf-8")
    monkeypatch.setattr(locations, "DOCS", tmp_path)
    browser = desk.trigger("show_help").browser
    browser.setFocus()
    browser.focusNextChild()
    QTest.keyClick(browser, Qt.Key.Key_Return)
    assert browser.toPlainText().startswith("Лаборатория")


def test_a_sample_opens_from_the_start_page(desk):
    desk.click("Iris")
    desk.settle()
    desk.click("Train", desk.window.banner)
    desk.settle()
    assert desk.project.study().network.record.cycles > 0


@pytest.mark.parametrize(
    ("text", "hint", "value"),
    [
        ("0,25", float, 0.25),
        (" 1e-3 ", float, 0.001),
        ("", int | None, None),
        ("10 000", int, 10_000),
        ("5,3, 2", tuple[int, ...], (5, 3, 2)),
        ("0,5; 0.25, 1", tuple[float, ...], (0.5, 0.25, 1.0)),
    ],
)
def test_numbers_are_typed_with_a_comma_or_a_point(text, hint, value):
    assert parse(text, hint, "x") == value


@pytest.mark.parametrize("text", ["", "nan", "2.5", "two"])
def test_what_is_no_whole_number_is_refused(text):
    with pytest.raises(UserError):
        parse(text, int, "x")
