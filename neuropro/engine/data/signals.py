"""A table as a network learns from it: coded rows, with the hold-out left behind."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Codes, StateCode
from neuropro.engine.data.split import Role, row_keys
from neuropro.engine.fields import column_name, find_column
from neuropro.engine.kernels.layout import Rows, aligned, padded
from neuropro.engine.network import Network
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
class Lesson:
    training: Rows
    validation: Rows = NO_ROWS
    positions: np.ndarray | None = None  # of the training rows, in the table
    fingerprint: int = 0

    @cached_property
    def means(self) -> np.ndarray:
        """Of the input signals over the training rows."""
        return self.training.inputs.sum(axis=1) / self.training.size


def fingerprint(network: Network, frame: pd.DataFrame) -> int:
    """A number that changes with any value that the network uses, but not with the order of rows."""
    names = [name for field in network.design.fields if (name := find_column(frame, field.name))]
    keys = row_keys(frame, names) * (2 * frame.index.to_numpy().astype(np.uint64) + np.uint64(1))
    return int(keys.sum() >> np.uint64(12))


def read_inputs(network: Network, frame: pd.DataFrame, *, removed_too: bool = False) -> list[np.ndarray | None]:
    """An input in use must be there."""
    missing = [code.name for code in network.used_inputs if find_column(frame, code.name) is None]
    if missing:
        raise UserError(tr("The table lacks inputs that the network needs: {names}.").format(names=", ".join(missing)))
    return network.inputs.read(frame, None if removed_too else network.in_use)


def answerable(
    codes: Codes, values: list[np.ndarray | None], count: int, fill_gaps: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Which rows get an answer, and which have a gap or an unseen state."""
    some, every = np.zeros(count, bool), np.ones(count, bool)
    for code, own in zip(codes, values, strict=True):
        if own is not None:
            unknown = code.unknown(own)
            some |= unknown
            every &= unknown
    return ~every if fill_gaps else ~some, some


def make_lesson(network: Network, frame: pd.DataFrame) -> Lesson:
    """Rows come in the order of their identities, so sorting the table changes nothing."""
    design = network.design
    inputs = read_inputs(network, frame, removed_too=True)
    usable = answerable(network.inputs, inputs, len(frame), design.rows.fill_gaps)[0]
    codes = network.outputs if design.outputs else Codes(())
    targets = [code.read(frame[column_name(frame, code.name)]) for code in codes]
    for code, own in zip(codes, targets, strict=True):
        usable &= ~code.unknown(own)
    order = np.argsort(frame.index.to_numpy(), kind="stable")
    roles = np.where(usable, network.split.roles_in(frame), Role.NEW)[order]

    def coded(positions: np.ndarray) -> Rows:
        importance = np.ones(len(positions))
        for code, own in zip(codes, targets, strict=True):
            if design.training.balance and isinstance(code, StateCode):
                importance /= np.maximum(code.counts, 1)[own[positions].astype(int)]
        return rows_of(network.inputs.encode(inputs, positions), codes.encode(targets, positions), importance)

    positions = order[roles == Role.TRAINING]
    if not len(positions):
        raise UserError(tr("No row can train: each lacks an output or its inputs."))
    return Lesson(coded(positions), coded(order[roles == Role.VALIDATION]), positions, fingerprint(network, frame))
