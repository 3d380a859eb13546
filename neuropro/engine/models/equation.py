"""An equation for each output, over the fields in their own units, with constants that were fitted to the rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from neuropro import formula as f
from neuropro.engine.data.coding import Code, Codes, NumberCode
from neuropro.engine.models import Size
from neuropro.formula.texts import fold

LETTERS = "abcdfghkmnpqrsuvw"  # without those that pass for a digit, a known constant or a variable


@dataclass(frozen=True)
class Constant:
    name: str
    value: float
    error: float | None = None  # standard; None where the rows cannot tell it from the other constants


@dataclass(frozen=True)
class Equation:
    """The expressions read input signals through `signal`, and constants as parameters. Plain numbers are held.

    An output signal is NaN on a row where its expression is undefined.
    """

    inputs: int
    expressions: tuple[f.Expression, ...]
    constants: tuple[Constant, ...]
    typed: bool = False  # by the user, who expects the ordinary least squares of any other program

    def __post_init__(self) -> None:
        known = {*map(signal, range(self.inputs)), *(f.Parameter(constant.name) for constant in self.constants)}
        for part in self._parts:
            strange_leaf = isinstance(part, f.nodes.Leaf) and part not in known
            if strange_leaf or (isinstance(part, f.Call) and part.name not in f.FUNCTIONS):
                raise ValueError("the equation reads what it does not have")

    @cached_property
    def _parts(self) -> list[f.Expression]:
        return [part for expression in self.expressions for part in f.walk(expression)]

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.inputs, len(self.expressions)

    @cached_property
    def size(self) -> Size:
        """Every number that is written counts; those that are held count as binarized."""
        held = 0
        for part in self._parts:
            if isinstance(part, f.Sum):
                held += sum(abs(weight) != 1 for weight, _ in part.terms) + bool(part.constant)
            elif isinstance(part, f.Quotient):
                held -= f.constant_of(part.numerator) in (1, -1)
        held = max(held, 1 - len(self.constants))
        return Size(0, len(self.constants) + held, held)

    @cached_property
    def used_inputs(self) -> np.ndarray:
        return np.isin(np.arange(self.inputs), [int(part.key) for part in self._parts if isinstance(part, f.Ref)])

    @property
    def values(self) -> dict[str, float]:
        return {constant.name: constant.value for constant in self.constants}

    def with_values(self, values: Iterable[float]) -> Self:
        pairs = zip(self.constants, values, strict=True)
        return replace(self, constants=tuple(Constant(constant.name, float(value)) for constant, value in pairs))

    @cached_property
    def _computed(self) -> list[f.Expression]:
        return list(map(f.saturating, self.expressions))

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        scope = scope_of(inputs, self.values)
        return np.array([np.broadcast_to(scope.value(expression), inputs.shape[1]) for expression in self._computed])

    def undefined_part(self, inputs: np.ndarray) -> f.Expression:
        """For signals on which an output is undefined: the innermost part that is."""
        scope, parts = scope_of(inputs, self.values), tuple(self._computed)
        while undefined := [part for part in parts if np.isnan(scope.value(part)).any()]:
            innermost, parts = undefined[0], f.children(undefined[0])
        return innermost

    def symbolic(self, inputs: Sequence[f.Expression]) -> tuple[f.Expression, ...]:
        """Over these inputs, with the constants by name."""
        return tuple(over(inputs, expression) for expression in self.expressions)

    def describe(self, inputs: Sequence[f.Expression]) -> tuple[tuple[f.Level, ...], tuple[f.Expression, ...]]:
        numbers = {f.Parameter(name): f.number(value) for name, value in self.values.items()}
        return (), tuple(f.rewrite(f.substitute(whole, numbers), _weighted) for whole in self.symbolic(inputs))


def _weighted(part: f.Expression) -> f.Expression:
    """Numbers that multiply become weights, and join their sum, so that none is left as in `+ -2`."""
    match part:
        case f.Product(f.Sum((), weight), other):
            return f.linear(other, weight)
        case f.Quotient(f.Sum(((weight, top),), 0), bottom) if weight < 0:
            return -f.Quotient(f.linear(top, -weight), bottom)
        case f.Quotient(f.Sum((), weight), bottom) if weight < 0:
            return -f.Quotient(f.number(-weight), bottom)
        case f.Sum(terms, constant):
            flat: list[tuple[float, f.Expression]] = []
            for weight, term in terms:
                inner = term if isinstance(term, f.Sum) and abs(weight) == 1 else f.Sum(((1.0, term),))
                flat += [(weight * inner_weight, inner_term) for inner_weight, inner_term in inner.terms]
                constant += weight * inner.constant
            return f.Sum(tuple(flat), constant)
    return part


def signal(index: int) -> f.Expression:
    return f.Ref(str(index))


def over(inputs: Sequence[f.Expression], expression: f.Expression) -> f.Expression:
    """With these expressions in the place of the input signals."""
    return f.substitute(expression, {signal(index): given for index, given in enumerate(inputs)})


def scope_of(inputs: np.ndarray, values: dict[str, float]) -> f.Scope:
    return f.Scope({}, values, {str(index): line for index, line in enumerate(inputs)})


def equation_texts(text: str) -> list[str]:
    """The equations that a user typed: on lines of their own, or with semicolons between them."""
    texts, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|\[[^\]]*\]|.', text, re.DOTALL):
        depth += (piece == "(") - (piece == ")")
        if piece == "\n" or (piece == ";" and not depth):
            texts.append("")
        else:
            texts[-1] += piece
    return [line.strip() for line in texts if line.strip()]


def constant_names(fields: Iterable[str]) -> Iterator[str]:
    """a, b, c and so on, but for the names of fields."""
    taken = set(map(fold, fields))
    names = (letter + (str(round_) if round_ else "") for round_ in count() for letter in LETTERS)
    return (name for name in names if name not in taken)


def plain_codes(inputs: Codes) -> Codes:
    """Those that an equation reads: numbers as they are, and 1 or 0 for each state."""

    def plain(code: Code) -> Code:
        return replace(code.unscaled(), shift=None) if isinstance(code, NumberCode) else replace(code, off=0.0)

    return inputs.changed(plain)
