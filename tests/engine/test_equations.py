"""An equation as a model: found or typed, scored, trained, simplified, saved and exported."""

import json
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import curve_fit

from neuropro import Caps, Project, tables
from neuropro.cli import main
from neuropro.engine.analysis.constants import constant_table, equation_lines
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Design, Field, RowPlan
from neuropro.engine.models.equation import Equation, equation_texts
from neuropro.engine.network import finish
from neuropro.engine.search import blank_network, search
from neuropro.errors import UserError
from neuropro.sklearn import NeuroProRegressor
from tests.export.executors import EXECUTORS, check_export
from tests.making import design_for, frame_of, sample

HELD_OUT = RowPlan(holdout=0.2)


def enzyme(rows=60, seed=0):
    random = np.random.default_rng(seed)
    dose, strain = np.exp(random.uniform(-3, 2, rows)), random.choice(["wild", "mutant", "hybrid"], rows)
    rate = (150 + 60 * (strain == "mutant")) * dose / (0.4 + dose) + 2 * random.normal(size=rows)
    return frame_of({"dose": dose, "strain": strain, "spare": random.normal(size=rows), "rate": rate})


def found(frame, *targets, **caps):
    project = Project()
    project.add_table(tables.from_frame(frame))
    project.run("find", design=design_for(frame, *targets, rows=HELD_OUT), caps=Caps(**caps))
    return project


@pytest.fixture(scope="module")
def beams():
    return found(sample("beams.csv"), "deflection_mm").study()


def test_the_beams_give_their_law_with_whole_exponents(beams):
    law = 'a * (load_N * length_mm^3 * (1 + b * (material = "titanium"))) / (width_mm * height_mm^3)'
    assert equation_lines(beams.network) == [f"deflection_mm = {law}"]
    assert beams.assessment.grades[0].score.value > 0.995
    assert {name for name, share in beams.significance().items() if share} == {*beams.facts()["inputs"]}


def test_every_form_and_the_linear_model_stand_on_one_curve(beams):
    points = beams.network.findings.points
    assert {(point.form, point.landmark) for point in points} >= {
        ("network", ""),
        ("equation", "law"),
        ("equation", "linear"),
    }
    assert [point.weights for point in points] == sorted(point.weights for point in points)


@pytest.mark.parametrize("name", EXECUTORS)
def test_every_export_answers_and_refuses_as_the_program_does(name, beams, tmp_path):
    frame = beams.frame.head(12).copy()
    frame.loc[frame.index[0], "width_mm"] = 0
    frame.loc[frame.index[1], ["load_N", "material"]] = None
    check_export(name, beams, frame, tmp_path)


def test_a_row_without_a_value_is_refused_by_name(beams):
    frame = beams.frame.head(3).assign(height_mm=[0.0, 1e-200, 45.0])
    prediction = predict(beams.network, frame)
    assert np.isfinite(prediction.values(0)).tolist() == [False, False, True]
    assert any("undefined" in note for note in prediction.notes)
    assert np.isfinite(prediction.signals).all()


@pytest.mark.parametrize(
    ("text", "function", "truth", "span"),
    [
        ("a*x/(b+x)", lambda x, a, b: a * x / (b + x), (212, 0.064), (0.02, 1.1)),
        ("y = a/(1+exp((m-x)/s))", lambda x, a, m, s: a / (1 + np.exp((m - x) / s)), (2e4, 1975, 12), (1900, 2020)),
        ("a*exp(-e/x)", lambda x, a, e: a * np.exp(-e / x), (3e7, 6200), (300, 400)),
        ("t*x^n/(k^n+x^n)", lambda x, t, n, k: t * x**n / (k**n + x**n), (90, 2.5, 4), (0, 12)),
        ("a*exp(-k*x)*cos(w*x)", lambda x, a, k, w: a * np.exp(-k * x) * np.cos(w * x), (5, 0.3, 4), (0, 6)),
        ("a+b*min(x, c)", lambda x, a, b, c: a + b * np.minimum(x, c), (20, 0.3, 90), (0, 200)),
    ],
)
def test_a_typed_equation_gets_scipys_constants_and_errors_without_starting_values(text, function, truth, span):
    x = np.linspace(*span, 50)
    y = function(x, *truth)
    y = y + 0.02 * y.std() * np.random.default_rng(0).normal(size=50)
    with np.errstate(all="ignore"):
        expected, covariance = curve_fit(function, x, y, truth)
    values, errors = np.array([*NeuroProRegressor(equation=text).fit(frame_of({"x": x}), y).constants_.values()]).T
    assert errors == pytest.approx(np.sqrt(covariance.diagonal()), rel=0.06)
    assert (np.abs(values - expected) < 0.3 * errors).all()


