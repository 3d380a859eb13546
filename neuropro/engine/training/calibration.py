"""Risks for a network that was trained by the tolerance score, whose signals are only votes."""

from dataclasses import replace

from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.network import Network
from neuropro.engine.outputs import Outputs

MOST_ROWS = 4000  # two numbers are fitted


def with_probabilities(network: Network, examples: Examples) -> Network:
    """From the validation rows, or from the training rows where there are none."""
    if network.design.training.likelihood or not network.outputs.yes_no:
        return network
    rows = sample(examples.validation if examples.validation.size else examples.training, MOST_ROWS)
    signals, targets = network.model.respond(rows.inputs)[:, : rows.size], rows.targets[:, : rows.size]
    outputs = (output.with_probabilities(signals[span], targets[span]) for output, span in network.outputs.with_spans())
    return replace(network, outputs=Outputs(tuple(outputs)))
