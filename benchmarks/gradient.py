"""One gradient: the same layers, rows, precision and number of threads for all three."""

from functools import partial

import numpy as np
import torch
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_info

from benchmarks.common import geometric_mean, header, row, seconds, threads
from benchmarks.peers import Torch
from neuropro.engine.data.examples import pack, rows_of
from neuropro.engine.kernels.layout import DISTANCE, HEAD
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import randomized
from neuropro.engine.training.objective import Criterion, Objective
from neuropro.engine.workers import core_count

NARROW = [
    (100, (4, 10, 10, 10, 1)),
    (100, (32, 32, 32, 1)),
    (1000, (8, 10, 10, 10, 1)),
    (1000, (32, 32, 32, 1)),
    (10_000, (20, 10, 10, 10, 1)),
    (10_000, (32, 32, 32, 1)),
    (100_000, (20, 10, 10, 10, 1)),
    (100_000, (32, 32, 32, 1)),
    (1_000_000, (20, 10, 10, 10, 1)),
    (1_000_000, (32, 32, 32, 1)),
]
WIDE = [(1000, (100, 100, 100, 1)), (10_000, (100, 100, 100, 1)), (100_000, (100, 100, 100, 1))]


def scikit_gradient(sizes, inputs, targets, activation):
    """The call that its L-BFGS makes. tanh is its nearest to our sigmoid; ReLU is another network, but its cheapest."""
    mlp = MLPRegressor(hidden_layer_sizes=sizes[1:-1], activation=activation, solver="lbfgs", max_iter=1)
    mlp.fit(inputs[:50], targets[:50, 0])
    buffers = [[np.empty_like(one) for one in part] for part in (mlp.coefs_, mlp.intercepts_)]
    layers = len(sizes) - 1
    return partial(mlp._backprop, inputs, targets, None, [inputs] + [None] * layers, [None] * layers, *buffers)


def ratio(count, sizes):
    random = np.random.default_rng(0)
    inputs, targets = random.uniform(-1, 1, (count, sizes[0])), random.uniform(-1, 1, (count, 1))
    activations = [Activation("softsign", 0.1)] * (len(sizes) - 2) + [Activation()]
    model, criterion = (
        randomized(Layered.blank(sizes, activations), random),
        Criterion(np.array([(DISTANCE, 0, 1, 0.16, 0.2, 1)], HEAD)),
    )
    rows, objective = rows_of(pack(inputs.T), pack(targets.T), np.ones(count)), Objective(model, criterion)
    peer = Torch(model, criterion, rows)
    assert np.isclose(objective.gradient(rows, objective.start)[0], peer.gradient().item())
    ours = seconds(partial(objective.gradient, rows, objective.start), 5)
    works = [peer.gradient, *(scikit_gradient(sizes, inputs, targets, name) for name in ("tanh", "relu"))]
    peers = [seconds(work, 3) for work in works]
    ratios = min(peers[:2]) / ours, min(peers) / ours
    row(f"{count:,}", "-".join(map(str, sizes)), *(1000 * time for time in (ours, *peers)), *ratios)
    return ratios


def main():
    kernels = {
        f"{pool['internal_api']} {pool.get('architecture', '')}"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    print(f"BLAS: {', '.join(sorted(kernels))}. PyTorch: {torch.backends.cpu.get_cpu_capability()}.\n")
    for count in sorted({1, core_count()}):
        times = ("Ours, ms", "PyTorch", "scikit-learn, tanh", "scikit-learn, ReLU")
        header(f"Rows (threads: {count})", "Shape", *times, "Times the faster", "Counting ReLU")
        with threads(count):
            narrow, wide = (np.array([ratio(*case) for case in cases]) for cases in (NARROW, WIDE))
        row("Up to 32 wide", "geometric mean", "", "", "", "", *map(geometric_mean, narrow.T))
        row("Up to 32 wide", "least", "", "", "", "", *narrow.min(axis=0))
        row("100 wide", "least", "", "", "", "", *wide.min(axis=0))
        print()
