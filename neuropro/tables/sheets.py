"""What all sheets of loose cells share: rows that are hidden, and tables that lie on their side."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.cells import FALSE, TRUE, label, labels, tidy
from neuropro.tables.columns import Cells
from neuropro.tables.grid import read_grid
from neuropro.tables.header import ROWS_NEEDED, Header, find_header
from neuropro.tables.inference import Column, Inference, blank_rows
from neuropro.tables.limits import check_claim
from neuropro.tables.options import Progress
from neuropro.tables.shapes import VALUES, shape
from neuropro.tables.table import Reading, kind_of

_NAMED_ROWS = 10
_SIDEWAYS = 2  # a table with this many columns for each row may well be lying on its side


def chosen_sheet(names: Sequence[str], wanted: str) -> str:
    found = [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]
    if not found:
        message = tr("It has no sheet named {name}. Its sheets are: {names}.")
        raise UserError(message.format(name=wanted, names=", ".join(names)))
    return found[0]


def note_other_sheets(inference: Inference, name: str, others: Sequence[str]) -> None:
    if others:
        inference.left_out.append("sheets")
        if inference.options.sheet is None:
            note = tr("The sheet {name} was read. The other sheets are: {others}.")
            inference.notes.append(note.format(name=name, others=", ".join(others)))
    inference.options = replace(inference.options, sheet=name)


def header_of(rows: Sequence[Sequence[Any]], inference: Inference) -> Header:
    empty = next((at for at, row in enumerate(rows) if any(cell != "" for cell in row)), 0)
    top = rows[: max(empty, inference.options.header or 0) + ROWS_NEEDED]
    header = find_header([[tidy(label(cell)) for cell in row] for row in top], inference.options.header)
    inference.options = replace(inference.options, header=header.row)
    return header


def read_rows(
    rows: Sequence[Sequence[Any]], size: int, inference: Inference, progress: Progress, hidden: Collection[int] = ()
) -> Reading:
    """From rows of text, floats and dates, of any lengths, that came from a file of `size` bytes."""
    width = max(map(len, rows), default=0)
    if inference.options.transpose:
        shown = [row for at, row in enumerate(rows) if not (inference.options.skip_hidden and at in hidden)]
        check_claim(width, len(shown), size)
        rows, hidden = _turned(shown), ()
        inference.left_out.append("turned")
    else:
        check_claim(len(rows), width, size)
    header = header_of(rows, inference)
    body = rows[header.start :]
    columns: list[Column] = []
    for cells in zip_longest(*body, fillvalue=""):
        progress(0)
        columns.append(Cells.of(cells))
    columns += [Cells.of([""] * len(body)) for _ in header.names[len(columns) :]]
    return read_shown(header, columns, inference, progress, hidden)


def read_shown(
    header: Header, columns: list[Column], inference: Inference, progress: Progress, hidden: Collection[int]
) -> Reading:
    """`hidden` holds rows of the sheet, from 0. Those with data are named, and left out on request."""
    below = np.array(sorted(row for row in hidden if row >= header.start), dtype=np.intp) - header.start
    within = below[below < len(columns[0])] if columns else below[:0]
    filled = np.zeros(len(within), dtype=bool)
    for column in columns if len(within) else ():
        filled |= ~blank_rows(column)[within]
    numbers = np.concatenate([within[filled], below[len(within) :]]) + header.start + 1
    if len(numbers):
        note = tr(
            "Rows that are hidden in the sheet are read too: {count} ({rows}). You can leave them out (--skip-hidden)."
        )
        if inference.options.skip_hidden:
            note = tr("Rows that are hidden in the sheet are left out: {count} ({rows}).")
            keep = np.delete(np.arange(len(columns[0])), within)
            columns[:] = [column[keep] for column in columns]
            inference.left_out.append("hidden")
        listed = ", ".join(map(str, numbers[:_NAMED_ROWS])) + (", …" if len(numbers) > _NAMED_ROWS else "")
        inference.notes.append(note.format(count=len(numbers), rows=listed))
    return replace(read_grid(header, columns, inference, progress), hidden_rows=len(numbers))


def rows_of(frame: pd.DataFrame) -> list[Sequence[Any]]:
    """A typed table as loose cells again, under its names."""
    columns = [
        [value if value == value else "" for value in column.tolist()]
        if kind_of(column) == "number"
        else labels(column)
        for _, column in frame.items()
    ]
    return [list(frame.columns), *zip(*columns, strict=True)]


def lies_sideways(frame: pd.DataFrame) -> bool:
    """Whether the first column holds names, and the cells of each row, rather than of each column, are of one kind."""
    rows, width = frame.shape
    if not (1 < rows < width - 1 and kind_of(first := frame.iloc[:, 0]) == "text" and first.nunique() == rows):
        return False
    sample = frame.iloc[:50, 1:50].map(label).to_numpy()
    kinds = [{shape(cell) in VALUES for cell in row if shape(cell) != "gap"} for row in sample]
    if any(len(found) > 1 for found in kinds) or {True} not in kinds:
        return False
    worded = {False} in kinds and not np.isin(sample, (TRUE, FALSE)).all()
    return worded or width >= max(8, _SIDEWAYS * rows)


def _turned(rows: list[Sequence[Any]]) -> list[Sequence[Any]]:
    """Titles above the table and footnotes below it would become columns, so they go."""
    counts = [sum(cell != "" for cell in row) for row in rows]
    wide = [at for at, count in enumerate(counts) if count > 1 + (max(counts) > 4)] or [0, len(rows)]
    return list(zip_longest(*rows[wide[0] : wide[-1] + 1], fillvalue=""))
