"""The forward and backward passes, fused over blocks of rows that stay in the cache. A removed weight costs nothing."""

import numpy as np

from neuropro.engine.kernels.algebra import add_products
from neuropro.engine.kernels.jit import inline, kernel
from neuropro.engine.kernels.lanes import (
    NARROW,
    folded,
    load,
    load_narrow,
    magnitude,
    root,
    store,
    total,
    zeros,
    zeros_narrow,
)
from neuropro.engine.kernels.layout import BATCH, LANES, LINEAR, LOGISTIC, SOFTSIGN, Rows, Scratch, Wiring
from neuropro.engine.kernels.losses import block_loss, decay
from neuropro.engine.kernels.sums import add_gradient, sum_deltas, sum_signals


@inline
def _forward(wiring: Wiring, weights: np.ndarray, inputs: np.ndarray, row: int, room: Scratch) -> None:
    for index in range(len(wiring.feeds)):
        store(room.signals, 1 + index, 0, load(inputs, wiring.feeds[index], row))
    for neuron in range(len(wiring.shapes)):
        level = sum_signals(wiring, weights, room.signals, neuron)
        shape = wiring.shapes[neuron]
        slot = 1 + len(wiring.feeds) + neuron
        if shape.kind == SOFTSIGN:
            shrink = 1.0 / (shape.c + magnitude(level))
            store(room.signals, slot, 0, level * shrink)
            store(room.slopes, slot, 0, shape.c * shrink * shrink)
        elif shape.kind == LINEAR:
            store(room.signals, slot, 0, shape.c * level)
            store(room.slopes, slot, 0, zeros() + shape.c)
        elif shape.kind == LOGISTIC:
            odds = decay(shape.c * magnitude(level))
            lesser = odds / (1.0 + odds)
            rise = lesser + (level > 0.0) * (1.0 - 2.0 * lesser)
            store(room.signals, slot, 0, shape.low + (1 - shape.low) * rise)
            store(room.slopes, slot, 0, (1 - shape.low) * shape.c * lesser * (1.0 - lesser))
        else:
            store(room.signals, slot, 0, shape.low + (1 - shape.low) * (level > 0.0))
            store(room.slopes, slot, 0, zeros())


@inline
def _backward(wiring: Wiring, weights: np.ndarray, room: Scratch) -> None:
    """Turn derivatives by the output signals into derivatives by every neuron's weighted sum."""
    neurons = len(wiring.shapes)
    for neuron in range(neurons - 1, -1, -1):
        slot = 1 + len(wiring.feeds) + neuron
        hidden = neuron < neurons - wiring.outputs
        delta = sum_deltas(wiring, weights, room.deltas, neuron) if hidden else load(room.deltas, slot, 0)
        store(room.deltas, slot, 0, delta * load(room.slopes, slot, 0))


@kernel
def respond(wiring: Wiring, weights: np.ndarray, inputs: np.ndarray, room: Scratch, signals: np.ndarray) -> None:
    """Fill `signals` with those of the last so many slots."""
    for row in range(0, inputs.shape[1], LANES):
        _forward(wiring, weights, inputs, row, room)
        for line in range(len(signals)):
            store(signals, line, row, load(room.signals, len(room.signals) - len(signals) + line, 0))


@kernel
def sum_loss(
    wiring: Wiring,
    heads: np.ndarray,
    rows: Rows,
    first: int,
    last: int,
    room: Scratch,
    weights: np.ndarray,
    gradient: np.ndarray,
) -> tuple[float, float, float]:
    """The loss, the score and the solved rows in a range of rows; and the gradient, unless that array is empty."""
    for k in range(len(gradient)):
        store(room.sums, 0, k * NARROW, zeros_narrow())
    losses, scores, solved = zeros_narrow(), zeros_narrow(), zeros_narrow()
    for row in range(first, last, LANES):
        _forward(wiring, weights, rows.inputs, row, room)
        share = load(rows.shares, 0, row)
        loss, score = block_loss(heads, room, rows.targets, row, share)
        losses = folded(losses, share * loss)
        scores = folded(scores, share * score)
        solved = folded(solved, (share > 0.0) * (1.0 - (score > 0.0)))
        if len(gradient) and total(share * loss) != 0:
            _backward(wiring, weights, room)
            add_gradient(wiring, room)
    for k in range(len(gradient)):
        gradient[k] = total(load_narrow(room.sums, 0, k * NARROW))
    return total(losses), total(scores), total(solved)


@kernel
def sum_curvature(
    wiring: Wiring,
    heads: np.ndarray,
    rows: Rows,
    first: int,
    last: int,
    stride: int,
    room: Scratch,
    weights: np.ndarray,
    jacobian: np.ndarray,
    matrix: np.ndarray,
) -> None:
    """Add the Gauss-Newton matrix of a range of rows to the lower half of `matrix`; to one line, its diagonal.

    Only every `stride`th pair of a block and an output is taken, and counts that many times.
    """
    base = len(room.signals) - wiring.outputs
    filled = 0
    for row in range(first, last, LANES):
        if (-(row // LANES)) % stride >= wiring.outputs:
            continue
        _forward(wiring, weights, rows.inputs, row, room)
        block_loss(heads, room, rows.targets, row, stride * load(rows.shares, 0, row))
        for index in range(len(heads)):
            head = heads[index]
            for output in range(head.first, head.first + head.count):
                reach = root(load(room.bends, base + output, 0))
                if (row // LANES + output) % stride or total(reach) == 0:
                    continue
                for other in range(wiring.outputs):
                    unit = zeros() + (1.0 if other == output else 0.0)
                    if head.count > 1 and head.first <= other < head.first + head.count:
                        unit = unit - load(room.pivots, base + other, 0)
                    store(room.deltas, base + other, 0, reach * unit)
                _backward(wiring, weights, room)
                for k in range(len(weights)):
                    column = load(room.deltas, wiring.target[k], 0) * load(room.signals, wiring.source[k], 0)
                    if len(matrix) == 1:
                        matrix[0, k] += total(column * column)
                    else:
                        store(jacobian, k, filled, column)
                filled = (filled + LANES) % BATCH
                if filled == 0 and len(matrix) > 1:
                    add_products(jacobian, BATCH, len(weights), matrix)
    if filled and len(matrix) > 1:
        add_products(jacobian, filled, len(weights), matrix)
