"""Tables on the screen: quick at a million rows, and copied into a spreadsheet as they stand."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QLocale,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QStyle, QStyleOptionHeader, QTableView

from neuropro import tables
from neuropro.engine.data.coding import short
from neuropro.errors import UserError
from neuropro.gui import theme
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import tooltip
from neuropro.language import localized, tr

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
_DISPLAY, _EDIT, _ALIGNMENT, _COLOUR, _TIP = (
    int(role)
    for role in (Role.DisplayRole, Role.EditRole, Role.TextAlignmentRole, Role.ForegroundRole, Role.ToolTipRole)
)
_LEFT, _RIGHT = (
    int(side | Qt.AlignmentFlag.AlignVCenter) for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
COPIED = 2_000_000  # cells; more would hang the spreadsheet that takes them
NARROWEST, WIDEST = 56, 340  # of a fitted column


def decimal_mark() -> str:
    """What this computer's spreadsheets expect."""
    return QLocale.system().decimalPoint()


def copy_frame(frame: pd.DataFrame, *, header: bool = True, figures: bool = False) -> None:
    """Put cells on the clipboard so that a spreadsheet takes numbers as numbers, and text as text."""
    text, data = tables.to_text(frame, header=header, decimal=decimal_mark(), figures=figures), QMimeData()
    data.setText(text)
    if "'" in text:  # some text may be guarded
        data.setHtml(tables.to_html(text))
    QApplication.clipboard().setMimeData(data)


