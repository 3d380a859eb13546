"""Telling whole numbers that are codes, such as a shop's or a fault's, from those that measure or count something."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuropro.engine.data.names import Hint, hint
from neuropro.engine.data.pilot import Pilot, drawn, group_means, ridge, signals, spread_evenly
from neuropro.engine.data.subjects import whole_numbers
from neuropro.engine.design import Field

SAMPLE = 6000  # rows
MOST_CODES = 500
ROWS_PER_CODE = 4  # on average, without which a code's own effect cannot be learned
CHANCE = 1e-4  # of taking a number for a code by luck
LEAST_GAIN = 0.02  # the share of the output's variance that codes explain and a smooth curve does not
LEAST_ROUGHNESS = 0.5  # von Neumann's ratio of the codes' effects, halved: 1 in a random order, near 0 on a curve

MOST_CLASSES = 30
NEIGHBOURS = 3
PROBES = 1000


def _levels(column: pd.Series, most: int) -> np.ndarray | None:
    """The values of a column of whole numbers that has from three to so many, each with several rows."""
    if column.iloc[:SAMPLE].nunique() > most or not whole_numbers(column):
        return None
    levels = np.sort(column.dropna().unique())
    return levels if 3 <= len(levels) <= min(most, column.count() / ROWS_PER_CODE) else None


def named_as_code(column: pd.Series) -> bool:
    """Whether its name says so and its values allow it: doses of 0, 10 and 20 are amounts, whatever they are called."""
    if hint(str(column.name)) not in (Hint.CATEGORY, Hint.PLACE, Hint.PLACE_IDENTIFIER):
        return False
    levels = _levels(column, MOST_CODES)
    if levels is None:
        return False
    round_amounts = np.gcd.reduce(np.clip(levels, -1e15, 1e15).astype(np.int64)) > 1
    return not round_amounts or len(levels) > 10


def _is_rough(codes: np.ndarray, curve: np.ndarray, effects: np.ndarray) -> bool:
    """Whether the effects of codes leap from each to the next, beyond any smooth curve and beyond their noise.

    This is the F test for lack of fit, and then von Neumann's ratio of successive differences.
    """
    sizes = np.bincount(codes)
    means = group_means(effects, codes)
    freedom, spare = len(sizes) - curve.shape[1] - 1, len(codes) - len(sizes)
    noise = np.sum((effects - means[codes]) ** 2) / spare
    misfit = np.sum((means[codes] - curve @ ridge(curve, effects, 1e-6)) ** 2)
    if misfit - freedom * noise < LEAST_GAIN * len(codes):
        return False
    from scipy.special import fdtrc

    if fdtrc(freedom, spare, misfit / freedom / max(noise, 1e-12)) > CHANCE:
        return False
    weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
    leaps = (np.sum(weights * np.sum(np.diff(means, axis=0) ** 2, axis=1)) - len(weights) * noise) / weights.sum()
    variance = (np.sum(means[codes] ** 2) - len(weights) * noise) / len(codes)
    return bool(leaps / 2 > LEAST_ROUGHNESS * variance)


def _acts_as_code(pilot: Pilot, name: str) -> bool:
    known = pilot.frame[name].notna().to_numpy()
    codes = pilot.frame[name][known].factorize(sort=True)[0]
    count = codes.max(initial=0) + 1
    if count < 4 or len(codes) < ROWS_PER_CODE * count:  # a parabola passes through any three
        return False
    # The other inputs' effects are fitted within codes, so that they take nothing of the codes' own.
    others = np.hstack([np.zeros((len(known), 1)), *(terms for other, terms in pilot.terms.items() if other != name)])
    others, targets = others[known], pilot.targets[known]
    within = others - group_means(others, codes)[codes]
    effects = targets - others @ ridge(within, targets, 1.0)
    ranks = 2 * codes / (count - 1) - 1
    curve = np.polynomial.legendre.legvander(ranks, 2 if count < 8 else 3)[:, 1:]
    return _is_rough(codes, curve - curve.mean(axis=0), effects - effects.mean(axis=0))


def _may_act_as_code(pilot: Pilot, name: str) -> bool:
    """A quick first look: whether the residuals differ between its values by more than their noise."""
    codes = pilot.frame[name].factorize(use_na_sentinel=False)[0]
    between = np.sum(group_means(pilot.residuals, codes)[codes] ** 2)
    return between - codes.max() * np.sum(pilot.residuals**2) / len(codes) > LEAST_GAIN / 4 * len(codes)


def coded_inputs(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> list[str]:
    """The quantitative inputs whose values act on the outputs as unordered codes do. Rows must be independent."""
    sample = frame.iloc[drawn(len(frame), SAMPLE)]
    candidates = [
        field.name
        for field in inputs
        if not field.qualitative
        and hint(field.name) not in (Hint.QUANTITY, Hint.TIME)
        and _levels(sample[field.name], MOST_CODES) is not None
    ]
    found: list[str] = []
    while candidates:  # a strong code hides a weak one, so the others are tried again beside it
        fields = [Field(field.name, True) if field.name in found else field for field in inputs]
        pilot = Pilot(sample, fields, outputs)
        suspects = (name for name in candidates if _may_act_as_code(pilot, name))
        code = next((name for name in suspects if _acts_as_code(pilot, name)), None)
        if code is None:
            break
        found.append(code)
        candidates.remove(code)
    return found


def _neighbours_classes(sample: pd.DataFrame, inputs: Sequence[Field], classes: np.ndarray) -> np.ndarray:
    """How often a row of each class has one of each among its nearest, in the inputs that tell classes apart."""
    columns = []
    for field in inputs:
        values = signals(field, sample)
        explained = np.sum(group_means(values, classes)[classes] ** 2) / len(classes)
        columns.append(values * explained**0.25)
    points = np.hstack(columns)
    probes = spread_evenly(len(points), PROBES)
    distances = np.sum(points**2, axis=1) - 2 * points[probes] @ points.T
    distances += np.random.default_rng(0).uniform(0, 1e-9, len(points))  # so that ties do not follow the table's order
    distances[np.arange(len(probes)), probes] = np.inf
    nearest = np.argpartition(distances, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    pairs = np.zeros((classes.max() + 1,) * 2)
    np.add.at(pairs, (classes[probes, None], classes[nearest]), 1)
    return pairs + pairs.T


def is_coded_output(frame: pd.DataFrame, inputs: Sequence[Field], name: str) -> bool:
    """Whether an output of whole numbers holds classes.

    Similar rows of a count or a grade differ by one far more often than by more. Classes have no such order: similar
    rows share theirs, or else have any other.
    """
    if named_as_code(frame[name]):
        return True
    if not inputs or hint(name) in (Hint.QUANTITY, Hint.TIME) or _levels(frame[name], MOST_CLASSES) is None:
        return False
    known = np.flatnonzero(frame[name].notna())
    sample = frame.iloc[known[drawn(len(known), SAMPLE // 2)]]
    classes = sample[name].factorize(sort=True)[0]
    if classes.max() < 2:
        return False
    pairs = _neighbours_classes(sample, inputs, classes)
    expected = np.outer(pairs.sum(axis=0), pairs.sum(axis=0)) / pairs.sum()
    apart = np.abs(np.subtract.outer(*[np.arange(len(pairs))] * 2))
    same, adjacent, distant = (pairs[at].sum() / expected[at].sum() for at in (apart == 0, apart == 1, apart > 1))
    kappa = (np.trace(pairs) - np.trace(expected)) / (pairs.sum() - np.trace(expected))
    if kappa < max(0.15, 3 / np.sqrt(len(sample))):
        return False
    # With hardly any row between two values, they are classes even if they happen to lie in order.
    return bool(distant > 0.4 * adjacent and adjacent - distant < 0.15 * (same - distant)) or adjacent < 0.03
