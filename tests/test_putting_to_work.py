"""Best inputs, surfaces, forecasts and the flag for unlikely cases, from the command line and from Python."""

import json

import numpy as np
import pandas as pd
import pytest

import neuropro
from neuropro import cli, formula
from neuropro.locations import SAMPLES
from tests.export.browser import answers_for, opened


def mixes(count=200):
    """Water goes with cement, and strength with their ratio. The colour plays no part."""
    random = np.random.default_rng(0)
    cement = random.uniform(200, 500, count).round(1)
    water = (cement * random.uniform(0.35, 0.7, count)).round(1)
    age, colour = random.uniform(3, 60, count).round(1), random.uniform(0, 1, count).round(2)
    strength = 90 - 110 * water / cement + 0.3 * age + random.normal(0, 0.5, count)
    return pd.DataFrame({"cement": cement, "water": water, "age": age, "colour": colour, "strength": strength})


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    path = tmp_path_factory.mktemp("mixes") / "plain.npro"
    neuropro.write_table(mixes(), path.with_name("mixes.csv"))
    words = ["--target", "strength", "--layers", "4", "--tolerance", "2%", "-o", str(path)]
    assert cli.main(["train", str(path.with_name("mixes.csv")), "--inputs", "cement,water,age", *words]) == 0
    return path


@pytest.fixture(scope="module")
def ratio(plain):
    """The network reads the ratio and the age alone."""
    path = plain.with_name("ratio.npro")
    words = ["--compute", "wc=water/cement", "--inputs", "wc,age", "--layers", "2", "--tolerance", "2%"]
    assert cli.main(["train", str(path.with_name("mixes.csv")), "--target", "strength", *words, "-o", str(path)]) == 0
    return path


def run(capsys, *words):
    capsys.readouterr()
    status = cli.main([str(word) for word in words])
    return status, *capsys.readouterr()


def test_the_cheapest_mix(plain, capsys, tmp_path):
    aim = ("optimize", plain, "--minimize", "cement + age", "--require", "strength >= 45", "--limit", "age=7..28")
    status, out, _ = run(capsys, *aim, "--json", "-o", tmp_path / "best.csv")
    best = json.loads(out)
    assert status == 0 and best["outputs"]["strength"] >= 45 and 7 <= best["inputs"]["age"] <= 28
    assert best["inputs"]["cement"] < 215 and 0.3 < best["inputs"]["water"] / best["inputs"]["cement"] < 0.5
    assert len(best["answers"]) == len(pd.read_csv(tmp_path / "best.csv")) == 3
    assert "Answer 3" in run(capsys, *aim)[1]
    for wrong in (("--fix", "age"), ("--limit", "age=7"), ("--require", "strength > 500"), ("--require", "sand > 1")):
        status, out, error = run(capsys, *aim, *wrong)
        assert (status, out, error.count("\n")) == (2, "", 1)


def test_the_user_sets_water_and_cement_and_not_their_ratio(ratio):
    study = neuropro.Project.open(ratio).study()
    assert {code.name for code in study.space.asked} == {"cement", "water", "age"}
    best = study.optimize(minimize="cement", require="strength >= 45", fix={"age": 28}, limits={"wc": (0.4, None)}).best
    assert best.inputs["wc"] == pytest.approx(best.inputs["water"] / best.inputs["cement"]) and best.inputs["wc"] >= 0.4
    assert study.what_if(best.inputs).answer(0) == pytest.approx(best.outputs["strength"])
    strongest = study.optimize(maximize="strength").best
    assert strongest.inputs["wc"] == pytest.approx(0.35, abs=0.01) and not strongest.remote
    case = study.what_if({"cement": 480, "water": 90})
    assert case.flags() == dict.fromkeys(("cement", "water"), "wc: outside the training range")
    shares = case.contributions(0)
    assert shares.own == pytest.approx(case.answer(0)) and shares.shares["water"] > 0
    grid = study.surface("cement", "water", {"age": 28}).table()
    expected = study.predict(neuropro.from_frame(grid[["cement", "water"]].assign(age=28))).values(0)
    assert grid["strength"].to_numpy() == pytest.approx(expected)
    with pytest.raises(neuropro.UserError, match="is computed"):
        study.what_if({"wc": 0.5})


