"""An SVG figure to zoom, drag and click. It is shown in the theme's colours, and saved or copied on white."""

from PySide6.QtCore import QByteArray, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView

from neuropro.export import svg
from neuropro.gui import theme
from neuropro.gui.widgets.picture import Picture

LEGIBLE = 0.6  # the least scale at which names can be read


def _renderer(source: str) -> QSvgRenderer:
    one_font = source.replace(svg.FONTS, "Arial", 1)  # Qt takes a list of fonts for one name
    return QSvgRenderer(QByteArray(one_font.encode()))


class Canvas(QGraphicsView):
    clicked = Signal(QPointF)  # in the figure's own units

    def __init__(self) -> None:
        """Until the user zooms, it fits the whole figure."""
        super().__init__()
        self._fitting, self._pressed = True, QPoint()
        self._figure = QSvgRenderer()
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)

    @property
    def room(self) -> QSize:
        """Less the scroll bars, so that their coming and going changes nothing."""
        return self.size() - QSize(1, 1) * (self.verticalScrollBar().sizeHint().width() + 2)

    def show_svg(self, source: str) -> None:
        scheme = theme.colours()
        swaps = {
            svg.PAPER: scheme.base,
            svg.INK: scheme.text,
            svg.MUTED: scheme.muted,
            svg.FAINT: scheme.line,
            svg.BLUE: svg.SKY,
        }
        for old, new in swaps.items() if scheme is theme.DARK else ():
            source = source.replace(f'="{old}"', f'="{new}"')
        self._figure = _renderer(source)
        self.setSceneRect(self._figure.viewBoxF())
        self.resetCachedContent()
        self.viewport().update()
        if self._fitting:
            self.fit()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, theme.colours().base)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._figure.render(painter, self.sceneRect())

    def _fitted(self) -> float:
        figure, room = self.sceneRect(), self.room
        across, down = room.width() / max(figure.width(), 1), room.height() / max(figure.height(), 1)
        return max(min(across, down, 1.4), 0.01)

    def fit(self) -> None:
        self._fitting = True
        self.setTransform(QTransform.fromScale(self._fitted(), self._fitted()))

    def zoom(self, factor: float) -> None:
        now, self._fitting = self.transform().m11(), False
        factor = min(now * factor, 6) / now
        self.fit() if now * factor <= self._fitted() else self.scale(factor, factor)

    def look_at(self, point: QPointF) -> None:
        """If the figure is too small to read, or is zoomed, bring this place to the middle."""
        if self.transform().m11() < LEGIBLE:
            self.zoom(LEGIBLE / self.transform().m11())
        self.centerOn(point)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.002 ** event.angleDelta().y())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitting:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        still = (event.position().toPoint() - self._pressed).manhattanLength() < QApplication.startDragDistance()
        if still and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.mapToScene(self._pressed))


class Drawing(Picture):
    def __init__(self, title: str) -> None:
        self.canvas, self.source = Canvas(), ""
        super().__init__(title, self.canvas)
        self.setEnabled(False)  # until there is something to copy or save

    def show_svg(self, source: str) -> None:
        self.source = source
        self.setEnabled(True)
        self.canvas.show_svg(source)

    def svg(self) -> str:
        return self.source

    def png(self) -> bytes:
        return svg.png(self.source)
