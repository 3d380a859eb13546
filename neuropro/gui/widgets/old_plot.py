"""A plot in the theme's colours, which saves as PNG or SVG and copies to the clipboard."""

import html
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QImage, QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from neuropro.files import replacing
from neuropro.gui import theme
from neuropro.gui.dialogs.base import ask_save_path
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import column, icon_button, label, row, shortened
from neuropro.gui.widgets.svg import with_plain_strokes
from neuropro.language import localized, phrase, tr

PICTURES = {phrase("PNG pictures"): (".png",), phrase("SVG drawings"): (".svg",)}
SHARPNESS = 3  # pixels of a saved picture to one of the screen


class Picture(QFrame):
    """A caption, with Copy and Save, over anything that `paint` can draw."""

    def __init__(self, title: str, view: QWidget) -> None:
        super().__init__()
        self.caption, self._view = label(title, "heading", wrap=True), view
        commands: list[tuple[str, str, Callable[[], object]]] = [
            ("copy", tr("Copy the picture"), self.copy),
            ("save", tr("Save the picture as PNG or SVG…"), self.ask_save),
        ]
        self.heading = row(self.caption, *(icon_button(*command) for command in commands), spacing=0)
        self.heading.setStretch(0, 1)
        layout = column(self.heading, view, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        view.setFocusProxy(self)
        view.setAccessibleName(title)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for icon, text, command in commands:
            action = QAction(theme.icon(icon), text, view)
            action.triggered.connect(guarded(command))
            view.addAction(action)

    def picture_size(self) -> QSize:
        return self._view.size()

    def paint(self, painter: QPainter, target: QRectF) -> None:
        raise NotImplementedError

    def _draw(self, device: QImage | QSvgGenerator, scale: int) -> None:
        size, painter = self.picture_size() * scale, QPainter(device)
        try:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            painter.fillRect(0, 0, size.width(), size.height(), QColor(theme.colours().base))
            self.paint(painter, QRectF(0, 0, size.width(), size.height()))
        finally:
            painter.end()

    def image(self) -> QImage:
        image = QImage(self.picture_size().expandedTo(QSize(1, 1)) * SHARPNESS, QImage.Format.Format_RGB32)
        self._draw(image, SHARPNESS)
        return image

    def copy(self) -> None:
        QApplication.clipboard().setImage(self.image())

    def ask_save(self) -> None:
        self.save(ask_save_path(self, tr("Save the picture"), self.caption.text(), PICTURES))

    def save(self, path: Path) -> None:
        buffer, size = QBuffer(), self.picture_size()
        if path.suffix.lower() == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(buffer)
            drawing.setResolution(QPicture().logicalDpiX())  # axes are recorded as pictures, at this resolution
            drawing.setSize(size)
            drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
            self._draw(drawing, 1)
            data = with_plain_strokes(bytes(buffer.data().data()))
        else:
            self.image().save(buffer, "PNG")  # type: ignore[call-overload]
            data = bytes(buffer.data().data())
        with replacing(path) as draft:
            draft.write_bytes(data)


class _Axis(pg.AxisItem):
    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [localized(text) for text in super().tickStrings(values, scale, spacing)]


class Plot(Picture):
    """`item` is pyqtgraph's PlotItem. It takes texts for HTML, so give it users' words only through these methods."""

    def __init__(self, title: str, x: str = "", y: str = "") -> None:
        colours = theme.colours()
        axes = {side: _Axis(side) for side in ("left", "bottom")}
        self.view = pg.PlotWidget(background=colours.base, enableMenu=False, axisItems=axes)
        super().__init__(title, self.view)
        self.view.setMinimumSize(200, 170)
        self.item = self.view.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.showGrid(True, True, 1)
        self.item.layout.setContentsMargins(2, 6, 12, 2)
        self.legend = pg.LegendItem(labelTextColor=colours.text, colCount=6, frame=False, verSpacing=0)
        self.legend.mouseDragEvent = lambda event: None
        self.legend.setFlag(self.legend.GraphicsItemFlag.ItemIgnoresTransformations, False)  # grow in a saved picture
        self.legend.setParentItem(self.item)
        self.legend.anchor((1, 0), (1, 0), (-6, -4))
        for axis in axes.values():
            axis.setZValue(-1000)  # it draws the grid, which would cross out curves and labels
            axis.setPen(colours.line)
            axis.setTickPen(colours.grid)
            axis.setTextPen(colours.muted)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, tickTextOffset=6)
            axis.setTickDensity(1.4)
        self.name_axes(x, y)

    def name_axes(self, x: str, y: str) -> None:
        for side, text in (("bottom", x), ("left", y)):
            self.item.setLabel(side, html.escape(shortened(text, 60)) or None, color=theme.colours().muted)
            self.item.showLabel(side, bool(text))

    def log_axis(self, side: str, low: float, high: float) -> None:
        """For values that are plotted as their log10: show this range, with round numbers on it."""
        first, last = np.log10(low), np.log10(high)
        steps = (1,) if last - first > 2.5 else (1, 2, 5) if last - first > 0.7 else (1, 1.5, 2, 3, 4, 5, 6, 8)
        powers = range(int(first) - 1, int(last) + 2, 1 + int(last - first) // 8)
        values = [step * 10.0**power for power in powers for step in steps]
        self.item.getAxis(side).setTicks([[(np.log10(value), localized(value, "g")) for value in values]])
        room = max(0.06 * (last - first), 0.1)
        (self.item.setXRange if side == "bottom" else self.item.setYRange)(first - room, last + room, padding=0)

    def clear(self) -> None:
        self.item.clear()
        self.legend.clear()
        self.item.enableAutoRange()

    def add(self, item: Any, name: str = "") -> Any:
        self.item.addItem(item)
        if name:
            self.legend.addItem(item, html.escape(shortened(name, 36)))
            self.item.layout.setContentsMargins(2, 28, 12, 2)
        return item

    def pen(self, colour: str, width: float, *, dashed: bool = False) -> Any:
        """pyqtgraph counts widths in the screen's own dots, which are small on a dense one."""
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return pg.mkPen(colour, width=width * self.devicePixelRatioF(), style=style)

    def line(self, x: Any, y: Any, colour: str, name: str = "", *, dashed: bool = False, width: float = 2) -> Any:
        pen = self.pen(colour, width, dashed=dashed)
        curve = pg.PlotCurveItem(np.asarray(x, float), np.asarray(y, float), pen=pen, antialias=True, connect="finite")
        if not dashed:
            curve.setSegmentedLineMode("on")  # Qt strokes a long, thick, jagged path very slowly
        return self.add(curve, name)

    def dots(self, x: Any, y: Any, colour: str, name: str = "", *, size: float = 7, symbol: str = "o") -> Any:
        fill = QColor(colour)
        fill.setAlphaF(0.65)
        dots = pg.ScatterPlotItem(x=x, y=y, pen=pg.mkPen(None), brush=fill, size=size, symbol=symbol, antialias=True)
        return self.add(dots, name)

    def level(self, y: float, colour: str, name: str = "", *, below: bool = False) -> None:
        """A dashed line right across, with its name on it."""
        if np.isfinite(y):
            pen = self.pen(colour, 1, dashed=True)
            options = {"color": colour, "position": 0.99, "anchors": [(1, 0 if below else 1)] * 2}
            text = name.replace("{", "{{").replace("}", "}}") or None
            self.item.addItem(pg.InfiniteLine(y, angle=0, pen=pen, label=text, labelOpts=options))

    def paint(self, painter: QPainter, target: QRectF) -> None:
        zoom = target.width() / self.view.width() / self.devicePixelRatioF()
        lines = [(item, item.opts["pen"]) for item in self.item.items if isinstance(item, pg.PlotCurveItem)]
        for item, pen in lines:  # for the same reason as in `pen`
            wide = pg.mkPen(pen)
            wide.setWidthF(wide.widthF() * zoom)
            item.setPen(wide)
        marks = [item for item in self.view.scene().items() if hasattr(item, "setExportMode")]
        for item in marks:  # symbols are otherwise copied from small bitmaps
            item.setExportMode(True, {"antialias": True, "resolutionScale": target.width() / self.view.width()})
        try:
            self.view.scene().render(painter, target, self.item.sceneBoundingRect())
        finally:
            for item in marks:
                item.setExportMode(False)
            for item, pen in lines:
                item.setPen(pen)
