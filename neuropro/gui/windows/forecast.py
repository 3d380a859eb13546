"""A series continued by the network, beside "same as the last value"."""

from PySide6.QtWidgets import QSpinBox

from neuropro.engine.analysis.forecast import MOST_STEPS, Forecast
from neuropro.export.charts.forecast import continued
from neuropro.gui.messages import guarded
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets.controls import label
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import tr
from neuropro.project import Study


class ForecastWindow(NetworkWindow):
    def build(self) -> None:
        self.steps = QSpinBox(minimum=1, maximum=MOST_STEPS, value=10)
        self.steps.setKeyboardTracking(False)
        self.steps.setAccessibleName(tr("Steps ahead"))
        self.steps.valueChanged.connect(guarded(self.recompute))
        self.tools.addWidget(label(tr("Steps ahead")))
        self.tools.addWidget(self.steps)
        self.add_tool(tr("Save…"), lambda: save_frame(self.workspace, tr("Forecast"), self.result.table), "save")
        self.verdict, self.plot, self.grid = label(wrap=True), PlotView(), Grid()
        self.grid.cells.digits = 5
        self.body.addWidget(self.verdict)
        self.grid.setMinimumHeight(7 * self.grid.verticalHeader().defaultSectionSize())
        self.body.addWidget(self.plot, 3)
        self.body.addWidget(self.grid, 2)

    def recompute(self) -> None:
        self._steps = self.steps.value()
        super().recompute()

    def analyse(self, study: Study) -> Forecast:
        return study.forecast(self._steps)

    def present(self, study: Study, result: Forecast) -> None:
        self.result = result
        self.verdict.setText(result.verdict)
        self.grid.show_frame(result.table())
        self.plot.show_plot(continued(result))
