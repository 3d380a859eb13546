"""Finding subjects that have no ID: rows whose inputs nearly repeat, and whose outputs share more than inputs explain.

Some inputs stay nearly the same from visit to visit. Their scales are learned from pairs of nearest rows, and the rows
are clustered in those scales by average linkage. The clusters count as subjects only if a row's residual is like those
of its own cluster and unlike that of the nearest row outside it, which no smooth function of the inputs gives.
Where the inputs alone show that rows come in copies, the likeness within clusters is enough.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from neuropro.engine.data.clusters import cut_tree, distances_between, linkage_tree
from neuropro.engine.data.overlap import copy_slope, overlapping_reach
from neuropro.engine.data.pilot import Pilot, drawn, group_means, likeness, ridge, spread_evenly, standardized
from neuropro.engine.data.subjects import whole_numbers
from neuropro.engine.design import Field

SAMPLE = 2000  # rows. If subjects are too many to repeat in it, they are too many for a formula to learn by heart
QUICK = 1000  # rows, which are clustered in no time, however little hope the nearest rows give
PROBES = 200  # rows whose nearest neighbours set the scales
MOST_INPUTS = 60
WILD = 30  # median deviations, at which values are clipped
ROUNDS = 3
CANDIDATES = 20  # the nearest rows, among which a probe's mate is sought
LEAST_SUBJECTS = 12
STABLE = 0.5  # an input's difference within a subject, over that between any two rows
LEAST_EFFECT = 0.04  # the share of the output's variance that is the subjects' own; less cannot flatter a score much
MOST_OVERLAPPING = 300  # clusters: more that are not apart are the grain of a large table, too fine to learn by heart
MANY_VISITS, UNEVEN = 25, 1.5  # the size of a typical row's cluster, and that over the mean size
LEAST_EFFECT_IN_SWEEPS = 0.15  # where settings repeat exactly, as an experiment's do, and one is swept
LIKELY, SURE, BEYOND_DOUBT = 2.0, 3.0, 4.5  # standard errors; the last for one column, whose values tie by chance
CLEARLY_APART = 2.2  # the distance to the nearest row of another subject, over that to a row of the same
LEAST_REPEATED, NEARLY_ALL = 0.5, 0.85  # the share of rows that have a near-copy
FIXED = 0.97  # the intraclass correlation of a column that is set once for each group
SWEPT_LEVELS = 30
FLAT = 0.55  # see `copy_slope`
WIDEST_SETTING = 8  # scales
LOOSER = 100  # times
WAVES = 150  # random Fourier features, with which the pilot fit follows inputs that act together


def _typical(differences: np.ndarray) -> np.ndarray:
    """The median size of each column; infinite where none is known."""
    return np.nan_to_num(pd.DataFrame(np.abs(differences)).median().to_numpy(), nan=np.inf)


def _resolution(column: np.ndarray) -> float:
    """Half the step in which a column is recorded: no difference within a subject can be told from less."""
    steps = np.diff(np.unique(column[~np.isnan(column)]))
    return float(max(steps.min() / 2, 1e-4 * np.nanstd(column)))


def _first_scales(values: np.ndarray, spreads: np.ndarray) -> Iterator[np.ndarray]:
    """Guesses at the differences within a subject: all alike; as between adjacent rows; none in one column."""
    yield spreads
    adjacent = _typical(np.diff(values, axis=0))
    if np.any(adjacent < STABLE * spreads):
        yield adjacent
    distinct = np.array([len(np.unique(column[~np.isnan(column)])) for column in values.T])
    repeating = np.flatnonzero((distinct >= LEAST_SUBJECTS) & (distinct <= 0.7 * len(values)))
    for index in repeating[np.argsort(-distinct[repeating], kind="stable")][:3]:
        yield np.where(np.arange(len(spreads)) == index, 0.0, spreads)


def _rescaled(values: np.ndarray, scales: np.ndarray, probes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each probe's nearest row; and how each column differs between rows that are nearest in the other columns.

    A column takes no part in choosing the pairs that judge it, or any would seem stable.
    """
    scaled, each = values / scales, np.arange(len(probes))
    distances = distances_between(scaled[probes], scaled)
    distances[each, probes] = np.inf
    candidates = np.argpartition(distances, CANDIDATES, axis=1)[:, :CANDIDATES]
    differences = scaled[candidates] - scaled[probes, None]
    squares = np.nan_to_num(differences**2, nan=1.0)
    nearest_without = (squares.sum(axis=2, keepdims=True) - squares).argmin(axis=1, keepdims=True)
    return distances.argmin(axis=1), scales * _typical(np.take_along_axis(differences, nearest_without, axis=1)[:, 0])


