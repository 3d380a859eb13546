"""Which weights matter least, and how the others make up for their loss before any retraining."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.data.examples import sample
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.layered import FREE, REMOVED, Layered
from neuropro.engine.models.reshaping import fixed
from neuropro.engine.training.objective import Criterion, Objective

WHOLE = 600  # the most weights for which the whole curvature is used, and not just its diagonal
DAMPING = 1e-3


def inverse_curvature(objective: Objective, rows: Rows, damping: float = DAMPING) -> np.ndarray:
    """Fixed weights are made too stiff to move."""
    matrix = objective.curvature(rows)
    usual = matrix.trace() / len(matrix) + 1e-12
    matrix.flat[:: len(matrix) + 1] += usual * np.where(objective.free, damping, 1e4)
    kernels.invert(matrix)
    return matrix


class Surgeon:
    """Weights are named by their places in the model's flat vector."""

    def __init__(self, model: Layered, criterion: Criterion, rows: Rows) -> None:
        self.model, self.criterion, self.rows = model, criterion, sample(rows, 4096)
        self.objective = Objective(model, criterion.widened())
        self.whole = len(model.live) <= WHOLE

    @cached_property
    def _inverse(self) -> np.ndarray:
        return inverse_curvature(self.objective, self.rows)

    def _shifts(self, weights: np.ndarray, values: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        places = np.searchsorted(self.model.live, weights)
        return places, values / self.objective.units[places] - self.objective.start[places]

    def costs(self, groups: Sequence[np.ndarray] | np.ndarray, values: np.ndarray | float = 0.0) -> np.ndarray:
        """By how much the loss would rise if each group of weights were forced to these values."""
        starts = np.cumsum([0, *map(len, groups)])
        places, shifts = self._shifts(
            groups.ravel() if isinstance(groups, np.ndarray) else np.concatenate(groups), values
        )
        if not self.whole:
            diagonal = self.objective.curvature(self.rows, diagonal=True)[0]
            return np.add.reduceat(diagonal[places] * shifts**2 / 2, starts[:-1])
        costs, largest = np.empty(len(groups)), int(np.diff(starts).max())
        kernels.cut_costs(self._inverse, shifts, places, starts, np.empty((largest + 1, largest)), costs)
        return costs

    def operate(self, weights: np.ndarray, values: np.ndarray | float = 0.0) -> Layered:
        """Force weights to values, where 0 removes. Of two ways to make up for it, take the one that does better."""
        values = np.broadcast_to(values, weights.shape)
        results = [self.shift_biases(weights, values)]
        if self.whole:
            inverse, variables = self._inverse.copy(), self.objective.start.copy()
            for place, value in zip(np.searchsorted(self.model.live, weights).tolist(), values.tolist(), strict=True):
                kernels.cut(inverse, variables, place, value / self.objective.units[place])
            results.append(self.objective.model_at(np.nan_to_num(variables)))
        first = fixed(results[0], weights, values)
        models = [
            first,
            *(
                first.with_weights(np.where(first.state == FREE, result.weights, first.weights))
                for result in results[1:]
            ),
        ]
        return (
            min(models, key=lambda model: Objective(model, self.criterion).measure(self.rows)[0])
            if self.whole
            else first
        )

    @cached_property
    def _means(self) -> np.ndarray:
        return self.model.signals(self.rows.inputs) @ self.rows.shares[0]

    def shift_biases(self, weights: np.ndarray, values: np.ndarray | float = 0.0) -> Layered:
        """Each neuron's bias takes over the mean of what the neuron loses."""
        model = self.model
        source, target = model.anatomy.source, model.anatomy.target
        lost = (model.weights[weights] - values) * self._means[source[weights]]
        shifted = model.weights + np.bincount(target[weights], lost, len(model.used))[target]
        movable = (source == 0) & (model.state == FREE)
        return model.with_weights(np.where(movable, np.clip(shifted, *model.limits()), model.weights))


def synapses_from(model: Layered, units: np.ndarray | Sequence[int]) -> np.ndarray:
    return np.flatnonzero(np.isin(model.anatomy.source, units) & (model.state != REMOVED))
