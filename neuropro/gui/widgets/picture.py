"""The frame of every plot and drawing: a caption, with Copy and Save."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from neuropro.files import replacing
from neuropro.gui import theme
from neuropro.gui.dialogs.base import ask_save_path
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import column, icon_button, label, row
from neuropro.language import phrase, tr

PICTURES = {phrase("PNG pictures"): (".png",), phrase("SVG drawings"): (".svg",)}


class Picture(QFrame):
    """What is copied or saved is drawn anew for paper, whatever the theme and the window's size."""

    def __init__(self, title: str, view: QWidget) -> None:
        super().__init__()
        self.caption = label(title, "heading", wrap=True)
        commands: list[tuple[str, str, Callable[[], object]]] = [
            ("copy", tr("Copy the picture"), self.copy),
            ("save", tr("Save the picture as PNG or SVG…"), self.ask_save),
        ]
        self.heading = row(self.caption, *(icon_button(*command) for command in commands), spacing=0)
        self.heading.setStretch(0, 1)
        self.parts = column(self.heading, view, spacing=2)
        self.parts.setStretch(1, 1)
        self.setLayout(self.parts)
        view.setFocusProxy(self)
        view.setAccessibleName(title)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for icon, text, command in commands:
            action = QAction(theme.icon(icon), text, view)
            action.triggered.connect(guarded(command))
            view.addAction(action)

    def svg(self) -> str:
        raise NotImplementedError

    def png(self) -> bytes:
        raise NotImplementedError

    def copy(self) -> None:
        QApplication.clipboard().setImage(QImage.fromData(self.png()))

    def ask_save(self) -> None:
        self.save(ask_save_path(self, tr("Save the picture"), self.caption.text(), PICTURES))

    def save(self, path: Path) -> None:
        data = self.svg().encode() if path.suffix.lower() == ".svg" else self.png()
        with replacing(path) as draft:
            draft.write_bytes(data)
