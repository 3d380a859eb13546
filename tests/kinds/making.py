"""Small tables, and networks of any kind made on them."""

import numpy as np
import pandas as pd

from neuropro import tables
from neuropro.engine.design import Design, RowPlan, Training
from neuropro.engine.fields import choose_fields
from neuropro.engine.kinds import KINDS
from neuropro.project import Project


def mixed(count=160):
    """Numbers, text and gaps; outputs of three classes, two classes and a number."""
    random = np.random.default_rng(0)
    a, b, soil = (
        random.normal(50, 10, count),
        random.uniform(0, 1, count),
        random.choice(["clay", "sand", "loam"], count),
    )
    level = (a - 50) / 10 + 2 * b + (soil == "sand")
    frame = pd.DataFrame({"a": a.round(2), "b": b.round(3), "soil": soil, "amount": (10 * level).round(2)})
    frame["grade"] = np.where(level < 0.7, "low", np.where(b > 0.5, "high", "middle"))
    frame["passed"] = np.where(level > 1.3, "yes", "no")
    frame.loc[::23, "a"] = frame.loc[5::31, "soil"] = None
    return frame


def created(frame, targets, kind, inputs=None, *, rows=None, training=None, seed=0, classes=(), **settings):
    project = Project()
    frame = project.table(project.add_table(tables.from_frame(frame))).frame
    inputs, outputs, _ = choose_fields(frame, targets, inputs, classes)
    structure = KINDS[kind].settings(**settings)
    project.run(
        "create", design=Design(inputs, outputs, kind, structure, training or Training(), rows or RowPlan(), seed)
    )
    return project


def trained(*arguments, **options):
    return created(*arguments, **options).run("train")
