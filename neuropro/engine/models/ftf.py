"""The FTF network (a functional on a set of tabular functions): each neuron takes its part out of the row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuropro.engine.models import Model, Size
from neuropro.formula import Call, Expression, Level, Lookup, Quotient, Ref, number, weighted
from neuropro.language import tr

REACH = 0.8  # outputs of ±1 are brought to this, strictly inside the range of tanh


def squashed(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The matrix M, with a line for each signal."""
    return np.vstack([np.tanh(inputs), np.arctanh(np.clip(REACH * targets, -0.999, 0.999))])


@dataclass(frozen=True, eq=False)
class Tabular:
    """A hidden neuron. Its function F runs straight between the nodes, and is level beyond them."""

    basis: np.ndarray  # b: the inputs' part, then the outputs'
    xs: np.ndarray
    ys: np.ndarray

    def __post_init__(self) -> None:
        if self.xs.ndim != 1 or self.xs.shape != self.ys.shape or len(self.xs) < 2 or (np.diff(self.xs) <= 0).any():
            raise ValueError("the nodes do not make a function")

    def __call__(self, places: np.ndarray) -> np.ndarray:
        return np.interp(places, self.xs, self.ys)


@dataclass(frozen=True, eq=False)
class Functional:
    inputs: int
    outputs: int
    neurons: tuple[Tabular, ...] = ()

    def __post_init__(self) -> None:
        if any(
            neuron.basis.shape != (self.inputs + self.outputs,) or not neuron.basis.any() for neuron in self.neurons
        ):
            raise ValueError("a neuron does not fit the signals")

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.inputs, len(self.neurons), self.outputs

    @property
    def size(self) -> Size:
        return Size(len(self.neurons), sum(len(neuron.basis) + len(neuron.ys) for neuron in self.neurons))

    @property
    def used_inputs(self) -> np.ndarray:
        return np.ones(self.inputs, bool)

    @cached_property
    def _bases(self) -> np.ndarray:
        return np.reshape([neuron.basis for neuron in self.neurons], (-1, self.inputs + self.outputs))

    @cached_property
    def _probes(self) -> np.ndarray:
        """P = u·bˣ / b·b, as weights on the squashed inputs and on the earlier neurons' K, which u has lost."""
        weights = self._bases[:, : self.inputs]
        probes = weights / (self._bases**2).sum(axis=1, keepdims=True)
        return np.hstack([probes, -np.tril(probes @ weights.T, -1)])

    def activity(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """P and K, a line for each neuron."""
        places = np.zeros((len(self.neurons), inputs.shape[1]))
        signals = np.vstack([np.tanh(inputs), places])
        for index, (neuron, probe) in enumerate(zip(self.neurons, self._probes, strict=True)):
            places[index] = probe @ signals
            signals[self.inputs + index] = neuron(places[index])
        return places, signals[self.inputs :]

    def needs(self, inputs: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """P, and the K that each row would need: the points through which F was drawn."""
        (places, parts), bases = self.activity(inputs), self._bases
        needed = bases @ squashed(inputs, targets) - np.tril(bases @ bases.T, -1) @ parts
        return places, needed / (bases**2).sum(axis=1, keepdims=True)

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        return np.tanh(self._bases[:, self.inputs :].T @ self.activity(inputs)[1]) / REACH

    def describe(self, inputs: Sequence[Expression]) -> tuple[tuple[Level, ...], tuple[Expression, ...]]:
        first = Level.of(tr("The squashed inputs"), "u", "U{number}", [Call("tanh", (signal,)) for signal in inputs])
        sources = first.refs + [Ref(f"s1_{index + 1}") for index in range(len(self.neurons))]
        tables = [
            Lookup(weighted(probe, sources), tuple(neuron.xs.tolist()), tuple(neuron.ys.tolist()))
            for neuron, probe in zip(self.neurons, self._probes, strict=True)
        ]
        hidden = Level.of(tr("The tabular functions"), "s1_", "K{number}", tables)
        sums = (weighted(weights, hidden.refs) for weights in self._bases[:, self.inputs :].T)
        return (first, hidden), tuple(Quotient(Call("tanh", (level,)), number(REACH)) for level in sums)


def lacks_functions(model: Model) -> str:
    """Why there are no tabular functions to plot; empty if there are."""
    if not isinstance(model, Functional):
        return tr("Only an FTF network has tabular functions.")
    return "" if model.neurons else tr("Train the network first.")
