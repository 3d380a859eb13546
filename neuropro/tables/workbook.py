"""Reading a sheet of an XLSX, XLS or ODS workbook."""

import datetime
import fnmatch
import re
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import fold, label, tidy
from neuropro.tables.columns import Cells
from neuropro.tables.grid import check_width, read_grid
from neuropro.tables.header import ROWS_NEEDED, find_header
from neuropro.tables.inference import Column, Inference, blank_rows, part
from neuropro.tables.options import Progress, ReadOptions
from neuropro.tables.table import Reading

MOST_UNPACKED_BYTES = 2**32
MOST_PACKING = 200
"""Real workbooks are packed about tenfold. Beyond this many bytes, or cells, for a byte of the file, it is a trap."""
_CHUNK_CELLS = 100_000
_LEGEND_ROWS, _LEGEND_COLUMNS = 30, 3
_NO_VALUE = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


def recognises(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    with _damage_named():
        _check_archive(path)
        sheet, sheets, others = _awaited(lambda: _load(path, options.sheet), progress)
    check_width(sheet.width)
    if sheet.height * sheet.width > max(10**7, MOST_PACKING * path.stat().st_size):
        raise UserError(tr("The sheet has a cell far away from the table. Delete that cell."))
    top, left = sheet.start or (0, 0)
    first = sheet.to_python(nrows=(options.header or 0) + ROWS_NEEDED, preserve_errors=True) if sheet.height else []
    header = find_header(
        [()] * top + [tuple(tidy(label(_plain(cell))) for cell in row) for row in first], options.header
    )
    skipped = max(0, header.start - top)
    height = min(sheet.height - skipped, sheet.height if limit is None else limit + ROWS_NEEDED)
    cells = _cells(sheet, skipped, height, part(progress, 0.3, 0.8))
    for (row, column), (last, _) in _merged(sheet):
        # A value merged down several rows belongs to each of them.
        row, last, column = row - top - skipped, last - top - skipped, column - left
        if 0 <= row < height and 0 <= column < len(cells):
            cells[column][row : last + 1] = cells[column][row]
    columns = [_column(cells.pop(0), part(progress, 0.8, 0.8)) for _ in range(len(cells))]
    inference = Inference(replace(options, encoding=None, separator=None, header=header.row, sheet=sheet.name))
    inference.glimpse = limit is not None
    inference.left_out += ["formulas", "sheets"] if others else ["formulas"]
    if others and options.sheet is None:
        note = tr("The sheet {name} was read. The other sheets are: {others}.")
        inference.notes.append(note.format(name=sheet.name, others=", ".join(others)))
    if any(blank_rows(column).any() for column in columns) and _lacks_values(path, part(progress, 0.8, 0.8)):
        note = tr("Some formulas were saved without their values, and are gaps. Open the file in Excel and save it.")
        inference.notes.append(note)
    return replace(read_grid(header, columns, inference, part(progress, 0.8, 1)), sheets=sheets)


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise UserError(tr("It is protected by a password.")) from error
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        detail = " ".join(str(error).split())
        raise UserError(
            tr("It is not a workbook, or is damaged or too large ({detail}).").format(detail=detail)
        ) from error


def _check_archive(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > min(MOST_UNPACKED_BYTES, max(2**26, MOST_PACKING * path.stat().st_size)):
            raise UserError(tr("It would unpack to {size} MB, which is too much.").format(size=unpacked // 2**20))


def _lacks_values(path: Path, progress: Progress) -> bool:
    """Programs other than spreadsheets write formulas without working them out. The library shows only a blank."""
    if zipfile.is_zipfile(path):
        with suppress(zipfile.BadZipFile, zlib.error, NotImplementedError), zipfile.ZipFile(path) as archive:
            for name in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
                with archive.open(name) as sheet:
                    while chunk := sheet.read(2**22):
                        progress(0)
                        if b"<f" in chunk and _NO_VALUE.search(chunk):
                            return True
    return False


def _merged(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except (MergedCellsNotSupported, MergedCellsNotLoaded):
        return []


def _load(path: Path, wanted: str | None) -> tuple[CalamineSheet, tuple[str, ...], list[str]]:
    """The chosen sheet, or else the first visible one with a table; all sheets' names; and the other sheets'."""
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        order = [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]
        if wanted is not None:
            order = [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]
            if not order:
                message = tr("It has no sheet named {name}. Its sheets are: {names}.")
                raise UserError(message.format(name=wanted, names=", ".join(names)))
        visible = {sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible}
        best: CalamineSheet | None = None
        for name in order:
            if best and _is_table(best) and not (name in visible and _may_be_legend(best)):
                break
            try:
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            except MergedCellsNotSupported:  # in ODS
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if best is None or _outdoes(sheet, best):
                best = sheet
        if best is None:
            raise UserError(tr("There is no table in it."))
        return best, names, [name for name in book.sheet_names if name != best.name]


def _is_table(sheet: CalamineSheet) -> bool:
    return sheet.height > 1 and sheet.width > 1


def _may_be_legend(sheet: CalamineSheet) -> bool:
    return sheet.height <= _LEGEND_ROWS and sheet.width <= _LEGEND_COLUMNS


def _outdoes(later: CalamineSheet, earlier: CalamineSheet) -> bool:
    """A short list of codes or fields gives way to a sheet that is wider and much longer."""
    if _is_table(earlier):
        return later.width > earlier.width and later.height > 3 * earlier.height
    return later.height * later.width > earlier.height * earlier.width


def _awaited(work: Callable[[], Any], progress: Progress) -> Any:
    """The library reads a sheet in one call. Waiting for it from outside lets the user cancel meanwhile."""
    future: Future = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        except BaseException as panic:  # how the library's Rust reports what it did not expect
            future.set_exception(CalamineError(str(panic)))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    waits = 0
    while wait([future], timeout=0.05).not_done:
        waits += 1
        progress(0.3 * waits / (waits + 50))
    thread.join()
    return future.result()


def _cells(sheet: CalamineSheet, skipped: int, height: int, progress: Progress) -> list[np.ndarray]:
    """Each column as floats for as long as it holds nothing else, and as objects otherwise."""
    above = (sheet.start or (0, 0))[0] + skipped
    rows = islice(sheet.iter_rows(preserve_errors=True), above, above + height)
    columns = [np.full(height, np.nan) for _ in range(sheet.width)]
    done = 0
    while chunk := list(islice(rows, max(1, _CHUNK_CELLS // sheet.width))):
        progress(done / height)
        for at, cells in enumerate(list(zip(*chunk, strict=True))[-sheet.width :]):
            values: Any = cells
            if not set(map(type, cells)) <= {float}:
                values = [_plain(cell) if cell != "" else np.nan for cell in cells]
                if not set(map(type, values)) <= {float}:
                    columns[at] = columns[at].astype(object, copy=False)
            columns[at][done : done + len(chunk)] = values
        done += len(chunk)
    return columns


def _plain(cell: Any) -> Any:
    if type(cell) is int:
        return float(cell)
    if isinstance(cell, CellError):
        return cell.value
    return cell if isinstance(cell, str | float | datetime.date) else str(cell)


def _column(cells: np.ndarray, progress: Progress) -> Column:
    progress(0)
    return Cells.of(cells) if cells.dtype == object else cells
