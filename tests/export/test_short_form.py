"""The short form says what the model does, in the user's units; and so does each notation that is copied."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings

from neuropro import formula as f
from neuropro.engine.kinds import KINDS
from neuropro.errors import UserError
from neuropro.export import latex
from neuropro.export.code.expression import python_expression
from neuropro.export.equations import full_form, short_form
from neuropro.export.notations import NOTATIONS
from neuropro.export.statements import Definition
from neuropro.export.typesetting import typeset
from neuropro.formula.folding import one_expression
from neuropro.formula.rounding import sample_cases
from neuropro.language import speaking
from tests.export.executors import EXECUTORS, assert_same_column, needs, recalculated, run, type_in
from tests.export.specimens import AMOUNT, NAMES, awkward_rows, awkward_table, specimen, wide
from tests.export.test_expressions import CLINIC_ROWS, clinic, edge_expressions, study_of
from tests.formula.making import NUMBERS, SOIL, STATES, columns, expressions
from tests.kinds import making

SOFTSIGN = f.Function("Sigmoid1", f.Argument() / f.weighted([1, 1], [f.number(0.1), f.call("abs", f.Argument())]))
AGE, SMOKES = f.Input("age", (), 50.0, 20, 80), f.Input("smokes", ("no", "yes"), "no")
SCALED = (f.Line("x1", "age'", (f.Value("age") - 50) / 30), f.Line("x2", "smokes_no", f.IsState("smokes", "no")))
X1, X2 = f.Ref("x1"), f.Ref("x2")


def lines(formula):
    return [equation.text for _, equations in short_form(formula) for equation in equations]


def worked(formula, name, frame):
    """One of the short form's quantities, from its printed text alone."""
    definitions = [line.text.split(" = ", 1) for line in short_form(formula)[0][1] if not line.prose]
    known = dict(frame.items())
    texts = [field.name for field in formula.inputs if field.states]
    pending = {re.sub(r"^\[(.*)\]$", r"\1", left).replace("]]", "]"): right for left, right in definitions}
    for _ in range(len(pending)):
        for left, right in list(pending.items()):
            right = re.sub(r"\((\[(?:[^\]]|\]\])*\]|\w+) is missing\)", "0", right).replace("σ(", "arctan(")
            expression = f.parse(right, [*known, *pending], texts=texts)
            if set(f.fields_in(expression)) <= set(known):
                known[left] = f.evaluate(f.rewrite(expression, softsign), known)
                del pending[left]
    return known[name]


def softsign(node):
    """The parser knows no σ, so the text has another function in its place."""
    if isinstance(node, f.Call) and node.name == "arctan":
        return node.arguments[0] / (1 + f.call("abs", *node.arguments))
    return node


def test_scaling_is_folded_in_and_a_risk_factor_has_a_plus():
    neuron = f.Line("s1_1", "Syndrome1_1", f.Apply(SOFTSIGN, f.weighted([-0.06000012, 0.0400003], [X1, X2], 0.01)))
    answer = f.NumberAnswer("days", f.linear(f.Ref("y1"), 10, 20), 10, 30)
    final = f.Line("y1", "days'", f.linear(f.Ref("s1_1"), -0.7000004, 0.1))
    formula = f.Formula((AGE, SMOKES), SCALED, (f.Level("1", (neuron,)),), (final,), (answer,))
    assert lines(formula)[:2] == ['days = 21 + 7·σ(0.02·age + 0.8·(smokes = "yes") - 1.5)', "σ(A) = A / (1 + |A|)"]


def test_a_law_keeps_its_round_numbers():
    names = ["load", "length", "T"]
    law = f.parse("4.012345678 * load * length^3 / (T + 273.15)^0.5", names)
    inputs = tuple(f.Input(name, (), 2.0, 1, 50) for name in names)
    formula = f.Formula(inputs, (), (), (f.Line("y1", "y'", law),), (f.NumberAnswer("y", f.Ref("y1"), 0, 1e4),))
    assert lines(formula) == ["y = 4.01·load·length^3 / sqrt(T + 273.15)"]
    with speaking("ru"):
        assert lines(formula)[0].startswith("y = 4,01·")
    assert python_expression(formula, f.Ref("y1")) == "4.012345678 * load * length**3 / sqrt(T + 273.15)"


