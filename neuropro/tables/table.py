"""A typed table whose rows keep their identity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from neuropro.formula import Caption
from neuropro.formula.texts import fold
from neuropro.tables.options import Kind, ReadOptions

DATE = "datetime64[us]"
DTYPES: dict[Kind, str] = {"number": "float64", "text": "str", "date": DATE}


FORMULAS = "formulas"
"""The key in a frame's `attrs` under which it tells how its computed columns are made."""


class Excluded(NamedTuple):
    """The rows that a filter sets aside. They come back when it changes."""

    frame: pd.DataFrame
    places: np.ndarray
    """For each row, how many of the table's rows stand before it."""


@dataclass(eq=False)
class Table:
    """Columns hold numbers (float64), text (str) or dates (datetime64); a gap is a missing value.

    The frame's index holds each row's identity: an int64 that survives sorting, editing and reloading, and that is
    never given to another row. Nobody changes a frame in place: an edit makes a new table that shares the rest.
    """

    frame: pd.DataFrame
    name: str = ""
    source: Path | None = None
    notes: tuple[str, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    next_id: int = 0
    """No row has ever had this identity, or a higher one."""
    left_out: tuple[str, ...] = ()
    """What the source holds and the table does not, as keys of `saving.LEFT_OUT`."""
    captions: Mapping[str, Caption] = field(default_factory=dict)
    """The label, the unit and the meanings of the codes, for those columns that have any."""
    excluded: Excluded | None = None

    def __post_init__(self) -> None:
        if self.frame.attrs.get(FORMULAS, {}) != self.options.compute:
            self.frame = self.frame.copy(deep=False)
            self.frame.attrs = {FORMULAS: dict(self.options.compute)} if self.options.compute else {}
        if len(self.frame) and pd.api.types.is_integer_dtype(self.frame.index):
            self.next_id = max(self.next_id, int(self.frame.index.max()) + 1)


@dataclass(frozen=True)
class Reading:
    """What reading a file, or its first rows, has given."""

    table: Table
    options: ReadOptions
    """The choices, as made or as worked out. None where the format has no such choice, or the file leaves it open."""
    sheets: tuple[str, ...] = ()
    members: tuple[str, ...] = ()
    """The tables in an archive."""
    hidden_rows: int = 0
    guarded: bool = False
    """Whether it is a text file for a spreadsheet, with apostrophes before text such as 007."""


def kind_of(column: pd.Series) -> Kind:
    return "number" if column.dtype.kind == "f" else "date" if column.dtype.kind == "M" else "text"


def all_text(frame: pd.DataFrame) -> str:
    """The names, and each distinct text once."""
    cells = (text for _, column in frame.items() if kind_of(column) == "text" for text in column.dropna().unique())
    return "\n".join([*frame.columns, *cells])


def gaps(kind: Kind, count: int) -> pd.Series:
    return pd.Series(index=pd.RangeIndex(count), dtype=DTYPES[kind])


def frame_of(columns: Mapping[Any, Any], index: pd.Index | None = None) -> pd.DataFrame:
    """Put columns side by side without copying them; each keeps its own memory, so that edits can share it."""
    arrays = {name: values.array if isinstance(values, pd.Series) else values for name, values in columns.items()}
    return pd.DataFrame(arrays, index=index, copy=False)


def distinct_names(names: Iterable[str]) -> list[str]:
    """Tidy spaces, call a nameless column by its number, and number the second of two equal names."""
    tidy = [" ".join(name.split()) for name in names]
    given = {fold(name) for name in tidy}
    taken: set[str] = set()
    copies: dict[str, int] = {}
    result = []
    for number, name in enumerate(tidy, 1):
        stem = candidate = name or f"x{number}"
        while fold(candidate) in taken or (candidate != name and fold(candidate) in given):
            copies[stem] = copies.get(stem, 1) + 1
            candidate = f"{stem}_{copies[stem]}"
        taken.add(fold(candidate))
        result.append(candidate)
    return result


def identities(values: Any) -> pd.Index:
    return pd.Index(np.asarray(values, dtype=np.int64), copy=False)