def sheet_frame(sheet: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Lines of texts, of which the first is the header."""
    return pd.DataFrame([list(line) for line in sheet[1:]], columns=pd.Index(sheet[0]), dtype="str")


class FrameModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.frame = pd.DataFrame()
        self.digits: int | None = None  # significant ones, on the screen only
        self.colour: Callable[[int, int], str | None] | None = None
        self.row_title: Callable[[int], str] = lambda row: str(row + 1)
        self._columns: list[np.ndarray | Any] = []
        self._numeric: list[bool] = []
        self._rows = 0

    def set_frame(self, frame: pd.DataFrame) -> None:
        same = frame.shape == self.frame.shape
        if not same:
            self.beginResetModel()
        self.frame, self._rows = frame, len(frame)
        self._numeric = [dtype.kind in "fiu" for dtype in frame.dtypes]
        self._columns = [cells.to_numpy() if cells.dtype.kind == "f" else cells.array for _, cells in frame.items()]
        if not same:
            self.endResetModel()
        elif frame.shape[1]:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, frame.shape[1] - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        value = self._columns[column][row]
        if not self._numeric[column]:
            return tables.label(value)
        return localized(tables.label(short(value, digits) if digits and value % 1 else float(value)))

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.text(index.row(), index.column(), self.digits)[:500]
        if role == _ALIGNMENT:
            return _RIGHT if self._numeric[index.column()] else _LEFT
        if role == _COLOUR and self.colour and (colour := self.colour(index.row(), index.column())):
            return QColor(colour)
        if role == _EDIT:
            return self.text(index.row(), index.column())
        if role == _TIP and len(text := self.text(index.row(), index.column())) > 24:
            return tooltip(text[:1000])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self.row_title(section) if role == _DISPLAY and section < self._rows else None
        if section >= len(self._columns):
            return None
        if role == _ALIGNMENT:
            return _RIGHT if self._numeric[section] else _LEFT
        return self.heading(section) if role == _DISPLAY else tooltip(self.about(section)) if role == _TIP else None

    def heading(self, column: int) -> str:
        return str(self.frame.columns[column])

    def about(self, column: int) -> str:
        return self.heading(column)


class _Header(QHeaderView):
    """Qt's own asks of every row whether its column is selected, which takes seconds on a long table."""

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        option: Any = QStyleOptionHeader()
        self.initStyleOption(option)
        model, side = self.model(), self.orientation()
        text = model.headerData(section, side, _DISPLAY) or ""
        elided, room = self.fontMetrics().elidedText, rect.width() - 16
        text = "\n".join(elided(line, Qt.TextElideMode.ElideRight, room) for line in text.split("\n"))
        option.rect, option.section, option.text = rect, section, text.replace("&", "&&")
        option.textAlignment = Qt.AlignmentFlag(model.headerData(section, side, _ALIGNMENT) or _LEFT)
        self.style().drawControl(QStyle.ControlElement.CE_Header, option, painter, self)


class Grid(QTableView):
    """Shows a frame, or a sheet of texts."""

    def __init__(self, cells: FrameModel | None = None, *, numbered: bool = False) -> None:
        super().__init__()
        self.cells = cells or FrameModel()
        self.cells.setParent(self)
        self._fitted = 0
        self._figures = False  # whether the texts shown are results that are printed already
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, self))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(True)
            header.setResizeContentsPrecision(30)
        self.setModel(self.cells)
        self.verticalHeader().setVisible(numbered)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setStretchLastSection(not numbered)
        self.setShowGrid(numbered)
        self.setAlternatingRowColors(not numbered)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.add_command(tr("Copy"), self.copy, "copy")
        self.add_command(tr("Copy the whole table"), self.copy_all)

    def add_command(self, text: str, command: Callable[[], object], icon: str = "") -> QAction:
        action = QAction(theme.icon(icon), text, self)
        action.triggered.connect(guarded(command))
        self.addAction(action)
        return action

    def show_frame(self, frame: pd.DataFrame) -> None:
        fit = list(frame.columns) != list(self.cells.frame.columns) or len(frame) < 100
        self._figures = False
        self.cells.set_frame(frame)
        if fit:
            self.fit_columns()
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def show_sheet(self, sheet: Sequence[Sequence[str]]) -> None:
        self.show_frame(sheet_frame(sheet))
        self._figures = True

    def fit_columns(self) -> None:
        cells, width = self.cells, self.fontMetrics().horizontalAdvance
        rows = range(min(cells.rowCount(), 30 if cells.columnCount() < 60 else 3))
        self._fitted = 0
        for column in range(cells.columnCount()):
            texts = [*cells.heading(column).split("\n"), *(cells.text(row, column, cells.digits)[:80] for row in rows)]
            wanted = min(max(NARROWEST, max(map(width, texts)) + 20), WIDEST)
            self.setColumnWidth(column, wanted)
            self._fitted += wanted

    @property
    def full_width(self) -> int:
        """Of all the columns, with room for the frame and a scroll bar."""
        return self._fitted + 18

    def fit_height(self) -> None:
        """For a short table among other things: as tall as its rows."""
        rows = min(self.cells.rowCount(), 14) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 14)

    def selected(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and the columns that hold selected cells."""
        rows, columns = np.zeros(self.cells.rowCount(), bool), np.zeros(self.cells.columnCount(), bool)
        for block in self.selectionModel().selection():  # type: ignore[attr-defined]
            rows[block.top() : block.bottom() + 1] = columns[block.left() : block.right() + 1] = True
        return np.flatnonzero(rows), np.flatnonzero(columns)

    def go_to(self, row: int, column: int) -> None:
        index = self.cells.index(min(row, self.cells.rowCount() - 1), min(column, self.cells.columnCount() - 1))
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    def copy(self) -> None:
        """The selection, with the names if it holds whole columns; with nothing selected, everything."""
        rows, columns = self.selected()
        if len(rows):
            self._copy(rows, columns, header=len(rows) == self.cells.rowCount() and len(rows) * len(columns) > 1)
        else:
            self.copy_all()

    def copy_all(self) -> None:
        self._copy(np.arange(self.cells.rowCount()), np.arange(self.cells.columnCount()), header=True)

    def _copy(self, rows: np.ndarray, columns: np.ndarray, header: bool) -> None:
        if len(rows) * len(columns) > COPIED:
            raise UserError(tr("That is too much for the clipboard. Save the table to a file instead."))
        copy_frame(self.cells.frame.iloc[rows, columns], header=header, figures=self._figures)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            guarded(self.copy)()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Going through Python takes the interpreter's lock once for the whole table. Otherwise each cell would queue
        # for it behind a busy worker.
        super().paintEvent(event)
