"""Say what is wanted, and get a few different sets of inputs that give it."""

from functools import partial

from neuropro.engine.optimization import Optimum, optimize
from neuropro.errors import UserError
from neuropro.gui.messages import guarded
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets.aim_form import AimForm
from neuropro.gui.widgets.controls import button, clear, column, label, panel, row, scrolling
from neuropro.gui.widgets.flow import Flow
from neuropro.gui.widgets.grid import Grid, sheet_frame
from neuropro.gui.windows.base import Window
from neuropro.language import tr
from neuropro.project import Study


class BestInputsWindow(Window):
    study: Study | None = None

    def build(self) -> None:
        self.form, self.grid = AimForm(), Grid()
        self.form.submitted.connect(guarded(self.search))
        self.grid.verticalHeader().hide()
        self.grid.setMinimumHeight(10 * self.fontMetrics().height())
        self.grid.doubleClicked.connect(lambda index: self._open(max(index.column() - 1, 0)))
        self.save = self.add_tool(
            tr("Save…"), lambda: save_frame(self.workspace, tr("Best inputs"), self.result.table), "save"
        )
        self.problem, self.notes = label("", "caution", wrap=True), label("", "muted", wrap=True)
        self.links = Flow()
        fields = column(self.form, None)
        area = scrolling(fields)
        fields.setContentsMargins(0, 0, 8, 0)
        left = panel(column(area, button(tr("Find the best inputs"), self.search, "search", look="primary")))
        left.setFixedWidth(320)
        results = column(self.problem, self.grid, self.notes, self.links, None)
        results.setStretch(1, 1000)
        parts = row(left, scrolling(results), spacing=12)
        parts.setStretch(1, 1)
        self.body.addLayout(self.form.goal)
        self.body.addLayout(parts, 1)

    def refresh(self) -> None:
        study = self.workspace.project.study()
        if study is not self.study:
            self.study = study
            self.subtitle.setText(study.name)
            self.form.offer(study.space)
            self.show_body()
            self.search()

    def forget(self) -> None:
        self.study = None

    def search(self) -> None:
        if self.study is None:
            return
        try:
            space, aim = self.study.space, self.form.value()
        except UserError as error:
            self.cancel()
            self._present(error)
            return

        def work() -> Optimum | UserError:
            """An error is shown beside the form, which stays in view to be corrected."""
            try:
                return optimize(space, aim)
            except UserError as error:
                return error

        self._show(None, "", tr("Working…"))
        self.compute(work, self._present, quietly=True)

    def _present(self, result: Optimum | UserError) -> None:
        if isinstance(result, UserError):
            self._show(None, str(result), "")
        else:
            self._show(result, "", " ".join(result.notes))

    def _show(self, result: Optimum | None, problem: str, notes: str) -> None:
        clear(self.links)
        for part, text in ((self.problem, problem), (self.notes, notes)):
            part.setText(text)
            part.setVisible(bool(text))
        self.grid.setVisible(bool(result))
        self.save.setEnabled(bool(result))
        if result:
            self.result = result
            self.grid.show_frame(sheet_frame(result.sheet()))
            for place in range(len(result.answers)):
                text = tr("Open answer {number} in What if").format(number=place + 1)
                self.links.addWidget(button(text, partial(self._open, place), "parameters"))

    def _open(self, place: int) -> None:
        self.workspace.show("what_if").show_case(self.result.answers[place].inputs)
