"""The exact one-step errors of an ARMA process, by the Kalman filter in its Chandrasekhar form (Mélard, 1984).

The process is w(t) = Σ ar[k]·w(t-1-k) + e(t) + Σ ma[k]·e(t-1-k). The state holds the forecasts of the next values, so
a step costs as much as the state is long, and not its square.
"""

import numpy as np

from neuropro.engine.kernels.jit import inline, kernel

WORK_LINES = 5
SETTLED = 1e-14  # of the variance: once it changes by less, the gains are constant


@inline
def _autocovariances(ar: np.ndarray, ma: np.ndarray, out: np.ndarray, pure: np.ndarray, work: np.ndarray) -> bool:
    """Of the process with noise of variance 1. False if it is not stationary."""
    p, q = len(ar), len(ma)
    # Levinson's recursion, down to the partial autocorrelations and then up to those of the autoregression alone.
    for k in range(p):
        work[k] = ar[k]
    variance = 1.0
    for order in range(p - 1, -1, -1):
        partial = work[order]
        rest = 1 - partial * partial
        if not rest > 0:
            return False
        variance /= rest
        for k in range((order + 1) // 2):
            near, far = work[k], work[order - 1 - k]
            work[k], work[order - 1 - k] = (near + partial * far) / rest, (far + partial * near) / rest
    pure[0] = variance
    for lag in range(1, len(out) + q):
        if lag <= p:
            partial = work[lag - 1]
            for k in range(lag // 2):
                near, far = work[k], work[lag - 2 - k]
                work[k], work[lag - 2 - k] = near - partial * far, far - partial * near
        total = 0.0
        for k in range(min(lag, p)):
            total += work[k] * pure[lag - 1 - k]
        pure[lag] = total
    for lag in range(len(out)):
        out[lag] = 0.0
    for shift in range(q + 1):
        overlap = ma[shift - 1] if shift else 1.0
        for k in range(q - shift):
            overlap += ma[k] * ma[k + shift]
        if overlap:
            for lag in range(len(out)):
                out[lag] += overlap * (pure[lag + shift] + (pure[abs(lag - shift)] if shift else 0.0))
    return True


@inline
def _advance(state: np.ndarray, ar: np.ndarray, size: int) -> None:
    """Move the forecasts on by one step."""
    last = 0.0
    for k in range(len(ar)):
        last += ar[k] * state[size - 1 - k]
    for k in range(size - 1):
        state[k] = state[k + 1]
    state[size - 1] = last


@kernel
def filter_series(
    values: np.ndarray,
    means: np.ndarray,
    ars: np.ndarray,
    mas: np.ndarray,
    errors: np.ndarray,
    variances: np.ndarray,
    states: np.ndarray,
    work: np.ndarray,
) -> None:
    """For each line of `means`, `ars` and `mas`: a line of errors, and of their variances; NaN if it is not stationary.

    `states` has a column for each step ahead. Its lines take the last process's forecasts, less the mean, after each of
    the latest values. `work` has WORK_LINES lines, each longer than two states.
    """
    count, size = len(values), states.shape[1]
    state, gain, change = work[0], work[1], work[2]
    for line in range(len(means)):
        ar, covariances = ars[line], work[3, : size + 1]
        stationary = _autocovariances(ar, mas[line], covariances, work[4], state)
        variance = covariances[0] if stationary else np.nan
        weight, settled = -1 / variance, False
        for k in range(size):
            state[k] = 0.0
            gain[k] = change[k] = covariances[k + 1]
        for moment in range(count):
            error = values[moment] - means[line] - state[0]
            errors[line, moment], variances[line, moment] = error, variance
            _advance(state, ar, size)
            step = error / variance
            for k in range(size):
                state[k] += gain[k] * step
            if count - moment <= len(states):
                for k in range(size):
                    states[len(states) - count + moment, k] = state[k]
            if settled:
                continue
            first, before = change[0], variance
            variance += first * first * weight
            _advance(change, ar, size)
            for k in range(size):
                gain[k] += change[k] * weight * first
                change[k] -= gain[k] * (first / variance)
            weight *= variance / before
            settled = moment > size and variance < 1 + SETTLED
