"""Cutting a text table into rows of cells, or into blocks of rows for the bulk reader."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO, TextIO

import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.comments import MARK, MARKED_LINE, Comments, without_comments
from neuropro.tables.encoding import BYTE_ORDER_MARKS
from neuropro.tables.fixed_width import find_layout, needed_layout
from neuropro.tables.lines import LONGEST_LINE, lines_of
from neuropro.tables.options import FIXED, Progress, ReadOptions, unwatched
from neuropro.tables.separator import find_separator, split_lines

Row = tuple[int, list[str]]
"""The number of its first line, and its cells."""

BLOCK_BYTES = 2**22
_BLOCK_CELLS = 200_000
_FIRST_LINES = 200
_ALIGNED_LINES = 2000  # a column may be blank for long, or have its widest cell far down
_MOST_PREAMBLE = 10_000
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19]")


class TextRows:
    def __init__(self, file: BinaryIO, text: TextIO, options: ReadOptions) -> None:
        self.file, self.text = file, text
        self.size = file.seek(0, io.SEEK_END)
        file.seek(0)
        self.marked = file.read(3).startswith(BYTE_ORDER_MARKS)
        """Whether it starts with a byte-order mark, as a file for a spreadsheet does."""
        opening = enumerate(islice(lines_of(text), _MOST_PREAMBLE))
        self.preamble = next((at for at, line in opening if line.strip() and not MARK.match(line)), 0)
        """How many lines at the top are empty, or look like comments."""
        first = list(islice(lines_of(text), self.preamble + _FIRST_LINES))
        start = "".join(first)[:4096]
        if len(_CONTROLS.findall(start)) + start.count("\0") // 8 > 2 + len(start) // 100:
            raise UserError(tr("It is not a table in any format that can be read."))
        plain = without_comments(first)
        self.separator = options.separator or find_separator(plain or [""], options.decimal)
        self.layout = None
        if self.separator == FIXED or (self.separator == " " and not options.separator and '"' not in start):
            lines = without_comments(list(islice(lines_of(text), self.preamble + _ALIGNED_LINES)))
            if self.separator == FIXED:
                self.layout = find_layout(lines)
            elif len({len(line.split()) for line in lines[_FIRST_LINES // 2 :] if line.strip()}) > 1:
                self.layout = needed_layout(lines)
            self.separator = FIXED if self.layout else self.separator
        self.delimiter = "\t" if self.layout else self.separator
        """What parts the cells in the blocks."""
        self.quoting = not self.layout
        if self.separator == "\t":  # most programs that write tabs leave quotation marks in cells as they are
            try:
                list(split_lines(plain, "\t"))
            except csv.Error as error:
                self.quoting = len(first) == self.preamble + _FIRST_LINES and "end of data" in str(error)
        self.comments = Comments(first, self._split)

    def rows(self, progress: Progress = unwatched) -> Iterator[Row]:
        """A comment gives an empty row, so that rows keep their numbers."""
        first_line, last_line = 1, 0

        def lines() -> Iterator[str]:
            nonlocal last_line
            for last_line, line in enumerate(lines_of(self.text), 1):
                if not last_line % 4096:
                    progress(self.file.tell() / self.size)
                if last_line == first_line and self.comments.is_comment(line):  # and not within a quoted cell
                    self.comments.record(last_line, line)
                    line = "\n"
                yield line

        split = map(self.layout.split, lines()) if self.layout else split_lines(lines(), self.separator, self.quoting)
        try:
            for row in split:
                yield first_line, self.comments.without_tail(row) if self.separator == " " else row
                first_line = last_line + 1
        except csv.Error as error:
            message = tr("A quotation mark in line {line} is not closed, or a cell there is too long.")
            raise UserError(message.format(line=first_line)) from error

    def blocks(self, line: int, progress: Progress) -> Iterator[bytes]:
        """The file from a line on. An odd number of quotation marks suggests that a cell goes on in the next line."""
        encoding, skipped = self.text.encoding, line - 1
        if self.layout or b"\n".decode(encoding, "ignore") != "\n":  # UTF-16 cannot be cut at a byte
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
            block = block if block.isascii() else block.decode(encoding).encode()
            if self._has_comment(block):
                raise pd.errors.ParserError
            yield block

    def rewritten(self, start: int, end: int | None, width: int, progress: Progress) -> Iterator[bytes]:
        """The slow and sure way to blocks of whole rows."""
        rows = islice(self.rows(progress), start, end)
        while chunk := [row[:width] for _, row in islice(rows, 1 + _BLOCK_CELLS // width)]:
            block = io.StringIO()
            style: dict[str, Any] = {} if self.quoting else {"quoting": csv.QUOTE_NONE, "quotechar": None}
            writer = csv.writer(block, delimiter=self.delimiter, lineterminator="\n", **style)
            writer.writerows(chunk)
            yield block.getvalue().encode()

    def _split(self, line: str) -> list[str]:
        return self.layout.split(line) if self.layout else next(split_lines([line], self.separator, strict=False), [])

    def _has_comment(self, block: bytes) -> bool:
        signs = b"#/%!*" if self.separator == ";" else b"#/%!*;"
        if not any(sign in block for sign in signs):  # far quicker than the search
            return False
        return any(self.comments.is_comment(line.decode()) for line in MARKED_LINE.findall(b"\n" + block))
