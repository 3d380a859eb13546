"""BFGS (Nocedal and Wright, algorithm 6.1). The memory holds the inverse Hessian H, and three spare lines."""

import math

import numpy as np

from neuropro.engine.kernels.algebra import dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import State
from neuropro.engine.kernels.optimizers import gradient

NEWTON_STEP = 1.0
SLOPE_RATIO = 0.9  # a loose search: near the minimum, the Newton step is nearly always taken as it is
LEAST_COSINE = 1e-10  # between s and y; with less, an update would not keep H positive definite


@kernel
def secant_pair(state: State, s: np.ndarray, y: np.ndarray) -> float:
    """Fill in the last step s and the change of gradient y. Returns the curvature s·y, or 0 if it is of no use."""
    for k in range(len(s)):
        s[k] = state.weights[k] - state.previous[k]
        y[k] = state.gradient[k] - state.previous_gradient[k] if s[k] != 0 else 0.0
    curvature = dot(s, y)
    return curvature if curvature > LEAST_COSINE * math.sqrt(dot(s, s) * dot(y, y)) else 0.0


@kernel
def choose_direction(state: State) -> tuple[float, float]:
    """d = -H g, after updating H by the last step.

    The update, eq. 6.17, is written as H + s vᵀ + v sᵀ, with v = (1 + yᵀH y / s·y) s / (2 s·y) - H y / s·y, so that it
    shares one pass over H with the product.
    """
    now, size = state.scalars[0], len(state.weights)
    inverse, s, y, v = state.memory, state.memory[size], state.memory[size + 1], state.memory[size + 2]
    curvature = secant_pair(state, s, y) if now.age else 0.0
    if now.age <= 1:
        if curvature == 0:
            now.age = 0
            return gradient.choose_direction(state)
        scale = dot(s, s) / curvature  # the first H is a multiple of I: the step length of Barzilai and Borwein
        for i in range(size):
            for j in range(size):
                inverse[i, j] = scale if i == j else 0.0
    if curvature > 0:
        for i in range(size):
            v[i] = dot(y, inverse[i]) / curvature
        along_s = (1 + dot(y, v)) / (2 * curvature)
        for i in range(size):
            v[i] = along_s * s[i] - v[i]
    for i in range(size):
        line = inverse[i]
        if curvature > 0:
            s_i, v_i = s[i], v[i]
            for j in range(size):
                line[j] += s_i * v[j] + v_i * s[j]
        state.direction[i] = dot(state.downhill, line) * state.free[i]
    return NEWTON_STEP, SLOPE_RATIO
