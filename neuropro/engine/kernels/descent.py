"""The one loop under every optimizer: choose a direction, search along it, and see whether to stop."""

from collections.abc import Callable
from importlib import import_module

import numpy as np

from neuropro.engine.kernels.algebra import copy, dot
from neuropro.engine.kernels.jit import kernel, merged, shared
from neuropro.engine.kernels.layout import (
    INFINITE_STEP,
    OVERFITTING,
    RUNNING,
    SOLVED,
    STALLED,
    ZERO_STEP,
    Problem,
    Rows,
    State,
)
from neuropro.engine.kernels.line_search import line_search
from neuropro.engine.kernels.objective import curvature, evaluate, parts
from neuropro.engine.kernels.optimizers import RULES, bfgs, limited_bfgs

NOTABLE = 0.998  # of the best validation loss: a smaller gain is kept, but buys no more patience
PATIENCE_GROWTH = 1.5  # a slow descent gets half as many cycles again as led to its best
UNBOUNDED = 1e12  # the length of the weights from which they count as infinite

Rule = Callable[[Problem, Rows, State], tuple[float, float]]  # see `optimizers`


def _rules_from(place: int) -> Callable[[State], tuple[float, float]]:
    """Compiled code cannot look a function up in a table, so the table becomes a chain of tests."""
    rule = import_module(f"neuropro.engine.kernels.optimizers.{list(RULES.values())[place].module}").choose_direction
    if place == len(RULES) - 1:
        return rule
    others = _rules_from(place + 1)
    return merged(lambda state: rule(state) if state.scalars[0].method == place else others(state))


_every_rule = _rules_from(0)
_BFGS, _LIMITED_BFGS = map(list(RULES).index, ("bfgs", "limited bfgs"))


@kernel
def _choose_direction(state: State) -> tuple[float, float]:
    return _every_rule(state)


@shared
def _any_rule(problem: Problem, rows: Rows, state: State) -> tuple[float, float]:
    if state.scalars[0]["curved"]:
        curvature(problem, rows, state.weights, state.jacobian, state.memory)
    return _choose_direction(state)


@shared
def _quasi_newton(problem: Problem, rows: Rows, state: State) -> tuple[float, float]:
    """Find formula needs no other rule, and so need not wait for the others to compile."""
    whole = state.scalars[0]["method"] == _BFGS
    return bfgs.choose_direction(state) if whole else limited_bfgs.choose_direction(state)


@kernel
def _project_gradient(low: np.ndarray, high: np.ndarray, state: State) -> None:
    """The steepest descent that the bounds allow (Bertsekas, 1982): a weight that is pressed against one stays."""
    for k in range(len(low)):
        blocked = state.weights[k] <= low[k] if state.gradient[k] >= 0 else state.weights[k] >= high[k]
        state.free[k] = 0.0 if blocked else 1.0
        state.downhill[k] = -state.gradient[k] * state.free[k]


@shared
def _check_stopping(problem: Problem, validation: Rows, state: State) -> int:
    """Keep the best weights so far, and say whether training is over."""
    now = state.scalars[0]
    finished = now["solved"] >= now["enough"]
    if validation.size:
        _value, now["validation_score"], now["validation_solved"], loss = evaluate(
            problem, validation, state.weights, state.trial[:0]
        )
        finished = finished and now["validation_solved"] >= now["best_solved"]
        if loss < now["best_loss"] or finished:
            if loss < NOTABLE * now["best_loss"]:
                now["best_cycle"] = now["cycles"]
            now["best_loss"], now["best_score"], now["best_solved"] = (
                loss,
                now["validation_score"],
                now["validation_solved"],
            )
            now["kept_score"], now["kept_solved"] = now["score"], now["solved"]
            copy(state.best, state.weights)
        elif now["solved"] >= now["enough"] or now["cycles"] > now["patience"] + PATIENCE_GROWTH * now["best_cycle"]:
            return OVERFITTING
    if finished:
        return SOLVED
    if now["cycles"] % now["window"] == 0:
        if now["value"] > (1 - now["least_gain"]) * now["window_value"]:
            return STALLED
        now["window_value"] = now["value"]
    return RUNNING


@shared
def _advance(rule: Rule, problem: Problem, rows: Rows, validation: Rows, state: State, cycles: int) -> int:
    """Take up to so many steps, and say how the descent stands."""
    now = state.scalars[0]
    last = now["cycles"] + cycles
    fresh = now["value"] == np.inf
    while fresh or now["cycles"] < last:
        if fresh:
            now["value"], now["score"], now["solved"], _loss = evaluate(problem, rows, state.weights, state.gradient)
            fresh = False
        else:
            _project_gradient(problem.low, problem.high, state)
            if not 0 < dot(state.downhill, state.downhill) < np.inf:
                return ZERO_STEP if np.isfinite(now["value"]) else INFINITE_STEP
            first_step, slope_ratio = rule(problem, rows, state)
            step = line_search(problem, rows, state, first_step, slope_ratio)
            if step == 0:
                if now["age"] == 0:
                    return ZERO_STEP
                now["age"] = 0  # the optimizer starts afresh
                continue
            now["step"] = step
            now["age"] += 1
            now["cycles"] += 1
            if dot(state.weights, state.weights) > UNBOUNDED**2:
                return INFINITE_STEP
        outcome = _check_stopping(problem, validation, state)
        if outcome != RUNNING:
            return outcome
    return RUNNING


@kernel
def _advance_by_quasi_newton(problem: Problem, rows: Rows, validation: Rows, state: State, cycles: int) -> int:
    return _advance(_quasi_newton, problem, rows, validation, state, cycles)


@kernel
def _advance_by_any_rule(problem: Problem, rows: Rows, validation: Rows, state: State, cycles: int) -> int:
    return _advance(_any_rule, problem, rows, validation, state, cycles)


def advance(problem: Problem, rows: Rows, validation: Rows, state: State, cycles: int) -> int:
    """Take up to so many steps. On a large table the loop runs in Python, which spreads each pass over the cores."""
    usual = state.scalars[0]["method"] in (_BFGS, _LIMITED_BFGS)
    if len(parts(problem, rows)) > 1:
        return _advance(_quasi_newton if usual else _any_rule, problem, rows, validation, state, cycles)
    loop = _advance_by_quasi_newton if usual else _advance_by_any_rule
    return loop(problem, rows, validation, state, cycles)
