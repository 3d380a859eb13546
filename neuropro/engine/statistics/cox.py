"""Cox's proportional-hazards regression (1972), with Efron's allowance for tied times (1977).

Its one coefficient of its own centres the scores, so that a row's hazard is the baseline times exp(score + centre).
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from neuropro.engine.statistics.logistic import JITTER, Fit, Inference, newton, sandwich

VAGUE = 1e-4  # the precision of each slope's prior, which only keeps it finite where a state has no events
LARGEST_SCORE = 50.0


def _hazards(columns: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(columns @ coefficients[:-1] + coefficients[-1], -LARGEST_SCORE, LARGEST_SCORE))


def _from_here_on(sums: np.ndarray) -> np.ndarray:
    return np.cumsum(sums[::-1], axis=0)[::-1]


@dataclass(frozen=True, eq=False)
class Poisson:
    """The events that each row is expected to have, over a known exposure: Cox's model with its baseline fixed."""

    counts: np.ndarray
    exposures: np.ndarray
    weights: np.ndarray

    def fit(self, columns: np.ndarray, ridge: np.ndarray | float, start: np.ndarray | None = None) -> Fit:
        precisions = np.append(np.broadcast_to(ridge, columns.shape[1]), VAGUE) + JITTER
        with_ones = np.column_stack([columns, np.ones(len(columns))])

        def fit_at(coefficients: np.ndarray) -> tuple[Fit, np.ndarray]:
            slopes, curvatures = self.derivatives(columns, coefficients)
            information = (with_ones.T * curvatures) @ with_ones + np.diag(precisions)
            loss = self.loss(columns, coefficients) + precisions @ coefficients**2 / 2
            return Fit(coefficients, information, loss), slopes @ with_ones - precisions * coefficients

        return newton(fit_at, np.zeros(len(precisions)) if start is None else start)

    def infer(self, columns: np.ndarray, groups: np.ndarray | None = None) -> Inference:
        fit = self.fit(columns, VAGUE)
        slopes = self.derivatives(columns, fit.coefficients)[0][:, None]
        return Inference(fit.coefficients, sandwich(fit, np.column_stack([columns * slopes, slopes]), groups))

    def expected(self, columns: np.ndarray, coefficients: np.ndarray) -> Self:
        return replace(self, counts=self.exposures * _hazards(columns, coefficients))

    def loss(self, columns: np.ndarray, coefficients: np.ndarray) -> float:
        rates = self.exposures * _hazards(columns, coefficients)
        return float(self.weights @ (rates - self.counts * np.log((rates + 1e-300) / (self.counts + 1e-300))))

    def derivatives(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rates = self.exposures * _hazards(columns, coefficients)
        return self.weights * (self.counts - rates), self.weights * rates


@dataclass(frozen=True, eq=False)
class Cox:
    """`periods` numbers the times in order, from 0. A row censored in a period outlives that period's events."""

    periods: np.ndarray
    events: np.ndarray
    weights: np.ndarray

    @cached_property
    def _order(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows by period; the periods that have rows; and where each of those begins."""
        order = np.argsort(self.periods, kind="stable")
        return order, *np.unique(self.periods[order], return_index=True)

    def _by_period(self, values: np.ndarray) -> np.ndarray:
        order, periods, starts = self._order
        sums = np.zeros((periods[-1] + 1, *values.shape[1:]))
        sums[periods] = np.add.reduceat(values[order], starts)
        return sums

    @cached_property
    def _ties(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each event: its period, the share of that period's events taken to precede it, and their mean weight."""
        periods = np.sort(self.periods[self.events])
        counts = np.bincount(periods, minlength=1)[periods]
        shares = (np.arange(len(periods)) - np.searchsorted(periods, periods)) / counts
        return periods, shares, self._by_period(self.weights * self.events)[periods] / counts

    def _at_risk(self, values: np.ndarray) -> np.ndarray:
        """For each event, the sum of these lines over the rows that are still at risk."""
        periods, shares, _ = self._ties
        failing = self._by_period(values * self.events[:, None])[periods]
        return _from_here_on(self._by_period(values))[periods] - shares[:, None] * failing

    def _accumulated(self, steps: np.ndarray) -> np.ndarray:
        """For each row, the sum of a line for each event, over the events at which that row was at risk."""
        periods, shares, _ = self._ties
        sums, missed = np.zeros((2, self.periods.max() + 1, steps.shape[1]))
        np.add.at(sums, periods, steps)
        np.add.at(missed, periods, shares[:, None] * steps)
        return np.cumsum(sums, axis=0)[self.periods] - self.events[:, None] * missed[self.periods]

    def _exposures(self, hazards: np.ndarray) -> np.ndarray:
        """The cumulative baseline hazard that each row has lived through."""
        return self._accumulated(self._ties[2][:, None] / self._at_risk((self.weights * hazards)[:, None]))[:, 0]

    def baseline(self, hazards: np.ndarray, count: int) -> np.ndarray:
        """Breslow's cumulative hazard after each of so many periods, of a row whose relative hazard is 1."""
        at_risk = _from_here_on(np.bincount(self.periods, self.weights * hazards, count))
        return np.cumsum(np.bincount(self.periods, self.weights * self.events, count) / np.maximum(at_risk, 1e-300))

    def _fit_at(self, columns: np.ndarray, precisions: np.ndarray, slopes: np.ndarray) -> tuple[Fit, np.ndarray]:
        coefficients = np.append(slopes, 0)
        hazards = _hazards(columns, coefficients)
        sums = self._at_risk((self.weights * hazards)[:, None] * np.column_stack([columns, np.ones(len(columns))]))
        means, rates = sums[:, :-1] / sums[:, -1:], self.weights * hazards * self._exposures(hazards)
        information = (columns.T * rates) @ columns - (means.T * self._ties[2]) @ means + np.diag(precisions)
        loss = self.loss(columns, coefficients) + precisions @ slopes**2 / 2
        return Fit(slopes, information, loss), (self.weights * self.events - rates) @ columns - precisions * slopes

    def fit(self, columns: np.ndarray, ridge: np.ndarray | float, start: np.ndarray | None = None) -> Fit:
        means = columns.mean(axis=0)
        precisions = np.broadcast_to(ridge, len(means)) + JITTER
        start = np.zeros(len(means)) if start is None else start[:-1]
        fit = newton(lambda slopes: self._fit_at(columns - means, precisions, slopes), start)
        information = np.pad(fit.information, (0, 1))
        information[-1, -1] = 1.0  # the centre is no estimate, and stands apart
        return Fit(np.append(fit.coefficients, -means @ fit.coefficients), information, fit.loss)

    def infer(self, columns: np.ndarray, groups: np.ndarray | None = None) -> Inference:
        """With groups, the covariance is the sandwich of Lin and Wei (1989), from the score residuals."""
        fit = self.fit(columns, VAGUE)
        hazards = _hazards(columns, fit.coefficients)
        periods, _, tied = self._ties
        totals = self._at_risk((self.weights * hazards)[:, None])
        means = self._at_risk((self.weights * hazards)[:, None] * columns) / totals
        sums = np.zeros((self.periods.max() + 1, columns.shape[1]))
        np.add.at(sums, periods, means / np.bincount(periods)[periods, None])
        at_own_event = sums[self.periods]
        drift = columns * self._exposures(hazards)[:, None] - self._accumulated(means * tied[:, None] / totals)
        residuals = self.events[:, None] * (columns - at_own_event) - hazards[:, None] * drift
        gradients = np.pad(self.weights[:, None] * residuals, ((0, 0), (0, 1)))
        return Inference(fit.coefficients, sandwich(fit, gradients, groups), intercept=False)

    def expected(self, columns: np.ndarray, coefficients: np.ndarray) -> Poisson:
        hazards = _hazards(columns, coefficients)
        exposures = self._exposures(hazards)
        return Poisson(exposures * hazards, exposures, self.weights)

    def loss(self, columns: np.ndarray, coefficients: np.ndarray) -> float:
        """The negative logarithm of the partial likelihood."""
        hazards = _hazards(columns, coefficients)
        at_risk = self._at_risk((self.weights * hazards)[:, None])[:, 0]
        return float(self._ties[2] @ np.log(at_risk) - (self.weights * self.events) @ np.log(hazards))

    def derivatives(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The martingale residuals, and the events that each row was expected to have."""
        rates = self.expected(columns, coefficients).counts
        return self.weights * (self.events - rates), self.weights * rates
