"""From the cells under a header, in a text file or a sheet, to a table: empty rows, totals and footnotes go."""

import numpy as np

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import quoted
from neuropro.tables.columns import Cells
from neuropro.tables.header import Header
from neuropro.tables.inference import Column, Inference, blank_rows, part, row_texts
from neuropro.tables.options import Progress
from neuropro.tables.remarks import comment_rows, footnotes, repeated_rows
from neuropro.tables.summaries import summaries
from neuropro.tables.table import Reading, distinct_names


def read_grid(header: Header, columns: list[Column], inference: Inference, progress: Progress) -> Reading:
    """Takes the columns out of the list, so that no column is held twice."""
    names = [*header.names, *[""] * len(columns)][: len(columns)]
    repeated = [row for texts in (names, *header.rows) for row in repeated_rows(columns, texts)]
    places = list(range(len(columns)))
    _drop_empty(columns, names, places)
    inference.notes[:0] = header.notes
    if header.start > bool(header.row) and header.notes:
        inference.left_out.append("rows")
    filled = np.zeros(len(columns[0]), dtype=np.int16)
    for column in columns:
        progress(0)
        if len(columns) > 1 and isinstance(column, Cells) and column.is_numeric:
            filled += ~column.rows(column.numerals.gap)
        else:
            filled += ~blank_rows(column)
    extra = repeated + comment_rows(columns, filled) + footnotes(columns, filled)
    filled[extra] = 0
    extra = sorted({*extra, *summaries(columns, filled)})
    if extra:
        note = tr("Rows of totals or remarks that are left out: {count}, starting with “{text}”.")
        inference.notes.append(note.format(count=len(extra), text=quoted(" ".join(row_texts(columns, extra[0])))))
        inference.left_out.append("rows")
    keep = filled > 0
    if len(columns) == 1 and keep.any():  # in a lone series a gap holds a place in time
        keep[: np.flatnonzero(keep)[-1]] = True
    keep[extra] = False
    if not keep.all():
        for at, column in enumerate(columns):
            progress(0)
            columns[at] = column[keep]
        if extra:  # a remark may have stood beside the table
            _drop_empty(columns, names, places)
    named = dict(zip(distinct_names(names), columns, strict=True))
    inference.captions = {
        name: header.captions[at] for name, at in zip(named, places, strict=True) if at < len(header.captions)
    }
    columns.clear()
    for name in list(named)[: min(3, len(named) - 1)]:
        if filled_down := _filled_down(named[name]):
            named[name] = filled_down
            note = tr("In {name}, only the first row of each group has a label. It is repeated down the group.")
            inference.notes.append(note.format(name=name))
    return inference.reading(named, part(progress, 0.1, 1))


def _drop_empty(columns: list[Column], names: list[str], places: list[int]) -> None:
    for at in reversed(range(len(columns))):
        if not names[at] and blank_rows(columns[at]).all():
            del names[at], columns[at], places[at]
    if not columns:
        raise UserError(tr("There is no table in it."))


def _filled_down(column: Column) -> Cells | None:
    """Words at even steps with blanks between are what is left of merged cells. Numbers may be rare measurements."""
    if not isinstance(column, Cells) or column.has_numbers or column.has_dates:
        return None
    labelled = np.flatnonzero(~blank_rows(column))
    if len(labelled) < 3 or (size := len(column) // len(labelled)) < 3:
        return None
    even = np.array_equal(labelled, np.arange(0, len(column), size)) and not len(column) % size
    return column[np.repeat(labelled, size)] if even and len(set(column.codes[labelled])) > 1 else None
