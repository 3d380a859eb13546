"""The loss of a block of rows, with its first and second derivatives by the output signals.

Each loss leaves the first derivatives in `deltas`. The second derivatives of a field are the sum, over its signals k,
of bends[k] * v * vᵀ, where v is the unit vector k minus `pivots`. Each returns the loss and the rows' score.
For cross-entropy a class's target may lie between -1 and 1, where it stands for a probability between 0 and 1.
"""

import math
from typing import Any

import numpy as np

from neuropro.engine.kernels.jit import inline
from neuropro.engine.kernels.lanes import Lanes, larger, load, magnitude, root, smaller, store, zeros
from neuropro.engine.kernels.layout import DISTANCE, LEAD, Scratch

_EXP_TERMS = np.array([1 / math.factorial(power) for power in range(14, -1, -1)])
_LOG_TERMS = 1 / np.arange(17.0, 0, -2)


@inline
def decay(x: Lanes) -> Lanes:
    """exp(-x) for x >= 0, to 14 digits: the series for x / 64, squared six times."""
    small = smaller(x, 40.0) * (-1 / 64)
    series = zeros()
    for term in _EXP_TERMS:
        series = series * small + term
    for _ in range(6):
        series = series * series
    return series


@inline
def _log(x: Lanes, roots: int) -> Lanes:
    """ln(x) for x >= 1, where so many square roots bring x below 1.5."""
    scale = 2.0
    for _ in range(roots):
        x = root(x)
        scale *= 2
    ratio = (x - 1.0) / (x + 1.0)
    square = ratio * ratio
    series = zeros()
    for term in _LOG_TERMS:
        series = series * square + term
    return scale * ratio * series


@inline
def _single(head: Any, room: Scratch, slot: int, target: Lanes, share: Lanes) -> tuple[Lanes, Lanes]:
    """A number, or two classes on one signal, which stands for y and -y."""
    output = load(room.signals, slot, 0)
    if head.kind == DISTANCE:
        error = output - target
        excess = error - larger(smaller(error, head.aim), -head.aim)
        loss, delta = head.gain * excess * excess, 2 * head.gain * excess
        bend = 2 * head.gain * (magnitude(error) > head.aim - 1e-300)
        short = larger(magnitude(error) - head.limit, 0.0)
    else:
        lead = 2.0 * target * output
        short = larger(head.limit - lead, 0.0)
        if head.kind == LEAD:
            excess = larger(head.aim - lead, 0.0)
            loss, delta, bend = excess * excess, -4.0 * target * excess, 8.0 * (excess > 0.0)
        else:
            logit, chance = 2 * head.gain * output, 0.5 + 0.5 * target
            odds = decay(magnitude(logit))
            lesser = odds / (1.0 + odds)
            loss = larger(logit, 0.0) - chance * logit + _log(1.0 + odds, 1)
            delta = 2 * head.gain * (lesser + ((logit > 0.0) * (1.0 - 2.0 * lesser) - chance))
            bend = 4 * head.gain**2 * lesser * (1.0 - lesser)
    store(room.deltas, slot, 0, share * delta)
    store(room.bends, slot, 0, share * bend)
    return loss, short * short


@inline
def _truth(head: Any, target: Lanes) -> Lanes:
    """For a lead, the other classes' targets may be 0 as well as -1, as logistic outputs need."""
    return zeros() + (target > 0.0) if head.kind == LEAD else 0.5 + 0.5 * target


@inline
def _several(head: Any, room: Scratch, slot: int, targets: np.ndarray, row: int, share: Lanes) -> tuple[Lanes, Lanes]:
    """One signal for each class. Every rival that comes too close adds its squared shortfall."""
    right, top = zeros(), load(room.signals, slot, 0)
    for k in range(head.count):
        output = load(room.signals, slot + k, 0)
        right += output * _truth(head, load(targets, head.first + k, row))
        top = larger(top, output)
    loss, score, pull = zeros(), zeros(), zeros()
    for k in range(head.count):
        output = load(room.signals, slot + k, 0)
        rival = 1.0 - (load(targets, head.first + k, row) > 0.0)
        short = rival * larger(head.limit - (right - output), 0.0)
        score += short * short
        if head.kind == LEAD:
            part = rival * larger(head.aim - (right - output), 0.0)
            loss += part * part
        else:
            part = decay(head.gain * (top - output))
        pull += part
        store(room.deltas, slot + k, 0, part)
    if head.kind != LEAD:
        loss = head.gain * (top - right) + _log(pull, 4)
        pull = 1.0 / pull
    for k in range(head.count):
        truth = _truth(head, load(targets, head.first + k, row))
        part = load(room.deltas, slot + k, 0)
        if head.kind == LEAD:
            delta, bend, pivot = 2.0 * (part - truth * pull), 2.0 * (part > 0.0), truth
        else:
            pivot = part * pull
            delta, bend = head.gain * (pivot - truth), head.gain**2 * pivot
        store(room.deltas, slot + k, 0, share * delta)
        store(room.bends, slot + k, 0, share * bend)
        store(room.pivots, slot + k, 0, pivot)
    return loss, score


@inline
def block_loss(heads: np.ndarray, room: Scratch, targets: np.ndarray, row: int, share: Lanes) -> tuple[Lanes, Lanes]:
    loss, score = zeros(), zeros()
    for index in range(len(heads)):
        head = heads[index]
        slot = len(room.signals) - len(targets) + head.first
        if head.count == 1:
            part, short = _single(head, room, slot, load(targets, head.first, row), share)
        else:
            part, short = _several(head, room, slot, targets, row, share)
        loss += part
        score += short
    return loss, score
