"""Formulas that no model has to make: every function at its edges, and every way of preparing a field."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from neuropro import formula as f
from tests.export.executors import EXECUTORS, assert_same_column
from tests.formula.making import NUMBERS, SOIL, STATES, columns, expressions

MACHINES = [name for name in EXECUTORS if not name.startswith("verbal")]


def study_of(formula):
    """As much of a study as an export reads."""
    network = SimpleNamespace(formula=formula, record=SimpleNamespace(outcome="untrained"))
    return SimpleNamespace(
        name="m", network=network, calculator=formula, card=lambda: None, table=None, holdout_table=None
    )


@cache
def random_expressions():
    found = []
    settings(max_examples=60, derandomize=True, database=None)(given(expressions)(lambda x: found.append(x)))()
    return found


def edge_expressions():
    x, y = map(f.Value, NUMBERS[:2])
    undefined, huge = f.call("ln", x), f.call("exp", 800 * x)
    found = [x**y, x ** (1 / 3), x**-2, x / y, 1 / (1 / x), 1 / huge, f.call("tanh", huge), undefined**0, huge]
    found += [f.choose(x, undefined, 1), f.choose(undefined, 1, 2), f.Lookup(undefined, (-1.0, 0.5), (2.0, 3.0))]
    for row in f.FUNCTIONS.values():
        others = [y] * (2 if row.variadic else row.arity - 1)
        found += [f.call(row.name, x, *others), f.call(row.name, undefined, *others)]
    return found


@pytest.mark.parametrize("target", MACHINES)
@pytest.mark.parametrize("make", [edge_expressions, random_expressions])
def test_an_expression_is_undefined_just_where_it_is_in_the_engine(make, target, tmp_path):
    frame = pd.DataFrame(columns())
    inputs = (*(f.Input(name, (), 0.25, -1, 1) for name in NUMBERS), f.Input(SOIL, STATES, STATES[1]))
    answers = [f.NumberAnswer(f"y{place}", expression, 0, 1) for place, expression in enumerate(make())]
    got = EXECUTORS[target](study_of(f.Formula(inputs, (), (), (), tuple(answers))), frame, tmp_path)
    filled = frame.fillna({field.name: field.fill for field in inputs})
    for answer in answers:
        expected = np.broadcast_to(f.evaluate(answer.expression, filled), len(frame))
        print(f.unparse(answer.expression))
        assert_same_column(got[f"{answer.name}_predicted"], expected, 1e-9)


def clinic():
    """Replaced values, computed fields of both kinds, a gap as a signal, an interval and a risk."""
    names, texts = ["mass", "height", "ward", "dose", "bmi"], ["ward"]

    def parse(text):
        return f.parse(text, names, texts=texts)

    sources = (
        f.Input("mass", (), 70.0, 40, 120, replacements=(("999", ""),)),
        f.Input("height", (), 1.7, 1.4, 2.1),
        f.Input("ward", ("A", "Б"), "A"),
    )
    inputs = (
        f.Input("dose", (), 2.0, 0, 5, replacements=(("<0.5", "0,25"), ("нет", ""), ("-1", ""))),
        f.Input("sex", ("1", "2"), "2", replacements=(("м", "1"), ("9", ""), ("3", "1"))),
        f.Input("bmi", (), 24.0, 15, 40, computed=parse("mass / height^2")),
        f.Input("care", ("high", "low"), "low", computed=parse('IF(ward = "Б"; "high"; IF(ward = "A"; "low"; "?"))')),
    )
    signs = [f.IsState("sex", "1"), f.IsState("care", "high"), f.WasGap("bmi"), f.WasGap("care"), f.WasGap("sex")]
    score = f.Line("score", "Score", f.weighted([1, 10, 100, 1000, 1e4], signs) + parse("bmi / 8 + ln(dose)"))
    value, risk = f.Ref("score"), f.call("logistic", f.Value("dose") - 2.5)
    bounds = (f.Extra("low", "from", value - 1), f.Extra("high", "to", value + 2))
    answers = (
        f.NumberAnswer("days", value, 0, 10, bounds),
        f.ClassAnswer("ill", ("no", "yes"), (f.number(0.3), risk), None, (f.Extra("probability", "risk", risk, True),)),
    )
    captions = {
        "mass": f.Caption("Body <b>mass</b>", "kg"),
        "sex": f.Caption("Sex", codes=(("1", "male"), ("2", "female"))),
        "days": f.Caption("Stay", "days"),
    }
    return f.Formula(inputs, (), (), (score,), answers, sources, captions)


CLINIC_ROWS = [  # dose, sex, mass, height, ward; and the dose, the bmi and the sum of the signs that they come to
    ((1.0, "1", 80, 2.0, "Б"), (1, 20, 11)),
    ((-1, "М", 999, 2.0, " б"), (2, 24, 111)),
    ((4.0, "9", 80, 0.0, "A"), (4, 24, 10_089)),
    ((0.0, "3", None, 2.0, "other"), (0, 24, 1091)),
    ((None, "2", 40, 1.0, None), (2, 40, 989)),
    ((-1, "9", 80, None, None), (np.nan, np.nan, np.nan)),
    (("<0.5", "2", 40, 1.0, "A"), (0.25, 40, -11)),
    (("НЕТ", "2", 40, 1.0, "A"), (2, 40, -11)),
]


@pytest.mark.parametrize("target", EXECUTORS)
def test_fields_are_replaced_computed_and_filled(target, tmp_path):
    rows = CLINIC_ROWS[:-2] if target == "onnx" else CLINIC_ROWS  # which takes no text for a number
    frame = pd.DataFrame([cells for cells, _ in rows], columns=["dose", "sex", "mass", "height", "ward"])
    if target.startswith("verbal"):  # whose reader knows no states of a computed field, and no decimal comma in a text
        frame, rows = frame.drop(index=[3, 6]), [row for place, row in enumerate(rows) if place not in (3, 6)]
    got = EXECUTORS[target](study_of(clinic()), frame, tmp_path)
    dose, bmi, signs = np.transpose([worked for _, worked in rows])
    days, risk = signs + bmi / 8 + np.log(np.where(dose > 0, dose, np.nan)), 1 / (1 + np.exp(2.5 - dose))
    ill = pd.Series(np.where(risk > 0.3, "yes", "no")).mask(np.isnan(risk))
    expected = {"days_predicted": days, "days_low": days - 1, "days_high": days + 2}
    expected |= {"ill_predicted": ill, "ill_probability": risk}
    assert len(got.columns) == 5 - 2 * target.startswith("verbal")
    for name in got:
        assert_same_column(got[name], expected[name], 1e-9)


@pytest.mark.parametrize("target", MACHINES)
def test_computed_fields_compare_texts_and_count_with_codes(target, tmp_path):
    sources = (f.Input("a", ("x", "y"), "x"), f.Input("b", ("Y", "z"), "z"), f.Input("code", ("1", "5", "?"), "1"))
    texts = ('(a = b) + 2 * (a = "new") + 4 * isblank(b)', "code * 2", 'IF(code > 1; a; "x") <> "x"')
    inputs = [
        f.Input(f"c{place}", (), -7.0, computed=f.parse(text, ["a", "b", "code"], texts=["a", "b"]))
        for place, text in enumerate(texts)
    ]
    answers = tuple(f.NumberAnswer(f"y{field.name}", f.Value(field.name), 0, 1) for field in inputs)
    frame = pd.DataFrame({"a": ["x", "y", "NEW", None], "b": ["z", "y", "z", "z"], "code": ["1", "5", "?", "5"]})
    formula = replace(clinic(), inputs=tuple(inputs), final=(), answers=answers, sources=sources)
    got = EXECUTORS[target](study_of(formula), frame, tmp_path)
    assert got.astype(float).to_numpy().T.tolist() == [[0, 1, 2, -7], [2, 10, -7, 10], [0, 1, -7, -7]]


@pytest.mark.parametrize("target", EXECUTORS)
def test_a_row_of_gaps_can_have_an_answer(target, tmp_path):
    answer = f.NumberAnswer("y", f.Value("x") + 10 * f.WasGap("x"), 0, 1)
    formula = f.Formula((f.Input("x", (), 3.0, 0, 5),), (), (), (), (answer,), needs_an_input=False)
    got = EXECUTORS[target](study_of(formula), pd.DataFrame({"x": [np.nan, 1]}), tmp_path)
    assert got["y_predicted"].astype(float).tolist() == [13, 1]


@pytest.mark.parametrize("target", ["python", "sql", "xlsx"])
def test_a_model_without_inputs(target, tmp_path):
    formula = f.Formula((), (), (), (), (f.NumberAnswer("y", f.number(2.5), 0, 5),))
    assert EXECUTORS[target](study_of(formula), pd.DataFrame({"x": [1]}), tmp_path)["y_predicted"].tolist() == [2.5]
