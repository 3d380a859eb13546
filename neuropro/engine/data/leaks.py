"""Leaks: inputs that copy an output, or are filled in only once it is known. They would give a flattering score.

An input that really determines the output, as in a law, is no leak. What gives a copy away is that the other inputs
foretell the output as well: they are the causes, and it only repeats their effect.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro.engine.data.columns import Column
from neuropro.language import phrase

LEAST_ROWS = 12
MANY_ROWS = 30  # from which perfect agreement between classes, or perfect order, is no chance
SURVEYED = 5000  # rows
AGREEMENT = 0.98  # of the rows, since a copy is typed by hand too
SAME, PROPORTIONAL, NEARLY_SAME = 1e-4, 1e-4, 2e-3  # shares of the output's variance that rounding or a slip may leave
SAME_ORDER = 1e-4  # the same for ranks, as a logarithm has
ADJACENT = 8.0  # times the usual distance between values: the most that lies between two bands cut from one scale
EXPLAINS = 1e-3  # the chance that other inputs seem to foretell the output when they do not
FILLED_AFTER = 0.5  # of a class's rows, which a field that only they have must cover

COPY = phrase("it repeats “{output}”")
AFTER = phrase("it is filled in only once “{output}” is known")


def _table(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The counts of each pair of states."""
    rows, columns = pd.factorize(first)[0], pd.factorize(second)[0]
    counts = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(counts, (rows, columns), 1)
    return counts


def _same_classes(values: np.ndarray, classes: np.ndarray) -> bool:
    """Whether they are the same classes under other names, the rare ones included."""
    if len(values) < MANY_ROWS or not 2 <= len(pd.unique(classes)) <= len(values) / 5:
        return False
    if len(pd.unique(values)) > 2 * len(pd.unique(classes)):
        return False
    counts = _table(values, classes)
    slips = len(values) - min(counts.max(axis=0).sum(), counts.max(axis=1).sum())
    by_guessing = len(values) - counts.sum(axis=0).max()
    return bool(by_guessing >= 5 and slips <= 2 * (1 - AGREEMENT) * by_guessing)


def _unexplained(values: np.ndarray, output: np.ndarray) -> float:
    """The share of the output's variance that a straight line leaves."""
    if not (np.ptp(values) and np.ptp(output)):
        return 1.0
    values, output = values - values.mean(), output - output.mean()
    return float(1 - np.corrcoef(values / np.abs(values).max(), output / np.abs(output).max())[0, 1] ** 2)


def _ranks(values: np.ndarray) -> np.ndarray:
    return pd.Series(values).rank(pct=True).fillna(0.5).to_numpy()


def _difference(values: np.ndarray, output: np.ndarray) -> float:
    """The mean square of the differences, as a share of the output's variance."""
    size = np.abs(output).max() or 1.0
    with np.errstate(over="ignore"):
        return float(np.mean(((values - output) / size) ** 2) / ((output / size).var() or np.nan))


def _bands(states: np.ndarray, output: np.ndarray) -> bool:
    """Whether the states are bands cut from the output's scale, such as “low”, “middle” and “high”."""
    order = np.argsort(output, kind="stable")
    cuts, steps = np.flatnonzero(np.diff(states[order])), np.diff(output[order])
    if not 0 < len(cuts) == len(pd.unique(states)) - 1 <= len(states) / 10 or not steps[cuts].all():
        return False
    near = [steps[max(cut - 10, 0) : cut + 11] for cut in cuts]
    return all(steps[cut] <= ADJACENT * np.median(usual[usual > 0]) for cut, usual in zip(cuts, near, strict=True))


def _recast(column: Column, values: np.ndarray, output: np.ndarray) -> bool:
    """Whether it holds a quantitative output in other units, with a slip or two, by its logarithm, or in bands."""
    if len(values) >= MANY_ROWS and _bands(values, output):
        return True
    if column.labels is not None:
        return False
    if _unexplained(values, output) <= PROPORTIONAL or _difference(values, output) <= NEARLY_SAME:
        return True
    return len(values) >= 2 * MANY_ROWS and _unexplained(_ranks(values), _ranks(output)) <= SAME_ORDER


def _filled_after(known: np.ndarray, output: Column) -> bool:
    """Whether the field is filled for just one class, or just for the largest or the smallest outputs."""
    filled, blank = output.values[known], output.values[~known]
    if min(len(filled), len(blank)) < 5:
        return False
    if output.labels is None:  # and the others are all alike, as claims of 0 are
        return bool(not np.ptp(blank) and np.mean(filled == blank[0]) <= 1 - AGREEMENT)
    state = np.bincount(filled.astype(int)).argmax()
    inside, of_class = np.sum(filled == state), np.sum(output.values == state)
    by_chance = (of_class / len(known)) ** inside
    return bool(inside >= AGREEMENT * len(filled) and inside >= FILLED_AFTER * of_class and by_chance < EXPLAINS**2)


class _Inquiry:
    """The inputs against one output, on rows where it is known."""

    def __init__(self, inputs: Sequence[Column], output: Column) -> None:
        rows = np.flatnonzero(output.known)
        rows = rows[:: 1 + len(rows) // SURVEYED]
        self.inputs, self.output = [column.take(rows) for column in inputs], output.take(rows)

    def _pair(self, column: Column) -> tuple[np.ndarray, np.ndarray]:
        return column.values[column.known], self.output.values[column.known]

    @cached_property
    def _recasts(self) -> list[Column]:
        numbers = [column for column in self.inputs if column.known.sum() >= LEAST_ROWS]
        return [column for column in numbers if _recast(column, *self._pair(column))]

    @cached_property
    def _has_other_causes(self) -> bool:
        """By an F test of the output's ranks on each other input's fifths or states, and on all of them in a line."""
        from scipy.special import fdtrc

        ranks, count = _ranks(self.output.values), len(self.output.values)
        others = [column for column in self.inputs if column not in self._recasts]
        fits = []
        for column in others:
            parts = np.ceil(min(5, count // 8 + 1) * _ranks(column.values)) if column.labels is None else column.values
            means = pd.Series(ranks).groupby(np.nan_to_num(parts, nan=-1))
            fits.append((means.transform("mean").to_numpy(), means.ngroups - 1))
        lines = np.column_stack([np.ones(count), *(_ranks(column.values) for column in others[: count // 3])])
        fits.append((lines @ np.linalg.lstsq(lines, ranks)[0], lines.shape[1] - 1))
        for fitted, terms in fits:
            if 0 < terms < (freedom := count - terms - 1):
                ratio = fitted.var() / terms / max((ranks - fitted).var() / freedom, 1e-300)
                if fdtrc(terms, freedom, ratio) < EXPLAINS / len(fits):
                    return True
        return False

    def reason(self, column: Column) -> str:
        if _filled_after(column.known, self.output):
            return AFTER
        values, output = self._pair(column)
        if len(values) < LEAST_ROWS:
            return ""
        if self.output.labels is not None:
            return COPY if _same_classes(values, output) else ""
        same = column.labels is None and _difference(values, output) <= SAME
        return COPY if same or (column in self._recasts and self._has_other_causes) else ""


def find_leaks(inputs: Sequence[Column], outputs: Sequence[Column]) -> dict[str, tuple[str, str]]:
    """For each input that leaks: why, as a phrase with a place for {output}, and that output. Never all of them."""
    leaks: dict[str, tuple[str, str]] = {}
    for output in outputs:
        inquiry = _Inquiry(inputs, output)
        leaks |= {column.name: (reason, output.name) for column in inquiry.inputs if (reason := inquiry.reason(column))}
    return leaks if len(leaks) < len(inputs) else {}
