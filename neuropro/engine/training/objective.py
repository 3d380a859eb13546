"""What training lowers, as a function of a layered network's remaining weights."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.kernels.layout import DISTANCE, HEAD, Problem, Rows, new_jacobian, new_scratch
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Tally
from neuropro.engine.outputs.output import OUTPUT_GAIN

SOFTNESS = 0.02  # the width of the lasso's rounded corner
SCORE_PER_LIKELIHOOD = 0.1  # the tolerance score runs at about a tenth of a likelihood, so its penalties must too
BIAS_PENALTY = 0.1  # of a synapse's: a bias only shifts, so it is nearly free
IMITATION_LASSO = 0.04  # in rows
WIDER_LEAD = 2.5  # times the lead that training aims at: few rows reach it, so nearly all are felt
# A table's range grows with its rows, and the usual tolerance with it, until only a few wild rows would be felt. So
# past this many rows, training aims ever nearer the targets themselves.
FELT_ROWS = 1000
_NO_GRADIENT = np.zeros(0)


@dataclass(frozen=True, eq=False)
class Criterion:
    """What training lowers: the loss for each output field, and the penalties for each unit of weight."""

    heads: np.ndarray
    likelihood: bool = False
    lasso: float = 0.0
    ridge: float = 0.0
    narrowed: bool = False  # whether it aims well inside the tolerance; see FELT_ROWS

    @classmethod
    def of(cls, network: Network, rows: int) -> "Criterion":
        """The penalties weigh as much as a fixed number of rows, so they fade as the table grows."""
        training, fields, heads, narrowed = network.design.training, network.design.outputs, [], False
        many = rows > FELT_ROWS and not network.design.rows.classic
        for (output, span), limit, field in zip(network.outputs.with_spans(), network.limits, fields, strict=True):
            head = output.head(limit, likelihood=training.likelihood)
            if many and head.kind == DISTANCE and field.has_usual_tolerance:
                head, narrowed = head._replace(aim=head.aim * FELT_ROWS / rows), True
            heads.append((head.kind, span.start, output.width, head.aim, head.limit, head.gain))
        scale = 1 / rows if training.likelihood else SCORE_PER_LIKELIHOOD / rows
        return cls(
            np.array(heads, HEAD),
            training.likelihood,
            scale * training.lasso,
            scale * training.penalty,
            narrowed,
        )

    def for_imitation(self, rows: int) -> "Criterion":
        """Another network's answers carry no noise, so only a light penalty is left, to mark the needless weights."""
        lasso = min(self.lasso, IMITATION_LASSO / rows)
        return replace(self, lasso=lasso, ridge=lasso / 2)

    def widened(self) -> "Criterion":
        """One that still feels the solved rows, to tell how much a weight matters."""
        heads = self.heads.copy()
        heads["aim"] = np.where(heads["kind"] == DISTANCE, 0.0, WIDER_LEAD * heads["aim"])
        return replace(self, heads=heads)


class Objective:
    """Its variables are the weights that are not removed, each in the natural unit of its layer."""

    def __init__(self, model: Layered, criterion: Criterion) -> None:
        self.model, self.criterion = model, criterion
        live, wiring, units = model.live, model.wiring, model.units[model.live]
        if criterion.likelihood:
            shapes = wiring.shapes.copy()
            shapes["c"][-wiring.outputs :] /= OUTPUT_GAIN
            wiring = wiring._replace(shapes=shapes)
            units[wiring.start[-1 - wiring.outputs] :] /= OUTPUT_GAIN
        self.units = units
        self.free = model.state[live] == FREE
        self.start = model.weights[live] / units
        self.limits = tuple(np.where(self.free, limit[live], model.weights[live]) for limit in model.limits())
        share = np.where(wiring.source == 0, BIAS_PENALTY, 1.0) * self.free
        low, high = (limit / units for limit in self.limits)
        self.problem = Problem(
            wiring,
            criterion.heads,
            low,
            high,
            criterion.lasso * share,
            criterion.ridge * share,
            SOFTNESS,
            new_scratch(wiring),
        )

    @cached_property
    def jacobian(self) -> np.ndarray:
        return new_jacobian(len(self.start))

    def model_at(self, variables: np.ndarray) -> Layered:
        weights = np.zeros(len(self.model.weights))
        weights[self.model.live] = np.minimum(np.maximum(variables * self.units, self.limits[0]), self.limits[1])
        return self.model.with_weights(weights)

    def measure(self, rows: Rows) -> tuple[float, Tally]:
        """The loss without the penalty, and the tally."""
        _, score, solved, loss = kernels.evaluate(self.problem, rows, self.start, _NO_GRADIENT)
        return loss, Tally(rows.size, int(solved), score)

    def gradient(self, rows: Rows, variables: np.ndarray) -> tuple[float, np.ndarray]:
        gradient = np.empty_like(variables)
        return kernels.evaluate(self.problem, rows, variables, gradient)[0], gradient

    def curvature(self, rows: Rows, *, diagonal: bool = False) -> np.ndarray:
        """The lower half of the Gauss-Newton matrix, or one line with its diagonal."""
        matrix = np.empty((1 if diagonal else len(self.start), len(self.start)))
        kernels.curvature(self.problem, rows, self.start, new_jacobian(0) if diagonal else self.jacobian, matrix)
        return matrix
