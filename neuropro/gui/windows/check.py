"""The data check window."""

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from neuropro.engine.analysis.data_check import Remark, check_data, some_rows
from neuropro.engine.design import Design, RowPlan
from neuropro.engine.fields import StrayCell
from neuropro.gui import theme
from neuropro.gui.commands.tables import replace_value
from neuropro.gui.roster import candidates, proposal_for
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets.controls import Choice, button, label, row
from neuropro.gui.widgets.grid import Grid, sheet_frame
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.tables import Table, finding


def _stray_remark(table: Table, stray: StrayCell) -> Remark:
    rows = some_rows(finding.rows_holding(table.frame[stray.field], stray.text))
    cell = stray.field, stray.text, stray.number
    return Remark(tr("Words among numbers"), str(stray), rows, serious=True, cell=cell)


class CheckWindow(Window):
    """Checks the active network's fields; or, for a table that has no network yet, those of a chosen output."""

    def build(self) -> None:
        self.remarks: list[Remark] = []
        self._asked: tuple[Table, Design | None, str | None] | None = None
        self._rows: tuple[int, ...] = ()
        self.target = Choice(changed=self.catch_up)
        self.tools.addWidget(label(tr("Column to predict"), "muted"))
        self.tools.addWidget(self.target)
        self.add_tool(tr("Save…"), self.save, "save")
        self.list, self.grid = QListWidget(), Grid(numbered=True)
        self.list.setWordWrap(True)
        self.list.setIconSize(QSize(20, 20))
        self.list.setAccessibleName(tr("Data check"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.currentRowChanged.connect(self._show_rows)
        self.grid.cells.row_title = lambda at: str(self._rows[at] + 1) if at < len(self._rows) else ""
        self.grid.activated.connect(self._edit)
        self.body.addWidget(self.list, 1)
        self.mend = button(tr("Replace a value…"), self._replace, "edit")
        hint = label(tr("The rows concerned. A double click goes to the cell in the table."), "muted")
        self.body.addLayout(row(hint, None, self.mend))
        self.body.addWidget(self.grid, 1)

    def forget(self) -> None:
        self._asked = None

    def refresh(self) -> None:
        table, study = self.workspace.project.table(self.workspace.table), self.workspace.study
        design = study.network.design if study and study.table is table and study.network.design.outputs else None
        usual = tr("As the network") if design else tr("Automatic")
        self.target.offer({None: usual, **{name: name for name in table.frame.columns}})
        target = self.target.value()
        if (table, design, target) == self._asked:
            return
        self._asked = table, design, target

        def work() -> list[Remark]:
            checked = design
            if checked is None or target:
                proposal = proposal_for(table.frame, candidates(table.frame), target, RowPlan())
                if proposal.strays:
                    return [_stray_remark(table, stray) for stray in proposal.strays]
                checked = proposal.design
            return check_data(checked, table.frame)

        self.subtitle.setText(table.name)
        self.compute(work, self._present)

    def _present(self, remarks: list[Remark]) -> None:
        self.remarks = remarks
        self.list.clear()
        for remark in self.remarks:
            icon = theme.icon("warning", theme.colours().amber) if remark.serious else theme.icon("search")
            self.list.addItem(QListWidgetItem(icon, f"{remark.topic}\n{remark.text}"))
        self.list.setCurrentRow(0)
        if not self.remarks:
            self.show_empty(tr("Nothing is wrong with the data, as far as these checks can tell."))

    def _show_rows(self, index: int) -> None:
        if self._asked and not self.computing and 0 <= index < len(self.remarks):
            self._rows = self.remarks[index].rows
            self.mend.setEnabled(self.remarks[index].cell is not None)
            self.grid.show_frame(self._asked[0].frame.iloc[list(self._rows)])

    def _replace(self) -> None:
        if self._asked and self.ready and (cell := self.remarks[self.list.currentRow()].cell):
            replace_value(self.workspace, self._asked[0].name, *cell)

    def _edit(self, index: QModelIndex) -> None:
        if self._asked and self.ready:
            self.workspace.show("data", self._asked[0].name).editor.go_to(self._rows[index.row()], index.column())

    def save(self) -> None:
        lines = [[remark.topic, remark.text, " ".join(str(at + 1) for at in remark.rows)] for remark in self.remarks]
        frame = sheet_frame([[tr("Topic"), tr("Remark"), tr("Rows")], *lines])
        save_frame(self.workspace, tr("Data check"), lambda: frame)
