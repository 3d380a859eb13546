"""From the candidates to the curve of score against size, and the point on it to recommend."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from neuropro.engine.findings import Caps, Findings, Point
from neuropro.engine.outputs import Outputs
from neuropro.engine.outputs.scores import loss_lead
from neuropro.engine.search.committee import Committee, networks_say
from neuropro.engine.search.forms import FORMS
from neuropro.engine.search.task import SIZES, Candidate, Task
from neuropro.errors import UserError
from neuropro.language import tr

# A formula costs its loss, as a share of guessing's, plus PRICE * weights ** GROWTH. So going from 10 weights to 20
# must gain 0.003 of R², and more for the reasons below.
PRICE, GROWTH = 0.0085, 0.25
AT_A_GLANCE, TOLL = 16, 0.008  # past so many weights a formula cannot be read at a glance, which costs this much more
# Past a page of weights, each doubling must gain this much more. A large table has earned a longer page.
DOUBLING, PAGES, ROWS_PER_WEIGHT, WEIGHTS_PER_CLASS = 0.022, (55, 140), 40, 5
MANY_CLASSES = 26  # with more, Brier's score shows ever less of what a formula gains in accuracy
CHECKED = 0.25  # the part of the loss that is cross-validated; the rest is the candidate's much steadier distance
CLEAR = 2.3  # a lead, in standard errors: more than the usual two, because the search has suited these very rows
NEAR_GUESSING = 1.01  # times its loss
# A law is recommended if it has no more numbers than this, and its loss is within both margins of the networks'.
LAW_SIZE, LAW_FACTOR, LAW_MARGIN = 16, 1.1, 0.002
# What beats a regression: a lead in standard errors, and a likelihood ratio statistic as for normal errors. The second
# guards the smallest tables. On real ones, the mean AUC is level for leads of 1 to 2 and statistics of 15 to 25.
LEAD_OVER_REGRESSION, EVIDENCE_OVER_REGRESSION = 1.5, 20.0
MANY_ROWS = 1000  # left out, from which a smaller formula need only do as well
LAW_LOSS, NOISY_LAW_SIZE = 0.02, 5  # past this loss, it may have only so many
WILD = 1e6  # a signal past which an answer is no more wrong

Candidates = Mapping[str, Sequence[Candidate]]  # by form


@dataclass(frozen=True, eq=False)
class _Checked:
    """A point, with what the folds found at its size."""

    point: Point
    distance: float
    row_losses: np.ndarray
    in_folds: Sequence[Candidate]

    @property
    def loss(self) -> float:
        return float(self.row_losses.mean())


def best_within(candidates: Sequence[Candidate], size: int) -> Candidate:
    """The one of least distance; or the smallest, if none is small enough."""
    size = max(size, min(candidate.weights for candidate in candidates))
    return min((candidate for candidate in candidates if candidate.weights <= size), key=lambda best: best.distance)


def _calibrated(task: Task, outputs: Outputs, signals: np.ndarray) -> Outputs:
    count = signals.shape[1]
    return Outputs(
        tuple(
            output.calibrated(signals[span], task.targets[span, :count], task.shares[:count])
            for output, span in outputs.with_spans()
        )
    )


def _with_intervals(task: Task, outputs: Outputs, expectation: np.ndarray) -> Outputs:
    """Prediction intervals from the search's own folds. They stand until rows that it never saw give better ones."""
    codes = list(outputs)
    for place, (coded, span) in enumerate(task.network.outputs.with_spans()):
        if codes[place].lacks_interval:
            actual = coded.decode(task.targets[span, : expectation.shape[1]])
            codes[place] = codes[place].with_interval(coded.sample(actual, expectation[span]))
    return Outputs(tuple(codes))


