"""The one spelling of a cell."""

import datetime
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

TRUE, FALSE = "True", "False"
LOGICAL = {
    **dict.fromkeys(("true", "истина", "істина", "wahr", "vrai"), TRUE),
    **dict.fromkeys(("false", "ложь", "хибність", "falsch", "faux"), FALSE),
}

PLAIN_GAPS = frozenset(("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "-", "–", "—", "."))
_GAP_WORDS = frozenset(
    [
        "na",
        "n/a",
        "n.a.",
        "nan",
        "nat",
        "<na>",
        "null",
        "\\n",
        "none",
        "missing",
        "--",
        "---",
        "..",
        "...",
        "…",
        "−",
        "н/д",
        "нд",
        "н.д.",
        "нет данных",
        "#n/a",
        "#н/д",
        "#nv",
        "#getting_data",
    ]
)
_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#{3,}|Err:\d{3}")  # a spreadsheet's, in any language: #DIV/0!, #SPILL!, #ИМЯ?
_PADDING = " \t\r\n\0\x1a\ufeff\u200b"


def label(value: Any) -> str:
    """The canonical text of a cell: 1.0 is "1", a date is in ISO order, a gap is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, float | np.floating):
        return "" if value != value else repr(float(value) + 0.0).removesuffix(".0")
    if value is None or value is pd.NaT or value is pd.NA:
        return ""
    if isinstance(value, np.datetime64):
        return label(pd.Timestamp(value))
    if isinstance(value, datetime.datetime):
        return value.replace(tzinfo=None).isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def labels(column: pd.Series) -> list[str]:
    if column.dtype == np.float64:
        return ["" if text == "nan" else text.removesuffix(".0") for text in map(repr, (column + 0.0).tolist())]
    codes, values = column.factorize()
    return np.array([*map(label, values), ""], dtype=object)[codes].tolist()


def tidy(text: str) -> str:
    """Take away what nobody can see: padding, no-break spaces, and accents stored apart from their letters."""
    text = text.strip(_PADDING)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ").strip()


def is_gap(text: str) -> bool:
    """Whether a cell among numbers or dates says that there is no value. Among words it is one more word."""
    return text in PLAIN_GAPS or text.casefold() in _GAP_WORDS or (text[0] in "#E" and bool(_ERROR.fullmatch(text)))


def quoted(text: str) -> str:
    """A cell as a one-line message shows it."""
    line = " ".join(text.split())
    return line if len(line) <= 60 else line[:59] + "…"
