"""A model of risk on the command line."""

import shutil

import pytest
from sklearn.metrics import roc_auc_score

from neuropro import Project, read_table
from neuropro.locations import SAMPLES
from tests.test_cli import run  # noqa: F401

FIND = "find patients.csv --target complication --holdout 0.25 -o p.npro"


@pytest.fixture(autouse=True)
def patients(run, tmp_path):  # noqa: F811
    for name in ("patients.csv", "patients_elsewhere.csv"):
        shutil.copy(SAMPLES / name, tmp_path)


def test_from_a_table_to_a_tested_card(run):  # noqa: F811
    score = run(f"{FIND} --form points --max-conditions 4 --json")["scores"]["complication"]
    assert 0.5 < score["auc_low"] < score["auc"] < score["auc_high"] < 1
    assert score["value"] * score["rows"] == pytest.approx(round(score["value"] * score["rows"]))  # an accuracy
    assert "surgery: emergency" in run("verbalize p.npro")
    run("change p.npro --cutoff 0.2")
    run("predict p.npro patients_elsewhere.csv -o out.csv")
    rows = read_table("out.csv")
    assert ((rows.complication_predicted == "yes") == (rows.complication_probability > 0.2)).all()

    run("test p.npro patients_elsewhere.csv --no-keep -o rows.csv")
    assert not Project.open("p.npro").study().external_tables
    saved = read_table("rows.csv")
    assert saved.iloc[:, :10].equals(rows.iloc[:, :10])
    assert not any("Statistics" in name for name in saved)
    run("test p.npro patients_elsewhere.csv")
    report = run("risk p.npro --json")
    (external,) = (test for test in report["tests"] if "elsewhere" in test["rows"])
    assert external["auc"] == pytest.approx(roc_auc_score(rows.complication == "yes", rows.complication_probability))
    assert external["true_positives"] == ((rows.complication == "yes") & (rows.complication_predicted == "yes")).sum()
    assert len(report["ratios"]) == 9
    text = run("risk p.npro --cutoff 0.1")
    assert all(
        words in text for words in ("Calibration slope", "cut-off of 10.0%", "Odds ratio", "Total of the points")
    )


def test_the_event_can_be_named(run):  # noqa: F811
    text = run(f"{FIND} --form logistic --event NO")
    assert "risk of “no”" in text
    assert not any(word in text.lower() for word in ("syndrome", "significance", "reliability", "synapse"))
    run(f"{FIND} --event maybe", status=2)
    assert "no state “maybe”" in run.err
    run("find patients.csv --target age --cutoff 0.2 -o q.npro", status=2)
