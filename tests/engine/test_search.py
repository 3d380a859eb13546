from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from neuropro import Project, tables
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role
from neuropro.engine.design import Layers, RowPlan, Training
from neuropro.engine.findings import Caps
from neuropro.engine.network import finish
from neuropro.engine.search import find
from neuropro.errors import UserError
from tests.making import XOR, design_for, frame_of, holdout_score, mixed, sample


def table(rule, rows=500, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(6, rows))
    return frame_of({f"x{k}": line for k, line in enumerate(x)} | {"y": rule(x, random)})


def curved(x, random):
    return np.tanh(3 * x[0]) * x[1] + 0.2 * random.normal(size=x.shape[1])


def chancy(x, random):
    return np.where(random.random(x.shape[1]) < 1 / (1 + np.exp(x[1] - 2 * x[0])), "yes", "no")


NETWORKS, HELD_OUT = Caps(form="network"), RowPlan(holdout=0.2)


def found(frame, *targets, caps=NETWORKS, **choices):
    """Among networks, and with a hold-out from 100 rows up, which is quicker than folds."""
    project, choices = Project(), {"rows": HELD_OUT if len(frame) >= 100 else RowPlan()} | choices
    project.add_table(tables.from_frame(frame))
    project.run("find", design=design_for(frame, *targets, **choices), caps=caps)
    return project


def test_it_finds_a_small_curved_formula_and_the_inputs_that_matter():
    study = found(table(curved)).study()
    network, grade = study.network, study.assessment.grades[0]
    assert (network.findings.verdict, grade.basis) == ("better", "holdout")
    assert grade.linear.value < 0.1 < 0.85 < grade.score.value
    assert network.model.size.weights <= 80
    assert np.abs(network.model.weights).max() <= 1
    assert sum(network.model.sizes[1:-1]) == network.model.size.neurons
    assert [name for name, share in network.findings.kept.items() if share > 0.7] == ["x0", "x1"]


def test_it_says_when_a_line_does_as_well_and_its_probabilities_are_calibrated():
    network = found(table(chancy, 1500)).study().network
    assert network.findings.verdict == "linear"
    new = table(chancy, 2000, seed=1)
    chances = network.outputs.codes[0].probabilities(predict(network, new).signals)[1]
    assert np.abs(chances - 1 / (1 + np.exp(new.x1 - 2 * new.x0))).mean() < 0.04


@pytest.mark.parametrize(("rule", "peer"), [(chancy, LogisticRegression()), (lambda x, r: x[0] + x[1] ** 2, Ridge())])
def test_the_linear_model_is_scikit_learns(rule, peer):
    frame = table(rule)
    network = found(frame).study().network
    held = network.split.roles_in(frame) == Role.HOLDOUT
    inputs = frame.drop(columns="y")
    expected = (
        make_pipeline(StandardScaler(), peer).fit(inputs[~held], frame.y[~held]).score(inputs[held], frame.y[held])
    )
    assert network.findings.honest_linear[0].facts()["value"] == pytest.approx(expected, abs=0.002)


def test_it_finds_nothing_in_shuffled_targets():
    studies = [
        found(table(lambda x, r, rule=rule: r.permutation(rule(x, r)), 200, seed)).study()
        for seed in range(3)
        for rule in (curved, chancy)
    ]
    assert all("found nothing" in study.assessment.lines()[-1] for study in studies)


def test_a_small_table_is_scored_by_repeating_the_whole_search():
    study = found(table(lambda x, random: random.choice(["a", "b"], 50), 50)).study()
    grade = study.assessment.grades[0]
    assert (grade.basis, grade.score.rows) == ("cross", 50)
    assert grade.score.value < 0.7
    assert grade.linear


def test_a_skewed_input_goes_in_by_its_logarithm_unless_it_acts_as_it_is():
    frame = table(lambda x, random: x[0] + 0.3 * np.exp(x[1]) + 0.1 * random.normal(size=500))
    network = found(frame.assign(x0=np.exp(frame.x0), x1=np.exp(frame.x1))).study().network
    assert [code.shift is not None for code in network.inputs.codes[:2]] == [True, False]


def test_caps_hold_for_every_point():
    frame = sample("wine.csv")
    findings = found(frame, caps=Caps(max_weights=11, max_inputs=2), rows=RowPlan()).study().network.findings
    assert all(point.weights <= 11 and point.model.used_inputs.sum() <= 2 for point in findings.points)
    assert findings.points[findings.recommended].score > 0.8
    with pytest.raises(UserError, match="as few as 2"):
        found(mixed().assign(other=lambda own: own.spare**2), "amount", "grade", "other", caps=Caps(max_weights=2))


def test_monotone_directions_hold():
    frame = table(lambda x, random: np.sin(2 * x[0]) - x[1])
    design = design_for(frame, structure=Layers(monotone=True), rows=HELD_OUT)
    design = replace(design, inputs=tuple(replace(f, direction=-1) if f.name == "x1" else f for f in design.inputs))
    network = finish(find(Dataset.of(design, frame)))
    assert np.all(
        predict(network, frame + 0.1 * np.array([1, -1, 1, 1, 1, 1, 0])).values(0) >= predict(network, frame).values(0)
    )
    assert holdout_score(network, frame) > 0.6


def test_balance_finds_a_rare_class():
    frame = table(lambda x, random: np.where(x[0] + random.normal(size=1500) > 2.4, "ill", "well"), 1500)
    network = found(frame, training=Training(balance=True)).study().network
    assert np.mean(predict(network, frame).column(0)[frame.y == "ill"] == "ill") > 0.7


def test_another_point_can_be_taken_and_simplified_without_fitting_noise():
    frame = table(chancy, 300)
    project = found(frame)
    findings = project.study().network.findings
    largest = project.run("pick", index=len(findings.points) - 1).network
    assert largest.model.size.weights == findings.points[-1].weights
    smaller = project.run("simplify", steps=["all"]).network
    new = table(chancy, 3000, seed=1)
    before, after = (np.mean(predict(network, new).column(0) == new.y) for network in (largest, smaller))
    assert smaller.model.size.weights < 8
    assert after > before - 0.02


def test_stop_keeps_the_best_so_far():
    frame = table(curved)
    dataset = Dataset.of(design_for(frame, rows=HELD_OUT), frame)
    reports = list(find(dataset, NETWORKS))
    assert [report.fraction for report in reports] == sorted(report.fraction for report in reports)
    halfway = finish(islice(find(dataset, NETWORKS), len(reports) // 2))
    assert np.array_equal(halfway.model.weights, reports[len(reports) // 2 - 1].network.model.weights)
    assert holdout_score(halfway, frame) > 0.7


def test_the_result_does_not_depend_on_the_cores(monkeypatch):
    weights = []
    for threads in "12":
        monkeypatch.setenv("NEUROPRO_THREADS", threads)
        weights.append(found(mixed(), "amount", "grade").study().network.model.weights)
    assert np.array_equal(*weights)


@pytest.mark.parametrize(
    "frame", [XOR, frame_of({"a": [1.5], "y": [7.0]}), frame_of({"a": [1.5, 2, 4], "y": ["same"] * 3})]
)
def test_tiny_tables_get_an_answer_and_no_false_promise(frame):
    study = found(frame, caps=Caps()).study()
    assert np.isfinite(predict(study.network, frame).values(0)).all()
    assert not study.assessment.grades[0].honest
