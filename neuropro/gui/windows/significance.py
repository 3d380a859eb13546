"""The input significance window, which follows simplification as it goes."""

from dataclasses import replace

from neuropro.engine.analysis.significance import significance
from neuropro.engine.network import Network
from neuropro.export import sheets
from neuropro.export.charts.significance import significance_bars
from neuropro.gui.actions import SIMPLIFY
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets.controls import ActionButton, column, label, scrolling
from neuropro.gui.widgets.grid import copy_frame
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import tr
from neuropro.project import Study

BARS = 60  # the most significant; copying and saving give them all


class SignificanceWindow(NetworkWindow):
    follows_work = True

    def build(self) -> None:
        self.values: dict[str, float] = {}
        self._network: Network | None = None  # the one that is shown, which during work is not yet the project's
        self.tools.addWidget(ActionButton(self.workspace.actions[SIMPLIFY]))
        self.add_tool(tr("Copy"), self.copy, "copy", tr("Copy the numbers, for a spreadsheet."))
        self.add_tool(tr("Save…"), self.save, "save", tr("Save the numbers as a table."))
        self.bars, self.note = PlotView(), label(look="muted", wrap=True)
        self.body.addWidget(self.note)
        self.body.addWidget(scrolling(column(self.bars, None)), 1)

    def refresh(self) -> None:
        study = self.workspace.project.study()
        if study is not self.study or not (self.workspace.busy or self.computing or self._network is study.network):
            self.recompute()

    def analyse(self, study: Study) -> dict[str, float]:
        return study.significance()

    def present(self, study: Study, result: dict[str, float]) -> None:
        self._network, self.values = study.network, result
        self.bars.show_plot(significance_bars(study.network, result, BARS))
        lines = [self.bars.plot.caption]
        if study.network.record.outcome == "untrained":
            lines.append(tr("The network is not trained yet."))
        if len(result) > BARS:
            lines.append(tr("Shown: {count} of {total}. Copy and Save give all.").format(count=BARS, total=len(result)))
        self.note.setText(" ".join(lines))

    def follow(self) -> None:
        run, study = self.workspace.run, self.study
        if not (run and run.progress and study and run.job.subject is study.network and self.ready):
            return
        network = run.progress.network
        if not self._network or network.model is not self._network.model:
            live = replace(study, network=network)
            self.compute(
                lambda: significance(network, study.examples), lambda values: self.present(live, values), quietly=True
            )

    def copy(self) -> None:
        copy_frame(sheets.significance(self.values))

    def save(self) -> None:
        frame = sheets.significance(self.values)
        save_frame(self.workspace, tr("{name} significance").format(name=self.subtitle.text()), lambda: frame)
