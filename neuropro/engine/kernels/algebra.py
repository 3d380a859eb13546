"""Linear algebra for small symmetric matrices.

It is here, and not left to BLAS, so that a whole retraining runs without the interpreter's lock and without a second
pool of threads, whose number would change the last digits.
"""

import math

import numpy as np

from neuropro.engine.kernels.jit import inline, kernel
from neuropro.engine.kernels.lanes import NARROW, load_narrow, total, zeros_narrow


@kernel
def dot(left: np.ndarray, right: np.ndarray) -> float:
    result = 0.0
    for i in range(len(left)):
        result += left[i] * right[i]
    return result


@kernel
def copy(target: np.ndarray, source: np.ndarray) -> None:
    for i in range(len(target)):
        target[i] = source[i]


@inline
def add_scaled(target: np.ndarray, factor: float, source: np.ndarray) -> None:
    for i in range(len(target)):
        target[i] += factor * source[i]


@inline
def _add_pair(matrix: np.ndarray, size: int, line: int, column: int, left: float, right: float) -> None:
    if line < size:
        matrix[line, column] += left
        if column + 1 < size:
            matrix[line, column + 1] += right


@kernel
def add_products(lines: np.ndarray, length: int, size: int, matrix: np.ndarray) -> None:
    """Add lines · linesᵀ to the lower half of `matrix`, in tiles of 4 by 2. `lines` has three lines to spare."""
    for i in range(0, size, 4):
        for j in range(0, min(i + 4, size), 2):
            a0 = a1 = b0 = b1 = c0 = c1 = d0 = d1 = zeros_narrow()
            for at in range(0, length, NARROW):
                first, second = load_narrow(lines, j, at), load_narrow(lines, j + 1, at)
                a, b = load_narrow(lines, i, at), load_narrow(lines, i + 1, at)
                c, d = load_narrow(lines, i + 2, at), load_narrow(lines, i + 3, at)
                a0, a1, b0, b1 = a0 + a * first, a1 + a * second, b0 + b * first, b1 + b * second
                c0, c1, d0, d1 = c0 + c * first, c1 + c * second, d0 + d * first, d1 + d * second
            _add_pair(matrix, size, i, j, total(a0), total(a1))
            _add_pair(matrix, size, i + 1, j, total(b0), total(b1))
            _add_pair(matrix, size, i + 2, j, total(c0), total(c1))
            _add_pair(matrix, size, i + 3, j, total(d0), total(d1))


@kernel
def solve(matrix: np.ndarray, vector: np.ndarray) -> None:
    """Cholesky's method, in place, from the lower half of a positive definite matrix."""
    size = len(vector)
    for i in range(size):
        line = matrix[i]
        for j in range(i):
            line[j] = (line[j] - dot(line[:j], matrix[j])) * matrix[j, j]
        line[i] = 1 / math.sqrt(max(line[i] - dot(line[:i], line), 1e-14 * line[i], 1e-300))
        vector[i] = (vector[i] - dot(line[:i], vector)) * line[i]
    for i in range(size - 1, -1, -1):
        vector[i] *= matrix[i, i]
        add_scaled(vector[:i], -vector[i], matrix[i])


@kernel
def invert(matrix: np.ndarray) -> None:
    """Gauss-Jordan elimination, in place, from the lower half of a positive definite matrix."""
    size = len(matrix)
    for i in range(size):
        for j in range(i):
            matrix[j, i] = matrix[i, j]
    for k in range(size):
        pivot = 1 / matrix[k, k]
        matrix[k, k] = 1.0
        for j in range(size):
            matrix[k, j] *= pivot
        for i in range(size):
            if i != k:
                factor, matrix[i, k] = matrix[i, k], 0.0
                add_scaled(matrix[i], -factor, matrix[k])
