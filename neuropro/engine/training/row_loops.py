"""The compiled loops of the row-by-row rules. Each takes some rows, one to a line, and changes weights in place."""

import numpy as np

from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import LINEAR, Wiring


@kernel
def backpropagate(
    wiring: Wiring,
    weights: np.ndarray,
    speeds: np.ndarray,
    limits: np.ndarray,
    rows: np.ndarray,
    targets: np.ndarray,
    importance: np.ndarray,
    epochs: int,
    rate: float,
    momentum: float,
    decay: float,
    room: np.ndarray,
) -> None:
    """Δw = rate·δ·x + momentum·Δw, which descends on half the squared error. `room` has three lines, by slot."""
    signals, slopes, deltas = room[0], room[1], room[2]
    first, last = 1 + len(wiring.feeds), len(signals) - wiring.outputs
    signals[0] = 1.0
    for turn in range(epochs * len(rows)):
        row = turn % len(rows)
        for index in range(len(wiring.feeds)):
            signals[1 + index] = rows[row, wiring.feeds[index]]
        for neuron in range(len(wiring.shapes)):
            level, shape, slot = 0.0, wiring.shapes[neuron], first + neuron
            for k in range(wiring.start[neuron], wiring.start[neuron + 1]):
                level += weights[k] * signals[wiring.source[k]]
            if shape.kind == LINEAR:
                signals[slot], slopes[slot] = shape.c * level, shape.c
            else:
                rise = 1 / (1 + np.exp(-shape.c * level))
                signals[slot] = shape.low + (1 - shape.low) * rise
                slopes[slot] = (1 - shape.low) * shape.c * rise * (1 - rise)
            deltas[slot] = importance[row] * (targets[row, slot - last] - signals[slot]) if slot >= last else 0.0
        for neuron in range(len(wiring.shapes) - 1, -1, -1):
            delta = deltas[first + neuron] * slopes[first + neuron]
            for k in range(wiring.start[neuron], wiring.start[neuron + 1]):
                source = wiring.source[k]
                deltas[source] += weights[k] * delta
                speeds[k] = momentum * speeds[k] + rate * (delta * signals[source] - decay * weights[k])
                weights[k] = min(max(weights[k] + speeds[k], limits[0, k]), limits[1, k])


@kernel
def correct(
    weights: np.ndarray,
    free: np.ndarray,
    rows: np.ndarray,
    targets: np.ndarray,
    rates: np.ndarray,
    jumps: np.ndarray,
    margins: np.ndarray,
) -> int:
    """w += rate·x·(t - y) wherever a neuron is wrong. Returns how many times one was.

    A neuron with a jump has a threshold: t - y is ± the jump, unless its sum is past the margin on the right side.
    Without one, y is the sum itself, and the margin is the error that is let pass.
    """
    wrong = 0
    for row in range(len(rows)):
        for neuron in range(len(weights)):
            level = 0.0
            for k in range(rows.shape[1]):
                level += weights[neuron, k] * rows[row, k]
            if jumps[neuron]:
                side = 1.0 if targets[row, neuron] > 0 else -1.0
                error = side * jumps[neuron] * (side * level <= margins[neuron])
            else:
                error = targets[row, neuron] - level
                error *= abs(error) > margins[neuron]
            if error:
                wrong += 1
                for k in range(rows.shape[1]):
                    weights[neuron, k] += rates[row] * error * rows[row, k] * free[neuron, k]
    return wrong


@kernel
def compete(
    instars: np.ndarray,
    outstars: np.ndarray,
    rows: np.ndarray,
    targets: np.ndarray,
    classes: np.ndarray,
    count: int,
    rate: float,
    outstar_rate: float,
    wins: np.ndarray,
    conscience: bool,
    winners: np.ndarray,
) -> None:
    """The instar with the largest w·x moves to the row and is rescaled; its outstar moves to the row's targets.

    Neurons are dealt to the `count` classes in turn, and only those of the row's own class take part.
    """
    total = wins.sum()
    for row in range(len(rows)):
        best, winner = -np.inf, classes[row]
        for neuron in range(classes[row], len(instars), count):
            if conscience and wins[neuron] > 1 + 1.5 * (total + row) / len(instars):
                continue
            level = 0.0
            for k in range(rows.shape[1]):
                level += instars[neuron, k] * rows[row, k]
            if level > best:
                best, winner = level, neuron
        wins[winner] += 1
        winners[row], length = winner, 0.0
        for k in range(rows.shape[1]):
            instars[winner, k] += rate * (rows[row, k] - instars[winner, k])
            length += instars[winner, k] ** 2
        for k in range(rows.shape[1]):
            instars[winner, k] /= np.sqrt(length) if length else 1.0
        for k in range(targets.shape[1]):
            outstars[winner, k] += outstar_rate * (targets[row, k] - outstars[winner, k])
