"""Every feature through the API, the command line and the window, on a usual table and on one ten times as long."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import design_for, generated, header, row
from benchmarks.window import application, spin
from neuropro import Caps, Project, forecast, read_table, tables
from neuropro.engine.analysis.data_check import check_data
from neuropro.engine.kinds import KINDS
from neuropro.engine.simplify import STEPS
from neuropro.project.exporting import export_network

SIZES = (1000, 10_000)
EXPORTS = ("python", "c", "xlsx", "onnx", "latex", "html", "docx", "web", "sql")


def shown(key):
    return lambda workspace: workspace.show(key)


def started(operation, **how):
    return lambda workspace: (
        workspace.show("find" if operation == "find" else "training"),
        workspace.start(operation, **how),
    )


def features(frame, folder):
    """For each: its name, the call on an open project, the command's words, and the call on the window's workspace."""
    table, saved, out = (str(folder / name) for name in ("table.csv", "trained.npro", "out"))
    design, new = design_for(frame), [table, "--target", "y", "-o", out]
    yield (
        "open a table",
        lambda p: p.open_table(table),
        ["info", table],
        lambda w: w.show("data", w.project.open_table(table)),
    )
    yield "open a project", lambda p: Project.open(saved), ["info", saved], None
    yield "save", lambda p: p.save(out), None, lambda w: w.actions["save"].trigger()
    yield "find formula", lambda p: p.run("find", design=design), ["find", *new], started("find", design=design)
    for kind, own in KINDS.items():
        made = design_for(frame, kind=kind, structure=own.settings())
        yield (
            f"train {kind}",
            lambda p, made=made: (p.run("create", design=made), p.run("train")),
            ["train", *new, "--kind", kind],
            None,
        )
    yield "train again", lambda p: p.run("train"), ["change", saved, "train", "-o", out], started("train")
    for step in STEPS:
        words = ["simplify", saved, step, "-o", out]
        yield (
            f"simplify {step}",
            lambda p, step=step: p.run("simplify", steps=[step]),
            words,
            started("simplify", steps=[step]),
        )
    yield (
        "copy and undo",
        lambda p: (p.copy_network(p.active), p.undo()),
        None,
        lambda w: (w.project.copy_network(w.project.active), w.project.undo()),
    )
    yield "testing", lambda p: p.study().assessment, ["test", saved], shown("testing")
    yield "significance", lambda p: p.study().significance(), ["significance", saved], shown("significance")
    yield "data check", lambda p: check_data(design, frame), ["check", table, "--target", "y"], shown("check")
    yield "verbalization", lambda p: p.study().verbalize(), ["verbalize", saved], shown("verbal")
    yield (
        "diagram",
        lambda p: export_network(p.study(), out, "svg"),
        ["export", saved, "--format", "svg", "-o", out],
        shown("diagram"),
    )
    yield "what-if", None, None, shown("what_if")
    for name in EXPORTS:
        yield (
            f"export {name}",
            lambda p, name=name: export_network(p.study(), out, name),
            ["export", saved, "--format", name, "-o", out],
            None,
        )


def risk_features(frame, folder):
    """On a project whose formula gives a risk."""
    table, saved, out = (str(folder / name) for name in ("table.csv", "trained.npro", "out"))
    for form in ("points", "logistic"):
        how = {"design": design_for(frame), "caps": Caps(form=form)}
        words = ["find", table, "--target", "y", "--form", form, "-o", out]
        yield f"find {form}", lambda p, how=how: p.run("find", **how), words, started("find", **how)
    yield "risk", lambda p: p.study().risk().regression, ["risk", saved], shown("risk")
    yield (
        "report of a risk",
        lambda p: export_network(p.study(), out, "docx"),
        ["export", saved, "--format", "docx", "-o", out],
        None,
    )


def number_features(frame, folder):
    """On a project whose formula gives a number."""
    table, saved, out = (str(folder / name) for name in ("table.csv", "trained.npro", "out"))
    for name, caps in (("a number", Caps()), ("own equation", Caps(equation="sin(a*x0*x1) + b*x2^2 + c*x3 + d*x4"))):
        how, typed = {"design": design_for(frame), "caps": caps}, ["--equation", caps.equation] if caps.equation else []
        words = ["find", table, "--target", "y", *typed, "-o", out]
        yield f"find {name}", lambda p, how=how: p.run("find", **how), words, started("find", **how)
    yield "short form", lambda p: p.study().short_form(), ["verbalize", saved, "--short", "text"], shown("find")
    yield (
        "predict with intervals",
        lambda p: p.study().predict(p.study().table).results(),
        ["predict", saved, table, "-o", out + ".csv"],
        None,
    )
    yield (
        "best inputs",
        lambda p: p.study().optimize(maximize="y"),
        ["optimize", saved, "--maximize", "y"],
        lambda w: pressed(w, "best_inputs", "search"),
    )
    yield "surface", lambda p: p.study().surface("x0", "x1"), ["surface", saved, "-o", out + ".svg"], shown("surface")
    yield (
        "computed column",
        lambda p: p.edit_table(p.study().table.name, "compute_column", "z", "x0 * x1"),
        ["info", table, "--compute", "z=x0*x1"],
        None,
    )
    series = folder / "series.csv"
    days = np.arange(len(frame))
    tables.write(
        pd.DataFrame({"day": pd.date_range("1990", periods=len(days)), "y": frame.y + np.sin(days * 2 * np.pi / 7)}),
        series,
    )
    yield (
        "forecast",
        lambda p: forecast(read_table(series), "y", steps=14),
        ["forecast", str(series), "--column", "y", "--steps", "14", "-o", out + ".csv"],
        None,
    )


def pressed(workspace, key, method):
    page = workspace.show(key)
    spin(lambda: not workspace.workers.tasks)
    getattr(page, method)()


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def measure(rows, workspace):
    numbers = generated(rows, inputs=10, seed=rows)
    classes = tables.from_frame(numbers.assign(y=np.where(numbers.y > numbers.y.median(), "high", "low"))).frame
    yield from measure_on(classes, ("create", "train"), features, workspace)
    yield from measure_on(classes, ("find",), risk_features, workspace)
    yield from measure_on(numbers, ("find",), number_features, workspace)


def measure_on(frame, operations, listed, workspace):
    def command(words):
        subprocess.run([sys.executable, "-m", "neuropro", *words], check=True, capture_output=True)

    def in_window(work):
        work(workspace)
        spin(lambda: not workspace.workers.tasks)

    with tempfile.TemporaryDirectory() as name:
        folder, project = Path(name), Project()
        tables.write(frame, folder / "table.csv")
        project.run(operations[0], table=project.open_table(folder / "table.csv"), design=design_for(frame))
        for operation in operations[1:]:
            project.run(operation)
        project.save(folder / "trained.npro")
        for feature, call, words, action in listed(frame, folder):
            workspace.replace_project(Project.open(project.path))
            spin(lambda: not workspace.workers.tasks)
            ways = (
                (call, (Project.open(project.path),)),
                (words and command, (words,)),
                (action and in_window, (action,)),
            )
            yield feature, [f"{timed(work, *arguments):.2f}" if work else "" for work, arguments in ways]


def main():
    header(f"Seconds, for {SIZES[0]:,} / {SIZES[1]:,} rows", "API", "Command", "Window")
    with application() as window:
        small, large = (dict(measure(rows, window.workspace)) for rows in SIZES)
    for feature, times in small.items():
        row(feature, *(f"{one} / {ten}" if one else "" for one, ten in zip(times, large[feature], strict=True)))
