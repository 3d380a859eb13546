"""Binarizing an equation's numbers: one by one, with the others making up for each, as in Optimal Brain Surgeon."""

import math

import numpy as np

from neuropro.engine.kernels.algebra import invert
from neuropro.engine.kernels.jit import kernel
from neuropro.engine.kernels.tape import moved

SURE = 3.0  # nats by which a round value leads the next best, for the rounding to go on without a refit


@kernel
def round_numbers(
    numbers: np.ndarray,
    lines: np.ndarray,
    scales: np.ndarray,
    curvature: np.ndarray,
    variance: float,
    rounds: np.ndarray,
    savings: np.ndarray,
    vaguest: np.ndarray,
    most: int,
) -> float:
    """Round up to `most` numbers, the surest first, and hold them by a line of -1. Returns the nats saved.

    `savings[k, v]` is what number k saves as `rounds[v]`; that must outweigh the likelihood lost. A number whose
    standard error is above `vaguest[k]` of itself can only become 0. `curvature` is used up.
    """
    for i in range(len(curvature)):
        curvature[i, i] = curvature[i, i] * (1 + 1e-11) + 1e-100
    invert(curvature)
    saved = 0.0
    for done in range(most):
        chosen, choice, lead, shift = -1, 0, -1.0, 0.0
        for k in range(len(numbers)):
            if lines[k] < 0:
                continue
            spread = variance * max(curvature[lines[k], lines[k]], 1e-300)
            best, second, index, distance = -np.inf, -np.inf, 0, 0.0
            for v in range(len(rounds) if spread < (vaguest[k] * numbers[k]) ** 2 else 1):
                if savings[k, v] > 0:
                    gap = rounds[v] - numbers[k]
                    if scales[k] and rounds[v] * numbers[k] > 0:
                        gap = numbers[k] * math.log(rounds[v] / numbers[k])
                    gain = savings[k, v] - gap * gap / (2 * spread)
                    second = max(second, min(best, gain))
                    if gain > best:
                        best, index, distance = gain, v, gap
            margin = best - max(second, 0.0) + min(max(-second, 0.0), SURE)
            if best > 0 and margin > lead:
                chosen, choice, lead, shift = k, index, margin, distance
        if chosen < 0 or (done and lead < SURE):
            break
        line, lines[chosen] = lines[chosen], -1
        pivot = max(curvature[line, line], 1e-300)
        for k in range(len(numbers)):
            if lines[k] >= 0:
                share = curvature[lines[k], line] / pivot
                numbers[k] = moved(numbers[k], share * shift, scales[k])
                for j in range(len(curvature)):
                    curvature[lines[k], j] -= share * curvature[line, j]
        numbers[chosen] = rounds[choice]
        saved += savings[chosen, choice]
        if lead < SURE:
            break
    return saved
