"""Estimates with 95% confidence intervals."""

from dataclasses import dataclass

import numpy as np

Z = 1.959963984540054  # the normal quantile that leaves 2.5% in each tail


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval; NaN where the rows cannot tell."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan

    @classmethod
    def normal(cls, value: float, error: float) -> "Estimate":
        """Wald's interval, from a standard error."""
        return cls(float(value), float(value - Z * error), float(value + Z * error))


def subject_totals(values: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """The sum of each subject's values, which run along the first axis."""
    if groups is None:
        return values
    subjects, numbers = np.unique(groups, return_inverse=True)
    totals = np.zeros((len(subjects), *values.shape[1:]))
    np.add.at(totals, numbers, values)
    return totals


def standard_error(influences: np.ndarray, groups: np.ndarray | None = None) -> float:
    """The standard error of an estimate to which each row adds its influence. The influences sum to 0.

    From a few groups it is itself uncertain, so it is enlarged until the normal quantile gives Student's interval.
    """
    totals = subject_totals(influences, groups)
    freedom = max(len(totals) - 1, 1)
    error = float(np.sqrt(totals @ totals * len(totals) / freedom))
    if groups is None:
        return error
    from scipy.special import stdtrit

    return error * float(stdtrit(freedom, 0.975)) / Z


def proportion(hits: np.ndarray, groups: np.ndarray | None = None, widening: float = 1.0) -> Estimate:
    """The share of true values, with Wilson's interval. Rows of one subject count for less, as in Kish (1965)."""
    if not len(hits):
        return Estimate()
    share, count = float(hits.mean()), float(len(hits))
    if groups is not None:
        variance = standard_error((hits - share) / count, groups) ** 2
        count = min(count, share * (1 - share) / variance) if variance else len(np.unique(groups))
    pull = (widening * Z) ** 2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = float(np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    return Estimate(share, max(middle - half, 0.0), min(middle + half, 1.0))
