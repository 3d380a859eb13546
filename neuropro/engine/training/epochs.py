"""The one loop around every learning rule: it measures, keeps the best model so far, and reports."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from neuropro.engine.data.examples import Examples
from neuropro.engine.kernels.layout import LANES, Rows
from neuropro.engine.models import Model
from neuropro.engine.network import Network, Progress, Tally, Work
from neuropro.language import tr

BURST = 4e6  # weights times rows between two chances to stop
T = TypeVar("T")
Slow = Generator[None, None, T]  # work that pauses now and then, so that Stop is heard


@dataclass(frozen=True)
class Lap:
    """Where a rule has got to."""

    model: Model
    epochs: int = 1
    loss: float | None = 0.0  # without validation rows, the last lap with the least is kept; None counts unsolved rows
    step: float = 0.0
    note: str = ""  # shown at the end, if this lap is the one that is kept
    tally: Tally | None = None  # from a rule that has no targets to be measured against


Rule = Generator[Lap | None, None, str]  # None is only a pause; it returns the outcome


def bursts(count: int, weights: int) -> list[slice]:
    """So many rows, in whole blocks that take some milliseconds each."""
    size = LANES * int(np.clip(BURST / LANES / max(weights, 1), 1, 2048))
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def lines(signals: np.ndarray, rows: np.ndarray | slice, last: float | None = None) -> np.ndarray:
    """Some rows, one to a line, with a constant signal added if one is given."""
    transposed = signals[:, rows].T
    return np.ascontiguousarray(
        transposed if last is None else np.column_stack([transposed, np.full(len(transposed), last)])
    )


def responses(model: Model, rows: Rows) -> Iterator[tuple[slice, np.ndarray]]:
    """The output signals, burst by burst."""
    for span in bursts(rows.inputs.shape[1], model.size.weights):
        real = slice(span.start, min(span.stop, rows.size))
        yield real, model.respond(rows.inputs[:, span])[:, : real.stop - real.start]


def squared_error(model: Model, rows: Rows) -> Slow[float]:
    """The mean over rows of the summed squared errors of the output signals."""
    error = 0.0
    for span, signals in responses(model, rows):
        if span.start:
            yield
        with np.errstate(all="ignore"):
            error += ((signals - rows.targets[:, span]) ** 2).sum(axis=0) @ rows.shares[0, span]
    return float(error)


def _scores(network: Network, signals: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Each row's squared shortfall from its tolerances and leads."""
    scores = np.zeros(signals.shape[1])
    for (output, span), limit in zip(network.outputs.with_spans(), network.limits, strict=True):
        scores += (np.clip(output.shortfalls(signals[span], targets[span], limit), 0, 1e100) ** 2).sum(axis=0)
    return scores


def _tally(network: Network, model: Model, rows: Rows) -> Slow[Tally]:
    solved, score = 0, 0.0
    for span, signals in responses(model, rows) if rows.size else ():
        if span.start:
            yield
        scores = _scores(network, signals, rows.targets[:, span])
        solved, score = solved + int((scores == 0).sum()), score + float(scores @ rows.shares[0, span])
    return Tally(rows.size, solved, score)


def _reporting(work: Slow[T], report: Progress) -> Generator[Progress, None, T]:
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
        yield report


def follow(network: Network, examples: Examples, rule: Rule, patience: float = np.inf) -> Work:
    """Validation rows choose the lap to keep, and end training once they have not improved for `patience` epochs."""
    report, cycles = Progress(network, tr("Training")), network.record.cycles
    least, best_epoch, note = np.inf, 0, ""
    while True:
        try:
            lap = next(rule)
        except StopIteration as end:
            outcome = end.value
            break
        if lap:
            training = lap.tally or (yield from _reporting(_tally(network, lap.model, examples.training), report))
            validation = yield from _reporting(_tally(network, lap.model, examples.validation), report)
            unsolved = training.rows - training.solved if lap.loss is None else lap.loss
            loss = validation.score if validation.rows else unsolved
            if loss < 0.998 * least:
                best_epoch = lap.epochs
            if loss <= least:
                least, note = loss, lap.note
                network = replace(network, model=lap.model).noting(training=training, validation=validation)
            network = network.noting(cycles=cycles + lap.epochs, outcome="stopped")
            report = Progress(network, report.activity, lap.step, training, validation)
            if validation.score and lap.epochs > patience + 1.5 * best_epoch:
                outcome = "overfitting"
                break
        yield report
    yield Progress(network.noting(outcome=outcome), report.activity, report.step, note=note)


def by_rule(
    rule: Callable[[Network, Rows, np.random.Generator], Rule], patience: float = np.inf
) -> Callable[[Network, Examples], Work]:
    def train(network: Network, examples: Examples) -> Work:
        network, random = network.drawing()
        return follow(network, examples, rule(network, examples.training, random), patience)

    return train


def at_once(model: Model, note: str = "") -> Rule:
    """The rule of a kind whose weights are worked out, not searched for."""
    yield Lap(model, note=note)
    return "computed"


def measured(network: Network, examples: Examples) -> Network:
    """With its tallies brought up to date."""
    *_, last = follow(network, examples, at_once(network.model))
    return network.noting(training=last.network.record.training, validation=last.network.record.validation)
