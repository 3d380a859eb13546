"""The Find formula window."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from neuropro.engine.fields import StrayCell
from neuropro.engine.findings import Caps
from neuropro.engine.network import Network
from neuropro.errors import UserError
from neuropro.export.charts.search import inputs_kept
from neuropro.gui import theme
from neuropro.gui.commands.exports import COPY_MENU
from neuropro.gui.commands.tables import replace_value
from neuropro.gui.jobs import Task
from neuropro.gui.messages import explain
from neuropro.gui.widgets.controls import Meter, button, column, label, panel, row, scrolling, tooltip
from neuropro.gui.widgets.curve import Curve
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.widgets.search_form import Look, SearchForm
from neuropro.gui.widgets.typeset import Typeset, TypesetView
from neuropro.gui.widgets.verdict import Verdict
from neuropro.gui.windows import WINDOWS
from neuropro.gui.windows.base import Body, Window, warming_text
from neuropro.gui.workspace import Run, needs_operation, needs_table
from neuropro.language import tr
from neuropro.project import Study
from neuropro.tables import Table

FORMULA_LINES = 14  # of ordinary text: the most room that the formula takes from the curve
CONSTANTS_SCALE = 0.7  # about the size of the text around them


def _size(network: Network) -> str:
    size = network.model.size
    text = tr("Weights: {weights}. Neurons: {neurons}. Inputs: {inputs} of {total}.")
    if not size.neurons:
        text = tr("Numbers: {weights}. Inputs: {inputs} of {total}.")
    return text.format(
        weights=size.weights, neurons=size.neurons, inputs=len(network.used_inputs), total=len(network.inputs)
    )


def _result(study: Study, colour: str) -> tuple[list[str], bool, Typeset, Typeset]:
    """The honest result, whether the data needs a look, the formula, and its constants."""
    try:
        lines, doubtful = study.assessment.lines(), bool(study.assessment.cautions)
        lines += [tr("The data has changed since this network was trained.")] * study.data_changed
    except UserError as error:
        lines, doubtful = [str(error)], False
    return lines, doubtful, Typeset.of(study.network.formula, colour), Typeset.of_constants(study.network, colour)


class FindWindow(Window):
    def build(self) -> None:
        self._table: Table | None = None  # whose columns the form holds, or soon will
        self._survey: Task | None = None
        self._pending: tuple[str | None] | None = None  # the target of a search that waits for the columns
        self._shown: Study | Run | str | None = None
        self._taken: object = None
        self.form = SearchForm(self.workspace)
        self.start_button = button(tr("Find formula"), self.start, "formula", look="primary")
        self.stop_button = button(tr("Stop"), self.workspace.stop, "stop", tr("Keep the best formula so far."))
        self.check_button = button(tr("Data check"), lambda: self.workspace.show("check"), "warning")
        self.risk_button = button(tr("Risk"), lambda: self.workspace.show("risk"), "test", tr(WINDOWS["risk"].tip))
        self.verdict = Verdict(self.stop_button, self.check_button, self.risk_button)
        self.meter, self.curve = Meter(), Curve()
        self.kept, self.formula = PlotView(), TypesetView(FORMULA_LINES)
        self.formula.hide()
        self.constants = TypesetView(largest=CONSTANTS_SCALE)
        self.constants.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.constants.setAccessibleName(tr("Constants ± standard errors"))
        heading = label(tr("Constants ± standard errors"), "heading", wrap=True)
        self._constants = panel(column(heading, self.constants))
        self.curve.picked.connect(self._pick)
        tip = tr("Every step with every digit, as the lab manual has it.")
        self.add_tool(tr("Verbalization"), lambda: self.workspace.show("verbal"), "verbal", tip)
        self.copy_button = self.add_tool(tr("Copy") + "  ", lambda: None, "copy", tr("Copy the formula."))
        self.copy_button.setMenu(cast(QMenu, self.workspace.actions[COPY_MENU].menu()))
        plots = row(self.curve, scrolling(column(self._constants, self.kept, None)), spacing=16)
        plots.setStretch(0, 3)
        plots.setStretch(1, 2)
        self.results = panel(plots)
        # On a low screen the form scrolls, and the button stays in view.
        left = panel(column(scrolling(column(self.form)), self.start_button, spacing=12), "card", 12)
        left.setFixedWidth(17 * self.fontMetrics().height() + 22)
        right = Body()
        right.setSpacing(8)
        for part in (self.formula, self.verdict, self.meter):
            right.addWidget(part)
        right.addWidget(self.results, 1000)
        right.addStretch(1)
        self.body.addWidget(self.form.rows)
        self.body.addLayout(row(left, scrolling(right), spacing=16), 1)

    def default_button(self) -> QPushButton:
        return self.start_button

    def begin(self, target: str | None) -> None:
        """Search at once, with the usual choices."""
        self._pending = (target,)
        if self._survey is None:
            self._offer(None)

    def start(self) -> None:
        try:
            design, caps = self.form.design(), self.form.caps.value()
        except StrayCell as stray:
            cell = self.workspace.table, stray.field, stray.text, stray.number
            self.workspace.tell(str(stray), (tr("Replace a value…"), lambda: self._mend(*cell)))
            return
        title = tr("Card for {name}") if caps.form == "points" else tr("Formula for {name}")
        name = title.format(name=self.form.target.value())
        self.workspace.tell("")
        self.workspace.start("find", name, table=self.workspace.table, design=design, caps=caps)

    def _mend(self, table: str, field: str, old: str, new: str) -> None:
        target = self.form.target.value()
        replace_value(self.workspace, table, field, old, new)
        self.workspace.show("find").begin(target)

    @property
    def _search(self) -> Run | None:
        run = self.workspace.run
        return run if run and run.task and run.job.operation == "find" else None

    def refresh(self) -> None:
        workspace, search = self.workspace, self._search
        workspace.follow_network()
        study = workspace.study if workspace.study and workspace.study.network.findings else None
        if study and study.table and study.table.name != workspace.table:  # the form is about to ask of another table
            study = None
        if (obstacle := needs_table(workspace)) and not study:
            self._shown = None
            self.show_empty(obstacle)
            return
        self._look_at(workspace.project.tables.get(workspace.table))
        obstacle = needs_operation("find")(workspace)
        self.start_button.setEnabled(not obstacle and self._survey is None)
        self.start_button.setToolTip(tooltip(obstacle))
        self.form.setEnabled(not search and self._survey is None)
        self.form.rows.setEnabled(self.form.isEnabled())
        self._recall(search, study)
        if self._survey is None:
            self.form.show_rows()
        if (search or study or "") == self._shown:
            return
        self._shown = search or study or ""
        self.cancel()
        self.show_body()
        self._enable_tools(False)
        self.stop_button.setVisible(bool(search))
        self.check_button.hide()
        self.risk_button.hide()
        self.meter.setVisible(bool(search))
        self.results.setVisible(bool(search or study))
        self.subtitle.setText(search.job.name if search else study.name if study else "")
        self.formula.blank()
        if search or not study:
            self.formula.hide()
        if search:
            self.follow()
        elif study:
            self._draw(study.network)
            self.verdict.say(_size(study.network))
            work = partial(_result, study, theme.colours().text)
            self.compute(work, lambda result: self._present(study, *result), quietly=True)
        elif (run := workspace.run) and run.job.operation == "find" and run.result and not run.result.findings:
            advice = tr("The best network so far is kept, unpruned. Simplify it, or search again.")
            self.verdict.say(tr("The search was stopped before its first formula."), [advice])
        else:
            about = tr(
                "NeuroPro tries many equations and networks, and recommends the smallest that predicts about as well "
                "as the best. Its score comes from rows that played no part in the search."
            )
            self.verdict.say(tr("Choose the column to predict, and press Find formula."), [about])

    def _look_at(self, table: Table | None) -> None:
        if table is not self._table:
            if table and self._table and table.name != self._table.name:
                self.form.forget_choices()
                self._taken = None
            self._table = table
            if self._survey:
                self._survey.cancel()
            work = self.form.looking_at(table, self._pending[0] if self._pending else None)
            self._survey = self.workspace.workers.call(work, self._offer, lambda error: self.show_empty(explain(error)))

    def _offer(self, look: Look | None) -> None:
        if look:
            self.form.offer(look)
        self._survey, pending, self._pending = None, self._pending, None
        self.catch_up()
        if pending:
            if pending[0] != self.form.target.value():
                self.form.aim(pending[0])
            self.start()

    def _recall(self, search: Run | None, study: Study | None) -> None:
        """The form shows the question that the result answers."""
        if self._survey:
            return
        if search and search.job.table == self.workspace.table:
            design, caps = search.job.arguments["design"], search.job.arguments.get("caps", Caps())
        elif not search and study and study.table is self._table and study.network.findings:
            design, caps = study.network.design, study.network.findings.caps
        else:
            return
        if design is not self._taken:
            self._taken = design
            self.form.take(design, caps)

    def follow(self) -> None:
        if search := self._search:
            progress = search.progress
            self.meter.show_fraction(progress.fraction if progress else None)
            found = progress.network if progress and progress.network.findings else None
            waiting = (
                warming_text() if self.workspace.warming else tr("The curve appears as the first formulas are found.")
            )
            self.verdict.say(
                f"{progress.activity}…" if progress else tr("Preparing…"), [_size(found) if found else waiting]
            )
            if found is None or found.findings is not self.curve.findings:
                self._draw(found)

    def _draw(self, network: Network | None) -> None:
        self.curve.show_findings(network)
        self._constants.hide()
        self.kept.show_plot(inputs_kept(network))
        self.kept.setVisible(bool(self.kept.plot.marks))

    def _present(self, study: Study, lines: list[str], doubtful: bool, formula: Typeset, constants: Typeset) -> None:
        self.check_button.setVisible(doubtful)
        self.risk_button.setVisible(any(output.gives_risk for output in study.network.outputs))
        self.verdict.say(_size(study.network), lines)
        self.formula.show()
        self.formula.show_typeset(formula)
        self._constants.setVisible(bool(constants.text))
        self.constants.show_typeset(constants)

    def _pick(self, index: int) -> None:
        if isinstance(self._shown, Study) and not needs_operation("pick")(self.workspace):
            self.workspace.start("pick", self._shown.name, index=index)

    def dispose(self) -> None:
        if self._survey:
            self._survey.cancel()
        super().dispose()
