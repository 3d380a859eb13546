"""Translation without Qt: every package reads the same Qt Linguist catalogue."""

import locale
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from neuropro.locations import RESOURCES

LANGUAGES = {"en": "English", "ru": "Русский"}

_interface = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(code: str) -> None:
    """Choose the language of the whole program."""
    global _interface
    _interface = code


def system_language() -> str:
    """NEUROPRO_LANG, or else the user's own language if it is one of ours."""
    wishes = [os.environ.get(name) for name in ("NEUROPRO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    wish = next(filter(None, wishes), None) or locale.getlocale()[0] or ""  # "Russian_Russia" on Windows
    code = wish[:2].lower()
    return code if code in LANGUAGES else "en"


def current_language() -> str:
    return _override.get() or _interface


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Write one text in another language, on this thread only. None keeps the present language."""
    token = _override.set(code or _override.get())
    try:
        yield
    finally:
        _override.reset(token)


def tr(text: str) -> str:
    """Translate a literal, or a text marked with `phrase`. Fill in values afterwards, with `str.format`."""
    code = current_language()
    return text if code == "en" else catalogue(code).get(text) or text


def phrase(text: str) -> str:
    """Mark a text in a constant for translation; whoever shows it calls `tr`."""
    return text


def localized(number: float | str, spec: str = "") -> str:
    """A number for people to read: formatted, with the language's decimal mark. It may be printed already."""
    text = format(number, spec)
    return text.replace(".", ",") if current_language() == "ru" else text


def listed(items: Iterable[str]) -> str:
    """Joined by commas; by semicolons where a comma could be taken for part of an item, or for a decimal mark."""
    texts = list(items)
    numbers = current_language() == "ru" and any(text[:1].isdigit() for text in texts)
    return ("; " if numbers or any("," in text for text in texts) else ", ").join(texts)


@cache
def catalogue(code: str) -> dict[str, str]:
    from xml.etree import ElementTree

    root = ElementTree.parse(RESOURCES / "translations" / f"neuropro_{code}.ts")
    return {item.findtext("source", ""): item.findtext("translation", "") for item in root.iter("message")}
