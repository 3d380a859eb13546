"""Rules in words, for a network whose inputs each take a few values. Each is checked against the network itself."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, product

import numpy as np
import pandas as pd

from neuropro.engine.analysis.rule_search import DecisionList, shortest_list
from neuropro.engine.analysis.what_if import respond_to
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.data.dataset import answerable
from neuropro.engine.network import Network
from neuropro.language import listed, localized, phrase, tr
from neuropro.tables import fold, label

FEW_VALUES = 6  # a numeric input with more is a measurement
MOST_CASES = 4096  # that a rule is searched on; it is checked on all
MOST_TESTS = 300
LEAST_AGREEMENT = 0.9

Cases = dict[str, np.ndarray]  # by field: numbers, or state numbers

_RELATIONS = {  # how it is worded, how it is worked out, and how hard it is to read
    "=": (phrase("{field} is {value}"), np.equal, 1.0),
    "≠": (phrase("{field} is not {value}"), np.not_equal, 1.1),
    "≥": (phrase("{field} is at least {value}"), np.greater_equal, 1.05),
    "≤": (phrase("{field} is at most {value}"), np.less_equal, 1.05),
    "same": (phrase("{field} is the same as {value}"), np.equal, 1.3),
    "other": (phrase("{field} differs from {value}"), np.not_equal, 1.4),
}


def _spelled(code: Code, value: float) -> str:
    return localized(label(float(value))) if isinstance(code, NumberCode) else f'"{code.states[int(value)]}"'


@dataclass(frozen=True)
class Comparison:
    """Of a field with a value, or with another field that has the same values."""

    code: Code
    relation: str
    value: float | Code

    def holds(self, cases: Cases) -> np.ndarray:
        other = self.value if isinstance(self.value, float) else cases[self.value.name]
        return _RELATIONS[self.relation][1](cases[self.code.name], other)

    def words(self, inner: bool = False) -> str:
        value = _spelled(self.code, self.value) if isinstance(self.value, float) else self.value.name
        return tr(_RELATIONS[self.relation][0]).format(field=self.code.name, value=value)


@dataclass(frozen=True)
class Vote:
    """At least, or exactly, so many of its parts hold; a part may count more than once."""

    parts: tuple[tuple["Comparison | Vote", int], ...]
    count: int
    exactly: bool = False

    def holds(self, cases: Cases) -> np.ndarray:
        score = sum(weight * part.holds(cases) for part, weight in self.parts)
        return np.asarray(score == self.count if self.exactly else score >= self.count)

    def words(self, inner: bool = False) -> str:
        texts = [part.words(inner=True) for part, _ in self.parts]
        if not self.exactly and self.count in (1, sum(weight for _, weight in self.parts)):
            joint = tr("{first} or {second}") if self.count == 1 else tr("{first} and {second}")
            text = reduce(lambda first, second: joint.format(first=first, second=second), texts)
        else:
            conditions = [
                text if weight == 1 else tr("{condition} (counts as {count})").format(condition=text, count=weight)
                for text, (_, weight) in zip(texts, self.parts, strict=True)
            ]
            frame = tr("exactly {count} of: {conditions}") if self.exactly else tr("at least {count} of: {conditions}")
            text = frame.format(count=self.count, conditions=listed(conditions))
        return f"({text})" if inner else text


def _plainest(parts: Sequence[tuple[Comparison, int]], count: int) -> Comparison | Vote:
    """A part that is enough alone becomes an "or"; one that cannot be done without becomes an "and"."""
    total = sum(weight for _, weight in parts)
    enough = [part for part in parts if part[1] >= count]
    picked = enough or [part for part in parts if total - part[1] < count]
    if len(parts) == 1 or not picked:
        return parts[0][0] if len(parts) == 1 else Vote(tuple(parts), count)
    rest = [part for part in parts if part not in picked]
    left = count if enough else count - sum(weight for _, weight in picked)
    terms: list[tuple[Comparison | Vote, int]] = [(part, 1) for part, _ in picked]
    if 0 < left <= sum(weight for _, weight in rest):
        terms.append((_plainest(rest, left), 1))
    return Vote(tuple(terms), 1 if enough else len(terms)) if len(terms) > 1 else terms[0][0]


@dataclass(frozen=True)
class Agreement:
    count: int
    total: int

    def words(self, template: str) -> str:
        share = math.floor(1000 * self.count / self.total) / 10  # never rounded up to 100
        return template.format(count=self.count, total=self.total, share=localized(f"{share:g}%"))


@dataclass(frozen=True)
class Rules:
    """For one output. The first condition that holds gives the state."""

    code: StateCode
    steps: tuple[tuple[Comparison | Vote, int], ...]
    otherwise: int
    rows: Agreement | None = None  # with the network, on the table
    everywhere: Agreement | None = None  # and on every combination of the inputs' values

    def states(self, cases: Cases) -> np.ndarray:
        return np.select(
            [condition.holds(cases) for condition, _ in self.steps], [state for _, state in self.steps], self.otherwise
        )

    def lines(self) -> Iterator[str]:
        for index, (condition, state) in enumerate(self.steps):
            text = tr("{field} is {state} if {condition}.")
            if any(earlier != state for _, earlier in self.steps[:index]):
                text = tr("Otherwise {field} is {state} if {condition}.")
            elif index:
                text = tr("{field} is also {state} if {condition}.")
            yield text.format(field=self.code.name, state=_spelled(self.code, state), condition=condition.words())
        text = tr("Otherwise {field} is {state}.")
        yield text.format(field=self.code.name, state=_spelled(self.code, self.otherwise))
        if self.rows:
            yield self.rows.words(tr("Rows on which this agrees with the network: {count} of {total} ({share})."))
        if self.everywhere:
            yield self.everywhere.words(
                tr("Combinations of input values on which it agrees: {count} of {total} ({share}).")
            )


def _comparisons(values: dict[Code, list[float]]) -> list[Comparison]:
    found = []
    for code, taken in values.items():
        found += [Comparison(code, "=", value) for value in taken]
        if len(taken) > 2 and isinstance(code, NumberCode):
            found += [Comparison(code, relation, value) for value in taken[1:-1] for relation in "≥≤"]
        if len(taken) > 2:
            found += [Comparison(code, "≠", value) for value in taken]
    for first, second in combinations(values, 2) if len(values) <= 8 else ():
        spellings = [[fold(_spelled(code, value)) for value in values[code]] for code in (first, second)]
        # Among many yes/no fields some pair agrees by chance, and that explains nothing.
        if spellings[0] == spellings[1] and (len(spellings[0]) > 2 or len(values) <= 3):
            found += [Comparison(first, relation, second) for relation in ("same", "other")]
    return found


def _table_cases(network: Network, frame: pd.DataFrame) -> Cases:
    """The rows that get an answer, with gaps filled as the network fills them."""
    values = network.inputs.match(network.columns_in(frame))
    answered = answerable(network.inputs.gaps(values), len(frame), network.design.rows)
    return {
        code.name: np.where(code.unknown(column), code.fill, column)[answered]
        for code, column in zip(network.inputs, values, strict=True)
        if column is not None
    }


def _search(cases: Cases, states: np.ndarray, tests: list[Comparison]) -> DecisionList:
    distinct = pd.DataFrame(dict(enumerate([*cases.values(), states]))).value_counts(sort=False)
    distinct = distinct.iloc[:: 1 + (len(distinct) - 1) // MOST_CASES]
    *columns, labels = distinct.index.to_frame().to_numpy().T
    distinct_cases = dict(zip(cases, columns, strict=True))
    costs = np.array([_RELATIONS[test.relation][2] for test in tests])
    return shortest_list(
        np.array([test.holds(distinct_cases) for test in tests]), costs, labels.astype(int), distinct.to_numpy()
    )


def _steps(found: DecisionList, tests: list[Comparison]) -> Iterator[tuple[Comparison | Vote, int]]:
    for clause in found.clauses:
        parts = [(tests[index], weight) for index, weight in Counter(clause.tests).items()]
        yield Vote(tuple(parts), clause.count, True) if clause.exactly else _plainest(parts, clause.count), clause.label


def _few_values(network: Network, rows: Cases) -> dict[Code, list[float]]:
    """The values of every input in use; empty if one of them is a measurement, or may be."""
    values: dict[Code, list[float]] = {}
    for code in network.used_inputs:
        if isinstance(code, StateCode):
            values[code] = list(map(float, range(len(code.states))))
        elif 0 < len(distinct := pd.unique(rows.get(code.name, np.zeros(0)))) <= FEW_VALUES:
            values[code] = sorted(distinct.tolist())
        else:
            return {}
    return values


def _explained(code: StateCode, grounds: dict[str, tuple[Cases, np.ndarray]], tests: list[Comparison]) -> Rules | None:
    """`grounds` holds the cases and the network's answers for the table's "rows", for "everywhere", or for both."""
    lists = {name: _search(*ground, tests) for name, ground in grounds.items()}
    main = next(iter(grounds))
    best, whole = lists[main], lists.get("everywhere")
    # A rule for every possible case says more than one for the table alone, and may be a little longer for that.
    if whole and not whole.wrong and (best.wrong or whole.cost <= best.cost + 2):
        best = whole
    if not best.clauses:
        return None
    rules = Rules(code, tuple(_steps(best, tests)), best.otherwise)
    checks = {
        name: Agreement(int((rules.states(cases) == states).sum()), len(states))
        for name, (cases, states) in grounds.items()
    }
    count, total = checks[main].count, checks[main].total
    commonest = np.bincount(grounds[main][1].astype(int)).max()
    if count < max(LEAST_AGREEMENT * total, (total + commonest) / 2):  # naming one class always is no rule
        return None
    return replace(rules, rows=checks.get("rows"), everywhere=checks.get("everywhere"))


def find_rules(network: Network, frame: pd.DataFrame | None = None) -> list[Rules]:
    """For each class output that amounts to short rules. Without a table, every input must be qualitative."""
    if (network.inputs.gap_signals & network.model.used_inputs).any():  # a rule has no words for a gap
        return []
    classes = {output: network.outputs.spans[place] for place, output in network.outputs.classes.items()}
    rows = _table_cases(network, frame) if frame is not None and classes else {}
    values = _few_values(network, rows) if classes else {}
    tests = _comparisons(values)
    if not 0 < len(tests) <= MOST_TESTS:
        return []
    sets = {"rows": rows} if any(map(len, rows.values())) else {}
    if math.prod(map(len, values.values())) <= MOST_CASES:
        grid = np.array(list(product(*values.values()))).T
        sets["everywhere"] = {code.name: line for code, line in zip(values, grid, strict=True)}
    signals = {name: respond_to(network, cases) for name, cases in sets.items()}
    found = (
        _explained(
            code, {name: (sets[name], code.decode(responses[span])) for name, responses in signals.items()}, tests
        )
        for code, span in classes.items()
        if signals
    )
    return list(filter(None, found))
