"""Known laws from noisy tables, beside Operon's genetic search: how many are found, and in what processor time.

A law counts as found if the formula has an R² of 0.999 on exact rows, most of them outside the training box, and, for
NeuroPro, at most 12 numbers. NEUROPRO_LAWS=a,b runs only those.
"""

import json
import os
import runpy
import time

import numpy as np
import pandas as pd

from benchmarks.common import REAL, header, row
from neuropro import Project, tables
from neuropro.engine.design import Design, Field
from neuropro.sklearn import NeuroProRegressor

FOLDER = REAL.parent / "laws"
MOST_NUMBERS = 12


def operon():
    """With fitted constants, and the model of least description length from its front."""
    from pyoperon.sklearn import SymbolicRegressor

    return SymbolicRegressor(
        allowed_symbols="add,sub,mul,div,exp,log,sqrt,square,sin,cos,constant,variable",
        objectives=["r2", "length"],
        optimizer_iterations=5,
        max_length=30,
        max_evaluations=500_000,
        n_threads=1,
        random_state=0,
    )


def _timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def _find_formula(inputs, target):
    """All that the button does: the search, its curve, and the search again in five folds for the score."""
    project = Project()
    project.add_table(tables.from_frame(inputs.assign(answer=target)))
    return project.run("find", design=Design(tuple(map(Field, inputs)), (Field("answer"),)))


def _trial(protocol, name, law):
    inputs, target, new, truth = protocol["tables"](name, law)
    ours, our_time = _timed(lambda: NeuroProRegressor().fit(inputs, target))
    theirs, their_time = _timed(lambda: operon().fit(np.array(inputs), np.array(target)))
    return {
        "ours": protocol["found"](truth, ours.predict(new)) and ours.n_weights_ <= MOST_NUMBERS,
        "operon": protocol["found"](truth, theirs.predict(np.array(new))),
        "numbers": ours.n_weights_,
        "fit": our_time,
        "with_folds": _timed(lambda: _find_formula(inputs, target))[1],
        "operon_time": their_time,
    }


def _noise():
    """On tables with no law: the laws that are claimed, and the time beside that of networks alone."""
    claimed, times = 0, []
    for seed in range(10):
        random = np.random.default_rng(seed)
        inputs, target = random.uniform(1, 5, (200, 6)), 10 + random.normal(size=200)
        fits = [_timed(lambda: NeuroProRegressor(form=form).fit(inputs, target)) for form in ("auto", "network")]  # noqa: B023
        claimed += any(point.landmark == "law" for point in fits[0][0].network_.findings.points)
        times.append(fits[0][1] / fits[1][1])
    print(f"Noise: a law on {claimed} of {len(times)} tables, in {np.median(times):.2f} times the networks' time.")


def main():
    if not FOLDER.exists():
        print(f"Skipped: there are no laws in {FOLDER}.")
        return
    protocol, laws = runpy.run_path(str(FOLDER / "protocol.py")), json.loads((FOLDER / "laws.json").read_text())
    names = os.environ["NEUROPRO_LAWS"].split(",") if "NEUROPRO_LAWS" in os.environ else list(laws)
    NeuroProRegressor().fit(*protocol["tables"](names[0], laws[names[0]])[:2])  # loads the kernels
    header("Law", "Found", "By Operon", "Numbers", "Seconds", "With the folds", "Operon's seconds")
    results = {}
    for name in names:
        results[name] = _trial(protocol, name, laws[name])
        row(name, *results[name].values())
    table = pd.DataFrame(results.values())
    row(f"Of {len(table)}; medians", *table.iloc[:, :2].sum(), *table.iloc[:, 2:].median())
    print()
    _noise()
