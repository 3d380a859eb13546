"""Shrinkage, and the search for a points card."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score

from neuropro.engine.models.points import Card, Condition
from neuropro.engine.search.conditions import Inputs, cards, roundest, thresholds
from neuropro.engine.statistics.likelihood import Bernoulli
from neuropro.engine.statistics.logistic import logistic
from neuropro.engine.statistics.shrinkage import projections, shrunken


def drawn(log_odds, random):
    return random.random(len(log_odds)) < logistic(log_odds)


@pytest.mark.parametrize("inputs", [12, 100])
def test_shrinkage_beats_plain_regression_on_a_weak_signal(inputs):
    random, gains = np.random.default_rng(0), []
    for _ in range(10):
        columns = random.normal(size=(2060, inputs))
        events = drawn(columns @ random.normal(0, inputs**-0.5, inputs) - 1, random)
        coefficients = shrunken(columns[:60], Bernoulli(events[:60])).coefficients
        ours = logistic(columns[60:] @ coefficients[:-1] + coefficients[-1])
        plain = LogisticRegression().fit(columns[:60], events[:60]).predict_proba(columns[60:])
        gains.append(log_loss(events[60:], plain) - log_loss(events[60:], ours))
    assert np.mean(gains) > 0.03


def test_shrinkage_fades_on_many_rows():
    random = np.random.default_rng(0)
    columns = random.normal(size=(5000, 3))
    events = drawn(columns @ [2, -1, 0], random)
    plain = LogisticRegression(C=1e9).fit(columns, events)
    assert shrunken(columns, Bernoulli(events)).coefficients[:3] == pytest.approx(plain.coef_[0], abs=0.01)


def test_projection_drops_the_idle_columns_first_and_keeps_signs():
    columns, slopes = np.random.default_rng(0).normal(size=(300, 4)), np.array([0.01, -1, 0.5, 2])
    expected = Bernoulli(np.zeros(300)).expected(columns, np.append(slopes, 0.3))
    free = list(projections(columns, expected, slopes, np.zeros(4)))
    assert [smaller.terms.tolist() for smaller in free] == [[0, 1, 2, 3], [1, 2, 3], [1, 3], [3]]
    assert free[0].coefficients == pytest.approx([*slopes, 0.3], abs=0.02)
    assert all(1 not in smaller.terms for smaller in projections(columns, expected, slopes, np.array([0, 1, 0, 0])))


@given(st.floats(-1e9, 1e9), st.floats(1e-6, 1e6))
def test_a_round_number_lies_in_its_interval(low, width):
    assert low < roundest(low, low + width, low + width / 2) <= low + width


def test_thresholds_are_round_and_cut_something():
    random = np.random.default_rng(0)
    assert roundest(57.2, 63.9, 62) == 60
    assert thresholds(np.array([0.0, 1, 1, 2]), 10) == [1, 2]
    assert thresholds(np.linspace(0, 100, 977), 5) == [20, 40, 60, 80]
    filled = np.append(random.lognormal(size=300), np.full(100, 1.0501523453))
    assert all(cut == round(cut, 2) for cut in thresholds(filled, 10))
    mostly_zero = np.append(np.zeros(95), random.uniform(1, 9, 12))
    assert all(0 < cut <= mostly_zero.max() for cut in thresholds(mostly_zero, 10))


def patients(signs=(0, 0, 0, 0)):
    random = np.random.default_rng(1)
    age, pressure, noise = random.integers(20, 90, 3000), random.normal(125, 20, 3000), random.normal(size=3000)
    values = np.array([age, pressure, noise, random.choice([-1, 1], 3000)], float)
    events = drawn(0.9 * (2 * (age >= 60) + 2 * (pressure < 110) + (values[3] > 0)) - 2.5, random)
    scaled = (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)
    return Inputs(values, scaled, np.arange(4) == 3, np.array(signs)), Bernoulli(events)


def test_a_known_card_is_found():
    found = list(cards(*patients(), 3))
    assert [len(card.points) for card in found] == [1, 2, 3]
    assert found[-1].conditions == (Condition(0, 60), Condition(1, 110, below=True), Condition(3))
    assert np.array(found[-1].points) * found[-1].coefficients[0] == pytest.approx([1.8, 1.8, 0.9], abs=0.3)


def test_a_card_keeps_the_directions_asked_for():
    for card in cards(*patients(signs=(1, 1, 0, -1)), 5):
        assert not any(condition.below for condition in card.conditions if condition.signal < 2)
        assert all(condition.below for condition in card.conditions if condition.signal == 3)


def test_only_totals_that_can_happen_are_listed():
    card = Card(2, (Condition(0, 3), Condition(0, 6), Condition(0, 1, below=True), Condition(1)), (1, 4, 2, 10), 1, 0)
    every = np.array(list(product(range(8), (-1, 1))), float).T
    assert card.possible_totals() == sorted(set(card.totals(every))) == [0, 1, 2, 5, 10, 11, 12, 15]
    states = Card(3, (Condition(0), Condition(1)), (1, 2), 1, 0)
    assert states.possible_totals([slice(0, 3)]) == [0, 1, 2]


def test_a_card_does_well_where_a_straight_line_parts_the_classes():
    values = np.random.default_rng(0).normal(size=(4, 1000))
    events = values[0] + 0.6 * values[1] + 0.6 * values[2] > 0
    *_, card = cards(Inputs(values, values, np.zeros(4, bool), np.zeros(4)), Bernoulli(events), 5)
    totals = np.array(card.points) @ [condition.holds(values) for condition in card.conditions]
    assert roc_auc_score(events, totals) > 0.9
