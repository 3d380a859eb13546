"""Modified ParTan: each descent step is followed by a search along the line from the point before the last."""

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import Walk
from neuropro.engine.kernels.optimizers.gradient import first_step


@kernel
def aim(walk: Walk) -> tuple[float, float]:
    now = walk.gauges[0]
    earlier, latest = walk.memory[0], walk.memory[1]
    if now.age >= 2 and now.age % 2 == 0:
        for k in range(len(earlier)):
            walk.direction[k] = (walk.weights[k] - earlier[k]) * walk.free[k]
        if dot(walk.direction, walk.downhill) > 0:
            return first_step(walk), 0.1
        now.age = 0
    copy(earlier, latest)
    copy(latest, walk.weights)
    copy(walk.direction, walk.downhill)
    return first_step(walk), 0.1
