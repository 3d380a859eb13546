"""The catalogue is whole and fits the source, and the Russian interface shows no English and no decimal points."""

import ast
import html
import re
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QComboBox, QGraphicsView, QLabel, QTabBar, QTableView, QWidget

import neuropro
from neuropro import cli, language
from neuropro.engine.kinds import KINDS
from neuropro.gui.actions import MENUS
from neuropro.gui.windows import WINDOWS
from neuropro.language import localized, speaking, tr
from neuropro.locations import RESOURCES
from tests.gui.conftest import desk, plants  # noqa: F401

MESSAGES = {
    item.findtext("source"): item.find("translation")
    for item in ElementTree.parse(RESOURCES / "translations" / "neuropro_ru.ts").iter("message")
}
RUSSIAN = {source: item.text or "" for source, item in MESSAGES.items()}
ADVICE = "run resources/translations/update.py, and translate what it adds"

WORD = re.compile(r"[A-Za-z]{3,}")
# Names, such as NeuroPro and CSV, are the Latin words that the translations keep.
NAMES = {word for text in RUSSIAN.values() for word in WORD.findall(re.sub(r"\{\w+\}", "", text)) if not word.islower()}
NAMES |= {"English", "UTF", "Ctrl", "Shift", "Del", "nnet", "tanh", "sin", "exp", "step", "interpolate", "max", "csv"}
NAMES |= {"logistic", "probability", "predicted", "low", "high"}  # a function, and the endings of columns' names
POINTED = re.compile(r"(?<![\d.])\d+\.\d+(?![\d.]*\.\d)")  # but not a version, such as 1.0.0


def marked_texts():
    for path in Path(neuropro.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "phrase"):
                assert not isinstance(node.args[0], ast.JoinedStr), f"{path}:{node.lineno} translates an f-string"
                if isinstance(node.args[0], ast.Constant):
                    yield node.args[0].value


def test_every_text_is_translated_and_no_entry_is_stale():
    finished = {source for source, item in MESSAGES.items() if item.text and not item.get("type")}
    texts = set(marked_texts())
    assert not texts - finished, ADVICE
    assert not MESSAGES.keys() - texts, ADVICE


def test_translations_keep_the_placeholders():
    def fields(text):
        braces = sorted(part[1:] for part in Formatter().parse(text) if part[1] is not None)
        return braces, sorted(re.findall(r"%(?:\(\w+\))?[sr]", text))

    assert not [source for source, text in RUSSIAN.items() if fields(text) != fields(source)]


def test_menus_have_distinct_accelerators():
    keys = {QKeySequence.mnemonic(RUSSIAN[title]).toString() for title in MENUS.values()}
    assert len(keys - {""}) == len(MENUS)


def test_numbers_take_the_decimal_mark_of_the_language():
    assert localized(0.12345, ".3g") == "0.123"
    with speaking("ru"):
        assert [localized(0.12345, ".3g"), localized(0.5, ".1%"), localized("1.5e-07")] == ["0,123", "50,0%", "1,5e-07"]


def test_the_command_line_explains_itself_in_russian(monkeypatch, capsys):
    monkeypatch.setenv("NEUROPRO_LANG", "ru")
    monkeypatch.setattr(language, "_interface", "en")  # put back afterwards
    assert cli.main(["test"])
    assert "не заданы обязательные аргументы" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        cli.main(["test", "--help"])
    assert capsys.readouterr().out.startswith("использование: neuropro test")


def russian_plants():
    frame = plants().set_axis(["вода", "свет", "шум", "рост", "сорт"], axis=1)
    return frame.assign(сорт=frame["сорт"].map({"tall": "высокий", "short": "низкий"}))


def texts_of(widget):
    for name in ("text", "title", "windowTitle", "toolTip", "placeholderText", "accessibleName", "toPlainText"):
        if widget.metaObject().indexOfProperty(name) >= 0 or name == "toPlainText":
            yield getattr(widget, name, str)()
    if isinstance(widget, QAction):
        yield widget.statusTip()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QGraphicsView):
        yield from (item.toPlainText() for item in widget.items() if hasattr(item, "toPlainText"))
    elif isinstance(widget, QTableView) and (cells := widget.model()):
        for column in range(cells.columnCount()):
            yield cells.headerData(column, Qt.Orientation.Horizontal)
            yield from (cells.index(row, column).data() for row in range(min(cells.rowCount(), 20)))


