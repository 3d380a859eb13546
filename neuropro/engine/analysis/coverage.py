"""Where there are data. Each input of a case may be within its range, and their combination still be unlike any row.

The rows are summed up as a few ellipsoids, which a calculator can hold without holding a row. Inputs that are spread
evenly and vary independently of the others play no part: any combination of them is as well known as another.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from neuropro import formula
from neuropro.engine.data.coding import Code, NumberCode, StateCode, short

MOST_ROWS, LEAST_ROWS = 2000, 8  # that are studied; fewer say nothing of how inputs go together
MOST_TESTED, MOST_NUMBERS, MOST_INDICATORS = 100, 30, 24  # beyond these, the later inputs are left out
MOST_ELLIPSOIDS, MOST_TERMS = 8, 600  # the terms of all ellipsoids together, so that a calculator stays small
END, THIN = 0.1, 0.04  # an end is this share of the range, and is thin if it has less than that share of the rows
DEPENDENT = 3.0  # in standard errors, for two inputs; the bar rises with the number of pairs
PRIOR_ROWS = 1.0  # each ellipsoid is drawn to the shape of the whole, as if by so many rows
LEAST_VARIANCE = 2e-3  # of an input's own: an exact relation still leaves room for rounded values
INSIDE, INSIDE_ERRORS = 0.995, 2.9  # the share of new rows that must pass, and a like point of the normal law
FOLDS, ROUNDS = 4, 8

Values = Mapping[str, np.ndarray]  # numbers or state numbers, by field


class Feature(NamedTuple):
    """A number in standard deviations, or the indicator of a state."""

    code: Code
    state: int | None
    centre: float = 0.0
    spread: float = 1.0

    def of(self, values: Values) -> np.ndarray:
        column = values[self.code.name]
        plain = (column - self.centre) / self.spread if self.state is None else 2.0 * (column == self.state) - 1
        return np.where(self.code.unknown(column), np.nan, plain)

    def expression(self) -> formula.Expression:
        if isinstance(self.code, StateCode):
            return formula.IsState(self.code.name, self.code.states[self.state or 0])
        return formula.Value(self.code.name)


class Ellipsoid(NamedTuple):
    """The squares of `axes @ features + offsets` add up to the numbers' Mahalanobis distance, given the states."""

    axes: np.ndarray
    offsets: np.ndarray

    def distances(self, points: np.ndarray) -> np.ndarray:
        return ((points @ self.axes.T + self.offsets) ** 2).sum(axis=1)


@dataclass(frozen=True, eq=False)
class Coverage:
    features: tuple[Feature, ...] = ()  # the states first
    ellipsoids: tuple[Ellipsoid, ...] = ()
    limit: float = 1.0

    @classmethod
    def learn(cls, codes: Sequence[Code], rows: Values) -> "Coverage":
        rows = some_rows(rows)
        features = features_of(entangled(codes, rows), rows)
        numbers = sum(feature.state is None for feature in features)
        if not numbers or len({feature.code.name for feature in features}) < 2:
            return cls()
        points = points_of(features, rows)
        points = points[~np.isnan(points).any(axis=1)]
        if len(points) < max(LEAST_ROWS, 2 * len(features)):
            return cls()
        terms = numbers * (len(features) - numbers / 2 + 1)
        count = int(np.clip(min(len(points) / (20 + 5 * len(features)), MOST_TERMS / terms), 1, MOST_ELLIPSOIDS))
        # The limit is set on rows that the ellipsoids have not seen, as a new case will be.
        folds = np.arange(len(points)) % FOLDS
        unseen = [
            _least_distances(_ellipsoids(points[folds != fold], numbers, count), points[folds == fold])
            for fold in range(FOLDS)
        ]
        limit = max(np.quantile(np.concatenate(unseen), INSIDE), _chi_square_point(numbers, INSIDE_ERRORS))
        return cls(features, _ellipsoids(points, numbers, count), float(limit))

    def remoteness(self, cases: Values) -> np.ndarray:
        """Above 1, a case is far from the rows. One with a gap has 0, as nothing is known of where it lies."""
        if not self.ellipsoids:
            return np.zeros(max(map(len, cases.values()), default=1))
        with np.errstate(all="ignore"):
            distances = _least_distances(self.ellipsoids, points_of(self.features, cases))
        return np.nan_to_num(distances / self.limit)

    def expression(self) -> formula.Expression | None:
        """`remoteness`, for a formula."""
        if not self.ellipsoids:
            return None
        terms = [feature.expression() for feature in self.features]
        centres, spreads = np.array([(feature.centre, feature.spread) for feature in self.features]).T
        distances = []
        for axes, offsets in self.ellipsoids:
            weights = np.vectorize(short)(axes / spreads, 7)
            lines = zip(weights, offsets - weights @ centres, strict=True)
            squares = [formula.weighted(line, terms, short(offset, 12)) ** 2 for line, offset in lines]
            distances.append(formula.weighted(np.ones(len(squares)), squares))
        nearest = formula.call("min", *distances) if len(distances) > 1 else distances[0]
        gaps = [formula.WasGap(name) for name in dict.fromkeys(feature.code.name for feature in self.features)]
        return formula.choose(formula.weighted(np.ones(len(gaps)), gaps), 0, nearest / self.limit)


