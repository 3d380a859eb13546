"""One run of an optimizer, which can be taken a few steps at a time."""

from dataclasses import dataclass

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.data.examples import Examples
from neuropro.engine.kernels.layout import RUNNING, SCALARS, State, new_jacobian
from neuropro.engine.kernels.optimizers import RULES
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Tally
from neuropro.engine.training.objective import Objective

BURST = 8e7  # weights times rows times cycles between two reports: some tens of milliseconds


@dataclass(frozen=True)
class Patience:
    """When to give up."""

    cycles: int
    window: int = 200  # stalled: over so many cycles, the objective fell by less than...
    least_gain: float = 1e-3  # ...this share of itself
    validation: int = 150  # cycles without a better validation loss, beyond half of those that led to the best
    goal: float = -np.inf  # of the objective: with every row solved, that is low enough


class Descent:
    def __init__(
        self, objective: Objective, examples: Examples, optimizer: str, patience: Patience, enough: float = np.inf
    ) -> None:
        """It ends early once `enough` rows are solved."""
        self.objective, self.examples, self.patience = objective, examples, patience
        size = len(objective.start)
        while size not in (rule := RULES[optimizer]).sizes:
            optimizer = rule.stand_in
        jacobian = objective.jacobian if rule.curved else new_jacobian(0)
        memory, scalars = np.zeros((rule.memory(size), size)), np.zeros(1, SCALARS)
        self.state = State._make([*np.zeros((len(State._fields) - 3, size)), memory, jacobian, scalars])
        self.state.weights[:] = self.state.best[:] = objective.start
        self.now = now = scalars[0]
        now["value"] = now["window_value"] = now["best_loss"] = np.inf
        now["method"], now["curved"] = list(RULES).index(optimizer), rule.curved
        now["enough"], now["patience"] = enough, patience.validation
        now["window"], now["least_gain"] = patience.window, patience.least_gain
        self.cycle_cost = max(size, 1) * max(examples.training.size, 64) * (1 + size / 8 if rule.curved else 1)
        self.outcome = RUNNING

    @property
    def cycles(self) -> int:
        return int(self.now["cycles"])

    @property
    def over(self) -> bool:
        reached = self.now["value"] <= self.patience.goal and self.now["solved"] == self.examples.training.size
        return reached or self.outcome != RUNNING or self.cycles >= self.patience.cycles

    def advance(self, most: int | None = None) -> None:
        """Take one burst of steps. Its length depends on the work alone, never on the clock."""
        cycles = min(1 + int(BURST / self.cycle_cost), self.patience.cycles - self.cycles)
        examples, cycles = self.examples, cycles if most is None else min(cycles, most)
        self.outcome = kernels.advance(
            self.objective.problem, examples.training, examples.validation, self.state, cycles
        )

    def run(self) -> Layered:
        while not self.over:
            self.advance()
        return self.best

    @property
    def best(self) -> Layered:
        return self.objective.model_at(self.state.best if self.examples.validation.size else self.state.weights)

    @property
    def step(self) -> float:
        moved = (self.state.weights - self.state.previous) * self.objective.units
        return float(np.linalg.norm(moved)) if self.cycles else 0.0

    def tallies(self, *, best: bool = False) -> tuple[Tally, Tally]:
        """On the training and the validation rows."""
        training, validation = self.examples.training.size, self.examples.validation.size
        trained, validated = ("kept_", "best_") if best and validation else ("", "validation_")
        return (
            Tally(training, int(self.now[trained + "solved"]), float(self.now[trained + "score"])),
            Tally(validation, int(self.now[validated + "solved"]), float(self.now[validated + "score"])),
        )
