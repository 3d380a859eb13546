"""Opening and saving projects; undo."""

from pathlib import Path

from neuropro.files import write_text
from neuropro.gui import preferences
from neuropro.gui.commands import tables
from neuropro.gui.dialogs.base import ask_choice, ask_open_path, ask_save_path
from neuropro.gui.saving import write
from neuropro.gui.workspace import LARGE, Workspace
from neuropro.language import phrase, tr
from neuropro.project import Project, storage
from neuropro.project.examples import EXAMPLES, open_example
from neuropro.project.history import script
from neuropro.tables import READABLE

PROJECTS = {phrase("NeuroPro projects"): (storage.SUFFIX,)}


def title(workspace: Workspace) -> str:
    project = workspace.project
    return project.path.stem if project.path else next(iter(project.tables), tr("Untitled"))


def settle(workspace: Workspace) -> None:
    """Before the project is closed: offer to save it. Raises Cancelled if it must stay open."""
    if workspace.project.modified or workspace.busy:
        question = tr("Save the changes to “{name}”?").format(name=title(workspace))
        if ask_choice(question, tr("Save"), tr("Don't save")) == 0:
            workspace.stop()
            save(workspace)
    workspace.stop()


def new(workspace: Workspace) -> None:
    settle(workspace)
    workspace.replace_project(Project())


def open_any(workspace: Workspace) -> None:
    open_path(workspace, ask_open_path(workspace.window, tr("Open"), {**PROJECTS, **READABLE}))


def open_path(workspace: Workspace, path: Path) -> None:
    """A project takes the place of the open one; a table joins it."""
    if not storage.is_project(path):
        tables.open_table(workspace, path)
        return
    settle(workspace)
    opening = tr("Opening {file}…").format(file=path.name)
    workspace.replace_project(workspace.workers.wait(opening, lambda: Project.open(path)))
    preferences.remember_file(path)


def open_sample(workspace: Workspace, key: str) -> None:
    settle(workspace)
    workspace.replace_project(workspace.workers.wait(tr("Opening the example…"), lambda: open_example(key)))
    example = EXAMPLES[key]

    def train() -> None:
        """By the page's own button if it has one, which goes slowly enough to watch."""
        button = workspace.show(example.page).default_button() if example.page else None
        button.click() if button else workspace.actions["train"].trigger()

    if example.page:
        workspace.show(example.page)
    workspace.tell(tr(example.summary), (tr("Train"), train))


def forget_recent(workspace: Workspace) -> None:
    preferences.put("recent", "")
    workspace.changed.emit()


def save(workspace: Workspace, path: Path | None = None) -> None:
    project = workspace.project
    target = path or project.path
    if target is None:
        save_as(workspace)
        return
    if remark := workspace.change(lambda: project.save(target), LARGE):  # a disk or another program may be slow
        workspace.tell(remark)
    workspace.said.emit(tr("Saved {path}").format(path=target))
    preferences.remember_file(target)


def save_as(workspace: Workspace) -> None:
    save(workspace, ask_save_path(workspace.window, tr("Save the project"), title(workspace), PROJECTS))


def save_without_data(workspace: Workspace) -> None:
    stem = tr("{name} (no data)").format(name=title(workspace))
    path, project = ask_save_path(workspace.window, tr("Save without data"), stem, PROJECTS), workspace.project
    write(workspace, path, lambda: project.save(path, data=False))


def save_history(workspace: Workspace) -> None:
    formats = {phrase("Python scripts"): (".py",)}
    path = ask_save_path(workspace.window, tr("Save history as a script"), title(workspace), formats)
    history = workspace.project.contents.history
    write(workspace, path, lambda: write_text(path, script(history)))


def needs_undo(workspace: Workspace) -> str:
    return "" if workspace.project.undo_title or workspace.busy else tr("There is nothing to undo.")


def needs_redo(workspace: Workspace) -> str:
    return "" if workspace.project.redo_title else tr("There is nothing to redo.")


def undo(workspace: Workspace) -> None:
    """Running work is the latest change: it is stopped, and undone."""
    run = workspace.run if workspace.busy else None
    workspace.stop()
    if run is None or run.result:
        workspace.change(workspace.project.undo)


def redo(workspace: Workspace) -> None:
    workspace.change(workspace.project.redo)
