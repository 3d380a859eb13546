"""Changes to a table. Rows and columns are given by position, from 0.

Each edit returns `Change(table, undo)`. `undo(table)` is itself an edit, whose own `undo` is the redo; it holds only
what was changed. Computed columns follow every edit. Positions count the rows that the filter keeps.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.formula import Caption
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.cells import quoted, tidy
from neuropro.tables.columns import converted, entered, mended
from neuropro.tables.derived import filtered, over_all_rows, recomputed
from neuropro.tables.finding import rows_holding
from neuropro.tables.formulas import names_in, with_name
from neuropro.tables.numbers import is_number
from neuropro.tables.options import Kind
from neuropro.tables.primitives import (
    Change,
    Edit,
    assign,
    include_rows,
    insert_rows,
    put,
    remove_rows,
    reorder,
    set_name,
    splice,
    together,
)
from neuropro.tables.table import Table, distinct_names, frame_of, gaps, identities, kind_of

Positions = Sequence[int] | np.ndarray


def empty_table(rows: int = 10, columns: int = 3, name: str = "") -> Table:
    """A table to type into. A column with no values takes the type of whatever is typed first."""
    names = distinct_names([""] * columns)
    return Table(frame_of({name: gaps("number", rows) for name in names}, pd.RangeIndex(rows)), name)


def set_cell(table: Table, row: int, column: int, text: str) -> Change:
    """As in a spreadsheet, text that begins with = is a formula: in an empty or computed column, that of the column."""
    if column < table.frame.shape[1]:
        cells = table.frame.iloc[:, column]
        free = cells.name in table.options.compute or (kind_of(cells) == "number" and _is_empty(table, str(cells.name)))
        if free and text.lstrip().startswith("="):
            return compute_column(table, str(cells.name), text)
        _check_typed(table, [column])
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
        if column + offset >= width or table.frame.columns[column + offset] not in table.options.compute:
            edits.append(partial(_enter, rows=rows, column=column + offset, texts=texts))
    return together(table, [*edits, recomputed])


def paste_rows(table: Table, row: int, block: Sequence[Sequence[str]]) -> Change:
    """Insert rows of typed text before a row. A first row that repeats the table's names is left out."""
    if block and [fold(cell) for cell in block[0]] == [fold(name) for name in table.frame.columns]:
        block = block[1:]
    return together(
        table, [partial(add_rows, at=row, count=len(block)), partial(paste, row=row, column=0, block=block)]
    )


def clear_cells(table: Table, rows: Positions, columns: Positions) -> Change:
    _check_typed(table, columns)
    at = np.asarray(rows, dtype=np.intp)
    edits: list[Edit] = [
        partial(put, rows=at, column=column, values=gaps(kind_of(table.frame.iloc[:, column]), len(at)).array)
        for column in columns
    ]
    return together(table, [*edits, *_settling(table, at, columns), recomputed])


def replace_value(table: Table, column: int, old: str, new: str) -> Change:
    """Put typed text into every cell of a column that holds just `old`, in any letter case. Empty text is a gap."""
    _check_typed(table, [column])
    cells = include_rows(table).table.frame.iloc[:, column]
    if not len(rows := rows_holding(cells, old)):
        raise UserError(tr("No cell of {name} holds “{text}”.").format(name=cells.name, text=quoted(old)))
    edits: list[Edit] = [partial(_enter, rows=rows, column=column, texts=[new] * len(rows))]
    # A code for "unknown" or a word will come again in the next file. One number for another is a single correction.
    if old.strip() and not (new.strip() and is_number(tidy(old))):
        known, name = table.options.replace, str(cells.name)
        options = replace(table.options, replace={**known, name: {**known.get(name, {}), old: new}})
        edits.append(partial(assign, options=options))
    return over_all_rows(table, edits)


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


def add_rows(table: Table, at: int | None = None, count: int = 1) -> Change:
    """Insert empty rows before the row `at`, or at the end."""
    at = len(table.frame) if at is None else at
    ids = identities(np.arange(table.next_id, table.next_id + count))
    blank = table.frame.iloc[:0].reindex(ids)
    return together(table, [partial(insert_rows, at=np.arange(at, at + count), rows=blank), recomputed])


