"""A series continued by the network, beside "same as the last value"."""

import numpy as np
from PySide6.QtWidgets import QSpinBox

from neuropro.engine.analysis.forecast import MOST_STEPS, Forecast
from neuropro.gui import theme
from neuropro.gui.messages import guarded
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets.controls import label
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import Plot
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import tr
from neuropro.project import Study

SHOWN = 200  # values of the past; more would squeeze the forecast into a corner


class ForecastWindow(NetworkWindow):
    def build(self) -> None:
        self.steps = QSpinBox(minimum=1, maximum=MOST_STEPS, value=10)
        self.steps.setKeyboardTracking(False)
        self.steps.setAccessibleName(tr("Steps ahead"))
        self.steps.valueChanged.connect(guarded(self.recompute))
        self.tools.addWidget(label(tr("Steps ahead")))
        self.tools.addWidget(self.steps)
        self.add_tool(tr("Save…"), lambda: save_frame(self.workspace, tr("Forecast"), self.result.table), "save")
        self.verdict, self.plot, self.grid = label(wrap=True), Plot(""), Grid()
        self.grid.cells.digits = 5
        self.body.addWidget(self.verdict)
        self.body.addWidget(self.plot, 2)
        self.body.addWidget(self.grid, 1)

    def recompute(self) -> None:
        self._steps = self.steps.value()
        super().recompute()

    def analyse(self, study: Study) -> Forecast:
        return study.forecast(self._steps)

    def present(self, study: Study, result: Forecast) -> None:
        self.result, colours, plot = result, theme.colours(), self.plot
        self.verdict.setText(result.verdict)
        self.grid.show_frame(result.table())
        shown = max(SHOWN, 2 * len(result.future))
        history, checked, last = result.history[-shown:], result.checked[-shown:], result.history[-1]
        past, ahead = np.arange(1 - len(history), 1), np.arange(len(result.future) + 1)
        plot.clear()
        plot.name_axes(tr("Steps from the last value"), result.name)
        plot.caption.setText(result.name)
        plot.line(past, history, colours.muted, tr("The series"), width=1.5)
        if (held := ~np.isnan(checked)).any():
            plot.dots(past[held], checked[held], colours.green, tr("Forecasts of the hold-out"), size=6)
        plot.line(ahead, np.append(last, result.future), colours.accent, tr("Forecast"))
        plot.line(ahead, np.full(len(ahead), last), colours.amber, tr("Same as the last value"), dashed=True)
