"""Training an FTF network: one Gram–Schmidt step and one tabular function for each neuron, with no iteration."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import Examples, sample, subset
from neuropro.engine.design import Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.kinds.kind import Kind
from neuropro.engine.models.ftf import REACH, Functional, Tabular, squashed
from neuropro.engine.network import Network, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.settings import Settings, setting
from neuropro.engine.training.epochs import Lap, Rule, Slow, follow
from neuropro.errors import UserError
from neuropro.language import phrase, tr

NODES = (2, 3, 5, 9, 17)  # the smoothed forms that validation chooses among
FLAT = 1e-10  # an interpolated function is level this far around each node, or rounding errors would multiply
CELLS = 600_000  # of the matrix M; past this, a sample of the rows gives the same smoothed functions
FOLDS, FEW_ROWS = 5, 10


@dataclass(frozen=True)
class Ftf(Settings):
    form: str = setting(
        "auto",
        phrase("Form of the functions"),
        phrase("Interpolated functions give back the training rows exactly, but do badly on new ones."),
        choices={
            "auto": phrase("Chosen by validation"),
            "smoothed": phrase("Smoothed"),
            "interpolated": phrase("Interpolated"),
        },
    )
    nodes: int = setting(5, phrase("Nodes"), phrase("Of a smoothed function. Two make a straight line."), 2, 100)
    candidates: int = setting(
        30,
        phrase("Candidate rows"),
        phrase("A smoothed neuron is built on the most useful of so many longest rows."),
        1,
        1000,
    )


def _interpolated(places: np.ndarray, parts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows that share a place share a node."""
    order = np.argsort(places, kind="stable")
    places, parts = places[order], parts[order]
    starts = np.flatnonzero(np.diff(places, prepend=-np.inf) > 4 * FLAT)
    ends = np.append(starts[1:], len(places))
    xs = np.column_stack([places[starts] - FLAT, places[ends - 1] + FLAT])
    return xs.ravel(), np.repeat(np.add.reduceat(parts, starts) / (ends - starts), 2)


def _smoothed(places: np.ndarray, parts: np.ndarray, nodes: int) -> tuple[np.ndarray, np.ndarray]:
    """The least-squares broken line, with about as many rows between any two nodes."""
    xs = np.unique(np.quantile(places, np.linspace(0, 1, nodes), method="nearest").round(4))
    if len(xs) < 2:
        return np.array([-1.0, 1.0]), np.full(2, parts.mean())
    hats = np.array([np.interp(places, xs, unit_node) for unit_node in np.eye(len(xs))])
    return xs, np.linalg.lstsq(hats @ hats.T, hats @ parts, rcond=1e-10)[0].round(6)


def _most_useful(matrix: np.ndarray, inputs: int, bases: np.ndarray) -> np.ndarray:
    """The basis that, with a straight line for its function, takes the most out of the outputs."""
    places, reach = matrix[:, :inputs] @ bases[:, :inputs].T, matrix[:, inputs:] @ bases[:, inputs:].T
    parts = (places + reach) / (bases**2).sum(axis=1)
    places -= places.mean(axis=0)
    fitted = parts.mean(axis=0) + places * (places * parts).sum(axis=0) / ((places**2).sum(axis=0) + 1e-20)
    gains = 2 * (fitted * reach).sum(axis=0) - (fitted**2).sum(axis=0) * (bases[:, inputs:] ** 2).sum(axis=1)
    return bases[gains.argmax()]


