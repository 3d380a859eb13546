"""The open windows: a row of tabs, and at most one more window that is kept at their side."""

from importlib import import_module

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from neuropro.gui import theme
from neuropro.gui.widgets.controls import icon_button, literal, shortened
from neuropro.gui.windows import WINDOWS
from neuropro.gui.windows.base import Window
from neuropro.gui.workspace import Workspace
from neuropro.language import tr

Place = tuple[str, str]  # a key of WINDOWS, and the subject
START = ("start", "")
KEPT = 2  # tabs stay open however narrow the window: the new one, and the one that it was opened from


class Tabs(QSplitter):
    """One window of each kind, which follows the active network; and one for each table, which is its subject."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=6)
        self.workspace = workspace
        self.windows: dict[Place, Window] = {}  # the one that was last in view comes last
        self.main = self._add_pane(tr("Keep this page at the side"))
        self.side = self._add_pane(tr("Put this page back among the tabs"))
        self.side.hide()
        workspace.changed.connect(self._drop_orphans)

    def _add_pane(self, tip: str) -> QTabWidget:
        pane = QTabWidget(tabsClosable=True, movable=True, usesScrollButtons=True)
        pane.setElideMode(Qt.TextElideMode.ElideNone)
        pane.setCornerWidget(icon_button("beside", tip, lambda: self.move_across(self._place_in(pane))))
        pane.tabCloseRequested.connect(lambda index: self.close_tab(self._place_in(pane, index)))
        pane.currentChanged.connect(lambda: self._touch(pane.currentWidget()))
        self.addWidget(pane)
        return pane

    def bring_up(self, key: str, subject: str = "") -> Window:
        place = key, subject
        if opened := place not in self.windows:
            tab = WINDOWS[key]
            module, name = tab.source.rsplit(".", 1)
            kind = getattr(import_module(f"neuropro.gui.windows.{module}"), name)
            self.windows[place] = kind(self.workspace, tab, subject)
            self._add_tab(self.main, place)
        window = self.windows[place]
        self._pane_of(window).setCurrentWidget(window)
        self._touch(window)
        window.setFocus()
        if place not in (START, self.aside) and START in self.windows:
            self._close(START)
        if opened:
            self._make_room()
        return window

    @property
    def order(self) -> list[Place]:
        """From left to right."""
        return [self._place_in(pane, index) for pane in (self.main, self.side) for index in range(pane.count())]

    @property
    def aside(self) -> Place | None:
        return self._place_in(self.side) if self.side.count() else None

    @property
    def current(self) -> Place:
        """Of the two windows in view, the one that the user is working in."""
        focus = self.window().focusWidget()
        return self.aside if self.aside and focus and self.side.isAncestorOf(focus) else self._place_in(self.main)

    def currentWidget(self) -> Window:
        return self.windows[self.current]

    def move_across(self, place: Place) -> None:
        """From the tabs to the side, or back. The start page only stands in for other tabs, and stays."""
        former = self.aside
        if place == START:
            return
        if former:
            self.side.removeTab(0)
            self._add_tab(self.main, former)
        if place != former:
            self.main.removeTab(self.main.indexOf(self.windows[place]))
            self._add_tab(self.side, place)
            self._show_latest()
        self.side.setVisible(place != former)
        self.setSizes([self.width() // 2] * 2)
        self.bring_up(*place)

    def close_tab(self, place: Place) -> None:
        self._close(place)
        if self.aside and not self.main.count():
            self.move_across(self.aside)
        self._show_latest()

    def close_all(self) -> None:
        self.hide()  # or each in turn would come into view, and set to work
        for place in list(self.windows):
            self._close(place)
        self.show()

    def _place_in(self, pane: QTabWidget, index: int | None = None) -> Place:
        shown = pane.currentWidget() if index is None else pane.widget(index)
        return next(place for place, window in self.windows.items() if window is shown)

    def _pane_of(self, window: Window) -> QTabWidget:
        return self.side if self.side.indexOf(window) >= 0 else self.main

    def _add_tab(self, pane: QTabWidget, place: Place) -> None:
        window = self.windows[place]
        title = shortened(window.subject, 28) or tr(window.tab.title)
        pane.addTab(window, theme.icon(window.tab.icon), literal(title))

    def _touch(self, window: QWidget) -> None:
        self.windows = dict(sorted(self.windows.items(), key=lambda item: item[1] is window))

    def _show_latest(self) -> None:
        """Among the tabs; with none left, the start page."""
        places = [place for place in self.windows if place != self.aside]
        self.bring_up(*(places[-1] if places else START))

    def _make_room(self) -> None:
        """Tabs that no longer fit are closed, the longest unused first. They hold nothing but views of the project."""
        unused = [place for place in self.windows if place != self.aside][:-KEPT]
        room = self.main.width() - self.main.cornerWidget().sizeHint().width()
        while unused and self.isVisible() and self.main.tabBar().sizeHint().width() > room:
            self._close(unused.pop(0))

    def _close(self, place: Place) -> None:
        window = self.windows.pop(place)
        pane = self._pane_of(window)
        with QSignalBlocker(pane):  # the neighbour that Qt turns to is not the user's choice
            pane.removeTab(pane.indexOf(window))
        window.dispose()
        self.side.setVisible(self.side.count() > 0)

    def _drop_orphans(self) -> None:
        subjects = ("", *self.workspace.project.tables)
        while orphan := next((place for place in self.windows if place[1] not in subjects), None):
            self.close_tab(orphan)
