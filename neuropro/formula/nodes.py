"""The nodes of an expression, and the one way to go through them.

An expression gives a number or, where it says so, a text. True is 1 and false is 0. What is not a finite number, such
as the logarithm of a negative or a division by zero, is *undefined*, and so is everything that is computed from it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal


class Node:
    """Arithmetic on nodes and numbers builds larger nodes, so that code can write `1 / (1 + call("exp", -x))`."""

    def __add__(self: Any, other: Expression | float) -> Expression:
        return _added(self, 1.0, other)

    def __radd__(self: Any, other: float) -> Expression:
        return _added(self, 1.0, other)

    def __sub__(self: Any, other: Expression | float) -> Expression:
        return _added(self, -1.0, other)

    def __rsub__(self: Any, other: float) -> Expression:
        return linear(self, -1.0, other)

    def __neg__(self: Any) -> Expression:
        return linear(self, -1.0)

    def __mul__(self: Any, other: Expression | float) -> Expression:
        return Product(self, other) if isinstance(other, Node) else linear(self, other)

    def __rmul__(self: Any, other: float) -> Expression:
        return linear(self, other)

    def __truediv__(self: Any, other: Expression | float) -> Expression:
        return Quotient(self, _node(other))

    def __rtruediv__(self: Any, other: float) -> Expression:
        return Quotient(number(other), self)

    def __pow__(self: Any, other: Expression | float) -> Expression:
        return Power(self, _node(other))


@dataclass(frozen=True)
class Value(Node):
    """A field, in its own units. That of a qualitative field is a text."""

    field: str


@dataclass(frozen=True)
class IsState(Node):
    """1 when a qualitative field is in this state, otherwise -1."""

    field: str
    state: str


@dataclass(frozen=True)
class WasGap(Node):
    """1 when an input was a gap or an unknown state before it was filled, otherwise 0."""

    field: str


@dataclass(frozen=True)
class Text(Node):
    """A text in quotes. It can be compared, and chosen by `If`."""

    text: str


@dataclass(frozen=True)
class Parameter(Node):
    """A free constant of a typed equation, whose value is yet to be fitted."""

    name: str


@dataclass(frozen=True)
class Ref(Node):
    """The result of an earlier line."""

    key: str


@dataclass(frozen=True)
class Argument(Node):
    """The argument of the `Function` whose body this is in."""


@dataclass(frozen=True)
class Sum(Node):
    """weight * term + ... + constant. Without terms it is a plain number."""

    terms: tuple[tuple[float, Expression], ...] = ()
    constant: float = 0.0


@dataclass(frozen=True)
class Product(Node):
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Quotient(Node):
    numerator: Expression
    denominator: Expression


@dataclass(frozen=True)
class Power(Node):
    """A negative base needs a whole exponent. Zero to the power of zero is 1."""

    base: Expression
    exponent: Expression


Relation = Literal["<", "<=", "=", "<>", ">=", ">"]


@dataclass(frozen=True)
class Compare(Node):
    """1 or 0. Texts are equal whatever their spaces and letter case, and have no order."""

    relation: Relation
    left: Expression
    right: Expression


@dataclass(frozen=True)
class If(Node):
    """Any condition but 0 holds. The branch that is not taken may be undefined."""

    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True)
class Call(Node):
    """A function from the table `functions.FUNCTIONS`."""

    name: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Apply(Node):
    """One of the formula's own functions."""

    function: Function
    argument: Expression


@dataclass(frozen=True)
class Lookup(Node):
    """Straight lines between two or more nodes whose `xs` rise strictly; level beyond the ends."""

    argument: Expression
    xs: tuple[float, ...]
    ys: tuple[float, ...]


Leaf = Value | IsState | WasGap | Text | Parameter | Ref | Argument
Expression = Leaf | Sum | Product | Quotient | Power | Compare | If | Call | Apply | Lookup


@dataclass(frozen=True)
class Function:
    """A named function of one argument, such as a layer's sigmoid. Its body refers to no line or field."""

    name: str
    body: Expression


