"""The project window of the lab manual: tables, networks, their buttons, and the active network's description."""

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QTreeWidget, QTreeWidgetItem, QWidget

from neuropro.gui import theme
from neuropro.gui.jobs import Task
from neuropro.gui.menus import Menus
from neuropro.gui.widgets.controls import ActionButton, clear, column, label, scrolling, tooltip
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.project import Study

TREE_SHARES = (0.24, 0.62)  # of the panel's height: the least and the most
TABLE_ACTIONS = (
    "show_data",
    "find",
    "create",
    "show_check",
    "",
    "save_table",
    "reload_table",
    "rename_table",
    "delete_table",
)
NETWORK_ACTIONS = (
    "train",
    "show_testing",
    "show_verbal",
    "",
    "copy_network",
    "copy_afresh",
    "rename_network",
    "parameters",
    "delete_network",
)


class Sidebar(QWidget):
    def __init__(self, workspace: Workspace, menus: Menus) -> None:
        super().__init__()
        self.workspace, self.menus = workspace, menus
        self.tree = tree = QTreeWidget()
        tree.setProperty("look", "bare")
        tree.setAccessibleName(tr("Project"))
        tree.setHeaderHidden(True)
        tree.setIndentation(0)
        tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # copies and repeats differ only at the end
        tree.setItemsExpandable(False)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tables, self.networks = (QTreeWidgetItem(tree, [title]) for title in (tr("Data files"), tr("Networks")))
        for group in (self.tables, self.networks):
            group.setFlags(Qt.ItemFlag.ItemIsEnabled)
            group.setForeground(0, QColor(theme.colours().muted))
            group.setSizeHint(0, QSize(0, 2 * self.fontMetrics().height()))
            group.setExpanded(True)
        tree.currentItemChanged.connect(self._choose)
        tree.itemClicked.connect(self._choose)
        tree.itemActivated.connect(self._open)
        tree.customContextMenuRequested.connect(self._offer)
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.addWidget(ActionButton(menus.actions["open_table"], icon=False), 0, 0, 1, 2)
        for index, key in enumerate(("create", "copy_network", "parameters", "delete_network")):
            grid.addWidget(ActionButton(menus.actions[key], icon=False), 1 + index // 2, index % 2)
        self.summary = column(spacing=1)
        layout = column(tree, grid, scrolling(self.summary), spacing=12)
        layout.setContentsMargins(10, 8, 10, 8)
        layout.setStretch(0, 1000)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._studies: list[Study] = []
        self._changed: set[Study] = set()
        self._described: object = ()
        self._task: Task | None = None
        workspace.changed.connect(self.refresh)
        self.refresh()

    def dispose(self) -> None:
        self.workspace.changed.disconnect(self.refresh)
        if self._task:
            self._task.cancel()

    def refresh(self) -> None:
        project = self.workspace.project
        studies = [project.study(name) for name in project.networks]
        if studies != self._studies:
            self._studies = studies
            if self._task:
                self._task.cancel()
            self._task = self.workspace.workers.call(
                lambda: {study for study in studies if study.data_changed}, self._mark
            )
        with QSignalBlocker(self.tree):
            self._list_tables()
            self._list_networks()
        self._fit_tree()
        self._describe(self.workspace.study)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tree()

    def _fit_tree(self) -> None:
        """The list takes the room that it needs, and the description has the rest."""
        project, letters = self.workspace.project, self.fontMetrics().height()
        needed = 4 * letters + (letters + 12) * (len(project.tables) + len(project.networks))
        least, most = (int(share * self.height()) for share in TREE_SHARES)
        self.tree.setMaximumHeight(min(max(needed, least), most))

    def _list_tables(self) -> None:
        tables = self.workspace.project.tables
        for item, (name, table) in zip(self._items(self.tables, len(tables)), tables.items(), strict=True):
            size = tr("Rows: {rows}. Fields: {fields}.").format(rows=len(table.frame), fields=table.frame.shape[1])
            self._dress(item, name, "table", f"{size}\n{table.source or ''}".strip(), False)

    def _list_networks(self) -> None:
        current = self.tree.currentItem()
        among_tables = current and current.parent() is self.tables and self.tree.hasFocus()
        for item, study in zip(self._items(self.networks, len(self._studies)), self._studies, strict=True):
            active = study.name == self.workspace.project.active
            icon = "warning" if study in self._changed else "formula" if study.network.findings else "network"
            self._dress(item, study.name, icon, self._warning(study), active)
            if active and not among_tables:
                self.tree.setCurrentItem(item)

    def _mark(self, changed: set[Study]) -> None:
        self._changed = changed
        self.refresh()

    def _warning(self, study: Study) -> str:
        return tr("The data has changed since this network was trained.") if study in self._changed else ""

    def _items(self, group: QTreeWidgetItem, count: int) -> list[QTreeWidgetItem]:
        """Items are reused, because this may be called from within a click on one."""
        while group.childCount() < count:
            QTreeWidgetItem(group)
        items = [item for index in range(group.childCount()) if (item := group.child(index))]
        for index, item in enumerate(items):
            item.setHidden(index >= count)
        return items[:count]

    def _dress(self, item: QTreeWidgetItem, name: str, icon: str, tip: str, active: bool) -> None:
        colours, font = theme.colours(), self.font()
        font.setBold(active)
        item.setText(0, name)
        item.setFont(0, font)
        item.setIcon(0, theme.icon(icon, colours.amber if icon == "warning" else colours.accent if active else None))
        item.setToolTip(0, tooltip(f"{name}\n{tip}".strip()))

    def _describe(self, study: Study | None) -> None:
        state = study, study in self._changed, bool(self.workspace.table)
        if state == self._described:
            return
        self._described = state
        clear(self.summary)
        self.summary.addWidget(label(tr("Network description"), "heading"))
        if study is None:
            advice = tr("Press Find formula or New network.") if self.workspace.table else tr("Open a data file first.")
            self.summary.addWidget(label(advice, "muted", wrap=True))
        else:
            if warning := self._warning(study):
                self.summary.addWidget(label(warning, "caution", wrap=True))
            for caption, value in [(tr("Data file"), study.table.name if study.table else ""), *study.summary()]:
                self.summary.addSpacing(5)
                self.summary.addWidget(label(caption, "muted", wrap=True))
                self.summary.addWidget(label(value[:300] + "…" * (len(value) > 300) or "—", wrap=True))
        self.summary.addStretch()

    def _choose(self, item: QTreeWidgetItem | None, *_: object) -> None:
        if item is None or item.isHidden():
            return
        name = item.text(0)
        if item.parent() is self.tables:
            self.workspace.show("data", name)
            self.tree.setFocus()
        elif item.parent() is self.networks and name != self.workspace.project.active:
            self.workspace.project.activate(name)

    def _open(self, item: QTreeWidgetItem) -> None:
        if item.parent() is self.networks:
            self.workspace.show("find" if self.workspace.project.study().network.findings else "training")

    def _offer(self, point: QPoint) -> None:
        if (item := self.tree.itemAt(point)) and item.parent():
            self._choose(item)
            keys = TABLE_ACTIONS if item.parent() is self.tables else NETWORK_ACTIONS
            self.menus.popup(*keys).popup(self.tree.viewport().mapToGlobal(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        verb = {Qt.Key.Key_F2: "rename", Qt.Key.Key_Delete: "delete"}.get(Qt.Key(event.key()))
        item = self.tree.currentItem()
        if verb and item and item.parent() and self.tree.hasFocus():
            self._choose(item)
            self.menus.actions[f"{verb}_{'table' if item.parent() is self.tables else 'network'}"].trigger()
        else:
            super().keyPressEvent(event)
