"""Telling whole numbers that are codes, such as a shop's or a fault's, from those that measure or count something."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from neuropro.engine.data.names import Hint, hint
from neuropro.engine.data.pilot import Pilot, drawn, group_means, is_number, ridge, signals, spread_evenly
from neuropro.engine.data.subjects import has_a_hump, whole_numbers
from neuropro.engine.data.survey import LEAST_ROWS_OF_STATE
from neuropro.engine.design import Field

SAMPLE = 6000  # rows
MOST_CODES = 500
ROWS_PER_CODE = 4  # on average, without which a code's own effect cannot be learned
CHANCE = 1e-4  # of taking a number for a code by luck
LEAST_GAIN = 0.02  # the share of the output's variance that codes explain and a smooth curve does not
LEAST_ROUGHNESS = 0.35  # von Neumann's ratio of the codes' effects, halved: 1 in a random order, near 0 on a curve
# The effects' total variation over their range: 1 for any rise, and up to 2 for a rise and a fall.
ZIGZAG, ZIGZAG_OF_SERIAL = 2.05, 1.5  # values that run 1, 2, 3… are the likelier to be codes
RELATED = 0.65  # a correlation
TREND = 3.2  # standard errors
THIN_TAIL = 0.05  # of the rows, in the upper half of the values
TELLING_LEVELS = 8  # values, on fewer of which neither a trend nor a hump outweighs a name
LEAST_IN_COMMON_STATES = 0.3  # of the rows

MOST_CLASSES = 30
LEAST_AGREEMENT = 0.15  # Cohen's kappa between neighbours, below which nothing can be told
SLOPE = 0.2  # how far from distant classes towards the same one the adjacent ones may stand; for a grade, 0.3 or more
CLEAR_GAP = 0.06  # neighbours of adjacent classes, as a share of those that chance would give
NEIGHBOURS = 3
PROBES = 1000


def _levels(column: pd.Series, most: int) -> np.ndarray | None:
    """The values of a column of whole numbers that has from three to so many, each with several rows."""
    if column.iloc[:SAMPLE].nunique() > most or not whole_numbers(column):
        return None
    levels = np.sort(column.dropna().unique())
    return levels if 3 <= len(levels) <= min(most, column.count() / ROWS_PER_CODE) else None


def _is_spread_as_a_quantity(column: pd.Series) -> bool:
    """Codes may be given out by frequency, and so have their hump at the start; but a count's tail is far thinner."""
    sizes = column.value_counts().sort_index().to_numpy()
    return has_a_hump(column) and bool(sizes.argmax() or sizes[len(sizes) // 2 :].sum() < THIN_TAIL * sizes.sum())


def _shows_a_trend(column: pd.Series, targets: np.ndarray) -> bool:
    """Whether an output's mean rises or falls from value to value, by Spearman's correlation."""
    known = column.notna().to_numpy()
    codes = column[known].factorize(sort=True)[0]
    ranks = pd.DataFrame(group_means(targets[known], codes)).rank().to_numpy()
    order, ranks = np.arange(len(ranks)) - (len(ranks) - 1) / 2, ranks - ranks.mean(axis=0)
    return bool(np.abs(order @ ranks).max() * np.sqrt(len(order) - 1) > TREND * (order @ order))


def _named_as_code(column: pd.Series) -> bool:
    """Whether its name says so and its values allow it: doses of 0, 10 and 20 are amounts, whatever they are called."""
    if hint(str(column.name)) not in (Hint.CATEGORY, Hint.PLACE, Hint.PLACE_IDENTIFIER):
        return False
    levels = _levels(column, MOST_CODES)
    if levels is None:
        return False
    round_amounts = np.gcd.reduce(np.clip(levels, -1e15, 1e15).astype(np.int64)) > 1
    return not round_amounts or len(levels) > 10


def named_codes(frame: pd.DataFrame, fields: Sequence[Field], outputs: Sequence[Field]) -> list[str]:
    """The fields that are named as codes, but for those that behave as amounts, like years of `school`."""
    named = [field.name for field in fields if _named_as_code(frame[field.name])]
    sample = frame.iloc[drawn(len(frame), SAMPLE)] if named else frame

    def is_amount(name: str) -> bool:
        column, others = sample[name], [output for output in outputs if output.name != name]
        if column.nunique() < TELLING_LEVELS:
            return False
        trend = bool(others) and _shows_a_trend(column, Pilot(sample, (), others).targets)
        return trend or _is_spread_as_a_quantity(column)

    return [name for name in named if not is_amount(name)]


def _is_sure(misfit: float, freedom: int, noise: float, spare: int, rows: int) -> bool:
    """Whether a sum of squares is both large enough to matter, and too large for chance by the F test."""
    if misfit - freedom * noise < LEAST_GAIN * rows:
        return False
    from scipy.special import fdtrc

    return bool(fdtrc(freedom, spare, misfit / freedom / max(noise, 1e-12)) < CHANCE)


def is_telling_category(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field], name: str) -> bool:
    """Whether the commoner states of a field with very many tell something of the outputs that the inputs do not."""
    sample = frame.iloc[drawn(len(frame), SAMPLE)]
    codes = sample[name].factorize(use_na_sentinel=False)[0]
    sizes = np.bincount(codes)
    common = (sizes[codes] >= LEAST_ROWS_OF_STATE) & sample[name].notna().to_numpy()
    if not common.any() or common.sum() < LEAST_IN_COMMON_STATES * sample[name].count():
        return False
    codes = np.unique(np.where(common, codes, -1), return_inverse=True)[1]
    if not codes.any():
        return False
    residuals = Pilot(sample, inputs, outputs).residuals
    means, spare = group_means(residuals, codes)[codes], len(codes) - codes.max() - 1
    return _is_sure(np.sum(means**2), codes.max(), np.sum((residuals - means) ** 2) / spare, spare, len(codes))


def _is_rough(codes: np.ndarray, curve: np.ndarray, effects: np.ndarray, least_zigzag: float) -> bool:
    """Whether the effects of codes leap from each to the next, beyond any smooth curve and beyond their noise.

    This is the F test for lack of fit, then their total variation, and von Neumann's ratio of successive differences.
    """
    sizes = np.bincount(codes)
    means = group_means(effects, codes)
    freedom, spare = len(sizes) - curve.shape[1] - 1, len(codes) - len(sizes)
    noise = np.sum((effects - means[codes]) ** 2) / spare
    misfit = np.sum((means[codes] - curve @ ridge(curve, effects, 1e-6)) ** 2)
    if not _is_sure(misfit, freedom, noise, spare, len(codes)):
        return False
    if np.abs(np.diff(means, axis=0)).sum() < least_zigzag * np.ptp(means, axis=0).sum():
        return False
    weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
    leaps = (np.sum(weights * np.sum(np.diff(means, axis=0) ** 2, axis=1)) - len(weights) * noise) / weights.sum()
    variance = (np.sum(means[codes] ** 2) - len(weights) * noise) / len(codes)
    return bool(leaps / 2 > LEAST_ROUGHNESS * variance)


def _acts_as_code(pilot: Pilot, name: str) -> bool:
    known = pilot.frame[name].notna().to_numpy()
    codes, levels = pilot.frame[name][known].factorize(sort=True)
    count = codes.max(initial=0) + 1
    common = np.sum(np.bincount(codes) >= LEAST_ROWS_OF_STATE)
    if common < 4 or len(codes) < ROWS_PER_CODE * count:  # a parabola passes through any three
        return False
    if _is_spread_as_a_quantity(pilot.frame[name]) or _shows_a_trend(pilot.frame[name], pilot.targets):
        return False
    # The other inputs' effects are fitted within codes, so that they take nothing of the codes' own.
    others = np.hstack([np.zeros((len(known), 1)), *(terms for other, terms in pilot.terms.items() if other != name)])
    others, targets = others[known], pilot.targets[known]
    within = others - group_means(others, codes)[codes]
    effects = targets - others @ ridge(within, targets, 1.0)
    ranks = 2 * codes / (count - 1) - 1
    curve = np.polynomial.legendre.legvander(ranks, 2 if count < 8 else 3)[:, 1:]
    least_zigzag = ZIGZAG_OF_SERIAL if np.ptp(np.asarray(levels)) < count else ZIGZAG
    return _is_rough(codes, curve - curve.mean(axis=0), effects - effects.mean(axis=0), least_zigzag)


def _may_act_as_code(pilot: Pilot, name: str) -> bool:
    """A quick first look: whether the residuals differ between its values by more than their noise."""
    codes = pilot.frame[name].factorize(use_na_sentinel=False)[0]
    if codes.max() < 6:  # the pilot's own curve may have passed through them all
        return True
    between = np.sum(group_means(pilot.residuals, codes)[codes] ** 2)
    return between - codes.max() * np.sum(pilot.residuals**2) / len(codes) > LEAST_GAIN / 4 * len(codes)


def _follows_an_input(pilot: Pilot, name: str) -> bool:
    """Whether it rises or falls with another input, which the order of mere codes has no reason to do."""
    values = pilot.numbers[name]
    return any(abs(np.mean(values * other)) > RELATED for other in pilot.numbers.values() if other is not values)


def coded_inputs(
    frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field], numbers: Collection[str] = ()
) -> list[str]:
    """The quantitative inputs, other than `numbers`, whose values act on the outputs as unordered codes do."""
    sample = frame.iloc[drawn(len(frame), SAMPLE)]
    candidates = [
        field.name
        for field in inputs
        if not field.qualitative
        and field.name not in numbers
        and hint(field.name) not in (Hint.QUANTITY, Hint.TIME)
        and _levels(sample[field.name], MOST_CODES) is not None
    ]
    found: list[str] = []
    while candidates:  # a strong code hides a weak one, so the others are tried again beside it
        fields = [Field(field.name, True) if field.name in found else field for field in inputs]
        pilot = Pilot(sample, fields, outputs)
        suspects = (name for name in candidates if _may_act_as_code(pilot, name) and not _follows_an_input(pilot, name))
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
    if kappa < max(LEAST_AGREEMENT, 3 / np.sqrt(len(sample))):
        return False
    # A grade that is known as well as this would seldom be missed by more than one.
    unordered = distant > ((1 - kappa) ** 2 + 0.1) * adjacent and adjacent - distant < SLOPE * (same - distant)
    # With hardly any row between two values, they are classes even if they happen to lie in order. But a sum of
    # a few whole numbers is like that too, because its rows repeat.
    measured = all(sample[field.name].nunique() > MOST_CLASSES for field in inputs if is_number(field, sample))
    distinct = adjacent < CLEAR_GAP and measured and any(is_number(field, sample) for field in inputs)
    return bool(unordered or distinct)
