"""Scoring all that a search found on rows that it never saw, so that the curve and the headline tell one story."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.assessment import verdict_on
from neuropro.engine.analysis.cross_validation import Trial, pooled_scores
from neuropro.engine.analysis.intervals import with_intervals
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.findings import Findings, Point
from neuropro.engine.network import Network
from neuropro.engine.outputs.scores import Score, without_rows
from neuropro.engine.search.searching import pick_point
from neuropro.engine.statistics.intervals import Z

KEEPS_ITS_ROWS = 24  # weights: a larger formula that is not recommended keeps its score, but not the answers behind it


def _mean(values: Sequence[float]) -> float:
    known = [value for value in values if np.isfinite(value)]
    return float(np.mean(known)) if known else 0.0


def _rescored(
    findings: Findings, basis: str, first: tuple[Score, ...], scores_of: Callable[[Point], tuple[Score, ...]]
) -> Findings:
    """`first` scores the formula that the search ended with. A point that cannot be scored keeps what it has."""
    assert findings.baseline
    linear, points = scores_of(findings.baseline), []
    for index, point in enumerate(findings.points):
        scores = linear if point.landmark == "linear" else first if index == findings.first else scores_of(point)
        if scores:
            value, width = _mean([score.value for score in scores]), _mean([score.high - score.low for score in scores])
            kept = scores if index == findings.first or point.weights <= KEEPS_ITS_ROWS else without_rows(scores)
            point = replace(point, score=value, error=width / (2 * Z), cross=kept if basis == "cross" else ())
            point = replace(point, outputs=with_intervals(point.outputs, scores))
        points.append(point)
    return replace(
        findings,
        points=tuple(points),
        guess=_mean([score.guess for score in first]),
        linear=_mean([score.value for score in linear]),
        honest_linear=linear if basis == "cross" else without_rows(linear),
        verdict=verdict_on(points[findings.first].cross or first, linear, findings.verdict),
        basis=basis,
    )


def scored_on_holdout(network: Network, rows: Dataset) -> Network:
    def scores_of(point: Point) -> tuple[Score, ...]:
        return pooled_scores(network, [Trial(network.at(point), rows)])

    assert network.findings
    first = pooled_scores(network, [Trial(network, rows)])
    findings = _rescored(network.findings, "holdout", first, scores_of)
    return replace(network, outputs=with_intervals(network.outputs, first), findings=findings)


def _counterpart(point: Point, findings: Findings, fold: Findings) -> Point | None:
    """What a fold's own search found in place of this point: its landmark, or its form at about its size."""
    if point is findings.baseline or point.landmark == "linear":
        return fold.baseline
    alike = [other for other in fold.points if other.form == point.form]
    marked = [other for other in alike if point.landmark and other.landmark == point.landmark]
    within = [other for other in alike if other.weights <= point.weights]
    return next(iter(marked or within[::-1] or alike), None)


def scored_in_folds(network: Network, dataset: Dataset, trials: Sequence[Trial]) -> Network:
    """`trials` are the whole search, repeated in each fold. If a line did better than they, it is recommended."""
    findings = network.findings
    assert findings

    def scores_of(point: Point) -> tuple[Score, ...]:
        others = []
        for trained, rows in trials:
            if not (trained.findings and (other := _counterpart(point, findings, trained.findings))):
                return ()
            others.append(Trial(trained.at(other), rows))
        return pooled_scores(network, others)

    scored = _rescored(findings, "cross", pooled_scores(network, trials), scores_of)
    line = next((index for index, point in enumerate(scored.points) if point.landmark == "linear"), None)
    if scored.verdict == "worse" and line is not None and scored.first == scored.recommended:
        scored = replace(scored, recommended=line, verdict=verdict_on(scored.honest_linear, scored.honest_linear, ""))
        return pick_point(replace(network, findings=scored), dataset, line)
    cross = scored.points[scored.chosen].cross
    return replace(network, outputs=with_intervals(network.outputs, cross), findings=scored).noting(cross=cross)
