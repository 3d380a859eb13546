"""The search itself, on a network's training rows.

Cross-validation mixes a committee of networks, as a black box to measure up to. Each form of model then offers
candidates of several sizes: once from each fold, to draw the curve of score against size, and once from all rows, to
give the formulas on it.
"""

import threading
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import Examples, make_examples, subset
from neuropro.engine.data.split import folds_of
from neuropro.engine.design import Layers
from neuropro.engine.findings import Caps, Findings, Point
from neuropro.engine.kinds.layered import directions
from neuropro.engine.learning import prepare
from neuropro.engine.models.equation import plain_codes
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.search import typed
from neuropro.engine.search.committee import Committee, Member, convene, networks_say, theories_of
from neuropro.engine.search.curve import Candidates, draw_curve, unchecked, with_unchecked
from neuropro.engine.search.equations.theory import Theory
from neuropro.engine.search.forms import FORMS, forms_for
from neuropro.engine.search.linear import linear_model
from neuropro.engine.search.scaling import standardized, unskewed
from neuropro.engine.search.task import FOLDS, Candidate, Task
from neuropro.engine.training.rounding import settled
from neuropro.engine.workers import each, serial_blas
from neuropro.errors import UserError
from neuropro.language import tr

T = TypeVar("T")

MOST_ROWS = 20_000  # a formula of this size learns next to nothing from more, so the search takes a sample
COMMITTEE_PART = 0.5  # of the progress bar
BAR_PER_MEMBER = 0.12  # of what is left of that part, since the number of members is not known ahead


def _tasks(
    network: Network, dataset: Dataset, examples: Examples, stop: threading.Event
) -> tuple[Task, Task, Examples]:
    """The task on plainly standardized inputs; the same with logarithms; and all the rows, coded like the second."""
    assert examples.positions is not None
    random = np.random.default_rng([network.design.seed, 0, 3])
    taken = np.sort(random.permutation(examples.training.size)[:MOST_ROWS])
    rows = dataset.take(examples.positions[taken])
    folds = folds_of(rows, FOLDS, random)
    network = standardized(network, dataset, examples)
    examples = make_examples(network, dataset)
    plain = Task(network, rows, subset(examples.training, taken), folds, stop)
    if (logged := unskewed(network, dataset, examples)) is network:
        return plain, plain, examples
    examples = make_examples(logged, dataset)
    return plain, Task(logged, rows, subset(examples.training, taken), folds, stop), examples


def _candidates(
    committee: Committee, forms: list[str], caps: Caps, folds: Sequence[int | None]
) -> Iterator[tuple[float, Candidates | None]]:
    """After each job, the share of the work that is done; and the candidates of all rows, or of a fold, once whole."""
    jobs = [(fold, name, job) for fold in folds for name in forms for job in FORMS[name].jobs(committee, fold, caps)]
    if not jobs:
        raise UserError(tr("This form of formula does not suit these fields. Try another form."))
    found: dict[str, list[Candidate]] = {}
    results = each(lambda job: job(), [job for _, _, job in jobs])
    for done, ((fold, name, _), candidates) in enumerate(zip(jobs, results, strict=True), 1):
        if candidates:
            found.setdefault(name, []).extend(candidates)
        if done < len(jobs) and jobs[done][0] == fold:
            yield done / len(jobs), None
        elif found or fold is not None:
            yield done / len(jobs), found
            found = {}
        elif caps.max_weights:
            message = tr("No formula for these outputs has as few as {count} weights.")
            raise UserError(message.format(count=caps.max_weights))
        else:
            raise UserError(tr("No formula of this form meets the conditions. Try another form."))


def _at_point(
    network: Network, findings: Findings, index: int, dataset: Dataset, examples: Examples | None = None
) -> Network:
    """The network with one of the findings as its model. `examples` save coding the rows again, if they suit it."""
    point = findings.points[index]
    network = replace(network.at(point), findings=replace(findings, chosen=index))
    network = FORMS[point.form].settle(network, examples or make_examples(network, dataset))
    return network.noting(outcome="found", standard=None, simplifications=(), cross=point.cross)


def _as_member(network: Network, member: Member, examples: Examples) -> Network:
    """With the member's structure as its first, and its penalties for any later training."""
    design, model = network.design, member.models[0]
    assert isinstance(design.structure, Layers)
    structure = replace(design.structure, layers=model.sizes[1:-1])
    training = replace(design.training, lasso=member.lasso, penalty=member.ridge)
    network = replace(network, design=replace(design, structure=structure, training=training))
    network = settled(network, model, examples, rounding=False)
    return network.noting(outcome="stopped", first_size=model.size, first_sizes=model.sizes)


