"""Computing a column, filtering the rows, and describing a column.

Each dialog makes the change itself, so that it stays open if that is refused.
"""

from typing import Any

import pandas as pd
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from neuropro import tables
from neuropro.errors import UserError
from neuropro.formula import Caption, FormulaError
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.jobs import Task
from neuropro.gui.widgets.controls import Choice, button, label, row
from neuropro.gui.widgets.form import add_field, form_layout
from neuropro.gui.widgets.formula_edit import FormulaEdit
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.tables import Table, edits, formulas

PREVIEW_ROWS = 200
PAUSE = 250  # milliseconds after the last key, so that half a word is not called an error
MOST_CODES = 20  # a column with more values holds amounts, and its values are not listed to be named

Preview = tuple[pd.DataFrame, str]


class _TableDialog(Dialog):
    def __init__(self, workspace: Workspace, table: str, title: str, verb: str) -> None:
        super().__init__(workspace.window, title, verb)
        self.workspace, self.table, self.form = workspace, workspace.project.table(table), form_layout()
        self.body.addLayout(self.form)

    def _edit(self, edit: str, *arguments: Any) -> None:
        self.workspace.change(lambda: self.workspace.project.edit_table(self.table.name, edit, *arguments))


class _FormulaDialog(_TableDialog):
    """A formula over a table's columns, and what it gives, as it is typed."""

    def _build(self, caption: str, text: str, example: str, hint: str) -> None:
        names = [str(name) for name in self.table.frame.columns]
        self.formula, self.grid, self.outcome = (
            FormulaEdit(names, text, example),
            Grid(),
            label(look="muted", wrap=True),
        )
        self.names = Choice({None: tr("Insert a column"), **{name: name for name in names}}, self._insert_name)
        self.names.setAccessibleName(tr("Insert a column"))
        add_field(self.form, caption, self.formula)
        self.body.addLayout(row(self.names, label(hint, "muted", wrap=True), spacing=12))
        self.body.itemAt(self.body.count() - 1).layout().setStretch(1, 1)  # type: ignore[union-attr]
        self.body.addWidget(self.grid, 1)
        self.body.addWidget(self.outcome)
        self._task: Task | None = None
        self.pause = QTimer(self, singleShot=True, interval=PAUSE)
        self.pause.timeout.connect(self._look)
        self.formula.textChanged.connect(lambda: self.pause.start())
        self.resize(720, 480)
        self.formula.setFocus()
        self._look()

    def _preview(self, text: str) -> Preview:
        """Runs on a thread."""
        raise NotImplementedError

    def _insert_name(self) -> None:
        if (name := self.names.value()) is not None:
            self.names.set_value(None)
            self.formula.insert_name(name)

    def _look(self) -> None:
        if self._task:
            self._task.cancel()
        text = self.formula.text()
        self._task = self.workspace.workers.call(lambda: self._preview(text), self._show, self._refuse)

    def _show(self, preview: Preview) -> None:
        self.grid.cells.digits = 6
        self.grid.show_frame(preview[0])
        self.outcome.setText(preview[1])
        self.problem.clear()

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self.outcome.clear()
        if not self.formula.offers:  # a name is still being typed
            self.problem.setText(error.problem if isinstance(error, FormulaError) else str(error))
            self.formula.show_error(error)

    def _apply(self, edit: str, *arguments: Any) -> None:
        try:
            self._edit(edit, *arguments)
        except FormulaError as error:
            self.formula.setCursorPosition(error.position)
            self.formula.show_error(error)
            self.formula.setFocus()
            raise UserError(error.problem) from error

    def done(self, result: int) -> None:
        self.pause.stop()
        if self._task:
            self._task.cancel()
        super().done(result)


