"""How well risks tell the rows with the event from the others: the ROC curve, its area, and a cut-off's measures."""

from dataclasses import dataclass

import numpy as np

from neuropro.engine.statistics.intervals import Estimate, Z, proportion, standard_error
from neuropro.engine.statistics.logistic import logistic, logit

FEW_EVENTS = 10  # below so many, the spread of their placements is too uncertain to build an interval on


@dataclass(frozen=True, eq=False)
class Roc:
    """For each cut-off, from infinity down: the shares of non-events and of events whose risk reaches it."""

    cutoffs: np.ndarray
    false_positives: np.ndarray
    true_positives: np.ndarray


def roc_curve(events: np.ndarray, risks: np.ndarray) -> Roc:
    order = np.argsort(-risks, kind="stable")
    last_of_ties = np.diff(risks[order], append=-np.inf) != 0
    false, true = (np.cumsum(side[order])[last_of_ties] / max(side.sum(), 1) for side in (~events, events))
    return Roc(np.append(np.inf, risks[order][last_of_ties]), np.append(0, false), np.append(0, true))


def _share_below(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each value, the share of the others that are smaller; a tie counts as half."""
    others = np.sort(others)
    return (np.searchsorted(others, values, "left") + np.searchsorted(others, values, "right")) / (2 * len(others))


def _area(events: np.ndarray, risks: np.ndarray) -> tuple[float, np.ndarray]:
    """The AUC and each row's influence on it (DeLong, DeLong and Clarke-Pearson, 1988)."""
    placements = np.empty(len(risks))
    placements[events] = _share_below(risks[events], risks[~events])
    placements[~events] = 1 - _share_below(risks[~events], risks[events])
    area = float(placements[events].mean())
    alike = np.where(events, events.sum(), (~events).sum())
    return area, (placements - area) / alike


def auc_pseudovalues(events: np.ndarray, risks: np.ndarray) -> np.ndarray:
    """A number for each row. Their mean is the AUC, and its standard error is that of their mean, in pairs too."""
    if events.all() or not events.any():
        return np.full(len(risks), 0.5)
    area, influences = _area(events, risks)
    return area + len(risks) * influences


def _score_interval(area: float, cases: int, controls: int) -> Estimate:
    """The areas that could have given this one, by Hanley and McNeil's variance (Newcombe, 2006, method 5)."""
    areas = np.linspace(0, 1, 10_001)
    others = (cases + controls) / 2 - 1
    variances = areas * (1 - areas) * (1 + others * ((1 - areas) / (2 - areas) + areas / (1 + areas)))
    possible = areas[(areas - area) ** 2 <= Z**2 * variances / (cases * controls)]
    return Estimate(area, float(possible.min(initial=area)), float(possible.max(initial=area)))


def auc(events: np.ndarray, risks: np.ndarray, groups: np.ndarray | None = None, widening: float = 1.0) -> Estimate:
    """The area under the ROC curve, with DeLong's interval on the logit scale; for subjects, Obuchowski's (1997).

    DeLong's variance vanishes where the risks separate the rows or are all equal, and means little with a handful
    of events. There Newcombe's interval, which needs only the counts, takes over.
    """
    if events.all() or not events.any():
        return Estimate()
    area, influences = _area(events, risks)
    error = standard_error(influences, groups)
    subjects = np.arange(len(events)) if groups is None else groups
    cases, controls = len(np.unique(subjects[events])), len(np.unique(subjects[~events]))
    if error < 1e-12 or min(cases, controls) < FEW_EVENTS:
        return _score_interval(area, cases, controls)
    reach = widening * Z * error / (area * (1 - area))
    return Estimate(area, *logistic(logit(np.array(area)) + np.array([-reach, reach])).tolist())


def auc_difference(
    events: np.ndarray, risks: np.ndarray, other_risks: np.ndarray, groups: np.ndarray | None = None
) -> Estimate:
    """By how much one model's AUC exceeds another's on the same rows, with DeLong's paired interval."""
    if events.all() or not events.any():
        return Estimate()
    (area, influences), (other_area, other_influences) = _area(events, risks), _area(events, other_risks)
    return Estimate.normal(area - other_area, standard_error(influences - other_influences, groups))


@dataclass(frozen=True)
class CutoffMeasures:
    """What comes of calling every row positive whose risk reaches a cut-off."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    sensitivity: Estimate
    specificity: Estimate
    positive_predictive_value: Estimate
    negative_predictive_value: Estimate


def at_cutoff(events: np.ndarray, risks: np.ndarray, cutoff: float, groups: np.ndarray | None = None) -> CutoffMeasures:
    positive = risks >= cutoff

    def right_among(rows: np.ndarray) -> Estimate:
        return proportion((positive == events)[rows], None if groups is None else groups[rows])

    return CutoffMeasures(
        true_positives=int(np.sum(positive & events)),
        false_positives=int(np.sum(positive & ~events)),
        false_negatives=int(np.sum(~positive & events)),
        true_negatives=int(np.sum(~positive & ~events)),
        sensitivity=right_among(events),
        specificity=right_among(~events),
        positive_predictive_value=right_among(positive),
        negative_predictive_value=right_among(~positive),
    )
