"""The one loop under every optimizer: choose a direction, search along it, and see whether to stop."""

import numpy as np
from numba.extending import register_jitable

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import OPTIONS, kernel
from neuropro.engine.kernels.layout import (
    INFINITE_STEP,
    OVERFITTING,
    RUNNING,
    SOLVED,
    STALLED,
    ZERO_STEP,
    Problem,
    Rows,
    Walk,
)
from neuropro.engine.kernels.line_search import line_search
from neuropro.engine.kernels.objective import evaluate, parts
from neuropro.engine.kernels.optimizers import bfgs, conjugate, gradient, limited_bfgs, marquardt, partan


@register_jitable(**OPTIONS)
def _aim(problem: Problem, rows: Rows, walk: Walk) -> tuple[float, float]:
    """Set the direction. Returns the first step to try, and how flat the line search must leave the slope."""
    method = walk.gauges[0]["method"]  # its place in training.descent.RULES
    if method == 1:
        return partan.aim(walk)
    if method == 2:
        return conjugate.aim(walk)
    if method == 3:
        return bfgs.aim(walk)
    if method == 4:
        return limited_bfgs.aim(walk)
    if method == 5:
        return marquardt.aim(problem, rows, walk)
    return gradient.aim(walk)


@kernel
def _find_downhill(low: np.ndarray, high: np.ndarray, walk: Walk) -> None:
    for k in range(len(low)):
        blocked = walk.weights[k] <= low[k] if walk.gradient[k] >= 0 else walk.weights[k] >= high[k]
        walk.free[k] = 0.0 if blocked else 1.0
        walk.downhill[k] = -walk.gradient[k] * walk.free[k]


@register_jitable(**OPTIONS)
def _watch(problem: Problem, validation: Rows, walk: Walk) -> int:
    """Keep the best weights so far, and say whether training is over."""
    now = walk.gauges[0]
    finished = now["solved"] >= now["enough"]
    if validation.size:
        _value, now["watch_score"], now["watch_solved"], loss = evaluate(
            problem, validation, walk.weights, walk.trial[:0]
        )
        finished = finished and now["watch_solved"] >= now["best_solved"]
        if loss < now["best_loss"] or finished:
            if loss < 0.998 * now["best_loss"]:
                now["best_cycle"] = now["cycles"]
            now["best_loss"], now["best_score"], now["best_solved"] = loss, now["watch_score"], now["watch_solved"]
            now["kept_score"], now["kept_solved"] = now["score"], now["solved"]
            copy(walk.best, walk.weights)
        elif now["solved"] >= now["enough"] or now["cycles"] > now["patience"] + 1.5 * now["best_cycle"]:
            return OVERFITTING
    if finished:
        return SOLVED
    if now["cycles"] % now["window"] == 0:
        if now["value"] > (1 - now["least_gain"]) * now["mark"]:
            return STALLED
        now["mark"] = now["value"]
    return RUNNING


def _advance(problem: Problem, rows: Rows, validation: Rows, walk: Walk, cycles: int) -> int:
    now = walk.gauges[0]
    last = now["cycles"] + cycles
    fresh = now["value"] == np.inf
    while fresh or now["cycles"] < last:
        if fresh:
            now["value"], now["score"], now["solved"], _loss = evaluate(problem, rows, walk.weights, walk.gradient)
            fresh = False
        else:
            _find_downhill(problem.low, problem.high, walk)
            if not 0 < dot(walk.downhill, walk.downhill) < np.inf:
                return ZERO_STEP if np.isfinite(now["value"]) else INFINITE_STEP
            first, flatness = _aim(problem, rows, walk)
            step = line_search(problem, rows, walk, first, flatness)
            if step == 0:
                if now["age"] == 0:
                    return ZERO_STEP
                now["age"] = 0  # the direction rule starts afresh
                continue
            now["step"] = step
            now["age"] += 1
            now["cycles"] += 1
            if dot(walk.weights, walk.weights) > 1e24:
                return INFINITE_STEP
        state = _watch(problem, validation, walk)
        if state != RUNNING:
            return state
    return RUNNING


_advance_compiled = kernel(_advance)


def advance(problem: Problem, rows: Rows, validation: Rows, walk: Walk, cycles: int) -> int:
    """Take up to so many steps. On a large table the loop runs in Python, which spreads each pass over the cores."""
    loop = _advance if len(parts(problem, rows)) > 1 else _advance_compiled
    return loop(problem, rows, validation, walk, cycles)
