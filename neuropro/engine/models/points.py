"""The points card: a few conditions, each worth some whole points. It is one binarized neuron, made for paper."""

from collections.abc import Sequence
from dataclasses import dataclass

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
        return (inputs[self.signal] >= (self.threshold or 0.0)) != self.below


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
        return self.inputs, len(self.conditions), 1

    @property
    def size(self) -> Size:
        """Every fitted number counts: the points, the thresholds, the slope and the intercept."""
        thresholds = sum(condition.threshold is not None for condition in self.conditions)
        return Size(len(self.conditions), len(self.points) + thresholds + 2, len(self.points))

    @property
    def used_inputs(self) -> np.ndarray:
        return np.isin(np.arange(self.inputs), [condition.signal for condition in self.conditions])

    def totals(self, inputs: np.ndarray) -> np.ndarray:
        return np.array(self.points) @ [condition.holds(inputs) for condition in self.conditions]

    @property
    def possible_totals(self) -> list[int]:
        """Those that some values of the signals add up to."""
        totals = {0}
        for signal in {condition.signal for condition in self.conditions}:
            lines = [line for line in zip(self.conditions, self.points, strict=True) if line[0].signal == signal]
            values = [-np.inf, *(condition.threshold or 0.0 for condition, _ in lines)]
            inputs = np.tile(values, (self.inputs, 1))
            parts = np.sum([points * condition.holds(inputs) for condition, points in lines], axis=0)
            totals = {total + int(part) for total in totals for part in parts}
        return sorted(totals)

    def signal_at(self, totals: np.ndarray) -> np.ndarray:
        return (self.slope * totals + self.intercept)[None]

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        return self.signal_at(self.totals(inputs))

    def describe(self, inputs: Sequence[Expression]) -> tuple[tuple[Level, ...], tuple[Expression, ...]]:
        awards = [
            choose(
                compare(inputs[condition.signal], "<" if condition.below else ">=", condition.threshold or 0), points, 0
            )
            for condition, points in zip(self.conditions, self.points, strict=True)
        ]
        lines = Level.of(tr("Points for each condition"), "p", tr("Points{number}"), awards)
        total = Line("total", tr("Total"), weighted([1] * len(awards), lines.refs))
        return (lines, Level(tr("Total of the points"), (total,))), (
            linear(Ref(total.key), self.slope, self.intercept),
        )
