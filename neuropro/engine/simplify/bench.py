"""The one "change, retrain, keep or roll back" loop, on which every step is built."""

from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neuropro.engine.adjusting import connected
from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.settings import Settings, setting
from neuropro.engine.simplify.judge import Judge
from neuropro.engine.simplify.surgeon import Surgeon
from neuropro.engine.training.descent import BURST, Descent, Patience
from neuropro.engine.training.objective import Criterion, Objective
from neuropro.engine.training.rounding import rounded, settled
from neuropro.language import phrase, tr

PLENTY = 5000  # training rows, with which a network of usual size has little room left for noise
MOST_ROWS = 10_000  # of each kind, where validation rows judge: more would only make each trial slower
# Work is counted in weights times rows times cycles, not in seconds, so that a seed always gives the same network.
TRIAL = 2e6  # what a trial costs before its first cycle
ALLOWED = 2e9  # what a step may spend on trials that fail: about a second
STRENGTHS = (10.0, 4.0, 1.3, 0.4)  # of the lasso, in rows' worth of the validation loss
SETTLING = Patience(400, 25, 0.005)
QUICK, THOROUGH = Patience(300, 25, 0.02, 30), Patience(1500, 60, 0.01, 100)


@dataclass(frozen=True)
class Options(Settings):
    most_signals: int = setting(
        3, phrase("Most signals into a neuron"), phrase("For uniform simplification."), 1, 100_000
    )
    values: str = setting(
        "auto",
        phrase("Values"),
        phrase("What binarization may fix a weight at."),
        choices={
            "auto": phrase("The coarsest that works"),
            "1": phrase("-1, 0 and 1"),
            "0.5": phrase("Steps of 0.5"),
            "0.1": phrase("Steps of 0.1"),
        },
    )


@dataclass(frozen=True, eq=False)
class Cut:
    """Some weights that go together, and the value to force them to, where 0 removes."""

    name: Hashable
    weights: np.ndarray
    value: float = 0.0