def _check(task: Task, form: str, final: Candidate, in_folds: Sequence[Candidate]) -> _Checked:
    signals = [task.signals_left_out(fold, found.model, found.inputs) for fold, found in enumerate(in_folds)]
    expectation = np.hstack(
        [task.expectation(lines, found.outputs) for lines, found in zip(signals, in_folds, strict=True)]
    )
    expectation = np.where(np.isnan(expectation), task.guess[:, : expectation.shape[1]], expectation.clip(-WILD, WILD))
    scores = task.row_scores(expectation)
    error = float(scores.std() / np.sqrt(len(scores)))
    outputs = final.outputs if FORMS[form].as_fitted else _calibrated(task, final.outputs, np.hstack(signals))
    outputs = _with_intervals(task, outputs, expectation)
    point = Point(final.weights, float(scores.mean()), error, final.model, final.inputs, outputs, form, final.landmark)
    return _Checked(point, final.distance, task.losses(expectation), in_folds)


def _points(task: Task, form: str, finals: Candidates, folds: Sequence[Candidates], caps: Caps) -> Iterator[_Checked]:
    """One form's best at each size, scored by each fold's best at that size."""
    marked = [final for final in finals[form] if final.landmark]
    for final in marked:
        in_folds = [found for fold in folds for found in fold[form] if found.landmark == final.landmark]
        if len(in_folds) == len(folds):
            yield _check(task, form, final, in_folds)
    largest, last = max(candidate.weights for candidate in finals[form]), None
    for size in sorted({*SIZES, largest, caps.max_weights or largest}):
        final = best_within(finals[form], size)
        if final.weights != last and not any(final.model == other.model for other in marked):
            yield _check(task, form, final, [best_within(fold[form], size) for fold in folds])
        last = final.weights


def _cost(committee: Committee, checked: _Checked) -> float:
    task = committee.task
    weights, classes = checked.point.weights, len(task.targets)
    worth = np.mean([output.loss_worth for output in task.network.outputs])
    worth *= max(classes / MANY_CLASSES, 1) ** 2
    say = networks_say(task) if committee.theories else 1.0
    loss = say * CHECKED * checked.loss + (1 - say * CHECKED) * checked.distance
    page = max(np.clip(task.rows.size / ROWS_PER_WEIGHT, *PAGES), WEIGHTS_PER_CLASS * classes)
    unread = TOLL * (weights > AT_A_GLANCE) + DOUBLING * max(np.log2(weights / page), 0)
    return float(worth * loss + PRICE * weights**GROWTH + unread)


def _recommended(committee: Committee, curve: Sequence[_Checked]) -> int:
    """A law that does as well as the networks, however little a cruder formula would lose; or else the cheapest."""
    task = committee.task
    networks = task.losses(committee.networks_out_of_fold[:, : len(curve[0].row_losses)]).mean()
    few_rows = not networks_say(task)
    enough = np.inf if few_rows else min(LAW_FACTOR * networks, networks + LAW_MARGIN)
    for index, checked in enumerate(curve):
        # A long equation that leaves much is no law. Its folds flatter it, since all rows chose its form.
        longest = LAW_SIZE if few_rows or checked.loss < LAW_LOSS else NOISY_LAW_SIZE
        if checked.point.landmark == "law" and checked.point.weights <= longest and checked.loss <= enough:
            return index
    costs = [
        (few_rows and bool(committee.theories) and checked.point.form == "network", _cost(committee, checked))
        for checked in curve
    ]
    return costs.index(min(costs))


def _lead(task: Task, losses: np.ndarray, rival: np.ndarray) -> float:
    subjects = task.dataset.subjects
    return loss_lead(
        losses, rival, None if subjects is None else subjects[np.concatenate(task.left_out)[: len(losses)]]
    )


