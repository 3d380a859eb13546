"""An honest score without a hold-out: the whole procedure is repeated with each fifth of the rows left out."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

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
LEAST_ROWS = 20
LATEST_SHARES = (0.6, 0.4, 0.2)  # where the periods that are foretold begin; an earlier one has too little before it

Fit = Callable[[Network, Dataset], Work]  # trains a fresh network


def _folds(network: Network, dataset: Dataset) -> Iterator[tuple[Dataset, Dataset]]:
    """For each fold, the rows to learn from and those left out. The hold-out takes no part."""
    plan = replace(network.design.rows, holdout=0.0)
    dataset = replace(dataset, design=replace(network.design, rows=plan))
    dataset = dataset.take(dataset.usable & ~np.isin(network.split.roles_in(dataset), (Role.HOLDOUT, Role.GUARD)))
    dataset = dataset.take(dataset.by_time)
    if dataset.times is None:
        folds = stratified_folds(dataset, FOLDS, np.random.default_rng([network.design.seed, 0, 2]))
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
            rest = np.arange(len(dataset)) < max(1, int(left_out.argmax()) - plan.guard)
            if dataset.subjects is not None:
                left_out &= ~np.isin(dataset.subjects, dataset.subjects[rest])
        if left_out.any():
            yield dataset.take(rest), dataset.take(left_out)


def samples_of(network: Network, trained: Network, rows: Dataset) -> list[Sample]:
    """What a fold's network says of some rows, for each output, in the terms of the whole network."""
    prediction = predict_columns(trained, rows.inputs, len(rows))
    samples = []
    for index, (output, source) in enumerate(zip(network.outputs, trained.outputs, strict=True)):
        sample = source.sample(output.match(rows.outputs[index]), prediction.signals_of(index), rows.last_values[index])
        sample = sample.related(rows.subjects, None if rows.span else rows.times)
        samples.append(output.adopt(sample, source).take(prediction.answered))
    return samples


def out_of_fold(network: Network, dataset: Dataset, fit: Fit) -> Generator[Progress, None, tuple[Score, ...]]:
    """Each output's score on the pooled answers of the folds."""
    samples = []
    for fold, (rest, left_out) in enumerate(_folds(network, dataset)):
        trained = create(rest)
        for progress in fit(trained, rest):
            trained = progress.network
            yield Progress(network, tr("Cross-validating"), fraction=(fold + (progress.fraction or 0)) / FOLDS)
        samples.append(samples_of(network, trained, left_out))
    if not samples:
        raise UserError(tr("No subject is new in the last rows, so there is nothing to test on."))
    return tuple(output.score(Sample.pooled(folds)) for output, *folds in zip(network.outputs, *samples, strict=True))


def cross_validate(network: Network, dataset: Dataset, fit: Fit = train) -> Work:
    scores = yield from out_of_fold(network, dataset, fit)
    yield Progress(network.noting(cross=scores), tr("Cross-validating"), fraction=1.0)
