"""What Find formula does for a yes/no output, and the tests that are kept with its result."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score

from neuropro import Caps, NeuroProClassifier, Project, RowPlan, UserError, from_frame
from neuropro.engine.statistics.logistic import logistic
from neuropro.project.history import script
from tests.making import design_for, frame_of, sample

PATIENTS, ELSEWHERE = sample("patients.csv"), sample("patients_elsewhere.csv")


def form_of(estimator):
    findings = estimator.network_.findings
    return findings.points[findings.chosen].form


def found(form, frame=PATIENTS, holdout=0.2, **caps):
    project = Project()
    project.add_table(from_frame(frame, "patients"))
    project.run("find", design=design_for(frame, rows=RowPlan(holdout=holdout)), caps=Caps(form=form, **caps))
    return project


def test_a_weak_signal_is_shrunk_rather_than_pruned_away():
    random, ours, theirs = np.random.default_rng(0), [], []
    for _ in range(6):
        inputs = random.normal(size=(3080, 10))
        events = random.random(3080) < logistic(inputs @ random.normal(0, 0.3, 10) - 1)
        for model, scores in ((NeuroProClassifier(), ours), (LogisticRegression(), theirs)):
            risks = model.fit(inputs[:80], events[:80]).predict_proba(inputs[80:])[:, 1]
            scores.append((roc_auc_score(events[80:], risks), log_loss(events[80:], risks)))
    area_gain, loss_gain = np.mean(ours, axis=0) - np.mean(theirs, axis=0)
    assert area_gain > -0.015
    assert loss_gain < -0.01


def test_a_network_is_recommended_only_where_it_clearly_wins():
    inputs = np.random.default_rng(0).normal(size=(300, 3))
    assert form_of(NeuroProClassifier().fit(inputs, inputs[:, 0] * inputs[:, 1] > 0)) == "network"
    assert form_of(NeuroProClassifier().fit(PATIENTS.iloc[:, :-1], PATIENTS.complication)) == "regression"


@pytest.mark.parametrize("form", ["regression", "points"])
@pytest.mark.parametrize("rare", ["a", "b"])
def test_directions_and_caps_hold_whichever_state_is_the_event(form, rare):
    labels = np.where((PATIENTS.complication == "yes") == (rare == "b"), "b", "a")
    inputs, rising = PATIENTS[["age", "albumin", "creatinine", "pulse"]], 1 if rare == "b" else -1
    model = NeuroProClassifier(form=form, max_inputs=2, monotone={"age": rising, "albumin": rising}).fit(inputs, labels)
    assert {code.name for code in model.network_.used_inputs} == {"age", "creatinine"}


def test_the_textbook_regression_as_a_model_has_the_tables_odds_ratios():
    study = found("logistic").study()
    case = PATIENTS.head(1)
    cases = frame_of(case.loc[[0, 0, 0]].assign(age=[50, 60, 50], surgery=["elective", "elective", "emergency"]))
    risks = study.predict(from_frame(cases)).results()["complication_probability"].to_numpy()
    odds, regression = risks / (1 - risks), study.risk().regression
    ratios = {term.name: ratio.value for term, ratio in zip(regression.terms, regression.ratios, strict=True)}
    assert odds[1:] / odds[0] == pytest.approx([ratios["age"], ratios["surgery"]], rel=1e-4)


def test_a_card_has_no_more_conditions_than_asked_and_outlives_saving(tmp_path):
    project = found("points", max_conditions=4)
    project.save(tmp_path / "card.npro")
    card = Project.open(tmp_path / "card.npro").study().card()
    assert card == project.study().card()
    assert len(card.conditions) == 1 + 4
    assert "surgery: emergency" in [condition for condition, _ in card.conditions]


def test_the_estimators_quick_card_is_the_one_on_the_curve():
    quick = NeuroProClassifier(form="points").fit(PATIENTS.iloc[:, :-1], PATIENTS.complication)
    assert quick.verbalize() == found("points", holdout=None).study().verbalize()


def test_a_form_of_risk_is_refused_for_a_number():
    with pytest.raises(UserError, match="does not suit"):
        found("points", PATIENTS[["bmi", "age"]])


def test_both_models_are_judged_on_the_same_rows_in_folds():
    cross = found("regression", PATIENTS.head(150), holdout=None).study().risk().tests[0]
    assert (cross.honest, len(cross.validation.events)) == (True, 150)
    assert cross.validation.events.tolist() == cross.baseline.events.tolist()


def test_an_external_test_stays_with_the_network(tmp_path):
    project, table = found("regression"), from_frame(ELSEWHERE, "elsewhere")
    project.keep_test(table)
    project.keep_test(replace(table))
    assert list(project.tables) == ["patients", "elsewhere"]
    project.rename_table("elsewhere", "second cohort")
    project.run("pick", index=0)
    project.save(tmp_path / "kept.npro")
    study = Project.open(tmp_path / "kept.npro").study()
    (external,) = (test for test in study.risk().tests if test.table)
    risks = study.predict(table).results()["complication_probability"]
    area = roc_auc_score(ELSEWHERE.complication == "yes", risks)
    assert (external.table, external.validation.auc.value) == ("second cohort", pytest.approx(area))
    assert any("second cohort" in line and f"{area:.3f}" in line for line in study.assessment.lines())
    assert "set_external" in script(project.contents.history)
    assert not project.forget_test("second cohort").external_tables


def test_the_training_rows_cannot_pass_for_an_external_test():
    with pytest.raises(UserError, match="no new rows"):
        found("logistic").keep_test(from_frame(PATIENTS.head(200)))
