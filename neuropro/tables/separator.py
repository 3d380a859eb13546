"""Choosing the separator together with the decimal mark: 1,5 is one cell or two, as the rest of the file shows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from neuropro.tables.cells import tidy
from neuropro.tables.header import UNIT, shape

_LONE = "\x1f"  # splits nothing: the file has one column
_CANDIDATES = ("\t", ";", "|", ",", " ", _LONE)
_TIGHT_COMMA = re.compile(r",(?! )")


def split_lines(lines: Iterable[str], separator: str, quoting: bool = True, strict: bool = True) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    quotes = csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quotes, strict=strict)  # type: ignore[arg-type]


def find_separator(lines: list[str], decimal: str | None) -> str:
    """The separator that gives the most rows of one length with clean cells."""
    if stated := re.fullmatch(r'"?sep=([\t -~])"?\s*', lines[0]):
        return stated[1]
    text = "".join(lines)
    present = [sign for sign in _CANDIDATES if sign in text or sign == _LONE]
    if decimal == "," and "," in present and '"' not in text and not re.search(r"\D,|,\D", text):
        present.remove(",")
    best = max(present, key=lambda sign: _score(lines, sign))
    return best if best != _LONE else next((sign for sign in ",;\t|" if sign not in text), _LONE)


def _score(lines: list[str], separator: str) -> float:
    try:
        rows = [[tidy(cell) for cell in row] for row in islice(split_lines(lines, separator, strict=False), 100)]
    except csv.Error:
        return -1
    rows = [row for row in rows if any(row)]
    width = max(Counter(len(row) for row in rows if len(row) > 1).items(), key=lambda item: item[::-1], default=(1,))[0]
    if width == 1 and separator != _LONE:
        return -1
    uneven = width < 3 or any(len(row) != width for row in rows)
    if separator == " " and uneven and all(shape(cell) == "word" for row in rows for cell in row[:50]):
        return -1  # phrases
    total = 0.0
    for row in rows:
        cleanness = sum(_cleanness(cell, separator) for cell in row[:200]) / len(row[:200])
        title = len(row) == 1 and shape(row[0]) == "word"
        total += cleanness * (1 if len(row) == width else 0.95 if title else 0.3 if separator == " " else 0.8)
    return round(total / max(1, len(rows)), 9)


def _cleanness(cell: str, separator: str) -> float:
    """A value speaks most for a separator, then a word; a word with another separator in it speaks against."""
    if shape(cell) != "word":
        return 1
    if any(sign in cell for sign in "\t;|" if sign != separator) or (separator == " " and cell.endswith(",")):
        return 0.1
    if separator == _LONE and UNIT.fullmatch(cell.partition(", ")[2]) and not _TIGHT_COMMA.search(cell):
        return 0.65  # "Mass, kg" names one column
    if separator != "," and "," in cell:
        return 0.3 if _TIGHT_COMMA.search(cell) or separator == _LONE else 0.6
    return 0.58 if separator == _LONE and " " in cell else 0.6
