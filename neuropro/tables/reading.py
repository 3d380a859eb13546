"""Opening a file or a DataFrame as a table."""

import datetime
import numbers
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.language import phrase, tr
from neuropro.tables.cells import fold, label
from neuropro.tables.columns import Cells
from neuropro.tables.edits import replaced
from neuropro.tables.options import AUTOMATIC, Progress, ReadOptions, unwatched
from neuropro.tables.table import DATE, Reading, Table, distinct_names, frame_of

_FORMATS = {
    "delimited": (phrase("Text tables"), (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".prn")),
    "workbook": (phrase("Workbooks"), (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")),
    "dbf": (phrase("dBase and FoxPro tables"), (".dbf",)),
    "paradox": (phrase("Paradox tables"), (".db",)),
}
READABLE = dict(_FORMATS.values())
"""The name of each format, to be translated, and its suffixes."""


def read(path: str | Path, options: ReadOptions = AUTOMATIC, progress: Progress | None = None) -> Table:
    """`progress` gets the fraction done. It may raise to cancel."""
    table = _reading(Path(path), options, None, progress or unwatched).table
    if progress:
        progress(1.0)
    return table


def preview(path: str | Path, options: ReadOptions = AUTOMATIC, rows: int = 100) -> Reading:
    """The first rows, and the choices worked out from them. A doubt that `read` would refuse is a note here.

    Give `read` only the choices that the user has changed: the whole file may show more than its first rows.
    """
    reading = _reading(Path(path), options, rows, unwatched)
    return replace(reading, table=replace(reading.table, frame=reading.table.frame.head(rows)))


def from_frame(frame: pd.DataFrame, name: str = "") -> Table:
    """Any DataFrame as a table, with rows numbered afresh. Text stays text, even if it looks like numbers."""
    names = [" ".join(map(label, name)) if isinstance(name, tuple) else label(name) for name in frame.columns]
    columns = [_conforming(column) for _, column in frame.items()]
    return Table(frame_of(dict(zip(distinct_names(names), columns, strict=True)), pd.RangeIndex(len(frame))), name)


def _conforming(column: pd.Series) -> Any:
    if column.dtype.kind in "iu" and ((column > 2**53) | (column < -(2**53))).any():
        column = column.astype("str")  # account numbers, which a float would round
    if column.dtype.kind in "fiu":
        return column.to_numpy(np.float64, na_value=np.nan, copy=True)
    if column.dtype.kind == "M":
        return pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy(DATE, copy=True)
    try:
        codes, distinct = column.factorize()
    except TypeError:  # lists and the like
        codes, distinct = column.map(label).factorize()
    values = distinct.tolist()
    if values and all(isinstance(value, numbers.Number) and not isinstance(value, bool | complex) for value in values):
        return np.array([*values, np.nan], dtype=np.float64)[codes]
    if values and all(isinstance(value, datetime.date) for value in values):
        return _conforming(pd.to_datetime(pd.Series([*values, None]), utc=True))[codes]
    texts = Cells.of([*map(label, values), ""])
    return Cells(texts.codes[codes], texts.values).as_text()


def _reading(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    def watched(fraction: float) -> None:
        try:
            progress(fraction)
        except Exception as error:
            raise _Cancelled(error) from None

    try:
        reading = _format(path).read(path, options, limit, watched)
        table = replaced(reading.table, options.replace)
    except _Cancelled as cancelled:
        raise cancelled.args[0] from None
    except (UserError, OSError, MemoryError) as error:
        raise UserError(tr("Cannot read {path}. {cause}").format(path=path, cause=_cause(error))) from error
    names = set(map(fold, table.frame.columns))
    note = tr("A replacement is given for {name}, but there is no such column.")
    notes = (*table.notes, *(note.format(name=name) for name in options.replace if fold(name) not in names))
    return replace(reading, table=replace(table, name=path.stem, source=path.absolute(), options=options, notes=notes))


class _Cancelled(BaseException):
    """Carries what the progress callback raised past the handlers that are meant for faults in the file."""


def _format(path: Path) -> Any:
    """Files are often misnamed, so their first bytes count before their suffix."""
    if path.exists() and not path.is_file():
        raise UserError(tr("It is a folder, or not an ordinary file."))
    with path.open("rb") as file:
        start = file.read(512)
    if not start:
        raise UserError(tr("It is empty."))
    named = next((name for name, (_, suffixes) in _FORMATS.items() if path.suffix.lower() in suffixes), "delimited")
    if b"\0" not in start or start.startswith((b"\xff\xfe", b"\xfe\xff")):
        # Many programs export text under the name of an Excel file.
        text = named == "delimited" or path.suffix.lower() == ".xls"
        return import_module(f"neuropro.tables.{'delimited' if text else named}")
    modules = [import_module(f"neuropro.tables.{name}") for name in dict.fromkeys([named, *_FORMATS])]
    return next((module for module in modules if module.recognises(start)), modules[0])


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return tr("There is no such file.")
    if isinstance(error, PermissionError):
        return tr("Another program has it open, or you have no permission to read it.")
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for it.")
    return f"{error.strerror or error}." if isinstance(error, OSError) else str(error)
