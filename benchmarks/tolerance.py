"""Time until every row is solved: 3 × 10 neurons, five seeds, one thread, and a limit on the time of each run.

All start from coded rows. Our times include the progress reports and the final rounding of the weights.
"""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import torch
from sklearn.neural_network import MLPRegressor

from benchmarks.common import design_for, geometric_mean, header, real, real_names, row, threads
from benchmarks.peers import Torch
from neuropro import tables
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import CLASSIC, OPTIMIZERS, Training
from neuropro.engine.kernels.layout import DISTANCE
from neuropro.engine.learning import create, prepare
from neuropro.engine.training.driver import descend
from neuropro.engine.training.objective import Criterion
from neuropro.locations import SAMPLES

LIMIT = 4.0  # seconds; a run that fails counts as this


class Done(Exception):
    pass


def tasks():
    """Each with its tolerance, as a share of the range."""
    bits = pd.DataFrame(list(product((0, 1), repeat=5))).add_prefix("x")
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 400))
    yield "parity of 5", tables.from_frame(bits.assign(y=bits.sum(axis=1) % 2)).frame, 0.1
    yield "surface", tables.from_frame(pd.DataFrame({"x": x, "y": y, "z": np.sin(3 * x) * y})).frame, 0.02
    for name in ("iris", "wine", "penguins"):
        yield name, tables.read(SAMPLES / f"{name}.csv").frame, 0.1
    wanted = {"banknote": 0.1, "seeds": 0.1, "monk2": 0.1, "yacht": 0.02, "energy_heating": 0.05}
    yield from ((name, real(name), wanted[name]) for name in real_names() if name in wanted)


def ours(network, examples, optimizer):
    network = replace(network, design=replace(network.design, training=Training(optimizer, max_cycles=10**9)))
    start = time.perf_counter()
    for progress in descend(network, examples):
        if progress.network.record.outcome == "solved" or time.perf_counter() > start + LIMIT:
            return min(time.perf_counter() - start, LIMIT)
    return LIMIT


def pytorch(model, criterion, rows):
    peer, start = Torch(model, criterion, rows), time.perf_counter()

    def closure():
        loss = peer.gradient()
        if peer.solved or time.perf_counter() > start + LIMIT:
            raise Done
        return loss

    options = {"history_size": 20, "tolerance_grad": 0, "tolerance_change": 0, "line_search_fn": "strong_wolfe"}
    with suppress(Done):
        torch.optim.LBFGS(peer.parameters, max_iter=10**6, **options).step(closure)
    return time.perf_counter() - start if peer.solved else LIMIT


def scikit(criterion, rows, seed):
    """L-BFGS with tanh, on its only loss, the squared error; stopped as soon as its outputs solve every row."""
    inputs, targets = (np.ascontiguousarray(part[:, : rows.size].T) for part in rows[:2])
    head, truth = criterion.heads[0], targets > 0

    def solved(outputs):
        if head["kind"] == DISTANCE:
            return np.abs(outputs - targets).max() <= head["limit"]
        if head["count"] == 1:
            return (2 * outputs * targets).min() >= head["limit"]
        return (outputs[truth] - np.where(truth, -np.inf, outputs).max(axis=1)).min() >= head["limit"]

    class Watched(MLPRegressor):
        def _backprop(self, x, y, weights, activations, *buffers):
            result = super()._backprop(x, y, weights, activations, *buffers)
            if solved(activations[-1]) or time.perf_counter() > start + LIMIT:
                raise Done
            return result

    mlp = Watched(
        hidden_layer_sizes=(10, 10, 10),
        activation="tanh",
        solver="lbfgs",
        alpha=0,
        tol=0,
        max_iter=10**6,
        max_fun=10**6,
        random_state=seed,
    )
    start = time.perf_counter()
    try:
        mlp.fit(inputs, targets)
    except Done:
        return min(time.perf_counter() - start, LIMIT)
    return LIMIT


def main():
    names, results = [*OPTIMIZERS, "PyTorch", "scikit-learn"], []
    header("Task: median ms (solved of 5)", *names)
    with threads(1):
        for name, frame, share in tasks():
            times = []
            for seed in (0, *range(5)):  # the first run warms up
                design = design_for(frame, rows=CLASSIC, seed=seed)
                design = replace(design, outputs=(replace(design.outputs[0], tolerance_share=share),))
                dataset = Dataset.of(design, frame)
                network, examples = prepare(create(dataset), dataset)
                criterion, rows = Criterion.of(network, examples.training.size), examples.training
                own = [ours(network, examples, optimizer) for optimizer in OPTIMIZERS]
                times.append([*own, pytorch(network.model, criterion, rows), scikit(criterion, rows, seed)])
            medians, solved = np.median(times[1:], axis=0), np.sum(np.array(times[1:]) < LIMIT, axis=0)
            results.append((medians, solved))
            row(name, *(f"{1000 * median:.1f} ({count})" for median, count in zip(medians, solved, strict=True)))
    medians, solved = map(np.array, zip(*results, strict=True))
    row("Solved in all", *solved.sum(axis=0))
    row("Times the faster peer", *(geometric_mean(medians[:, -2:].min(axis=1) / own) for own in medians.T))
