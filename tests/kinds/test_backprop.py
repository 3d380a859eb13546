from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from neuropro.cli import main
from neuropro.engine.design import CLASSIC, OPTIMIZERS, Training
from neuropro.engine.kinds.backprop import Backprop, next_rate
from neuropro.engine.simplify import STEPS
from neuropro.errors import UserError
from neuropro.locations import SAMPLES
from neuropro.project import Project
from tests.kinds.making import created, mixed, trained
from tests.making import sample


def logic(target, **options):
    return created(sample("logic.csv"), [target], "backprop", ["a", "b"], **options)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("activation", ["logistic", "bipolar", "tanh"])
def test_every_optimizer_solves_xor(optimizer, activation):
    study = logic("XOR", layers=(6,), activation=activation, training=Training(optimizer)).run("train")
    assert study.network.record.outcome == "solved"
    assert study.test().prediction.column(0).tolist() == ["0", "1", "1", "0"]


@pytest.mark.parametrize("step", STEPS)
def test_every_simplification_step_keeps_the_rows_solved(step):
    project = created(sample("lab.dbf"), ["GRADE", "YIELD"], "backprop", rows=CLASSIC, layers=(6, 4))
    before = project.run("train").network
    after = project.run("simplify", steps=(step,)).network
    assert after.record.training.solved == before.record.training.solved == 50
    assert after.model.size != before.model.size


def test_the_row_rule_takes_the_textbook_steps():
    frame = pd.DataFrame({"a": [0.5], "b": [-1.0], "y": [0.9]})
    project = created(
        frame,
        ["y"],
        "backprop",
        ["a", "b"],
        layers=(2,),
        scale=False,
        slope=2,
        rule="fixed",
        rate=0.3,
        momentum=0.5,
        epochs=4,
        threshold=0,
    )
    model = project.study().network.model
    hidden, output = model.by_layer(model.weights.copy())
    x, moves = np.array([0.5, -1, 1]), [0, 0]
    for _ in range(4):
        h = np.append(1 / (1 + np.exp(-2 * hidden @ x)), 1)
        y = 1 / (1 + np.exp(-2 * output @ h))
        outer = (0.9 - y) * 2 * y * (1 - y)
        inner = (outer @ output * 2 * h * (1 - h))[:-1]
        moves = [
            0.5 * old + 0.3 * new for old, new in zip(moves, (np.outer(inner, x), np.outer(outer, h)), strict=True)
        ]
        hidden, output = hidden + moves[0], output + moves[1]
    np.testing.assert_allclose(project.run("train").network.model.weights, np.append(hidden, output), rtol=1e-10)


def test_the_automatic_rate_stays_between_its_limits():
    usual, endless = Backprop(), Backprop(threshold=0)
    assert (next_rate(1, True, usual), next_rate(1, False, usual)) == (1.1, 0.8)
    assert (next_rate(999, True, usual), next_rate(1e-7, False, usual)) == (1e3, 1e-7)
    assert next_rate(1e-7, False, endless) is None


def test_the_automatic_rate_starts_at_the_geometric_mean_and_reaches_the_threshold():
    *_, early = logic("XOR", layers=(4,), rule="automatic", epochs=150).start("train")
    assert "rate: 0.01." in early.note
    record = logic("XOR", layers=(4,), rule="automatic").run("train").network.record
    assert (record.outcome, record.training.solved) == ("threshold", 4)


def test_without_a_threshold_it_ends_at_the_lowest_rate():
    study = logic("XOR", layers=(), rule="automatic", threshold=0, period=10, lowest_rate=0.01).run("train")
    assert study.network.record.outcome == "lowest rate"


def test_a_rate_that_is_too_high_keeps_finite_weights():
    options = {"activation": "linear", "rate": 100, "epochs": 2000, "period": 5, "lowest_rate": 1e-3, "rows": CLASSIC}
    fixed, automatic = (
        trained(mixed(), ["amount"], "backprop", ["a", "b"], rule=rule, **options) for rule in ("fixed", "automatic")
    )
    assert fixed.network.record.outcome == "diverged"
    assert np.isfinite(fixed.network.model.weights).all()
    assert automatic.assessment.grades[0].score.value > 0.7


def test_outputs_that_the_neurons_cannot_reach_are_refused():
    with pytest.raises(UserError, match="amount"):
        created(mixed(), ["amount"], "backprop", ["a"], scale=False)


def test_only_the_rule_can_change_later():
    project = logic("OR")
    design = project.study().network.design
    project.run("set_parameters", design=replace(design, structure=Backprop(rule="fixed")))
    with pytest.raises(UserError, match="Neuron function"):
        project.run("set_parameters", design=replace(design, structure=Backprop(activation="tanh")))


def test_a_named_tolerance_makes_a_number_of_zeros_and_ones(tmp_path):
    flags = "--target OR --inputs a,b --kind backprop --layers 0 --set scale=no --tolerance OR=0.0001 --optimizer lm"
    assert main(["train", str(SAMPLES / "logic.csv"), *flags.split(), "-o", str(tmp_path / "p.npro")]) == 0
    np.testing.assert_allclose(
        Project.open(tmp_path / "p.npro").study().test().outputs[0].predicted, [0, 1, 1, 1], atol=1e-4
    )
