"""Conjugate gradients, after Polak and Ribière."""

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import Walk
from neuropro.engine.kernels.optimizers.gradient import first_step


@kernel
def aim(walk: Walk) -> tuple[float, float]:
    before = walk.memory[0]
    carry = 0.0
    if walk.gauges[0].age:
        carry = max(0.0, (dot(walk.downhill, walk.downhill) - dot(walk.downhill, before)) / dot(before, before))
    for k in range(len(before)):
        walk.direction[k] = walk.downhill[k] + carry * walk.direction[k] * walk.free[k]
    copy(before, walk.downhill)
    return first_step(walk), 0.2
