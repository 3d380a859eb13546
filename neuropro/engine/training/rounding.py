"""Short numbers in the formula come from rounding the network's own weights, and checking that it does as well."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.signals import Lesson
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Tally
from neuropro.engine.training.objective import Goal, Objective


def rounded(model: Layered, goal: Goal, lesson: Lesson) -> Layered:
    """To the fewest digits, counted from each neuron's largest weight, that lose no solved row and hardly any loss."""
    largest = np.full(len(model.used), 1e-12)
    np.maximum.at(largest, model.anatomy.target, np.abs(model.weights))
    places = -np.floor(np.log10(largest))[model.anatomy.target]
    parts = [rows for rows in (lesson.training, lesson.validation) if rows.size]
    before = [Objective(model, goal).measure(rows) for rows in parts]
    for digits in (1, 2, 3, 4, 6, 8):
        scale = 10.0 ** np.maximum(places + digits, 0)
        weights = np.where(model.state == FREE, np.round(model.weights * scale) / scale + 0.0, model.weights)
        candidate = Objective(model.with_weights(weights), goal)
        for rows, (loss, tally) in zip(parts, before, strict=True):
            new_loss, new = candidate.measure(rows)
            kept = goal.likelihood or new.solved >= tally.solved
            if not kept or (new_loss > 1.002 * loss and (goal.likelihood or new.solved < new.rows)):
                break
        else:
            return candidate.model
    return model


def settled(network: Network, model: Layered, lesson: Lesson, *, rounding: bool = True) -> Network:
    """The network with this model, rounded, and with its record brought up to date."""
    goal = Goal.of(network, lesson.training.size)
    objective = Objective(rounded(model, goal, lesson) if rounding else model, goal)
    validation = objective.measure(lesson.validation)[1] if lesson.validation.size else Tally()
    network = replace(network, model=objective.model)
    return network.noting(training=objective.measure(lesson.training)[1], validation=validation)
