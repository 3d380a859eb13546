"""Find formula's curve of score against size. A click or an arrow key takes another point."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from neuropro.engine.data.coding import NumberCode
from neuropro.engine.findings import Findings
from neuropro.engine.network import Network
from neuropro.gui import theme
from neuropro.gui.widgets.controls import tooltip
from neuropro.gui.widgets.plot import Plot
from neuropro.language import tr

REACH = 24  # pixels from a point within which a click takes it


class Curve(Plot):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Cross-validated score against size"), tr("Weights"))
        self.findings: Findings | None = None
        self._points = np.zeros((2, 0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.view.setToolTip(tooltip(tr("Each point is a formula. Click one to take it, or use the arrow keys.")))
        self.view.scene().sigMouseClicked.connect(self._click)

    def show_findings(self, network: Network | None) -> None:
        findings = network.findings if network else None
        if findings is self.findings and findings:
            return
        self.findings, colours = findings, theme.colours()
        self.clear()
        if not (network and findings and findings.points):
            self.log_axis("bottom", 2, 100)
            self.item.setYRange(0, 1)
            return
        numbers = [isinstance(code, NumberCode) for code in network.outputs]
        scale = 1 if any(numbers) else 100
        title = "R²" if all(numbers) else tr("Score") if any(numbers) else tr("Accuracy, %")
        self.name_axes(tr("Weights"), title)
        weights = np.array([max(point.weights, 1) for point in findings.points], float)
        x = np.log10(weights)
        y, errors = np.nan_to_num([(point.score, point.error) for point in findings.points]).T * scale
        self._points = np.array([x, y])
        # Names of lines that lie close together go to their outer sides.
        between = 0 <= findings.linear - findings.guess <= 0.15
        self.level(findings.guess * scale, colours.muted, tr("guessing"), below=between)
        self.level(findings.linear * scale, colours.amber, tr("linear model"), below=not between)
        self.add(pg.ErrorBarItem(x=x, y=y, height=2 * errors, pen=self.pen(colours.faint, 1)))
        self.line(x, y, colours.accent, width=1.5)
        self.dots(x, y, colours.accent, size=8)
        best, chosen = [findings.recommended], [findings.chosen]
        star = pg.ScatterPlotItem(x[best], y[best], symbol="star", size=17, brush=colours.green, pen=pg.mkPen(None))
        pen = self.pen(colours.text, 1.5)
        self.add(star, tr("recommended"))
        ring = pg.ScatterPlotItem(x[chosen], y[chosen], size=19, brush=pg.mkBrush(None), pen=pen, antialias=True)
        self.add(ring, tr("chosen"))
        self.log_axis("bottom", weights.min(), weights.max())
        heights = np.nan_to_num([*(y - errors), *(y + errors), findings.guess * scale, findings.linear * scale])
        self.item.setYRange(max(heights.min(), -scale), heights.max(), padding=0.1)

    def place(self, index: int) -> QPointF:
        """Of a point, in the scene."""
        point: QPointF = self.item.vb.mapViewToScene(QPointF(*self._points[:, index]))
        return point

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
