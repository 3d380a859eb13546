"""The search's sums of products as a model: an expression for each output, with its free numbers named."""

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from neuropro import formula as f
from neuropro.engine.models.equation import Constant, Equation, constant_names, signal
from neuropro.engine.search.equations.algebra import cleared
from neuropro.engine.search.equations.terms import COEFFICIENTS, POWERS, Factor, Sum, Term, bracket

DIVISORS = {1 / divisor: float(divisor) for divisor in (2, 3, 4)}


class _Writer:
    def __init__(self, fields: Iterable[str]) -> None:
        self.constants: list[Constant] = []
        self.lines: list[int] = []  # the signal that each of the search's inputs is
        self._names = constant_names(fields)

    def _constant(self, value: float) -> f.Expression:
        self.constants.append(Constant(next(self._names), float(value)))
        return f.Parameter(self.constants[-1].name)

    def sum(self, terms: Sum) -> f.Expression:
        """The simplest term first, unless that would open the sum with a minus."""
        ordered = sorted(terms, key=lambda term: (len(term.factors), self._places(term)))
        first = next((term for term in ordered if term.coefficient > 0), ordered[0])
        parts = [self._term(term) for term in (first, *(term for term in ordered if term is not first))]
        return f.linear(parts[0][1], parts[0][0]) if len(parts) == 1 else f.Sum(tuple(parts))

    def _places(self, term: Term) -> list[int]:
        return [self._place(factor) for factor in term.factors]

    def _place(self, factor: Factor) -> int:
        """In the order of the table's fields, and then brackets and functions."""
        return self.lines[factor.base] if isinstance(factor.base, int) else 1 << 30

    def _term(self, term: Term) -> tuple[float, f.Expression]:
        """Its sign, and its size as one fraction."""
        size, factors = abs(term.coefficient), sorted(term.factors, key=self._place)
        top, bottom = list[f.Expression](), list[f.Expression]()
        if factors and size in DIVISORS:
            bottom.append(f.number(DIVISORS[size]))
        elif size != 1 or not factors:
            top.append(f.number(size) if size in COEFFICIENTS else self._constant(size))
        roots = [factor for factor in factors if isinstance(factor.base, int) and abs(factor.power) == 0.5]
        if len(roots) > 1:  # under one sign
            under = Term(1.0, tuple(factor._replace(power=2 * factor.power) for factor in roots))
            factors = [*(factor for factor in factors if factor not in roots), bracket(under, power=0.5)]
        top += [self._factor(factor) for factor in factors if factor.power > 0]
        bottom += [self._factor(factor) for factor in factors if factor.power < 0]
        whole = _product(top)
        return float(np.sign(term.coefficient)), f.Quotient(whole, _product(bottom)) if bottom else whole

    def _factor(self, factor: Factor) -> f.Expression:
        base, power = factor.base, abs(factor.power)
        value = signal(self.lines[base]) if isinstance(base, int) else self.sum(base)
        if factor.function:
            value = f.call("ln" if factor.function == "log" else factor.function, value)
        if power in (1, 0.5):
            return value if power == 1 else f.call("sqrt", value)
        return value ** (float(power) if power in POWERS else self._constant(power))


def _product(parts: Sequence[f.Expression]) -> f.Expression:
    """With its number, if it has one, in front of all the rest."""
    if len(parts) > 2:
        return f.Product(parts[0], reduce(f.Product, parts[1:]))
    return reduce(f.Product, parts) if parts else f.number(1.0)


def written(sums: Sequence[Sum], lines: Sequence[np.ndarray], width: int, fields: Iterable[str]) -> Equation:
    """For each output, its sum, and the signals that the sum's inputs stand for."""
    writer, expressions = _Writer(fields), []
    for terms, signals in zip(sums, lines, strict=True):
        writer.lines = signals.tolist()
        expressions.append(writer.sum(cleared(terms)))
    return Equation(width, tuple(expressions), tuple(writer.constants))
