"""The table editor. Every change goes through the project, and so can be undone."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QMenu, QWidget

from neuropro import tables
from neuropro.errors import UserError
from neuropro.export.sheets import TYPES
from neuropro.formula import Caption, FormulaError
from neuropro.gui import theme
from neuropro.gui.dialogs.base import ask_choice, ask_text
from neuropro.gui.dialogs.columns import MOST_CODES, CaptionDialog, ComputeDialog, FilterDialog
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import is_enter
from neuropro.gui.widgets.grid import FrameModel, Grid, Index
from neuropro.gui.workspace import Workspace
from neuropro.language import tr

COMPUTED_DIGITS = 7  # on the screen only
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class _Cells(FrameModel):
    def __init__(self, workspace: Workspace, table: str) -> None:
        super().__init__()
        self._workspace, self._table = workspace, table
        self.captions: Mapping[str, Caption] = {}
        self.formulas: Mapping[str, str] = {}
        self.colour = lambda _, column: theme.colours().accent if self.formula(column) else None

    def formula(self, column: int) -> str:
        """As a spreadsheet would show it in the cell; empty if the column is not computed."""
        text = self.formulas.get(self.frame.columns[column])
        return f"={text}" if text else ""

    def heading(self, column: int) -> str:
        name = super().heading(column)
        return "ƒ " * bool(self.formula(column)) + Caption(unit=self.captions.get(name, Caption()).unit).title(name)

    def about(self, column: int) -> str:
        name = super().heading(column)
        caption = self.captions.get(name, Caption())
        codes = [f"{code} = {meaning}" for code, meaning in caption.codes[:MOST_CODES]]
        return "\n".join(filter(None, [caption.title(name), self.formula(column), *codes]))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.EditRole and (formula := self.formula(index.column())):
            return formula
        if role == Qt.ItemDataRole.DisplayRole and self.formula(index.column()):
            return self.text(index.row(), index.column(), COMPUTED_DIGITS)[:500]
        return super().data(index, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if self._table in self._workspace.project.tables and value != self.data(index, Qt.ItemDataRole.EditRole):
            guarded(lambda: self._enter(index.row(), index.column(), value))()
        return True

    def _enter(self, row: int, column: int, text: str) -> None:
        try:
            self._workspace.project.edit_table(self._table, "set_cell", row, column, text)
        except FormulaError:  # once the cell's editor has closed, the dialog shows the place
            name = str(self.frame.columns[column])
            QTimer.singleShot(0, self, guarded(lambda: ComputeDialog(self._workspace, self._table, name, text).ask()))


class Editor(Grid):
    def __init__(self, workspace: Workspace, table: str) -> None:
        super().__init__(cells := _Cells(workspace, table), numbered=True)
        self._cells = cells
        self.workspace, self.table = workspace, table
        self._was_gap = False  # of the cell last typed in: correcting the last row must not add another
        self._home: int | None = None  # the column in which a run of Tabs began
        self.setTabKeyNavigation(True)
        self.add_command(tr("Paste"), self.paste, "paste")
        self.add_command(tr("Clear the cells"), self.clear_cells)
        self.row_menu, self.column_menu = QMenu(tr("Rows"), self), QMenu(tr("Columns"), self)
        retypes = QMenu(tr("Type"), self)
        commands: tuple[tuple[QMenu, str, Callable[[], object]], ...] = (
            (self.row_menu, tr("Add a row at the end"), self.append_row),
            (self.row_menu, tr("Insert rows above"), self.insert_rows),
            (self.row_menu, tr("Paste as new rows"), self.paste_rows),
            (self.row_menu, tr("Delete the rows"), self.delete_rows),
            (self.row_menu, tr("Filter the rows…"), self.filter_rows),
            (self.column_menu, tr("Sort ascending"), partial(self.sort, False)),
            (self.column_menu, tr("Sort descending"), partial(self.sort, True)),
            (self.column_menu, tr("Add a column…"), self.add_column),
            (self.column_menu, tr("Add a computed column…"), self.compute_column),
            (self.column_menu, tr("Rename the column…"), self.rename_column),
            (self.column_menu, tr("Label, unit and codes…"), self.describe_column),
            (self.column_menu, tr("Delete the columns"), self.delete_columns),
        )
        for menu, text, command in commands:
            menu.addAction(text).triggered.connect(guarded(command))
        self.types = {kind: retypes.addAction(tr(TYPES[kind])) for kind in tables.KINDS}
        for kind, action in self.types.items():
            action.setCheckable(True)
            action.triggered.connect(guarded(partial(self.retype, kind)))
        retypes.aboutToShow.connect(self._tick_types)
        self.column_menu.addMenu(retypes)
        self.column_menu.addAction(workspace.actions["replace"])
        self.formula_action = self.column_menu.addAction(tr("Change the formula…"))
        self.formula_action.triggered.connect(guarded(self.change_formula))
        self.column_menu.aboutToShow.connect(lambda: self.formula_action.setVisible(bool(self._computed_name())))
        for header, menu in ((self.verticalHeader(), self.row_menu), (self.horizontalHeader(), self.column_menu)):
            self.addAction(menu.menuAction())
            header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            header.customContextMenuRequested.connect(partial(self._offer, menu is self.column_menu))
        self.horizontalHeader().sectionDoubleClicked.connect(guarded(self.rename_column))

    def show_table(self, table: tables.Table) -> None:
        changed = (table.captions, table.options.compute) != (self._cells.captions, self._cells.formulas)
        self._cells.captions, self._cells.formulas = table.captions, table.options.compute
        self.show_frame(table.frame)
        if changed:
            self.fit_columns()

    def _offer(self, across: bool, point: QPoint) -> None:
        header = self.horizontalHeader() if across else self.verticalHeader()
        if (section := header.logicalIndexAt(point)) not in self.selected()[across]:
            (self.selectColumn if across else self.selectRow)(section)
        (self.column_menu if across else self.row_menu).popup(header.mapToGlobal(point))

    def _tick_types(self) -> None:
        present = {tables.kind_of(self.cells.frame.iloc[:, column]) for column in self.selected()[1]}
        for kind, action in self.types.items():
            action.setChecked(present == {kind})

    def _edit(self, edit: str, *arguments: Any) -> None:
        self.workspace.finish_typing()
        project, (row, column), shape = self.workspace.project, self.corner, self.cells.frame.shape
        self.workspace.change(lambda: project.edit_table(self.table, edit, *arguments))
        if self.cells.frame.shape != shape:
            self.go_to(row, column)

    @property
    def corner(self) -> tuple[int, int]:
        """The selection's first cell."""
        rows, columns = self.selected()
        return (int(rows[0]), int(columns[0])) if len(rows) else (0, 0)

    def _selection(self) -> tuple[np.ndarray, np.ndarray]:
        rows, columns = self.selected()
        if not len(rows):
            raise UserError(tr("Select some cells first."))
        return rows, columns

    def _block(self) -> list[list[str]]:
        text = QApplication.clipboard().text()
        if not text:
            raise UserError(tr("The clipboard holds no table. Copy some cells in a spreadsheet first."))
        return tables.split_text(text)

    def paste(self) -> None:
        self._edit("paste", *self.corner, self._block())

    def paste_rows(self) -> None:
        self._edit("paste_rows", self.corner[0] if len(self.selected()[0]) else self.cells.rowCount(), self._block())

    def clear_cells(self) -> None:
        rows, columns = self._selection()
        blocks = list(self.selectionModel().selection())  # type: ignore[call-overload]
        if sum(block.width() * block.height() for block in blocks) >= len(rows) * len(columns):
            self._edit("clear_cells", rows, columns.tolist())
            return
        # Scattered cells: the others in their rows and columns must stay.
        for spans in [
            (np.arange(block.top(), block.bottom() + 1), list(range(block.left(), block.right() + 1)))
            for block in blocks
        ]:
            self._edit("clear_cells", *spans)

    def append_row(self) -> None:
        self._edit("add_rows")
        self.go_to(self.cells.rowCount() - 1, 0)
        self.setFocus()

    def insert_rows(self) -> None:
        self._edit("add_rows", self.corner[0], max(1, len(self.selected()[0])))

    def delete_rows(self) -> None:
        self._edit("delete_rows", self._selection()[0])

    def sort(self, descending: bool) -> None:
        self._edit("sort_rows", int(self._selection()[1][0]), descending)

    def add_column(self) -> None:
        self._edit("add_column", ask_text(self, tr("Add a column"), tr("Name")))
        self.go_to(0, self.cells.columnCount() - 1)

    def compute_column(self) -> None:
        self.workspace.finish_typing()
        name = ComputeDialog(self.workspace, self.table).ask()
        self.go_to(0, [*map(tables.fold, self.cells.frame.columns)].index(tables.fold(name)))

    def _computed_name(self) -> str:
        """Of the first selected column, if it is computed."""
        columns = self.selected()[1]
        return str(self.cells.frame.columns[columns[0]]) if len(columns) and self._cells.formula(columns[0]) else ""

    def change_formula(self) -> None:
        self.workspace.finish_typing()
        ComputeDialog(self.workspace, self.table, self._computed_name()).ask()

    def filter_rows(self) -> None:
        self.workspace.finish_typing()
        FilterDialog(self.workspace, self.table).ask()

    def describe_column(self) -> None:
        self.workspace.finish_typing()
        CaptionDialog(self.workspace, self.table, int(self._selection()[1][0])).ask()

    def rename_column(self) -> None:
        column = int(self._selection()[1][0])
        old = str(self.cells.frame.columns[column])
        if (name := ask_text(self, tr("Rename a column"), tr("Name"), old)) != old:
            self._edit("rename_column", column, name)

    def delete_columns(self) -> None:
        self._edit("delete_columns", self._selection()[1].tolist())

    def retype(self, kind: str) -> None:
        for column in self._selection()[1].tolist():
            try:
                self._edit("retype_column", column, kind)
            except UserError as error:
                ask_choice(str(error), tr("Turn such cells into gaps"))
                self._edit("retype_column", column, kind, True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == Grid.State.EditingState
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not editing:
            guarded(self.clear_cells)()
        elif event.key() == Qt.Key.Key_Escape and not editing:
            self.setTabKeyNavigation(False)  # Tab moves between cells, so this is the keyboard's way out
            self.focusNextChild()
            self.setTabKeyNavigation(True)
        elif is_enter(event) and not editing:
            place = self.currentIndex()
            self.go_to(place.row() + 1, max(place.column(), 0) if self._home is None else self._home)
        else:
            column, home = self.currentIndex().column(), self._home
            super().keyPressEvent(event)
            if event.key() == Qt.Key.Key_Tab:
                self._tabbed(column, home)

    def _tabbed(self, column: int, home: int | None) -> None:
        self._home = min(column if home is None else home, self.currentIndex().column())

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._home = None
        super().currentChanged(current, previous)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """As in a spreadsheet, Enter goes to the next row, under the cell from which Tabs led here.

        Typing on past the end adds a row.
        """
        hints, row, column = QAbstractItemDelegate.EndEditHint, self.currentIndex().row(), self.currentIndex().column()
        down, home = hint == hints.SubmitModelCache, self._home
        onward = hint == hints.EditNextItem and column == self.cells.columnCount() - 1
        if row == self.cells.rowCount() - 1 and (onward or (down and self._was_gap and self.cells.text(row, column))):
            super().closeEditor(editor, hints.NoHint)  # Qt would go round to the first cell, and overwrite it
            guarded(lambda: self._edit("add_rows"))()
        else:
            super().closeEditor(editor, hint)
        if down or onward:
            self.go_to(row + 1, 0 if onward else column if home is None else home)
        elif hint == hints.EditNextItem:
            self._tabbed(column, home)

    def commitData(self, editor: QWidget) -> None:
        self._was_gap = not self.cells.text(self.currentIndex().row(), self.currentIndex().column())
        super().commitData(editor)
