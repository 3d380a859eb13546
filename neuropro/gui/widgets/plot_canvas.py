"""A plot's axes and marks on the screen, drawn by pyqtgraph."""

import html
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QTextOption, QWheelEvent
from PySide6.QtWidgets import QGraphicsPathItem

from neuropro.export.scene import Dots, Image, Polygon, Scale, Scene, Shape, Stroke, Words, compose, tick_text
from neuropro.gui import theme
from neuropro.plots import Plot

LEAST = QSize(170, 130)
OVERHANG = 8  # pixels
UNBOUNDED = 2**24 - 1  # Qt's QWIDGETSIZE_MAX
_SYMBOLS = {
    "circle": "o",
    "square": "s",
    "triangle": "t1",
    "diamond": "d",
    "star": "star",
    "pentagon": "p",
    "wedge": "t",
}
_ANCHORS = {"centre": (0.5, 0.5), "left": (1, 0.5), "right": (0, 0.5), "above": (0.5, 1), "below": (0.5, 0)}


class _Axis(pg.AxisItem):
    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [tick_text(round(value / spacing) * spacing) for value in values]

    def boundingRect(self) -> QRectF:
        """With room for half a number beyond each end, or the 0 and the 1 of a low plot would be left out."""
        return QRectF(super().boundingRect()).adjusted(0, -OVERHANG, 0, OVERHANG)


class PlotCanvas(pg.PlotWidget):
    _upright: Scale | None = None  # the vertical axis that is drawn

    def __init__(self) -> None:
        colours, axes = theme.colours(), {side: _Axis(side) for side in ("left", "bottom")}
        super().__init__(background=colours.base, enableMenu=False, axisItems=axes)
        self.setMinimumSize(LEAST)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.disableAutoRange()
        self.plotItem.layout.setContentsMargins(2, 8, 14, 2)
        for axis in axes.values():
            axis.setZValue(-1000)  # it draws the grid, which would cross out curves and labels
            axis.setPen(colours.line)
            axis.setTickPen(colours.grid)
            axis.setTextPen(colours.muted)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, tickTextOffset=6, tickAlpha=255)
            axis.setTickDensity(1.4)
        axes["left"].setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 2)])

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # so that the page scrolls

    def draw(self, plot: Plot) -> Scene:
        scene, metrics = compose(plot, theme.palette()), self.fontMetrics()
        self.plotItem.clear()
        for shape in scene.shapes:
            self.plotItem.addItem(self._item(shape), ignoreBounds=True)
        self._scale("bottom", scene.x)
        self._scale("left", scene.y)
        self.plotItem.invertX(scene.x.limits[0] > scene.x.limits[1])
        self.plotItem.invertY(scene.y.limits[0] > scene.y.limits[1])
        self.plotItem.setRange(xRange=sorted(scene.x.limits), yRange=sorted(scene.y.limits), padding=0)
        self._upright = scene.y
        self._fit_upright()
        around = 14 + (metrics.height() + 6) * (not scene.x.hidden) * (1 + bool(scene.x.label))
        self.setMinimumHeight(around + (metrics.height() + 6) * plot.lines if plot.lines else LEAST.height())
        self.setMaximumHeight(around + 3 * metrics.height() * plot.lines if plot.lines else UNBOUNDED)
        return scene

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_upright()

    def _fit_upright(self) -> None:
        """A title that is longer than its axis takes two lines, and the axis widens for them."""
        if not (scale := self._upright):
            return
        axis, metrics = self.plotItem.getAxis("left"), self.fontMetrics()
        room = (
            self.height() - 2 * metrics.height()
        )  # it is centred on the axis, above the other axis's numbers and title
        lines = min(math.ceil(metrics.horizontalAdvance(scale.label) / max(room - 8, 1)), 2)
        axis.label.document().setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
        axis.label.setTextWidth(max(room, 0.7 * metrics.horizontalAdvance(scale.label)) if lines > 1 else -1)
        # Left to itself, pyqtgraph would drop the names that its first guess at a width has no room for.
        widest = max(map(metrics.horizontalAdvance, (scale.ticks or {}).values()), default=0)
        axis.setWidth(14 + widest + metrics.height() * lines if scale.ticks else None)
        axis.resizeEvent()

    def place(self, x: float, y: float) -> QPointF:
        """Where a point of the drawn scene is in the widget."""
        return QPointF(self.mapFromScene(self.plotItem.vb.mapViewToScene(QPointF(x, y))))

    def _scale(self, side: str, scale: Scale) -> None:
        axis = self.plotItem.getAxis(side)
        axis.setLabel(html.escape(scale.label) or None, color=theme.colours().muted)
        axis.showLabel(bool(scale.label))
        axis.setTicks(None if scale.ticks is None else [list(scale.ticks.items())])
        axis.setGrid(255 if scale.gridded else False)
        axis.setStyle(tickLength=0)
        self.plotItem.showAxis(side, not scale.hidden)

    def _pen(self, colour: str, width: float, dashed: bool = False) -> Any:
        """pyqtgraph counts widths in the screen's own dots, which are small on a dense one."""
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return pg.mkPen(colour, width=width * self.devicePixelRatioF(), style=style)

    def _item(self, shape: Shape) -> Any:
        match shape:
            case Stroke(x, y, colour, width, dashed):
                item = pg.PlotCurveItem(x, y, pen=self._pen(colour, width, dashed), antialias=True, connect="finite")
                if not dashed:
                    item.setSegmentedLineMode("on")  # Qt strokes a long, thick, jagged path very slowly
            case Dots(x, y, colour, symbol, size, hollow):
                known = np.isfinite(x) & np.isfinite(y)
                pen, brush = (self._pen(colour, 1.3), None) if hollow else (None, _tint(colour, shape.opacity))
                look = {"pen": pg.mkPen(pen), "brush": pg.mkBrush(brush), "size": size, "symbol": _SYMBOLS[symbol]}
                item = pg.ScatterPlotItem(x=x[known], y=y[known], antialias=True, **look)
            case Polygon(x, y, colour, opacity):
                item = QGraphicsPathItem(pg.arrayToQPath(x, y))
                item.setPen(pg.mkPen(None))
                item.setBrush(_tint(colour, opacity))
            case Words(x, y, text, colour, side):
                item = pg.TextItem(text, colour, anchor=_ANCHORS[side])
                item.setPos(x, y)
            case Image(pixels, (left, right), (bottom, top)):
                item = pg.ImageItem(pixels, levels=(0, 255), rect=QRectF(left, bottom, right - left, top - bottom))
        return item


def _tint(colour: str, opacity: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(opacity)
    return tint
