"""What in a table will keep a network from learning, or make it look better than it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Coder, NumberCode
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.identity import row_keys
from neuropro.engine.design import Design, RowPlan
from neuropro.engine.learning import create
from neuropro.engine.network import Network
from neuropro.engine.outputs import Output
from neuropro.language import localized, tr
from neuropro.tables import label

NEIGHBOURS = 3000  # rows among which the steepest pairs are sought
LISTED = 50  # rows, in one remark
NINES = (99, 999, 9999, 99999, 99.9, 999.9)  # as people write “unknown”

Columns = Sequence[tuple[Coder, np.ndarray]]
Answers = Sequence[tuple[Output, np.ndarray]]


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
        most, least = groups.transform("max").to_numpy(), groups.transform("min").to_numpy()
        if len(clashing := rows[code.differences(most, least, limit) > 0]):
            text = code.conflict(len(clashing), (most - least).max())
            yield Remark(tr("Conflicts"), text, some_rows(clashing), serious=True)


def _steepest(data: _Data) -> Iterator[Remark]:
    rows = np.flatnonzero(data.usable)
    rows = rows[:: 1 + len(rows) // NEIGHBOURS]
    signals = data.network.inputs.encode(data.inputs, rows)[:, : len(rows)].astype(np.float32)
    squares = (signals**2).sum(axis=0)
    distances = np.sqrt(np.maximum(squares + squares[:, None] - 2 * signals.T @ signals, 1e-12))
    distances[data.keys[rows] == data.keys[rows, None]] = np.inf
    for code, values, limit in zip(data.network.outputs, data.outputs, data.network.limits, strict=True):
        slopes = code.differences(values[rows], values[rows, None], limit) / distances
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
    for place, code in data.network.outputs.classes.items():
        for state, count in enumerate(code.counts):
            if count < 5 or count < 0.1 * max(code.counts):
                text = tr("Class “{state}” of “{name}” is rare (rows: {count}). Add rows, or balance rare classes.")
                text = text.format(state=code.states[state], name=code.name, count=count)
                yield Remark(tr("Rare classes"), text, some_rows(np.flatnonzero(data.outputs[place] == state)))


def _giveaways(inputs: Columns, outputs: Answers) -> Iterator[Remark]:
    """An input gives the answer away if neighbours in its order nearly always share the answer."""
    for code, answers in outputs:
        rows = np.flatnonzero(~np.isnan(answers))
        rows = np.random.default_rng(0).permutation(rows)[:20_000]  # so that ties do not follow the table's own order
        for field, values in inputs:
            own = rows[~np.isnan(values[rows])]
            if len(own) < 20 or not np.ptp(answers[own]):
                continue
            near, far = np.diff(answers[own[np.argsort(values[own], kind="stable")]]), np.diff(answers[own])
            if code.follows(near, far):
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


def cautions(network: Network, frame: pd.DataFrame, outputs: Answers, *, series: bool = False) -> list[Remark]:
    """What may make a score mislead, in the fields that the network uses."""
    read = zip(network.inputs, network.inputs.match(network.columns_in(frame)), strict=True)
    inputs = [(code, values) for code, values in read if values is not None]
    # A lone input is meant to give the answer, and so is the past of a series.
    meant = len(network.inputs) < 2 or series
    return [*_giveaways(() if meant else inputs, outputs), *_outliers([*inputs, *outputs])]


def check_data(design: Design, frame: pd.DataFrame) -> list[Remark]:
    """Over all rows; the serious remarks come first."""
    plan = RowPlan(holdout=0.0, validation=False, fill_gaps=design.rows.fill_gaps, detect=False)
    dataset = Dataset.of(Design(design.inputs, design.outputs, rows=plan), frame)
    network = create(dataset)
    inputs = [values for values in network.inputs.match(dataset.inputs) if values is not None]
    outputs = [values for values in network.outputs.match(dataset.outputs) if values is not None]
    values = pd.DataFrame({str(index): column for index, column in enumerate(inputs)}, copy=False)
    data = _Data(network, inputs, outputs, dataset.usable, row_keys(values, list(values.columns)))
    remarks = cautions(network, frame, list(zip(network.outputs, outputs, strict=True)))
    remarks += [
        remark for check in (_conflicts, _rare_classes, _gaps, _duplicates, _steepest) for remark in check(data)
    ]
    return sorted(remarks, key=lambda remark: not remark.serious)
