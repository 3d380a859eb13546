"""The open windows."""

from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from neuropro.gui import theme
from neuropro.gui.widgets.controls import literal, shortened
from neuropro.gui.windows import WINDOWS
from neuropro.gui.windows.base import Window
from neuropro.gui.workspace import Workspace
from neuropro.language import tr


class Tabs(QTabWidget):
    """One window of each kind, which follows the active network; and one for each table, which is its subject."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.windows: dict[tuple[str, str], Window] = {}
        self.setTabsClosable(True)
        self.setMovable(True)
        self.setUsesScrollButtons(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabCloseRequested.connect(self.close_tab)
        workspace.changed.connect(self._drop_orphans)

    def bring_up(self, key: str, subject: str = "") -> Window:
        if (key, subject) not in self.windows:
            tab = WINDOWS[key]
            module, name = tab.source.rsplit(".", 1)
            window = getattr(import_module(f"neuropro.gui.windows.{module}"), name)(self.workspace, tab, subject)
            self.windows[key, subject] = window
            self.addTab(window, theme.icon(tab.icon), literal(shortened(subject, 28) or tr(tab.title)))
        window = self.windows[key, subject]
        self.setCurrentWidget(window)
        window.setFocus()
        if key != "start" and ("start", "") in self.windows:
            self._close(("start", ""))
        return window

    @property
    def order(self) -> list[tuple[str, str]]:
        return sorted(self.windows, key=lambda place: self.indexOf(self.windows[place]))

    def close_tab(self, index: int) -> None:
        self._close(self.order[index])
        if not self.windows:
            self.bring_up("start")

    def close_all(self) -> None:
        self.hide()  # or each in turn would come into view, and set to work
        for place in list(self.windows):
            self._close(place)
        self.show()

    def _close(self, place: tuple[str, str]) -> None:
        window = self.windows.pop(place)
        self.removeTab(self.indexOf(window))
        window.dispose()

    def _drop_orphans(self) -> None:
        subjects = ("", *self.workspace.project.tables)
        while orphan := next((one for one in self.windows.values() if one.subject not in subjects), None):
            self.close_tab(self.indexOf(orphan))
