"""What a project holds at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from neuropro.engine.network import Network
from neuropro.tables import Table


def free_name(stem: str, taken: Iterable[str]) -> str:
    """`stem` itself, or else `stem` and the least number that makes it new."""
    stem, taken = " ".join(stem.split()), set(taken)
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem} {n}") not in taken)


@dataclass(frozen=True, eq=False)
class Step:
    """One call of a `Project` method, kept so that it can be written out as a script."""

    method: str
    arguments: tuple[Any, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(name.isidentifier() and name[0] != "_" for name in (self.method, *self.options)):
            raise ValueError("a step of the history is not a plain call")


@dataclass(frozen=True, eq=False)
class Entry:
    network: Network
    table: str  # the name of the table that it learns from


@dataclass(frozen=True, eq=False)
class Contents:
    tables: Mapping[str, Table] = field(default_factory=dict)
    entries: Mapping[str, Entry] = field(default_factory=dict)
    active: str | None = None
    history: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        if self.active is not None and self.active not in self.entries:
            raise ValueError("the active network is not in the project")

    @property
    def sources(self) -> list[Path]:
        """The files that the tables were read from."""
        return [table.source for table in self.tables.values() if table.source]

    def with_network_renamed(self, old: str, new: str) -> "Contents":
        entries = {new if name == old else name: entry for name, entry in self.entries.items()}
        return replace(self, entries=entries, active=new if self.active == old else self.active)

    def with_replacements(self) -> "Contents":
        """Each network learns its table's “Replace a value” rules, so that they go wherever it goes."""
        entries = dict(self.entries)
        for name, entry in self.entries.items():
            if entry.table in self.tables:
                rules = {**entry.network.replacements, **self.tables[entry.table].options.replace}
                if rules != entry.network.replacements:
                    entries[name] = replace(entry, network=replace(entry.network, replacements=rules))
        return replace(self, entries=entries)

    def with_captions(self) -> "Contents":
        """Each network learns the labels, units and codes of its table's columns, for its plots and exports."""
        entries = dict(self.entries)
        for name, entry in self.entries.items():
            if table := self.tables.get(entry.table):
                network = entry.network
                legend = network.legend.captioned_by(table, [field.name for field in network.design.fields])
                if legend != network.legend:
                    entries[name] = replace(entry, network=replace(network, legend=legend))
        return replace(self, entries=entries)

    def without_data(self) -> "Contents":
        """Fit for sharing: no rows, no file paths, and no history, which holds typed cells."""
        entries = {name: Entry(entry.network.without_data(), "") for name, entry in self.entries.items()}
        return Contents({}, entries, self.active)
