"""Formulas over the columns of a table, as computed columns and row filters use them. A date counts in days."""

import re
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.errors import UserError
from neuropro.formula.scanning import Scanner
from neuropro.formula.texts import fold
from neuropro.language import tr
from neuropro.tables.dates import read_dates
from neuropro.tables.options import Kind
from neuropro.tables.table import FORMULAS, kind_of

Kinds = Mapping[str, Kind]
"""The type of each column, by name."""

_DATE = re.compile(r"""["'«“]([^"'»”]{6,40})["'»”]|(?<![\w.])(\d{4}-\d\d?-\d\d?|\d\d?[./]\d\d?[./]\d{4})(?![\w.])""")
_DAY_DIGITS = 8  # after the point, which tells seconds apart


def kinds_of(frame: pd.DataFrame) -> dict[str, Kind]:
    return {str(name): kind_of(column) for name, column in frame.items()}


def parsed(text: str, kinds: Kinds) -> formula.Expression:
    """Raises `FormulaError`, which points at the place."""
    texts = [name for name, kind in kinds.items() if kind == "text"]
    dated = any(kind == "date" and fold(name) in fold(text) for name, kind in kinds.items())
    try:
        return formula.parse(_DATE.sub(_in_days, text) if dated else text, kinds, texts=texts)
    except formula.FormulaError as error:
        raise formula.FormulaError(error.problem, text, error.position) from None


def evaluated(expression: formula.Expression, frame: pd.DataFrame) -> Any:
    """A column of numbers or of text, with gaps where the value is undefined."""
    columns = {name: _plain(frame[name]) for name in formula.fields_in(expression)}
    values = np.broadcast_to(formula.evaluate(expression, columns), len(frame))
    return pd.array(values, dtype="str") if values.dtype == object else values.astype(np.float64)


def passing(frame: pd.DataFrame, where: str) -> np.ndarray:
    """The rows that meet a condition. One for which it is undefined, as by a gap, does not."""
    condition = parsed(where, kinds_of(frame))
    values = evaluated(condition, frame)
    if not isinstance(values, np.ndarray) or not np.isin(values[~np.isnan(values)], (0, 1)).all():
        raise formula.FormulaError(tr("A filter is a condition, such as age >= 18."), where, len(where))
    return values == 1


def in_order(formulas: Mapping[str, str], names: Iterable[str]) -> list[str]:
    """The computed columns, each after those that it reads. `names` are the table's other columns."""
    known = [*names, *formulas]
    reads = {name: names_in(text, known) for name, text in formulas.items()}
    try:
        return [name for name in TopologicalSorter(reads).static_order() if name in formulas]
    except CycleError as error:
        message = tr("{name} is computed from itself. Give the result a name of its own.")
        raise UserError(message.format(name=error.args[1][0])) from None


def names_in(text: str, names: Collection[str]) -> list[str]:
    """The columns that a formula mentions, whether or not it is whole."""
    return list(dict.fromkeys(name for name, _, _ in _mentions(text, names)))


def with_name(text: str, names: Collection[str], old: str, new: str) -> str:
    """The formula as it was typed, with one column under another name."""
    for name, start, end in reversed(_mentions(text, names)):
        if name == old:
            text = text[:start] + spelled(new) + text[end:]
    return text


def spelled(name: str) -> str:
    """A column's name as a formula has it: in brackets, unless it is one plain word."""
    return formula.unparse(formula.Value(name))


def sources_of(name: str, formulas: Mapping[str, str], names: Collection[str]) -> set[str]:
    """Every column that goes into a computed one, directly or through others."""
    found: set[str] = set()
    waiting = [name]
    while waiting:
        fresh = set(names_in(formulas.get(waiting.pop(), ""), names)) - found
        found |= fresh
        waiting += fresh
    return found


def computed_with(frame: pd.DataFrame, name: str) -> set[str]:
    """The columns that go into this one or that it goes into. Any of them may give its value away."""
    formulas, names = frame.attrs.get(FORMULAS, {}), list(frame.columns)
    relatives = {name} | sources_of(name, formulas, names)
    made_of_it = {other for other in formulas if name in sources_of(other, formulas, names)}
    return (relatives | made_of_it) - {name}


def _mentions(text: str, names: Collection[str]) -> list[tuple[str, int, int]]:
    scanner, found, position = Scanner(text, names, exact_letters=False), [], 0
    while position < len(text):
        try:
            token = scanner.token(position, decimal_comma=False)
        except formula.FormulaError as error:  # the parser names it
            position = max(position, error.position) + 1
            continue
        if token.kind == "field":
            found.append((token.text, token.start, token.end))
        position = token.end
    return found


def _in_days(written: re.Match[str]) -> str:
    """A date as a number of the same length, so that errors keep their places."""
    dates, _, doubt = read_dates([written[1] or written[2]], None)
    if doubt is not None:
        problem = tr("This date may have the day or the month first. Write it as 2024-01-31 or 31.01.2024.")
        raise formula.FormulaError(problem, written.string, written.start())
    if np.isnat(dates[0]):
        return written[0]
    return repr(float(_days(dates)[0])).removesuffix(".0").ljust(len(written[0]))


def _days(dates: np.ndarray) -> np.ndarray:
    return ((dates - np.datetime64(0, "us")) / np.timedelta64(1, "D")).round(_DAY_DIGITS)


def _plain(column: pd.Series) -> np.ndarray:
    return _days(column.to_numpy()) if kind_of(column) == "date" else column.to_numpy()