def some_rows(rows: Values) -> dict[str, np.ndarray]:
    """At most MOST_ROWS of them, shuffled, so that the order of the table plays no part in a split."""
    count = max(map(len, rows.values()), default=0)
    order = np.random.default_rng(0).permutation(count)[:MOST_ROWS]
    return {name: values[order] for name, values in rows.items()}


def entangled(codes: Sequence[Code], rows: Values) -> list[Code]:
    """The inputs whose range does not tell where the rows are: they depend on others, or thin out towards an end."""
    tied = {code.name for code in dependent(codes, rows)}
    return [code for code in _varying(codes, rows) if code.name in tied or _thins_out(code, rows)]


def dependent(codes: Sequence[Code], rows: Values) -> list[Code]:
    """The inputs that surely go with others."""
    if len(codes := _varying(codes, rows)) < 2:
        return []
    bar = np.sqrt(DEPENDENT**2 + 4 * np.log(len(codes) - 1))
    evidence = np.maximum(_pairwise_dependence(codes, rows), _linear_dependence(codes, rows))
    return [code for code, errors in zip(codes, evidence, strict=True) if errors > bar]


def features_of(codes: Sequence[Code], rows: Values) -> tuple[Feature, ...]:
    states = [
        Feature(code, state)
        for code in codes
        if isinstance(code, StateCode) and len(code.states) <= MOST_INDICATORS
        for state in range(len(code.states))
        if state != code.commonest
    ]
    numbers = []
    for code in codes:
        if isinstance(code, NumberCode):
            scaled = _known(code, rows) / code.range  # the squares of the values themselves might overflow
            numbers.append(Feature(code, None, scaled.mean() * code.range, (scaled.std() or 1.0) * code.range))
    return (*states[:MOST_INDICATORS], *numbers[:MOST_NUMBERS])


def points_of(features: Sequence[Feature], cases: Values) -> np.ndarray:
    """A line for each case."""
    return np.column_stack([feature.of(cases) for feature in features])


def _known(code: Code, rows: Values) -> np.ndarray:
    return rows[code.name][~code.unknown(rows[code.name])]


def _varying(codes: Sequence[Code], rows: Values) -> list[Code]:
    known = ((code, _known(code, rows)) for code in codes[:MOST_TESTED])
    return [code for code, values in known if len(values) >= LEAST_ROWS and np.ptp(values) > 0]


def _thins_out(code: Code, rows: Values) -> bool:
    if not isinstance(code, NumberCode):
        return False
    shares = (_known(code, rows) - code.low) / code.range
    rarer = min(np.sum(shares <= END), np.sum(shares >= 1 - END))
    return bool(rarer + 1 < THIN * len(shares))


