"""Whole numbers that are codes, rare states, and other spellings of the same codes."""

import numpy as np
import pandas as pd
import pytest

import neuropro
from benchmarks import simulated
from neuropro import Layers, Matching, UserError, propose
from neuropro.cli import main
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.testing import roles_elsewhere
from neuropro.engine.design import CLASSIC
from neuropro.project import Study
from tests.export.executors import check_export
from tests.making import frame_of, holdout_score, trained


def codes(frame, **how):
    return propose(frame, ["y"], **how).codes


@pytest.mark.parametrize(("count", "rows"), [(8, 200), (12, 300), (40, 800), (150, 2000)])
def test_codes_are_told_by_their_effects_whatever_their_name(count, rows):
    assert codes(simulated.shops(1, rows, count)) == ("x0",)
    assert codes(simulated.shops(1, rows, count, effect=0)) == ()


@pytest.mark.parametrize(
    "effect",
    [lambda x: x, lambda x: (x - 11) ** 2 / 20, lambda x: 9 * (x > 8), lambda x: 5 * np.sin(x * np.pi / 6), np.log1p],
)
def test_a_curve_of_a_whole_number_is_no_code(effect):
    random = np.random.default_rng(0)
    x, other = random.integers(0, 24, 600), random.normal(size=600)
    assert codes(frame_of({"x": x, "other": other, "y": effect(x) + other + 0.1 * random.normal(size=600)})) == ()


def test_the_user_and_the_classic_preset_have_the_last_word():
    frame = simulated.shops(0, name="Код магазина")
    assert codes(frame) == ("Код магазина",)
    assert codes(frame, numbers=["код магазина"]) == codes(frame, rows=CLASSIC) == ()


def test_a_subjects_own_age_is_not_taken_for_a_code():
    frame = simulated.subjects(0, 80, 8, name="patient")
    frame["x3"] = (50 + 8 * frame.groupby("patient")["x3"].transform("first")).round()
    assert codes(frame) == ()


@pytest.mark.parametrize("seed", range(3))
def test_coded_classes_are_told_from_grades_counts_and_sums(seed):
    random = np.random.default_rng(seed)
    u, v, noise = random.normal(size=(3, 300))
    a, b = random.integers(0, 3, (2, 300))

    def is_coded(y, **inputs):
        return codes(frame_of((inputs or {"u": u, "v": v}) | {"y": y})) == ("y",)

    assert is_coded(np.array([1, 3, 4, 2])[2 * (u + 0.2 * noise > 0) + (v > 0)])
    assert not is_coded(np.digitize(u + v + 0.5 * noise, [-1.5, -0.5, 0.5, 1.5]))
    assert not is_coded(random.poisson(np.exp(u)))
    assert not is_coded(a + b, a=a, b=b)


def test_rare_states_among_hundreds_share_one_signal(tmp_path):
    frame = simulated.shops(0, 1500, 250, "town", text=True, tail=1.0)
    network = trained(frame, structure=Layers((1,)))
    town = network.inputs[0]
    assert town.states[-1] == "(other)" and min(town.counts) >= 3 and town.width < 150
    assert holdout_score(network, frame) > 0.75
    new = frame[:40].assign(town=["nowhere", None, *frame["town"][2:40]])
    assert predict(network, new).answered.all() and not predict(network, new).unseen.any()
    check_export("python", Study("towns", network, None), new, tmp_path)
    assert "town" in propose(simulated.shops(0, 1500, 250, "town", text=True, effect=0), ["y"]).aside


SPELLINGS = [("False", "True"), (0, 1), ("No", "Yes"), ("нет", "да"), ("N", "Y")]


@pytest.mark.parametrize("taught", SPELLINGS[:3])
def test_yes_and_no_are_the_same_however_they_are_spelled(taught, tmp_path):
    random = np.random.default_rng(0)
    on, x = random.integers(0, 2, 60), random.normal(size=60)

    def spelled(words):
        return frame_of({"promo": np.array(words)[on], "x": x, "y": x + 2 * on})

    network = trained(spelled(taught), structure=Layers((2,)))
    answers = [predict(network, spelled(words)) for words in SPELLINGS]
    assert all(np.array_equal(one.signals, answers[0].signals) and not one.filled.any() for one in answers)
    if taught != (0, 1):  # the training rows do not pass for new ones
        assert not roles_elsewhere(network, spelled(taught), spelled((0, 1))).any()
    check_export("python", Study("promo", network, None), spelled((0, 1)), tmp_path)


