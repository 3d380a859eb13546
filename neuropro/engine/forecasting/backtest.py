"""Testing on the past: everything is chosen afresh from earlier values alone, and then forecasts the later ones."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from neuropro.engine.forecasting.blend import Blend, places_ahead
from neuropro.engine.forecasting.seasons import LEAST_CYCLES, SPARE_VALUES, filled
from neuropro.engine.forecasting.timeline import Rhythm
from neuropro.engine.outputs.scores import SURE_LEAD, lead
from neuropro.engine.statistics.intervals import Z

REFITS = 3
LEAST_PAST = 8  # values to learn from
LEAST_ORIGINS, MOST_ORIGINS = 4, 400
SURE_ORIGINS = 10  # forecasts that do not overlap: with fewer, no lead is sure


@dataclass(frozen=True, eq=False)
class Backtest:
    """Each array has a line for each moment that a forecast was made from, and a column for each step ahead."""

    actual: np.ndarray  # NaN at a gap, and beyond the end
    predicted: np.ndarray
    low: np.ndarray
    high: np.ndarray
    naive: dict[int, np.ndarray]  # by how far back the rule looks: 1 for the last value, or a season

    def errors(self, lag: int = 0) -> np.ndarray:
        """Of the formula, or of a naive rule."""
        return np.abs((self.naive[lag] if lag else self.predicted) - self.actual)

    def error(self, lag: int = 0) -> float:
        return float(np.nanmean(self.errors(lag)))

    @property
    def rival(self) -> int:
        """The naive rule to beat: the most accurate of those that the formula does not beat, or else of all."""
        return min(self.naive, key=lambda lag: (self.beats(lag), self.error(lag)))

    def beats(self, lag: int) -> bool:
        """Whether the formula errs less than a naive rule, and surely so either one step ahead or over all steps."""
        if not self.error() < self.error(lag) * (1 - 1e-9):
            return False
        gains, steps = self.errors(lag) - self.errors(), self.actual.shape[1]
        next_step = gains[~np.isnan(gains[:, 0]), 0]
        whole = np.nanmean(gains[~np.isnan(gains).all(axis=1)], axis=1)
        tests = [(next_step, 1), (whole, steps)]
        return any(len(part) >= SURE_ORIGINS * overlap and lead(part, overlap) > SURE_LEAD for part, overlap in tests)

    @property
    def width(self) -> float:
        """By how much the bands must grow to match the errors that were really made. They never shrink."""
        margins = np.where(self.actual > self.predicted, self.high - self.predicted, self.predicted - self.low)
        known = ~np.isnan(self.actual) & (margins > 1e-9 * np.abs(self.predicted))
        shares = self.errors()[known] / margins[known]
        # The mean of a normal error's size is √(2/π) of its deviation; unlike the mean square, it survives an outlier.
        return max(1.0, float(Z * np.sqrt(np.pi / 2) * shares.mean())) if known.any() else 1.0


def backtest(values: np.ndarray, rhythm: Rhythm, blend: Blend, steps: int) -> Backtest | None:
    """Over the later half of the series, or as much of it as leaves enough to learn its seasons from."""
    count, season = len(values), rhythm.season or blend.season
    waves = [LEAST_CYCLES * member.wave.period + 1 for member in blend.members if len(member.wave.amplitudes)]
    first = int(max(LEAST_PAST, count // 2, count - MOST_ORIGINS, 2 * blend.season + SPARE_VALUES, *waves))
    if count - first < LEAST_ORIGINS:
        return None
    steps, parts = min(steps, count - first), []
    for start, stop in pairwise(np.linspace(first, count, REFITS + 1).astype(int)):
        earlier = Blend.learn(filled(values[:start], season), rhythm)
        parts.append(earlier.paths(filled(values[: stop - 1], season), stop - start, steps))
    places = places_ahead(count - 1, count - first, steps)
    # A gap is bridged towards the value after it, so nothing is forecast from a gap.
    origins = ~np.isnan(values[first - 1 : -1])
    actual = np.pad(values, (0, steps), constant_values=np.nan)[places]
    if np.count_nonzero(~np.isnan(actual[origins]).all(axis=1)) < LEAST_ORIGINS:
        return None
    lags = {lag for lag in (1, season, round(rhythm.wave or 1)) if lag <= first}
    bridged = filled(values, None)
    naive = {lag: bridged[places - lag * (1 + np.arange(steps) // lag)][origins] for lag in sorted(lags)}
    predicted, low, high = np.concatenate(parts, axis=1)[:, origins]
    return Backtest(actual[origins], predicted, low, high, naive)
