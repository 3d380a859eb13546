"""Parsing, evaluating, tidying and printing back."""

import math
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuropro import formula as f
from tests.formula.making import FIELDS, SOIL, columns, expressions

ROW = {
    "x": 3.0,
    "y": -2.0,
    "body mass": 80.0,
    "body": 1.0,
    "Рост, м": 2.0,
    "gap": math.nan,
    "sex": " Male",
    "ok": "True",
}
quick = settings(max_examples=300, derandomize=True, deadline=None)


def read(text, **options):
    return f.parse(text, ROW, texts=["sex", "ok"], **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("=1 + 2 * x - y / 4", 7.5),
        ("-x^2 + 2^-1 + 2**3**2", 503.5),
        ("BODY  MASS / рост, м² + body", 21),
        ("[body mass] − `Рост, м` × 1,5", 77),
        ("max(x - 4,0) + min(x, y, 7) + ln(1,0) + 1.5e1", 13),
        ("ЕСЛИ(x > 2,5 и не y > 0; 0,25; 1)", 0.25),
        ("IF(x>1,5,2) + IF(AND(x>0, NOT(y>0), OR(0, 1)), 10%, 0)", 5.1),
        ("1 < x <= 3", 1),
        ("sex = 'male' and sex <> «female» and ok = TRUE", 1),
        ('IF(x >= 3; "old"; "young")', "old"),
        ("round(2.5) + round(-2.5) * 10 + round(x / 7, 2)", -26.57),
        ("log(e^2) + lg(100) + LOG(1000) + cos(pi) + sin(PI()/2) + power(x; 2)", 16),
        ("mod(-7; x) + int(-0,5) + ceil(0,2) + sign(y) + logistic(-1000) + logistic(0)", 1.5),
        ('isblank(gap) + (gap = "") + (sex <> "") + iferror(1 / 0; 4)', 7),
        ("(gap > 1 or x > 1) + (gap > 1 and x < 1)", 1),
        ("IF(x > 0; 1; ln(-1)) + y^3 + 0^0", -6),
    ],
)
def test_what_people_type(text, expected):
    assert f.evaluate(read(text), ROW).item() == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("ln(y)", "ln(0)", "sqrt(y)", "1 / 0", "1 / (1 / 0)", "y ^ 0.5", "0 ^ -1", "arcsin(x)", "exp(-exp(1000))"),
        *("gap ^ 0", "1 ^ gap", "max(gap; 1)", "gap > 1", "step(gap)", "IF(gap; 1; 1)", "gap > 1 or x < 1"),
        *("0 * gap", "1e200 * 1e200", 'IF(x > 0; ""; 1)'),
    ],
)
def test_undefined_stays_undefined_and_is_silent(text):
    with warnings.catch_warnings(action="error"):
        assert np.isnan(f.evaluate(read(text), ROW))


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("x + ", 4, "is needed here"),
        ("(x + 1", 6, "closing )"),
        ("x + 1)", 5, "no meaning"),
        ("2 x", 2, "missing before “x”"),
        ("x + bodi", 4, "Did you mean “body”"),
        ("x + [height]", 4, "no field “height”"),
        ("__import__('os')", 0, "no function"),
        ("x $ 2", 2, "“$”"),
        ("1 + sex", 4, "“sex” holds text"),
        ("sex = male", 6, "quotes"),
        ('sex > "a"', 4, "no order"),
        ('sex = "male', 6, 'closing "'),
        ('IF(x; "a"; 1)', 0, "Both results"),
        ("mod(x)", 0, "1 given, 2 needed"),
        ("1 + max(x,0,5)", 4, "semicolons"),
        ("IF(x > 1,5, 1, 0)", 0, "semicolons"),
        ("1e999", 0, "too large"),
        ("(" * 500 + "x" + ")" * 500, 33, "too deeply"),
        ("-" * 5000 + "x", 33, "too deeply"),
        ("x*" * 2000 + "x", 0, "too deeply"),
        ("x+" * 5000 + "x", 8192, "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_its_cause_and_place(text, position, words):
    with pytest.raises(f.FormulaError) as caught:
        read(text)
    assert caught.value.position == position and words in str(caught.value)


def test_a_typed_equation_has_free_constants_but_no_typos():
    name, law = f.parse_equation("rate = Vmax * x / (X + x)", ROW, constants=True)
    assert (name, f.parameters_in(law), f.fields_in(law)) == ("rate", ("Vmax", "X"), ("x",))
    assert f.evaluate(law, {"x": np.array([1, 3])}, {"Vmax": 8, "X": 1}).tolist() == [4, 6]
    fitted = f.substitute(law, {f.Parameter("Vmax"): f.number(8), f.Parameter("X"): f.number(1)})
    assert f.unparse(f.rename_fields(fitted, {"x": "dose, mg"})) == "8 * [dose, mg] / (1 + [dose, mg])"
    assert f.parse_equation("IF(x = 1; 2; 3)", ROW)[0] is None and f.parse_equation("x >= 1", ROW)[0] is None
    with pytest.raises(f.FormulaError, match="body") as caught:
        f.parse_equation("w = a * bodi", ROW, constants=True)
    assert caught.value.position == 8


def test_a_data_frame_gives_a_value_for_each_row():
    frame = pd.DataFrame({"n": [1, 2, 3], "soil": pd.array(["Clay", None, "peat"], dtype="str")})
    chosen = f.evaluate(f.parse('IF(soil = "clay"; "heavy"; soil)', frame, texts=["soil"]), frame)
    assert chosen.tolist() == ["heavy", None, "peat"]
    assert f.evaluate(f.parse("n ^ -1 + isblank(soil)", frame, texts=["soil"]), frame).tolist() == [1, 1.5, 1 / 3]


@pytest.mark.parametrize(
    "row", [row for row in f.FUNCTIONS.values() if row.compute and row.definition], ids=lambda row: row.name
)
def test_a_definition_agrees_with_numpy(row):
    arguments = [f.Value(name) for name in FIELDS[: row.arity]]
    np.testing.assert_allclose(
        f.evaluate(row.definition(*arguments), columns()),
        f.evaluate(f.call(row.name, *arguments), columns()),
        atol=1e-14,
    )


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("2 * (x + 1) - x + 3 * 4", "x + 14"),
        ("x * y * x / (2 * y^3) * 8", "4 * x^2 / y^2"),
        ("x^1 + 0 * y + IF(1; y; x) + ln(exp(x))", "2 * x + y"),
        ("(x * y)^0.5 + 1 / 0", "(x * y)^0.5 + 1 / 0"),
    ],
)
def test_tidying(text, tidied):
    assert f.unparse(f.tidy(read(text))) == tidied


