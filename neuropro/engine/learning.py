"""Making a network of any kind from a dataset, and training it."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import Examples, make_examples
from neuropro.engine.data.split import USUAL_SHARE, Role, Split, make_split
from neuropro.engine.design import Design, RowPlan
from neuropro.engine.kinds import KINDS
from neuropro.engine.models.equation import Equation
from neuropro.engine.network import Network, Record, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.outputs.events import with_events
from neuropro.engine.outputs.scores import repeats
from neuropro.engine.training import equations
from neuropro.errors import UserError
from neuropro.language import tr

LONGEST_ALPHABET = 100  # classes with one row each, as when a network learns its letters
SPARE_WINDOWS = 10  # that must be left to train on, beside the hold-out and the rows that guard it


def _check(dataset: Dataset) -> None:
    design = dataset.design
    if not len(dataset):
        raise UserError(tr("The table has no rows."))
    if not design.outputs and KINDS[design.kind].needs_outputs:
        raise UserError(tr("Choose at least one output field."))
    if not design.inputs:
        raise UserError(tr("Choose at least one input field."))
    if not KINDS[design.kind].gradient and any(field.direction for field in design.inputs):
        raise UserError(tr("This kind of network cannot keep an input rising or falling."))
    if both := [field.name for field in design.inputs if field.name in {other.name for other in design.outputs}]:
        raise UserError(tr("Field “{name}” cannot be both an input and an output.").format(name=both[0]))
    if design.rows.weights in {field.name for field in design.fields}:
        raise UserError(
            tr("Field “{name}” holds the rows' weights, so it cannot be an input or an output.").format(
                name=design.rows.weights
            )
        )
    if missing := [field.name for field, column in zip(design.inputs, dataset.inputs, strict=True) if column is None]:
        raise UserError(tr("The table lacks inputs that the network needs: {names}.").format(names=", ".join(missing)))
    if KINDS[design.kind].gradient and not design.rows.classic:
        dataset.refuse_names(LONGEST_ALPHABET)


def check_limits(design: Design, outputs: Outputs, dataset: Dataset) -> None:
    for field, output, column in zip(design.outputs, outputs, dataset.outputs, strict=False):
        output.check(field, column)


def _row_plan(dataset: Dataset) -> RowPlan:
    """Windows of a series overlap, so a random split would test on values that training has seen."""
    plan = dataset.design.rows
    if span := dataset.span:
        holdout = USUAL_SHARE if plan.holdout is None and len(dataset) >= 2 * span + SPARE_WINDOWS else plan.holdout
        plan = replace(plan, holdout=holdout, last_rows=True, guard=max(plan.guard, span))
    return plan if dataset.outputs else replace(plan, holdout=plan.holdout or 0.0)  # there is nothing to score


def _split(design: Design, dataset: Dataset, given: Split | None) -> Split:
    validates = KINDS[design.kind].validates(design.structure)
    if given is None:
        return make_split(dataset, replace(design.rows, validation=design.rows.validation and validates))
    split = given.extended(dataset, design.rows)
    if validates:
        return split
    return Split(split.ids, np.where(split.roles == Role.VALIDATION, np.uint8(Role.TRAINING), split.roles))


def _by_weight(dataset: Dataset, rows: np.ndarray) -> np.ndarray:
    """These rows, each as often as its weight says, so that an output's mean and shares are those of the cases."""
    if dataset.weights is None:
        return rows
    cases = rows[repeats(dataset.weights[rows])]
    return np.concatenate([cases, np.setdiff1d(rows, cases)])  # even the lightest row has its class and its range


def create(dataset: Dataset, split: Split | None = None) -> Network:
    """An untrained network of the dataset's design. With `split`, it takes another network's rows."""
    _check(dataset)
    careful = not (KINDS[dataset.design.kind].textbook or dataset.design.rows.classic)
    dataset = with_events(dataset, guess=careful)
    design = replace(dataset.design, rows=_row_plan(dataset))
    kind, split = KINDS[design.kind], _split(design, dataset, split)
    trains = dataset.usable & (split.roles_in(dataset) == Role.TRAINING)
    rows = dataset.by_identity[trains[dataset.by_identity]]
    if not len(rows):
        raise UserError(tr("No row can train: each lacks an output or its inputs."))
    columns = (column.take(rows) for column in dataset.inputs if column)
    inputs = Codes.learn(columns, gap_signals=careful and design.rows.fill_gaps, pooling=design.rows.fill_gaps)
    outputs = Outputs.learn(design.outputs, [column.take(_by_weight(dataset, rows)) for column in dataset.outputs])
    outputs = Outputs(
        tuple(output.bounded(field, guess=careful) for output, field in zip(outputs, design.outputs, strict=True))
    )
    inputs, outputs = kind.recode(design, inputs, outputs)
    check_limits(design, outputs, dataset)
    model = kind.build(design, inputs, outputs, np.random.default_rng([design.seed, 0, 1]))
    record = Record(model.size, model.sizes, fingerprint=dataset.fingerprint)
    return Network(design, inputs, outputs, split, model, record)


def prepare(network: Network, dataset: Dataset) -> tuple[Network, Examples]:
    """The network with the dataset's new rows taken in, and its examples."""
    wild = {field.name: found.wild for field, found in zip(network.design.fields, dataset.design.fields, strict=True)}
    design = network.design.with_fields(lambda field: replace(field, wild=wild[field.name]))
    network = replace(network, design=design, split=network.split.extended(dataset, design.rows))
    if dataset.fingerprint != network.record.fingerprint:
        network = network.noting(fingerprint=dataset.fingerprint, standard=None, cross=())
    return network, make_examples(network, dataset)


def train(network: Network, dataset: Dataset) -> Work:
    """Train by the rule of the network's kind, from its present weights."""
    network, examples = prepare(network, dataset)
    rule = equations.train if isinstance(network.model, Equation) else KINDS[network.design.kind].train
    yield from rule(network.noting(standard=None), examples)
