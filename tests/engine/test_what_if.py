from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from neuropro.engine.analysis import what_if
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.space import Space
from neuropro.engine.analysis.surface import surface
from neuropro.engine.analysis.what_if import WhatIf
from neuropro.engine.design import CLASSIC
from neuropro.engine.kinds import KINDS
from neuropro.errors import UserError
from neuropro.export import figures
from neuropro.export.charts.surface import response_surface
from neuropro.export.charts.what_if import response_curves, swing_bars
from neuropro.plots import Bars, Heat, Points
from tests.kinds import making
from tests.making import SMALL, frame_of, mixed, trained

CASE = {"a": 0.7, "b": 85.0, "soil": "sand", "spare": -0.5}


@cache
def network():
    return trained(mixed(), "amount", "grade", structure=SMALL)


@cache
def space():
    return Space(network(), mixed())


def amounts(cases):
    return predict(network(), pd.DataFrame(cases)).values(0)


def test_a_row_gets_the_tables_answer():
    frame = mixed()
    expected = predict(network(), frame)
    for row in (0, 3, 5):
        case = WhatIf(space(), space().case_at(frame, row))
        assert case.answer(0) == pytest.approx(expected.values(0)[row])
        (_, state), (_, sure) = case.readout(1)
        confidence = network().outputs[1].confidence(expected.signals_of(1), network().limits[1])[row]
        assert case.answer(1) == state == expected.column(1)[row]
        assert float(sure[:-1]) == pytest.approx(100 * confidence, abs=0.1)


def test_flags():
    assert WhatIf(space(), CASE).flags() == {}
    flags = WhatIf(space(), CASE | {"a": 3.0, "b": None, "soil": "peat"}).flags()
    assert flags == {"a": "outside the training range", "b": "gap", "soil": "unseen state"}


def test_a_case_without_inputs():
    assert WhatIf(space(), {}).answer(0) == pytest.approx(amounts([dict.fromkeys(CASE)])[0])
    strict = WhatIf(Space(trained(mixed(), structure=SMALL, rows=CLASSIC)), CASE)
    assert strict.answer(0) is None and {text for _, text in strict.readout(0)} == {"—"}


def test_a_curve_is_the_answer_at_each_value_and_reaches_the_case():
    case = CASE | {"a": 3.0}
    curve = WhatIf(space(), case).curve(0, network().inputs.codes[0])
    assert curve.xs[-1] == curve.at == 3
    assert curve.ys[0] == pytest.approx(amounts([case | {"a": x} for x in curve.xs]))


@pytest.mark.parametrize("exact", [True, False])
def test_contributions_are_shapley_values(exact, monkeypatch):
    monkeypatch.setattr(what_if, "MOST_CASES", 4096 if exact else 15)
    expected, usual = dict.fromkeys(CASE, 0.0), space().typical()
    for order in permutations(CASE):
        values = amounts([usual | {name: CASE[name] for name in order[:count]} for count in range(5)])
        for name, step in zip(order, np.diff(values), strict=True):
            expected[name] += step / 24
    found = WhatIf(space(), CASE).contributions(0)
    assert found.exact == exact
    assert not exact or found.shares == pytest.approx(expected, abs=1e-9)
    assert (found.typical, found.own) == pytest.approx((values[0], values[-1]))
    assert sum(found.shares.values()) == pytest.approx(found.own - found.typical)


def test_the_typical_case_has_no_contributions():
    found = WhatIf(space(), space().typical()).contributions(1)
    assert not any(found.shares.values()) and found.own == found.typical
    case = WhatIf(space(), space().typical())
    plot = swing_bars(case, 0, case.contributions(0))
    assert case.is_typical and plot.y.ticks[0] == "a" and isinstance(plot.marks[0], Bars)
    assert plot.marks[0].values[0] == pytest.approx(20, abs=5)


def test_contributions_add_up_to_the_answer_for_a_gap():
    case = WhatIf(space(), CASE | {"b": None})
    assert case.contributions(0).own == pytest.approx(case.answer(0))


