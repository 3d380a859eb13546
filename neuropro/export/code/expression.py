"""A model as one Python expression over the raw columns, for complete rows."""

import keyword
import math
import unicodedata
from collections.abc import Mapping, Sequence
from functools import reduce

from neuropro import formula as f
from neuropro.formula.folding import one_expression
from neuropro.formula.printing import ATOM, POWER, SUM, Printed, Printer
from neuropro.formula.texts import number_in
from neuropro.formula.working import typical_value

# All that the expression may call. The rest of the table is written in terms of these.
NAMES = {"ln": "log"} | {name: name for name in ("exp", "sqrt", "sin", "cos", "tanh", "arcsin", "arccos", "abs")}

Cells = Mapping[tuple[str, str], Sequence[object]]  # for a field and a state, the values that stand for it


class _Expression(Printer):
    """It works alike on numbers and on numpy arrays, so it has no `if`."""

    separator = ", "

    def __init__(self, formula: f.Formula, cells: Cells, names: Mapping[str, str]) -> None:
        self.cells, self.names = cells, names
        self.computed = {field.name: field.computed for field in formula.computed if field.computed}

    def number(self, value: float) -> str:
        return "pi" if value == math.pi else super().number(value)

    def value(self, field: str) -> str:
        if field in self.computed:
            return self.say(self.computed[field], ATOM)
        name = self.names.get(field, field)
        plain = name.isidentifier() and not keyword.iskeyword(name) and unicodedata.is_normalized("NFKC", name)
        return name if plain else f"vars()[{name!r}]"

    def power(self, base: f.Expression, exponent: f.Expression) -> Printed:
        if f.constant_of(exponent) == 0.5:
            return self.called("sqrt", base)
        power = self.say(exponent, ATOM)
        if (value := f.constant_of(exponent)) and value == round(value) and not 0 < value <= 3:
            power = f"({float(value)})"  # or a column of integers would overflow, or refuse a negative power
        return f"{self.say(base, ATOM)}**{power}", POWER

    def holds(self, test: f.Compare) -> str:
        """True or False, in brackets."""
        if isinstance(test.left, f.Value) and isinstance(test.right, f.Text):
            cells = self.cells.get((test.left.field, test.right.text), [test.right.text])
            tests = [f"({self.value(test.left.field)} == {cell!r})" for cell in cells]
            equal = tests[0] if len(tests) == 1 else f"({' | '.join(tests)})"
            return equal if test.relation == "=" else f"({equal} == False)"
        sign = {"=": "==", "<>": "!="}.get(test.relation, test.relation)
        return f"({self.say(test.left, SUM)} {sign} {self.say(test.right, SUM)})"

    def compare(self, relation: f.Relation, left: f.Expression, right: f.Expression) -> Printed:
        """As a number: numpy would add two truths as a logical "or", and refuses to subtract them."""
        return f"(1 * {self.holds(f.Compare(relation, left, right))})", ATOM

    def term(self, weight: float, term: f.Expression) -> str:
        if isinstance(term, f.Compare):
            return self.number(weight) + self.times + self.holds(term)
        if isinstance(term, f.Quotient) and f.constant_of(term.numerator) == 1:
            return self.say(weight / term.denominator)
        return super().term(weight, term)

    def choice(self, condition: f.Expression, then: f.Expression, otherwise: f.Expression) -> Printed:
        holds = condition if isinstance(condition, f.Compare) else f.compare(condition, "<>", 0)
        return self._printed(f.tidy(holds * then + (1 - holds) * otherwise))

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        first, *rest = arguments
        if name in NAMES:
            return self.called(NAMES[name], first)
        if name in ("min", "max"):
            return self.called(name, first, f.call(name, *rest) if len(rest) > 1 else rest[0])
        if name == "floor":
            return f"({self.say(first, ATOM)} // 1)", ATOM
        if name == "arctan":
            return self._printed(f.call("arcsin", first / f.call("sqrt", 1 + first * first)))
        if name in ("isblank", "iferror"):  # the row is complete
            return self._printed(f.number(0) if name == "isblank" else first)
        define = f.FUNCTIONS[name].definition
        assert define
        return self._printed(reduce(define, arguments) if f.FUNCTIONS[name].variadic else define(*arguments))


def _as_given(node: f.Expression, formula: f.Formula) -> f.Expression:
    """In a complete row, the only gaps are the numbers that are replaced by one."""
    if not isinstance(node, f.Value | f.WasGap):
        return node
    field = next(field for field in formula.inputs if field.name == node.field)
    value: f.Expression = node if isinstance(node, f.Value) else f.number(0)
    for old, new in () if field.states else field.replacements:
        if not math.isnan(number_in(old)):
            instead = number_in(new) if new else float(typical_value(field))
            replaced = f.compare(f.Value(field.name), "=", number_in(old))
            value = f.choose(replaced, instead if isinstance(node, f.Value) else float(not new), value)
    return value


def python_expression(
    formula: f.Formula, expression: f.Expression, cells: Cells | None = None, names: Mapping[str, str] | None = None
) -> str:
    """`names` gives the columns that are not called as their fields are.

    A column whose name is no identifier is read as `vars()["name"]`, from the local names that `eval` is given.
    """
    given = f.rewrite(one_expression(formula, expression), lambda node: _as_given(node, formula))
    return _Expression(formula, cells or {}, names or {}).say(f.tidy(given))
