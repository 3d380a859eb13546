"""L-BFGS, for networks too large for the whole inverse Hessian (Nocedal and Wright, algorithm 7.4).

The memory holds a ring of the last steps s, a ring of the gradient changes y, and two lines of numbers about them.
"""

from neuropro.engine.kernels.algebra import add_scaled, copy, dot
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.layout import State
from neuropro.engine.kernels.optimizers import gradient
from neuropro.engine.kernels.optimizers.bfgs import NEWTON_STEP, SLOPE_RATIO, secant_pair


@kernel
def choose_direction(state: State) -> tuple[float, float]:
    """d = -H g by the two-loop recursion, from a first H of s·y / y·y times I."""
    now, ring = state.scalars[0], len(state.memory) // 2 - 1
    s, y, curvatures, alphas = state.memory, state.memory[ring:], state.memory[2 * ring], state.memory[2 * ring + 1]
    newest = (now.age - 1) % ring
    curvatures[newest] = secant_pair(state, s[newest], y[newest]) if now.age else 0.0
    if curvatures[newest] == 0:
        now.age = 0
        return gradient.choose_direction(state)
    direction = state.direction
    copy(direction, state.downhill)
    pairs = min(now.age, ring)
    for back in range(pairs):
        i = (newest - back) % ring
        alphas[i] = dot(s[i], direction) / curvatures[i]
        add_scaled(direction, -alphas[i], y[i])
    scale = curvatures[newest] / dot(y[newest], y[newest])
    for k in range(len(direction)):
        direction[k] *= scale * state.free[k]
    for back in range(pairs - 1, -1, -1):
        i = (newest - back) % ring
        beta = dot(y[i], direction) / curvatures[i]
        add_scaled(direction, alphas[i] - beta, s[i])
    for k in range(len(direction)):
        direction[k] *= state.free[k]
    return NEWTON_STEP, SLOPE_RATIO
