"""The one loop under every optimizer: choose a direction, search along it, and see whether to stop."""

from collections.abc import Callable
from importlib import import_module

import numpy as np
from numba.extending import register_jitable

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import OPTIONS, kernel, merged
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
from neuropro.engine.kernels.objective import curvature, evaluate, parts
from neuropro.engine.kernels.optimizers import RULES


def _rules_from(place: int) -> Callable[[Walk], tuple[float, float]]:
    """Compiled code cannot look a function up in a table, so the table becomes a chain of tests."""
    own = import_module(f"neuropro.engine.kernels.optimizers.{list(RULES.values())[place].module}").aim
    if place == len(RULES) - 1:
        return own
    others = _rules_from(place + 1)
    return merged(lambda walk: own(walk) if walk.gauges[0].method == place else others(walk))


_every_rule = _rules_from(0)


@kernel
def _aim(walk: Walk) -> tuple[float, float]:
    return _every_rule(walk)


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
            if now["curved"]:
                curvature(problem, rows, walk.weights, walk.jacobian, walk.memory)
            first, flatness = _aim(walk)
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
