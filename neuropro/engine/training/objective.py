"""What training lowers, as a function of a layered network's remaining weights."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.data.coding import Codes, NumberCode, StateCode
from neuropro.engine.kernels.layout import DISTANCE, ENTROPY, HEAD, LEAD, Problem, Rows, new_jacobian, new_scratch
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Tally

AIM = 0.8  # of the tolerance: a loss that aimed at the edge itself would reach it only in the limit
OUTPUT_GAIN = 10.0  # with weights in [-1, 1], a small network needs this in its postprocessing to be sure of anything
SOFTNESS = 0.02  # the width of the lasso's rounded corner
_NO_GRADIENT = np.zeros(0)


def beliefs(outputs: Codes, signals: np.ndarray) -> np.ndarray:
    """What a network expects of the target signals: a number as it is; for a class, twice its probability less 1."""
    expected = signals.copy()
    for code, span in zip(outputs, outputs.spans, strict=True):
        if isinstance(code, StateCode):
            expected[span] = 2 * code.probabilities(signals[span])[-code.width :] - 1
    return expected


@dataclass(frozen=True, eq=False)
class Goal:
    """The loss for each output field, and the penalties for each unit of weight."""

    heads: np.ndarray
    likelihood: bool = False
    lasso: float = 0.0
    ridge: float = 0.0

    @classmethod
    def of(cls, network: Network, rows: int) -> "Goal":
        """The penalties weigh as much as a fixed number of rows, so they fade as the table grows."""
        training, heads = network.design.training, []
        for code, span, limit in zip(network.outputs, network.outputs.spans, network.limits, strict=True):
            if isinstance(code, NumberCode):
                limit /= code.spread
                kind, aim, gain = (DISTANCE, 0.0, code.gain) if training.likelihood else (DISTANCE, AIM * limit, 1.0)
            elif code.width == 1 and not code.off:  # a signal y from 0 to 1 leads by 1 - 2 |y - target|
                kind, aim, limit, gain = DISTANCE, max(1 - limit / AIM, 0.0) / 2, (1 - limit) / 2, 4.0
            else:
                kind, aim, gain = ENTROPY if training.likelihood else LEAD, limit / AIM, code.gain or OUTPUT_GAIN
            heads.append((kind, span.start, code.width, aim, limit, gain))
        scale = 1 / rows if training.likelihood else 0.1 / rows  # the tolerance score is about a tenth of a likelihood
        return cls(
            np.array(heads, HEAD),
            training.likelihood,
            scale * training.lasso,
            scale * training.penalty,
        )

    def for_imitation(self, rows: int) -> "Goal":
        """Another network's beliefs carry no noise, so only a light penalty is left, to mark the needless weights."""
        lasso = min(self.lasso, 0.04 / rows)
        return replace(self, lasso=lasso, ridge=lasso / 2)

    def widened(self) -> "Goal":
        """One that still feels the solved rows, to tell how much a weight matters."""
        heads = self.heads.copy()
        heads["aim"] = np.where(heads["kind"] == DISTANCE, 0.0, 2.5 * heads["aim"])
        return replace(self, heads=heads)


class Objective:
    """Its variables are the weights that are not removed, each in the natural unit of its layer."""

    def __init__(self, model: Layered, goal: Goal) -> None:
        self.model, self.goal = model, goal
        live, wiring, units = model.live, model.wiring, model.units[model.live]
        if goal.likelihood:
            shapes = wiring.shapes.copy()
            shapes["c"][-wiring.outputs :] /= OUTPUT_GAIN
            wiring = wiring._replace(shapes=shapes)
            units[wiring.start[-1 - wiring.outputs] :] /= OUTPUT_GAIN
        self.units = units
        self.free = model.state[live] == FREE
        self.start = model.weights[live] / units
        self.limits = tuple(np.where(self.free, limit[live], model.weights[live]) for limit in model.limits())
        share = np.where(wiring.source == 0, 0.1, 1.0) * self.free  # a bias only shifts, so it is nearly free
        low, high = (limit / units for limit in self.limits)
        self.problem = Problem(
            wiring, goal.heads, low, high, goal.lasso * share, goal.ridge * share, SOFTNESS, new_scratch(wiring)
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
