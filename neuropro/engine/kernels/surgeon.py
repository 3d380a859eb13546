"""The optimal brain surgeon (Hassibi and Stork): what it costs to force weights to given values, and how the other
weights best make up for it, both from the inverse of the curvature."""

import numpy as np

from neuropro.engine.kernels.algebra import add_scaled, copy, dot, solve
from neuropro.engine.kernels.jit import kernel


@kernel
def cut_costs(
    inverse: np.ndarray,
    shifts: np.ndarray,
    members: np.ndarray,
    starts: np.ndarray,
    block: np.ndarray,
    costs: np.ndarray,
) -> None:
    """The cost of shifting each group of weights, members[starts[g]:starts[g + 1]]. `block` is room for the largest."""
    for group in range(len(costs)):
        first, size = starts[group], starts[group + 1] - starts[group]
        for i in range(size):
            for j in range(i + 1):
                block[i, j] = inverse[members[first + i], members[first + j]]
        pulls = block[len(block) - 1][:size]
        copy(pulls, shifts[first:])
        solve(block, pulls)
        costs[group] = dot(pulls, shifts[first:]) / 2


@kernel
def cut(inverse: np.ndarray, weights: np.ndarray, index: int, value: float) -> None:
    """Force one weight to a value, adjust the others, and take it out of the inverse."""
    line, pivot = inverse[index], inverse[index, index]
    if pivot > 0:
        add_scaled(weights, (value - weights[index]) / pivot, line)
        for other in range(len(weights)):
            if other != index and line[other] != 0:
                add_scaled(inverse[other], -line[other] / pivot, line)
    for other in range(len(weights)):
        inverse[index, other] = inverse[other, index] = 0.0
    weights[index] = value


@kernel
def cut_cheapest(inverse: np.ndarray, weights: np.ndarray, allowed: np.ndarray, count: int) -> None:
    """Cut so many of the allowed weights to zero, the cheapest first, and strike them from `allowed`."""
    for _ in range(count):
        cheapest, least = -1, np.inf
        for k in range(len(weights)):
            if allowed[k] and inverse[k, k] > 0 and weights[k] ** 2 / inverse[k, k] < least:
                cheapest, least = k, weights[k] ** 2 / inverse[k, k]
        if cheapest >= 0:
            cut(inverse, weights, cheapest, 0.0)
            allowed[cheapest] = False