@pytest.mark.parametrize(
    ("typed", "short", "python"),
    [
        ("-2 * age * (cos(age) - 1)", "2·age·(1 - cos(age))", "-2 * age * (cos(age) - 1)"),
        ("72 / (1 + age)", "72 / (1 + age)", "72 / (age + 1)"),
    ],
)
def test_a_law_is_written_as_by_hand(typed, short, python):
    law = f.parse(typed, ["age"])
    formula = f.Formula((AGE,), (), (), (), (f.NumberAnswer("y", law, 0, 1),))
    assert (lines(formula), python_expression(formula, law)) == (["y = " + short], python)


def test_a_card_reads_as_points_and_a_risk():
    awards = [f.choose(f.compare(X1, ">=", 0.5), 2, 0), f.choose(f.compare(X2, "<", 0), 3, 0)]
    points = f.Level.of("Points", "p", "Points{number}", awards)
    total = f.Level("Total", (f.Line("total", "Total", f.weighted([1, 1], points.refs)),))
    risk = f.call("logistic", f.linear(f.Ref("total"), 0.5123456, -3.0123456))
    answer = f.ClassAnswer(
        "ill", ("no", "yes"), (f.number(0.23456), risk), None, (f.Extra("probability", "risk", risk),)
    )
    assert lines(f.Formula((AGE, SMOKES), SCALED, (points, total), (), (answer,)))[:3] == [
        "risk = 1 / (1 + exp(3.01 - 0.512·Total))",
        'Total = 2·(age >= 65) + 3·(smokes = "yes")',
        'ill is "yes" if risk > 0.235, otherwise "no".',
    ]


SCORE = (f.Line("y1", "y'", f.weighted([0.30000012, -0.25000012], [X1, X2], 0.1)),)


def test_ordered_levels_share_one_score():
    mild, severe = (f.call("logistic", f.linear(f.Ref("y1"), 2.0, shift)) for shift in (0.512345, -1.512345))
    chances = (1 - mild, mild - severe, severe)
    extras = tuple(f.Extra(f"probability_{place}", "chance", chance, True) for place, chance in enumerate(chances))
    answer = f.ClassAnswer("pain", ("none", "mild", "severe"), chances, None, extras)
    assert lines(f.Formula((AGE, SMOKES), SCALED, (), SCORE, (answer,)))[:5] == [
        "P(none) = 1 / (1 + exp(z + 0.512))",
        "P(mild) = 1 / (1 + exp(-z - 0.512)) - 1 / (1 + exp(1.512 - z))",
        "P(severe) = 1 / (1 + exp(1.512 - z))",
        'z = -1.3 + 0.02·age + (smokes = "yes")',
        "pain is the most probable state.",
    ]


def test_a_risk_by_a_time_has_its_score_apart():
    risk = 1 - f.call("exp", -f.call("exp", f.call("min", f.linear(f.Ref("y1"), 2.0, -1.0), 30)))
    answer = f.ClassAnswer("died", ("no", "yes"), (f.number(0.5), risk), None, (f.Extra("probability", "risk", risk),))
    formula = f.Formula((AGE, SMOKES), SCALED, (), SCORE, (answer,))
    assert lines(formula)[:2] == ["risk = 1 - exp(-exp(z))", 'z = -2.3 + 0.02·age + (smokes = "yes")']


