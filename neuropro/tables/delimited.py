"""Reading text tables: CSV, TSV, columns separated by spaces, the clipboard."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.bulk import Bulk, check_cells
from neuropro.tables.cells import tidy
from neuropro.tables.columns import Cells
from neuropro.tables.encoding import BYTE_ORDER_MARKS, SAMPLE_BYTES, TEXT_ENCODINGS, guess_encoding
from neuropro.tables.grid import check_width, read_grid
from neuropro.tables.guards import FORMULA, NOT_TEXT, unguarded
from neuropro.tables.header import ROWS_NEEDED, Header, find_header, shape
from neuropro.tables.inference import Column, Inference, part
from neuropro.tables.options import Progress, ReadOptions, unwatched
from neuropro.tables.separator import find_separator, split_lines
from neuropro.tables.table import Reading, distinct_names

FIRST_ROWS = 1000
"""A file of more rows goes to the bulk reader, which these rows tell what to expect."""
_FIRST_CELLS = 200_000
_PLANNING_ROWS = 300
BLOCK_BYTES = 2**23
LONGEST_LINE = 2**22
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19]")


def recognises(start: bytes) -> bool:
    """Text has no signature: it is what no other format claims."""
    return False


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    with path.open("rb") as file:
        return read_stream(file, options, limit, progress)


def read_stream(file: BinaryIO, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    encoding = options.encoding or guess_encoding(_telling_bytes(file, limit, part(progress, 0, 0.05)), TEXT_ENCODINGS)
    try:
        with io.TextIOWrapper(file, encoding) as text:
            return _Text(file, text, replace(options, encoding=encoding)).read(limit, part(progress, 0.05, 1))
    except UnicodeError as error:
        raise UserError(tr("Its text is not in the encoding {name}. Choose another.").format(name=encoding)) from error


def _telling_bytes(file: BinaryIO, limit: int | None, progress: Progress) -> bytes:
    """The lines that are not plain ASCII, however far down the first one is."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if b"\0" in (start := file.read(SAMPLE_BYTES)) and start.count(0) > len(start) // 50:
        return start
    file.seek(0)
    sample = b""
    while len(sample) < SAMPLE_BYTES and (block := file.read(2**18)):
        if not block.isascii():
            lines = (block + file.readline(LONGEST_LINE)).splitlines(keepends=True)
            sample += b"".join(line for line in lines if not line.isascii())
        progress(file.tell() / size)
        if limit is not None and file.tell() > 2**24:
            break
    return sample


