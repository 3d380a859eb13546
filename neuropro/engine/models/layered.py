"""The layered network: one flat vector of weights, and a state for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.kernels.layout import ALONE, FIRST, LANES, SECOND, SHAPE, Wiring, aligned, new_scratch
from neuropro.engine.models import Size
from neuropro.engine.models.activation import Activation
from neuropro.formula import Apply, Expression, Function, Level, Line, Ref, Sum
from neuropro.language import tr

FREE, REMOVED, FIXED = range(3)


class Anatomy(NamedTuple):
    """Units are numbered: 0 is the source of biases; then come the input signals, then the neurons, layer by layer."""

    source: np.ndarray  # for each weight
    target: np.ndarray
    layer: np.ndarray
    first: tuple[int, ...]  # the first unit of the inputs and of each layer; last, the number of units


@lru_cache(maxsize=64)
def anatomy_of(sizes: tuple[int, ...]) -> Anatomy:
    first = tuple(np.cumsum((1, *sizes)).tolist())
    source, target, layer = [], [], []
    for index, (before, neurons) in enumerate(pairwise(sizes)):
        source.append(np.tile(np.append(np.arange(first[index], first[index + 1]), 0), neurons))
        target.append(np.repeat(np.arange(first[index + 1], first[index + 2]), before + 1))
        layer.append(np.full(neurons * (before + 1), index))
    return Anatomy(np.concatenate(source), np.concatenate(target), np.concatenate(layer), first)


@dataclass(frozen=True, eq=False)
class Layered:
    """Weights run layer by layer and neuron by neuron, each neuron's bias after its synapses. A removed weight is 0."""

    sizes: tuple[int, ...]
    activations: tuple[Activation, ...]  # the output layer's is last
    weights: np.ndarray
    state: np.ndarray
    signs: np.ndarray  # 1 or -1 where a weight must keep that sign, for the network to be monotone
    bound: float | None = 1.0

    def __post_init__(self) -> None:
        count = sum((before + 1) * neurons for before, neurons in pairwise(self.sizes))
        shapes = {self.weights.shape, self.state.shape, self.signs.shape}
        if shapes != {(count,)} or len(self.activations) != len(self.sizes) - 1 or min(self.sizes) < 1:
            raise ValueError("the weights do not fit the layers")

    @classmethod
    def blank(
        cls,
        sizes: Sequence[int],
        activations: Sequence[Activation],
        bound: float | None = 1.0,
        directions: np.ndarray | None = None,
    ) -> "Layered":
        """All weights zero. `directions` holds 1, -1 or 0 for each input signal."""
        source, _, layer, _ = anatomy_of(tuple(sizes))
        signs = np.zeros(len(source), np.int8)
        if directions is not None and directions.any():
            signs[(layer > 0) & (source > 0)] = 1
            signs[layer == 0] = np.append(0, directions)[source[layer == 0]]
        return cls(tuple(sizes), tuple(activations), np.zeros(len(source)), np.zeros_like(signs), signs, bound)

    @property
    def anatomy(self) -> Anatomy:
        return anatomy_of(self.sizes)

    def by_layer(self, values: np.ndarray) -> list[np.ndarray]:
        """Views of a flat vector as one matrix for each layer: a line for each neuron, with its bias last."""
        ends = np.cumsum([(before + 1) * neurons for before, neurons in pairwise(self.sizes)])
        return [
            part.reshape(neurons, -1) for part, neurons in zip(np.split(values, ends[:-1]), self.sizes[1:], strict=True)
        ]

    def with_weights(self, weights: np.ndarray) -> "Layered":
        """The same network with other weights, which keeps what has been worked out about its structure."""
        model = replace(self, weights=weights)
        vars(model).update(vars(self), weights=weights)  # in one call, as another thread may be adding to the cache
        return model

    @cached_property
    def live(self) -> np.ndarray:
        return np.flatnonzero(self.state != REMOVED)

    @cached_property
    def used(self) -> np.ndarray:
        """True for each unit whose signal is read or is an output."""
        used = np.zeros(self.anatomy.first[-1], bool)
        used[self.anatomy.source[self.live]] = used[0] = used[-self.sizes[-1] :] = True
        return used

    @property
    def used_inputs(self) -> np.ndarray:
        return self.used[1 : 1 + self.sizes[0]]

    @property
    def directions(self) -> np.ndarray:
        return self.signs[: self.sizes[0]]

    @cached_property
    def size(self) -> Size:
        neurons = self.used[1 + self.sizes[0] : -self.sizes[-1]].sum()
        return Size(int(neurons), len(self.live), int(np.count_nonzero(self.state == FIXED)))

    @cached_property
    def units(self) -> np.ndarray:
        """What each weight is divided by on its way to the kernel."""
        return np.array([activation.unit for activation in self.activations])[self.anatomy.layer]

    def limits(self) -> tuple[np.ndarray, np.ndarray]:
        """The least and the most that each weight could be, were it free."""
        bound = self.bound or np.inf
        return np.where(self.signs > 0, 0.0, -bound), np.where(self.signs < 0, 0.0, bound)

    @cached_property
    def wiring(self) -> Wiring:
        anatomy, inputs = self.anatomy, self.sizes[0]
        if not self.used[anatomy.target[self.live]].all():
            raise ValueError("a weight feeds a neuron that nobody reads")
        slots = np.cumsum(self.used, dtype=np.uint32) - np.uint32(1)
        source, target = slots[anatomy.source[self.live]], slots[anatomy.target[self.live]]
        neurons = np.arange(slots[inputs] + 1, slots[-1] + 2)
        readers = np.argsort(source, kind="stable").astype(np.uint32)
        shapes = np.repeat(np.array([activation.shape for activation in self.activations], SHAPE), self.sizes[1:])
        pairs, read_pairs = self._pairs()
        return Wiring(
            feeds=np.flatnonzero(self.used_inputs),
            start=np.searchsorted(target, neurons).astype(np.uint32),
            source=source,
            target=target,
            reader_start=np.searchsorted(source[readers], neurons).astype(np.uint32),
            readers=readers,
            pairs=pairs,
            read_pairs=read_pairs,
            shapes=shapes[self.used[1 + inputs :]],
            outputs=self.sizes[-1],
        )

    def _pairs(self) -> np.ndarray:
        """Each neuron's place in a pair: where its own layer is whole, and where the next one is."""
        counts = np.add.reduceat(self.used, self.anatomy.first[:-1], dtype=int).tolist()
        weights = np.bincount(self.anatomy.layer[self.live], minlength=len(counts)).tolist()
        whole = [
            count == (before + 1) * neurons for count, (before, neurons) in zip(weights, pairwise(counts), strict=False)
        ]
        places: tuple[list[int], list[int]] = [], []
        for count, *paired in zip(counts[1:], whole, [*whole[1:], False], strict=True):
            for taken, possible in zip(places, paired, strict=True):
                taken += ([FIRST, SECOND] * (count // 2 * possible) + [ALONE] * count)[:count]
        return np.array(places, np.uint8)

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        return self._run(inputs, self.sizes[-1])

    def signals(self, inputs: np.ndarray) -> np.ndarray:
        """Every unit's signal; 0 for those not in use."""
        signals = np.zeros((len(self.used), inputs.shape[1]))
        signals[self.used] = self._run(inputs, int(self.used.sum()))
        return signals

    def _run(self, inputs: np.ndarray, slots: int) -> np.ndarray:
        if len(inputs) != self.sizes[0] or inputs.shape[1] % LANES:
            raise ValueError("the signals do not fit the network")
        signals, weights = aligned(slots, inputs.shape[1]), (self.weights / self.units)[self.live]
        kernels.respond(self.wiring, weights, np.ascontiguousarray(inputs, float), new_scratch(self.wiring), signals)
        return signals

    def key(self, unit: int) -> str:
        """A hidden neuron's key in the formula."""
        layer = int(np.searchsorted(self.anatomy.first, unit, "right")) - 1
        return f"s{layer}_{unit - self.anatomy.first[layer] + 1}"

    def describe(self, inputs: Sequence[Expression]) -> tuple[tuple[Level, ...], tuple[Expression, ...]]:
        levels, sources = [], list(inputs)
        layers = zip(self.by_layer(self.weights), self.by_layer(self.state), self.activations, strict=True)
        for layer, (weights, state, activation) in enumerate(layers, 1):
            function = Function(tr("Sigmoid{layer}").format(layer=layer), activation.body)
            if activation.name in ("linear", "step", "sign"):
                function = replace(function, name=tr("Function{layer}").format(layer=layer))
            sums: list[Expression] = []
            for line, kept in zip(weights.tolist(), state != REMOVED, strict=True):
                level = Sum(tuple((line[k], sources[k]) for k in np.flatnonzero(kept[:-1])), line[-1])
                sums.append(level if activation == Activation() else Apply(function, level))
            if layer < len(self.activations):
                first, name = self.anatomy.first[layer], tr("Syndrome{layer}_{number}")
                keys = [self.key(first + k) for k in range(len(sums))]
                left = [(keys[k], signal) for k, signal in enumerate(sums) if self.used[first + k]]
                lines = [
                    Line(key, name.format(layer=layer, number=number), signal)
                    for number, (key, signal) in enumerate(left, 1)
                ]
                levels.append(Level(tr("Syndromes of level {layer}").format(layer=layer), tuple(lines)))
                sources = [Ref(key) for key in keys]
        return tuple(levels), tuple(sums)
