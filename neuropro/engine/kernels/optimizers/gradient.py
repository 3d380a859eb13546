"""Gradient descent."""

import numpy as np

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import Walk


@kernel
def first_step(walk: Walk) -> float:
    """A step that would gain as much as the last one did (Nocedal and Wright, eq. 3.60), but no leap."""
    length = np.sqrt(dot(walk.direction, walk.direction))
    fall, slope = walk.gauges[0].fall, dot(walk.direction, walk.downhill)
    return min(2 * fall / slope, 1 / length) if fall > 0 and slope > 0 else 0.02 / length


@kernel
def aim(walk: Walk) -> tuple[float, float]:
    copy(walk.direction, walk.downhill)
    return first_step(walk), 0.5