def _steadiest(committee: Committee, curve: Sequence[_Checked]) -> int:
    """Where the output has a regression, the shrunken one, unless a formula of a freer form clearly beats it.

    The freer forms were tuned on these folds, and on a few hundred rows their lead there is mostly luck.
    """
    free = [checked for checked in curve if not FORMS[checked.point.form].regression]
    marked = {checked.point.landmark: checked for checked in curve if FORMS[checked.point.form].regression}
    steady = marked.get("shrunken") or marked.get("card") or marked.get("linear")
    if not free:
        return curve.index(steady or curve[-1])
    best = free[_recommended(committee, free)]
    if steady is None:
        return curve.index(best)
    no_worse = best.loss <= steady.loss and best.point.weights <= steady.point.weights
    rows, lead = len(best.row_losses), _lead(committee.task, best.row_losses, steady.row_losses)
    ahead = lead > LEAD_OVER_REGRESSION and best.loss < steady.loss * np.exp(-EVIDENCE_OVER_REGRESSION / rows)
    return curve.index(best if ahead or (no_worse and rows >= MANY_ROWS) else steady)


def _found_nothing(committee: Committee) -> bool:
    task = committee.task
    ahead = _lead(task, task.losses(committee.out_of_fold), task.losses(task.guess))
    return ahead < CLEAR and not any(theory.sure for theory in committee.theories)


def _kept_inputs(candidates: Sequence[Candidate]) -> dict[str, float]:
    """The share of the candidates that use each input."""
    used = [np.bincount(found.inputs.owners, found.model.used_inputs) > 0 for found in candidates]
    return {code.name: float(share) for code, share in zip(candidates[0].inputs, np.mean(used, axis=0), strict=True)}


def _unchecked_points(form: str, finals: Sequence[Candidate]) -> tuple[Point, ...]:
    return tuple(
        Point(final.weights, 0.0, 0.0, final.model, final.inputs, final.outputs, form, final.landmark)
        for final in sorted(finals, key=lambda final: final.weights)
    )


def with_unchecked(findings: Findings, form: str, finals: Sequence[Candidate]) -> Findings:
    """With the formulas of a form that is `as_fitted` after its own, for others to score."""
    points = _unchecked_points(form, finals)
    baseline = next((point for point in points if point.landmark == "linear"), findings.baseline)
    return replace(findings, points=findings.points + points, baseline=baseline)


def unchecked(form: str, finals: Sequence[Candidate], linear: Point, caps: Caps) -> Findings:
    """For one form that is `as_fitted`, alone, where nobody will look at the curve: the same choice, but no scores."""
    points = _unchecked_points(form, finals)
    best = next(index for index, point in enumerate(points) if point.landmark)
    baseline = points[best] if points[best].landmark == "linear" else linear
    return Findings(caps, points, best, best, 0.0, 0.0, baseline=baseline)


def draw_curve(
    committee: Committee, finals: Candidates, folds: Sequence[Candidates], linear: Point, caps: Caps
) -> Findings:
    """From the candidates of all rows, those of each fold that is done, and a linear model to compare with."""
    task = committee.task
    forms = [form for form in finals if all(form in fold for fold in folds)]
    if not forms:
        raise UserError(tr("No formula of this form meets the conditions. Try another form."))
    curve = [checked for form in forms for checked in _points(task, form, finals, folds, caps)]
    curve.sort(key=lambda checked: checked.point.weights)
    best = _steadiest(committee, curve)
    baseline = next((checked.point for checked in curve if checked.point.landmark == "linear"), linear)
    verdict = "nothing" if len(folds) == len(task.parts) and _found_nothing(committee) else ""
    shrunken = FORMS[curve[best].point.form].regression  # to next to nothing, if that is all there is to learn
    if verdict and not shrunken and (networks_say(task) or not committee.theories):
        # The smallest that does no worse than guessing
        enough = NEAR_GUESSING * task.losses(task.guess).mean()
        best = next((index for index in range(best) if curve[index].loss <= enough), best)
    return Findings(
        caps,
        tuple(checked.point for checked in curve),
        recommended=best,
        chosen=best,
        guess=float(task.row_scores(task.guess).mean()),
        linear=baseline.score,
        kept=_kept_inputs(curve[best].in_folds),
        verdict=verdict,
        baseline=baseline,
    )
