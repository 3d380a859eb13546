"""Tidying: the same expression, as a person would write it."""

import math
from functools import reduce

from neuropro.formula import nodes as n
from neuropro.formula.evaluation import evaluate

Factors = dict[n.Expression, float]  # each base, and its exponent


def tidy(expression: n.Expression) -> n.Expression:
    """Work out what is constant, flatten sums, collect like terms, and make each product one fraction of powers.

    Wherever the expression is defined, the result has the same value but for rounding. It may be defined in more
    places: x / x becomes 1.
    """
    return n.rewrite(expression, _tidied)


def _tidied(node: n.Expression) -> n.Expression:
    """One node whose parts are tidy."""
    parts = n.children(node)
    if parts and all(n.constant_of(part) is not None for part in parts):
        value = float(evaluate(node, {}))
        return node if math.isnan(value) else n.number(value)
    match node:
        case n.Sum():
            return _flat_sum(node)
        case n.Product() | n.Quotient() | n.Power():
            coefficient, factors = factors_of(node)
            return _flat_sum(n.Sum(((coefficient, _fraction(factors)),))) if math.isfinite(coefficient) else node
        case n.If(n.Sum((), condition), then, otherwise):
            return then if condition else otherwise
        case n.Call("ln", (n.Call("exp", (inner,)),)) | n.Call("exp", (n.Call("ln", (inner,)),)):
            return inner
    return node


def _flat_sum(total: n.Sum) -> n.Expression:
    weights: dict[n.Expression, float] = {}
    constant = total.constant
    for weight, term in total.terms:
        inner = term if isinstance(term, n.Sum) else n.Sum(((1.0, term),))
        constant += weight * inner.constant
        for inner_weight, inner_term in inner.terms:
            weights[inner_term] = weights.get(inner_term, 0.0) + weight * inner_weight
    if not all(map(math.isfinite, (constant, *weights.values()))):
        return total
    flat = n.weighted(weights.values(), weights, constant)
    return n.linear(flat.terms[0][1], flat.terms[0][0], constant) if len(flat.terms) == 1 else flat


def factors_of(expression: n.Expression) -> tuple[float, Factors]:
    """The expression as a coefficient times powers of bases. The coefficient is NaN where it would be undefined."""
    match expression:
        case n.Sum((), constant):
            return constant, {}
        case n.Sum(((weight, term),), 0):
            coefficient, factors = factors_of(term)
            return weight * coefficient, factors
        case n.Product(left, right):
            return _multiplied(factors_of(left), factors_of(right))
        case n.Quotient(top, bottom):
            return _multiplied(factors_of(top), _raised(factors_of(bottom), -1))
        case n.Power(base, n.Sum((), exponent)):
            # Only a whole power may be taken factor by factor: the root of x·y is defined where that of x is not.
            return _raised(factors_of(base), exponent) if exponent == round(exponent) else (1.0, {base: exponent})
    return 1.0, {expression: 1.0}


def _raised(product: tuple[float, Factors], exponent: float) -> tuple[float, Factors]:
    coefficient, factors = product
    raised = float(evaluate(n.number(coefficient) ** exponent, {}))
    return raised, {base: power * exponent for base, power in factors.items()}


def _multiplied(left: tuple[float, Factors], right: tuple[float, Factors]) -> tuple[float, Factors]:
    factors = dict(left[1])
    for base, power in right[1].items():
        factors[base] = factors.get(base, 0.0) + power
    return left[0] * right[0], factors


def _fraction(factors: Factors) -> n.Expression:
    def side(sign: float) -> n.Expression | None:
        powers = [base if sign * p == 1 else base ** (sign * p) for base, p in factors.items() if sign * p > 0]
        return reduce(n.Product, powers) if powers else None

    top, bottom = side(1) or n.number(1.0), side(-1)
    return top if bottom is None else n.Quotient(top, bottom)
