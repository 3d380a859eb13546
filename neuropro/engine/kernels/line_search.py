"""The step rule that every optimizer shares: a search along the direction, bent at the bounds."""

import numpy as np
from numba.extending import register_jitable

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import OPTIONS, kernel
from neuropro.engine.kernels.layout import Problem, Rows, Walk
from neuropro.engine.kernels.objective import evaluate


@kernel
def _move(
    origin: np.ndarray, direction: np.ndarray, step: float, low: np.ndarray, high: np.ndarray, trial: np.ndarray
) -> None:
    for k in range(len(trial)):
        trial[k] = min(max(origin[k] + step * direction[k], low[k]), high[k])


@kernel
def _slope(at: np.ndarray, gradient: np.ndarray, direction: np.ndarray, low: np.ndarray, high: np.ndarray) -> float:
    slope = 0.0
    for k in range(len(at)):
        if (at[k] < high[k]) if direction[k] > 0 else (at[k] > low[k]):
            slope += gradient[k] * direction[k]
    return slope


@kernel
def _between(rise: float, near_slope: float, far_slope: float) -> float:
    """Where between 0 and 1 the cubic with these end slopes and this rise is lowest, kept away from the ends."""
    mixed = near_slope + far_slope - 3 * rise
    spread = np.sqrt(max(mixed * mixed - near_slope * far_slope, 0.0))
    place = 1 - (far_slope + spread - mixed) / (far_slope - near_slope + 2 * spread)
    return min(place, 0.9) if place > 0.1 else 0.1


@register_jitable(**OPTIONS)
def line_search(problem: Problem, rows: Rows, walk: Walk, step: float, flatness: float) -> float:
    """Move to a lower point, where the slope is at most `flatness` of what it was. Returns the step, or 0."""
    now = walk.gauges[0]
    first_value = now["value"]
    first_slope = _slope(walk.weights, walk.gradient, walk.direction, problem.low, problem.high)
    if not first_slope < 0:
        return 0.0
    copy(walk.origin, walk.weights)
    copy(walk.origin_gradient, walk.gradient)
    near, near_slope = 0.0, first_slope  # the lowest point so far
    far, far_value, far_slope = np.inf, 0.0, 0.0  # a point beyond the minimum
    refinements = 0
    for _ in range(24):
        _move(walk.origin, walk.direction, step, problem.low, problem.high, walk.trial)
        value, score, solved, _loss = evaluate(problem, rows, walk.trial, walk.trial_gradient)
        slope = _slope(walk.trial, walk.trial_gradient, walk.direction, problem.low, problem.high)
        promised = dot(walk.origin_gradient, walk.trial) - dot(walk.origin_gradient, walk.origin)
        if value < now["value"] and value <= first_value + 1e-4 * promised:
            if slope * (far - near) > 0:
                far, far_value, far_slope = near, now["value"], near_slope
            near, near_slope = step, slope
            now["value"], now["score"], now["solved"] = value, score, solved
            copy(walk.weights, walk.trial)
            copy(walk.gradient, walk.trial_gradient)
            if abs(slope) <= flatness * -first_slope or solved >= now["enough"]:
                break
        else:
            far, far_value, far_slope = step, value, slope
        if near > 0:
            refinements += 1
            if refinements > 4:
                break
        if far == np.inf:
            step *= min(max(first_slope / min(first_slope - slope, 1e-3 * first_slope), 1.5), 8.0)
        else:
            span = far - near
            step = near + span * _between(far_value - now["value"], near_slope * span, far_slope * span)
    now["fall"] = first_value - now["value"]
    return near
