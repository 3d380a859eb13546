"""Keeping text from turning into a formula, a number or a date in a spreadsheet: an apostrophe goes before it."""

import re

_NUMBER = r"[-+]?[\d.,]+(?:e[-+]?\d+)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)"
_NAMED_DATE = rf"(?:\d\d?[-./ ]?{_MONTH}[^\W\d]*[-./ \d]*|{_MONTH}[^\W\d]*[-./ ]?\d[-./, \d]*)"
_FLAGS = re.DOTALL | re.IGNORECASE

FORMULA = re.compile(rf"'*\s*(?!{_NUMBER}\Z)(?:[=@]|[-+].)", _FLAGS)
"""What a spreadsheet would run. A class such as -1 is no formula, and other programs must find it as it is."""
NOT_TEXT = re.compile(
    rf"{FORMULA.pattern}|'*(?:[-+($€]?[\d.,][\d.,:/ e+%)-]*(?:[ap]m)?|{_NAMED_DATE})\Z",
    _FLAGS,
)
"""What a spreadsheet would run, or turn into a number or a date."""


def guarded(text: str, guard: re.Pattern[str]) -> str:
    """Text that only looks guarded gets one more apostrophe, so that reading cannot take its own for a guard."""
    return "'" + text if guard.match(text) else text


def unguarded(text: str, guard: re.Pattern[str] = NOT_TEXT) -> str:
    return text[1:] if text.startswith("'") and guard.match(text) else text
