"""Rounding a model's numbers to the digits that matter, judged on cases from all over the training ranges."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from neuropro.formula import nodes as n
from neuropro.formula.evaluation import Scope
from neuropro.formula.model import Input

CASES = 400
TOLERANCE = 0.01  # of the spread of a result: well under the error of any model that is fitted to measurements
SHARE_WITHIN = 0.99  # of the cases; the rest may lie on a step, which the least change moves them across
FEW_NUMBERS = 8  # so few keep three digits each, as in a handbook; more keep two
ROUND_DIGITS = 5  # among so few, a number with no more was chosen, as 273.15 or 0.125 is, and not fitted
MOST_DIGITS = 12
WIDE = 100  # a range with this ratio of its ends is sampled on a logarithmic scale


def rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def sample_cases(inputs: Sequence[Input]) -> Scope:
    """The same for the same ranges, so that a model reads alike with and without its table."""
    random = np.random.default_rng(0)
    columns: dict[str, np.ndarray] = {}
    for field in inputs:
        places = random.permutation(np.linspace(0, 1, CASES))
        if field.states:
            columns[field.name] = random.choice(np.array(field.states, object), CASES)
        elif field.low > 0 and field.high > WIDE * field.low:
            columns[field.name] = (field.low * (field.high / field.low) ** places).clip(field.low, field.high)
        else:
            columns[field.name] = (field.low * (1 - places) + field.high * places).clip(field.low, field.high)
    return Scope(columns, gaps={field.name: random.random(CASES) < 0.2 for field in inputs})


@dataclass(frozen=True)
class System:
    """Lines by their keys, each after those that it reads, and the results that they lead to."""

    lines: Mapping[str, n.Expression]
    results: tuple[n.Expression, ...]

    @property
    def expressions(self) -> tuple[n.Expression, ...]:
        return (*self.lines.values(), *self.results)

    def with_expressions(self, expressions: Sequence[n.Expression]) -> "System":
        return System(dict(zip(self.lines, expressions, strict=False)), tuple(expressions[len(self.lines) :]))

    def scope(self, cases: Scope) -> Scope:
        """The cases, with the value of every line."""
        values: dict[str, np.ndarray] = {}
        scope = Scope(cases.columns, lines=values, gaps=cases.gaps)
        for key, expression in self.lines.items():
            values[key] = scope.value(expression)
        return scope


def numbers_in(expression: n.Expression) -> Iterator[float]:
    """The weights and constants, but not the thresholds of comparisons, which a case may lie exactly on."""
    if isinstance(expression, n.Sum):
        yield from (weight for weight, _ in expression.terms)
        yield expression.constant
    for part in () if isinstance(expression, n.Compare) else n.children(expression):
        yield from numbers_in(part)


def _with_numbers(expression: n.Expression, numbers: Iterator[Any]) -> n.Expression:
    """The next numbers in the places of `numbers_in`. They may be arrays, to try many at once."""
    if isinstance(expression, n.Sum):
        terms = tuple((next(numbers), term) for _, term in expression.terms)
        expression = n.Sum(terms, next(numbers))
    if isinstance(expression, n.Compare):
        return expression
    return n.with_children(expression, [_with_numbers(part, numbers) for part in n.children(expression)])


def _offsets(expression: n.Expression, scope: Scope) -> Iterator[tuple[int, float]]:
    """For each of `numbers_in`: how many places on its sum's constant stands, and the mean of the term it weighs."""
    if isinstance(expression, n.Sum):
        for place, (_, term) in enumerate(expression.terms):
            values = scope.value(term)
            yield len(expression.terms) - place, float(np.nan_to_num(values).mean())
        yield 0, 0.0
    for part in () if isinstance(expression, n.Compare) else n.children(expression):
        yield from _offsets(part, scope)


def round_numbers(system: System, cases: Scope) -> System:
    """Each number gets the fewest digits at which all together change no result noticeably."""
    return _Rounding(system, cases).result()


