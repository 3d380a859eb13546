"""Points cards of five conditions against FasterRisk's, on the folds of the `risk` section at full size.

FasterRisk needs an older numpy, so it runs in an environment of its own, whose Python NEUROPRO_FASTERRISK names:

    python -m venv fr && fr/bin/pip install "numpy<2.3" scikit-learn pandas requests pillow matplotlib
    fr/bin/pip install --no-deps fasterrisk

It chooses among every state, and every number cut at its quintiles. Its time is its search alone; ours is the
estimator's whole fit, with its own five folds.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import geometric_mean, header, row
from benchmarks.risk import scores, splits, yes_no_tables
from neuropro import NeuroProClassifier

CONDITIONS = 5


def conditions(inputs, train):
    numbers = inputs.select_dtypes("number")
    numbers = numbers.fillna(numbers.iloc[train].median())
    cuts = [
        cells > cut
        for _, cells in numbers.items()
        for cut in np.unique(cells.iloc[train].quantile([0.2, 0.4, 0.6, 0.8] if cells.nunique() > 2 else [0]))
    ]
    states = [
        pd.get_dummies(cells, drop_first=cells.nunique() == 2) for name, cells in inputs.items() if name not in numbers
    ]
    columns = pd.concat(cuts + states, axis=1).to_numpy(float)
    return columns[:, columns[train].std(axis=0) > 0]


def fasterrisk(python, inputs, events, train, test):
    columns = conditions(inputs, train)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "arrays.npz"
        np.savez(path, columns=columns[train], events=events[train], new=columns[test], count=CONDITIONS)
        subprocess.run([python, Path(__file__).with_name("fasterrisk_peer.py"), path], check=True, capture_output=True)
        with np.load(path) as result:
            return *scores(events[test], result["risks"]), float(result["seconds"])


def ours(inputs, events, train, test):
    model, start = NeuroProClassifier(form="points", max_conditions=CONDITIONS), time.perf_counter()
    model.fit(inputs.iloc[train], events[train])
    seconds = time.perf_counter() - start
    return *scores(events[test], model.predict_proba(inputs.iloc[test])[:, 1]), seconds


def main(folders=("outcomes", "mixed", "tables")):
    if not (python := os.environ.get("NEUROPRO_FASTERRISK")):
        print("Skipped: set NEUROPRO_FASTERRISK, as benchmarks/cards.py says.")
        return
    header("Table", "FasterRisk AUC", "Log loss", "Seconds", "Our AUC", "Log loss", "Seconds")
    results = []
    for name, inputs, events in yes_no_tables(folders):
        trials = [(*fasterrisk(python, inputs, events, *s), *ours(inputs, events, *s)) for s in splits(events, None)]
        results.append(np.mean(trials, axis=0))
        row(name, *(f"{value:.3f}" for value in results[-1]))
    if results:
        row(f"Mean of {len(results)}", *(f"{value:.4f}" for value in np.mean(results, axis=0)))
        print(f"\nTimes faster, geometric mean: {geometric_mean([line[2] / line[5] for line in results]):.1f}.")
