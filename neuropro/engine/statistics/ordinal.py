"""Proportional-odds regression (McCullagh, 1980): logit P(level > k) = score + intercept k."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from neuropro.engine.statistics.logistic import JITTER, Fit, Inference, logistic, logit, newton, sandwich

PSEUDO_ROWS = 1e-3  # of each level, spread over the rows, so that a level which a fold lacks keeps a width
VAGUE = 1e-4  # the precision of each slope's prior, which only keeps it finite where the levels separate


def level_probabilities(scores: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
    """A line for each level. Written as a product, a narrow level far out keeps its digits."""
    log_odds = np.concatenate([[np.inf], intercepts, [-np.inf]])[:, None] + scores
    widths = np.concatenate([[1.0], -np.expm1(np.diff(intercepts)), [1.0]])
    return logistic(log_odds[:-1]) * logistic(-log_odds[1:]) * widths[:, None]


def intercepts_of(counts: np.ndarray) -> np.ndarray:
    """Those of a model with no inputs."""
    return logit(1 - np.cumsum(counts)[:-1] / np.sum(counts))


@dataclass(frozen=True, eq=False)
class ProportionalOdds:
    """`shares` has a line for each level, with 1 where a row is at it, or the probability that it is."""

    shares: np.ndarray
    weights: np.ndarray | float = 1.0

    @classmethod
    def of(cls, levels: np.ndarray, count: int, weights: np.ndarray | float = 1.0) -> Self:
        return cls((np.arange(count)[:, None] == levels) + PSEUDO_ROWS / len(levels), weights)

    def _split(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return columns @ coefficients[: columns.shape[1]], coefficients[columns.shape[1] :]

    def _by_intercept(self, scores: np.ndarray, intercepts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each intercept and row: the log-likelihood's slope, its curvature, and that shared with the next."""
        above = logistic(intercepts[:, None] + scores)
        density, chances = above * (1 - above), np.maximum(level_probabilities(scores, intercepts), 1e-150)
        ratios = self.weights * self.shares / chances
        slopes, squares = density * np.diff(ratios, axis=0), ratios / chances
        curvatures = density**2 * (squares[:-1] + squares[1:]) - (1 - 2 * above) * slopes
        return slopes, curvatures, -density[:-1] * density[1:] * squares[1:-1]

    def _gradients(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A line of the log-likelihood's slopes for each row; and the information."""
        slopes, curvatures, shared = self._by_intercept(*self._split(columns, coefficients))
        mixed = curvatures + np.pad(shared, ((1, 0), (0, 0))) + np.pad(shared, ((0, 1), (0, 0)))
        neighbours = shared.sum(axis=1)
        corner = np.diag(curvatures.sum(axis=1)) + np.diag(neighbours, 1) + np.diag(neighbours, -1)
        side = mixed @ columns
        information = np.block([[(columns.T * mixed.sum(axis=0)) @ columns, side.T], [side, corner]])
        return np.column_stack([columns * slopes.sum(axis=0)[:, None], slopes.T]), information

    def fit(self, columns: np.ndarray, ridge: np.ndarray | float, start: np.ndarray | None = None) -> Fit:
        precisions = np.append(np.broadcast_to(ridge, columns.shape[1]), np.zeros(len(self.shares) - 1)) + JITTER

        def fit_at(coefficients: np.ndarray) -> tuple[Fit, np.ndarray]:
            gradients, information = self._gradients(columns, coefficients)
            loss = self.loss(columns, coefficients) + precisions @ coefficients**2 / 2
            fit = Fit(coefficients, information + np.diag(precisions), loss)
            return fit, gradients.sum(axis=0) - precisions * coefficients

        if start is None or not np.isfinite(self.loss(columns, start)):
            start = np.append(np.zeros(columns.shape[1]), intercepts_of((self.weights * self.shares).sum(axis=1)))
        with np.errstate(all="ignore"):  # a step that is too long puts the intercepts out of order
            return newton(fit_at, start)

    def infer(self, columns: np.ndarray, groups: np.ndarray | None = None) -> Inference:
        fit = self.fit(columns, VAGUE)
        return Inference(fit.coefficients, sandwich(fit, self._gradients(columns, fit.coefficients)[0], groups))

    def expected(self, columns: np.ndarray, coefficients: np.ndarray) -> Self:
        return replace(self, shares=level_probabilities(*self._split(columns, coefficients)))

    def loss(self, columns: np.ndarray, coefficients: np.ndarray) -> float:
        scores, intercepts = self._split(columns, coefficients)
        if not np.all(np.diff(intercepts) < 0):
            return np.inf
        chances = np.maximum(level_probabilities(scores, intercepts), 1e-300)
        return float(-np.sum(self.weights * self.shares * np.log(chances)))

    def derivatives(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        slopes, curvatures, shared = self._by_intercept(*self._split(columns, coefficients))
        return slopes.sum(axis=0), curvatures.sum(axis=0) + 2 * shared.sum(axis=0)
