"""The training and simplification window."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout

from neuropro.engine.analysis.assessment import Assessment
from neuropro.engine.course import training_curve
from neuropro.engine.network import Moment, Network, Progress
from neuropro.engine.outcomes import outcome_text
from neuropro.export.charts import training as charts
from neuropro.gui.actions import SIMPLIFY
from neuropro.gui.widgets.controls import ActionButton, Figure, button, panel, row
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.widgets.verdict import Verdict
from neuropro.gui.windows.base import Window, warming_text
from neuropro.gui.workspace import Run
from neuropro.language import localized, phrase, tr
from neuropro.project import Study

FIGURES = {
    "cycles": (phrase("Training cycles"), phrase("The optimizer's steps so far.")),
    "step": (phrase("Step"), phrase("How far the last step moved the weights.")),
    "score": (phrase("Mean score"), phrase("The mean shortfall on the training rows. At 0, every row is solved.")),
    "solved": (phrase("Solved rows"), phrase("Training rows that are right within the tolerance or reliability.")),
    "inputs": (phrase("Inputs removed"), phrase("Input fields that the network no longer needs.")),
    "neurons": (phrase("Neurons removed"), phrase("Neurons whose signal nobody uses any more.")),
    "synapses": (phrase("Synapses removed"), phrase("Links between neurons, and biases, that have been taken out.")),
    "binarized": (phrase("Synapses binarized"), phrase("Weights that are fixed at round values.")),
}
_ENDS = {"zero step": phrase("Zero step"), "infinite step": phrase("Infinite step")}


def figures(progress: Progress) -> dict[str, str]:
    network = progress.network
    record, size = network.record, network.model.size
    first, tally, share = record.first_size, progress.training or record.training, tr("{count} of {rows}")

    def removed(before: int, now: int) -> str:
        return share.format(count=max(before - now, 0), rows=max(before, now))

    step = localized(progress.step, ".3g") if progress.step else "—"
    return {
        "cycles": str(record.cycles),
        "step": tr(_ENDS[record.outcome]) if record.outcome in _ENDS else step,
        "score": localized(tally.score, ".4g") if tally.rows else "—",
        "solved": share.format(count=tally.solved, rows=tally.rows) if tally.rows else "—",
        "inputs": removed(len(network.inputs), len(network.used_inputs)),
        "neurons": removed(first.neurons, size.neurons),
        "synapses": removed(first.weights, size.weights),
        "binarized": share.format(count=size.binarized, rows=size.weights),
    }


class TrainingWindow(Window):
    def build(self) -> None:
        workspace, grid = self.workspace, QGridLayout()
        for key in ("train", SIMPLIFY, "show_testing"):
            self.tools.addWidget(ActionButton(workspace.actions[key]))
        self.end = button(tr("Done"), self._end)
        self.end.setMinimumWidth(90)
        self.tools.addWidget(self.end)
        self.figures = {key: Figure(tr(caption), tr(tip)) for key, (caption, tip) in FIGURES.items()}
        grid.setSpacing(8)
        for index, figure in enumerate(self.figures.values()):
            grid.addWidget(figure, *divmod(index, 4))
            grid.setColumnStretch(index % 4, 1)
        self.begin = button(tr("Train"), lambda: workspace.actions["train"].trigger(), "train", look="primary")
        tip = tr("On noisy data, Find formula usually does better.")
        self.offer = button(tr("Find formula"), self._find_formula, "formula", tip, "primary")
        self.verdict = Verdict(self.begin, self.offer)
        self.scores, self.shares = PlotView(), PlotView()
        self.body.addLayout(grid)
        self.body.addWidget(self.verdict)
        plots = row(self.scores, self.shares, spacing=20)
        for index in range(2):
            plots.setStretch(index, 1)
        self.plots = panel(plots)
        self.body.addWidget(self.plots, 1000)
        self.body.addStretch(1)
        self._shown: tuple[Study | None, Run | None, bool] | None = None

    def _run_of(self, network: Network) -> Run | None:
        run = self.workspace.run
        watched = run and run.job.operation != "find" and (run.job.subject if run.task else run.result) is network
        return run if watched else None

    def forget(self) -> None:
        self._shown = None

    def refresh(self) -> None:
        study = self.workspace.project.study()
        network, run = study.network, self._run_of(study.network)
        running = bool(run and run.task)
        self.begin.setEnabled(self.workspace.actions["train"].isEnabled())
        self.offer.setEnabled(not self.workspace.busy)
        if (study, run, running) == self._shown:
            return
        self._shown = study, run, running
        self.cancel()
        self.show_body()
        self.subtitle.setText(study.name)
        self.end.setText(tr("Stop") if running else tr("Done"))
        self.offer.hide()
        trace = run.trace if run else training_curve(network.record.course)
        self.plots.setVisible(running or len({moment.cycles for moment in trace}) > 1)
        outcome = network.record.outcome
        self.begin.setVisible(not running and outcome in ("untrained", "changed", "stopped"))
        self._show(Progress(network, step=run.progress.step if run and run.progress else 0), trace)
        if running:
            self.follow()
            return
        notes = list(run.notes) if run else []
        self.verdict.say(outcome_text(outcome), notes)
        if study.table and outcome != "untrained" and network.design.outputs:
            self.compute(
                lambda: study.assessment, lambda assessment: self._assess(network, assessment, notes), quietly=True
            )

    def _assess(self, network: Network, assessment: Assessment, notes: list[str]) -> None:
        lines = [*notes, *assessment.lines()]
        if poor := assessment.poor and not network.findings:
            lines.append(tr("On noisy data, Find formula usually does better."))
        self.verdict.say(outcome_text(network.record.outcome), lines)
        self.offer.setVisible(poor)

    def follow(self) -> None:
        run = self._run_of(self.workspace.project.study().network)
        if run and run.progress:
            self.verdict.say(f"{run.progress.activity}…", list(run.notes))
            self._show(run.progress, run.trace)
        elif run:
            self.verdict.say(warming_text() if self.workspace.warming else tr("Preparing…"))

    def _show(self, progress: Progress, trace: Sequence[Moment]) -> None:
        for key, text in figures(progress).items():
            self.figures[key].value.setText(text)
        scores = charts.mean_score(trace)
        # While a solved network is simplified its score stays 0, and what changes is its size.
        self.scores.show_plot(scores if scores.marks or not trace else charts.weights_left(trace))
        self.shares.show_plot(charts.solved_rows(trace))

    def _end(self) -> None:
        if self._shown and self._shown[2]:
            self.workspace.stop()
        else:
            self.workspace.close_tab()

    def _find_formula(self) -> None:
        project = self.workspace.project
        study = project.study()
        table = project.table_of(study.name)
        self.workspace.start("find", tr("Formula"), table=table, design=study.network.design)
        self.workspace.show("find")
