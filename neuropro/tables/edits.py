"""Changes to a table. Rows and columns are given by position, from 0.

Each edit returns `Change(table, undo)`. `undo(table)` is itself an edit, whose own `undo` is the redo; it holds only
what was changed.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.cells import labels, quoted, tidy
from neuropro.tables.columns import converted, entered, mended
from neuropro.tables.numbers import Numerals, is_number
from neuropro.tables.options import Kind, ReadOptions
from neuropro.tables.table import Table, distinct_names, frame_of, gaps, identities, kind_of


class Change(NamedTuple):
    table: Table
    undo: "Edit"


Edit = Callable[[Table], Change]
Positions = Sequence[int] | np.ndarray


def empty_table(rows: int = 10, columns: int = 3, name: str = "") -> Table:
    """A table to type into. A column with no values takes the type of whatever is typed first."""
    names = distinct_names([""] * columns)
    return Table(frame_of({name: gaps("number", rows) for name in names}, pd.RangeIndex(rows)), name)


def set_cell(table: Table, row: int, column: int, text: str) -> Change:
    return paste(table, row, column, [[text]])


def paste(table: Table, row: int, column: int, block: Sequence[Sequence[str]]) -> Change:
    """Enter rows of typed text from a cell on, adding the rows and columns that they need."""
    height, width = table.frame.shape
    wide = max(map(len, block), default=0)
    edits: list[Edit] = []
    if row + len(block) > height:
        edits.append(partial(add_rows, count=row + len(block) - height))
    edits += [add_column] * (column + wide - width)
    rows = np.arange(row, row + len(block))
    for offset in range(wide):
        texts = [cells[offset] if offset < len(cells) else "" for cells in block]
        edits.append(partial(_enter, rows=rows, column=column + offset, texts=texts))
    return together(table, edits)


def paste_rows(table: Table, row: int, block: Sequence[Sequence[str]]) -> Change:
    """Insert rows of typed text before a row. A first row that repeats the table's names is left out."""
    if block and [fold(cell) for cell in block[0]] == [fold(name) for name in table.frame.columns]:
        block = block[1:]
    return together(
        table, [partial(add_rows, at=row, count=len(block)), partial(paste, row=row, column=0, block=block)]
    )


def clear_cells(table: Table, rows: Positions, columns: Positions) -> Change:
    at = np.asarray(rows, dtype=np.intp)
    edits: list[Edit] = [
        partial(_put, rows=at, column=column, values=gaps(kind_of(table.frame.iloc[:, column]), len(at)).array)
        for column in columns
    ]
    return together(table, edits + _settling(table, at, columns))


def replace_value(table: Table, column: int, old: str, new: str) -> Change:
    """Put typed text into every cell of a column that holds just `old`, in any letter case. Empty text is a gap."""
    cells = table.frame.iloc[:, column]
    if not len(rows := rows_holding(cells, old)):
        raise UserError(tr("No cell of {name} holds “{text}”.").format(name=cells.name, text=quoted(old)))
    edits: list[Edit] = [partial(_enter, rows=rows, column=column, texts=[new] * len(rows))]
    # A code for "unknown" or a word will come again in the next file. One number for another is a single correction.
    if old.strip() and not (new.strip() and is_number(tidy(old))):
        known, name = table.options.replace, str(cells.name)
        options = replace(table.options, replace={**known, name: {**known.get(name, {}), old: new}})
        edits.append(partial(_read_with, options=options))
    return together(table, edits)


def replaced(table: Table, replacements: Mapping[str, Mapping[str, str]]) -> Table:
    """With those of the replacements that apply to it, and a note on each."""
    places = {fold(name): at for at, name in enumerate(table.frame.columns)}
    for name, pairs in replacements.items():
        for old, new in pairs.items() if fold(name) in places else ():
            if len(rows := rows_holding(table.frame.iloc[:, places[fold(name)]], old)):
                note = tr("In {name}, “{text}” in row {row} is read as a gap. Such cells: {count}.")
                if new:
                    note = tr("In {name}, “{text}” is read as “{new}”. Such cells: {count}.")
                notes = (*table.notes, note.format(name=name, text=old, row=rows[0] + 1, new=new, count=len(rows)))
                left_out = tuple(dict.fromkeys((*table.left_out, "cells")))
                table = _enter(table, rows, places[fold(name)], [new] * len(rows)).table
                table = replace(table, notes=notes, left_out=left_out)
    return table


def rows_holding(column: pd.Series, text: str) -> np.ndarray:
    """The positions of the cells whose whole value this is."""
    if not text.strip():
        return np.flatnonzero(column.isna())
    return np.flatnonzero(_matches(column, text, operator.eq))


def add_rows(table: Table, at: int | None = None, count: int = 1) -> Change:
    """Insert empty rows before the row `at`, or at the end."""
    at = len(table.frame) if at is None else at
    ids = identities(np.arange(table.next_id, table.next_id + count))
    return _insert_rows(table, np.arange(at, at + count), table.frame.iloc[:0].reindex(ids))


def delete_rows(table: Table, rows: Positions) -> Change:
    at = np.asarray(rows, dtype=np.intp)
    return together(table, [partial(_remove_rows, at=at), *_settling(table, at, range(table.frame.shape[1]))])


def add_column(table: Table, name: str = "", kind: Kind = "number", at: int | None = None) -> Change:
    """Insert an empty column before the column `at`, or at the end. Without a name it is given one."""
    names = list(table.frame.columns)
    name = _checked_name(name, names) if name.strip() else distinct_names([*names, ""])[-1]
    at = len(names) if at is None else at
    return _splice(table, at, 0, {name: gaps(kind, len(table.frame)).array})


