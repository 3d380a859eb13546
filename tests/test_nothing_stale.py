"""Scores, rules and names stay with the network that they belong to, and a shared copy tells nothing more."""

import runpy
import zipfile

import numpy as np
import pandas as pd
import pytest

from neuropro import Layers, Project, RowPlan, Training, Windows, export_network, from_frame, read_table
from neuropro.cli import main
from neuropro.engine.series import Term, terms_in, window_table
from tests.making import design_for, frame_of, mixed

QUICK = {"structure": Layers((3,)), "training": Training("bfgs", max_cycles=40)}


def trained(frame, target, **choices):
    project = Project()
    project.add_table(from_frame(frame), "own")
    project.run("create", design=design_for(frame, target, **QUICK | choices))
    project.run("train")
    return project


def basis(project):
    return project.study().assessment.grades[0].basis


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [("reinitialize", {}), ("afresh", {}), ("shake", {}), ("grow", {}), ("set_weight", {"index": 0, "value": 0.9})],
)
def test_a_score_belongs_to_the_network_that_earned_it(operation, arguments, tmp_path, capsys):
    project = trained(mixed(60)[["a", "b", "grade"]], "grade")
    project.run("cross_validate")
    project.run("name_syndrome", key=project.study().network.formula.levels[0].lines[0].key, name="Damp")
    assert basis(project) == "cross"
    project.run(operation, **arguments)
    assert basis(project) == "training"
    project.run("cross_validate")
    project.save(tmp_path / "p.npro")
    assert main(["test", str(tmp_path / "p.npro")]) == 0
    assert "by cross-validation" not in capsys.readouterr().out
    project.run("train")
    project.run("cross_validate")
    assert basis(project) == "cross"


def test_replaced_values_are_replaced_everywhere(tmp_path):
    frame = mixed(60)[["a", "soil", "amount"]].copy()
    frame.loc[::10, "a"], frame.loc[1::10, "soil"] = 999, "SILT"
    project = Project()
    project.add_table(from_frame(frame), "own")
    project.edit_table("own", "replace_value", 0, "999", "")
    project.run("create", design=design_for(project.table("own").frame, **QUICK))
    project.run("train")
    project.edit_table("own", "replace_value", 1, "silt", "loam")  # after training
    project.edit_table("own", "rename_column", 0, "dose")
    project.save(tmp_path / "copy.npro", data=False)
    copy = Project.open(tmp_path / "copy.npro").study()
    given = pd.DataFrame({"dose": [999, 0.5], "soil": ["sand", "Silt"]})
    meant = pd.DataFrame({"dose": [np.nan, 0.5], "soil": ["sand", "loam"]})
    expected = project.study().predict(from_frame(meant)).values(0)
    for study in (project.study(), copy):
        assert study.predict(from_frame(given)).values(0) == pytest.approx(expected)
        assert study.test(from_frame(given)).prediction.values(0) == pytest.approx(expected)
        export_network(study, tmp_path / "model.py")
        predict = runpy.run_path(str(tmp_path / "model.py"))["predict"]
        assert [predict(row)["amount"] for row in given.to_dict("records")] == pytest.approx(expected)


@pytest.mark.parametrize("made_by", ["find", "simplify"])
def test_a_copy_without_data_holds_only_the_name_of_an_unused_column(made_by, tmp_path):
    random = np.random.default_rng(0)
    age, income = random.uniform(20, 80, 150).round(), random.uniform(1e3, 1e4, 150).round()
    income[:20], remark = 987654, random.choice(["PRIVATE ONE", "PRIVATE TWO", "PRIVATE WORD"], 150)
    frame = frame_of({"age": age, "income": income, "remark": remark, "y": 2 * age + random.normal(size=150)})
    project = trained(frame, "y")
    project.edit_table("own", "replace_value", 2, "PRIVATE WORD", "PRIVATE TWO")
    project.run("simplify", steps=["inputs"])
    if made_by == "find":
        project.run("find", design=design_for(project.table("own").frame))
        project.delete_network("Network")
    assert project.study().facts()["inputs"] == ["age"]
    project.save(tmp_path / "copy.npro", data=False)
    with zipfile.ZipFile(tmp_path / "copy.npro") as archive:
        text = archive.read("project.json").decode()
    assert "PRIVATE" not in text and "987654" not in text and f"{income.min():.0f}.0" not in text
    copy = Project.open(tmp_path / "copy.npro").study()
    assert np.array_equal(copy.predict(from_frame(frame)).signals, project.study().predict(from_frame(frame)).signals)
    assert copy.network.formula == project.study().network.formula


def test_predict_keeps_earlier_answers(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    trained(mixed(30)[["a", "amount"]], "amount").save("p.npro")
    pd.DataFrame({"a": [0.1, 0.2], "Amount_Predicted": [1.0, 2.0]}).to_csv("new.csv", index=False)
    assert main(["predict", "p.npro", "new.csv", "-o", "out.csv"]) == 0
    assert "amount_predicted_2" in capsys.readouterr().err
    written = read_table("out.csv")
    assert written["Amount_Predicted"].tolist() == [1, 2] and written["amount_predicted_2"].between(30, 50).all()


@pytest.mark.parametrize("table", ["own", "later"])
@pytest.mark.parametrize("column", [0, 2])
def test_a_hold_out_table_follows_a_renamed_column(table, column):
    project, columns = Project(), ["a", "b", "grade"]
    project.add_table(from_frame(mixed(60)[columns]), "own")
    project.add_table(from_frame(mixed(40, seed=1)[columns]), "later")
    project.add_table(from_frame(mixed(10)[columns]), "unrelated")
    rows = RowPlan(holdout=0.0, holdout_table="later")
    project.run("create", design=design_for(project.table("own").frame, rows=rows, **QUICK))
    score = project.run("train").assessment.grades[0].score
    project.edit_table(table, "rename_column", column, "other")
    assert (basis(project), project.study().assessment.grades[0].score) == ("holdout", score)
    assert ["other" in each.frame for each in project.tables.values()] == [True, True, False]
    project.undo()
    assert all(list(each.frame) == columns for each in project.tables.values())


def wandering():
    return frame_of({"v": (100 + np.random.default_rng(0).normal(size=150).cumsum()).round(2)})


@pytest.mark.parametrize(
    "windows",
    [Windows(3), Windows(3, horizon=4), Windows(3, changes=True, horizon=2), Windows(3, horizon=2, target="turn")],
)
def test_renamed_windows_are_known_by_their_values(windows):
    frame = window_table(wandering(), "v", windows)
    names = {frame.columns[-1]: "later", frame.columns[-2]: "now"}
    renamed = frame.rename(columns=names).assign(noise=np.arange(len(frame)) % 7.0).sample(frac=1, random_state=0)
    assert terms_in(renamed) == {names.get(name, name): term for name in frame if (term := Term.of(name))}


def test_a_series_stays_one_when_its_output_is_renamed():
    project = Project()
    table = project.make_windows(project.add_table(from_frame(wandering())), "v", Windows(3))

    def study():
        project.run("create", table=table, design=design_for(project.table(table).frame, **QUICK))
        return project.run("train")

    first = study()
    project.edit_table(table, "rename_column", 3, "tomorrow")
    for later in (project.study(), study()):
        assert later.network.design.rows == first.network.design.rows
        assert later.assessment.grades[0].score == first.assessment.grades[0].score
        assert np.array_equal(later.forecast(3).future, first.forecast(3).future)
