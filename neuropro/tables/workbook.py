"""Reading a sheet of an XLSX, XLS or ODS workbook."""

import datetime
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
from neuropro.tables.columns import Cells
from neuropro.tables.header import ROWS_NEEDED
from neuropro.tables.hidden import hidden_rows, lacks_values
from neuropro.tables.inference import Column, Inference, blank_rows, part
from neuropro.tables.limits import check_unpacked, check_width, most_cells
from neuropro.tables.options import Progress, ReadOptions
from neuropro.tables.sheets import chosen_sheet, header_of, note_other_sheets, read_rows, read_shown
from neuropro.tables.table import Reading
from neuropro.tables.waiting import Panic, awaited

_CHUNK_CELLS = 100_000
_LEGEND_ROWS, _LEGEND_COLUMNS = 30, 3


def recognises(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    size = path.stat().st_size
    with _damage_named():
        _check_archive(path)
        sheet, sheets, every = awaited(lambda: _load(path, options.sheet), part(progress, 0, 0.3))
    if sheet.height * sheet.width > most_cells(size):
        raise UserError(tr("The sheet has a cell far away from the table. Delete that cell."))
    inference = Inference(replace(options, encoding=None, separator=None), left_out=["formulas"])
    inference.glimpse = limit is not None
    note_other_sheets(inference, sheet.name, [name for name in every if name != sheet.name])
    top, left = sheet.start or (0, 0)
    hidden = hidden_rows(path, every.index(sheet.name), part(progress, 0.3, 0.3))
    hidden = {row for row in hidden if row < top + sheet.height}
    wanted = None if options.transpose else (options.header or 0) + ROWS_NEEDED
    first = sheet.to_python(nrows=wanted, preserve_errors=True) if sheet.height else []
    rows: list[Sequence[Any]] = [()] * top + [tuple(map(_plain, row)) for row in first]
    if options.transpose:
        return replace(read_rows(rows, size, inference, part(progress, 0.3, 1), hidden), sheets=sheets)
    check_width(sheet.width)
    header = header_of(rows, inference)
    skipped = max(0, header.start - top)
    height = min(sheet.height - skipped, sheet.height if limit is None else limit + ROWS_NEEDED)
    cells = _cells(sheet, skipped, height, part(progress, 0.3, 0.8))
    for (row, column), (last, _) in _merged(sheet):
        # A value merged down several rows belongs to each of them.
        row, last, column = row - top - skipped, last - top - skipped, column - left
        if 0 <= row < height and 0 <= column < len(cells):
            cells[column][row : last + 1] = cells[column][row]
    columns = [_column(cells.pop(0), part(progress, 0.8, 0.8)) for _ in range(len(cells))]
    if any(blank_rows(column).any() for column in columns) and lacks_values(path, part(progress, 0.8, 0.8)):
        note = tr("Some formulas were saved without their values, and are gaps. Open the file in Excel and save it.")
        inference.notes.append(note)
    return replace(read_shown(header, columns, inference, part(progress, 0.8, 1), hidden), sheets=sheets)


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise UserError(tr("It is protected by a password.")) from error
    except (CalamineError, Panic, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        detail = " ".join(str(error).split())
        raise UserError(
            tr("It is not a workbook, or is damaged or too large ({detail}).").format(detail=detail)
        ) from error


def _check_archive(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        check_unpacked(unpacked, path.stat().st_size)


def _merged(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except (MergedCellsNotSupported, MergedCellsNotLoaded):
        return []


def _load(path: Path, wanted: str | None) -> tuple[CalamineSheet, tuple[str, ...], list[str]]:
    """The chosen sheet, or else the first visible one with a table; the sheets' names; and those with the charts'."""
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        order = [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]
        if wanted is not None:
            order = [chosen_sheet(names, wanted)]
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
        return best, names, book.sheet_names


def _is_table(sheet: CalamineSheet) -> bool:
    return sheet.height > 1 and sheet.width > 1


def _may_be_legend(sheet: CalamineSheet) -> bool:
    return sheet.height <= _LEGEND_ROWS and sheet.width <= _LEGEND_COLUMNS


def _outdoes(later: CalamineSheet, earlier: CalamineSheet) -> bool:
    """A short list of codes or fields gives way to a sheet that is wider and much longer."""
    if _is_table(earlier):
        return later.width > earlier.width and later.height > 3 * earlier.height
    return later.height * later.width > earlier.height * earlier.width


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
