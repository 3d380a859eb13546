"""Each classic rule against its definition, worked out independently."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.design import CLASSIC
from neuropro.engine.models.maxnet import describe_maxnet, maxnet
from neuropro.engine.outcomes import outcome_text
from neuropro.errors import UserError
from neuropro.formula import number
from neuropro.project.examples import open_example
from tests.kinds.making import created, mixed, trained
from tests.making import sample

BITS = ["a", "b"]


def test_hebb_gives_the_textbook_weights_for_and():
    project = created(sample("logic.csv"), ["AND"], "hebb", BITS)
    for _ in range(2):  # it starts from zero each time
        assert project.run("train").network.model.weights.tolist() == [2, 2, -2]


@pytest.mark.parametrize("output", ["sign", "step", "linear"])
@given(st.integers(0, 1000))
def test_rosenblatt_converges_on_separable_rows(output, seed):
    random = np.random.default_rng(seed)
    points, normal = random.uniform(-1, 1, (60, 3)), random.normal(size=3)
    side = points @ normal / np.linalg.norm(normal) + 0.1
    frame = pd.DataFrame(points, columns=list("abc")).assign(y=np.where(side > 0, "p", "q"))[abs(side) > 0.1]
    record = trained(frame, ["y"], "perceptron", output=output).network.record
    assert (record.outcome, record.training.solved) == ("converged", len(frame))


@pytest.mark.parametrize("settings", [{}, {"output": "step", "scale": False}, {"rate": 0.1}, {"output": "linear"}])
def test_rosenblatt_says_why_it_cannot_learn_xor(settings):
    record = trained(sample("logic.csv"), ["XOR"], "perceptron", BITS, **settings).network.record
    assert "not linearly separable" in outcome_text(record.outcome)
    assert record.training.solved < 4


@pytest.mark.parametrize("falling", [False, True])
def test_widrow_hoff_comes_close_to_least_squares(falling):
    frame = mixed().dropna()
    study = trained(frame, ["amount"], "adaline", BITS, rows=CLASSIC, falling=falling)
    matrix = np.column_stack([frame[BITS], np.ones(len(frame))])
    best = matrix @ np.linalg.lstsq(matrix, frame.amount)[0] - frame.amount
    (test,) = study.test().outputs
    assert np.mean((test.predicted - test.actual) ** 2) < (1.5 if falling else 1.05) * np.mean(best**2)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("rows", [178, 130], ids=["three classes", "two classes"])
def test_the_gaussian_classifier_gives_the_posteriors_of_normal_densities(scale, rows):
    frame = sample("wine.csv").head(rows)
    study = trained(frame, ["cultivar"], "gaussian", rows=CLASSIC, scale=scale)
    inputs, groups = frame.drop(columns="cultivar"), frame.groupby("cultivar")
    variances = ((inputs - groups.transform("mean")) ** 2).sum() / (rows - groups.ngroups)
    densities = np.array(
        [np.exp(-((inputs - mean) ** 2 / variances).sum(axis=1) / 2) for _, mean in groups.mean().iterrows()]
    )
    ours = study.network.outputs.codes[0].probabilities(study.test().prediction.signals)
    np.testing.assert_allclose(ours, densities / densities.sum(axis=0), atol=1e-9)


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (
            "instars",
            [[0.312, 0.212, 0.312, 0.612], [0.569, 0.676, 0, 0.468], [0.569, 0, 0.676, 0.468], [0.832, 0, 0, 0.554]],
        ),
        (
            "instars-fast",
            [[0.316, 0.216, 0.316, 0.616], [0.594, 0.606, 0, 0.53], [0.594, 0, 0.606, 0.53], [0.765, 0, 0, 0.644]],
        ),
    ],
)
def test_instars_end_at_the_published_weights(example, expected):
    *_, last = open_example(example).start("train")
    assert last.network.model.instars[:, :-1].round(3).tolist() == expected
    assert last.note == "Neurons that never won: 1."


def test_typed_weights_must_fit_the_inputs():
    with pytest.raises(UserError, match="needs 4"):
        created(sample("codes.csv"), [], "instar", weights=(0.1,) * 7)


@pytest.mark.parametrize("settings", [{}, {"convex": True}, {"noise": 0.3}, {"winners": 2}, {"conscience": False}])
def test_counter_propagation_keeps_the_length_of_a_row(settings):
    frame = pd.DataFrame({"x": np.linspace(-3, 3, 300)}).assign(y=lambda table: table.x**2)
    assert trained(frame, ["y"], "counterprop", **settings).assessment.grades[0].score.value > 0.97


def test_conscience_puts_idle_neurons_to_work():
    def busy(conscience):
        study = trained(sample("wine.csv"), ["cultivar"], "counterprop", convex=True, conscience=conscience)
        model, rows = study.network.model, study.examples.training
        return len(set((model.seen(rows.inputs[:, : rows.size]) @ model.instars.T).argmax(axis=1)))

    assert busy(True) > 1.5 * busy(False)


@given(st.integers(1, 40), st.integers(0, 1000), st.booleans())
def test_maxnet_agrees_with_argmax(count, seed, ties):
    signals = np.random.default_rng(seed).normal(0, 2, (count, 50))
    signals = signals.round() if ties else signals
    np.testing.assert_array_equal(maxnet(signals), np.eye(count)[:, signals.argmax(axis=0)])
    assert len(describe_maxnet([number(0)] * count)) == np.ceil(np.log2(count)) + 1


def test_the_hamming_network_picks_the_nearest_digit():
    network, noisy = open_example("hamming").run("train").network, sample("noisy_digits.csv")
    stored, pixels = (table.drop(columns="digit").to_numpy() for table in (sample("digits.csv"), noisy))
    nearest = (pixels[:, None] != stored).sum(axis=2).argmin(axis=1)
    np.testing.assert_array_equal(predict(network, noisy).values(0), nearest)


@pytest.mark.parametrize(("name", "targets"), [("beams.csv", ["deflection_mm"]), ("lab.dbf", ["GRADE", "YIELD"])])
def test_interpolated_ftf_gives_back_its_training_rows(name, targets):
    study = trained(sample(name), targets, "ftf", rows=CLASSIC, form="interpolated")
    rows = study.examples.training
    np.testing.assert_allclose(
        study.network.model.respond(rows.inputs)[:, : rows.size], rows.targets[:, : rows.size], atol=1e-9
    )


def test_validation_chooses_an_ftf_that_does_better_on_new_rows():
    auto, exact = (
        trained(sample("beams.csv"), ["deflection_mm"], "ftf", form=form) for form in ("auto", "interpolated")
    )
    assert auto.assessment.grades[0].score.value > max(0.85, exact.assessment.grades[0].score.value)


@pytest.mark.parametrize(
    ("kind", "targets", "settings", "cause"),
    [
        ("gaussian", ["amount"], {}, "is a number"),
        ("hamming", ["grade", "passed"], {}, "only one field"),
        ("instar", ["grade"], {"neurons": 2}, "at least 3"),
        ("hebb", ["amount"], {"output": "sign"}, "linear output"),
        ("ftf", [], {}, "output field"),
    ],
)
def test_fields_that_a_kind_cannot_learn_are_refused(kind, targets, settings, cause):
    with pytest.raises(UserError, match=cause):
        created(mixed(), targets, kind, BITS, **settings)
