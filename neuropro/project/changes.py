"""One step of undo or redo. Applying it gives its own inverse."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from neuropro.project.contents import Contents
from neuropro.tables import Table, edits

TableChange = Table | edits.Edit | None  # another table, an edit of the present one, or its removal


@dataclass(frozen=True, eq=False)
class Change:
    """Networks are small and are kept whole. Of tables only what differs is kept."""

    title: str  # a phrase
    contents: Contents  # its tables are ignored
    tables: Mapping[str, TableChange] = field(default_factory=dict)

    def applied(self, contents: Contents) -> tuple[Contents, "Change"]:
        """The contents after this change, and the change that leads back."""
        present = dict(contents.tables)
        back: dict[str, TableChange] = {}
        for name, table in self.tables.items():
            back[name] = present.get(name)
            if callable(table):
                present[name], back[name] = table(present[name])
            elif table is None:
                del present[name]
            else:
                # Identities that an undone reload gave out stay used.
                present[name] = replace(table, next_id=max(table.next_id, present.get(name, table).next_id))
        return replace(self.contents, tables=present), Change(self.title, replace(contents, tables={}), back)
