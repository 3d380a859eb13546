"""The teacher: networks of several structures and penalties, mixed as cross-validation finds best.

On a few hundred rows, picking the one best of them is itself so noisy that a mix does about a point better.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from neuropro.engine.analysis.significance import influences
from neuropro.engine.data.coding import NumberCode, StateCode
from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.models.equation import plain_codes
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import randomized, without, without_inputs
from neuropro.engine.search.equations.theory import Theory, theorize
from neuropro.engine.search.scaling import Stretch
from neuropro.engine.search.task import Task
from neuropro.engine.search.teaching import Taught, with_made_up
from neuropro.engine.training.descent import Patience
from neuropro.engine.workers import each

PENALTIES = (0.0025, 0.01, 0.04, 0.15, 0.6, 2.4, 10.0)  # each as a lasso and as a ridge
LINEAR_PENALTIES = ((0.1, 0.03), (1.0, 4.0), (2.0, 20.0), (2.0, 120.0), (8.0, 4.0), (1e3, 1e5))
FOCUS = (0.1, 0.25)  # shares of the largest significance, below which inputs are tried as idle
SEATS = 8
FOUNDERS, CLOSE = 3, 1.15  # so many of the best get a seat unasked, if their loss is within this factor of the least
# Losses are shares of guessing's.
PERFECT = 0.002  # below this, nothing is left to gain
HOPE_FACTOR, HOPE_MARGIN = 1.3, 0.02  # a structure further than this behind the best is not tuned any more
PENALTY_GAIN = 1.01  # the factor by which a penalty must have beaten its neighbour for the next to be tried
CLEAR_GAIN = 0.95  # of a simpler member's loss: what justifies a larger structure, or a member with fewer inputs
SMALL_TABLE = 2000  # rows: below, fits are cheap and the best penalty is uncertain, so two are tried at a time
WIDE_FROM = 1000  # rows, which the widest structure needs
# Rows. Cross-validation on a few dozen cannot tell when a network is better than the equations, and it seldom is. So
# networks have no say up to the first number, and their full say from the second.
FEW_ROWS, ENOUGH_ROWS = 60, 110
DISSENT = 3.0  # times their usual difference: the most that equations may differ from the networks on a row
MOST_ADDITIVE = 60  # inputs with a neuron to themselves


@dataclass(frozen=True)
class Structure:
    """The hidden layers of a member; none for a linear model."""

    hidden: tuple[int, ...]
    additive: bool = False  # each quantitative input also has a neuron to itself
    stretch: Stretch | None = None  # it learns the logarithm of the output

    def expectation(self, task: Task, signals: np.ndarray) -> np.ndarray:
        return self.stretch.undo(signals) if self.stretch else task.expectation(signals)

    def start(self, task: Task, fold: int) -> Layered:
        seed = (1, fold)
        if not self.additive:
            return task.start(self.hidden, fold, *seed)
        fields = zip(task.network.inputs.with_spans(), task.idle(fold), strict=True)
        numbers = [span.start for (code, span), idle in fields if isinstance(code, NumberCode) and not idle]
        numbers = numbers[:MOST_ADDITIVE]
        model = task.start((len(numbers) + self.hidden[0],), fold, *seed)
        others = np.zeros(len(model.weights), bool)
        first_layer = model.by_layer(others)[0]
        first_layer[: len(numbers), :-1] = True
        first_layer[np.arange(len(numbers)), numbers] = False
        return randomized(
            without(model, np.flatnonzero(others)), np.random.default_rng([task.network.design.seed, *seed])
        )


LINEAR = Structure(())
Trial = tuple[Structure, float, float]  # with its lasso and its ridge


@dataclass(frozen=True, eq=False)
class Member:
    """One structure under one pair of penalties, fitted in each fold."""

    structure: Structure
    lasso: float
    ridge: float
    models: tuple[Layered, ...]  # one for each fold
    expectation: np.ndarray  # on the rows left out
    loss: float


@dataclass(frozen=True)
class Committee:
    task: Task
    members: tuple[Member, ...]  # the best first
    theories: tuple[Theory, ...] = ()  # what equations make of each output, where all are numbers

    @cached_property
    def votes(self) -> np.ndarray:
        """Each member's share of the seats, by ensemble selection (Caruana and others, 2004).

        The best few get a seat each, and each further seat goes to whoever lowers the cross-validated loss most.
        """
        members = self.members
        seats = [index for index, member in enumerate(members[:FOUNDERS]) if member.loss <= CLOSE * members[0].loss]
        total = sum(members[index].expectation for index in seats)
        while len(seats) < SEATS:
            losses = [self.task.losses((total + member.expectation) / (len(seats) + 1)).mean() for member in members]
            seats.append(int(np.argmin(losses)))
            total = total + members[seats[-1]].expectation
        return np.bincount(seats, minlength=len(members)) / SEATS

    def _of_networks(self, inputs: np.ndarray, fold: int | None) -> np.ndarray:
        total = np.zeros((len(self.task.targets), inputs.shape[1]))
        for member, vote in zip(self.members, self.votes, strict=True):
            models = member.models if fold is None else member.models[fold : fold + 1]
            for model in models if vote else ():
                total += vote / len(models) * member.structure.expectation(self.task, model.respond(inputs))
        return total

    @np.errstate(all="ignore")
    def _of_theories(self, values: Sequence[np.ndarray], rows: np.ndarray, fold: int | None) -> np.ndarray:
        network = self.task.network
        signals = plain_codes(network.inputs).encode(values, rows)[:, : len(rows)]
        answers = np.array([theory.answers(signals, fold) for theory in self.theories])
        return self.task.expectation(answers, network.outputs.unscaled())

    def expectation(self, values: Sequence[np.ndarray], fold: int | None = None) -> np.ndarray:
        """For rows with these values: the mixed answer of one fold's models, or that of all of them."""
        rows = np.arange(len(values[0]))
        networks = self._of_networks(self.task.network.inputs.encode(values, rows), fold)[:, : len(rows)]
        if not self.theories:
            return networks
        # A made-up row may lie where the table has none, and where a polynomial is free to run away.
        usual = np.sqrt(np.mean((self._theories_out_of_fold - self.networks_out_of_fold) ** 2, axis=1, keepdims=True))
        reach = DISSENT * usual if networks_say(self.task) and self.has_networks else np.inf
        return networks + self.trust * np.clip(self._of_theories(values, rows, fold) - networks, -reach, reach)

    @cached_property
    def networks_out_of_fold(self) -> np.ndarray:
        pairs = zip(self.members, self.votes, strict=True)
        return np.sum([vote * member.expectation for member, vote in pairs], axis=0)

    @cached_property
    def _theories_out_of_fold(self) -> np.ndarray:
        return np.hstack(
            [self._of_theories(self.task.values, rows, fold) for fold, rows in enumerate(self.task.left_out)]
        )

    @cached_property
    def trust(self) -> np.ndarray:
        """For each output, the equations' share of the vote: its posterior mean, by the rows left out."""
        task, networks = self.task, self.networks_out_of_fold
        shares = np.linspace(0, 1, 21)[:, None]
        mixed = networks + shares[:, :, None] * (self._theories_out_of_fold - networks)
        losses = (mixed - task.targets) ** 2 @ task.shares + 1e-300
        weights = (losses.min(axis=0) / losses) ** (len(task.shares) / 4)  # half as sure as normal errors would make it
        distrust = 1 - np.sum(shares * weights, axis=0) / weights.sum(axis=0)
        return 1 - networks_say(task) * distrust[:, None]

    @property
    def out_of_fold(self) -> np.ndarray:
        networks = self.networks_out_of_fold
        return networks + self.trust * (self._theories_out_of_fold - networks) if self.theories else networks

    @cached_property
    def _taught(self) -> dict[int | None, Taught]:
        return {}

    def taught(self, fold: int | None) -> Taught:
        """One fold's training rows, or all rows, topped up with made-up ones, and answered."""
        if fold not in self._taught:
            values, importance = with_made_up(self.task, fold)
            self._taught[fold] = Taught(values, importance, self.expectation(values, fold))
        return self._taught[fold]

    @property
    def is_nearly_linear(self) -> bool:
        linear = min(member.loss for member in self.members if not member.structure.hidden)
        return linear < HOPE_FACTOR * self.members[0].loss + HOPE_MARGIN

    @property
    def has_networks(self) -> bool:
        return any(member.structure.hidden and not member.structure.stretch for member in self.members)

    @property
    def best_network(self) -> Member:
        return next(member for member in self.members if member.structure.hidden and not member.structure.stretch)


