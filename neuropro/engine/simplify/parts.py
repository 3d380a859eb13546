"""Removing neurons, synapses and biases, and uniform simplification."""

import numpy as np

from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Work
from neuropro.engine.simplify.bench import THOROUGH, Bench, Cut
from neuropro.language import tr


def _synapses(model: Layered) -> np.ndarray:
    return model.live[model.anatomy.source[model.live] > 0]


def _singly(bench: Bench, weights: np.ndarray) -> list[Cut]:
    return bench.by_cost([Cut(name, weight) for name, weight in zip(weights.tolist(), weights[:, None], strict=True)])


def remove_neurons(bench: Bench) -> Work:
    def ranked(bench: Bench) -> list[Cut]:
        model, source = bench.model, bench.model.anatomy.source
        outgoing = model.live[source[model.live] > model.sizes[0]]
        outgoing = outgoing[np.argsort(source[outgoing], kind="stable")]
        units, starts = np.unique(source[outgoing], return_index=True)
        cuts = bench.by_cost([Cut(*pair) for pair in zip(units.tolist(), np.split(outgoing, starts)[1:], strict=True)])
        best_of_layer = {model.anatomy.layer[cut.weights[0]]: cut for cut in cuts}
        return [cut for cut in cuts if cut not in best_of_layer.values()]

    yield from bench.thin(ranked)


def remove_synapses(bench: Bench) -> Work:
    yield from bench.thin(lambda bench: _singly(bench, _synapses(bench.model)))


def remove_biases(bench: Bench) -> Work:
    yield from bench.thin(lambda bench: _singly(bench, np.setdiff1d(bench.model.live, _synapses(bench.model))))


def make_uniform(bench: Bench) -> Work:
    most = bench.options.most_signals

    def excess() -> np.ndarray:
        return np.bincount(bench.model.anatomy.target[_synapses(bench.model)], minlength=len(bench.model.used)) - most

    def ranked(bench: Bench) -> list[Cut]:
        """Each neuron's cheapest synapses, as many as it has too many; the rest stand by in case those are refused."""
        spare, target, synapses = excess(), bench.model.anatomy.target, _synapses(bench.model)
        first, later = list[Cut](), list[Cut]()
        for cut in _singly(bench, synapses[spare[target[synapses]] > 0]):
            (first if spare[target[cut.weights[0]]] > 0 else later).append(cut)
            spare[target[cut.weights[0]]] -= 1
        return first + later

    yield from bench.thin(ranked, THOROUGH)
    if (left := excess()).max() > 0:
        note = tr("Neurons that still take more than {most} signals: {count}; the fullest takes {fullest}.")
        bench.notes.append(note.format(most=most, count=np.count_nonzero(left > 0), fullest=left.max() + most))
