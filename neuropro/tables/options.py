"""The choices that reading works out, and that the user may make instead."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["number", "text", "date"]
KINDS: tuple[Kind, ...] = ("number", "text", "date")

Progress = Callable[[float], object]


@dataclass(frozen=True)
class ReadOptions:
    """None, or nothing, means "work it out". `dataclasses.asdict` gives JSON, and `ReadOptions(**json)` reads it."""

    encoding: str | None = None
    separator: str | None = None
    """One character. A space stands for any run of spaces and tabs."""
    decimal: str | None = None
    header: int | None = None
    """The row that holds the names, counted from 1 as in a spreadsheet, or 0 if no row does."""
    sheet: str | None = None
    types: Mapping[str, Kind] = field(default_factory=dict)
    day_first: bool | None = None
    """Whether 01/02/2024 is the first of February."""
