"""What each format promises beyond the right answers."""

import re
import runpy
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest

from neuropro import language
from neuropro.cli import main
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.kinds import KINDS
from neuropro.errors import UserError
from neuropro.export import latex
from neuropro.export.equations import full_form
from neuropro.export.sheets import workbook
from neuropro.formula import example
from neuropro.project import Project
from neuropro.project.exporting import export_network
from neuropro.project.report import model
from neuropro.tables import labels
from tests.export.executors import (
    assert_matches_engine,
    check_export,
    columns_of,
    needs,
    recalculated,
    records,
    run,
    type_in,
)
from tests.export.specimens import AMOUNT, FLAG, KIND, NAMES, awkward_project, awkward_rows, specimen, wide
from tests.kinds import making

EXCEL_2007 = {
    *("ABS", "CLEAN", "COUNT", "EXACT", "EXP", "IF", "IFERROR", "INDEX", "ISBLANK", "ISERROR", "ISLOGICAL", "ISNUMBER"),
    *("LN", "LOWER", "MATCH", "MAX", "MIN", "OR", "SQRT", "SUBSTITUTE", "SUM", "SUMPRODUCT", "TANH", "TRIM", "VALUE"),
    *("AND", "CELL", "COUNTA", "INT", "LEFT", "MID", "NA", "POWER", "SEARCH"),
}


def winning_probability(study, frame):
    prediction = predict(study.network, frame)
    return np.where(
        prediction.answered, study.network.outputs[1].measures(prediction.signals_of(1)).max(axis=0), np.nan
    )


def exported(study, path, *how):
    export_network(study, path, *how)
    return path


def test_python_takes_values_as_people_give_them(tmp_path):
    module = runpy.run_path(exported(specimen("dense"), tmp_path / "network.py"))
    answer, row = module["predict"], records(awkward_rows()[NAMES])[20] | {"class": 1.0}
    assert list(answer(row)) == [AMOUNT, KIND, FLAG]
    for code in (1, "1", " 1.0", "01", np.float32(1), np.int64(1)):
        assert answer(row | {"class": code}) == answer(row) != answer(row | {"class": 3.5})
    assert answer(row | {NAMES[0]: "41,5"}) == answer(row | {NAMES[0]: 41.5})
    assert answer({name.upper(): value for name, value in row.items()}) == answer(row)
    absent = answer({name: value for name, value in row.items() if name != NAMES[0]})
    assert all(answer(row | {NAMES[0]: gap}) == absent for gap in (None, np.nan, pd.NA, " "))
    with pytest.raises(ValueError, match=r"Возраст.*many"):
        answer(row | {NAMES[0]: "many"})


def test_probabilities_are_the_engines(tmp_path):
    study, rows = specimen("every node"), awkward_rows().iloc[1:]
    expected = winning_probability(study, rows)
    module = runpy.run_path(exported(study, tmp_path / "network.py"))
    assert [max(module["probabilities"](row)[KIND].values()) for row in records(rows)] == pytest.approx(expected)
    session = pytest.importorskip("onnxruntime").InferenceSession(exported(study, tmp_path / "network.onnx"))
    states = {name: np.array(labels(rows[name]), object) for name in NAMES[2:5]}
    feed = {name: states[name] if name in states else rows[name].to_numpy() for name in NAMES}
    assert session.run([f"{KIND}_probabilities"], feed)[0].max(axis=1) == pytest.approx(expected)


def calculator(book):
    return {row[0].value: row for row in book["Calculator"].iter_rows(min_row=4) if row[0].value}


def test_calculator_shows_answers_before_and_after_typing(tmp_path):
    study = specimen("every node")
    path = exported(study, tmp_path / "network.xlsx")

    def check(book, case):
        frame, cells = pd.DataFrame([case]), calculator(book)
        assert_matches_engine(
            study, frame, pd.DataFrame([{name: cells[title][1].value for name, title in columns_of(study).items()}])
        )
        assert cells[f"{KIND}: probability"][1].value == pytest.approx(winning_probability(study, frame)[0])
        return cells

    case = example(study.network.formula)
    check(openpyxl.load_workbook(path, data_only=True), case)
    book, typed = openpyxl.load_workbook(path), {NAMES[0]: 95.0, NAMES[1]: None, NAMES[3]: "=SUM(A1)"}
    assert sum(rule.type == "list" for rule in book["Calculator"].data_validations.dataValidation) == 3
    for name, value in typed.items():
        type_in(calculator(book)[name][1], value)
    rows = book["Many rows"]
    rows["A3"], rows["A4"] = "many", 30
    rows.cell(4, rows.max_column).value = None
    done = recalculated(book, tmp_path)
    cells = check(done, case | typed)
    assert [cells[name][3].value for name in NAMES[:2]] == ["outside the training range", "gap"]
    note = [cell.value for cell in done["Many rows"][1]].index("Note")
    results = [[cell.value for cell in done["Many rows"][row][7 : note + 1]] for row in (3, 4, 5)]
    assert not any(value for row in results for value in row[:-1])
    assert [row[-1] for row in results] == [
        "An input is not a number.",
        "Fill all the grey columns down to this row.",
        None,
    ]


