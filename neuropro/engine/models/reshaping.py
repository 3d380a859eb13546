"""Changes to a layered network other than training. Each returns a new network in which no part hangs loose."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from neuropro.engine.design import MAX_NEURONS
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import FIXED, FREE, REMOVED, Layered
from neuropro.errors import UserError
from neuropro.language import tr

SHAKE = 0.3  # about the share of its own size by which a weight moves


def _random_weights(model: Layered, random: np.random.Generator) -> np.ndarray:
    """On the scale of c / sqrt(fan-in), or neurons would start saturated. Weights of one sign add up, so get less."""
    target = model.anatomy.target
    fan_in = np.maximum(np.bincount(target[model.live], minlength=len(model.used)), 1)[target]
    weights = random.uniform(-1, 1, len(target)) * model.units * np.sqrt(2 / fan_in)
    weights[model.anatomy.layer == len(model.sizes) - 2] *= 0.35
    return np.where(model.signs == 0, weights, model.signs * np.abs(weights) * np.sqrt(1 / fan_in))


def _with_free(model: Layered, weights: np.ndarray) -> Layered:
    return model.with_weights(np.where(model.state == FREE, np.clip(weights, *model.limits()), model.weights))


def randomized(model: Layered, random: np.random.Generator) -> Layered:
    """Fresh weights. What was removed stays removed; what was binarized is free again."""
    model = replace(model, state=np.where(model.state == FIXED, FREE, model.state).astype(np.int8))
    return _with_free(model, _random_weights(model, random))


def shaken(model: Layered, random: np.random.Generator) -> Layered:
    noise = random.normal(size=len(model.weights)) * model.weights + _random_weights(model, random)
    return _with_free(model, model.weights + SHAKE * noise)


def fresh(model: Layered, hidden: Sequence[int], random: np.random.Generator) -> Layered:
    """An untrained network with other hidden layers, on the inputs that this one still uses."""
    earlier = model.activations
    activations = [earlier[min(layer, max(len(earlier) - 2, 0))] for layer in range(len(hidden))] + [earlier[-1]]
    blank = Layered.blank((model.sizes[0], *hidden, model.sizes[-1]), activations, model.bound, model.directions)
    return randomized(without_inputs(blank, ~model.used_inputs), random)


def without_inputs(model: Layered, signals: np.ndarray) -> Layered:
    """`signals` is True for each input signal to remove."""
    return without(model, np.flatnonzero(np.isin(model.anatomy.source, 1 + np.flatnonzero(signals))))


def without(model: Layered, removed: np.ndarray) -> Layered:
    """Remove these weights, and with them whatever no longer matters."""
    weights, state = model.weights.copy(), model.state.copy()
    state[removed] = REMOVED
    source, target, _, first = model.anatomy
    outputs = np.arange(first[-1]) >= first[-2]
    # Such a neuron's signal is 0 when nothing feeds it.
    silent = np.repeat(
        [False] + [activation.name in ("softsign", "linear", "bipolar", "tanh") for activation in model.activations],
        model.sizes,
    )
    while True:
        live = state != REMOVED
        read = np.bincount(source[live], minlength=first[-1]) > 0
        fed = np.bincount(target[live], minlength=first[-1]) > 0
        loose = live & (~(read | outputs)[target] | (np.append(False, silent) & ~fed)[source])
        if not loose.any():
            break
        state[loose] = REMOVED
    weights[state == REMOVED] = 0.0
    return replace(model, weights=weights, state=state)


def fixed(model: Layered, indices: np.ndarray, values: np.ndarray) -> Layered:
    """Pin weights to values. A weight pinned to 0 is removed."""
    weights, state = model.weights.copy(), model.state.copy()
    weights[indices], state[indices] = values, FIXED
    return without(replace(model, weights=weights, state=state), indices[values == 0])


def reached(model: Layered) -> np.ndarray:
    """True for each output signal that some input has a path to."""
    source, target = model.anatomy.source[model.live], model.anatomy.target[model.live]
    lit = np.zeros(len(model.used), bool)
    lit[1 : 1 + model.sizes[0]] = True
    for _ in model.activations:
        lit[target[lit[source]]] = True
    return lit[-model.sizes[-1] :]


def grown(model: Layered, layer: int, count: int, random: np.random.Generator) -> Layered:
    """More neurons in a hidden layer, counted from 1. They are read with weights of 0, so the answers stay."""
    if not 1 <= layer <= len(model.sizes) - 2:
        raise UserError(tr("The network has no layer {layer}.").format(layer=layer))
    if not 1 <= count <= MAX_NEURONS - model.sizes[layer]:
        raise UserError(tr("A layer has at most {most} neurons.").format(most=MAX_NEURONS))
    sizes = [size + count * (index == layer) for index, size in enumerate(model.sizes)]
    larger = Layered.blank(sizes, model.activations, model.bound, model.directions)
    source, target, _, first = larger.anatomy
    added = np.zeros(first[-1], bool)
    added[first[layer + 1] - count : first[layer + 1]] = True
    old = ~added[source] & ~added[target]
    used = added.copy()
    used[~added] = model.used
    larger.state[~(used[source] & used[target])] = REMOVED
    larger.weights[old], larger.state[old] = model.weights, model.state
    return _with_free(larger, np.where(added[target], _random_weights(larger, random), larger.weights))


def compacted(model: Layered) -> Layered:
    """Without the places of removed neurons, so that the rest are numbered from 1."""
    source, target, _, first = model.anatomy
    kept = model.used | (np.arange(first[-1]) < first[1])
    remaining, sizes = kept[source] & kept[target], np.add.reduceat(kept, first[:-1], dtype=int)
    return replace(
        model,
        sizes=tuple(sizes.tolist()),
        weights=model.weights[remaining],
        state=model.state[remaining],
        signs=model.signs[remaining],
    )


def with_steepness(model: Layered, steepness: Sequence[float]) -> Layered:
    """The last value serves any further layers."""
    activations = tuple(
        Activation(activation.name, steepness[min(layer, len(steepness) - 1)])
        if activation.name == "softsign"
        else activation
        for layer, activation in enumerate(model.activations)
    )
    return replace(model, activations=activations)
