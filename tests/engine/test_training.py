from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import lsq_linear

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.testing import examine
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import Examples, pack, rows_of
from neuropro.engine.data.split import Role
from neuropro.engine.design import CLASSIC, OPTIMIZERS, Field, Layers, Training
from neuropro.engine.kernels import descent as loop
from neuropro.engine.kernels import line_search, objective
from neuropro.engine.kernels.layout import DISTANCE, HEAD
from neuropro.engine.kernels.optimizers import RULES
from neuropro.engine.learning import create, train
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import finish
from neuropro.engine.simplify import simplify
from neuropro.engine.training import driver
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Criterion, Objective
from neuropro.errors import UserError
from tests.making import SMALL, XOR, design_for, frame_of, holdout_score, mixed, sample, trained, with_dataset

SQUARES = Criterion(np.array([(DISTANCE, 0, 1, 0, 0, 1)], HEAD))


@pytest.mark.parametrize("size", [3, 15])
@pytest.mark.parametrize("rule", RULES)
def test_each_optimizer_finds_the_bounded_least_squares_solution(rule, size):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(size, 80)) + 0.5 * random.normal(size=80)
    targets = np.linspace(-1.8, 1.8, size) @ inputs + 0.3 + 0.1 * random.normal(size=80)
    examples = Examples(rows_of(pack(inputs), pack(targets[None]), np.ones(80)))
    start = Objective(Layered.blank((size, 1), [Activation()]), SQUARES)
    model = Descent(start, examples, rule, Patience(3000, least_gain=0)).run()
    best = lsq_linear(np.c_[inputs.T, np.ones(80)], targets, (-1, 1), method="bvls").x
    assert np.abs(best).max() == pytest.approx(1)
    np.testing.assert_allclose(model.weights, best, atol=1e-5)


@pytest.mark.parametrize(("centre", "minimum"), [(0.8, (0.8, 0.64)), (1.5, (1, 1))])
@pytest.mark.parametrize("rule", ["gradient", "partan", "cg", "bfgs"])
def test_each_gradient_rule_descends_rosenbrocks_valley(rule, centre, minimum, monkeypatch):
    def valley(problem, rows, point, gradient):
        x, y = point
        gradient[:] = 2 * (x - centre) - 400 * x * (y - x * x), 200 * (y - x * x)
        value = (x - centre) ** 2 + 100 * (y - x * x) ** 2
        return value, value, 0, value

    for module in (loop, line_search):
        monkeypatch.setattr(module, "evaluate", valley)
    monkeypatch.setattr(loop, "parts", lambda *_: "in Python")
    model = Layered.blank((1, 1), [Activation()]).with_weights(np.array([-0.9, 0.9]))
    examples = Examples(rows_of(pack(np.ones((1, 1))), pack(np.ones((1, 1))), np.ones(1)))
    cycles = 5000 if rule == "gradient" else 120
    found = Descent(Objective(model, SQUARES), examples, rule, Patience(cycles, least_gain=0)).run()
    np.testing.assert_allclose(found.weights, minimum, atol=2e-3)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("frame", [XOR, sample("wine.csv")], ids=["xor", "wine"])
def test_each_optimizer_solves_every_row_within_bounds(frame, optimizer):
    for seed in range(3):
        reports = list(
            train(
                *with_dataset(
                    create(Dataset.of(design_for(frame, rows=CLASSIC, training=Training(optimizer), seed=seed), frame)),
                    frame,
                )
            )
        )
        assert all(np.abs(report.network.model.weights).max() <= 1 for report in reports)
        network = reports[-1].network
        assert network.record.outcome == "solved"
        assert examine(network, frame).outputs[0].statistics[Role.TRAINING].right == len(frame)


