"""Times to an event, of which some are censored: the Kaplan-Meier curve, and Harrell's C."""

from dataclasses import dataclass

import numpy as np

from neuropro.engine.statistics.intervals import Estimate, Z, standard_error
from neuropro.engine.statistics.logistic import logistic, logit


@dataclass(frozen=True, eq=False)
class KaplanMeier:
    """The share of rows that are still free of the event just after each time at which one happened."""

    times: np.ndarray
    survival: np.ndarray
    variances: np.ndarray  # Greenwood's, of its logarithm

    @classmethod
    def of(cls, times: np.ndarray, events: np.ndarray) -> "KaplanMeier":
        moments, failing = np.unique(times[events], return_counts=True)
        at_risk = len(times) - np.searchsorted(np.sort(times), moments)
        variances = np.cumsum(failing / at_risk / np.maximum(at_risk - failing, 1e-9))
        return cls(moments, np.cumprod(1 - failing / at_risk), variances)

    def after(self, times: np.ndarray | float) -> np.ndarray:
        return np.append(1.0, self.survival)[np.searchsorted(self.times, times, "right")]

    def before(self, times: np.ndarray | float) -> np.ndarray:
        return np.append(1.0, self.survival)[np.searchsorted(self.times, times)]

    def band(self) -> tuple[np.ndarray, np.ndarray]:
        """The 95% interval at each time, on the log-log scale, which keeps it between 0 and 1."""
        survival = np.clip(self.survival, 1e-12, 1)
        reach = np.minimum(Z * np.sqrt(self.variances) / -np.log(survival), 5)
        return survival ** np.exp(reach), survival ** np.exp(-reach)


def _outranked(places: np.ndarray, ranks: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """For each row, how many counted rows have a later place and a lower rank; an equal rank counts as half.

    Two places first differ in just one bit, so a sorted search for each bit finds every pair, in O(n log² n).
    """
    counts, stride = np.zeros(len(places)), int(ranks.max()) + 1
    for bit in range(int(places.max()).bit_length()):
        later, starts = (places >> bit & 1).astype(bool), (places >> bit + 1) * stride
        others, start, key = np.sort((starts + ranks)[later & counted]), starts[~later], (starts + ranks)[~later]
        lower = (np.searchsorted(others, key) + np.searchsorted(others, key, "right")) / 2
        counts[~later] += lower - np.searchsorted(others, start)
    return counts


def concordance_influences(times: np.ndarray, events: np.ndarray, risks: np.ndarray) -> tuple[float, np.ndarray]:
    """Harrell's C, and each row's influence on it. C is NaN if no two rows can be compared."""
    places = np.unique(2 * np.unique(times, return_inverse=True)[1] + ~events, return_inverse=True)[1]
    ranks, ordered = np.unique(risks, return_inverse=True)[1], np.sort(places)
    as_earlier = events * _outranked(places, ranks, np.ones(len(places), bool))
    as_later = _outranked(places.max() - places, ranks.max() - ranks, events)
    pairs = events * (len(places) - np.searchsorted(ordered, places, "right"))
    if not pairs.any():
        return np.nan, np.zeros(len(places))
    value = float(as_earlier.sum() / pairs.sum())
    all_pairs = pairs + np.searchsorted(np.sort(places[events]), places)
    return value, (as_earlier + as_later - value * all_pairs) / pairs.sum()


def concordance(
    times: np.ndarray, events: np.ndarray, risks: np.ndarray, groups: np.ndarray | None = None, widening: float = 1.0
) -> Estimate:
    """Of pairs whose order of events is known, the share in which the earlier had the higher risk (Harrell, 1982)."""
    value, influences = concordance_influences(times, events, risks)
    if np.isnan(value):
        return Estimate()
    middle = float(np.clip(value, 0.5 / len(times), 1 - 0.5 / len(times)))
    error = widening * max(standard_error(influences, groups), 0.5 / len(times))
    low, high = logistic(logit(np.array(middle)) + np.array([-Z, Z]) * error / (middle * (1 - middle)))
    return Estimate(value, min(float(low), value), max(float(high), value))


def known_by(horizon: float, times: np.ndarray, events: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each row had the event by a time, and a weight that makes up for the rows that were lost before it.

    The weights are the inverse probabilities of still being observed (Graf and others, 1999); 0 for a lost row.
    """
    happened, observed = events & (times <= horizon), KaplanMeier.of(times, ~events)
    known = happened | (times >= horizon)
    return happened, known / np.maximum(observed.before(np.minimum(times, horizon)), 1e-12)