def _learned_scales(values: np.ndarray, residuals: np.ndarray) -> tuple[np.ndarray, float]:
    """The scales in which nearest rows have the most alike residuals, and the covariance of those residuals."""
    probes = spread_evenly(len(values), PROBES)
    spreads, floors = np.nanstd(values, axis=0), np.array([_resolution(column) for column in values.T])
    best, most = spreads, -np.inf
    for scales in _first_scales(values, spreads):
        for _ in range(ROUNDS):
            nearest, scales = _rescaled(values, np.minimum(np.maximum(scales, floors), 2 * spreads), probes)
        shared = float(np.sum(residuals[probes] * residuals[nearest]) / len(probes))
        if shared > most:
            best, most = np.where(scales < STABLE * spreads, np.maximum(scales, floors), np.inf), shared
    return best, most


def _best_height(tree: np.ndarray, residuals: np.ndarray, shared: float, columns: int) -> float:
    """Where to cut: a merger gains if its pairs of rows share at least half of what nearest rows do."""
    count = len(residuals)
    sums, sizes = np.vstack([residuals, np.zeros_like(residuals)]), np.append(np.ones(count), tree[:, 3])
    gains = np.zeros(len(tree))
    for step, (left, right) in enumerate(tree[:, :2].astype(int)):
        sums[count + step] = sums[left] + sums[right]
        gains[step] = sums[left] @ sums[right] - shared / 2 * sizes[left] * sizes[right]
    best = int(np.cumsum(gains)[:-1].argmax())
    # The gains are noisy. So the cut is no lower than most pairs of visits lie apart, if they differ as a normal
    # distribution does, and a clear gap in the heights nearby has the last word.
    best = min(max(best, int(np.searchsorted(tree[:, 2], 1.5 * (np.sqrt(columns) + 0.7))) - 1), len(tree) - 2)
    clusters = count - 1 - best
    near = np.arange(max(best - clusters, 0), min(best + clusters // 2 + 1, len(tree) - 1))
    heights = np.maximum(tree[:, 2], 1.0)
    jumps = heights[near + 1] / heights[near]
    if jumps.max() > 1.25:
        best = near[jumps.argmax()]
    return float(np.sqrt(heights[best] * heights[best + 1]))


def _residuals_on_new_subjects(pilot: Pilot, groups: np.ndarray) -> np.ndarray:
    """Of the best of some fits, each made without the row's own group, so that none can learn it by heart."""
    random = np.random.default_rng(0)
    numbers = np.column_stack(list(pilot.numbers.values()))
    phases = numbers @ random.normal(size=(numbers.shape[1], WAVES)) / np.sqrt(numbers.shape[1])
    waves = np.cos(phases + random.uniform(0, 2 * np.pi, WAVES))
    states = [terms for name, terms in pilot.terms.items() if name not in pilot.numbers]
    plain = np.hstack([numbers, *states])
    folds = random.permutation(groups.max() + 1)[groups] % 6
    size, best = len(groups) / (groups.max() + 1), pilot.targets
    for terms in (plain, pilot.design_matrix, np.hstack([3 * plain, waves - waves.mean(axis=0)])):
        for penalty in (0.02 * size, size, 30 * size):
            residuals = pilot.targets.copy()
            for fold in range(folds.max() + 1):
                out = folds == fold
                residuals[out] -= terms[out] @ ridge(terms[~out], pilot.targets[~out], penalty)
            best = min(best, residuals, key=lambda errors: np.sum(errors**2))
    return best - best.mean(axis=0)


def _settings(column: np.ndarray) -> np.ndarray:
    """The distinct values of a scaled column; of one that is measured near a few levels, one for each level."""
    values = np.unique(column[~np.isnan(column)])
    clumps = np.split(values, np.flatnonzero(np.diff(values) > 1.9) + 1)
    return np.array([clump.mean() for clump in clumps]) if max(map(np.ptp, clumps)) < WIDEST_SETTING else values


def _is_a_grid(scaled: np.ndarray, count: int) -> bool:
    """Whether so many clusters are just the combinations of a few settings, or the even steps of one."""
    settings = [_settings(column) for column in scaled.T]
    levels = [len(values) for values in settings]
    if len(levels) == 1:
        steps = np.diff(settings[0])
        return not len(steps) or np.mean(np.abs(steps / np.median(steps) - 1) < 0.1) > 0.5
    return 2 * max(levels) <= count and np.sum(np.log(levels)) <= np.log(4 * count)


def _telling(scales: np.ndarray, spreads: np.ndarray, rows: int) -> np.ndarray:
    """The columns by which subjects are told apart. Where some tell all rows apart, far looser ones only add noise."""
    stable = np.isfinite(scales)
    if not stable.any():
        return stable
    sharpness = spreads / scales
    sharp = sharpness > sharpness.max() / LOOSER
    return sharp if np.sum(np.log(sharpness[sharp])) > np.log(3 * rows) else stable


def _subject_effect(residuals: np.ndarray, groups: np.ndarray, strangers: np.ndarray | None) -> tuple[float, float]:
    """What a row's residual shares with its group and not with the nearest stranger; and its standard error."""
    sizes = np.bincount(groups)[groups, None]
    mates = (group_means(residuals, groups)[groups] * sizes - residuals) / np.maximum(sizes - 1, 1)
    if strangers is not None:
        mates -= residuals[strangers]
    excess = np.sum(residuals * mates, axis=1) * (sizes[:, 0] > 1)
    by_group = np.bincount(groups, excess - excess.mean())
    return float(excess.mean()), float(np.sqrt(np.sum(by_group**2)) / len(groups))


def _separation(distances: np.ndarray, groups: np.ndarray) -> tuple[float, np.ndarray]:
    """How many times farther a typical row's nearest stranger is than its mates are; and each row's stranger."""
    same, mates = groups[:, None] == groups, np.bincount(groups)[groups] - 1
    to_mates = np.sum(distances, axis=1, where=same) / np.maximum(mates, 1)
    to_strangers = np.where(same, np.inf, distances)
    ratios = to_strangers.min(axis=1) / np.maximum(to_mates, 1.0)  # no distance is known more finely than its scale
    return float(np.median(ratios[mates > 0])), to_strangers.argmin(axis=1)


def _is_a_sweep(values: np.ndarray, groups: np.ndarray) -> bool:
    """Whether every column is fixed within a group or else steps through a few levels, as in an experiment."""
    varying = [column for column in values.T if likeness(standardized(column)[:, None], groups) < FIXED]
    return bool(varying) and all(len(np.unique(column)) <= min(SWEPT_LEVELS, len(column) / 8) for column in varying)


def _are_subjects(pilot: Pilot, values: np.ndarray, distances: np.ndarray, groups: np.ndarray, columns: int) -> bool:
    """Any real table has clumps, so the less plainly clusters are copies, the more of the output they must share."""
    separation, strangers = _separation(distances, groups)
    repeated = np.mean(np.bincount(groups)[groups] > 1) >= NEARLY_ALL
    needed, certainty = LEAST_EFFECT + max(CLEARLY_APART - separation, 0) ** 2 / 2, SURE
    apart = repeated and separation >= CLEARLY_APART
    slope, slope_error = copy_slope(distances, columns)
    overlapping = repeated and groups.max() < MOST_OVERLAPPING and slope + LIKELY * slope_error < FLAT
    if plain := apart or overlapping:  # that there are subjects, so only their effect is in question
        needed, certainty = LEAST_EFFECT, LIKELY
    if _is_a_sweep(values, groups):
        needed = max(needed, LEAST_EFFECT_IN_SWEEPS)
    if _subject_effect(pilot.residuals, groups, None)[0] < needed / 3:  # a quick look, though the fit has seen them
        return False
    effect, error = _subject_effect(_residuals_on_new_subjects(pilot, groups), groups, None if plain else strangers)
    return effect >= max(needed, error * (BEYOND_DOUBT if columns == 1 else certainty))


def _are_categories(scaled: np.ndarray, sizes: np.ndarray, rows: int) -> bool:
    """Whether the clusters are combinations of a few levels, some very common and many rare, as a catalogue's are."""
    typical = np.average(sizes, weights=sizes)
    few_levels = 2 * max(len(np.unique(column)) for column in scaled.T) <= len(sizes)
    return bool(few_levels and typical > UNEVEN * sizes.mean() and typical * rows / sizes.sum() > MANY_VISITS)


def _distinct_reach(pilot: Pilot, values: np.ndarray, centred: np.ndarray, rows: int) -> np.ndarray | None:
    """How far each column may differ within a subject, if subjects stand apart. `rows` counts the whole table's."""
    scales, shared = _learned_scales(centred, pilot.residuals)
    spreads = np.nanstd(centred, axis=0)
    stable = _telling(scales, spreads, len(values))
    # The log of the number of subjects that the stable inputs could tell apart.
    room = np.sum(np.log(spreads[stable] / scales[stable]))
    if (shared < LEAST_EFFECT / 3 and len(values) > QUICK) or room < np.log(LEAST_SUBJECTS):
        return None
    scaled = centred[:, stable] / scales[stable]
    distances = distances_between(scaled, scaled)
    tree = linkage_tree(distances)
    height = _best_height(tree, pilot.residuals, max(shared, LEAST_EFFECT), scaled.shape[1])
    groups = cut_tree(tree, height)
    sizes = np.bincount(groups)
    if len(sizes) < LEAST_SUBJECTS or np.mean(sizes[groups] > 1) < LEAST_REPEATED:
        return None
    if _is_a_grid(scaled, len(sizes)) or _are_categories(scaled, sizes, rows):
        return None
    if stable.sum() == 1 and whole_numbers(pd.Series(values[:, stable.argmax()])):  # an ID or a code: found apart
        return None
    found = _are_subjects(pilot, values, distances, groups, int(stable.sum()))
    return np.where(stable, height * scales, np.inf) if found else None


def find_near_copies(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> dict[str, float]:
    """The inputs that give a subject away, each with how far it may differ within one. Empty if there are none."""
    sample = frame.iloc[np.argsort(frame.index.to_numpy(), kind="stable")[drawn(len(frame), SAMPLE)]]
    sample = sample.drop_duplicates([field.name for field in inputs])  # equal rows stay together in any case
    pilot = Pilot(sample, inputs, outputs)
    names = [name for name in pilot.numbers if sample[name].nunique() > 2][:MOST_INPUTS]
    if not names or len(sample) < 2 * LEAST_SUBJECTS:
        return {}
    values = sample[names].to_numpy()
    centred = values - np.nanmedian(values, axis=0)
    units = np.nanmedian(np.where(centred, np.abs(centred), np.nan), axis=0)
    centred = np.clip(centred, -WILD * units, WILD * units) / units
    reaches = _distinct_reach(pilot, values, centred, len(frame))
    if reaches is None and len(frame) <= SAMPLE:
        reaches = overlapping_reach(pilot, centred)
    if reaches is None:
        return {}
    return {name: float(f"{reach:.3g}") for name, reach in zip(names, reaches * units, strict=True) if reach < np.inf}
