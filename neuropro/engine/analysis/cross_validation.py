"""An honest score without a hold-out: the whole procedure is repeated with each fifth of the rows left out."""

from collections.abc import Callable, Generator
from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.scores import beside_last, guess, score
from neuropro.engine.data.coding import Code, StateCode
from neuropro.engine.data.split import Role, deal, strata, together
from neuropro.engine.findings import Score
from neuropro.engine.kinds import create, train, usable_rows
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.series import last_values, span_of
from neuropro.errors import UserError
from neuropro.language import tr

FOLDS = 5
LEAST_ROWS = 20


def _in_terms_of(code: Code, own: Code, values: np.ndarray) -> np.ndarray:
    """A fold may lack a class, and so number the others differently."""
    if isinstance(code, StateCode) and isinstance(own, StateCode):
        numbers = np.append(code.read(pd.Series(own.states, dtype="str")), np.nan)
        return numbers[np.nan_to_num(values, nan=-1).astype(int)]
    return values


def out_of_fold(
    network: Network, frame: pd.DataFrame, fit: Callable[[Network, pd.DataFrame], Work]
) -> Generator[Progress, None, tuple[Score, ...]]:
    """`fit` trains a fresh network of the same design. The hold-out takes no part."""
    design = replace(network.design, rows=replace(network.design.rows, holdout=0.0))
    frame = frame[usable_rows(design, frame) & ~np.isin(network.split.roles_in(frame), (Role.HOLDOUT, Role.GUARD))]
    if span_of(field.name for field in design.fields):
        frame = frame.sort_index()
    if design.rows.last_rows:  # in order of time, each part is foretold from those before it
        folds = np.arange(len(frame)) * (FOLDS + 1) // max(len(frame), 1) - 1
    else:
        frame = frame.sort_index()
        folds = deal(together(design, frame), strata(design, frame), FOLDS, np.random.default_rng([design.seed, 0, 2]))
    if len(frame) < LEAST_ROWS or folds.max() < 1:
        raise UserError(tr("Cross-validation needs at least {count} different rows.").format(count=LEAST_ROWS))
    predicted, guessed = np.full((2, len(network.outputs), len(frame)), np.nan)
    for fold in range(folds.max() + 1):
        left_out = folds == fold
        rest = frame[~left_out]
        if design.rows.last_rows:
            rest = frame.iloc[: max(1, int(left_out.argmax()) - design.rows.guard)]
        trained = create(design, rest)
        for progress in fit(trained, rest):
            trained = progress.network
            yield Progress(network, tr("Cross-validating"), fraction=(fold + (progress.fraction or 0)) / FOLDS)
        prediction = predict(trained, frame[left_out])
        for index, (code, own) in enumerate(zip(network.outputs, trained.outputs, strict=True)):
            predicted[index, left_out] = _in_terms_of(code, own, prediction.values(index))
            guessed[index, left_out] = _in_terms_of(code, own, np.array([guess(own)]))
    known = ~np.isnan(predicted[0])
    scores = []
    for code, answers, guesses in zip(network.outputs, predicted[:, known], guessed[:, known], strict=True):
        actual, last = code.read(frame[code.name])[known], last_values(frame[known], code.name)
        scores.append(beside_last(score(code, actual, answers, guesses), code, actual, answers, last))
    return tuple(scores)


def cross_validate(network: Network, frame: pd.DataFrame, fit: Callable[[Network, pd.DataFrame], Work] = train) -> Work:
    scores = yield from out_of_fold(network, frame, fit)
    yield Progress(network.noting(cross=scores), tr("Cross-validating"), fraction=1.0)
