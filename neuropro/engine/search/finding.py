"""Find formula as the user asks for it: the search, and then a score from rows that played no part in it."""

from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.cross_validation import LEAST_ROWS, out_of_fold, samples_of
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role
from neuropro.engine.design import Layers
from neuropro.engine.findings import Caps
from neuropro.engine.learning import create
from neuropro.engine.network import Network, Progress, Work, finish, relay
from neuropro.engine.outputs.scores import Score
from neuropro.engine.search.linear import fit_linear
from neuropro.engine.search.searching import search
from neuropro.language import tr

MOST_NESTED = 2000  # rows, for which the whole search is repeated in each fold when none are held out


def blank_network(dataset: Dataset) -> Network:
    """An untrained network for the search to start from. Of the design's structure, only `monotone` counts."""
    design = dataset.design
    monotone = isinstance(design.structure, Layers) and design.structure.monotone
    structure, rows = Layers((8,), monotone=monotone), replace(design.rows, validation=False)
    return create(replace(dataset, design=replace(design, kind="layered", structure=structure, rows=rows)))


def _linear_scores(blank: Network, dataset: Dataset, held_out: np.ndarray) -> tuple[Score, ...]:
    samples = samples_of(blank, finish(fit_linear(blank, dataset)), dataset.take(held_out))
    return tuple(output.score(sample) for output, sample in zip(blank.outputs, samples, strict=True))


def find(dataset: Dataset, caps: Caps = Caps()) -> Work:
    """Search for a formula; then score it, and a linear model beside it, on the same rows."""
    blank = blank_network(dataset)
    network = yield from relay(search(blank, dataset, caps))
    findings = network.findings
    assert findings
    held_out = dataset.usable & (network.split.roles_in(dataset) == Role.HOLDOUT)
    if held_out.any():
        findings = replace(findings, honest_linear=_linear_scores(blank, dataset, held_out))
    elif not blank.design.rows.holdout_table and LEAST_ROWS <= network.record.training.rows <= MOST_NESTED:
        linear = yield from out_of_fold(network, dataset, fit_linear)
        cross = yield from out_of_fold(network, dataset, lambda fresh, rest: search(fresh, rest, caps, curve=False))
        findings = replace(findings, honest_linear=linear, cross=cross)
    yield Progress(replace(network, findings=findings).noting(cross=findings.cross), tr("Scoring"), fraction=1.0)
