"""Small networks and awkward rows that every export must get right."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from neuropro import formula as f
from neuropro import tables
from neuropro.engine.data.coding import Codes
from neuropro.engine.design import CLASSIC, Design, Field, Layers, RowPlan, Training
from neuropro.engine.models import Size
from neuropro.engine.outputs import Outputs
from neuropro.project import Project

NAMES = [
    "Возраст, лет",
    'say "hi" \\',
    "class",
    "a */ b /* ??/",
    "<script>alert(1)</script>",
    "=1+1",
    "x]{0}%_#$&^~ μ中",
]
COLOURS = ["Красный цвет", "a*", 'it\'s "b" */', "=SUM(A1)", "<b>?"]
AMOUNT, KIND, FLAG = "=Выход */", "<i>return</i>", "y1"


def awkward_table(count=90):
    random = np.random.default_rng(1)
    age, dose, tiny = random.uniform(20, 80, count).round(1), random.lognormal(size=count), random.normal(size=count)
    colour, code = random.choice(COLOURS, count), random.choice([1.0, 2.0, 3.5], count)
    columns = [
        age,
        dose,
        code,
        colour,
        random.choice(["да", "нет"], count),
        tiny * 1e-7,
        1e6 + random.normal(size=count),
    ]
    frame = pd.DataFrame(dict(zip(NAMES, columns, strict=True)))
    frame[AMOUNT] = 3 * age + 40 * (colour == COLOURS[0]) + 20 * code
    frame[KIND] = np.array(["=low", "Средний", '"high" */'])[np.digitize(age + 8 * tiny, [40, 60])]
    frame[FLAG] = 1.0 * (code > 1)
    for name in NAMES[:4]:
        frame.loc[random.choice(count, 3), name] = None
    return frame


def awkward_rows():
    """With gaps, unseen states, other spellings, values far outside the range, and a row with nothing in it."""
    frame = awkward_table().head(24)
    frame.loc[0, NAMES] = None
    frame.loc[1:4, NAMES[3]] = ["never seen", " красный  ЦВЕТ ", "ab", "*"]
    frame.loc[5:6, NAMES[2]] = [7.0, np.nan]
    frame.loc[7:8, NAMES[0]] = [-500, 1e5]
    frame.loc[9:10, NAMES[1]] = [-3.0, np.nan]
    frame.loc[11, NAMES[4]] = "ДА"
    frame.loc[12, NAMES[1:]] = None
    return frame


def trained(frame, inputs, outputs, layers=(4, 3), rows=None, cycles=60):
    project = Project()
    project.add_table(tables.from_frame(frame), "table")
    training = Training("lm", max_cycles=cycles)
    project.run(
        "create", design=Design(inputs, outputs, structure=Layers(layers), training=training, rows=rows or RowPlan())
    )
    if cycles > 1:
        project.run("train")
    return project


def awkward_project(rows=None):
    inputs = tuple(Field(name, qualitative=index in (2, 3, 4)) for index, name in enumerate(NAMES))
    project = trained(awkward_table(), inputs, (Field(AMOUNT), Field(KIND, True), Field(FLAG, True)), rows=rows)
    project.run("name_syndrome", key="s1_1", name='риск */ "<b>" \\')
    return project


@dataclass(frozen=True)
class EveryNode:
    """A model that uses every kind of expression; `respond` works it out by other means."""

    sizes: tuple[int, ...]
    size = Size(4, 12)
    XS, YS = (-1.0, -0.2, 0.1, 0.8), (0.5, -1.0, 0.25, 2.0)

    @property
    def used_inputs(self):
        return np.ones(self.sizes[0], bool)

    def respond(self, x):
        a = np.interp(x[0] * x[1] - x[2], self.XS, self.YS)
        b = np.tanh(x[0]) / (1 + np.sqrt(np.abs(x[1] - x[0]))) - (x[3] - x[0] > 0)
        c = np.maximum(np.maximum(a, b), x[-1]) - np.log(2 + np.exp(np.minimum(-b, 3)))
        return np.array([a - k * b + (-1) ** k * c * 0.5 + 1e-7 * x.sum(axis=0) for k in range(self.sizes[-1])])

    def describe(self, x):
        def plus(*terms, constant=0.0):
            return f.Sum(tuple(terms), constant)

        a, b, c, half = map(f.Ref, ("a", "b", "c", "half"))
        root = f.Call("sqrt", (f.Call("abs", (plus((1, x[1]), (-1, x[0])),)),))
        step = f.Call("step", (plus((1, x[3]), (-1, x[0])),))
        soft = f.Call("ln", (f.linear(f.Call("exp", (f.Call("min", (f.Argument(), f.number(3))),)), 1, 2),))
        curve = f.Function("Curve", f.Lookup(f.Argument(), self.XS, self.YS))
        first = (
            f.Line("a", "A", f.Apply(curve, plus((1, f.Product(x[0], x[1])), (-1, x[2])))),
            f.Line("b", "twin", plus((1, f.Quotient(f.Call("tanh", (x[0],)), f.linear(root, 1, 1))), (-1, step))),
            f.Line("half", "twin", f.number(0.5)),
        )
        top = plus((1, f.Call("max", (a, b, x[-1]))), (-1, f.Apply(f.Function("Soft one", soft), f.linear(b, -1))))
        rest = [(1e-7, one) for one in x]
        outputs = (plus((1, a), (-k, b), ((-1) ** k, f.Product(c, half)), *rest) for k in range(self.sizes[-1]))
        return (f.Level("First", first), f.Level("Second", (f.Line("c", "c", top),))), tuple(outputs)


@cache
def specimen(name):
    project = awkward_project(CLASSIC if name == "classic" else None)
    if name in ("pruned", "binarized"):
        project.run("simplify", steps=("inputs", "synapses") if name == "pruned" else ("uniform", "binarize"))
    study = project.study()
    if name != "every node":
        return study
    network = study.network
    inputs = (network.inputs.codes[0], replace(network.inputs.codes[1], shift=0.5), *network.inputs.codes[2:])
    outputs = (network.outputs.codes[0], *(replace(code, gain=3.0) for code in network.outputs.codes[1:]))
    model = EveryNode((network.inputs.width, 4, network.outputs.width))
    return replace(
        study, network=replace(network, model=model, inputs=Codes(inputs), outputs=Outputs(outputs), names={})
    )


SPECIMENS = ("dense", "pruned", "binarized", "classic", "every node")


@cache
def wide(layers=(3,), inputs=600):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, inputs + 1))).add_prefix("field ")
    *fields, target = map(Field, frame.columns)
    return trained(frame, tuple(fields), (target,), layers, cycles=1).study()
