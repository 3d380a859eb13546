"""What the printers of Python, C and JavaScript share.

Each operation that could fail, or could hide an undefined operand, is a call of a small function in the export. That
function gives NaN unless all its arguments are finite, so undefined values spread just as in the engine.
"""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

from neuropro import formula as f
from neuropro.export.program import Program
from neuropro.formula.printing import ATOM, Printed, Printer, digits

LINE_WIDTH = 90

# The operators, as the three languages all spell them, with A and B for the operands.
_RELATIONS = {"<": "less", "<=": "at_most", "=": "equal", "<>": "unequal", ">=": "at_least", ">": "greater"}
_OPERATORS = {
    "divide": "A / B",
    "less": "A < B",
    "at_most": "A <= B",
    "equal": "A == B",
    "unequal": "A != B",
    "at_least": "A >= B",
    "greater": "A > B",
}


def packed(items: Sequence[str]) -> list[str]:
    """As many to a line as fit."""
    lines = [items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(item) < LINE_WIDTH:
            lines[-1] += " " + item
        else:
            lines.append(item)
    return lines


class SourcePrinter(Printer):
    """For any programming language: every digit of a number, and a long sum over several lines."""

    separator = ", "
    nan: ClassVar[str]

    def number(self, value: float) -> str:
        return self.nan if math.isnan(value) else digits(value)

    def total(self, terms: list[str]) -> str:
        return "\n        ".join(packed([super().total(terms[:1]), *terms[1:]]))


class CodePrinter(SourcePrinter):
    """Prints lines, and notes the helpers and tables that they need."""

    language: ClassVar[str]
    pow: ClassVar[str]
    helpers: ClassVar[dict[str, str]]  # the source of "if", "isblank" and "interpolate"

    def __init__(self, program: Program) -> None:
        self.program = program
        self.places = {reader.field.name: place for place, reader in enumerate(program.readers)}
        self.functions = {function.name: f"function_{n}" for n, function in enumerate(program.functions, 1)}
        self.applied: dict[str, f.Function] = {}
        self.needed: dict[str, str] = {}  # the source of each helper, by its name
        self.tables: list[f.Lookup] = []

    def helper_name(self, name: str) -> str:
        return name.upper()

    def strict(self, name: str, parameters: str, body: str) -> str:
        """The source of a helper that gives `body` if all its parameters, which are letters, are finite."""
        raise NotImplementedError

    def value(self, field: str) -> str:
        return f"given[{self.places[field]}]"

    def helped(self, name: str, body: str | None, *arguments: f.Expression) -> Printed:
        """A call of a strict helper with this body, or of one of the language's own `helpers`."""
        own_name = self.helper_name(name)
        self.needed[name] = self.helpers[name] if body is None else self.strict(own_name, "AB"[: len(arguments)], body)
        return self.called(own_name, *arguments)

    def quotient(self, top: f.Expression, bottom: f.Expression) -> Printed:
        if f.constant_of(bottom):
            return super().quotient(top, bottom)
        return self.helped("divide", _OPERATORS["divide"], top, bottom)

    def power(self, base: f.Expression, exponent: f.Expression) -> Printed:
        return self.helped("power", f"{self.pow}(A, B)", base, exponent)

    def compare(self, relation: f.Relation, left: f.Expression, right: f.Expression) -> Printed:
        return self.helped(_RELATIONS[relation], _OPERATORS[_RELATIONS[relation]], left, right)

    def choice(self, condition: f.Expression, then: f.Expression, otherwise: f.Expression) -> Printed:
        return self.helped("if", None, condition, then, otherwise)

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        if name in self.helpers:
            return self.helped(name, None, *arguments)
        if len(arguments) > 2:  # a minimum or maximum, taken in halves
            half = len(arguments) // 2
            sides = (arguments[:half], arguments[half:])
            arguments = tuple(f.Call(name, side) if len(side) > 1 else side[0] for side in sides)
        parameters = ", ".join("AB"[: len(arguments)])
        return self.helped(name, f"{f.FUNCTIONS[name].spelling(self.language)}({parameters})", *arguments)

    def apply(self, function: f.Function, argument: f.Expression) -> Printed:
        self.applied[function.name] = function
        return self.called(self.functions[function.name], argument)

    def lookup(self, lookup: f.Lookup) -> Printed:
        argument = self.say(lookup.argument)
        self.tables.append(lookup)
        self.needed["interpolate"] = self.helpers["interpolate"]
        return f"interpolate({argument}, {self.table_arguments(len(self.tables), lookup)})", ATOM

    def table_arguments(self, number: int, lookup: f.Lookup) -> str:
        return f"xs_{number}, ys_{number}"

    def function_bodies(self) -> list[tuple[str, str, str]]:
        """Once the lines are printed: the identifier, the name and the body of each function that they apply."""
        return [(self.functions[name], name, self.say(function.body)) for name, function in list(self.applied.items())]

    def table_rows(self) -> Iterator[tuple[str, str]]:
        """Once everything is printed: the name and the items of each table."""
        for number, table in enumerate(self.tables, 1):
            for axis, values in (("xs", table.xs), ("ys", table.ys)):
                yield f"{axis}_{number}", "\n    ".join(packed([digits(value) + "," for value in values]))
