"""Risks for a network that trains on every row. It can learn a small table by heart, and would then seem sure."""

from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.cross_validation import Trial, fold_count, trials_in_folds
from neuropro.engine.analysis.prediction import predict_columns
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.learning import train
from neuropro.engine.network import Network, Progress, Work, relay
from neuropro.engine.outputs import Outputs
from neuropro.language import tr

MOST_ROWS = 1000  # more are hard to learn by heart, and slow to learn five more times


def _left_out(trial: Trial, place: int) -> np.ndarray:
    """Two lines: a fold's signal for the rows that it left out, and their targets."""
    output, prediction = (
        trial.trained.outputs[place],
        predict_columns(trial.trained, trial.rows.inputs, len(trial.rows)),
    )
    targets = output.encode(output.match(trial.rows.outputs[place]))
    return np.vstack([prediction.signals_of(place), targets])[:, prediction.answered]


def train_with_risks(network: Network, dataset: Dataset) -> Work:
    """Train; then, if no validation rows could calibrate a yes/no output, repeat the training in folds to do so."""
    network = yield from relay(train(network, dataset))
    record, outputs = network.record, list(network.outputs)
    uncalibrated = network.outputs.yes_no and not (network.design.training.likelihood or record.validation.rows)
    if not (uncalibrated and record.training.rows <= MOST_ROWS and fold_count(network, dataset)):
        return
    trials: list[Trial] = []
    for done, trials in trials_in_folds(network, dataset, train):  # noqa: B007
        yield Progress(network, tr("Calibrating the risks"), fraction=done)
    for place, output in network.outputs.yes_no.items():
        whole = [trial for trial in trials if place in trial.trained.outputs.yes_no]  # a fold may lack the event
        if whole:
            signals, targets = np.hstack([_left_out(trial, place) for trial in whole])
            outputs[place] = output.with_probabilities(signals[None], targets[None])
    yield Progress(replace(network, outputs=Outputs(tuple(outputs))), tr("Calibrating the risks"), fraction=1.0)
