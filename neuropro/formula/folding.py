"""Folding a formula's stages into one expression over the raw fields, with every digit kept."""

from neuropro.errors import UserError
from neuropro.formula import nodes as n
from neuropro.formula.model import Formula
from neuropro.formula.tidying import tidy
from neuropro.language import tr

MOST_NODES = 100_000  # a line is written out wherever it is read, so the size can double with each layer


def indicator(field: str, state: str) -> n.Expression:
    """1 when the field is in this state, otherwise 0."""
    return n.Compare("=", n.Value(field), n.Text(state))


def one_expression(formula: Formula, expression: n.Expression) -> n.Expression:
    """With no line or function of the formula's own left in it, and with indicators in the place of `IsState`."""
    lines: dict[n.Expression, n.Expression] = {}

    def opened(node: n.Expression) -> n.Expression:
        match node:
            case n.Ref():
                return lines[node]
            case n.IsState(field, state):
                return 2 * indicator(field, state) - 1
            case n.Apply(function, argument):
                return n.substitute(function.body, {n.Argument(): argument})
        return node

    def folded(whole: n.Expression) -> n.Expression:
        written = n.rewrite(whole, opened)
        if any(count > MOST_NODES for count, _ in enumerate(n.walk(written))):
            raise UserError(tr("The model is too large for one expression. Simplify it first."))
        return tidy(written)

    for line in formula.lines:
        lines[n.Ref(line.key)] = folded(line.expression)
    return folded(expression)
