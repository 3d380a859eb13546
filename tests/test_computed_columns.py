"""Computed columns, filters and captions go wherever their network goes."""

import numpy as np
import pandas as pd
import pytest

from neuropro import Project, ReadOptions, UserError, choose_fields, from_frame, tables
from neuropro.cli import main
from neuropro.engine.design import Design, Layers
from neuropro.formula import Caption
from neuropro.project.history import script
from tests.export.executors import EXECUTORS, check_export

COMPUTED = {
    "metres": "height / 100",
    "bmi": "weight / metres^2",
    "risky": 'IF(habit = "smokes" and age > 50; 1; 0)',
    "group": 'IF(age < 40; "young"; "old")',
    "dose": "sex * 2",
}
INPUTS = ["bmi", "risky", "group", "age", "sex", "dose"]


def patients(rows=120, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "weight": random.uniform(50, 110, rows).round(1),
            "height": random.uniform(150, 195, rows).round(),
            "age": random.uniform(10, 80, rows).round(),
            "sex": random.integers(1, 3, rows).astype(float),
            "habit": random.choice(["smokes", "never", "quit"], rows),
            "secret": random.uniform(1e6, 2e6, rows).round(),
        }
    )
    return frame.assign(pressure=(80 + 2e4 * frame.weight / frame.height**2 + frame.age / 4).round(1))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("computed")
    patients().to_csv(folder / "patients.csv", index=False)
    options = ReadOptions(
        compute={**COMPUTED, "unused": "secret / 2"},
        where="age >= 18",
        labels={"weight": "Body weight", "pressure": "Blood pressure", "secret": "PRIVATE"},
        units={"weight": "kg", "pressure": "mmHg"},
        codes={"sex": {"1": "male", "2": "female"}},
        replace={"height": {"999": ""}},
    )
    project = Project()
    frame = project.table(project.open_table(folder / "patients.csv", options)).frame
    inputs, outputs, _ = choose_fields(frame, ["pressure"], INPUTS, classes=["sex"])
    project.run("create", design=Design(inputs, outputs, structure=Layers((2,))))
    project.run("train")
    project.save(folder / "p.npro")
    return folder / "p.npro"


def awkward():
    frame = patients(12, seed=1).drop(columns=["secret", "pressure"])
    frame.loc[0, "weight"] = frame.loc[1, "age"] = frame.loc[2, "habit"] = None
    frame.loc[3, "height"], frame.loc[4, "height"], frame.loc[5, "age"] = 0, 999, 5
    return frame


def answers(study, frame):
    return study.predict(from_frame(frame)).values(0)


def test_a_new_table_needs_only_the_raw_fields(saved):
    study = Project.open(saved).study()
    raw = study.frame[["weight", "height", "age", "sex", "habit"]]
    own = study.test().outputs[0].predicted
    np.testing.assert_array_equal(answers(study, raw), own)
    np.testing.assert_array_equal(answers(study, raw.assign(bmi=0.0)), own)
    np.testing.assert_array_equal(answers(study, study.frame[INPUTS]), own)
    np.testing.assert_array_equal(answers(study, raw.assign(sex=raw.sex.map({1: "male", 2: "Female"}))), own)
    with pytest.raises(UserError, match=r"needs: height\.$"):
        answers(study, raw.drop(columns="height"))


def test_the_formula_asks_for_raw_fields_and_shows_their_captions(saved):
    formula = Project.open(saved).study().network.formula
    assert {field.name for field in formula.asked} == {"weight", "height", "age", "sex", "habit"}
    assert (formula.where, formula.caption("weight")) == ("age >= 18", Caption("Body weight", "kg"))
    assert formula.caption("sex").meaning("2") == "female"
    assert "height / 100" in Project.open(saved).study().verbalize()


@pytest.mark.parametrize("export", [name for name in EXECUTORS if not name.startswith("verbal")])
def test_every_export_computes_as_the_project_does(saved, tmp_path, export):
    check_export(export, Project.open(saved).study(), awkward(), tmp_path)


def test_scores_are_of_the_filtered_rows_and_every_row_gets_an_answer(saved):
    study, frame = Project.open(saved).study(), patients(40, seed=2)
    young = int((frame.age < 18).sum())
    testing, prediction = study.test(from_frame(frame)), study.predict(from_frame(frame))
    assert (len(testing.frame), prediction.answered.sum()) == (40 - young, 40) and young
    assert all(f": {young}." in notes[0] for notes in (testing.prediction.notes, prediction.notes))


def test_the_network_keeps_what_it_learned_from_and_follows_names_and_captions(saved):
    project, frame = Project.open(saved), awkward()
    before = answers(project.study(), frame)
    project.edit_table("patients", "compute_column", "bmi", "weight / metres")
    project.edit_table("patients", "rename_column", 0, "Mass, kg")
    project.edit_table("patients", "describe_column", 1, "Stature", "cm")
    frame = frame.rename(columns={"weight": "Mass, kg"})
    np.testing.assert_array_equal(answers(project.study(), frame), before)
    assert project.study().data_changed and project.study().network.formula.caption("height").unit == "cm"
    project.reload_table("patients")
    assert project.run("train").network.legend.computed["bmi"] == "[Mass, kg] / metres"


def test_a_copy_without_data_and_a_history_script(saved, tmp_path):
    project = Project.open(saved)
    project.save(tmp_path / "copy.npro", data=False)
    copy, replayed = Project.open(tmp_path / "copy.npro").study(), {"__name__": "script"}
    exec(script(project.contents.history), replayed)
    for other in (copy, replayed["project"].study()):
        np.testing.assert_array_equal(answers(other, awkward()), answers(project.study(), awkward()))
    assert "secret" not in repr(copy.network.legend) and "PRIVATE" not in repr(copy.network.legend)


def test_another_unit_in_a_new_table_is_named(saved):
    table = tables.read_text("weight,height,age,sex,habit\n150.5 lb,170,40,1,never\n")
    assert "weight is in “lb” here" in Project.open(saved).study().predict(table).notes[0]


def test_plots_show_labels_and_units(saved):
    axes = [plot.x.label for plot in Project.open(saved).study().test().outputs[0].plots()]
    assert any(label.startswith("Blood pressure, mmHg") for label in axes)


def test_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    patients().to_csv("t.csv", index=False)
    awkward().to_csv("new.csv", index=False)
    flags = ["--compute", "bmi=weight/(height/100)^2", "--compute", "high=pressure>=140", "--where", "age >= 18"]
    assert (
        main(["train", "t.csv", "--target", "high", "--layers", "2", *flags, "--unit", "age=years", "-o", "p.npro"])
        == 0
    )
    project = Project.open("p.npro")
    assert "pressure" not in [field.name for field in project.study().network.design.inputs]
    assert project.study().frame.age.min() >= 18
    flags = ["--compute", "x=ln(weight)", "--inputs", "x,bmi", "--label", "x=Log", "--where", "age>30"]
    assert main(["train", "p.npro", "--target", "pressure", "--layers", "2", *flags, "-o", "p.npro"]) == 0
    assert main(["predict", "p.npro", "new.csv", "-o", "out.csv"]) == 0
    assert pd.read_csv("out.csv")["pressure_predicted"].count() >= 11
    capsys.readouterr()
    assert main(["info", "t.csv", "--compute", "bmi=wieght/2"]) == 2
    assert "Did you mean “weight”? See character 1" in capsys.readouterr().err