@settings(max_examples=150, derandomize=True, deadline=None)
@given(expressions)
def test_any_expression_has_a_short_form_that_agrees_with_it(expression):
    inputs = (*(f.Input(name, (), 1.0, -2.0, 3.0) for name in NUMBERS), f.Input(SOIL, STATES, STATES[0]))
    law = f.Line("y1", "y'", 1.23456789 * expression + 0.987654321)
    formula = f.Formula(inputs, (), (), (law,), (f.NumberAnswer("y", f.Ref("y1"), 0, 1),))
    equation, cases = short_form(formula)[0][1][0], sample_cases(inputs)
    ElementTree.fromstring(equation.mathml)
    exact, short = np.broadcast_arrays(cases.value(law.expression), cases.value(equation.statement.right))
    defined = np.isfinite(exact)
    if defined.any():
        errors = np.abs(short - exact)[defined]
        assert np.mean(errors <= 0.02 * (np.ptp(exact[defined]) + np.abs(exact[defined]))) > 0.98


def test_a_year_needs_no_digits_that_only_cancel():
    trend = f.NumberAnswer("y", 0.123456789 * (f.Value("year") - 2010.4321), -1, 1)
    formula = f.Formula((f.Input("year", (), 2010.0, 2000, 2020),), (), (), (), (trend,))
    assert lines(formula) == ["y = 0.123·year - 247.28"]


@pytest.mark.parametrize("name", ["dense", "pruned", "binarized"])
def test_the_printed_short_form_gives_the_networks_answers(name):
    study, rows = specimen(name), awkward_table().dropna()
    formula = study.network.formula
    formula = replace(formula, answers=formula.answers[:1])
    exact = f.evaluate(one_expression(formula, formula.answers[0].expression), rows)
    assert np.abs(worked(formula, AMOUNT, rows) - exact).max() < 0.02 * np.ptp(exact)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_short_form_in_every_notation(kind):
    project = making.created(making.mixed(), () if kind == "instar" else ("grade",), kind, ("a", "b", "soil"))
    formula = project.run("train", reports=3).network.formula
    for name in ("text", "word", "latex"):
        assert not re.search(r"\bnan\b|\0", NOTATIONS[name](formula, []).text)
    ElementTree.fromstring(NOTATIONS["word"](formula, []).text)


def test_users_text_stays_text_in_mathml_and_is_typeset():
    for form in (short_form, full_form):
        equations = [line for _, section in form(specimen("pruned").network.formula) for line in section]
        trees = [ElementTree.fromstring(equation.mathml) for equation in equations]
        tags = {element.tag.partition("}")[2] for tree in trees for element in tree.iter()}
        assert all(tag.startswith("m") for tag in tags)
        assert AMOUNT in {element.text for tree in trees for element in tree.iter()}
    long = next(line for line in equations if isinstance(line.statement, Definition) and len(line.rows()) > 1)
    drawings = [ElementTree.fromstring(drawing) for drawing in typeset(long)]
    assert len(drawings) == len(long.rows()) and all(100 < float(drawing.get("width")) < 1100 for drawing in drawings)


def test_a_large_model_is_copied_in_full_and_refused_for_one_cell():
    formula = wide().network.formula
    assert not short_form(formula) and "Final syndromes" in NOTATIONS["text"](formula, []).text
    with pytest.raises(UserError, match="too long"):
        NOTATIONS["excel"](formula, [])


@pytest.mark.parametrize("copied", [True, False], ids=["copied", "document"])
def test_latex_of_powers_conditions_and_risks_compiles(copied, tmp_path):
    compiler, formula = needs("pdflatex"), clinic()
    source = latex.source(formula)
    if copied:
        preamble = r"\documentclass{article}\usepackage{amsmath,geometry}\usepackage[T2A]{fontenc}\begin{document}"
        source = preamble + NOTATIONS["latex"](formula, []).text + r"\end{document}"
    (tmp_path / "model.tex").write_text(source, "utf-8")
    log = run(compiler, "-interaction=nonstopmode", "-halt-on-error", "model.tex", cwd=tmp_path)
    assert "Output written" in log and "Overfull" not in log


