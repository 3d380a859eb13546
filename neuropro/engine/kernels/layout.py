"""What the kernels work on: plain arrays in named tuples. Kernels check no index, so only the engine builds these."""

from typing import NamedTuple

import numpy as np

LANES = 32  # rows that pass through the network together, held in vector registers
WIDEST = 8  # the most numbers that any processor holds in one register
BATCH = 8 * LANES  # Jacobian columns that are gathered before they are multiplied

LINEAR, SOFTSIGN, LOGISTIC, THRESHOLD = range(4)  # a neuron's function
DISTANCE, LEAD, ENTROPY = range(3)  # an output field's loss
FIRST, SECOND, ALONE = range(3)  # a neuron's place in a pair
RUNNING, SOLVED, STALLED, ZERO_STEP, INFINITE_STEP, OVERFITTING = range(6)  # how a descent stands

SHAPE = np.dtype([("kind", "i8"), ("c", "f8"), ("low", "f8")])
# One for each output field. `limit` is the tolerance or the lead that solves a row; the loss aims a little past it.
HEAD = np.dtype([("kind", "i8"), ("first", "i8"), ("count", "i8"), ("aim", "f8"), ("limit", "f8"), ("gain", "f8")])
SCALARS = np.dtype(  # the single numbers of an optimizer's state
    [
        ("method", "i8"),  # the optimizer's place in its table
        ("curved", "i8"),  # whether it needs the Gauss-Newton matrix
        ("cycles", "i8"),
        ("age", "i8"),  # steps since the optimizer last restarted
        ("value", "f8"),  # of the objective, at the present weights
        ("score", "f8"),  # the classic score there
        ("solved", "f8"),  # and the rows that are solved
        ("step", "f8"),  # the last step's length, in units of its direction
        ("decrease", "f8"),  # of the objective, in the last step
        ("damping", "f8"),  # of Levenberg-Marquardt
        # When to stop.
        ("enough", "f8"),  # solved rows
        ("window", "i8"),  # cycles, in which the objective must fall...
        ("least_gain", "f8"),  # ...by this share...
        ("window_value", "f8"),  # ...of its value when the window began
        ("patience", "i8"),  # cycles without a better validation loss
        # The validation rows now, and at the weights that did best on them.
        ("validation_score", "f8"),
        ("validation_solved", "f8"),
        ("best_cycle", "i8"),
        ("best_loss", "f8"),
        ("best_score", "f8"),
        ("best_solved", "f8"),
        ("kept_score", "f8"),  # the training rows at those weights
        ("kept_solved", "f8"),
    ]
)


class Wiring(NamedTuple):
    """What is left of a network. Slot 0 holds ones, for the biases; then come the inputs in use, then the neurons."""

    feeds: np.ndarray  # the input signal for each input slot
    start: np.ndarray  # neuron n has the weights start[n]:start[n + 1]
    source: np.ndarray  # the slot that each weight reads
    target: np.ndarray  # the slot that each weight feeds
    reader_start: np.ndarray  # neuron n is read by the weights readers[reader_start[n]:reader_start[n + 1]]
    readers: np.ndarray
    pairs: np.ndarray  # for each neuron: its place in a pair of neighbours that read the same slots
    read_pairs: np.ndarray  # the same, for neighbours that are read by the same slots
    shapes: np.ndarray  # a SHAPE for each neuron
    outputs: int  # the last so many neurons


class Rows(NamedTuple):
    """Coded rows, one signal to a line, padded with zeros to whole blocks."""

    inputs: np.ndarray
    targets: np.ndarray
    shares: np.ndarray  # each row's part in the mean; they sum to 1
    size: int


class Scratch(NamedTuple):
    """Room for one block of rows, by slot."""

    signals: np.ndarray
    slopes: np.ndarray
    deltas: np.ndarray
    bends: np.ndarray  # by output: with `pivots`, the second derivatives of the loss
    pivots: np.ndarray
    sums: np.ndarray  # one line: the gradient, a register wide for each weight


class Problem(NamedTuple):
    wiring: Wiring
    heads: np.ndarray
    low: np.ndarray
    high: np.ndarray
    lasso: np.ndarray  # the penalty on a weight is lasso * sqrt(w² + softness²) + ridge * w²
    ridge: np.ndarray
    softness: float
    scratch: Scratch


class State(NamedTuple):
    """An optimizer's state. `previous` is where the last step began."""

    weights: np.ndarray
    gradient: np.ndarray
    previous: np.ndarray
    previous_gradient: np.ndarray
    trial: np.ndarray
    trial_gradient: np.ndarray
    direction: np.ndarray
    downhill: np.ndarray  # minus the gradient, but 0 where a bound blocks the way
    free: np.ndarray  # 0 where a bound blocks the way, otherwise 1
    best: np.ndarray  # the weights that did best on the validation rows
    memory: np.ndarray  # the optimizer's own
    jacobian: np.ndarray
    scalars: np.ndarray  # one SCALARS


def aligned(lines: int, width: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    room = np.zeros(lines * width + 8)
    skip = -room.__array_interface__["data"][0] % 64 // 8
    return room[skip : skip + lines * width].reshape(lines, width)


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def new_scratch(wiring: Wiring) -> Scratch:
    slots = 1 + len(wiring.feeds) + len(wiring.shapes)
    signals, slopes, deltas, bends, pivots = aligned(5 * slots, LANES).reshape(5, slots, LANES)
    signals[0] = 1.0
    return Scratch(signals, slopes, deltas, bends, pivots, aligned(1, WIDEST * len(wiring.source)))


def new_jacobian(weights: int) -> np.ndarray:
    """Whole tiles of lines, a little longer than a batch so that they do not collide in the cache."""
    return aligned(weights + 3, BATCH + 8)
