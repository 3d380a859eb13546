"""Opening a file or a DataFrame as a table."""

import datetime
import numbers
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.files import unreadable
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables import archive
from neuropro.tables.cells import label, quoted
from neuropro.tables.columns import Cells
from neuropro.tables.derived import derived, renamed
from neuropro.tables.edits import replaced
from neuropro.tables.formats import READABLE, format_of
from neuropro.tables.inference import part
from neuropro.tables.options import AUTOMATIC, Progress, ReadOptions, unwatched
from neuropro.tables.sheets import lies_sideways
from neuropro.tables.table import DATE, Reading, Table, distinct_names, frame_of

_MOST_NESTING = 3  # of archives, as in a zip of .tar.gz files


def read(path: str | Path, options: ReadOptions = AUTOMATIC, progress: Progress | None = None) -> Table:
    """`progress` gets the fraction done. It may raise to cancel."""
    table = _reading(Path(path), options, None, progress or unwatched).table
    if progress:
        progress(1.0)
    return table


def preview(path: str | Path, options: ReadOptions = AUTOMATIC, rows: int = 100) -> Reading:
    """The first rows, and the choices worked out from them. A doubt that `read` would refuse is a note here.

    It shows the file's own columns, with none computed and no filter.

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
        reading = _read_file(path, options, limit, watched, ())
        table = replaced(renamed(reading.table, options.rename), options.replace)
    except _Cancelled as cancelled:
        raise cancelled.args[0] from None
    except PermissionError as error:
        raise unreadable(path, error) from error
    except (UserError, OSError, MemoryError) as error:
        raise UserError(tr("Cannot read {path}. {cause}").format(path=path, cause=_cause(error))) from error
    names = set(map(fold, table.frame.columns))
    note = tr("A replacement is given for {name}, but there is no such column.")
    notes = (*table.notes, *(note.format(name=name) for name in options.replace if fold(name) not in names))
    if not options.transpose and lies_sideways(table.frame):
        hint = tr("The table seems to lie on its side, with a field in each row. If so, transpose it (--transpose).")
        notes += (hint,)
    name = Path(path.stem).stem if path.suffix.lower() in (".gz", ".bz2", ".xz") else path.stem
    table = replace(table, name=name, source=path.absolute(), options=options, notes=notes)
    return replace(reading, table=table if limit is not None else derived(table))


class _Cancelled(BaseException):
    """Carries what the progress callback raised past the handlers that are meant for faults in the file."""


def _read_file(
    path: Path, options: ReadOptions, limit: int | None, progress: Progress, sizes: tuple[int, ...]
) -> Reading:
    """`sizes` are those of the archives that the file has come out of."""
    module = format_of(path)
    if module is not archive:
        reading: Reading = module.read(path, options, None if options.transpose else limit, progress)
        return reading
    if len(sizes) == _MOST_NESTING:
        raise UserError(tr("It is an archive with no table in it."))
    sizes, suffixes = (*sizes, path.stat().st_size), {suffix for group in READABLE.values() for suffix in group}
    with archive.unpacked(path, options.member, suffixes, sizes[0], part(progress, 0, 0.3)) as file:
        inner = replace(options, member=None) if file.member else options
        reading = _read_file(file.path, inner, limit, part(progress, 0.3, 1), sizes)
    if file.member is None:
        return reading
    table = reading.table
    if options.member is None and (others := [name for name in file.members if name != file.member]):
        note = tr("The file {name} was read. The other tables in the archive are: {others}.")
        table = replace(table, notes=(note.format(name=file.member, others=quoted(", ".join(others))), *table.notes))
    return replace(reading, table=table, options=replace(reading.options, member=file.member), members=file.members)


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return tr("There is no such file.")
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for it.")
    return f"{error.strerror or error}." if isinstance(error, OSError) else str(error)
