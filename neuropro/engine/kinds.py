"""The kinds of network, and making and training one of any kind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from neuropro.engine.coding import Codes, NumberCode, StateCode
from neuropro.engine.design import Design, Layers
from neuropro.engine.fields import column_name
from neuropro.engine.lesson import Lesson, fingerprint, make_lesson
from neuropro.engine.network import Network, Record, Work
from neuropro.engine.networks import Model
from neuropro.engine.networks.activation import Activation
from neuropro.engine.networks.layered import Layered
from neuropro.engine.networks.reshaping import randomized, with_steepness, without_inputs
from neuropro.engine.settings import Settings
from neuropro.engine.split import Role, Split, make_split
from neuropro.engine.training.driver import descend
from neuropro.errors import UserError
from neuropro.language import phrase, tr


@dataclass(frozen=True)
class Kind:
    title: str
    summary: str
    settings: type[Settings]
    build: Callable[[Design, Codes, Codes, np.random.Generator], Model]
    train: Callable[[Network, Lesson], Work]


def directions(design: Design, inputs: Codes) -> np.ndarray:
    """For each input signal. Of qualitative fields, only one with two states has an order."""
    monotone = isinstance(design.structure, Layers) and design.structure.monotone
    by_field = [
        (int(monotone and not field.qualitative) if field.direction is None else field.direction) * (code.width == 1)
        for field, code in zip(design.inputs, inputs, strict=True)
    ]
    return np.sign(by_field)[inputs.owners]


def _build_layered(design: Design, inputs: Codes, outputs: Codes, random: np.random.Generator) -> Layered:
    structure: Any = design.structure
    activations = [Activation("softsign")] * len(structure.layers) + [Activation()]
    sizes = (inputs.width, *structure.layers, outputs.width)
    model = with_steepness(Layered.blank(sizes, activations, 1.0, directions(design, inputs)), structure.steepness)
    # Training says nothing about an input that never varies, so its random weights would only harm new rows.
    constant = np.array([len(c.states) == 1 if isinstance(c, StateCode) else c.low == c.high for c in inputs])
    return randomized(model if constant.all() else without_inputs(model, constant[inputs.owners]), random)


KINDS = {
    "layered": Kind(
        phrase("NeuroPro network"),
        phrase("Layers of A/(c+|A|) neurons with weights from -1 to 1, which can be simplified down to a formula."),
        Layers,
        _build_layered,
        descend,
    ),
}


def usable_rows(design: Design, frame: pd.DataFrame) -> np.ndarray:
    """The rows that can train: with every output, and with the inputs that the plan asks for."""
    known = [frame[field.name].notna().to_numpy() for field in design.inputs]
    usable = (np.logical_or if design.rows.fill_gaps else np.logical_and).reduce(known)
    return np.logical_and.reduce([usable, *(frame[field.name].notna().to_numpy() for field in design.outputs)])


def _checked(design: Design, frame: pd.DataFrame) -> Design:
    """With the table's own spelling of each name."""
    if not len(frame):
        raise UserError(tr("The table has no rows."))
    if not design.outputs:
        raise UserError(tr("Choose at least one output field."))
    if not design.inputs:
        raise UserError(tr("Choose at least one input field."))
    inputs, outputs = (
        tuple(replace(field, name=column_name(frame, field.name)) for field in fields)
        for fields in (design.inputs, design.outputs)
    )
    if both := [field.name for field in inputs if field.name in {other.name for other in outputs}]:
        raise UserError(tr("Field “{name}” cannot be both an input and an output.").format(name=both[0]))
    return replace(design, inputs=inputs, outputs=outputs)


def check_tolerances(design: Design, outputs: Codes, frame: pd.DataFrame | None = None) -> None:
    for field, code in zip(design.outputs, outputs, strict=False):
        if isinstance(code, NumberCode) and field.tolerance is not None:
            whole = code.range if frame is None else max(code.range, np.ptp(code.read(frame[field.name].dropna())))
            if not 0 <= field.tolerance <= whole:
                message = tr("The tolerance of “{name}” must be from 0 to its range, {range:g}.")
                raise UserError(message.format(name=field.name, range=whole))


def create(design: Design, frame: pd.DataFrame, split: Split | None = None) -> Network:
    """An untrained network. With `split`, it takes another network's rows."""
    design = _checked(design, frame)
    usable = usable_rows(design, frame)
    split = make_split(design, frame, usable) if split is None else split.extended(design, frame)
    rows = np.flatnonzero(usable & (split.roles_in(frame) == Role.TRAINING))
    if not len(rows):
        raise UserError(tr("No row can train: each lacks an output or its inputs."))
    rows = rows[np.argsort(frame.index.to_numpy()[rows], kind="stable")]
    inputs, outputs = Codes.learn(design.inputs, frame, rows), Codes.learn(design.outputs, frame, rows)
    check_tolerances(design, outputs, frame)
    model = KINDS[design.kind].build(design, inputs, outputs, np.random.default_rng([design.seed, 0, 1]))
    network = Network(design, inputs, outputs, split, model, Record(model.size, model.sizes))
    return network.noting(fingerprint=fingerprint(network, frame))


def prepare(network: Network, frame: pd.DataFrame) -> tuple[Network, Lesson]:
    """The network with the table's new rows taken in, and its lesson."""
    network = replace(network, split=network.split.extended(network.design, frame))
    lesson = make_lesson(network, frame)
    if lesson.fingerprint != network.record.fingerprint:
        network = network.noting(fingerprint=lesson.fingerprint, standard=None, cross=())
    return network, lesson


def train(network: Network, frame: pd.DataFrame) -> Work:
    network, lesson = prepare(network, frame)
    yield from KINDS[network.design.kind].train(network.noting(standard=None), lesson)
