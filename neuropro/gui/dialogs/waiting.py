"""Progress of work that the user must wait for."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.widgets.controls import Meter, label


class WaitingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        running: Callable[[], bool],
        fraction: Callable[[], float | None],
        cancellable: bool,
    ) -> None:
        super().__init__(parent, "NeuroPro", "")
        self._running, self._fraction, self._cancellable, self._meter = running, fraction, cancellable, Meter()
        self.body.addWidget(label(title, wrap=True))
        self.body.addWidget(self._meter)
        self.ok.hide()
        self.ok.setEnabled(False)
        self.cancel.setVisible(cancellable)
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def _look(self) -> None:
        self._meter.show_fraction(self._fraction())
        if not self._running():
            self._timer.stop()
            self.done(1)

    def reject(self) -> None:
        if self._cancellable:
            super().reject()

    def ask(self) -> bool:
        self.exec()
        self._timer.stop()
        self.deleteLater()
        return not self._running()
