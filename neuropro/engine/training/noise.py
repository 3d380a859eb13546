"""How the noise of a measurement depends on its size: it is constant, or in proportion to it, or between the two."""

import numpy as np

FLOORS = (np.inf, 1.0, 0.3, 0.1, 0.02)  # the shares of the median answer, below which the noise no longer falls
UNEVEN = 2.0  # nats that any noise but a constant one must gain


def likeliest_noise(answers: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """Each row's standard deviation, up to a common factor."""
    sizes = np.abs(answers) / (np.median(np.abs(answers)) or 1.0)
    models = np.hypot(1, sizes / np.array(FLOORS)[:, None])
    variances = np.mean((residuals / models) ** 2, axis=1) + 1e-300
    lengths = len(answers) / 2 * np.log(variances) + np.log(models).sum(axis=1) + UNEVEN * np.isfinite(FLOORS)
    return models[lengths.argmin()]
