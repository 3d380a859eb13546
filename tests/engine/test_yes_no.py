"""A yes/no output: its event, its risks and its score."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss, roc_auc_score

from neuropro import Design, Field, Layers, Project, RowPlan, Training, UserError, choose_fields, from_frame, read_table
from neuropro.engine.design import CLASSIC
from neuropro.engine.outputs.events import guess_event
from neuropro.locations import SAMPLES

PATIENTS, ELSEWHERE = (read_table(SAMPLES / f"{name}.csv") for name in ("patients", "patients_elsewhere"))


def made(operation="find", frame=PATIENTS, event=None, **choices):
    project = Project()
    project.add_table(from_frame(frame))
    inputs, (output,), _ = choose_fields(frame, ["complication"])
    study = project.run(operation, design=Design(inputs, (replace(output, event=event),), **choices))
    return project.run("train") if operation == "create" else study


def risks(study):
    return study.predict(from_frame(ELSEWHERE)).results()["complication_probability"].to_numpy()


@pytest.mark.parametrize(
    "pair",
    [
        "0/1",
        "No/Yes",
        "0_no/1_yes",
        "False/True",
        "alive/dead",
        "benign/malignant",
        "good/bad",
        "tested_negative/tested_positive",
        "no relapse/relapse",
        "cured/not cured",
        "нет/да",
        "выжил/умер",
        "здорова/больна",
        "без осложнений/с осложнениями",
    ],
)
def test_the_event_is_guessed_from_the_words_even_where_it_is_common(pair):
    other, event = pair.split("/")
    assert guess_event((other, event), (10, 90)) == guess_event((event, other), (90, 10)) == event


def test_where_the_words_say_nothing_the_event_is_the_rarer_state():
    assert guess_event(("A", "B"), (10, 90)) == "A"
    assert guess_event(("1", "2"), (90, 10)) == "2"


@pytest.mark.parametrize("operation", ["find", "create"])
@pytest.mark.parametrize("balance", [False, True])
def test_risks_are_calibrated_and_balance_moves_only_the_cutoff(operation, balance):
    rows = RowPlan(holdout=0.2)
    study, events = made(operation, training=Training(balance=balance), rows=rows), ELSEWHERE.complication == "yes"
    assert risks(study).mean() == pytest.approx(events.mean(), abs=0.05)
    assert roc_auc_score(events, risks(study)) > 0.62
    output, answers = study.network.outputs[0], study.predict(from_frame(ELSEWHERE)).column(0)
    assert ((answers == "yes") == (risks(study) > output.cutoff)).all()
    if operation == "find":
        assert output.cutoff == (0.17 if balance else 0.5)


def test_a_table_that_is_learned_by_heart_does_not_give_sure_risks():
    study = made("create", PATIENTS.head(70), structure=Layers((6,)))
    assert study.network.record.training.solved >= 65
    assert log_loss(ELSEWHERE.complication, risks(study)) < 0.52  # the share of events alone has 0.48


def test_the_other_event_has_the_other_risk():
    assert risks(made("create", event="no")) == pytest.approx(1 - risks(made("create")))


def test_the_headline_is_auc_and_programs_still_get_accuracy():
    study = made("create")
    test = study.test().outputs[0]
    role, statistics = next(iter(test.statistics.items()))
    rows, facts = test.rows(role), statistics.score.facts()
    predicted = study.predict(study.table).results()
    area = roc_auc_score(PATIENTS.complication[rows] == "yes", predicted["complication_probability"][rows])
    assert facts["auc_low"] < facts["auc"] == pytest.approx(area)
    assert facts["value"] == pytest.approx(
        np.mean((predicted["complication_predicted"] == PATIENTS.complication)[rows])
    )
    assert f"AUC {area:.3f}" in study.assessment.lines()[0]


def test_the_classic_preset_answers_with_a_class_alone():
    study = made("create", PATIENTS.head(40), rows=CLASSIC)
    assert list(study.predict(study.table).results()) == ["complication_predicted"]


def test_an_event_must_be_one_of_two_states():
    with pytest.raises(UserError, match="no state “maybe”"):
        made("create", event="maybe")
    with pytest.raises(UserError, match="has 3"):
        made("create", PATIENTS.assign(complication=np.resize(list("abc"), 600)), event="a")
    project = Project()
    project.add_table(from_frame(PATIENTS))
    with pytest.raises(UserError, match="is a number"):
        project.run("create", design=Design((Field("bmi"),), (Field("age", event="60"),)))


def test_a_single_event_can_be_cross_validated():
    frame = PATIENTS.head(30).assign(complication=["yes"] + ["no"] * 29)
    assert made(frame=frame, rows=RowPlan(holdout=0.0)).assessment.grades[0].score.rows == 30
