"""A dataset as a network learns from it: coded rows, with the hold-out left behind."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuropro.engine.data.dataset import Dataset, answerable
from neuropro.engine.data.split import Role
from neuropro.engine.kernels.layout import Rows, aligned, padded
from neuropro.engine.network import Network
from neuropro.engine.outputs.scores import stretches
from neuropro.errors import UserError
from neuropro.language import tr


def pack(signals: np.ndarray) -> np.ndarray:
    """Pad signals, one to a line, for the kernels."""
    packed = aligned(len(signals), padded(signals.shape[1]))
    packed[:, : signals.shape[1]] = signals
    return packed


def rows_of(inputs: np.ndarray, targets: np.ndarray, importance: np.ndarray) -> Rows:
    """`inputs` and `targets` are padded; `importance` has one number for each real row."""
    return Rows(inputs, targets, pack(importance[None] / (importance.sum() or 1)), len(importance))


def subset(rows: Rows, positions: np.ndarray) -> Rows:
    return rows_of(pack(rows.inputs[:, positions]), pack(rows.targets[:, positions]), rows.shares[0, positions])


def sample(rows: Rows, most: int) -> Rows:
    """At most so many rows, evenly spread."""
    return rows if rows.size <= most else subset(rows, np.linspace(0, rows.size - 1, most).astype(int))


NO_ROWS = rows_of(np.zeros((1, 0)), np.zeros((1, 0)), np.zeros(0))


@dataclass(frozen=True)
class Examples:
    """The training set and the validation set, as signals."""

    training: Rows
    validation: Rows = NO_ROWS
    positions: np.ndarray | None = None  # of the training rows, in the dataset
    groups: np.ndarray | None = None  # their subjects, or their stretches of time, where they are not independent

    @cached_property
    def means(self) -> np.ndarray:
        """Of the input signals over the training rows."""
        return self.training.inputs.sum(axis=1) / self.training.size


def make_examples(network: Network, dataset: Dataset) -> Examples:
    """Code a network's rows. They come in the order of their identities, so sorting the table changes nothing."""
    outputs = network.outputs.codes[: len(dataset.outputs)]  # none, where a network learns without a teacher
    inputs = network.inputs.match(dataset.inputs)
    targets = [output.match(column) for output, column in zip(outputs, dataset.outputs, strict=True)]
    usable = answerable(network.inputs.gaps(inputs), len(dataset), network.design.rows)
    if dataset.weights is not None:
        usable &= dataset.weights > 0
    for output, values in zip(outputs, targets, strict=True):
        usable &= ~output.unknown(values)
    order = dataset.by_identity
    roles = np.where(usable, network.split.roles_in(dataset), Role.NEW)[order]

    def coded(positions: np.ndarray) -> Rows:
        importance = np.ones(len(positions)) if dataset.weights is None else dataset.weights[positions]
        if network.design.training.balance:
            for output, values in zip(outputs, targets, strict=True):
                importance *= output.importance(values[positions])
        signals = network.outputs.encode(targets, positions) if outputs else aligned(0, padded(len(positions)))
        return rows_of(network.inputs.encode(inputs, positions), signals, importance)

    positions = order[roles == Role.TRAINING]
    if not len(positions):
        raise UserError(tr("No row can train: each lacks an output or its inputs."))
    groups = None if dataset.times is None else stretches(dataset.times[positions])
    groups = groups if dataset.subjects is None else dataset.subjects[positions]
    return Examples(coded(positions), coded(order[roles == Role.VALIDATION]), positions, groups)
