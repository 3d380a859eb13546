import json
import re
import signal
import subprocess
import sys
from itertools import islice

import numpy as np
import pandas as pd
import pytest

import neuropro
from neuropro import Project, tables
from neuropro.cli import main
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.simplify import STEPS
from neuropro.project import Job
from neuropro.project.exporting import FORMATS
from tests.making import mixed


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tables.write(mixed().round(4), "field.dbf")
    mixed().to_csv("field.csv", index=False)

    def run(command, *more, status=0):
        assert main([*command.split(), *more]) == status, capsys.readouterr().err
        run.out, run.err = capsys.readouterr()
        return json.loads(run.out) if "--json" in command else run.out

    return run


def test_the_main_job(run, tmp_path):
    first = run("train field.dbf --target grade --inputs a,b,soil,spare --json -o p.npro")
    assert (first["neurons"], first["weights"], first["rows"], first["scores"]["grade"]["basis"]) == (
        30,
        333,
        102,
        "holdout",
    )
    second = run("simplify p.npro inputs neurons synapses --json")
    assert second["weights"] < first["weights"] / 5
    assert run("info p.npro --json").items() >= {name: second[name] for name in ("inputs", "weights", "solved")}.items()
    assert run("significance p.npro --json")["a"] == 1
    assert "Hold-out" in run("test p.npro -o rows.csv")
    assert len(neuropro.read_table("rows.csv")) == 160
    run("verbalize p.npro -o formula.txt")
    assert (tmp_path / "formula.txt").read_text("utf-8") == run("verbalize p.npro")
    assert "Синдромы 1-го уровня" in run("verbalize p.npro --lang ru")


def test_predictions_are_written_in_full(run):
    run("train field.csv --target amount --target grade --layers 4 --optimizer lm --tolerance 2 -o p.npro")
    run("predict p.npro field.csv -o out.csv")
    written, network = pd.read_csv("out.csv"), Project.open("p.npro").study().network
    assert network.limits == [2, 0.4]
    assert list(written)[-4:] == ["amount_predicted", "amount_low", "amount_high", "grade_predicted"]
    assert np.array_equal(written.amount_predicted, predict(network, mixed()).values(0))


def test_find_and_several_networks_in_a_project(run):
    found = run("find field.csv --target amount --max-weights 8 --rising a --network small --json -o p.npro")
    assert found["weights"] <= 8
    run("train p.npro --target grade --classic --layers 3,2 --network big -o p.npro")
    assert run("change p.npro copy grow train --to wide --neurons 2 --json")["layers"] == [5, 2]
    run("change p.npro rename --to wider --name Syndrome1_1=Heat")
    assert "Heat = " in run("verbalize p.npro")
    run("change p.npro delete --network big")
    assert list(run("compare p.npro --json")) == ["small", "wider"]
    assert run("change p.npro --network small --weights 2 --json")["weights"] == 2
    assert "project.run('find', 'small'" in run("history p.npro")


def test_names_with_commas_and_small_tables(run):
    mixed(40).rename(columns={"a": "Масса, кг"}).to_csv("ru.csv", index=False, sep=";", decimal=",", encoding="cp1251")
    assert run("train ru.csv --target GRADE -o p.npro --json --inputs", "Масса, кг,b")["inputs"] == ["Масса, кг", "b"]
    assert "cross-validation" in run("test p.npro")
    assert "Gaps" in run("check ru.csv --target grade")
    run("convert ru.csv ru.xlsx")
    assert run("info ru.xlsx --json")["rows"] == 40


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train none.csv --target y -o p.npro", "none.csv"),
        ("train empty.csv --target y -o p.npro", "empty.csv"),
        ("train junk.dbf --target y -o p.npro", "junk.dbf"),
        ("train field.csv --target gradee -o p.npro", "gradee"),
        ("train field.csv --target grade --inputs a,z -o p.npro", "“z”"),
        ("train field.csv --target grade --layers 500 -o p.npro", "500"),
        ("train field.csv --target grade --optimizer adam -o p.npro", "adam"),
        ("train field.csv --target amount --tolerance much -o p.npro", "much"),
        ("train field.csv --target grade --holdout 1 -o p.npro", "Hold-out"),
        ("train field.csv --target grade -o field.csv", "field.csv"),
        ("train field.csv --target grade -o no/p.npro", "folder"),
        ("train field.csv -o p.npro", "output"),
        ("test field.csv", "not a NeuroPro project"),
        ("none.csv", "none.csv"),
    ],
)
def test_a_users_error_is_one_line(run, tmp_path, command, cause):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "junk.dbf").write_bytes(bytes(range(256)))
    assert run(command, status=2) == ""
    assert cause in run.err
    assert run.err.count("\n") == 1
    assert not (tmp_path / "p.npro").exists()


