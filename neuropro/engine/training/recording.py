"""Any expression with free constants, recorded as a tape, so that the kernels can fit it."""

import math
from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from neuropro import formula as f
from neuropro.engine.models.equation import scope_of
from neuropro.engine.training import tape as t
from neuropro.errors import UserError
from neuropro.language import tr

_OPERATIONS = {
    "exp": t.EXP,
    "ln": t.LOG,
    "sin": t.SIN,
    "cos": t.COS,
    "tanh": t.TANH,
    "arcsin": t.ARCSIN,
    "step": t.STEP,
}
_DEFINITIONS: dict[str, Callable[..., f.Expression]] = {
    "sqrt": lambda x: x**0.5,
    "abs": lambda x: x * (2 * f.call("step", x) - 1),
    "arctan": lambda x: f.call("arcsin", x / (1 + x**2) ** 0.5),
    "max": lambda x, y: y + (x - y) * f.call("step", x - y),
    "min": lambda x, y: y + (x - y) * f.call("step", y - x),
}
MOST_WHOLE_POWER = 12  # that is multiplied out, and so may have a negative base


class Recording(t.Tape):
    """An expression on some rows. Its constants are the tape's first numbers, in the order of `names`."""

    def __init__(self, expression: f.Expression, values: Mapping[str, float], inputs: np.ndarray) -> None:
        fixed = list(dict.fromkeys(_without_constants(expression)))
        super().__init__(1 + len(fixed))
        scope = scope_of(inputs, {})
        columns = [np.broadcast_to(scope.value(part), inputs.shape[1]) for part in fixed]
        self.columns = np.nan_to_num(columns).reshape(len(fixed), inputs.shape[1])
        self.names = f.parameters_in(expression)
        self._lines: dict[f.Expression, int] = {part: line for line, part in enumerate(fixed, 1)}
        for place in [self.number(values[name], free=True) for name in self.names]:
            self._lines[f.Parameter(self.names[place])] = self.weighted_sum([(t.ONES, place)])
        self.weighted_sum([(self._line(expression), self.number(1.0))])
        self.close()

    def sheet(self, target: np.ndarray, weights: np.ndarray) -> t.Sheet:
        return t.make_sheet(self.columns, target, weights, self.lines, len(self.names))

    def _line(self, part: f.Expression) -> int:
        if part not in self._lines:
            self._lines[part] = self._recorded(part)
        return self._lines[part]

    def _recorded(self, part: f.Expression) -> int:
        match part:
            case f.Sum(terms, constant):
                parts = [(self._line(term), self.number(weight)) for weight, term in terms]
                return self.weighted_sum([*parts, (t.ONES, self.number(constant))])
            case f.Product(left, right):
                return self.apply(t.MULTIPLY, self._line(left), self._line(right))
            case f.Quotient(top, bottom):
                return self.apply(t.MULTIPLY, self._line(top), self.apply(t.RECIPROCAL, self._line(bottom)))
            case f.Power(base, f.Sum((), power)) if power % 1 == 0 and 0 < abs(power) <= MOST_WHOLE_POWER:
                product = reduce(f.Product, [base] * int(abs(power)))
                return self._line(product if power > 0 else 1 / product)
            case f.Power(base, exponent):
                return self._line(f.call("exp", exponent * f.call("ln", base)))
            case f.If(condition, then, otherwise):
                return self._line(otherwise + f.call("step", condition**2) * (then - otherwise))
            case f.Compare("<" | "<=" | ">" | ">=" as relation, left, right):
                above = f.call("step", left - right if relation in (">", "<=") else right - left)
                return self._line(above if relation in ("<", ">") else 1 - above)
            case f.Call(name, (argument,)) if name in _OPERATIONS:
                return self.apply(_OPERATIONS[name], self._line(argument))
            case f.Call(name, arguments) if definition := _DEFINITIONS.get(name, f.FUNCTIONS[name].definition):
                if f.FUNCTIONS[name].strict:
                    return self._line(reduce(definition, arguments) if len(arguments) > 1 else definition(*arguments))
        raise UserError(tr("A constant cannot be fitted inside {part}.").format(part=getattr(part, "name", "=")))


def _without_constants(expression: f.Expression) -> list[f.Expression]:
    """The largest parts that hold no constant. They are worked out once, by the one evaluator."""
    if not f.parameters_in(expression):
        return [expression]
    return [part for child in f.children(expression) for part in _without_constants(child)]


def is_finite(fit: t.Fit) -> bool:
    return math.isfinite(fit.loss) and bool(np.isfinite(fit.curvature).all())
