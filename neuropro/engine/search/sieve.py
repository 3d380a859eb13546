"""Inputs that are too many to try: among hundreds of columns or states, those that show no sign of mattering.

This is sure independence screening (Fan and Lv, 2008), with a look at squares and products too. Networks and equations
pass such inputs over. The linear models keep idle columns, since many faint effects may add up.
"""

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import sample
from neuropro.engine.kernels.layout import Rows

MANY_FIELDS, MANY_STATES = 100, 30  # from which all the fields, or one field, must show a sign
BY_CHANCE, LEVEL = 2.0, 0.01  # each test lets so many idle fields through on average, and at most this share of them
LEAST_KEPT = 8  # fields
MOST_ROWS, MOST_DIRECTIONS, MOST_PAIRED = 5000, 3, 2500
PLAIN, MOST_PLAIN = 4.0, 30  # the z from which a signal's straight effect is taken out first, and how many may be


def _standardized(lines: np.ndarray) -> np.ndarray:
    lines = lines - lines.mean(axis=1, keepdims=True)
    return lines / np.maximum(lines.std(axis=1, keepdims=True), 1e-9)


def _directions(targets: np.ndarray) -> np.ndarray:
    """The first principal components, which stand for many classes."""
    _, spreads, axes = np.linalg.svd(_standardized(targets), full_matrices=False)
    return _standardized(axes[spreads > 1e-6 * spreads[0]][:MOST_DIRECTIONS])


def _squared_z(signals: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each signal, summed over the targets."""
    return np.sum((signals @ targets.T) ** 2, axis=1) / signals.shape[1]


def _p_value(freedom: np.ndarray | int, chi_square: np.ndarray) -> np.ndarray:
    from scipy.special import chdtrc

    return chdtrc(freedom, chi_square)


def _in_products(signals: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """For each signal, the p of its best product with any, itself included, by Bonferroni's bound."""
    signals = signals.astype(np.float32)
    squares = signals**2
    spread = np.maximum(squares @ squares.T, 1)
    squared_z = np.sum([((signals * line) @ signals.T) ** 2 for line in residuals.astype(np.float32)], axis=0) / spread
    return len(signals) * _p_value(len(residuals), squared_z.max(axis=1).astype(float))


def has_many_states(inputs: Codes) -> np.ndarray:
    return np.bincount(inputs.owners, minlength=len(inputs)) >= MANY_STATES


def idle_fields(inputs: Codes, rows: Rows) -> np.ndarray:
    """True for each field that these rows give no reason to try."""
    widths = np.bincount(inputs.owners, minlength=len(inputs))
    doubted = has_many_states(inputs) | (len(inputs) >= MANY_FIELDS)
    rows = sample(rows, MOST_ROWS)
    if not doubted.any() or not np.ptp(rows.targets[:, : rows.size], axis=1).any():
        return np.zeros(len(inputs), bool)
    signals, targets = _standardized(rows.inputs[:, : rows.size]), _directions(rows.targets[:, : rows.size])
    straight = _squared_z(signals, targets)
    plain = np.argsort(-straight)[: min(MOST_PLAIN, rows.size // 10, np.sum(straight > PLAIN**2))]
    slopes = np.linalg.lstsq(signals[plain].T, targets.T, rcond=None)[0]
    residuals = _standardized(targets - slopes.T @ signals[plain])
    by_field = (np.bincount(inputs.owners, z) for z in (straight, _squared_z(signals, residuals)))
    p = np.min([_p_value(widths * len(targets), z) for z in by_field], axis=0)
    p[inputs.owners[plain]] = 0
    paired = np.flatnonzero(~has_many_states(inputs)[inputs.owners])
    paired = paired[np.argsort(-straight[paired])[:MOST_PAIRED]]
    if len(inputs) >= MANY_FIELDS and len(paired):
        np.minimum.at(p, inputs.owners[paired], _in_products(signals[paired], residuals))
    idle = doubted & (p > min(LEVEL, BY_CHANCE / doubted.sum()))
    idle[np.argsort(np.where(doubted, p, 0), kind="stable")[: LEAST_KEPT if len(inputs) >= MANY_FIELDS else 1]] = False
    return idle
