"""The points card: a few conditions, each worth some whole points. It is one binarized neuron, made for paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from neuropro.engine.models import Size
from neuropro.formula import Expression, Level, Line, Ref, choose, compare, linear, weighted
from neuropro.language import tr


@dataclass(frozen=True)
class Condition:
    """That an input signal reaches a threshold or, if `below`, does not. Without a threshold, the signal is a state."""

    signal: int
    threshold: float | None = None
    below: bool = False

    def holds(self, inputs: np.ndarray) -> np.ndarray:
        signal = inputs[self.signal]
        return (signal > 0 if self.threshold is None else signal >= self.threshold) != self.below

    def describe(self, signal: Expression) -> Expression:
        if self.threshold is None:
            return compare(signal, "<=" if self.below else ">", 0)
        return compare(signal, "<" if self.below else ">=", self.threshold)


@dataclass(frozen=True)
class Card:
    """The output signal is `slope` times the total of the points, plus `intercept`."""

    inputs: int  # signals, which are the fields' values as they are
    conditions: tuple[Condition, ...]
    points: tuple[int, ...]
    slope: float
    intercept: float

    def __post_init__(self) -> None:
        signals_exist = all(0 <= condition.signal < self.inputs for condition in self.conditions)
        if not (self.conditions and signals_exist and len(self.points) == len(self.conditions)):
            raise ValueError("the conditions do not fit the inputs")

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.inputs, 1

    @property
    def size(self) -> Size:
        """Every fitted number counts: the points, the thresholds, the slope and the intercept."""
        thresholds = sum(condition.threshold is not None for condition in self.conditions)
        return Size(0, len(self.points) + thresholds + 2, len(self.points))

    @property
    def used_inputs(self) -> np.ndarray:
        return np.isin(np.arange(self.inputs), [condition.signal for condition in self.conditions])

    def turned(self) -> "Card":
        """The same signal from the opposite conditions, so that the points count towards the other state."""
        opposites = tuple(replace(condition, below=not condition.below) for condition in self.conditions)
        intercept = round(self.intercept + self.slope * sum(self.points), 12)
        return replace(self, conditions=opposites, slope=-self.slope, intercept=intercept)

    def totals(self, inputs: np.ndarray) -> np.ndarray:
        return np.array(self.points) @ [condition.holds(inputs) for condition in self.conditions]

    def patterns(self, exclusive: Sequence[slice] = ()) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each field: the places of its conditions, and a column for each way in which they can hold together.

        Each span of `exclusive` holds the signals of one field's states, of which a case is in exactly one.
        """
        read = np.array([condition.signal for condition in self.conditions])
        choices = [(np.arange(span.start, span.stop), 2 * np.eye(span.stop - span.start) - 1) for span in exclusive]
        for signal in np.setdiff1d(read, np.concatenate([[], *(signals for signals, _ in choices)])):
            cuts = [condition.threshold for condition in self.conditions if condition.signal == signal]
            choices.append(
                (np.array([signal]), np.array([[-np.inf, np.inf, *(cut for cut in cuts if cut is not None)]]))
            )
        patterns = []
        for signals, values in choices:
            cases = np.zeros((self.inputs, values.shape[1]))
            cases[signals] = values
            if len(places := np.flatnonzero(np.isin(read, signals))):
                patterns.append((places, np.array([self.conditions[place].holds(cases) for place in places])))
        return patterns

    def possible_totals(self, exclusive: Sequence[slice] = ()) -> list[int]:
        """Those that some case adds up to."""
        totals = {0}
        for places, holds in self.patterns(exclusive):
            parts = (np.array(self.points)[places] @ holds).tolist()
            totals = {total + part for total in totals for part in parts}
        return sorted(totals)

    def signal_at(self, totals: np.ndarray) -> np.ndarray:
        return (self.slope * totals + self.intercept)[None]

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        return self.signal_at(self.totals(inputs))

    def describe(self, inputs: Sequence[Expression]) -> tuple[tuple[Level, ...], tuple[Expression, ...]]:
        awards = [
            choose(condition.describe(inputs[condition.signal]), points, 0)
            for condition, points in zip(self.conditions, self.points, strict=True)
        ]
        lines = Level.of(tr("Points for each condition"), "p", tr("Points{number}"), awards)
        total = Line("total", tr("Total"), weighted([1] * len(awards), lines.refs))
        return (lines, Level(tr("Total of the points"), (total,))), (
            linear(Ref(total.key), self.slope, self.intercept),
        )
