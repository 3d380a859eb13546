"""The rows and the network's answers over the plane of two inputs, redrawn as it learns."""

from PySide6.QtWidgets import QPushButton

from neuropro.engine.analysis.boundary import Plane, obstacle, plane
from neuropro.engine.outcomes import outcome_text
from neuropro.export.charts.boundary import decision_boundary
from neuropro.gui.widgets.controls import Choice, button, label
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.base import NetworkWindow
from neuropro.gui.workspace import needs_operation
from neuropro.language import tr
from neuropro.project import Study

PAUSE = 0.25  # seconds after each of the first reports, or a small network would have learned before it was seen


class BoundaryWindow(NetworkWindow):
    follows_work = True

    def build(self) -> None:
        self.output = Choice(changed=self.recompute, tip=tr("The output that is drawn."))
        self.slowly = button(tr("Train slowly"), lambda: self.workspace.start("train", pause=PAUSE), "train")
        self.plot, self.note = PlotView(), label("", "muted", wrap=True)
        self.tools.addWidget(self.output)
        self.tools.addWidget(self.slowly)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.note)

    def default_button(self) -> QPushButton:
        return self.slowly

    def refresh(self) -> None:
        self.output.offer(dict(enumerate(code.name for code in self.workspace.project.study().network.outputs)))
        self.output.setVisible(len(self.output.values) > 1)
        self.slowly.setEnabled(not needs_operation("train")(self.workspace))
        super().refresh()

    def recompute(self) -> None:
        self._output = self.output.value()
        super().recompute()

    def follow(self) -> None:
        run, study = self.workspace.run, self.workspace.study
        progress = run.progress if run and study and run.job.subject is study.network else None
        if study and progress and not self.computing and not obstacle(progress.network):
            live, self.study = Study(study.name, progress.network, study.table), None
            self.compute(lambda: self.analyse(live), lambda result: self.present(live, result), quietly=True)

    def analyse(self, study: Study) -> Plane:
        return plane(study.network, study.frame, self._output)

    def present(self, study: Study, result: Plane) -> None:
        code, record = study.network.outputs.codes[self._output], study.network.record
        self.plot.show_plot(study.network.legend.captioned(decision_boundary(code, result), code.name))
        running = tr("Cycles: {count}.").format(count=record.cycles)
        self.note.setText(
            " ".join([self.plot.plot.caption, running if self.workspace.busy else outcome_text(record.outcome)])
        )
