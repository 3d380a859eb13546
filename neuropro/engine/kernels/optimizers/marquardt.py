"""Levenberg-Marquardt. The damping falls while whole steps succeed, and rises when the line search cuts one short."""

import numpy as np

from neuropro.engine.kernels.algebra import copy, dot, solve
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import Walk


@kernel
def aim(walk: Walk) -> tuple[float, float]:
    now, matrix = walk.gauges[0], walk.memory
    size = len(walk.weights)
    if now.age == 0:
        trace = 0.0
        for k in range(size):
            trace += matrix[k, k]
        now.memo = 0.1 * trace / size + np.sqrt(dot(walk.downhill, walk.downhill))
    elif now.step < 1:
        now.memo *= min(2 / now.step, 10.0)
    elif now.fall > -0.25 * dot(walk.origin_gradient, walk.direction):
        now.memo = max(now.memo / 3, 1e-15)
    for k in range(size):
        matrix[k, k] += now.memo
        for j in range(k):
            matrix[k, j] *= walk.free[k] * walk.free[j]
    copy(walk.direction, walk.downhill)
    solve(matrix, walk.direction)
    return 1.0, np.inf
