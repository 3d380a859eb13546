"""Training a layered network by its gradient."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.kernels import layout
from neuropro.engine.kernels.optimizers import RULES
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.training.calibration import with_probabilities
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Criterion, Objective
from neuropro.engine.training.rounding import settled
from neuropro.language import tr

SAMPLE, SAMPLE_PER_WEIGHT, SAMPLE_GROWTH = 15_000, 30, 8  # rows of the first rehearsal, and the factor to the next
NEGLIGIBLE = 0.003  # of the targets' variance
_OUTCOMES = {
    layout.RUNNING: "limit",
    layout.SOLVED: "solved",
    layout.STALLED: "stalled",
    layout.ZERO_STEP: "zero step",
    layout.INFINITE_STEP: "infinite step",
    layout.OVERFITTING: "overfitting",
}


def _descent(network: Network, examples: Examples, patience: Patience) -> Descent:
    assert isinstance(network.model, Layered)
    criterion = Criterion.of(network, examples.training.size)
    # A penalty or a likelihood has its own minimum, which solving every row does not reach.
    enough = np.inf if criterion.likelihood or criterion.ridge or criterion.narrowed else examples.training.size
    if criterion.narrowed and not (criterion.likelihood or criterion.ridge):
        targets = examples.training.targets[:, : examples.training.size]
        patience = replace(patience, goal=NEGLIGIBLE * float(targets.var(axis=1).sum()))
    descent = Descent(
        Objective(network.model, criterion), examples, network.design.training.optimizer, patience, enough
    )
    descent.advance(0)
    return descent


def _rehearse(
    network: Network, examples: Examples, rows: int, patience: Patience
) -> Generator[Progress, None, Network]:
    """Most of the way can be found on a sample of the rows, at a fraction of the cost."""
    descent = _descent(
        network, Examples(sample(examples.training, rows), sample(examples.validation, rows // 4)), patience
    )
    cycles, checked = network.record.cycles, -np.inf
    while True:
        if descent.over or descent.cycles > 1.3 * checked + 10:
            network, checked = settled(network, descent.best, examples, rounding=False), descent.cycles
        network = network.noting(cycles=cycles + descent.cycles, outcome="stopped")
        yield Progress(network, tr("Training"), descent.step)
        if descent.over:
            return network
        descent.advance()


def descend(network: Network, examples: Examples) -> Work:
    training, first = network.design.training, network.record.cycles
    patience = Patience(training.max_cycles, *((20, 1e-3, 15) if RULES[training.optimizer].curved else ()))
    rows = max(SAMPLE, SAMPLE_PER_WEIGHT * network.model.size.weights)
    rehearses = examples.validation.size and network.record.outcome == "untrained"
    while rehearses and examples.training.size > 2 * rows:
        network = yield from _rehearse(network, examples, rows, patience)
        patience = Patience(training.max_cycles - (network.record.cycles - first), 20, 0.002, 15)
        rows *= SAMPLE_GROWTH
    descent, cycles, activity = _descent(network, examples, patience), network.record.cycles, tr("Training")
    while True:
        kept, validation = descent.tallies(best=True)
        record = replace(
            network.record, cycles=cycles + descent.cycles, outcome="stopped", training=kept, validation=validation
        )
        network = with_probabilities(replace(network, model=descent.best, record=record), examples)
        yield Progress(network, activity, descent.step, *descent.tallies())
        if descent.over:
            break
        descent.advance(4 + descent.cycles // 3)  # short bursts at first, where the plot changes most
    network = settled(network, descent.best, examples)
    solved = network.record.training.solved == examples.training.size
    yield Progress(network.noting(outcome="solved" if solved else _OUTCOMES[descent.outcome]), activity, descent.step)
