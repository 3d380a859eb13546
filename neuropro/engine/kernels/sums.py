"""The weighted sums that take nearly all the time.

A lone neuron loads a signal for every product. Where a layer is whole, two neurons share each load, which is what
lets the processor's multipliers keep busy; they take as much of a block at a time as fits its registers.
"""

from typing import Any

import numpy as np

from neuropro.engine.kernels.jit import inline
from neuropro.engine.kernels.lanes import (
    NARROW,
    PART,
    Lanes,
    folded,
    load,
    load_narrow,
    load_part,
    store,
    zeros,
    zeros_part,
)
from neuropro.engine.kernels.layout import ALONE, FIRST, LANES, SECOND, Scratch, Wiring

_signed: Any = np.int64  # one type for every call, which numba would otherwise compile apart
_unsigned: Any = np.uint64  # an index that need not be tested for counting from the end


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
def _pair(weights: np.ndarray, step: int, apart: int, lines: np.ndarray, run: range, slot: int, bias: int) -> None:
    """The sums of a run of lines, into two from `slot` on.

    A neuron's weights lie `step` apart, and the second's `apart` from the first's. `bias` is 1 if each has one more.
    """
    for part in range(0, LANES, PART):
        a = b = zeros_part()
        k = _unsigned(0)
        for source in run:
            line = load_part(lines, source, part)
            a, b = a + weights[k] * line, b + weights[k + _unsigned(apart)] * line
            k += _unsigned(step)
        if bias:
            a, b = a + weights[k], b + weights[k + _unsigned(apart)]
        store(lines, slot, part, a)
        store(lines, slot + 1, part, b)


@inline
def _run_of(slots: np.ndarray, first: int, count: int) -> range:
    return range(_signed(slots[first]), _signed(slots[first]) + count)


@inline
def sum_signals(wiring: Wiring, weights: np.ndarray, signals: np.ndarray, neuron: int) -> Lanes:
    """For neurons taken in rising order."""
    first, last, slot = wiring.start[neuron], wiring.start[neuron + 1], 1 + len(wiring.feeds) + neuron
    if wiring.pairs[neuron] == ALONE:
        return _alone(weights, first, last, None, wiring.source, signals)
    if wiring.pairs[neuron] == FIRST:
        count = _signed(last - first)
        _pair(weights[first:], 1, count, signals, _run_of(wiring.source, first, count - 1), slot, _signed(1))
    return load(signals, slot, 0)


@inline
def sum_deltas(wiring: Wiring, weights: np.ndarray, deltas: np.ndarray, neuron: int) -> Lanes:
    """For neurons taken in falling order."""
    place, slot, start = wiring.read_pairs[neuron], 1 + len(wiring.feeds) + neuron, wiring.reader_start
    if place == ALONE:
        return _alone(weights, start[neuron], start[neuron + 1], wiring.readers, wiring.target, deltas)
    if place == SECOND:
        first = wiring.readers[start[neuron - 1]]
        run = _run_of(wiring.target, first, _signed(start[neuron] - start[neuron - 1]))
        reader = run.start - 1 - len(wiring.feeds)
        step = _signed(wiring.start[reader + 1] - wiring.start[reader])
        _pair(weights[first:], step, 1, deltas, run, slot - 1, _signed(0))
    return load(deltas, slot, 0)


@inline
def _add(sums: np.ndarray, k: int, products: Lanes) -> None:
    store(sums, 0, k * NARROW, folded(load_narrow(sums, 0, k * NARROW), products))


@inline
def add_gradient(wiring: Wiring, room: Scratch) -> None:
    for neuron in range(len(wiring.shapes)):
        first, last, slot = wiring.start[neuron], wiring.start[neuron + 1], 1 + len(wiring.feeds) + neuron
        if wiring.pairs[neuron] == ALONE:
            delta = load(room.deltas, slot, 0)
            for k in range(first, last):
                _add(room.sums, k, delta * load(room.signals, wiring.source[k], 0))
        elif wiring.pairs[neuron] == FIRST:
            apart = _signed(last - first)
            for part in range(0, LANES, PART):
                a, b = load_part(room.deltas, slot, part), load_part(room.deltas, slot + 1, part)
                k = _signed(first)
                for source in _run_of(wiring.source, first, apart - 1):
                    line = load_part(room.signals, source, part)
                    _add(room.sums, k, a * line)
                    _add(room.sums, k + apart, b * line)
                    k += 1
                _add(room.sums, k, a)
                _add(room.sums, k + apart, b)
