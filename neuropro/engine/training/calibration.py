"""Probabilities for a network whose signals are only votes, or only places on a scale."""

from dataclasses import replace

from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.network import Network
from neuropro.engine.outputs import Outputs

MOST_ROWS = 4000  # two numbers are fitted


def with_probabilities(network: Network, examples: Examples) -> Network:
    """From the validation rows, or from the training rows where there are none.

    Those would flatter a yes/no output, so once its training is over, it keeps the scaling that it has.
    """
    fresh = examples.validation.size or network.record.outcome in ("untrained", "stopped")
    votes = network.outputs.yes_no if fresh and not network.design.training.likelihood else {}
    wanted = [place in votes or output.linked_afterwards for place, output in enumerate(network.outputs)]
    if not any(wanted):
        return network
    rows = sample(examples.validation if examples.validation.size else examples.training, MOST_ROWS)
    signals, targets = network.model.respond(rows.inputs)[:, : rows.size], rows.targets[:, : rows.size]
    outputs = (
        output.with_probabilities(signals[span], targets[span]) if is_wanted else output
        for (output, span), is_wanted in zip(network.outputs.with_spans(), wanted, strict=True)
    )
    return replace(network, outputs=Outputs(tuple(outputs)))
