"""The choices that reading works out, and that the user may make instead."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from neuropro.errors import UserError
from neuropro.language import tr

Kind = Literal["number", "text", "date"]
KINDS: tuple[Kind, ...] = ("number", "text", "date")

FIXED = "fixed"

Progress = Callable[[float], object]


def unwatched(fraction: float) -> None:
    """The progress callback for when nobody is looking."""


@dataclass(frozen=True)
class ReadOptions:
    """None, or nothing, means "work it out". `dataclasses.asdict` gives JSON, and `ReadOptions(**json)` reads it."""

    encoding: str | None = None
    separator: str | None = None
    """One character. A space stands for any run of spaces and tabs, and `FIXED` for aligned columns."""
    decimal: str | None = None
    header: int | None = None
    """The row that holds the names, counted from 1 as in a spreadsheet, or 0 if no row does."""
    sheet: str | None = None
    types: Mapping[str, Kind] = field(default_factory=dict)
    day_first: bool | None = None
    """Whether 01/02/2024 is the first of February."""
    replace: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a column's name, what to read in place of certain cells; empty text makes them gaps."""
    member: str | None = None
    """Which file of an archive to read."""
    transpose: bool = False
    """Each row of the file is a column of the table."""
    skip_hidden: bool = False
    """Leave out the rows that are hidden in a sheet, as by a filter."""
    rename: Mapping[str, str] = field(default_factory=dict)
    """New names for the file's columns. `types` uses the file's names, and every other option the new ones."""
    compute: Mapping[str, str] = field(default_factory=dict)
    """Further columns, each with its formula."""
    where: str = ""
    """A condition. The rows that do not meet it are set aside."""
    labels: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    codes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a column's name, what each of its codes means."""

    def __post_init__(self) -> None:
        allowed = {
            "encoding": self.encoding is None or is_encoding(self.encoding),
            "separator": self.separator in (None, FIXED) or _is_separator(self.separator),
            "decimal": self.decimal in (None, ".", ","),
            "header": self.header is None or (type(self.header) is int and self.header >= 0),
            "sheet": isinstance(self.sheet, str | None),
            "types": isinstance(self.types, Mapping) and all(kind in KINDS for kind in self.types.values()),
            "day_first": isinstance(self.day_first, bool | None),
            "replace": isinstance(self.replace, Mapping) and all(map(_maps_text, self.replace.values())),
            "member": isinstance(self.member, str | None),
            "transpose": isinstance(self.transpose, bool),
            "skip_hidden": isinstance(self.skip_hidden, bool),
            "rename": _maps_text(self.rename) and all(map(str.strip, self.rename.values())),
            "compute": _maps_text(self.compute) and all(map(str.strip, self.compute)),
            "where": isinstance(self.where, str),
            "labels": _maps_text(self.labels),
            "units": _maps_text(self.units),
            "codes": isinstance(self.codes, Mapping) and all(map(_maps_text, self.codes.values())),
        }
        for name, fine in allowed.items():
            if not fine:
                message = tr("The reading option {name} cannot be {value}.")
                raise UserError(message.format(name=name, value=repr(getattr(self, name))))


def is_encoding(name: str) -> bool:
    try:
        "a".encode(name).decode(name, "replace")
    except (LookupError, TypeError, ValueError):
        return False
    return True


def _maps_text(pairs: object) -> bool:
    return isinstance(pairs, Mapping) and all(isinstance(text, str) for pair in pairs.items() for text in pair)


def _is_separator(text: str) -> bool:
    return isinstance(text, str) and len(text) == 1 and text.isascii() and text not in '"\r\n\0'


AUTOMATIC = ReadOptions()
