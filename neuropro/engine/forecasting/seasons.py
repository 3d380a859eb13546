"""What repeats in a series: a season with an index for each step, and a long smooth wave, such as a year of days."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

SPARE_VALUES = 4  # beyond two whole seasons, before a season can be told from chance
SEASONAL_F = 2.5  # the variance between a season's steps over that within them, above which the season is real
UNDATED_STRENGTH = 0.5  # without a calendar, a season must explain so much, which a cycle of unsteady length does not
LONGEST_UNDATED = 60
LEAST_CYCLES = 1.9  # of a wave: two years of days, with some to spare
MOST_HARMONICS = 26
SPIKE = 12  # times the departure from its neighbours that a tenth of the values exceed
MOST_SPIKES, LEAST_FOR_SPIKES = 2, 20  # more spikes are a trait of the series, and fewer values cannot tell one
WHITENING = 8  # the order of the autoregression that is taken out before harmonics are judged


class Season(NamedTuple):
    indices: np.ndarray  # by the place of a value in the series, modulo the length
    ratio: float  # Fisher's F
    strength: float  # the share of the variance around the trend that it explains


def decomposed(values: np.ndarray, length: int, cycles: int | None = None) -> Season:
    """Classical decomposition: the mean departures from a centred moving average, over the latest `cycles`."""
    weights = np.convolve(np.ones(length), [1] if length % 2 else [0.5, 0.5]) / length
    trend = np.convolve(values, weights, "valid")
    places = (np.arange(len(trend)) + length // 2)[-cycles * length if cycles else 0 :]
    departures = values[places] - trend[places - length // 2]
    indices = np.bincount(places % length, departures) / np.bincount(places % length)
    whole, rest = departures.var(), (departures - indices[places % length]).var()
    if whole <= (1e-12 * np.abs(values).max()) ** 2:  # rounding errors alone
        return Season(np.zeros(length), 0.0, 0.0)
    ratio = (whole - rest) / (length - 1) * max(len(places) - length, 1) / max(rest, 1e-300)
    return Season(indices - indices.mean(), float(ratio), float(1 - rest / whole))


def holds_season(values: np.ndarray, length: int) -> bool:
    return length > 1 and len(values) >= 2 * length + SPARE_VALUES


def season_length(versions: list[np.ndarray], expected: int | None) -> int:
    """The calendar's season if the series shows it on any scale, or else 1. Without a calendar, any length may do."""
    if expected is not None:
        fits = holds_season(versions[0], expected)
        return expected if fits and max(decomposed(z, expected).ratio for z in versions) > SEASONAL_F else 1
    lengths = range(2, min(LONGEST_UNDATED, len(versions[0]) // 4) + 1)
    seasons = {length: decomposed(versions[-1], length) for length in lengths}
    strong = {length: season.ratio for length, season in seasons.items() if season.strength > UNDATED_STRENGTH}
    best = max(strong, key=lambda length: strong[length], default=1)
    # A short season repeats within each of its multiples, whose F is less; a harmonic of a long one explains less.
    return best if strong.get(best, 0) > 2 * SEASONAL_F else 1


def filled(values: np.ndarray, length: int | None) -> np.ndarray:
    """With each gap bridged by a straight line, to which the season is added."""
    gaps, places = np.isnan(values), np.arange(len(values))
    if not gaps.any():
        return values
    bridged = np.interp(places, places[~gaps], values[~gaps])
    for _ in range(3 if length and holds_season(values, length) else 0):
        season = np.resize(decomposed(bridged, length or 1).indices, len(values))
        bridged = np.where(gaps, season + np.interp(places, places[~gaps], (values - season)[~gaps]), values)
    least = np.nanmin(values)
    return np.maximum(bridged, least) if least >= 0 else bridged


def spikes(values: np.ndarray) -> np.ndarray:
    """The places of one or two values that stand absurdly far from their neighbours, as a slipped decimal point does.

    The last two values are never among them, since they may begin a new level; nor is the first, which has one side.
    """
    known = np.flatnonzero(~np.isnan(values))
    if len(known) < LEAST_FOR_SPIKES:
        return known[:0]
    versions, sizes = [values[known], *([np.log(values[known])] if values[known].min() > 0 else [])], []
    for version in versions:
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(version, 2, "reflect"), 5)
        departures = np.abs(version - np.median(windows, axis=1))
        # A smooth series lies on its medians, so its steps count too.
        usual = max(np.quantile(departures, 0.9), np.quantile(np.abs(np.diff(version)), 0.5))
        sizes.append(departures / usual if usual else 0 * departures)
    size = np.min(sizes, axis=0)[1:-2]  # growth would fool the values alone, and a dip towards zero the logarithms
    return known[1:-2][size > SPIKE] if np.count_nonzero(size > SPIKE / 2) <= MOST_SPIKES else known[:0]


@dataclass(frozen=True, eq=False)
class Wave:
    """The sum of a·cos(2πk·place/period) + b·sin(2πk·place/period), with a line (a, b) for each k from 1."""

    period: float = 1.0
    amplitudes: np.ndarray = field(default_factory=lambda: np.zeros((0, 2)))

    @classmethod
    def learn(cls, values: np.ndarray, period: float | None) -> "Wave":
        """With as many harmonics as the BIC of one-step errors asks for, which may be none."""
        if period is None or len(values) < LEAST_CYCLES * period:
            return cls()
        places, most = np.arange(len(values)), int(min(MOST_HARMONICS, (period - 1) / 2, len(values) / 8))
        terms = np.column_stack([np.ones(len(values)), places / len(values), _harmonics(places, period, most)])
        rest = values - terms[:, :4] @ np.linalg.lstsq(terms[:, :4], values)[0]
        lagged = np.lib.stride_tricks.sliding_window_view(rest, WHITENING + 1)
        whitening = np.append(1, -np.linalg.lstsq(lagged[:, :-1], lagged[:, -1])[0][::-1])
        white = np.column_stack([np.convolve(line, whitening, "valid") for line in (*terms.T, values)])
        # The last column of R holds what each term in turn explains, and at its end what none does.
        parts = np.asarray(np.linalg.qr(white, mode="r"))[:, -1]
        unexplained = np.cumsum(parts[::-1] ** 2)[::-1][2::2]
        floor = (1e-9 * np.abs(values).max()) ** 2 + 1e-300
        count = int(np.argmin(len(white) * np.log(unexplained + floor) + 2 * np.arange(most + 1) * np.log(len(white))))
        return cls(period, np.linalg.lstsq(white[:, : 2 + 2 * count], white[:, -1])[0][2:].reshape(count, 2))

    def at(self, places: np.ndarray) -> np.ndarray:
        return _harmonics(places, self.period, len(self.amplitudes)) @ self.amplitudes.ravel()


def _harmonics(places: np.ndarray, period: float, count: int) -> np.ndarray:
    angles = 2 * np.pi / period * places[:, None] * np.arange(1, count + 1)
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1).reshape(len(places), 2 * count)
