"""Grossberg's instar layer, and counter-propagation, in which instars feed outstars."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import cast

import numpy as np

from neuropro.engine.data.coding import Codes, StateCode, short
from neuropro.engine.design import MAX_NEURONS, Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.kinds.kind import Kind, class_means, only_class, outstars_in_turn, scale_setting
from neuropro.engine.models.competitive import SHORTEST, Competitive
from neuropro.engine.network import Network, Tally
from neuropro.engine.outputs import ClassOutput, Outputs
from neuropro.engine.settings import Settings, setting
from neuropro.engine.training.epochs import Lap, Rule, bursts, by_rule, lines
from neuropro.errors import UserError
from neuropro.language import phrase, tr
from neuropro.tables import fold

CLUSTERS, PER_CLASS = 4, 8  # neurons, where the user names no number
PLACES = 6  # of the weights that are kept, so that the formula stays readable
LAST_RATE = 0.01  # of the first, where it decays
_EPOCHS_TIP = phrase("Passes through the training rows. If it is left empty: 200, or fewer on a large table.")


@dataclass(frozen=True)
class Instar(Settings):
    neurons: int | None = setting(
        None,
        phrase("Number of neurons"),
        phrase("If it is left empty: 4 clusters or, with an output, up to 8 neurons for each class."),
        1,
        MAX_NEURONS,
    )
    rate: float = setting(0.5, phrase("Learning rate"), phrase("How far the winner moves towards a row."), 1e-6, 1)
    decay: bool = setting(True, phrase("The rate decays"), phrase("It falls to a hundredth by the last epoch."))
    epochs: int | None = setting(None, phrase("Epochs"), _EPOCHS_TIP, 1, 10**9)
    scale: bool = scale_setting()
    normalise: str = setting(
        "lift",
        phrase("Normalise the rows"),
        phrase("An added constant signal keeps rows apart that differ only in length."),
        choices={
            "lift": phrase("To unit length, with an added signal"),
            "unit": phrase("To unit length"),
            "none": phrase("Not at all"),
        },
    )
    weights: tuple[float, ...] = setting(
        (),
        phrase("First weights"),
        phrase("Neuron by neuron, one for each input signal. If there are none, neurons start at random rows."),
        -1e6,
        1e6,
    )


@dataclass(frozen=True)
class Counterprop(Settings):
    neurons: int = setting(40, phrase("Number of neurons"), phrase("In the Kohonen layer."), 1, MAX_NEURONS)
    winners: int = setting(
        1, phrase("Winners"), phrase("With more than one, the answer is interpolated among the best."), 1, 10
    )
    rate: float = setting(0.7, phrase("First instar rate"), phrase("It falls to a hundredth."), 1e-6, 1)
    outstar_rate: float = setting(0.5, phrase("First outstar rate"), phrase("It falls to a hundredth."), 1e-6, 1)
    epochs: int | None = setting(None, phrase("Epochs"), _EPOCHS_TIP, 1, 10**9)
    conscience: bool = setting(
        True, phrase("Conscience"), phrase("A neuron that wins more than its share is held back.")
    )
    convex: bool = setting(
        False, phrase("Convex-combination start"), phrase("All neurons and rows start at one point and spread out.")
    )
    noise: float = setting(
        0.0, phrase("Input noise"), phrase("Its size at the start, where inputs run from -1 to 1. It fades."), 0, 10
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.winners > max(1, self.neurons - 1):
            raise UserError(tr("There must be more neurons than winners."))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), SHORTEST)


def _lift(inputs: Codes) -> float:
    """About the length of the longest row."""
    ends = [
        code.width if isinstance(code, StateCode) else (code.encode(np.array([code.low, code.high])) ** 2).max()
        for code in inputs
    ]
    return short(np.sqrt(sum(ends)), 2) or 1.0


def _neurons(settings: Instar, inputs: Codes, teacher: StateCode | None) -> int:
    typed, left = divmod(len(settings.weights), inputs.width)
    if left or typed > MAX_NEURONS or (typed and settings.neurons not in (None, typed)):
        message = tr(
            "First weights: each neuron needs {each}, one for each input signal, but there are {count} in all."
        )
        raise UserError(message.format(each=inputs.width, count=len(settings.weights)))
    if teacher is None:
        return typed or settings.neurons or CLUSTERS
    classes = len(teacher.states)
    each = max(1, min(PER_CLASS, MAX_NEURONS // classes, min(teacher.counts) // 4))
    neurons = typed or settings.neurons or each * classes
    if neurons < classes:
        raise UserError(tr("Each class needs a neuron, so there must be at least {count}.").format(count=classes))
    return neurons


def _recode_instar(design: Design, inputs: Codes, outputs: Outputs) -> tuple[Codes, Outputs]:
    """Without a teacher, the answer is the number of the winner."""
    settings = cast(Instar, design.structure)
    if not design.outputs:
        names = (tr("Cluster") + "_" * extra for extra in count())
        name = next(name for name in names if fold(name) not in {fold(code.name) for code in inputs})
        states = tuple(str(number + 1) for number in range(_neurons(settings, inputs, None)))
        outputs = Outputs((ClassOutput(name, states, (1,) * len(states)),))
    return inputs if settings.scale else inputs.unscaled(), outputs


def _build_instar(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Competitive:
    settings, code = cast(Instar, design.structure), only_class(outputs)
    neurons, lift = (
        _neurons(settings, inputs, code if design.outputs else None),
        _lift(inputs) * (settings.normalise == "lift"),
    )
    first = (
        np.reshape(settings.weights, (neurons, -1))
        if settings.weights
        else _unit(random.normal(size=(neurons, inputs.width)))
    )
    instars = np.column_stack([first, np.zeros(neurons)])
    return Competitive(instars, outstars_in_turn(code, neurons), lift, settings.normalise != "none")


def _build_counterprop(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Competitive:
    """The convex-combination start; otherwise training begins by moving the neurons to rows."""
    settings = cast(Counterprop, design.structure)
    instars = _unit(np.ones((settings.neurons, inputs.width + 1)))
    return Competitive(instars, np.zeros((settings.neurons, outputs.width)), _lift(inputs), True, settings.winners)


def _spread_rows(
    model: Competitive, rows: Rows, among: np.ndarray, wanted: int, random: np.random.Generator
) -> np.ndarray:
    """Random rows, each likelier the farther it lies from those before it: the k-means++ start."""
    among = random.permutation(among)[:2000]
    seen, gaps, picked = _unit(model.seen(rows.inputs[:, among])), np.full(len(among), 4.0), []
    for _ in range(wanted):
        picked.append(random.choice(len(among), p=(gaps + SHORTEST) / (gaps + SHORTEST).sum()))
        gaps = np.minimum(gaps, ((seen - seen[picked[-1]]) ** 2).sum(axis=1))
    return among[picked]


def _schedule(epochs: int | None, rows: Rows) -> Iterator[tuple[int, float]]:
    """Each epoch, and how much of training has passed before it."""
    total = epochs or int(np.clip(200_000 // rows.size, 4, 200))
    return ((epoch + 1, epoch / max(total - 1, 1)) for epoch in range(total))


def _instar_rule(network: Network, rows: Rows, random: np.random.Generator) -> Rule:
    """Without a teacher, a row is solved once it stays with its neuron, and its score is its squared distance."""
    from neuropro.engine.training.row_loops import compete

    settings, model = cast(Instar, network.design.structure), cast(Competitive, network.model)
    code = only_class(network.outputs)
    taught, instars = bool(network.design.outputs), model.instars.copy()
    teams, classes = (len(code.states), class_means(code, rows)[0]) if taught else (1, np.zeros(rows.size, np.intp))
    placed = settings.weights or network.record.cycles
    for team in () if placed else range(teams):
        picked = _spread_rows(model, rows, np.flatnonzero(classes == team), len(instars[team::teams]), random)
        instars[team::teams] = _unit(model.seen(rows.inputs[:, picked]))
        yield None
    # Typed weights are for following a textbook, so its order of rows is kept too.
    order = np.arange(rows.size) if settings.weights else random.permutation(rows.size)
    winners, wins, nothing = np.full(rows.size, -1, np.intp), np.zeros(len(instars)), np.zeros((rows.size, 0))
    for epoch, passed in _schedule(settings.epochs, rows):
        rate, before, distance = settings.rate * LAST_RATE ** (passed * settings.decay), winners.copy(), 0.0
        for span in bursts(rows.size, instars.size):
            if span.start:
                yield None
            seen, own_classes = model.seen(rows.inputs[:, order[span]]), classes[order[span]]
            compete(
                instars, model.outstars, seen, nothing[span], own_classes, teams, rate, 0.0, wins, False, winners[span]
            )
            distance += ((_unit(seen) - instars[winners[span]]) ** 2).sum() / rows.size
        step, model = float(np.linalg.norm(instars - model.instars)), replace(model, instars=instars.round(PLACES))
        tally = None if taught else Tally(rows.size, int((winners == before).sum()), float(distance))
        idle = ", ".join(str(neuron + 1) for neuron in np.flatnonzero(wins == 0))
        yield Lap(
            model, epoch, 0.0, step, idle and tr("Neurons that never won: {numbers}.").format(numbers=idle), tally
        )
    return "finished"


def _counterprop_rule(network: Network, rows: Rows, random: np.random.Generator) -> Rule:
    """Conscience, noise and the convex combination end half-way, so that outstars learn from their true winners."""
    from neuropro.engine.training.row_loops import compete

    settings, model = cast(Counterprop, network.design.structure), cast(Competitive, network.model)
    instars, outstars, fresh = model.instars.copy(), model.outstars.copy(), not network.record.cycles
    if fresh and not settings.convex:
        picked = _spread_rows(model, rows, np.arange(rows.size), len(instars), random)
        instars, outstars = model.seen(rows.inputs[:, picked]), lines(rows.targets, picked)
    wins, (classes, winners) = np.zeros(len(instars)), np.zeros((2, rows.size), np.intp)
    for epoch, passed in _schedule(settings.epochs, rows):
        order, early, fall = random.permutation(rows.size), max(0.0, 1 - 2 * passed), LAST_RATE**passed
        for span in bursts(rows.size, instars.size):
            if span.start:
                yield None
            signals, targets = rows.inputs[:, order[span]], lines(rows.targets, order[span])
            if settings.noise and early:
                signals += random.normal(0, settings.noise * early, signals.shape)
            seen = model.seen(signals)
            if settings.convex and fresh:
                seen = (1 - 0.95 * early) * seen + 0.95 * early / np.sqrt(seen.shape[1])
            rates, held = (settings.rate * fall, settings.outstar_rate * fall), settings.conscience and early > 0
            compete(instars, outstars, seen, targets, classes[span], 1, *rates, wins, held, winners[span])
        step = float(np.linalg.norm(instars - model.instars))
        model = replace(model, instars=instars.round(PLACES), outstars=outstars.round(PLACES))
        yield Lap(model, epoch, 0.0, step)
    return "finished"


INSTAR = Kind(
    phrase("Grossberg's instars"),
    phrase("Neurons that each move towards the rows they win. With no output they find clusters."),
    Instar,
    _build_instar,
    by_rule(_instar_rule),
    _recode_instar,
    needs_outputs=False,
    fixed=("neurons", "scale", "normalise", "weights"),
)
COUNTERPROP = Kind(
    phrase("Counter-propagation"),
    phrase("A Kohonen layer finds the nearest typical row, and its outstar gives the answer."),
    Counterprop,
    _build_counterprop,
    by_rule(_counterprop_rule),
    fixed=("neurons", "winners"),
)
