"""Finding that rows follow each other in time, so that neighbours are alike and a random split would flatter.

The evidence is serial correlation that the inputs do not explain. A table that was merely sorted, or written out by
the nested loops of an experiment, has it too, and is told apart by how its columns move from row to row.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from neuropro.engine.data.names import Hint, hint, is_birth_date
from neuropro.engine.data.pilot import Pilot, signals, spread_evenly, standardized
from neuropro.engine.design import Field
from neuropro.tables import kind_of

AS_READ = ""  # in place of a column's name: the order in which the rows were read
LEAST_ROWS = 30
LEAST_MOMENTS = 10
SAMPLE_CELLS = 500_000
LONG_LAG = 20  # rows: a slow drift under much noise shows only in many lags together

SURE_WHEN_DATED, SURE_WHEN_UNDATED = 3.0, 4.0  # standard errors
PERSISTENT = 0.83  # the correlation of a column with its own last value
IN_RUNS = 0.3  # likewise, but enough only to show that the rows come in batches
LEAST_DRIFT = 0.035  # the share of the output's variance; many ordinary tables have a little, to no harm
LEAST_TURNING = 0.15  # likewise, the serial correlation of an input's effect
STRONG = 0.35  # of residuals: more than a pilot fit's own errors give to rows in batches
JUMPY = 1.9  # the root mean square of a column's steps over their mean size, which is 1.25 for a random walk
NEARLY_SORTED = 0.997  # the rank correlation with the order of rows
CLUMPED = 0.7  # the share of a column's range that lies in the few widest gaps between its values
STRAYS = 0.08  # the share of the cases, or of the controls, that may stand among the others
ONE_WAY = 0.8  # the share of a column's steps that go the same way, if it is sorted, whole or in pieces


def moments(frame: pd.DataFrame, clock: str) -> np.ndarray:
    """Each row's place in time, from 0; rows of one date share theirs. An undated row goes with the one before it."""
    if clock == AS_READ:
        return np.argsort(np.argsort(frame.index.to_numpy(), kind="stable"))
    places = frame[clock].factorize(sort=True)[0]
    if (places < 0).any():
        filled = pd.Series(np.where(places < 0, np.nan, places), frame.index).sort_index().ffill().fillna(0)
        return filled.reindex(frame.index).to_numpy(int)
    return places


def autocorrelation(values: np.ndarray, lags: int = 1) -> float:
    """The mean over the first so many lags, and over the columns if there are several."""
    centred = values - values.mean(axis=0)
    products = sum(np.sum(centred[lag:] * centred[:-lag]) for lag in range(1, lags + 1))
    return float(products / lags / (np.sum(centred**2) or 1.0))


