"""Reading text tables: CSV, TSV, columns separated by spaces, the clipboard."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import BinaryIO

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.bulk import Bulk, check_cells
from neuropro.tables.cells import quoted, tidy
from neuropro.tables.columns import Cells
from neuropro.tables.grid import read_grid
from neuropro.tables.guards import FORMULA, NOT_TEXT, unguarded
from neuropro.tables.header import ROWS_NEEDED, Header, find_header
from neuropro.tables.inference import Column, Inference, part
from neuropro.tables.limits import check_width
from neuropro.tables.lines import decoding
from neuropro.tables.options import Progress, ReadOptions
from neuropro.tables.row_check import RowCheck
from neuropro.tables.shapes import UNIT, shape
from neuropro.tables.sheets import read_rows
from neuropro.tables.table import Reading, distinct_names
from neuropro.tables.text_rows import Row, TextRows

FIRST_ROWS = 1000
"""A file of more rows goes to the bulk reader, which these rows tell what to expect."""
_FIRST_CELLS = 200_000
_PLANNING_ROWS = 300
_PARAGRAPH = 3  # lines; fewer may be a title and names that hold spaces
_WORDY = {"word", "gap", "measure"}


def recognises(start: bytes) -> bool:
    """Text has no signature: it is what no other format claims."""
    return False


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    with path.open("rb") as file:
        return read_stream(file, options, limit, progress)


def read_stream(file: BinaryIO, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    with decoding(file, options.encoding, limit, part(progress, 0, 0.05)) as (text, guess):
        inference = Inference(replace(options, encoding=guess.encoding), list(guess.notes), glimpse=limit is not None)
        return _Reader(TextRows(file, text, options), inference).read(limit, part(progress, 0.05, 1))


class _Reader:
    def __init__(self, source: TextRows, inference: Inference) -> None:
        self.source, self.inference = source, inference
        self.options = inference.options
        inference.options = replace(self.options, separator=source.separator)
        self.guard = NOT_TEXT if source.marked else FORMULA

    def read(self, limit: int | None, progress: Progress) -> Reading:
        source, inference = self.source, self.inference
        if self.options.transpose:
            cells = [[unguarded(cell, self.guard) for cell in row] for _, row in source.rows(part(progress, 0, 0.5))]
            return read_rows(cells, source.size, inference, part(progress, 0.5, 1))
        first, complete = self._first_rows(limit or 0)
        header = self._header(first)
        inference.options = replace(inference.options, header=header.row)
        body = first[header.start :]
        width = len(header.names) or max(len(row) for _, row in body[:1])
        check = RowCheck([row for _, row in body], width, source.separator)
        columns: list[Column]
        if complete or limit is not None or not body:
            check.run(body)
            columns = [*self._columns([row for _, row in body[: check.end]], width)]
        else:
            columns = self._in_bulk(header, body, width, check, progress)
        for column in columns:
            if isinstance(column, Cells):
                plain = [unguarded(value, self.guard) for value in column.values]
                column.values, column.guarded = plain, plain != column.values
        guarded = source.marked and any(isinstance(column, Cells) and column.guarded for column in columns)
        header = replace(header, names=[unguarded(name, self.guard) for name in header.names])
        if comments := list(source.comments.found.values()):
            note = tr("Lines of comment that are left out: {count}, starting with “{text}”.")
            inference.notes.append(note.format(count=len(comments), text=quoted(comments[0])))
        inference.left_out += ["rows"] if comments or check.end is not None else []
        inference.notes += check.notes
        return replace(read_grid(header, columns, inference, part(progress, 0.85, 1)), guarded=guarded)

    def _in_bulk(
        self, header: Header, body: list[Row], width: int, check: RowCheck, progress: Progress
    ) -> list[Column]:
        source, rows = self.source, [row for _, row in body]
        check.run(body)
        bulk = Bulk(source.size, source.delimiter, source.quoting, max([width, *map(len, rows[: check.end])]))
        names = distinct_names(header.names or [""] * width)
        bulk.plan(names, self._columns(rows[:_PLANNING_ROWS], width), self.inference)
        columns = bulk.read(partial(source.blocks, body[0][0]), part(progress, 0, 0.8))
        if columns is None or not bulk.regular:
            check.run(islice(source.rows(part(progress, 0.8, 0.8)), header.start, None))
        if columns is None or check.end is not None:
            end = None if check.end is None else header.start + check.end
            columns = bulk.read(partial(source.rewritten, header.start, end, width), part(progress, 0.8, 0.85))
        if columns is None:
            raise UserError(tr("Its rows cannot be split into columns."))
        return columns

    def _first_rows(self, wanted: int) -> tuple[list[Row], bool]:
        """Also whether they are all the rows."""
        first, cells = [], 0
        for line, row in self.source.rows():
            check_width(len(row))
            first.append((line, row))
            cells += len(row)
            beyond = len(first) - max(self.options.header or 0, self.source.preamble) - wanted
            if beyond > FIRST_ROWS or (cells > _FIRST_CELLS and beyond > ROWS_NEEDED):
                return first, False
        return first, True

    def _header(self, first: list[Row]) -> Header:
        """The names may be in a comment, as instruments and gnuplot write them."""
        chosen, comments = self.options.header, self.source.comments
        first = first[: max(chosen or 0, self.source.preamble) + ROWS_NEEDED]
        top = [[tidy(cell) for cell in row] for _, row in first]
        for row in top:
            if re.fullmatch(r"sep=.?|```\w*", "".join(row)):
                row.clear()
        if self.source.separator == " " and chosen is None:
            _join_prose(top)
        start = next((at for at, row in enumerate(top) if any(row)), 0)
        above = {at: comments.found[line] for at, (line, _) in enumerate(first[:start]) if line in comments.found}
        names = chosen - 1 if chosen and chosen - 1 in above else None
        if chosen is None and above and not (comments.among_values and self._has_names(top)):
            names = comments.names_among(above)
        if names is not None:
            for at, comment in above.items():
                cells = comments.cells_in(comment)
                if at == names or (at > names and len(cells) == len(top[names]) and {*map(shape, cells)} <= _WORDY):
                    top[at] = cells
            for at in (at for at in above if top[at]):
                comments.dismiss(first[at][0])
            chosen = names + 1
        header = find_header(top, chosen)
        if names is not None:  # all that is in comments stands above the data
            header = replace(header, start=max(header.start, start))
        if not header.row:
            return header
        header = replace(header, names=header.names[: len(top[header.row - 1])])
        if self.source.separator in (" ", "\t") and _has_row_names(header.names, top[header.start :]):
            return replace(header, names=["", *header.names], captions=(), rows=())
        return header

    def _has_names(self, top: list[list[str]]) -> bool:
        names = [name for name in find_header(top, None).names if name]
        if 2 * [*map(shape, names)].count("number") > len(names):  # the first row of data, with a stray word in it
            return False
        return not all(map(UNIT.fullmatch, names)) or {*map(len, names)} == {1}  # a, t and v are no row of units

    def _columns(self, rows: list[list[str]], width: int) -> list[Cells]:
        rows = [row for row in rows if row or width > 1]
        check_cells(len(rows) * width, self.source.size)
        texts = list(zip_longest(*(row[:width] for row in rows), fillvalue=""))
        return [Cells.of(column) for column in texts + [("",) * len(rows)] * (width - len(texts))]


def _join_prose(top: list[list[str]]) -> None:
    """Paragraphs above a table have been cut at every space. Make each of their lines one cell again."""
    rows = [row for row in top if row]
    width = Counter(map(len, rows[len(rows) // 2 :])).most_common(1)[0][0] if rows else 0
    numeric = (at for at, row in enumerate(rows) if len(row) == width and 2 * [*map(shape, row)].count("word") <= width)
    above = rows[: next(numeric, 0)]
    prose = [row for row in above if len(row) != width]
    if len(prose) >= _PARAGRAPH:
        last = max(at for at, row in enumerate(above) if len(row) != width)
        for row in above[: last + 1]:
            row[:] = [" ".join(row)]


def _has_row_names(names: list[str], body: list[list[str]]) -> bool:
    """R writes a name or a number before each row, and no name above them."""
    rows = [row for row in body if any(row)]
    keys = [row[0] for row in rows]
    named = all(shape(key) == "word" for key in keys) or all(map(str.isdigit, keys))
    return len(set(keys)) == len(rows) > 1 and named and all(len(row) == len(names) + 1 and row[-1] for row in rows)