def _neurons(rows: Rows, nodes: int | None, candidates: int) -> Iterator[Tabular]:
    """Without `nodes`, interpolated. M loses F(P)·b, which then is K·b: later neurons see what prediction will see."""
    inputs, matrix = len(rows.inputs), squashed(rows.inputs, rows.targets)[:, : rows.size].T.copy()
    for _ in range(matrix.shape[1]):
        squares = (matrix**2).sum(axis=1)
        longest = np.argsort(-squares, kind="stable")[: candidates if nodes else 1]
        longest = longest[squares[longest] > (1e-6 if nodes else 1e-20)]
        if not len(longest):
            return
        basis = _most_useful(matrix, inputs, matrix[longest]).round(6) if nodes else matrix[longest[0]].copy()
        places, parts = matrix[:, :inputs] @ basis[:inputs] / (basis @ basis), matrix @ basis / (basis @ basis)
        neuron = Tabular(basis, *(_smoothed(places, parts, nodes) if nodes else _interpolated(places, parts)))
        matrix -= np.outer(neuron(places), basis)
        yield neuron


def _fit(rows: Rows, nodes: int | None, candidates: int, most: int | None = None) -> Slow[Functional]:
    neurons = []
    for neuron in _neurons(rows, nodes, candidates):
        neurons.append(neuron)
        yield
        if len(neurons) == most:
            break
    return Functional(len(rows.inputs), len(rows.targets), tuple(neurons))


def _errors(model: Functional, rows: Rows) -> np.ndarray:
    """The squared error with the first neuron alone, with the first two, and so on."""
    errors, sums = np.zeros(model.inputs + model.outputs), np.zeros(rows.targets.shape)
    for index, (neuron, part) in enumerate(zip(model.neurons, model.activity(rows.inputs)[1], strict=True)):
        sums += np.outer(neuron.basis[model.inputs :], part)
        errors[index:] = ((np.tanh(sums) / REACH - rows.targets) ** 2).sum(axis=0) @ rows.shares[0]
    return errors


def _choose(rows: Rows, validation: Rows, candidates: int) -> Slow[tuple[int | None, int | None]]:
    """The nodes and the neurons that do best on the validation rows or, without any, across folds."""
    if rows.size < FEW_ROWS:
        return None, None
    folds = np.arange(rows.size) % FOLDS
    trials = [(rows, validation)]
    if not validation.size:
        trials = [
            (subset(rows, np.flatnonzero(folds != k)), subset(rows, np.flatnonzero(folds == k))) for k in range(FOLDS)
        ]
    errors = np.zeros((len(NODES), len(rows.inputs) + len(rows.targets)))
    for index, nodes in enumerate(NODES):
        for taught, unseen in trials:
            errors[index] += _errors((yield from _fit(taught, nodes, candidates)), unseen)
            yield
    form, last = np.argwhere(errors <= 1.01 * errors.min())[0]  # the simplest of the nearly equal
    return NODES[form], int(last) + 1


def _rule(settings: Ftf, examples: Examples) -> Rule:
    most_rows = max(
        100, CELLS // (len(examples.training.inputs) + len(examples.training.targets) + settings.candidates)
    )
    if settings.form == "interpolated" and examples.training.size > most_rows:
        raise UserError(tr("Interpolated functions can hold at most {count} of these rows.").format(count=most_rows))
    rows = sample(examples.training, most_rows)
    nodes, most = settings.nodes if settings.form == "smoothed" else None, None
    if settings.form == "auto":
        nodes, most = yield from _choose(rows, sample(examples.validation, most_rows), settings.candidates)
    note = tr("The functions are smoothed; nodes in each: {nodes}.") if nodes else tr("The functions are interpolated.")
    yield Lap((yield from _fit(rows, nodes, settings.candidates, most)), note=note.format(nodes=nodes))
    return "computed"


def _train(network: Network, examples: Examples) -> Work:
    for progress in follow(network, examples, _rule(cast(Ftf, network.design.structure), examples)):
        model = progress.network.model  # its size is known only now
        yield replace(progress, network=progress.network.noting(first_size=model.size, first_sizes=model.sizes))


def _build(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Functional:
    return Functional(inputs.width, outputs.width)


FTF = Kind(
    phrase("FTF (tabular functions)"),
    phrase("Trained in a fixed number of steps. Each neuron's function is a table, which can be plotted."),
    Ftf,
    _build,
    _train,
    validates=lambda settings: settings.form == "auto",
    fixed=("form",),
)
