"""Conjugate gradients, after Polak and Ribière, with Powell's restart (Nocedal and Wright, eqs. 5.44 and 5.45)."""

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import State
from neuropro.engine.kernels.optimizers.gradient import first_step

SLOPE_RATIO = 0.2  # directions stay conjugate only if each search ends near its minimum


@kernel
def choose_direction(state: State) -> tuple[float, float]:
    """d = -g + β d, where β = max(0, g·(g - g′) / g′·g′), and g′ is the gradient before."""
    downhill, previous = state.downhill, state.memory[0]
    beta = 0.0
    if state.scalars[0].age:
        beta = max(0.0, (dot(downhill, downhill) - dot(downhill, previous)) / dot(previous, previous))
    for k in range(len(downhill)):
        state.direction[k] = downhill[k] + beta * state.direction[k] * state.free[k]
    copy(previous, downhill)
    return first_step(state), SLOPE_RATIO
