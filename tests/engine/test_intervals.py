import numpy as np
import pytest

from neuropro import Project, from_frame
from neuropro.engine.design import CLASSIC, RowPlan
from neuropro.engine.outputs.interval import Interval
from tests.export.executors import check_export
from tests.making import SMALL, design_for, frame_of

NOISES = {
    "even": lambda level, random: level + random.normal(size=len(level)),
    "growing": lambda level, random: level * (1 + 0.2 * random.normal(size=len(level))),
    "skewed": lambda level, random: level * random.gamma(2, 0.5, len(level)),
    "heavy": lambda level, random: level + random.standard_t(3, len(level)),
    "falling": lambda level, random: level + (101 - level) * 0.1 * random.normal(size=len(level)),
}


@pytest.mark.parametrize("noise", NOISES.values(), ids=NOISES)
@pytest.mark.parametrize(("rows", "at_the_ends"), [(20, 0.8), (300, 0.92)])
def test_it_holds_95_in_100_new_rows_overall_and_at_both_ends(noise, rows, at_the_ends):
    random, shares = np.random.default_rng(0), []
    for _ in range(40):
        level, new = random.uniform(1, 100, rows), np.linspace(1, 100, 1000)
        low, high = Interval.of(noise(level, random), level).ends(new)
        actual = noise(new, random)
        inside = (low <= actual) & (actual <= high)
        shares.append([inside.mean(), inside[:200].mean(), inside[-200:].mean()])
    overall, *ends = np.mean(shares, axis=0)
    assert 0.925 < overall < 0.97 and min(ends) > at_the_ends


def table(rows, seed=0):
    random = np.random.default_rng(seed)
    a, b = random.uniform(1, 10, (2, rows))
    return frame_of({"a": a, "b": b, "y": (3 * a + b) * (1 + 0.1 * random.normal(size=rows))})


def project_of(count, operation, **choices):
    project = Project()
    project.add_table(from_frame(frame := table(count)))
    project.run(operation, design=design_for(frame, structure=SMALL, **choices))
    if operation == "create":
        project.run("train")
    return project


def coverage(study):
    answers = study.predict(from_frame(new := table(2000, seed=1))).beside(new)
    return answers.y.between(answers.y_low, answers.y_high).mean()


@pytest.mark.parametrize(
    ("rows", "operation", "plan"),
    [
        (70, "find", RowPlan()),
        (400, "find", RowPlan(holdout=0.3)),
        (100, "find", RowPlan(holdout=0.0)),
        (70, "create", RowPlan()),
        (500, "create", RowPlan()),
    ],
)
def test_every_way_to_a_model_gives_one(rows, operation, plan):
    assert 0.88 < coverage(project_of(rows, operation, rows=plan).study()) < 0.995


def test_it_is_shown_in_what_if_and_exported(tmp_path):
    study = project_of(500, "create").study()
    (_, value), (caption, text) = study.what_if({"a": 5.0, "b": 5.0}).readout(0)
    low, high = map(float, text.split(" … "))
    assert caption == "95% prediction interval" and 14 < low < float(value) < high < 26
    for name in ("python", "sql"):
        check_export(name, study, table(30, seed=2), tmp_path)


def test_it_follows_the_model_and_never_outlives_it():
    project = project_of(500, "create")
    assert coverage(project.run("set_weight", index=0, value=1.0)) > 0.88
    assert project.run("reinitialize").network.outputs[0].lacks_interval
    assert project_of(70, "create").run("shake").network.outputs[0].lacks_interval
    assert project_of(70, "create", rows=CLASSIC).study().network.outputs[0].lacks_interval


def test_a_formula_that_is_scored_on_another_table_has_an_interval():
    project, new = Project(), table(1000, seed=2)
    later = project.add_table(from_frame(table(30, seed=1)), "later")
    project.add_table(from_frame(table(200)), "first")
    study = project.run("find", table="first", design=design_for(table(200), rows=RowPlan(holdout_table=later)))
    answers = study.predict(from_frame(new)).beside(new)
    assert 0.9 < new.y.between(answers.y_low, answers.y_high).mean() < 0.99
