from dataclasses import replace
from itertools import combinations, islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuropro import Project, tables
from neuropro.engine.adjusting import connected
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.design import CLASSIC, Layers, RowPlan
from neuropro.engine.models.layered import FIXED, REMOVED
from neuropro.engine.network import finish
from neuropro.engine.simplify import STEPS, Options, simplify
from tests.export.executors import check_export
from tests.making import SMALL, design_for, frame_of, holdout_score, mixed, sample, trained, with_dataset

THREE_STEPS = ["inputs", "neurons", "synapses"]


def inputs_of(network):
    return {code.name for code in network.used_inputs}


def shrinks(frame, seed):
    before = trained(frame, seed=seed)
    after = finish(simplify(before, before.dataset(frame), THREE_STEPS))
    return after.model.size.weights <= before.model.size.weights / 5 and holdout_score(after, frame) >= 0.9


@pytest.mark.parametrize("name", ["iris.csv", "wine.csv"])
def test_three_steps_leave_a_fifth_of_the_weights(name):
    assert sum(shrinks(sample(name), seed) for seed in range(5)) >= 3


def test_three_steps_on_banknotes(shared):
    assert sum(shrinks(tables.read(shared / "tables/banknote.csv").frame, seed) for seed in range(3)) >= 2


def test_elections_end_with_the_least_inputs(shared):
    frame = tables.read(shared / "classic/elections.csv").frame
    networks = [finish(simplify(*with_dataset(trained(frame, seed=seed), frame), ["all"])) for seed in range(10)]
    results = [
        (
            len(n.used_inputs),
            n.model.size.neurons <= 3,
            n.model.size.weights - n.model.size.binarized,
            n.record.training.solved,
        )
        for n in networks
    ]
    assert results.count((5, True, 0, 30)) >= 8


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_the_fewest_inputs_that_brute_force_does(seed):
    random = np.random.default_rng(seed)
    answers = np.unique(random.integers(2, size=(28, 11)), axis=0)
    frame = frame_of(
        {f"q{k}": column for k, column in enumerate(answers.T)} | {"y": answers @ random.normal(size=11) > 0}
    )

    def separates(names):
        return frame.groupby(list(names)).y.nunique().max() == 1

    least = next(size for size in range(1, 12) if any(map(separates, combinations(frame.columns[:-1], size))))
    network = finish(simplify(*with_dataset(trained(frame), frame), ["inputs"]))
    assert (len(network.used_inputs), network.record.training.solved) == (least, len(frame))


def test_only_the_attributes_of_the_rule_are_kept():
    frame = frame_of(
        dict(zip("abcdef", zip(*product("pqr", "pqr", "xy", "pqr", "pqrs", "xy"), strict=True), strict=True))
    )
    frame = frame_of(frame.assign(y=(frame.a == frame.d) | (frame.e == "s")))
    assert inputs_of(finish(simplify(*with_dataset(trained(frame), frame), ["all"]))) == {"a", "d", "e"}


@pytest.mark.parametrize(
    ("name", "kept"), [("monk1", "head_shape body_shape jacket_color"), ("monk3", "body_shape holding jacket_color")]
)
def test_the_monks_rules(shared, name, kept):
    frame = tables.read(shared / f"tables/{name}.csv").frame
    assert inputs_of(finish(simplify(*with_dataset(trained(frame), frame), ["all"]))) == set(kept.split())


def test_three_real_inputs_are_told_from_thirty_of_noise():
    found = []
    for seed in range(3):
        x = np.random.default_rng(seed).uniform(-1, 1, (33, 500))
        frame = frame_of({f"x{k}": line for k, line in enumerate(x)} | {"y": x[4] + 2 * x[11] * x[30]})
        found.append(inputs_of(finish(simplify(*with_dataset(trained(frame, seed=seed), frame), ["inputs"]))))
    assert found.count({"x4", "x11", "x30"}) >= 2


def test_a_rare_class_is_not_given_up():
    x = np.random.default_rng(0).uniform(-1, 1, (3, 1500))
    frame = frame_of(
        {"a": x[0], "b": x[1], "c": x[2], "y": np.where(x[1] > 0.97, "rare", np.where(x[0] > 0, "p", "q"))}
    )
    network = finish(simplify(*with_dataset(trained(frame), frame), ["all"]))
    assert inputs_of(network) == {"a", "b"}
    assert np.mean(predict(network, frame).column(0)[frame.y == "rare"] == "rare") > 0.7