def delete_rows(table: Table, rows: Positions) -> Change:
    at = np.asarray(rows, dtype=np.intp)
    return together(table, [partial(remove_rows, at=at), *_settling(table, at, range(table.frame.shape[1]))])


def add_column(table: Table, name: str = "", kind: Kind = "number", at: int | None = None) -> Change:
    """Insert an empty column before the column `at`, or at the end. Without a name it is given one."""
    names = list(table.frame.columns)
    name = _checked_name(name, names) if name.strip() else distinct_names([*names, ""])[-1]
    at = len(names) if at is None else at
    return splice(table, at, 0, {name: gaps(kind, len(table.frame)).array})


def delete_columns(table: Table, columns: Positions) -> Change:
    """A column that a remaining formula or the filter reads is refused."""
    names, options = list(table.frame.columns), table.options
    doomed = {names[at] for at in columns}
    readers = {name: text for name, text in options.compute.items() if name not in doomed}
    for reader, text in [*readers.items(), ("", options.where)]:
        if needed := [name for name in names_in(text, names) if name in doomed]:
            message = tr("The filter uses {name}. Change the filter first.")
            if reader:
                message = tr("{reader} is computed from {name}. Change its formula, or keep only its values, first.")
            raise UserError(message.format(name=needed[0], reader=reader))
    edits: list[Edit] = [partial(splice, at=at, count=1, columns={}) for at in sorted(set(columns), reverse=True)]
    return over_all_rows(table, [_following(table, dict.fromkeys(doomed)), *edits])


def rename_column(table: Table, column: int, name: str) -> Change:
    """Formulas follow, and the column keeps the new name when its file is read again."""
    names = list(table.frame.columns)
    old, options = names[column], table.options
    new = _checked_name(name, names[:column] + names[column + 1 :])
    formulas = {key: with_name(text, names, old, new) for key, text in options.compute.items()}
    options = replace(options, compute=formulas, where=with_name(options.where, names, old, new))
    if table.source and old not in options.compute:
        in_file = next((key for key, given in options.rename.items() if given == old), None)
        renames = {old: new, **options.rename} if in_file is None else {**options.rename, in_file: new}
        options = replace(options, rename={key: given for key, given in renames.items() if key != given})
    return together(
        table, [_following(replace(table, options=options), {old: new}), partial(set_name, old=old, new=new)]
    )


def retype_column(table: Table, column: int, kind: Kind, discard: bool = False) -> Change:
    """A value that the new type cannot hold is refused by name; with `discard` it becomes a gap.

    Labels that have codes, as from SPSS, turn into those codes.
    """
    _check_typed(table, [column])
    old = include_rows(table).table.frame.iloc[:, column]
    if kind == "number" and kind_of(old) == "text" and old.name in table.captions:
        old = old.replace({meaning: code for code, meaning in table.captions[str(old.name)].codes})
    values = converted(old, kind, table.options, discard).array
    return over_all_rows(table, [partial(splice, at=column, count=1, columns={str(old.name): values})])


def compute_column(table: Table, name: str, text: str) -> Change:
    """Add a column that a formula fills, or give an empty or computed one its formula.

    With no formula, a computed column keeps its values and is an ordinary one.
    """
    names = list(table.frame.columns)
    known = next((other for other in names if fold(other) == fold(name)), None)
    if known is None or not (known in table.options.compute or _is_empty(table, known)):
        known = _checked_name(name, names)
    formulas = {**table.options.compute, known: text.strip().removeprefix("=").strip()}
    edits: list[Edit] = [] if known in names else [partial(add_column, name=known)]
    if text.strip():  # as it was typed, so that an error points at the right place
        as_typed = replace(table.options, compute={**formulas, known: text})
        edits += [partial(assign, options=as_typed), partial(recomputed, editing=known)]
    else:
        del formulas[known]
    return over_all_rows(table, [*edits, partial(assign, options=replace(table.options, compute=formulas))])


def filter_rows(table: Table, where: str) -> Change:
    """Keep the rows that meet a condition, and set the others aside. With no condition, all come back."""
    options = replace(table.options, where=where.rstrip())
    return together(
        table, [include_rows, partial(assign, options=options), recomputed, partial(filtered, editing=True)]
    )


