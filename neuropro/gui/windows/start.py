"""The start page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy

from neuropro.gui import preferences, theme
from neuropro.gui.commands import projects, tables
from neuropro.gui.widgets.controls import button, clear, column, label, panel, row, scrolling, shortened
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.project.examples import EXAMPLES
from neuropro.project.storage import is_project


def _tile(title: str, text: str, command: Callable[[], object], icon: str = "") -> QPushButton:
    tile, picture = button("", command, look="tile"), label()
    words = label(title, "heading", wrap=True), label(text, "muted", wrap=True)
    picture.setPixmap(theme.icon(icon, theme.colours().accent).pixmap(QSize(26, 26)))
    layout = column(*[picture] * bool(icon), *words, None, spacing=4)
    layout.setContentsMargins(14, 12, 14, 12)
    for part in (picture, *words):
        part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    tile.setLayout(layout)
    tile.setAccessibleName(title)
    tile.setCursor(Qt.CursorShape.PointingHandCursor)
    policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    tile.setSizePolicy(policy)
    return tile


def _grid(tiles: list[QPushButton]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(10)
    for index, tile in enumerate(tiles):
        grid.addWidget(tile, *divmod(index, 3))
    for index in range(3):
        grid.setColumnStretch(index, 1)
    return grid


class StartWindow(Window):
    def build(self) -> None:
        workspace, logo = self.workspace, label()
        self.header.hide()
        logo.setPixmap(theme.icon("neuropro").pixmap(QSize(48, 48)))
        motto = label(tr("Turn a table into a formula that you can read."), "muted")
        ways = [
            _tile(
                tr("Open a table"),
                tr("Excel, CSV, SPSS, DBF and more. Or drop a file onto this window."),
                partial(projects.open_any, workspace),
                "open",
            ),
            _tile(
                tr("Paste a table"),
                tr("Copy cells in a spreadsheet, with the names of the columns."),
                partial(tables.paste_table, workspace),
                "paste",
            ),
            _tile(
                tr("New empty table"), tr("Start a table and type it in."), partial(tables.new_table, workspace), "add"
            ),
        ]
        samples = [
            _tile(tr(example.title), tr(example.summary), partial(projects.open_sample, workspace, key))
            for key, example in EXAMPLES.items()
            if example.featured
        ]
        self.recent = QGridLayout()
        page = panel(
            column(
                row(logo, column(label("NeuroPro", "hero"), motto, spacing=0), None, spacing=14),
                _grid(ways),
                column(label(tr("Sample projects"), "title"), _grid(samples)),
                self.recent,
                None,
                spacing=20,
            )
        )
        page.setMaximumWidth(940)
        centred = row(None, page, None)
        centred.setStretch(1, 100)
        self.body.addWidget(scrolling(centred, margin=12))

    def refresh(self) -> None:
        clear(self.recent)
        if paths := preferences.recent_files():
            self.recent.addWidget(label(tr("Recent files"), "title"), 0, 0, 1, 3)
        for index, path in enumerate(paths):
            icon = "network" if is_project(path) else "table"
            command = partial(projects.open_path, self.workspace, path)
            link = button(shortened(path.name, 32), command, icon, str(path), "link")
            self.recent.addWidget(link, 1 + index // 3, index % 3)
            self.recent.setColumnStretch(index % 3, 1)
