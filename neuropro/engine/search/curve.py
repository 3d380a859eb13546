"""From the students to the curve of accuracy against size, and the point on it to recommend."""

from collections.abc import Sequence

import numpy as np

from neuropro.engine.analysis.scores import lead
from neuropro.engine.data.coding import StateCode, short
from neuropro.engine.findings import Caps, Findings, Point
from neuropro.engine.models.reshaping import compacted
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.ladder import SIZES, Student
from neuropro.engine.search.task import Task

# A formula costs its loss, as a share of guessing's, plus PRICE * weights ** GROWTH. So going from 10 weights to 20
# must gain 0.003 of R², and from 100 to 200, 0.005. For classes, a share of the loss is worth less accuracy.
PRICE, GROWTH, CLASS_WORTH = 0.0085, 0.25, 0.5
AT_A_GLANCE, TOLL = 24, 0.0025  # past so many weights a formula cannot be read at a glance, which costs this much more
CHECKED = (
    0.25  # the part of the loss that is cross-validated; the rest is the much steadier distance from the committee
)
CLEAR = 2.3  # a lead, in standard errors: more than the usual two, because the search has suited these very rows
SHARPNESS = 2.0 ** np.linspace(-1, 1, 9)


def best_within(students: Sequence[Student], size: int) -> Student:
    """The closest to the committee; or the smallest, if none is small enough."""
    size = max(size, min(student.model.size.weights for student in students))
    return min((one for one in students if one.model.size.weights <= size), key=lambda student: student.distance)


def _gains(task: Task, signals: np.ndarray) -> tuple[float, ...]:
    """Temperature scaling on the rows left out, held near 1 where they are few."""
    gains, outputs, count = [], task.network.outputs, signals.shape[1]
    for code, span in zip(outputs, outputs.spans, strict=True):
        gain = code.gain or 1.0
        if isinstance(code, StateCode):
            votes, truth = code.votes(signals[span]), code.votes(task.targets[span, :count]) > 0
            logits = gain * SHARPNESS[:, None, None] * (votes - votes.max(axis=0))
            surprise = np.log(np.exp(logits).sum(axis=1)) - (logits * truth).sum(axis=1)
            cost = surprise @ task.shares[:count] / task.shares[:count].mean() + 8 * np.log(SHARPNESS) ** 2
            gain = short(gain * SHARPNESS[cost.argmin()], 3)
        gains.append(gain)
    return tuple(gains)


def _verdict(committee: Committee, merits: np.ndarray, linear: np.ndarray) -> str:
    task = committee.task
    if lead(task.losses(task.guess) - task.losses(committee.out_of_fold)) < CLEAR:
        return "nothing"
    return "network" if lead(merits - linear) > CLEAR and np.mean(merits - linear) > 0.003 else "linear"


def draw_curve(
    committee: Committee, finals: Sequence[Student], folds: Sequence[Sequence[Student]], linear: np.ndarray, caps: Caps
) -> Findings:
    """From the students of all rows, those of each fold that is done, and the linear model's merits."""
    task, points = committee.task, list[Point]()
    losses, merits, checkers = [], [], []
    largest = max(student.model.size.weights for student in finals)
    for size in sorted({*SIZES, largest, caps.max_weights or largest}):
        final = best_within(finals, size)
        if points and final.model.size.weights == points[-1].weights:
            continue
        own = [best_within(students, size) for students in folds]
        signals = task.out_of_fold([student.model for student in own])
        beliefs = task.beliefs(signals)
        merit = task.merits(beliefs)
        error = float(merit.std() / np.sqrt(len(merit)))
        points.append(
            Point(final.model.size.weights, float(merit.mean()), error, compacted(final.model), _gains(task, signals))
        )
        losses.append((task.losses(beliefs).mean(), final.distance))
        merits.append(merit)
        checkers.append(own)
    worth = np.mean([CLASS_WORTH if isinstance(code, StateCode) else 1 for code in task.network.outputs])
    sizes = np.array([point.weights for point in points])
    costs = worth * (np.array(losses) @ (CHECKED, 1 - CHECKED)) + PRICE * sizes**GROWTH + TOLL * (sizes > AT_A_GLANCE)
    best = int(costs.argmin())
    verdict = _verdict(committee, merits[best], linear) if len(folds) == len(task.parts) else ""
    if verdict == "nothing":  # the smallest formula that does no worse than guessing
        enough = 1.01 * task.losses(task.guess).mean()
        best = next((index for index in range(best) if losses[index][0] <= enough), best)
    inputs = task.network.inputs
    kept = np.mean([np.bincount(inputs.owners, student.model.used_inputs) > 0 for student in checkers[best]], axis=0)
    shares = {code.name: float(share) for code, share in zip(inputs, kept, strict=True)}
    return Findings(
        caps, tuple(points), best, best, float(task.merits(task.guess).mean()), float(linear.mean()), shares, verdict
    )
