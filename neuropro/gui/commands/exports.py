"""Writing the active network out."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from neuropro.gui.dialogs.base import ask_save_path
from neuropro.gui.saving import write
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.project.exporting import FORMATS, export_network


def export(workspace: Workspace, name: str) -> None:
    study, format = workspace.project.study(), FORMATS[name]
    path = ask_save_path(workspace.window, tr("Export"), study.name, {format.title: format.suffixes})
    write(workspace, path, lambda: export_network(study, path, name))
    if format.viewable:
        offer = (tr("Open it"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))))
        workspace.tell(tr("Saved {path}").format(path=path), offer)
