"""Making a table what its options say: renamed, computed, captioned and filtered."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from neuropro.errors import UserError
from neuropro.formula import Caption, FormulaError
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.formulas import evaluated, in_order, kinds_of, parsed, passing
from neuropro.tables.primitives import Change, Edit, exclude_rows, include_rows, put, splice, together
from neuropro.tables.table import Table, gaps, kind_of

Item = TypeVar("Item")


def recomputed(table: Table, editing: str | None = None) -> Change:
    """With every computed column up to date. An error in the formula that is being edited keeps its place."""
    formulas, undos = table.options.compute, []
    for name in in_order(formulas, table.frame.columns) if formulas else ():
        try:
            values = evaluated(parsed(formulas[name], kinds_of(table.frame)), table.frame)
        except FormulaError as error:
            if name == editing:
                raise
            raise UserError(tr("{name} cannot be computed. {cause}").format(name=name, cause=error)) from error
        table, undo = _updated(table, name, values)
        undos.append(undo)
    return Change(table, partial(together, edits=undos[::-1]))


def filtered(table: Table, editing: bool = False) -> Change:
    """With the rows that do not meet the filter set aside, in a table that has none set aside yet."""
    if not table.options.where:
        return together(table, [])
    try:
        return exclude_rows(table, np.flatnonzero(~passing(table.frame, table.options.where)))
    except FormulaError as error:
        if editing:
            raise
        raise UserError(tr("The filter cannot be applied. {cause}").format(cause=error)) from error


def over_all_rows(table: Table, edits: list[Edit]) -> Change:
    """Change whole columns, with the rows that the filter sets aside, and bring all that follows up to date."""
    return together(table, [include_rows, *edits, recomputed, filtered])


def unmet_rows(table: Table) -> int:
    """How many rows have been typed in, or edited, against the filter. They stay until it is applied again."""
    try:
        return int(np.count_nonzero(~passing(table.frame, table.options.where))) if table.options.where else 0
    except FormulaError:  # applying it will name the cause
        return len(table.frame)


def renamed(table: Table, names: Mapping[str, str]) -> Table:
    """A file's columns under the names that the user has given them."""
    present = by_spelling(names, table.frame.columns)
    others = {fold(name) for name in table.frame.columns if name not in present}
    present = {old: new for old, new in present.items() if fold(new) not in others}
    if len({fold(new) for new in present.values()}) < len(present):
        raise UserError(tr("The reading option {name} cannot be {value}.").format(name="rename", value=dict(names)))
    captions = {present.get(name, name): caption for name, caption in table.captions.items()}
    return replace(table, frame=table.frame.rename(columns=present), captions=captions) if present else table


def derived(table: Table) -> Table:
    """A table that has just been read, with the computed columns, captions and filter of its options."""
    options, notes, before = table.options, list(table.notes), table.frame
    spellings = {fold(name): name for name in before.columns}
    formulas = {spellings.get(fold(name), " ".join(name.split())): text for name, text in options.compute.items()}
    blank = {name: gaps("number", len(before)).array for name in formulas if name not in before}
    table = replace(table, options=replace(options, compute=formulas))
    table = recomputed(splice(table, before.shape[1], 0, blank).table).table if formulas else table
    for name in formulas:
        if name in before and not _nearly_equal(before[name], table.frame[name]):
            notes.append(tr("The file's column {name} is replaced by the computed one.").format(name=name))
        if undefined := int(table.frame[name].isna().sum()):
            note = tr("{name} cannot be computed in some rows, which have gaps: {count}.")
            notes.append(note.format(name=name, count=undefined))
    names = set(map(fold, table.frame.columns))
    note = tr("A label or a unit is given for {name}, but there is no such column.")
    described = {*options.labels, *options.units, *options.codes}
    notes += [note.format(name=name) for name in sorted(described) if fold(name) not in names]
    table = filtered(replace(table, captions=_captions(table))).table
    if table.excluded:
        note = tr("Rows that do not meet {where} are left out: {count}.")
        notes.append(note.format(where=options.where, count=len(table.excluded.frame)))
    return replace(table, notes=tuple(notes))


def by_spelling(items: Mapping[str, Item], names: Iterable[str]) -> dict[str, Item]:
    """Those that belong to one of the columns, under the table's own spelling of its name."""
    spellings = {fold(name): name for name in names}
    return {spellings[fold(name)]: item for name, item in items.items() if fold(name) in spellings}


def _captions(table: Table) -> dict[str, Caption]:
    """What the user has said of a column overrules what its file says."""
    options, names, captions = table.options, table.frame.columns, dict(table.captions)
    codes = {name: tuple(meanings.items()) for name, meanings in options.codes.items()}
    chosen: dict[str, Mapping[str, Any]] = {"label": options.labels, "unit": options.units, "codes": codes}
    for part, values in chosen.items():
        for name, value in by_spelling(values, names).items():
            captions[name] = replace(captions.get(name, Caption()), **{part: value})
    return {name: caption for name, caption in captions.items() if caption != Caption()}


def _nearly_equal(written: pd.Series, computed: pd.Series) -> bool:
    if kind_of(written) == kind_of(computed) == "number":
        return bool(np.allclose(written, computed, equal_nan=True))
    return written.equals(computed)


def _updated(table: Table, name: str, values: Any) -> Change:
    """Only the cells that differ are changed, so that undo holds little."""
    at, old, new = list(table.frame.columns).index(name), table.frame[name], pd.Series(values, table.frame.index)
    if kind_of(old) != kind_of(new):
        return splice(table, at, 1, {name: values})
    rows = np.flatnonzero((old != new) & (old.notna() | new.notna()))
    return put(table, rows, at, new.array[rows]) if len(rows) else together(table, [])