def networks_say(task: Task) -> float:
    """From 0 to 1: how far the rows left out may speak for networks and against equations."""
    return float(np.clip((task.rows.size - FEW_ROWS) / (ENOUGH_ROWS - FEW_ROWS), 0, 1))


def _structures(task: Task) -> tuple[Structure, ...]:
    """One layer, additive, two layers, and two wide ones. Many outputs need more neurons."""
    outputs = task.directions
    width = max(8, outputs + 4)
    return (
        Structure((width,)),
        Structure((min(outputs + 1, 40),), additive=True),
        Structure((width + 4, width - 2)),
        Structure((width + 16, width + 4)),
    )


def _next_trials(task: Task, members: list[Member]) -> list[Trial]:
    """Each structure's penalty moves on while that helps, and a larger structure is tried when the smaller gained."""
    single, additive, deep, wide = _structures(task)
    if not members:
        first = PENALTIES[3:5] if task.rows.size < SMALL_TABLE else PENALTIES[3:4]
        bent = any(isinstance(code, NumberCode) for code in task.network.inputs)
        trials = [(structure, penalty, penalty) for structure in (single, additive)[: 1 + bent] for penalty in first]
        trials += [(LINEAR, *penalties) for penalties in LINEAR_PENALTIES]
        if stretch := Stretch.suited_to(task.network.outputs, task.rows):
            trials += [(replace(LINEAR, stretch=stretch), *penalties) for penalties in LINEAR_PENALTIES[:3]]
            trials += [(replace(single, stretch=stretch), first[-1], first[-1])]
        return trials
    best = {}
    for member in sorted(members, key=lambda member: -member.loss):
        best[member.structure] = member
    least, trials = min(member.loss for member in members), []
    for structure, member in best.items():
        tried = {other.lasso: other.loss for other in members if other.structure == structure}
        hopeful = PERFECT < member.loss < HOPE_FACTOR * least + HOPE_MARGIN
        if structure.hidden and hopeful:
            place = PENALTIES.index(member.lasso)
            gained = len(tried) == 1 or sorted(tried.values())[1] > PENALTY_GAIN * member.loss
            near = [penalty for penalty in PENALTIES[max(place - 1, 0) : place + 2] if penalty not in tried and gained]
            trials += [(structure, penalty, penalty) for penalty in near[: 1 + (task.rows.size < SMALL_TABLE)]]
    for smallest, smaller, larger, rows in ((LINEAR, single, deep, 0), (single, deep, wide, WIDE_FROM)):
        worthwhile = smaller in best and PERFECT < best[smaller].loss < CLEAR_GAIN * best[smallest].loss
        if worthwhile and larger not in best and task.rows.size >= rows:
            trials.append((larger, best[smaller].lasso, best[smaller].ridge))
    return trials


