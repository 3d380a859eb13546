"""Levenberg-Marquardt. The damping falls while whole steps succeed, and rises when the line search cuts one short."""

import numpy as np
from numba.extending import register_jitable

from neuropro.engine.kernels.algebra import copy, dot, solve
from neuropro.engine.kernels.jit import OPTIONS, kernel
from neuropro.engine.kernels.layout import Problem, Rows, Walk
from neuropro.engine.kernels.objective import curvature


@kernel
def _newton(walk: Walk) -> None:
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


@register_jitable(**OPTIONS)
def aim(problem: Problem, rows: Rows, walk: Walk) -> tuple[float, float]:
    curvature(problem, rows, walk.weights, walk.jacobian, walk.memory)
    _newton(walk)
    return 1.0, np.inf