def pasted(formula, frame, folder):
    """What LibreOffice makes of the copied cells, filled down beside the rows."""
    from openpyxl.formula.translate import Translator

    book = openpyxl.Workbook()
    cells = NOTATIONS["excel"](formula, list(frame)).text.split("\t")
    for row, values in enumerate(frame.astype(object).where(frame.notna(), None).to_numpy(), 2):
        for column, value in enumerate(values, 1):
            type_in(book.active.cell(row, column), value)
        for column, text in enumerate(cells, frame.shape[1] + 1):
            book.active.cell(row, column, Translator(text, "A2").translate_formula(f"A{row}"))
    rows = recalculated(book, folder).active.iter_rows(min_row=2, min_col=frame.shape[1] + 1, values_only=True)
    return [[None if str(value).startswith("#") else value for value in column] for column in zip(*rows, strict=True)]


def test_one_cell_replaces_computes_and_fills(tmp_path):
    frame = pd.DataFrame([cells for cells, _ in CLINIC_ROWS], columns=["dose", "sex", "mass", "height", "ward"])
    formula = replace(clinic(), needs_an_input=False)
    expected = EXECUTORS["python"](study_of(formula), frame, tmp_path)
    days, risk = pasted(formula, frame, tmp_path)
    assert_same_column(days, expected["days_predicted"], 1e-9)
    assert_same_column(risk, expected["ill_probability"], 1e-9)


def test_one_cell_names_a_class(tmp_path):
    project = making.created(making.mixed(), ("grade",), "layered", ("a", "b", "soil"))
    project.run("train", reports=3)
    formula = project.run("simplify", steps=("neurons", "synapses")).network.formula
    frame = making.mixed().head(15)
    expected = EXECUTORS["python"](study_of(formula), frame, tmp_path)["grade_predicted"]
    assert pasted(formula, frame, tmp_path) == [expected.tolist()]


def test_one_cell_speaks_a_russian_excels_language():
    law = f.NumberAnswer("y", f.parse("max(1,5 * sqrt(age); 2)", ["age"]), 0, 9)
    with speaking("ru"):
        copied = NOTATIONS["excel"](f.Formula((AGE,), (), (), (), (law,)), ["name", "Age"])
    assert copied.text == '=МАКС(1,5*КОРЕНЬ(ЕСЛИ(B2="";50;B2));2)' and "B2 = age" in copied.advice


FUNCTIONS = ("pi", "exp", "log", "sqrt", "sin", "cos", "tanh", "arcsin", "arccos", "abs")
ALLOWED = {name: getattr(np, name) for name in FUNCTIONS}
ALLOWED |= {"min": np.minimum, "max": np.maximum, "__builtins__": {"vars": vars}}


@np.errstate(all="ignore")
def test_the_python_expression_needs_only_a_few_functions():
    table = {name: values[20:] for name, values in columns().items()}
    formula = f.Formula(tuple(f.Input(name, (), 0.0) for name in NUMBERS), (), (), (), ())
    for expression in edge_expressions():
        if not any(isinstance(part, f.Call) and not f.FUNCTIONS[part.name].strict for part in f.walk(expression)):
            expected = np.broadcast_to(f.evaluate(expression, table), 10)
            got = np.broadcast_to(
                eval(python_expression(formula, expression), ALLOWED, {"x": table["x"], NUMBERS[1]: table[NUMBERS[1]]}),
                10,
            )
            defined = np.isfinite(expected)
            np.testing.assert_allclose(got[defined], expected[defined], atol=1e-9, err_msg=f.unparse(expression))


def test_the_python_expression_of_a_network_reads_awkward_columns():
    study, rows = specimen("pruned"), awkward_rows().iloc[13:].dropna()
    formula = study.network.formula
    cells = {(NAMES[2], state): [float(state)] for state in ("1", "2", "3.5")}
    text = python_expression(formula, formula.answers[0].expression, cells)
    expected = study.predict(replace(study.table, frame=rows)).values(0)
    np.testing.assert_allclose(eval(text, ALLOWED, dict(rows.items())), expected, rtol=1e-7)
