"""Find formula: from a table to a tiny network that is as accurate as a black box.

Cross-validation mixes a committee of networks. Students imitate it and are pruned down a ladder of sizes, once in each
fold, to draw the curve of accuracy against size, and once on all rows, to give the formulas on it.
"""

import threading
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.engine.analysis.cross_validation import LEAST_ROWS, out_of_fold
from neuropro.engine.analysis.testing import examine
from neuropro.engine.data.coding import Codes
from neuropro.engine.data.signals import Lesson, make_lesson, subset
from neuropro.engine.data.split import Role, deal, strata, together
from neuropro.engine.design import Design, Layers
from neuropro.engine.findings import Caps, Findings
from neuropro.engine.kinds import create, prepare
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Progress, Work, relay
from neuropro.engine.search.committee import Committee, Member, convene
from neuropro.engine.search.curve import draw_curve
from neuropro.engine.search.ladder import Student, climb_down, examples
from neuropro.engine.search.linear import fit_linear, linear_model
from neuropro.engine.search.scaling import standardized, unskewed
from neuropro.engine.search.task import FOLDS, Task
from neuropro.engine.training.rounding import settled
from neuropro.engine.workers import each
from neuropro.errors import UserError
from neuropro.language import tr

MOST_ROWS = 20_000  # a formula of this size learns next to nothing from more, so the search takes a sample
MOST_NESTED = 2000  # rows, for which the whole search is repeated in each fold when none are held out


def _tasks(network: Network, frame: pd.DataFrame, lesson: Lesson, stop: threading.Event) -> tuple[Task, Task, Lesson]:
    """The task on plainly standardized inputs; the same with logarithms; and all the rows, coded like the second."""
    assert lesson.positions is not None
    design, random = network.design, np.random.default_rng([network.design.seed, 0, 3])
    taken = np.sort(random.permutation(lesson.training.size)[:MOST_ROWS])
    rows = frame.iloc[lesson.positions[taken]]
    if design.rows.last_rows:  # neighbours in time are alike, so they are left out together
        folds = (np.argsort(np.argsort(-lesson.positions[taken])) * min(FOLDS, len(taken))) // len(taken)
    else:
        folds = deal(together(design, rows), strata(design, rows), FOLDS, random)
    network = standardized(network, frame, lesson)
    lesson = make_lesson(network, frame)
    plain = Task(network, subset(lesson.training, taken), folds, stop)
    if (logged := unskewed(network, frame, lesson)) is network:
        return plain, plain, lesson
    lesson = make_lesson(logged, frame)
    return plain, Task(logged, subset(lesson.training, taken), folds, stop), lesson


def _students(committee: Committee, caps: Caps) -> Iterator[list[Student]]:
    """Those that learn from all rows, then those of each fold; between them, an empty list as each ladder is done."""
    task, best = committee.task, committee.best_network
    goal, outputs = task.goal(best.lasso, best.ridge).for_imitation(task.rows.size), len(task.targets)
    lessons = {fold: examples(committee, fold) for fold in (None, *range(len(task.parts)))}
    shapes = [(min(outputs, 100),), (min(outputs + 3, 100),)]
    jobs: list[tuple[int | None, Layered]] = [
        (None, one) for one in (best.models[0], *(task.start(shape, 3) for shape in shapes))
    ]
    for fold, model in enumerate(best.models):
        jobs += [(fold, model), (fold, task.start(shapes[0], 3))]
    done: list[Student] = []
    ladders = each(lambda job: list(climb_down(task, job[1], goal, lessons[job[0]], caps)), jobs)
    for index, students in enumerate(ladders):
        done += students
        if index + 1 < len(jobs) and jobs[index + 1][0] == jobs[index][0]:
            yield []
        elif done:
            yield done
            done = []
        else:
            raise UserError(
                tr("No network for these outputs has as few as {count} weights.").format(count=caps.max_weights)
            )


