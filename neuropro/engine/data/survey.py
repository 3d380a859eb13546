"""What a column holds, and whether that alone makes it unfit to be an input."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.data.names import Hint, hint
from neuropro.engine.design import Field
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import fold, kind_of, label, stray_cells

MANY_STATES = 100
LEAST_ROWS_OF_STATE = 3  # for it to be learned on its own, among so many
LEVEL = "(t=now)"  # ends the name of the field in which a table of changes keeps the series itself
_VARIABLES = frozenset("xyztabху")  # as in a table of a function, where the argument does run 0, 1, 2…
_LABEL = re.compile(r"[^\W\d]{1,3}-?\d+|\d+ ?[^\W\d]|\d+[-/]\w{1,4}")
_SERIAL_NAME = re.compile(r"(?i:(.*[\W_])?(id|no|nr|№|number|index|row|код|номер|п/?п)\.?)|.*[a-z]I[dD]")


@dataclass(frozen=True)
class Survey:
    """What a column holds."""

    name: str
    kind: str  # number, text or date
    rows: int
    gaps: int
    distinct: int
    low: float = np.nan
    high: float = np.nan
    states: tuple[str, ...] = ()  # unless there are many
    reason: str = ""  # why it starts unused
    stray: int | None = None  # the position of the first cell that keeps a column of amounts from being numbers

    def field(self, *, output: bool = False) -> Field:
        return Field(self.name, qualitative=self.kind != "number" or (output and self.distinct == 2))


def not_a_number(column: pd.Series, position: int) -> str:
    message = tr("Field “{name}”, row {row}: “{text}” is not a number. Correct the cell or clear it.")
    cell = column.iloc[position]
    if (count := int((column == cell).sum())) > 1:
        message = tr("Field “{name}”, row {row}: “{text}” is not a number. Such cells: {count}. Replace them.")
    return message.format(name=column.name, row=position + 1, text=" ".join(label(cell).split())[:40], count=count)


class StrayCell(UserError):
    """A cell among numbers that is none. Whoever shows this can offer to replace every such cell."""

    field = text = ""

    @classmethod
    def at(cls, column: pd.Series, position: int) -> "StrayCell":
        stray = cls(not_a_number(column, position))
        stray.field, stray.text = str(column.name), label(column.iloc[position])
        return stray

    @property
    def number(self) -> str:
        """The number that the cell holds, as <0.5 holds 0.5; empty if it holds none, or several."""
        numbers = re.findall(r"-?\d+(?:[.,]\d+)?", self.text)
        return numbers[0] if len(numbers) == 1 else ""


def in_order(states: Iterable[str]) -> tuple[str, ...]:
    """Numbers by size, then words alphabetically."""

    def key(state: str) -> tuple[float, str]:
        return float(state) if re.fullmatch(r"-?\d+(\.\d+)?", state) else np.inf, fold(state)

    return tuple(sorted(states, key=key))


def _are_labels(name: str, texts: Iterable[str]) -> bool:
    """Among amounts, 207a or 15/2 is a slip; among patients or sites, it is one more of them."""
    return hint(name) not in (Hint.NONE, Hint.TIME, Hint.QUANTITY) and all(map(_LABEL.fullmatch, texts))


def survey(column: pd.Series) -> Survey:
    name, kind, known = str(column.name), kind_of(column), int(column.count())
    # A long column of measurements shows in its first rows that it is one, which saves hashing all of it.
    head = column.iloc[:5000].dropna().unique()
    measured = kind == "number" and len(head) > 1000 and bool(np.any(head % 1))
    values = head if measured else column.dropna().unique()
    states: tuple[str, ...] = ()
    if len(values) <= 3 * MANY_STATES:
        states = in_order({fold(text): text for text in map(label, values[::-1])}.values())
    distinct = len(states) or len(values)
    if (strays := stray_cells(column)) and not _are_labels(name, [text for _, text in strays]):
        return Survey(name, kind, len(column), len(column) - known, distinct, states=states, stray=strays[0][0])
    reason = ""
    if distinct < 2:
        reason = tr("it has only one value") if distinct else tr("it is empty")
    elif name.endswith(LEVEL):
        reason = tr("it is only kept for plotting the series")
    elif kind == "date":
        reason = tr("it holds dates")
    elif kind == "text" and ((distinct > 0.8 * known and known > 4) or (distinct > 0.5 * known and distinct > 20)):
        reason = tr("it names the rows")
    elif kind == "text" and distinct > MANY_STATES:
        reason = tr("it has too many states")
    elif kind == "number" and len(values) == known and _numbers_rows(name, np.asarray(values)):
        reason = tr("it numbers the rows")
    low, high = (float(column.min()), float(column.max())) if kind == "number" else (np.nan, np.nan)
    return Survey(name, kind, len(column), len(column) - known, distinct, low, high, states, reason)


def _numbers_rows(name: str, values: np.ndarray) -> bool:
    """Whether whole numbers that never repeat are named or spaced like serial numbers."""
    if np.any(values % 1) or name.casefold() in _VARIABLES:
        return False
    steps = np.diff(np.sort(values))
    even = np.mean(steps == steps.min()) >= 0.8 and len(values) >= (10 if steps.min() == 1 else 25)
    return bool(even or _SERIAL_NAME.fullmatch(name))
