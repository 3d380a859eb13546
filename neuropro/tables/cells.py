"""The one spelling of a cell."""

import datetime
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

TRUE, FALSE = "True", "False"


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


def fold(text: str) -> str:
    """The key under which names or labels that differ only in spaces or letter case are the same."""
    return unicodedata.normalize("NFC", "".join(text.split()).casefold())
