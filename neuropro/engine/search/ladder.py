"""Networks as a form: students that learn to imitate the committee, and are then pruned down a ladder of sizes.

The committee's answers carry no noise, and it can answer for made-up rows too, so a student cannot overfit, and which
of two students is the better can be read off directly. This is model compression (Buciluă, Caruana and
Niculescu-Mizil, 2006), followed by the optimal brain surgeon (Hassibi and Stork, 1993).
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.adjusting import connected
from neuropro.engine.analysis.significance import influences
from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.findings import Caps
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import compacted, without
from neuropro.engine.network import Network
from neuropro.engine.outputs.output import OUTPUT_GAIN
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.task import SIZES, Candidate, Task
from neuropro.engine.simplify.surgeon import Surgeon, inverse_curvature, synapses_from
from neuropro.engine.training.descent import Patience
from neuropro.engine.training.objective import Criterion, Objective
from neuropro.engine.training.rounding import settled
from neuropro.language import phrase

METHOD = phrase(
    "A committee of networks, with lasso and ridge penalties, was chosen by cross-validation. Smaller networks learned "
    "to imitate it, and were pruned by the Optimal Brain Surgeon method."
)
IDLE = 0.0007  # the most that inputs may together change the outputs, squared, and count as idle
FELT = 0.01  # in a layer's natural unit: a smaller weight has been brought to nothing by the lasso
DAMPING = 1e-4  # of the curvature; less than simplification needs, since a student's targets carry no noise
# The surgeon's whole matrix is worth inverting for so many weights, and one more for so many rows.
SURGERY_WEIGHTS, SURGERY_ROWS = 200, 20
# The ladders of all rows give the formulas themselves, so they take half steps through the sizes of hard tables, and
# longer over each. A network of half the size then comes about as near the committee.
HALF_STEPS, THOROUGH = (27, 34, 43, 54, 69, 94, 128, 173), Patience(250, 20, 2e-3)
MANY_ROWS, WITH_MANY_ROWS = 1300, Patience(700, 40, 1.5e-3)  # on fewer, the last cycles gain nothing on new rows
# The true outputs' share in a student's targets (Hinton and others, 2015). The committee's penalties blunt its answers,
# and a small network need not copy that.
TRUTH = 0.5
SPARE_NEURONS = (0, 2, 1, 3, 5)  # beyond one for each output, in fresh starts: the best small networks come from these
LISTED = 10  # classes: each further one needs a weight, or the formula could not even name it
FEW_OUTPUTS = 4  # signals; with more, one neuron more or less makes little difference
FIRST, NEXT = Patience(300, 20, 3e-3), Patience(100, 10, 3e-3)


def _cheapest(objective: Objective, rows: Rows, size: int) -> Layered:
    """Down to `size` weights, or as far towards it as one step should go."""
    model, count = objective.model, len(objective.start)
    if count > SURGERY_WEIGHTS + rows.size // SURGERY_ROWS:
        costs = objective.curvature(rows, diagonal=True)[0] * objective.start**2
        return without(model, model.live[np.argsort(costs)[: count - max(size, count * 2 // 3)]])
    variables, stay = objective.start.copy(), np.ones(count, bool)
    kernels.cut_cheapest(inverse_curvature(objective, rows, DAMPING), variables, stay, count - size)
    return without(objective.model_at(np.nan_to_num(variables)), model.live[~stay])


def _without_idle_inputs(task: Task, model: Layered, rows: Rows) -> Layered:
    """The committee listens a little even to pure noise. A formula that did would send its reader to measure it."""
    inputs = task.network.inputs
    changes = (OUTPUT_GAIN * influences(model, inputs, Examples(sample(rows, 256)))) ** 2
    order = np.argsort(changes)[:-1]
    idle = order[np.cumsum(changes[order]) < IDLE]
    weights = synapses_from(model, 1 + np.flatnonzero(np.isin(inputs.owners, idle)))
    smaller = (
        without(Surgeon(model, task.criterion(0, 0), rows).shift_biases(weights), weights) if len(weights) else model
    )
    return smaller if connected(smaller, task.network.outputs) else model


def _fewer_inputs(task: Task, model: Layered, criterion: Criterion, rows: Rows, most: int) -> Layered:
    owners = task.network.inputs.owners
    while len(fields := np.unique(owners[model.used_inputs])) > most:
        groups = [synapses_from(model, 1 + np.flatnonzero(owners == field)) for field in fields]
        surgeon = Surgeon(model, criterion, rows)
        cheapest = np.argsort(surgeon.costs(groups))[: max(1, (len(fields) - most) // 3)]
        model = task.fit(surgeon.operate(np.concatenate([groups[index] for index in cheapest])), criterion, rows, NEXT)
    return model


def _climb_down(
    task: Task, model: Layered, criterion: Criterion, rows: Rows, taught: np.ndarray, caps: Caps, *, thorough: bool
) -> Iterator[Candidate]:
    """Ever smaller networks within the caps, each with its distance from the answers that the committee `taught`."""
    model = _without_idle_inputs(task, task.fit(model, criterion, rows, FIRST), rows)
    if caps.max_inputs:
        model = _fewer_inputs(task, model, criterion, rows, caps.max_inputs)
    most = caps.max_weights or len(model.weights)
    rungs = (*SIZES, *HALF_STEPS, most) if thorough else (*SIZES, most)
    longer = WITH_MANY_ROWS if task.rows.size >= MANY_ROWS else THOROUGH
    while not task.stop.is_set():
        count = model.size.weights
        if count <= most:
            expectation = task.expectation(model.respond(rows.inputs))
            distance = float(task.distances(expectation, taught) @ rows.shares[0])
            yield Candidate(model, task.network.inputs, task.network.outputs, distance)
        if count <= max(SIZES[0], min(most, len(task.targets) - LISTED)):
            break
        # What the lasso has already brought to nothing goes in one stroke.
        objective = Objective(model, criterion)
        felt = int(np.count_nonzero(np.abs(objective.start) > FELT))
        ceiling = max(min(count - 1, felt * 5 // 4), count // 3, SIZES[0])
        size = max(rung for rung in rungs if rung <= ceiling)
        smaller = _cheapest(objective, rows, size)
        if smaller.size.weights == count or not connected(smaller, task.network.outputs):
            smaller = _one_less(task, model, criterion, rows)
            if smaller is model:
                break
        model = task.fit(
            smaller, criterion, rows, longer if thorough and HALF_STEPS[0] <= size <= HALF_STEPS[-1] else NEXT
        )


def _one_less(task: Task, model: Layered, criterion: Criterion, rows: Rows) -> Layered:
    """Without the cheapest weight that leaves every output connected."""
    for weight in model.live[np.argsort(Surgeon(model, criterion, rows).costs(model.live[:, None]))]:
        if connected(smaller := without(model, np.array([weight])), task.network.outputs):
            return smaller
    return model


def _with_truth(taught: Rows, real: Rows) -> Rows:
    targets, count = taught.targets.copy(), real.size
    targets[:, :count] += TRUTH * (real.targets[:, :count] - targets[:, :count])
    return taught._replace(targets=targets)


def jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    """A ladder from the best member, and one from the fewest neurons; for all rows, also from a few more."""
    if not committee.has_networks:
        return []
    task, best = committee.task, committee.best_network
    criterion = task.criterion(best.lasso, best.ridge).for_imitation(task.rows.size)
    taught, outputs = committee.taught(fold).rows(task.network.inputs), len(task.targets)
    rows = _with_truth(taught, task.rows_of(fold))
    fresh = 1 if fold is not None else 2 if committee.is_nearly_linear or outputs > FEW_OUTPUTS else len(SPARE_NEURONS)
    widths = [task.directions + spare for spare in SPARE_NEURONS[:fresh]]
    starts = [best.models[fold or 0], *(task.start((width,), fold, 3, width) for width in widths)]
    if fold is None and not committee.is_nearly_linear:
        starts += best.models[1:2]  # pruning is chancy, and another start often ends better
    if outputs > 1 and not committee.theories and committee.is_nearly_linear:
        starts.append(task.start((), fold, 3))  # no other form offers a line for several classes

    def ladder(start: Layered) -> list[Candidate]:
        students = list(_climb_down(task, start, criterion, rows, taught.targets, caps, thorough=fold is None))
        if fold is not None:
            return students
        return [replace(student, model=compacted(cast(Layered, student.model))) for student in students]

    return [partial(ladder, start) for start in starts]


def settle(network: Network, examples: Examples) -> Network:
    """With its weights rounded, and its tallies brought up to date."""
    return settled(network, cast(Layered, network.model), examples)
