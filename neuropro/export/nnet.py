"""The text networks of the `nnet` emulator, in both directions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import NumberCode
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Split
from neuropro.engine.design import CLASSIC, Design, Field
from neuropro.engine.kinds.backprop import Backprop
from neuropro.engine.learning import create, prepare
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network
from neuropro.engine.training.epochs import measured
from neuropro.errors import UserError
from neuropro.files import unreadable
from neuropro.language import tr

_HEADINGS = ("Activation", "Layers", "Neurons", "Weights", "Biases")
_FUNCTIONS = {"sigmoid": "logistic", "hypertan": "tanh"}
_WRITTEN = {"logistic": ("Sigmoid", 1), "tanh": ("Hypertan", 1), "bipolar": ("Hypertan", 0.5)}  # and a slope's factor
MOST_BYTES = 1 << 25


def read(path: str | Path) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(text) > MOST_BYTES:
        raise UserError(tr("{path} is too large to be an nnet network.").format(path=path))
    return text


def _sections(text: str) -> dict[str, list[str]]:
    words = text.replace(":", ": ").split()
    starts = [index for index, word in enumerate(words) if word.endswith(":")]
    found = {words[start][:-1].title(): words[start + 1 : end] for start, end in pairwise([*starts, len(words)])}
    if missing := [name for name in _HEADINGS if name not in found]:
        raise UserError(tr("This is not an nnet network: it has no line “{name}:”.").format(name=missing[0]))
    if len(starts) != len(_HEADINGS):
        raise UserError(
            tr("An nnet network has each of these once, and no others: {names}.").format(names=", ".join(_HEADINGS))
        )
    return found


def _numbers(sections: dict[str, list[str]], name: str, count: float, whole: bool = False) -> np.ndarray:
    words, values = sections[name], []
    for word in words:
        try:
            value = float(word.replace(",", "."))
        except ValueError:
            value = np.nan
        if not abs(value) < 1e100 or (whole and not (1 <= value <= 1e6 and value.is_integer())):
            raise UserError(tr("“{text}” is not a possible value of {name}.").format(text=word[:40], name=name))
        values.append(value)
    if len(words) != count:
        message = tr("Under “{name}:” there should be {count:g} numbers, not {found}.")
        raise UserError(message.format(name=name, count=count, found=len(words)))
    return np.array(values)


def parse(text: str) -> tuple[str, list[int], np.ndarray]:
    """The neurons' function, the size of every layer, and the weights in the order of `Layered`."""
    sections = _sections(text)
    if (function := " ".join(sections["Activation"]).lower()) not in _FUNCTIONS:
        raise UserError(tr("The activation must be Sigmoid or Hypertan, not “{name}”.").format(name=function[:40]))
    sizes = _numbers(sections, "Neurons", _numbers(sections, "Layers", 1, True)[0], True).astype(int).tolist()
    if len(sizes) < 2:
        raise UserError(tr("A network needs an input layer and an output layer."))
    counts = [before * neurons for before, neurons in pairwise(sizes)]
    weights = np.split(_numbers(sections, "Weights", sum(counts)), np.cumsum(counts)[:-1])
    biases = np.split(_numbers(sections, "Biases", sum(sizes[1:])), np.cumsum(sizes[1:-1], dtype=int))
    layers = [np.column_stack([w.reshape(-1, len(b)).T, b]).ravel() for w, b in zip(weights, biases, strict=True)]
    return _FUNCTIONS[function], sizes, np.concatenate(layers)


def blank_patterns(text: str) -> pd.DataFrame:
    """A table with no rows, named as a pattern file for this network would be."""
    sizes = parse(text)[1]
    return pd.DataFrame({f"x{number + 1}": np.zeros(0) for number in range(sizes[0] + sizes[-1])})


def imported(text: str, patterns: pd.DataFrame) -> Network:
    """The table's fields are the inputs and then the outputs. It may have no rows."""
    function, sizes, weights = parse(text)
    if patterns.shape[1] != sizes[0] + sizes[-1]:
        message = tr("The network has {inputs} inputs and {outputs} outputs, but the table has {count} fields.")
        raise UserError(message.format(inputs=sizes[0], outputs=sizes[-1], count=patterns.shape[1]))
    fields = tuple(Field(name) for name in patterns.columns)
    structure = Backprop(tuple(sizes[1:-1]), function, scale=False)
    design = Design(fields[: sizes[0]], fields[sizes[0] :], "backprop", structure, rows=CLASSIC)
    # Without rows, the fields take the range of the neurons' signals.
    ends = pd.DataFrame({name: [-1.0 * (function == "tanh"), 1.0] for name in patterns.columns})
    dataset = Dataset.of(design, patterns if len(patterns) else ends)
    network = create(dataset)
    model = replace(Layered.blank(sizes, cast(Layered, network.model).activations, None), weights=weights)
    network = replace(network, model=model).noting(outcome="imported", first_size=model.size)
    if len(patterns):
        return measured(*prepare(network, dataset))
    return replace(network, split=Split.of(np.zeros(0), np.zeros(0))).noting(fingerprint=0)


def obstacle(network: Network) -> str:
    """Why the format cannot hold the network; empty if it can."""
    model = network.model
    if not isinstance(model, Layered) or any(activation.name not in _WRITTEN for activation in model.activations):
        return tr("An nnet file holds only a classic backpropagation network of logistic or tanh neurons.")
    if names := [code.name for code in network.inputs if not isinstance(code, NumberCode)]:
        return tr("An nnet network takes only numbers, and “{name}” is qualitative.").format(name=names[0])
    if any(output != output.unscaled() for output in network.outputs):
        return tr("An nnet file cannot scale its outputs. Create the network without “Scale the numbers”.")
    return ""


def exported(network: Network) -> str:
    """The slope and the scaling of the inputs go into the weights, so the file takes the table's own numbers."""
    if reason := obstacle(network):
        raise UserError(reason)
    model = cast(Layered, network.model)
    function, factor = _WRITTEN[model.activations[0].name]
    layers = model.by_layer(model.weights * (factor * model.activations[0].c))
    centres, spreads = np.array([(c.centre, c.spread) for c in network.inputs if isinstance(c, NumberCode)]).T
    layers[0][:, :-1] /= spreads
    layers[0][:, -1] -= layers[0][:, :-1] @ centres
    weights = np.concatenate([layer[:, :-1].T.ravel() for layer in layers]).tolist()
    biases = np.concatenate([layer[:, -1] for layer in layers]).tolist()
    parts: list[Sequence[object]] = [[function], [len(model.sizes)], model.sizes, weights, biases]
    sections = zip(_HEADINGS, parts, strict=True)
    return "".join(f"{item}\n" for heading, items in sections for item in (heading + ":", *items))
