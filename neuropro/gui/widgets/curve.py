"""Find formula's curve of score against size. A click or an arrow key takes another point."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from neuropro.engine.findings import Findings
from neuropro.engine.network import Network
from neuropro.export.charts.search import score_by_size
from neuropro.gui.widgets.controls import tooltip
from neuropro.gui.widgets.plot import PlotView
from neuropro.language import tr
from neuropro.plots import Points

REACH = 24  # pixels from a point within which a click takes it


class Curve(PlotView):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.findings: Findings | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.canvas.scene().sigMouseClicked.connect(self._click)

    def show_findings(self, network: Network | None) -> None:
        findings = network.findings if network else None
        if findings is None or findings is not self.findings:
            self.findings = findings
            self.show_plot(score_by_size(network))
            self.canvas.setToolTip(tooltip(tr("Each point is a formula. Click one to take it, or use the arrow keys.")))

    def place(self, index: int) -> QPointF:
        """Of a formula's point, in the canvas."""
        formulas = next(mark for mark in self.plot.marks if isinstance(mark, Points))
        return self.canvas.place(np.log10(formulas.x[index]), formulas.y[index])

    def _click(self, event: Any) -> None:
        if self.findings and self.findings.points and event.button() == Qt.MouseButton.LeftButton:
            misses = [(self.place(i) - event.scenePos()).manhattanLength() for i in range(len(self.findings.points))]
            if min(misses) <= REACH:
                self.picked.emit(int(np.argmin(misses)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.findings and 0 <= self.findings.chosen + step < len(self.findings.points):
            self.picked.emit(self.findings.chosen + step)
        else:
            super().keyPressEvent(event)
