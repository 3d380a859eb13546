"""Small controls, made in one line. None of them takes users' text for markup."""

import html
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from neuropro.gui import theme
from neuropro.gui.messages import guarded

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None is a stretch


def tooltip(text: str) -> str:
    """Plain text as a tooltip that wraps."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def literal(text: str) -> str:
    """For a tab, a button or a menu, which would take an ampersand for a mnemonic."""
    return text.replace("&", "&&")


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


class Paragraph(QLabel):
    """Text that wraps, and holds on to the height of its lines. Splitters and scroll areas would squeeze it."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.setMinimumWidth(40)  # or one long word would widen the window

    def setText(self, text: str) -> None:
        super().setText(text)
        self._claim_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._claim_height()

    def _claim_height(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.setMinimumHeight(0)  # or the height for this width would be no less than for the last
            self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))


def label(text: str = "", look: str = "", *, wrap: bool = False, tip: str = "") -> QLabel:
    """The looks are in resources/style.qss: hero, title, heading, muted, caution and error."""
    made = Paragraph() if wrap else QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("look", look)
    made.setToolTip(tooltip(tip))
    if wrap:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


class Headline(QLabel):
    """One line of plain text, which ends in an ellipsis where room runs out."""

    def __init__(self, text: str, look: str) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Outside dialogs, Qt's buttons answer to the space bar alone."""
        if is_enter(event) and not isinstance(self.window(), QDialog):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, command: Callable[[], object], icon: str = "", tip: str = "", look: str = "") -> QPushButton:
    """The looks are primary and link."""
    made = _Button(theme.icon(icon, "#ffffff" if look == "primary" else None), " " * bool(icon) + literal(text))
    made.setProperty("look", look)
    made.setToolTip(tooltip(tip))
    made.setAutoDefault(False)
    made.clicked.connect(guarded(command))
    return made


class ActionButton(_Button):
    """A button for one of `workspace.actions`, enabled when that is."""

    def __init__(self, action: QAction, look: str = "", *, icon: bool = True) -> None:
        super().__init__(" " * icon + action.text().rstrip("…"))
        self._action = action
        self.setProperty("look", look)
        if icon:
            self.setIcon(action.icon())
        if isinstance(menu := action.menu(), QMenu):
            self.setMenu(menu)
            self.setText(self.text() + "  ")
        else:
            self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setToolTip(self._action.toolTip())


def icon_button(icon: str, tip: str, command: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setToolTip(tooltip(tip))
    made.setAccessibleName(tip)
    made.clicked.connect(guarded(command))
    return made


def _filled(box: Box, parts: tuple[Part, ...], spacing: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def row(*parts: Part, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def panel(layout: QLayout, look: str = "bare", margin: int = 0) -> QFrame:
    """A layout as a widget. The looks are bare, card and notice."""
    made = QFrame()
    made.setProperty("look", look)
    layout.setContentsMargins(margin, margin, margin, margin)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout, margin: int = 0) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(layout, margin=margin))
    area.viewport().setAutoFillBackground(False)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


class Choice(QComboBox):
    """One of some values, each with its text. `changed` is called for the user's choices alone."""

    def __init__(
        self, choices: Mapping[Any, str] | None = None, changed: Callable[[], object] | None = None, tip: str = ""
    ) -> None:
        super().__init__()
        self.values: list[Any] = []
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(90)
        self.setToolTip(tooltip(tip))
        self.offer(choices or {})
        if changed:
            self.currentIndexChanged.connect(guarded(changed))

    def offer(self, choices: Mapping[Any, str]) -> None:
        """The present value stays chosen if it is still among them."""
        kept = self.value()
        with QSignalBlocker(self):
            self.clear()
            self.values = list(choices)
            self.addItems([shortened(text, 60) for text in choices.values()])
        self.set_value(kept)

    def showPopup(self) -> None:
        """The list is as wide as its texts, however narrow the box."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def value(self) -> Any:
        return self.values[self.currentIndex()] if self.values else None

    def set_value(self, value: Any) -> None:
        if value in self.values:
            with QSignalBlocker(self):
                self.setCurrentIndex(self.values.index(value))


class Meter(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.setTextVisible(False)

    def show_fraction(self, fraction: float | None) -> None:
        """None, where nobody knows how much is left."""
        self.setMaximum(0 if fraction is None else 1000)
        self.setValue(int(1000 * (fraction or 0)))


class Figure(QFrame):
    """A number under its caption."""

    def __init__(self, caption: str, tip: str = "") -> None:
        super().__init__()
        self.caption, self.value = label(caption, "muted", wrap=True), label("—", "title")
        longest_word = max(map(self.fontMetrics().horizontalAdvance, caption.split()), default=0)
        self.caption.setMinimumWidth(min(longest_word, 8 * self.fontMetrics().height()))
        self.setProperty("look", "card")
        self.setToolTip(tooltip(tip))
        self.setAccessibleName(caption)
        layout = column(self.caption, None, self.value, spacing=1)
        layout.setContentsMargins(12, 7, 12, 7)
        self.setLayout(layout)
