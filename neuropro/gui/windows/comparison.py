"""The project's networks side by side."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView

from neuropro.gui import theme
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets.controls import label
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.project import Study
from neuropro.project.comparison import comparison


class ComparisonWindow(Window):
    def build(self) -> None:
        self._studies: list[Study] = []
        self.grid = Grid()
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.grid.cells.colour = self._colour
        self.grid.activated.connect(self._activate)
        self.add_tool(tr("Copy"), self.grid.copy_all, "copy")
        self.add_tool(tr("Save…"), self.save, "save")
        hint = tr("Of two networks with about the same score, prefer the smaller. A double click makes one active.")
        self.body.addWidget(label(hint, "muted", wrap=True))
        self.body.addWidget(self.grid, 1)

    def forget(self) -> None:
        self._studies = []

    def refresh(self) -> None:
        project = self.workspace.project
        studies = [project.study(name) for name in project.networks]
        if studies != self._studies:
            self._studies = studies
            self.compute(lambda: comparison(studies), self.grid.show_sheet)
        self.grid.viewport().update()

    def _colour(self, row: int, column: int) -> str | None:
        return theme.colours().accent if self.grid.cells.text(row, 0) == self.workspace.project.active else None

    def _activate(self, index: QModelIndex) -> None:
        if self.ready:
            self.workspace.project.activate(self._studies[index.row()].name)

    def save(self) -> None:
        frame = self.grid.cells.frame
        save_frame(self.workspace, tr("Comparison"), lambda: frame)
