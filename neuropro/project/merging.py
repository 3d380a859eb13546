"""Joining the work of two writers who opened the same project file."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from neuropro.project import codec
from neuropro.project.contents import Contents, Step, free_name


def merged(base: Contents, ours: Contents, theirs: Contents) -> Contents | None:
    """Both sides' changes to `base`, or None if they cannot be had together.

    They can if one side's work could have been done first and the other's after it, so the history stays true.
    """
    shared = _digest(base.history)
    if any(_digest(side.history[: len(base.history)]) != shared for side in (ours, theirs)):
        return None
    for first, second in ((ours, theirs), (theirs, ours)):
        if both := _in_turn(base, first, second, active_first=first is ours):
            return both
    return None


def _in_turn(base: Contents, first: Contents, second: Contents, active_first: bool) -> Contents | None:
    """The contents after the steps of `first` and then those of `second`; None if these depend on what those change."""
    later_steps = second.history[len(base.history) :]
    first_tables, first_networks = _changed(base.tables, first.tables), _changed(base.entries, first.entries)
    second_tables, second_networks = _changed(base.tables, second.tables), _changed(base.entries, second.entries)
    named_later = {word for step in later_steps for word in step.arguments if isinstance(word, str)}
    if first_tables & (base.tables.keys() | second_tables):
        return None
    if first_networks & base.entries.keys() & (second_networks | named_later):
        return None
    if first_networks and not _keeps_columns(base, second):
        return None
    for name in sorted(first_networks & (second_networks | named_later)):  # both made a network of this name
        new = free_name(name, {*first.entries, *second.entries, *named_later})
        first = first.with_network_renamed(name, new)
        first = replace(first, history=(*first.history, Step("rename_network", (name, new))))
    tables = _updated(first.tables, second.tables, second_tables)
    entries = _updated(first.entries, second.entries, second_networks)
    wanted = (first.active, second.active) if active_first else (second.active, first.active)
    active = next((name for name in (*wanted, *entries) if name in entries), None)
    return replace(second, tables=tables, entries=entries, active=active, history=first.history + later_steps)


def _keeps_columns(base: Contents, later: Contents) -> bool:
    return all(
        name in later.tables and set(table.frame) <= set(later.tables[name].frame)
        for name, table in base.tables.items()
    )


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> set[str]:
    """The names of what was added, removed or altered."""
    kept = old.keys() & new.keys()
    altered = {name for name in kept if old[name] is not new[name] and _digest(old[name]) != _digest(new[name])}
    return altered | (old.keys() ^ new.keys())


def _updated(old: Mapping[str, Any], new: Mapping[str, Any], changed: set[str]) -> dict[str, Any]:
    kept = {name: value for name, value in old.items() if name in new or name not in changed}
    return kept | {name: value for name, value in new.items() if name in changed}


def _digest(value: Any) -> bytes:
    """The same for two values just when the file would hold the same for them."""
    arrays: list[np.ndarray] = []
    digest = hashlib.sha256(json.dumps(codec.encode(value, arrays)).encode())
    for array in arrays:
        digest.update(array.tobytes())
    return digest.digest()
