"""Choosing one row of a network's table."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import tooltip
from neuropro.language import tr
from neuropro.project import Study


class RowPicker(QSpinBox):
    def __init__(self, tip: str, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setSpecialValueText(tr("none"))
        self.setKeyboardTracking(False)
        self.setMinimumWidth(90)
        self.setToolTip(tooltip(tip))
        self.setAccessibleName(tip)
        self.valueChanged.connect(guarded(changed))

    @property
    def position(self) -> int | None:
        return self.value() - 1 if self.value() else None

    def offer(self, study: Study) -> None:
        with QSignalBlocker(self):
            self.setMaximum(len(study.table.frame) if study.table else 0)
        self.setEnabled(self.maximum() > 0)

    def reset(self) -> None:
        with QSignalBlocker(self):
            self.setValue(0)
