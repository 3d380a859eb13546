"""Tables as plain pandas frames, for scripts."""

import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from neuropro import tables
from neuropro.tables.captions import caption_options


def read_table(path: str | Path, **options: Any) -> pd.DataFrame:
    """Read a table from a file. Gaps are missing values, and each note on the reading is a warning.

    The options are the fields of `ReadOptions`, such as `encoding`, `separator`, `decimal`, `header` and `sheet`.
    Any labels, units and meanings of codes are in the frame's `attrs`, as `labels`, `units` and `codes`.
    """
    table = tables.read(path, tables.ReadOptions(**options))
    for note in table.notes:
        warnings.warn(note, stacklevel=2)
    frame = table.frame
    for key, part in caption_options(table.captions).items():
        frame.attrs[key] = part
    return frame


def write_table(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a table in the format that the suffix names. Whatever that format cannot hold is a warning."""
    for loss in tables.losses(frame, path):
        warnings.warn(loss, stacklevel=2)
    tables.write(frame, path)
