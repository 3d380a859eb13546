"""A result in words."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QWidget

from neuropro.gui.widgets.controls import column, label, row, tooltip

MOST_LINES = 4


class Verdict(QFrame):
    """A headline, the sentences under it, and buttons for what to do next."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.setProperty("look", "notice")
        self.headline, self.text = label(look="heading", wrap=True), label(wrap=True)
        layout = row(column(self.headline, self.text, spacing=3), *buttons, spacing=10)
        layout.setContentsMargins(14, 10, 12, 10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def say(self, headline: str, lines: Sequence[str] = ()) -> None:
        lines = [line for line in lines if line]
        self.headline.setText(headline)
        self.headline.setVisible(bool(headline))
        self.text.setText("\n".join(lines[:MOST_LINES]) + " …" * (len(lines) > MOST_LINES))
        self.text.setVisible(bool(lines))
        self.setToolTip(tooltip("\n".join(lines)) if len(lines) > MOST_LINES else "")
        self.setVisible(bool(headline or lines))