def delete_columns(table: Table, columns: Positions) -> Change:
    return together(table, [partial(_splice, at=at, count=1, columns={}) for at in sorted(set(columns), reverse=True)])


def rename_column(table: Table, column: int, name: str) -> Change:
    names = list(table.frame.columns)
    old = names.pop(column)
    frame = table.frame.rename(columns={old: _checked_name(name, names)})
    return Change(replace(table, frame=frame), partial(rename_column, column=column, name=old))


def retype_column(table: Table, column: int, kind: Kind, discard: bool = False) -> Change:
    """A value that the new type cannot hold is refused by name; with `discard` it becomes a gap."""
    old = table.frame.iloc[:, column]
    return _splice(table, column, 1, {str(old.name): converted(old, kind, table.options, discard).array})


def sort_rows(table: Table, column: int, descending: bool = False) -> Change:
    """Equal cells keep their order, and gaps go last."""
    values = table.frame.iloc[:, column]
    if kind_of(values) == "text":
        codes, texts = values.factorize()
        ranks = pd.factorize(pd.Series(texts).str.casefold().str.replace("ё", "е"), sort=True)[0]
        values = pd.Series(np.append(ranks, np.nan)[codes])
    order = values.reset_index(drop=True).sort_values(ascending=not descending, kind="stable").index
    return _reorder(table, order.to_numpy(np.int32))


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


def together(table: Table, edits: Sequence[Edit]) -> Change:
    """Several edits as one step."""
    undos = []
    for edit in edits:
        table, undo = edit(table)
        undos.append(undo)
    return Change(table, partial(together, edits=undos[::-1]))


def _matches(column: pd.Series, text: str, fits: Callable[[str, str], bool] = operator.contains) -> np.ndarray:
    wanted, kind = fold(text), kind_of(column)
    if kind == "number":
        return column.to_numpy() == Numerals([tidy(text)]).typed_values()[0]
    if not wanted or (kind == "date" and wanted.strip("0123456789-:.")):
        return np.zeros(len(column), dtype=bool)
    codes, values = column.factorize()
    return np.array([*(fits(fold(value), wanted) for value in labels(pd.Series(values))), False])[codes]


def _enter(table: Table, rows: np.ndarray, column: int, texts: list[str]) -> Change:
    old = table.frame.iloc[:, column]
    values = entered(old, rows, texts, table.options)
    edits: list[Edit] = [partial(_put, rows=rows, column=column, values=values.array)]
    if kind_of(values) != kind_of(old):
        blank = gaps(kind_of(values), len(old)).array
        edits.insert(0, partial(_splice, at=column, count=1, columns={old.name: blank}))
    return together(table, edits + _settling(table, rows, [column]))


def _read_with(table: Table, options: ReadOptions) -> Change:
    return Change(replace(table, options=options), partial(_read_with, options=table.options))


def _settling(table: Table, rows: np.ndarray, columns: Positions) -> list[Edit]:
    """Correcting or deleting the last stray word gives a column its numbers back."""
    return [partial(_settle, column=column, before=table.frame.iloc[:, column], rows=rows) for column in columns]


def _settle(table: Table, column: int, before: pd.Series, rows: np.ndarray) -> Change:
    numbers = mended(table.frame.iloc[:, column], before, rows)
    return together(table, []) if numbers is None else _splice(table, column, 1, {str(before.name): numbers})


def _put(table: Table, rows: np.ndarray, column: int, values: Any) -> Change:
    old = table.frame.iloc[:, column]
    cells = old.array.copy()
    cells[rows] = values
    changed = _splice(table, column, 1, {str(old.name): cells}).table
    return Change(changed, partial(_put, rows=rows, column=column, values=old.array[rows]))


def _splice(table: Table, at: int, count: int, columns: dict[Any, Any]) -> Change:
    old: list[tuple[Any, Any]] = [(name, column.array) for name, column in table.frame.items()]
    frame = frame_of(dict([*old[:at], *columns.items(), *old[at + count :]]), table.frame.index)
    undo = partial(_splice, at=at, count=len(columns), columns=dict(old[at : at + count]))
    return Change(replace(table, frame=frame), undo)


def _insert_rows(table: Table, at: np.ndarray, rows: pd.DataFrame) -> Change:
    """`at` holds the positions that the rows will have, in rising order."""
    before = at - np.arange(len(at))
    if len(at) and before[0] == before[-1]:
        before = before[0]  # numpy inserts at one place far more quickly
    columns = {
        name: pd.Series(np.insert(np.asarray(column), before, np.asarray(rows[name])), dtype=column.dtype, copy=False)
        for name, column in table.frame.items()
    }
    frame = frame_of(columns, identities(np.insert(table.frame.index.to_numpy(), before, rows.index.to_numpy())))
    return Change(replace(table, frame=frame), partial(_remove_rows, at=at))


def _remove_rows(table: Table, at: np.ndarray) -> Change:
    doomed = np.zeros(len(table.frame), dtype=bool)
    doomed[at] = True
    at = np.flatnonzero(doomed)
    return Change(
        replace(table, frame=_taken(table.frame, ~doomed)), partial(_insert_rows, at=at, rows=_taken(table.frame, at))
    )


def _reorder(table: Table, order: np.ndarray) -> Change:
    back = np.empty_like(order)
    back[order] = np.arange(len(order))
    return Change(replace(table, frame=_taken(table.frame, order.astype(np.intp))), partial(_reorder, order=back))


def _taken(frame: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    return frame_of({name: column.array[rows] for name, column in frame.items()}, identities(frame.index[rows]))


def _checked_name(name: str, others: list[str]) -> str:
    name = " ".join(name.split())
    if not name:
        raise UserError(tr("A column needs a name."))
    if fold(name) in map(fold, others):
        raise UserError(tr("There is already a column named {name}.").format(name=name))
    return name
