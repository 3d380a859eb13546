"""A field's cells as an array of numbers, which is how the engine sees every column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from neuropro.engine.data.survey import not_a_number
from neuropro.engine.data.truth import truths
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import kind_of, label, to_numbers


def numbers_in(cells: pd.Series) -> np.ndarray:
    """The cells as numbers with NaN for gaps; an error names the first cell that is neither."""
    values = to_numbers(cells) if kind_of(cells) != "date" else np.full(len(cells), np.nan)
    wrong = ~np.isfinite(values) & cells.notna().to_numpy()
    if not wrong.any():
        return values
    places, words = cells.factorize()
    if meanings := truths([label(word) for word in words]):  # yes and no, in a field of ones and zeros
        return np.append(meanings, np.nan)[places]
    raise UserError(not_a_number(cells, int(wrong.argmax())))


@dataclass(frozen=True, eq=False)
class Column:
    """The values of a quantitative field or, for a qualitative one, each cell's place in `labels`. A gap is NaN."""

    name: str
    values: np.ndarray
    labels: tuple[str, ...] | None = None  # as the table spells them
    times: np.ndarray | None = None  # of an event: for how long each row was followed

    @classmethod
    def of(cls, cells: pd.Series, *, qualitative: bool) -> "Column":
        if not qualitative:
            return cls(str(cells.name), numbers_in(cells))
        places, distinct = cells.factorize(sort=cells.dtype != object)
        return cls(str(cells.name), np.where(places < 0, np.nan, places), tuple(map(label, distinct)))

    @property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.values)

    def followed(self, cells: pd.Series) -> "Column":
        """With these follow-up times."""
        if (negative := (times := numbers_in(cells)) < 0).any():
            message = tr("Field “{name}”, row {row}: a follow-up time cannot be negative.")
            raise UserError(message.format(name=cells.name, row=int(negative.argmax()) + 1))
        return replace(self, values=np.where(np.isnan(times), np.nan, self.values), times=times)

    def take(self, rows: np.ndarray) -> "Column":
        return replace(self, values=self.values[rows], times=None if self.times is None else self.times[rows])

    def without(self, wild: Sequence[float]) -> "Column":
        """With gaps in place of these values."""
        return replace(self, values=np.where(np.isin(self.values, wild), np.nan, self.values)) if len(wild) else self

    def translated(self, numbers: np.ndarray) -> np.ndarray:
        """Each cell as the number that is given for its label."""
        return np.append(numbers, np.nan)[np.nan_to_num(self.values, nan=-1).astype(np.intp)]
