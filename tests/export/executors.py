"""Runs each export as its users would, and holds the answers against the engine's."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from neuropro.engine.fields import find_column
from neuropro.export.verbal import verbalize
from neuropro.formula import NumberAnswer
from neuropro.language import speaking
from neuropro.project import Study
from neuropro.project.exporting import export_network
from neuropro.tables import from_frame, label
from tests.export.browser import answers_for, opened
from tests.export.reader import Description, same


def needs(*programs):
    found = next(filter(None, map(shutil.which, programs)), None)
    return found or pytest.skip(f"{programs[0]} is not installed")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, timeout=300, check=False, **options)
    assert done.returncode == 0, (done.stdout[-3000:] + done.stderr[-3000:]).decode(errors="replace")
    return done.stdout.decode(errors="replace")


def records(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def inputs_of(study, frame):
    """The columns that the formula reads, in its order and under its names."""
    return pd.DataFrame(
        {field.name: frame[find_column(frame, field.name)] for field in study.network.formula.asked}, frame.index
    )


def columns_of(study):
    """The name that `predict` gives each column of answers, and its title in a calculator."""
    titles = {}
    for answer in study.network.formula.answers:
        titles[f"{answer.name}_predicted"] = answer.name
        titles |= {f"{answer.name}_{extra.suffix}": f"{answer.name}: {extra.title}" for extra in answer.extras}
    return titles


def run_python(study, frame, folder):
    export_network(study, folder / "network.py")
    script = (
        "import json, runpy, sys; columns = runpy.run_path(sys.argv[1])['columns'];"
        "print(json.dumps([columns(row) for row in json.load(sys.stdin)]))"
    )
    rows = json.dumps(records(frame), default=str).encode()
    return pd.DataFrame(json.loads(run(sys.executable, "-I", "-S", "-c", script, folder / "network.py", input=rows)))


C_MAIN = r"""
#include <stdio.h>
#include "network.c"
int main(void) {
    static char line[4096];
    double inputs[NEUROPRO_INPUTS], outputs[NEUROPRO_OUTPUTS], columns[NEUROPRO_COLUMNS];
    for (;;) {
        for (int i = 0; i < NEUROPRO_INPUTS; i++) {
            if (!fgets(line, sizeof line, stdin)) return 0;
            inputs[i] = neuropro_state(i, line);
        }
        int answered = neuropro_predict(inputs, outputs, NULL), defined = 1;
        neuropro_columns(inputs, columns);
        for (int i = 0, output = 0; i < NEUROPRO_COLUMNS; i++) {
            int answer = output < NEUROPRO_OUTPUTS && neuropro_answers[output] == i;
            double value = answer ? outputs[output] : columns[i];
            const char *text = answer ? neuropro_class(output++, value) : NULL;
            if (answer && isnan(value)) defined = 0;
            if (text) printf("s%s", text); else printf("n%.17g", value);
            putchar(0);
        }
        if (answered != defined) return 1;
    }
}
"""


def run_c(study, frame, folder):
    compiler = needs("cc", "gcc", "clang")
    export_network(study, folder / "network.c")
    (folder / "main.c").write_text(C_MAIN)
    run(compiler, "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "main.c", "-o", "main", "-lm", cwd=folder)
    cells = (value for row in records(inputs_of(study, frame)) for value in row.values())
    lines = "".join(label(value).replace("\n", " ") + "\n" for value in cells)
    printed = run(folder / "main", input=lines.encode()).split("\0")[:-1]
    answers = [cell[1:] if cell[0] == "s" else float(cell[1:]) for cell in printed]
    return pd.DataFrame(np.array(answers, object).reshape(len(frame), -1), columns=list(columns_of(study)))


def run_onnx(study, frame, folder):
    import onnx

    runtime = pytest.importorskip("onnxruntime")
    export_network(study, folder / "network.onnx")
    onnx.checker.check_model(folder / "network.onnx", full_check=True)
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    session, given = runtime.InferenceSession(folder / "network.onnx", options), inputs_of(study, frame)
    feed = {
        port.name: np.array([label(value) for value in given[port.name]], object)
        if port.type == "tensor(string)"
        else given[port.name].to_numpy(float)
        for port in session.get_inputs()
    }
    ports = [name.removesuffix("_predicted") for name in columns_of(study)]
    return pd.DataFrame(dict(zip(columns_of(study), session.run(ports, feed), strict=True)))


def run_sql(study, frame, folder):
    export_network(study, folder / "network.sql")
    with closing(sqlite3.connect(":memory:")) as database:
        names = ", ".join('"' + name.replace('"', '""') + '"' for name in frame)
        database.execute(f"CREATE TABLE cases ({names})")
        cells = frame.assign(**{name: frame[name].astype(str) for name in frame.select_dtypes("datetime")})
        rows = [list(row.values()) for row in records(cells)]
        database.executemany(f"INSERT INTO cases VALUES ({', '.join('?' * frame.shape[1])})", rows)
        cursor = database.execute((folder / "network.sql").read_text("utf-8"))
        answers = pd.DataFrame(cursor.fetchall(), columns=[column[0] for column in cursor.description], dtype=object)
    assert list(answers) == [*frame, *columns_of(study)]
    return answers.iloc[:, frame.shape[1] :]


def recalculated(book, folder):
    """openpyxl drops the stored values, so every value that comes back is LibreOffice's own."""
    import openpyxl

    office = needs("soffice", "libreoffice")
    book.save(folder / "filled.xlsx")
    profile = f"-env:UserInstallation={(folder.parent / 'office').as_uri()}"
    run(office, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "done", folder / "filled.xlsx")
    return openpyxl.load_workbook(folder / "done" / "filled.xlsx", data_only=True)


