"""The manual is true: its commands and code run, its links lead somewhere, and the interface has what it names."""

import re
import shlex
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QTabBar

from neuropro import cli, language
from neuropro.cli.arguments import COMMANDS
from neuropro.language import tr
from tests.gui.conftest import desk  # noqa: F401

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def commands(block):
    """Without the one that opens the window."""
    lines = [line for line in block.replace("\\\n", " ").splitlines() if line.startswith("neuropro ")]
    calls = [shlex.split(line, comments=True)[1:] for line in lines]
    return [words for words in calls if len(words) > 1 or (words and words[0] in COMMANDS)]


@each_page
def test_commands_and_code_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # for exported modules
    monkeypatch.setattr(language, "_interface", "en")  # put back afterwards
    names = {}
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        if kind == "python":
            exec(compile(block, page.name, "exec"), names)
        for words in commands(block):
            assert kind == "sh", f"{words} stands in a block that is not marked sh"
            assert cli.main(words) == 0, words
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        if not re.match(r"\w+:", link):
            path, _, anchor = unquote(link).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_links_and_pictures_exist(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_every_page_and_picture_is_linked():
    linked = {target for page in PAGES for target, _ in links(page)}
    assert not {path.resolve() for path in (*PAGES[1:], *(ROOT / "docs" / "images").iterdir())} - linked


def plain(text):
    return text.replace("&", "").strip().rstrip("…")


def menu_paths(menu, *above):
    for action in menu.actions():
        path = (*above, plain(action.text()))
        yield " → ".join(path)
        if action.menu():
            yield from menu_paths(action.menu(), *path)


def captions(window):
    texts = [part.text() for kind in (QAbstractButton, QLabel) for part in window.findChildren(kind)]
    texts += [bar.tabText(index) for bar in window.findChildren(QTabBar) for index in range(bar.count())]
    return set(map(plain, texts))


def walk_through(desk):  # noqa: F811
    """Every caption that a reader of the tutorial and the lab comes across."""
    seen = set()

    def look(dialog):
        for index in range(len(dialog.fields.roster) if hasattr(dialog, "fields") else 0):
            dialog.fields.grid.selectRow(index)
            seen.update(captions(dialog))
        seen.update(captions(dialog))
        dialog.reject()

    desk.trigger("example_lab")
    desk.trigger("open_table", look, path=ROOT / "sample_data" / "lab.dbf")
    desk.trigger("parameters", look)
    desk.trigger("create", look)
    for key in ("train", "show_testing", "show_verbal", "find"):
        desk.trigger(key)
    desk.click(tr("Find formula"))
    desk.settle()
    desk.trigger("export_xlsx", path=desk.folder / "calculator.xlsx")
    return seen | captions(desk.window)


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_the_interface_has_what_the_pages_name_in_bold(desk, code):  # noqa: F811
    desk.trigger(f"language_{code}")
    known = set(menu_paths(desk.window.menuBar())) | walk_through(desk)
    assert tr("Find formula") in known
    desk.trigger("language_en")
    missing = []
    for page in (
        page for page in PAGES if (page.parent.name if page.parent.name in language.LANGUAGES else "en") == code
    ):
        for name in re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split())):
            if ("→" in name or page.stem in ("tutorial", "lab")) and name not in known:
                missing.append(f"{page.name}: {name}")
    assert not missing