def foreign(texts):
    """Those with an English word or a decimal point."""
    plain = (html.unescape(re.sub(r"<[^>]*>", " ", text)) for text in texts if isinstance(text, str))
    return {text for text in plain if set(WORD.findall(text)) - NAMES or POINTED.search(text)}


def foreign_in(window):
    offered = [action for action in window.findChildren(QAction) if action.associatedObjects()]
    parts = [window, *window.findChildren(QWidget), *offered]
    return foreign(text for part in parts for text in texts_of(part))


@pytest.fixture
def russian(desk):  # noqa: F811
    desk.trigger("language_ru")
    yield desk
    desk.trigger("language_en")


def test_a_text_that_missed_translation_is_noticed(russian):
    QLabel("Forgotten", russian.page)
    QLabel("0.5", russian.page)
    assert foreign_in(russian.window) == {"Forgotten", "0.5"}


@pytest.mark.parametrize(
    ("fields", "kind"),
    [(["вода", "свет", "сорт"], "layered"), (["вода", "свет", "рост"], "ftf")],
    ids=["class", "number"],
)
def test_windows_are_in_russian(russian, fields, kind):
    russian.add_table(russian_plants()[fields], "растения")
    russian.add_network(fields[-1], kind=kind, structure=KINDS[kind].settings(), trained=False)
    russian.trigger("train")
    found = foreign_in(russian.window)
    for key in ["find", *(f"show_{key}" for key in WINDOWS if key != "help")]:
        if key in russian.window.menus.actions and russian.window.menus.actions[key].isEnabled():
            russian.trigger(key)
            found |= foreign_in(russian.window)
    assert not found


def test_dialogs_are_in_russian(russian, tmp_path):
    found, seen = set(), []

    def read(dialog):
        found.update(foreign_in(dialog))
        for index in range(dialog.kind.count() if hasattr(dialog, "kind") else 0):
            dialog.kind.setCurrentIndex(index)
            found.update(foreign_in(dialog))
        seen.append(dialog.windowTitle())
        dialog.done(0)

    path = tmp_path / "растения.csv"
    russian_plants().to_csv(path, index=False)
    russian.add_table(russian_plants(), "растения")
    russian.add_network("рост")
    keys = ["create", "parameters", "simplify_uniform", "simplify_binarize", "grow", "rename_network", "make_windows"]
    for key in keys:
        russian.trigger(key, read)
    russian.trigger("open_table", read, path=path)
    assert len(seen) == len(keys) + 1 and tr("New network") in seen
    assert not found


@pytest.mark.parametrize("target", ["сорт", "рост"], ids=["class", "number"])
def test_the_report_is_in_russian(russian, target, tmp_path):
    russian.add_table(russian_plants(), "растения")
    russian.add_network(target)
    russian.trigger("export_html-rows", path=tmp_path / "отчет.html")
    page = (tmp_path / "отчет.html").read_text("utf-8")
    assert not foreign(re.findall(r">([^<]+)<", re.sub(r"<style.*?</style>", "", page, flags=re.S)))


def test_remarks_made_before_a_change_of_language_follow_it(desk):  # noqa: F811
    frame = russian_plants()[["вода", "свет", "сорт"]]
    desk.add_table(frame.assign(свет=frame["свет"].mask(frame.index == 3, 999)), "растения")
    desk.add_network("сорт")
    assert "typos or codes" in desk.trigger("show_testing").verdict.text.text()
    assert "999" in desk.trigger("language_ru").verdict.text.text()
    assert foreign_in(desk.window) == {"Network"}  # its name


def test_the_answer_in_the_diagram_has_a_decimal_comma(russian):
    russian.add_table(russian_plants(), "растения")
    russian.add_network("рост")
    page = russian.trigger("show_diagram")
    page.row.setValue(1)
    russian.settle()
    assert re.fullmatch(r"рост = \d+,\d+", page.answer.text())