def test_an_unlikely_combination_is_flagged_everywhere(plain, capsys, tmp_path):
    cases = pd.DataFrame({"cement": [350, 480, 900], "water": [180, 95, 100], "age": 28})
    cases.to_csv(tmp_path / "cases.csv", index=False)
    notes = run(capsys, "predict", plain, tmp_path / "cases.csv", "-o", tmp_path / "out.csv")[2]
    assert "far from the data as a combination: 1 (2)" in notes
    study = neuropro.Project.open(plain).study()
    assert [study.what_if(case).far for case in cases.to_dict("records")] == [False, True, False]
    assert (formula.evaluate(study.calculator.remoteness, cases[:2]) > 1).tolist() == [False, True]


def test_the_web_calculator_flags_it_without_the_rows(plain, tmp_path):
    neuropro.export_network(neuropro.Project.open(plain).study(), tmp_path / "mix.html", "web")
    with opened(tmp_path / "mix.html") as page:
        for row, far in ((["350", "180", "28"], False), (["480", "95", "28"], True)):
            answers_for(page, [row])
            assert ("far from" in page.locator("#answers").inner_text()) == far


def test_a_surface_as_a_picture_or_a_table(plain, capsys, tmp_path):
    assert run(capsys, "surface", plain, "-o", tmp_path / "s.svg")[0] == 0
    assert "No data here" in (tmp_path / "s.svg").read_text("utf-8")
    assert run(capsys, "surface", plain, "age", "water", "--fix", "cement=300,5", "-o", tmp_path / "s.csv")[0] == 0
    assert list(pd.read_csv(tmp_path / "s.csv")) == ["age", "water", "strength"]


def test_a_forecast_from_a_table(capsys, tmp_path):
    words = ("forecast", SAMPLES / "sales.csv", "--column", "sales", "--steps", 6)
    status, out, _ = run(capsys, *words, "-o", tmp_path / "out.csv", "--plot", tmp_path / "out.png")
    table = pd.read_csv(tmp_path / "out.csv")
    assert status == 0 and "sales(t) = " in out and "beats “the same month last year”" in out
    assert list(table) == ["month", "sales_predicted", "sales_low", "sales_high"] and table["month"][0] == "2025-01-01"
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(run(capsys, *words, "--json")[1])["forecast"] == pytest.approx(table["sales_predicted"].tolist())
    assert run(capsys, *words, "--plot", tmp_path / "out.doc")[0] == 2
    assert run(capsys, *words, "--report", tmp_path / "out.doc")[0] == 2
    assert run(capsys, *words, "--report", tmp_path / "out.html")[0] == 0
    page = (tmp_path / "out.html").read_text("utf-8")
    assert all(part in page for part in ("the same month last year", "<svg", "2025-06-01", "sales(t) = "))
    project = neuropro.Project()
    project.open_table(SAMPLES / "sales.csv")
    project.save(tmp_path / "sales.npro")
    assert run(capsys, "forecast", tmp_path / "sales.npro", *words[2:])[1] == out


@pytest.mark.parametrize(
    ("form", "target", "name"), [("equation", "strength", "strength"), ("points", "sound", "sound_yes")]
)
def test_equations_and_cards(form, target, name):
    frame = mixes().assign(sound=lambda rows: np.where(rows["strength"] > 42, "yes", "no"))
    project = neuropro.Project()
    table = project.add_table(neuropro.from_frame(frame[["cement", "water", "age", "colour", target]]))
    inputs, outputs, _ = neuropro.choose_fields(project.table(table).frame, [target])
    design = neuropro.Design(inputs, outputs, rows=neuropro.RowPlan(holdout=0.2))
    study = project.run("find", table=table, design=design, caps=neuropro.Caps(form=form))
    best = study.optimize(maximize=name, count=1).best
    assert set(best.inputs) == {"cement", "water", "age", "colour"}
    assert 90 - 110 * best.inputs["water"] / best.inputs["cement"] + 0.3 * best.inputs["age"] > 42
    assert np.isfinite(study.surface().values).all()
