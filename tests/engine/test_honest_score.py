"""The curve, the headline, the verdict and the linear model are scored on the same rows, and tell one story."""

from itertools import islice

import numpy as np
import pytest

from neuropro import Project, from_frame
from neuropro.engine.analysis.assessment import verdict_on
from neuropro.engine.data.split import Role
from neuropro.engine.design import RowPlan
from neuropro.engine.outputs.scores import Score, loss_lead
from neuropro.project.comparison import comparison
from tests.making import design_for, frame_of


def table(rows, seed=0):
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, rows))
    return frame_of({"a": a, "b": b, "y": np.abs(a) + 0.5 * b + 0.3 * noise})


def project_with(frame):
    project = Project()
    project.add_table(from_frame(frame))
    return project


def found(frame, **choices):
    project = project_with(frame)
    project.run("find", design=design_for(frame, **choices))
    return project


@pytest.fixture(scope="module")
def small():
    return found(table(150))


def test_a_small_table_trains_on_every_row_and_is_scored_on_every_row(small):
    study = small.study()
    (grade,), findings = study.assessment.grades, study.network.findings
    assert study.network.record.training.rows == grade.score.rows == grade.linear.rows == 150
    assert grade.basis == findings.basis == "cross"
    assert (findings.points[findings.chosen].score, findings.linear) == (grade.score.value, grade.linear.value)
    assert findings.guess == grade.score.guess
    (new,) = study.test(from_frame(table(4000, seed=1))).outputs[0].statistics.values()
    assert grade.score.low < new.score.value < grade.score.high


def test_the_testing_page_has_the_answers_of_the_folds(small):
    (test,) = small.study().test().outputs
    assert list(test.statistics) == [Role.CROSS, Role.TRAINING]
    assert test.statistics[Role.CROSS].total == 150


def test_another_point_has_its_own_honest_score(small):
    name = small.copy_network(small.active)
    findings = small.study().network.findings
    index = next(index for index, point in enumerate(findings.points) if point.cross and index != findings.chosen)
    (grade,) = small.run("pick", index=index).assessment.grades
    small.delete_network(name)
    assert (grade.basis, grade.score.value) == ("cross", findings.points[index].score)


def test_a_copy_without_data_keeps_the_scores_but_no_answers(small):
    network = small.study().network.without_data()
    scores = [*network.record.cross, *network.findings.honest_linear]
    scores += [score for point in network.findings.points for score in point.cross]
    assert len(scores) > 2 and all(score.sample is None for score in scores)


def test_comparing_shows_the_interval_and_guessing(small):
    header, line = comparison([small.study()])
    score = small.study().assessment.grades[0].score
    assert line[header.index("95% interval")] == f"{score.low:.3f} … {score.high:.3f}"
    assert line[header.index("Guessing")] == f"{score.guess:z.3f}"


def test_the_formula_comes_first_and_the_score_as_it_arrives():
    frame = table(80)
    reports = list(project_with(frame).start("find", design=design_for(frame)))
    scoring = [report for report in reports if report.activity.startswith("Scoring")]
    assert all(report.network.findings for report in scoring) and scoring[0].fraction < 0.2
    assert len({report.activity for report in scoring if "R²" in report.activity}) > 2
    stopped = project_with(frame)
    job = stopped.start("find", design=design_for(frame))
    list(islice(job, reports.index(scoring[1])))
    assert not stopped.study(stopped.commit(job)).assessment.grades[0].honest


def test_with_a_hold_out_the_curve_is_on_the_same_rows():
    study = found(table(300), rows=RowPlan(holdout=0.3)).study()
    (grade,), findings = study.assessment.grades, study.network.findings
    assert grade.basis == findings.basis == "holdout"
    assert findings.points[findings.chosen].score == pytest.approx(grade.score.value)
    assert findings.linear == pytest.approx(grade.linear.value)


def test_an_external_table_scores_the_linear_model_too():
    project = project_with(frame := table(100))
    cohort = project.add_table(from_frame(table(70, seed=2)), "cohort")
    (grade,) = project.run("find", design=design_for(frame, rows=RowPlan(holdout_table=cohort))).assessment.grades
    assert grade.score.rows == grade.linear.rows == 70


def test_an_exact_formula_for_a_skewed_output_beats_guessing():
    misses = (np.exp(np.arange(15.0)) - np.exp(np.arange(15.0)).mean()) ** 2
    assert loss_lead(1e-3 * misses[::-1], misses) > 3
    assert loss_lead(misses[::-1], misses) == pytest.approx(0)


@pytest.mark.parametrize(
    ("formula", "line", "verdict"),
    [(0.80, 0.87, "worse"), (0.865, 0.87, "linear"), (0.999, 0.992, "better"), (1, 1, "linear"), (-0.1, 0, "nothing")],
)
def test_the_verdict_follows_the_figures_beside_it(formula, line, verdict):
    def scores(value):
        return [Score(value, value - 0.1, 1, 0, 100, 10 * value)]

    assert verdict_on(scores(formula), scores(line), "") == verdict
