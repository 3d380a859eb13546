"""A model's short form on the screen, typeset as large as there is room for."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from neuropro.engine.analysis.constants import equation_lines, short_constant_lines, symbolic
from neuropro.engine.network import Network
from neuropro.export.equations import as_text, lettered, short_form
from neuropro.export.mathml import LINE_LETTERS
from neuropro.export.typesetting import typeset
from neuropro.formula import Formula
from neuropro.gui.widgets.controls import column, label, panel
from neuropro.language import tr

LARGEST, SMALLEST = 1.25, 0.62  # of the drawings' own size; below the smallest, the view scrolls
NOTATION = 0.75  # the size of a definition of a sign, beside the model's own equations
FEW_ROWS, LONG_LINE = 4, 96  # a formula of more rows is set small anyway, so its lines take more letters
SHORT_LINE = 36  # letters, beside the curve
KEPT_LINES = 10  # of ordinary text: up to this height, equations are never cut off to make room for anything else
GAP, MARGIN = 7, 12  # pixels


@dataclass(frozen=True)
class Typeset:
    """What the view shows. It is made on a thread, as typesetting takes a moment."""

    drawings: tuple[tuple[str, float], ...] = ()  # each line's SVG, and its relative size
    verdicts: str = ""
    notes: str = ""
    text: str = ""

    @classmethod
    def of(cls, formula: Formula, colour: str) -> "Typeset":
        form = short_form(formula)
        if not form:
            return cls(notes=tr("This model is too large to show as a formula. See its verbal description."))
        rows = sum(len(equation.rows()) for equation in form[0][1] if not equation.prose)
        letters = LINE_LETTERS if rows <= FEW_ROWS else LONG_LINE
        drawings = [
            (drawing, NOTATION if place else 1.0)
            for place, (_, equations) in enumerate(form)
            for equation in equations
            if not equation.prose
            for drawing in typeset(equation, colour, letters)
        ]
        sentences = [[equation.text for equation in equations if equation.prose] for _, equations in form]
        verdicts, notes = sentences[0], [text.rstrip(".") + "." for texts in sentences[1:] for text in texts]
        return cls(tuple(drawings), " ".join(verdicts), " ".join(notes), as_text(form))

    @classmethod
    def of_constants(cls, network: Network, colour: str) -> "Typeset":
        """An equation with its constants by name, and their standard errors. Empty for a model that has none."""
        if not (constants := short_constant_lines(network)):
            return cls()
        equations = lettered(network.formula, symbolic(network), named=len(network.outputs) > 1)
        drawings = [(drawing, 1.0) for equation in equations for drawing in typeset(equation, colour, SHORT_LINE)]
        return cls(tuple(drawings), "\n".join(constants), text="\n".join([*equation_lines(network), *constants]))


class _Lines(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[QSvgRenderer, float]] = []
        self.scale = 1.0

    def extent(self, scale: float) -> QSize:
        sizes = [renderer.viewBoxF().size() * size * scale for renderer, size in self.lines]
        width = max((size.width() for size in sizes), default=0)
        return QSize(round(width), round(sum(size.height() + GAP * scale for size in sizes)))

    def paintEvent(self, event: QPaintEvent) -> None:
        top = GAP * self.scale / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for renderer, size in self.lines:
                box = renderer.viewBoxF().size() * size * self.scale
                renderer.render(painter, QRectF(0, top, box.width(), box.height()))
                top += box.height() + GAP * self.scale


class TypesetView(QScrollArea):
    """It asks for the height that its equations need, up to `tallest` lines of ordinary text.

    If it is given less, the equations shrink before they scroll.
    """

    def __init__(self, tallest: int = 1000, largest: float = LARGEST) -> None:
        super().__init__()
        self._largest = largest
        self.shown, self._tallest = Typeset(), tallest * self.fontMetrics().height()
        self._lines, self._verdicts, self._notes = _Lines(), label(wrap=True), label(look="muted", wrap=True)
        self.setWidget(panel(column(self._lines, self._verdicts, self._notes, None, spacing=4), "card", MARGIN))
        self.setWidgetResizable(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(tr("The formula"))

    def show_typeset(self, shown: Typeset) -> None:
        self.shown = shown
        self.setMinimumHeight(0)
        self._lines.lines = [(QSvgRenderer(drawing.encode()), size) for drawing, size in shown.drawings]
        for part, text in ((self._verdicts, shown.verdicts), (self._notes, shown.notes)):
            part.setText(text)
            part.setVisible(bool(text))
        self.setAccessibleDescription(shown.text)
        self._fit()

    def blank(self) -> None:
        """Show nothing until the next formula comes, but keep its room, so that the page does not jump."""
        self.shown, self._lines.lines = Typeset(), []
        self.setMinimumHeight(self.height())
        self._lines.update()
        self._verdicts.clear()
        self._notes.clear()

    def _words_height(self) -> int:
        width = self.width() - 2 * MARGIN - 2
        return sum(part.heightForWidth(width) + 4 for part in (self._verdicts, self._notes) if part.text())

    def _scale_for(self, height: int) -> float:
        full = self._lines.extent(1.0)
        across = self.width() - 2 * MARGIN - self.verticalScrollBar().sizeHint().width() - 4
        down = height - 2 * MARGIN - self._words_height() - 4
        return max(min(self._largest, across / max(full.width(), 1), down / max(full.height(), 1)), SMALLEST)

    def _fit(self) -> None:
        self._lines.scale = self._scale_for(min(self.height(), self._tallest))
        self._lines.setFixedSize(self._lines.extent(self._lines.scale))
        self._lines.update()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        needed = self._lines.extent(self._scale_for(self._tallest)).height() + self._words_height() + 2 * MARGIN + 8
        return QSize(300, min(needed, self._tallest + 8))

    def minimumSizeHint(self) -> QSize:
        equations, line = self._lines.extent(SMALLEST).height() + 2 * MARGIN, self.fontMetrics().height()
        return QSize(100, min(self.sizeHint().height(), equations if equations <= KEPT_LINES * line else 4 * line))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._lines.lines:
            self._fit()
