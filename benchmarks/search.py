"""The estimators' `fit` against one fit of scikit-learn's MLP, on all cores, for real tables of up to 2,000 rows."""

from functools import partial

import numpy as np

from benchmarks.common import header, real, real_names, row, seconds
from benchmarks.peers import one_hot, scikit_peers
from neuropro.sklearn import NeuroProClassifier, NeuroProRegressor


def main():
    ratios = []
    header("Table", "Rows", "Ours, s", "MLP, s", "Ours / MLP")
    for name in real_names():
        if len(frame := real(name)) <= 2000:
            inputs, answers = frame.iloc[:, :-1], frame.iloc[:, -1]
            classes = answers.dtype != float
            ours = seconds(partial((NeuroProClassifier if classes else NeuroProRegressor)().fit, inputs, answers), 2)
            mlp = seconds(partial(scikit_peers(classes)["mlp"].fit, one_hot(inputs), answers.to_numpy()), 2)
            ratios.append(ours / mlp)
            row(name, len(frame), ours, mlp, ours / mlp)
    if ratios:
        print(f"\nMedian: {np.median(ratios):.2f} times one MLP fit.")
