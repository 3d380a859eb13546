"""The Hamming network: one stored pattern for each class, and a MAXNET that marks the nearest."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import Examples
from neuropro.engine.design import Design
from neuropro.engine.kinds.kind import Kind, class_means, only_class, outstars_in_turn
from neuropro.engine.models.competitive import Competitive
from neuropro.engine.network import Network, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.settings import Settings
from neuropro.engine.training.epochs import at_once, follow
from neuropro.language import phrase


@dataclass(frozen=True)
class Hamming(Settings):
    pass


def _build(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Competitive:
    code = only_class(outputs)
    count = len(code.states)
    return Competitive(np.zeros((count, inputs.width + 1)), outstars_in_turn(code, count), lift=1.0, tree=True)


def _train(network: Network, examples: Examples) -> Work:
    """A two-valued signal stores its class's commoner value, any other its mean.

    For patterns of ±1, a neuron's sum is the number of signals that agree. For any, the nearest has the largest sum.
    """
    rows = examples.training
    _, means = class_means(only_class(network.outputs), rows)
    two_valued = np.array([np.allclose(np.abs(line[: rows.size]), 1) for line in rows.inputs])
    patterns = np.where(two_valued, np.where(means > 0, 1.0, -1.0), means.round(4))
    biases = (3 * np.count_nonzero(two_valued) - (patterns**2).sum(axis=1)) / 4
    model = replace(cast(Competitive, network.model), instars=np.column_stack([patterns / 2, biases.round(10)]))
    return follow(network, examples, at_once(model))


HAMMING = Kind(
    phrase("Hamming network"),
    phrase("Stores one pattern for each class and recognises the nearest, even through noise."),
    Hamming,
    _build,
    _train,
)
