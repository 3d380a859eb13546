"""Type or slide a case, and see the answer and the reasons for it."""

from contextlib import suppress
from typing import NamedTuple

from neuropro.engine.analysis.what_if import WhatIf, case_of, typical
from neuropro.engine.analysis.working import Case
from neuropro.errors import UserError
from neuropro.export.charts.what_if import contribution_bars, response_curves
from neuropro.gui.widgets.case_form import CaseForm
from neuropro.gui.widgets.controls import Choice, Figure, clear, column, label, row, scrolling, shortened
from neuropro.gui.widgets.plot import PanelsView, PlotView
from neuropro.gui.widgets.row_picker import RowPicker
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.plots import Panels, Plot
from neuropro.project import Study

MOST_CARDS = 3  # with more outputs, only the chosen one's answer is shown


class Reply(NamedTuple):
    answers: list[tuple[str, str]]  # captions and values
    flags: dict[str, str]
    figures: tuple[Plot, Panels] | None = None  # where there is an answer


def reply(case: WhatIf, output: int, touched: str) -> Reply:
    count = len(case.network.outputs)
    shown = range(count) if count <= MOST_CARDS else [output]
    answers = [(caption, shortened(text, 30)) for index in shown for caption, text in case.readout(index)]
    if not case.prediction.answered[0]:
        return Reply(answers, case.flags())
    contributions = case.contributions(output)
    figures = contribution_bars(case, contributions), response_curves(case, output, contributions, touched)
    return Reply(answers, case.flags(), figures)


class WhatIfWindow(Window):
    study: Study | None = None

    def build(self) -> None:
        self._touched, self._stale = "", False
        self.form, self.bars, self.curves = CaseForm(), PlotView(), PanelsView()
        self.form.edited.connect(self._edited)
        self.row = RowPicker(tr("Take the inputs from this row of the table."), self._take_row)
        self.output = Choice(changed=self._ask, tip=tr("The output that the plots show."))
        self.problem, self.cards, self.figures = label("", "caution", wrap=True), row(), list[Figure]()
        self.tools.addWidget(self.output)
        self.tools.addWidget(label(tr("Take row")))
        self.tools.addWidget(self.row)
        self.add_tool(tr("Typical case"), self._reset, "reload", tr("The median or the commonest state of each input."))
        inputs = column(self.form, None)
        self.inputs = scrolling(inputs)
        inputs.setContentsMargins(0, 0, 8, 0)
        self.inputs.setFixedWidth(280)
        plots = column(self.bars, self.curves, None)
        plots.setStretch(1, 1000)
        results = column(self.cards, self.problem, scrolling(plots))
        results.setStretch(2, 1)
        self.body.addLayout(row(self.inputs, results, spacing=12))

    def refresh(self) -> None:
        study, old = self.workspace.project.study(), self.study
        if study is old:
            return
        self.study, network, case = study, study.network, dict(typical(study.network))
        self.subtitle.setText(study.name)
        self.row.offer(study)
        self.output.offer({index: code.name for index, code in enumerate(network.outputs)})
        self.output.setVisible(len(network.outputs) > 1)
        kept: Case = {}
        if old and old.table is study.table:  # one case can then be put to several networks
            kinds = {(code.name, type(code)) for code in network.used_inputs}
            with suppress(UserError):
                typed = self.form.value()
                kept = {
                    code.name: typed[code.name] for code in old.network.used_inputs if (code.name, type(code)) in kinds
                }
        else:
            self.row.reset()
        self.form.offer(network.used_inputs)
        self.form.set_value({**case, **kept})
        self.cancel()
        self._ask(quietly=False)

    def forget(self) -> None:
        self.study = None

    def _reset(self) -> None:
        self.row.reset()
        self._take_row()

    def _take_row(self) -> None:
        if study := self.study:
            network, position = study.network, self.row.position
            self.form.set_value(typical(network) if position is None else case_of(network, study.frame, position))
            self._ask()

    def _edited(self, name: str) -> None:
        self._touched = name
        self.row.reset()
        self._ask()

    def _ask(self, quietly: bool = True) -> None:
        """While a slider moves, one question is answered at a time, and then the latest."""
        self._stale = self.computing
        if self.study is None or self._stale:
            return
        try:
            case = WhatIf(self.study.network, self.form.value())
        except UserError as error:
            self._present(Reply([(figure.accessibleName(), "—") for figure in self.figures], {}), str(error))
            return
        how = (case, self.output.value(), self._touched)
        self.compute(lambda: reply(*how), self._present, quietly=quietly)

    def _present(self, result: Reply, problem: str = "") -> None:
        if [caption for caption, _ in result.answers] != [figure.accessibleName() for figure in self.figures]:
            clear(self.cards)
            self.figures = [Figure(caption) for caption, _ in result.answers]
            for figure in self.figures:
                self.cards.addWidget(figure)
        for figure, (_, value) in zip(self.figures, result.answers, strict=True):
            figure.value.setText(value)
        self.form.show_flags(result.flags)
        if not result.figures:
            problem = problem or tr("There is no answer, for want of inputs.")
        elif result.flags:
            problem = tr("Trust this answer less: see the marked inputs.")
        self.problem.setText(problem)
        for part, shown in ((self.problem, problem), (self.bars, result.figures), (self.curves, result.figures)):
            part.setVisible(bool(shown))
        if result.figures:
            self.bars.show_plot(result.figures[0])
            self.curves.show_panels(result.figures[1])
        if self._stale:
            self._ask()
