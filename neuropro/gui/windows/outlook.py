"""A dated column of the table, continued in one step."""

from PySide6.QtWidgets import QPlainTextEdit, QSpinBox, QTabWidget

from neuropro.engine.forecasting import MOST_STEPS, Outlook, forecast
from neuropro.errors import UserError
from neuropro.export.charts.outlook import outlook_plot
from neuropro.gui.dialogs.base import ask_save_path
from neuropro.gui.messages import guarded
from neuropro.gui.saving import save_frame, write
from neuropro.gui.widgets.controls import Choice, column, label, panel, row
from neuropro.gui.widgets.flow import Flow
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.project.plotting import REPORTS, save_report
from neuropro.tables import Table, kind_of


class OutlookWindow(Window):
    table: Table | None = None  # the one that is shown, or on its way

    def build(self) -> None:
        self._steps: int | None = None  # until the user says, the calendar decides
        self.series, self.dates = Choice(changed=self._ask), Choice(changed=self._ask)
        self.steps = QSpinBox(minimum=1, maximum=MOST_STEPS, value=10)
        self.steps.setKeyboardTracking(False)
        self.steps.valueChanged.connect(guarded(self._set_steps))
        self.choices = Flow()
        for part, caption in ((self.series, tr("Series")), (self.dates, tr("Dates")), (self.steps, tr("Steps ahead"))):
            part.setAccessibleName(caption)
            self.choices.addWidget(panel(row(label(caption), part)))
        self.save = self.add_tool(
            tr("Save…"), lambda: save_frame(self.workspace, tr("Forecast"), self.result.table), "save"
        )
        self.report = self.add_tool(tr("Report…"), self._save_report, "save")
        self.verdict, self.findings = label(wrap=True), label("", "muted", wrap=True)
        self.problem = label("", "caution", wrap=True)
        self.plot, self.grid, self.formula = PlotView(), Grid(), QPlainTextEdit(readOnly=True)
        self.grid.cells.digits = 5
        self.formula.setAccessibleName(tr("Formula"))
        self.details = QTabWidget()
        self.details.addTab(self.grid, tr("Forecast"))
        self.details.addTab(self.formula, tr("Formula"))
        parts = row(self.plot, self.details, spacing=12)
        parts.setStretch(0, 3)
        parts.setStretch(1, 2)
        results = column(self.verdict, self.findings, parts)
        results.setStretch(2, 1)
        self.results = panel(results)
        self.results.hide()
        self.body.addLayout(self.choices)
        self.body.addWidget(self.problem)
        self.body.addWidget(self.results, 1000)
        self.body.addStretch(1)

    def refresh(self) -> None:
        name = self.workspace.table
        table = self.workspace.project.table(name)
        if table is self.table:
            return
        self.table, chosen = table, self.series.value()
        self.subtitle.setText(name)
        numbers = [str(name) for name in table.frame.columns if kind_of(table.frame[name]) == "number"]
        self.series.offer({name: name for name in numbers})
        if chosen not in numbers:
            self.series.set_value(numbers[-1] if numbers else None)
            self._steps = None
        self.dates.offer({None: tr("(find them)"), **{name: str(name) for name in table.frame.columns}})
        self._ask()

    def begin(self, name: str) -> None:
        self.catch_up()
        if name != self.series.value():
            self.series.set_value(name)
            self._ask()

    def forget(self) -> None:
        self.table = None

    def _save_report(self) -> None:
        outlook, path = self.result, ask_save_path(self.workspace.window, tr("Export"), tr("Forecast"), REPORTS)
        write(self.workspace, path, lambda: save_report(outlook, path))

    def _set_steps(self) -> None:
        self._steps = self.steps.value()
        self._ask()

    def _ask(self) -> None:
        if self.table is None:
            return
        how = (self.table.frame, self.series.value(), self._steps, self.dates.value())

        def work() -> tuple[Outlook, str, str] | UserError:
            """An error is shown beside the choices, which stay in view to be corrected."""
            try:
                outlook = forecast(*how)
            except UserError as error:
                return error
            return outlook, " ".join([outlook.findings, *outlook.notes]), outlook.formula.text()

        self.compute(work, self._present, quietly=self.ready and self.results.isVisible())

    def _present(self, result: tuple[Outlook, str, str] | UserError) -> None:
        failed = isinstance(result, UserError)
        self.problem.setText(str(result) if failed else "")
        self.problem.setVisible(failed)
        self.results.setVisible(not failed)
        self.save.setEnabled(not failed)
        self.report.setEnabled(not failed)
        if isinstance(result, UserError):
            return
        self.result, findings, formula = result
        self.steps.blockSignals(True)
        self.steps.setValue(len(self.result.predicted))
        self.steps.blockSignals(False)
        self.verdict.setText(self.result.verdict)
        self.findings.setText(findings)
        self.formula.setPlainText(formula)
        self.grid.show_frame(self.result.table())
        captions = self.table.captions if self.table else {}
        self.plot.show_plot(outlook_plot(self.result, captions.get(self.result.series.name)))
