"""Where an exponent overflows or a logarithm is undefined, there is a finite answer, or a refusal with its cause."""

import numpy as np
import pandas as pd
import pytest

from neuropro import NeuroProRegressor, cli, from_frame
from neuropro import formula as f
from tests.engine.test_equations import found
from tests.export.executors import check_export
from tests.making import frame_of

EQUATION = "a * exp(b * time) + c * ln(dose) + 9 / (1 + exp(-2 * heat))"
CASES = pd.DataFrame({"time": [2.0, 5000, 2, 2], "dose": [2.0, 2, -1, 2], "heat": [0.0, 0, 0, -5000]})


def measurements():
    random = np.random.default_rng(0)
    (time, dose), heat = random.uniform(1, 5, (2, 40)), random.uniform(-2, 2, 40)
    mass = 2 * np.exp(0.6 * time) + 3 * np.log(dose) + 9 / (1 + np.exp(-2 * heat)) + random.normal(0, 0.02, 40)
    return frame_of({"time": time, "dose": dose, "heat": heat, "mass": mass})


@pytest.fixture(scope="module")
def project():
    return found(measurements(), form="equation", equation=EQUATION)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5 / (1 + 3 * exp(x))", 0),
        ("x / (1 + exp(x))", 0),
        ("2 + exp(-3 * exp(x))", 2),
        ("exp(exp(x))", np.nan),
        ("exp(x) / (1 + exp(x))", np.nan),
        ("1 / (1 + exp(x) - exp(x / 2))", np.nan),
        ("1 / ln(1 + exp(x))", np.nan),
    ],
)
def test_a_flat_tail_has_its_limit_and_no_other_overflow_gets_a_wrong_number(text, expected):
    expression, usual = f.parse(text, ["x"]), {"x": np.linspace(-5, 5, 11)}
    limited = f.saturating(expression)
    np.testing.assert_allclose(f.evaluate(limited, {"x": 2000.0}), expected, atol=1e-200)
    np.testing.assert_array_equal(f.evaluate(limited, usual), f.evaluate(expression, usual))


def test_a_case_is_answered_or_the_part_at_fault_is_named(project):
    usual, overflow, logarithm, tail = (project.study().what_if(case) for case in CASES.to_dict("records"))
    assert tail.answer(0) == pytest.approx(usual.answer(0) - 4.5) and not tail.refusal
    assert overflow.answer(0) is None and "exp(b * time) has no finite value" in overflow.refusal
    assert logarithm.answer(0) is None and "ln(dose) has no finite value" in logarithm.refusal
    assert "700" not in project.study().short_form() + project.study().verbalize()


def test_the_command_leaves_such_rows_empty_and_says_why(project, tmp_path, capsys):
    project.save(tmp_path / "mass.npro")
    CASES.to_csv(tmp_path / "new.csv", index=False)
    assert (
        cli.main(
            ["predict", *(str(tmp_path / name) for name in ("mass.npro", "new.csv")), "-o", str(tmp_path / "out.csv")]
        )
        == 0
    )
    assert np.isfinite(pd.read_csv(tmp_path / "out.csv")["mass_predicted"]).tolist() == [True, False, False, True]
    assert "values: 2. In the first of them: exp(b * time) has no finite value." in "".join(capsys.readouterr())


@pytest.mark.parametrize("target", ["python", "c", "onnx", "sql", "xlsx", "web"])
def test_the_exports_answer_the_same_rows(project, target, tmp_path):
    assert project.study().predict(from_frame(CASES)).answered.tolist() == [True, False, False, True]
    check_export(target, project.study(), CASES, tmp_path)


def test_the_formula_of_one_cell_holds_its_exponent_down(project):
    assert ",700)" in project.study().short_form("excel")


def test_an_estimator_answers_for_the_nearest_values_that_it_knows():
    frame = measurements()
    model = NeuroProRegressor(form="equation", equation=EQUATION).fit(frame[list(CASES)], frame["mass"])
    nearest = CASES.clip(frame.min(), frame.max(), axis=1)
    assert np.isfinite(model.predict(CASES)).all()
    assert model.predict(CASES)[1:3] == pytest.approx(model.predict(nearest)[1:3])
