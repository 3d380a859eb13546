"""Commands for the active network."""

from dataclasses import dataclass, replace

from neuropro.engine.analysis.assessment import cross_validation_text
from neuropro.engine.design import MAX_LAYERS, MAX_NEURONS
from neuropro.engine.settings import Settings, setting
from neuropro.engine.simplify import STEPS, Options
from neuropro.errors import UserError
from neuropro.gui.dialogs.base import ask_text
from neuropro.gui.dialogs.network import ask_new_network, ask_parameters
from neuropro.gui.dialogs.settings import ask_settings
from neuropro.gui.workspace import Workspace, needs_operation
from neuropro.language import phrase, tr
from neuropro.project.operations import cannot_be_repeated

STEP_OPTIONS = {"uniform": ["most_signals"], "binarize": ["values"]}


@dataclass(frozen=True)
class Growth(Settings):
    layer: int = setting(1, phrase("Layer"), phrase("The layer that gets the new neurons."), 1, MAX_LAYERS)
    count: int = setting(1, phrase("Neurons to add"), "", 1, MAX_NEURONS)


def create(workspace: Workspace, target: str | None = None) -> None:
    workspace.project.commit(ask_new_network(workspace, workspace.table, target))
    workspace.show("training")


def parameters(workspace: Workspace) -> None:
    study = workspace.project.study()
    name, job = ask_parameters(workspace, study)
    if job:
        workspace.project.commit(job)
    if name != study.name:
        workspace.project.rename_network(study.name, name)


def copy(workspace: Workspace) -> None:
    workspace.project.copy_network(workspace.project.study().name)


def copy_afresh(workspace: Workspace) -> None:
    copy(workspace)
    adjust(workspace, "afresh")


def rename(workspace: Workspace) -> None:
    old = workspace.project.study().name
    new = ask_text(workspace.window, tr("Rename a network"), tr("Network name"), old)
    if new != old:
        workspace.project.rename_network(old, new)


def delete(workspace: Workspace) -> None:
    name = workspace.project.study().name
    workspace.project.delete_network(name)
    workspace.said.emit(tr("Deleted “{name}”. Undo brings it back.").format(name=name))


def train(workspace: Workspace) -> None:
    workspace.start("train")
    _watch(workspace)


def _watch(workspace: Workspace) -> None:
    if not getattr(workspace.in_view(), "follows_work", False):
        workspace.show("training")


def simplify(workspace: Workspace, step: str) -> None:
    options = Options()
    if step in STEP_OPTIONS:
        options = ask_settings(workspace.window, tr(STEPS[step].title), tr("Simplify"), options, STEP_OPTIONS[step])

    def conclude(_: str) -> None:
        if workspace.run and workspace.in_view().follows_work:  # otherwise the training window says it
            workspace.tell(" ".join(workspace.run.notes))

    workspace.start("simplify", steps=(step,), options=options, then=conclude)
    _watch(workspace)


def adjust(workspace: Workspace, operation: str, **how: int) -> None:
    done = tr("The network has changed. Train it again.")
    workspace.start(operation, then=lambda _: workspace.said.emit(done), **how)


def grow(workspace: Workspace) -> None:
    growth = ask_settings(workspace.window, tr("Grow"), tr("Add"), Growth())
    adjust(workspace, "grow", layer=growth.layer, count=growth.count)


def cross_validate(workspace: Workspace) -> None:
    def tell(name: str) -> None:
        workspace.tell(cross_validation_text(workspace.project.study(name).network))

    if reason := cannot_be_repeated(workspace.project.study().network):
        raise UserError(reason)
    workspace.start("cross_validate", then=tell)


def needs_work(workspace: Workspace) -> str:
    return "" if workspace.busy else tr("Nothing is running.")


# An optimizer follows the gradient, and so does whatever can be shaken.
needs_optimizer = needs_operation("shake")


def uses_optimizer(workspace: Workspace, key: str) -> bool:
    study = workspace.study
    return study is not None and study.network.design.training.optimizer == key


def set_optimizer(workspace: Workspace, key: str) -> None:
    design = workspace.project.study().network.design
    if key != design.training.optimizer:
        workspace.start("set_parameters", design=replace(design, training=replace(design.training, optimizer=key)))
