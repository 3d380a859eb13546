"""Experiments of 13 to 62 rows: R² of the pooled answers of four folds, beside five other methods."""

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.common import REAL, header, row
from benchmarks.laws import operon
from neuropro.sklearn import NeuroProRegressor

FOLDER = REAL.parent / "experiments"
FOLDS = 4


def peers():
    from catboost import CatBoostRegressor

    mlp = TransformedTargetRegressor(MLPRegressor(max_iter=1000, random_state=0), transformer=StandardScaler())
    return {
        "Linear": make_pipeline(StandardScaler(), Ridge()),
        "MLP": make_pipeline(StandardScaler(), mlp),
        "Forest": RandomForestRegressor(random_state=0),
        "CatBoost": CatBoostRegressor(verbose=0, allow_writing_files=False),
        "Operon": operon(),
    }


def score(model, inputs, target):
    """An answer that is not a number counts as the training rows' mean."""
    folds, answers = np.random.default_rng(0).permutation(len(target)) % FOLDS, np.zeros(len(target))
    for fold in range(FOLDS):
        test = folds == fold
        predicted = clone(model).fit(inputs[~test], target[~test]).predict(inputs[test])
        answers[test] = np.where(np.isfinite(predicted), predicted, target[~test].mean())
    return r2_score(target, answers)


def scores(frame):
    inputs, target = frame.iloc[:, :-1], np.array(frame.iloc[:, -1], float)
    numbers = pd.get_dummies(inputs).to_numpy(float)
    theirs = {name: score(model, numbers, target) for name, model in peers().items()}
    return theirs | {"Ours": score(NeuroProRegressor(), inputs, target)}


def main():
    if not (paths := sorted(FOLDER.glob("*.csv"))):
        print(f"Skipped: there are no tables in {FOLDER}.")
        return
    header("Table", *peers(), "Ours")
    results = {}
    for path in paths:
        results[path.stem] = scores(pd.read_csv(path))
        row(path.stem, *(f"{value:.3f}" for value in results[path.stem].values()))
    table = pd.DataFrame(results.values())
    row("Mean", *(f"{value:.3f}" for value in table.mean()))
    print(f"\nMore than 0.1 below the linear model: {np.sum(table.Ours < table.Linear - 0.1)} of {len(table)}.")
