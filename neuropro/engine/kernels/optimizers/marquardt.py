"""Levenberg-Marquardt. The damping falls while whole steps succeed, and rises when the line search cuts one short."""

import math

import numpy as np

from neuropro.engine.kernels.algebra import copy, dot, solve
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import State
from neuropro.engine.kernels.optimizers.bfgs import NEWTON_STEP

ANY_SLOPE = np.inf  # the damping governs the step's length, so the line search only backtracks
FIRST_DAMPING = 0.1  # of the mean diagonal; the gradient's length is added, which bounds the first step by 1
GOOD_GAIN = 0.25  # of the decrease that the slope promised: a step that delivers so much lowers the damping
RELAXATION, MOST_TIGHTENING = 3.0, 10.0  # factors of the damping
LEAST_DAMPING = 1e-15


@kernel
def choose_direction(state: State) -> tuple[float, float]:
    """Solve (JᵀJ + λ I) d = -g over the weights that no bound holds. The memory holds the lower half of JᵀJ."""
    now, matrix, size = state.scalars[0], state.memory, len(state.weights)
    if now.age == 0:
        trace = 0.0
        for k in range(size):
            trace += matrix[k, k]
        now.damping = FIRST_DAMPING * trace / size + math.sqrt(dot(state.downhill, state.downhill))
    elif now.step < NEWTON_STEP:
        now.damping *= min(2 / now.step, MOST_TIGHTENING)
    elif now.decrease > -GOOD_GAIN * dot(state.previous_gradient, state.direction):
        now.damping = max(now.damping / RELAXATION, LEAST_DAMPING)
    for k in range(size):
        matrix[k, k] += now.damping
        for j in range(k):
            matrix[k, j] *= state.free[k] * state.free[j]
    copy(state.direction, state.downhill)
    solve(matrix, state.direction)
    return NEWTON_STEP, ANY_SLOPE
