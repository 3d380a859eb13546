"""Giving a column its type."""

import numpy as np
import pandas as pd

from neuropro.tables.cells import labels
from neuropro.tables.table import DATE, kind_of


def to_numbers(column):
    if kind_of(column) == "number":
        return column.to_numpy()
    return pd.to_numeric(pd.Series(labels(column)).str.replace(",", "."), errors="coerce").to_numpy(float)


def stray_cells(column):
    if kind_of(column) != "text":
        return []
    bad = np.flatnonzero(np.isnan(to_numbers(column)) & column.notna().to_numpy())
    return [(int(i), column.iloc[i]) for i in bad] if len(bad) < 0.1 * len(column) else []


def converted(column, kind, options=None, discard=False, typed_in=False):
    if kind == "number":
        return pd.Series(to_numbers(column))
    return pd.to_datetime(column).astype(DATE) if kind == "date" else pd.Series([t or None for t in labels(column)], dtype="str")


def entered(column, rows, texts, options):
    return converted(pd.Series(texts, dtype="str"), kind_of(column))


def mended(column, replaced, options):
    return None
