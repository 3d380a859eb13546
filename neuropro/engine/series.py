"""A time series as a table of windows.

A field's name says what it holds: `rate(t-2)`, `rate(t+1)`, `rate%(t)` for a percentage change, `rate turn(t+1)`.
So a window table is still known for one after it has been saved in any format and opened again.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from neuropro.engine.data.columns import numbers_in
from neuropro.engine.fields import LEVEL, column_name, find_column
from neuropro.engine.settings import Settings, setting
from neuropro.errors import UserError
from neuropro.language import phrase, tr
from neuropro.tables import kind_of

MOST_CELLS, MOST_LENGTH, MOST_HORIZON = 200_000_000, 500, 1000
# A renamed column is matched on so many rows, which must differ enough to rule out chance. A few may have been edited.
COMPARED, LEAST_VALUES, AGREEING = 40, 5, 0.9
_NAME = re.compile(r"(.+?)(%| turn)?\(t([+-]\d{1,6})?\)")


@dataclass(frozen=True)
class Windows(Settings):
    length: int = setting(
        8, phrase("Window length"), phrase("How many of the last values each row holds."), 1, MOST_LENGTH
    )
    changes: bool = setting(
        False, phrase("Percentage changes"), phrase("Use changes, not values. This suits prices, and series that grow.")
    )
    horizon: int = setting(1, phrase("Steps ahead"), phrase("How far on the output lies."), 1, MOST_HORIZON)
    target: str = setting(
        "value",
        phrase("Output"),
        phrase("A turn is a move against the trend of the window."),
        choices={"value": phrase("The value"), "turn": phrase("Whether the trend turns up or down")},
    )
    threshold: float = setting(
        0.0,
        phrase("Least turn"),
        phrase("A smaller move is no turn. In percent, where changes are used."),
        0,
        1e12,
        only_with=("target", "turn"),
    )


class Term(NamedTuple):
    """What a window table's field holds."""

    series: str
    form: str  # "", "%" or " turn"
    step: int

    @classmethod
    def of(cls, name: str) -> "Term | None":
        found = _NAME.fullmatch(name)
        return cls(found[1], found[2] or "", int(found[3] or 0)) if found else None

    @property
    def name(self) -> str:
        return f"{self.series}{self.form}(t{self.step:+d})".replace("+0)", ")")


def span_of(names: Iterable[str]) -> int:
    """Rows of these fields share no value of the series once they are more than this far apart; 0 if it is none."""
    terms = [term for name in names if (term := Term.of(name))]
    if not any(term.step > 0 for term in terms):
        return 0
    first = min(0, *(term.step - (term.form == "%") for term in terms))
    return max(term.step for term in terms) - first


def span_in(frame: pd.DataFrame, names: Iterable[str]) -> int:
    """`span_of` these columns of a table, of which some may have been renamed."""
    terms = terms_in(frame)
    return span_of(terms[name].name if name in terms else name for name in names)


