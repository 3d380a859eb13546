"""The neutral description of a trained model, from raw field values to answers. Every export prints this.

Three rules hold for every formula. A gap, or a state that the input does not list, takes the input's `fill`; where
`fill` is None the row has no answer. With `needs_an_input`, a row in which every input is such a gap has no answer
either. Nor has an output whose expression is undefined for the row.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter

from neuropro.formula.nodes import Apply, Expression, Function, Ref, fields_in, walk
from neuropro.formula.texts import is_same


@dataclass(frozen=True)
class Line:
    key: str  # unique, and a safe identifier in any language: x3, s1_2, y1
    name: str  # for people; may be the user's own words, and need not be unique
    expression: Expression


@dataclass(frozen=True)
class Level:
    title: str
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, title: str, key: str, name: str, expressions: Iterable[Expression]) -> Level:
        """Lines whose keys and names are numbered from 1; `name` has a place for {number}."""
        numbered = enumerate(expressions, 1)
        return cls(title, tuple(Line(f"{key}{n}", name.format(number=n), expression) for n, expression in numbered))

    @property
    def refs(self) -> list[Expression]:
        return [Ref(line.key) for line in self.lines]


@dataclass(frozen=True)
class Input:
    name: str
    states: tuple[str, ...]  # empty for a quantitative field
    fill: float | str | None
    low: float = 0.0  # the range of a quantitative field over the training rows
    high: float = 0.0
    replacements: tuple[tuple[str, str], ...] = ()  # a cell's text, and what is read in its place; "" is a gap
    computed: Expression | None = None  # from other fields, before their gaps are filled; undefined is a gap
    synonyms: tuple[tuple[str, str], ...] = ()  # further texts, and their states: too many to list for people


@dataclass(frozen=True)
class Caption:
    """How a field is shown to people."""

    label: str = ""  # its name in full words
    unit: str = ""
    codes: tuple[tuple[str, str], ...] = ()  # a cell's text, and what it means

    def title(self, name: str) -> str:
        """For a field of this name: its label and unit."""
        return ", ".join(filter(None, (self.label or name, self.unit)))

    def meaning(self, state: str) -> str:
        same = (meaning for code, meaning in self.codes if is_same(code, state))
        return next(same, "") or state


@dataclass(frozen=True)
class Extra:
    """A further number that comes with an answer. Beside the output F it is the column F_suffix.

    Calculators show "low" and "high" together, as the answer's interval.
    """

    suffix: str
    title: str  # for people, in the current language; it follows the output's name
    expression: Expression
    percent: bool = False  # it is a probability

    @property
    def is_bound(self) -> bool:
        return self.suffix in ("low", "high")


@dataclass(frozen=True)
class NumberAnswer:
    name: str
    expression: Expression
    low: float  # the range over the training rows
    high: float
    extras: tuple[Extra, ...] = ()

    @property
    def expressions(self) -> tuple[Expression, ...]:
        return (self.expression, *(extra.expression for extra in self.extras))


@dataclass(frozen=True)
class ClassAnswer:
    """The state with the largest vote wins; among equal votes, the first."""

    name: str
    states: tuple[str, ...]
    votes: tuple[Expression, ...]
    gain: float | None = None  # where set, each state's probability is in proportion to exp(gain * vote)
    extras: tuple[Extra, ...] = ()

    @property
    def expressions(self) -> tuple[Expression, ...]:
        return (*self.votes, *(extra.expression for extra in self.extras))


Answer = NumberAnswer | ClassAnswer


@dataclass(frozen=True)
class Formula:
    inputs: tuple[Input, ...]  # only those in use
    preprocessing: tuple[Line, ...]
    levels: tuple[Level, ...]  # the syndromes, level by level
    final: tuple[Line, ...]  # the output signals
    answers: tuple[Answer, ...]  # the postprocessing
    sources: tuple[Input, ...] = ()  # the fields that only computed inputs read; their `fill` is just an example
    captions: Mapping[str, Caption] = dataclasses.field(default_factory=dict)  # by field name
    where: str = ""  # the filter, as typed, that chose the training rows
    needs_an_input: bool = True
    remoteness: Expression | None = None  # above 1 for a combination of inputs that is far from the training rows
    neural: bool = True  # whether it is described in the lab manual's words, as symptoms and syndromes

    def caption(self, name: str) -> Caption:
        return self.captions.get(name, Caption())

    @property
    def asked(self) -> tuple[Input, ...]:
        """The fields that a user must give: those that are not computed."""
        return tuple(field for field in (*self.inputs, *self.sources) if field.computed is None)

    @property
    def computed(self) -> tuple[Input, ...]:
        """The computed fields, each after those that it reads."""
        fields = {field.name: field for field in (*self.sources, *self.inputs)}
        reads = {name: fields_in(field.computed) for name, field in fields.items() if field.computed is not None}
        return tuple(fields[name] for name in TopologicalSorter(reads).static_order() if name in reads)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line, each after those that it refers to."""
        return (*self.preprocessing, *(line for level in self.levels for line in level.lines), *self.final)

    @property
    def functions(self) -> tuple[Function, ...]:
        parts = (part for whole in self._wholes() for part in walk(whole))
        return tuple({part.function.name: part.function for part in parts if isinstance(part, Apply)}.values())

    def parts(self) -> Iterator[Expression]:
        """Every node of the formula, wherever it stands."""
        for whole in (*(function.body for function in self.functions), *self._wholes()):
            yield from walk(whole)

    def _wholes(self) -> Iterator[Expression]:
        yield from (field.computed for field in (*self.sources, *self.inputs) if field.computed is not None)
        yield from (line.expression for line in self.lines)
        yield from (expression for answer in self.answers for expression in answer.expressions)