def _pausing(work: Generator[None, None, T], report: Progress) -> Generator[Progress, None, T]:
    """Report at each pause. Equations overflow all the time, and are then passed over."""
    while True:
        try:
            with np.errstate(all="ignore"):
                next(work)
        except StopIteration as end:
            return end.value
        yield report


def _as_fitted(task: Task, form: str, caps: Caps) -> list[Candidate]:
    """Of a form that needs neither a committee nor a check."""
    return [candidate for job in FORMS[form].jobs(Committee(task, ()), None, caps) for candidate in job()]


def _without_folds(plain: Task, task: Task, dataset: Dataset, caps: Caps) -> Work:
    finals = next(found for _, found in _candidates(Committee(task, ()), [caps.form], caps, folds=(None,)) if found)
    line = linear_model(plain.network, plain.rows)
    baseline = Point(line.size.weights, 0.0, 0.0, line, plain.network.inputs, plain.network.outputs)
    findings = unchecked(caps.form, finals[caps.form], baseline, caps)
    yield Progress(_at_point(task.network, findings, findings.first, dataset), tr("Pruning"), fraction=1.0)


def _search(
    plain: Task, task: Task, examples: Examples, dataset: Dataset, caps: Caps, *, curve: bool, beside: Collection[str]
) -> Work:
    network, leader, capped, forms = task.network, None, caps.limited, forms_for(caps)
    if caps.equation.strip():
        typed.read(caps.equation, plain_codes(network.inputs), network.outputs)  # a slip is refused before any work
        forms = forms if curve else ["typed"]
    elif caps.form in FORMS and FORMS[caps.form].as_fitted and not curve:
        yield from _without_folds(plain, task, dataset, caps)
        return
    elif not curve:  # beside a shrunken regression, they are never recommended
        forms = [form for form in forms if not FORMS[form].as_fitted]
    theories: tuple[Theory, ...] = ()
    if "equation" in forms:
        theories = yield from _pausing(theories_of(task), Progress(network, tr("Looking for a law"), fraction=0.0))
    settled_by_equations = bool(theories) and (all(theory.proven for theory in theories) or not networks_say(task))
    unbound = not (caps.max_weights or caps.max_inputs or directions(network.design, network.inputs).any())
    networks = "network" in forms and (curve or not (settled_by_equations and unbound))
    for committee in convene(task, theories, networks=networks):
        if committee.has_networks and committee.best_network is not leader:
            leader = committee.best_network
            network = _as_member(network, leader, examples)
        fraction = COMMITTEE_PART * (1 - (1 - BAR_PER_MEMBER) ** len(committee.members))
        yield Progress(task.network if capped else network, tr("Trying structures and penalties"), fraction=fraction)
    whole, *lines = each(lambda rows: linear_model(plain.network, rows), [plain.rows, *plain.parts])
    linear = plain.row_scores(plain.expectation(plain.out_of_fold(lines)))
    baseline = Point(whole.size.weights, float(linear.mean()), 0.0, whole, plain.network.inputs, plain.network.outputs)
    offers: list[Candidates] = []
    for done, candidates in _candidates(committee, forms, caps, (None, *range(len(task.parts)))):
        if candidates is not None:
            offers.append(candidates)
        if candidates is not None and len(offers) > 1 and (curve or done == 1):
            findings = draw_curve(committee, offers[0], offers[1:], baseline, caps)
            for form in beside:
                if FORMS[form].as_fitted and form not in forms:
                    findings = with_unchecked(findings, form, _as_fitted(task, form, caps))
            coded_alike = findings.points[findings.first].inputs is task.network.inputs
            network = _at_point(network, findings, findings.first, dataset, examples if coded_alike else None)
        shown = task.network if capped and not network.findings else network
        yield Progress(shown, tr("Pruning"), fraction=COMMITTEE_PART + (1 - COMMITTEE_PART) * done)


def search(
    network: Network, dataset: Dataset, caps: Caps = Caps(), *, curve: bool = True, beside: Collection[str] = ()
) -> Work:
    """Find formulas for an untrained network, on its training rows. It ends with the recommended one as its model.

    Where nobody will look at the `curve`, forms that cannot win are left out, or only fitted if named `beside`.
    """
    network, examples = prepare(network, dataset)
    yield Progress(network, tr("Preparing"), fraction=0.0)
    stop = threading.Event()
    try:
        with serial_blas():
            yield from _search(*_tasks(network, dataset, examples, stop), dataset, caps, curve=curve, beside=beside)
    finally:
        stop.set()


def pick_point(network: Network, dataset: Dataset, index: int) -> Network:
    """Take another formula from the curve."""
    assert network.findings
    if not 0 <= index < len(network.findings.points):
        raise UserError(tr("The search found no such formula."))
    return _at_point(network, network.findings, index, dataset)
