"""From rows to points cards: which conditions, and how many points for each.

A card that is fitted to a few dozen events follows their noise, because it picks among hundreds of conditions. So a
shrunken regression learns first, and the card imitates it. Around the teacher's answers the loss is a weighted sum of
squares, so a beam search can try every condition at the cost of a few products of small matrices. Where the
teacher is far surer than any card can be, that sum misleads, so the search is repeated around the best card's answers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter

import numpy as np

from neuropro.engine.models.points import Condition
from neuropro.engine.statistics.likelihood import Likelihood
from neuropro.engine.statistics.shrinkage import SLIGHT_RIDGE, Posterior, averaged, shrunken

CARD_PARTS, TEACHER_PARTS = 10, 5  # a number is cut near its deciles for a card, and its quintiles for the teacher
LEEWAY = 0.4  # of a part: how far a threshold may stray from its quantile, to be a rounder number
MOST_SIGNALS = 40  # that a card chooses from: those with the largest effects
MOST_STEPPED = 12  # of those, that the teacher may bend
OBSERVED = 0.2  # the share of the outcomes themselves in what a card imitates, for what the teacher has missed
RIDGE = 3.0  # in rows: it keeps a condition that holds for a row or two from earning points
BEAM, ROUNDS = 10, 4
MOST_POINTS = 5  # for one condition, so that a total can be added up in the head
WORTH_A_LINE = 0.02  # of what a card explains: the least that a longer card must add
SMALL_LOSS = 0.01  # of what a card explains: the most that smaller points may cost


@dataclass(frozen=True, eq=False)
class Inputs:
    """The same signals twice, one to a line: in the fields' own units, and standardized."""

    values: np.ndarray
    scaled: np.ndarray
    is_state: np.ndarray
    signs: np.ndarray  # 1 or -1 where the output must not fall, or not rise, as the signal rises; else 0


@dataclass(frozen=True, eq=False)
class Scoring:
    """A card before it knows its output: `coefficients` are the total's slope, and then the likelihood's own."""

    conditions: tuple[Condition, ...]
    points: tuple[int, ...]
    coefficients: np.ndarray
    distance: float  # its loss as a share of guessing's; it only ranks the cards of one search


def roundest(low: float, high: float, near: float) -> float:
    """The roundest number above `low` and up to `high`; of several, the nearest to `near`."""
    top = int(np.ceil(np.log10(max(abs(low), abs(high)))))
    for exponent in range(top, top - 15, -1):
        for step in (10.0**exponent, 10.0**exponent / 2):
            middle = round(min(max(near, low), high) / step)
            numbers = [round(count * step, 1 - exponent) for count in (middle, middle + 1, middle - 1)]
            if within := [number for number in numbers if low < number <= high]:
                return within[0]
    return high


