"""The shapes that a trained model can take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from neuropro.formula import Expression, Level


@dataclass(frozen=True)
class Size:
    """What is in use. Weights are synapses and biases."""

    neurons: int
    weights: int
    binarized: int = 0


class Model(Protocol):
    """Input signals to output signals. A model never changes, and checks its own shapes when it is made."""

    @property
    def sizes(self) -> tuple[int, ...]:
        """The input signals, the neurons of each layer, and the output signals."""

    @property
    def size(self) -> Size: ...

    @property
    def used_inputs(self) -> np.ndarray:
        """True for each input signal that matters."""

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        """Signals are one to a line, in columns that `Codes.encode` has padded to whole blocks."""

    def describe(self, inputs: Sequence[Expression]) -> tuple[tuple[Level, ...], tuple[Expression, ...]]:
        """The levels of syndromes, and the formula of each output signal."""