def number(value: float) -> Expression:
    return Sum((), value)


def constant_of(expression: Expression) -> float | None:
    """The value of a plain number; None for anything else."""
    return expression.constant if isinstance(expression, Sum) and not expression.terms else None


def linear(term: Expression, weight: float = 1.0, constant: float = 0.0) -> Expression:
    return term if (weight, constant) == (1, 0) else Sum(((weight, term),), constant)


def weighted(weights: Iterable[float], terms: Iterable[Expression], constant: float = 0.0) -> Sum:
    """Without the terms whose weight is 0."""
    return Sum(tuple((float(w), term) for w, term in zip(weights, terms, strict=True) if w), float(constant))


def call(name: str, *arguments: Expression | float) -> Expression:
    return Call(name, tuple(map(_node, arguments)))


def compare(left: Expression | float, relation: Relation, right: Expression | float) -> Expression:
    return Compare(relation, _node(left), _node(right))


def choose(condition: Expression, then: Expression | float, otherwise: Expression | float) -> Expression:
    return If(condition, _node(then), _node(otherwise))


def _node(value: Expression | float) -> Expression:
    return value if isinstance(value, Node) else number(float(value))


def _added(left: Expression, sign: float, right: Expression | float) -> Expression:
    total = left if isinstance(left, Sum) else Sum(((1.0, left),))
    if isinstance(right, Node):
        return Sum((*total.terms, (sign, right)), total.constant)
    return Sum(total.terms, total.constant + sign * right)


def children(expression: Expression) -> tuple[Expression, ...]:
    """What an expression is made of. The body of an applied function is not a part of it."""
    match expression:
        case Sum(terms):
            return tuple(term for _, term in terms)
        case Product(left, right) | Quotient(left, right) | Power(left, right) | Compare(_, left, right):
            return left, right
        case If(condition, then, otherwise):
            return condition, then, otherwise
        case Call(_, arguments):
            return arguments
        case Apply(_, argument) | Lookup(argument):
            return (argument,)
    return ()


def with_children(expression: Expression, parts: Sequence[Expression]) -> Expression:
    """The same node, made of other parts."""
    match expression:
        case Sum(terms, constant):
            return Sum(tuple((weight, part) for (weight, _), part in zip(terms, parts, strict=True)), constant)
        case Product() | Quotient() | Power() | If():
            return type(expression)(*parts)
        case Compare(relation):
            return Compare(relation, *parts)
        case Call(name):
            return Call(name, tuple(parts))
        case Apply() | Lookup():
            return replace(expression, argument=parts[0])
    return expression


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and everything inside it, in the order of reading."""
    pending = [expression]
    while pending:
        part = pending.pop()
        yield part
        pending += reversed(children(part))


def rewrite(expression: Expression, rule: Callable[[Expression], Expression]) -> Expression:
    """Pass every node through a rule, from the leaves up."""
    return rule(with_children(expression, [rewrite(part, rule) for part in children(expression)]))


def substitute(expression: Expression, replacements: Mapping[Any, Expression]) -> Expression:
    """Put expressions in the place of leaves, such as `{Parameter("k"): number(2)}`."""
    return rewrite(expression, lambda part: replacements.get(part, part) if isinstance(part, Leaf) else part)


def rename_fields(expression: Expression, names: Mapping[str, str]) -> Expression:
    def renamed(part: Expression) -> Expression:
        if isinstance(part, Value | IsState | WasGap):
            return replace(part, field=names.get(part.field, part.field))
        return part

    return rewrite(expression, renamed)


def fields_in(expression: Expression) -> tuple[str, ...]:
    """The fields that an expression reads, in the order of reading."""
    return tuple(dict.fromkeys(part.field for part in walk(expression) if isinstance(part, Value | IsState | WasGap)))


def parameters_in(expression: Expression) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.name for part in walk(expression) if isinstance(part, Parameter)))


def size_of(expression: Expression) -> int:
    """The number of nodes."""
    return sum(1 for _ in walk(expression))