def thresholds(values: np.ndarray, parts: int) -> list[float]:
    """Round numbers that cut the values into about so many parts; between all of them, if there are few."""
    distinct, ordered = np.unique(values), np.sort(values)
    if len(distinct) <= parts:
        lows, highs, nears = distinct[:-1], distinct[1:], distinct[1:]
    else:
        # A cut can only fall between different values, so a run of equal ones is cut at both its ends.
        quantiles = ordered[np.arange(1, parts) * len(values) // parts]
        starts, ends = (np.searchsorted(ordered, quantiles, side) for side in ("left", "right"))
        reach = int(LEEWAY * len(values) / parts)
        places = np.setdiff1d(np.append(starts, ends[ends - starts > max(reach, 1)]), [0, len(values)])
        lows, highs = ordered[np.maximum(places - 1 - reach, 0)], ordered[np.minimum(places + reach, len(values) - 1)]
        nears = ordered[places]
    whole = not np.any(distinct % 1)
    cuts = map(roundest, lows.tolist(), highs.tolist(), nears.tolist())
    return sorted({float(np.ceil(cut)) if whole else cut for cut in cuts})


def _conditions(inputs: Inputs, signals: Sequence[int], parts: int) -> list[Condition]:
    conditions = []
    for signal in signals:
        if inputs.is_state[signal]:
            conditions.append(Condition(signal))
        else:
            conditions += [Condition(signal, cut) for cut in thresholds(inputs.values[signal], parts)]
    return conditions


def _columns(inputs: Inputs, conditions: Sequence[Condition]) -> np.ndarray:
    holds = [condition.holds(inputs.values) for condition in conditions]
    return np.array(holds, float).reshape(len(conditions), inputs.values.shape[1]).T


def _teacher(inputs: Inputs, likelihood: Likelihood) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """The columns and coefficients of a regression that is straight, or has steps, as far as the evidence goes; and
    the signals that matter most to it."""
    columns, count = inputs.scaled.T, len(inputs.scaled)
    straight = shrunken(columns, likelihood)
    slopes, others = np.split(straight.coefficients, [count])
    ranked = np.argsort(-np.abs(slopes) * columns.std(axis=0), kind="stable")[:MOST_SIGNALS].tolist()
    numbers = [signal for signal in ranked if len(np.unique(inputs.values[signal])) > 2]
    steps = _columns(inputs, _conditions(inputs, numbers[:MOST_STEPPED], TEACHER_PARTS))
    columns = np.column_stack([columns, steps - 0.5])
    straight = Posterior(np.concatenate([slopes, np.zeros(steps.shape[1]), others]), straight.log_evidence)
    teacher = averaged([straight, shrunken(columns, likelihood)]) if steps.size else straight
    return columns, teacher.coefficients, ranked


@dataclass(frozen=True, eq=False)
class _Squares:
    """A least-squares problem in the conditions: their products with each other, and with the target."""

    gram: np.ndarray
    moments: np.ndarray
    signs: np.ndarray

    def solution(self, chosen: list[int]) -> np.ndarray:
        return np.linalg.solve(self.gram[np.ix_(chosen, chosen)], self.moments[chosen])

    def extensions(self, chosen: list[int]) -> dict[frozenset[int], float]:
        """The best sets with one more condition, and the sum of squares that each explains."""
        solution, rows = self.solution(chosen), self.gram[chosen]
        overlaps = np.linalg.solve(rows[:, chosen], rows)
        left, lengths = self.moments - solution @ rows, self.gram.diagonal() - np.sum(rows * overlaps, axis=0)
        added = left / np.maximum(lengths, 1e-9)
        others = solution[:, None] - overlaps * added
        allowed = (added * self.signs >= 0) & np.all(others * self.signs[chosen, None] >= 0, axis=0)
        allowed[chosen] = False
        explained = solution @ self.moments[chosen] + left * added
        best = np.flatnonzero(allowed)[np.argsort(-explained[allowed], kind="stable")[:BEAM]]
        return {frozenset([*chosen, index]): explained[index] for index in best.tolist()}

    def rounded(self, chosen: list[int]) -> tuple[float, np.ndarray]:
        """The smallest whole points that do about as well as any, and the sum of squares that they explain."""
        solution = self.solution(chosen)
        largest = np.linspace(1, MOST_POINTS + 0.49, 8 * MOST_POINTS)
        points = np.round(largest[:, None] * solution / (np.abs(solution).max() or 1))
        lengths = np.sum(points @ self.gram[np.ix_(chosen, chosen)] * points, axis=1)
        explained = (points @ self.moments[chosen]) ** 2 / np.maximum(lengths, 1e-300)
        first = int(np.argmax(explained >= (1 - SMALL_LOSS) * explained.max()))
        return float(explained[first]), points[first].astype(int)


def _beam_search(squares: _Squares, most: int) -> Iterator[dict[int, int]]:
    """For one condition, then two, and so on: the points of the best set."""
    beam: list[list[int]] = [[]]
    for _ in range(most):
        found = {key: value for chosen in beam for key, value in squares.extensions(chosen).items()}
        beam = [sorted(key) for key in sorted(found, key=found.__getitem__, reverse=True)[:BEAM]]
        if not beam:
            return
        explained, points, chosen = max(((*squares.rounded(chosen), chosen) for chosen in beam), key=itemgetter(0))
        if explained > 0:
            yield {index: int(count) for index, count in zip(chosen, points, strict=True) if count}


class _Imitation:
    """What a card lowers: mostly its loss on the teacher's answers, and in part that on the outcomes."""

    def __init__(self, inputs: Inputs, likelihood: Likelihood) -> None:
        *self.teacher, signals = _teacher(inputs, likelihood)
        self.inputs, self.observed, self.expected = inputs, likelihood, likelihood.expected(*self.teacher)
        self.conditions = _conditions(inputs, sorted(signals), CARD_PARTS)
        self.holds = _columns(inputs, self.conditions)
        self.guessing = self._loss(self.holds[:, :0], self.expected.fit(self.holds[:, :0], 0.0).coefficients)

    def _loss(self, columns: np.ndarray, coefficients: np.ndarray) -> float:
        expected, observed = (outcomes.loss(columns, coefficients) for outcomes in (self.expected, self.observed))
        return expected + OBSERVED * (observed - expected)

    def around(self, columns: np.ndarray, coefficients: np.ndarray) -> _Squares:
        """The loss to second order, near this regression's answers."""
        slopes, weights = self.expected.derivatives(columns, coefficients)
        slopes = slopes + OBSERVED * (self.observed.derivatives(columns, coefficients)[0] - slopes)
        centred = self.holds - weights @ self.holds / weights.sum()
        gram = (centred.T * weights) @ centred + RIDGE * weights.mean() * np.eye(len(self.conditions))
        moments = (weights * (columns @ coefficients[: columns.shape[1]]) + slopes) @ centred
        return _Squares(gram, moments, self.inputs.signs[[condition.signal for condition in self.conditions]])

    def totals(self, lines: Sequence[Condition], counts: Sequence[int]) -> np.ndarray:
        return (_columns(self.inputs, lines) @ counts)[:, None]

    def scoring(self, points: dict[int, int]) -> Scoring:
        lines = tuple(replace(self.conditions[index], below=count < 0) for index, count in points.items())
        counts = tuple((np.abs(list(points.values())) // np.gcd.reduce(list(points.values()))).tolist())
        totals = self.totals(lines, counts)
        coefficients = self.expected.fit(totals, SLIGHT_RIDGE).coefficients
        return Scoring(lines, counts, coefficients, self._loss(totals, coefficients) / (self.guessing or 1.0))


def cards(inputs: Inputs, likelihood: Likelihood, most: int) -> Iterator[Scoring]:
    """Cards of up to `most` conditions, the shortest first. All points are positive, and raise the score."""
    imitation, found = _Imitation(inputs, likelihood), list[Scoring]()
    squares, least = imitation.around(*imitation.teacher), np.inf
    for _ in range(ROUNDS):
        found += map(imitation.scoring, _beam_search(squares, most))
        best = min(found, key=attrgetter("distance"), default=None)
        if best is None or best.distance >= least:
            break
        squares = imitation.around(imitation.totals(best.conditions, best.points), best.coefficients)
        least = best.distance
    before = -np.inf
    for scoring in sorted(found, key=lambda scoring: (len(scoring.points), scoring.distance)):
        if (gain := 1 - scoring.distance) > before + WORTH_A_LINE * max(before, 0):
            before = gain
            yield scoring
