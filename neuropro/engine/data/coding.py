"""Fields to signals. A code is learned from the training rows alone."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar

import numpy as np
import pandas as pd

from neuropro.engine.data.columns import Column
from neuropro.engine.data.survey import LEAST_ROWS_OF_STATE, MANY_STATES, in_order
from neuropro.engine.data.truth import TRUTH, truth, yes_and_no
from neuropro.engine.fields import find_column
from neuropro.engine.kernels.layout import aligned, padded
from neuropro.errors import UserError
from neuropro.formula import Call, Expression, IsState, Quotient, Value, WasGap, linear, number
from neuropro.formula.texts import UNSEEN, is_same, places_of
from neuropro.language import tr
from neuropro.tables import fold, label, to_numbers

MAX_SIGNALS = 4096
LEAST_GAPS, LEAST_GAP_SHARE = 5, 0.02  # in a field's training rows, for a gap to have a signal
MOST_STATES = 300  # with a signal each, in a field whose rare states are pooled


def short(value: float, digits: int = 14) -> float:
    """Rounded to so many significant digits."""
    return float(f"{value:.{digits}g}")


def _numbers(texts: Sequence[str]) -> list[float]:
    """As a table's reader would take a column of them, where "5 mg" is 5."""
    return to_numbers(pd.Series(list(texts), dtype="str")).tolist()


