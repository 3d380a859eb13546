"""Saving a table to a file, and saying beforehand what that would lose."""

import codecs
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.files import replacing
from neuropro.language import localized, phrase, tr
from neuropro.tables import dbf_writer, delimited_writer, workbook_writer
from neuropro.tables.captions import caption_options
from neuropro.tables.delimited_writer import Dialect
from neuropro.tables.encoding import BYTE_ORDER_MARKS, SAMPLE_BYTES, can_encode
from neuropro.tables.guards import FORMULA, NOT_TEXT
from neuropro.tables.options import Progress, ReadOptions, unwatched
from neuropro.tables.reading import from_frame, preview
from neuropro.tables.table import Table, all_text, kind_of

_TEXT = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
WRITABLE = {
    phrase("Text tables"): tuple(_TEXT),
    phrase("Excel workbooks"): (".xlsx",),
    phrase("dBase tables"): (".dbf",),
}
"""The name of each format, to be translated, and its suffixes."""

LEFT_OUT = {
    "rows": phrase("The file's titles, units, totals and other rows that are not part of the table are lost."),
    "cells": phrase("Some cells lose their own wording, as they were read as gaps or as bare numbers."),
    "hidden": phrase("The hidden rows that were left out are lost."),
    "turned": phrase("The file's rows become columns."),
    "sheets": phrase("The workbook's other sheets are lost."),
    "formulas": phrase("The workbook's formulas, formatting and charts are lost."),
    "memos": phrase("Memo fields become ordinary text fields."),
    "binary": phrase("Pictures and other binary fields are lost."),
    "deleted": phrase("Rows that are marked as deleted can no longer be recalled."),
}


def write(
    table: Table | pd.DataFrame,
    path: str | Path,
    *,
    spreadsheet: bool = False,
    decimal: str | None = None,
    progress: Progress | None = None,
) -> Table:
    """Save in the format that the suffix names, and give the table as now belonging to that file.

    Text is UTF-8 with decimal points, and no cell of it is a formula. A table saved over its source is written as
    that file was.
    With `spreadsheet`, it is made to be opened by a double click: `decimal` (by default that of the program's language)
    decides between commas and semicolons, and text is kept from turning into numbers and dates as well.
    """
    table, path = _checked(table, path), Path(path)
    suffix, progress = path.suffix.lower(), progress or unwatched
    options = ReadOptions(header=1)
    if suffix == ".dbf":
        dbf_writer.write(table.frame, path, progress)
    elif suffix == ".xlsx":
        with replacing(path) as draft:
            workbook_writer.write(table.frame, draft, progress)
    else:
        dialect = _dialect(table, path, spreadsheet, decimal)
        options = ReadOptions(dialect.encoding, dialect.separator, dialect.decimal, header=1)
        with replacing(path) as draft:
            delimited_writer.write(table.frame, draft, dialect, progress)
    chosen = {name: kind_of(table.frame[name]) for name in table.options.types if name in table.frame}
    if suffix != ".dbf":  # which states its types, and may have cut the names
        options = replace(
            options,
            types={name: kind for name, kind in chosen.items() if name not in table.options.compute},
            compute=table.options.compute,
            where=table.options.where,
            **caption_options(table.captions),
        )
    return replace(table, source=path.absolute(), options=options, left_out=(), excluded=None)


def losses(table: Table | pd.DataFrame, path: str | Path) -> list[str]:
    """What `write` would lose, of the table or of the file that it came from. Raises if it could not write at all."""
    table, path = _checked(table, path), Path(path)
    frame, suffix = table.frame, path.suffix.lower()
    found = [tr(LEFT_OUT[key]) for key in table.left_out if key in LEFT_OUT] if is_source(table, path) else []
    if table.excluded and is_source(table, path):
        found.append(
            tr("The rows that the filter sets aside are lost: {count}.").format(count=len(table.excluded.frame))
        )
    if infinite := [str(name) for name, cells in frame.items() if kind_of(cells) == "number" and np.isinf(cells).any()]:
        found.append(tr("Infinite values are not kept as numbers in: {names}.").format(names=", ".join(infinite)))
    if suffix == ".dbf":
        return found + dbf_writer.losses(frame)
    return found + workbook_writer.losses(frame) if suffix == ".xlsx" else found


def _checked(table: Table | pd.DataFrame, path: str | Path) -> Table:
    suffixes = [suffix for group in WRITABLE.values() for suffix in group]
    if Path(path).suffix.lower() not in suffixes:
        message = tr("Cannot write {path}: the name of a table must end in one of {suffixes}.")
        raise UserError(message.format(path=path, suffixes=", ".join(suffixes)))
    table = table if isinstance(table, Table) else from_frame(table)
    if not table.frame.shape[1]:
        raise UserError(tr("The table has no columns to save."))
    return table


def is_source(table: Table, path: Path) -> bool:
    try:
        return table.source is not None and table.source.samefile(path)
    except OSError:
        return False


def _dialect(table: Table, path: Path, spreadsheet: bool, decimal: str | None) -> Dialect:
    dialect = Dialect(_TEXT[path.suffix.lower()], decimal or ".")
    if spreadsheet:
        dialect = replace(dialect, decimal=decimal or localized("."), guard=NOT_TEXT, marked=True)
    elif decimal is None and is_source(table, path):
        with suppress(UserError, OSError):
            return _source_dialect(table, path)
    return replace(dialect, separator=";", marked=True) if dialect.separator == dialect.decimal else dialect


def _source_dialect(table: Table, path: Path) -> Dialect:
    """As the file is written now; but in UTF-8 if the table has gained a letter that the file's encoding lacks."""
    reading = preview(path, replace(table.options, types={}, replace={}))
    was = reading.options
    separator = was.separator if was.separator in tuple(",;\t|") else _TEXT[path.suffix.lower()]
    decimal = was.decimal or ("," if separator == ";" else ".")
    with path.open("rb") as file:
        start = file.read(SAMPLE_BYTES)
    marks = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = next((name for mark, name in marks.items() if start.startswith(mark)), was.encoding or "utf-8")
    marked, text = start.startswith(BYTE_ORDER_MARKS), all_text(table.frame)
    # A file of plain ASCII has no encoding to keep, and Excel reads other letters rightly only after the mark.
    first_letters = table.options.encoding is None and not text.isascii() and _is_ascii(path)
    if first_letters or not can_encode(text, encoding):
        encoding, marked = "utf-8", True
    line_end = "\r\n" if b"\r" in start.partition(b"\n")[0] else "\n"
    guard = NOT_TEXT if reading.guarded else FORMULA
    return Dialect(";" if separator == decimal else separator, decimal, guard, encoding, marked, line_end)


def _is_ascii(path: Path) -> bool:
    with path.open("rb") as file:
        return all(block.isascii() for block in iter(partial(file.read, 2**20), b""))
