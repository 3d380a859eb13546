"""Fields to signals and back. A code is learned from the training rows alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.design import Field
from neuropro.engine.fields import find_column, in_order, not_a_number
from neuropro.engine.kernels.layout import aligned, padded
from neuropro.errors import UserError
from neuropro.formula import Call, Expression, IsState, Quotient, Value, linear, number
from neuropro.language import tr
from neuropro.tables import fold, kind_of, label, to_numbers

MAX_SIGNALS = 4096
UNSEEN = -1.0  # among state numbers, where a gap is NaN


def short(value: float, digits: int = 14) -> float:
    """Rounded to so many significant digits."""
    return float(f"{value:.{digits}g}")


def state_numbers(states: Sequence[str]) -> dict[float, int]:
    """The states that may also be given as numbers, so that 1.0 finds the code 01: each number, and its state."""
    numbers = to_numbers(pd.Series(list(states), dtype="str")).tolist() if states else []
    uses = Counter(numbers)
    return {value: index for index, value in enumerate(numbers) if np.isfinite(value) and uses[value] == 1}


def numbers_in(column: pd.Series) -> np.ndarray:
    """A column as numbers with NaN for gaps; an error names the first cell that is neither."""
    values = to_numbers(column) if kind_of(column) != "date" else np.full(len(column), np.nan)
    wrong = ~np.isfinite(values) & column.notna().to_numpy()
    if wrong.any():
        raise UserError(not_a_number(column, int(wrong.argmax())))
    return values


@dataclass(frozen=True)
class NumberCode:
    """signal = (value - centre) / spread. With a `shift`, the value first becomes ln(max(value, low) + shift)."""

    name: str
    low: float
    high: float
    fill: float
    mean: float
    centre: float
    spread: float
    shift: float | None = None
    gain: float = 1.0  # of an output: how much its squared error counts under the likelihood objective

    width = 1

    @classmethod
    def learn(cls, column: pd.Series, rows: np.ndarray) -> "NumberCode":
        values = numbers_in(column)[rows]
        values = values[~np.isnan(values)]
        if not len(values):
            values = np.zeros(1)
        low, high = float(values.min()), float(values.max())
        mean = float(np.sum(values / len(values)))
        spread = short(high / 2 - low / 2) or abs(low) or 1.0
        # Enough digits to place the centre within the range, however far from zero the range lies.
        centre = short(low / 2 + high / 2, 14 if abs(low) < 1e6 * spread else 17)
        median = float(np.median(values, overwrite_input=True))
        return cls(str(column.name), low, high, min(max(short(median, 15), low), high), mean, centre, spread)

    @property
    def range(self) -> float:
        return self.high - self.low or 2 * self.spread

    def read(self, column: pd.Series) -> np.ndarray:
        return numbers_in(column)

    def unknown(self, values: np.ndarray) -> np.ndarray:
        return np.isnan(values)

    def encode(self, values: np.ndarray) -> np.ndarray:
        values = np.where(np.isnan(values), self.fill, values)
        if self.shift is not None:
            values = np.log(np.maximum(values, self.low) + self.shift)
        return np.clip((values - self.centre) / self.spread, -1e100, 1e100)[None]

    def decode(self, signals: np.ndarray) -> np.ndarray:
        return self.centre + self.spread * signals[0]

    def describe(self) -> Iterator[tuple[str, Expression]]:
        """Each signal's name, and its formula."""
        value: Expression = Value(self.name)
        if self.shift is not None:
            value = Call("ln", (linear(Call("max", (value, number(self.low))), 1, self.shift),))
        value = linear(value, 1, -self.centre)
        yield f"{self.name}'", value if self.spread == 1 else Quotient(value, number(self.spread))

    def answer(self, signals: Sequence[Expression]) -> formula.NumberAnswer:
        return formula.NumberAnswer(self.name, linear(signals[0], self.spread, self.centre), self.low, self.high)


