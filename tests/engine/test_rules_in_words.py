import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuropro import tables
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.rule_search import shortest_list
from neuropro.engine.analysis.rules import Agreement, Comparison, _plainest, find_rules
from neuropro.engine.data.coding import StateCode
from neuropro.engine.design import CLASSIC, Layers, Training
from neuropro.engine.network import finish
from neuropro.engine.simplify import simplify
from neuropro.project import Study
from tests.making import XOR, design_for, frame_of, mixed, trained, with_dataset

BITS = pd.DataFrame(product((0.0, 1.0), repeat=5), columns=list("abcde"))
SHAPES = pd.DataFrame(
    product(*[("round", "square", "flat")] * 2, ("red", "green", "blue")), columns=["top", "base", "colour"]
)


def learned(frame, holds, **choices):
    frame = frame_of(frame.assign(y=holds if holds.dtype != bool else np.where(holds, "yes", "no")))
    network = trained(frame, **{"rows": CLASSIC, "structure": Layers((10,)), "training": Training("lm"), **choices})
    assert network.record.outcome == "solved"
    return network, frame


def read(condition, row):
    """A printed condition, worked out from its words alone."""
    condition = re.sub(r" \(counts as (\d+)\)", r" ×\1", condition)
    while inner := re.search(r"\(([^()]*)\)", condition):
        condition = condition.replace(inner[0], str(read(inner[1], row)))
    if vote := re.fullmatch(r"(at least|exactly) (\d+) of: (.*)", condition):
        parts = [part.partition(" ×") for part in vote[3].split(", ")]
        score = sum(read(part, row) * int(weight or 1) for part, _, weight in parts)
        return score >= int(vote[2]) if vote[1] == "at least" else score == int(vote[2])
    for word, join in ((" or ", any), (" and ", all)):
        if word in condition:
            return join(read(part, row) for part in condition.split(word))
    if condition in ("True", "False"):
        return condition == "True"
    name, relation, value = re.fullmatch(
        r"(\w+) (is the same as|differs from|is not|is at least|is at most|is) (.*)", condition
    ).groups()
    value = value[1:-1] if value[0] == '"' else row[value] if value in row else float(value)
    if relation.startswith("is at"):
        return row[name] >= value if relation == "is at least" else row[name] <= value
    return (row[name] == value) == (relation in ("is", "is the same as"))


def by_the_words(rules, frame):
    steps = [found.groups() for line in rules.lines() if (found := re.search(r'"([^"]*)"(?: if (.*))?\.$', line))]
    return [next(state for state, text in steps if not text or read(text, row)) for row in frame.to_dict("records")]


@pytest.mark.parametrize(
    ("frame", "truth", "words", "tests"),
    [
        (BITS, "a + b + (1 - c) + d >= 2", "at least", 4),
        (BITS, "a == 1 and (b == 1 or c == 0)", " and ", 3),
        (BITS, "a + b + c + d == 2", "exactly 2 of", 4),
        (BITS, "2 * a + b + c + d + e >= 3", "counts as 2", 5),
        (SHAPES, "top == base or colour == 'red'", "top is the same as base", 2),
        (XOR[["a", "b"]], "a != b", " b.", 1),
        (pd.DataFrame(product(range(1, 6), (0, 1)), columns=["a", "b"]), "a >= 3 and b == 1", "a is at", 2),
    ],
)
def test_known_rules_come_back_right_and_short(frame, truth, words, tests):
    network, table = learned(frame, frame.eval(truth))
    (rules,) = find_rules(network, table)
    first = next(rules.lines())
    assert by_the_words(rules, table) == table["y"].tolist()
    assert rules.rows == Agreement(len(table), len(table))
    assert len(rules.steps) == 1 and words in first
    assert len(re.findall(" is | differs ", first)) - 1 == tests


def test_several_classes_in_the_description_even_without_data():
    network, table = learned(SHAPES, pd.Series(np.where(SHAPES.colour == "red", "hot", SHAPES.top)))
    (rules,) = find_rules(network)
    assert by_the_words(rules, table) == table["y"].tolist()
    assert rules.rows is None and rules.everywhere.count == 27
    assert Study("", network, None).verbalize().endswith("27 of 27 (100%).\n")


def test_the_stated_agreement_is_the_true_one():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(2, size=(600, 14)) * 1.0).add_prefix("q")
    score = frame.to_numpy() @ (0.75 ** np.arange(14))
    table = frame_of(frame.assign(y=np.where(score > np.median(score), "yes", "no")))
    network = trained(table, structure=Layers((2,)))
    (rules,) = find_rules(network, table)
    agreed = (predict(network, table).column(0) == np.array(by_the_words(rules, table))).sum()
    assert rules.rows == Agreement(agreed, 600) and 540 <= agreed < 600
    assert Agreement(99_999, 100_000).words("{share}") == "99.9%"


def test_measurements_give_no_rules():
    frame = mixed()
    assert find_rules(trained(frame, structure=Layers((2,))), frame) == []


@given(st.lists(st.integers(1, 4), min_size=1, max_size=5), st.data())
def test_plain_wording_keeps_the_meaning(weights, data):
    count = data.draw(st.integers(1, sum(weights)))
    parts = [
        (Comparison(StateCode(name, ("0", "1"), (1, 1)), "=", 1.0), w) for name, w in zip(BITS, weights, strict=False)
    ]
    rows = BITS.astype(int).astype(str).to_dict("records")
    expected = BITS.to_numpy()[:, : len(weights)] @ weights >= count
    assert [read(_plainest(parts, count).words(), row) for row in rows] == expected.tolist()


@pytest.mark.parametrize("seed", range(6))
def test_any_labelling_of_a_few_rows_gets_an_exact_list(seed):
    bits = BITS.to_numpy()[::2, :4].T > 0
    passed, labels = np.vstack([bits, ~bits]), np.random.default_rng(seed).integers(2, size=16)
    found = shortest_list(passed, np.ones(8), labels, np.ones(16))
    said = np.select(
        [one.holds(passed) for one in found.clauses], [one.label for one in found.clauses], found.otherwise
    )
    assert said.tolist() == labels.tolist()


@pytest.mark.parametrize("name", ["tables/monk1.csv", "classic/elections.csv"])
def test_real_tables_are_right_on_every_row(name, shared):
    frame = tables.read(shared / name).frame
    assert len(design_for(frame).inputs) > 5
    (rules,) = find_rules(finish(simplify(*with_dataset(trained(frame), frame), ("all",))), frame)
    assert by_the_words(rules, frame) == frame.iloc[:, -1].tolist()
