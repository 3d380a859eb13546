"""Outputs that lie on one scale, which a single signal stands for: ordered levels, and the time to an event.

A network learns that scale by least squares. A regression on its signal then turns it into probabilities.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from neuropro.engine.data.coding import StateCode, short
from neuropro.engine.kernels.layout import DISTANCE
from neuropro.engine.outputs.output import OUTPUT_GAIN, Head, Output
from neuropro.engine.statistics.likelihood import Likelihood
from neuropro.errors import UserError
from neuropro.formula import Expression, number
from neuropro.language import tr

SLOPE_PRIOR = 0.5  # the precision with which the slope, for each standard deviation of the signal, is drawn to 0
LEAST_SLOPE = 1e-3  # likewise: a signal that has learned nothing gives every row about the same answer


@dataclass(frozen=True, kw_only=True)
class LatentOutput(StateCode, Output):
    """The regression's score is `slope` times the signal. A slope of 0 is one that has not been fitted yet."""

    scale: float = 1.0  # of the targets, which otherwise run from -1 to 1
    slope: float = 0.0

    allowance: ClassVar[float] = 0.012  # of R², on the scale of the targets
    loss_worth: ClassVar[float] = 1.0
    linked_afterwards: ClassVar[bool] = True

    @property
    def value_width(self) -> int:
        return 1

    def describe(self) -> Iterator[tuple[str, Expression]]:
        """Only the name of an output's signal is ever read."""
        yield f"{self.name}'", number(0)

    def within(self, floor: float, *, rescale: bool) -> Self:
        raise UserError(tr("This kind of network cannot predict ordered levels or the time to an event."))

    def standardized(self, values: np.ndarray) -> Self:
        spread = float(replace(self, scale=1.0).encode(values).std()) or 1.0
        return replace(self, scale=short(1 / (OUTPUT_GAIN * spread), 2), slope=0.0)

    def importance(self, values: np.ndarray) -> np.ndarray:
        """Balance would distort the probabilities."""
        return np.ones(len(values))

    def head(self, limit: float, *, likelihood: bool) -> Head:
        return Head(DISTANCE, 0.0, self.margin(limit), OUTPUT_GAIN**2 / 2 if likelihood else 1.0)

    def shortfalls(self, signals: np.ndarray, targets: np.ndarray, limit: float) -> np.ndarray:
        return np.abs(self.expectation(signals, self) - targets) - self.margin(limit)

    def quality(
        self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray, limit: float
    ) -> tuple[float, np.ndarray]:
        """The squared correlation, since the link is fitted afterwards to whatever scale the signal has."""
        signal, target = signals[0] - signals[0] @ shares, targets[0] - targets[0] @ shares
        variances = (signal**2 @ shares) * (target**2 @ shares)
        return float(max(signal * target @ shares, 0) ** 2 / max(variances, 1e-300)), np.zeros(0, int)

    def expectation(self, signals: np.ndarray, source: Self) -> np.ndarray:
        if not source.slope:
            return signals * (self.scale / source.scale)
        return self.scale * source.mean_target(source.slope * signals[0])[None]

    @abstractmethod
    def mean_target(self, scores: np.ndarray) -> np.ndarray:
        """From -1 to 1, for each of the regression's scores."""

    @abstractmethod
    def likelihood(self, targets: np.ndarray, weights: np.ndarray) -> Likelihood: ...

    @abstractmethod
    def _linked(self, scores: np.ndarray, targets: np.ndarray, weights: np.ndarray, parameters: np.ndarray) -> Self:
        """With the link's own numbers, given these rows' scores and the regression's other coefficients."""

    def calibrated(self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray) -> Self:
        return self if self.slope else self._fitted(signals, targets, shares / shares.mean())

    def with_probabilities(self, signals: np.ndarray, targets: np.ndarray) -> Self:
        return self._fitted(signals, targets, np.ones(signals.shape[1]))

    def _fitted(self, signals: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Self:
        spread, likelihood = float(signals.std()) or 1.0, self.likelihood(targets, weights)
        slope, *parameters = likelihood.fit(signals.T / spread, SLOPE_PRIOR).coefficients
        if slope < LEAST_SLOPE:
            slope, parameters = LEAST_SLOPE, list(likelihood.fit(signals.T[:, :0], 0.0).coefficients)
        fitted = replace(self, slope=short(slope / spread, 3))
        return fitted._linked(fitted.slope * signals[0], targets, weights, np.array(parameters))
