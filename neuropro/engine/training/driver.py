"""Training a layered network by its gradient."""

from dataclasses import replace

import numpy as np

from neuropro.engine.kernels import layout
from neuropro.engine.lesson import Lesson
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.networks.layered import Layered
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Goal, Objective
from neuropro.engine.training.rounding import settled
from neuropro.language import tr

_OUTCOMES = {
    layout.RUNNING: "limit",
    layout.SOLVED: "solved",
    layout.STALLED: "stalled",
    layout.ZERO_STEP: "zero step",
    layout.INFINITE_STEP: "infinite step",
    layout.OVERFITTING: "overfitting",
}


def descend(network: Network, lesson: Lesson) -> Work:
    assert isinstance(network.model, Layered)
    training, goal = network.design.training, Goal.of(network, lesson.training.size)
    # A penalty or a likelihood has its own minimum, which solving every row does not reach.
    enough = np.inf if goal.likelihood or goal.ridge else lesson.training.size
    patience = Patience(training.max_cycles, *((20, 1e-3, 15) if training.optimizer == "lm" else ()))
    descent = Descent(Objective(network.model, goal), lesson, training.optimizer, patience, enough)
    cycles, activity = network.record.cycles, tr("Training")
    descent.advance(0)
    while True:
        kept, validation = descent.tallies(best=True)
        record = replace(
            network.record, cycles=cycles + descent.cycles, outcome="stopped", training=kept, validation=validation
        )
        network = replace(network, model=descent.best, record=record)
        yield Progress(network, activity, descent.step, *descent.tallies())
        if descent.over:
            break
        descent.advance(4 + descent.cycles // 3)  # short bursts at first, where the plot changes most
    network = settled(network, descent.best, lesson)
    solved = network.record.training.solved == lesson.training.size
    yield Progress(network.noting(outcome="solved" if solved else _OUTCOMES[descent.state]), activity, descent.step)
