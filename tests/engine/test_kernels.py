"""The compiled passes against a plain numpy network and finite differences."""

from dataclasses import replace

import numpy as np
import pytest

from neuropro.engine import kernels
from neuropro.engine.data.examples import pack, rows_of
from neuropro.engine.kernels import objective as compiled
from neuropro.engine.kernels.layout import DISTANCE, ENTROPY, HEAD, LEAD
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import without
from neuropro.engine.training.objective import SOFTNESS, Criterion, Objective

FUNCTIONS = {
    "softsign": lambda a, c: a / (c + abs(a)),
    "linear": lambda a, c: c * a,
    "logistic": lambda a, c: 1 / (1 + np.exp(-c * a)),
    "bipolar": lambda a, c: 2 / (1 + np.exp(-c * a)) - 1,
    "tanh": lambda a, c: np.tanh(c * a),
    "step": lambda a, c: 1.0 * (a > 0),
    "sign": lambda a, c: np.where(a > 0, 1.0, -1.0),
}
ROWS = 75


def oracle(model, signals):
    for matrix, activation in zip(model.by_layer(model.weights), model.activations, strict=True):
        signals = FUNCTIONS[activation.name](matrix[:, :-1] @ signals + matrix[:, -1:], activation.c)
    return signals


def oracle_loss(heads, outputs, targets):
    loss = 0
    for kind, first, count, aim, _, gain in heads:
        y, t = outputs[first : first + count], targets[first : first + count]
        if kind == DISTANCE:
            loss += gain * np.maximum(abs(y - t)[0] - aim, 0) ** 2
            continue
        y, t = (np.concatenate([-one, one]) if count == 1 else one for one in (y, t))
        right = (y * (t > 0)).sum(axis=0)
        if kind == LEAD:
            loss += ((t < 0) * np.maximum(aim - (right - y), 0) ** 2).sum(axis=0)
        else:
            loss += np.log(np.exp(gain * y).sum(axis=0)) - gain * right
    return loss


def case(function="softsign", classes=LEAD, rows=ROWS, removed=25):
    """A pruned network with a number, two classes and four classes as its outputs."""
    random = np.random.default_rng(0)
    model = Layered.blank((5, 7, 4, 6), [Activation(function, 0.3), Activation(function, 0.7), Activation()])
    model = model.with_weights(random.uniform(-0.6, 0.6, len(model.weights)))
    model = without(model, random.choice(len(model.weights), removed, replace=False))
    inputs = random.uniform(-1, 1, (5, rows))
    four = np.where(np.arange(4)[:, None] == random.integers(4, size=rows), 1.0, -1.0)
    targets = np.concatenate([random.uniform(-1, 1, (1, rows)), random.choice([-1.0, 1.0], (1, rows)), four])
    heads = [(DISTANCE, 0, 1, 0.1, 0.12, 1.5), (classes, 1, 1, 0.5, 0.4, 3.0), (classes, 2, 4, 0.5, 0.4, 3.0)]
    criterion = Criterion(np.array(heads, HEAD), classes == ENTROPY, 0.002, 0.003)
    return model, criterion, rows_of(pack(inputs), pack(targets), random.uniform(0.5, 2, rows))


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("removed", [0, 1, 25])
def test_the_forward_pass_matches_numpy(function, removed):
    model, _, rows = case(function, removed=removed)
    np.testing.assert_allclose(model.respond(rows.inputs), oracle(model, rows.inputs), atol=1e-12)


@pytest.mark.parametrize("classes", [LEAD, ENTROPY])
def test_the_loss_matches_numpy(classes):
    model, criterion, rows = case(classes=classes)
    losses = oracle_loss(criterion.heads, oracle(model, rows.inputs)[:, :ROWS], rows.targets[:, :ROWS])
    assert Objective(model, criterion).measure(rows)[0] == pytest.approx(losses @ rows.shares[0, :ROWS], rel=1e-10)


