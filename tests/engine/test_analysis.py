from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from neuropro import Project, tables
from neuropro.engine.analysis.data_check import check_data
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.testing import examine
from neuropro.engine.data.split import Role
from neuropro.engine.design import CLASSIC, Field, RowPlan
from neuropro.engine.outputs.scores import Verdict
from tests.making import SMALL, design_for, frame_of, mixed, trained


def study_of(frame, *targets, project=None, **choices):
    project = project or Project()
    table = project.add_table(tables.from_frame(frame))
    project.run("create", table=table, design=design_for(frame, *targets, structure=SMALL, **choices))
    return project.run("train")


def test_the_statistics_agree_with_scikit_learn():
    frame = mixed(400, noise=0.3)
    network = trained(frame, "amount", "grade", structure=SMALL)
    testing = examine(network, frame)
    held = testing.roles == Role.HOLDOUT
    (number, label), known, answers = testing.outputs, frame[held], testing.prediction.beside(frame)[held]
    own = number.statistics[Role.HOLDOUT]
    assert own.score.value == pytest.approx(metrics.r2_score(known.amount, answers.amount_predicted))
    assert number.facts()["holdout"]["rmse"] == pytest.approx(
        metrics.root_mean_squared_error(known.amount, answers.amount_predicted)
    )
    assert number.facts()["holdout"]["mean_error"] == pytest.approx(
        metrics.mean_absolute_error(known.amount, answers.amount_predicted)
    )
    own = label.statistics[Role.HOLDOUT]
    assert (
        label.facts()["holdout"]["confusion"][:-1]
        == metrics.confusion_matrix(known.grade, answers.grade_predicted).tolist()
    )
    recalls = metrics.recall_score(known.grade, answers.grade_predicted, average=None)
    assert [line[-3] for line in label.sheets()["Confusion matrix"][1:]] == [f"{recall:.1%}" for recall in recalls]
    interval = binomtest(own.right + own.unsure, own.total).proportion_ci(method="wilson")
    assert (own.score.low, own.score.high) == pytest.approx(tuple(interval), abs=1e-4)
    margin = label.signals[0, held] - label.signals[1:, held].max(axis=0)
    assert label.code.area(own.sample, 0) == pytest.approx(metrics.roc_auc_score(known.grade == "low", margin))
    solved = (number.verdicts == Verdict.RIGHT) & (label.verdicts == Verdict.RIGHT)
    assert solved[testing.roles == Role.TRAINING].sum() == network.record.training.solved


def test_a_row_without_a_value_gets_a_forecast_and_no_part_in_the_statistics():
    frame = mixed(60)
    frame.loc[7, "amount"] = np.nan
    output = examine(trained(frame, "amount", structure=SMALL), frame).outputs[0]
    assert (output.verdicts[7], output.roles[7]) == (Verdict.FORECAST, Role.NEW)
    assert output.statistics[Role.TRAINING].total == 59


def test_training_rows_in_another_file_do_not_pass_as_new():
    frame = mixed()
    study = study_of(frame, "grade")
    other = tables.from_frame(pd.concat([frame.iloc[::-1], mixed(10, seed=9)]))
    assert study.test(other).roles.tolist() == [*study.test().roles[::-1], *[Role.NEW] * 10]


def test_another_table_can_be_the_holdout():
    project = Project()
    project.add_table(tables.from_frame(mixed(50, seed=1)), "later")
    study = study_of(mixed(), "grade", project=project, rows=RowPlan(holdout_table="later"))
    assert Role.HOLDOUT not in study.test().roles
    assert (study.assessment.grades[0].basis, study.assessment.grades[0].score.rows) == ("holdout", 50)


def test_cross_validation_exposes_a_memorised_table():
    random, project = np.random.default_rng(0), Project()
    frame = frame_of({f"x{k}": random.normal(size=60) for k in range(8)} | {"y": random.choice(["a", "b"], 60)})
    study = study_of(frame, project=project)
    assert study.wants_cross_validation
    assert "AUC 1.000 on the training rows alone" in study.assessment.lines()[0]
    assessment = project.run("cross_validate").assessment
    assert assessment.poor
    assert assessment.grades[0].score.value < 0.7


def test_significance_is_the_mean_change_when_a_field_is_held_at_its_mean():
    frame = mixed(90)[["a", "spare", "amount"]]
    study = study_of(frame, rows=CLASSIC)
    usual = predict(study.network, frame).values(0)
    changes = [
        np.abs(predict(study.network, frame.assign(**{name: frame[name].mean()})).values(0) - usual).mean()
        for name in ("a", "spare")
    ]
    assert study.significance() == pytest.approx({"a": 1, "spare": changes[1] / changes[0]})


def remarks(frame, *targets):
    return {remark.topic: remark for remark in check_data(design_for(frame, *targets), frame)}


def test_the_data_check_is_calm_about_a_good_table():
    assert not any(remark.serious for remark in remarks(mixed(), "grade").values())


def test_the_data_check_finds_each_fault():
    frame = mixed(200).drop(columns="amount")
    frame.loc[10] = frame.loc[11] = frame.loc[12]
    frame.loc[10, "grade"] = "odd"
    frame.loc[[20, 21], "b"] = 999
    design, leaky = design_for(frame, "grade"), frame.assign(code=frame.grade.factorize()[0] * 1.0)
    found = check_data(replace(design, inputs=(*design.inputs, Field("code"))), leaky)
    assert any(remark.topic == "Giveaways" and "“code”" in remark.text for remark in found)
    found = remarks(frame, "grade")
    assert {topic: found[topic].rows for topic in ("Conflicts", "Duplicates", "Wild cells", "Rare classes")} == {
        "Conflicts": (10, 11, 12),
        "Duplicates": (12,),
        "Wild cells": (20, 21),
        "Rare classes": (10,),
    }
    assert {"Gaps", "Steepest pairs"} <= set(found)


def test_the_data_check_explains_a_tolerance_and_sees_a_totals_row():
    frame = frame_of({"x": [1, 1, 2, 3, 4, 5, 16], "y": [1, 6, 3, 4, 5, 6, 25]})
    design = design_for(frame, outputs=(Field("y", tolerance=1.0),))
    texts = " ".join(remark.text for remark in check_data(design, frame))
    assert "tolerance of at least 2.5" in texts
    assert "last row is the sum" in texts
