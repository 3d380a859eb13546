"""Coding, gaps, and the split into training, validation and hold-out rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from neuropro import tables
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role
from neuropro.engine.design import CLASSIC, RowPlan
from neuropro.engine.fields import choose_fields
from neuropro.engine.learning import create, train
from neuropro.engine.network import finish
from neuropro.engine.search import search
from neuropro.engine.simplify import simplify
from neuropro.errors import UserError
from tests.making import SMALL, design_for, frame_of, mixed, trained, with_dataset


def roles(frame, *targets, **choices):
    return create(Dataset.of(design_for(frame, *targets, **choices), frame)).split.roles_in(frame)


def test_the_split_is_stratified_and_begins_at_a_hundred_rows():
    frame = mixed(500)
    own = roles(frame, "grade")
    assert np.bincount(own).tolist() == [320, 80, 100]
    for _, part in pd.Series(own).groupby(frame.grade):
        assert (part == Role.HOLDOUT).mean() == pytest.approx(0.2, abs=0.01)
    assert not roles(mixed(99)).any()
    assert not roles(frame, rows=CLASSIC).any()
    assert roles(frame, rows=RowPlan(last_rows=True)).tolist() == [0] * 320 + [1] * 80 + [2] * 100


def test_the_order_of_rows_in_the_file_does_not_change_the_split():
    frame = mixed(200)
    shuffled = frame.sample(frac=1, random_state=0)
    assert np.array_equal(roles(frame)[shuffled.index], roles(shuffled.reset_index(drop=True)))


def test_equal_rows_and_groups_stay_on_one_side():
    frame = frame_of(pd.concat([mixed(80)] * 3))
    assert (pd.Series(roles(frame)).groupby(frame.a).nunique() == 1).all()
    frame = mixed(300).assign(patient=np.arange(300) // 5 * 1.0)
    own = roles(frame, "grade", rows=RowPlan(group_by="patient"))
    assert (pd.Series(own).groupby(frame.patient).nunique() == 1).all()
    assert set(own) == {0, 1, 2}


def test_where_repeats_are_unavoidable_the_holdout_still_sees_every_case():
    random = np.random.default_rng(0)
    frame = frame_of(
        {
            "sex": random.choice(["f", "m"], 400),
            "deck": random.choice(list("abc"), 400),
            "y": random.choice(["p", "q"], 400),
        }
    )
    assert len(frame[roles(frame) == Role.HOLDOUT].groupby(["sex", "deck"])) == 6


@pytest.mark.parametrize(
    "learn",
    [lambda network, dataset: simplify(finish(train(network, dataset)), dataset, ["all"]), search],
    ids=["classic", "search"],
)
def test_holdout_values_change_nothing_that_is_learned(learn):
    frame = mixed()
    design = design_for(frame, "amount", "grade", structure=SMALL)
    first = create(Dataset.of(design, frame))
    held = first.split.roles_in(frame) == Role.HOLDOUT
    other = frame.copy()
    other.loc[held, ["a", "b", "amount"]] *= -1000
    other.loc[held, ["soil", "grade"]] = "novel"
    one, two = (
        finish(learn(*with_dataset(first, frame))),
        finish(learn(*with_dataset(create(Dataset.of(design, other), first.split), other))),
    )
    assert (one.inputs, one.outputs) == (two.inputs, two.outputs)
    assert np.array_equal(one.model.weights, two.model.weights)


def test_sorting_and_reloading_move_no_row_and_change_no_result():
    table = tables.from_frame(mixed())
    network = create(Dataset.of(design_for(table.frame, "grade", structure=SMALL), table.frame))
    sides = dict(zip(table.frame.a, network.split.roles_in(table.frame), strict=True))
    reread = tables.reloaded(table, tables.from_frame(table.frame.sample(frac=1, random_state=0)))
    weights = finish(train(network, network.dataset(table.frame))).model.weights
    for frame in (table.frame.sort_values("amount"), reread.frame):
        assert dict(zip(frame.a, network.split.roles_in(frame), strict=True)) == sides
        assert np.array_equal(finish(train(network, network.dataset(frame))).model.weights, weights)


def test_a_new_copy_of_a_holdout_row_does_not_train():
    frame = mixed()
    network = trained(frame, "grade", structure=SMALL)
    held = frame[network.split.roles_in(frame) == Role.HOLDOUT].iloc[:1]
    longer = pd.concat([frame, held.set_axis([900]), mixed(1, seed=5).set_axis([901])])
    assert finish(train(network, network.dataset(longer))).split.roles_in(longer)[-2:].tolist() == [
        Role.HOLDOUT,
        Role.TRAINING,
    ]


def test_fields_that_cannot_help_start_unused_with_a_reason():
    frame = mixed(40).assign(ID=np.arange(40.0) ** 2, n=np.arange(40.0), same=1.0, blank=np.nan)
    frame = frame_of(frame.assign(name=[f"p{k}" for k in range(40)], day=pd.date_range("2020-01-01", periods=40)))
    inputs, _, notes = choose_fields(frame, ["grade"])
    assert [field.name for field in inputs] == ["a", "b", "soil", "spare", "amount"]
    assert len(notes) == 6
    assert choose_fields(frame.rename(columns={"n": "X"}), ["grade"])[0][-1].name == "X"
    assert [field.name for field in choose_fields(frame[["n", "same", "amount"]], ["amount"])[0]] == ["n"]


def test_a_stray_word_among_numbers_is_named():
    frame = frame_of({"dose": [f"{k / 7:.2f}" for k in range(60)] + ["<0.5"], "y": np.arange(61) % 2})
    with pytest.raises(UserError, match=r"dose.*61.*<0\.5"):
        choose_fields(frame, ["y"])


def test_gaps_are_filled_or_skipped():
    frame = mixed(90)
    frame.loc[0, "amount"] = np.nan
    frame.loc[1, ["a", "b", "soil", "spare", "grade"]] = np.nan
    filling, skipping = (trained(frame, "amount", structure=SMALL, rows=plan) for plan in (RowPlan(), CLASSIC))
    assert (filling.record.training.rows, skipping.record.training.rows) == (89, len(frame.dropna()))
    prediction = predict(filling, frame)
    assert prediction.answered.all()
    assert np.flatnonzero(prediction.filled).tolist() == [1, 3, 5, 26, 34, 49, 63, 72]
    assert [code.name for code in filling.inputs if code.gap_signal] == ["b"]  # the others have too few gaps
    typical = frame.fillna({"soil": frame.soil[2:].mode()[0]})
    np.testing.assert_allclose(prediction.values(0)[2:], predict(filling, typical).values(0)[2:])
    assert np.isnan(predict(skipping, frame).values(0)[3])


def test_another_file_may_differ_in_order_case_and_type():
    frame = frame_of(
        {
            "Code": ["01", "02", "03"] * 8,
            "x": np.arange(24) % 5,
            "Soil": ["Clay", "Sand"] * 12,
            "y": np.arange(24.0) % 3,
        }
    )
    network = trained(frame, structure=SMALL)
    other = frame_of({"extra": 0, " soil": [" clay", "SAND", "peat"], "X": [0, 1, 2], "code": [1, 2, 3]})
    prediction = predict(network, other)
    np.testing.assert_allclose(prediction.values(0), predict(network, frame).values(0)[:3])
    assert "Soil = peat" in prediction.notes[0]
    with pytest.raises(UserError, match="Code"):
        predict(network, other.drop(columns="code"))


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (1, 1.7e12)])
def test_the_units_of_a_field_do_not_matter(scale, offset):
    frame = mixed(60)[["a"]].assign(y=lambda own: np.tanh(2 * own.a))
    moved = frame * scale + offset
    design = replace(design_for(frame), structure=SMALL)
    for learn in (train, search):
        usual, own = (
            predict(finish(learn(*with_dataset(create(Dataset.of(design, one)), one))), one).values(0)
            for one in (frame, moved)
        )
        np.testing.assert_allclose((own - offset) / scale, usual, atol=0.2 * np.ptp(usual))
