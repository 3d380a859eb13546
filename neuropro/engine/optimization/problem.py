"""What the user wants of the inputs, turned into a loss and a breach for any point of the unit cube."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.analysis.coverage import Values
from neuropro.engine.analysis.space import Space, cells, value_of
from neuropro.engine.data.coding import Code, NumberCode
from neuropro.engine.optimization.evolution import GENERATIONS, Points, evolve, promising
from neuropro.engine.optimization.variables import Neighbourhood, Variable
from neuropro.errors import UserError
from neuropro.language import listed, tr

RANDOM_STARTS = 1500
EQUAL = 5e-4  # of the spread of the difference between its sides: so nearly must an equality hold
LEEWAY = 1.25  # where fixed inputs leave no case like the rows, an answer may be so much less like them than it must
TIE_BREAK = 1e-3  # of the objective's spread: on a plateau, the more ordinary case wins
UNDEFINED = 1e6  # the breach of a point at which the network or an expression has no value

Limits = tuple[float | str | None, float | str | None]


@dataclass(frozen=True)
class Aim:
    """Expressions are typed as for a computed column, over the inputs, the outputs and the columns of `predict`."""

    minimize: str = ""
    maximize: str = ""
    target: Sequence[str] = ()  # such as "strength = 45": as near as can be, or a condition beside a cost
    require: Sequence[str] = ()
    fix: Mapping[str, float | str] = field(default_factory=dict)
    limits: Mapping[str, Limits] = field(default_factory=dict)  # in place of an input's training range
    anywhere: bool = False  # within the ranges, whether or not any row is like it
    count: int = 3  # of different answers

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> "Aim":
        """From a script, which may give one condition or target in place of a list."""
        known = [part.name for part in fields(cls)]
        if unknown := [name for name in arguments if name not in known]:
            message = tr("The search for the best inputs has no argument “{name}”. It has: {names}.")
            raise UserError(message.format(name=unknown[0], names=listed(known)))
        lists = {name: [arguments[name]] for name in ("target", "require") if isinstance(arguments.get(name), str)}
        return cls(**{**arguments, **lists})


def readings(space: Space, cases: Values) -> dict[str, np.ndarray]:
    """Everything that an expression may name, for completed cases.

    These are the inputs; each output under its own name and those of its columns in `predict`; and, as
    `output_state`, the measure of each class.
    """
    prediction, named = space.predict(cases), dict[str, np.ndarray]()
    for index, output in enumerate(space.network.outputs):
        signals = prediction.signals_of(index)
        if states := {line: state for line, state in output.measure_lines.items() if state}:
            measures = output.measures(signals)
            named |= {f"{output.name}_{state}": measures[line] for line, state in states.items()}
        results = output.results(signals, prediction.answered)
        named |= {f"{output.name}_{ending}": column.to_numpy() for ending, column in results.items()}
        named[output.name] = named[f"{output.name}_predicted"]
    return named | {name: cells(space.codes[name], values) for name, values in cases.items()}


def vocabulary(space: Space) -> tuple[list[str], list[str]]:
    """The names that an expression may use, and those of them that hold text."""
    example = readings(space, {name: np.array([code.fill]) for name, code in space.codes.items()})
    return list(example), [name for name, values in example.items() if values.dtype == object]


class Problem:
    def __init__(self, space: Space, aim: Aim, random: np.random.Generator) -> None:
        self.space, self.aim = space, aim
        self._names, self._texts = vocabulary(space)
        self._scales: dict[formula.Expression, float] = {}
        self.objective = self._objective()
        self.targets = [self._target(text) for text in aim.target]
        self.conditions = {text: self._condition(text) for text in aim.require}
        if self.objective is not None:
            self.conditions |= dict(zip(aim.target, self.targets, strict=True))
        elif not self.targets and not self.conditions:
            raise UserError(tr("Say what to maximize, to minimize or to reach."))
        self.variables = self._variables()
        self.neighbourhood = Neighbourhood(space, [variable.code for variable in self.variables])
        rows = np.column_stack([variable.shares(space.rows[variable.code.name]) for variable in self.variables])
        self._reach = self._least_reach(rows, random) if len(rows) and not aim.anywhere else 1.0
        self.starts = self.judge(np.vstack([rows, random.random((RANDOM_STARTS, len(self.variables)))]))

    # Reading the aim

    def _parsed(self, text: str) -> formula.Expression:
        return formula.parse(text, self._names, texts=self._texts)

    def _objective(self) -> formula.Expression | None:
        if self.aim.minimize and self.aim.maximize:
            raise UserError(tr("Either maximize or minimize. To do both, maximize their difference."))
        if not (text := self.aim.minimize or self.aim.maximize):
            return None
        objective = self._parsed(text)
        if formula.gives_text(objective, self._texts):
            columns = [name for name in self._names if name.startswith(f"{text}_") and name not in self._texts]
            hint = " " + tr("Try {name}.").format(name=formula.unparse(formula.Value(columns[-1]))) if columns else ""
            raise UserError(tr("“{text}” is not a number, so it has no best value.").format(text=text) + hint)
        return objective

    def _target(self, text: str) -> formula.Compare:
        target = self._parsed(text)
        if not isinstance(target, formula.Compare) or target.relation != "=":
            raise UserError(tr("A target is an equality, such as y = 45, and “{text}” is not.").format(text=text))
        return target

    def _condition(self, text: str) -> formula.Expression:
        condition = self._parsed(text)
        logical = isinstance(condition, formula.Call) and condition.name in ("and", "or", "not")
        if not logical and not isinstance(condition, formula.Compare):
            raise UserError(tr("A condition is a comparison, such as y >= 45, and “{text}” is not.").format(text=text))
        return condition

    def _variables(self) -> list[Variable]:
        """A limit on a computed field cannot be set directly, so it becomes a condition."""
        limits: dict[str, tuple[float, float]] = {}
        for name, ends in self.aim.limits.items():
            limits[self.space.code(name).name] = _bounds(self.space.code(name), ends)
        for name, typed in self.aim.fix.items():
            value = value_of(self.space.code(name), typed)
            limits[self.space.code(name).name] = value, value
        for name in [name for name in limits if name in self.space.computed]:
            condition = _between(self.space.codes[name], *limits[name])
            self.conditions[formula.unparse(condition)] = condition
        expressions = [*self.conditions.values(), *self.targets, *filter(None, [self.objective])]
        named = [name for expression in expressions for name in formula.fields_in(expression)]
        codes = self.space.behind([*(code.name for code in self.space.asked), *limits, *named])
        if not codes:
            raise UserError(tr("The network uses no input, so its answer cannot be changed."))
        return [Variable.of(code, self.space.rows, limits.get(code.name)) for code in codes]

    # Judging points

    @cached_property
    def unordered(self) -> np.ndarray:
        return np.array([variable.code.qualitative for variable in self.variables])

    def cases(self, places: np.ndarray) -> dict[str, np.ndarray]:
        sides = zip(self.variables, places.T, strict=True)
        return self.space.completed({variable.code.name: variable.values(shares) for variable, shares in sides})

    def _least_reach(self, rows: np.ndarray, random: np.random.Generator) -> np.ndarray | float:
        """How remote an answer may be in each way. Only limits that exclude every row-like case make it more than 1."""

        def judge(places: np.ndarray) -> Points:
            excess = np.maximum(self.neighbourhood.remoteness(self.cases(places)) - 1, 0)
            return Points(places, np.nan_to_num(excess.sum(axis=0), nan=UNDEFINED), np.zeros(len(places)))

        nearest = judge(rows).ranked()
        if nearest.losses[0]:
            nearest = evolve(judge, promising(nearest), GENERATIONS, self.unordered, random).ranked()
        least = np.nan_to_num(self.neighbourhood.remoteness(self.cases(nearest.places[:1])))
        return np.maximum(LEEWAY * least, 1) if nearest.losses[0] else 1.0

    def judge(self, places: np.ndarray) -> Points:
        cases = self.cases(places)
        values, breaches = readings(self.space, cases), np.zeros(len(places))
        for condition in self.conditions.values():
            breaches += self.breach(condition, values)
        if not self.aim.anywhere:
            breaches += np.log(np.maximum(self.neighbourhood.remoteness(cases) / self._reach, 1)).sum(axis=0)
        if self.objective is not None:
            losses = self._scaled(self.objective, values) * (-1 if self.aim.maximize else 1)
            losses = losses + TIE_BREAK * self._unusualness(cases)
        else:  # among the cases that will do, the most ordinary is best
            misses = sum((self.breach(target, values) ** 2 for target in self.targets), np.zeros(len(places)))
            losses = np.where(misses == 0, -1 / (1 + self._unusualness(cases)), np.sqrt(misses))
        undefined = ~np.isfinite(losses + breaches) | pd.isna(values[self.space.network.outputs[0].name])
        return Points(places, np.where(undefined, UNDEFINED, losses), np.where(undefined, UNDEFINED, breaches))

    def _unusualness(self, cases: Values) -> np.ndarray:
        """From 0 for the typical case up to about 1."""
        codes = [variable.code for variable in self.variables]
        steps = [(cases[code.name] - code.fill) / (code.range if isinstance(code, NumberCode) else 1) for code in codes]
        return np.minimum(np.square(steps), 1).mean(axis=0)

    def breach(self, condition: formula.Expression, values: Mapping[str, Any]) -> np.ndarray:
        """0 where it holds. Elsewhere it tells how far off a comparison of numbers is, which shows the way."""
        match condition:
            case formula.Call("and", parts):
                return np.sum(np.broadcast_arrays(*(self.breach(part, values) for part in parts)), axis=0)
            case formula.Call("or", parts):
                return np.fmin.reduce(np.broadcast_arrays(*(self.breach(part, values) for part in parts)))
        fails = 1 - np.abs(np.sign(formula.evaluate(condition, values)))
        if not isinstance(condition, formula.Compare) or condition.relation == "<>":
            return fails
        if any(formula.gives_text(side, self._texts) for side in (condition.left, condition.right)):
            return fails
        distance = np.abs(self._scaled(condition.left - condition.right, values))
        return np.maximum(distance - EQUAL, 0) if condition.relation == "=" else fails * (distance + EQUAL)

    def _scaled(self, expression: formula.Expression, values: Mapping[str, Any]) -> np.ndarray:
        """In units of its spread over the starting points, which are the first to be judged."""
        numbers = formula.evaluate(expression, values)
        if expression not in self._scales:
            known = numbers[np.isfinite(numbers)]
            spread = np.ptp(np.quantile(known, (0.16, 0.84))) / 2 or known.std() if known.size else 0
            self._scales[expression] = float(spread) or 1.0
        return numbers / self._scales[expression]


def _bounds(code: Code, ends: Limits) -> tuple[float, float]:
    """An end that is not given is that of the training range."""
    if not isinstance(code, NumberCode):
        raise UserError(tr("“{name}” is qualitative: it can be fixed, but has no limits.").format(name=code.name))
    low, high = (None if end is None else value_of(code, end) for end in ends)
    if low is None:
        low = code.low if high is None else min(code.low, high)
    if high is None:
        high = max(code.high, low)
    if low > high:
        raise UserError(tr("The lower limit of “{name}” is above the upper one.").format(name=code.name))
    return low, high


def _between(code: Code, low: float, high: float) -> formula.Expression:
    value = formula.Value(code.name)
    if not isinstance(code, NumberCode):
        return formula.compare(value, "=", formula.Text(code.states[int(low)]))
    if low == high:
        return formula.compare(value, "=", low)
    return formula.call("and", formula.compare(value, ">=", low), formula.compare(value, "<=", high))
