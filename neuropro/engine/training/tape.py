"""An equation as the kernels take it: a tape of operations on columns, and a sheet of rows to run it on."""

from typing import NamedTuple

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.kernels.layout import WIDEST

SET, ADD, MULTIPLY, EXP, LOG, SIN, COS, TANH, ARCSIN, STEP, RECIPROCAL = range(11)
ONES = 0  # the first line of every sheet
TINY = 1e-40  # stands for zero under a logarithm, so that a positive power of it vanishes


class Sheet(NamedTuple):
    """The rows of a fit, and room to work in. The first lines of `values` are given: ones, and then the columns."""

    given: int
    target: np.ndarray
    weights: np.ndarray  # of the residuals, not of their squares
    values: np.ndarray
    slopes: np.ndarray
    adjoints: np.ndarray  # after a fit: how the weighted answer changes with each line of `values`
    jacobian: np.ndarray


def make_sheet(columns: np.ndarray, target: np.ndarray, weights: np.ndarray, room: int, numbers: int) -> Sheet:
    """For tapes of up to `room` lines and so many free numbers. Rows are repeated, weightless, to fill the vectors."""
    given, rows = 1 + len(columns), len(target)
    padded = np.arange(rows + -rows % WIDEST) % rows
    values, slopes, adjoints = np.zeros((3, given + room, len(padded)))
    values[ONES], values[1:given] = 1.0, columns[:, padded]
    weights = np.append(weights, np.zeros(len(padded) - rows))
    return Sheet(given, target[padded], weights, values, slopes, adjoints, np.zeros((numbers + 4, len(padded))))


class Fit(NamedTuple):
    numbers: np.ndarray
    free: np.ndarray
    loss: float  # the weighted sum of squares; infinite where the equation has no value on some row
    curvature: np.ndarray  # the lower half of JᵀJ, for the free numbers


class Tape:
    """Records the operations, each of which returns the line that it writes."""

    def __init__(self, given: int) -> None:
        self.lines = given
        self.numbers: list[float] = []
        self.free: list[bool] = []
        self.scales: list[bool] = []
        self._steps: list[int] = []

    def number(self, value: float, free: bool = False, scale: bool = False) -> int:
        """A new number's place. A scale is fitted by its logarithm, and so keeps its sign."""
        self.numbers.append(value)
        self.free.append(free)
        self.scales.append(scale)
        return len(self.numbers) - 1

    def apply(self, operation: int, source: int, other: int = 0) -> int:
        self._steps += (operation, self.lines, source, other)
        self.lines += 1
        return self.lines - 1

    def weighted_sum(self, parts: list[tuple[int, int]]) -> int:
        """Of (line, number's place) pairs."""
        target = self.apply(SET, *parts[0])
        for source, number in parts[1:]:
            self._steps += (ADD, target, source, number)
        return target

    def close(self) -> None:
        """End the recording. The last line written is the answer."""
        self.steps = np.array(self._steps, np.int64).reshape(-1, 4)
        self.scaled = np.array(self.scales, bool)

    def fits_on(self, sheet: Sheet) -> bool:
        return self.lines <= len(sheet.values) and sum(self.free) + 4 <= len(sheet.jacobian)

    def is_aliased(self, sheet: Sheet, points: int) -> bool:
        """After a run: whether a wave has fewer different points to a turn. It could then pass through anything."""
        waves = (self.steps[:, 0] == SIN) | (self.steps[:, 0] == COS)
        angles = sheet.values[self.steps[waves, 2]]
        return any(len(np.unique(line)) < points * np.ptp(line) / (2 * np.pi) for line in angles)

    def run(self, sheet: Sheet, numbers: np.ndarray) -> np.ndarray:
        """The answers, valid until the sheet is used again."""
        kernels.run_tape(self.steps, numbers, sheet)
        return sheet.values[self.lines - 1]

    def fit(self, sheet: Sheet, most_steps: int, least_gain: float, start: Fit | None = None) -> Fit:
        """Least squares, until a step promises less than this share of the loss."""
        numbers = np.array(start.numbers if start else self.numbers, float)
        free = start.free if start else np.array(self.free, bool)
        count = np.count_nonzero(free)
        squares = np.zeros((2, count + 1, count + 1))
        loss = kernels.fit_tape(
            self.steps, numbers, lines_of(free), self.scaled, sheet, squares, numbers.copy(), most_steps, least_gain
        )
        return Fit(numbers, free, loss, squares[0, :count, :count])


def lines_of(free: np.ndarray) -> np.ndarray:
    """Each number's line in the Jacobian, or -1 for one that is held."""
    return free.cumsum() * free - 1
