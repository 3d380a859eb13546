"""Which encoding some bytes are in."""

import codecs
import locale
from collections.abc import Sequence
from typing import NamedTuple

from neuropro.language import current_language, tr
from neuropro.tables.cells import quoted

# A short list is what makes the guess right on a few words. The user can choose any other.
CODE_PAGES = ("utf-8", "cp1251", "cp866", "cp1252", "cp1250", "cp1257")
TEXT_ENCODINGS = (*CODE_PAGES, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "koi8-r")
SAMPLE_BYTES = 50_000
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# How likely a code page is before the text is seen. It only settles a close call, so a whole word outweighs it.
_ODDS = {"koi8-r": 0.5, "cp1250": 0.75, "cp1257": 0.75}
_CYRILLIC_ODDS = {"cp1251": 8.0}
_SURE_LEAD = 0.01  # in the detector's confidence, of which single letters earn about 0.001 and one word 0.02 or more


class Guess(NamedTuple):
    encoding: str
    notes: tuple[str, ...] = ()


def guess_encoding(sample: bytes, candidates: Sequence[str]) -> Guess:
    if not sample:
        return Guess("utf-8")
    import chardet

    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=candidates)
    scores = {codecs.lookup(guess["encoding"] or "utf-8").name: guess["confidence"] for guess in reversed(found)}
    close = [name for name in reversed(scores) if scores[name] > max(scores.values()) - _SURE_LEAD]
    odds = _CYRILLIC_ODDS if _reads_cyrillic() else _ODDS
    best = max(close, key=lambda name: scores[name] * odds.get(name, 1))
    readings = {name: sample.decode(name, "replace") for name in close}
    if len(set(readings.values())) == 1:
        return Guess(best)
    words = dict.fromkeys(
        word for word in readings[best].replace(",", " ").replace(";", " ").split() if not word.isascii()
    )
    note = tr("Too few letters tell the encoding, which is taken for {name}. If “{text}” is wrong, choose another.")
    return Guess(best, (note.format(name=best, text=quoted(" ".join(list(words)[:5]))),))


def _reads_cyrillic() -> bool:
    """By the program's language, or the computer's."""
    system = (locale.setlocale(locale.LC_CTYPE) or "").casefold()
    return current_language() == "ru" or system.startswith(("ru", "uk", "be_")) or system.endswith("1251")


def can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True