@pytest.mark.parametrize("classes", [LEAD, ENTROPY])
@pytest.mark.parametrize("function", ["softsign", "logistic", "tanh"])
@pytest.mark.parametrize("removed", [0, 1, 25])
def test_the_gradient_matches_finite_differences(function, classes, removed):
    model, criterion, rows = case(function, classes, removed=removed)
    objective = Objective(model, criterion)
    start, steps = objective.start, 1e-6 * np.eye(len(objective.start))
    differences = [objective.gradient(rows, start + one)[0] - objective.gradient(rows, start - one)[0] for one in steps]
    np.testing.assert_allclose(objective.gradient(rows, start)[1], np.array(differences) / 2e-6, atol=2e-7)


@pytest.mark.parametrize("classes", [LEAD, ENTROPY])
def test_the_curvature_is_the_hessian_of_the_loss_through_a_linearised_network(classes):
    model, criterion, rows = case(classes=classes)
    objective = Objective(model, replace(criterion, lasso=0.0, ridge=0.0))
    inputs, targets, size = rows.inputs[:, :ROWS], rows.targets[:, :ROWS], len(objective.start)
    outputs = oracle(model, inputs)
    moved = [oracle(objective.model_at(objective.start + 1e-7 * one), inputs) for one in np.eye(size)]
    jacobian = (np.array(moved) - outputs) / 1e-7
    matrix = objective.curvature(rows)
    matrix = np.tril(matrix) + np.tril(matrix, -1).T
    for direction in np.random.default_rng(1).normal(size=(5, size)):
        change = 1e-5 * np.tensordot(direction, jacobian, 1)
        down, here, up = (oracle_loss(criterion.heads, outputs + side * change, targets) for side in (-1, 0, 1))
        assert direction @ matrix @ direction == pytest.approx(
            (down - 2 * here + up) @ rows.shares[0, :ROWS] / 1e-10, rel=2e-3
        )
    np.testing.assert_allclose(objective.curvature(rows, diagonal=True)[0], matrix.diagonal())


def test_the_penalty_is_as_documented():
    model, criterion, rows = case()
    objective = Objective(model, criterion)
    w, share = objective.start, np.where(model.anatomy.source[model.live] == 0, 0.1, 1)
    penalty = share @ (criterion.lasso * (np.hypot(w, SOFTNESS) - SOFTNESS) + criterion.ridge * w**2)
    assert objective.gradient(rows, w)[0] - objective.measure(rows)[0] == pytest.approx(penalty)


def test_parts_on_any_number_of_threads_give_the_same_sums(monkeypatch):
    model, criterion, rows = case(rows=3000)
    objective = Objective(model, criterion)
    whole = objective.gradient(rows, objective.start)[1], objective.curvature(rows)
    monkeypatch.setattr(compiled, "PART", 20_000)
    assert len(compiled.parts(objective.problem, rows)) == 8
    results = []
    for threads in "13":
        monkeypatch.setenv("NEUROPRO_THREADS", threads)
        results.append((objective.gradient(rows, objective.start)[1], objective.curvature(rows)))
    for one, three, unsplit in zip(*results, whole, strict=True):
        np.testing.assert_array_equal(one, three)
        np.testing.assert_allclose(one, unsplit, atol=1e-12)


def test_the_surgeon_finds_the_best_way_to_make_up_for_a_cut():
    random = np.random.default_rng(0)
    root, weights = random.normal(size=(9, 9)), random.normal(size=9)
    matrix = root @ root.T + np.eye(9)
    inverse, cut, gone, kept = np.tril(matrix), weights.copy(), np.array([2, 5]), [0, 1, 3, 4, 6, 7, 8]
    kernels.invert(inverse)
    np.testing.assert_allclose(inverse, np.linalg.inv(matrix), atol=1e-12)
    cost = np.empty(1)
    kernels.cut_costs(inverse, -weights[gone], gone, np.array([0, 2]), np.empty((3, 2)), cost)
    for index in gone:
        kernels.cut(inverse, cut, index, 0.0)
    best = weights[kept] + np.linalg.solve(matrix[np.ix_(kept, kept)], matrix[np.ix_(kept, gone)] @ weights[gone])
    np.testing.assert_allclose(cut[kept], best)
    assert cost[0] == pytest.approx((cut - weights) @ matrix @ (cut - weights) / 2)
