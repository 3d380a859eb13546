"""Short numbers in the formula come from rounding the network's own weights, and checking that it does as well."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.examples import Examples
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Tally
from neuropro.engine.training.calibration import with_probabilities
from neuropro.engine.training.objective import Criterion, Objective


def rounded(model: Layered, criterion: Criterion, examples: Examples) -> Layered:
    """To the fewest digits, counted from each neuron's largest weight, that lose no solved row and hardly any loss."""
    largest = np.full(len(model.used), 1e-12)
    np.maximum.at(largest, model.anatomy.target, np.abs(model.weights))
    places = -np.floor(np.log10(largest))[model.anatomy.target]
    parts = [rows for rows in (examples.training, examples.validation) if rows.size]
    before = [Objective(model, criterion).measure(rows) for rows in parts]
    for digits in (1, 2, 3, 4, 6, 8):
        scale = 10.0 ** np.maximum(places + digits, 0)
        weights = np.where(model.state == FREE, np.round(model.weights * scale) / scale + 0.0, model.weights)
        candidate = Objective(model.with_weights(weights), criterion)
        for rows, (loss, tally) in zip(parts, before, strict=True):
            new_loss, new = candidate.measure(rows)
            kept = criterion.likelihood or new.solved >= tally.solved
            if not kept or (new_loss > 1.002 * loss and (criterion.likelihood or new.solved < new.rows)):
                break
        else:
            return candidate.model
    return model


def settled(network: Network, model: Layered, examples: Examples, *, rounding: bool = True) -> Network:
    """The network with this model, rounded, and with its record brought up to date."""
    criterion = Criterion.of(network, examples.training.size)
    objective = Objective(rounded(model, criterion, examples) if rounding else model, criterion)
    validation = objective.measure(examples.validation)[1] if examples.validation.size else Tally()
    network = with_probabilities(replace(network, model=objective.model), examples)
    return network.noting(training=objective.measure(examples.training)[1], validation=validation)
