"""The neutral description of a trained network, from raw field values to answers. Every export prints this.

Two rules hold for every formula. A gap, or a state that the input does not list, takes the input's `fill`; where
`fill` is None the row has no answer. A row in which every input is such a gap has no answer either.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Value:
    """A quantitative input field, in its own units."""

    field: str


@dataclass(frozen=True)
class IsState:
    """1 when a qualitative input field is in this state, otherwise -1."""

    field: str
    state: str


@dataclass(frozen=True)
class Ref:
    """The result of an earlier line."""

    key: str


@dataclass(frozen=True)
class Argument:
    """The argument of the `Function` whose body this is in."""


@dataclass(frozen=True)
class Sum:
    """weight * term + ... + constant. Without terms it is a plain number."""

    terms: tuple[tuple[float, Expression], ...] = ()
    constant: float = 0.0


@dataclass(frozen=True)
class Product:
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Quotient:
    numerator: Expression
    denominator: Expression


@dataclass(frozen=True)
class Call:
    """A common function. `max` and `min` take two arguments or more; `step` is 1 above zero, otherwise 0."""

    name: Literal["abs", "exp", "ln", "sqrt", "tanh", "step", "max", "min"]
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Apply:
    """One of the formula's own functions."""

    function: Function
    argument: Expression


@dataclass(frozen=True)
class Lookup:
    """Straight lines between two or more nodes whose `xs` rise strictly; level beyond the ends."""

    argument: Expression
    xs: tuple[float, ...]
    ys: tuple[float, ...]


Expression = Value | IsState | Ref | Argument | Sum | Product | Quotient | Call | Apply | Lookup


@dataclass(frozen=True)
class Function:
    """A named function of one argument, such as a layer's sigmoid. Its body refers to no line or field."""

    name: str
    body: Expression


@dataclass(frozen=True)
class Line:
    key: str  # unique, and a safe identifier in any language: x3, s1_2, y1
    name: str  # for people; may be the user's own words, and need not be unique
    expression: Expression


@dataclass(frozen=True)
class Level:
    title: str
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, title: str, key: str, name: str, expressions: Iterable[Expression]) -> Level:
        """Lines whose keys and names are numbered from 1; `name` has a place for {number}."""
        return cls(title, tuple(Line(f"{key}{n}", name.format(number=n), one) for n, one in enumerate(expressions, 1)))

    @property
    def refs(self) -> list[Expression]:
        return [Ref(line.key) for line in self.lines]


@dataclass(frozen=True)
class Input:
    name: str
    states: tuple[str, ...]  # empty for a quantitative field
    fill: float | str | None
    low: float = 0.0  # the range of a quantitative field over the training rows
    high: float = 0.0


@dataclass(frozen=True)
class NumberAnswer:
    name: str
    expression: Expression
    low: float
    high: float


@dataclass(frozen=True)
class ClassAnswer:
    """The state with the largest vote wins; among equal votes, the first."""

    name: str
    states: tuple[str, ...]
    votes: tuple[Expression, ...]
    gain: float | None = None  # where set, each state's probability is in proportion to exp(gain * vote)


@dataclass(frozen=True)
class Formula:
    inputs: tuple[Input, ...]  # only those in use
    preprocessing: tuple[Line, ...]
    levels: tuple[Level, ...]  # the syndromes, level by level
    final: tuple[Line, ...]  # the output signals
    answers: tuple[NumberAnswer | ClassAnswer, ...]  # the postprocessing

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line, each after those that it refers to."""
        return (*self.preprocessing, *(line for level in self.levels for line in level.lines), *self.final)

    @property
    def functions(self) -> tuple[Function, ...]:
        parts = (part for line in self.lines for part in walk(line.expression))
        return tuple({part.function.name: part.function for part in parts if isinstance(part, Apply)}.values())


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and everything inside it, but for the bodies of functions."""
    yield expression
    inner: tuple[Expression, ...] = ()
    match expression:
        case Sum(terms):
            inner = tuple(term for _, term in terms)
        case Product(first, second) | Quotient(first, second):
            inner = (first, second)
        case Call(_, arguments):
            inner = arguments
        case Apply(_, argument) | Lookup(argument):
            inner = (argument,)
    for part in inner:
        yield from walk(part)


def linear(term: Expression, weight: float = 1.0, constant: float = 0.0) -> Expression:
    return term if (weight, constant) == (1, 0) else Sum(((weight, term),), constant)


def weighted(weights: Iterable[float], terms: Iterable[Expression], constant: float = 0.0) -> Sum:
    """Without the terms whose weight is 0."""
    return Sum(tuple((float(w), term) for w, term in zip(weights, terms, strict=True) if w), float(constant))


def number(value: float) -> Expression:
    return Sum((), value)