def test_errors_allow_for_rows_that_belong_together():
    random = np.random.default_rng(0)
    patient = np.arange(160) // 4
    age = random.uniform(20, 80, 40)[patient] + np.arange(160) % 4
    y = 100 + 0.5 * age + 5 * random.normal(size=40)[patient] + random.normal(size=160)
    frame = frame_of({"patient": patient, "age": age, "y": y})
    design = Design((Field("age"),), (Field("y"),), rows=RowPlan(holdout=0.0, group_by="patient"))
    dataset = Dataset.of(design, frame)
    network = finish(search(blank_network(dataset), dataset, Caps(equation="a + b*age"), curve=False))
    theirs = sm.OLS(y, sm.add_constant(age)).fit(cov_type="cluster", cov_kwds={"groups": patient})
    assert [constant.error for constant in network.model.constants] == pytest.approx(theirs.bse, rel=0.05)


def test_constants_that_the_rows_cannot_tell_apart_get_no_error():
    network = found(enzyme(), equation="a*b*dose/(k+dose)", form="equation").study().network
    assert [constant.error is None for constant in network.model.constants] == [True, True, False]
    assert constant_table(network)[1][2] == "—"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a*dose/(", "."),
        ("a*strain", "holds text"),
        ('a*(strain = "tame")', "No training row"),
        ("dose = a*rate", "on the left"),
        ("a + b", "none of the inputs"),
        ("a*dose; b*dose", "one equation for each"),
        ("a*ln(spare)", "no value on some"),
        ("floor(a*dose)", "cannot be fitted"),
    ],
)
def test_a_bad_equation_is_refused_with_its_cause(text, message):
    with pytest.raises(UserError, match=message):
        found(enzyme(), equation=text, form="equation")


def test_equations_part_at_semicolons_outside_brackets():
    assert equation_texts('y = min(a; x);\n z = b*[p;q]*(s = ";")') == ["y = min(a; x)", 'z = b*[p;q]*(s = ";")']


def test_a_typed_equation_is_simplified_trained_saved_and_undone(tmp_path):
    text = '(v + m*(strain="mutant") + h*(strain="hybrid"))*dose^n/(k+dose) + c*spare'
    project = found(enzyme(120), equation=text, form="equation")
    typed = project.study().network
    assert typed.findings.points[typed.findings.chosen].landmark == "typed"
    simpler = project.run("simplify", steps=["all"]).network
    assert simpler.model.values == pytest.approx({"v": 150, "m": 60, "k": 0.4}, rel=0.05)
    assert project.run("train").network.model.values == pytest.approx(simpler.model.values, rel=0.01)
    with pytest.raises(UserError, match="layered"):
        project.run("shake")
    project.save(tmp_path / "enzyme.npro")
    assert Project.open(tmp_path / "enzyme.npro").study().network.model == project.study().network.model
    project.undo()
    project.undo()
    assert project.study().network.model == typed.model


def test_several_outputs_get_an_equation_each():
    random = np.random.default_rng(0)
    a, b = random.uniform(1, 4, (2, 100))
    noise = 1 + 0.01 * random.normal(size=(2, 100))
    frame = frame_of({"u": a, "r": b, "current": a / b * noise[0], "power": a**2 / b * noise[1]})
    network = found(frame, "current", "power", form="equation").study().network
    assert equation_lines(network) == ["current = u / r", "power = u^2 / r"]


def test_directions_and_caps_hold_for_every_equation():
    frame = enzyme(100).assign(rate=lambda rows: rows.rate - 3 * rows.dose**2)
    design = design_for(frame, rows=HELD_OUT)
    design = replace(design, inputs=tuple(replace(f, direction=1) if f.name == "dose" else f for f in design.inputs))
    project = Project()
    project.add_table(tables.from_frame(frame))
    network = project.run("find", design=design, caps=Caps(4, 1, "equation")).network
    sweep = frame.iloc[[0] * 50].assign(dose=np.linspace(0.01, 20, 50))
    for point in network.findings.points:
        assert isinstance(point.model, Equation)
        assert point.weights <= 4
        assert len(network.at(point).used_inputs) == 1
        assert (np.diff(predict(network.at(point), sweep).values(0)) >= 0).all()


def test_the_result_does_not_depend_on_the_cores(monkeypatch):
    models = []
    for threads in "12":
        monkeypatch.setenv("NEUROPRO_THREADS", threads)
        models.append([point.model for point in found(enzyme(), form="equation").study().network.findings.points])
    assert models[0] == models[1]


def test_the_command_line_takes_a_form_and_an_equation(tmp_path, capsys):
    enzyme(30).to_csv(tmp_path / "enzyme.csv", index=False)
    command = ["find", str(tmp_path / "enzyme.csv"), "--target", "rate", "--holdout", "0.2", "--form", "equation"]
    assert not main([*command, "--equation", "top*dose/(half+dose)", "--json", "-o", str(tmp_path / "enzyme.npro")])
    facts = json.loads(capsys.readouterr().out)
    assert (facts["weights"], facts["inputs"], facts["form"]) == (2, ["dose"], "typed")
    assert abs(facts["constants"]["half"]["value"] - 0.4) < 3 * facts["constants"]["half"]["error"]
