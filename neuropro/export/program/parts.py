"""What a program is made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from neuropro import formula as f
from neuropro.export.program.reading import Reader
from neuropro.language import tr


@dataclass(frozen=True)
class Column:
    """A column that `neuropro predict` writes. Where it has states, its value is a state's number."""

    name: str
    title: str
    value: f.Ref
    states: tuple[str, ...] = ()
    percent: bool = False


@dataclass(frozen=True)
class Output:
    answer: f.Answer
    columns: tuple[Column, ...]  # the answer, and then its extras
    votes: tuple[f.Ref, ...] = ()
    chances: tuple[f.Ref, ...] = ()  # of each state, if the answer has probabilities
    confidence: f.Ref | None = None  # the winner's probability

    @property
    def value(self) -> f.Ref:
        return self.columns[0].value

    @property
    def shown(self) -> tuple[Column, ...]:
        """What a calculator shows: the columns, and the winner's probability unless they have one of their own."""
        if self.confidence is None or any(column.percent for column in self.columns):
            return self.columns
        title = tr("{name}: probability").format(name=self.answer.name)
        return (*self.columns, Column("", title, self.confidence, percent=True))


@dataclass(frozen=True)
class Check:
    """What a calculator tells about one input of the model."""

    field: f.Input
    known: f.Ref  # 0 for a gap or an unseen state
    outside: f.Ref | None  # 1 beyond the training range


@dataclass(frozen=True)
class Program:
    """In its lines, `Value` is a field as its reader gives it, and there is no `IsState`, `WasGap` or `Text`."""

    formula: f.Formula
    readers: tuple[Reader, ...]
    functions: tuple[f.Function, ...]
    lines: tuple[f.Line, ...]
    outputs: tuple[Output, ...]
    checks: tuple[Check, ...]
    remote: f.Ref | None  # 1 far from the training rows
    refs: dict[str, f.Ref]  # each of the formula's own lines, by its key there
    given: dict[str, f.Expression]  # each field after its replacements, and before it is filled
    gappy: frozenset[str]  # the lines for which undefined is an everyday value: fields before filling, and results

    @property
    def columns(self) -> list[Column]:
        return [column for output in self.outputs for column in output.columns]

    def work_through(self, given: Mapping[str, np.ndarray]) -> f.Scope:
        """Every line's value, for fields as their readers give them."""
        lines: dict[str, np.ndarray] = {}
        scope = f.Scope(given, lines=lines)
        for line in self.lines:
            lines[line.key] = scope.value(line.expression)
        return scope

    def lines_for(self, results: Iterable[f.Ref | None]) -> list[f.Line]:
        """Only the lines that these results need, in order."""
        needed = {result.key for result in results if result}
        for line in reversed(self.lines):
            if line.key in needed:
                needed.update(part.key for part in f.walk(line.expression) if isinstance(part, f.Ref))
        return [line for line in self.lines if line.key in needed]
