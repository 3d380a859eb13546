"""From the cells under a header, in a text file or a sheet, to a table: empty rows, totals and footnotes go."""

import re
from collections import Counter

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
        if len(columns) > 1 and isinstance(column, Cells) and column.is_numeric:
            filled += ~column.rows(column.numerals.gap)
        else:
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
    titles = _titled_rows(columns, min(1000, len(used) // 3 + 1))
    last = int(used[-1])
    if len(used) > 3 and filled[last] < filled[used[:-1]].min() and not _texts(columns[:1], last)[0]:
        titles.setdefault(last, "")
    if not titles:
        return []
    amounts = [values for values in map(_amounts, columns) if values is not None]
    data = filled > 0
    data[list(titles)] = False
    end = np.flatnonzero(data)[-1]
    counts = Counter(titles.values())
    found, start = [], 0
    for row, title in sorted(titles.items()):
        closing = row > end and counts[title] == 1
        for first in {start, 0 if row > end else start}:
            votes = [
                _sums_up(values[row], values[first:row][data[first:row]], title, closing)
                for values in amounts
                if not np.isnan(values[row])
            ]
            if title:
                agreed = (2 * sum(votes) >= len(votes) and bool(_TOTAL.match(title))) or 2 * sum(votes) > len(votes)
            else:
                agreed = sum(votes) == filled[row]
            if agreed and (votes or (closing and amounts)):
                found.append(row)
                start = row + 1
                break
    return found


def _titled_rows(columns: list[Column], most: int) -> dict[int, str]:
    """Rows that begin with a word such as Total, and that word."""
    titles: dict[int, str] = {}
    begun = np.zeros(len(columns[0]), dtype=bool)
    for column in columns[:3]:
        if isinstance(column, Cells):
            words = [isinstance(value, str) and bool(_SUMMARY.match(value)) for value in column.values]
            rows = np.flatnonzero(column.rows(words) & ~begun)
            if len(rows) <= most:
                titles |= {row: column.text(row) for row in rows.tolist()}
        begun |= ~blank_rows(column)
    return titles if len(titles) < begun.sum() else {}


def _amounts(column: Column) -> np.ndarray | None:
    if not isinstance(column, Cells):
        return column
    if not column.has_numbers:
        return None
    return column.numerals.values(column.numerals.mark(set()) or ",")[column.codes]


def _sums_up(stated: float, above: np.ndarray, title: str, closing: bool) -> bool:
    """A row below all the data may also be a mean, or a total that has gone out of date."""
    above = above[~np.isnan(above)]
    if np.count_nonzero(above) >= 2 and abs(stated - above.sum()) <= (1e-3 if title else 1e-9) * abs(stated):
        return True
    if not (title and closing and len(above)):
        return False
    if _TOTAL.match(title):
        bare = _TOTAL.fullmatch(title.rstrip(" :."))  # not a firm or a procedure whose name begins so
        return bool((bare and stated > above.max()) or stated == above.sum())
    slack = 0.5001 * 10.0 ** -len(label(stated).partition(".")[2]) + 1e-9 * abs(stated)
    return bool(abs(stated - np.array([above.mean(), np.median(above)])).min() <= slack)
