"""The 95% prediction interval of a number, learned from a model's errors on rows that it had not seen.

The errors are divided by a scale that follows the prediction, and the interval holds 95% of them: normalized split
conformal prediction (Papadopoulos, Gammerman and Vovk, 2008).
"""

from dataclasses import dataclass

import numpy as np

from neuropro import formula
from neuropro.engine.data.coding import short

TAIL = 0.025  # of new rows, on each side
LEAST_ROWS, MOST_ROWS = 5, 20_000
GROWTHS = 2.0 ** np.arange(-1, 22)  # of the scale over the range of the predictions, less 1
GROWTH_PRICE = 1.5  # in log likelihood, for a scale that grows at all; and as much again for each tenfold growth
HALF_TRUSTED = 80  # rows, at which their own quantiles count as much as Student's


@dataclass(frozen=True)
class Interval:
    """So many scales below a prediction and above it. The scale is 1 + growth · |prediction - calmest|."""

    below: float
    above: float
    growth: float = 0.0
    calmest: float = 0.0

    @classmethod
    def of(cls, actual: np.ndarray, predicted: np.ndarray) -> "Interval | None":
        """None if the rows are too few to tell."""
        step = 1 + len(actual) // MOST_ROWS
        errors, predicted = (actual - predicted)[::step], predicted[::step]
        errors, predicted = errors[np.isfinite(errors)], predicted[np.isfinite(errors)]
        if len(errors) < LEAST_ROWS:
            return None
        growth, calmest = _scale(np.abs(errors), predicted)
        below, above = _quantiles(errors / (1 + growth * np.abs(predicted - calmest)))
        return cls(short(below, 3), short(above, 3), growth, calmest)

    def ends(self, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scale = 1 + self.growth * np.abs(predicted - self.calmest)
        return predicted - self.below * scale, predicted + self.above * scale

    def expressions(self, predicted: formula.Expression) -> tuple[formula.Expression, formula.Expression]:
        distance = formula.call("abs", formula.linear(predicted, 1, -self.calmest))
        low, high = (
            formula.weighted((1, short(reach * self.growth)), (predicted, distance), reach)
            for reach in (-self.below, self.above)
        )
        return low, high


def _scale(sizes: np.ndarray, predicted: np.ndarray) -> tuple[float, float]:
    """The growth and the calmest prediction that suit these sizes of errors best, by Laplace's likelihood."""
    span = float(np.ptp(predicted))
    if not (span and sizes.any()):
        return 0.0, 0.0
    best, least = (0.0, 0.0), len(sizes) * np.log(sizes.mean())
    for calmest in {predicted.min(), predicted.max(), np.clip(0, predicted.min(), predicted.max())}:
        scales = 1 + GROWTHS[:, None] * np.abs(predicted - calmest) / span
        costs = len(sizes) * np.log((sizes / scales).mean(axis=1)) + np.log(scales).sum(axis=1)
        costs += GROWTH_PRICE * (1 + np.log10(1 + GROWTHS))
        if costs.min() < least:
            best, least = (short(GROWTHS[costs.argmin()] / span, 3), short(calmest, 8)), costs.min()
    return best


def _quantiles(errors: np.ndarray) -> tuple[float, float]:
    """How far new errors reach below and above 0. Few rows cannot tell their own tails, so Student's stand in."""
    from scipy.special import stdtrit

    count, size = len(errors), np.abs(errors).max() or 1.0
    freedom = count / 2  # errors from folds share their models, so they tell less than independent ones would
    student = float(stdtrit(freedom, 1 - TAIL) * size * np.sqrt(np.mean((errors / size) ** 2) * (1 + 1 / count)))
    low, high = np.quantile(errors, (TAIL, 1 - TAIL), method="weibull")  # which allows for one more row
    trust = count**2 / (count**2 + HALF_TRUSTED**2)
    return (1 - trust) * student + trust * max(-low, 0), (1 - trust) * student + trust * max(high, 0)
