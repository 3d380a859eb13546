"""Reading the files of SPSS, Stata and SAS, with their labels and their codes for missing values."""

import codecs
import re
from functools import partial
from pathlib import Path
from typing import Any

from neuropro.errors import UserError
from neuropro.formula import Caption
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables import records
from neuropro.tables.apart import run_apart
from neuropro.tables.cells import label, quoted
from neuropro.tables.columns import Cells
from neuropro.tables.encoding import Guess
from neuropro.tables.inference import Column, Inference, chosen_types, part
from neuropro.tables.limits import check_claim, most_cells
from neuropro.tables.moments import as_declared
from neuropro.tables.options import Progress, ReadOptions, is_encoding
from neuropro.tables.table import Reading, distinct_names

_SIGNATURES = {
    "sav": rb"\$FL[23]",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
    "sas7bdat": rb"\0{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
    "por": rb"(?s).{0,200}SPSS PORT FILE",
}


def recognises(start: bytes) -> bool:
    return _kind(start) is not None


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    with path.open("rb") as file:
        start = file.read(512)
    if (kind := _kind(start)) is None:
        raise UserError(tr("It is not a file of SPSS, Stata or SAS, or is damaged."))
    size, catalog = path.stat().st_size, _catalog(path) if kind == "sas7bdat" else None
    how = {"kind": kind, "catalog": catalog and str(catalog), "limit": limit, "most_cells": most_cells(size)}
    loaded = run_apart("readstat", part(progress, 0, 0.7), path=str(path), **how)
    check_claim(loaded["rows"], loaded["width"], size)
    if not (fields := loaded["columns"]):
        raise UserError(tr("There is no table in it."))
    unicode = start.startswith(b"<stata_dta>") and start[28:31] >= b"118"
    inference = Inference(options, glimpse=limit is not None)
    _decode(fields, "utf-8" if unicode else loaded["encoding"], inference, part(progress, 0.7, 0.8))
    names = distinct_names(field["name"] for field in fields)
    kinds, columns = {} if options.transpose else chosen_types(names, options), {}
    for name, field in zip(names, fields, strict=True):
        title = "" if fold(field["label"]) == fold(name) else " ".join(field["label"].split())
        column, unit = as_declared(field["values"], kind, field["format"])
        inference.captions[name] = Caption(title, unit, tuple(field["codes"].items()))
        # An order, such as “never” to “always”, is of more use as numbers.
        as_words = kinds[name] == "text" if name in kinds else not field["ordinal"]
        columns[name] = _labelled(name, column, field["codes"], as_words, inference)
    if missing := [name for name, field in zip(names, fields, strict=True) if field["missing"]]:
        note = tr("Codes that the file declares as missing are read as gaps in: {names}.")
        inference.notes.append(note.format(names=quoted(", ".join(missing))))
    return records.declared_reading(columns, inference, part(progress, 0.8, 1))


def _kind(start: bytes) -> str | None:
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, start)), None)


def _catalog(path: Path) -> Path | None:
    """SAS keeps the labels of codes in a file of their own."""
    return records.companion(path, ".sas7bcat") or records.companion(path.with_name("formats"), ".sas7bcat")


def _code_page(marked: str | None, sample: bytes) -> Guess:
    name = codecs.lookup(marked).name if marked and is_encoding(marked) else None
    return records.marked_code_page("cp1252" if name in ("iso8859-1", "ascii") else name, sample)


def _decode(fields: list[dict[str, Any]], marked: str | None, inference: Inference, progress: Progress) -> None:
    """Make columns of the fields' values, and true text of all that was loaded byte for byte."""
    titles, codes, meanings, cells = [], [], [], []
    for field in fields:
        progress(0)
        known = _codes(field)
        titles.append([field["name"], field["label"]])
        codes.append(list(known))
        meanings.append(list(known.values()))
        if field["values"].dtype == object:
            field["values"] = Cells.raw(field["values"])
            cells.append(field["values"].values)
        else:
            field["values"] = records.as_typed(field["values"])
    words: list[list[Any]] = [*titles, *codes, *meanings, *cells]
    for group in words:
        group[:] = [word.encode("latin-1", "replace") for word in group]
    records.decode(words, partial(_code_page, marked), inference, progress)
    for field, (name, title), keys, values in zip(fields, titles, codes, meanings, strict=True):
        field.update(name=name, label=title, codes=dict(zip(keys, values, strict=True)))


def _codes(field: dict[str, Any]) -> dict[str, str]:
    """The labels of a column's codes, but for those that stand for a gap."""
    textual = field["values"].dtype == object
    spans = [(low, high) for low, high in field["missing"] if isinstance(low, str) == isinstance(high, str) == textual]
    return {
        label(code): meaning
        for code, meaning in field["codes"].items()
        if label(code) and meaning and isinstance(code, str) == textual
        if not any(low <= code <= high for low, high in spans)
    }


def _labelled(name: str, column: Column, known: dict[str, str], as_words: bool, inference: Inference) -> Column:
    """A column whose codes all have labels is read as those labels. Other numbers stay numbers."""
    if not known or (not isinstance(column, Cells) and column.dtype.kind == "M"):
        return column
    cells = column if isinstance(column, Cells) else Cells.of(column)
    codes = [label(value) for value in cells.values]
    used = [code for code in codes if code in known]
    whole = len(used) == sum(map(bool, codes))
    if (whole and as_words and used) or (isinstance(column, Cells) and as_words):
        return Cells(cells.codes, [known.get(code, code) for code in codes], guarded=True)
    if used and not whole and len(codes) > 4 * len(used) + 4:  # a label among amounts: 999 may be “unknown”
        note = tr("In {name}, {code} is labelled “{meaning}”, and is read as a number. If it is none, replace it.")
        inference.notes.append(note.format(name=name, code=used[0], meaning=quoted(known[used[0]])))
    return column
