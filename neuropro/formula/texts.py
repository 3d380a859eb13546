"""When two texts are the same, and when a text is a number."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence

UNSEEN = -1.0  # the number of a state that a field does not list; a gap is NaN


def fold(text: str) -> str:
    """The key under which names or labels that differ only in spaces or letter case are the same."""
    return unicodedata.normalize("NFC", "".join(text.split()).casefold())


def one_line(text: str) -> str:
    """Without line breaks or control characters, which could end a comment or spoil a document."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def number_in(text: str) -> float:
    """The number that a text spells, with either decimal mark; NaN if it spells none."""
    try:
        value = float(fold(text).replace(",", ".").replace("−", "-").replace("_", " "))
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def is_same(text: str, other: str) -> bool:
    """Whether two cells hold the same text, or the same number."""
    return fold(text) == fold(other) or number_in(text) == number_in(other)


def state_codes(states: Sequence[str]) -> dict[float, int]:
    """The states that may also be given as numbers, so that 1.0 finds the code 01: each number, and its state."""
    return places_of([number_in(state) for state in states])


def places_of(numbers: Sequence[float]) -> dict[float, int]:
    """The place of each number that stands only once."""
    uses = Counter(numbers)
    return {value: index for index, value in enumerate(numbers) if math.isfinite(value) and uses[value] == 1}
