"""Comment lines above and among the rows of a text table."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence

from neuropro.tables.cells import is_gap, tidy
from neuropro.tables.shapes import RULE, UNIT, VALUES, shape

MARK = re.compile(r"[ \t]*(#+|//+|%+|[;!*]+(?= [^;]*$|\s*$))")
MARKED_LINE = re.compile(rb"\n([ \t]*[#/%!*;](?<!\n;)[^\n]*|; [^\n]*)")
"""Finds, among many lines at once, those that are worth a closer look."""
_TAIL = re.compile(r"[-+\d.eE \t]+ # ")


def without_comments(lines: Sequence[str]) -> list[str]:
    """The lines to judge a file's separator by, before it is known what a row looks like."""
    plain = [line.partition(" # ")[0] + "\n" if _TAIL.match(line) else line for line in lines if not MARK.match(line)]
    marked_rows = sum(bool(re.match(r"[#%]\w", line)) for line in lines[-3:]) == 3  # the first column holds #1, #2, #3
    return plain if any(map(str.strip, plain)) and not marked_rows else list(lines)


class Comments:
    """Tells a comment from a row whose first cell only begins like one, such as #12 or #N/A."""

    def __init__(self, lines: Sequence[str], split: Callable[[str], list[str]]) -> None:
        """`lines` are the first lines of the file."""
        self._split = split
        rows = [cells for line in without_comments(lines) if any(cells := self._cells(line))]
        rows = rows[len(rows) // 2 :]
        self._width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        self._values_first = 2 * sum(shape(row[0]) in VALUES for row in rows) > len(rows)
        self.among_values = any(shape(cell) in VALUES for row in rows for cell in row)
        self.found: dict[int, str] = {}
        """The comments met so far, by the number of the line."""
        self._dismissed: set[int] = set()

    def record(self, number: int, comment: str) -> None:
        if number not in self._dismissed:
            self.found[number] = comment

    def dismiss(self, number: int) -> None:
        """That line has turned out to be a part of the header."""
        self._dismissed.add(number)
        del self.found[number]

    def is_comment(self, line: str) -> bool:
        if not (mark := MARK.match(line)):
            return False
        cells = self._cells(line)
        if not cells or is_gap(cells[0]):
            return not cells
        if self._values_first or len(cells) != self._width:
            return True
        spaced = not line[mark.end() : mark.end() + 1].strip(" \n")
        if spaced and cells[0] == mark[1] and len(cells) > 1:
            return True
        return self.among_values and not any(shape(cell) in VALUES for cell in cells[1:])

    def without_tail(self, row: list[str]) -> list[str]:
        """A row of cells parted by spaces may end in a comment."""
        return row[: self._width] if len(row) > self._width > 0 and row[self._width].startswith("#") else row

    def cells_in(self, comment: str) -> list[str]:
        """A comment as a row of names or units."""
        mark = MARK.match(comment)
        assert mark
        whole, bare = self._cells(comment), self._cells(comment[mark.end() :].replace("\xa0", " "))
        # The sign may be a part of the first name: #, # of beds, % fat.
        named = not bare or not bare[0] or bare[0].startswith("of ") or (mark[1] == "%" and len(self.found) == 1)
        if named and len(whole) == self._width:
            return whole
        titled = len(bare) == self._width + 1 and bare[0].endswith(":")  # Columns: time temp
        return bare[1:] if titled else bare

    def names_among(self, comments: dict[int, str]) -> int | None:
        """The last of some comments, by its key, that has a distinct word for each column."""
        for key, comment in list(comments.items())[:-6:-1]:
            cells = self.cells_in(comment)
            words = [cell for cell in cells if shape(cell) in ("word", "measure") and not RULE.fullmatch(cell)]
            units = 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)
            under_another = key - 1 in comments and len(self.cells_in(comments[key - 1])) == len(cells)
            fits = len(cells) == self._width and 2 * len(set(words)) > len(cells) and shape(cells[-1]) != "number"
            if fits and not (units and under_another):
                return key
        return None

    def _cells(self, line: str) -> list[str]:
        try:
            return [tidy(cell) for cell in self._split(line)]
        except csv.Error:
            return []
