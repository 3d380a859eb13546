"""Find formula as the user asks for it: the search, and then a score from rows that played no part in it."""

from dataclasses import replace
from functools import partial

import numpy as np

from neuropro.engine.analysis.cross_validation import Trial, fold_count, pooled_scores, trials_in_folds
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role, Split
from neuropro.engine.design import Layers
from neuropro.engine.findings import Caps
from neuropro.engine.learning import create
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.outputs.events import with_events
from neuropro.engine.search.scoring import scored_in_folds, scored_on_holdout
from neuropro.engine.search.searching import search
from neuropro.language import tr

FEW_SUBJECTS = 1000  # or rows, where each is a subject: below this, none can be spared for a hold-out
FEW_CLASSES = 12  # that may have one row each; more are the rows' names
MOST_NESTED = 5000  # rows, for which the whole search is repeated in each fold


def _spares_no_rows(dataset: Dataset) -> bool:
    """Windows of a series always keep a hold-out, on which their forecasts are tried."""
    if dataset.design.rows.holdout is not None or dataset.span:
        return False
    rows = int(dataset.usable.sum())
    subjects = rows if dataset.subjects is None else len(np.unique(dataset.subjects[dataset.usable]))
    # Where rows drift, the latest are the last that a formula should go without.
    return (subjects < FEW_SUBJECTS or dataset.times is not None) and rows <= MOST_NESTED


def blank_network(dataset: Dataset) -> Network:
    """An untrained network for the search to start from. Of the design's structure, only `monotone` counts."""
    dataset.refuse_names(FEW_CLASSES)
    dataset = with_events(dataset)
    design = dataset.design
    monotone = isinstance(design.structure, Layers) and design.structure.monotone
    structure, rows = Layers((8,), monotone=monotone), replace(design.rows, validation=False)
    split = Split.of(dataset.ids, np.full(len(dataset), Role.TRAINING)) if _spares_no_rows(dataset) else None
    return create(replace(dataset, design=replace(design, kind="layered", structure=structure, rows=rows)), split)


def _score_so_far(network: Network, trials: list[Trial]) -> str:
    if not trials:
        return tr("Scoring")
    scores = zip(network.outputs, pooled_scores(network, trials), strict=True)
    return tr("Scoring: {score} so far").format(
        score="; ".join(code.named_figure(score.value) for code, score in scores)
    )


def _cross_validated(network: Network, blank: Network, dataset: Dataset, caps: Caps, start: float) -> Work:
    """Repeat the whole search in each fold. The formula is there all along, and its score firms up."""
    trials, activity = list[Trial](), _score_so_far(network, [])
    assert network.findings
    forms = sorted({point.form for point in network.findings.points})
    for done, latest in trials_in_folds(blank, dataset, partial(search, caps=caps, curve=False, beside=forms)):
        if len(latest) > len(trials):
            trials, activity = latest, _score_so_far(network, latest)
        yield Progress(network, activity, fraction=start + (1 - start) * done)
    yield Progress(scored_in_folds(network, dataset, trials), tr("Scoring"), fraction=1.0)


def find(dataset: Dataset, caps: Caps = Caps()) -> Work:
    """Search for a formula; then score it, the others on the curve and a linear model, all on the same rows."""
    blank = blank_network(dataset)
    held_out = dataset.usable & (blank.split.roles_in(dataset) == Role.HOLDOUT)
    nested = not (held_out.any() or blank.design.rows.holdout_table) and dataset.usable.sum() <= MOST_NESTED
    folds = fold_count(blank, dataset) if nested else 0
    for progress in search(blank, dataset, caps):
        yield replace(progress, fraction=(progress.fraction or 0) / (1 + folds))
    if folds:
        yield from _cross_validated(progress.network, blank, dataset, caps, start=1 / (1 + folds))
    elif held_out.any():
        yield Progress(scored_on_holdout(progress.network, dataset.take(held_out)), tr("Scoring"), fraction=1.0)
