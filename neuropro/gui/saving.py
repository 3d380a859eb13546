"""Writing files from the windows and commands, in the background."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from neuropro import tables
from neuropro.files import overwriting, spare_sources, write_text
from neuropro.gui.dialogs.base import ask_save_path
from neuropro.gui.jobs import checkpoint
from neuropro.gui.widgets.grid import decimal_mark
from neuropro.gui.workspace import Workspace
from neuropro.language import phrase, tr


def write(workspace: Workspace, path: Path, work: Callable[[], object], *, cancellable: bool = False) -> None:
    """Write a result in the background, to a file that the user has chosen, and say that it is done."""
    spare_sources(path, workspace.project.contents.sources)
    workspace.workers.wait(tr("Saving {file}…").format(file=path.name), overwriting()(work), cancellable=cancellable)
    workspace.said.emit(tr("Saved {path}").format(path=path))


def save_frame(workspace: Workspace, stem: str, make: Callable[[], pd.DataFrame]) -> None:
    """Ask for a file, and write a result to it for a spreadsheet. `make` runs on a thread."""
    path, mark = ask_save_path(workspace.window, tr("Save the results"), stem, tables.WRITABLE), decimal_mark()

    def work() -> None:
        tables.write(make(), path, spreadsheet=True, decimal=mark, progress=checkpoint)

    write(workspace, path, work, cancellable=True)


def save_description(workspace: Workspace, name: str, text: str) -> None:
    formats = {phrase("Text files"): (".txt",)}
    path = ask_save_path(workspace.window, tr("Save the verbal description"), name, formats)
    write(workspace, path, lambda: write_text(path, text))
