"""The weighted sums that take nearly all the time.

A lone neuron loads a signal for every product. Where a layer is whole, two neurons share each load, which is what
lets the processor's multipliers keep busy; they take half a block at a time, to fit its sixteen registers.
"""

import numpy as np

from neuropro.engine.kernels.jit import inline
from neuropro.engine.kernels.lanes import Lanes, load, load_half, load_narrow, narrowed, store, zeros, zeros_half
from neuropro.engine.kernels.layout import ALONE, FIRST, HALF, LANES, SECOND, Scratch, Wiring


@inline
def _alone(
    weights: np.ndarray, first: int, last: int, picks: np.ndarray | None, slots: np.ndarray, lines: np.ndarray
) -> Lanes:
    result = zeros()
    for at in range(first, last):
        k = at if picks is None else picks[at]
        result += weights[k] * load(lines, slots[k], 0)
    return result


@inline
def _pair(
    weights: np.ndarray,
    first: int,
    last: int,
    picks: np.ndarray | None,
    slots: np.ndarray,
    lines: np.ndarray,
    apart: int,
    slot: int,
) -> None:
    """Into two lines from `slot` on. The second's weights lie `apart` from the first's."""
    second = weights[apart:]
    for half in range(0, LANES, HALF):
        a = b = zeros_half()
        for at in range(first, last):
            k = at if picks is None else picks[at]
            line = load_half(lines, slots[k], half)
            a, b = a + weights[k] * line, b + second[k] * line
        store(lines, slot, half, a)
        store(lines, slot + 1, half, b)


@inline
def sum_signals(wiring: Wiring, weights: np.ndarray, signals: np.ndarray, neuron: int) -> Lanes:
    """For neurons taken in rising order."""
    first, last, slot = wiring.start[neuron], wiring.start[neuron + 1], 1 + len(wiring.feeds) + neuron
    if wiring.pairs[neuron] == ALONE:
        return _alone(weights, first, last, None, wiring.source, signals)
    if wiring.pairs[neuron] == FIRST:
        _pair(weights, first, last, None, wiring.source, signals, last - first, slot)
    return load(signals, slot, 0)


@inline
def sum_deltas(wiring: Wiring, weights: np.ndarray, deltas: np.ndarray, neuron: int) -> Lanes:
    """For neurons taken in falling order."""
    place, slot, start = wiring.read_pairs[neuron], 1 + len(wiring.feeds) + neuron, wiring.reader_start
    if place == ALONE:
        return _alone(weights, start[neuron], start[neuron + 1], wiring.readers, wiring.target, deltas)
    if place == SECOND:
        _pair(weights, start[neuron - 1], start[neuron], wiring.readers, wiring.target, deltas, 1, slot - 1)
    return load(deltas, slot, 0)


@inline
def _add(sums: np.ndarray, k: int, products: Lanes) -> None:
    store(sums, k, 0, load_narrow(sums, k, 0) + narrowed(products))


@inline
def add_gradient(wiring: Wiring, room: Scratch) -> None:
    for neuron in range(len(wiring.shapes)):
        first, last, slot = wiring.start[neuron], wiring.start[neuron + 1], 1 + len(wiring.feeds) + neuron
        if wiring.pairs[neuron] == ALONE:
            delta = load(room.deltas, slot, 0)
            for k in range(first, last):
                _add(room.sums, k, delta * load(room.signals, wiring.source[k], 0))
        elif wiring.pairs[neuron] == FIRST:
            apart = last - first
            for half in range(0, LANES, HALF):
                a, b = load_half(room.deltas, slot, half), load_half(room.deltas, slot + 1, half)
                for k in range(first, last):
                    line = load_half(room.signals, wiring.source[k], half)
                    _add(room.sums, k, a * line)
                    _add(room.sums, k + apart, b * line)
