"""A regression that sums its inputs to one score: log-odds, a latent level or a log-hazard.

Shrinkage and the search for a points card need nothing else of an output, so any type that has one gets both.
"""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from neuropro.engine.statistics.logistic import Fit, Inference, fit_logistic, infer, log_losses, logistic

VAGUE = 0.01  # the precision of the intercept's prior, which only keeps it finite where all the rows are alike


class Likelihood(Protocol):
    """The outcomes of some rows. `columns` has a line for each row, and no column of ones."""

    def fit(self, columns: np.ndarray, ridge: np.ndarray | float, start: np.ndarray | None = None) -> Fit:
        """The coefficients of the columns come first, then the likelihood's own: an intercept, or thresholds."""

    def infer(self, columns: np.ndarray, groups: np.ndarray | None = None) -> Inference:
        """The textbook regression, with no penalty, on independent columns."""

    def expected(self, columns: np.ndarray, coefficients: np.ndarray) -> "Likelihood":
        """With what these coefficients expect in place of the outcomes."""

    def loss(self, columns: np.ndarray, coefficients: np.ndarray) -> float:
        """The negative log-likelihood."""

    def derivatives(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row, the log-likelihood's slope in the score, and its curvature as a positive number."""


@dataclass(frozen=True, eq=False)
class Bernoulli:
    """Logistic regression. `weights` count rows, so their mean is about 1."""

    events: np.ndarray
    weights: np.ndarray | float = 1.0

    def fit(self, columns: np.ndarray, ridge: np.ndarray | float, start: np.ndarray | None = None) -> Fit:
        precisions = np.append(np.broadcast_to(ridge, columns.shape[1]), VAGUE)
        columns = np.column_stack([columns, np.ones(len(columns))])
        return fit_logistic(columns, self.events, weights=self.weights, ridge=precisions, start=start)

    def infer(self, columns: np.ndarray, groups: np.ndarray | None = None) -> Inference:
        return infer(np.column_stack([columns, np.ones(len(columns))]), self.events, groups, weights=self.weights)

    def expected(self, columns: np.ndarray, coefficients: np.ndarray) -> Self:
        return replace(self, events=_risks(columns, coefficients))

    def loss(self, columns: np.ndarray, coefficients: np.ndarray) -> float:
        return float(np.sum(self.weights * log_losses(self.events, columns @ coefficients[:-1] + coefficients[-1])))

    def derivatives(self, columns: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        risks = _risks(columns, coefficients)
        return self.weights * (self.events - risks), self.weights * risks * (1 - risks)


def _risks(columns: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    return logistic(columns @ coefficients[:-1] + coefficients[-1])
