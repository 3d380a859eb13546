from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from neuropro.engine.analysis import what_if
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.what_if import WhatIf, case_of, typical
from neuropro.engine.design import CLASSIC
from neuropro.engine.kinds import KINDS
from neuropro.export.charts.what_if import response_curves
from tests.kinds import making
from tests.making import SMALL, frame_of, mixed, trained

CASE = {"a": 0.7, "b": 85.0, "soil": "sand", "spare": -0.5}


@cache
def network():
    return trained(mixed(), "amount", "grade", structure=SMALL)


def amounts(cases):
    return predict(network(), pd.DataFrame(cases)).values(0)


def test_a_row_gets_the_tables_answer():
    frame = mixed()
    expected = predict(network(), frame)
    for row in (0, 3, 5):
        case = WhatIf(network(), case_of(network(), frame, row))
        assert case.answer(0) == pytest.approx(expected.values(0)[row])
        (_, state), (_, sure) = case.readout(1)
        confidence = network().outputs[1].confidence(expected.signals_of(1), network().limits[1])[row]
        assert case.answer(1) == state == expected.column(1)[row]
        assert float(sure[:-1]) == pytest.approx(100 * confidence, abs=0.1)


def test_flags():
    assert WhatIf(network(), CASE).flags() == {}
    flags = WhatIf(network(), CASE | {"a": 3.0, "b": None, "soil": "peat"}).flags()
    assert flags == {"a": "outside the training range", "b": "gap", "soil": "unseen state"}


def test_no_answer_without_inputs():
    assert WhatIf(network(), {}).answer(0) is None
    strict = WhatIf(trained(mixed(), structure=SMALL, rows=CLASSIC), CASE)
    assert strict.answer(0) is None and {text for _, text in strict.readout(0)} == {"—"}


def test_a_curve_is_the_answer_at_each_value_and_reaches_the_case():
    case = CASE | {"a": 3.0}
    curve = WhatIf(network(), case).curve(0, network().inputs.codes[0])
    assert curve.xs[-1] == curve.at == 3
    assert curve.ys[0] == pytest.approx(amounts([case | {"a": x} for x in curve.xs]))


@pytest.mark.parametrize("exact", [True, False])
def test_contributions_are_shapley_values(exact, monkeypatch):
    monkeypatch.setattr(what_if, "MOST_CASES", 4096 if exact else 15)
    expected, usual = dict.fromkeys(CASE, 0.0), typical(network())
    for order in permutations(CASE):
        values = amounts([usual | {name: CASE[name] for name in order[:count]} for count in range(5)])
        for name, step in zip(order, np.diff(values), strict=True):
            expected[name] += step / 24
    found = WhatIf(network(), CASE).contributions(0)
    assert found.exact == exact
    assert not exact or found.shares == pytest.approx(expected, abs=1e-9)
    assert (found.typical, found.own) == pytest.approx((values[0], values[-1]))
    assert sum(found.shares.values()) == pytest.approx(found.own - found.typical)


def test_the_typical_case_has_no_contributions():
    found = WhatIf(network(), typical(network())).contributions(1)
    assert not any(found.shares.values()) and found.own == found.typical


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind(kind):
    project = making.created(making.mixed(), ("grade",), kind, ("a", "b", "soil"))
    study = project.run("train", reports=3)
    case = WhatIf(study.network, case_of(study.network, study.frame, 7))
    found = case.contributions(0)
    assert sum(found.shares.values()) == pytest.approx(found.own - found.typical)
    assert case.answer(0) in found.measure
    assert [plot.x.label for plot in response_curves(case, 0, found).plots] == ["a", "b", "soil"]


def test_estimated_contributions_are_near_the_exact(monkeypatch):
    frame = frame_of(
        pd.DataFrame(np.random.default_rng(0).normal(size=(60, 10))).add_prefix("x").eval("y = x0 * x1 + x2")
    )
    wide = trained(frame, structure=SMALL)
    case = WhatIf(wide, case_of(wide, frame, 0))
    exact = case.contributions(0)
    monkeypatch.setattr(what_if, "MOST_CASES", 1023)
    estimate = case.contributions(0)
    assert exact.exact and not estimate.exact
    assert estimate.shares == pytest.approx(exact.shares, abs=0.2 * max(map(abs, exact.shares.values())))
