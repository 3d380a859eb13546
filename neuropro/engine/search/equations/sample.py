"""The rows that equations are fitted to, and what each input allows: any power, only positive ones, or whole ones."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neuropro.engine.search.equations.terms import Sum, values_of
from neuropro.engine.training.tape import TINY

NEARBY = 0.08  # how far from a row an equation must still behave, as a share of each input's range
PROBES = 256
WILDEST = 8.0  # how far past the target's range an equation may answer near the data, in such ranges


def _skew(values: np.ndarray) -> float:
    deviations = (values - values.mean()) / (values.std() or 1)
    return float(np.mean(deviations * deviations * deviations))


def _shuns_zero(values: np.ndarray) -> bool:
    """Whether the next row will be positive too: zero is far off, or the values spread evenly in their logarithm."""
    levels = np.unique(values)
    if levels[0] <= 0 or len(levels) < 3:
        return False
    step = (levels[-1] - levels[0]) / (len(levels) - 1)
    return bool(levels[0] > min(3 * step, (levels[-1] - levels[0]) / 6) or abs(_skew(np.log(values))) < _skew(values))


@dataclass(frozen=True, eq=False)
class Sample:
    inputs: np.ndarray  # a line for each number, in its own units, and a line of 0 and 1 for each state
    target: np.ndarray
    weights: np.ndarray  # the square roots of the rows' weights, whose mean is 1
    fields: np.ndarray  # the field that each line belongs to
    states: frozenset[int]  # the lines that take two values at most
    positive: tuple[int, ...]  # those that may have any power
    near_zero: frozenset[int]  # those that may well be zero in the next row, so that a pole there is a risk
    signed: frozenset[int]  # those that may have only whole, positive powers

    @classmethod
    def of(cls, inputs: np.ndarray, target: np.ndarray, weights: np.ndarray, fields: np.ndarray) -> "Sample":
        low, high = inputs.min(axis=1, keepdims=True), inputs.max(axis=1, keepdims=True)
        states = frozenset(np.flatnonzero(((inputs == low) | (inputs == high)).all(axis=1)).tolist())
        positive = tuple(index for index in np.flatnonzero(low > 0).tolist() if index not in states)
        near_zero = frozenset(index for index, values in enumerate(inputs) if not _shuns_zero(values))
        signed = states | frozenset(np.flatnonzero(low < 0).tolist())
        return cls(inputs, target, np.sqrt(weights / weights.mean()), fields, states, positive, near_zero, signed)

    def part(self, rows: np.ndarray) -> "Sample":
        weights = self.weights[rows] / np.sqrt(np.mean(self.weights[rows] ** 2))
        return replace(self, inputs=self.inputs[:, rows], target=self.target[rows], weights=weights)

    def first(self, count: int) -> "Sample":
        """With only so many of its inputs."""
        kept = frozenset(range(count))
        positive = tuple(index for index in self.positive if index in kept)
        lines = self.inputs[:count], self.target, self.weights, self.fields[:count]
        return Sample(*lines, self.states & kept, positive, self.near_zero & kept, self.signed & kept)

    @property
    def rows(self) -> int:
        return len(self.target)

    @cached_property
    def range(self) -> float:
        return float(np.ptp(self.target))

    @cached_property
    def real(self) -> frozenset[int]:
        """The inputs whose powers need not be whole."""
        return frozenset(range(len(self.inputs))) - self.signed

    @cached_property
    def lifted(self) -> np.ndarray:
        """The inputs with each zero raised to the least value above it, for rough work on their logarithms."""
        least = np.where(self.inputs > 0, self.inputs, np.inf).min(axis=1, keepdims=True)
        return np.where(
            (self.inputs == 0) & np.isin(np.arange(len(least)), list(self.real))[:, None], least, self.inputs
        )

    @staticmethod
    def lines(inputs: np.ndarray) -> np.ndarray:
        """The inputs and then their logarithms, as a tape reads them."""
        return np.concatenate([inputs, np.log(np.maximum(inputs, TINY))])

    def probes(self) -> np.ndarray:
        """Made-up rows near the real ones, where a pole or an undefined value would show."""
        random, positive = np.random.default_rng(0), list(self.positive)
        values = self.inputs.copy()
        values[positive] = np.log(values[positive])
        reach = NEARBY * np.ptp(values, axis=1, keepdims=True)
        reach[list(self.states)] = 0
        edges = np.concatenate([values.argmin(axis=1), values.argmax(axis=1)])
        probes = values[:, np.concatenate([edges, edges, np.arange(PROBES) % self.rows])]
        outwards = np.sign(probes - np.median(values, axis=1, keepdims=True))
        probes = probes + reach * outwards * random.choice([1, 1, 0, -1], probes.shape)
        probes[positive] = np.exp(probes[positive])
        real = list(self.real)
        probes[real] = np.maximum(probes[real], 0)
        return probes

    @cached_property
    def _unusual_rows(self) -> np.ndarray:
        """Rows near the real ones, each with two of its numbers moved to the ends of their ranges."""
        random, probes = np.random.default_rng(0), np.tile(self.probes(), 4)
        numbers = np.setdiff1d(np.arange(len(probes)), list(self.states))
        ends, every = np.array([probes.min(axis=1), probes.max(axis=1)]), np.arange(probes.shape[1])
        for moved in random.choice(numbers, (2, len(every))) if len(numbers) else ():
            probes[moved, every] = ends[random.integers(2, size=len(every)), moved]
        return probes

    def are_wild(self, answers: np.ndarray) -> bool:
        reach = WILDEST * self.range
        return not (self.target.min() - reach <= answers.min() and answers.max() <= self.target.max() + reach)

    def runs_away(self, terms: Sum) -> bool:
        """Whether an equation that suits these rows would answer absurdly for a new mixture of their values."""
        return self.are_wild(values_of(terms, self._unusual_rows))
