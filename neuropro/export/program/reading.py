"""How a cell, as a user gives it, becomes a number."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from neuropro import formula as f
from neuropro.formula.texts import UNSEEN, fold, is_same, number_in, state_codes


@dataclass(frozen=True)
class Reader:
    """How a field's cell becomes a number: as one of the `spellings`, or else as the number that it spells.

    A qualitative field looks that number up in `codes`, and anything else is UNSEEN. For a quantitative field,
    anything else is an error.
    """

    field: f.Input
    states: tuple[str, ...]  # the field's own, and then those that only a computed field tells apart
    spellings: dict[str, float]  # they match whatever their spaces and letter case
    codes: dict[float, float]

    @property
    def folded(self) -> dict[str, float]:
        return {fold(text): value for text, value in self.spellings.items()}


def replaced(field: f.Input, text: str) -> str:
    """A cell after each of the field's replacements in turn."""
    for old, new in (*field.replacements, *field.synonyms):
        if is_same(text, old):
            text = new
    return text


def _distinct(texts: Iterable[str]) -> list[str]:
    """The first spelling of each, and no blank."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(fold(text), text)
    return [text for key, text in first.items() if key]


def reader_for(field: f.Input, literals: Iterable[str]) -> Reader:
    """`literals` are the texts that computed fields compare this one with."""
    olds = [old for old, _ in (*field.replacements, *field.synonyms)]
    if not field.states:
        words = [old for old in olds if math.isnan(number_in(old))]
        return Reader(field, (), {word: number_in(replaced(field, word)) for word in _distinct(words)}, {})
    known = set(map(fold, field.states))
    states = (*field.states, *_distinct(text for text in literals if fold(text) not in known))
    by_text, by_number = {fold(state): place for place, state in enumerate(states)}, state_codes(states)

    def read(text: str) -> float:
        text = replaced(field, text)
        return float(by_text.get(fold(text), by_number.get(number_in(text), UNSEEN))) if text.strip() else math.nan

    numerals = [states[place] for place in by_number.values()] + [old for old in olds if not math.isnan(number_in(old))]
    spellings = {text: read(text) for text in _distinct((*states, *olds))}
    return Reader(field, states, spellings, {number_in(text): read(text) for text in numerals})
