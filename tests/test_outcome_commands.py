"""Follow-up times, ordered levels, weights and bounds on the command line."""

import json

import pandas as pd
import pytest

from neuropro import cli
from tests.engine.test_survival_and_levels import cohort


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cohort(200).assign(visits=2).to_csv("t.csv", index=False)

    def run(line):
        assert not cli.main(line.split())
        return capsys.readouterr().out

    return run


def test_the_risk_is_by_the_time_that_is_asked_for(run):
    facts = json.loads(run("find t.csv --target died --time months --inputs age,marker --holdout 0.3 --json -o p.npro"))
    assert facts["scores"]["died"]["value"] > 0.65
    run("predict p.npro t.csv --at 6 -o soon.csv")
    run("predict p.npro t.csv --at 48 -o late.csv")
    assert (pd.read_csv("soon.csv").died_probability < pd.read_csv("late.csv").died_probability).all()


def test_each_level_has_a_probability(run):
    run("train t.csv --target stage --ordered I,II,III,IV --inputs age,marker --layers 2 -o p.npro")
    run("predict p.npro t.csv -o out.csv")
    chances = pd.read_csv("out.csv").filter(like="stage_probability_")
    assert chances.shape[1] == 4 and chances.sum(axis=1).tolist() == pytest.approx([1] * 200)


def test_weights_are_no_input_and_bounds_hold(run):
    facts = json.loads(run("train t.csv --target age --weights visits --bounds age=55:62 --layers 2 --json -o p.npro"))
    assert "visits" not in facts["inputs"]
    run("predict p.npro t.csv -o out.csv")
    answers = pd.read_csv("out.csv")
    assert (answers.age_low.min(), answers.age_high.max()) == (55, 62)