def _at_point(network: Network, findings: Findings, index: int, lesson: Lesson) -> Network:
    point = findings.points[index]
    outputs = Codes(tuple(replace(code, gain=gain) for code, gain in zip(network.outputs, point.gains, strict=True)))
    network = replace(network, outputs=outputs, findings=replace(findings, chosen=index), names={})
    cross = findings.cross if index == findings.recommended else ()
    return settled(network, point.model, lesson).noting(outcome="found", standard=None, simplifications=(), cross=cross)


def _as_member(network: Network, member: Member, lesson: Lesson) -> Network:
    """With the member's structure as its first, and its penalties for any later training."""
    design, model = network.design, member.models[0]
    assert isinstance(design.structure, Layers)
    structure = replace(design.structure, layers=model.sizes[1:-1])
    training = replace(design.training, lasso=member.lasso, penalty=member.ridge)
    network = replace(network, design=replace(design, structure=structure, training=training))
    network = settled(network, model, lesson, rounding=False)
    return network.noting(outcome="stopped", first_size=model.size, first_sizes=model.sizes)


def _search(plain: Task, task: Task, lesson: Lesson, caps: Caps) -> Work:
    network, leader = task.network, None
    for committee in convene(task):
        if committee.best_network is not leader:
            leader = committee.best_network
            network = _as_member(network, leader, lesson)
        fraction = 0.5 * (1 - 0.88 ** len(committee.members))  # how many there will be is not known
        yield Progress(
            network if caps == Caps() else task.network, tr("Trying structures and penalties"), fraction=fraction
        )
    lines = list(each(lambda rows: linear_model(plain.network, rows), plain.parts))
    linear = plain.merits(plain.beliefs(plain.out_of_fold(lines)))
    groups: list[list[Student]] = []
    for count, students in enumerate(_students(committee, caps), 1):
        groups += [students] * bool(students)
        if students and len(groups) > 1:
            findings = draw_curve(committee, groups[0], groups[1:], linear, caps)
            network = _at_point(network, findings, findings.recommended, lesson)
        shown = network if caps == Caps() or network.findings else task.network
        yield Progress(shown, tr("Pruning"), fraction=0.5 + 0.5 * count / (3 + 2 * len(task.parts)))


def search(network: Network, frame: pd.DataFrame, caps: Caps = Caps()) -> Work:
    """From an untrained network, on its training rows."""
    network, lesson = prepare(network, frame)
    yield Progress(network, tr("Preparing"), fraction=0.0)
    stop = threading.Event()
    try:
        yield from _search(*_tasks(network, frame, lesson, stop), caps)
    finally:
        stop.set()


def find(design: Design, frame: pd.DataFrame, caps: Caps = Caps()) -> Work:
    """The search, and then its honest score and a linear model's, from rows that played no part in it."""
    monotone = isinstance(design.structure, Layers) and design.structure.monotone
    rows = replace(design.rows, validation=False)
    blank = create(replace(design, kind="layered", structure=Layers((8,), monotone=monotone), rows=rows), frame)
    network = yield from relay(search(blank, frame, caps))
    findings = network.findings
    assert findings
    if (network.split.roles == Role.HOLDOUT).any():
        tests = examine(next(fit_linear(blank, frame)).network, frame).outputs
        findings = replace(findings, honest_linear=tuple(test.statistics[Role.HOLDOUT].score for test in tests))
    elif not rows.holdout_table and LEAST_ROWS <= network.record.training.rows <= MOST_NESTED:
        linear = yield from out_of_fold(network, frame, fit_linear)
        cross = yield from out_of_fold(network, frame, lambda fresh, rest: search(fresh, rest, caps))
        findings = replace(findings, honest_linear=linear, cross=cross)
    yield Progress(replace(network, findings=findings).noting(cross=findings.cross), tr("Scoring"), fraction=1.0)


def pick_point(network: Network, frame: pd.DataFrame, index: int) -> Network:
    assert network.findings
    if not 0 <= index < len(network.findings.points):
        raise UserError(tr("The search found no such formula."))
    return _at_point(network, network.findings, index, make_lesson(network, frame))
