"""Simplification (contrasting): take the least significant part out, retrain, and keep the result or roll back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.learning import prepare
from neuropro.engine.models.equation import Equation
from neuropro.engine.network import Network, Simplification, Work
from neuropro.engine.simplify import binarize, equations, inputs, layers, parts
from neuropro.engine.simplify.bench import Bench, Options
from neuropro.errors import UserError
from neuropro.language import phrase, tr


@dataclass(frozen=True)
class Step:
    title: str
    work: Callable[[Bench], Work]


INPUT_WORTH = 8  # weights: an input fewer is worth a couple of neurons more, but not a network that memorises


def _chain(bench: Bench, *order: str) -> Work:
    before = None
    while bench.model.size != before:
        before = bench.model.size
        for name in order:
            if name != "layers" or bench.may_start_afresh:
                yield from _take(bench, name)


def _fully(bench: Bench) -> Work:
    start = bench.model
    yield from _chain(bench, "inputs", "layers", "neurons", "synapses", "biases")
    if bench.judge.counts_rows:
        # A large network can solve its rows without an input that matters, by heart. So also try shrinking it first.
        first, bench.exploring = bench.model, True
        bench.move_to(start)
        yield from _chain(bench, "layers", "neurons", "inputs", "synapses", "biases")
        bench.exploring = False
        bench.move_to(
            min(first, bench.model, key=lambda model: model.size.weights + INPUT_WORTH * len(bench.fields(model)))
        )
    yield from _take(bench, "binarize")


STEPS = {
    "inputs": Step(phrase("Remove inputs"), inputs.remove_inputs),
    "neurons": Step(phrase("Remove neurons"), parts.remove_neurons),
    "synapses": Step(phrase("Remove synapses"), parts.remove_synapses),
    "biases": Step(phrase("Remove biases"), parts.remove_biases),
    "uniform": Step(phrase("Simplify uniformly"), parts.make_uniform),
    "binarize": Step(phrase("Binarize synapses"), binarize.binarize),
    "layers": Step(phrase("Remove layers"), layers.start_smaller),
    "all": Step(phrase("Simplify fully"), _fully),
}


def _take(bench: Bench, name: str) -> Work:
    bench.begin(tr(STEPS[name].title))
    yield bench.report()
    yield from STEPS[name].work(bench)


def simplify(network: Network, dataset: Dataset, steps: Sequence[str], options: Options = Options()) -> Work:
    if unknown := [name for name in steps if name not in STEPS]:
        raise UserError(
            tr("There is no step “{name}”. The steps are: {steps}.").format(name=unknown[0], steps=", ".join(STEPS))
        )
    done = (*network.record.simplifications, Simplification(tuple(steps), options))
    network, examples = prepare(network.noting(simplifications=done), dataset)
    if isinstance(network.model, Equation):
        yield from equations.simplify(network, examples, steps)
        return
    bench = Bench(network, examples, options)
    bench.begin(tr("Preparing"))
    yield from bench.find_penalty()
    for name in steps:
        yield from _take(bench, name)
    yield bench.conclude()
