"""Wild cells: typos, and codes such as 999 for “unknown”. They count as gaps, so that they decide nothing.

A real extreme is far from the other values too. What tells them apart is that a real one continues the column's tail,
or comes with an unusual row, whereas a wild one stands beyond a break and has nothing to do with the rest of its row.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuropro.engine.data.columns import Column

# As people write “unknown” or “not asked”, with either sign.
CODES = (99, 999, 9999, 99999, 999999, 99.9, 999.9, 99.99, 98, 998, 9998, 97, 997, 88, 888, 8888, 77, 777, 7777)
CODE_CLEARANCE = 1.0  # times the range of the other values: how far beyond them a code lies
REPEATS, SMOOTH = 3, 20  # a code that comes so often, beside so many different values, need lie only half as far
MOST_CODED = 0.5  # of a column
LEAST_ROWS = 10
MOST_WILD = 0.05  # of a column, though any column may have two or three
BREAK = 2.0  # the least ratio between the distances on either side of a break
GULF = 8.0  # a ratio that counts as a break, unless...
LONG_TAIL, HEAVY_TAIL = 15, 0.55  # ...at least so many values show the tail to be this heavy
FALSE_ALARM = 0.002  # the chance that a Pareto tail shows a break at a given place
LIGHTEST_TAIL = 0.2  # about a normal tail's weight; ties, as among counts, would make it seem lighter
TAIL = 50  # the most values from which a tail's weight is estimated
OUTER = 0.1  # a row that is expected in this outer share of a column may really lie far out
IN_COMMON = 0.01  # the chance that unrelated far rows are so alike in some other column as to pass for a real group
SURVEYED, MOST_TERMS = 4000, 60  # rows and terms of the regression that says what a row should hold


def _codes(values: np.ndarray) -> np.ndarray:
    """The values at either end that look like codes and lie clear of the rest."""
    if not np.isin(np.abs([values.min(), values.max()]), CODES).any():
        return np.zeros(0)
    coded = np.isin(np.abs(values), CODES)
    others = values[~coded]
    if len(others) < max((1 - MOST_CODED) * len(values), 3) or not np.ptp(others):
        return np.zeros(0)
    found, counts = np.unique(values[coded], return_counts=True)
    clearance = CODE_CLEARANCE / (1 + (counts >= REPEATS) * (len(np.unique(others[:SURVEYED])) >= SMOOTH))
    beyond = np.maximum(found - others.max(), others.min() - found)
    # Among positive numbers a negative code needs no distance to be told.
    return found[(beyond > clearance * np.ptp(others)) | ((found < 0) & (others.min() >= 0))]


def _largest(sizes: np.ndarray) -> tuple[np.ndarray, int]:
    """The largest sizes above 0 in falling order, and how many of them might be wild."""
    most = max(int(MOST_WILD * len(sizes)), min(3, len(sizes) // 7))
    count = min(most + TAIL + 1, len(sizes))
    top = -np.sort(np.partition(-sizes, count - 1)[:count])
    top = top[top > 0]
    return top, max(min(most, len(top) - 5), 0)  # a tail of fewer values says nothing


def _breaks(top: np.ndarray, most: int) -> np.ndarray:
    """The places, among the first so many, after which falling sizes at least halve."""
    return np.flatnonzero(top[:most] >= BREAK * top[1 : most + 1])


def _beyond_a_break(values: np.ndarray) -> np.ndarray:
    """Which values lie at least twice as far from the median as all the rest."""
    distances = np.abs(values - np.median(values[:: 1 + len(values) // SURVEYED]))
    top, most = _largest(distances)
    breaks = _breaks(top, most)
    return distances >= top[breaks[-1]] if len(breaks) else np.zeros(len(values), bool)


def _standing_out(sizes: np.ndarray, *, logarithmic: bool) -> np.ndarray:
    """Which sizes lie beyond a break that even a Pareto tail would not show.

    The spacings of its largest logarithms, each times its rank, are independent and exponential (Rényi, 1953), and
    their mean is Hill's estimate of its weight. Each break is held against the tail inside it, and the innermost one
    counts, so wild values cannot hide each other (Bhattacharya, Kallitsis and Stoev, 2019).
    """
    top, most = _largest(sizes)
    logarithms = top if logarithmic else np.log(top)
    for count in _breaks(top, most)[::-1] + 1:
        tail = logarithms[count:][: 1 + int(np.clip(len(sizes) // 4, 4, TAIL))]
        weight, known = max(np.mean(tail[:-1] - tail[-1]), LIGHTEST_TAIL), len(tail) - 1
        bar = known * (FALSE_ALARM ** (-1 / known) - 1) * weight
        gulf = (known < LONG_TAIL or weight < HEAVY_TAIL) and top[count - 1] >= GULF * top[count]
        if gulf or logarithms[count - 1] - logarithms[count] > bar:
            return sizes >= top[count - 1]
    return np.zeros(len(sizes), bool)


def _suspects(values: np.ndarray, *, output: bool) -> np.ndarray:
    """Far out as they are or, like a lost digit, by their logarithm.

    An output's largest values are suspect even with no break: in a long tail a typo hides well, and still ruins a fit.
    """
    far = _beyond_a_break(values)
    if values.min() > 0:
        far |= _beyond_a_break(np.log(values))
    return far | (values > np.quantile(values, 1 - MOST_WILD)) if output else far


def _logarithm(values: np.ndarray, usual: np.ndarray) -> tuple[np.ndarray, float] | None:
    """For amounts: the logarithm, bent so as to take 0 and below; and the mean logarithm of its slope on usual rows."""
    amounts = values[usual]
    if amounts.min() < 0 or not amounts.any():
        return None
    knee = amounts.min() / 100 or np.median(amounts[amounts > 0])
    return np.arcsinh(values / knee), float(-np.log(np.hypot(amounts, knee)).mean())


def _terms(columns: Sequence[Column], rows: np.ndarray, *, logarithmic: bool) -> np.ndarray:
    """Other columns as standardized lines over these rows: a number, or each of a field's commonest states."""
    terms: list[np.ndarray] = []
    for column in columns:
        values = column.values[rows]
        if (known := ~np.isnan(values)).sum() < 2:
            continue
        if column.labels is not None:
            counts = np.bincount(values[known].astype(int))
            terms += [1.0 * (values == state) for state in np.argsort(-counts)[: min(20, max(len(counts) - 1, 1))]]
            continue
        values = np.where(known, values, np.median(values[known]))
        low, high = np.quantile(values, (0.05, 0.95))
        if logarithmic and (logarithm := _logarithm(values, values >= low)):
            values = logarithm[0]
            low, high = np.quantile(values, (0.05, 0.95))
        reach = BREAK * (high - low) or np.inf  # another column's wild cell must not decide this one's
        terms.append(np.clip(values, low - reach, high + reach))
    lines = np.reshape(terms, (-1, len(rows)))
    lines = lines[np.ptp(lines, axis=1) > 0]
    lines = lines - lines.mean(axis=1, keepdims=True)
    lines /= np.abs(lines).max(axis=1, keepdims=True, initial=0)
    return lines / lines.std(axis=1, keepdims=True)


