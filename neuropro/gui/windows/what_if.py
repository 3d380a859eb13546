"""Type or slide a case, and see the answer and the reasons for it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from neuropro.engine.analysis.what_if import WhatIf
from neuropro.errors import UserError
from neuropro.export.charts.what_if import contribution_bars, response_curves, swing_bars
from neuropro.formula import Case
from neuropro.gui.widgets.case_form import CaseForm
from neuropro.gui.widgets.controls import Choice, Figure, button, clear, column, label, panel, row, scrolling, shortened
from neuropro.gui.widgets.flow import Flow
from neuropro.gui.widgets.plot import PanelsView, PlotView
from neuropro.gui.widgets.row_picker import RowPicker
from neuropro.gui.windows import WINDOWS
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.plots import Panels, Plot
from neuropro.project import Study

MOST_CARDS = 3  # with more outputs, only the chosen one's answer is shown


class Reply(NamedTuple):
    answers: list[tuple[str, str]]  # captions and values
    flags: dict[str, str]
    far: bool = False
    figures: Any = None  # where there is an answer
    refusal: str = ""  # where there is none


def reply(case: WhatIf, output: int, draw: Callable[[WhatIf, int], Any]) -> Reply:
    count = len(case.network.outputs)
    shown = range(count) if count <= MOST_CARDS else [output]
    answers = [(caption, shortened(text, 30)) for index in shown for caption, text in case.readout(index)]
    return Reply(answers, case.flags(), case.far, None if case.refusal else draw(case, output), case.refusal)


class CaseWindow(Window):
    """A form for one case, and its answer above some figures, which a subclass makes, draws and shows."""

    study: Study | None = None

    def build(self) -> None:
        self._touched, self._stale = "", False
        self.form, self.drawings = CaseForm(), self.make_drawings()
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
        results = column(self.cards, self.problem, self.drawings, None)
        results.setStretch(2, 1000)
        self.links = {
            key: button(tr(WINDOWS[key].title), partial(self._go_to, key), tip=tr(WINDOWS[key].tip))
            for key in ("what_if", "surface", "best_inputs")
            if WINDOWS[key] is not self.tab
        }
        left = panel(column(self.inputs, Flow(*self.links.values())))
        left.setFixedWidth(280)
        self.body.addLayout(row(left, results, spacing=12))

    def make_drawings(self) -> QWidget:
        raise NotImplementedError

    def drawer(self) -> Callable[[WhatIf, int], Any]:
        """What makes the figures for a case and an output, on a thread."""
        raise NotImplementedError

    def show_figures(self, figures: Any) -> None:
        raise NotImplementedError

    def show_case(self, case: Case) -> None:
        """Fields that the case does not give take their typical values."""
        self.catch_up()
        if self.study:
            self.row.reset()
            self.form.set_value({**self.study.space.typical(), **case})
            self._ask()

    def refresh(self) -> None:
        study, old = self.workspace.project.study(), self.study
        if study is old:
            return
        self.study, network, case = study, study.network, study.space.ordinary()
        self.subtitle.setText(study.name)
        self.row.offer(study)
        for key, link in self.links.items():
            link.setVisible(not WINDOWS[key].obstacle(self.workspace))
        self.output.offer({index: code.name for index, code in enumerate(network.outputs)})
        self.output.setVisible(len(network.outputs) > 1)
        kept: Case = {}
        if old and old.table is study.table:  # one case can then be put to several networks
            kinds = {(code.name, type(code)) for code in study.space.asked}
            with suppress(UserError):
                typed = self.form.value()
                kept = {code.name: typed[code.name] for code in old.space.asked if (code.name, type(code)) in kinds}
        else:
            self.row.reset()
        self.form.offer(study.space.asked, study.space.caption)
        self.form.set_value({**case, **kept})
        self.cancel()
        self._ask(quietly=False)

    def forget(self) -> None:
        self.study = None

    def _go_to(self, key: str) -> None:
        """The case goes along to a page that shows one."""
        case = self.form.value()
        if isinstance(page := self.workspace.show(key), CaseWindow):
            page.show_case(case)

    def _reset(self) -> None:
        self.row.reset()
        self._take_row()

    def _take_row(self) -> None:
        if study := self.study:
            space, position = study.space, self.row.position
            self.form.set_value(space.typical() if position is None else space.case_at(study.frame, position))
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
            case = WhatIf(self.study.space, self.form.value())
        except UserError as error:
            self._present(Reply([(figure.accessibleName(), "—") for figure in self.figures], {}), str(error))
            return
        how = (case, self.output.value(), self.drawer())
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
            problem = problem or result.refusal
        elif result.flags:
            problem = tr("Trust this answer less: see the marked inputs.")
        elif result.far:
            problem = tr("Trust this answer less: each input is within its range, but no row has such a combination.")
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.drawings.setVisible(bool(result.figures))
        if result.figures:
            self.show_figures(result.figures)
        if self._stale:
            self._ask()


def _reasons(case: WhatIf, output: int, touched: str) -> tuple[Plot, Panels]:
    contributions = case.contributions(output)
    bars = swing_bars(case, output, contributions) if case.is_typical else contribution_bars(case, contributions)
    return bars, response_curves(case, output, contributions, touched)


class WhatIfWindow(CaseWindow):
    def make_drawings(self) -> QWidget:
        self.bars, self.curves = PlotView(), PanelsView()
        plots = column(self.bars, self.curves, None)
        plots.setStretch(1, 1000)
        return scrolling(plots)

    def drawer(self) -> Callable[[WhatIf, int], tuple[Plot, Panels]]:
        return partial(_reasons, touched=self._touched)

    def show_figures(self, figures: tuple[Plot, Panels]) -> None:
        self.bars.show_plot(figures[0])
        self.curves.show_panels(figures[1])