class ComputeDialog(_FormulaDialog):
    """Without a name, for a new column. The answer is the column's name."""

    def __init__(self, workspace: Workspace, table: str, name: str = "", text: str = "") -> None:
        super().__init__(workspace, table, tr("Computed column"), tr("Compute"))
        self.name = QLineEdit(name, placeholderText=tr("the formula itself"), readOnly=bool(name))
        add_field(self.form, tr("Name"), self.name)
        hint = tr("As in a spreadsheet: + - * / ^, brackets, LN, SQRT, MIN, MAX, ROUND, IF(condition; then; else).")
        self._build(tr("Formula"), text or self.table.options.compute.get(name, ""), tr("weight / height^2"), hint)
        self._own = name
        if name in self.table.options.compute:
            self.footer.insertWidget(1, button(tr("Keep only the values"), self._keep_values))

    def _preview(self, text: str) -> Preview:
        frame = self.table.frame
        if not text.strip():
            return frame.head(PREVIEW_ROWS), ""
        values = pd.Series(formulas.evaluated(formulas.parsed(text, formulas.kinds_of(frame)), frame), frame.index)
        shown = frame[formulas.names_in(text, frame.columns)].head(PREVIEW_ROWS)
        shown.insert(0, tr("Result"), values.head(PREVIEW_ROWS), allow_duplicates=True)
        outcome = tr("Rows with a result: {count} of {rows}.")
        return shown, outcome.format(count=values.count(), rows=len(frame))

    def _keep_values(self) -> None:
        self._edit("compute_column", self._own, "")
        self.reject()

    def answer(self) -> str:
        if not (text := self.formula.text()).strip():
            raise UserError(tr("Type a formula."))
        # A column named by its formula is put in brackets, or that formula would read as its name.
        name = " ".join(self.name.text().split()) or f"({' '.join(text.strip().removeprefix('=').split())})"
        self._apply("compute_column", name, text)
        return name


class FilterDialog(_FormulaDialog):
    def __init__(self, workspace: Workspace, table: str) -> None:
        super().__init__(workspace, table, tr("Filter the rows"), tr("Apply"))
        hint = tr("Compare with =, <>, <, <=, > or >=, and join conditions with AND and OR. Put text in quotes.")
        self._build(tr("Keep the rows where"), self.table.options.where, tr('age >= 18 and sex = "f"'), hint)

    def _preview(self, text: str) -> Preview:
        kept = edits.filter_rows(self.table, text).table
        rows = len(kept.frame) + (len(kept.excluded.frame) if kept.excluded else 0)
        outcome = tr("Rows that are kept: {count} of {rows}.")
        return kept.frame.head(PREVIEW_ROWS), outcome.format(count=len(kept.frame), rows=rows)

    def answer(self) -> None:
        self._apply("filter_rows", self.formula.text())


class CaptionDialog(_TableDialog):
    def __init__(self, workspace: Workspace, table: str, column: int) -> None:
        name = str(workspace.project.table(table).frame.columns[column])
        super().__init__(workspace, table, tr("Describe {name}").format(name=name), tr("OK"))
        self.column, caption = column, self.table.captions.get(name, Caption())
        self.label, self.unit = QLineEdit(caption.label, placeholderText=name), QLineEdit(caption.unit)
        codes = dict(caption.codes) or dict.fromkeys(_few_values(self.table, name), "")
        self.codes = QPlainTextEdit("\n".join(f"{code} = {meaning}" for code, meaning in codes.items()))
        self.codes.setPlaceholderText(tr("1 = male"))
        self.codes.setTabChangesFocus(True)
        add_field(self.form, tr("Label"), self.label, tr("The name in full words, for plots and calculators."))
        add_field(self.form, tr("Unit"), self.unit)
        add_field(self.form, tr("Meanings of codes"), self.codes, tr("One code on each line."))
        self.setMinimumWidth(480)

    def answer(self) -> None:
        codes = {}
        for line in filter(str.strip, self.codes.toPlainText().splitlines()):
            code, sign, meaning = line.partition(" = " if " = " in line else "=")
            if not sign:
                raise UserError(tr("“{text}” should have the form CODE = MEANING.").format(text=line.strip()))
            codes[code] = meaning
        self._edit("describe_column", self.column, self.label.text(), self.unit.text(), codes)


def _few_values(table: Table, name: str) -> list[str]:
    values = table.frame[name].dropna().drop_duplicates()
    return tables.labels(values.sort_values()) if len(values) <= MOST_CODES and values.dtype.kind != "M" else []
