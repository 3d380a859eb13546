"""Inputs that are the pixels of a picture, as a pad to click on."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from neuropro.engine.data.coding import Code, NumberCode
from neuropro.gui import theme
from neuropro.gui.widgets.controls import tooltip


class PixelInput(QAbstractButton):
    """A click inks it, or clears it."""

    slider = None

    def __init__(self, code: Code, side: int, changed: Callable[[], object]) -> None:
        super().__init__()
        self.editor, self._changed = self, changed
        self._blank: float | str
        self._ink: float | str
        if not isinstance(code, NumberCode):
            self._blank, self._ink = code.states[0], code.states[-1]
        elif code.low < code.high:
            self._blank, self._ink = code.low, code.high
        else:  # it was the same in every training picture
            self._blank, self._ink = min(code.low, 0.0), max(code.high, 1.0)
        self._value: float | str | None = self._blank
        self.setFixedSize(side, side)
        self.setAccessibleName(code.name)
        self.setToolTip(tooltip(code.name))
        self.clicked.connect(self._flip)

    def value(self) -> float | str | None:
        return self._value

    def set_value(self, value: float | str | None) -> None:
        self._value = value
        self.update()

    @property
    def _shade(self) -> float:
        value, blank, ink = self._value, self._blank, self._ink
        if isinstance(value, float) and isinstance(blank, float) and isinstance(ink, float):
            return min(max((value - blank) / (ink - blank), 0), 1)
        return float(value == ink)

    def _flip(self) -> None:
        self.set_value(self._blank if self._shade > 0.5 else self._ink)
        self._changed()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        ink = QColor(colours.text)
        ink.setAlphaF(self._shade)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.amber if self._value is None else colours.grid))
            painter.fillRect(self.rect(), ink)
            if self.hasFocus():
                painter.setPen(QColor(colours.accent))
                painter.drawRect(QRect(1, 1, self.width() - 3, self.height() - 3))
