"""The algebra of the short form: scaling folded into the weights, stages merged, and signs turned to read well.

Within the training ranges the results stay what they were, until the numbers are rounded at the end.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from neuropro.formula import nodes as n
from neuropro.formula.evaluation import RELATIONS, Scope
from neuropro.formula.folding import indicator
from neuropro.formula.functions import LARGEST_EXPONENT
from neuropro.formula.model import Formula, Input
from neuropro.formula.rounding import System, numbers_in, round_numbers, rounded, sample_cases
from neuropro.formula.tidying import factors_of, tidy

SOFTSIGN = n.Function("σ", n.Argument() / (n.number(1.0) + n.call("abs", n.Argument())))
SMALL = 2  # numbers in a line that is better written where it is read
ONE_LINE = 7  # numbers in a model that needs no line but its answer
NEGLIGIBLE = 1e-13  # of the numbers beside it: what is left where constants should have cancelled

_MIRRORED: dict[str, n.Relation] = {"<": ">", "<=": ">=", "=": "=", "<>": "<>", ">=": "<=", ">": "<"}
_OPPOSITE: dict[str, n.Relation] = {"<": ">=", "<=": ">", "=": "<>", "<>": "=", ">=": "<", ">": "<="}


def count_numbers(expression: n.Expression) -> int:
    """Those that a reader sees."""
    tables = sum(2 * len(part.xs) for part in n.walk(expression) if isinstance(part, n.Lookup))
    return tables + sum(abs(value) not in (0, 1) for value in numbers_in(expression))


def shorten(formula: Formula, results: Sequence[n.Expression], named: Collection[str]) -> System:
    """The results over as few lines as read well. The `named` lines mean something, and keep their values."""
    cases = sample_cases(formula.inputs)
    system = System({line.key: line.expression for line in formula.lines}, tuple(results))
    system = _rewritten(system, _standard)
    system = _merged(system, {line.key for line in formula.preprocessing}, {line.key for line in formula.final}, named)
    scope = system.scope(cases)
    system = _rewritten(system, lambda node: _condition(_unclamped(node, scope), formula.inputs))
    system = _turned(_rescaled(_merged(system, (), (), named), named), named)
    for field in formula.inputs:
        system = _with_baseline(system, field)
    return round_numbers(_rewritten(system, lambda node: _without_minus(_without_dust(node))), cases)


def _rewritten(system: System, rule: Callable[[n.Expression], n.Expression]) -> System:
    return system.with_expressions([tidy(n.rewrite(expression, rule)) for expression in system.expressions])


def _standard(node: n.Expression) -> n.Expression:
    """Indicators of 1 and 0, and the textbook's sigmoids with their steepness moved into the weights."""
    match node:
        case n.IsState(field, state):
            return 2 * indicator(field, state) - 1
        case n.Apply(n.Function(_, n.Quotient(n.Argument(), n.Sum(((1, n.Sum((), c)), (1, size)), 0))), level) if (
            size == n.call("abs", n.Argument())
        ):
            return n.Apply(SOFTSIGN, level / c)
        case n.Apply(function, level):
            return n.rewrite(n.substitute(function.body, {n.Argument(): level}), _standard)
        case n.Quotient(top, n.Sum(((1, n.Sum((), 1)), (1, n.Call("exp", (n.Call("min", (level, cap)),)))), 0)) if (
            cap == n.number(LARGEST_EXPONENT)
        ):
            return top * n.call("logistic", -level)
    return node


def _merged(system: System, scalings: Collection[str], finals: Collection[str], named: Collection[str]) -> System:
    """Write each line where it is read, unless the formula reads better with it apart."""
    reads = Counter(part for whole in system.expressions for part in n.walk(whole) if isinstance(part, n.Ref))
    one_line = not scalings and sum(map(count_numbers, system.expressions)) <= ONE_LINE
    readings = ([part for part in n.walk(result) if isinstance(part, n.Ref)] for result in system.results)
    alone = set() if scalings else {refs[0] for refs in readings if len(refs) == 1}  # all that a result is made of
    lines: dict[str, n.Expression] = {}
    merged: dict[n.Expression, n.Expression] = {}
    for key, expression in system.lines.items():
        expression, ref = tidy(n.substitute(expression, merged)), n.Ref(key)
        small = count_numbers(expression) <= SMALL
        plain = n.size_of(expression) <= 4 and small
        once = reads[ref] == 1 and (small or one_line or ref in alone or key in finals or isinstance(expression, n.Sum))
        if key in scalings or not reads[ref] or (key not in named and (once or (plain and key in finals))):
            merged[ref] = expression
        else:
            lines[key] = expression
    return System(lines, tuple(tidy(n.substitute(result, merged)) for result in system.results))


def _rescaled(system: System, named: Collection[str]) -> System:
    """A sum that is always read with one weight takes that weight in."""
    for key in system.lines:
        ref, line = n.Ref(key), system.lines[key]
        parts = [part for whole in system.expressions for part in n.walk(whole)]
        weights = [weight for part in parts if isinstance(part, n.Sum) for weight, term in part.terms if term == ref]
        if key not in named and isinstance(line, n.Sum) and len(set(weights)) == 1 and len(weights) == parts.count(ref):
            system = System({**system.lines, key: weights[0] * line}, system.results)
            system = _rewritten(system, partial(_unweighted, ref))
    return system


def _unweighted(ref: n.Ref, node: n.Expression) -> n.Expression:
    if not isinstance(node, n.Sum):
        return node
    return n.Sum(tuple((1.0 if term == ref else weight, term) for weight, term in node.terms), node.constant)


