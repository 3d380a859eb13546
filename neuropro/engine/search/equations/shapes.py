"""The curves that may multiply a term, each a function of one product: saturation, growth, resonance, waves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from neuropro.engine.search.equations.terms import NUDGE, Factor, Term, bracket, call

ONE = Term(1.0)


class Shape(NamedTuple):
    """A positive function of z, the powers that it may have, and the largest values of z to try."""

    values: Callable[[np.ndarray], np.ndarray]
    factor: Callable[[Term], Factor]
    powers: tuple[float, ...]
    reaches: tuple[float, ...]
    cost: float  # nats


def _exp(z: Term, by: float = 1.0) -> Term:
    return Term(by, (call("exp", z),))


def _logistic(odds: float) -> Shape:
    reaches = (-16, -8, -5, -3, -1.5, 1.5, 3, 5, 8)
    return Shape(lambda z: 1 + odds * np.exp(z), lambda z: bracket(ONE, _exp(z, odds * (1 + NUDGE))), (-1,), reaches, 9)


RISING = (0.3, 0.6, 1, 1.5, 2.2, 3.3, 5, 8)
BELOW_ONE = (0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.92)
SHAPES = (
    Shape(
        lambda z: 1 + z, lambda z: bracket(ONE, z), (1, -1, 0.5, -0.5, 2, -2), (0.15, 0.4, 0.8, 1.5, 3, 6, 15, 50), 2
    ),
    Shape(lambda z: 1 - z, lambda z: bracket(ONE, z.times(by=-1)), (1, -1, 0.5, -0.5, 2, -2), BELOW_ONE, 2),
    Shape(np.expm1, lambda z: bracket(Term(-1.0), _exp(z)), (1, -1), RISING, 5),
    Shape(lambda z: -np.expm1(-z), lambda z: bracket(ONE, _exp(z.times(by=-1), -1.0)), (1, -1), RISING, 5),
    Shape(np.cosh, lambda z: bracket(_exp(z), _exp(z.times(by=-1))), (1, -1), RISING, 7),
    Shape(np.tanh, lambda z: call("tanh", z), (1,), RISING, 4),
    Shape(np.arcsin, lambda z: call("arcsin", z), (1,), BELOW_ONE, 4),
    Shape(np.log1p, lambda z: call("log", ONE, z), (1, -1), (0.5, 1.5, 4, 12, 50), 5),
    Shape(np.log, lambda z: call("log", z), (1, -1), (2, 3, 5, 10, 30, 100, 1000), 3),
    *map(_logistic, (0.02, 1.0, 8.0, 100.0)),
)
ROUND = (1.0, 0.5, 2.0)  # the multiples of a product that are tried as they are, since laws are full of them
NATURAL = (0.05, 50.0)  # the largest value of a product must be within these, for its round multiples to bend


class Line(NamedTuple):
    """A shape of some multiple of a product: a round one, or that whose largest value is `size`."""

    shape: int
    size: float
    is_round: bool


LINES = [
    Line(index, size, is_round)
    for index, shape in enumerate(SHAPES)
    for is_round, sizes in ((False, shape.reaches), (True, ROUND))
    for size in sizes
]
CHOICES = [(place, power) for place, line in enumerate(LINES) for power in SHAPES[line.shape].powers]
_SIZES, _IS_ROUND = np.array([line.size for line in LINES]), np.array([line.is_round for line in LINES])
_STARTS = np.flatnonzero(np.diff([line.shape for line in LINES])) + 1


def multiples(values: np.ndarray) -> np.ndarray:
    """For each line, what the product is multiplied by; NaN for a line that is not worth trying."""
    largest = np.abs(values).max()
    natural = NATURAL[0] < largest < NATURAL[1]
    return np.where(_IS_ROUND, _SIZES if natural else np.nan, _SIZES * (1 + NUDGE) / largest)


def logarithms(values: np.ndarray) -> np.ndarray:
    """Of each line's shape of a product's values, less their mean; 0 where the shape is not positive."""
    arguments = np.split(np.outer(multiples(values), values).astype(np.float32), _STARTS)
    table = np.log(np.concatenate([shape.values(z) for shape, z in zip(SHAPES, arguments, strict=True)]))
    table[~np.isfinite(table.sum(axis=1))] = 0
    return table - table.mean(axis=1, keepdims=True)
