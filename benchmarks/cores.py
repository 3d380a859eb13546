"""Training on a million rows, on two cores against one."""

from functools import partial

import numpy as np

from benchmarks.common import design_for, generated, header, row, seconds, threads
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import CLASSIC, Training
from neuropro.engine.learning import create, train
from neuropro.engine.network import finish


def main():
    frame = generated(1_000_000)
    network, results, times = (
        create(Dataset.of(design_for(frame, rows=CLASSIC, training=Training(max_cycles=30)), frame)),
        [],
        [],
    )

    def work(results):
        results.append(finish(train(network, network.dataset(frame))).model.weights)

    for count in (1, 2):
        with threads(count):
            times.append(seconds(partial(work, results), 2))
    header("30 cycles, one core, s", "Two cores, s", "Speed-up", "Same weights")
    row(*times, times[0] / times[1], np.array_equal(results[0], results[-1]))
