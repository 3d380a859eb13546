"""Evaluation of expressions over whole columns. What it gives is what every export must give."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import numpy as np

from neuropro.formula import nodes as n
from neuropro.formula.functions import FUNCTIONS, Builtin
from neuropro.formula.texts import fold, number_in

RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def evaluate(
    expression: n.Expression, columns: Mapping[str, Any], parameters: Mapping[str, Any] | None = None
) -> np.ndarray:
    """The value for each row: floats with NaN where it is undefined, or texts with None.

    A column is an array, or one value: numbers with NaN for gaps, or texts with None or NaN. A data frame will do.
    Shapes broadcast, so an expression that reads no column gives an array of no dimensions. Nothing is raised or
    warned of, whatever the values.
    """
    return Scope(columns, parameters or {}).value(expression)


@dataclass(frozen=True)
class Scope:
    """What the leaves of an expression stand for."""

    columns: Mapping[str, Any]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    lines: Mapping[str, Any] = field(default_factory=dict)
    gaps: Mapping[str, Any] | None = None  # for `WasGap`, where the columns have been filled
    argument: Any = np.nan

    def value(self, expression: n.Expression) -> np.ndarray:
        with np.errstate(all="ignore"):
            values = np.asarray(self._value(expression))
            return values if _is_text(values) else _defined(values)

    def _number(self, expression: n.Expression) -> Any:
        return _numbers(self._value(expression))

    def _value(self, expression: n.Expression) -> Any:
        match expression:
            case n.Ref(key):
                return self.lines[key]
            case n.Sum(terms, constant):
                return sum((weight * self._number(term) for weight, term in terms), np.float64(0)) + constant
            case n.Value(name):
                return _column(self.columns[name])
            case n.IsState(name, state):
                return 2 * _equal(_column(self.columns[name]), np.array(state, object)) - 1
            case n.WasGap(name):
                return 1.0 * (_blank(_column(self.columns[name])) if self.gaps is None else self.gaps[name])
            case n.Text(text):
                return np.array(text if text.strip() else None, object)
            case n.Parameter(name):
                return self.parameters[name]
            case n.Argument():
                return self.argument
            case n.Product(left, right):
                return self._number(left) * self._number(right)
            case n.Quotient(top, bottom):
                return _strictly(np.divide, self._number(top), self._number(bottom))
            case n.Power(base, exponent):
                return _strictly(np.float_power, self._number(base), self._number(exponent))
            case n.Compare(relation, left, right):
                return _compared(relation, self._value(left), self._value(right))
            case n.If(condition, then, otherwise):
                return _chosen(self._number(condition), self._value(then), self._value(otherwise))
            case n.Call("isblank", (argument,)):
                return 1.0 * _blank(self._value(argument))
            case n.Call(name, arguments):
                return _called(FUNCTIONS[name], [self._number(argument) for argument in arguments])
            case n.Apply(function, argument):
                return replace(self, argument=self._number(argument))._value(function.body)
            case n.Lookup(argument, xs, ys):
                return _strictly(lambda x: np.interp(x, xs, ys), self._number(argument))


def _called(function: Builtin, arguments: list[Any]) -> Any:
    def by_definition(*values: Any) -> Any:
        assert function.definition
        lines = {str(place): value for place, value in enumerate(values)}
        return Scope({}, lines=lines)._value(function.definition(*map(n.Ref, lines)))

    if function.compute:
        return _strictly(function.compute, *arguments) if function.strict else function.compute(*arguments)
    return reduce(by_definition, arguments) if function.variadic else by_definition(*arguments)


def _defined(values: Any) -> np.ndarray:
    return np.where(np.isfinite(values), values, np.nan)


def _strictly(operation: Callable[..., Any], *arguments: Any) -> np.ndarray:
    """Undefined wherever an argument is, though IEEE arithmetic would make a number of 1/inf or NaN**0."""
    result = operation(*arguments)
    finite = reduce(np.logical_and, map(np.isfinite, arguments), np.isfinite(result))
    return np.where(finite, result, np.nan)


def _column(values: Any) -> np.ndarray:
    array = np.asarray(values)
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    return _each(lambda cell: cell if isinstance(cell, str) else None, array, object)


def _is_text(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype == object


def _each(convert: Callable[[Any], Any], cells: np.ndarray, dtype: type) -> np.ndarray:
    """Convert each distinct cell once."""
    flat = cells.ravel().tolist()
    converted = {cell: convert(cell) for cell in set(flat)}
    return np.array([converted[cell] for cell in flat], dtype).reshape(cells.shape)


def _numbers(values: Any) -> Any:
    """A text counts as the number that it spells."""
    return _each(lambda text: number_in(text or ""), values, float) if _is_text(values) else values


def _blank(values: Any) -> np.ndarray:
    return _each(lambda text: text is None, values, bool) if _is_text(values) else ~np.isfinite(values)


def _equal(left: Any, right: Any) -> np.ndarray:
    if _is_text(left) and _is_text(right):
        same = np.equal(*(_each(lambda text: fold(text or ""), side, object) for side in (left, right)))
    else:
        same = _numbers(left) == _numbers(right)
    return np.where(_blank(left) | _blank(right), np.nan, np.asarray(same, float))


def _compared(relation: str, left: Any, right: Any) -> np.ndarray:
    if relation == "=":
        return _equal(left, right)
    if relation == "<>":
        return 1 - _equal(left, right)
    return _strictly(RELATIONS[relation], _numbers(left), _numbers(right))


def _chosen(condition: Any, then: Any, otherwise: Any) -> np.ndarray:
    if _is_text(then) and _is_text(otherwise):
        return np.where(np.isfinite(condition), np.where(condition != 0, then, otherwise), np.array(None))
    return np.where(np.isfinite(condition), np.where(condition != 0, _numbers(then), _numbers(otherwise)), np.nan)
