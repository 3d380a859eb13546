"""A table: the editor, and the first thing to do with it."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton

from neuropro.engine.data.split import Role
from neuropro.engine.forecasting.periods import is_dated
from neuropro.gui.commands import networks
from neuropro.gui.messages import guarded
from neuropro.gui.roster import candidates, usual_target
from neuropro.gui.widgets.controls import Choice, button, label, panel, row, shortened, tooltip
from neuropro.gui.widgets.editor import Editor
from neuropro.gui.widgets.flow import Flow
from neuropro.gui.windows import WINDOWS
from neuropro.gui.windows.base import Window
from neuropro.gui.workspace import needs_rest
from neuropro.language import phrase, tr
from neuropro.project import Study
from neuropro.tables import Table, finding, unmet_rows

GLANCED_ROWS, GLANCED_FIELDS = 300, 10
SETS = {
    Role.TRAINING: phrase("training"),
    Role.VALIDATION: phrase("validation"),
    Role.HOLDOUT: phrase("hold-out"),
    Role.NEW: phrase("new"),
    Role.GUARD: phrase("left out"),
}


class DataWindow(Window):
    def build(self) -> None:
        self.title.setText(shortened(self.subject))
        self.editor = editor = Editor(self.workspace, self.subject)
        editor.setAccessibleName(self.subject)
        editor.cells.row_title = self._row_title
        self.search = QLineEdit(placeholderText=tr("Find in the table"), clearButtonEnabled=True)
        self.search.setMaximumWidth(200)
        self.search.returnPressed.connect(guarded(self.find_next))
        self.tools.addWidget(self.search)
        for menu in (editor.row_menu, editor.column_menu):
            opener = QPushButton(menu.title() + "  ")
            opener.setMenu(menu)
            self.tools.addWidget(opener)
        self.target = Choice(changed=self._keep_target, tip=tr("The column that the network will learn to predict."))
        self.target.setAccessibleName(tr("Column to predict"))
        self.find_button = button(tr("Find formula"), self._find_formula, "formula", look="primary")
        self.new_button = button(
            tr("New network"), lambda: networks.create(self.workspace, self.target.value()), "network"
        )
        self.forecast_button = button(tr("Forecast a series"), self._forecast, "clock", tr(WINDOWS["outlook"].tip))
        self.forecast_button.hide()
        buttons = self.find_button, self.new_button, self.forecast_button
        offer = Flow(label(tr("Column to predict"), "heading"), self.target, *buttons, spacing=10)
        self.body.addWidget(panel(offer, "notice", 10))
        self.filter_text = label(wrap=True)
        change, lift = button(tr("Change…"), editor.filter_rows), button(tr("Show all rows"), lambda: self._filter(""))
        self.reapply = button(tr("Apply again"), lambda: self._filter(None))
        bar = row(self.filter_text, self.reapply, change, lift)
        bar.setStretch(0, 1)
        self.filter_bar = panel(bar)
        self.body.addWidget(self.filter_bar)
        self.body.addWidget(editor, 1)
        self.setFocusProxy(editor)
        self._shown: tuple[Table | None, Study | None] = None, None
        self._roles: np.ndarray | None = None
        self._target_chosen = False

    def default_button(self) -> QPushButton | None:
        return self.find_button if self.target.hasFocus() else None

    def refresh(self) -> None:
        workspace = self.workspace
        table, study = workspace.project.tables.get(self.subject), workspace.study
        if table is None:
            return
        for made, key in ((self.find_button, "find"), (self.new_button, "create")):
            made.setEnabled(not workspace.busy)
            made.setToolTip(tooltip(needs_rest(workspace)) or workspace.actions[key].toolTip())
        study = study if study and study.table is table else None
        if (table, study) == self._shown:
            return
        self._shown, frame = (table, study), table.frame
        self.subtitle.setText(tr("Rows: {rows}. Fields: {fields}.").format(rows=len(frame), fields=frame.shape[1]))
        self.target.offer({name: name for name in frame.columns})
        typed = [
            name for name in frame.columns if name not in table.options.compute
        ]  # a computed one is last by chance
        if not self._target_chosen and typed:
            self.target.set_value(typed[-1])
        self._show_roles(None)
        self.editor.show_table(table)
        self._show_filter(table)
        self.show_body()

        def look() -> tuple[np.ndarray | None, list[str]]:
            if study:
                return study.network.split.roles_in(frame), [field.name for field in study.network.design.outputs]
            roster = candidates(frame[typed[-30:]].iloc[:2000])
            return None, list(filter(None, [usual_target(roster)]))

        self.compute(look, self._landed, quietly=True)

    def _show_filter(self, table: Table) -> None:
        aside, unmet = len(table.excluded.frame) if table.excluded else 0, unmet_rows(table)
        text = tr("Filter: {where}. Rows set aside: {count}.").format(
            where=shortened(table.options.where, 120), count=aside
        )
        if unmet:
            text += " " + tr("Edited rows that do not meet it, and are still in use: {count}.").format(count=unmet)
        self.filter_text.setText(text)
        self.reapply.setVisible(bool(unmet))
        self.filter_bar.setVisible(bool(table.options.where))

    def _filter(self, where: str | None) -> None:
        """None applies the present filter again."""
        self.workspace.finish_typing()
        project = self.workspace.project
        text = project.table(self.subject).options.where if where is None else where
        self.workspace.change(lambda: project.edit_table(self.subject, "filter_rows", text))

    def showEvent(self, event: QShowEvent) -> None:
        self.workspace.choose_table(self.subject)
        super().showEvent(event)

    def _landed(self, result: tuple[np.ndarray | None, list[str]]) -> None:
        self._show_roles(result[0])
        if result[1] and not self._target_chosen:
            self.target.set_value(result[1][0])
        self._offer_forecast()

    def _keep_target(self) -> None:
        self._target_chosen = True
        self._offer_forecast()

    def _offer_forecast(self) -> None:
        """The corner of the table tells quickly enough whether the column is a series."""
        table, name = self._shown[0], self.target.value()
        if table is None or name not in table.frame:
            self.forecast_button.hide()
            return
        corner = table.frame.iloc[:GLANCED_ROWS][list(dict.fromkeys([*table.frame.columns[:GLANCED_FIELDS], name]))]
        self.forecast_button.setVisible(is_dated(corner, name))

    def _forecast(self) -> None:
        self.workspace.finish_typing()
        self.workspace.choose_table(self.subject)
        self.workspace.show("outlook").begin(self.target.value())

    def _show_roles(self, roles: np.ndarray | None) -> None:
        self._roles, (table, study), header = roles, self._shown, self.editor.verticalHeader()
        width = self.fontMetrics().horizontalAdvance
        words = max(width("   " + tr(word)) for word in SETS.values()) if study else 0
        header.setFixedWidth(width(str(max(len(table.frame) if table else 0, 99))) + words + 22)
        tip = tr("The part that each row plays for the network “{name}”.").format(name=study.name) if study else ""
        header.setToolTip(tooltip(tip))
        header.viewport().update()

    def _row_title(self, row: int) -> str:
        if self._roles is None:
            return str(row + 1)
        return f"{row + 1:\N{FIGURE SPACE}<{len(str(len(self._roles)))}}   {tr(SETS[Role(self._roles[row])])}"

    def _find_formula(self) -> None:
        self.workspace.finish_typing()
        self.workspace.choose_table(self.subject)
        self.workspace.show("find").begin(self.target.value())

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def find_next(self) -> None:
        table, text, index = self.workspace.project.table(self.subject), self.search.text(), self.editor.currentIndex()
        after = (index.row(), index.column()) if index.isValid() else None
        if place := self.workspace.workers.wait(tr("Searching…"), lambda: finding.find(table, text, after)):
            self.editor.go_to(*place)
        else:
            self.workspace.said.emit(tr("The table does not hold “{text}”.").format(text=text))
