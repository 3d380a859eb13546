"""Logistic regression by Newton's method. `columns` has a line for each row of data; the caller adds the ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from neuropro.engine.statistics.intervals import Estimate, subject_totals

MOST_STEPS = 100
CONVERGED = 1e-10  # Newton's decrement: twice the log-likelihood that is left to gain
JITTER = 1e-10  # keeps the information invertible where risks have reached 0 or 1
SEPARATED = 100.0  # a standard error, per standard deviation of a column, that only an infinite coefficient has


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -log_odds))


def logit(risks: np.ndarray) -> np.ndarray:
    """Log-odds, which stay finite for a risk of 0 or 1."""
    risks = np.clip(risks, 1e-15, 1 - 1e-15)
    return np.log(risks) - np.log1p(-risks)


def log_losses(events: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """Each row's negative log-likelihood."""
    return np.logaddexp(0, log_odds) - events * log_odds


@dataclass(frozen=True, eq=False)
class Fit:
    coefficients: np.ndarray
    information: np.ndarray  # the loss's second derivatives, with the penalty's
    loss: float  # the negative log-likelihood, with the penalty


def newton(fit_at: Callable[[np.ndarray], tuple[Fit, np.ndarray]], start: np.ndarray) -> Fit:
    """Minimize a convex loss, halving any step that fails. `fit_at` also gives the downhill gradient."""
    fit, downhill = fit_at(start)
    for _ in range(MOST_STEPS):
        step = np.linalg.solve(fit.information, downhill)
        if step @ downhill < CONVERGED:
            break
        trial, downhill = fit_at(fit.coefficients + step)
        while trial.loss > fit.loss and np.abs(step).max() > CONVERGED:
            step /= 2
            trial, downhill = fit_at(fit.coefficients + step)
        if trial.loss >= fit.loss:  # rounding has the last word
            break
        fit = trial
    return fit


def sandwich(fit: Fit, gradients: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """The coefficients' covariance. With groups it counts subjects, from each row's line of `gradients`."""
    covariance = np.linalg.inv(fit.information)
    if groups is None:
        return covariance
    influences = subject_totals(gradients, groups) @ covariance
    return influences.T @ influences * len(influences) / max(len(influences) - 1, 1)


def fit_logistic(
    columns: np.ndarray,
    events: np.ndarray,
    *,
    weights: np.ndarray | float = 1.0,
    ridge: np.ndarray | float = 0.0,
    offset: np.ndarray | float = 0.0,
    start: np.ndarray | None = None,
    firth: bool = False,
) -> Fit:
    """Maximize the likelihood. `events` may be probabilities.

    `ridge` is the precision of each coefficient's normal prior. `firth` adds Jeffreys' prior, which keeps the
    coefficients finite where the classes separate (Firth, 1993).
    """
    penalty = np.diag(np.broadcast_to(ridge + JITTER, columns.shape[1]))

    def fit_at(coefficients: np.ndarray) -> tuple[Fit, np.ndarray]:
        """With the downhill gradient."""
        log_odds = columns @ coefficients + offset
        risks = logistic(log_odds)
        variances = weights * risks * (1 - risks)
        scaled = columns * np.sqrt(variances)[:, None]
        information = scaled.T @ scaled + penalty
        loss = np.sum(weights * log_losses(events, log_odds)) + coefficients @ penalty @ coefficients / 2
        residuals = weights * (events - risks)
        if firth:
            leverages = variances * np.sum(columns.T * np.linalg.solve(information, columns.T), axis=0)
            residuals += leverages * (0.5 - risks)
            loss -= np.linalg.slogdet(information)[1] / 2
        return Fit(coefficients, information, float(loss)), columns.T @ residuals - penalty @ coefficients

    return newton(fit_at, np.zeros(columns.shape[1]) if start is None else start)


@dataclass(frozen=True, eq=False)
class Inference:
    """Coefficients with their covariance, from any regression whose effects are ratios: of odds, or of hazards."""

    coefficients: np.ndarray
    covariance: np.ndarray
    firth: bool = False  # the classes separate, so Firth's correction was needed
    intercept: bool = True  # whether the coefficient after the columns' own is an estimate

    def unscaled(self, means: np.ndarray, spreads: np.ndarray) -> "Inference":
        """From standardized columns back to their own units. Any coefficients after theirs are intercepts."""
        change, count = np.eye(len(self.coefficients)), len(means)
        change[:count, :count] /= spreads
        change[count:, :count] = -means / spreads
        return replace(self, coefficients=change @ self.coefficients, covariance=change @ self.covariance @ change.T)

    def estimate(self, index: int) -> Estimate:
        return Estimate.normal(self.coefficients[index], np.sqrt(self.covariance[index, index]))

    def ratio(self, index: int, change: float = 1.0) -> Estimate:
        """The factor on the odds or the hazard when a column rises by `change`."""
        estimate = self.estimate(index)
        with np.errstate(over="ignore"):
            return Estimate(*np.exp(change * np.array([estimate.value, estimate.low, estimate.high])).tolist())

    def p_value(self, index: int) -> float:
        """Of Wald's two-sided test that the column has no effect."""
        return math.erfc(abs(self.coefficients[index]) / math.sqrt(2 * self.covariance[index, index]))


def independent_columns(columns: np.ndarray) -> np.ndarray:
    """True for each column that is no combination of those before it."""
    products = columns.T @ columns
    lengths, independent = products.diagonal().copy(), np.zeros(len(products), bool)
    for index in range(len(products)):
        if products[index, index] > 1e-9 * lengths[index]:
            independent[index] = True
            products -= np.outer(products[index], products[index] / products[index, index])
    return independent


def infer(
    columns: np.ndarray,
    events: np.ndarray,
    groups: np.ndarray | None = None,
    *,
    weights: np.ndarray | float = 1.0,
    offset: np.ndarray | float = 0.0,
) -> Inference:
    """The textbook regression on independent columns. With groups, the covariance is the sandwich over subjects."""
    fit = fit_logistic(columns, events, weights=weights, offset=offset)
    errors = np.sqrt(np.abs(np.linalg.inv(fit.information).diagonal()))
    separated = bool(np.any(errors * columns.std(axis=0) > SEPARATED))
    if separated:
        fit = fit_logistic(columns, events, weights=weights, offset=offset, firth=True)
    residuals = weights * (events - logistic(columns @ fit.coefficients + offset))
    return Inference(fit.coefficients, sandwich(fit, columns * residuals[:, None], groups), separated)
