"""What a kind of network is made of, and the ways of coding fields that several kinds share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from neuropro.engine.data.coding import Code, Codes, NumberCode, StateCode
from neuropro.engine.data.signals import Lesson
from neuropro.engine.design import Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models import Model
from neuropro.engine.network import Network, Work
from neuropro.engine.settings import Settings, setting
from neuropro.errors import UserError
from neuropro.language import phrase, tr


def _usual_codes(design: Design, inputs: Codes, outputs: Codes) -> tuple[Codes, Codes]:
    return inputs, outputs


@dataclass(frozen=True)
class Kind:
    title: str
    summary: str
    settings: type[Settings]
    build: Callable[[Design, Codes, Codes, np.random.Generator], Model]
    train: Callable[[Network, Lesson], Work]
    recode: Callable[[Design, Codes, Codes], tuple[Codes, Codes]] = _usual_codes  # may refuse the fields
    gradient: bool = False  # it takes `Design.training` and monotone inputs, and can be shaken, grown and simplified
    validates: Callable[[Any], bool] = lambda settings: False  # it has a use for validation rows; otherwise they train
    needs_outputs: bool = True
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


def unscaled(codes: Codes) -> Codes:
    return Codes(tuple(replace(c, centre=0.0, spread=1.0) if isinstance(c, NumberCode) else c for c in codes))


def binary(code: Code) -> Code:
    """For output neurons whose signal runs from 0 to 1."""
    return replace(code, off=0.0) if isinstance(code, StateCode) else code


def only_class(outputs: Codes) -> StateCode:
    """For a kind that gives its neurons to the classes of one field."""
    code = outputs.codes[0]
    if len(outputs) > 1:
        raise UserError(tr("This kind of network predicts only one field. Counter-propagation can predict several."))
    if not isinstance(code, StateCode):
        message = tr("This kind of network predicts classes, and “{name}” is a number. Mark it as qualitative.")
        raise UserError(message.format(name=code.name))
    return code


def class_means(code: StateCode, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class, and a line of mean input signals for each class."""
    classes, count = code.decode(rows.targets[:, : rows.size]).astype(np.intp), len(code.states)
    sizes = np.bincount(classes, minlength=count)
    if not sizes.all():
        message = tr("No training row has {name} = {state} any more. Create the network again.")
        raise UserError(message.format(name=code.name, state=code.states[sizes.argmin()]))
    return classes, np.column_stack([np.bincount(classes, line[: rows.size], count) / sizes for line in rows.inputs])


def dealt(code: StateCode, neurons: int) -> np.ndarray:
    """Outstars for neurons that stand for the classes in turn."""
    return np.ascontiguousarray(code.encode(np.arange(neurons) % len(code.states)).T)
