"""The nomogram window."""

from neuropro.gui.widgets.controls import label
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.base import NetworkWindow
from neuropro.plots import Plot
from neuropro.project import Study


class NomogramWindow(NetworkWindow):
    def build(self) -> None:
        self.note, self.plot = label(look="muted", wrap=True), PlotView()
        self.body.addWidget(self.note)
        self.body.addWidget(self.plot, 1000)
        self.body.addStretch(1)

    def analyse(self, study: Study) -> Plot:
        return study.nomogram()

    def present(self, study: Study, result: Plot) -> None:
        self.note.setText(result.caption)
        self.plot.show_plot(result)
