"""ARIMA processes, fitted by exact likelihood. Exponential smoothing is one too, with its coefficients tied together.

A polynomial in the lag is an array that starts with 1. Where several are handled at once, each is a line.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

MOST_ITERATIONS = 30
ENOUGH = 0.01  # a step that lowers the deviance by less ends the fit
NUDGE = 1e-5  # for derivatives by differences
DAMPINGS = np.array([1e-4, 1e-3, 1e-2, 0.1, 1, 10])  # of Levenberg and Marquardt; all are tried at once
REACH = 3.5  # of a parameter, whose tanh is then 0.998: short of a unit root


def _times(left: np.ndarray, right: np.ndarray, lag: int) -> np.ndarray:
    """Products of polynomials, of which the right ones are in powers of so long a lag."""
    products = np.zeros((len(left), left.shape[1] + lag * (right.shape[1] - 1)))
    for power in range(right.shape[1]):
        products[:, power * lag : power * lag + left.shape[1]] += left * right[:, power, None]
    return products


def _stable(parameters: np.ndarray) -> np.ndarray:
    """Polynomials with no root inside the unit circle, from any numbers: their tanh are partial autocorrelations."""
    polynomials = np.zeros((len(parameters), parameters.shape[1] + 1))
    polynomials[:, 0] = 1
    for order, partial in enumerate(np.tanh(parameters).T):
        polynomials[:, : order + 2] -= partial[:, None] * polynomials[:, order + 1 :: -1]
    return polynomials


def _differencing(times: int, season: int) -> np.ndarray:
    polynomial = np.array([1.0, -1.0]) if times else np.ones(1)
    return np.convolve(polynomial, [1, *[0] * (season - 1), -1]) if season > 1 else polynomial


class Orders(NamedTuple):
    """ARIMA(p, d, q). With a season above 1, it has a seasonal difference and a seasonal moving average as well."""

    p: int
    d: int
    q: int
    season: int
    constant: bool

    @property
    def differencing(self) -> np.ndarray:
        return _differencing(self.d, self.season)

    @property
    def starts(self) -> np.ndarray:
        return np.array([[0.1] * self.p + [0.3] * self.q + [0.4] * (self.season > 1)])

    def polynomials(self, parameters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        ar, ma, seasonal = (
            parameters[:, : self.p],
            parameters[:, self.p : self.p + self.q],
            parameters[:, self.p + self.q :],
        )
        return _stable(ar), _times(_stable(ma), _stable(seasonal), self.season)


class Smoothing(NamedTuple):
    """Exponential smoothing of a level and, as Holt and Winters have it, of a season. The constant is the slope."""

    season: int
    constant: bool

    @property
    def differencing(self) -> np.ndarray:
        return _differencing(self.season == 1, self.season)

    @property
    def starts(self) -> np.ndarray:
        return np.array(list(product((-1, -0.3, 0.7), *[(-0.8, 0.4)] * (self.season > 1))))

    def polynomials(self, parameters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """As in Hyndman, Koehler, Ord and Snyder (2008), chapter 11."""
        rates = 0.5 + 0.5 * np.tanh(parameters)
        ma = np.ones((len(parameters), self.season + 1))
        ma[:, 1:] = rates[:, :1]
        ma[:, -1] += (1 - rates[:, 0]) * rates[:, 1:].sum(axis=1) - 1
        return np.ones((len(parameters), 1)), ma


def _filtered(
    values: np.ndarray, means: np.ndarray, ars: np.ndarray, mas: np.ndarray, kept: int = 0
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Errors, their variances, and the `kept` latest states."""
    from neuropro.engine.forecasting.kalman import WORK_LINES, filter_series

    size = max(ars.shape[1], mas.shape[1], 2) - 1
    (errors, variances), states = np.empty((2, len(means), len(values))), np.zeros((kept, size))
    values, means, ars, mas = (np.array(part, float, order="C") for part in (values, means, -ars[:, 1:], mas[:, 1:]))
    filter_series(values, means, ars, mas, errors, variances, states, np.zeros((WORK_LINES, 2 * size + 2)))
    return errors, variances, states


def _continued(polynomial: np.ndarray, pasts: np.ndarray, shocks: np.ndarray) -> np.ndarray:
    """The next values of each line of `pasts`, if the polynomial is to turn them into its line of `shocks`."""
    order = len(polynomial) - 1
    paths = np.hstack([pasts[:, pasts.shape[1] - order :], shocks])
    for step in range(shocks.shape[1] if order else 0):
        paths[:, order + step] -= paths[:, step : order + step] @ polynomial[:0:-1]
    return paths[:, order:]


