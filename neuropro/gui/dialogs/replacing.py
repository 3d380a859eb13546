"""Replacing one value all down a column."""

import pandas as pd
from PySide6.QtWidgets import QLineEdit

from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.widgets.controls import Choice
from neuropro.gui.widgets.form import add_field, form_layout
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.tables import finding


class ReplaceDialog(Dialog):
    """It makes the change itself, so that it stays open if that is refused. The answer is the number of cells."""

    def __init__(self, workspace: Workspace, table: str, field: str, old: str, new: str) -> None:
        super().__init__(workspace.window, tr("Replace a value"), tr("Replace"))
        self.workspace, self.table = workspace, table
        self.column = Choice({name: name for name in self._frame.columns})
        self.column.set_value(field)
        self.old, self.new = (QLineEdit(text, placeholderText=tr("a gap")) for text in (old, new))
        layout = form_layout()
        add_field(layout, tr("Column"), self.column)
        add_field(layout, tr("In every cell that holds"), self.old)
        add_field(layout, tr("Put"), self.new)
        self.body.addLayout(layout)
        self.setMinimumWidth(480)
        (self.new if old else self.old).setFocus()

    @property
    def _frame(self) -> pd.DataFrame:
        return self.workspace.project.table(self.table).frame

    def answer(self) -> int:
        at, old, new = self.column.currentIndex(), self.old.text(), self.new.text()
        count = len(finding.rows_holding(self._frame.iloc[:, at], old))
        self.workspace.change(lambda: self.workspace.project.edit_table(self.table, "replace_value", at, old, new))
        return count