def _pairwise_dependence(codes: Sequence[Code], rows: Values) -> np.ndarray:
    """For each input, its strongest χ² test against another, in standard errors. It sees bends and rings too."""
    count = len(rows[codes[0].name])
    bins = int(np.clip(np.sqrt(count / 6), 2, 5))
    indicators, owners = list[np.ndarray](), list[int]()
    for place, code in enumerate(codes):
        values = np.where(code.unknown(rows[code.name]), code.fill, rows[code.name])
        if isinstance(code, StateCode):  # the rarer states share a bin
            labels = np.minimum(np.argsort(np.argsort(code.counts)[::-1])[values.astype(int)], bins - 1)
        else:
            edges = np.quantile(values, np.arange(1, bins) / bins)
            labels = np.searchsorted(edges, values) + (values > values.min()) * (edges[0] == values.max())
        indicators += [labels == label for label in np.unique(labels)]
        owners += [place] * (len(indicators) - len(owners))
    table, members = np.array(indicators, float), 1.0 * (np.arange(len(codes))[:, None] == owners)
    expected = np.outer(table.sum(axis=1), table.sum(axis=1)) / count
    statistics = members @ ((table @ table.T - expected) ** 2 / expected) @ members.T
    np.fill_diagonal(statistics, 0)
    freedom = members.sum(axis=1) - 1
    return _in_errors(statistics, np.maximum(np.outer(freedom, freedom), 1)).max(axis=1)


def _linear_dependence(codes: Sequence[Code], rows: Values) -> np.ndarray:
    """For each number, its regression on all the others, in standard errors. It sees parts that make up a whole."""
    numbers = [place for place, code in enumerate(codes) if isinstance(code, NumberCode)][:MOST_NUMBERS]
    evidence, count = np.zeros(len(codes)), len(rows[codes[0].name])
    if 2 <= len(numbers) <= count / 2:
        points = np.nan_to_num(points_of(features_of([codes[place] for place in numbers], rows), rows))
        correlations = np.corrcoef(points.T) + LEAST_VARIANCE * np.eye(len(numbers))
        inflation = np.diag(np.linalg.inv(correlations))
        evidence[numbers] = _in_errors((count - len(numbers) / 2 - 1) * np.log(inflation), len(numbers) - 1)
    return evidence


def _in_errors(chi_square: np.ndarray, freedom: np.ndarray | int) -> np.ndarray:
    """Wilson and Hilferty's normal approximation."""
    variance = 2 / (9 * freedom)
    return (np.cbrt(chi_square / freedom) - 1 + variance) / np.sqrt(variance)


def _chi_square_point(freedom: int, errors: float) -> float:
    variance = 2 / (9 * freedom)
    return float(freedom * (1 - variance + errors * np.sqrt(variance)) ** 3)


def _least_distances(ellipsoids: Sequence[Ellipsoid], points: np.ndarray) -> np.ndarray:
    return np.min([ellipsoid.distances(points) for ellipsoid in ellipsoids], axis=0)


def _ellipsoids(points: np.ndarray, numbers: int, count: int) -> tuple[Ellipsoid, ...]:
    """A mixture of normal laws, by classification EM (Celeux and Govaert, 1992). The last columns are the numbers."""
    labels = np.zeros(len(points), int)
    for label in range(1, count):  # the start: the largest cluster is halved across its longest axis
        members = np.flatnonzero(labels == np.bincount(labels).argmax())
        centred = points[members] - points[members].mean(axis=0)
        along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
        labels[members[along > 0]] = label
    whole, ridge = np.cov(points.T), LEAST_VARIANCE * np.eye(points.shape[1])
    for _ in range(ROUNDS if count > 1 else 1):
        shapes, losses = [], []
        for label in np.flatnonzero(np.bincount(labels) >= min(LEAST_ROWS, len(points) // count)).tolist():
            cluster = points[labels == label]
            centred = cluster - cluster.mean(axis=0)
            covariance = (centred.T @ centred + PRIOR_ROWS * whole) / (len(cluster) - 1 + PRIOR_ROWS) + ridge
            axes = np.tril(np.linalg.inv(np.linalg.cholesky(covariance)))
            shapes.append(Ellipsoid(axes, -axes @ cluster.mean(axis=0)))
            losses.append(shapes[-1].distances(points) / 2 - np.log(np.diag(axes)).sum() - np.log(len(cluster)))
        labels = np.argmin(losses, axis=0)
    return tuple(Ellipsoid(axes[-numbers:], offsets[-numbers:]) for axes, offsets in shapes)