class _Text:
    def __init__(self, file: BinaryIO, text: TextIO, options: ReadOptions) -> None:
        self.file, self.text, self.options = file, text, options
        self.size = file.seek(0, io.SEEK_END)
        file.seek(0)
        self.marked = file.read(3).startswith(BYTE_ORDER_MARKS)
        first = list(islice(self.lines(), 200))
        start = "".join(first)[:4096]
        if len(_CONTROLS.findall(start)) + start.count("\0") // 8 > 2 + len(start) // 100:
            raise UserError(tr("It is not a table in any format that can be read."))
        if re.match(r"\s*(<[?!]|<(html|table)|%PDF|\{\\rtf|\[?\s*\{\s*\")", start, re.IGNORECASE):
            raise UserError(tr("It is a document or a web page. Save its table as CSV or XLSX."))
        self.separator = options.separator or find_separator(first or [""], options.decimal)
        self.quoting = True
        if self.separator == "\t":  # most programs that write tabs leave quotation marks in cells as they are
            try:
                list(split_lines(first, "\t"))
            except csv.Error as error:
                self.quoting = len(first) == 200 and "end of data" in str(error)

    def lines(self) -> Iterator[str]:
        self.text.seek(0)
        for number, line in enumerate(iter(partial(self.text.readline, LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                raise UserError(tr("Line {line} is too long for a table.").format(line=number))
            yield line.removeprefix("\ufeff")

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its first line."""
        reader, line = split_lines(self.lines(), self.separator, self.quoting), 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1  # type: ignore[attr-defined]
        except csv.Error as error:
            message = tr("A quotation mark in line {line} is not closed, or a cell there is too long.")
            raise UserError(message.format(line=line)) from error

    def read(self, limit: int | None, progress: Progress) -> Reading:
        first, complete = self._first_rows(limit or 0)
        header = self._header([row for _, row in first])
        body = first[header.start :]
        width = len(header.names) or max(len(row) for _, row in body[:1])
        inference = Inference(replace(self.options, separator=self.separator, header=header.row))
        inference.glimpse = limit is not None
        notes = self._check(body, width)
        rows = [row for _, row in body if row or width > 1]
        columns: list[Column]
        if complete or limit is not None or not body:
            columns = [*self._columns(rows, width)]
        else:
            bulk = Bulk(self.size, self.separator, self.quoting, max([width, *map(len, rows)]))
            names = distinct_names(header.names or [""] * width)
            bulk.plan(names, self._columns(rows[:_PLANNING_ROWS], width), inference)
            whole = bulk.read(partial(self._blocks, body[0][0]), part(progress, 0, 0.8))
            if whole is None or not bulk.regular:
                notes = self._check(islice(self.rows(), header.start, None), width, part(progress, 0.8, 0.8))
            whole = whole or bulk.read(partial(self._rewritten, header.start, width), part(progress, 0.8, 0.85))
            if whole is None:
                raise UserError(tr("Its rows cannot be split into columns."))
            columns = whole
        guard = NOT_TEXT if self.marked else FORMULA
        for column in columns:
            if isinstance(column, Cells):
                plain = [unguarded(value, guard) for value in column.values]
                column.values, column.guarded = plain, plain != column.values
        guarded = self.marked and any(isinstance(column, Cells) and column.guarded for column in columns)
        header = replace(header, names=[unguarded(name, guard) for name in header.names])
        inference.notes += notes
        return replace(read_grid(header, columns, inference, part(progress, 0.85, 1)), guarded=guarded)

    def _first_rows(self, wanted: int) -> tuple[list[tuple[int, list[str]]], bool]:
        """Also whether they are all the rows."""
        first, cells = [], 0
        for line, row in self.rows():
            check_width(len(row))
            first.append((line, row))
            cells += len(row)
            beyond = len(first) - (self.options.header or 0) - wanted
            if beyond > FIRST_ROWS or (cells > _FIRST_CELLS and beyond > ROWS_NEEDED):
                return first, False
        return first, True

    def _header(self, rows: list[list[str]]) -> Header:
        top = [[tidy(cell) for cell in row] for row in rows[: (self.options.header or 0) + ROWS_NEEDED]]
        for row in top:
            if row[:1] == ["#"] and self.separator == " ":
                del row[0]
            elif re.fullmatch(r"sep=.?|```\w*", "".join(row)):
                row.clear()
        header = find_header(top, self.options.header)
        return replace(header, names=header.names[: len(top[header.row - 1])]) if header.row else header

    def _columns(self, rows: list[list[str]], width: int) -> list[Cells]:
        check_cells(len(rows) * width, self.size)
        texts = list(zip_longest(*(row[:width] for row in rows), fillvalue=""))
        return [Cells.of(column) for column in texts + [("",) * len(rows)] * (width - len(texts))]

    def _blocks(self, line: int, progress: Progress) -> Iterator[bytes]:
        """The file from a line on. An odd number of quotation marks suggests that a cell goes on in the next line."""
        encoding, skipped = self.text.encoding, line - 1
        if b"\n".decode(encoding, "ignore") != "\n":  # UTF-16 cannot be cut at a byte
            raise pd.errors.ParserError
        self.file.seek(len(codecs.BOM_UTF8) * self.marked)
        while block := self.file.read(BLOCK_BYTES):
            progress(self.file.tell() / self.size)
            lines = [block, self.file.readline(LONGEST_LINE)]
            quotes = sum(data.count(b'"') for data in lines if b'"' in data)
            while quotes % 2 and len(lines) < 1000:
                lines.append(self.file.readline(LONGEST_LINE))
                quotes += lines[-1].count(b'"')
            if max(map(len, lines[1:])) == LONGEST_LINE:
                raise pd.errors.ParserError
            block = b"".join(lines)
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if skipped:
                *above, block = block.split(b"\n", skipped)
                skipped -= len(above)
            yield block if block.isascii() else block.decode(encoding).encode()

    def _rewritten(self, start: int, width: int, progress: Progress) -> Iterator[bytes]:
        """The slow and sure way to blocks of whole rows."""
        rows = islice(self.rows(), start, None)
        while chunk := [row[:width] for _, row in islice(rows, 1 + _FIRST_CELLS // width)]:
            progress(self.file.tell() / self.size)
            block = io.StringIO()
            style: dict[str, Any] = {} if self.quoting else {"quoting": csv.QUOTE_NONE, "quotechar": None}
            csv.writer(block, delimiter=self.separator, lineterminator="\n", **style).writerows(chunk)
            yield block.getvalue().encode()

    def _check(self, rows: Iterable[tuple[int, list[str]]], width: int, progress: Progress = unwatched) -> list[str]:
        """Refuse rows whose cells would land in the wrong columns. Gives notes on those that may."""
        short, first_short = 0, 0
        for count, (line, row) in enumerate(rows):
            if not count % 4096:
                progress(0)
            if len(row) == width:
                continue
            cells = [tidy(cell) for cell in row]
            if not any(cells) or (len(cells) == 1 and shape(cells[0]) == "word"):
                continue
            if any(cells[width:]) or (self.separator == " " and any(shape(cell) == "number" for cell in cells)):
                message = tr(
                    "Line {line} has another number of cells than the table: {count} instead of {width}. "
                    "Correct it, or choose another separator or row of names."
                )
                raise UserError(message.format(line=line, count=len(row), width=width))
            if len(row) < width:
                short, first_short = short + 1, first_short or line
        note = tr("Lines with too few cells: {count}, starting with line {line}. Their last cells are read as gaps.")
        return [note.format(count=short, line=first_short)] if short else []
