"""The forecaster: a weighted mean of three methods, since such means have led the M competitions and no one method has.

ARIMA follows cycles and short memory. Holt and Winters's smoothing carries the whole trend on. The theta method
(Assimakopoulos and Nikolopoulos, 2000) carries half of it. Each weighs more the less it has erred on the past.
"""

from dataclasses import dataclass, replace
from enum import Enum
from itertools import product

import numpy as np

from neuropro.engine.forecasting.arima import Orders, Process, Smoothing, fit, parameter_count
from neuropro.engine.forecasting.seasons import Wave, decomposed, season_length
from neuropro.engine.forecasting.timeline import Rhythm
from neuropro.engine.statistics.intervals import Z

ORDERS = ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (0, 2), (2, 1), (3, 0))  # p and q
LONG_ORDERS = ((2, 2), (4, 0), (6, 0), (9, 0), (12, 0))  # for cycles, where there is no season
VALUES_PER_ORDER = 5
KPSS_POINT = 0.463  # the test of Kwiatkowski and others (1992) at 5%: above it, a series needs a difference
RECENT_SEASONS = 6  # from which the theta method takes its indices, as seasons change
TRIED_ORIGINS, TRIED_STEPS = 48, 6  # for the weights; the steps are at least so many, and two seasons
SHARPNESS = 3  # a weight falls with this power of the mean error: 2 is the textbook's, and more drops a misfit sooner
LEAST_WEIGHT = 0.05


class Scale(Enum):
    """The power of Box and Cox."""

    PLAIN = 1.0
    ROOT = 0.5
    LOG = 0.0

    @classmethod
    def fit_for(cls, values: np.ndarray) -> "list[Scale]":
        return list(cls)[: 2 + int(np.sign(values.min()))] if values.any() else [cls.PLAIN]

    def of(self, values: np.ndarray) -> np.ndarray:
        return np.log(values) if self is Scale.LOG else values**self.value

    def back(self, values: np.ndarray) -> np.ndarray:
        if self is Scale.LOG:
            return np.exp(np.minimum(values, 700))
        return np.maximum(values, 0) ** 2 if self is Scale.ROOT else values

    def jacobian(self, values: np.ndarray, skipped: int) -> float:
        """What makes a deviance on this scale one of the values themselves. A zero counts as half the least other."""
        if self is Scale.PLAIN:
            return 0.0
        logarithms = np.log(np.maximum(values, values[values > 0].min() / 2))[skipped:]
        return float(-2 * np.sum((self.value - 1) * logarithms + np.log(self.value or 1)))


@dataclass(frozen=True, eq=False)
class Member:
    """On its scale, the series is a wave, plus fixed seasonal indices, plus a process."""

    method: str  # arima, smoothing or theta
    scale: Scale
    wave: Wave
    indices: np.ndarray
    process: Process
    weight: float = 1.0

    def pattern(self, count: int) -> np.ndarray:
        return self.wave.at(np.arange(count)) + np.resize(self.indices, count)

    def adjusted(self, values: np.ndarray) -> np.ndarray:
        """What the process describes. Values after the fit may lie where the scale is undefined."""
        if self.scale is not Scale.PLAIN:
            values = np.maximum(values, values[values > 0].min() if self.scale is Scale.LOG else 0)
        return self.scale.of(values) - self.pattern(len(values))

    def paths(self, values: np.ndarray, origins: int, steps: int) -> np.ndarray:
        """On its scale: a line of forecasts from each of the latest values."""
        pattern = self.pattern(len(values) + steps)[places_ahead(len(values), origins, steps)]
        return self.process.paths(self.adjusted(values), origins, steps) + pattern


