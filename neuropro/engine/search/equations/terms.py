"""The equations that the search grows: sums of products, whose factors are powers of inputs and of inner sums.

A number at a round value is held there, and any other is free to be fitted, so an equation needs no further marks.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import pi
from typing import NamedTuple

import numpy as np


class Factor(NamedTuple):
    """function(base) ** power. The base is an input's index, or a sum; only a sum has a function."""

    base: int | Sum
    power: float = 1.0
    function: str = ""  # or exp, log, sin, cos, tanh, arcsin


class Term(NamedTuple):
    coefficient: float
    factors: tuple[Factor, ...] = ()

    def times(self, *factors: Factor, by: float = 1.0) -> Term:
        return Term(self.coefficient * by, self.factors + factors)


Sum = tuple[Term, ...]
Path = tuple[int, ...]  # term, factor, term, ...: of even length to a sum, of odd length to a term


def _signed(costs: dict[float, float], minus: float) -> dict[float, float]:
    return costs | {-value: cost + minus for value, cost in costs.items()}


# The round values, each with what it costs to write, in nats: about minus the logarithm of how often handbooks have it.
POWERS = _signed({1: 0, 2: 0.8, 0.5: 1.5, 3: 1.8, 4: 2.5, 1.5: 3, 5: 3, 1 / 3: 3.5, 0.25: 3.8, 2 / 3: 3.8, 6: 3.8}, 0.2)
COEFFICIENTS = _signed({1: 0, 2: 2, 0.5: 2, 3: 3, 4: 3.2, 1 / 3: 3.2, 0.25: 3.2, 1.5: 3.5, pi: 3.2, 2 * pi: 3.2}, 0)
NUDGE = 1e-9  # takes a number off its round value, which frees it


def call(function: str, *terms: Term, power: float = 1.0) -> Factor:
    return Factor(terms, power, function)


def bracket(*terms: Term, power: float = 1.0) -> Factor:
    return Factor(terms, power)


def walk(terms: Sum, path: Path = ()) -> Iterator[tuple[Path, Term]]:
    """Every term, inner ones too."""
    for index, term in enumerate(terms):
        yield (*path, index), term
        for place, factor in enumerate(term.factors):
            if not isinstance(factor.base, int):
                yield from walk(factor.base, (*path, index, place))


def spliced(terms: Sum, path: Path, *new: Term) -> Sum:
    """With these terms in place of the one at the path. A path to a sum adds them to it."""
    if not path:
        return terms + new
    index = path[0]
    if len(path) > 1:
        coefficient, factors = terms[index]
        base, power, function = factors[path[1]]
        assert not isinstance(base, int)
        inner = Factor(spliced(base, path[2:], *new), power, function)
        new = (Term(coefficient, (*factors[: path[1]], inner, *factors[path[1] + 1 :])),)
    return terms[:index] + new + terms[index + 1 :]


def values_of(terms: Sum, inputs: np.ndarray) -> np.ndarray:
    total = np.zeros(inputs.shape[1])
    for product, factors in terms:
        for base, power, function in factors:
            values = inputs[base] if isinstance(base, int) else values_of(base, inputs)
            product = product * (getattr(np, function)(values) if function else values) ** power
        total += product
    return total


def inputs_of(terms: Sum) -> set[int]:
    return {factor.base for _, term in walk(terms) for factor in term.factors if isinstance(factor.base, int)}


def count_numbers(terms: Sum) -> int:
    """Those that are written: a coefficient of 1 is not, nor the power of a divisor or of a root."""
    return sum(
        (abs(term.coefficient) != 1 or not term.factors)
        + sum(abs(factor.power) not in (1, 0.5) for factor in term.factors)
        for _, term in walk(terms)
    )


def count_free(terms: Sum) -> int:
    return sum(
        (term.coefficient not in COEFFICIENTS) + sum(factor.power not in POWERS for factor in term.factors)
        for _, term in walk(terms)
    )


def outline(terms: Sum, powers: bool = True) -> frozenset:
    """What equations share that differ only in their free numbers; or, without powers, in those of inputs too."""

    def of_factor(factor: Factor) -> object:
        power = factor.power if factor.power in POWERS else None
        if isinstance(factor.base, int):
            return factor.base, powers and power
        return outline(factor.base, powers), power, factor.function

    return frozenset(frozenset(map(of_factor, term.factors)) for term in terms)


def loosened(
    terms: Sum, real: frozenset[int] = frozenset(), offered: tuple[int, ...] = (), anchor: bool = False
) -> Sum:
    """With the coefficients freed, and the powers of the `real` inputs; each product also gets the `offered` inputs.

    The first term in a bracket is its anchor, and stays: what multiplies the whole bracket stands outside it.
    """
    loose = []
    for index, (coefficient, factors) in enumerate(terms):
        held = anchor and index == 0
        parts = []
        for base, power, function in factors:
            if not isinstance(base, int):
                parts.append(Factor(loosened(base, real, offered, not function), power, function))
            else:
                parts.append(Factor(base, power + NUDGE if base in real and not held else power))
        if not held and (factors or len(terms) == 1):
            present = [factor.base for factor in factors]
            parts += [Factor(base, NUDGE) for base in offered if base not in present]
        loose.append(Term(coefficient if held else coefficient * (1 + NUDGE), tuple(parts)))
    return tuple(loose)