def test_curves_come_with_the_measured_rows():
    frame, case = mixed(), WhatIf(space(), CASE)
    rows = case.curve(0, space().codes["a"]).rows
    assert frame.set_index("a")["amount"][rows.inputs[0]].tolist() == pytest.approx(rows.measures[0])
    alike = frame.set_index("a").loc[rows.inputs[0, rows.alike]]
    assert set(alike["soil"]) == {"sand"} and alike["b"].mean() < 95
    panel = response_curves(case, 0, case.contributions(0)).plots[0]
    assert sum(len(mark.x) for mark in panel.marks if isinstance(mark, Points) and mark.label) == len(rows.alike) > 100


@pytest.mark.parametrize("axes", [("a", "b"), ("soil", "b"), ("a", "soil")])
def test_a_surface_is_the_answer_at_each_point(axes):
    found = surface(WhatIf(space(), CASE), 0, *axes)
    table = found.table()
    assert table["amount"].to_numpy() == pytest.approx(amounts(CASE | {name: table[name] for name in axes}))
    assert "amount over" in figures.svg(response_surface(found))


def test_the_axes_of_a_surface():
    case = WhatIf(space(), CASE)
    assert [code.name for code in surface(case, 0).axes] == ["a", "b"]
    assert [code.name for code in surface(case, 0, y="A").axes] == ["b", "a"]
    for axes, words in ((("a", "a"), "different"), (("a", "depth"), "no input “depth”")):
        with pytest.raises(UserError, match=words):
            surface(case, 0, *axes)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind(kind):
    project = making.created(making.mixed(), ("grade",), kind, ("a", "b", "soil"))
    study = project.run("train", reports=3)
    inputs = Space(study.network, study.frame)
    case = WhatIf(inputs, inputs.case_at(study.frame, 7))
    found = case.contributions(0)
    assert sum(found.shares.values()) == pytest.approx(found.own - found.typical)
    assert case.answer(0) in found.measure
    assert [plot.x.label for plot in response_curves(case, 0, found).plots] == ["a", "b", "soil"]
    assert isinstance(response_surface(surface(case, 0)).marks[0], Heat)


def test_estimated_contributions_are_near_the_exact(monkeypatch):
    frame = frame_of(
        pd.DataFrame(np.random.default_rng(0).normal(size=(60, 10))).add_prefix("x").eval("y = x0 * x1 + x2")
    )
    wide = trained(frame, structure=SMALL)
    case = WhatIf(Space(wide), Space(wide).case_at(frame, 0))
    exact = case.contributions(0)
    monkeypatch.setattr(what_if, "MOST_CASES", 1023)
    estimate = case.contributions(0)
    assert exact.exact and not estimate.exact
    assert estimate.shares == pytest.approx(exact.shares, abs=0.2 * max(map(abs, exact.shares.values())))


def test_the_case_to_start_from_is_a_likely_one():
    random = np.random.default_rng(0)
    angles = random.uniform(0, 2 * np.pi, 200)
    frame = frame_of({"x": np.cos(angles), "y": np.sin(angles), "z": np.cos(angles) + random.normal(0, 0.1, 200)})
    ring = Space(trained(frame, structure=SMALL), frame)
    assert WhatIf(ring, ring.typical()).far and not WhatIf(ring, ring.ordinary()).far
    assert space().ordinary() == space().typical()


def test_rows_stand_at_0_or_1_beside_a_probability():
    frame = (
        mixed().assign(tall=lambda rows: np.where(rows["amount"] > 42, "yes", "no")).drop(columns=["amount", "grade"])
    )
    inputs = Space(trained(frame_of(frame), structure=SMALL), frame_of(frame))
    rows = WhatIf(inputs, CASE).curve(0, inputs.codes["a"]).rows
    assert rows.measures[1].tolist() == (frame.set_index("a")["tall"][rows.inputs[0]] == "yes").tolist()
