"""What the kernels work on: plain arrays in named tuples. Kernels check no index, so only the engine builds these."""

from typing import NamedTuple

import numpy as np

LANES = 32  # rows that pass through the network together, held in vector registers
HALF = LANES // 2
NARROW = 4  # the width of running sums
BATCH = 8 * LANES  # Jacobian columns that are gathered before they are multiplied

LINEAR, SOFTSIGN, LOGISTIC, THRESHOLD = range(4)  # a neuron's function
DISTANCE, LEAD, ENTROPY = range(3)  # an output field's loss
FIRST, SECOND, ALONE = range(3)  # a neuron's place in a pair
RUNNING, SOLVED, STALLED, ZERO_STEP, INFINITE_STEP, OVERFITTING = range(6)  # the state of a descent

SHAPE = np.dtype([("kind", "i8"), ("c", "f8"), ("low", "f8")])
# One for each output field. `limit` is the tolerance or the lead that solves a row; the loss aims a little past it.
HEAD = np.dtype([("kind", "i8"), ("first", "i8"), ("count", "i8"), ("aim", "f8"), ("limit", "f8"), ("gain", "f8")])
GAUGES = np.dtype(
    [(name, "i8") for name in ("method", "curved", "cycles", "age", "best_cycle", "patience", "window")]
    + [(name, "f8") for name in ("value", "score", "solved", "enough", "step", "fall", "memo", "mark", "least_gain")]
    + [(name, "f8") for name in ("watch_score", "watch_solved", "best_loss", "best_score", "best_solved")]
    + [(name, "f8") for name in ("kept_score", "kept_solved")]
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
    sums: np.ndarray  # by weight: the gradient, NARROW wide


class Problem(NamedTuple):
    wiring: Wiring
    heads: np.ndarray
    low: np.ndarray
    high: np.ndarray
    lasso: np.ndarray  # the penalty on a weight is lasso * sqrt(w² + softness²) + ridge * w²
    ridge: np.ndarray
    softness: float
    scratch: Scratch


class Walk(NamedTuple):
    """An optimizer's state. `origin` is where the last step began."""

    weights: np.ndarray
    gradient: np.ndarray
    origin: np.ndarray
    origin_gradient: np.ndarray
    trial: np.ndarray
    trial_gradient: np.ndarray
    direction: np.ndarray
    downhill: np.ndarray  # minus the gradient, but 0 where a bound blocks the way
    free: np.ndarray  # 0 where a bound blocks the way, otherwise 1
    best: np.ndarray  # the weights that did best on the validation rows
    memory: np.ndarray  # the direction rule's own
    jacobian: np.ndarray
    gauges: np.ndarray  # one GAUGES


def aligned(lines: int, width: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    room = np.zeros(lines * width + 8)
    skip = -room.ctypes.data % 64 // 8
    return room[skip : skip + lines * width].reshape(lines, width)


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def new_scratch(wiring: Wiring) -> Scratch:
    slots = 1 + len(wiring.feeds) + len(wiring.shapes)
    signals, slopes, deltas, bends, pivots = aligned(5 * slots, LANES).reshape(5, slots, LANES)
    signals[0] = 1.0
    return Scratch(signals, slopes, deltas, bends, pivots, aligned(len(wiring.source), NARROW))


def new_jacobian(weights: int) -> np.ndarray:
    """Whole tiles of lines, a little longer than a batch so that they do not collide in the cache."""
    return aligned(weights + 3, BATCH + 8)
