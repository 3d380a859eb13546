"""Rows under the names that are not data: comments, footnotes, and the header over again."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from neuropro.tables.columns import Cells
from neuropro.tables.inference import Column, row_texts
from neuropro.tables.shapes import RULE, VALUES, shape, stands_out

MOST_FOOTNOTES = 200
_SAMPLE_ROWS = 30
_FOOTNOTE = re.compile(r"```|[#*] ?\w+ |\w[\w ]*: \S|\(\d+ \w+")
_OPENING = re.compile(
    r"\w[\w ]*:( |$)|\*|(notes?|remarks?|comments?|sources?|legend|примечани[ея]|источник|сноски)\b", re.IGNORECASE
)


def repeated_rows(columns: list[Column], texts: Sequence[str]) -> list[int]:
    """A row of the header again, as where tables were put one under another."""
    written = [(column, text) for column, text in zip(columns, texts, strict=False) if text]
    if len(written) < 2 or not all(isinstance(column, Cells) for column, _ in written):
        return []
    same = np.ones(len(columns[0]), dtype=bool)
    for column, text in written:
        assert isinstance(column, Cells)
        same &= column.rows([value == text for value in column.values])
        if not same.any():
            break
    return np.flatnonzero(same).tolist()


def comment_rows(columns: list[Column], filled: np.ndarray) -> list[int]:
    """Rows of a sheet that hold nothing but a comment in the first column."""
    first = columns[0]
    if len(columns) < 2 or not isinstance(first, Cells) or not (alone := np.flatnonzero(filled == 1)).size:
        return []
    return [row for row in alone.tolist() if first.text(row).startswith(("# ", "// "))]


def footnotes(columns: list[Column], filled: np.ndarray) -> list[int]:
    """The last rows, if they are remarks on the table."""
    used = np.flatnonzero(filled)
    if len(used) < 2:
        return []
    return max(_in_first_column(columns, filled, used), _across_columns(columns, filled, used), key=len)


def _in_first_column(columns: list[Column], filled: np.ndarray, used: np.ndarray) -> list[int]:
    """Words in the first column alone, set off by an empty row or worded as a remark."""
    found: list[int] = []
    for place in range(len(used) - 1, max(0, len(used) - MOST_FOOTNOTES), -1):
        row, text = used[place], row_texts(columns[:1], used[place])[0]
        if filled[row] > 1 or shape(text) != "word":
            break
        above = row_texts(columns[:1], used[0])[0]
        apart = not filled[row - 1] and " " in text
        worded = _FOOTNOTE.match(text) and not _FOOTNOTE.match(above)
        if text == "```" or (len(columns) > 1 and (apart or worded or (" " in text and shape(above) != "word"))):
            found = used[place:].tolist()
    return found


def _across_columns(columns: list[Column], filled: np.ndarray, used: np.ndarray) -> list[int]:
    """Rows whose cells are unlike the data above them, from the first that shows itself to be a remark."""
    last_full = np.flatnonzero(filled[used] >= np.median(filled[used[:_SAMPLE_ROWS]]))[-1]
    sure = min(last_full + 1, max(len(used) - MOST_FOOTNOTES, min(len(used) // 2, _SAMPLE_ROWS)))  # these are data
    sample = used[np.unique(np.linspace(0, sure - 1, _SAMPLE_ROWS).astype(int))]
    data = _Data([row_texts(columns, row) for row in sample])
    rows: list[tuple[int, list[str]]] = []
    for row in used[:0:-1][:MOST_FOOTNOTES].tolist():
        if data.resembles(cells := row_texts(columns, row)):
            break
        rows.insert(0, (row, cells))
    for place, (row, cells) in enumerate(rows):
        rest = [cells for _, cells in rows[place:]]
        ruled = bool(RULE.fullmatch("".join(cells))) and len(rest) > 1
        apart = ruled or (not filled[row - 1] and bool(filled[used[0] : row - 1].all()))
        opens = _OPENING.match(next(filter(None, cells), "")) and (data.kinds or not all(cells))
        if apart or opens or (data.kinds and data.is_prose(rest)):
            return [row for row, _ in rows[place:]]
    return []


class _Data:
    """What the cells of each column are like."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
        self.keyed = len(self.columns[0]) == len(rows)
        self.kinds: dict[int, str] = {}
        """For the columns of values, their shape."""
        for at, column in enumerate(self.columns):
            seen = Counter(map(shape, column))
            if seen[kind := max(VALUES, key=seen.__getitem__)] > seen["word"]:
                self.kinds[at] = kind

    def resembles(self, cells: list[str]) -> bool:
        """Whether a row may be data. One value after a caption, as in “Checked by:, 12.03.2024”, is not enough."""
        values = sum(shape(cells[at]) == kind for at, kind in self.kinds.items())
        words = [(at, cell) for at, cell in enumerate(cells) if shape(cell) == "word"]
        alike = [at for at, cell in words if at not in self.kinds and not stands_out(cell, self.columns[at])]
        first = next(filter(None, cells), "")
        captioned = bool(_OPENING.match(first)) and not any(map(_OPENING.match, self.columns[0]))
        if captioned:
            return values > 1 or (values == 1 and len(self.kinds) == 1 and not first.endswith(":"))
        if not self.kinds:
            return bool(alike) or all(cells)
        return (
            bool(values) or any(cells[at] in self.columns[at] for at in alike) or (alike[:1] == [0] and len(words) > 1)
        )

    def is_prose(self, rows: list[list[str]]) -> bool:
        """Whether rows without values are sentences, which stand where no cell of data would."""
        first = rows[0]
        if first[0] and 0 not in self.kinds and not stands_out(first[0], self.columns[0]):
            return False
        return any(
            at in self.kinds or not self.columns[at] or (self.keyed and (not cells[0] or 0 in self.kinds))
            for cells in rows
            for at, cell in enumerate(cells)
            if " " in cell and shape(cell) == "word"
        )
