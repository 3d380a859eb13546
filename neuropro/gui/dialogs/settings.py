"""Asking for some settings, in a form that follows from their dataclass."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.widgets.form import Form, S


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, verb: str, form: Form[Any]) -> None:
        super().__init__(parent, title, verb)
        self.form = form
        self.body.addWidget(form)
        for editor in list(form.editors.values())[:1]:
            editor.setFocus()

    def answer(self) -> Any:
        return self.form.value()


def ask_settings(parent: QWidget, title: str, verb: str, settings: S, names: Sequence[str] | None = None) -> S:
    answer: S = SettingsDialog(parent, title, verb, Form(settings, names)).ask()
    return answer
