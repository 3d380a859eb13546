"""The data: where the rows went, and a table that describes the fields. Of an unused field it gives only the name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from neuropro import tables
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.design import RowPlan
from neuropro.export.report.document import Block, Heading, Paragraph, Table
from neuropro.export.svg import brief
from neuropro.formula import Formula
from neuropro.language import listed, localized, tr
from neuropro.project.study import Study

MOST_STATES = 12  # of a field, that are listed
MOST_GROUPS = 3  # classes that get a column each
MOST_FIELDS = 100


def section(study: Study) -> Iterator[Block]:
    yield Heading(tr("Data"))
    if study.table:
        yield Paragraph(" ".join(_flow(study, study.table)))
    network = study.network
    unused = [code.name for code, used in zip(network.inputs, network.in_use, strict=True) if not used]
    text = tr("Candidate inputs: {count}; the model uses {used}.")
    sentences = [text.format(count=len(network.inputs), used=len(network.used_inputs))]
    if unused:
        sentences.append(tr("It does not need: {names}.").format(names=listed(unused)))
    yield Paragraph(" ".join(sentences))
    if study.table is None:
        return
    yield _description(study, study.dataset, tr("The fields of the model."))
    for table in study.other_tables:
        plan = RowPlan(fill_gaps=network.design.rows.fill_gaps, detect=False)
        dataset = Dataset.of(replace(network.design, rows=plan), study.test(table).frame, optional=unused)
        yield _description(
            study, dataset, tr("The same fields in the external table “{name}”.").format(name=table.name)
        )


def _flow(study: Study, table: tables.Table) -> Iterator[str]:
    """Every row of the table is counted once."""
    dataset = study.dataset
    excluded = len(table.excluded.frame) if table.excluded else 0
    yield tr("Table “{name}”. Rows: {count}.").format(name=table.name, count=len(dataset) + excluded)
    if where := table.options.where:
        yield tr("Left out by the filter {condition}: {count}.").format(condition=where, count=excluded)
    has_outputs = np.logical_and.reduce([np.ones(len(dataset), bool), *(column.known for column in dataset.outputs)])
    counts_for_something = np.ones(len(dataset), bool) if dataset.weights is None else dataset.weights > 0
    reasons = {
        tr("Left out for want of an output: {count}."): ~has_outputs,
        tr("Left out for a weight of 0: {count}."): has_outputs & ~counts_for_something,
        tr("Left out for gaps in the inputs: {count}."): has_outputs & counts_for_something & ~dataset.usable,
    }
    yield from (text.format(count=rows.sum()) for text, rows in reasons.items() if rows.any())
    counts = np.bincount(study.network.split.roles_in(dataset)[dataset.usable], minlength=len(Role))
    for role in sorted(ROLES):
        if counts[role]:
            yield tr("{rows}: {count}.").format(rows=tr(ROLES[role]), count=counts[role])
    if dataset.subjects is not None:
        yield tr("Subjects: {count}.").format(count=len(np.unique(dataset.subjects[dataset.usable])))


def _groups(dataset: Dataset, formula: Formula) -> dict[str, np.ndarray]:
    """The rows that were used: all together and, if the first output has a few classes, those of each."""
    groups = {tr("All rows"): dataset.usable}
    if dataset.outputs and 1 < len(states := dataset.outputs[0].labels or ()) <= MOST_GROUPS:
        output = dataset.outputs[0]
        caption = formula.caption(output.name)
        for number in _in_order(list(range(len(states))), states, dataset.design.outputs[0].levels):
            groups[f"{caption.label or output.name}: {caption.meaning(states[number])}"] = dataset.usable & (
                output.values == number
            )
    return groups


def _description(study: Study, dataset: Dataset, title: str) -> Table:
    formula = study.network.formula
    groups = _groups(dataset, formula)
    inputs = [column for column, used in zip(dataset.inputs, study.network.in_use, strict=True) if column and used]
    header = [tr("Field"), *(f"{name} (n\N{NBSP}=\N{NBSP}{rows.sum()})" for name, rows in groups.items())]
    sheet = [[*header, tr("Mean ± SD"), tr("Range"), tr("Gaps")]]
    outputs = list(zip(dataset.design.outputs, dataset.outputs, strict=True))
    times = [Column(field.time, column.times) for field, column in outputs if field.time and column.times is not None]
    levels = {field.name: field.levels for field, _ in outputs}
    columns = *dataset.outputs, *times, *inputs[:MOST_FIELDS]
    for column in columns:
        caption = formula.caption(column.name)
        parts, gaps = [column.values[rows & column.known] for rows in groups.values()], _gaps(column, dataset.usable)
        if column.labels is None:
            mean = f"{brief(parts[0].mean(), 4)} ± {brief(parts[0].std(ddof=1), 3)}" if len(parts[0]) > 1 else "—"
            sheet.append([caption.title(column.name), *map(_quartiles, parts), mean, _range(parts[0]), gaps])
            continue
        states = _in_order(np.unique(parts[0]).astype(int).tolist(), column.labels, levels.get(column.name, ()))
        count = tr("states: {count}").format(count=len(states)) if len(states) > MOST_STATES else ""
        sheet.append([caption.title(column.name), count, *[""] * (len(parts) - 1), "", "", gaps])
        for state in states if len(states) <= MOST_STATES else ():
            shares = (_share(np.sum(part == state), len(part)) for part in parts)
            sheet.append([f" {caption.meaning(column.labels[state])}", *shares, "", "", ""])
    if len(groups) > 1:  # there is no room for the means
        sheet = [line[:-3] + line[-2:] for line in sheet]
    notes = [title]
    if any(column.labels is None for column in columns):
        notes.append(tr("Numbers: median (quartiles)."))
    if any(column.labels for column in columns):
        notes.append(tr("States: rows (% of those where it is known)."))
    if len(inputs) > MOST_FIELDS:
        notes.append(tr("Inputs shown: {count} of {total}.").format(count=MOST_FIELDS, total=len(inputs)))
    return Table(" ".join(notes), sheet)


def _in_order(states: list[int], labels: Sequence[str], levels: Sequence[str]) -> list[int]:
    """That of the levels, if there are any."""
    ranks = {tables.fold(level): rank for rank, level in enumerate(levels)}
    return sorted(states, key=lambda state: ranks.get(tables.fold(labels[state]), len(ranks)))


def _gaps(column: Column, rows: np.ndarray) -> str:
    count = np.sum(rows & ~column.known)
    return _share(count, rows.sum()) if count else "0"


def _share(count: int, total: int) -> str:
    return f"{count} ({localized(100 * count / total, '.1f')}%)" if total else "—"


def _quartiles(values: np.ndarray) -> str:
    if not len(values):
        return "—"
    median, low, high = (brief(value, 4) for value in np.quantile(values, (0.5, 0.25, 0.75)))
    return f"{median} ({low}; {high})"


def _range(values: np.ndarray) -> str:
    return f"{brief(values.min(), 5)} … {brief(values.max(), 5)}" if len(values) else "—"
