"""A network's answers for any table that has its inputs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import UNSEEN, NumberCode, StateCode
from neuropro.engine.data.signals import answerable, read_inputs
from neuropro.engine.fields import column_name
from neuropro.engine.network import Network
from neuropro.language import tr
from neuropro.tables import label

CHUNK = 1 << 16  # rows that are coded at a time


@dataclass(frozen=True, eq=False)
class Prediction:
    network: Network
    signals: np.ndarray  # the output signals, for every row, answered or not
    answered: np.ndarray
    filled: np.ndarray  # rows with a gap or an unseen state in an input
    unseen: np.ndarray
    outside: np.ndarray  # rows with a value outside the training range
    notes: tuple[str, ...]

    def values(self, output: int) -> np.ndarray:
        """Numbers, or state numbers; NaN where there is no answer."""
        outputs = self.network.outputs
        return np.where(self.answered, outputs.codes[output].decode(self.signals[outputs.spans[output]]), np.nan)

    def column(self, output: int) -> pd.Series:
        """In the field's own terms."""
        code, values = self.network.outputs.codes[output], self.values(output)
        if isinstance(code, NumberCode):
            return pd.Series(values)
        return pd.Series(np.array([*code.states, None], object)[np.nan_to_num(values, nan=-1).astype(int)], dtype="str")

    def leads(self, output: int) -> np.ndarray:
        """How far the winning class is ahead of the next."""
        code = self.network.outputs.codes[output]
        assert isinstance(code, StateCode)
        votes = np.sort(code.votes(self.signals[self.network.outputs.spans[output]]), axis=0)
        return votes[-1] - votes[-2] if len(votes) > 1 else 2 * votes[0]

    def confidence(self, output: int) -> np.ndarray:
        """From 0 to 1: the winning class's probability if the network gives one, else its lead over the reliability."""
        code = self.network.outputs.codes[output]
        assert isinstance(code, StateCode)
        if code.gain is None:
            confidence = np.clip(self.leads(output) / self.network.limits[output], 0, 1)
        else:
            confidence = code.probabilities(self.signals[self.network.outputs.spans[output]]).max(axis=0)
        return np.where(self.answered, confidence, np.nan)

    def beside(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The table, plus a column of answers for each output."""
        answers = {
            f"{code.name}_predicted": self.column(index).array for index, code in enumerate(self.network.outputs)
        }
        return frame.assign(**answers)


def predict(network: Network, frame: pd.DataFrame) -> Prediction:
    count, fills = len(frame), network.design.rows.fill_gaps
    values = read_inputs(network, frame)
    signals = np.empty((network.outputs.width, count))
    for start in range(0, count, CHUNK):
        rows = np.arange(start, min(start + CHUNK, count))
        signals[:, start : start + CHUNK] = network.model.respond(network.inputs.encode(values, rows))[:, : len(rows)]
    answered, gappy = answerable(network.inputs, values, count, fills)
    unseen, outside, notes = np.zeros(count, bool), np.zeros(count, bool), []
    for code, own in zip(network.inputs, values, strict=True):
        if own is not None and isinstance(code, NumberCode):
            outside |= (own < code.low) | (own > code.high)
        elif own is not None and (strange := own == UNSEEN).any():
            unseen |= strange
            states = frame[column_name(frame, code.name)][strange].unique()
            note = tr("Training never saw {name} = {states}; it counts as a gap.")
            notes.append(note.format(name=code.name, states=", ".join(map(label, states[:5]))))
    for note, rows in (
        (tr("Rows answered with gaps filled in: {count}."), gappy & answered),
        (tr("Rows with no answer, for want of inputs: {count}."), ~answered),
        (tr("Rows with a value outside the training range: {count}."), outside),
    ):
        if rows.any():
            notes.append(note.format(count=int(rows.sum())))
    return Prediction(network, signals, answered, gappy & answered, unseen, outside, tuple(notes))
