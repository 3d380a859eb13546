"""The line search that every optimizer shares, along a path that bends at the bounds.

It seeks a step that meets the strong Wolfe conditions: first it brackets the minimum, then it narrows the bracket by
cubic interpolation (Nocedal and Wright, Numerical Optimization, algorithms 3.5 and 3.6).
"""

import math

import numpy as np

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel, shared
from neuropro.engine.kernels.layout import Problem, Rows, State
from neuropro.engine.kernels.objective import evaluate

SUFFICIENT_DECREASE = 1e-4  # Armijo's c₁: the share of the decrease that the slope promised which a step must deliver
MOST_TRIALS, MOST_REFINEMENTS = 24, 4  # in all; and once a lower point is in hand
LEAST_GROWTH, MOST_GROWTH = 1.5, 8.0  # of the step, while there is no bracket
CLEARANCE = 0.1  # of the bracket, kept from either end so that it always shrinks


@kernel
def _move(
    origin: np.ndarray, direction: np.ndarray, step: float, low: np.ndarray, high: np.ndarray, trial: np.ndarray
) -> None:
    for k in range(len(trial)):
        trial[k] = min(max(origin[k] + step * direction[k], low[k]), high[k])


@kernel
def _slope(at: np.ndarray, gradient: np.ndarray, direction: np.ndarray, low: np.ndarray, high: np.ndarray) -> float:
    """The directional derivative along the bent path."""
    slope = 0.0
    for k in range(len(at)):
        if (at[k] < high[k]) if direction[k] > 0 else (at[k] > low[k]):
            slope += gradient[k] * direction[k]
    return slope


@kernel
def _cubic_minimum(rise: float, near_slope: float, far_slope: float) -> float:
    """Where between 0 and 1 the cubic with these end slopes and this rise is lowest, kept away from the ends."""
    mixed = near_slope + far_slope - 3 * rise
    spread = math.sqrt(max(mixed * mixed - near_slope * far_slope, 0.0))
    place = 1 - (far_slope + spread - mixed) / (far_slope - near_slope + 2 * spread)
    return min(place, 1 - CLEARANCE) if place > CLEARANCE else CLEARANCE


@shared
def line_search(problem: Problem, rows: Rows, state: State, step: float, slope_ratio: float) -> float:
    """Move to a lower point, where the slope is at most `slope_ratio` of what it was. Returns the step, or 0."""
    now = state.scalars[0]
    first_value = now["value"]
    first_slope = _slope(state.weights, state.gradient, state.direction, problem.low, problem.high)
    if not first_slope < 0:
        return 0.0
    copy(state.previous, state.weights)
    copy(state.previous_gradient, state.gradient)
    near, near_slope = 0.0, first_slope  # the lowest point so far
    far, far_value, far_slope = np.inf, 0.0, 0.0  # a point beyond the minimum
    refinements = 0
    for _ in range(MOST_TRIALS):
        _move(state.previous, state.direction, step, problem.low, problem.high, state.trial)
        value, score, solved, _loss = evaluate(problem, rows, state.trial, state.trial_gradient)
        slope = _slope(state.trial, state.trial_gradient, state.direction, problem.low, problem.high)
        promised = dot(state.previous_gradient, state.trial) - dot(state.previous_gradient, state.previous)
        if value < now["value"] and value <= first_value + SUFFICIENT_DECREASE * promised:
            if slope * (far - near) > 0:
                far, far_value, far_slope = near, now["value"], near_slope
            near, near_slope = step, slope
            now["value"], now["score"], now["solved"] = value, score, solved
            copy(state.weights, state.trial)
            copy(state.gradient, state.trial_gradient)
            if abs(slope) <= slope_ratio * -first_slope or solved >= now["enough"]:
                break
        else:
            far, far_value, far_slope = step, value, slope
        if near > 0:
            refinements += 1
            if refinements > MOST_REFINEMENTS:
                break
        if far == np.inf:
            secant = first_slope / min(first_slope - slope, 1e-3 * first_slope)  # to where the slope would be 0
            step *= min(max(secant, LEAST_GROWTH), MOST_GROWTH)
        else:
            span = far - near
            step = near + span * _cubic_minimum(far_value - now["value"], near_slope * span, far_slope * span)
    now["decrease"] = first_value - now["value"]
    return near
