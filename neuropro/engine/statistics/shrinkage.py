"""Regression for few rows or a weak signal: shrink every effect, and only then drop those that no longer matter.

Selecting inputs by their fit to a few dozen events mostly selects noise. So all of them stay in, under a normal prior
whose width the rows decide (MacKay, 1992). Smaller models are then fitted to that model's answers, which carry no
noise, rather than to the outcomes (projection: Piironen, Paasiniemi and Vehtari, 2020).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from neuropro.engine.statistics.likelihood import Likelihood

# The prior's width is itself uncertain: log-normal about a typical effect, which is an odds ratio of 1.4 for each
# standard deviation of a number, or 2 between two states.
TYPICAL_EFFECT = 0.35
WIDTH_STEP = 0.75 * np.log(2)  # between the widths that are tried, on the scale of logarithms
MOST_WIDTH_STEPS = 9  # either way
NEGLIGIBLE = 4.0  # a fall in log-evidence from the best width, past which further widths would get no weight
SLIGHT_RIDGE = 0.05  # of a projection: only enough to share an effect between columns that are copies
MOST_TERMS, ONE_BY_ONE = 120, 24  # with which projection starts; and from which it refits after each


@dataclass(frozen=True, eq=False)
class Posterior:
    coefficients: np.ndarray  # as in `Likelihood.fit`
    log_evidence: float


def averaged(posteriors: Sequence[Posterior]) -> Posterior:
    """Bayesian model averaging. The models are linear, so their average is one more of them."""
    evidence = np.array([posterior.log_evidence for posterior in posteriors])
    total = float(np.logaddexp.reduce(evidence))
    return Posterior(np.exp(evidence - total) @ [posterior.coefficients for posterior in posteriors], total)


def shrunken(columns: np.ndarray, likelihood: Likelihood) -> Posterior:
    """Ridge regression, averaged over the prior's widths by Laplace's approximation to their evidence.

    A column should be a number in standard deviations, or ±1 for a state: a rare state is then shrunk the most.
    """
    count = columns.shape[1]
    if count > len(columns):  # the solution lies in the span of the rows
        basis = np.linalg.qr(columns.T)[0]
        reduced = shrunken(columns @ basis, likelihood)
        slopes, others = np.split(reduced.coefficients, [basis.shape[1]])
        return Posterior(np.append(basis @ slopes, others), reduced.log_evidence)

    def at_width(steps: int, start: np.ndarray | None) -> Posterior:
        log_ratio = steps * WIDTH_STEP
        width = TYPICAL_EFFECT * np.exp(log_ratio)
        fit = likelihood.fit(columns, width**-2, start)
        evidence = -fit.loss - count * np.log(width) - np.linalg.slogdet(fit.information)[1] / 2
        return Posterior(fit.coefficients, evidence - log_ratio**2 / 2)

    tried = [at_width(0, None)]
    for direction in (-1, 1):
        last = tried[0]
        for steps in range(1, MOST_WIDTH_STEPS + 1):
            tried.append(last := at_width(direction * steps, last.coefficients))
            if last.log_evidence < max(posterior.log_evidence for posterior in tried) - NEGLIGIBLE:
                break
    return averaged(tried)


@dataclass(frozen=True, eq=False)
class Projection:
    terms: np.ndarray  # the columns that it keeps
    coefficients: np.ndarray  # of those, and then the likelihood's own


def _least_useful(slopes: np.ndarray, covariance: np.ndarray, signs: np.ndarray) -> int:
    """A term whose sign is forbidden, if there is one; else the one that the others can best make up for."""
    saliencies = slopes**2 / covariance.diagonal()[: len(slopes)]
    return int(np.argmin(np.where(slopes * signs < 0, -saliencies, saliencies)))


def projections(
    columns: np.ndarray, expected: Likelihood, slopes: np.ndarray, signs: np.ndarray
) -> Iterator[Projection]:
    """Ever smaller regressions that imitate the one with these slopes, by backward elimination.

    `signs` holds 1 or -1 for a column whose effect must have that sign, and 0 for the others.
    """
    effects = np.abs(slopes) * columns.std(axis=0)
    terms, start = np.sort(np.argsort(-effects, kind="stable")[:MOST_TERMS]), None
    while len(terms):
        fit = expected.fit(columns[:, terms], SLIGHT_RIDGE, start)
        if np.all(fit.coefficients[: len(terms)] * signs[terms] >= 0):
            yield Projection(terms, fit.coefficients)
        start, covariance = fit.coefficients, np.linalg.inv(fit.information)
        for _ in range(1 + max(len(terms) - ONE_BY_ONE, 0) // 6):
            dropped = _least_useful(start[: len(terms)], covariance, signs[terms])
            shifts, others = covariance[dropped] / covariance[dropped, dropped], np.arange(len(start)) != dropped
            start = (start - shifts * start[dropped])[others]
            covariance = (covariance - np.outer(shifts, covariance[dropped]))[np.ix_(others, others)]
            terms = np.delete(terms, dropped)
