"""From the cells under a header, in a text file or a sheet, to a table: empty rows, totals and footnotes go."""

import re

import numpy as np

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import label, quoted
from neuropro.tables.columns import Cells
from neuropro.tables.header import Header, shape
from neuropro.tables.inference import Column, Inference, blank_rows, part
from neuropro.tables.options import Progress
from neuropro.tables.table import Reading, distinct_names

MOST_COLUMNS = 16_384

_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|(общий )?итого?\b|всего\b|разом\b|[ву]сього\b|gesamt\b", re.IGNORECASE)
_SUMMARY = re.compile(
    rf"{_TOTAL.pattern}|(sum|summe|mean|average|avg|median|сумма|среднее|средн\.|в среднем|медиана|σ|∑)(?!\w)",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"```|[#*] ?\w+ |\w[\w ]*: \S|\(\d+ \w+")


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise UserError(tr("It has more than {limit} columns.").format(limit=MOST_COLUMNS))


def read_grid(header: Header, columns: list[Column], inference: Inference, progress: Progress) -> Reading:
    """Takes the columns out of the list, so that no column is held twice."""
    names = [*header.names, *[""] * len(columns)][: len(columns)]
    for at in reversed(range(len(columns))):
        if not names[at] and blank_rows(columns[at]).all():
            del names[at], columns[at]
    if not columns:
        raise UserError(tr("There is no table in it."))
    inference.notes[:0] = header.notes
    if header.start > bool(header.row) and header.notes:
        inference.left_out.append("rows")
    filled = np.zeros(len(columns[0]), dtype=np.int16)
    for column in columns:
        progress(0)
        filled += ~blank_rows(column)
    extra = _footnotes(columns, filled)
    filled[extra] = 0
    extra = sorted(extra + _summaries(columns, filled))
    if extra:
        note = tr("Rows of totals or remarks that are left out: {count}, starting with “{text}”.")
        inference.notes.append(note.format(count=len(extra), text=quoted(" ".join(_texts(columns, extra[0])))))
        inference.left_out.append("rows")
    keep = filled > 0
    if len(columns) == 1 and keep.any():  # in a lone series a gap holds a place in time
        keep[: np.flatnonzero(keep)[-1]] = True
    keep[extra] = False
    if not keep.all():
        for at, column in enumerate(columns):
            progress(0)
            columns[at] = column[keep]
    named = dict(zip(distinct_names(names), columns, strict=True))
    columns.clear()
    return inference.reading(named, part(progress, 0.1, 1))


def _texts(columns: list[Column], row: int) -> list[str]:
    return [column.text(row) if isinstance(column, Cells) else label(column[row]) for column in columns]


def _footnotes(columns: list[Column], filled: np.ndarray) -> list[int]:
    """Last rows with words in the first column alone, set off by an empty row or worded as a remark."""
    used = np.flatnonzero(filled)
    found: list[int] = []
    for place in range(len(used) - 1, max(0, len(used) - 20), -1):
        row, text = used[place], _texts(columns[:1], used[place])[0]
        if filled[row] > 1 or shape(text) != "word":
            break
        above = _texts(columns[:1], used[0])[0]
        apart = not filled[row - 1] and " " in text
        worded = _FOOTNOTE.match(text) and not _FOOTNOTE.match(above)
        if text == "```" or (len(columns) > 1 and (apart or worded or (" " in text and shape(above) != "word"))):
            found = used[place:].tolist()
    return found


def _summaries(columns: list[Column], filled: np.ndarray) -> list[int]:
    """Rows of totals and means. A class may be named "total" too, so the arithmetic has to agree."""
    used = np.flatnonzero(filled)
    if len(used) < 3:
        return []
    named = np.zeros(len(filled), dtype=bool)
    for column in [column for column in columns[:3] if isinstance(column, Cells)]:
        marked = column.rows([isinstance(value, str) and bool(_SUMMARY.match(value)) for value in column.values])
        if marked.sum() <= min(1000, len(used) // 3 + 1):
            named |= marked
    last = used[-1]
    nameless = not named[last] and filled[last] < filled[used[:-1]].min() and not _texts(columns[:1], last)[0]
    if not named.any() and not nameless:
        return []
    amounts = [values for values in map(_amounts, columns) if values is not None]
    if nameless and len(used) > 3:
        stated = [values for values in amounts if not np.isnan(values[last])]
        if len(stated) == filled[last] and all(_is_sum(values[last], values[:last], 1e-9) for values in stated):
            named[last] = True
    else:
        nameless = False
    data = (filled > 0) & ~named
    end = np.flatnonzero(data)[-1] if data.any() else 0
    found, start = [], 0
    for row in np.flatnonzero(named).tolist():
        spans = [slice(start, row), slice(0, row)] if row > end and start else [slice(start, row)]
        total = row > end and bool(_TOTAL.match(next(filter(None, _texts(columns, row)))))
        if (nameless and row == last) or any(_agrees(amounts, row, span, data, total) for span in spans):
            found.append(row)
            start = row + 1
    return found


def _amounts(column: Column) -> np.ndarray | None:
    if not isinstance(column, Cells):
        return column
    if not column.has_numbers:
        return None
    return column.numerals.values(column.numerals.mark(set()) or ",")[column.codes]


def _agrees(amounts: list[np.ndarray], row: int, span: slice, data: np.ndarray, total: bool) -> bool:
    """Whether most numbers of a row sum up the rows above. A last row named a total need only exceed them."""
    votes = []
    for values in amounts:
        above = values[span][data[span]]
        above = above[~np.isnan(above)]
        if len(above) >= 2 and not np.isnan(stated := values[row]):
            decimals = len(label(stated).partition(".")[2])
            slack = 0.5001 * 10.0**-decimals if decimals or abs(stated) >= 10 else 0
            typical = abs(stated - np.array([above.mean(), np.median(above)])).min() <= slack + 1e-9 * abs(stated)
            closing = not data[row:].any() and (typical or (total and stated > above.max()))
            votes.append(closing or _is_sum(stated, above, 1e-3))
    return 2 * sum(votes) > len(votes) or (total and 2 * sum(votes) >= len(votes))


def _is_sum(stated: float, above: np.ndarray, tolerance: float) -> bool:
    return np.count_nonzero(np.nan_to_num(above)) >= 2 and abs(stated - np.nansum(above)) <= tolerance * abs(stated)