def _unclamped(node: n.Expression, scope: Scope) -> n.Expression:
    """Without a bound that no case within the training ranges passes."""
    if isinstance(node, n.Call) and node.name in ("min", "max") and len(node.arguments) == 2:
        for value, bound in (node.arguments, node.arguments[::-1]):
            if n.constant_of(bound) is not None and np.array_equal(scope.value(node), scope.value(value), True):
                return value
    return node


def _condition(node: n.Expression, inputs: Sequence[Input]) -> n.Expression:
    """A comparison in the field's own units, and a choice between numbers as a multiple of its condition."""
    match node:
        case n.Compare(relation, n.Sum(((weight, term),), constant), n.Sum((), limit)):
            limit = rounded((limit - constant) / weight, 12)
            return _condition(n.compare(term, _MIRRORED[relation] if weight < 0 else relation, limit), inputs)
        case n.Compare(relation, n.Compare() | n.WasGap() as flag, n.Sum((), limit)):
            off, on = (RELATIONS[relation](value, limit) for value in (0, 1))
            if on == off:
                return n.number(float(on))
            return flag if on else _negated(flag, inputs)
        case n.If(n.Compare() | n.WasGap() as flag, n.Sum((), then), n.Sum((), otherwise)):
            return n.linear(flag, then - otherwise, otherwise)
        case n.If(n.Sum(((-1, flag),), 1), n.Sum((), then), n.Sum((), otherwise)) if isinstance(flag, n.WasGap):
            return n.linear(flag, otherwise - then, then)
    return node


def _negated(flag: n.Expression, inputs: Sequence[Input]) -> n.Expression:
    match flag:
        case n.Compare("=", n.Value(name), n.Text(state)):
            others = [other for field in inputs if field.name == name for other in field.states if other != state]
            return indicator(name, others[0]) if len(others) == 1 else replace(flag, relation="<>")
        case n.Compare(relation):
            return replace(flag, relation=_OPPOSITE[relation])
    return 1 - flag


def _mirror(node: n.Expression) -> n.Expression | None:
    """The same value as minus a sigmoid of the opposite argument; None for anything but a sigmoid."""
    match node:
        case n.Apply(_, level) | n.Call("tanh", (level,)):
            return -n.with_children(node, [tidy(-level)])
        case n.Call("logistic", (level,)):
            return 1 - n.call("logistic", tidy(-level))
    return None


def _turned(system: System, named: Collection[str]) -> System:
    """Make each sigmoid count upwards, from the answer back. Whatever raises the answer then has a plus."""

    def upward(expression: n.Expression) -> n.Expression:
        if isinstance(expression, n.Sum):
            turn = ((weight, _mirror(term) if weight < 0 else None, term) for weight, term in expression.terms)
            terms = tuple((weight, mirrored or term) for weight, mirrored, term in turn)
            if expression.constant or not any(isinstance(term, n.Sum) and term.constant for _, term in terms):
                expression = tidy(n.Sum(terms, expression.constant))
        return n.with_children(expression, [upward(part) for part in n.children(expression)])

    system = System(system.lines, tuple(map(upward, system.results)))
    for key in reversed(list(system.lines)):
        expression, ref = system.lines[key], n.Ref(key)
        mirrored = _mirror(expression)
        if key not in named and isinstance(mirrored, n.Sum) and _weight_of(ref, system) < 0:
            expression = mirrored.terms[0][1]
            back = {ref: n.linear(ref, -1, mirrored.constant)}
            system = system.with_expressions([tidy(n.substitute(whole, back)) for whole in system.expressions])
        system = System({**system.lines, key: upward(expression)}, system.results)
    return system


def _weight_of(term: n.Expression, system: System) -> float:
    """Over all the sums that it stands in."""
    sums = (part for whole in system.expressions for part in n.walk(whole) if isinstance(part, n.Sum))
    return sum(weight for total in sums for weight, part in total.terms if part == term)


def _with_baseline(system: System, field: Input) -> System:
    """In a sum with a constant, the state that adds least needs no term, and the others then have a plus."""
    flags = [indicator(field.name, state) for state in field.states]
    if len(flags) < 2:
        return system
    baseline = min(flags, key=lambda flag: _weight_of(flag, system))

    def rebased(node: n.Expression) -> n.Expression:
        if not isinstance(node, n.Sum) or not node.constant:
            return node
        weights = {term: weight for weight, term in node.terms}
        if baseline not in weights or sum(flag in weights for flag in flags) < len(flags) - 1:
            return node
        return node + weights[baseline] * n.weighted([-1.0] * len(flags), flags, 1.0)

    return _rewritten(system, rebased)


def _without_minus(node: n.Expression) -> n.Expression:
    """2·(1 - x) rather than -2·(x - 1)."""
    if not isinstance(node, n.Sum) or len(node.terms) != 1 or node.constant or node.terms[0][0] > 0:
        return node
    for base, power in factors_of(node)[1].items():
        if isinstance(base, n.Sum) and power % 2 == 1 and min(base.constant, *(w for w, _ in base.terms)) < 0:
            return -node / base**power * tidy(-base) ** power
    return node


def _without_dust(node: n.Expression) -> n.Expression:
    if isinstance(node, n.Sum) and node.terms and abs(node.constant) < NEGLIGIBLE * min(abs(w) for w, _ in node.terms):
        return n.Sum(node.terms)
    return node
