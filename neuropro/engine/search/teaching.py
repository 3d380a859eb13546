"""The rows that students learn from: real ones and made-up ones near them, all answered by the committee."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuropro.engine.data.coding import Code, Codes, NumberCode
from neuropro.engine.data.examples import pack, rows_of
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.search.task import Task

ENOUGH_ROWS = 1200  # real and made-up together
BLUR = 0.5  # how far a made-up row strays from a real one, in standard deviations
SMOOTH = 5  # different values, from which a number may take others between them


@dataclass(frozen=True, eq=False)
class Taught:
    """The rows are kept as values, so that each form can code them in its own way."""

    values: Sequence[np.ndarray]  # for each input field
    importance: np.ndarray
    targets: np.ndarray  # the committee's expectation

    def rows(self, inputs: Codes) -> Rows:
        return rows_of(inputs.encode(self.values, np.arange(len(self.importance))), pack(self.targets), self.importance)


def _moved(code: Code, values: np.ndarray, picks: np.ndarray, swapped: np.ndarray) -> np.ndarray:
    base, plus, minus = picks
    if not isinstance(code, NumberCode) or len(np.unique(values[:500])) < SMOOTH:
        return np.where(swapped, values[plus], values[base])
    known = np.where(np.isnan(values), code.fill, values)
    scaled = known if code.shift is None else np.log(np.maximum(known, code.low) + code.shift)
    moved = scaled[base] + BLUR / np.sqrt(2) * (scaled[plus] - scaled[minus])
    moved = np.clip(moved if code.shift is None else np.exp(moved) - code.shift, known.min(), known.max())
    return np.where(np.isnan(values[base]), np.nan, moved)


def with_made_up(task: Task, fold: int | None) -> tuple[list[np.ndarray], np.ndarray]:
    """The values and the importance of a fold's training rows, or of all rows, topped up with rows near them.

    Numbers move along the difference of two other rows, which keeps their correlations; a state is now and then
    swapped for another row's.
    """
    real, inputs = task.learning_rows(fold), task.network.inputs
    random = np.random.default_rng([task.network.design.seed, 2, 0 if fold is None else fold + 1])
    count = max(0, min(ENOUGH_ROWS - len(real), 4 * len(real)))
    picks = random.integers(len(real), size=(3, count))
    swaps = random.random((len(inputs), count)) < BLUR / 3
    values = [
        np.append(column[real], _moved(code, column[real], picks, swapped))
        for code, column, swapped in zip(inputs, task.values, swaps, strict=True)
    ]
    # However many they are, the made-up rows together count for no more than the real ones.
    shares = task.rows.shares[0, real]
    return values, np.append(shares, shares[picks[0]] * min(1, len(real) / max(count, 1)))
