"""The fields that the search may change, as the sides of a unit cube, and the part of that cube which has data."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuropro.engine.analysis.coverage import Feature, Values, entangled, features_of, points_of
from neuropro.engine.analysis.space import Space
from neuropro.engine.data.coding import Code, NumberCode, StateCode

STEPS = 2000  # at least so many along a range: finer than anyone sets an input, and short to read
NEAR_SHARE = 0.75  # an answer is no farther from a row than this share of the rows are from their nearest neighbours
LEAST_RADIUS = 0.25  # in standard deviations: in a crowded table, the rows still leave no holes
MOST_NEIGHBOURS = 1000
TIED = 0.02  # the variance, in the inputs' own, under which a weighted sum of them is a relation that the rows obey
LEAST_SLACK = 0.003  # of such a relation, in standard deviations: rounded inputs cannot keep it any better


@dataclass(frozen=True)
class Variable:
    """Its values are numbers, or state numbers, rounded to so many decimals."""

    code: Code
    low: float
    high: float
    decimals: int

    @classmethod
    def of(cls, code: Code, rows: Values, limits: tuple[float, float] | None = None) -> "Variable":
        if isinstance(code, StateCode):
            first, last = limits or (0, len(code.states) - 1)
            return cls(code, first, last, 0)
        low, high = limits or (code.low, code.high)
        whole = _counts(rows[code.name]) and low % 1 == high % 1 == 0
        return cls(code, low, high, 0 if whole else -int(np.floor(np.log10((high - low or 1) / STEPS))))

    def values(self, shares: np.ndarray) -> np.ndarray:
        """Each value has an equal part of the side, the ends included."""
        step = 10.0**-self.decimals
        values = np.round(self.low - step / 2 + shares * (self.high - self.low + step), self.decimals)
        values = np.where(shares == 0, self.low, np.where(shares == 1, self.high, values))
        return np.clip(values, self.low, self.high) + 0.0  # which leaves no -0

    def shares(self, values: np.ndarray) -> np.ndarray:
        step = 10.0**-self.decimals
        values = np.where(self.code.unknown(values), self.code.fill, values)
        return np.clip((values - self.low + step / 2) / (self.high - self.low + step), 0, 1)


def _counts(values: np.ndarray) -> bool:
    """Whether a field counts things. The levels of an experiment, such as -1, 0, 1 or 2, 4, 6, do not."""
    levels = np.unique(values[~np.isnan(values)])
    return bool(len(levels) > 1 and levels[0] >= 0 and not (levels % 1).any() and np.diff(levels).min() == 1)


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """The cases that resemble rows: what-if would not flag them, and they lie beside an actual row.

    They also keep the rows' linear relations, so that the parts of a mixture still add up.
    """

    space: Space
    codes: Sequence[Code]

    @cached_property
    def _features(self) -> tuple[Feature, ...]:
        codes = entangled(self.codes, self.space.rows)
        return features_of(codes, self.space.rows) if len(codes) > 1 else ()

    @cached_property
    def _rows(self) -> np.ndarray:
        points = np.nan_to_num(points_of(self._features, self.space.rows)[:MOST_NEIGHBOURS])
        return np.unique(points, axis=0)

    @cached_property
    def _reach(self) -> float:
        """The square of the radius."""
        distances = squared_distances(self._rows, self._rows) + np.diag(np.full(len(self._rows), np.inf))
        return max(float(np.quantile(distances.min(axis=1), NEAR_SHARE, method="lower")), LEAST_RADIUS**2)

    @cached_property
    def _relations(self) -> tuple[np.ndarray, np.ndarray]:
        """Weights and offsets, for sums that nearly all whole rows keep between -1 and 1."""
        points = points_of(self._features, self.space.rows)
        points = points[~np.isnan(points).any(axis=1)]
        if len(points) < 2 * len(self._features):
            return np.zeros((len(self._features), 0)), np.zeros(0)
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(points.T)))
        weights = axes[:, variances < TIED]
        low, high = np.quantile(points @ weights, (0.01, 0.99), axis=0)
        slack = np.maximum((high - low) / 2, LEAST_SLACK)
        return weights / slack, -(low + high) / 2 / slack

    def remoteness(self, cases: Values) -> np.ndarray:
        """A line for each way of being unlike the rows, which is up to 1 within the neighbourhood.

        What a user has set beyond an input's range is judged as if at the end of that range.
        """
        numbers = {code.name: code for code in self.codes if isinstance(code, NumberCode)}
        within = {name: np.clip(cases[name], code.low, code.high) for name, code in numbers.items()}
        cases = self.space.completed({**cases, **within})
        measures = [self.space.coverage.remoteness(cases)]
        for code in self.space.network.used_inputs:
            if code.name in self.space.computed and isinstance(code, NumberCode):
                excess = np.maximum(code.low - cases[code.name], cases[code.name] - code.high) / code.range
                measures.append(np.where(excess <= 0, 0, 1 + np.nan_to_num(excess, nan=1)))
        if self._features:
            points, (weights, offsets) = points_of(self._features, cases), self._relations
            measures.append(squared_distances(points, self._rows).min(axis=1) / self._reach)
            measures += list((points @ weights + offsets).T ** 2)
        return np.sqrt(measures)


def squared_distances(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """A line for each of `points`."""
    return np.maximum((points**2).sum(axis=1)[:, None] - 2 * points @ others.T + (others**2).sum(axis=1), 0)
