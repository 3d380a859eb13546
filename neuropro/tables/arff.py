"""Reading Weka's ARFF: declared attributes, then rows that are written in full or sparsely."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import records
from neuropro.tables.columns import Cells
from neuropro.tables.dates import read_dates
from neuropro.tables.inference import Column, Inference, part
from neuropro.tables.limits import check_claim, check_width
from neuropro.tables.lines import decoding, lines_of
from neuropro.tables.options import Progress, ReadOptions
from neuropro.tables.table import Reading, distinct_names

_CHUNK_CELLS = 100_000
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[^\s,]+|,")
_WEIGHT = re.compile(r",\s*\{[^{}]*\}$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


@dataclass(frozen=True)
class _Attribute:
    name: str
    numeric: bool
    dated: bool
    zero: str
    """What a sparse row leaves unwritten."""


def recognises(start: bytes) -> bool:
    return bool(re.match(rb"(\xef\xbb\xbf)?(\s*+%.*+)*+\s*@relation\s", start, re.IGNORECASE))


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    size = path.stat().st_size
    with path.open("rb") as file, decoding(file, options.encoding, limit, part(progress, 0, 0.05)) as (text, guess):
        lines = _lines(text)
        attributes = _attributes(lines)
        pieces: list[list[np.ndarray]] = [[np.zeros(0, float if field.numeric else object)] for field in attributes]
        check_claim(sum(1 for _ in islice(lines, limit)), len(attributes), size)
        lines = _lines(text)
        _attributes(lines)
        rows = islice(lines, limit)
        while chunk := list(islice(rows, 1 + _CHUNK_CELLS // len(attributes))):
            progress(0.05 + 0.85 * file.tell() / size)
            columns = zip(*(_row(number, line, attributes) for number, line in chunk), strict=True)
            for store, attribute, cells in zip(pieces, attributes, columns, strict=True):
                store.append(_numbers(cells, attribute, chunk) if attribute.numeric else np.array(cells, dtype=object))
    whole = (np.concatenate(store) for store in pieces)
    typed: list[Column] = [Cells.of(values) if values.dtype == object else values for values in whole]
    inference = Inference(replace(options, encoding=guess.encoding), list(guess.notes), glimpse=limit is not None)
    names = distinct_names(attribute.name for attribute in attributes)
    for at, attribute in enumerate(attributes):
        if attribute.dated and isinstance(column := typed[at], Cells) and names[at] not in options.types:
            dates = read_dates(column.values, options.day_first)[0]
            typed[at] = dates[column.codes] if (column.blank | ~np.isnat(dates)).all() else column
    return records.declared_reading(dict(zip(names, typed, strict=True)), inference, part(progress, 0.9, 1))


def _lines(text: TextIO) -> Iterator[tuple[int, str]]:
    """From the start, with their numbers, and without comments."""
    stripped = ((number, line.strip()) for number, line in enumerate(lines_of(text), 1))
    return ((number, line) for number, line in stripped if line and line[0] != "%")


def _attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if declared := _ATTRIBUTE.match(line):
            name, kind = _unquoted(declared[1]), declared[2]
            if kind.lower().startswith("relational"):
                raise UserError(tr("Its attribute {name} holds whole tables, which are not read.").format(name=name))
            numeric = kind.lower().startswith(("numeric", "real", "integer"))
            states = _cells(kind[1:].rpartition("}")[0]) if kind[0] == "{" else []
            attributes.append(
                _Attribute(name, numeric, kind.lower().startswith("date"), "0" if numeric else next(iter(states), ""))
            )
            check_width(len(attributes))
        elif not line.lower().startswith(("@relation", "@input", "@output")):
            raise UserError(tr("Line {line} is no declaration of an ARFF file.").format(line=number))
    raise UserError(tr("There is no table in it."))


def _row(number: int, line: str, attributes: list[_Attribute]) -> list[str]:
    line = _WEIGHT.sub("", line) if line[-1] == "}" else line
    if line[0] == "{":
        cells = [attribute.zero for attribute in attributes]
        tokens = [token for token in _TOKEN.findall(line[1:].rpartition("}")[0]) if token != ","]
        places = [int(token[:9]) if token.isdecimal() else len(cells) for token in tokens[::2]]
        if len(tokens) % 2 or "}" not in line or max(places, default=0) >= len(cells):
            raise UserError(tr("Line {line} is not a row of the declared attributes.").format(line=number))
        for place, token in zip(places, tokens[1::2], strict=True):
            cells[place] = _unquoted(token)
        return cells
    cells = _cells(line)
    if len(cells) < len(attributes) or any(cells[len(attributes) :]):
        raise UserError(tr("Line {line} is not a row of the declared attributes.").format(line=number))
    return cells[: len(attributes)]


def _cells(text: str) -> list[str]:
    """Commas part the cells; in a line that has none, spaces do."""
    tokens = [token for token in _TOKEN.findall(text) if token[0] != "%"]
    if "," not in tokens:
        return [_unquoted(token) for token in tokens]
    cells = [""]
    for token in tokens:
        if token == ",":
            cells.append("")
        else:
            cells[-1] = f"{cells[-1]} {_unquoted(token)}" if cells[-1] else _unquoted(token)
    return cells


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
    return "" if token == "?" else token


def _numbers(cells: tuple[str, ...], attribute: _Attribute, lines: list[tuple[int, str]]) -> np.ndarray:
    values = np.empty(len(cells))
    for at, cell in enumerate(cells):
        try:
            values[at] = float(cell or "nan")
        except ValueError:
            message = tr("In line {line}, {name} is declared as a number, and is not one.")
            raise UserError(message.format(line=lines[at][0], name=attribute.name)) from None
    return records.finite(values)
