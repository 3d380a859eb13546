"""A network in brief, from its record alone: facts for programs, and labelled values for people."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from neuropro.engine.analysis.constants import constants_of
from neuropro.engine.data.split import Role
from neuropro.engine.kinds import KINDS
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network
from neuropro.engine.search.forms import FORMS
from neuropro.language import tr


def facts(network: Network) -> dict[str, Any]:
    size, record = network.model.size, network.record
    return {
        "kind": network.design.kind,
        "form": _form(network),
        "constants": {
            constant.name: {"value": constant.value, "error": constant.error} for constant in constants_of(network)
        },
        "inputs": [code.name for code in network.used_inputs],
        "outputs": [code.name for code in network.outputs],
        "layers": _layer_sizes(network),
        "neurons": size.neurons,
        "weights": size.weights,
        "binarized": size.binarized,
        "rows": record.training.rows,
        "solved": record.training.solved,
        "validation_rows": record.validation.rows,
        "holdout_rows": int(np.count_nonzero(network.split.roles == Role.HOLDOUT)),
        "cycles": record.cycles,
        "outcome": record.outcome,
    }


def labelled(network: Network) -> list[tuple[str, str]]:
    record, size, form = network.record, network.model.size, _form(network)
    outputs = tr("Outputs"), ", ".join(output.name for output in network.outputs)
    inputs = tr("Inputs in use"), ", ".join(code.name for code in network.used_inputs)
    # A regression that has been trained further is a network like any other.
    is_as_found = record.outcome == "found" or not isinstance(network.model, Layered)
    if form and is_as_found and not size.neurons:
        return [
            (tr("Form"), tr(FORMS[form].title)),
            outputs,
            *((tr("Event"), output.states[output.event]) for output in network.outputs.yes_no.values()),
            inputs,
            (tr("Fitted numbers"), str(size.weights)),
            (tr("Rows in training"), str(record.training.rows)),
        ]
    return [
        (tr("Kind"), tr(KINDS[network.design.kind].title)),
        outputs,
        inputs,
        (tr("First structure"), _structure(len(network.inputs), record.first_sizes[1:-1], record.first_size.weights)),
        (tr("Present structure"), _structure(len(network.used_inputs), _layer_sizes(network), size.weights)),
        (tr("Synapses binarized"), str(size.binarized)),
        (tr("Solved rows"), tr("{count} of {rows}").format(count=record.training.solved, rows=record.training.rows)),
    ]


def _form(network: Network) -> str | None:
    """That of the point that was taken from Find formula's curve."""
    return findings.points[findings.chosen].form if (findings := network.findings) else None


def _structure(inputs: int, layers: Sequence[int], weights: int) -> str:
    text = tr("inputs: {inputs}; neurons: {layers}; weights: {weights}")
    return text.format(inputs=inputs, layers=" + ".join(map(str, layers)) or "—", weights=weights)


def _layer_sizes(network: Network) -> list[int]:
    """The neurons in use in each hidden layer."""
    model = network.model
    used = getattr(model, "used", np.ones(1 + sum(model.sizes), bool))
    return [int(part.sum()) for part in np.split(used[1:], np.cumsum(model.sizes)[:-1])[1:-1]]
