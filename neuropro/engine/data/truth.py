"""The ways of writing yes and no, which are one and the same when another file spells them otherwise."""

from collections.abc import Sequence

from neuropro.tables import fold

_NO = ["0", "0.0", "no", "false", "нет", "n", "f", "ложь", "ні", "nein", "non", "falsch", "faux", "nie"]
_YES = [
    "1",
    "1.0",
    "yes",
    "true",
    "да",
    "y",
    "t",
    "истина",
    "так",
    "ja",
    "oui",
    "wahr",
    "vrai",
    "tak",
    "sí",
    "si",
    "sim",
]
TRUTH = dict.fromkeys(_NO, 0) | dict.fromkeys(_YES, 1)
USUAL = ("0", "1", "no", "yes", "false", "true")


def truth(text: str) -> int:
    """1 for any word for yes, 0 for any word for no, and -1 for any other."""
    return TRUTH.get(fold(text), -1)


def truths(texts: Sequence[str]) -> list[int] | None:
    """Those of all the texts, if each has one. A lone "F" or "N" may be a sex or a direction, and is not enough."""
    found = [TRUTH[word] for word in map(fold, texts) if word in TRUTH]
    initial = len(texts) == 1 and len(texts[0]) == 1 and texts[0].isalpha()
    return found if found and len(found) == len(texts) and not initial else None


def yes_and_no(states: Sequence[str]) -> dict[int, int]:
    """For two states that mean no and yes, the place of the state with each truth; otherwise nothing."""
    meanings = truths(states) or []
    return {meaning: place for place, meaning in enumerate(meanings)} if sorted(meanings) == [0, 1] else {}


def other_spellings(states: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """For an exported formula: the usual words that are not among two states of no and yes, each with its state."""
    places, known = yes_and_no(states), set(map(fold, states))
    return tuple((word, states[places[TRUTH[word]]]) for word in USUAL if places and word not in known)
