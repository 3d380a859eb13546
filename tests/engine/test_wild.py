import numpy as np
import pytest

from neuropro import Project, from_frame
from neuropro.engine.data.columns import Column
from neuropro.engine.data.wild import wild_values
from neuropro.engine.design import CLASSIC, RowPlan
from tests.making import SMALL, design_for, frame_of


def clean(rows=300, seed=0):
    random = np.random.default_rng(seed)
    a, b = random.normal(50, 10, rows).round(1), random.normal(5, 1, rows).round(2)
    return frame_of({"a": a, "b": b, "y": (0.2 * a + b + random.normal(0, 0.4, rows)).round(2)})


def spoiled(name, *values, rows=300):
    frame = clean(rows)
    frame.loc[7 : 6 + len(values), name] = values
    return frame


def wild_in(frame):
    *inputs, output = (Column(name, frame[name].to_numpy()) for name in frame)
    return {name: values for name, values in zip(frame, wild_values(inputs, [output]), strict=True) if values}


def project_of(frame, operation="find", **choices):
    project = Project()
    project.add_table(from_frame(frame))
    project.run(operation, design=design_for(frame, structure=SMALL, **choices))
    return project


def score_on_new_rows(study):
    (statistics,) = study.test(from_frame(clean(500, seed=1))).outputs[0].statistics.values()
    return statistics.score.value


@pytest.mark.parametrize("rows", [25, 300, 20_000])
@pytest.mark.parametrize(
    ("name", "values"),
    [("y", (153.0,)), ("y", (1200.0, 1450.0, 1800.0)), ("b", (-9999.0,)), ("a", (998.0, 999.0)), ("a", (1e300,))],
)
def test_typos_and_codes_are_found_and_cannot_hide_each_other(name, values, rows):
    assert wild_in(spoiled(name, *values, rows=rows)) == {name: values}


def test_a_code_may_fill_a_good_part_of_its_column():
    assert wild_in(spoiled("b", *[99.0] * 90)) == {"b": (99.0,)}


@pytest.mark.parametrize(
    "rule",
    [
        lambda x, random: np.exp(x + 1.5 * random.normal(size=len(x))),
        lambda x, random: 1 + random.pareto(1.2, len(x)),
        lambda x, random: np.exp(3 * x),
        lambda x, random: (random.random(len(x)) < 0.3) * random.gamma(0.7, 1000, len(x)),
        lambda x, random: x + 0.1 * random.normal(size=len(x)) + 50 * (x > 1.7),
    ],
    ids=["lognormal", "pareto", "law", "claims", "a real group"],
)
def test_real_extremes_stay(rule):
    alarms = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        x = random.normal(size=200)
        alarms += bool(wild_in(frame_of({"x": x, "y": rule(x, random)})))
    assert alarms <= 1


@pytest.mark.parametrize("frame", [spoiled("y", 1200.0, 1800.0), spoiled("b", -9999.0)], ids=["output", "input"])
def test_wild_cells_wreck_no_fit_and_are_named(frame):
    found, trained = project_of(frame).study(), project_of(frame, "create").run("train")
    for study in (found, trained):
        assert score_on_new_rows(study) > 0.93 and study.assessment.grades[0].score.value > 0.85
        assert study.network.limits[0] < 1.5
        (remark,) = study.assessment.cautions
        assert "row numbers: 8" in remark.text and remark.cell[1] in ("1200", "-9999")


def test_a_wild_code_is_a_gap_in_new_rows_and_in_the_formula():
    study = project_of(spoiled("a", *[999.0] * 4), "create").run("train")
    answers = study.predict(from_frame(frame_of({"a": [999, None], "b": [5, 5]}))).values(0)
    assert answers[0] == answers[1]
    assert study.network.formula.inputs[0].replacements == (("999", ""),)


@pytest.mark.parametrize("rows", [CLASSIC, RowPlan(keep_wild=True)])
def test_they_can_be_taken_at_their_word_and_are_still_named(rows):
    study = project_of(spoiled("y", 1200.0), "create", rows=rows).study()
    assert study.dataset.outputs[0].values.max() == 1200
    assert "count as they stand: 1200" in study.assessment.cautions[0].text


def test_a_typo_made_later_is_set_aside_by_the_next_training():
    project = project_of(clean(), "create")
    project.reload_table(project.table_of(project.active), from_frame(spoiled("y", *[1500.0] * 3)))
    assert score_on_new_rows(project.run("train")) > 0.9


def test_a_copy_without_data_holds_no_wild_cell_of_an_unused_field():
    frame = clean().assign(idle=np.random.default_rng(2).normal(size=300))[["a", "b", "idle", "y"]]
    frame.loc[3, "idle"] = 31337.0
    study = project_of(frame).study()
    assert study.network.design.inputs[2].wild == (31337.0,)
    assert "31337" not in repr(study.network.without_data()) + " ".join(study.assessment.lines())