def _focused(task: Task, member: Member, fold: int, share: float) -> Layered:
    """One fold's model without the inputs that matter less than this share of the most significant one."""
    model, inputs = member.models[fold], task.network.inputs
    changes = influences(model, inputs, Examples(sample(task.parts[fold], 512)))
    return without_inputs(model, (changes < share * changes.max())[inputs.owners])


def theories_of(task: Task) -> Generator[None, None, tuple[Theory, ...]]:
    """One for each output; or none, unless all are numbers that vary. Pauses now and then."""
    inputs, outputs = plain_codes(task.network.inputs), task.network.outputs.unscaled()
    if len(outputs.numbers) < len(outputs):
        return ()
    rows = task.coded(inputs, outputs, task.learning_rows(None))
    wanted = ~task.idle(None)[inputs.owners]
    for code, span in inputs.with_spans():
        if isinstance(code, StateCode) and code.value_width > 2:  # the constant stands for the commonest state
            wanted[span.start + code.commonest] = False
    folds, theories = [task.learning_rows(fold) for fold in range(len(task.parts))], []
    related = bool(task.folds.any()) and (task.dataset.subjects is not None or task.dataset.times is not None)
    for output in range(len(outputs)):
        if not (theory := (yield from theorize(rows, wanted, inputs.owners, output, folds, related=related))):
            return ()
        theories.append(theory)
    return tuple(theories)


def convene(task: Task, theories: tuple[Theory, ...] = (), *, networks: bool = True) -> Iterator[Committee]:
    """The committee so far, after each new member. Without networks, its members are linear, and quick to fit."""
    patience, folds = Patience(250 + task.rows.size // 8, 20, 3e-3), range(len(task.parts))
    members: list[Member] = []

    def fit(job: tuple[Trial, int, Layered | None]) -> Layered:
        (structure, lasso, ridge), fold, start = job
        rows = structure.stretch.apply(task.parts[fold]) if structure.stretch else task.parts[fold]
        return task.fit(start or structure.start(task, fold), task.criterion(lasso, ridge), rows, patience)

    def admit(jobs: list[tuple[Trial, int, Layered | None]], bar: float = np.inf) -> Iterator[Committee]:
        fits = each(fit, jobs)
        for (structure, lasso, ridge), _, _ in jobs[:: len(folds)]:
            models = tuple(islice(fits, len(folds)))
            expectation = structure.expectation(task, task.out_of_fold(models))
            if (loss := float(task.losses(expectation).mean())) < bar:
                members.append(Member(structure, lasso, ridge, models, expectation, loss))
                members.sort(key=lambda member: member.loss)
            yield Committee(task, tuple(members), theories)

    if not networks:
        yield from admit([((LINEAR, *pair), fold, None) for pair in LINEAR_PENALTIES for fold in folds])
        return
    while trials := _next_trials(task, members):
        yield from admit([(trial, fold, None) for trial in trials for fold in folds])
    # Where few inputs matter, the others only add noise. Each fold decides for itself which they are.
    best = Committee(task, tuple(members)).best_network
    sizes = [model.size for model in best.models]
    for share in FOCUS if best.loss > PERFECT else ():
        starts = [_focused(task, best, fold, share) for fold in folds]
        if sizes != (sizes := [model.size for model in starts]):
            trial = best.structure, best.lasso, best.ridge
            yield from admit([(trial, fold, starts[fold]) for fold in folds], bar=CLEAR_GAIN * best.loss)
