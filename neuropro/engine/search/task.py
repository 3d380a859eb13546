"""The rows that the search works on, their folds, and how fits are made and compared."""

import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from neuropro.engine.data.coding import NumberCode
from neuropro.engine.data.signals import Lesson, subset
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import fresh
from neuropro.engine.network import Network
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Goal, Objective, beliefs

FOLDS = 5
CHECKING_ROWS = 3000  # once so many rows have been left out, further folds tell little more


class Task:
    def __init__(self, network: Network, rows: Rows, folds: np.ndarray, stop: threading.Event) -> None:
        assert isinstance(network.model, Layered)
        self.network, self.model, self.rows, self.stop = network, network.model, rows, stop
        left_out = [np.flatnonzero(folds == fold) for fold in range(folds.max() + 1)]
        left_out = left_out[: max(1, -(-CHECKING_ROWS * len(left_out) // rows.size))]
        self.checks = [subset(rows, own) for own in left_out]
        # Rows that are all alike have nothing to leave out.
        self.parts = (
            [subset(rows, np.flatnonzero(folds != fold)) for fold in range(len(left_out))] if folds.any() else [rows]
        )
        checked = np.concatenate(left_out)
        self.targets, self.shares = rows.targets[:, checked], rows.shares[0, checked] / rows.shares[0, checked].sum()
        self.guess = np.concatenate(
            [
                np.tile(part.targets @ part.shares.T, check.size)
                for part, check in zip(self.parts, self.checks, strict=True)
            ],
            axis=1,
        )
        outputs = network.outputs
        spread = (rows.targets - rows.targets @ rows.shares.T) ** 2 @ rows.shares[0]
        self._scales = 1 / len(outputs) / np.maximum(np.bincount(outputs.owners, spread), 1e-12)[outputs.owners]
        self._goal = Goal.of(network, rows.size)

    def goal(self, lasso: float, ridge: float) -> Goal:
        return replace(self._goal, lasso=lasso / self.rows.size, ridge=ridge / self.rows.size)

    def start(self, hidden: Sequence[int], *seed: int) -> Layered:
        """With no hidden layer, a linear model, which has no bounds."""
        model = fresh(self.model, hidden, np.random.default_rng([self.network.design.seed, *seed]))
        return model if hidden else replace(model, bound=None, activations=(Activation(),))

    def fit(self, model: Layered, goal: Goal, rows: Rows, patience: Patience) -> Layered:
        optimizer = "bfgs" if model.size.weights**2 <= 12 * rows.size + 3000 else "limited bfgs"
        descent = Descent(Objective(model, goal), Lesson(rows), optimizer, patience)
        while not (descent.over or self.stop.is_set()):
            descent.advance()
        return descent.best

    def beliefs(self, signals: np.ndarray) -> np.ndarray:
        return beliefs(self.network.outputs, signals)

    def out_of_fold(self, models: Sequence[Layered]) -> np.ndarray:
        """The output signals for the rows left out, from one model for each of the first folds."""
        pairs = zip(models, self.checks, strict=False)
        return np.concatenate([model.respond(check.inputs)[:, : check.size] for model, check in pairs], axis=1)

    def distances(self, beliefs: np.ndarray, others: np.ndarray) -> np.ndarray:
        """For each row, the squared difference, in units in which guessing has a mean loss of 1."""
        return self._scales @ (beliefs - others) ** 2

    def losses(self, beliefs: np.ndarray) -> np.ndarray:
        """For each row left out, with its share; their mean is 1 - R², or Brier's score over that of guessing."""
        count = beliefs.shape[1]
        return self.distances(beliefs, self.targets[:, :count]) * self.shares[:count] / self.shares[:count].mean()

    def merits(self, beliefs: np.ndarray) -> np.ndarray:
        """For each row left out, with its share; their mean is the accuracy or R², averaged over the outputs."""
        count, outputs = beliefs.shape[1], self.network.outputs
        merits, shares = np.zeros(count), self.shares[:count] / self.shares[:count].mean()
        for code, span in zip(outputs, outputs.spans, strict=True):
            own, targets = beliefs[span], self.targets[span, :count]
            if isinstance(code, NumberCode):
                merits += 1 - (own - targets)[0] ** 2 / max(targets.var(), 1e-12)
            else:
                merits += code.decode(own) == code.decode(targets)
        return merits * shares / len(outputs)
