"""An honest score without a hold-out: the whole procedure is repeated with each part of the rows left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from neuropro.engine.analysis.prediction import predict_columns
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role, start_of_latest, stratified_folds
from neuropro.engine.learning import create, train
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.outputs.scores import Sample, Score
from neuropro.errors import UserError
from neuropro.language import tr

FOLDS = 5
FEW_ROWS, FEW_SUBJECTS, FINE_FOLDS = 60, 30, 10  # on so few, a fifth less to learn from would make the score too low
LEAST_ROWS = 10
LATEST_SHARES = (0.4, 0.2)  # where the periods that are foretold begin; an earlier one has too little before it
# New cases lie farther from the middle of all the rows than a period does from that of the rows before it, and a level
# that wanders is that much more astray. Leaving out this share of the rows before each period makes up for it.
EMBARGO = 0.1

Fit = Callable[[Network, Dataset], Work]  # trains a fresh network


class Trial(NamedTuple):
    """A network, and rows that it has never seen."""

    trained: Network
    rows: Dataset


def _folds(network: Network, dataset: Dataset) -> Iterator[tuple[Dataset, Dataset]]:
    """For each fold, the rows to learn from and those left out. The hold-out takes no part."""
    plan = replace(network.design.rows, holdout=0.0)
    dataset = replace(dataset, design=replace(network.design, rows=plan))
    dataset = dataset.take(dataset.usable & ~np.isin(network.split.roles_in(dataset), (Role.HOLDOUT, Role.GUARD)))
    dataset = dataset.take(dataset.by_time)
    if dataset.times is None:
        few_subjects = dataset.subjects is not None and len(np.unique(dataset.subjects)) < FEW_SUBJECTS
        count = FINE_FOLDS if few_subjects or len(dataset) < FEW_ROWS else FOLDS
        folds = stratified_folds(dataset, count, np.random.default_rng([network.design.seed, 0, 2]))
    elif dataset.span:
        folds = np.arange(len(dataset)) * (FOLDS + 1) // max(len(dataset), 1) - 1
    else:
        starts = np.unique([start_of_latest(dataset.times, share) for share in LATEST_SHARES])
        folds = np.searchsorted(starts, np.arange(len(dataset)), "right") - 1
    if len(dataset) < LEAST_ROWS or folds.max() < 1:
        raise UserError(tr("Cross-validation needs at least {count} different rows.").format(count=LEAST_ROWS))
    for fold in range(folds.max() + 1):
        left_out = folds == fold
        rest = ~left_out
        if dataset.times is not None:  # each period is foretold from those before it
            gap = plan.guard if dataset.span else max(plan.guard, int(EMBARGO * len(dataset)))
            rest = np.arange(len(dataset)) < max(1, int(left_out.argmax()) - gap)
            if dataset.subjects is not None:
                left_out &= ~np.isin(dataset.subjects, dataset.subjects[rest])
        if left_out.any():
            yield dataset.take(rest), dataset.take(left_out)


def fold_count(network: Network, dataset: Dataset) -> int:
    """0 if the rows cannot be cross-validated."""
    try:
        return sum(1 for _ in _folds(network, dataset))
    except UserError:
        return 0


def _samples(network: Network, trained: Network, rows: Dataset) -> list[Sample]:
    """What one network says of some rows, for each output, in the terms of another."""
    prediction = predict_columns(trained, rows.inputs, len(rows))
    about: dict[str, Any] = {
        "subjects": rows.subjects,
        "times": None if rows.span else rows.times,
        "weights": rows.weights,
    }
    samples = []
    for index, (output, source) in enumerate(zip(network.outputs, trained.outputs, strict=True)):
        column, signals = rows.outputs[index], prediction.signals_of(index)
        verdicts = source.verdicts(source.match(column), signals, trained.limits[index])
        sample = output.adopt(source.sample(output.match(column), signals), source)
        if (last := rows.last_values[index]) is not None:
            sample = replace(sample, last=np.where(np.isnan(last), sample.predicted, last))
        samples.append(
            replace(sample, verdicts=verdicts, **about).take(prediction.answered | prediction.undefined.any(axis=0))
        )
    return samples


def pooled_scores(network: Network, trials: Sequence[Trial]) -> tuple[Score, ...]:
    """Each output's score on the answers of all the trials together."""
    samples = [_samples(network, trained, rows) for trained, rows in trials]
    return tuple(output.scored(Sample.pooled(parts)) for output, *parts in zip(network.outputs, *samples, strict=True))


def trials_in_folds(network: Network, dataset: Dataset, fit: Fit) -> Iterator[tuple[float, list[Trial]]]:
    """Make and fit the network afresh in each fold. At every report: the share that is done, and the trials so far."""
    folds, trials = list(_folds(network, dataset)), list[Trial]()
    if not folds:
        raise UserError(tr("No subject is new in the last rows, so there is nothing to test on."))
    for rest, left_out in folds:
        trained = create(rest)
        for progress in fit(trained, rest):
            trained = progress.network
            yield (len(trials) + (progress.fraction or 0)) / len(folds), trials
        trials = [*trials, Trial(trained, left_out)]
    yield 1.0, trials


def cross_validate(network: Network, dataset: Dataset, fit: Fit = train) -> Work:
    """The network, with the score of its whole procedure on rows that played no part in it."""
    trials: list[Trial] = []
    for done, trials in trials_in_folds(network, dataset, fit):  # noqa: B007
        yield Progress(network, tr("Cross-validating"), fraction=done)
    yield Progress(network.noting(cross=pooled_scores(network, trials)), tr("Cross-validating"), fraction=1.0)