@dataclass(frozen=True)
class Coder(ABC):
    """Turns one field's values into signals. Values are numbers, or the numbers of states."""

    name: str
    # After the value's signals comes one that is 1 for a gap, otherwise 0: a test that was not made may tell much.
    gap_signal: bool = field(default=False, kw_only=True)

    qualitative: ClassVar[bool]

    @classmethod
    @abstractmethod
    def learn(cls, column: Column) -> Self:
        """From the training rows."""

    @property
    def value_width(self) -> int:
        """The number of signals that stand for the value."""
        return 1

    @property
    def width(self) -> int:
        return self.value_width + self.gap_signal

    def unscaled(self) -> Self:
        """For a model that takes numbers as they are."""
        return self

    @abstractmethod
    def concealed(self) -> Self:
        """A code of the same name and width that tells nothing of the data, for a field that is not in use."""

    @abstractmethod
    def match(self, column: Column) -> np.ndarray:
        """The column's values as this code numbers them."""

    def column_in(self, frame: pd.DataFrame) -> Column | None:
        name = find_column(frame, self.name)
        return None if name is None else Column.of(frame[name], qualitative=self.qualitative)

    def renamed(self, old: str, new: str) -> Self:
        """After a column of the table has been renamed."""
        return replace(self, name=new) if self.name == old else self

    def read(self, cells: pd.Series) -> np.ndarray:
        return self.match(Column.of(cells, qualitative=self.qualitative))

    @abstractmethod
    def unknown(self, values: np.ndarray) -> np.ndarray:
        """True for a gap, and for a state that training never saw."""

    @abstractmethod
    def encode(self, values: np.ndarray) -> np.ndarray:
        """A line for each of the value's signals. A gap takes a typical value."""

    @abstractmethod
    def decode(self, signals: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def describe(self) -> Iterator[tuple[str, Expression]]:
        """The name and the formula of each of the value's signals."""

    def signals(self, values: np.ndarray) -> np.ndarray:
        lines = self.encode(values)
        return np.vstack([lines, self.unknown(values)]) if self.gap_signal else lines

    def describe_signals(self) -> Iterator[tuple[str, Expression]]:
        yield from self.describe()
        if self.gap_signal:
            yield tr("{name}_unknown").format(name=self.name), WasGap(self.name)


@dataclass(frozen=True)
class NumberCode(Coder):
    """signal = (value - centre) / spread. With a `shift`, the value first becomes ln(max(value, low) + shift)."""

    low: float
    high: float
    fill: float
    mean: float
    centre: float
    spread: float
    shift: float | None = None

    qualitative: ClassVar[bool] = False

    @classmethod
    def learn(cls, column: Column) -> Self:
        values = column.values[column.known]
        if not len(values):
            values = np.zeros(1)
        low, high = float(values.min()), float(values.max())
        mean = float(np.sum(values / len(values)))
        spread = short(high / 2 - low / 2) or abs(low) or 1.0
        # Enough digits to place the centre within the range, however far from zero the range lies.
        centre = short(low / 2 + high / 2, 14 if abs(low) < 1e6 * spread else 17)
        median = float(np.median(values, overwrite_input=True))
        return cls(column.name, low, high, min(max(short(median, 15), low), high), mean, centre, spread)

    @property
    def range(self) -> float:
        return self.high - self.low or 2 * self.spread

    def unscaled(self) -> Self:
        return replace(self, centre=0.0, spread=1.0)

    def concealed(self) -> Self:
        return replace(self, low=0.0, high=0.0, fill=0.0, mean=0.0, centre=0.0, spread=1.0, shift=None)

    def in_deviations(self, values: np.ndarray, shift: float | None = None, times: float = 1.0) -> Self:
        """Centred on the mean of these values, and scaled by so many standard deviations; both are short numbers."""
        if shift is None:
            signals = (values - self.centre) / self.spread  # the values themselves might overflow
            centre, spread = self.centre + self.spread * signals.mean(), self.spread * (signals.std() or 1.0)
        else:
            logarithms = np.log(values + shift)
            centre, spread = logarithms.mean(), logarithms.std() or 1.0
        centre = round(float(centre), 1 - int(np.floor(np.log10(spread))))
        return replace(self, centre=centre, spread=short(times * spread, 2), shift=shift)

    def match(self, column: Column) -> np.ndarray:
        return column.values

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
        value: Expression = Value(self.name)
        if self.shift is not None:
            value = Call("ln", (linear(Call("max", (value, number(self.low))), 1, self.shift),))
        value = linear(value, 1, -self.centre)
        yield f"{self.name}'", value if self.spread == 1 else Quotient(value, number(self.spread))


@dataclass(frozen=True)
class StateCode(Coder):
    """One signal of ±1 for each state; two states share one, which is 1 for the second. Values are state numbers."""

    states: tuple[str, ...]
    counts: tuple[int, ...]
    off: float = -1.0  # the signal of a state that a row is not in; 0 for output neurons that cannot go below it
    pooled: bool = field(default=False, kw_only=True)  # the last state stands for all rare ones, and for gaps

    qualitative: ClassVar[bool] = True

    @classmethod
    def learn(cls, column: Column) -> Self:
        counts = np.bincount(column.values[column.known].astype(np.intp)).tolist()
        counted = sorted((-count, text) for text, count in zip(column.labels or (), counts, strict=False) if count)
        spellings: dict[str, str] = {}
        totals: Counter[str] = Counter()
        for count, text in counted:  # the commonest spelling names the state
            totals[spellings.setdefault(fold(text), text.strip())] -= count
        states = in_order(totals) or ("",)
        return cls(column.name, states, tuple(totals[state] for state in states))

    @property
    def value_width(self) -> int:
        return 1 if len(self.states) == 2 else len(self.states)

    @property
    def commonest(self) -> int:
        return len(self.states) - 1 if self.pooled else int(np.argmax(self.counts))

    def with_rare_pooled(self) -> Self:
        """Of very many states, only the commoner ones keep a signal each."""
        if len(self.states) <= MANY_STATES:
            return self
        places = np.argsort(-np.array(self.counts), kind="stable")[:MOST_STATES]
        common = sorted(place for place in places if self.counts[place] >= LEAST_ROWS_OF_STATE)
        states, counts = [self.states[place] for place in common], [self.counts[place] for place in common]
        if not states:
            return self
        others = sum(self.counts) - sum(counts)
        return replace(self, states=(*states, tr("(other)")), counts=(*counts, others), pooled=True)

    @property
    def fill(self) -> float:
        """The value that a gap takes."""
        return float(self.commonest)

    def concealed(self) -> Self:
        count = len(self.states)
        return replace(self, states=tuple(f"#{number}" for number in range(count)), counts=(1,) * count)

    def match(self, column: Column) -> np.ndarray:
        """Match by text; failing that by number, because another file may have read the code 01 as 1, or as yes."""
        texts = list(column.labels or ())
        by_text = {fold(state): index for index, state in enumerate(self.states)}
        found = np.array([by_text.get(fold(text), UNSEEN) for text in texts], float)
        if (found == UNSEEN).any():
            by_number, by_truth, given = self._by_number, yes_and_no(self.states), _numbers(texts)
            for index in np.flatnonzero(found == UNSEEN):
                found[index] = by_number.get(given[index], by_truth.get(truth(texts[index]), UNSEEN))
        return column.translated(found)

    @cached_property
    def _by_number(self) -> dict[float, int]:
        by_truth = {float(meaning): place for meaning, place in yes_and_no(self.states).items()}
        return by_truth | places_of(_numbers(self.states))

    @property
    def synonyms(self) -> tuple[tuple[str, str], ...]:
        """For an export: the texts that `match` takes for a state though they are neither it nor its number."""
        by_truth = yes_and_no(self.states)
        places = {word: by_truth[meaning] for word, meaning in TRUTH.items() if by_truth}
        places |= {label(value): place for value, place in self._by_number.items()}
        return tuple(
            (text, self.states[place]) for text, place in places.items() if not is_same(text, self.states[place])
        )

    def unknown(self, values: np.ndarray) -> np.ndarray:
        return ~(values >= 0)

    def encode(self, values: np.ndarray) -> np.ndarray:
        values = np.where(values >= 0, values, self.commonest)
        return np.where(np.arange(len(self.states))[-self.value_width :, None] == values, 1.0, self.off)

    def votes(self, signals: np.ndarray) -> np.ndarray:
        return np.concatenate([1 + self.off - signals, signals]) if len(self.states) == 2 else signals

    def decode(self, signals: np.ndarray) -> np.ndarray:
        return self.votes(signals).argmax(axis=0).astype(float)

    def describe(self) -> Iterator[tuple[str, Expression]]:
        for state in self.states[-self.value_width :]:
            yield f"{self.name}_{state}", linear(IsState(self.name, state), (1 - self.off) / 2, (1 + self.off) / 2)


Code = NumberCode | StateCode
C = TypeVar("C", bound=Coder)


class Coders(Generic[C]):
    """The codes of several fields, whose signals stand one under another."""

    codes: tuple[C, ...]

    def __post_init__(self) -> None:
        if self.width > MAX_SIGNALS:
            message = tr("These fields need {count} signals, and the limit is {most}. “{name}” alone needs {own}.")
            widest = max(self, key=lambda code: code.width)
            raise UserError(message.format(count=self.width, most=MAX_SIGNALS, name=widest.name, own=widest.width))

    def __iter__(self) -> Iterator[C]:
        return iter(self.codes)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> C:
        return self.codes[index]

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

    @cached_property
    def gap_signals(self) -> np.ndarray:
        """True for each signal that marks a gap."""
        return np.isin(np.arange(self.width), [span.stop - 1 for code, span in self.with_spans() if code.gap_signal])

    def changed(self, change: Callable[[C], C]) -> Self:
        return replace(self, codes=tuple(map(change, self)))  # type: ignore[type-var]

    def unscaled(self) -> Self:
        return self.changed(lambda code: code.unscaled())

    def with_spans(self) -> Iterator[tuple[C, slice]]:
        return zip(self, self.spans, strict=True)

    def columns_in(self, frame: pd.DataFrame, wanted: Sequence[bool] | None = None) -> list[Column | None]:
        """Each field's column, found by name; None where the table has no such field, or it is not wanted."""
        wanted = wanted or [True] * len(self)
        return [code.column_in(frame) if is_wanted else None for code, is_wanted in zip(self, wanted, strict=True)]

    def match(self, columns: Sequence[Column | None]) -> list[np.ndarray | None]:
        return [code.match(column) if column else None for code, column in zip(self, columns, strict=True)]

    def gaps(self, values: Sequence[np.ndarray | None]) -> list[np.ndarray]:
        """For each field that is given, the rows with a gap or an unseen state."""
        return [code.unknown(column) for code, column in zip(self, values, strict=True) if column is not None]

    def encode(self, values: Sequence[np.ndarray | None], rows: np.ndarray) -> np.ndarray:
        """The signals of some rows, one to a line, padded for the kernels."""
        signals = aligned(self.width, padded(len(rows)))
        for (code, span), column in zip(self.with_spans(), values, strict=True):
            if column is not None:
                signals[span, : len(rows)] = code.signals(column[rows])
        return signals


@dataclass(frozen=True)
class Codes(Coders[Code]):
    """The codes of a network's input fields."""

    codes: tuple[Code, ...]

    @classmethod
    def learn(cls, columns: Iterable[Column], *, gap_signals: bool = False, pooling: bool = False) -> "Codes":
        """From the training rows. With `gap_signals`, a field that has enough gaps to learn from gets one.

        With `pooling`, rare states count as gaps, and share a signal.
        """
        codes = []
        for column in columns:
            code = (NumberCode if column.labels is None else StateCode).learn(column)
            if pooling and isinstance(code, StateCode):
                code = code.with_rare_pooled()
            gaps = np.count_nonzero(~column.known)
            enough = max(LEAST_GAPS, LEAST_GAP_SHARE * len(column.values)) <= gaps < len(column.values)
            codes.append(replace(code, gap_signal=gap_signals and bool(enough)))
        return cls(tuple(codes))