@dataclass(frozen=True, eq=False)
class Blend:
    members: tuple[Member, ...]
    season: int  # 1 for none
    floor: float  # a series that has never been negative stays so
    count: int  # of the values that it has learned from

    @classmethod
    def learn(cls, values: np.ndarray, rhythm: Rhythm) -> "Blend":
        """From values without gaps."""
        scales = Scale.fit_for(values)
        season = season_length([scale.of(values) for scale in scales], rhythm.season)
        skipped, places = season + 1, np.arange(len(values))
        waves = {scale: Wave.learn(scale.of(values), rhythm.wave) for scale in scales}
        versions = {scale: scale.of(values) - waves[scale].at(places) for scale in scales}
        scale = min(scales, key=lambda scale: _probe(versions[scale], season) + scale.jacobian(values, skipped))
        # The whole trend on a logarithmic scale would be growth without end, so smoothing takes roots in its place.
        milder = Scale.ROOT if scale is Scale.LOG else scale
        smoothing = fit(Smoothing(season, constant=True), versions[milder], skipped)
        members = [
            Member("arima", scale, waves[scale], np.zeros(1), _arima(versions[scale], season)),
            Member("smoothing", milder, waves[milder], np.zeros(1), smoothing),
            Member("theta", scale, waves[scale], *_theta(versions[scale], season)),
        ]
        return cls(_weighted(members, values, season), season, 0.0 if values.min() >= 0 else -np.inf, len(values))

    def paths(self, values: np.ndarray, origins: int, steps: int, width: float = 1.0) -> np.ndarray:
        """Forecasts, and the low and high ends of their 95% bands: for each, a line from each of the latest values."""
        total = np.zeros((3, origins, steps))
        # The slope is an estimate too, and its error grows with the distance.
        doubt = width * Z * np.sqrt(1 + np.arange(1, steps + 1) / self.count)
        for member in self.members:
            middle, margin = member.paths(values, origins, steps), doubt * member.process.deviations(steps)
            total += member.weight * member.scale.back(np.array([middle, middle - margin, middle + margin]))
        return np.maximum(total, self.floor)


def places_ahead(count: int, origins: int, steps: int) -> np.ndarray:
    """Where in a series of so many values the forecasts from each of the latest ones fall."""
    return np.arange(count - origins, count)[:, None] + np.arange(1, steps + 1)


def _best(families: list[Orders], values: np.ndarray, season: int) -> Process:
    """The first family is fitted however few the values are."""
    room = len(values) - season - 4
    fitting = [families[0], *(family for family in families[1:] if parameter_count(family) <= room)]
    return min((fit(family, values, season + 1) for family in fitting), key=lambda process: process.criterion)


def _probe(values: np.ndarray, season: int) -> float:
    """How well the next value can be told on some scale, by a process that wanders or by one that comes back."""
    return _best([Orders(0, 1, 1, season, season == 1), Orders(2, 0, 0, season, True)], values, season).criterion


def _wanders(values: np.ndarray) -> bool:
    centred, lags = values - values.mean(), int(3 * np.sqrt(len(values)) / 13)
    covariances = [(1 - lag / (lags + 1)) * (centred[lag:] @ centred[:-lag]) for lag in range(1, lags + 1)]
    return bool(np.mean(np.cumsum(centred) ** 2) > KPSS_POINT * (centred @ centred + 2 * sum(covariances)))


def _arima(values: np.ndarray, season: int) -> Process:
    """As Hyndman and Khandakar (2008) choose it: the differences by a test, and the orders by AICc."""
    seasonal = season > 1
    d = int(_wanders(values[season:] - values[:-season] if seasonal else values))
    constants = {0: (True,), 1: (False, True), 2: (False,)}[d + seasonal]
    longer = [(p, q) for p, q in LONG_ORDERS if not seasonal and len(values) > VALUES_PER_ORDER * (p + q)]
    orders = [*ORDERS, *(longer[:1] if d else longer)]
    return _best([Orders(p, d, q, season, constant) for (p, q), constant in product(orders, constants)], values, season)


def _theta(values: np.ndarray, season: int) -> tuple[np.ndarray, Process]:
    """Simple smoothing that drifts by half the slope of the whole series (Hyndman and Billah, 2003)."""
    indices = decomposed(values, season, RECENT_SEASONS).indices if season > 1 else np.zeros(1)
    adjusted = values - np.resize(indices, len(values))
    slope = np.polyfit(np.arange(len(values)), adjusted, 1)[0]
    return indices, replace(fit(Smoothing(1, constant=False), adjusted, season + 1), mean=float(slope / 2))


def _weighted(members: list[Member], values: np.ndarray, season: int) -> tuple[Member, ...]:
    origins, steps = max(min(TRIED_ORIGINS, len(values) - season - 2), 2), max(TRIED_STEPS, 2 * season)
    actual = np.pad(values, (0, steps), constant_values=np.nan)[places_ahead(len(values), origins, steps)]
    paths = [member.scale.back(member.paths(values, origins, steps)) for member in members]
    errors = np.nan_to_num([np.nanmean(np.abs(path - actual)) for path in paths], nan=np.inf)
    errors += 1e-12 * np.abs(values).max() + 1e-300
    weights = (errors.min() / errors) ** SHARPNESS
    weights[weights < LEAST_WEIGHT * weights.sum()] = 0
    weights = np.round(weights / weights.sum(), 2)
    weights[weights.argmax()] = round(weights.max() + 1 - weights.sum(), 2)
    pairs = zip(members, weights.tolist(), strict=True)
    return tuple(replace(member, weight=weight) for member, weight in pairs if weight)