class _Rounding:
    """The weights are rounded first, and the constant of each sum makes up for that on average. Without this, a year
    or a temperature in kelvins would need digits that only cancel.
    """

    def __init__(self, system: System, cases: Scope) -> None:
        self.system, self.cases = system, cases
        numbers = [value for expression in system.expressions for value in numbers_in(expression)]
        few = sum(abs(value) not in (0, 1) for value in numbers) <= FEW_NUMBERS
        self.lengths = range(3 if few else 2, MOST_DIGITS + 1)
        chosen = np.array([rounded(value, ROUND_DIGITS if few else 2) for value in numbers])
        self.fitted = ~np.isclose(chosen, numbers, rtol=1e-12, atol=0)
        self.numbers = np.where(self.fitted, numbers, chosen)
        scope = system.scope(cases)
        offsets = [pair for whole in system.expressions for pair in _offsets(whole, scope)]
        distances, means = np.reshape(offsets, (-1, 2)).T
        self.constants = np.arange(len(numbers)) + distances.astype(int)
        self.means = means * self.fitted[self.constants]
        self.exact = [values[0] for values in self.results(self.numbers[None])]

    def having(self, numbers: Sequence[Any]) -> System:
        supply = iter(numbers)
        return self.system.with_expressions([_with_numbers(whole, supply) for whole in self.system.expressions])

    def results(self, trials: np.ndarray) -> list[np.ndarray]:
        """For each result, a line of cases for each line of numbers."""
        tried = self.having(list(trials.T[:, :, None]))
        scope = tried.scope(self.cases)
        return [np.broadcast_to(scope.value(result), (len(trials), CASES)) for result in tried.results]

    def harms(self, trials: np.ndarray) -> np.ndarray:
        return np.max([_harm(*pair) for pair in zip(self.results(trials), self.exact, strict=True)], axis=0)

    def changed(self, numbers: np.ndarray, places: np.ndarray, lengths: Sequence[int]) -> np.ndarray:
        """With the numbers at some places rounded to these lengths."""
        changed = numbers.copy()
        changed[places] = [rounded(value, length) for value, length in zip(numbers[places], lengths, strict=True)]
        np.add.at(changed, self.constants[places], (numbers - changed)[places] * self.means[places])
        return changed

    def result(self) -> System:
        places = np.flatnonzero(self.fitted)
        alone = np.zeros((len(self.lengths), len(places)))  # the harm of rounding one number
        for row, length in enumerate(self.lengths if len(places) else ()):
            trials = [self.changed(self.numbers, place, [length]) for place in places[:, None]]
            alone[row] = self.harms(np.array(trials))
            if alone[row].max() < TOLERANCE / len(places) / 10:
                break
        sizes = np.abs(self.numbers[places])
        equal = sizes[:, None] == sizes  # a number that stands in several places must read the same in all
        alone = (alone[:, None, :] * equal).max(axis=2, initial=0)
        is_constant = self.constants[places] == places
        for allowance in TOLERANCE / 1.5 ** np.arange(20):
            lengths = self.lengths.start + (alone <= allowance).argmax(axis=0)
            shortened = self.changed(self.numbers, places[~is_constant], lengths[~is_constant].tolist())
            for more in (0, 1):  # the constants have moved, and may no longer round as luckily as they did
                trial = self.changed(shortened, places[is_constant], (lengths[is_constant] + more).tolist())
                if self.harms(trial[None])[0] <= TOLERANCE:
                    return self.having(trial.tolist())
        return self.having(self.numbers.tolist())


def _harm(values: np.ndarray, exact: np.ndarray) -> np.ndarray:
    """For each line of values, its error as a share of the spread. A far value is judged against its own distance."""
    defined = np.isfinite(exact)
    if not defined.any():
        return np.zeros(len(values))
    values, exact = values[:, defined], exact[defined]
    low, middle, high = np.quantile(exact, [0.25, 0.5, 0.75])
    spread = max(high - low, np.abs(exact - middle).mean()) or abs(middle) or 1.0
    errors = np.abs(values - exact) / (spread + np.abs(exact - middle))
    return np.quantile(np.nan_to_num(errors, nan=1.0), SHARE_WITHIN, axis=1)
