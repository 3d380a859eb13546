"""The objective's value, gradient and curvature, penalty included.

Each has two ways to sum over rows. Compiled callers make one pass. Python callers split large tables among the cores,
into parts that depend on the table alone, so the result is the same on any number of threads.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numba.extending import overload

from neuropro.engine.kernels.jit import LINKED, kernel, shared
from neuropro.engine.kernels.layout import LANES, Problem, Rows, new_jacobian, new_scratch
from neuropro.engine.kernels.passes import sum_curvature, sum_loss
from neuropro.engine.workers import each

PART = 6_000_000  # weights times rows: the least work that is worth handing to another thread
_FIRST_ROW: Any = np.intp(0)  # a plain 0 is a type of its own to numba, which would compile the kernel twice


def parts(problem: Problem, rows: Rows) -> list[tuple[int, int]]:
    blocks = rows.shares.size // LANES
    count = min(1 << (rows.size * len(problem.low) // (2 * PART)).bit_length(), 16, max(blocks, 1))
    return list(pairwise(blocks * part // count * LANES for part in range(count + 1)))


def _loss(problem: Problem, rows: Rows, weights: np.ndarray, gradient: np.ndarray) -> tuple[float, float, float]:
    def part(span: tuple[int, int]) -> tuple[tuple[float, float, float], np.ndarray]:
        partial, room = np.empty_like(gradient), new_scratch(problem.wiring)
        return sum_loss(problem.wiring, problem.heads, rows, *span, room, weights, partial), partial

    spans = parts(problem, rows)
    if len(spans) == 1:
        return sum_loss(problem.wiring, problem.heads, rows, *spans[0], problem.scratch, weights, gradient)
    tallies, gradients = zip(*each(part, spans), strict=True)
    gradient[:] = sum(gradients)
    loss, score, solved = map(sum, zip(*tallies, strict=True))
    return loss, score, solved


@overload(_loss, jit_options=LINKED, strict=False)
def _compiled_loss(problem: Any, rows: Any, weights: Any, gradient: Any) -> Callable[..., Any]:
    return lambda problem, rows, weights, gradient: sum_loss(
        problem.wiring, problem.heads, rows, _FIRST_ROW, rows.shares.size, problem.scratch, weights, gradient
    )


def _bend(problem: Problem, rows: Rows, stride: int, weights: np.ndarray, jacobian: Any, matrix: np.ndarray) -> None:
    def part(span: tuple[int, int]) -> np.ndarray:
        partial, room = np.zeros_like(matrix), new_scratch(problem.wiring)
        columns = new_jacobian(len(jacobian) - 3)
        sum_curvature(problem.wiring, problem.heads, rows, *span, stride, room, weights, columns, partial)
        return partial

    spans = parts(problem, rows)
    matrix += sum(each(part, spans)) if len(spans) > 1 else part(spans[0])


@overload(_bend, jit_options=LINKED, strict=False)
def _compiled_bend(problem: Any, rows: Any, stride: Any, weights: Any, jacobian: Any, matrix: Any) -> Any:
    return lambda problem, rows, stride, weights, jacobian, matrix: sum_curvature(
        problem.wiring,
        problem.heads,
        rows,
        _FIRST_ROW,
        rows.shares.size,
        stride,
        problem.scratch,
        weights,
        jacobian,
        matrix,
    )


@kernel
def _penalty(lasso: np.ndarray, ridge: np.ndarray, softness: float, weights: np.ndarray, gradient: np.ndarray) -> float:
    value = 0.0
    for k in range(len(lasso)):
        size = math.sqrt(weights[k] ** 2 + softness**2)
        value += lasso[k] * (size - softness) + ridge[k] * weights[k] ** 2
        if len(gradient):
            gradient[k] += (lasso[k] / size + 2 * ridge[k]) * weights[k]
    return value


@kernel
def _start_curvature(lasso: np.ndarray, ridge: np.ndarray, softness: float, weights: np.ndarray, matrix: Any) -> None:
    """The lasso counts by the parabola that touches it from above, which keeps Newton's steps short near zero."""
    for i in range(len(matrix)):
        for j in range(len(weights)):
            matrix[i, j] = 0.0
    for k in range(len(lasso)):
        matrix[k % len(matrix), k] = lasso[k] / math.sqrt(weights[k] ** 2 + softness**2) + 2 * ridge[k]


@shared
def evaluate(problem: Problem, rows: Rows, weights: np.ndarray, gradient: np.ndarray) -> tuple[float, ...]:
    """The penalized loss, the mean score, the solved rows and the bare loss. Fills `gradient`, unless it is empty."""
    loss, score, solved = _loss(problem, rows, weights, gradient)
    return loss + _penalty(problem.lasso, problem.ridge, problem.softness, weights, gradient), score, solved, loss


@shared
def curvature(problem: Problem, rows: Rows, weights: np.ndarray, jacobian: np.ndarray, matrix: np.ndarray) -> None:
    """Fill the lower half of `matrix` with the Gauss-Newton matrix; or, if it has one line, that with the diagonal.

    Some dozens of rows for each weight tell the curvature well enough, so large tables are sampled.
    """
    _start_curvature(problem.lasso, problem.ridge, problem.softness, weights, matrix)
    stride = max(1, rows.size * problem.wiring.outputs // (2048 + 24 * len(matrix)))
    _bend(problem, rows, stride, weights, jacobian, matrix)
