"""At a release, keep specimens of what it writes: `python tests/projects/make.py tests/projects/version-N`.

They are projects, their history scripts, what every network answered, and the manual's code. Between them they
hold every stored class, every operation and every edit of a table. They are never made again.
"""

import dataclasses
import json
import os
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from neuropro import Project, tables
from neuropro.engine.design import Design, Field, Layers, RowPlan, Training
from neuropro.engine.fields import choose_fields
from neuropro.engine.findings import Caps
from neuropro.engine.kinds import KINDS
from neuropro.engine.series import Windows
from neuropro.engine.simplify import Options
from neuropro.locations import DOCS
from neuropro.project.history import script

NNET = "Activation: Sigmoid Layers: 3 Neurons: 2 2 1 Weights: 0.5 -1.0 2.0 0.25 1.5 -0.75 Biases: 0.1 -0.2 0.3"
ANSWERED_ROWS = 12


def plots(rows, seed):
    """Dates, numbers, states and gaps. One column is called `class`, as the file's own key is."""
    random = np.random.default_rng(seed)
    a, b = random.uniform(-1, 1, (2, rows))
    dose, soil = np.exp(random.normal(0, 2, rows)), random.choice(["глина", "loam", "sand"], rows)
    amount = 40 + 10 * a + 5 * np.tanh(2 * b) + 3 * np.log(dose) + 4 * (soil == "loam") + random.normal(size=rows)
    columns = {"day": pd.date_range("2024-01-01", periods=rows).strftime("%d/%m/%Y"), "a": a, "b": b, "dose": dose}
    columns |= {"soil": soil, "farm": np.arange(rows) % 10, "amount": amount, "ill": np.where(a > b, "yes", "no")}
    frame = pd.DataFrame(columns | {"class": np.array(["low", "middle", "top"])[np.digitize(a, [-0.4, 0.4])]}).round(3)
    frame.loc[3::23, "b"] = 999
    frame.loc[5::29, "soil"] = None
    return frame


def add_file(project, name, options=None):
    """Under its relative path, so that the specimen holds no trace of the machine that made it."""
    return project.add_table(dataclasses.replace(tables.read(name, options or tables.ReadOptions()), source=Path(name)))


def design_for(project, table, targets, inputs=("a", "b", "dose", "soil"), **choices):
    return Design(*choose_fields(project.table(table).frame, targets, inputs)[:2], **choices)


def workbench():
    """Reading options, every edit, every operation, and settings that are not the default."""
    plots(120, 0).to_csv("plots.csv", sep=";", decimal=",", index=False, encoding="cp1251")
    plots(30, 1).to_excel("later.xlsx", sheet_name="Later", index=False)
    Path("net.txt").write_text("\n".join(NNET.split()) + "\n")
    project = Project()
    options = tables.ReadOptions("cp1251", ";", ",", 1, types={"class": "text"}, day_first=True)
    table = add_file(project, "plots.csv", options)
    add_file(project, "later.xlsx", tables.ReadOptions(sheet="Later", replace={"b": {"999": ""}}))
    project.reload_table(table, project.table(table))
    for edit in [
        ("replace_value", 2, "999", ""),
        ("set_cell", 0, 1, "0,25"),
        ("paste", 1, 1, [["0.5", "0.1"], ["-0.5", "0.2"]]),
        ("add_rows", 4, 2),
        ("delete_rows", range(4, 6)),
        ("add_column", "remark", "text"),
        ("paste_rows", 0, [["01/01/2023", "0.1", "0.2", "1", "sand", "3", "41", "no", "middle", "typed"]]),
        ("clear_cells", np.array([7]), [3]),
        ("rename_column", 9, "note"),
        ("delete_columns", [9]),
        ("retype_column", 5, "text"),
        ("sort_rows", 0, True),
    ]:
        project.edit_table(table, *edit)
    design = Design(
        (Field("a", direction=1), Field("b"), Field("soil", qualitative=True)),
        (Field("amount", tolerance=6.0), Field("class", qualitative=True, reliability=0.2)),
        structure=Layers((4, 3), (0.2,)),
        training=Training("bfgs", penalty=0.1, balance=True, max_cycles=60),
        rows=RowPlan(holdout=0.2, group_by="farm"),
        seed=3,
    )
    project.run("create", "first", table=table, design=design)
    project.run("train", reports=2)
    for operation in ("shake", "reinitialize", "afresh"):
        project.run(operation)
    project.run("grow", layer=1, count=1)
    project.run("set_weight", index=0, value=0.5, fixed=True)
    project.run("set_parameters", design=dataclasses.replace(design, training=Training("cg", max_cycles=40)))
    project.run("train")
    project.copy_network("first", "copy")
    project.rename_network("copy", "Простая")
    study = project.run("simplify", steps=("neurons", "binarize"), options=Options(values="0.1"), reports=12)
    project.run("name_syndrome", key=study.network.formula.levels[0].lines[0].key, name="Влага")
    design = design_for(project, table, ["ill"], structure=Layers((2,)), rows=RowPlan(0.0, holdout_table="later"))
    project.run("create", "held out", table=table, design=design)
    project.run("train", reports=3)
    project.copy_network("held out", "gone")
    project.delete_network("gone")
    project.rename_table("later", "new plots")
    project.import_nnet("net.txt")
    project.edit_table("net", "paste", 0, 0, [["0.2", "3", "1"], ["-1", "0.5", "0"]])
    project.delete_table(project.add_table(tables.from_frame(plots(3, 2)), "typed"))
    return project