@dataclass(frozen=True)
class _Regression:
    """What the rest of each row says a column should hold, learned from the usual rows, each left out in turn."""

    values: np.ndarray
    expected: np.ndarray
    logarithmic: bool
    misfit: float  # minus the log likelihood of a row, which is comparable between scales (Box and Cox, 1964)

    @classmethod
    def of(cls, values: np.ndarray, terms: np.ndarray, usual: np.ndarray, slope: float | None) -> "_Regression":
        mean = values[usual].mean()
        size = np.abs(values[usual] - mean).max() or 1.0
        targets = (values[usual] - mean) / size
        strongest = np.argsort(-np.abs(terms[:, usual] @ targets))[: min(MOST_TERMS, len(targets) // 4)]
        lines = np.vstack([np.ones(len(values)), terms[strongest]])
        solver = np.linalg.solve(lines[:, usual] @ lines[:, usual].T + 0.1 * np.eye(len(lines)), lines[:, usual])
        expected = solver @ targets @ lines
        leverages = np.minimum((solver * lines[:, usual]).sum(axis=0), 0.9)
        expected[usual] = targets - (targets - expected[usual]) / (1 - leverages)
        misfit = np.log(size * max((targets - expected[usual]).std(), 1e-12)) - (slope or 0)
        return cls(values, mean + size * expected, slope is not None, float(misfit))


def _have_something_in_common(terms: np.ndarray, rows: np.ndarray) -> bool:
    """Whether some rows lie closer together in another column than chance would put them. A quarter may stray."""
    count = int(rows.sum())
    if count < 2 or not len(terms):
        return False
    values, core = np.sort(terms[:, rows], axis=1), count - count // 4
    for first in range(count - core + 1):
        shares = np.mean((terms >= values[:, [first]]) & (terms <= values[:, [first + core - 1]]), axis=1)
        if math.log(len(terms) * core * math.comb(count, core)) + (core - 1) * np.log(shares.min()) < np.log(IN_COMMON):
            return True
    return False


def _typos(values: np.ndarray, suspects: np.ndarray, others: Sequence[Column], rows: np.ndarray) -> np.ndarray:
    """Which of the suspects are wild. `rows` are the places of these values in the other columns."""
    usual, terms = ~suspects, _terms(others, rows, logarithmic=False)
    if len(np.unique(values[usual])) < 3:
        return np.zeros(len(values), bool)
    fits = [_Regression.of(values, terms, usual, None)]
    if logarithm := _logarithm(values, usual):
        for lines in (terms, _terms(others, rows, logarithmic=True)):
            fits.append(_Regression.of(logarithm[0], lines, usual, logarithm[1]))
    fit = min(fits, key=lambda fit: fit.misfit)
    middle, residuals = np.median(fit.values), np.abs(fit.values - fit.expected)
    low, high = np.quantile(fit.expected[usual], (OUTER, 1 - OUTER))
    foreseen = np.where(fit.values > middle, fit.expected > high, fit.expected < low)
    gross = _standing_out(np.abs(values - np.median(values)), logarithmic=False)
    unexplained = residuals > np.abs(fit.values - middle) / 2
    wild = suspects & unexplained & (gross | (_standing_out(residuals, logarithmic=fit.logarithmic) & ~foreseen))
    return wild & (not _have_something_in_common(terms, wild))


def _surveyed(values: np.ndarray, suspects: np.ndarray) -> np.ndarray:
    """Of a long column, some rows evenly spread, and the suspects that are furthest out."""
    taken = np.arange(len(values)) % (1 + len(values) // SURVEYED) == 0
    places = np.flatnonzero(suspects)
    distances = np.abs(values[places] - np.median(values[taken]))
    taken[places[np.argsort(-distances)[: int(MOST_WILD * SURVEYED / 2)]]] = True
    return taken


def wild_values(inputs: Sequence[Column], outputs: Sequence[Column]) -> list[tuple[float, ...]]:
    """The wild values of each input, and then of each output. A qualitative field has none."""
    columns = [*inputs, *outputs]
    found: list[list[float]] = []
    for column in columns:
        enough = column.labels is None and np.count_nonzero(known := column.known) >= LEAST_ROWS
        found.append(_codes(column.values[known]).tolist() if enough else [])
    columns = [column.without(codes) for column, codes in zip(columns, found, strict=True)]
    for place, (column, wild) in enumerate(zip(columns, found, strict=True)):
        if column.labels is not None or len(rows := np.flatnonzero(column.known)) < LEAST_ROWS:
            continue
        if (suspects := _suspects(column.values[rows], output=place >= len(inputs))).any():
            taken = _surveyed(column.values[rows], suspects)
            values, others = column.values[rows[taken]], [other for other in columns if other is not column]
            with np.errstate(over="ignore", invalid="ignore"):  # a wild value may be as large as a number can be
                typos = _typos(values, suspects[taken], others, rows[taken])
            wild += np.setdiff1d(values[typos], values[~typos]).tolist()
    return [tuple(sorted(values)) for values in found]
