"""The menus and the toolbar, made from the table of actions."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar, QToolButton

from neuropro.engine.simplify import STEPS
from neuropro.gui import preferences, theme
from neuropro.gui.actions import ACTIONS, MENUS, RECENT, SIMPLIFY, TOOLBAR, TOOLBAR_TITLES, TOOLBAR_WINDOWS, Action
from neuropro.gui.commands import projects
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import literal, tooltip
from neuropro.gui.windows import MORE
from neuropro.gui.workspace import Workspace
from neuropro.language import tr


class Menus(QObject):
    def __init__(self, workspace: Workspace, bar: QMenuBar) -> None:
        super().__init__(bar)
        self.workspace = workspace
        self.menus = {key: bar.addMenu(tr(title)) for key, title in MENUS.items()}
        self.actions = {action.key: self._add(action) for action in ACTIONS}
        self.menus[SIMPLIFY] = QMenu(tr("Simplification"), bar)
        self.menus[SIMPLIFY].addActions([self.actions[f"simplify_{step}"] for step in STEPS])
        for menu in self.menus.values():
            menu.setToolTipsVisible(True)
        self.menus[SIMPLIFY].setIcon(theme.icon("simplify"))
        self.menus["network"].insertSeparator(self.menus[MORE].menuAction())
        self.menus[RECENT].aboutToShow.connect(self._list_recent)
        workspace.actions = self.actions | {key: menu.menuAction() for key, menu in self.menus.items()}
        workspace.changed.connect(self.update)
        self.update()

    def dispose(self) -> None:
        self.workspace.changed.disconnect(self.update)

    def _add(self, action: Action) -> QAction:
        if action.menu not in self.menus:
            parent, title = action.menu.split("/", 1)
            self.menus[action.menu] = self.menus[parent].addMenu(literal(tr(title)))
        menu = self.menus[action.menu]
        if action.gap:
            menu.addSeparator()
        made = menu.addAction(theme.icon(action.icon), literal(tr(action.title)))
        if standard := getattr(QKeySequence.StandardKey, action.shortcut, None):
            made.setShortcuts(standard)
        else:
            made.setShortcut(QKeySequence(action.shortcut))
        made.setCheckable(action.checked is not None)
        made.setMenuRole(QAction.MenuRole.QuitRole if action.key == "quit" else QAction.MenuRole.NoRole)
        made.triggered.connect(guarded(partial(self._run, action)))
        return made

    def _run(self, action: Action) -> None:
        if action.checked:
            self.update()  # the tick follows the state, not the click
        if not action.obstacle(self.workspace) and not self.workspace.workers.waiting:
            self.workspace.tell("")
            if action.key not in ("copy", "paste"):
                self.workspace.finish_typing()
            action.run(self.workspace)

    def update(self) -> None:
        for action in ACTIONS:
            made, obstacle = self.actions[action.key], action.obstacle(self.workspace)
            made.setEnabled(not obstacle)
            made.setStatusTip(obstacle or tr(action.tip))
            keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            title = tr(action.title).rstrip("…") + (f"  ({keys})" if keys else "")
            made.setToolTip(tooltip("\n".join(filter(None, (title, tr(action.tip), obstacle)))))
            if action.checked:
                made.setChecked(action.checked(self.workspace))
        whole, group = self.actions["simplify_all"], self.menus[SIMPLIFY].menuAction()
        group.setEnabled(whole.isEnabled())
        group.setToolTip(tooltip(whole.statusTip() if not whole.isEnabled() else tr("Make the network smaller.")))
        project = self.workspace.project
        for key, plain, full, title in (
            ("undo", tr("Undo"), tr("Undo: {change}"), project.undo_title or ""),
            ("redo", tr("Redo"), tr("Redo: {change}"), project.redo_title or ""),
        ):
            self.actions[key].setText(full.format(change=title) if title else plain)

    def _list_recent(self) -> None:
        menu, last = self.menus[RECENT], self.actions["forget_recent"]
        for old in menu.actions():
            if old is not last:
                menu.removeAction(old)
                old.deleteLater()
        for path in preferences.recent_files():
            made = QAction(literal(str(path)), menu)
            made.triggered.connect(guarded(partial(projects.open_path, self.workspace, path)))
            menu.insertAction(last, made)
        menu.insertSeparator(last)

    def popup(self, *keys: str) -> QMenu:
        """A context menu; an empty key is a line."""
        menu = QMenu(self.workspace.window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setToolTipsVisible(True)
        for key in keys:
            menu.addAction(self.actions[key]) if key else menu.addSeparator()
        return menu


class Toolbar(QToolBar):
    """Where room runs out, the last buttons lose their words before any is hidden."""

    def __init__(self) -> None:
        super().__init__(movable=False, iconSize=QSize(18, 18))
        self.setObjectName("toolbar")
        self._worded: list[QToolButton] = []

    def fill(self, actions: Mapping[str, QAction]) -> None:
        self.clear()
        self._worded = []
        for index, key in enumerate((*TOOLBAR, *TOOLBAR_WINDOWS)):
            if not key:
                self.addSeparator()
                continue
            if key in TOOLBAR_TITLES:
                actions[key].setIconText(tr(TOOLBAR_TITLES[key]))
            self.addAction(actions[key])
            made = self.widgetForAction(actions[key])
            assert isinstance(made, QToolButton)
            made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            self._worded += [made] * (index >= TOOLBAR.index("find"))
        self._fit()

    def _fit(self) -> None:
        for made in self._worded:
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for made in reversed(self._worded):
            if (
                sum(self.widgetForAction(action).sizeHint().width() + 3 for action in self.actions()) + 24
                > self.width()
            ):
                made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        if layout := self.layout():
            layout.invalidate()  # it does not hear from a button that it has hidden

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