@dataclass(frozen=True, eq=False)
class Process:
    """ar·(differencing·z - mean) = ma·e, where e is noise."""

    differencing: np.ndarray
    ar: np.ndarray
    ma: np.ndarray
    mean: float
    variance: float  # of the noise
    criterion: float  # AICc of the one-step errors: less is better

    def paths(self, values: np.ndarray, origins: int, steps: int) -> np.ndarray:
        """A line of forecasts from each of the latest values, as if it were the last."""
        differences = np.convolve(values, self.differencing, "valid")
        ends = np.arange(len(values) - origins, len(values))
        pasts = values[ends[:, None] + np.arange(2 - len(self.differencing), 1)]
        return _continued(self.differencing, pasts, self.mean + self._ahead(differences, origins, steps))

    def _ahead(self, differences: np.ndarray, origins: int, steps: int) -> np.ndarray:
        """The forecasts of the differences, less their mean."""
        states = _filtered(differences, np.array([self.mean]), self.ar[None], self.ma[None], origins)[2]
        later = _continued(self.ar, states, np.zeros((origins, max(steps - states.shape[1], 0))))
        return np.hstack([states, later])[:, :steps]

    def deviations(self, steps: int) -> np.ndarray:
        """The standard error of the forecast at each step."""
        whole, shocks = np.convolve(self.ar, self.differencing), np.pad(self.ma, (0, steps))[None, :steps]
        return np.sqrt(self.variance * np.cumsum(_continued(whole, np.zeros((1, len(whole))), shocks)[0] ** 2))

    def noise(self, values: np.ndarray) -> np.ndarray:
        """The latest values of e, as many as `ma` reads, such that the plain recurrence gives the exact forecasts.

        They are the one-step errors, corrected as little as that needs: the filter's gains are not yet constant.
        """
        differences, order = np.convolve(values, self.differencing, "valid") - self.mean, len(self.ma) - 1
        if not order:
            return np.zeros(0)
        ahead = self._ahead(differences + self.mean, 1, order)[0]
        known = np.concatenate([np.zeros(len(self.ar)), differences, ahead])
        owed = np.convolve(known, self.ar, "valid")[-order:]  # what past noise still adds at each step
        lags = np.arange(order)[:, None] + np.arange(order, 0, -1)
        weights = np.pad(self.ma, (0, order))[lags]
        errors = _filtered(differences, np.zeros(1), self.ar[None], self.ma[None])[0][0]
        latest = np.pad(errors, (order, 0))[-order:]
        return latest + np.linalg.lstsq(weights, owed - weights @ latest, rcond=1e-9)[0]


def parameter_count(family: Orders | Smoothing) -> int:
    """With the variance."""
    return family.starts.shape[1] + family.constant + 1


def fit(family: Orders | Smoothing, values: np.ndarray, skipped: int) -> Process:
    """The criterion leaves out the first `skipped` values, so that it can compare families that difference unlike."""
    differences = np.convolve(values, family.differencing, "valid")
    centre, spread = differences.mean() * family.constant, differences.std() or 1.0
    scaled, shape = (differences - centre) / spread, family.starts.shape[1]

    def residuals(parameters: np.ndarray) -> np.ndarray:
        """Their least sum of squares is the greatest likelihood. The parameter after the shape's is the mean."""
        means = parameters[:, shape:].sum(axis=1)
        errors, variances, _ = _filtered(scaled, means, *family.polynomials(parameters[:, :shape]))
        return errors * np.sqrt(np.exp(np.log(variances).mean(axis=1, keepdims=True)) / variances)

    def least(trials: np.ndarray) -> tuple[np.ndarray, float]:
        losses = np.nan_to_num((residuals(trials) ** 2).sum(axis=1), nan=np.inf)
        return trials[losses.argmin()], losses.min()

    best, loss = least(np.pad(family.starts, ((0, 0), (0, int(family.constant)))))
    nudges = NUDGE * np.eye(len(best) + 1, len(best), -1)
    for _ in range(MOST_ITERATIONS if len(best) else 0):
        lines = residuals(best + nudges)
        slopes = (lines[1:] - lines[0]) / NUDGE
        if not (loss > 0 and np.isfinite(slopes).all()):
            break
        curvatures, axes = np.linalg.eigh(slopes @ slopes.T)
        moves = ((slopes @ lines[0]) @ axes / (np.abs(curvatures) + DAMPINGS[:, None] * loss)) @ axes.T
        trial, trial_loss = least(np.clip(best - np.clip(moves, -1, 1), -REACH, REACH))
        gain = len(scaled) * (1 - trial_loss / loss)
        if gain > 0:
            best, loss = trial, trial_loss
        if gain < ENOUGH:
            break
    ar, ma = family.polynomials(best[None, :shape])
    mean = float(centre + spread * best[shape:].sum())
    errors, variances, _ = _filtered(differences, np.array([mean]), ar, ma)
    count, fitted = len(values) - skipped, parameter_count(family)
    errors, variances = errors[0, -count:], variances[0, -count:]
    variance = float(np.mean(errors**2 / variances))
    deviance = count * np.log(variance + 1e-300) + np.log(variances).sum()
    criterion = deviance + 2 * fitted * count / max(count - fitted - 1, 1)
    unbiased = variance * count / max(count - fitted + 1, 1)
    return Process(family.differencing, ar[0], ma[0], mean, unbiased, float(np.nan_to_num(criterion, nan=np.inf)))
