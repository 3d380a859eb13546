"""The kinds of network, and making and training one of any kind."""

from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Codes, NumberCode
from neuropro.engine.data.signals import Lesson, fingerprint, make_lesson
from neuropro.engine.data.split import Role, Split, make_split
from neuropro.engine.design import Design, RowPlan
from neuropro.engine.fields import column_name
from neuropro.engine.kinds import backprop, ftf, gaussian, grossberg, hamming, layered, single_layer
from neuropro.engine.kinds.kind import Kind
from neuropro.engine.kinds.layered import directions
from neuropro.engine.network import Network, Record, Work
from neuropro.engine.series import span_of
from neuropro.errors import UserError
from neuropro.language import localized, tr

__all__ = ["KINDS", "Kind", "check_tolerances", "create", "directions", "prepare", "train", "usable_rows"]

KINDS = {
    "layered": layered.LAYERED,
    "backprop": backprop.BACKPROP,
    "perceptron": single_layer.PERCEPTRON,
    "hebb": single_layer.HEBB,
    "adaline": single_layer.ADALINE,
    "gaussian": gaussian.GAUSSIAN,
    "instar": grossberg.INSTAR,
    "counterprop": grossberg.COUNTERPROP,
    "hamming": hamming.HAMMING,
    "ftf": ftf.FTF,
}


def usable_rows(design: Design, frame: pd.DataFrame) -> np.ndarray:
    """The rows that can train: with every output, and with the inputs that the plan asks for."""
    known = [frame[column_name(frame, field.name)].notna().to_numpy() for field in design.inputs]
    usable = (np.logical_or if design.rows.fill_gaps else np.logical_and).reduce(known)
    return np.logical_and.reduce(
        [usable, *(frame[column_name(frame, field.name)].notna().to_numpy() for field in design.outputs)]
    )


def _checked(design: Design, frame: pd.DataFrame) -> Design:
    """With the table's own spelling of each name."""
    if not len(frame):
        raise UserError(tr("The table has no rows."))
    if not design.outputs and KINDS[design.kind].needs_outputs:
        raise UserError(tr("Choose at least one output field."))
    if not design.inputs:
        raise UserError(tr("Choose at least one input field."))
    if not KINDS[design.kind].gradient and any(field.direction for field in design.inputs):
        raise UserError(tr("This kind of network cannot keep an input rising or falling."))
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
                message = tr("The tolerance of “{name}” must be from 0 to its range, {range}.")
                raise UserError(message.format(name=field.name, range=localized(whole, "g")))


def _row_plan(design: Design, frame: pd.DataFrame) -> RowPlan:
    """Windows of a series overlap, so a random split would test on values that training has seen."""
    plan = design.rows
    if span := span_of(field.name for field in design.fields):
        holdout = 0.2 if plan.holdout is None and len(frame) >= 2 * span + 10 else plan.holdout
        plan = replace(plan, holdout=holdout, last_rows=True, guard=max(plan.guard, span))
    return plan if design.outputs else replace(plan, holdout=plan.holdout or 0.0)  # there is nothing to score


def _split(design: Design, frame: pd.DataFrame, usable: np.ndarray, given: Split | None) -> Split:
    validates = KINDS[design.kind].validates(design.structure)
    if given is not None:
        split = given.extended(design, frame)
        roles = np.where(split.roles == Role.VALIDATION, np.uint8(Role.TRAINING), split.roles)
        return split if validates else Split(split.ids, roles)
    if span_of(field.name for field in design.fields):  # however the table is sorted now, it was made in order of time
        order = np.argsort(frame.index.to_numpy(), kind="stable")
        frame, usable = frame.iloc[order], usable[order]
    plan = replace(design.rows, validation=design.rows.validation and validates)
    return make_split(replace(design, rows=plan), frame, usable)


def create(design: Design, frame: pd.DataFrame, split: Split | None = None) -> Network:
    """An untrained network. With `split`, it takes another network's rows."""
    design = _checked(design, frame)
    design, kind = replace(design, rows=_row_plan(design, frame)), KINDS[design.kind]
    usable = usable_rows(design, frame)
    split = _split(design, frame, usable, split)
    rows = np.flatnonzero(usable & (split.roles_in(frame) == Role.TRAINING))
    if not len(rows):
        raise UserError(tr("No row can train: each lacks an output or its inputs."))
    rows = rows[np.argsort(frame.index.to_numpy()[rows], kind="stable")]
    inputs, outputs = Codes.learn(design.inputs, frame, rows), Codes.learn(design.outputs, frame, rows)
    inputs, outputs = kind.recode(design, inputs, outputs)
    check_tolerances(design, outputs, frame)
    model = kind.build(design, inputs, outputs, np.random.default_rng([design.seed, 0, 1]))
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