@quick
@given(expressions)
def test_printing_and_parsing_back_changes_nothing(expression):
    again = f.parse(f.unparse(expression), FIELDS, texts=[SOIL])
    np.testing.assert_allclose(f.evaluate(again, columns()), f.evaluate(expression, columns()), rtol=1e-9, atol=1e-12)
    assert f.parse(f.unparse(again), FIELDS, texts=[SOIL]) == again


@quick
@given(expressions)
def test_tidying_keeps_every_defined_value(expression):
    before, after = np.broadcast_arrays(f.evaluate(expression, columns()), f.evaluate(f.tidy(expression), columns()))
    np.testing.assert_allclose(after[np.isfinite(before)], before[np.isfinite(before)], rtol=1e-7, atol=1e-9)


PIECES = [*ROW, *"+-*/^()[];,<>=\"'% ²", "1", "2,5", "1e", "e", "IF(", "max(", "round(", "not ", " and ", "k", "π"]


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=12))
def test_any_text_is_a_formula_or_a_clear_error(text):
    try:
        expression = read(text, constants=True)
    except f.FormulaError as error:
        assert 0 <= error.position <= len(text) and "\n" not in error.args[0]
    else:
        assert f.evaluate(expression, ROW, dict.fromkeys(f.parameters_in(expression), 1.0)).shape == ()
