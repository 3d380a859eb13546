"""What every dialog shares, and the small questions."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox, QVBoxLayout, QWidget

from neuropro.errors import UserError
from neuropro.gui import preferences
from neuropro.gui.messages import Cancelled, message_box
from neuropro.gui.widgets.controls import button, label, row
from neuropro.language import tr

Formats = Mapping[str, Sequence[str]]  # a phrase, and its suffixes


class Dialog(QDialog):
    """Fill `body`, and let `answer` read it. A UserError from `answer` is shown, and keeps the dialog open."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.body, self.problem = QVBoxLayout(), label("", "error", wrap=True)
        self.ok, self.cancel = button(verb, self.accept, look="primary"), button(tr("Cancel"), self.reject)
        self.ok.setDefault(True)
        self.footer = row(self.problem, self.ok, self.cancel)
        self.footer.setStretch(0, 1)
        self.body.setSpacing(10)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(18, 16, 18, 16)
        whole.setSpacing(14)
        whole.addLayout(self.body, 1)
        whole.addLayout(self.footer)
        self._answer: Any = None

    def answer(self) -> Any:
        return True

    def accept(self) -> None:
        try:
            self._answer = self.answer()
        except UserError as error:
            self.problem.setText(str(error))
        except Cancelled:
            pass
        else:
            super().accept()

    def ask(self) -> Any:
        """The answer. Raises Cancelled if there is none."""
        accepted = self.exec()
        self.deleteLater()
        if not accepted:
            raise Cancelled
        return self._answer


def ask_text(parent: QWidget, title: str, caption: str, text: str = "") -> str:
    dialog, edit = Dialog(parent, title, tr("OK")), QLineEdit(text)
    dialog.body.addWidget(label(caption, wrap=True))
    dialog.body.addWidget(edit)
    edit.selectAll()
    edit.setFocus()
    dialog.ask()
    return " ".join(edit.text().split())


def ask_choice(text: str, *choices: str, cancel: str = "") -> int:
    """The number of the button that was pressed; the first is the default. Raises Cancelled."""
    box = message_box(text, QMessageBox.Icon.NoIcon)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    buttons[0].setProperty("look", "primary")
    box.style().polish(buttons[0])
    box.setDefaultButton(buttons[0])
    box.addButton(cancel or tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.exec()
    box.deleteLater()
    if box.clickedButton() not in buttons:
        raise Cancelled
    return next(index for index, offered in enumerate(buttons) if offered is box.clickedButton())


def _filters(formats: Formats) -> dict[str, Sequence[str]]:
    return {
        f"{tr(title)} ({' '.join('*' + suffix for suffix in suffixes)})": suffixes
        for title, suffixes in formats.items()
    }


def _chosen(name: str) -> Path:
    if not name:
        raise Cancelled
    preferences.put("folder", str(Path(name).parent))
    return Path(name)


def ask_open_path(parent: QWidget, title: str, formats: Formats) -> Path:
    every = {tr("All that NeuroPro reads"): [suffix for suffixes in formats.values() for suffix in suffixes]}
    filters = ";;".join([*_filters({**every, **formats}), tr("All files") + " (*)"])
    return _chosen(QFileDialog.getOpenFileName(parent.window(), title, preferences.get("folder", ""), filters)[0])


def ask_save_path(parent: QWidget, title: str, stem: str, formats: Formats) -> Path:
    """A path with one of the formats' suffixes. Raises Cancelled."""
    filters = _filters(formats)
    first = next(iter(filters.values()))
    offer = Path(preferences.get("folder", "")) / (re.sub(r'[\\/:*?"<>|]', "_", stem) + first[0])
    name, picked = QFileDialog.getSaveFileName(parent.window(), title, str(offer), ";;".join(filters))
    path = _chosen(name)
    if not any(path.suffix.lower() in suffixes for suffixes in filters.values()):
        path = path.with_name(path.name + filters.get(picked, first)[0])
        if path.exists():  # the file dialog has asked about another name
            ask_choice(tr("{path} already exists. Replace it?").format(path=path), tr("Replace"))
    return path
