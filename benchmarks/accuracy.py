"""Find formula against a linear model, scikit-learn's MLP and gradient boosting: accuracy for classes, R² for numbers.

The score is the mean of four folds, or of the first alone from 2,000 rows up. NEUROPRO_EBM=1 adds InterpretML's
Explainable Boosting Machine, which takes far longer than all the rest.
"""

import os
import time

import numpy as np
import pandas as pd

from benchmarks.common import REAL, design_for, header, real, real_names, row
from benchmarks.peers import one_hot, scikit_peers
from neuropro import Project, tables
from neuropro.sklearn import NeuroProClassifier, NeuroProRegressor

MIXED = REAL.parent / "mixed"  # small tables with text, gaps and skewed fields
APART = "letter"  # 26 classes: listed, but not in the means


def scores(frame):
    inputs, answers = frame.iloc[:, :-1], frame.iloc[:, -1].to_numpy()
    classes, folds = answers.dtype != float, np.random.default_rng(0).permutation(len(frame)) % 4
    models = {name: (model, one_hot(inputs)) for name, model in scikit_peers(classes).items()}
    if os.environ.get("NEUROPRO_EBM"):
        from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

        plain = inputs.astype({name: object for name in inputs if inputs[name].dtype != float})
        models["ebm"] = (ExplainableBoostingClassifier if classes else ExplainableBoostingRegressor)(), plain
    models["ours"] = (NeuroProClassifier if classes else NeuroProRegressor)(), inputs
    results = []
    for fold in range(4 if len(frame) < 2000 else 1):
        test, own = folds == fold, {}
        for name, (model, columns) in models.items():
            start = time.perf_counter()
            own[name] = model.fit(columns[~test], answers[~test]).score(columns[test], answers[test])
        results.append(own | {"weights": model.n_weights_, "seconds": time.perf_counter() - start})
    return pd.DataFrame(results).mean()


def shuffled(names):
    grades, nothing = [], 0
    for seed, frame in enumerate([frame for frame in map(real, names) if len(frame) <= 1400][:20]):
        frame[frame.columns[-1]] = np.random.default_rng(seed).permutation(frame.iloc[:, -1].to_numpy())
        project = Project()
        table = project.add_table(tables.from_frame(frame))
        study = project.run("find", design=design_for(project.table(table).frame))
        grades.append(study.assessment.grades[0].score)
        nothing += study.network.findings.verdict == "nothing"
    reported, chance = np.mean([(grade.value, grade.guess) for grade in grades], axis=0)
    print(
        f"Shuffled targets: reported {reported:.3f}, chance {chance:.3f}; found nothing on {nothing} of {len(grades)}."
    )


def summary(title, table):
    row(title, *(f"{value:.4f}" for value in table.mean().iloc[:-2]), f"median {table.weights.median():.1f}", "")


def main():
    results, paths = {}, [path for folder in (REAL, MIXED) for path in sorted(folder.glob("*.csv"))]
    for path in paths:
        results[path.parent.name, path.stem] = found = scores(tables.read(path).frame)
        if len(results) == 1:
            header("Table", *found.index)
        row(path.stem, *(f"{value:.3f}" for value in found.iloc[:-2]), f"{found.weights:.0f}", f"{found.seconds:.1f}")
    if names := real_names():
        table = pd.DataFrame(results).T.drop(APART, level=1, errors="ignore")
        for folder, part in table.groupby(level=0):
            summary(f"Mean of `{folder}`", part)
        summary("Mean", table)
        best, far_below = table[["linear", "mlp", "boosting"]].max(axis=1), table.ours < table.linear - 0.03
        print(f"\nMore than 3 points below the linear model: {far_below.sum()} of {len(table)}.")
        print(f"Within 3 points of the best peer: {np.sum(table.ours >= best - 0.03)}.")
        shuffled(names)