def formulas():
    """Find formula for each type of output, every other kind of network, a series, and a table of over 5,000 rows."""
    plots(120, 3).replace(999, np.nan).to_csv("fields.csv", index=False)
    pd.DataFrame({"x": np.arange(5200) % 7, "y": np.arange(5200) % 3}).to_csv("long.csv", index=False)
    project = Project()
    table = add_file(project, "fields.csv")
    project.run("find", "amount", design=design_for(project, table, ["amount"]), caps=Caps(10, 4))
    project.run("pick", index=1)
    project.run("find", "ill", design=design_for(project, table, ["ill"], rows=RowPlan(holdout=0.0)), caps=Caps(5))
    project.run("find", "class", design=design_for(project, table, ["class"], inputs=("a", "b")))
    for name, kind in KINDS.items():
        if name != "layered":
            structure = kind.settings(epochs=5) if name in ("backprop", "instar", "counterprop") else kind.settings()
            structure = dataclasses.replace(structure, rate=0.05) if name in ("perceptron", "adaline") else structure
            structure = dataclasses.replace(structure, neurons=3) if name == "instar" else structure
            design = design_for(
                project, table, ["amount" if name == "ftf" else "class"], kind=name, structure=structure
            )
            project.run("create", name, design=design)
            project.run("train", reports=None if name == "ftf" else 3)
    project.run("cross_validate", "gaussian")
    windows = project.make_windows(table, "amount", Windows(length=2))
    design = design_for(
        project, windows, ["amount(t+1)"], None, structure=Layers((2,)), training=Training(max_cycles=9)
    )
    project.run("create", "series", table=windows, design=design)
    project.run("train")
    project.run("cross_validate")
    project.delete_table(add_file(project, "long.csv"))
    return project


def answers(project):
    """What each network says of the first rows of its table, in the field's own terms and as output signals."""
    result = {}
    for name in project.networks:
        study = project.study(name)
        prediction = study.test().prediction
        added = prediction.beside(study.frame).drop(columns=study.frame.columns).head(ANSWERED_ROWS)
        result[name] = {"columns": added.to_dict("list"), "signals": prediction.signals[:, :ANSWERED_ROWS].tolist()}
    return result


def manual():
    """The commands and the Python of each page, as pairs of language and code."""
    block = re.compile(r"^```(sh|python)\n(.*?)^```$", re.M | re.S)
    return {page.stem: block.findall(page.read_text("utf-8")) for page in sorted(DOCS.glob("*.md"))}


def main():
    os.chdir(sys.argv[1])
    for project, name in ((workbench(), "workbench"), (formulas(), "formulas")):
        project.save(f"{name}.npro")
        project.save(f"{name}-without-data.npro", data=False)
        Path(f"{name}.history").write_text(script(project.contents.history), encoding="utf-8")
    Project().save("empty.npro")
    for path in Path().glob("*.npro"):
        if (project := Project.open(path)).tables:
            path.with_suffix(".json").write_text(json.dumps(answers(project)) + "\n")
    Path("manual.json").write_text(json.dumps(manual(), indent=1) + "\n")


if __name__ == "__main__":
    main()
