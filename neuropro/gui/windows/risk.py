"""The risk window: a model of risk as a paper reports it, and its card."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QLayout, QLineEdit, QTabWidget, QWidget

from neuropro.engine.analysis.card import PrintedCard
from neuropro.engine.analysis.risk import RiskReport
from neuropro.engine.data.matching import Matching
from neuropro.engine.outputs.output import Sheet
from neuropro.export.charts.odds import forest_plot
from neuropro.gui.commands.tables import ask_table
from neuropro.gui.dialogs.matching import MatchingDialog, needs_matching
from neuropro.gui.widgets.card import CardView
from neuropro.gui.widgets.controls import Choice, button, column, label, panel, row, scrolling
from neuropro.gui.widgets.cutoff import CutoffChooser
from neuropro.gui.widgets.form import parse, spell
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import PlotGrid, PlotView
from neuropro.gui.widgets.verdict import Verdict
from neuropro.gui.windows.base import NetworkWindow
from neuropro.gui.workspace import needs_rest
from neuropro.language import tr
from neuropro.plots import Plot
from neuropro.project import Study


@dataclass(frozen=True, eq=False)
class Result:
    report: RiskReport
    card: PrintedCard | None
    drawn: list[tuple[Sheet, list[Plot]]]  # for each set of rows


class RiskWindow(NetworkWindow):
    def build(self) -> None:
        self.result: Result | None = None
        self._asked: str | None = None
        self.output = Choice(changed=self.recompute, tip=tr("The output whose statistics and plots are shown."))
        self.event_choice = Choice(changed=self._set_event, tip=tr("The state whose risk the model gives."))
        self.rows = Choice(changed=self._show_rows, tip=tr("The rows that the statistics and the plots are made from."))
        tip = tr("Test on another cohort. The table joins the project, and the test is reported with the model.")
        self.horizon = QLineEdit()
        self.horizon.setMaximumWidth(90)
        self.horizon.setAccessibleName(tr("Risk by"))
        self.horizon.editingFinished.connect(self._set_horizon)
        self._by = panel(row(label(tr("Risk by")), self.horizon))
        for part in (self.output, self.event_choice, self._by, self.rows):
            self.tools.addWidget(part)
        self.add_tool(tr("External test…"), self._test_externally, "open", tip)
        self.forget_button = self.add_tool(tr("Remove this test"), self._forget_test, "delete")
        self.warning, self.summary, self.plots = Verdict(), Grid(), PlotGrid()
        self.cutoff, self.card = CutoffChooser(), CardView()
        self.cutoff.chosen.connect(lambda cutoff: self._configure(cutoff=cutoff))
        self.ratios, self.forest, self.ratio_note = Grid(), PlotView(), label(look="muted", wrap=True)
        tip = tr("Make this regression the model, in place of the formula that Find formula recommends.")
        self.use_regression = button(tr("Use the regression as the model"), self._take_regression, tip=tip)
        performance = column(self.summary, self.plots)
        performance.setStretch(1, 1)
        heading = row(self.ratio_note, self.use_regression)
        heading.setStretch(0, 1)
        self.pages = QTabWidget()
        self._page(scrolling(performance), tr("Discrimination and calibration"))
        self._page(scrolling(column(self.cutoff)), tr("Cut-off"))
        self.ratio_page = self._page(scrolling(column(heading, self.ratios, self.forest, None)), tr("Regression"))
        self.card_page = self._page(self.card, tr("Points card"))
        self.body.addWidget(self.warning)
        self.body.addWidget(self.pages, 1)

    def _page(self, content: QWidget, title: str) -> int:
        layout: QLayout = column(content)
        page = panel(layout)
        layout.setContentsMargins(0, 10, 0, 0)
        return self.pages.addTab(page, title)

    def refresh(self) -> None:
        names = [output.name for output in self.workspace.project.study().network.outputs if output.gives_risk]
        self.output.offer({name: name for name in names})
        self.output.setVisible(len(names) > 1)
        super().refresh()

    def recompute(self) -> None:
        self._asked = self.output.value()
        super().recompute()

    def analyse(self, study: Study) -> Result:
        report = study.risk(self._asked)
        return Result(report, study.card(), [(test.summary(), test.plots()) for test in report.tests])

    def present(self, study: Study, result: Result) -> None:
        before, self.result, report = self.result, result, result.report
        self._offer_events(study, report.output.name)
        timed = next(
            (output for output in study.network.outputs.timed.values() if output.name == report.output.name), None
        )
        self._by.setVisible(timed is not None)
        self.horizon.setText(spell(timed.horizon) if timed else "")
        titles = [test.title for test in report.tests]
        self.rows.offer({title: title for title in titles})
        if before and len(added := set(titles) - {test.title for test in before.report.tests}) == 1:
            self.rows.set_value(added.pop())
            self.pages.setCurrentIndex(0)
        self._show_rows()
        self._show_regression(study, report)
        self.pages.setTabVisible(self.card_page, result.card is not None)
        if result.card:
            self.card.show_card(result.card)
            if not (before and before.card):
                self.pages.setCurrentIndex(self.card_page)

    def _offer_events(self, study: Study, name: str) -> None:
        output = next((output for output in study.network.outputs.yes_no.values() if output.name == name), None)
        self.event_choice.setVisible(output is not None)
        if output:
            self.event_choice.offer({state: tr("Event: {state}").format(state=state) for state in output.states})
            self.event_choice.set_value(output.states[output.event])

    def _show_rows(self) -> None:
        assert self.result and self.study
        index = self.rows.currentIndex()
        test, (summary, plots) = self.result.report.tests[index], self.result.drawn[index]
        changed = tr("The data has changed since this network was trained.") if self.study.data_changed else ""
        flattered = "" if test.honest else tr("The model has learned from these rows, so their figures flatter it.")
        self.warning.say("", [changed, flattered])
        self.summary.show_sheet(summary)
        self.summary.fit_height()
        self.plots.show_plots(plots)
        lines = 16 if len(plots) <= 3 else 34  # in one row or in two; lower plots would be too flat to judge
        self.plots.setMinimumHeight(lines * self.fontMetrics().height())
        self.cutoff.show_test(test)
        self.forget_button.setVisible(test.table in self.study.network.record.external)

    def _show_regression(self, study: Study, report: RiskReport) -> None:
        regression, findings = report.regression, study.network.findings
        self.pages.setTabVisible(self.ratio_page, bool(regression or report.note))
        self.ratio_note.setText(" ".join(regression.notes()) if regression else report.note)
        forms = [point.form for point in findings.points] if findings else []
        self.use_regression.setVisible(bool(findings and "logistic" in forms and forms[findings.chosen] != "logistic"))
        for part in (self.ratios, self.forest):
            part.setVisible(regression is not None)
        if regression:
            self.ratios.show_sheet(regression.sheet(report.ratio_title))
            self.ratios.fit_height()
            self.forest.show_plot(forest_plot(regression, report.ratio_title))

    def _start(self, operation: str, **arguments: Any) -> None:
        if obstacle := needs_rest(self.workspace):
            self.workspace.tell(obstacle)
        elif self.study:
            self.workspace.start(operation, self.study.name, **arguments)

    def _configure(self, **choices: object) -> None:
        self._start("set_event", output=self.output.value(), **choices)

    def _set_event(self) -> None:
        self._configure(event=self.event_choice.value())

    def _set_horizon(self) -> None:
        if self.horizon.isModified():
            self.horizon.setModified(False)
            self._start("set_horizon", horizon=parse(self.horizon.text(), float, tr("Risk by")))

    def _take_regression(self) -> None:
        if self.study and (findings := self.study.network.findings):
            self._start("pick", index=[point.form for point in findings.points].index("logistic"))

    def _test_externally(self) -> None:
        table, network = ask_table(self.workspace), self.workspace.project.study().network
        if needs_matching(network, table, to_score=True):
            table = MatchingDialog(self, network, table, Matching(), to_score=True).ask().applied(table)
        self.workspace.project.keep_test(table)
        self.workspace.tell("\n".join([*table.notes, *self.workspace.project.study().test(table).prediction.notes]))

    def _forget_test(self) -> None:
        if self.result:
            self.workspace.project.forget_test(self.result.report.tests[self.rows.currentIndex()].table)
