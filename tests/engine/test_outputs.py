"""What every type of output must do, so that nothing else need ask which type it is."""

import json
from dataclasses import replace

import numpy as np
import pytest

from neuropro import Design, Field, Project, RowPlan, from_frame
from neuropro.engine import outputs
from neuropro.engine.analysis.data_check import check_data
from neuropro.engine.data.split import Role
from neuropro.engine.outputs.scores import Verdict
from neuropro.export import figures
from neuropro.language import speaking
from tests.export.executors import check_export
from tests.making import frame_of

FIELDS = {
    outputs.NumberOutput: Field("amount"),
    outputs.ClassOutput: Field("grade", qualitative=True),
    outputs.YesNoOutput: Field("ill", qualitative=True, event="yes"),
    outputs.OrderedOutput: Field("grade", levels=("low", "middle", "top")),
    outputs.SurvivalOutput: Field("died", time="days"),
}


def table(rows=260, seed=0):
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, rows))
    level = a + 0.5 * b + 0.4 * noise
    lives, leaves = random.exponential(100 * np.exp(-1.5 * level)), random.uniform(0, 400, rows)
    follow_up = {"days": np.ceil(np.minimum(lives, leaves)), "died": 1 * (lives < leaves)}
    grade = np.array(["low", "middle", "top"])[np.digitize(level, [-0.5, 0.5])]
    return frame_of(
        {"a": a, "b": b, "amount": 20 + 3 * level, "grade": grade, "ill": np.where(level > 0.6, "yes", "no")}
        | follow_up
    )


@pytest.fixture(scope="module", params=FIELDS, ids=lambda kind: kind.__name__)
def project(request):
    project = Project()
    project.add_table(from_frame(table()))
    design = Design((Field("a"), Field("b")), (FIELDS[request.param],), rows=RowPlan(holdout=0.3))
    assert type(project.run("find", design=design).network.outputs[0]) is request.param
    return project


def test_every_type_is_here():
    types = {getattr(outputs, name) for name in outputs.__all__ if name.endswith("Output")}
    assert types - {outputs.Output} == set(FIELDS)


def test_it_learns_and_its_score_has_an_interval_and_a_guess(project):
    (grade,) = project.study().assessment.grades
    assert grade.score.guess < grade.score.low <= grade.score.value <= grade.score.high <= 1
    assert grade.score.beats_guessing and grade.score.rows == grade.linear.rows
    assert grade.code.figure(grade.score.value) in grade.sentences()[0]


def test_its_score_ignores_the_order_of_rows_and_takes_weights_as_repeats(project):
    (grade,) = project.study().assessment.grades
    output, sample = grade.code, grade.score.sample
    assert output.scored(sample.take(np.arange(len(sample))[::-1])).value == pytest.approx(grade.score.value)
    counts = 1 + np.arange(len(sample)) % 3
    repeated = output.scored(sample.take(np.arange(len(sample)).repeat(counts)))
    assert output.scored(replace(sample, weights=1.0 * counts)).value == pytest.approx(repeated.value)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_its_statistics_and_plots_can_be_shown(project, language):
    (test,) = project.study().test().outputs
    assert set(test.verdicts[test.rows(Role.HOLDOUT)]) <= {Verdict.RIGHT, Verdict.UNSURE, Verdict.WRONG}
    assert json.loads(json.dumps(test.facts()))["holdout"]["total"] == len(test.rows(Role.HOLDOUT))
    with speaking(language):
        for sheet in (test.summary(), *test.sheets().values()):
            assert len(sheet) > 1 and len({len(line) for line in sheet}) == 1
        plots = test.plots()
        assert all(plot.title and plot.x.label and plot.y.label for plot in plots)
        assert "<svg" in figures.svg(plots[0])


def test_one_case_is_explained(project):
    study = project.study()
    network, case = study.network, study.what_if({**study.space.typical(), "a": 1.5})
    assert all(caption and text != "—" for caption, text in case.readout(0))
    found = case.contributions(0)
    assert found.typical + sum(found.shares.values()) == pytest.approx(found.own) != found.typical
    assert len(case.curve(0, network.inputs[0]).ys) > max(network.outputs[0].measure_lines)


def test_its_formula_gives_every_column_that_prediction_does(project, tmp_path):
    check_export("python", project.study(), table(20, seed=1), tmp_path)


def test_it_survives_saving(project, tmp_path):
    project.save(tmp_path / "p.npro")
    before, after = project.study(), Project.open(tmp_path / "p.npro").study()
    assert after.test().table().equals(before.test().table())
    assert after.assessment.lines() == before.assessment.lines()


def test_the_data_check_sees_rows_in_conflict(project):
    frame, design = table(), project.study().network.design
    frame.loc[[frame.amount.idxmin(), frame.amount[frame.died == 1].idxmax()], ["a", "b"]] = 0.0
    assert "Conflicts" in {remark.topic for remark in check_data(design, frame)}
