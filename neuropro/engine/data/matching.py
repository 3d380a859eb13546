"""Matching another table's columns and codes to a network's by hand, where names and spellings do not do it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from neuropro.engine.fields import column_name, find_column
from neuropro.tables import Table, fold, label, to_numbers


def _recoded(cells: pd.Series, codes: Mapping[str, str]) -> pd.Series:
    """All at once, so that two codes can change places."""
    meanings = {fold(label(old)): label(new) for old, new in codes.items()}
    places, values = cells.factorize()
    texts = pd.Series([meanings.get(fold(label(value)), label(value)) or None for value in values], dtype="str")
    numbers = to_numbers(texts)
    if np.array_equal(np.isnan(numbers), texts.isna()):
        return pd.Series(np.append(numbers, np.nan)[places], cells.index)
    return pd.Series(np.append(texts.to_numpy(object), [None])[places], cells.index, dtype="str")


@dataclass(frozen=True)
class Matching:
    """How to read a table whose columns or codes are not those that a network learned from.

    `columns` gives, for a field of the network, the table's column. `codes` gives, for a field, what each of the
    table's values stands for; "" is a gap. Whatever they do not name is matched as usual.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    codes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def applied(self, table: Table) -> Table:
        """The table in the network's terms, with the same rows."""
        if not (self.columns or self.codes):
            return table
        frame = table.frame.copy(deep=False)
        for name, source in self.columns.items():
            frame[find_column(frame, name) or name] = table.frame[column_name(table.frame, source)]
        for name, codes in self.codes.items():
            name = column_name(frame, name)
            frame[name] = _recoded(frame[name], codes)
        return replace(table, frame=frame)
