"""Keeping a network's prediction intervals true to its model, from the most honest rows that it has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.cross_validation import Trial, cross_validate, fold_count, pooled_scores
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role
from neuropro.engine.kinds import KINDS
from neuropro.engine.network import Network, Work, relay
from neuropro.engine.outputs import Outputs
from neuropro.engine.outputs.interval import MOST_ROWS
from neuropro.engine.outputs.scores import Score

ENOUGH_HELD_OUT = 100  # rows; to fewer, the validation rows are added, though they did help to stop the training
MOST_FOLDED = 1000  # rows, for which training is repeated in folds for the sake of the interval


def with_intervals(outputs: Outputs, scores: Sequence[Score]) -> Outputs:
    """From the rows behind each output's honest score."""
    samples = (None if score.sample is None else score.sample.unweighted() for score in scores)
    return Outputs(tuple(output.with_interval(sample) for output, sample in zip(outputs, samples, strict=True)))


def _unseen_rows(network: Network, dataset: Dataset) -> np.ndarray:
    roles = np.where(dataset.usable, network.split.roles_in(dataset), Role.NEW)
    rows = np.flatnonzero(roles == Role.HOLDOUT)
    if len(rows) < ENOUGH_HELD_OUT:
        rows = np.flatnonzero(np.isin(roles, (Role.HOLDOUT, Role.VALIDATION)))
    return rows[:: 1 + len(rows) // MOST_ROWS]


def _measured(network: Network, dataset: Dataset) -> Network:
    """With no honest rows, a simplified network keeps its interval, as it has kept its quality."""
    cross = network.record.cross
    if network.record.outcome != "untrained" and len(rows := _unseen_rows(network, dataset)):
        scores = pooled_scores(network, [Trial(network, dataset.take(rows))])
        return replace(network, outputs=with_intervals(network.outputs, scores))
    if cross and all(score.sample for score in cross):
        return replace(network, outputs=with_intervals(network.outputs, cross))
    if network.as_trained:
        return network
    return replace(network, outputs=network.outputs.changed(lambda output: output.with_interval(None)))


def keeping_intervals(work: Work, earlier: Network, dataset: Dataset, *, trains: bool = False) -> Work:
    """Some work on a network, whose last report has the intervals brought up to date.

    Where training leaves no rows to measure them on, it is repeated in folds. The classic lab and the textbook's
    networks are spared that.
    """
    for progress in work:
        yield progress
    network, design = progress.network, earlier.design
    if network is earlier or not network.outputs.numbers or KINDS[design.kind].textbook or design.rows.classic:
        return
    network = _measured(network.succeeding(earlier), dataset)
    lacking = any(output.lacks_interval for output in network.outputs)
    if trains and lacking and not network.findings and len(dataset) <= MOST_FOLDED and fold_count(network, dataset):
        network = _measured((yield from relay(cross_validate(network, dataset))), dataset)
    yield replace(progress, network=network)