def test_the_seed_alone_decides_the_network():
    first, again, other = (trained(mixed(), "amount", "grade", seed=seed).model.weights for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("optimizer", ["partan", "lm"])
def test_a_large_table_trains_the_same_on_any_number_of_threads(monkeypatch, optimizer):
    monkeypatch.setattr(objective, "PART", 5000)
    results = []
    for threads in "12":
        monkeypatch.setenv("NEUROPRO_THREADS", threads)
        results.append(trained(mixed(1000), "amount", structure=SMALL, training=Training(optimizer, max_cycles=30)))
    assert np.array_equal(*(network.model.weights for network in results))
    assert holdout_score(results[0], mixed(1000)) > 0.85


def test_a_huge_table_is_rehearsed_on_a_sample_but_always_reported_whole(monkeypatch):
    monkeypatch.setattr(driver, "SAMPLE", 400)
    frame = mixed(3000)
    reports = list(train(*with_dataset(create(Dataset.of(design_for(frame, "amount", structure=SMALL), frame)), frame)))
    assert {report.network.record.training.rows for report in reports} == {1920}
    assert holdout_score(reports[-1].network, frame) > 0.9


def test_validation_rows_keep_noise_from_being_memorised():
    random = np.random.default_rng(0)
    frame = frame_of({**{f"x{k}": random.normal(size=300) for k in range(6)}, "y": random.choice(["a", "b"], 300)})
    guarded, classic = trained(frame).record, trained(frame, rows=CLASSIC).record
    assert guarded.outcome == "overfitting"
    assert guarded.training.solved < 0.3 * guarded.training.rows
    assert classic.training.solved > 0.9 * classic.training.rows


def test_training_again_continues():
    frame = mixed()
    first = trained(frame, "amount", rows=CLASSIC, training=Training(max_cycles=3))
    second = finish(train(first, first.dataset(frame)))
    assert (first.record.outcome, first.record.cycles, second.record.cycles) == ("limit", 3, 6)
    assert second.record.training.score < first.record.training.score


def test_a_penalty_shrinks_the_weights():
    plain, held = (trained(mixed(noise=0.4), "amount", rows=CLASSIC, training=Training(penalty=p)) for p in (0, 1))
    assert np.sum(held.model.weights**2) < 0.5 * np.sum(plain.model.weights**2)


def test_balancing_finds_a_rare_class():
    random = np.random.default_rng(0)
    rare = random.random(2000) < 0.04
    frame = frame_of({"x": random.normal(size=2000) + 1.3 * rare, "y": np.where(rare, "ill", "well")})
    networks = (trained(frame, structure=SMALL, training=Training(balance=balance)) for balance in (False, True))
    plain, balanced = (np.mean(predict(network, frame).column(0)[rare] == "ill") for network in networks)
    assert plain < 0.3 < 0.6 < balanced


def wide():
    random = np.random.default_rng(0)
    inputs = random.uniform(-1, 1, (510, 40))
    return frame_of({**{f"x{k}": line for k, line in enumerate(inputs)}, "y": inputs[0] - inputs[1]})


@pytest.mark.parametrize(
    ("frame", "structure"),
    [
        (XOR, Layers((100,) * 10)),
        (wide(), Layers()),
        (sample("iris.csv"), Layers((10,), (0.0001,))),
        (XOR, Layers((10, 10), (1.0,))),
        (frame_of({"a": [1.5], "b": ["p"], "y": [7.0]}), Layers()),
        (frame_of({"a": [1.5, 2, 4], "y": ["same"] * 3}), Layers()),
    ],
    ids=["10 x 100", "511 signals", "least c", "most c", "one row", "one class"],
)
def test_the_limits_work(frame, structure):
    network = trained(frame, structure=structure, rows=CLASSIC)
    assert network.record.training.solved == len(frame)
    smaller = finish(simplify(network, network.dataset(frame), ["all"]))
    assert smaller.model.size.weights < network.model.size.weights
    assert examine(smaller, frame).outputs[0].statistics[Role.TRAINING].right == len(frame)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Layers((101,)),
        lambda: Layers((1,) * 11),
        lambda: Layers((0,)),
        lambda: Layers(steepness=(0.00001,)),
        lambda: Field("y", reliability=2.1),
        lambda: Training(penalty=float("nan")),
        lambda: create(Dataset.of(replace(design_for(mixed()), outputs=(Field("amount", tolerance=1e6),)), mixed())),
        lambda: create(Dataset.of(replace(design_for(XOR), inputs=(Field("y"),)), XOR)),
    ],
)
def test_settings_past_the_limits_are_refused(make):
    with pytest.raises(UserError):
        make()


def test_a_long_table_is_learned_more_closely_than_its_wide_range_asks():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 6000))
    frame = frame_of({"a": a, "b": b, "y": a * b + 0.2 * noise})
    assert holdout_score(trained(frame, training=Training("bfgs")), frame) > 0.91  # aiming at the tolerance gives 0.89


def test_a_tolerance_that_the_user_chose_is_aimed_at_on_any_table():
    frame = frame_of({"a": np.arange(3000.0) % 77, "y": np.arange(3000.0) % 77 * 2})
    usual = design_for(frame)
    chosen = replace(usual, outputs=(replace(usual.outputs[0], tolerance_share=0.05),))
    heads = [
        Criterion.of(create(Dataset.of(design, frame)), 3000).heads[0]
        for design in (usual, chosen, replace(usual, rows=CLASSIC))
    ]
    assert [head["aim"] / head["limit"] for head in heads] == pytest.approx([0.8 / 3, 0.8, 0.8])
