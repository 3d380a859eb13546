"""Commands for time series and for nnet files."""

from neuropro import tables
from neuropro.export import nnet
from neuropro.gui.dialogs.base import ask_choice, ask_open_path
from neuropro.gui.dialogs.series import WindowsDialog
from neuropro.gui.workspace import Workspace
from neuropro.language import phrase, tr

NNET = {phrase("nnet networks"): (".txt", ".nnet", ".net")}


def make_windows(workspace: Workspace) -> None:
    project, source = workspace.project, workspace.table
    frame = project.table(source).frame
    column, windows = WindowsDialog(workspace.window, frame).ask()
    name = workspace.change(lambda: project.make_windows(source, column, windows), len(frame) * windows.length)
    workspace.show("data", name)


def import_nnet(workspace: Workspace) -> None:
    path = ask_open_path(workspace.window, tr("Import an nnet network"), NNET)
    project, table, text = workspace.project, workspace.table, nnet.read(path)
    blank = nnet.blank_patterns(text)
    fits = table and project.table(table).frame.shape[1] == blank.shape[1]
    question = tr("Does table “{name}” hold this network's patterns: its inputs, and then its outputs?")
    if not fits or ask_choice(question.format(name=table), tr("Yes"), tr("No")) == 1:
        table = project.add_table(tables.from_frame(blank), path.stem)
    workspace.start("import_nnet", path.stem, table=table, text=text, then=lambda _: workspace.show("verbal"))
