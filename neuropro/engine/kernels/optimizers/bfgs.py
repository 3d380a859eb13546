"""BFGS, with the whole inverse Hessian in memory, and three spare lines after it."""

import numpy as np

from neuropro.engine.kernels.algebra import dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import Walk
from neuropro.engine.kernels.optimizers import gradient


@kernel
def last_step(walk: Walk, move: np.ndarray, change: np.ndarray) -> float:
    """Fill in the last move and the change of gradient along it. Returns their product, or 0 if it is of no use."""
    for k in range(len(move)):
        move[k] = walk.weights[k] - walk.origin[k]
        change[k] = walk.gradient[k] - walk.origin_gradient[k] if move[k] != 0 else 0.0
    bend = dot(move, change)
    return bend if bend > 1e-10 * np.sqrt(dot(move, move) * dot(change, change)) else 0.0


@kernel
def aim(walk: Walk) -> tuple[float, float]:
    now = walk.gauges[0]
    size = len(walk.weights)
    inverse, move, change, image = walk.memory, walk.memory[size], walk.memory[size + 1], walk.memory[size + 2]
    bend = last_step(walk, move, change) if now.age else 0.0
    if now.age <= 1:
        if bend == 0:
            now.age = 0
            return gradient.aim(walk)
        scale = dot(move, move) / bend
        for i in range(size):
            for j in range(size):
                inverse[i, j] = scale if i == j else 0.0
    if bend > 0:
        for i in range(size):
            image[i] = dot(change, inverse[i]) / bend
        stretch = (1 + dot(change, image)) / (2 * bend)
        for i in range(size):
            image[i] = stretch * move[i] - image[i]
    for i in range(size):
        line = inverse[i]
        if bend > 0:
            along, across = move[i], image[i]
            for j in range(size):
                line[j] += along * image[j] + across * move[j]
        walk.direction[i] = dot(walk.downhill, line) * walk.free[i]
    return 1.0, 0.9
