"""What a kind of network is made of, and the ways of coding fields that several kinds share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from neuropro.engine.data.coding import Codes, StateCode
from neuropro.engine.data.examples import Examples
from neuropro.engine.design import Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models import Model
from neuropro.engine.network import Network, Work
from neuropro.engine.outputs import ClassOutput, Outputs
from neuropro.engine.settings import Settings, setting
from neuropro.errors import UserError
from neuropro.language import phrase, tr


def _usual_codes(design: Design, inputs: Codes, outputs: Outputs) -> tuple[Codes, Outputs]:
    return inputs, outputs


@dataclass(frozen=True)
class Kind:
    title: str
    summary: str
    settings: type[Settings]
    build: Callable[[Design, Codes, Outputs, np.random.Generator], Model]
    train: Callable[[Network, Examples], Work]
    recode: Callable[[Design, Codes, Outputs], tuple[Codes, Outputs]] = _usual_codes  # may refuse the fields
    gradient: bool = False  # it takes `Design.training` and monotone inputs, and can be shaken, grown and simplified
    validates: Callable[[Any], bool] = lambda settings: False  # it has a use for validation rows; otherwise they train
    needs_outputs: bool = True
    textbook: bool = True  # it is shown as a course teaches it: with no signal for a gap, and no bounds on an answer
    fixed: tuple[str, ...] = ()  # the settings that cannot change once a network is created


def scale_setting() -> Any:
    return setting(
        True,
        phrase("Scale the numbers"),
        phrase("Each number is brought to the range that suits the neurons. Otherwise it is used as it is."),
    )


def epochs_setting(default: int, only_with: tuple[str, ...] = ()) -> Any:
    return setting(
        default, phrase("Epochs"), phrase("The most passes through the training rows."), 1, 10**9, only_with=only_with
    )


def only_class(outputs: Outputs) -> ClassOutput:
    """For a kind that gives its neurons to the classes of one field."""
    if len(outputs) > 1:
        raise UserError(tr("This kind of network predicts only one field. Counter-propagation can predict several."))
    if not outputs.classes:
        message = tr("This kind of network predicts classes, and “{name}” is a number. Mark it as qualitative.")
        raise UserError(message.format(name=outputs[0].name))
    return outputs.classes[0]


def class_means(code: StateCode, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class, and a line of mean input signals for each class."""
    classes, count = code.decode(rows.targets[:, : rows.size]).astype(np.intp), len(code.states)
    sizes = np.bincount(classes, minlength=count)
    if not sizes.all():
        message = tr("No training row has {name} = {state} any more. Create the network again.")
        raise UserError(message.format(name=code.name, state=code.states[sizes.argmin()]))
    return classes, np.column_stack([np.bincount(classes, line[: rows.size], count) / sizes for line in rows.inputs])


def outstars_in_turn(code: StateCode, neurons: int) -> np.ndarray:
    """Outstars for neurons that stand for the classes in turn."""
    return np.ascontiguousarray(code.encode(np.arange(neurons) % len(code.states)).T)
