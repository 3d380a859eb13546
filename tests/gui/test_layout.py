"""Every page, in both languages and themes, on small screens: nothing is clipped, squeezed or out of the window."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QLabel,
    QScrollArea,
    QTabBar,
    QTabWidget,
    QToolButton,
    QWidget,
)

from neuropro.engine.design import RowPlan
from neuropro.engine.kinds import KINDS
from neuropro.engine.series import Windows
from neuropro.gui import preferences
from neuropro.gui.main_window import WIDEST_PANEL
from neuropro.gui.widgets.controls import Headline
from neuropro.gui.windows import WINDOWS

# What a maximized window gets between the title bar and the task bar, in Qt's pixels.
LAPTOP = QSize(1366, 697)
FULL_HD_AT_150 = QSize(1280, 649)
LAPTOP_AT_150 = QSize(911, 441)  # so small that a page may scroll


def name(widget):
    words = widget.text() if hasattr(widget, "text") and callable(widget.text) else ""
    return f"{type(widget).__name__} “{(words or widget.accessibleName())[:50]}”"


def faults_of(widget):
    parent = widget.parentWidget()
    scrolled = isinstance(parent.parentWidget(), QAbstractScrollArea) or isinstance(
        parent, QAbstractScrollArea | QTabBar
    )
    if not scrolled and not parent.rect().contains(widget.geometry()):
        yield f"sticks out: {widget.geometry().getRect()} in {parent.size().toTuple()}"
    if isinstance(widget, Headline):
        return  # it ends in an ellipsis
    if isinstance(widget, QLabel) and widget.text():
        if widget.wordWrap():
            if widget.heightForWidth(widget.width()) > widget.height():
                yield "loses a line"
        elif widget.sizeHint().width() > widget.width() and not widget.toolTip():
            yield "is cut short"
    button = isinstance(widget, QAbstractButton) and widget.text() and not isinstance(parent, QTabBar)
    if button and widget.size().expandedTo(widget.sizeHint()) != widget.size():
        yield "is squeezed"


def faults(desk, size):
    window = desk.window
    if window.size() != size:
        yield f"the window is {window.size()}"
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and not widget.isWindow():
            yield from (f"{name(widget)} {fault}" for fault in faults_of(widget))
    if size == LAPTOP_AT_150:
        return
    for area in window.findChildren(QScrollArea):
        if area.isVisible() and area.horizontalScrollBar().maximum():
            yield "a page scrolls sideways"
    if desk.page.findChild(QScrollArea).verticalScrollBar().maximum():
        yield "the whole page scrolls"
    if window.sidebar.width() > size.width() / 4:
        yield "the project panel is too wide"
    buttons = [window.toolbar.widgetForAction(action) for action in window.toolbar.actions()]
    if not all(button.isVisible() for button in buttons):
        yield "the toolbar hides a button"
    if size == LAPTOP and buttons[-1].toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly:
        yield "the toolbar drops a word"
    if size == LAPTOP and any(arrow.isVisible() for arrow in window.tabs.main.tabBar().findChildren(QToolButton)):
        yield "the tabs pile up"


def furnish(desk, plants):
    """Networks of which at least one suits each page. A page is shown for the first that does."""
    project = desk.project
    desk.add_table(plants(60))
    design = desk.add_network("height", rows=RowPlan(holdout=0.2)).network.design
    found = project.run("find", table="plants", design=design).name
    desk.add_table(plants(60)[["water", "light", "sort"]], "sorts")
    desk.add_network(kind="ftf", structure=KINDS["ftf"].settings())
    desk.add_table(plants(60)[["water"]].assign(water=np.sin(np.arange(60) / 3)), "waves")
    desk.workspace.show("data", project.make_windows("waves", "water", Windows(length=3)))
    desk.add_network("water(t+1)")
    pixels = {f"r{row}c{column}": np.arange(20) >> row & 1 for row in range(3) for column in range(3)}
    desk.add_table(pd.DataFrame(pixels).assign(sort=list("ab") * 10), "pixels")
    desk.add_network()
    return [found, *project.networks]


def pages(desk, networks):
    for key, tab in WINDOWS.items():
        for network in networks:
            desk.project.activate(network)
            if not tab.obstacle(desk.workspace):
                break
        desk.workspace.show(key, "plants" * (key == "data"))
        desk.settle()
        yield key
        for inner in desk.page.findChildren(QTabWidget):
            for index in filter(inner.isTabVisible, range(1, inner.count())):
                inner.setCurrentIndex(index)
                yield f"{key} {index}"


def test_every_page_fits(desk, plants):
    networks, found = furnish(desk, plants), []
    every = FULL_HD_AT_150, LAPTOP_AT_150, LAPTOP
    for change, sizes in {
        "theme_light": every,
        "language_ru": [LAPTOP],
        "theme_dark": every,
        "language_en": [LAPTOP],
    }.items():
        desk.trigger(change)
        for key in pages(desk, networks):
            for size in sizes:
                desk.window.resize(size)
                for _ in range(3):  # layouts settle from the outside in
                    desk.spin()
                found += [f"{change}, {key}, {size.width()}: {fault}" for fault in faults(desk, size)]
    assert not found, "\n".join(found)


def test_the_project_panel_keeps_its_width(desk):
    desk.add_network()
    width = desk.window.sidebar.width()
    for change in ("language_ru", "theme_dark", "language_en"):
        desk.trigger(change)
        assert desk.window.sidebar.width() == pytest.approx(width, abs=20)


def test_a_wrecked_layout_recovers(desk):
    desk.close()
    preferences.put("panel", 1200)
    desk.open()
    desk.spin()
    assert desk.window.sidebar.width() <= WIDEST_PANEL


def test_the_first_window_fits_the_screen(desk):
    window = type(desk.window)()
    assert window.screen().availableGeometry().height() - window.height() >= 30  # for the title bar
    window.close()


def test_a_long_project_list_takes_the_room_that_it_needs(desk):
    desk.add_network(trained=False)
    for _ in range(9):
        desk.project.copy_network(desk.project.study().name)
    desk.settle()
    assert not desk.window.sidebar.tree.verticalScrollBar().maximum()
