"""Getting tables into the project, and out of it."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from neuropro import tables
from neuropro.errors import UserError
from neuropro.gui import preferences
from neuropro.gui.dialogs.base import ask_choice, ask_open_path, ask_save_path, ask_text
from neuropro.gui.dialogs.opening import OpeningDialog
from neuropro.gui.dialogs.replacing import ReplaceDialog
from neuropro.gui.jobs import checkpoint
from neuropro.gui.widgets.grid import decimal_mark
from neuropro.gui.workspace import Workspace, needs_table
from neuropro.language import tr
from neuropro.tables import ReadOptions, Table, edits


def modified_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _read(workspace: Workspace, path: Path, options: ReadOptions) -> Table:
    modified, title = modified_at(path), tr("Opening {file}…").format(file=path.name)
    table = workspace.workers.wait(title, lambda: tables.read(path, options, checkpoint))
    workspace.seen[path] = workspace.seen[table.source or path] = modified
    return table


def ask_table(workspace: Workspace, path: Path | None = None, options: ReadOptions | None = None) -> Table:
    """Let the user pick a file and correct its reading. The table is not yet in the project."""
    source = path or ask_open_path(workspace.window, tr("Open data file"), tables.READABLE)
    dialog = OpeningDialog(workspace, source, options or ReadOptions(), lambda chosen: _read(workspace, source, chosen))
    table: Table = dialog.ask()
    return table


def add(workspace: Workspace, table: Table) -> None:
    workspace.show("data", workspace.change(lambda: workspace.project.add_table(table), table.frame.size))
    workspace.tell("\n".join(table.notes))


def open_table(workspace: Workspace, path: Path | None = None) -> None:
    table = ask_table(workspace, path)
    if table.source:
        preferences.remember_file(table.source)
    add(workspace, table)


def new_table(workspace: Workspace) -> None:
    add(workspace, edits.empty_table())


def paste_table(workspace: Workspace) -> None:
    text = QApplication.clipboard().text()
    if not text.strip():
        raise UserError(tr("The clipboard holds no table. Copy some cells in a spreadsheet first."))
    add(workspace, workspace.workers.wait(tr("Reading the clipboard…"), lambda: tables.read_text(text)))


def needs_source(workspace: Workspace) -> str:
    if obstacle := needs_table(workspace):
        return obstacle
    return "" if workspace.project.table(workspace.table).source else tr("This table did not come from a file.")


def reload_table(workspace: Workspace, name: str = "") -> None:
    old = workspace.project.table(name or workspace.table)
    if old.source:
        try:
            fresh = _read(workspace, old.source, old.options)
        except UserError:  # the preview shows the cause, and lets the user mend it
            fresh = ask_table(workspace, old.source, old.options)
        workspace.change(lambda: workspace.project.reload_table(old.name, fresh), fresh.frame.size)
        workspace.tell("\n".join(fresh.notes))


def save_table(workspace: Workspace) -> None:
    table = workspace.project.table(workspace.table)
    while True:
        path = ask_save_path(workspace.window, tr("Save the table"), table.name, tables.WRITABLE)
        losses = workspace.workers.wait(tr("Checking the format…"), lambda: tables.losses(table, path))  # noqa: B023
        text = "\n\n".join([tr("Saving to {file} would lose something:").format(file=path.name), *losses])
        if not losses or ask_choice(text, tr("Choose another file or format"), tr("Save anyway")) == 1:
            break
    over_source = tables.is_source(table, path)
    mark = None if over_source else decimal_mark()  # a source stays as it is written; a new file is for Excel
    saved = workspace.workers.wait(
        tr("Saving {file}…").format(file=path.name),
        lambda: tables.write(table, path, spreadsheet=not over_source, decimal=mark, progress=checkpoint),
    )
    if table.source and over_source:  # it must now be read as it was written
        workspace.seen[table.source] = modified_at(path)
        workspace.change(lambda: workspace.project.reload_table(table.name, replace(saved, source=table.source)))
    workspace.said.emit(tr("Saved {path}").format(path=path))


def rename_table(workspace: Workspace) -> None:
    old = workspace.table
    new = ask_text(workspace.window, tr("Rename a table"), tr("Name"), old)
    if new != old:
        workspace.project.rename_table(old, new)
        workspace.show("data", new)


def delete_table(workspace: Workspace) -> None:
    workspace.project.delete_table(workspace.table)


def search(workspace: Workspace) -> None:
    workspace.show("data", workspace.table).begin_search()


def needs_columns(workspace: Workspace) -> str:
    empty = workspace.table and not workspace.project.table(workspace.table).frame.shape[1]
    return tr("The table has no columns.") if empty else needs_table(workspace)


def replace_value(workspace: Workspace, table: str, field: str, old: str, new: str = "") -> None:
    count = ReplaceDialog(workspace, table, field, old, new).ask()
    workspace.said.emit(tr("Cells replaced: {count}.").format(count=count))


def replace_selected(workspace: Workspace) -> None:
    workspace.finish_typing()
    editor = workspace.show("data", workspace.table).editor
    (row, column), frame = editor.corner, workspace.project.table(workspace.table).frame
    old = editor.cells.text(row, column) if len(editor.selected()[0]) else ""
    replace_value(workspace, workspace.table, frame.columns[column], old)


def compute_column(workspace: Workspace) -> None:
    workspace.show("data", workspace.table).editor.compute_column()


def filter_rows(workspace: Workspace) -> None:
    workspace.show("data", workspace.table).editor.filter_rows()
