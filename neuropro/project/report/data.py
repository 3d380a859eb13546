"""The data: where the rows went, and a table that describes the fields. Of an unused field it gives only the name."""

from collections.abc import Iterator

import numpy as np

from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import ROLES, Role
from neuropro.export.report.document import Block, Heading, Paragraph, Table
from neuropro.export.svg import brief
from neuropro.language import listed, localized, tr
from neuropro.project.study import Study

MOST_STATES = 12  # of a field, that are listed
MOST_GROUPS = 3  # classes that get a column each
MOST_FIELDS = 100


def section(study: Study) -> Iterator[Block]:
    yield Heading(tr("Data"))
    if study.table:
        yield Paragraph(" ".join(_flow(study, study.table.name)))
    network = study.network
    unused = [code.name for code, used in zip(network.inputs, network.in_use, strict=True) if not used]
    text = tr("Candidate inputs: {count}; the model uses {used}.")
    sentences = [text.format(count=len(network.inputs), used=len(network.used_inputs))]
    if unused:
        sentences.append(tr("It does not need: {names}.").format(names=listed(unused)))
    yield Paragraph(" ".join(sentences))
    if study.table:
        yield _description(study)


def _flow(study: Study, name: str) -> Iterator[str]:
    """Every row of the table is counted once."""
    dataset = study.dataset
    yield tr("Table “{name}”. Rows: {count}.").format(name=name, count=len(dataset))
    has_outputs = np.logical_and.reduce([np.ones(len(dataset), bool), *(column.known for column in dataset.outputs)])
    reasons = {
        tr("Left out for want of an output: {count}."): ~has_outputs,
        tr("Left out for gaps in the inputs: {count}."): has_outputs & ~dataset.usable,
    }
    yield from (text.format(count=rows.sum()) for text, rows in reasons.items() if rows.any())
    counts = np.bincount(study.network.split.roles_in(dataset)[dataset.usable], minlength=len(Role))
    for role in sorted(ROLES):
        if counts[role]:
            yield tr("{rows}: {count}.").format(rows=tr(ROLES[role]), count=counts[role])


def _groups(study: Study) -> dict[str, np.ndarray]:
    """The rows that were used: all together and, if the first output has a few classes, those of each."""
    dataset = study.dataset
    groups = {tr("All rows"): dataset.usable}
    if dataset.outputs and 1 < len(states := dataset.outputs[0].labels or ()) <= MOST_GROUPS:
        output = dataset.outputs[0]
        for number, state in enumerate(states):
            groups[f"{output.name} = {state}"] = dataset.usable & (output.values == number)
    return groups


def _description(study: Study) -> Table:
    dataset, groups = study.dataset, _groups(study)
    inputs = [column for column, used in zip(dataset.inputs, study.network.in_use, strict=True) if column and used]
    header = [tr("Field"), *(f"{name} (n = {rows.sum()})" for name, rows in groups.items())]
    means = len(groups) == 1  # there is room for them
    sheet = [[*header, *[tr("Mean ± SD")] * means, tr("Range"), tr("Gaps")]]
    for column in (*dataset.outputs, *inputs[:MOST_FIELDS]):
        parts, gaps = [column.values[rows & column.known] for rows in groups.values()], _gaps(column, dataset.usable)
        if column.labels is None:
            mean = f"{brief(parts[0].mean(), 4)} ± {brief(parts[0].std(ddof=1), 3)}" if len(parts[0]) > 1 else "—"
            sheet.append([column.name, *map(_quartiles, parts), *[mean] * means, _range(parts[0]), gaps])
            continue
        blanks = [""] * (1 + means)
        states = np.unique(parts[0]).astype(int)
        count = tr("states: {count}").format(count=len(states)) if len(states) > MOST_STATES else ""
        sheet.append([column.name, count, *[""] * (len(parts) - 1), *blanks, gaps])
        for state in states if len(states) <= MOST_STATES else ():
            shares = (_share(np.sum(part == state), len(part)) for part in parts)
            sheet.append([f" {column.labels[state]}", *shares, *blanks, ""])
    caption = tr("The fields of the model. Numbers: median (quartiles). States: rows (% of those where it is known).")
    if len(inputs) > MOST_FIELDS:
        caption += " " + tr("Inputs shown: {count} of {total}.").format(count=MOST_FIELDS, total=len(inputs))
    return Table(caption, sheet)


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
