"""Writing a table as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuropro.tables.cells import labels
from neuropro.tables.comments import MARK
from neuropro.tables.guards import FORMULA, NOT_TEXT, guarded
from neuropro.tables.options import Progress
from neuropro.tables.table import kind_of

_CHUNK_CELLS = 50_000


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    decimal: str = "."
    guard: re.Pattern[str] = FORMULA
    """Text that gets an apostrophe before it."""
    encoding: str = "utf-8"
    marked: bool = False
    """Start with a byte-order mark, without which Excel does not take the file for Unicode."""
    line_end: str = "\n"


def write(frame: pd.DataFrame, path: Path, dialect: Dialect, progress: Progress) -> None:
    with path.open("w", encoding=dialect.encoding, errors="replace", newline="") as file:
        file.write("\ufeff" if dialect.marked else "")
        file.writelines(pieces(frame, dialect, progress))


def pieces(frame: pd.DataFrame, dialect: Dialect, progress: Progress, header: bool = True) -> Iterator[str]:
    # Anything that a reader might take for the separator is quoted, as the file does not say which one it uses.
    special = re.compile(r'["\t\r\n]' if dialect.separator == "\t" else r'["\t\r\n,;|]')
    lone = frame.shape[1] == 1

    def cell(text: str) -> str:
        # A file with the mark is read as one for a spreadsheet, in which '007 would lose its apostrophe.
        text = guarded(text, NOT_TEXT if dialect.marked and text.startswith("'") else dialect.guard)
        quote = special.search(text) or (lone and " " in text) or MARK.match(text)  # nor may it pass for a comment
        return '"' + text.replace('"', '""') + '"' if quote else text

    def cells(column: pd.Series) -> list[str]:
        texts, kind = labels(column), kind_of(column)
        if kind == "text":
            texts = list(map(cell, texts))
        elif kind == "number" and dialect.decimal != ".":
            texts = [text.replace(".", dialect.decimal) for text in texts]
        return [text or '""' for text in texts] if lone and header else texts

    if header:
        yield dialect.separator.join(map(cell, frame.columns)) + dialect.line_end
    step = max(1, _CHUNK_CELLS // max(1, frame.shape[1]))
    for start in range(0, len(frame), step):
        progress(start / len(frame))
        columns = [cells(column) for _, column in frame.iloc[start : start + step].items()]
        yield dialect.line_end.join(map(dialect.separator.join, zip(*columns, strict=True))) + dialect.line_end
