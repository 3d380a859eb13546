"""Everything that can be done to a network. The application, the commands and a replayed history all come here."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

import pandas as pd

from neuropro.engine import adjusting, kinds
from neuropro.engine.analysis.cross_validation import cross_validate
from neuropro.engine.analysis.intervals import keeping_intervals
from neuropro.engine.analysis.recalibration import train_with_risks
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Design
from neuropro.engine.event import set_event, set_horizon
from neuropro.engine.findings import Caps
from neuropro.engine.learning import create, train
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Progress, Work, finish, relay
from neuropro.engine.search import find, pick_point, search
from neuropro.engine.simplify import Options, simplify
from neuropro.errors import UserError
from neuropro.export import nnet
from neuropro.language import phrase, tr
from neuropro.project.study import Study
from neuropro.tables import kind_of


def _always(network: Network) -> str:
    return ""


def _needs_gradient(network: Network) -> str:
    smooth = kinds.KINDS[network.design.kind].gradient
    return "" if smooth else tr("This needs a network that is trained by its gradient.")


def _needs_weights(network: Network) -> str:
    return "" if isinstance(network.model, Layered) else tr("This needs a layered network.")


def _needs_neurons(network: Network) -> str:
    return _needs_gradient(network) or _needs_weights(network)


def _needs_random_weights(network: Network) -> str:
    """A formula of another form than a network has none."""
    return "" if _needs_gradient(network) else _needs_weights(network)


def _needs_training(network: Network) -> str:
    return _needs_gradient(network) or (tr("Train the network first.") if network.record.outcome == "untrained" else "")


def _needs_hidden_layer(network: Network) -> str:
    return _needs_neurons(network) or ("" if len(network.model.sizes) > 2 else tr("The network has no hidden layer."))


def _needs_outputs(network: Network) -> str:
    return "" if network.design.outputs else tr("This needs a network with an output field.")


def _needs_follow_up(network: Network) -> str:
    return "" if network.outputs.timed else tr("This needs an output with a follow-up time.")


def _needs_yes_no(network: Network) -> str:
    return "" if network.outputs.yes_no else tr("This needs a yes/no output.")


def _needs_findings(network: Network) -> str:
    return "" if network.findings else tr("This network did not come from Find formula.")


@dataclass(frozen=True)
class Operation:
    title: str
    work: Callable[..., Work]  # takes a Study and the arguments; or, if it creates, a frame and the arguments
    obstacle: Callable[[Network], str] = _always  # why it makes no sense for a network; empty if it does
    creates: bool = False


def _on_dataset(learn: Callable[..., Work]) -> Callable[..., Work]:
    @wraps(learn)
    def work(study: Study, **arguments: Any) -> Work:
        learning = learn(study.network, study.dataset, **arguments)
        yield from keeping_intervals(learning, study.network, study.dataset, trains=learn is train_with_risks)

    return work


def _at_once(change: Callable[..., Network]) -> Callable[..., Work]:
    @wraps(change)
    def work(study: Study, **arguments: Any) -> Work:
        changed = iter([Progress(change(study.network, study.dataset, **arguments))])
        yield Progress(finish(keeping_intervals(changed, study.network, study.dataset)))

    return work


def _create(frame: pd.DataFrame, design: Design) -> Work:
    yield Progress(create(Dataset.of(design, frame)))


def _find(frame: pd.DataFrame, design: Design, caps: Caps = Caps()) -> Work:
    if not design.inputs and any(kind_of(column) == "date" for _, column in frame.items()):
        raise UserError(tr("Dates are no inputs. To foretell a field from its own past, use “Forecast a series”."))
    yield from find(Dataset.of(design, frame), caps)


def _import_nnet(frame: pd.DataFrame, text: str) -> Work:
    yield Progress(nnet.imported(text, frame))


def _name_syndrome(study: Study, key: str, name: str) -> Work:
    yield Progress(adjusting.name_syndrome(study.network, key, name))


def cannot_be_repeated(network: Network) -> str:
    """Why cross-validation would score some other network than this one; empty if it would not."""
    text = tr("Cross-validation repeats the training, which did not give these weights. Train the network first.")
    return "" if network.as_trained else text


def _set_horizon(study: Study, horizon: float) -> Work:
    yield Progress(set_horizon(study.network, study.dataset if study.table else None, horizon))


def _set_event(study: Study, **choices: Any) -> Work:
    yield Progress(set_event(study.network, **choices))


def _set_external(study: Study, tables: tuple[str, ...]) -> Work:
    yield Progress(study.network.noting(external=tuple(tables)))


def _cross_validate(study: Study) -> Work:
    findings = study.network.findings
    if reason := cannot_be_repeated(study.network):
        yield Progress(study.network, note=reason)  # no error, so that a history with this step still runs
        return

    def repeat(network: Network, dataset: Dataset) -> Work:
        """What made this network, from the start: its score would otherwise be that of a different one."""
        network = yield from relay(
            search(network, dataset, findings.caps_of_chosen) if findings else train(network, dataset)
        )
        for done in study.network.record.simplifications:
            assert isinstance(done.options, Options)
            network = yield from relay(simplify(network, dataset, done.steps, done.options))

    yield from keeping_intervals(cross_validate(study.network, study.dataset, repeat), study.network, study.dataset)


OPERATIONS = {
    "create": Operation(phrase("New network"), _create, creates=True),
    "find": Operation(phrase("Find formula"), _find, creates=True),
    "import_nnet": Operation(phrase("Import an nnet network"), _import_nnet, creates=True),
    "pick": Operation(phrase("Choose another formula"), _at_once(pick_point), _needs_findings),
    "train": Operation(phrase("Train"), _on_dataset(train_with_risks)),
    "simplify": Operation(phrase("Simplify"), _on_dataset(simplify), _needs_training),
    "cross_validate": Operation(phrase("Cross-validate"), _cross_validate, _needs_outputs),
    "reinitialize": Operation(phrase("Reinitialize"), _at_once(adjusting.reinitialize), _needs_random_weights),
    "afresh": Operation(phrase("Start afresh"), _at_once(adjusting.afresh)),
    "shake": Operation(phrase("Shake"), _at_once(adjusting.shake), _needs_neurons),
    "grow": Operation(phrase("Grow"), _at_once(adjusting.grow), _needs_hidden_layer),
    "set_weight": Operation(phrase("Change a weight"), _at_once(adjusting.set_weight), _needs_weights),
    "set_parameters": Operation(phrase("Change parameters"), _at_once(adjusting.set_parameters)),
    "set_event": Operation(phrase("Change the event or the cut-off"), _set_event, _needs_yes_no),
    "set_horizon": Operation(phrase("Change the time of the risk"), _set_horizon, _needs_follow_up),
    "set_external": Operation(phrase("Change the external tests"), _set_external),
    "name_syndrome": Operation(phrase("Name a syndrome"), _name_syndrome),
}


def operation_named(name: str, arguments: Mapping[str, Any]) -> Operation:
    """One of `OPERATIONS`, once it is clear that it takes these arguments."""
    if name not in OPERATIONS:
        message = tr("There is no operation “{name}”. The operations are: {operations}.")
        raise UserError(message.format(name=name, operations=", ".join(OPERATIONS)))
    signature = inspect.signature(OPERATIONS[name].work)
    supplied = ("frame", "study", "network", "dataset")  # by the project
    signature = signature.replace(parameters=[p for p in signature.parameters.values() if p.name not in supplied])
    try:
        signature.bind(**arguments)
    except TypeError as error:
        message = tr("Wrong arguments for “{name}”: {problem}.")
        raise UserError(message.format(name=name, problem=error)) from error
    if "design" in arguments:
        kinds.check_kind(arguments["design"])
    return OPERATIONS[name]
