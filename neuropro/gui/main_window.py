"""The main window, which puts the parts together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenuBar, QSplitter

from neuropro.gui import preferences, theme
from neuropro.gui.commands import projects
from neuropro.gui.menus import Menus, Toolbar
from neuropro.gui.messages import board, guarded, report
from neuropro.gui.safekeeping import Autosaver, SourceWatch
from neuropro.gui.sidebar import Sidebar
from neuropro.gui.status import Status
from neuropro.gui.tabs import Tabs
from neuropro.gui.widgets.banner import Banner, Offer
from neuropro.gui.widgets.controls import column, panel
from neuropro.gui.workspace import Workspace

USUAL_SIZE = QSize(1320, 840)
FRAME = QSize(16, 48)  # the title bar and borders, which Qt knows only once the window is shown
PANEL, WIDEST_PANEL = 270, 480


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self, lambda: self.tabs)
        self.autosaver, self.sources = Autosaver(workspace), SourceWatch(workspace)
        self.setWindowIcon(theme.icon("neuropro"))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.toolbar = Toolbar()
        self.addToolBar(self.toolbar)
        self._furnish()
        self.tabs.bring_up("start")
        self.resize((self.screen().availableSize() - FRAME).boundedTo(USUAL_SIZE))
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        workspace.changed.connect(self._retitle)
        workspace.replaced.connect(self._begin)
        workspace.told.connect(self._tell)
        workspace.restyled.connect(self._restyle, Qt.ConnectionType.QueuedConnection)
        board.complained.connect(self._complain)

    def appear(self) -> None:
        """The first time, it fills a screen that is smaller than its usual size."""
        cramped = self.size() != USUAL_SIZE and preferences.get("geometry") is None
        self.showMaximized() if cramped else self.show()

    def _furnish(self) -> None:
        bar = QMenuBar()
        self.menus = Menus(self.workspace, bar)
        self.setMenuBar(bar)
        self.toolbar.fill(self.workspace.actions)
        self.sidebar, self.banner, self.tabs = Sidebar(self.workspace, self.menus), Banner(), Tabs(self.workspace)
        self.sidebar.setMaximumWidth(WIDEST_PANEL)
        notice = column(self.banner)
        notice.setContentsMargins(8, 6, 8, 0)
        centre = column(notice, self.tabs, spacing=0)
        centre.setStretch(1, 1)
        self.halves = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.halves.setProperty("look", "ruled")
        self.halves.addWidget(self.sidebar)
        self.halves.addWidget(panel(centre))
        self.halves.setStretchFactor(1, 1)
        self.halves.setSizes([int(preferences.get("panel", PANEL)), 1])
        self.halves.splitterMoved.connect(lambda width, _: preferences.put("panel", width))
        self.setCentralWidget(self.halves)
        self.status = Status(self.workspace)
        self.setStatusBar(self.status)
        self._retitle()
        panel_action = self.menus.actions["sidebar"]
        panel_action.toggled.connect(self.sidebar.setVisible)
        self.sidebar.setVisible(panel_action.isChecked())

    def _restyle(self) -> None:
        """Make everything anew, in the present language and theme."""
        if QApplication.activeModalWidget() or self.workspace.workers.waiting:  # a command may be using a window
            QTimer.singleShot(300, self, self._restyle)
            return
        places, aside, current = self.tabs.order, self.tabs.aside, self.tabs.current
        self.tabs.close_all()
        for part in (self.sidebar, self.menus, self.status):
            part.dispose()
        self.workspace.project.forget_studies()
        self._furnish()
        for place in places:
            self.tabs.bring_up(*place)
        self.halves.show()
        if aside:
            self.tabs.move_across(aside)
        self.tabs.bring_up(*current)

    def _begin(self) -> None:
        self.tabs.close_all()
        self.banner.hide()
        workspace = self.workspace
        if workspace.table:
            workspace.show("data", workspace.table)
        else:
            workspace.show("verbal" if workspace.project.active else "start")

    def _retitle(self) -> None:
        project = self.workspace.project
        self.setWindowTitle(f"{projects.title(self.workspace).replace('[*]', '')}[*] — NeuroPro")
        self.setWindowModified(project.modified)

    def _tell(self, text: str, offer: Offer | None) -> None:
        self.banner.tell(text, offer)

    def _complain(self, text: str) -> None:
        self.banner.tell(text, alert=True)

    def open_files(self, paths: list[Path]) -> None:
        for path in paths:
            guarded(partial(projects.open_path, self.workspace, path))()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        QTimer.singleShot(0, self, lambda: self.open_files(paths))  # or the file manager would wait for our dialog

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.sources.look()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.workspace.workers.waiting:
            return
        try:
            self.workspace.finish_typing()
            projects.settle(self.workspace)
            self.autosaver.close()
        except Exception as error:
            report(error)
            return
        preferences.put("geometry", self.saveGeometry())
        self.workspace.workers.cancel_all()
        event.accept()
