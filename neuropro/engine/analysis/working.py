"""Working through a formula: the value of every line, for views that show more than the answer."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from neuropro import formula as f

Case = Mapping[str, float | str | None]  # by input field; None is a gap

_CALLS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "exp": np.exp,
    "ln": np.log,
    "sqrt": np.sqrt,
    "tanh": np.tanh,
    "step": lambda level: 1.0 * (level > 0),
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
}


def example(formula: f.Formula) -> dict[str, float | str]:
    """A case to start from: what gaps are filled with, or else the middle of each range and the first state."""
    return {
        one.name: one.fill if one.fill is not None else one.states[0] if one.states else one.low / 2 + one.high / 2
        for one in formula.inputs
    }


class Working:
    """States in the case are spelled as the formula spells them. Gaps take the example's values."""

    def __init__(self, formula: f.Formula, case: Case) -> None:
        self.case = example(formula) | {name: value for name, value in case.items() if value is not None}
        self.lines: dict[str, float] = {}
        for line in formula.lines:
            self.lines[line.key] = self.value(line.expression)

    def value(self, expression: f.Expression, argument: float = np.nan) -> float:
        match expression:
            case f.Ref(key):
                return self.lines[key]
            case f.Value(field):
                return float(self.case[field])
            case f.IsState(field, state):
                return 1.0 if self.case[field] == state else -1.0
            case f.Argument():
                return argument
            case f.Sum(terms, constant):
                return sum(weight * self.value(term, argument) for weight, term in terms) + constant
            case f.Product(left, right):
                return self.value(left, argument) * self.value(right, argument)
            case f.Quotient(top, bottom):
                return float(np.divide(self.value(top, argument), self.value(bottom, argument)))
            case f.Call(name, arguments):
                return float(_CALLS[name](*(self.value(one, argument) for one in arguments)))
            case f.Apply(function, inner):
                return self.value(function.body, self.value(inner, argument))
            case f.Lookup(inner, xs, ys):
                return float(np.interp(self.value(inner, argument), xs, ys))

    def answer(self, answer: f.NumberAnswer | f.ClassAnswer) -> float | str:
        if isinstance(answer, f.NumberAnswer):
            return self.value(answer.expression)
        return answer.states[int(np.argmax([self.value(vote) for vote in answer.votes]))]