def type_in(cell, value):
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def run_workbook(study, frame, folder):
    """Pastes the rows into the second sheet, and fills the formulas down where the ready rows end."""
    openpyxl = pytest.importorskip("openpyxl")
    from openpyxl.formula.translate import Translator

    export_network(study, folder / "network.xlsx")
    book, given = openpyxl.load_workbook(folder / "network.xlsx"), inputs_of(study, frame)
    sheet, count = book.worksheets[1], given.shape[1]
    if sheet.max_row > len(frame) + 1:
        sheet.delete_rows(len(frame) + 2, sheet.max_row)
    ready = sheet.max_row
    for cell in sheet[2][count:] if ready <= len(frame) else ():
        formula = Translator(cell.value, cell.coordinate)
        for row in range(ready + 1, len(frame) + 2):
            sheet.cell(row, cell.column, formula.translate_formula(row_delta=row - 2))
    for row, values in enumerate(records(given), 2):
        for column, value in enumerate(values.values(), 1):
            type_in(sheet.cell(row, column), value)
    if count:
        sheet.cell(len(frame) + 2, 1).value = 0  # a row without inputs is a case only if another follows
    header, *rows = recalculated(book, folder).worksheets[1].iter_rows(max_row=len(frame) + 1, values_only=True)
    places = {name: header.index(title, count) for name, title in columns_of(study).items()}
    return pd.DataFrame({name: [row[place] for row in rows] for name, place in places.items()})


def chosen(field, cell, options):
    """The option that a person would choose for a cell, once the field's replacements are made."""
    for old, new in field.replacements:
        cell = new if same(cell, old) else cell
    unlisted = " " if cell and " " in options else ""
    return next((option for option in (cell, *options) if option in options and same(cell, option)), unlisted)


def run_web(study, frame, folder):
    export_network(study, folder / "calculator.html", "web")
    formula, given = study.network.formula, inputs_of(study, frame)
    with opened(folder / "calculator.html") as page:
        options = page.locator("input, select").evaluate_all(
            "all => all.map((c) => [...c.options ?? []].map((o) => o.value))"
        )
        rows = [
            [
                chosen(field, label(cell), listed) if listed else label(cell)
                for field, cell, listed in zip(formula.asked, row, options, strict=True)
            ]
            for row in given.astype(object).where(given.notna(), None).to_numpy()
        ]
        return pd.DataFrame(answers_for(page, rows), columns=list(columns_of(study)), dtype=object)


def run_verbal(study, frame, folder, language="en"):
    """It leaves out a number's interval."""
    with speaking(language):
        description = Description(verbalize(study.network.formula), language)
    rows = [{re.sub(r"\s+", " ", name): value for name, value in row.items()} for row in records(frame)]
    names = [name for name in columns_of(study) if not name.endswith(("_low", "_high"))]
    wanted = [re.sub(r"\s+", " ", name.removesuffix("_predicted")) for name in names]
    return pd.DataFrame([description.answers(row, wanted) for row in rows], columns=names)


EXECUTORS: dict[str, Callable[[Study, pd.DataFrame, Path], pd.DataFrame]] = {
    "python": run_python,
    "c": run_c,
    "onnx": run_onnx,
    "sql": run_sql,
    "xlsx": run_workbook,
    "web": run_web,
    "verbal": run_verbal,
    "verbal-ru": partial(run_verbal, language="ru"),
}


def assert_same_column(got, expected, tolerance, rows=slice(None)):
    """No answer where none is due; numbers within the tolerance, and states exactly, on the rows given."""
    got = np.array([None if pd.isna(value) or value == "" else value for value in got], object)
    expected = pd.Series(expected)
    assert pd.isna(got).tolist() == expected.isna().tolist()
    if expected.dtype == float:
        np.testing.assert_allclose(got.astype(float), expected, rtol=1e-9, atol=tolerance)
    else:
        assert got[rows].tolist() == expected.astype(object).where(expected.notna(), None).to_numpy()[rows].tolist()


def assert_matches_engine(study, frame, answers, tolerance=1e-6):
    """Every column of `predict`: numbers to a share of their range, and classes exactly unless the vote is a tie."""
    prediction = study.predict(from_frame(frame))
    expected = prediction.results()
    assert list(columns_of(study)) == list(expected)
    for index, answer in enumerate(study.network.formula.answers):
        scale, clear = 1.0, slice(None)
        if isinstance(answer, NumberAnswer):
            scale = answer.high - answer.low or 1.0
        else:
            leads = (
                study.network.outputs[index].leads(prediction.signals_of(index)).max(axis=0)
                if index in study.network.outputs.classes
                else np.ones(len(frame))
            )
            clear = np.abs(leads) > 1e-9
        for name in (f"{answer.name}_{suffix}" for suffix in ("predicted", *(extra.suffix for extra in answer.extras))):
            if name in answers or not name.endswith(("_low", "_high")):
                assert_same_column(answers[name], expected[name], tolerance * scale, clear)


def check_export(name, study, frame, folder):
    assert_matches_engine(study, frame, EXECUTORS[name](study, frame, folder))