def test_ctrl_c_keeps_the_best_network_so_far(run, monkeypatch):
    reports = Job.__iter__

    def interrupted(job):
        yield from islice(reports(job), 3)
        if job.operation == "train":
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Job, "__iter__", interrupted)
    facts = run("train field.csv --target amount --classic --tolerance 0 --json -o p.npro")
    assert (facts["outcome"], facts["cycles"]) == ("stopped", 9)
    assert Project.open("p.npro").study().facts()["cycles"] == 9


@pytest.mark.parametrize("command", ["--help", "info p.npro", "info field.dbf"])
def test_help_and_info_load_neither_the_compiler_nor_qt(run, command):
    run("train field.csv --target grade --layers 2 -o p.npro")
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "neuropro", *command.split()], capture_output=True, check=True
    )
    assert b"neuropro.cli" in result.stderr
    assert not any(name in result.stderr for name in (b"llvmlite", b"PySide6"))
    assert (b"pandas" in result.stderr) == (command != "--help")


@pytest.mark.parametrize(("command", "names"), [("export", FORMATS), ("simplify", STEPS)], ids=["formats", "steps"])
def test_help_lists_every_choice(capsys, command, names):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(names) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


def test_a_locale_that_is_not_installed_does_no_harm(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_YY.UTF-8")
    run("convert field.csv out.csv --excel")
    assert len(neuropro.read_table("out.csv")) == 160


def test_a_messy_register(run, tmp_path):
    random = np.random.default_rng(0)
    level, age = random.lognormal(size=400).round(2), random.integers(20, 70, 400)
    ill = level > np.quantile(level, 0.9)
    register = {
        "card": [f"{at:04}" for at in range(400)],
        "age": np.where(np.arange(400) % 50, age, 99),
        "level": np.where(level < 0.5, "<0.5", level.astype(str)),
        "days": ill * random.integers(3, 9, 400),
        "note": ["=1+1", *[""] * 399],
        "state": np.where(ill, "ill", "well"),
    }
    pd.DataFrame(register).to_csv("register.csv", index=False)
    assert "is not a number" in run("info register.csv")
    run("train register.csv --target state -o p.npro", status=2)
    assert '--replace "level:<0.5=0.5"' in run.err
    said = run("train register.csv --target state --replace level:<0.5=0.5 -o p.npro")
    assert "“days” alone all but gives" in said and "count as gaps: 99" in said
    assert "it finds 8 of the 8 rows with “ill”" in said
    assert "count as gaps" not in run("train register.csv --target state --inputs age,days --replace age:99= -o q.npro")
    run("change p.npro reload")

    run("predict p.npro register.csv --excel -o out.csv")
    assert "“<0.5” is read as “0.5”" in run.err and "<0.5" in (tmp_path / "out.csv").read_text("utf-8")
    first = (tmp_path / "out.csv").read_text("utf-8").splitlines()[1].split(",")
    assert (first[0], first[4]) == ("'0000", "'=1+1")
