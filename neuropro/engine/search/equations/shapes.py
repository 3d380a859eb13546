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
# Every shape at each of its reaches is a line of a table; every line with each of the shape's powers is a choice.
LINES = [(index, reach) for index, shape in enumerate(SHAPES) for reach in shape.reaches]
CHOICES = [(line, power) for line, (index, _) in enumerate(LINES) for power in SHAPES[index].powers]


def logarithms(values: np.ndarray) -> np.ndarray:
    """The table of shapes of these values, whose largest is 1: their logarithms, or 0 where a shape is not positive."""
    values = values.astype(np.float32)
    table = np.log(
        np.concatenate([shape.values(np.outer(np.array(shape.reaches, np.float32), values)) for shape in SHAPES])
    )
    table[~np.isfinite(table.sum(axis=1))] = 0
    return table - table.mean(axis=1, keepdims=True)
