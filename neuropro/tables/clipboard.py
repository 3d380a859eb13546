"""Cells on the clipboard, as spreadsheets exchange them."""

import csv
import html
import io
import re
from dataclasses import replace

import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.delimited_writer import Dialect, pieces
from neuropro.tables.derived import derived
from neuropro.tables.guards import NOT_TEXT, unguarded
from neuropro.tables.options import AUTOMATIC, ReadOptions, unwatched
from neuropro.tables.reading import from_frame
from neuropro.tables.table import Table

# The first attribute tells Excel that a cell is text, and the second tells LibreOffice.
_TEXT_CELL = """<td style='mso-number-format:"\\@"' sdnum="1033;0;@">"""
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'
_NOT_FIGURE = re.compile(
    rf"(?![-+]?(?:0|[1-9]\d{{0,14}})(?:[.,]\d+)?(?:e[-+]\d+)?%?\Z)(?:{NOT_TEXT.pattern})", NOT_TEXT.flags
)


def to_text(frame: pd.DataFrame, *, header: bool = True, decimal: str = ".", figures: bool = False) -> str:
    """With `figures`, the frame is a result that is printed already, so text that is a plain number goes as one."""
    dialect = Dialect("\t", decimal, _NOT_FIGURE if figures else NOT_TEXT)
    return "".join(pieces(from_frame(frame).frame, dialect, unwatched, header))


def to_html(text: str) -> str:
    """The cells of `to_text` in the form that spreadsheets prefer, where text needs no apostrophe to stay text."""

    def cell(written: str) -> str:
        plain = unguarded(written)
        return ("<td>" if plain == written else _TEXT_CELL) + html.escape(plain).replace("\n", _LINE_BREAK) + "</td>"

    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>\n" for row in _rows(text))
    return f'<html><head><meta charset="utf-8"></head><body><table>\n{rows}</table></body></html>'


def split_text(text: str) -> list[list[str]]:
    """Cells copied from a spreadsheet, as a block for `edits.paste`."""
    return [[unguarded(cell) for cell in row] for row in _rows(text)]


def read_text(text: str, options: ReadOptions = AUTOMATIC) -> Table:
    """A whole table from the clipboard."""
    from neuropro.tables.delimited import read_stream

    file = io.BytesIO(text.encode("utf-8-sig", "replace"))
    settled = replace(options, encoding="utf-8", separator=options.separator or ("\t" if "\t" in text else None))
    try:
        return derived(replace(read_stream(file, settled, None, unwatched).table, options=options))
    except UserError as error:
        raise UserError(tr("Cannot read the pasted text. {cause}").format(cause=error)) from error


def _rows(text: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), delimiter="\t", strict=True))
    except csv.Error:
        rows = [line.rstrip("\n").split("\t") for line in io.StringIO(text, newline=None)]
    return [row or [""] for row in rows]
