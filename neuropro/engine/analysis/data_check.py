"""What in a table will keep a network from learning, or make it look better than it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Coder, NumberCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import Dataset, fingerprint_of
from neuropro.engine.data.identity import row_keys
from neuropro.engine.data.wild import wild_values
from neuropro.engine.design import Design, RowPlan
from neuropro.engine.fields import find_column
from neuropro.engine.learning import create
from neuropro.engine.network import Network
from neuropro.engine.outputs import Output
from neuropro.language import localized, tr
from neuropro.tables import label

NEIGHBOURS = 3000  # rows among which the steepest pairs are sought
LISTED = 50  # rows, in one remark
NAMED = 6  # values or rows, in a sentence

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
            known = rows[~np.isnan(values[rows])]
            if len(known) < 20 or not np.ptp(answers[known]):
                continue
            near, far = np.diff(answers[known[np.argsort(values[known], kind="stable")]]), np.diff(answers[known])
            if code.follows(near, far):
                text = tr("“{input}” alone all but gives “{name}”. If it is known only afterwards, leave it out.")
                yield Remark(tr("Giveaways"), text.format(input=field.name, name=code.name), serious=True)


def _totals(columns: Columns) -> Iterator[Remark]:
    names = []
    for code, values in columns:
        known = values[~np.isnan(values)]
        amounts = isinstance(code, NumberCode) and np.sum(known > 0) > 3 and len(known) >= 5
        if amounts and values[-1] == known.max() and np.isclose(known[:-1].sum(), values[-1], rtol=1e-3):
            names.append(code.name)
    if names:
        text = tr("The last row is the sum of the others in: {names}. Delete it.").format(names=", ".join(names))
        yield Remark(tr("Outliers"), text, (len(columns[0][1]) - 1,), serious=True)


def _listed(texts: Sequence[str]) -> str:
    return "; ".join(texts[:NAMED]) + ("; …" if len(texts) > NAMED else "")


def _wild_cells(name: str, wild: Sequence[float], cells: np.ndarray, text: str) -> Remark:
    """`text` has places for {name}, {values} and {rows}."""
    rows, values = np.flatnonzero(np.isin(cells, wild)), [localized(label(value)) for value in wild]
    text = text.format(name=name, values=_listed(values), rows=_listed([str(row + 1) for row in rows[: NAMED + 1]]))
    return Remark(tr("Wild cells"), text, some_rows(rows), serious=True, cell=(name, values[0], ""))


def _wild(network: Network, frame: pd.DataFrame) -> Iterator[Remark]:
    """Those that were set aside; and, in the fields in use, any that the network has taken at their word."""
    design, used = network.design, {code.name for code in (*network.used_inputs, *network.outputs)}
    columns = [*network.inputs.columns_in(frame), *network.outputs.columns_in(frame)]
    kept: dict[bool, list[Column]] = {False: [], True: []}
    for field, column in zip(design.fields, columns, strict=False):
        if column and (wild := [value for value in field.wild or () if value in column.values]):
            text = tr(
                "In “{name}”, these look like typos or codes for “unknown”, and count as gaps: {values} "
                "(row numbers: {rows})."
            )
            if field.name not in used:  # what is handed on must tell nothing of its cells
                text = tr(
                    "In “{name}”, cells that look like typos or codes for “unknown” count as gaps "
                    "(row numbers: {rows})."
                )
            yield _wild_cells(field.name, wild, column.values, text)
        if column and field.name in used:
            kept[field in design.outputs].append(column.without(field.wild or ()))
    if design.rows.classic or design.rows.keep_wild or fingerprint_of(design, frame) != network.record.fingerprint:
        text = tr(
            "In “{name}”, these look like typos or codes for “unknown”, but count as they stand: {values} "
            "(row numbers: {rows}). Correct them or clear them."
        )
        for column, found in zip(kept[False] + kept[True], wild_values(kept[False], kept[True]), strict=True):
            if found:
                yield _wild_cells(column.name, found, column.values, text)


def cautions(network: Network, frame: pd.DataFrame, outputs: Answers, *, series: bool = False) -> list[Remark]:
    """What may make a score mislead, in the fields that the network uses."""
    read = zip(network.inputs, network.inputs.match(network.columns_in(frame)), strict=True)
    inputs = [(code, values) for code, values in read if values is not None]
    # A lone input is meant to give the answer, and so is the past of a series.
    meant = len(network.inputs) < 2 or series
    codes: list[Coder] = [*network.used_inputs, *network.outputs]
    as_typed = [(code, code.read(frame[name])) for code in codes if (name := find_column(frame, code.name))]
    return [*_giveaways(() if meant else inputs, outputs), *(list(_totals(as_typed)) or _wild(network, frame))]


def check_data(design: Design, frame: pd.DataFrame) -> list[Remark]:
    """Over all rows; the serious remarks come first."""
    plan = RowPlan(holdout=0.0, validation=False, fill_gaps=design.rows.fill_gaps, detect=False)
    plan = replace(plan, keep_wild=design.rows.keep_wild)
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
