"""Choosing the separator together with the decimal mark: 1,5 is one cell or two, as the rest of the file shows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from neuropro.tables.cells import tidy
from neuropro.tables.fixed_width import needed_layout
from neuropro.tables.options import FIXED
from neuropro.tables.shapes import UNIT, shape

_LONE = "\x1f"  # splits nothing: the file has one column
_CANDIDATES = ("\t", ";", "|", ",", " ", _LONE)
_ROWS_SCORED, _FIRST_SCORED = 100, 20
_SECTION = re.compile(r"\[[^\W\d][\w ]*\]\s*")  # instruments write their settings, then [Data], then the table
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
    sections = [at for at, line in enumerate(lines[:-2]) if _SECTION.fullmatch(line)]
    lines = lines[sections[-1] + 1 :] if sections else lines
    text = "".join(lines)
    present = [sign for sign in _CANDIDATES if sign in text or sign == _LONE]
    if decimal == "," and "," in present and '"' not in text and not re.search(r"\D,|,\D", text):
        present.remove(",")
    if " " in present and _is_tabbed(_rows(lines, "\t") or []):
        present.remove(" ")
    scores = {sign: _score(_rows(lines, sign), sign) for sign in present}
    best = max(scores, key=scores.__getitem__)
    if "  " in text and not (best == " " and '"' in text) and (layout := needed_layout(lines)):
        aligned = [layout.split(line) for line in lines[:_ROWS_SCORED]]
        if best in (" ", _LONE) or _score(aligned, FIXED) > scores[best]:
            return FIXED
    return best if best != _LONE else next((sign for sign in ",;\t|" if sign not in text), _LONE)


def _rows(lines: list[str], separator: str) -> list[list[str]] | None:
    try:
        rows = list(split_lines(lines, separator, strict=False))
    except csv.Error:
        return None
    del rows[_FIRST_SCORED : max(_FIRST_SCORED, len(rows) - _ROWS_SCORED + _FIRST_SCORED)]  # a preamble may be long
    return rows


def _is_tabbed(rows: list[list[str]]) -> bool:
    """Whether tabs alone part the cells, so that a space is a part of one, as between a date and its time."""
    rows = [row for row in rows if any(row)][-_ROWS_SCORED // 2 :]
    cells = [tidy(cell) for row in rows for cell in row[:50] if " " in cell.strip()]
    run_together = any(shape(cell) == "word" and "word" not in map(shape, cell.split()) for cell in cells)
    return len({len(row) for row in rows}) == 1 and len(rows[0]) > 1 and not run_together


def _score(split: list[list[str]] | None, separator: str) -> float:
    if split is None:
        return -1
    rows = [cells for row in split if any(cells := [tidy(cell) for cell in row])]
    width = max(Counter(len(row) for row in rows if len(row) > 1).items(), key=lambda item: item[::-1], default=(1,))[0]
    if width == 1 and separator != _LONE:
        return -1
    uneven = width < 3 or any(len(row) != width for row in rows)
    if separator == " " and uneven and all(shape(cell) == "word" for row in rows for cell in row[:50]):
        return -1  # phrases
    total = 0.0
    for row in rows:
        cleanness = sum(_cleanness(cell, separator) for cell in row[:200]) / len(row[:200])
        sentence = separator == " " and len(row) > 3 and 4 * [*map(shape, row[:200])].count("word") > 3 * len(row[:200])
        title = sentence or (len(row) == 1 and shape(row[0]) == "word")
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
