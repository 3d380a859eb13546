"""Writing the active network out."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from neuropro.gui.dialogs.base import ask_save_path
from neuropro.gui.saving import write
from neuropro.gui.workspace import Workspace
from neuropro.language import phrase, tr
from neuropro.project.exporting import FORMATS, export_network, snippet

COPY_MENU = "export/" + phrase("Copy the formula")


def export(workspace: Workspace, name: str) -> None:
    study, format = workspace.project.study(), FORMATS[name]
    path = ask_save_path(workspace.window, tr("Export"), study.name, {format.title: format.suffixes})
    write(workspace, path, lambda: export_network(study, path, name))
    if format.viewable:
        offer = (tr("Open it"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))))
        workspace.tell(tr("Saved {path}").format(path=path), offer)


def copy_formula(workspace: Workspace, notation: str) -> None:
    study = workspace.project.study()
    copied = workspace.workers.wait(tr("Working…"), lambda: snippet(study, notation))
    QApplication.clipboard().setText(copied.text)
    if copied.advice:
        workspace.tell(tr("The formula is copied.") + " " + copied.advice)
    else:
        workspace.said.emit(tr("The formula is copied."))
