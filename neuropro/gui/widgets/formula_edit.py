"""A line for typing a formula: it completes names, and underlines the place of an error."""

import re
from collections.abc import Collection

from PySide6.QtCore import QPointF, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCompleter, QLineEdit

from neuropro.formula import FUNCTIONS, FormulaError, unparse
from neuropro.formula.nodes import Value
from neuropro.gui import theme
from neuropro.language import current_language

_BEGUN = re.compile(r"\[([^\[\]]*)\Z|(?<!\w)([^\W\d]\w*)\Z")  # a name that is being typed, in brackets or bare
_TAKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_WAVE = 2  # pixels


class FormulaEdit(QLineEdit):
    def __init__(self, names: Collection[str], text: str = "", placeholder: str = "") -> None:
        super().__init__(text, placeholderText=placeholder)
        self.names = list(names)
        self.error_position: int | None = None
        self._offers = QStringListModel(self)
        self._completer = QCompleter(self._offers, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated[str].connect(self.complete)  # type: ignore[index]
        self.textEdited.connect(self._offer)
        self.textChanged.connect(lambda: self.show_error(None))

    @property
    def offers(self) -> list[str]:
        """What the open list of completions holds."""
        popup = self._completer.popup()
        return self._offers.stringList() if popup and popup.isVisible() else []

    def show_error(self, error: Exception | None) -> None:
        self.error_position = error.position if isinstance(error, FormulaError) else None
        self.update()

    def insert_name(self, name: str) -> None:
        self.insert(unparse(Value(name)))
        self.setFocus()

    def complete(self, offer: str) -> None:
        """Put a field's name, or a function with its opening bracket, in the place of what has been begun."""
        if begun := self._begun():
            self.setSelection(begun.start(), len(begun[0]))
        self.insert(unparse(Value(offer)) if offer in self.names else offer)
        self._close_offers()

    def _begun(self) -> re.Match[str] | None:
        before = self.text()[: self.cursorPosition()]
        return None if before.count('"') % 2 else _BEGUN.search(before)

    def _close_offers(self) -> None:
        if popup := self._completer.popup():
            popup.hide()

    def _offer(self) -> None:
        begun, popup = self._begun(), self._completer.popup()
        if not (begun and popup):
            self._close_offers()
            return
        start = (begun[2] or begun[1]).casefold()
        offers = [name for name in self.names if name.casefold().startswith(start)]
        offers += [name for name in self.names if name not in offers and len(start) > 1 and start in name.casefold()]
        offers += [f"{name.upper()}(" for name in _function_names() if begun[2] and name.startswith(start)]
        if not offers or (begun[2] and start in map(str.casefold, self.names)):  # Enter must end a whole name
            self._close_offers()
            return
        self._offers.setStringList(offers)
        place = self.cursorRect()
        place.setWidth(max(map(self.fontMetrics().horizontalAdvance, offers)) + 48)
        self._completer.complete(place)
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        if popup and self.offers and event.key() in _TAKING_KEYS:
            self.complete(popup.currentIndex().data() or self.offers[0])
        elif self.offers and event.key() == Qt.Key.Key_Escape:
            self._close_offers()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.offers and super().focusNextPrevChild(forward)  # Tab takes a completion

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.error_position is None:
            return
        text, width, cursor = self.text(), self.fontMetrics().horizontalAdvance, self.cursorRect()
        left = cursor.center().x() + 1 - width(text[: self.cursorPosition()]) + width(text[: self.error_position])
        word = re.match(r"\w+|.?", text[self.error_position :])
        length = max(width(word[0] if word else ""), width("m"))
        wave = [QPointF(left + x, cursor.bottom() + x % (2 * _WAVE)) for x in range(0, length + 1, _WAVE)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colours().red), 1.5))
            painter.drawPolyline(wave)


def _function_names() -> list[str]:
    """Under the names that this user's spreadsheet has too."""
    names = ["if", *FUNCTIONS]
    if current_language() == "ru":
        names += [
            "если",
            *(alias for function in FUNCTIONS.values() for alias in function.aliases if not alias.isascii()),
        ]
    return sorted(names)
