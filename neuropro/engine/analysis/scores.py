"""Accuracy and R², each with its uncertainty and beside plain guessing."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.coding import Code, NumberCode
from neuropro.engine.findings import Score
from neuropro.engine.series import Term

Z = 1.96
SURE_LEAD = 2.33  # in standard errors: chance gives it once in a hundred times


def guess(code: Code) -> float:
    """The training mean, or the number of the commonest class."""
    return code.mean if isinstance(code, NumberCode) else code.commonest


def lead(gains: np.ndarray, overlap: int = 1) -> float:
    """The mean of some paired differences, in standard errors. Where so many neighbours overlap, they count as one."""
    error = gains.std() / np.sqrt(max(len(gains) / overlap - 1, 1))
    return float(np.clip(gains.mean() / max(error, 1e-300), -99, 99))


def score(code: Code, actual: np.ndarray, predicted: np.ndarray, guessed: np.ndarray | None = None) -> Score:
    """For one row or more. R² is NaN where the values do not vary."""
    count = len(actual)
    guessed = np.full(count, guess(code)) if guessed is None else guessed
    if isinstance(code, NumberCode):
        errors, misses, spread = (
            ((actual - other) / code.spread) ** 2 for other in (predicted, guessed, actual.mean())
        )
        if not np.ptp(actual) > 0:
            return Score(np.nan, np.nan, np.nan, np.nan, count, lead(misses - errors))
        ratio = errors.mean() / spread.mean()
        # The delta method, on the logarithm of the ratio, which keeps the upper end below 1.
        wobble = (errors - ratio * spread).std() / np.sqrt(count - 1) / max(errors.mean(), 1e-300)
        low, high = 1 - ratio * np.exp([Z * wobble, -Z * wobble])
        guessing = float(1 - misses.mean() / spread.mean())
        return Score(float(1 - ratio), float(low), float(high), guessing, count, lead(misses - errors))
    right, lucky = (actual == predicted) * 1.0, (actual == guessed) * 1.0
    share, pull = right.mean(), Z**2 / count  # Wilson's interval
    middle, half = (share + pull / 2) / (1 + pull), np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Score(
        float(share), float(middle - half), float(middle + half), float(lucky.mean()), count, lead(right - lucky)
    )


def beside_last(own: Score, code: Code, actual: np.ndarray, predicted: np.ndarray, last: np.ndarray | None) -> Score:
    """On a series that wanders, anything near the last value beats the mean. So a network must beat that too."""
    if last is None or not isinstance(code, NumberCode) or (term := Term.of(code.name)) is None:
        return own
    last = np.where(np.isnan(last), predicted, last)
    gains = ((actual - last) / code.spread) ** 2 - ((actual - predicted) / code.spread) ** 2
    return replace(own, lead=min(own.lead, lead(gains, term.step)), last_value=score(code, actual, last).value)


def roc(votes: np.ndarray, positive: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """The shares of false and of true positives as the threshold falls, and the area under that curve."""
    order = np.argsort(-votes, kind="stable")
    ends = np.append(np.diff(votes[order]) != 0, True)[: len(votes)]
    false, true = (np.append(0, np.cumsum(side[order])[ends]) / max(side.sum(), 1) for side in (~positive, positive))
    return false, true, float(np.trapezoid(true, false)) if positive.any() and not positive.all() else np.nan
