"""Runs each export as its users would, and holds the answers against the engine's."""

import json
import math
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.coding import NumberCode
from neuropro.engine.fields import find_column
from neuropro.project import Study
from neuropro.project.exporting import export_network
from neuropro.tables import label
from tests.export.reader import Description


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
    return pd.DataFrame({code.name: frame[find_column(frame, code.name)] for code in study.network.used_inputs})


def outputs_of(study):
    return [code.name for code in study.network.outputs]


def run_python(study, frame, folder):
    export_network(study, folder / "network.py")
    script = (
        "import json, runpy, sys; predict = runpy.run_path(sys.argv[1])['predict'];"
        "print(json.dumps([predict(row) for row in json.load(sys.stdin)]))"
    )
    rows = json.dumps(records(frame), default=str).encode()
    return pd.DataFrame(json.loads(run(sys.executable, "-I", "-S", "-c", script, folder / "network.py", input=rows)))


C_MAIN = r"""
#include <stdio.h>
#include "network.c"
int main(void) {
    static char line[4096];
    double inputs[NEUROPRO_INPUTS], outputs[NEUROPRO_OUTPUTS];
    for (;;) {
        for (int i = 0; i < NEUROPRO_INPUTS; i++) {
            if (!fgets(line, sizeof line, stdin)) return 0;
            inputs[i] = line[0] == 's' ? neuropro_state(i, line + 1) : strtod(line + 1, NULL);
        }
        int answered = neuropro_predict(inputs, outputs, NULL);
        for (int i = 0; i < NEUROPRO_OUTPUTS; i++) {
            const char *text = neuropro_class(i, outputs[i]);
            if (!answered) printf("-"); else if (text) printf("s%s", text); else printf("n%.17g", outputs[i]);
            putchar(0);
        }
    }
}
"""


def run_c(study, frame, folder):
    compiler = needs("cc", "gcc", "clang")
    export_network(study, folder / "network.c")
    (folder / "main.c").write_text(C_MAIN)
    run(compiler, "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "main.c", "-o", "main", "-lm", cwd=folder)
    numeric = [isinstance(code, NumberCode) for code in study.network.used_inputs]
    lines = [
        f"n{label(value) or 'nan'}\n" if number else "s" + label(value).replace("\n", " ") + "\n"
        for row in records(inputs_of(study, frame))
        for number, value in zip(numeric, row.values(), strict=True)
    ]
    printed = run(folder / "main", input="".join(lines).encode()).split("\0")[:-1]
    cells = [None if cell == "-" else cell[1:] if cell[0] == "s" else float(cell[1:]) for cell in printed]
    return pd.DataFrame(np.array(cells, object).reshape(len(frame), -1), columns=outputs_of(study))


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
    return pd.DataFrame(dict(zip(outputs_of(study), session.run(outputs_of(study), feed), strict=True)))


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
    header, *rows = recalculated(book, folder).worksheets[1].iter_rows(max_row=len(frame) + 1, values_only=True)
    return pd.DataFrame({name: [row[header.index(name, count)] for row in rows] for name in outputs_of(study)})


def run_verbal(study, frame, folder, language="en"):
    description = Description(study.verbalize(language), language)
    rows = [{re.sub(r"\s+", " ", name): value for name, value in row.items()} for row in records(frame)]
    return pd.DataFrame([description.answers(row) for row in rows], columns=outputs_of(study))


EXECUTORS: dict[str, Callable[[Study, pd.DataFrame, Path], pd.DataFrame]] = {
    "python": run_python,
    "c": run_c,
    "onnx": run_onnx,
    "xlsx": run_workbook,
    "verbal": run_verbal,
    "verbal-ru": partial(run_verbal, language="ru"),
}


def assert_matches_engine(study, frame, answers, tolerance=1e-6):
    """Numbers to a share of their range, classes exactly unless the vote is a tie, and no answer where none is due."""
    prediction = predict(study.network, frame)
    assert len(answers) == len(frame)
    for index, code in enumerate(study.network.outputs):
        got = [None if value is None or value != value or value == "" else value for value in answers[code.name]]
        assert [value is not None for value in got] == prediction.answered.tolist()
        if isinstance(code, NumberCode):
            numbers = [math.nan if value is None else value for value in got]
            np.testing.assert_allclose(numbers, prediction.values(index), rtol=0, atol=tolerance * code.range)
        else:
            leads = prediction.leads(index)
            clear = np.flatnonzero(prediction.answered & (np.abs(leads) > 1e-9))
            assert [got[row] for row in clear] == prediction.column(index).iloc[clear].tolist()


def check_export(name, study, frame, folder):
    assert_matches_engine(study, frame, EXECUTORS[name](study, frame, folder))