def change(later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    return np.round(100 * (later / earlier - 1), 8)


def _time_order(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The rows from first to last, and the field that dates them. A table may list the newest first."""
    for name in frame.columns:
        if kind_of(dates := frame[name]) == "date" and dates.notna().all() and dates.nunique() > 1:
            if dates.is_unique:
                return frame.sort_values(name), [name]
            if dates.is_monotonic_increasing or dates.is_monotonic_decreasing:
                return frame if dates.is_monotonic_increasing else frame.iloc[::-1], [name]
    return frame, []


def likely_series(frame: pd.DataFrame) -> str:
    numbers = [name for name in frame.columns if kind_of(frame[name]) == "number"]
    if not numbers:
        raise UserError(tr("The table has no field of numbers."))
    return numbers[-1]


def window_table(frame: pd.DataFrame, column: str, windows: Windows) -> pd.DataFrame:
    """A row for each moment t that has a whole window behind it. The last rows have no output yet."""
    frame, dates = _time_order(frame)
    name, length, ahead = column_name(frame, column), windows.length, windows.horizon
    values, back = numbers_in(frame[name]), length - 1 + windows.changes
    if len(values) <= back + ahead:
        message = tr("These windows need at least {least} values, and the series has {count}.")
        raise UserError(message.format(least=back + ahead + 1, count=len(values)))
    if len(values) * length > MOST_CELLS:
        raise UserError(
            tr("The table would have more than {count} cells. Shorten the window.").format(count=MOST_CELLS)
        )
    if windows.changes and (values <= 0).any():
        raise UserError(tr("Percentage changes need values above zero, and “{name}” has others.").format(name=name))
    if windows.target == "turn" and not back:
        raise UserError(tr("A trend needs a window of at least two values."))
    padded = np.append(values, np.full(ahead, np.nan))

    def at(step: int) -> np.ndarray:
        return padded[back + step : len(values) + step]

    series, form = name.rstrip("%").removesuffix(" turn") or "x", "%" if windows.changes else ""
    columns = {dated: frame[dated].to_numpy()[back:] for dated in dates}
    if windows.changes:
        columns[series + LEVEL] = at(0)
    for step in range(1 - length, 1):
        columns[Term(series, form, step).name] = change(at(step), at(step - 1)) if windows.changes else at(step)
    move = change(at(ahead), at(0)) if windows.changes else at(ahead) - at(0)
    if windows.target == "value":
        columns[Term(series, form, ahead).name] = move if windows.changes else at(ahead)
    else:
        trend, least = at(0) - at(-back), windows.threshold * (1 + 1e-9)  # a move of just the threshold is no more
        turns = np.select([(trend <= 0) & (move > least), (trend >= 0) & (move < -least)], ["up", "down"], "none")
        columns[Term(series, " turn", ahead).name] = np.where(np.isnan(trend + move), None, turns)  # type: ignore[call-overload]
    return pd.DataFrame(columns)


def terms_in(frame: pd.DataFrame) -> dict[str, Term]:
    """What each column of a table of windows holds. A name tells it; a renamed column is known by its values."""
    terms = {name: term for name in frame.columns if (term := Term.of(str(name)))}
    past = [name for name, term in terms.items() if term.step <= 0 and kind_of(frame[name]) == "number"]
    others = [name for name in frame.columns if name not in terms and not str(name).endswith(LEVEL)]
    if not past or not others or not frame.index.is_unique:
        return terms
    frame, anchor = frame.sort_index(), terms[past[-1]]  # a row's identity is its moment
    for name in others:
        for shift in _shifts(frame[name], frame[past[-1]]):
            term = anchor._replace(step=anchor.step + shift)
            if term not in terms.values():
                terms[name] = term
                break
    if not any(term.step > 0 for term in terms.values()):
        for name in reversed(others):  # an output is unknown in as many last rows as it looks ahead
            ahead = int(frame[name].notna().to_numpy()[::-1].argmax())
            if ahead and name not in terms:
                form = anchor.form if kind_of(frame[name]) == "number" else " turn"
                return terms | {name: Term(anchor.series, form, ahead)}
    return terms


def _shifts(column: pd.Series, series: pd.Series) -> list[int]:
    """Each number of steps by which `column` runs ahead of `series` with the same values, the smallest first."""
    sample = column.dropna().iloc[:: 1 + len(column) // COMPARED]
    if kind_of(column) != "number" or sample.nunique() < LEAST_VALUES:
        return []
    shifts = np.arange(-MOST_LENGTH, MOST_LENGTH + MOST_HORIZON + 1)
    moments = sample.index.to_numpy()[:, None] + shifts
    shifted = series.reindex(moments.ravel()).to_numpy().reshape(moments.shape)
    equal, known = (shifted == sample.to_numpy()[:, None]).sum(axis=0), np.isfinite(shifted).sum(axis=0)
    return sorted(shifts[(2 * known > len(sample)) & (equal >= AGREEING * known)].tolist(), key=abs)


def last_values(frame: pd.DataFrame, output: str) -> np.ndarray | None:
    """What "same as the last value" says for each row, if the output is a later value of a series."""
    terms = terms_in(frame)
    term = terms.get(output) or Term.of(output)
    if term is None or term.step < 1 or term.form == " turn":
        return None
    if term.form == "%":
        return np.zeros(len(frame))
    now = term._replace(step=0)
    last = find_column(frame, next((name for name, held in terms.items() if held == now), now.name))
    return None if last is None else numbers_in(frame[last])
