"""A cut-off to drag, along the plot of sensitivity and specificity or by its number."""

from PySide6.QtCore import QEvent, QLocale, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from neuropro.engine.analysis.risk import RiskTest
from neuropro.gui.widgets.controls import button, column, label, row
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import PlotView
from neuropro.language import current_language, tr


class CutoffChooser(QWidget):
    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.test: RiskTest | None = None
        self.plot, self.measures = PlotView(), Grid()
        self.percent = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=99.9, suffix="%")
        self.percent.setLocale(QLocale(current_language()))
        self.percent.setKeyboardTracking(False)
        self.percent.setAccessibleName(tr("Cut-off"))
        self.percent.valueChanged.connect(self._draw)
        tip = tr("The model's yes and no will follow it, in every window and export. The risks stay as they are.")
        self.use = button(tr("Use this cut-off"), lambda: self.chosen.emit(self.cutoff), tip=tip)
        self.plot.canvas.viewport().installEventFilter(self)
        self.plot.canvas.viewport().setCursor(Qt.CursorShape.SplitHCursor)
        hint = label(tr("Drag the red line, or type a number."), "muted", wrap=True)
        numbers = column(row(label(tr("Cut-off")), self.percent, self.use, None), hint, self.measures, None)
        layout = row(self.plot, numbers, spacing=20)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def cutoff(self) -> float:
        return round(self.percent.value() / 100, 3)

    def show_test(self, test: RiskTest) -> None:
        """A cut-off that is being tried stays, for as long as the model's own does."""
        before, self.test, validation = self.test, test, test.validation
        if before is None or before.validation.cutoff != validation.cutoff:
            self.percent.setValue(100 * (validation.cutoff or float(validation.events.mean())))
        self.use.setVisible(validation.cutoff is not None)
        self._draw()

    def _draw(self) -> None:
        if self.test:
            self.plot.show_plot(self.test.validation.cutoff_plot(self.cutoff))
            self.measures.show_sheet(self.test.at_cutoff(self.cutoff))
            self.measures.fit_height()
            self.measures.setMinimumWidth(self.measures.full_width)
            self.use.setEnabled(self.cutoff != self.test.validation.cutoff)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            canvas = self.plot.canvas
            place = canvas.plotItem.vb.mapSceneToView(canvas.mapToScene(event.position().toPoint())).x()
            self.percent.setValue(100 * min(place, self.plot.plot.limits()[0][1]))
            return True
        return False
