"""A model as the formula of one spreadsheet cell, to be pasted beside a row of inputs and filled down."""

import math
from collections.abc import Mapping
from functools import reduce

from neuropro import formula as f
from neuropro.errors import UserError
from neuropro.export.sheets.excel import ExcelPrinter
from neuropro.formula.folding import one_expression
from neuropro.formula.printing import ATOM, Printed
from neuropro.formula.texts import number_in, one_line
from neuropro.language import current_language, localized, tr

MOST_CHARACTERS = 8192
MOST_NODES = 1000  # more could never fit, and are refused before the work of folding them

# What is pasted into a Russian Excel must be in its own words; the other functions keep their names.
_RUSSIAN = {
    **{"IF": "ЕСЛИ", "IFERROR": "ЕСЛИОШИБКА", "AND": "И", "OR": "ИЛИ", "NOT": "НЕ", "NA": "НД", "TRIM": "СЖПРОБЕЛЫ"},
    **{"ISNUMBER": "ЕЧИСЛО", "MAX": "МАКС", "MIN": "МИН", "SQRT": "КОРЕНЬ", "POWER": "СТЕПЕНЬ", "INT": "ЦЕЛОЕ"},
}


class _Cell(ExcelPrinter):
    """Prints fields as they are given, in which a gap is an error."""

    def __init__(self, formula: f.Formula, addresses: Mapping[str, str]) -> None:
        self.formula, self.addresses = formula, addresses
        self.fields = {field.name: field for field in (*formula.inputs, *formula.sources)}
        self.names = _RUSSIAN if current_language() == "ru" else {}
        self.separator = ";" if self.names else ","

    def builtin(self, name: str, *arguments: str) -> str:
        return super().builtin(self.names.get(name, name), *arguments)

    def number(self, value: float) -> str:
        return self.builtin("NA") if math.isnan(value) else localized(super().number(float(f"{value:.15g}")))

    def state(self, text: str) -> str:
        return super().state(one_line(text))

    def holds(self, address: str, text: str) -> str:
        """Whether a cell has this text, in any letter case, or this number."""
        as_text = f"{self.builtin('TRIM', address)}={self.state(text)}"
        if math.isnan(number_in(text)):
            return as_text
        return self.builtin(
            "OR", as_text, self.builtin("IF", f'{address}=""', "0", f"{address}={self.number(number_in(text))}")
        )

    def given(self, name: str, gap: str) -> str:
        """A field after its replacements, with `gap` in the place of one."""
        field = self.fields[name]
        if field.computed is not None:
            return self.builtin("IFERROR", _Cell(self.formula, self.addresses).say(field.computed), gap)
        address = value = self.addresses[name]
        for old, new in reversed(field.replacements):
            replaced = self.state(new) if field.states else self.number(number_in(new))
            value = self.builtin("IF", self.holds(address, old), replaced if new else gap, value)
        return self.builtin("IF", f'{address}=""', gap, value)

    def value(self, field: str) -> str:
        return self.given(field, self.builtin("NA"))

    def test(self, condition: f.Expression) -> str:
        match condition:
            case f.Compare("=", f.Value(name), f.Text(state)):
                return self.is_in(name, state)
        return super().test(condition)

    def is_in(self, name: str, state: str) -> str:
        return self.holds(self.value(name), state)

    def compare(self, relation: f.Relation, left: f.Expression, right: f.Expression) -> Printed:
        if relation == "=":
            return self.builtin("IF", self.test(f.Compare("=", left, right)), "1", "0"), ATOM
        return super().compare(relation, left, right)

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        function = f.FUNCTIONS[name]
        if function.definition and not function.spelling("excel"):
            define = function.definition
            return self._printed(reduce(define, arguments) if function.variadic else define(*arguments))
        if name == "isblank" and isinstance(arguments[0], f.Value):
            return self.builtin("IF", self.given(arguments[0].field, '""') + '=""', "1", "0"), ATOM
        return super().call(name, arguments)


class _FilledCell(_Cell):
    """Prints the model's inputs, in which gaps and unknown states are filled."""

    def value(self, field: str) -> str:
        fill = self.fields[field].fill
        return self.given(field, self.number(math.nan if fill is None or isinstance(fill, str) else fill))

    def among(self, name: str, states: list[str]) -> str:
        field = self.fields[name]
        plain = field.computed is None and not field.replacements
        tests = [self.holds(self.addresses[name] if plain else self.given(name, '""'), state) for state in states]
        return tests[0] if len(tests) == 1 else self.builtin("OR", *tests or ["0"])

    def is_in(self, name: str, state: str) -> str:
        field = self.fields[name]
        others = [other for other in field.states if other != state]
        if field.fill is None:
            known = self.among(name, list(field.states))
            return self.builtin("IF", known, self.among(name, [state]), self.builtin("NA"))
        return self.builtin("NOT", self.among(name, others)) if state == field.fill else self.among(name, [state])

    def was_gap(self, field: str) -> Printed:
        if states := self.fields[field].states:
            return self.builtin("IF", self.among(field, list(states)), "0", "1"), ATOM
        return self.call("isblank", (f.Value(field),))

    def answer(self, answer: f.Answer) -> str:
        """A risk, if the answer has one: it says more than the class."""
        risks = [extra.expression for extra in answer.extras if extra.percent]
        if len(risks) == 1 or isinstance(answer, f.NumberAnswer):
            return self.say(one_expression(self.formula, risks[0] if len(risks) == 1 else answer.expressions[0]))
        text = self.state(answer.states[-1])
        for place in reversed(range(len(answer.states) - 1)):
            vote, *later = answer.votes[place:]
            lead = one_expression(self.formula, vote - (f.call("max", *later) if len(later) > 1 else later[0]))
            text = self.builtin("IF", self.say(lead) + ">=0", self.state(answer.states[place]), text)
        return text


def one_cell(formula: f.Formula, addresses: Mapping[str, str]) -> str:
    """Given the address of each field. Several outputs are parted by tabs, and so go into neighbouring cells."""
    too_long = UserError(tr("This formula is too long for one cell. Export the Excel calculator instead."))
    if sum(f.size_of(line.expression) for line in formula.lines) > MOST_NODES * len(formula.answers):
        raise too_long
    cells = ["=" + _FilledCell(f.for_computing(formula), addresses).answer(answer) for answer in formula.answers]
    if max(map(len, cells)) > MOST_CHARACTERS:
        raise too_long
    return "\t".join(cells)
