"""The rows that the search works on, their folds, and how models are fitted and compared on them."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import Examples, rows_of, subset
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models import Model
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import fresh, without_inputs
from neuropro.engine.network import Network
from neuropro.engine.outputs import Outputs
from neuropro.engine.search.sieve import has_many_states, idle_fields
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Criterion, Objective

FOLDS = 5
# The numbers of weights at which the curve has a point.
SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 30, 38, 48, 60, 80, 110, 150, 200, 280, 400, 560, 800, 1100, 1600)
CHECKING_ROWS = 3000  # once so many rows have been left out, further folds tell little more
MANY_SIGNALS = 50  # of the outputs: each further so many make a row dearer, and fewer are checked
ROWS_PER_DIRECTION, FEW_DIRECTIONS, MOST_DIRECTIONS = 5, 8, 56  # see `directions`
# Full BFGS updates a matrix at each step. That pays while it costs no more than a few passes over the rows.
MATRIX_PER_ROW, SMALL_MATRIX = 12, 3000


@dataclass(frozen=True, eq=False)
class Candidate:
    """A model of any form, with the codes that turn values into its signals and back."""

    model: Model
    inputs: Codes
    outputs: Outputs
    distance: float  # its loss as a share of guessing's, by a steadier measure than the few rows left out
    landmark: str = ""  # see `Point`; it is scored by each fold's candidate with the same mark

    @property
    def weights(self) -> int:
        return self.model.size.weights


class Task:
    """`dataset`, `rows` and `folds` hold the same rows: as values, as the network's signals, and by fold.

    Models are compared by their expectation: the mean target signals that they expect, in the network's codes.
    Arrays over the rows that are left out run fold after fold.
    """

    def __init__(
        self, network: Network, dataset: Dataset, rows: Rows, folds: np.ndarray, stop: threading.Event
    ) -> None:
        assert isinstance(network.model, Layered)
        self.network, self.model, self.stop = network, network.model, stop
        self.dataset, self.rows, self.folds = dataset, rows, folds
        left_out = [np.flatnonzero(folds == fold) for fold in range(folds.max() + 1)]
        checking = CHECKING_ROWS // -(-len(rows.targets) // MANY_SIGNALS)
        self.left_out = left_out[: max(1, -(-checking * len(left_out) // rows.size))]
        self.checks = [subset(rows, positions) for positions in self.left_out]
        self.parts = [subset(rows, self.learning_rows(fold)) for fold in range(len(self.left_out))]
        checked = np.concatenate(self.left_out)
        self.targets, self.shares = rows.targets[:, checked], rows.shares[0, checked] / rows.shares[0, checked].sum()
        means = np.concatenate([part.targets @ part.shares.T for part in self.parts], axis=1)
        self.guess = means.repeat([check.size for check in self.checks], axis=1)
        outputs = network.outputs
        variances = (rows.targets - rows.targets @ rows.shares.T) ** 2 @ rows.shares[0]
        self._scales = 1 / len(outputs) / np.maximum(np.bincount(outputs.owners, variances), 1e-12)[outputs.owners]
        self._criterion = Criterion.of(network, rows.size)
        self._idle: dict[int | None, np.ndarray] = {}

    def learning_rows(self, fold: int | None) -> np.ndarray:
        """The positions that a fold learns from; without a fold, all. Rows that are all alike leave nothing out."""
        return np.arange(self.rows.size) if fold is None or not self.folds.any() else np.flatnonzero(self.folds != fold)

    def rows_of(self, fold: int | None) -> Rows:
        """Those same rows, as signals."""
        return self.rows if fold is None else self.parts[fold]

    @cached_property
    def values(self) -> list[np.ndarray]:
        """Of each input field, as its code numbers them."""
        return [
            code.match(column) for code, column in zip(self.network.inputs, self.dataset.inputs, strict=True) if column
        ]

    def coded(self, inputs: Codes, outputs: Outputs, positions: np.ndarray) -> Rows:
        """Some of the rows, in other codes than the network's."""
        targets = outputs.encode(outputs.match(self.dataset.outputs), positions)
        return rows_of(inputs.encode(self.values, positions), targets, self.rows.shares[0, positions])

    # Fitting networks

    @property
    def directions(self) -> int:
        """The neurons that the output signals need: one each, unless a class has too few rows for so many."""
        signals = len(self.targets)
        return min(signals, max(self.rows.size // signals // ROWS_PER_DIRECTION, FEW_DIRECTIONS), MOST_DIRECTIONS)

    def criterion(self, lasso: float, ridge: float) -> Criterion:
        return replace(self._criterion, lasso=lasso / self.rows.size, ridge=ridge / self.rows.size)

    def idle(self, fold: int | None) -> np.ndarray:
        """True for each input field that a fold's rows, or all rows, give no reason to try."""
        if fold not in self._idle:
            self._idle[fold] = idle_fields(self.network.inputs, self.rows_of(fold))
        return self._idle[fold]

    def start(self, hidden: Sequence[int], fold: int | None, *seed: int) -> Layered:
        """A network with random weights. With no hidden layer it is a linear model, which has no bounds."""
        inputs = self.network.inputs
        idle = (self.idle(fold) if hidden else self.idle(fold) & has_many_states(inputs))[inputs.owners]
        usable = without_inputs(self.model, idle) if (self.model.used_inputs & ~idle).any() else self.model
        model = fresh(usable, hidden, np.random.default_rng([self.network.design.seed, *seed]))
        return model if hidden else replace(model, bound=None, activations=(Activation(),))

    def fit(self, model: Layered, criterion: Criterion, rows: Rows, patience: Patience) -> Layered:
        affordable = model.size.weights**2 <= MATRIX_PER_ROW * rows.size + SMALL_MATRIX
        optimizer = "bfgs" if affordable else "limited bfgs"
        descent = Descent(Objective(model, criterion), Examples(rows), optimizer, patience)
        while not (descent.over or self.stop.is_set()):
            descent.advance()
        return descent.best

    # Comparing models

    def expectation(self, signals: np.ndarray, outputs: Outputs | None = None) -> np.ndarray:
        """From output signals, which are in the network's codes unless others are given."""
        return self.network.outputs.expectation(signals, outputs)

    def signals_left_out(self, fold: int, model: Model, inputs: Codes | None = None) -> np.ndarray:
        """A model's output signals for the rows that a fold leaves out."""
        check = self.checks[fold]
        if inputs is None or inputs is self.network.inputs:
            return model.respond(check.inputs)[:, : check.size]
        return model.respond(inputs.encode(self.values, self.left_out[fold]))[:, : check.size]

    def out_of_fold(self, models: Sequence[Model]) -> np.ndarray:
        """The output signals for the rows left out, from one model for each of the first folds."""
        return np.concatenate([self.signals_left_out(fold, model) for fold, model in enumerate(models)], axis=1)

    def distances(self, expectation: np.ndarray, other: np.ndarray) -> np.ndarray:
        """For each row, the squared difference, in units in which guessing has a mean loss of 1."""
        return self._scales @ (expectation - other) ** 2

    def losses(self, expectation: np.ndarray) -> np.ndarray:
        """For each row left out, with its share; their mean is 1 - R², or Brier's score over that of guessing."""
        count = expectation.shape[1]
        return self.distances(expectation, self.targets[:, :count]) * self.shares[:count] / self.shares[:count].mean()

    def row_scores(self, expectation: np.ndarray) -> np.ndarray:
        """For each row left out, with its share; their mean is the accuracy or R², averaged over the outputs."""
        count, outputs = expectation.shape[1], self.network.outputs
        scores = sum(
            output.row_scores(expectation[span], self.targets[span, :count]) for output, span in outputs.with_spans()
        )
        return scores * (self.shares[:count] / self.shares[:count].mean()) / len(outputs)
