"""Time to an event and ordered levels beside their peers, as the mean of four folds.

The peers get one-hot inputs with gaps filled by the median. They are the Cox regression and the random survival
forest of scikit-survival, and the proportional-odds regression of statsmodels.
"""

import json

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold

from benchmarks.common import REAL, header, row
from neuropro import Design, Field, RowPlan, read_table
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.fields import propose
from neuropro.engine.network import finish
from neuropro.engine.search import blank_network, search

FOLDER = REAL.parent / "outcomes"
LEVELS = {"liver_stage": ("I", "II", "III", "IV"), "poverty_opinion": ("Too Little", "About Right", "Too Much")}


def folds(frame, output):
    """For each: our answers to the rows left out, our size, and the peers' inputs and rows."""
    inputs = pd.get_dummies(frame.drop(columns=[output.name, *filter(None, [output.time])]), drop_first=True)
    for train, test in StratifiedKFold(4, shuffle=True, random_state=0).split(frame, frame[output.name]):
        fields = propose(frame.iloc[train], [output.name], time=output.time or "").inputs
        dataset = Dataset.of(Design(fields, (output,), rows=RowPlan(holdout=0.0)), frame.iloc[train])
        network = finish(search(blank_network(dataset), dataset, curve=False))
        columns = inputs.astype(float).fillna(inputs.iloc[train].astype(float).median())
        columns = ((columns - columns.iloc[train].mean()) / columns.iloc[train].std()).to_numpy()
        yield predict(network, frame.iloc[test]).results(), network.model.size.weights, columns, train, test


def timed(frame, time):
    from sksurv.ensemble import RandomSurvivalForest
    from sksurv.linear_model import CoxPHSurvivalAnalysis
    from sksurv.metrics import concordance_index_censored
    from sksurv.util import Surv

    name = frame.columns[-1]
    outcomes = Surv.from_arrays(frame[name] == 1, frame[time])
    for answers, weights, columns, train, test in folds(frame, Field(name, time=time)):
        peers = CoxPHSurvivalAnalysis(alpha=1e-4), RandomSurvivalForest(min_samples_leaf=15, random_state=0)
        risks = [peer.fit(columns[train], outcomes[train]).predict(columns[test]) for peer in peers]
        known = outcomes["event"][test], outcomes["time"][test]
        yield (
            *(concordance_index_censored(*known, risk)[0] for risk in (*risks, answers[f"{name}_probability"])),
            weights,
        )


def ordered(frame, levels):
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    name = frame.columns[-1]
    actual = frame[name].map(levels.index).to_numpy(int)
    for answers, weights, columns, train, test in folds(frame, Field(name, levels=levels)):
        theirs = OrderedModel(actual[train], columns[train], distr="logit").fit(method="bfgs", disp=0)
        both = (
            theirs.predict(columns[test]),
            np.column_stack([answers[f"{name}_probability_{level}"] for level in levels]),
        )
        accuracies = (np.mean(chances.argmax(axis=1) == actual[test]) for chances in both)
        yield *accuracies, *(log_loss(actual[test], chances) for chances in both), weights


def main():
    if not FOLDER.is_dir():
        print(f"Real tables are skipped: there are none in {FOLDER}.")
        return
    index, means = json.loads((FOLDER / "index.json").read_text("utf-8")), []
    header("Harrell's C", "Cox", "Forest", "NeuroPro", "Weights")
    for name, about in index.items():
        if "time" in about:
            means.append(np.mean(list(timed(read_table(FOLDER / f"{name}.csv"), about["time"])), axis=0))
            row(name, *means[-1].tolist())
    row("Mean", *np.mean(means, axis=0).tolist())
    print()
    header("Ordered", "Accuracy: regression", "NeuroPro", "Log loss: regression", "NeuroPro", "Weights")
    for name, levels in LEVELS.items():
        row(name, *np.mean(list(ordered(read_table(FOLDER / f"{name}.csv"), levels)), axis=0).tolist())
