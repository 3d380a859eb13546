"""Keeping a growth curve finite far along its flat tail, where the exponential inside it would overflow.

1 / (1 + exp(1000)) and exp(-exp(1000)) are 0 to any reader. A computer gets that only if the exponent is held down.
"""

from dataclasses import replace

from neuropro.formula import nodes as n
from neuropro.formula.functions import LARGEST_EXPONENT
from neuropro.formula.model import Formula


def _is_exponential(part: n.Expression) -> bool:
    return isinstance(part, n.Call) and part.name == "exp"


def _held_down(part: n.Expression) -> n.Expression:
    """Only through sums and products: a root or a logarithm would bring the error back into sight."""
    match part:
        case n.Call("exp", (exponent,)):
            return n.call("exp", n.call("min", exponent, LARGEST_EXPONENT))
        case n.Sum() | n.Product():
            return n.with_children(part, list(map(_held_down, n.children(part))))
    return part


def saturating(expression: n.Expression) -> n.Expression:
    """With a limit on each exponential that alone drives a denominator or an exponent. Two might cancel."""

    def is_driven(*parts: n.Expression) -> bool:
        return sum(_is_exponential(inner) for part in parts for inner in n.walk(part)) == 1

    def limited(part: n.Expression) -> n.Expression:
        match part:
            case n.Quotient(top, bottom) if is_driven(top, bottom):
                return n.Quotient(top, _held_down(bottom))
            case n.Call("exp", (exponent,)) if is_driven(exponent):
                return n.call("exp", _held_down(exponent))
        return part

    return n.rewrite(expression, limited)


def for_computing(formula: Formula) -> Formula:
    """As a computer must work it out. People are shown the formula without the limits."""
    return replace(
        formula, final=tuple(replace(line, expression=saturating(line.expression)) for line in formula.final)
    )