def test_all_steps_together_share_one_allowance():
    frame = mixed(400, noise=0.2)
    network = trained(frame, "amount")
    before = holdout_score(network, frame)
    for step in ["synapses", "inputs", "neurons", "biases"] * 4:
        network = finish(simplify(network, network.dataset(frame), [step]))
    assert holdout_score(network, frame) > before - 0.04


def test_uniform_limits_the_signals_into_a_neuron_or_says_how_far_it_got():
    frame = sample("wine.csv")
    network = trained(frame, rows=CLASSIC)
    model = finish(simplify(network, network.dataset(frame), ["uniform"])).model
    assert max((layer[:, :-1] != REMOVED).sum(axis=1).max() for layer in model.by_layer(model.state)) <= 3
    *_, last = simplify(network, network.dataset(frame), ["uniform"], Options(most_signals=1))
    assert "still take more than 1" in last.note
    assert last.network.record.training.solved == len(frame)


@pytest.mark.parametrize(("values", "step"), [("1", 1), ("0.5", 0.5), ("0.1", 0.1)])
def test_binarized_weights_take_the_chosen_values(values, step):
    frame = sample("wine.csv")
    model = finish(
        simplify(
            *with_dataset(trained(frame, rows=CLASSIC, structure=SMALL), frame), ["binarize"], Options(values=values)
        )
    ).model
    steps = model.weights[model.state == FIXED] / step
    assert len(steps) > model.size.weights / 2
    np.testing.assert_allclose(steps, steps.round(), atol=1e-12)


ACTIONS = st.tuples(st.sampled_from([*STEPS, "train", "shake", "grow", "reinitialize"]), st.none() | st.integers(1, 25))


@given(st.lists(ACTIONS, min_size=1, max_size=4), st.integers(0, 99), st.booleans(), st.sampled_from([40, 120]))
def test_any_steps_and_any_stop_leave_a_sound_network(tmp_path_factory, actions, seed, monotone, rows):
    frame = mixed(rows, seed)
    design = design_for(
        frame, "amount", "grade", structure=Layers((4, 3), monotone=monotone), seed=seed, rows=RowPlan()
    )
    if monotone:
        design = replace(
            design, inputs=tuple(replace(f, direction=-1) if f.name == "spare" else f for f in design.inputs)
        )
    project = Project()
    project.add_table(tables.from_frame(frame))
    project.run("create", design=design)
    project.run("train")
    for action, stop in actions:
        before = project.study().network
        if action in STEPS and before.record.outcome == "untrained":
            continue
        job = project.start("simplify", steps=[action]) if action in STEPS else project.start(action)
        list(islice(job, stop))
        if project.commit(job) is None:
            continue
        network = project.study().network
        model = network.model
        assert np.all(np.abs(model.weights) <= 1)
        assert connected(model, network.outputs)
        assert not model.weights[model.state == REMOVED].any()
        assert inputs_of(network) <= inputs_of(before)
        if model.sizes == before.model.sizes:
            assert np.all(model.state[before.model.state == REMOVED] == REMOVED)
        if monotone:
            higher = frame.assign(a=frame.a + 0.1, b=frame.b + 3, spare=frame.spare - 0.2)
            assert np.all(predict(network, higher).signals >= predict(network, frame).signals - 1e-12)
        if action == "grow":
            np.testing.assert_allclose(predict(network, frame).signals, predict(before, frame).signals, atol=1e-12)
        project.undo()
        assert project.study().network is before
        project.redo()
    check_export("verbal", project.study(), frame.iloc[:30], tmp_path_factory.mktemp("verbal"))


def test_a_real_input_is_not_traded_for_a_network_that_memorises():
    kept = []
    for seed in range(4):
        x = np.random.default_rng(seed).uniform(-1, 1, (8, 55))
        frame = frame_of({f"x{k}": line for k, line in enumerate(x)} | {"y": x[0] + x[1] - 0.6 * x[2]})
        kept.append(inputs_of(finish(simplify(*with_dataset(trained(frame), frame), ["all"]))))
    assert kept == [{"x0", "x1", "x2"}] * 4


def test_simplifying_fully_keeps_the_users_names():
    frame = sample("iris.csv")
    network = replace(trained(frame), names={f"s1_{k}": f"Trait {k}" for k in range(1, 11)})
    assert (
        finish(simplify(network, network.dataset(frame), ["all"])).formula.levels[0].lines[0].name.startswith("Trait")
    )


def test_a_step_that_removes_nothing_changes_nothing():
    frame = mixed(300)[["a", "amount"]]
    network = trained(frame)
    *_, last = simplify(network, network.dataset(frame), ["inputs"])
    assert last.network.model is network.model
    assert last.note.startswith("Nothing more")