@dataclass(frozen=True)
class StateCode:
    """One signal of ±1 for each state; two states share one, which is 1 for the second. Values are state numbers."""

    name: str
    states: tuple[str, ...]
    counts: tuple[int, ...]
    gain: float | None = None  # of an output with probabilities, which are in proportion to exp(gain * vote)
    off: float = -1.0  # the signal of a state that a row is not in; 0 for output neurons that cannot go below it

    @classmethod
    def learn(cls, column: pd.Series, rows: np.ndarray) -> "StateCode":
        counted = sorted((-count, label(value)) for value, count in column.iloc[rows].value_counts().items())
        spellings: dict[str, str] = {}
        totals: Counter[str] = Counter()
        for count, text in counted:  # the commonest spelling names the state
            totals[spellings.setdefault(fold(text), text.strip())] -= count
        states = in_order(totals) or ("",)
        return cls(str(column.name), states, tuple(totals[state] for state in states))

    @property
    def width(self) -> int:
        return 1 if len(self.states) == 2 else len(self.states)

    @property
    def commonest(self) -> int:
        return int(np.argmax(self.counts))

    @property
    def fill(self) -> float:
        """The value that a gap takes."""
        return float(self.commonest)

    def read(self, column: pd.Series) -> np.ndarray:
        """Match by text; failing that by number, because another file may have read the code 01 as 1."""
        codes, values = column.factorize()
        texts = [label(value) for value in values]
        by_text = {fold(state): index for index, state in enumerate(self.states)}
        found = np.array([by_text.get(fold(text), UNSEEN) for text in texts] + [np.nan])
        if (found == UNSEEN).any():
            by_number, given = state_numbers(self.states), to_numbers(pd.Series(texts, dtype="str"))
            for index in np.flatnonzero(found == UNSEEN):
                found[index] = by_number.get(given[index], UNSEEN)
        return found[codes]

    def unknown(self, values: np.ndarray) -> np.ndarray:
        return ~(values >= 0)

    def encode(self, values: np.ndarray) -> np.ndarray:
        values = np.where(values >= 0, values, self.commonest)
        return np.where(np.arange(len(self.states))[-self.width :, None] == values, 1.0, self.off)

    def votes(self, signals: np.ndarray) -> np.ndarray:
        return np.concatenate([1 + self.off - signals, signals]) if len(self.states) == 2 else signals

    def decode(self, signals: np.ndarray) -> np.ndarray:
        return self.votes(signals).argmax(axis=0).astype(float)

    def probabilities(self, signals: np.ndarray) -> np.ndarray:
        votes = self.votes(signals)
        odds = np.exp((self.gain or 1.0) * (votes - votes.max(axis=0)))
        return odds / odds.sum(axis=0)

    def describe(self) -> Iterator[tuple[str, Expression]]:
        for state in self.states[-self.width :]:
            yield f"{self.name}_{state}", IsState(self.name, state)

    def answer(self, signals: Sequence[Expression]) -> formula.ClassAnswer:
        votes = (linear(signals[0], -1, 1 + self.off), signals[0]) if len(self.states) == 2 else tuple(signals)
        return formula.ClassAnswer(self.name, self.states, votes, self.gain)


Code = NumberCode | StateCode


@dataclass(frozen=True)
class Codes:
    """The input fields of a network, or its output fields."""

    codes: tuple[Code, ...]

    @classmethod
    def learn(cls, fields: Sequence[Field], frame: pd.DataFrame, rows: np.ndarray) -> "Codes":
        learned = cls(tuple((StateCode if f.qualitative else NumberCode).learn(frame[f.name], rows) for f in fields))
        if learned.width > MAX_SIGNALS:
            message = tr("These fields need {count} signals, and the limit is {most}. “{name}” alone needs {own}.")
            widest = max(learned, key=lambda code: code.width)
            raise UserError(message.format(count=learned.width, most=MAX_SIGNALS, name=widest.name, own=widest.width))
        return learned

    def __iter__(self) -> Iterator[Code]:
        return iter(self.codes)

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def width(self) -> int:
        return sum(code.width for code in self)

    @cached_property
    def spans(self) -> list[slice]:
        """Each field's signals."""
        ends = np.cumsum([code.width for code in self], dtype=int).tolist()
        return [slice(end - code.width, end) for code, end in zip(self, ends, strict=True)]

    @cached_property
    def owners(self) -> np.ndarray:
        """Each signal's field."""
        return np.repeat(np.arange(len(self)), [code.width for code in self])

    def read(self, frame: pd.DataFrame, wanted: Sequence[bool] | None = None) -> list[np.ndarray | None]:
        """Each field's values, matched by name; None where the table has no such field, or it is not wanted."""
        names = [find_column(frame, code.name) if wanted is None or wanted[i] else None for i, code in enumerate(self)]
        return [None if name is None else code.read(frame[name]) for code, name in zip(self, names, strict=True)]

    def encode(self, values: Sequence[np.ndarray | None], rows: np.ndarray) -> np.ndarray:
        """The signals of some rows, one to a line, padded for the kernels."""
        signals = aligned(self.width, padded(len(rows)))
        for code, span, own in zip(self, self.spans, values, strict=True):
            if own is not None:
                signals[span, : len(rows)] = code.encode(own[rows])
        return signals
