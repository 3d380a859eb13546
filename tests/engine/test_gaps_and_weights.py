from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from neuropro import NeuroProClassifier, Project, UserError, from_frame
from neuropro.engine.data.split import Role
from neuropro.engine.design import CLASSIC, Field, RowPlan
from neuropro.engine.outputs.bounds import likely_bounds
from neuropro.engine.outputs.scores import repeats
from neuropro.formula import Working
from tests.making import SMALL, design_for, frame_of

RANDOM = np.random.default_rng(0)
A, B, NOISE = RANDOM.normal(size=(3, 400))


def study_of(frame, operation, design=None, **choices):
    project = Project()
    project.add_table(from_frame(frame))
    study = project.run(operation, design=design or design_for(frame, structure=SMALL, **choices))
    return study if operation == "find" else project.run("train")


BOTH = pytest.mark.parametrize("operation", ["find", "create"])


@BOTH
@pytest.mark.parametrize("cells", [A, np.where(A > 0, "yes", "no")], ids=["number", "state"])
def test_a_gap_that_tells_something_is_a_signal(cells, operation):
    tested = B > 0
    frame = frame_of({"test": np.where(tested, cells, None), "other": NOISE, "y": 10.0 * tested + A[::-1]})
    study = study_of(frame, operation)
    assert study.assessment.grades[0].score.value > 0.9
    formula, row = study.network.formula, int(np.argmin(tested))
    by_formula = Working(formula, {"test": None, "other": NOISE[row]}).answer(formula.answers[0])
    assert by_formula == pytest.approx(study.test().outputs[0].predicted[row])


def test_every_row_is_answered_and_scored_however_few_inputs_are_left():
    frame = frame_of({"marker": np.where(B > 0.25, None, A), "idle": B[::-1], "y": 3 * A + 0.1 * NOISE})
    study = study_of(frame, "find")
    (grade,) = study.assessment.grades
    assert [code.name for code in study.network.used_inputs] == ["marker"]
    assert study.test().prediction.answered.all()
    assert grade.score.rows == grade.linear.rows and grade.score.value < 0.75


@BOTH
def test_an_amount_is_never_negative_and_a_share_never_more_than_the_whole(operation):
    frame = frame_of({"a": A, "b": B, "share": np.clip(0.5 + 0.5 * A + 0.1 * NOISE, 0, 1)})
    study = study_of(frame, operation)
    answers = study.predict(from_frame(frame * 4)).values(0)
    assert answers.min() >= 0 and answers.max() <= 1
    formula = study.network.formula
    assert 0 <= Working(formula, {"a": -9.0, "b": 0.0}).answer(formula.answers[0]) < 0.1


@pytest.mark.parametrize(
    ("name", "low", "high", "bounds"),
    [
        ("rain", 0, 31, (0, None)),
        ("profit", -2, 31, (None, None)),
        ("strength", 2, 83, (0, None)),
        ("yield, %", 40, 83, (0, 100)),
        ("growth, %", 1, 83, (0, None)),
        ("y", 0.02, 0.99, (0, 1)),
        ("temperature", 96, 99.5, (0, None)),
    ],
)
def test_bounds_follow_from_the_values_and_the_name(name, low, high, bounds):
    assert likely_bounds(name, low, high) == bounds


def test_the_user_has_the_last_word_on_bounds_and_the_classic_preset_has_none():
    frame = frame_of({"a": A, "y": 10 + A})
    design = replace(design_for(frame), outputs=(Field("y", bounds=(-np.inf, 11.0)),))
    assert study_of(frame, "create", design).test().outputs[0].predicted.max() == 11
    assert study_of(frame, "create", rows=CLASSIC).network.outputs[0].floor is None
    with pytest.raises(UserError, match="the lower first"):
        Field("y", bounds=(1, 0))


def counted():
    doses = np.repeat(np.arange(1.0, 13), 2)
    dead = np.round(100 / (1 + np.exp(6.5 - doses[::2])))
    counts = np.column_stack([dead, 100 - dead]).ravel()
    return frame_of({"dose": doses, "count": counts, "outcome": ["dead", "alive"] * 12})


def test_a_row_may_stand_for_many_cases():
    frame = counted()
    design = replace(design_for(frame), inputs=(Field("dose"),), rows=RowPlan(weights="count"))
    study = study_of(frame, "find", design)
    signals = study.predict(from_frame(frame_of({"dose": [4.0, 6.5]}))).signals
    assert study.network.outputs[0].probabilities(signals)[1] == pytest.approx([0.076, 0.5], abs=0.06)
    model = NeuroProClassifier().fit(frame[["dose"]], frame.outcome, sample_weight=frame["count"])
    assert model.predict_proba(frame_of({"dose": [4.0, 6.5]}))[:, 1] == pytest.approx([0.076, 0.5], abs=0.06)


@pytest.mark.parametrize("weights", [RANDOM.integers(0, 5, 400), RANDOM.exponential(size=400)], ids=["counts", "real"])
def test_scores_are_weighted_as_scikit_learn_weighs_them(weights):
    frame = frame_of({"a": A, "w": weights, "y": A + NOISE / (0.3 + weights)})
    design = replace(design_for(frame, structure=SMALL), inputs=(Field("a"),), rows=RowPlan(weights="w"))
    (test,) = study_of(frame, "create", design).test().outputs
    rows = test.rows(Role.HOLDOUT)
    expected = metrics.r2_score(test.actual[rows], test.predicted[rows], sample_weight=weights[rows])
    assert test.statistics[Role.HOLDOUT].score.value == pytest.approx(expected, abs=0.02)
    assert test.statistics[Role.HOLDOUT].score.rows == len(rows)


def test_counts_are_repeated_exactly():
    assert np.bincount(repeats(np.array([3.0, 0, 1, 7]))).tolist() == [3, 0, 1, 7]


def test_a_negative_weight_is_refused():
    frame = frame_of({"a": A, "w": B, "y": NOISE})
    with pytest.raises(UserError, match="cannot be negative"):
        study_of(frame, "create", replace(design_for(frame), inputs=(Field("a"),), rows=RowPlan(weights="w")))
