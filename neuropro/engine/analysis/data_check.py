"""What in a table will keep a network from learning, or make it look better than it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.data.signals import read_inputs
from neuropro.engine.data.split import row_keys
from neuropro.engine.design import Design, RowPlan
from neuropro.engine.kinds import create, usable_rows
from neuropro.engine.network import Network
from neuropro.language import localized, tr
from neuropro.tables import label

NEIGHBOURS = 3000  # rows among which the steepest pairs are sought
LISTED = 50  # rows, in one remark
NINES = (99, 999, 9999, 99999, 99.9, 999.9)  # as people write “unknown”

Columns = Sequence[tuple[Code, np.ndarray]]


@dataclass(frozen=True)
class Remark:
    topic: str
    text: str
    rows: tuple[int, ...] = ()  # some of the rows concerned, counted from 0
    serious: bool = False
    cell: tuple[str, str, str] | None = None  # a field, a value in it that may need replacing, and with what


@dataclass(frozen=True, eq=False)
class _Data:
    network: Network
    inputs: list[np.ndarray]
    outputs: list[np.ndarray]
    usable: np.ndarray
    keys: np.ndarray  # equal for rows with equal inputs


def some_rows(rows: np.ndarray) -> tuple[int, ...]:
    return tuple(rows[:LISTED].tolist())


def _conflicts(data: _Data) -> Iterator[Remark]:
    rows = np.flatnonzero(data.usable & pd.Series(data.keys).duplicated(keep=False).to_numpy())
    rows = rows[np.argsort(data.keys[rows], kind="stable")]
    for code, values, limit in zip(data.network.outputs, data.outputs, data.network.limits, strict=True):
        groups = pd.Series(values[rows]).groupby(data.keys[rows])
        gaps = (groups.transform("max") - groups.transform("min")).to_numpy()
        if isinstance(code, StateCode):
            text = tr("Rows with equal inputs but different “{name}”: {count}. No network can solve them all.")
            clashing = rows[gaps > 0]
        else:
            text = tr(
                "Rows with equal inputs whose “{name}” differs by more than twice the tolerance: {count}. "
                "Solving them all needs a tolerance of at least {least}."
            )
            clashing = rows[gaps > 2 * limit]
        if len(clashing):
            text = text.format(name=code.name, count=len(clashing), least=localized(gaps.max() / 2, ".4g"))
            yield Remark(tr("Conflicts"), text, some_rows(clashing), serious=True)


def _steepest(data: _Data) -> Iterator[Remark]:
    rows = np.flatnonzero(data.usable)
    rows = rows[:: 1 + len(rows) // NEIGHBOURS]
    signals = data.network.inputs.encode(data.inputs, rows)[:, : len(rows)].astype(np.float32)
    squares = (signals**2).sum(axis=0)
    distances = np.sqrt(np.maximum(squares + squares[:, None] - 2 * signals.T @ signals, 1e-12))
    distances[data.keys[rows] == data.keys[rows, None]] = np.inf
    for code, values, limit in zip(data.network.outputs, data.outputs, data.network.limits, strict=True):
        if isinstance(code, NumberCode):
            own = ((values[rows] - code.centre) / code.spread).astype(np.float32)
            rises = np.abs(own - own[:, None]) - np.float32(2 * limit / code.spread)
        else:
            rises = values[rows] != values[rows, None]
        slopes = rises / distances
        partners = slopes.argmax(axis=1)
        steepness = slopes[np.arange(len(rows)), partners]
        pairs = dict.fromkeys(
            tuple(sorted(rows[[row, partners[row]]].tolist()))
            for row in np.argsort(-steepness)[:6]
            if steepness[row] > 0
        )
        if pairs:
            text = tr("The most alike rows with unlike “{name}”, which are the hardest to solve: {pairs}.")
            listed = "; ".join(f"{first + 1} – {second + 1}" for first, second in list(pairs)[:3])
            yield Remark(tr("Steepest pairs"), text.format(name=code.name, pairs=listed), sum(list(pairs)[:3], ()))


def _duplicates(data: _Data) -> Iterator[Remark]:
    repeats = np.flatnonzero(data.usable & pd.DataFrame(dict(enumerate([data.keys, *data.outputs]))).duplicated())
    if len(repeats):
        yield Remark(
            tr("Duplicates"),
            tr("Rows that repeat an earlier one: {count}.").format(count=len(repeats)),
            some_rows(repeats),
        )


def _gaps(data: _Data) -> Iterator[Remark]:
    network = data.network
    for code, values in zip((*network.inputs, *network.outputs), data.inputs + data.outputs, strict=True):
        if len(rows := np.flatnonzero(np.isnan(values))):
            text = tr("Gaps in “{name}”: {count} of {rows}.").format(name=code.name, count=len(rows), rows=len(values))
            yield Remark(tr("Gaps"), text, some_rows(rows), serious=len(rows) > len(values) / 2)


def _rare_classes(data: _Data) -> Iterator[Remark]:
    for code, values in zip(data.network.outputs, data.outputs, strict=True):
        if isinstance(code, StateCode):
            for state, count in enumerate(code.counts):
                if count < 5 or count < 0.1 * max(code.counts):
                    text = tr("Class “{state}” of “{name}” is rare (rows: {count}). Add rows, or balance rare classes.")
                    text = text.format(state=code.states[state], name=code.name, count=count)
                    yield Remark(tr("Rare classes"), text, some_rows(np.flatnonzero(values == state)))


def _giveaways(inputs: Columns, outputs: Columns) -> Iterator[Remark]:
    """An input gives the answer away if neighbours in its order nearly always share the answer."""
    for code, answers in outputs:
        rows = np.flatnonzero(~np.isnan(answers))
        rows = np.random.default_rng(0).permutation(rows)[:20_000]  # so that ties do not follow the table's own order
        for field, values in inputs:
            own = rows[~np.isnan(values[rows])]
            if len(own) < 20 or not np.ptp(answers[own]):
                continue
            near, far = np.diff(answers[own[np.argsort(values[own], kind="stable")]]), np.diff(answers[own])
            if isinstance(code, StateCode):
                telling = np.count_nonzero(near) - (len(code.states) - 1) <= 0.02 * np.count_nonzero(far)
            else:
                telling = np.mean((near / code.spread) ** 2) <= 0.01 * np.mean((far / code.spread) ** 2)
            if telling:
                text = tr("“{input}” alone all but gives “{name}”. If it is known only afterwards, leave it out.")
                yield Remark(tr("Giveaways"), text.format(input=field.name, name=code.name), serious=True)


def _outliers(columns: Columns) -> Iterator[Remark]:
    totals = []
    for code, values in columns:
        if not isinstance(code, NumberCode) or len(known := values[~np.isnan(values)]) < 5:
            continue
        last = values[-1]
        if last == known.max() > 0 and np.isclose(known[:-1].sum(), last, rtol=1e-3) and np.sum(known > 0) > 3:
            totals.append(code.name)
            continue
        for extreme in (known.min(), known.max()):
            others = known[known != extreme]
            far = 0.5 if abs(extreme) in NINES else 2  # times the range of the others
            if len(others) > len(known) / 2 and np.abs(others - extreme).min() > far * np.ptp(others) > 0:
                value, low, high = (localized(label(number)) for number in (extreme, others.min(), others.max()))
                text = tr(
                    "In “{name}”, {value} lies far from all other values ({low} to {high}) and squeezes them together. "
                    "If it stands for “unknown”, clear those cells."
                ).format(name=code.name, value=value, low=low, high=high)
                rows = some_rows(np.flatnonzero(values == extreme))
                yield Remark(tr("Outliers"), text, rows, serious=True, cell=(code.name, value, ""))
    if totals:
        text = tr("The last row is the sum of the others in: {names}. Delete it.").format(names=", ".join(totals))
        yield Remark(tr("Outliers"), text, (len(columns[0][1]) - 1,), serious=True)


def cautions(network: Network, frame: pd.DataFrame, outputs: Columns, *, series: bool = False) -> list[Remark]:
    """What may make a score mislead, in the fields that the network uses."""
    read = zip(network.inputs, read_inputs(network, frame), strict=True)
    inputs = [(code, values) for code, values in read if values is not None]
    # A lone input is meant to give the answer, and so is the past of a series.
    meant = len(network.inputs) < 2 or series
    return [*_giveaways(() if meant else inputs, outputs), *_outliers([*inputs, *outputs])]


def check_data(design: Design, frame: pd.DataFrame) -> list[Remark]:
    """Over all rows; the serious remarks come first."""
    plan = RowPlan(holdout=0.0, validation=False, fill_gaps=design.rows.fill_gaps)
    network = create(Design(design.inputs, design.outputs, rows=plan), frame)
    inputs, outputs = ([code.read(frame[code.name]) for code in codes] for codes in (network.inputs, network.outputs))
    values = pd.DataFrame({str(index): own for index, own in enumerate(inputs)}, copy=False)
    keys = row_keys(values, list(values.columns))
    data = _Data(network, inputs, outputs, usable_rows(network.design, frame), keys)
    remarks = cautions(network, frame, list(zip(network.outputs, outputs, strict=True)))
    remarks += [
        remark for check in (_conflicts, _rare_classes, _gaps, _duplicates, _steepest) for remark in check(data)
    ]
    return sorted(remarks, key=lambda remark: not remark.serious)
