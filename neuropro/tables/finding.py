"""Finding the cells of a table that hold some typed text."""

import operator
from collections.abc import Callable

import numpy as np
import pandas as pd

from neuropro.formula.texts import fold
from neuropro.tables.cells import labels, tidy
from neuropro.tables.numbers import Numerals
from neuropro.tables.table import Table, kind_of


def find(table: Table, text: str, after: tuple[int, int] | None = None) -> tuple[int, int] | None:
    """The next (row, column) that holds the text, in reading order, going round the end.

    Text and dates match by any part, in any letter case. Numbers match by value.
    """
    width = table.frame.shape[1]
    hits = [np.flatnonzero(_matches(cells, text)) * width + at for at, (_, cells) in enumerate(table.frame.items())]
    if not any(map(len, hits)):
        return None
    places = np.concatenate(hits)
    start = after[0] * width + after[1] if after else -1
    distances = (places - start - 1) % table.frame.size
    return divmod(int(places[distances.argmin()]), width)


def rows_holding(column: pd.Series, text: str) -> np.ndarray:
    """The positions of the cells whose whole value this is."""
    if not text.strip():
        return np.flatnonzero(column.isna())
    return np.flatnonzero(_matches(column, text, operator.eq))


def _matches(column: pd.Series, text: str, fits: Callable[[str, str], bool] = operator.contains) -> np.ndarray:
    wanted, kind = fold(text), kind_of(column)
    if kind == "number":
        return column.to_numpy() == Numerals([tidy(text)]).typed_values()[0]
    if not wanted or (kind == "date" and wanted.strip("0123456789-:.")):
        return np.zeros(len(column), dtype=bool)
    codes, values = column.factorize()
    return np.array([*(fits(fold(value), wanted) for value in labels(pd.Series(values))), False])[codes]