@pytest.mark.parametrize("make", [lambda: specimen("every node"), wide])
def test_workbook_keeps_within_excels_limits_and_keeps_names_as_text(make, tmp_path):
    book = openpyxl.load_workbook(exported(make(), tmp_path / "network.xlsx"))
    formulas = [
        cell.value
        for sheet in book
        for row in sheet.iter_rows(max_row=3000 if sheet.max_column < 9 else 3)
        for cell in row
        if cell.data_type == "f"
    ]
    assert formulas and not {"=1+1", "=SUM(A1)", "=low", AMOUNT} & set(formulas)
    for text in formulas:
        bare = re.sub(r'"[^"]*"', "", text)
        assert len(text) < 8192
        assert np.cumsum([(letter == "(") - (letter == ")") for letter in bare]).max() <= 64
        assert set(re.findall(r"([A-Z.]+)\(", bare)) <= EXCEL_2007


def test_too_large_is_refused_and_the_old_file_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_COLUMNS", 1000)
    monkeypatch.setattr(latex, "MOST_TERMS", 1000)
    for name in ("network.xlsx", "network.tex"):
        (tmp_path / name).write_text("old")
        with pytest.raises(UserError, match="1000"):
            export_network(wide(), tmp_path / name)
        assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize("tongue", ["en", "ru"])
def test_latex_compiles(tongue, tmp_path):
    compiler = needs("pdflatex")
    exported(specimen("every node" if tongue == "en" else "dense"), tmp_path / "network.tex", None, tongue)
    log = run(compiler, "-interaction=nonstopmode", "-halt-on-error", "network.tex", cwd=tmp_path)
    assert "Output written" in log and "Missing character" not in (tmp_path / "network.log").read_text("latin-1")


class Report(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.source = set(), "", path.read_text("utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.update([tag], (name for name, _ in attributes))

    def handle_data(self, data):
        self.text += data


def test_report_is_one_file_with_honest_scores_and_names_as_text(tmp_path):
    study = specimen("pruned")
    report = Report(exported(study, tmp_path / "report.html"))
    assert not {"script", "i", "b", "src", "href"} & report.tags
    assert all(line in report.text for line in (*study.assessment.lines(), *NAMES))
    assert "training rows alone" in report.text
    equations = [line for _, lines in full_form(study.network.formula) for line in lines if not line.prose]
    assert equations and all(row in report.source for line in equations for row in line.rows(model.LINE))
    pictures = re.findall(r"<svg.*?</svg>", report.source, re.DOTALL)
    assert len([ElementTree.fromstring(picture) for picture in pictures]) >= 4
    cell = repr(float(study.frame[AMOUNT].sort_values().iloc[40])).removesuffix(".0")
    assert f"<td>{cell}</td>" not in report.source
    assert f"<td>{cell}</td>" in Report(exported(study, tmp_path / "rows.html", "html-rows")).source


def test_everything_exports_from_a_project_without_data(tmp_path):
    awkward_project().save(tmp_path / "bare.npro", data=False)
    for suffix in ("py", "c", "xlsx", "onnx", "tex", "html", "svg", "txt"):
        assert not main(["export", str(tmp_path / "bare.npro"), "-o", str(tmp_path / f"network.{suffix}")])
        assert (tmp_path / f"network.{suffix}").stat().st_size > 1000
    assert "no scores" in Report(tmp_path / "network.html").text
    check_export("python", Project.open(tmp_path / "bare.npro").study(), awkward_rows(), tmp_path)


def test_report_without_the_networks_fields_says_so(tmp_path):
    study = specimen("dense")
    broken = replace(study, table=replace(study.table, frame=study.frame.drop(columns=NAMES[0])))
    with pytest.raises(UserError, match="Возраст"):
        export_network(broken, tmp_path / "report.html")


@pytest.mark.parametrize(("name", "format"), [("network.dat", None), ("network.py", "fortran")])
def test_unknown_format_lists_the_known(name, format, tmp_path):
    with pytest.raises(UserError, match="xlsx"):
        export_network(specimen("dense"), tmp_path / name, format)
    assert not list(tmp_path.iterdir())


def test_another_language_is_used_for_that_export_alone(tmp_path):
    text = exported(specimen("dense"), tmp_path / "network.txt", None, "ru").read_text("utf-8")
    assert "0,1 + |A|" in text and language.current_language() == "en"


def test_c_gives_the_winners_probability(tmp_path):
    study, compiler = specimen("every node"), needs("cc", "gcc", "clang")
    exported(study, tmp_path / "network.c")
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\n#include "network.c"\n'
        "int main(void) { double in[] = {33, NAN, NAN, -1, 99, NAN, NAN}, out[3], chance[3];\n"
        'neuropro_predict(in, out, chance); printf("%.17g", chance[1]); return 0; }\n'
    )
    run(compiler, "main.c", "-o", "main", "-lm", cwd=tmp_path)
    row = pd.DataFrame([dict.fromkeys(NAMES, np.nan) | {NAMES[0]: 33}])
    assert float(run(tmp_path / "main")) == pytest.approx(winning_probability(study, row)[0])


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_report_before_and_after_training(kind, tmp_path):
    project = making.created(making.mixed(), () if kind == "instar" else ("grade",), kind, ("a", "b", "soil"))
    for study in (project.study(), project.run("train", reports=3)):
        report = Report(exported(study, tmp_path / "report.html"))
        assert KINDS[kind].title in report.text and "Final syndromes" in report.text
        assert not re.search(r"\bnan\b", report.source)
