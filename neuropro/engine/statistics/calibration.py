"""Whether risks can be taken at their word, and what acting on them is worth."""

from dataclasses import dataclass

import numpy as np

from neuropro.engine.statistics.intervals import Estimate, proportion, standard_error
from neuropro.engine.statistics.logistic import infer, logit

MOST_BINS, LEAST_BINS = 10, 3
ROWS_PER_BIN = 25  # with fewer, the share of events in a bin is mostly noise


@dataclass(frozen=True)
class Bin:
    """Rows of similar risk: their mean risk, and the share of them that had the event."""

    predicted: float
    observed: Estimate
    rows: int


def risk_bins(risks: np.ndarray, count: int | None = None) -> list[np.ndarray]:
    """The positions of rows in bins of about equal size, by rising risk. Equal risks share a bin."""
    count = count or int(np.clip(len(risks) // ROWS_PER_BIN, LEAST_BINS, MOST_BINS))
    numbers = np.searchsorted(np.quantile(risks, np.arange(1, count) / count), risks)
    return [np.flatnonzero(numbers == number) for number in np.unique(numbers)]


def calibration_curve(events: np.ndarray, risks: np.ndarray, groups: np.ndarray | None = None) -> list[Bin]:
    return [
        Bin(float(risks[rows].mean()), proportion(events[rows], None if groups is None else groups[rows]), len(rows))
        for rows in risk_bins(risks)
    ]


def calibration_intercept(events: np.ndarray, risks: np.ndarray, groups: np.ndarray | None = None) -> Estimate:
    """Calibration in the large: what must be added to the log-odds. Above 0, the risks are too low."""
    if events.all() or not events.any():
        return Estimate()
    return infer(np.ones((len(risks), 1)), events, groups, offset=logit(risks)).estimate(0)


def calibration_slope(events: np.ndarray, risks: np.ndarray, groups: np.ndarray | None = None) -> Estimate:
    """The slope of the events on the log-odds (Cox, 1958). Below 1, the risks are too extreme."""
    if events.all() or not events.any() or np.ptp(logit(risks)) < 1e-6:
        return Estimate()
    inference = infer(np.column_stack([logit(risks), np.ones(len(risks))]), events, groups)
    return Estimate() if inference.firth else inference.estimate(0)  # separated rows allow any slope, however steep


def brier_score(events: np.ndarray, risks: np.ndarray, groups: np.ndarray | None = None) -> Estimate:
    """The mean squared error of the risks."""
    errors = (risks - events) ** 2
    estimate = Estimate.normal(errors.mean(), standard_error((errors - errors.mean()) / len(errors), groups))
    return Estimate(estimate.value, max(estimate.low, 0.0), min(estimate.high, 1.0))


def net_benefit(events: np.ndarray, risks: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """The decision curve (Vickers and Elkin, 2006): for each threshold below 1, the true positives per row, less the
    false ones at the threshold's odds."""
    true, false = (side.sum() - np.searchsorted(np.sort(risks[side]), thresholds) for side in (events, ~events))
    return (true - false * thresholds / (1 - thresholds)) / len(risks)