def test_an_output_that_names_the_rows_is_refused_at_once():
    frame = simulated.plain(0, 3000).assign(y=[f"case {row}" for row in range(3000)], ID=np.arange(3000.0))
    project = neuropro.Project()
    table = project.add_table(neuropro.from_frame(frame))
    for operation, target in (("find", "y"), ("create", "y"), ("find", "ID")):
        with pytest.raises(UserError, match="differs on nearly every row"):
            project.run(operation, table=table, design=propose(frame, [target]).design)
    with pytest.raises(UserError, match="differs on nearly every row"), pytest.warns(UserWarning):
        neuropro.NeuroProClassifier().fit(frame[["x1", "x2"]], frame["y"])


def test_columns_and_codes_may_change_places():
    table = neuropro.from_frame(pd.DataFrame({"a": [1, 2, None], "b": ["м", "ж", "?!"]}))
    matching = Matching({"a": "B", "b": "a"}, {"a": {"М": "male", "?!": ""}, "b": {"1": "2", "2": "1"}})
    frame = matching.applied(table).frame
    assert frame["a"].fillna("").tolist() == ["male", "ж", ""] and frame["b"].fillna(0).tolist() == [2, 1, 0]
    assert table.frame["b"][0] == "м"


def test_the_command_line_matches_another_table(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = simulated.shops(0, 120, 4, "shop")
    frame.to_csv("shops.csv", index=False)
    frame.assign(shop=frame["shop"].replace({1: 2, 2: 1})).rename(columns={"shop": "site"}).to_csv("b.csv", index=False)
    for command in (
        "train shops.csv --target y --layers 2 -o p.npro",
        "predict p.npro shops.csv -o first.csv",
        "predict p.npro b.csv --match shop=site --code shop:1=2 --code shop:2=1 -o second.csv",
    ):
        assert main(command.split()) == 0
    assert "“shop” holds codes" in capsys.readouterr().err
    first, second = pd.read_csv("first.csv"), pd.read_csv("second.csv")
    assert first["y_predicted"].equals(second["y_predicted"]) and "shop" not in second


@pytest.mark.parametrize("name", ["school", "hospital", "MPG.city"])
def test_an_amount_stays_a_number_though_its_name_suits_a_code(name):
    random = np.random.default_rng(0)
    years, stays, noise = random.integers(0, 19, 2000), random.geometric(0.5, 2000) - 1, random.normal(size=(2, 2000))
    assert codes(frame_of({name: years, "other": noise[0], "y": years / 6 + noise[1]})) == ()
    assert codes(frame_of({name: stays, "other": noise[0], "y": noise[1]})) == ()
    assert codes(frame_of({name: years, "other": noise[0], "y": noise[1]})) == (name,)


def test_a_patient_number_with_a_letter_is_one_more_patient():
    frame = simulated.subjects(0, name="patient", numbered=True)
    lettered = frame.assign(patient=[f"{number:.0f}" + "a" * (number == 1007) for number in frame["patient"]])
    proposal = propose(frame_of(lettered), ["y"])
    assert proposal.rows.group_by == "patient" and not proposal.strays
    assert propose(frame_of(lettered.rename(columns={"patient": "dose"})), ["y"]).strays


def test_heights_typed_in_many_ways_are_no_classes():
    typed = [f"{feet}'{inches}" for feet in (5, 6) for inches in range(12)] + ["tall"]
    heights = [*map(str, np.random.default_rng(0).integers(150, 200, 300)), *typed]
    assert propose(frame_of({"x": np.random.default_rng(1).normal(size=325), "y": heights}), ["y"]).strays


def test_the_names_of_many_rows_are_no_input_even_for_want_of_another():
    names = [first + second for first in "abcdefghij" for second in "klmnopqrst"]
    assert not propose(frame_of({"country": names, "y": np.random.default_rng(0).normal(size=100)}), ["y"]).inputs
