"""Default training and then "Simplify fully", over ten seeds: what is left, and what it costs on the hold-out."""

import time

import numpy as np

from benchmarks.common import design_for, header, real, real_names, row
from neuropro.engine.analysis.testing import examine
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role
from neuropro.engine.learning import create, train
from neuropro.engine.network import finish
from neuropro.engine.search.linear import fit_linear
from neuropro.engine.simplify import simplify

TABLES = ("iris", "wine", "banknote", "monk1", "monk3", "pima_diabetes", "concrete", "abalone")


def one_run(frame, seed):
    blank, start = create(Dataset.of(design_for(frame, seed=seed), frame)), time.perf_counter()
    whole = finish(train(blank, blank.dataset(frame)))
    small = finish(simplify(whole, whole.dataset(frame), ["all"]))
    taken, networks = time.perf_counter() - start, (finish(fit_linear(blank, blank.dataset(frame))), whole, small)
    scores = [examine(network, frame).outputs[0].statistics[Role.HOLDOUT].score.value for network in networks]
    return *scores, whole.model.size.weights, small.model.size.weights, len(small.used_inputs), taken


def main():
    header("Table", "Linear", "Trained", "Simplified", "Weights before", "After", "Inputs", "Seconds")
    for name in real_names():
        if name in TABLES:
            row(name, *np.mean([one_run(real(name), seed) for seed in range(10)], axis=0))
