"""Reading Parquet."""

import re
from pathlib import Path

import numpy as np

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import records
from neuropro.tables.apart import run_apart
from neuropro.tables.columns import Cells
from neuropro.tables.inference import Column, Inference, part
from neuropro.tables.limits import check_claim, check_unpacked, most_bytes, most_cells
from neuropro.tables.moments import in_calendar
from neuropro.tables.options import Progress, ReadOptions
from neuropro.tables.table import Reading, distinct_names

_ROW_NUMBERS = re.compile(r"__index_level_\d+__")  # the nameless index that pandas writes


def recognises(start: bytes) -> bool:
    return start.startswith(b"PAR1") and not start[4:5].isalnum() and start[4:5] not in b",;_\t "


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    size = path.stat().st_size
    limits = {"limit": limit, "most_cells": most_cells(size), "most_bytes": most_bytes(size)}
    loaded = run_apart("arrow", part(progress, 0, 0.8), path=str(path), **limits)
    check_claim(loaded["rows"], loaded["width"], size)
    check_unpacked(loaded["bytes"], size)
    fields = [
        field
        for field in loaded["columns"]
        if not (_ROW_NUMBERS.fullmatch(field["name"]) and field["values"].dtype.kind == "f")
    ]
    if not fields:
        raise UserError(tr("There is no table in it."))
    inference, columns, unread = Inference(options, glimpse=limit is not None), {}, []
    for name, field in zip(distinct_names(field["name"] for field in fields), fields, strict=True):
        progress(0.8)
        columns[name] = _column(field.pop("values"))
        if field["holds"] == "hours":
            inference.set_unit(name, tr("h"))
        elif field["holds"] == "nothing":
            unread.append(name)
    if unread:
        note = tr("Lists and binary data are not read, so these columns are empty: {names}.")
        inference.notes.append(note.format(names=", ".join(unread)))
    return records.declared_reading(columns, inference, part(progress, 0.8, 1))


def _column(values: np.ndarray) -> Column:
    if values.dtype != object:
        return in_calendar(values) if values.dtype.kind == "M" else records.as_typed(values)
    cells = Cells.of(values)
    return Cells(cells.codes, [f"{value:.0f}" if type(value) is float else str(value) for value in cells.values])
