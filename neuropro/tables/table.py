"""A typed table whose rows keep their identity."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(eq=False)
class Table:
    """Columns hold numbers (float64), text (str) or dates (datetime64); a gap is a missing value.

    The frame's index holds each row's identity: an int64 that survives sorting, editing and reloading, and that is
    never given to another row.
    """

    frame: pd.DataFrame
    name: str = ""
    source: Path | None = None
    notes: tuple[str, ...] = ()