class Bench:
    def __init__(self, network: Network, examples: Examples, options: Options) -> None:
        assert isinstance(network.model, Layered)
        self.network, self.random = network.drawing()
        self.model: Layered = network.model
        self.all_examples, self.options = examples, options
        self.criterion = Criterion.of(network, examples.training.size)
        if examples.validation.size or self.criterion.likelihood:
            examples = Examples(sample(examples.training, MOST_ROWS), sample(examples.validation, MOST_ROWS))
        self.examples, self.judge = examples, Judge(network, self.criterion, examples)
        if (
            self.criterion.likelihood
        ):  # a found formula learns from its own answers, so it cannot go back to fitting noise
            answers = network.outputs.expectation(self.model.respond(examples.training.inputs))
            self.examples = Examples(examples.training._replace(targets=answers))
            self.criterion = self.criterion.for_imitation(examples.training.size)
        self.first, self.notes = self.network, list[str]()
        self.cycles, self.step, self.loss = network.record.cycles, 0.0, 0.0
        self.activity, self.spent, self.wasted = "", 0.0, 0.0
        self.exploring = False  # while it is, a model that passes is worked on further, but is not the result

    def begin(self, activity: str) -> None:
        self.activity, self.wasted = activity, 0.0

    @property
    def tired(self) -> bool:
        return self.wasted > ALLOWED

    @property
    def may_start_afresh(self) -> bool:
        """Fresh weights would undo the fixed ones, and leave the user's names on neurons that mean something else."""
        return not (self.network.names or self.model.size.binarized)

    @cached_property
    def surgeon(self) -> Surgeon:
        return Surgeon(self.model, self.criterion, self.examples.training)

    def fields(self, model: Layered) -> frozenset[int]:
        """The input fields that a model uses."""
        return frozenset(self.network.inputs.owners[model.used_inputs].tolist())

    def validation_loss(self, model: Layered) -> float:
        return Objective(model, self.criterion).measure(self.examples.validation)[0]

    def move_to(self, model: Layered) -> None:
        self.model = model
        self.__dict__.pop("surgeon", None)
        if not self.exploring:
            names = self.network.names if model.sizes == self.network.model.sizes else {}
            network = settled(replace(self.network, names=names), model, self.all_examples, rounding=False)
            self.network = network.noting(outcome="simplified", standard=self.judge.standard, cross=())

    def report(self) -> Progress:
        return Progress(self.network.noting(cycles=self.cycles), self.activity, self.step)

    def conclude(self) -> Progress:
        if self.model.size == self.first.model.size:
            self.network = self.first
            self.notes.insert(0, tr("Nothing more could be simplified without losing accuracy."))
        else:
            self.move_to(rounded(self.model, self.criterion, self.all_examples))
        return replace(self.report(), note=" ".join(self.notes))

    def retrain(
        self, model: Layered, criterion: Criterion, examples: Examples, patience: Patience, enough: float = np.inf
    ) -> Generator[Progress, None, Layered]:
        descent = Descent(Objective(model, criterion), examples, "bfgs", patience, enough)
        while not descent.over:
            descent.advance()
            if descent.cycle_cost * descent.cycles > BURST:
                yield self.report()
        self.cycles, self.step = self.cycles + descent.cycles, descent.step
        self.loss, self.spent = float(descent.now["value"]), descent.cycle_cost * descent.cycles
        return descent.best

    def attempt(self, model: Layered, patience: Patience = QUICK) -> Generator[Progress, None, bool]:
        """Retrain a changed model, and move to it if it is good enough."""
        self.loss, self.spent = np.inf, 0.0
        if connected(model, self.network.outputs):
            every = self.judge.counts_rows and self.judge.standard.solved == self.examples.training.size
            enough = self.examples.training.size if every else np.inf
            # With a penalty there is no need to stop early, and validation rows judge better for not having chosen.
            examples = Examples(self.examples.training) if self.criterion.lasso else self.examples
            retrained = yield from self.retrain(model, self.criterion, examples, patience, enough)
            for candidate in (retrained,) if every else (retrained, model):
                if self.judge.accepts(candidate, fewer_inputs=self.fields(candidate) < self.fields(self.model)):
                    self.move_to(candidate)
                    yield self.report()
                    return True
        self.wasted += TRIAL + self.spent
        yield self.report()
        return False

    def find_penalty(self) -> Work:
        """A lasso drains the weights that only fit noise, which then show as the ones to remove.

        The validation rows choose its strength, if any helps, and every retraining from here on uses it.
        """
        if not self.examples.validation.size or self.criterion.likelihood or self.examples.training.size > PLENTY:
            return
        start, plain, rows = self.model, replace(self.criterion, lasso=0.0), self.examples.training
        loss = self.validation_loss
        # For classes, what one wrong row costs. A few dozen rows may all be right by luck.
        only_classes = len(self.network.outputs.classes) == len(self.network.outputs)
        row = loss(start.with_weights(0 * start.weights)) / self.examples.validation.size * only_classes
        noise = max(loss(start), 3 * row)
        bar = 1.3 * noise  # early stopping chose the present weights on these very rows, which flatters them
        for strength in STRENGTHS:
            criterion = replace(plain, lasso=strength * noise / rows.size)
            model = yield from self.retrain(start, criterion, Examples(rows), SETTLING)
            if loss(model) < bar and self.judge.accepts(model):
                bar, self.criterion = loss(model) - row / 2, criterion  # a weaker lasso must do clearly better
                self.move_to(model)

    def thin(self, ranked: Callable[["Bench"], Sequence[Cut]], patience: Patience = QUICK) -> Work:
        """Make cuts, the cheapest first: in batches while that succeeds, then singly, trying others after a miss."""
        batch, misses, refused = None, 0, set[Hashable]()
        cuts = ranked(self)
        while cuts := [cut for cut in cuts if cut.name not in refused]:
            batch = max(1, min(batch or len(cuts), len(cuts) // 3))
            taken = cuts[:batch]
            weights = np.concatenate([cut.weights for cut in taken])
            values = np.concatenate([np.full(len(cut.weights), cut.value) for cut in taken])
            weights, first = np.unique(weights, return_index=True)
            if (yield from self.attempt(self.surgeon.operate(weights, values[first]), patience)):
                batch, misses, cuts = batch + (batch + 1) // 2, 0, ranked(self)
            elif batch > 1:
                batch //= 2
            else:
                refused.add(taken[0].name)
                misses += 1
                if misses >= (3 if self.tired else 12):
                    break

    def by_cost(self, cuts: Sequence[Cut]) -> list[Cut]:
        if not cuts:
            return []
        values = np.repeat([cut.value for cut in cuts], [len(cut.weights) for cut in cuts])
        return [
            cuts[index]
            for index in np.argsort(self.surgeon.costs([cut.weights for cut in cuts], values), kind="stable")
        ]
