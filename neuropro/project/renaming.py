"""A column that is renamed takes with it whatever knows it by name."""

from collections.abc import Mapping
from dataclasses import replace

from neuropro.engine.adjusting import rename_field
from neuropro.engine.fields import find_column
from neuropro.project.contents import Contents, Entry
from neuropro.tables import edits


def following_rename(
    contents: Contents, table: str, old: str, new: str
) -> tuple[dict[str, edits.Change], Mapping[str, Entry]]:
    """The same renaming in the tables that are matched with `table` by that column, and the networks of them all."""
    linked = _linked_tables(contents, table, old)
    changes = {}
    for name in sorted(linked - {table}):
        frame = contents.tables[name].frame
        position = list(frame.columns).index(find_column(frame, old) or old)
        changes[name] = edits.rename_column(contents.tables[name], position, new)
    entries = {}
    for name, entry in contents.entries.items():
        if entry.table in linked:
            spelling = find_column(contents.tables[entry.table].frame, old) or old
            network = rename_field(entry.network, spelling, new)
            rules = {new if field == spelling else field: pairs for field, pairs in network.replacements.items()}
            entry = replace(
                entry, network=replace(network, replacements=rules, legend=network.legend.renamed(spelling, new))
            )
        entries[name] = entry
    return changes, entries


def _linked_tables(contents: Contents, table: str, column: str) -> set[str]:
    """A network's table and its hold-out table must go on calling a column by one name."""
    holders = {name for name, other in contents.tables.items() if find_column(other.frame, column)}
    pairs = [{entry.table, entry.network.design.rows.holdout_table or ""} for entry in contents.entries.values()]
    linked = {table}
    while more := [pair for pair in pairs if pair <= holders and pair & linked and not pair <= linked]:
        linked = linked.union(*more)
    return linked
