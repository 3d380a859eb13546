"""A message inside the window, which does not stop the work as a pop-up would."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from neuropro.gui.widgets.controls import button, clear, icon_button, label, row
from neuropro.language import tr

Offer = tuple[str, Callable[[], object]]  # a button's text, and what it does


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.text, self._offers = label(wrap=True), row()
        layout = row(self.text, self._offers, icon_button("close", tr("Dismiss"), self.hide))
        layout.setContentsMargins(12, 6, 6, 6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str, offer: Offer | None = None, *, alert: bool = False) -> None:
        self.setProperty("look", "alert" if alert else "notice")
        self.style().polish(self)
        self.text.setText(text if len(text) < 900 else text[:900] + "…")
        clear(self._offers)
        if offer:
            self._offers.addWidget(button(offer[0], lambda: self._take(offer[1])))
        self.setVisible(bool(text))

    def _take(self, command: Callable[[], object]) -> None:
        self.hide()
        command()
