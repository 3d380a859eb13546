"""Least squares for an equation, given as a tape of operations on whole columns.

A step of the tape is (operation, target, source, other). Target and source are lines of `values`. For SET and ADD,
`other` is the number that multiplies the source; for MULTIPLY it is the second line. The last target is the answer.
"""

import math

import numpy as np

from neuropro.engine.kernels.algebra import add_products, add_scaled, copy, solve
from neuropro.engine.kernels.jit import inline, kernel
from neuropro.engine.training.tape import ADD, ARCSIN, COS, EXP, LOG, MULTIPLY, SET, SIN, STEP, TANH, TINY, Sheet

FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 1e-5, 1e-13, 1e4
LARGEST_LEAP = 30.0  # of a number's logarithm, in one step


@inline
def _apply(function: int, source: np.ndarray, target: np.ndarray, slope: np.ndarray) -> None:
    for i in range(len(source)):
        x = source[i]
        if function == EXP:
            target[i] = slope[i] = math.exp(x)
        elif function == LOG:
            target[i], slope[i] = (math.log(x), 1 / x) if x else (math.log(TINY), 0.0)
        elif function == SIN:
            target[i], slope[i] = math.sin(x), math.cos(x)
        elif function == COS:
            target[i], slope[i] = math.cos(x), -math.sin(x)
        elif function == TANH:
            target[i] = math.tanh(x)
            slope[i] = 1 - target[i] * target[i]
        elif function == ARCSIN:
            target[i], slope[i] = math.asin(x), 1 / math.sqrt(1 - x * x)
        elif function == STEP:
            target[i], slope[i] = x > 0, 0.0
        else:
            target[i], slope[i] = 1 / x, -1 / (x * x)


@kernel
def run_tape(steps: np.ndarray, numbers: np.ndarray, sheet: Sheet) -> float:
    """Fill in the values, and return the weighted sum of squared residuals."""
    values, length = sheet.values, len(sheet.target)
    for at in range(len(steps)):
        operation, target, source = steps[at, 0], values[steps[at, 1]], values[steps[at, 2]]
        if operation == SET:
            number = numbers[steps[at, 3]]
            for i in range(length):
                target[i] = number * source[i]
        elif operation == ADD:
            add_scaled(target, numbers[steps[at, 3]], source)
        elif operation == MULTIPLY:
            other = values[steps[at, 3]]
            for i in range(length):
                target[i] = source[i] * other[i]
        else:
            _apply(operation, source, target, sheet.slopes[steps[at, 1]])
    answer, loss = values[steps[-1, 1]], 0.0
    for i in range(length):
        loss += (sheet.weights[i] * (sheet.target[i] - answer[i])) ** 2
    return loss


@inline
def _add_product(target: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    for i in range(len(target)):
        target[i] += left[i] * right[i]


@inline
def _clear(matrix: np.ndarray, start: int, stop: int) -> None:
    for line in range(start, stop):
        for i in range(matrix.shape[1]):
            matrix[line, i] = 0.0


@kernel
def _differentiate(steps: np.ndarray, numbers: np.ndarray, lines: np.ndarray, sheet: Sheet, normal: np.ndarray) -> None:
    """After `run_tape`: the weighted Jacobian by reverse accumulation, the residuals below it, and their products.

    `lines` gives each number's line of the Jacobian, or -1 for a number that is held.
    """
    values, adjoints, jacobian = sheet.values, sheet.adjoints, sheet.jacobian
    count, last = len(normal) - 1, steps[-1, 1]
    _clear(adjoints, sheet.given, last)
    _clear(jacobian, 0, count)
    _clear(normal, 0, count + 1)
    for i in range(len(sheet.target)):
        adjoints[last, i] = sheet.weights[i]
        jacobian[count, i] = sheet.weights[i] * (sheet.target[i] - values[last, i])
    for at in range(len(steps) - 1, -1, -1):
        operation, target, source, other = steps[at, 0], steps[at, 1], steps[at, 2], steps[at, 3]
        if operation <= ADD:
            if lines[other] >= 0:
                _add_product(jacobian[lines[other]], adjoints[target], values[source])
            if source >= sheet.given:
                add_scaled(adjoints[source], numbers[other], adjoints[target])
        elif operation == MULTIPLY:
            _add_product(adjoints[source], adjoints[target], values[other])
            _add_product(adjoints[other], adjoints[target], values[source])
        else:
            _add_product(adjoints[source], adjoints[target], sheet.slopes[target])
    add_products(jacobian, len(sheet.target), count + 1, normal)


@inline
def moved(number: float, step: float, scale: bool) -> float:
    """A scale moves by its logarithm, which straightens the valley between it and the exponents that it multiplies."""
    return number * math.exp(min(max(step / number, -LARGEST_LEAP), LARGEST_LEAP)) if scale else number + step


@kernel
def fit_tape(
    steps: np.ndarray,
    numbers: np.ndarray,
    lines: np.ndarray,
    scales: np.ndarray,
    sheet: Sheet,
    squares: np.ndarray,
    trial: np.ndarray,
    most_steps: int,
    least_gain: float,
) -> float:
    """Levenberg-Marquardt, in place. Returns the loss, and leaves the normal equations there in `squares[0]`."""
    normal, damped = squares[0], squares[1]
    count = len(normal) - 1
    step = damped[count, :count]
    loss, damping = run_tape(steps, numbers, sheet), FIRST_DAMPING
    if not loss < np.inf:
        return np.inf
    _differentiate(steps, numbers, lines, sheet, normal)
    for _ in range(most_steps if count else 0):
        for i in range(count + 1):
            copy(damped[i], normal[i])
            damped[i, i] = normal[i, i] * (1 + damping) + 1e-200
        solve(damped, step)
        promised = 0.0
        for k in range(len(numbers)):
            trial[k] = numbers[k]
            if lines[k] >= 0:
                trial[k] = moved(numbers[k], step[lines[k]], scales[k])
                promised += step[lines[k]] * normal[count, lines[k]]
        if promised < least_gain * loss and damping <= FIRST_DAMPING:
            break
        reached = run_tape(steps, trial, sheet)
        if reached < loss:
            loss, damping = reached, max(damping / 8, LEAST_DAMPING)
            copy(numbers, trial)
            _differentiate(steps, numbers, lines, sheet, normal)
        elif damping > MOST_DAMPING:
            break
        else:
            damping = max(damping * 10, 1e-8)
    return loss
