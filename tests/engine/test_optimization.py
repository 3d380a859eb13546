from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from neuropro import UserError
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.space import Space
from neuropro.engine.analysis.what_if import WhatIf
from neuropro.engine.kinds import KINDS
from neuropro.engine.optimization import Aim, optimize
from tests.kinds import making
from tests.making import SMALL, frame_of, mixed, trained


@cache
def field():
    frame = mixed()
    return Space(trained(frame, "amount", "grade", structure=SMALL), frame)


@cache
def recipes():
    """The parts add up to 100, and more of any would be better."""
    random = np.random.default_rng(0)
    a, b, c = (100 * random.dirichlet((3, 3, 3), 200)).T.round(1)
    frame = frame_of({"a": a, "b": b, "c": c, "eggs": random.integers(1, 5, 200)})
    frame["taste"] = 3 * a + 2 * b + c + 5 * frame["eggs"]
    return Space(trained(frame, structure=SMALL), frame)


def best(space, **aim):
    return optimize(space, Aim(**aim))


def amounts(cases):
    return predict(field().network, pd.DataFrame(cases)).values(0)


def test_the_maximum_is_no_less_than_that_of_a_dense_sample():
    random, codes = np.random.default_rng(0), field().codes
    sample = {name: random.uniform(codes[name].low, codes[name].high, 20000) for name in ("a", "b", "spare")}
    values = amounts(sample | {"soil": random.choice(["clay", "loam", "sand"], 20000)})
    answers = best(field(), maximize="amount").answers
    assert answers[0].objective >= values.max() - 1e-3 * np.ptp(values)
    assert best(field(), minimize="amount").best.objective <= values.min() + 1e-3 * np.ptp(values)
    assert [answer.outputs["amount"] for answer in answers] == pytest.approx(amounts([a.inputs for a in answers]))
    assert sorted(answers, key=lambda answer: -answer.objective) == list(answers)
    rows = pd.DataFrame([answer.inputs for answer in answers])
    assert len(rows.round({"a": 1, "b": -1, "spare": 1}).drop_duplicates()) == 3


def test_the_cheapest_that_will_do_is_scipys():
    fixed, codes = {"soil": "sand", "spare": 0}, field().codes
    found = best(field(), minimize="30*a + b", require=["amount >= 42"], fix=fixed).best
    condition = {"type": "ineq", "fun": lambda x: amounts([fixed | {"a": x[0], "b": x[1]}])[0] - 42}
    bounds = [(codes[name].low, codes[name].high) for name in "ab"]
    starts = [(0.9, 82), (0.2, 100), (-0.2, 118)]
    runs = [
        minimize(lambda x: 30 * x[0] + x[1], x, bounds=bounds, constraints=condition, method="SLSQP") for x in starts
    ]
    assert found.objective == pytest.approx(min(run.fun for run in runs if run.success), rel=0.002)
    assert found.outputs["amount"] >= 42 and found.inputs | fixed == found.inputs


def test_targets_limits_and_several_outputs():
    found = best(field(), target=["amount = 48"], require=['grade = "top" and soil <> "loam"'], limits={"B": (90, 110)})
    for answer in found.answers:
        assert answer.outputs == {"amount": pytest.approx(48, abs=0.01), "grade": "top"}
        assert 90 <= answer.inputs["b"] <= 110 and answer.inputs["soil"] != "loam"
    cheap = best(field(), minimize="a", target=["amount = 48"]).best
    assert cheap.outputs["amount"] == pytest.approx(48, abs=0.01) and cheap.inputs["a"] < found.best.inputs["a"]
    assert best(field(), maximize="grade_middle").best.outputs["grade"] == "middle"
    beyond = best(field(), target=["amount = 400"])
    assert "cannot be reached" in beyond.notes[0] and 50 < beyond.best.outputs["amount"] < 70


def test_it_stays_where_there_are_data_unless_told_otherwise():
    for answer in best(recipes(), maximize="taste").answers:
        assert sum(answer.inputs[name] for name in "abc") == pytest.approx(100, abs=0.15)
        assert answer.inputs["eggs"] % 1 == 0 and not answer.remote and not WhatIf(recipes(), answer.inputs).far
    kept = best(recipes(), maximize="taste", fix={"a": 41.5}).best
    assert kept.inputs["b"] + kept.inputs["c"] == pytest.approx(58.5, abs=0.15) and not kept.remote
    free = best(recipes(), maximize="taste", anywhere=True)
    assert abs(sum(free.best.inputs[name] for name in "abc") - 100) > 10 and "No row is like" in free.notes[0]
    assert WhatIf(recipes(), free.best.inputs).far
    exact = best(recipes(), maximize="taste", require=["a + b + c = 100"], anywhere=True).best
    assert sum(exact.inputs[name] for name in "abc") == pytest.approx(100, abs=0.05)


def test_what_the_user_fixes_is_kept_even_far_from_the_rows():
    for fix in ({"a": 70, "b": 60}, {"eggs": 9}):
        found = best(recipes(), maximize="taste", fix=fix)
        assert found.best.inputs | fix == found.best.inputs and found.best.remote


def test_without_rows_only_the_ranges_hold():
    found = best(Space(recipes().network), maximize="taste")
    assert "no rows" in found.notes[-1] and found.best.inputs["a"] <= recipes().codes["a"].high


@pytest.mark.parametrize(
    ("aim", "words"),
    [
        ({}, "Say what"),
        ({"maximize": "amount", "minimize": "a"}, "Either"),
        ({"maximize": "amuont"}, "amount"),
        ({"maximize": "grade"}, "Try grade_top"),
        ({"maximize": "ln(-1 - abs(a))"}, "no value"),
        ({"maximize": "a", "require": ["amount >= 400"]}, "meet “amount >= 400”. The nearest have amount = [56]"),
        ({"maximize": "a", "require": ["amount"]}, "comparison"),
        ({"target": ["amount > 4"]}, "equality"),
        ({"maximize": "a", "fix": {"soil": "peat"}}, "no state “peat”"),
        ({"maximize": "a", "fix": {"b": "much"}}, "needs a number"),
        ({"maximize": "a", "fix": {"depth": 1}}, "no input “depth”"),
        ({"maximize": "a", "limits": {"b": (110, 90)}}, "lower limit"),
        ({"maximize": "a", "limits": {"soil": (0, 1)}}, "qualitative"),
    ],
)
def test_errors_name_their_cause(aim, words):
    with pytest.raises(UserError, match=words):
        best(field(), **aim)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind(kind):
    study = making.created(making.mixed(), ("grade",), kind, ("a", "b", "soil")).run("train", reports=3)
    state = predict(study.network, study.frame).column(0)[0]
    found = best(Space(study.network, study.frame), minimize="a", require=[f'grade = "{state}"'], count=1).best
    assert predict(study.network, pd.DataFrame([found.inputs])).column(0)[0] == state


def test_one_input_is_enough():
    dose = np.linspace(0, 10, 60)
    frame = frame_of({"dose": dose, "gain": 30 - (dose - 6) ** 2})
    assert best(Space(trained(frame, structure=SMALL), frame), maximize="gain").best.inputs["dose"] == pytest.approx(
        6, abs=1
    )
