"""A network's answers for any table that has its inputs."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.analysis.constants import undefined_part
from neuropro.engine.data.coding import NumberCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import answerable
from neuropro.engine.network import Network
from neuropro.formula.texts import UNSEEN
from neuropro.language import tr
from neuropro.tables import fold

CHUNK = 1 << 16  # rows that are coded at a time
LISTED = 5  # unseen states, in a note


@dataclass(frozen=True, eq=False)
class Prediction:
    network: Network
    signals: np.ndarray  # the output signals, for every row, answered or not
    answered: np.ndarray
    filled: np.ndarray  # rows with a gap or an unseen state in an input
    unseen: np.ndarray
    outside: np.ndarray  # rows with a value outside the training range
    notes: tuple[str, ...]
    undefined: np.ndarray  # a line for each output: the rows that have their inputs, but no value of its equation
    cause: str  # a sentence on the first of those rows; empty if there is none

    def has_answer(self, output: int) -> np.ndarray:
        """Where `answered` needs every output, this needs one."""
        return (self.answered | self.undefined.any(axis=0)) & ~self.undefined[output]

    def signals_of(self, output: int) -> np.ndarray:
        return self.signals[self.network.outputs.spans[output]]

    def values(self, output: int) -> np.ndarray:
        """Numbers, or state numbers; NaN where there is no answer."""
        return np.where(self.has_answer(output), self.network.outputs[output].decode(self.signals_of(output)), np.nan)

    def column(self, output: int) -> pd.Series:
        """In the field's own terms."""
        return self.network.outputs[output].cells(self.values(output))

    def results(self) -> dict[str, pd.Series]:
        """The columns that stand for the answers in a table, by name."""
        return {
            f"{output.name}_{ending}": cells
            for index, output in enumerate(self.network.outputs)
            for ending, cells in output.results(self.signals_of(index), self.has_answer(index)).items()
        }

    def beside(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The table, plus the columns of answers. Where the table has such names already, these get a number."""
        results, taken = self.results(), {fold(str(name)) for name in frame.columns}
        endings = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        ending = next(ending for ending in endings if taken.isdisjoint(fold(name + ending) for name in results))
        return frame.assign(**{name + ending: cells.array for name, cells in results.items()})


def respond(network: Network, values: Sequence[np.ndarray | None], count: int) -> np.ndarray:
    """The output signals for so many rows, given each input's numbers or state numbers."""
    signals = np.empty((network.outputs.width, count))
    for start in range(0, count, CHUNK):
        rows = np.arange(start, min(start + CHUNK, count))
        signals[:, start : start + CHUNK] = network.model.respond(network.inputs.encode(values, rows))[:, : len(rows)]
    return signals


def _stand_ins(network: Network, values: Sequence[np.ndarray | None], rows: np.ndarray) -> np.ndarray:
    """Signals for rows where an equation is undefined: those of the nearest values within the training ranges.

    Nobody is given them as an answer, but a score must count these rows too.
    """
    nearest = [
        None
        if numbers is None
        else numbers[rows].clip(code.low, code.high)
        if isinstance(code, NumberCode)
        else numbers[rows]
        for code, numbers in zip(network.inputs, values, strict=True)
    ]
    signals = respond(network, nearest, len(rows))
    guess = np.concatenate([output.encode(output.guess[0]) for output in network.outputs])
    return np.where(np.isnan(signals), guess, signals)


def predict(network: Network, frame: pd.DataFrame) -> Prediction:
    return predict_columns(network, network.columns_in(frame), len(frame))


def predict_columns(network: Network, columns: Sequence[Column | None], count: int) -> Prediction:
    """From a column for each input. Those that the network does not use play no part."""
    columns = [column if used else None for column, used in zip(columns, network.in_use, strict=True)]
    values = network.inputs.match(columns)
    gaps = network.inputs.gaps(values)
    answered = answerable(gaps, count, network.design.rows)
    filled = answered & np.logical_or.reduce([np.zeros(count, bool), *gaps])
    unseen, outside, notes = np.zeros(count, bool), np.zeros(count, bool), []
    for code, column, numbers in zip(network.inputs, columns, values, strict=True):
        if column is None or numbers is None:
            continue
        if isinstance(code, NumberCode):
            outside |= (numbers < code.low) | (numbers > code.high)
        elif column.labels and not code.pooled and (strange := numbers == UNSEEN).any():
            unseen |= strange
            states = [column.labels[int(place)] for place in pd.unique(column.values[strange])[:LISTED]]
            note = tr("Training never saw {name} = {states}; it counts as a gap.")
            notes.append(note.format(name=code.name, states=", ".join(states)))
    signals = respond(network, values, count)
    undefined = np.array([np.isnan(signals[span]).any(axis=0) & answered for span in network.outputs.spans])
    if len(lacking := np.flatnonzero(np.isnan(signals).any(axis=0))):
        signals[:, lacking] = np.where(
            np.isnan(signals[:, lacking]), _stand_ins(network, values, lacking), signals[:, lacking]
        )
    cause = ""
    if len(refused := np.flatnonzero(undefined.any(axis=0))):
        part = undefined_part(network, network.inputs.encode(values, refused[:1])[:, :1])
        cause = tr("{part} has no finite value.").format(part=part)
        note = tr("Rows with no answer, because the equation is undefined for their values: {count}.")
        notes.append(note.format(count=len(refused)) + " " + tr("In the first of them: {cause}").format(cause=cause))
    for note, rows in (
        (tr("Rows answered with gaps filled in: {count}."), filled),
        (tr("Rows with no answer, for want of inputs: {count}."), ~answered),
        (tr("Rows with a value outside the training range: {count}."), outside),
    ):
        if rows.any():
            notes.append(note.format(count=int(rows.sum())))
    answered &= ~undefined.any(axis=0)
    return Prediction(network, signals, answered, filled, unseen, outside, tuple(notes), undefined, cause)
