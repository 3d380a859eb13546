"""The Gaussian classifier: one layer whose weights follow from the class means and the pooled variances."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import Examples
from neuropro.engine.design import Design
from neuropro.engine.kinds.kind import Kind, class_means, only_class, scale_setting
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.settings import Settings
from neuropro.engine.training.epochs import at_once, follow
from neuropro.language import phrase

LEAST_VARIANCE = 1e-6  # of an input's whole variance: one that never varies within a class would weigh infinitely


@dataclass(frozen=True)
class Gaussian(Settings):
    scale: bool = scale_setting()


def _recode(design: Design, inputs: Codes, outputs: Outputs) -> tuple[Codes, Outputs]:
    """The sums are logarithms of likelihoods, so they give probabilities as they are."""
    scale = cast(Gaussian, design.structure).scale
    return inputs if scale else inputs.unscaled(), Outputs((replace(only_class(outputs), gain=1.0),))


def _build(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Layered:
    return Layered.blank((inputs.width, outputs.width), [Activation()], None)


def _train(network: Network, examples: Examples) -> Work:
    model, rows = cast(Layered, network.model), examples.training
    classes, means = class_means(only_class(network.outputs), rows)
    signals = rows.inputs[:, : rows.size]
    within = np.array(
        [np.sum((line - class_centres[classes]) ** 2) for line, class_centres in zip(signals, means.T, strict=True)]
    )
    variances = np.maximum(within / max(rows.size - len(means), 1), LEAST_VARIANCE * signals.var(axis=1))
    weights = means / np.where(np.ptp(signals, axis=1) > 0, variances, np.inf)
    neurons = np.column_stack([weights, -(weights * means).sum(axis=1) / 2])
    if len(neurons) == 2:  # one signal y stands for -y and y
        neurons = (neurons[1] - neurons[0]) / 2
    model = model.with_weights(np.where(model.state == FREE, neurons.ravel(), model.weights))
    return follow(network, examples, at_once(model))


GAUSSIAN = Kind(
    phrase("Gaussian classifier"),
    phrase("One layer whose weights are worked out from each class's means, with no iteration."),
    Gaussian,
    _build,
    _train,
    _recode,
    fixed=("scale",),
)
