"""Tables that grow in one way: more states, columns, classes or rows. Scores are on 5,000 new rows."""

import time

import numpy as np
import pandas as pd

from benchmarks.common import header, row
from neuropro import Project, from_frame, propose

NEW = 5000


def rule(rows, columns=20, *, categories=0, classes=0):
    """v7·v3 + cos v11 − v15, plus noise of 0.3. Further categories have 100 states, and do not matter."""
    random = np.random.default_rng(0)
    v = random.normal(size=(columns, rows + NEW)).round(3)
    y = v[7] * v[3] + np.cos(v[11]) - v[15] + 0.3 * random.normal(size=rows + NEW)
    frame = {f"v{k}": line for k, line in enumerate(v)}
    frame |= {f"c{k}": np.char.add("s", random.integers(100, size=len(y)).astype(str)) for k in range(categories)}
    return pd.DataFrame(frame | {"y": np.char.add("k", pd.qcut(y, classes, False).astype(str)) if classes else y})


def timed(title, operation, frame):
    old, new, project = frame[:-NEW], frame[-NEW:], Project()
    table = project.add_table(from_frame(old))
    start = time.perf_counter()
    study = project.run(
        "find" if operation == "find" else "create", design=propose(project.table(table).frame, ["y"]).design
    )
    if operation == "train":
        study = project.run("train")
    seconds = time.perf_counter() - start
    answers, actual = study.predict(from_frame(new)).beside(new.reset_index(drop=True)).y_predicted, new.y.to_numpy()
    score = 1 - np.mean((answers - actual) ** 2) / actual.var() if actual.dtype == float else np.mean(answers == actual)
    row(title, operation, seconds, f"{score:.3f}")


def main():
    header("Table", "Work", "Seconds", "R² or accuracy")
    timed("10,000 × 20", "find", rule(10_000))
    timed("The same, and five inputs of 100 states", "find", rule(10_000, categories=5))
    for columns in (200, 2000):
        timed(f"2,000 × {columns:,}", "find", rule(2000, columns))
    for classes in (10, 100):
        timed(f"5,000 × 20, {classes} classes", "find", rule(5000, classes=classes))
    for rows in (10_000, 100_000, 1_000_000):
        timed(f"{rows:,} × 20", "train", rule(rows))
