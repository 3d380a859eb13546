"""Best inputs on generated problems whose optima are known: Find formula on 500 noisy rows, and then the search.

The shortfall is that of the true function at the answer, as a share of the true optimum.
"""

import time

import numpy as np
import pandas as pd

import neuropro
from benchmarks.common import design_for, header, row

ROWS, NOISE = 500, 0.03  # the noise is a share of the output's deviation
ROW_PLAN = neuropro.RowPlan(holdout=0.2)  # one search, where folds would take six


def box(random, *names):
    return pd.DataFrame({name: random.uniform(0, 10, ROWS) for name in names})


def mixture(random):
    return pd.DataFrame(100 * random.dirichlet((2, 2, 2), ROWS), columns=["a", "b", "c"])


def soils(random):
    return box(random, "a", "b").assign(soil=random.choice(["clay", "loam", "sand"], ROWS))


def hills(x):
    return 10 + 6 * np.exp(-((x.a - 2) ** 2 + (x.b - 3) ** 2) / 8) + 9 * np.exp(-((x.a - 8) ** 2 + (x.b - 7) ** 2) / 6)


# The name; the inputs; the law; the aim; the true value of the aim at the best, and how to get that of an answer.
PROBLEMS = (
    ("dome", lambda r: box(r, "a", "b", "c"), lambda x: 80 - (x.a - 3) ** 2 - (x.b - 6) ** 2 - 0.5 * (x.c - 7) ** 2,
     {"maximize": "y"}, 80, lambda x, y: y),
    ("two hills", lambda r: box(r, "a", "b"), hills, {"maximize": "y"}, 19.01, lambda x, y: y),
    ("corner", lambda r: box(r, *"abcdef"), lambda x: 5 + x.a + 2 * x.b - x.c + 0.1 * x.d * x.e + np.sqrt(x.f),
     {"maximize": "y"}, 48.16, lambda x, y: y),
    ("cheapest", lambda r: box(r, "a", "b"), lambda x: x.a * x.b,
     {"minimize": "4*a + b", "require": ["y >= 16"]}, 16,
     lambda x, y: (4 * x.a + x.b) * np.sqrt(16 / np.minimum(y, 16))),
    ("target", lambda r: box(r, "a", "b"), lambda x: 3 * x.a + x.b**2 / 4, {"target": ["y = 33"]}, 33, lambda x, y: y),
    ("states", soils, lambda x: 40 - (x.a - np.where(x.soil == "loam", 7, 3)) ** 2 + x.b + 6 * (x.soil == "loam"),
     {"maximize": "y", "fix": {"b": 4}}, 50, lambda x, y: y),
    ("mixture", mixture, lambda x: 20 + x.a * x.b / 100 + x.a * x.b * x.c / 1000 * 0.9,
     {"maximize": "y"}, 65.72, lambda x, y: y),
)  # fmt: skip


def main(names=()):
    header("Problem", "Best", "At the answer", "Shortfall", "Seconds")
    for name, make, law, aim, best, judged in PROBLEMS:
        if names and name not in names:
            continue
        random = np.random.default_rng(0)
        frame = make(random)
        frame["y"] = law(frame) + NOISE * np.std(law(frame)) * random.normal(size=ROWS)
        project = neuropro.Project()
        table = project.add_table(neuropro.from_frame(frame, "rows"))
        study = project.run("find", table=table, design=design_for(project.table(table).frame, rows=ROW_PLAN))
        start = time.perf_counter()
        answer = pd.DataFrame([study.optimize(**aim).best.inputs])
        taken, reached = time.perf_counter() - start, float(np.asarray(judged(answer, law(answer)))[0])
        row(name, float(best), reached, f"{abs(reached / best - 1):.1%}", taken)
