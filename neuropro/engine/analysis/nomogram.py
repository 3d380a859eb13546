"""The nomogram of an additive model: a scale of points for each input, and one from their total to the answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from neuropro.engine.data.coding import Code, NumberCode
from neuropro.engine.data.examples import pack
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.points import Card
from neuropro.engine.network import Network
from neuropro.language import phrase, tr
from neuropro.plots import round_numbers

LONGEST = 100  # the points of the input that matters most
MOST_INPUTS, MOST_TICKS = 30, 10
PROBES = 64  # random cases, on which the inputs' effects must add up
EXACT = 1e-8  # of the range of the effects
LINK_POINTS = 401
NOT_ADDITIVE = phrase(
    "In this model one input's effect depends on the others, so it has no nomogram. "
    "Take a regression, or a smaller formula, from Find formula's curve."
)

Link = Callable[[np.ndarray], np.ndarray]  # from sums to the output's signals


@dataclass(frozen=True, eq=False)
class Scale:
    """Some values of an input, or all its states, and the points for each."""

    name: str
    labels: tuple[float, ...] | tuple[str, ...]
    points: np.ndarray


@dataclass(frozen=True, eq=False)
class Nomogram:
    scales: tuple[Scale, ...]  # the longest first
    totals: np.ndarray  # rising, from 0 to the most that a case can get
    signals: np.ndarray  # the output's, for each total


def _grid(code: Code) -> np.ndarray:
    """The values on an input's scale."""
    if not isinstance(code, NumberCode):
        return np.arange(float(len(code.states)))
    if code.low % 1 == code.high % 1 == code.fill % 1 == 0 and code.high - code.low <= MOST_TICKS:
        return np.arange(code.low, code.high + 1)  # a count or a grade
    return np.unique([code.low, *round_numbers(code.low, code.high, MOST_TICKS), code.high])


def _respond(model: Layered, sums: np.ndarray) -> np.ndarray:
    return model.respond(pack(sums[None]))[:, : len(sums)]


def _neuron_sums(model: Layered, inputs: np.ndarray) -> Iterator[tuple[np.ndarray, Link]]:
    """The sum inside each neuron through which everything passes, and the rest of the network from there."""
    signals, first, layers = model.signals(inputs), model.anatomy.first, model.by_layer(model.weights)
    for layer, weights in enumerate(layers):
        used = model.used[first[layer + 1] : first[layer + 2]]
        if used.sum() == 1:
            sums = weights[used.argmax(), :-1] @ signals[first[layer] : first[layer + 1]]
            head = np.column_stack([used, used * weights[:, -1]])
            rest = Layered.blank((1, *model.sizes[layer + 1 :]), model.activations[layer:], None)
            rest = rest.with_weights(np.concatenate([part.ravel() for part in (head, *layers[layer + 1 :])]))
            yield sums, partial(_respond, rest)


def _sums(network: Network, inputs: np.ndarray) -> Iterator[tuple[np.ndarray, Link]]:
    """Quantities that may be sums of the inputs' effects, each with the way from it to the output signal."""
    signal, output = network.model.respond(inputs), network.outputs[0]
    yield signal[0], lambda sums: sums[None]
    if isinstance(network.model, Layered):
        yield from _neuron_sums(network.model, inputs)
    if network.outputs.numbers:  # a product of powers is a sum of logarithms
        with np.errstate(all="ignore"):
            logarithms = np.log(output.decode(signal))
        yield logarithms, lambda sums: output.encode(np.exp(sums))


def obstacle(network: Network) -> str:
    """What can be told without running the model."""
    if isinstance(network.model, Card):
        return tr("A points card is read as it is, without a nomogram.")
    if network.outputs.width != 1 or not 0 < len(network.used_inputs) <= MOST_INPUTS:
        text = tr("A nomogram needs one output, a number or a risk, and at most {count} inputs.")
        return text.format(count=MOST_INPUTS)
    return ""


def nomogram(network: Network) -> Nomogram | None:
    """None unless the model is additive: its one output signal is a function of a sum with a term for each input."""
    codes = network.used_inputs
    if obstacle(network):
        return None
    grids = [_grid(code) for code in codes]
    counts = np.array([len(grid) for grid in grids])
    starts, ticks = np.cumsum(counts) - counts, int(counts.sum())
    # The cases: each input's grid with the others at their middles; then the middle case itself; then the probes.
    probes = np.random.default_rng(0).integers(counts, size=(PROBES, len(codes))).T
    places = np.column_stack([np.tile(counts[:, None] // 2, ticks + 1), probes])
    places[np.repeat(np.arange(len(codes)), counts), np.arange(ticks)] = np.arange(ticks) - starts.repeat(counts)
    values = {code.name: grid[line] for code, grid, line in zip(codes, grids, places, strict=True)}
    inputs = network.inputs.encode([values.get(code.name) for code in network.inputs], np.arange(places.shape[1]))
    for sums, link in _sums(network, inputs):
        if not np.isfinite(sums[: places.shape[1]]).all():
            continue
        middle, effects = sums[ticks], sums[:ticks] - sums[ticks]
        errors = middle + effects[starts[:, None] + probes].sum(axis=0) - sums[ticks + 1 : places.shape[1]]
        if np.abs(errors).max() < EXACT * np.ptp(effects):
            return _in_points(network, grids, np.split(effects, starts[1:]), middle, link)
    return None


def _in_points(
    network: Network, grids: list[np.ndarray], effects: list[np.ndarray], middle: float, link: Link
) -> Nomogram:
    """Points start at 0 on each scale, and rise with the risk or the number that is predicted."""
    output = network.outputs[0]
    lowest, highest = middle + sum(map(np.min, effects)), middle + sum(map(np.max, effects))
    signals = link(np.linspace(lowest, highest, LINK_POINTS))
    measure = output.measures(signals)[max(output.measure_lines)]
    direction = 1 if measure[-1] >= measure[0] else -1
    per_point = max(map(np.ptp, effects)) / LONGEST
    scales = []
    for code, grid, effect in zip(network.used_inputs, grids, effects, strict=True):
        labels = tuple(grid.tolist()) if isinstance(code, NumberCode) else code.states
        scales.append(Scale(code.name, labels, (direction * effect - np.min(direction * effect)) / per_point))
    scales.sort(key=lambda scale: -scale.points.max())
    return Nomogram(tuple(scales), np.linspace(0, (highest - lowest) / per_point, LINK_POINTS), signals[:, ::direction])
