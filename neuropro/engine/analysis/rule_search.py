"""The shortest decision list that explains some labels, from yes/no tests.

Each clause counts how many of a few tests hold, so "and", "or" and "at least k of" are all found by one beam search.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

LONGEST = 40  # the cost of a list: about one for each test and each clause
REPEAT = 0.6  # the cost of counting a test once more
MOST_TESTS = 14  # in one clause
SEARCHES = 16  # of clauses, for one list
WORK = 2e7  # tests, times rows and labels, times the width of the beam


@dataclass(frozen=True)
class Clause:
    tests: tuple[int, ...]  # one that is listed twice counts twice
    count: int
    exactly: bool  # or else at least
    label: int
    cost: float
    covered: float  # the weight of the rows that it takes

    def holds(self, passed: np.ndarray) -> np.ndarray:
        score = passed[list(self.tests)].sum(axis=0)
        return score == self.count if self.exactly else score >= self.count


@dataclass(frozen=True)
class DecisionList:
    clauses: tuple[Clause, ...]
    otherwise: int
    wrong: float  # the share of rows

    @property
    def cost(self) -> float:
        return sum(clause.cost for clause in self.clauses)

    @property
    def rank(self) -> tuple[bool, float]:
        """An exact list beats any other. Among the rest, three tests must buy one row in a hundred."""
        return self.wrong > 0, self.cost + 300 * self.wrong


def _counts(scores: np.ndarray, size: int, passed: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The rows at each score, were a test added to a clause: by label, score, clause and test."""
    counts = np.zeros((labels.max() + 1, size + 1, len(scores), len(passed)))
    for label, class_counts in enumerate(counts):
        rows = labels == label
        at = (scores[:, rows] == np.arange(size)[:, None, None]) * weights[rows]
        raised = (at.reshape(size * len(scores), -1) @ passed[:, rows].T).reshape(size, len(scores), -1)
        class_counts[:-1] = at.sum(axis=2)[..., None] - raised
        class_counts[1:] += raised
    return counts


def _clauses(
    passed: np.ndarray, costs: np.ndarray, labels: np.ndarray, weights: np.ndarray, width: int, budget: float
) -> Iterator[tuple[Clause, bool]]:
    """For each size, the clause that would best end the list, and the widest that is never wrong (marked True)."""
    totals = np.bincount(labels, weights)[:, None, None, None]
    beam: list[tuple[int, ...]] = [()]
    seen = {np.zeros(len(labels), np.int8).tobytes()}
    for size in range(1, min(MOST_TESTS, int(budget)) + 1):
        scores = np.array([passed[list(tests)].sum(axis=0) for tests in beam], np.int8)
        counts = _counts(scores, size, passed, labels, weights)
        tails = np.cumsum(counts[:, ::-1], axis=1)[:, -2::-1]
        regions = np.concatenate([tails, counts[:, 1:-1]], axis=1)  # at least 1 … size; exactly 1 … size - 1
        taken, hits = regions.sum(axis=0), regions.max(axis=0)
        wrong = totals.sum() - hits - (totals - regions).max(axis=0)
        wording = np.array([0.35 * (1 < k < size) for k in range(1, size + 1)] + [0.6] * (size - 1))
        used = np.array([np.bincount(np.array(tests, int), minlength=len(costs)) > 0 for tests in beam])
        spent = used @ costs + REPEAT * (size - 1 - used.sum(axis=1))
        cost = 1 + spent[:, None] + np.where(used, REPEAT, costs) + wording[:, None, None]
        for merit, pure in ((-wrong, False), (hits * (hits == taken), True)):
            region, parent, test = best = np.unravel_index(np.argmax(merit - 1e-3 * cost), cost.shape)
            if taken[best] and (merit[best] or not pure):
                label, tests = regions[:, region, parent, test].argmax(), tuple(sorted((*beam[parent], int(test))))
                yield (
                    Clause(tests, int(region % size + 1), bool(region >= size), int(label), cost[best], taken[best]),
                    pure,
                )
        if not wrong.min():
            return
        # Half of the beam parts the labels well over all scores; the other half is on its way to one clean region.
        purity = ((counts**2).sum(axis=0) / np.maximum(counts.sum(axis=0), 1)).sum(axis=0)
        shares = tails / np.maximum(taken[:size], 1)
        promise = (tails * shares**2 * (shares - totals / totals.sum())).max(axis=(0, 1))
        orders = [np.argsort(1e-3 * cost[0] - merit, axis=None, kind="stable") for merit in (purity, promise)]
        parents, beam = beam, []
        for place in np.column_stack(orders).ravel()[: 20 * width].tolist():
            row, added = divmod(place, len(passed))
            score = scores[row] + passed[added].astype(np.int8)
            if len(beam) < width and (key := (score - score.min()).tobytes()) not in seen:
                seen.add(key)
                beam.append((*parents[row], added))
        if not beam:
            return


def shortest_list(passed: np.ndarray, costs: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> DecisionList:
    """`passed` has a line for each test and a column for each row; `weights` says how many rows each stands for."""
    passed, weights = passed.astype(float), weights.astype(float)
    searches = SEARCHES

    def ended(clauses: tuple[Clause, ...]) -> DecisionList:
        rest, wrong = np.ones(len(labels), bool), 0.0
        for clause in clauses:
            taken = rest & clause.holds(passed)
            wrong, rest = wrong + weights[taken & (labels != clause.label)].sum(), rest & ~taken
        left = np.bincount(labels[rest], weights[rest], 1)
        return DecisionList(clauses, int(left.argmax()), float((wrong + left.sum() - left.max()) / weights.sum()))

    best = ended(())

    def extend(clauses: tuple[Clause, ...], rest: np.ndarray) -> None:
        nonlocal best, searches
        spent = sum(clause.cost for clause in clauses)
        budget = (LONGEST if best.wrong else best.cost) - spent
        if not searches or budget < 2 or np.ptp(labels[rest]) == 0:
            return
        searches -= 1
        each = len(passed) * (rest.sum() + 200 * (labels.max() + 1))
        width = int(np.clip(WORK / each, 4, 300)) // (6 if clauses else 1) + 2
        found = list(_clauses(passed[:, rest], costs, labels[rest], weights[rest], width, budget))
        lists = [ended((*clauses, clause)) for clause, _ in found if clause.cost <= budget]
        best = min([best, *lists], key=lambda decisions: decisions.rank)
        sure = sorted((clause for clause, pure in found if pure), key=lambda clause: -clause.covered / clause.cost)
        for clause in sure[:2]:
            if (left := rest & ~clause.holds(passed)).any():
                extend((*clauses, clause), left)

    extend((), np.ones(len(labels), bool))
    return best
