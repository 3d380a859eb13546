"""Recognising a table's rows in a fresh reading of its source."""

from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.formula.texts import fold
from neuropro.tables.cells import labels
from neuropro.tables.columns import to_numbers
from neuropro.tables.primitives import include_rows
from neuropro.tables.table import Table, identities, kind_of

_Columns = list[tuple[pd.Series, pd.Series]]


def reloaded(old: Table, new: Table) -> Table:
    """The new table with the identities of the old rows that it still holds, in whatever order.

    A row is recognised by its cells; an edited row, if it and one vanished row resemble only each other. In any doubt
    it gets a new identity, because a row that took another's could pass from the training set to the test set.
    """
    if old.excluded or new.excluded:  # a row that a filter had set aside is still the same row
        new, exclude_again = include_rows(new)
        return exclude_again(reloaded(include_rows(old).table, new)).table
    columns = _shared_columns(*(table.frame.drop(columns=list(table.options.compute)) for table in (old, new)))
    origins = np.full(len(new.frame), -1)
    if columns and len(old.frame) and len(new.frame):
        before, after = np.zeros(len(old.frame), np.uint64), np.zeros(len(new.frame), np.uint64)
        for number, pair in enumerate(columns):
            was, now = _hashes(pair, number)
            before += was
            after += now
        if len(columns) < min(old.frame.shape[1], new.frame.shape[1]):  # rows that look equal may not be
            origins = _sole_matches(before, after)
        else:
            origins = pd.Index(_numbered(before)).get_indexer(pd.Index(_numbered(after)))
        _match_edited(columns, before, after, origins)
    ids = np.append(old.frame.index.to_numpy(np.int64), 0)[origins]
    fresh = np.flatnonzero(origins < 0)
    ids[fresh] = old.next_id + np.arange(len(fresh))
    return replace(new, frame=new.frame.set_axis(identities(ids)), next_id=old.next_id + len(fresh))


def _shared_columns(old: pd.DataFrame, new: pd.DataFrame) -> _Columns:
    """Columns of the same name, and renamed ones: those that hold mostly the same values as one other."""
    left, right = ({fold(str(name)): column for name, column in frame.items()} for frame in (old, new))
    columns = [(left.pop(name), right.pop(name)) for name in list(left) if name in right]
    if len(left) == len(right):
        renamed = zip(left.values(), right.values(), strict=True)
        columns += [pair for pair in renamed if pd.Series(_hashes(pair, 0)[0]).isin(_hashes(pair, 0)[1]).mean() > 0.5]
    return columns


def _hashes(pair: tuple[pd.Series, pd.Series], number: int) -> list[np.ndarray]:
    """A hash of each cell that tells columns apart, so that their sum is a hash of the row."""
    kinds = {kind_of(column) for column in pair}
    hashes = []
    for column in pair:
        if "number" in kinds:  # one stray word may have turned a column of numbers into text
            values = pd.util.hash_array(np.nan_to_num(to_numbers(column) + 0.0, nan=-1.234e-301))
        else:
            codes, distinct = column.factorize()
            texts = np.array([*map(fold, labels(pd.Series(distinct))), ""], dtype=object)
            values = pd.util.hash_array(texts, categorize=False)[codes]
        hashes.append(pd.util.hash_array(values + np.uint64(number + 1)))
    return hashes


def _numbered(rows: np.ndarray) -> np.ndarray:
    """Tell equal rows apart by their order."""
    return rows + pd.Series(rows).groupby(rows, sort=False).cumcount().to_numpy(np.uint64)


def _sole_matches(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """For each key of `after`, its place in `before` if it occurs once in each; otherwise -1."""
    single = np.flatnonzero(~pd.Index(before).duplicated(keep=False))
    found = np.append(single, -1)[pd.Index(before[single]).get_indexer(pd.Index(after))]
    return np.where(pd.Index(after).duplicated(keep=False), -1, found)


def _match_edited(columns: _Columns, before: np.ndarray, after: np.ndarray, origins: np.ndarray) -> None:
    gone, come = np.setdiff1d(np.arange(len(before)), origins, assume_unique=True), np.flatnonzero(origins < 0)
    if len(columns) < 2 or not len(gone) or not len(come):
        return
    doubtful_gone, doubtful_come = np.zeros(len(gone), dtype=bool), np.zeros(len(come), dtype=bool)
    pairs = np.zeros(0, dtype=np.int64)
    for number, pair in enumerate(columns):
        was, now = (hashes[rows] for hashes, rows in zip(_hashes(pair, number), (gone, come), strict=True))
        rest_was, rest_now = before[gone] - was, after[come] - now
        by_rest = _sole_matches(rest_was, rest_now)
        doubtful_come |= (by_rest < 0) & pd.Index(rest_now).isin(rest_was)
        doubtful_gone |= pd.Index(rest_was).isin(rest_now[by_rest < 0])
        for found in (by_rest, _sole_matches(was, now)):  # the same but for this cell; or alone in having it
            at = np.flatnonzero(found >= 0)
            pairs = pd.unique(np.append(pairs, found[at] * len(come) + at))
    source, target = np.divmod(pairs, len(come))
    alike = np.zeros(len(pairs), dtype=np.int32)
    for number, pair in enumerate(columns):
        was, now = _hashes(pair, number)
        alike += was[gone[source]] == now[come[target]]
    source, target = source[2 * alike >= len(columns)], target[2 * alike >= len(columns)]
    sole = (np.bincount(source)[source] == 1) & (np.bincount(target)[target] == 1)
    sure = sole & ~doubtful_gone[source] & ~doubtful_come[target]
    origins[come[target[sure]]] = gone[source[sure]]
