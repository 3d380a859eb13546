"""Find formula against logistic regression on yes/no tables: AUC and log loss, at 60 rows, 200 rows and full size.

At full size, the mean of four stratified folds, or the first alone from 2,000 rows up. At a smaller size, the mean of
four stratified samples, each scored on all the other rows. Logistic regression is scikit-learn's, at its defaults, on
one-hot inputs that are filled with the median and standardized.
"""

import json

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.common import REAL, header, row
from neuropro import NeuroProClassifier, read_table

SIZES = (60, 200, None)
LEAST_LEFT = 60  # rows to score on, after a sample is taken
APART = ("liver_visits",)  # several rows for each patient, which a split by rows would flatter


def yes_no_tables(folders=("outcomes", "mixed", "tables")):
    """Each one's name, inputs and events."""
    paths = [path for folder in folders for path in sorted((REAL.parent / folder).glob("*.csv"))]
    if not paths:
        print(f"Real tables are skipped: there are none beside {REAL}.")
    for path in paths:
        index = json.loads(path.with_name("index.json").read_text("utf-8"))
        frame = read_table(path).drop(columns="id", errors="ignore")
        timed = path.parent.name == "outcomes" and index[path.stem]["output"] != "yes/no"
        if frame.iloc[:, -1].nunique() == 2 and not timed and path.stem not in APART:
            yield path.stem, frame.iloc[:, :-1], frame.iloc[:, -1].factorize(sort=True)[0]


def splits(events, size):
    if size is None:
        folds = list(StratifiedKFold(4, shuffle=True, random_state=0).split(events, events))
        return folds[: 4 if len(events) < 2000 else 1]
    if len(events) < size + LEAST_LEFT:
        return []
    return list(StratifiedShuffleSplit(4, train_size=size, random_state=0).split(events, events))


def scores(events, risks):
    return roc_auc_score(events, risks), log_loss(events, risks)


def compare(inputs, events, train, test):
    columns = pd.get_dummies(inputs).to_numpy(float)
    peer = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
    theirs = peer.fit(columns[train], events[train]).predict_proba(columns[test])[:, 1]
    model = NeuroProClassifier().fit(inputs.iloc[train], events[train])
    ours = model.predict_proba(inputs.iloc[test])[:, 1]
    return *scores(events[test], theirs), *scores(events[test], ours), model.n_weights_


def main(folders=("outcomes", "mixed", "tables"), sizes=SIZES):
    tables = list(yes_no_tables(folders))
    header("Table", "Rows", "Logistic AUC", "Logistic log loss", "Our AUC", "Our log loss", "Weights")
    for size in sizes if tables else ():
        results = []
        for name, inputs, events in tables:
            if trials := [compare(inputs, events, *split) for split in splits(events, size)]:
                results.append(np.mean(trials, axis=0))
                row(name, size or "all", *(f"{value:.3f}" for value in results[-1][:4]), f"{results[-1][4]:.0f}")
        means, weights = np.mean(results, axis=0)[:4], np.median(results, axis=0)[4]
        row(f"Mean of {len(results)}", size or "all", *(f"{value:.4f}" for value in means), f"median {weights:.0f}")
