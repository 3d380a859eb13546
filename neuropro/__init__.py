"""NeuroPro turns a table into a small neural network that a person can read.

Importing this package loads neither Qt nor the compiler.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd

    from neuropro.project import Project

__all__ = ["Project", "read_table"]


def read_table(path: str | Path, **options: Any) -> pd.DataFrame:
    """Read a DBF, Paradox, text or workbook file. Gaps are missing values, and each note on the reading is a warning.

    The options are `encoding`, `separator`, `decimal`, `header`, `sheet`, `types`, `day_first` and `replace`.
    """
    import warnings

    from neuropro import tables

    table = tables.read(path, tables.ReadOptions(**options))
    for note in table.notes:
        warnings.warn(note, stacklevel=2)
    return table.frame


def __getattr__(name: str) -> Any:
    if name != "Project":
        raise AttributeError(name)
    from neuropro.project import Project

    return Project