def _evidence(values: np.ndarray) -> float:
    """Of serial correlation, in standard errors. A sum over many lags has a long right tail, so it is marked down."""
    lags = min(LONG_LAG, len(values) // 10)
    short, long = autocorrelation(values), autocorrelation(values, lags)
    return max(short * np.sqrt(len(values)), 0.75 * long * np.sqrt(len(values) * lags))


def _drifting_slopes(pilot: Pilot, least: float = 0.0) -> float:
    """The evidence that an input's effect changes along the rows, marked down because the strongest is taken."""
    scores = (np.clip(pilot.residuals * values[:, None], -3, 3) for values in pilot.numbers.values())
    return 0.75 * max((_evidence(score) for score in scores if autocorrelation(score, 3) >= least), default=0.0)


def _steps(column: pd.Series) -> np.ndarray:
    """From row to row, in ranks, so that a column's skew does not show."""
    return np.diff(column.dropna().rank().to_numpy())


def _is_sorted(column: pd.Series) -> bool:
    steps = _steps(column)
    moves = steps[steps != 0]
    if not len(moves):
        return False
    rising = np.mean(moves > 0)
    if kind_of(column) == "text" or column.nunique() <= 2:  # in blocks, whatever their order
        return len(moves) < 2 * column.nunique() - 1
    in_order = abs(np.corrcoef(np.cumsum(steps), np.arange(len(steps)))[0, 1]) if steps[1:].any() else 1.0
    return max(rising, 1 - rising) >= ONE_WAY or in_order > NEARLY_SORTED


def _is_stacked(column: pd.Series) -> bool:
    """Whether the rows of one value stand above or below all the rest, but for strays, as cases do above controls."""
    codes = column.factorize(use_na_sentinel=False)[0]
    for ordered in (codes, codes[::-1]):
        own = ordered == np.bincount(ordered[:LEAST_MOMENTS]).argmax()
        above = np.cumsum(own) / own.sum(), np.cumsum(~own) / max((~own).sum(), 1)
        if own.sum() >= LEAST_MOMENTS and np.any((above[0] >= 1 - STRAYS) & (above[1] <= STRAYS)):
            return True
    return False


def _jumps(column: pd.Series) -> bool:
    """Whether it stands still and then leaps, as a setting does, where a series moves a little at every step."""
    if kind_of(column) == "number":  # a setting that is recorded as measured still keeps near a few levels
        gaps = np.sort(np.diff(np.sort(standardized(column.to_numpy()))))
        if gaps[-min(len(gaps) // 12 + 1, 25) :].sum() > CLUMPED * gaps.sum():
            return True
    steps = _steps(column)
    return bool(np.sqrt(np.mean(steps**2)) > JUMPY * np.mean(np.abs(steps)))


def _counts_rows(column: pd.Series) -> bool:
    """Whether it only numbers, names or dates the rows, which any order of time would leave sorted."""
    if kind_of(column) != "number":
        return kind_of(column) == "date" or 2 * column.nunique() > column.count()
    steps = np.diff(column.dropna().to_numpy())
    return bool(len(steps) and np.mean(steps == np.median(steps)) > 0.8 and np.median(steps))


def _clocks(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> Iterator[str]:
    """Columns that may tell the time: dates, then numbers that are named so and are no inputs."""
    used = {field.name for field in (*inputs, *outputs)}
    for name, column in frame.items():
        if kind_of(column) == "date" and name not in used and not is_birth_date(str(name)):
            yield str(name)
    for name, column in frame.items():
        named = kind_of(column) == "number" and name not in used and hint(str(name)) == Hint.TIME
        if named and column.is_unique:
            yield str(name)


def _pilot(frame: pd.DataFrame, order: np.ndarray, inputs: Sequence[Field], outputs: Sequence[Field]) -> Pilot:
    most = max(SAMPLE_CELLS // frame.shape[1], 2000)
    return Pilot(frame.iloc[order[spread_evenly(len(order), most)]], inputs, outputs)


def find_clock(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> str | None:
    """The column of dates along which the outputs drift, if there is one."""
    for clock in _clocks(frame, inputs, outputs) if len(frame) >= LEAST_MOMENTS else ():
        places = moments(frame, clock)
        if places.max() + 1 < LEAST_MOMENTS or 2 * frame[clock].count() < len(frame):
            continue
        shuffled = np.random.default_rng(0).permutation(len(frame))  # so that ties do not follow the table's order
        pilot = _pilot(frame, shuffled[np.argsort(places[shuffled], kind="stable")], inputs, outputs)
        if max(_evidence(pilot.residuals), _evidence(pilot.targets), _drifting_slopes(pilot)) >= SURE_WHEN_DATED:
            return clock
    return None


def _was_arranged(pilot: Pilot) -> bool:
    """Whether the order comes from sorting, or from the plan of an experiment."""
    frame, inputs = pilot.frame, {field.name for field in pilot.inputs}
    if any(_is_sorted(frame[field.name]) for field in pilot.outputs):
        return True
    calendar = {name for name in inputs if hint(name) == Hint.TIME}
    others = [field for field in pilot.inputs if field.name not in calendar]
    unused = (column for name, column in frame.items() if name not in inputs)
    if not others or any(_is_sorted(column) and not _counts_rows(column) for column in unused):
        return True
    if any(_is_sorted(frame[field.name]) for field in others):
        return True
    persistent = [field.name for field in others if autocorrelation(signals(field, frame)) > 0.5]
    settings = [name for name in persistent if _jumps(frame[name])]
    return 2 * len(settings) >= max(len(persistent), 1) and 4 * len(settings) >= len(others)


def runs_in_time(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> bool:
    """Whether rows with no dates were read in order of time."""
    if len(frame) < LEAST_ROWS:
        return False
    pilot = _pilot(frame, np.argsort(frame.index.to_numpy(), kind="stable"), inputs, outputs)
    memories = {field.name: autocorrelation(signals(field, pilot.frame)) for field in inputs}
    wandering = any(memory >= PERSISTENT and not _jumps(pilot.frame[name]) for name, memory in memories.items())
    if not wandering and any(_is_stacked(pilot.frame[field.name]) for field in outputs):
        return False
    in_batches = not wandering and max(memories.values()) >= IN_RUNS
    serial = autocorrelation(pilot.residuals)
    drift = serial * np.sum(pilot.residuals**2) / len(pilot.frame)
    drifts = _evidence(pilot.residuals) >= SURE_WHEN_UNDATED and drift >= LEAST_DRIFT
    if in_batches:
        drifts = drifts and serial >= STRONG
    elif wandering:
        drifts = drifts or autocorrelation(pilot.targets) >= PERSISTENT
    else:
        drifts = drifts or _drifting_slopes(pilot, LEAST_TURNING) >= SURE_WHEN_UNDATED
    return drifts and not _was_arranged(pilot)
