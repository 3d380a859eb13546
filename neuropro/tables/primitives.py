"""The smallest changes to a table, of which every edit is made. Each returns its own exact inverse."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from neuropro.tables.table import Excluded, Table, frame_of, gaps, identities, kind_of


class Change(NamedTuple):
    table: Table
    undo: "Edit"


Edit = Callable[[Table], Change]


def together(table: Table, edits: Sequence[Edit]) -> Change:
    """Several edits as one step."""
    undos = []
    for edit in edits:
        table, undo = edit(table)
        undos.append(undo)
    return Change(table, partial(together, edits=undos[::-1]))


def assign(table: Table, **parts: Any) -> Change:
    """Set small parts of a table, such as its options."""
    return Change(replace(table, **parts), partial(assign, **{name: getattr(table, name) for name in parts}))


def put(table: Table, rows: np.ndarray, column: int, values: Any) -> Change:
    old = table.frame.iloc[:, column]
    cells = old.array.copy()
    cells[rows] = values
    changed = splice(table, column, 1, {str(old.name): cells}).table
    return Change(changed, partial(put, rows=rows, column=column, values=old.array[rows]))


def splice(table: Table, at: int, count: int, columns: dict[Any, Any]) -> Change:
    """Put some columns in the place of others."""
    old: list[tuple[Any, Any]] = [(name, column.array) for name, column in table.frame.items()]
    frame = frame_of(dict([*old[:at], *columns.items(), *old[at + count :]]), table.frame.index)
    undo = partial(splice, at=at, count=len(columns), columns=dict(old[at : at + count]))
    return Change(replace(table, frame=frame), undo)


def set_name(table: Table, old: str, new: str) -> Change:
    excluded = table.excluded
    if excluded:
        kept = excluded.frame.drop(columns=[new] if new != old else [], errors="ignore")
        excluded = excluded._replace(frame=kept.rename(columns={old: new}))
    renamed = replace(table, frame=table.frame.rename(columns={old: new}), excluded=excluded)
    return Change(renamed, partial(set_name, old=new, new=old))


def insert_rows(table: Table, at: np.ndarray, rows: pd.DataFrame) -> Change:
    """`at` holds the positions that the rows will have, in rising order."""
    before = at - np.arange(len(at))
    if len(at) and before[0] == before[-1]:
        before = before[0]  # numpy inserts at one place far more quickly
    columns = {
        name: pd.Series(np.insert(np.asarray(column), before, np.asarray(rows[name])), dtype=column.dtype, copy=False)
        for name, column in table.frame.items()
    }
    frame = frame_of(columns, identities(np.insert(table.frame.index.to_numpy(), before, rows.index.to_numpy())))
    return Change(replace(table, frame=frame), partial(remove_rows, at=at))


def remove_rows(table: Table, at: np.ndarray) -> Change:
    doomed = np.zeros(len(table.frame), dtype=bool)
    doomed[at] = True
    at = np.flatnonzero(doomed)
    return Change(
        replace(table, frame=_taken(table.frame, ~doomed)), partial(insert_rows, at=at, rows=_taken(table.frame, at))
    )


def reorder(table: Table, order: np.ndarray) -> Change:
    back = np.empty_like(order)
    back[order] = np.arange(len(order))
    return Change(replace(table, frame=_taken(table.frame, order.astype(np.intp))), partial(reorder, order=back))


def exclude_rows(table: Table, at: np.ndarray, places: np.ndarray | None = None) -> Change:
    """Set rows aside, in a table that has none set aside."""
    if not len(at):
        return together(table, [])
    excluded = Excluded(_taken(table.frame, at), at - np.arange(len(at)) if places is None else places)
    return Change(replace(remove_rows(table, at).table, excluded=excluded), include_rows)


def include_rows(table: Table) -> Change:
    """Bring back the rows that are set aside. They have gaps in any column that was added meanwhile."""
    if table.excluded is None:
        return together(table, [])
    aside, places = table.excluded
    columns = {
        name: aside[name] if name in aside and aside[name].notna().any() else gaps(kind_of(column), len(aside))
        for name, column in table.frame.items()
    }
    at = np.minimum(places, len(table.frame)) + np.arange(len(places))
    whole = insert_rows(replace(table, excluded=None), at, frame_of(columns, aside.index)).table
    return Change(whole, partial(exclude_rows, at=at, places=places))


def _taken(frame: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    return frame_of({name: column.array[rows] for name, column in frame.items()}, identities(frame.index[rows]))
