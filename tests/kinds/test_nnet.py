import math

import numpy as np
import pandas as pd
import pytest

from neuropro.cli import main
from neuropro.engine.analysis.prediction import predict
from neuropro.errors import UserError
from neuropro.export import nnet
from neuropro.project import Project
from tests.kinds.making import mixed, trained
from tests.making import sample

BY_HAND = "Activation: Sigmoid Layers: 3 Neurons: 2 2 1 Weights: 0.5 -1.0 2.0 0.25 1.5 -0.75 Biases: 0.1 -0.2 0.3"
TEXT = "\n".join(BY_HAND.split()) + "\n"


@pytest.mark.parametrize(("name", "f"), [("Sigmoid", lambda a: 1 / (1 + math.exp(-a))), ("Hypertan", math.tanh)])
def test_a_network_written_by_hand_gives_the_outputs_worked_out_by_hand(name, f, tmp_path):
    text = TEXT.replace("Sigmoid", name)
    (tmp_path / "net.txt").write_text(text)
    network = Project().import_nnet(tmp_path / "net.txt").network
    expected = f(1.5 * f(0.5 * 0.2 + 2 * 3 + 0.1) - 0.75 * f(-1 * 0.2 + 0.25 * 3 - 0.2) + 0.3)
    assert predict(network, pd.DataFrame({"x1": [0.2], "x2": [3.0]})).values(0) == pytest.approx([expected], abs=1e-12)
    assert nnet.exported(network) == text


def test_a_file_saved_on_windows_with_decimal_commas_reads_the_same(tmp_path):
    (tmp_path / "net.txt").write_bytes(("\ufeff" + TEXT.replace(".", ",").replace("\n", " \r\n\r\n")).encode())
    assert nnet.exported(Project().import_nnet(tmp_path / "net.txt").network) == TEXT


@pytest.mark.parametrize("activation", ["logistic", "bipolar", "tanh"])
def test_the_slope_and_the_scaling_of_inputs_go_into_the_weights(activation):
    study = trained(sample("iris.csv"), ["species"], "backprop", layers=(3, 2), activation=activation, slope=1.5)
    patterns = study.frame.drop(columns="species").assign(p=0.0, q=0.0, r=0.0)
    again = nnet.imported(nnet.exported(study.network), patterns)
    np.testing.assert_allclose(predict(again, patterns).signals, study.test().prediction.signals, atol=1e-12)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Sigmoid", "Relu", "Sigmoid or Hypertan"),
        ("Biases:", "", "Biases"),
        ("0.25\n", "", "should be 6 numbers, not 5"),
        ("0.25", "nan", "nan"),
        ("Layers:\n3", "Layers:\n4", "should be 4"),
        ("Neurons:\n2", "Neurons:\n2.5", "2.5"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(UserError, match=cause):
        nnet.parse(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("kind", "target", "inputs", "cause"),
    [
        ("gaussian", "grade", ["a"], "only a classic"),
        ("backprop", "amount", ["a"], "scale"),
        ("backprop", "grade", ["soil"], "soil"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(kind, target, inputs, cause):
    with pytest.raises(UserError, match=cause):
        nnet.exported(trained(mixed(), [target], kind, inputs).network)


def test_the_commands_import_train_on_patterns_and_export(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "net.txt").write_text(TEXT)
    (tmp_path / "or.txt").write_text("0 0  0\n0 1  1\n1 0  1\n1 1  1\n")
    (tmp_path / "wide.txt").write_text("0 0 0 0\n0 1 1 1\n")
    for command in ("import net.txt -o p.npro", "info p.npro", "export p.npro --format nnet -o out.txt"):
        assert main(command.split()) == 0
    assert (tmp_path / "out.txt").read_text() == TEXT
    assert main(["import", "net.txt", "or.txt", "-o", "p.npro"]) == main(["change", "p.npro", "train"]) == 0
    assert Project.open("p.npro").study().facts()["solved"] == 4
    assert main(["import", "net.txt", "wide.txt", "-o", "q.npro"]) == 2
    assert "4 fields" in capsys.readouterr().err
