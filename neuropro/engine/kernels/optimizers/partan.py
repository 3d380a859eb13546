"""Modified ParTan, the method of parallel tangents (Shah, Buehler and Kempthorne, 1964).

Steepest descent zigzags down a valley. The line through every other point of the zigzag runs along the valley's floor.
"""

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import State
from neuropro.engine.kernels.optimizers.gradient import first_step

SLOPE_RATIO = 0.1  # the tangents are parallel only if each search ends near its minimum


@kernel
def choose_direction(state: State) -> tuple[float, float]:
    """By turns, a gradient step, and an acceleration step away from where the last gradient step but one began."""
    now = state.scalars[0]
    earlier, latest = state.memory[0], state.memory[1]
    if now.age >= 2 and now.age % 2 == 0:
        for k in range(len(earlier)):
            state.direction[k] = (state.weights[k] - earlier[k]) * state.free[k]
        if dot(state.direction, state.downhill) > 0:
            return first_step(state), SLOPE_RATIO
        now.age = 0  # that line rises, so restart
    copy(earlier, latest)
    copy(latest, state.weights)
    copy(state.direction, state.downhill)
    return first_step(state), SLOPE_RATIO