def describe_column(
    table: Table, column: int, label: str = "", unit: str = "", codes: Mapping[str, str] | None = None
) -> Change:
    """Give a column its name in full words, its unit, and the meanings of its codes."""
    name, options = str(table.frame.columns[column]), table.options
    meanings = {tidy(code): tidy(meaning) for code, meaning in (codes or {}).items() if tidy(code) and tidy(meaning)}
    caption = Caption(tidy(label), tidy(unit), tuple(meanings.items()))
    captions = {key: known for key, known in {**table.captions, name: caption}.items() if known != Caption()}
    options = replace(
        options,
        labels={**options.labels, name: caption.label},
        units={**options.units, name: caption.unit},
        codes={**options.codes, name: meanings},
    )
    return assign(table, options=options, captions=captions)


def sort_rows(table: Table, column: int, descending: bool = False) -> Change:
    """Equal cells keep their order, and gaps go last."""
    values = table.frame.iloc[:, column]
    if kind_of(values) == "text":
        codes, texts = values.factorize()
        ranks = pd.factorize(pd.Series(texts).str.casefold().str.replace("ё", "е"), sort=True)[0]
        values = pd.Series(np.append(ranks, np.nan)[codes])
    order = values.reset_index(drop=True).sort_values(ascending=not descending, kind="stable").index
    return reorder(table, order.to_numpy(np.int32))


def _enter(table: Table, rows: np.ndarray, column: int, texts: list[str]) -> Change:
    old = table.frame.iloc[:, column]
    values = entered(old, rows, texts, table.options)
    edits: list[Edit] = [partial(put, rows=rows, column=column, values=values.array)]
    if kind_of(values) != kind_of(old) and not _is_empty(table, str(old.name)):  # its numbers are all set aside
        values = converted(values.rename(str(old.name)), kind_of(old), table.options)
    if kind_of(values) != kind_of(old):
        blank = gaps(kind_of(values), len(old)).array
        edits.insert(0, partial(splice, at=column, count=1, columns={old.name: blank}))
    return together(table, edits + _settling(table, rows, [column]))


def _settling(table: Table, rows: np.ndarray, columns: Positions) -> list[Edit]:
    """Correcting or deleting the last stray word gives a column its numbers back."""
    return [partial(_settle, column=column, before=table.frame.iloc[:, column], rows=rows) for column in columns]


def _settle(table: Table, column: int, before: pd.Series, rows: np.ndarray) -> Change:
    typed = table.excluded is None and before.name not in table.options.compute  # rows set aside may hold more words
    numbers = mended(table.frame.iloc[:, column], before, rows) if typed else None
    return together(table, []) if numbers is None else splice(table, column, 1, {str(before.name): numbers})


def _following(table: Table, names: Mapping[str, str | None]) -> Edit:
    """Move all that the table knows of some columns to their new names; with None for a name, forget it."""
    new_names = {fold(old): new for old, new in names.items()}

    def moved(items: Mapping[str, Any]) -> dict[str, Any]:
        return {new: item for name, item in items.items() if (new := new_names.get(fold(name), name)) is not None}

    # Rules for a deleted column stay, since reading its file again brings the column back.
    parts = ("compute", "labels", "units", "codes", *(("replace",) if all(names.values()) else ()))
    changed: dict[str, Any] = {part: moved(getattr(table.options, part)) for part in parts}
    return partial(assign, options=replace(table.options, **changed), captions=moved(table.captions))


def _is_empty(table: Table, name: str) -> bool:
    frames = [table.frame, *([table.excluded.frame] if table.excluded else [])]
    return not any(name in frame and frame[name].notna().any() for frame in frames)


def _check_typed(table: Table, columns: Positions) -> None:
    names = [table.frame.columns[at] for at in columns]
    if names and all(name in table.options.compute for name in names):
        message = tr("{name} is computed. Change its formula, or keep only its values to edit them.")
        raise UserError(message.format(name=names[0]))


def _checked_name(name: str, others: list[str]) -> str:
    name = " ".join(name.split())
    if not name:
        raise UserError(tr("A column needs a name."))
    if fold(name) in map(fold, others):
        raise UserError(tr("There is already a column named {name}.").format(name=name))
    return name
