"""What a network knows of its table beyond the cells: how columns were computed, which rows were kept, and captions.

It goes wherever the network goes, so that new tables and every export need only the raw fields.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from neuropro.engine.data.columns import numbers_in
from neuropro.engine.data.survey import in_order
from neuropro.engine.fields import find_column
from neuropro.formula import Caption, Formula, Input, Text, choose, compare, number, walk
from neuropro.formula.texts import number_in
from neuropro.language import tr
from neuropro.plots import Axis, Plot
from neuropro.tables import Kind, Table, fold, formulas, kind_of, labels
from neuropro.tables.columns import converted
from neuropro.tables.options import AUTOMATIC

MOST_LISTED = 100  # texts of a field that only formulas read; with more, it names the rows, and they are private


@dataclass(frozen=True)
class Source:
    """A column that a formula reads or makes."""

    name: str
    kind: str  # number, text or date
    states: tuple[str, ...] = ()
    example: float | str | None = None
    low: float = 0.0
    high: float = 0.0

    @classmethod
    def of(cls, cells: pd.Series) -> "Source":
        name, kind, known = str(cells.name), kind_of(cells), cells.dropna()
        if kind == "number" and len(known):
            return cls(name, kind, (), float(known.quantile(0.5, "lower")), float(known.min()), float(known.max()))
        if kind == "text" and 0 < len(counts := known.value_counts()) <= MOST_LISTED:
            spellings = {fold(text): text for text in reversed(counts.index)}
            return cls(name, kind, in_order(spellings.values()), counts.index[0])
        return cls(name, kind)


@dataclass(frozen=True)
class Legend:
    computed: Mapping[str, str] = field(default_factory=dict)  # formulas as typed, each after those that it reads
    sources: tuple[Source, ...] = ()
    where: str = ""
    captions: Mapping[str, Caption] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Table, fields: Iterable[str]) -> "Legend":
        """For a network with these fields, which has just learned from the table."""
        options, names = table.options, list(table.frame.columns)
        wanted = {*fields, *formulas.names_in(options.where, names)}
        read = {source for name in wanted for source in formulas.sources_of(name, options.compute, names)}
        order = [name for name in formulas.in_order(options.compute, names) if name in wanted | read]
        sources = tuple(Source.of(table.frame[name]) for name in names if name in read or name in order)
        return cls({name: options.compute[name] for name in order}, sources, options.where)

    def captioned_by(self, table: Table, fields: Iterable[str]) -> "Legend":
        """With the table's present captions. A column that it no longer has keeps its last one."""
        names = [*fields, *(source.name for source in self.sources)]
        known = {name: (table if name in table.frame else self).captions.get(name) for name in names}
        return replace(self, captions={name: caption for name, caption in known.items() if caption})

    def renamed(self, old: str, new: str) -> "Legend":
        def name(given: str) -> str:
            return new if given == old else given

        return Legend(
            {name(key): formulas.with_name(text, self._kinds, old, new) for key, text in self.computed.items()},
            tuple(replace(source, name=name(source.name)) for source in self.sources),
            formulas.with_name(self.where, {*self._kinds, old}, old, new),
            {name(key): caption for key, caption in self.captions.items()},
        )

    def only_for(self, fields: Collection[str]) -> "Legend":
        """Without anything of the columns that neither these fields nor the filter need."""
        wanted = {*fields, *formulas.names_in(self.where, self.computed)}
        needed = wanted.union(*map(self._sources_of, wanted))
        shown = set(fields).union(*map(self._sources_of, fields))
        sources = (source if source.name in shown else Source(source.name, source.kind) for source in self.sources)
        return Legend(
            {name: text for name, text in self.computed.items() if name in needed},
            tuple(source for source in sources if source.name in needed),
            self.where,
            {name: caption for name, caption in self.captions.items() if name in shown},
        )

    # Other tables

    def raw_fields(self, name: str) -> list[str]:
        """The columns that a table needs in order to give this one."""
        read = self._sources_of(name) or {name}
        return sorted(read - set(self.computed))

    def completed(
        self, frame: pd.DataFrame, keep: Collection[str], wild: Mapping[str, Collection[float]]
    ) -> pd.DataFrame:
        """With each computed column that the table can give, but for those to `keep`. `wild` values count as gaps."""
        kinds, kept = self._kinds, set(map(fold, keep))
        for name, text in self.computed.items():
            found = {source: find_column(frame, source) for source in formulas.names_in(text, kinds)}
            if fold(name) not in kept and all(found.values()):
                cells = {
                    source: _as_kind(frame[column], kinds[source], wild.get(source, ()))
                    for source, column in found.items()
                }
                values = formulas.evaluated(formulas.parsed(text, kinds), pd.DataFrame(cells, frame.index))
                frame = frame.copy(deep=False)
                frame[find_column(frame, name) or name] = values
        return frame

    def other_units(self, table: Table) -> list[str]:
        """A note on each field that a table gives in another unit than the network learned it in."""
        note = tr("{name} is in “{unit}” here, and the network learned it in “{learned}”. Nothing is converted.")
        units = {fold(name): caption.unit for name, caption in table.captions.items() if caption.unit}
        return [
            note.format(name=name, unit=unit, learned=caption.unit)
            for name, caption in self.captions.items()
            if caption.unit and (unit := units.get(fold(name))) and not _same_unit(unit, caption.unit)
        ]

    def spellings(self, name: str, states: Collection[str]) -> dict[str, str]:
        """One file holds a column's codes, and another their meanings: each other spelling, and the network's own."""
        codes, known = self.captions.get(name, Caption()).codes, set(map(fold, states))
        if known & {fold(meaning) for _, meaning in codes}:
            return {code: meaning for code, meaning in codes if fold(code) not in known}
        return {meaning: code for code, meaning in codes if np.isnan(number_in(meaning))}

    def respelled(self, frame: pd.DataFrame, fields: Iterable[Any]) -> pd.DataFrame:
        """With codes or their meanings, whichever the network has learned. `fields` are its inputs and outputs."""
        states = {given.name: getattr(given, "states", ()) for given in (*self.sources, *fields)}
        for name in states:
            spellings = {fold(other): text for other, text in self.spellings(name, states[name]).items()}
            if spellings and (column := find_column(frame, name)):
                places, texts = pd.factorize(pd.Series(labels(frame[column])))
                if not spellings.keys().isdisjoint(map(fold, texts)):
                    frame = frame.copy(deep=False)
                    frame[column] = pd.array([spellings.get(fold(text), text) or None for text in texts], "str")[places]
        return frame

    # Exports and plots

    def applied(self, formula: Formula, replacements: Callable[[str], tuple[tuple[str, str], ...]]) -> Formula:
        """The formula over the raw fields. No calculator takes dates, so a field made of them is asked for itself."""
        if self == Legend():
            return formula
        kinds, used = self._kinds, [given.name for given in formula.inputs]
        made = {name for name in self.computed if all(kinds[source] != "date" for source in self._sources_of(name))}
        read = {source for name in used if name in made for source in self._sources_of(name)}
        expressions = {name: formulas.parsed(self.computed[name], kinds) for name in made & {*used, *read}}
        texts = {part.text for whole in expressions.values() for part in walk(whole) if isinstance(part, Text)}

        def finished(given: Input) -> Input:
            if given.name not in expressions:
                return replace(
                    given, replacements=(*given.replacements, *self.spellings(given.name, given.states).items())
                )
            value = expression = expressions[given.name]
            for wild, _ in () if given.states else given.replacements:
                expression = choose(compare(value, "=", number_in(wild)), number(0) / 0, expression)
            return replace(given, replacements=(), computed=expression)

        def asked(source: Source) -> Input:
            states = source.states or (in_order(filter(str.strip, texts)) or ("",) if source.kind == "text" else ())
            return Input(source.name, states, source.example, source.low, source.high, replacements(source.name))

        sources = [asked(source) for source in self.sources if source.name in read and source.name not in used]
        shown = {*used, *read, *(answer.name for answer in formula.answers)}
        return replace(
            formula,
            inputs=tuple(map(finished, formula.inputs)),
            sources=tuple(map(finished, sources)),
            captions={name: caption for name, caption in self.captions.items() if name in shown},
            where=self.where,
        )

    def captioned(self, plot: Plot, subject: str = "") -> Plot:
        """With labels and units in place of names, and meanings in place of the codes of the field `subject`."""

        def title(text: str) -> str:
            name = next((name for name in self.captions if text == name or text.startswith(f"{name}: ")), None)
            return text if name is None else self.captions[name].title(name) + text.removeprefix(name)

        def meaning(text: str, name: str) -> str:
            return self.captions[name].meaning(text) if name in self.captions else text

        def axis(axis: Axis) -> Axis:
            name = axis.label if axis.label in self.captions else subject
            ticks = axis.ticks and {place: title(meaning(text, name)) for place, text in axis.ticks.items()}
            return replace(axis, label=title(axis.label), ticks=ticks)

        marks = [replace(mark, label=meaning(mark.label, subject)) if mark.label else mark for mark in plot.marks]
        return replace(plot, title=title(plot.title), x=axis(plot.x), y=axis(plot.y), marks=marks)

    @property
    def _kinds(self) -> dict[str, Kind]:
        return {source.name: source.kind for source in self.sources}  # type: ignore[misc]

    def _sources_of(self, name: str) -> set[str]:
        return formulas.sources_of(name, self.computed, self._kinds)


def _same_unit(first: str, second: str) -> bool:
    """Times are read in hours, which are named in the language of the moment."""
    return fold(first) == fold(second) or {first, second} == {"h", "ч"}


def _as_kind(cells: pd.Series, kind: Kind, wild: Collection[float]) -> pd.Series:
    """A new table may have read as numbers what the network's table held as text, or the other way round."""
    if kind == "text":
        return (
            cells
            if kind_of(cells) == "text"
            else pd.Series([text or None for text in labels(cells)], cells.index, "str")
        )
    if kind == "date":
        return pd.Series(converted(cells, "date", AUTOMATIC).array, cells.index)
    values = numbers_in(cells)
    return pd.Series(np.where(np.isin(values, list(wild)), np.nan, values), cells.index)
