"""Steepest descent: d = -g."""

import math

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import State

SLOPE_RATIO = 0.5  # exact steps only make steepest descent zigzag
OPENING_MOVE, LONGEST_MOVE = 0.02, 1.0  # distances, in the weights' natural units


@kernel
def first_step(state: State) -> float:
    """A step that would gain as much as the last one did (Nocedal and Wright, eq. 3.60), but no leap."""
    length = math.sqrt(dot(state.direction, state.direction))
    decrease, slope = state.scalars[0].decrease, dot(state.direction, state.downhill)
    if decrease > 0 and slope > 0:
        return min(2 * decrease / slope, LONGEST_MOVE / length)
    return OPENING_MOVE / length


@kernel
def choose_direction(state: State) -> tuple[float, float]:
    """Straight downhill."""
    copy(state.direction, state.downhill)
    return first_step(state), SLOPE_RATIO
