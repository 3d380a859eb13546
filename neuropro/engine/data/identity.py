"""Telling whether two rows, or two tables, are the same."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

ROWS_PER_COMBINATION = 4  # from so many, equal rows are to be expected among separate observations
SURVEYED = 20_000  # rows, in which a column's values are counted


def row_keys(frame: pd.DataFrame, names: Sequence[str], start: np.ndarray | None = None) -> np.ndarray:
    """A hash of each row's values in these fields. It may carry on from the hash of earlier fields."""
    keys = np.zeros(len(frame), np.uint64) if start is None else start.copy()
    for name in names:
        column = frame[name]
        if column.dtype == float:  # adding 0 makes -0 and 0 the same
            keys ^= np.where(column.isna(), np.inf, column.to_numpy() + 0.0).view(np.uint64)
        else:
            keys ^= pd.util.hash_array(column.to_numpy(object))
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def fingerprint(keys: np.ndarray, ids: np.ndarray) -> int:
    """A number that changes with any row's key, but not with the order of rows."""
    return int((keys * (2 * ids.astype(np.uint64) + np.uint64(1))).sum() >> np.uint64(12))


def few_combinations(columns: Iterable[np.ndarray | pd.Series], rows: int) -> bool:
    """With far fewer possible combinations than rows, equal rows are separate observations, not copies."""
    combinations = 1
    for values in columns:
        combinations *= len(pd.unique(values[:SURVEYED]))
        if ROWS_PER_COMBINATION * combinations > rows:
            return False
    return True
