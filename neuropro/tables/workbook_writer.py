"""Writing a table as an XLSX workbook."""

import math
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import label
from neuropro.tables.options import Progress
from neuropro.tables.table import kind_of

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767
_FIRST_DATE = pd.Timestamp(1900, 3, 1)  # Excel's calendar is wrong, or absent, before this day


class _Exact(float):
    """XlsxWriter formats numbers to 16 digits, and a float needs up to 17."""

    def __format__(self, spec: str) -> str:
        return label(float(self))


def losses(frame: pd.DataFrame) -> list[str]:
    if len(frame) > _MOST_ROWS or frame.shape[1] > _MOST_COLUMNS:
        message = tr("A sheet holds at most {rows} rows and {columns} columns. Save the table as CSV.")
        raise UserError(message.format(rows=_MOST_ROWS, columns=_MOST_COLUMNS))
    long = [name for name, cells in frame.items() if kind_of(cells) == "text" and cells.str.len().max() > _LONGEST_TEXT]
    message = tr("Text longer than {limit} characters is cut in: {names}.")
    return [message.format(limit=_LONGEST_TEXT, names=", ".join(map(str, long)))] if long else []


def write(frame: pd.DataFrame, path: Path, progress: Progress) -> None:
    import xlsxwriter

    losses(frame)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, path.open("wb") as file:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": frame.size > 2e7})
        sheet = book.add_worksheet()
        bold, day, moment = map(book.add_format, ({"bold": True}, {"num_format": 14}, {"num_format": 22}))
        sheet.freeze_panes(1, 0)
        for at, (name, column) in enumerate(frame.items()):
            sheet.set_column(at, at, min(40, max(len(str(name)) + 2, 17 if kind_of(column) == "date" else 11)))
            _write_text(sheet, 0, at, str(name), bold)
        try:
            for row, cells in enumerate(frame.itertuples(index=False, name=None), 1):
                if row % 256 == 1:
                    progress(row / len(frame))
                for at, cell in enumerate(cells):
                    if isinstance(cell, float) and math.isfinite(cell):
                        sheet.write_number(row, at, _Exact(cell))
                    elif isinstance(cell, pd.Timestamp) and cell >= _FIRST_DATE:
                        sheet.write_datetime(row, at, cell.to_pydatetime(), day if cell == cell.normalize() else moment)
                    elif text := label(cell):
                        _write_text(sheet, row, at, text)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            sheet.row_data_fh.close()


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    text = text[:_LONGEST_TEXT].encode(errors="replace").decode()
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)
