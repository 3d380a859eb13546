"""A verbal description on the screen."""

from PySide6.QtGui import QColor, QFont, QFontDatabase, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from neuropro.gui import theme
from neuropro.language import tr

SHOWN = 60_000  # characters; laying out more would stall the window, and nobody reads so much


class _Headings(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        style = QTextCharFormat()
        if not text.startswith(" "):
            style.setFontWeight(QFont.Weight.Bold)
            self.setFormat(0, len(text), style)
        elif " = " in text:
            style.setForeground(QColor(theme.colours().accent))
            self.setFormat(0, text.index(" = "), style)


class FormulaView(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.text = ""
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", font.family()])
        font.setPointSizeF(self.font().pointSizeF() + 0.5)
        self.setFont(font)
        self.setAccessibleName(tr("Verbalization"))
        self.document().setDocumentMargin(10)
        self._headings = _Headings(self.document())

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text, place = text, self.verticalScrollBar().value()
            rest = "…\n\n" + tr("The rest is too long to show. Save the text, or simplify the network.")
            self.setPlainText(text if len(text) <= SHOWN else text[:SHOWN] + rest)
            self.verticalScrollBar().setValue(place)
