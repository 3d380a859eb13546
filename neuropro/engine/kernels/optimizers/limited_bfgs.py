"""BFGS from the last few steps alone (Nocedal's two loops), for networks too large for the whole matrix.

The memory holds a ring of moves, a ring of gradient changes, and two lines of numbers about them.
"""

from neuropro.engine.kernels.algebra import add_scaled, copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import Walk
from neuropro.engine.kernels.optimizers import gradient
from neuropro.engine.kernels.optimizers.bfgs import last_step


@kernel
def aim(walk: Walk) -> tuple[float, float]:
    now = walk.gauges[0]
    ring = len(walk.memory) // 2 - 1
    moves, changes, bends, parts = walk.memory, walk.memory[ring:], walk.memory[2 * ring], walk.memory[2 * ring + 1]
    newest = (now.age - 1) % ring
    bends[newest] = last_step(walk, moves[newest], changes[newest]) if now.age else 0.0
    if bends[newest] == 0:
        now.age = 0
        return gradient.aim(walk)
    direction = walk.direction
    copy(direction, walk.downhill)
    kept = min(now.age, ring)
    for back in range(kept):
        i = (newest - back) % ring
        parts[i] = dot(moves[i], direction) / bends[i]
        add_scaled(direction, -parts[i], changes[i])
    scale = bends[newest] / dot(changes[newest], changes[newest])
    for k in range(len(direction)):
        direction[k] *= scale * walk.free[k]
    for back in range(kept - 1, -1, -1):
        i = (newest - back) % ring
        add_scaled(direction, parts[i] - dot(changes[i], direction) / bends[i], moves[i])
    for k in range(len(direction)):
        direction[k] *= walk.free[k]
    return 1.0, 0.9
