"""Two forms for an output that has a regression: the textbook's, and one that is shrunken and then pruned."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.regression import likelihood_of, plain, regress
from neuropro.engine.data.coding import Codes, short
from neuropro.engine.findings import Caps
from neuropro.engine.models import Model
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import without
from neuropro.engine.outputs import Outputs
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.task import Candidate, Task
from neuropro.engine.statistics.shrinkage import Projection, projections, shrunken
from neuropro.errors import UserError
from neuropro.language import phrase

# Pruning may give up this share of what the whole regression gains over guessing, or of guessing's whole loss,
# whichever is less. On tables with a weak signal, that halves the weights for about 0.001 of AUC.
SPARED_GAIN, SPARED_LOSS = 0.01, 0.006
MOST_WORK = 2e9  # rows times signals squared, for one step of Newton's method

SHRUNKEN = phrase(
    "A regression on all the inputs was fitted under a normal prior, whose width was averaged over by its evidence "
    "(empirical Bayes ridge regression). Terms were then removed by projection onto that model's predictions."
)
TEXTBOOK = phrase(
    "A regression on all the inputs, untransformed and without selection, was fitted by maximum likelihood, "
    "or by Firth's penalized likelihood if the rows were separated."
)


def has_regression(task: Task) -> bool:
    signals = min(task.network.inputs.width, task.rows.size)
    return likelihood_of(task.network, task.rows) is not None and task.rows.size * signals**2 <= MOST_WORK


def within(caps: Caps, model: Model, inputs: Codes) -> bool:
    fields = len(np.unique(inputs.owners[model.used_inputs]))
    return model.size.weights <= (caps.max_weights or np.inf) and fields <= (caps.max_inputs or np.inf)


def with_baseline(task: Task, fold: int | None, candidate: Candidate, inputs: np.ndarray) -> Candidate:
    """`inputs` are the fold's rows in the candidate's codes, padded."""
    (output,), rows = candidate.outputs, task.rows_of(fold)
    if not output.linked_afterwards:
        return candidate
    signals, weights = candidate.model.respond(inputs)[:, : rows.size], rows.size * rows.shares[0, : rows.size]
    return replace(candidate, outputs=Outputs((output.with_baseline(signals, rows.targets[:, : rows.size], weights),)))


def with_landmark(candidates: list[Candidate], landmark: str) -> list[Candidate]:
    """The closest to its teacher is the one to recommend."""
    best = min(candidates, key=lambda candidate: candidate.distance, default=None)
    return [replace(candidate, landmark=landmark) if candidate is best else candidate for candidate in candidates]


def _linear(task: Task, inputs: Codes, signals: np.ndarray, slopes: np.ndarray, others: np.ndarray) -> Candidate:
    """A network without a hidden layer, whose score is the sum of some signals times their slopes."""
    output, factor, bias = task.network.outputs[0].regressed(others)
    model = Layered.blank((inputs.width, 1), [Activation()], None, task.model.directions)
    weights = np.append(np.zeros(inputs.width), bias)
    weights[signals] = factor * slopes
    model = without(model.with_weights(weights), np.setdiff1d(np.arange(inputs.width), signals))
    return Candidate(model, inputs, Outputs((output,)), distance=0.0)


def _rounded(projection: Projection) -> list[np.ndarray]:
    """Its slopes and its other coefficients, to two decimals, or to two digits of the largest slope."""
    count = len(projection.terms)
    largest = float(np.abs(projection.coefficients[:count]).max()) or 1.0
    return np.split(projection.coefficients.round(max(2, 1 - int(np.floor(np.log10(largest))))), [count])


def signs_of(task: Task) -> np.ndarray:
    """For each input signal, the sign that its effect on the regression's score must have, or 0."""
    output = task.network.outputs[0]
    return task.model.directions * output.score_direction


def shrunken_jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    """The largest candidate is the smallest that answers as the whole regression does."""
    task = committee.task
    rows, inputs = task.rows_of(fold), task.network.inputs

    def ladder() -> list[Candidate]:
        likelihood, columns = likelihood_of(task.network, rows), rows.inputs[:, : rows.size].T
        assert likelihood
        coefficients = shrunken(columns, likelihood).coefficients
        expected = likelihood.expected(columns, coefficients)
        least, guessing = expected.loss(columns, coefficients), expected.fit(columns[:, :0], 0.0).loss
        spared = min(SPARED_GAIN * (guessing - least), SPARED_LOSS * guessing)
        candidates: list[Candidate] = []
        for smaller in projections(columns, expected, coefficients[: inputs.width], signs_of(task)):
            excess = expected.loss(columns[:, smaller.terms], smaller.coefficients) - least
            found = _linear(task, inputs, smaller.terms, *_rounded(smaller))
            if task.stop.is_set() and candidates:
                break
            if within(caps, found.model, inputs):
                candidates = [] if excess <= spared else candidates
                candidates.append(with_baseline(task, fold, replace(found, distance=excess / guessing), rows.inputs))
        return with_landmark(candidates, "shrunken")

    return [ladder] if has_regression(task) else []


def textbook_jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    """Every input as it is, by maximum likelihood, so that the formula's weights are those in the table of ratios."""
    task = committee.task

    def fit() -> list[Candidate]:
        inputs, positions = task.network.inputs.changed(plain), task.learning_rows(fold)
        signals = inputs.encode(inputs.match(task.dataset.inputs), positions)
        likelihood = likelihood_of(task.network, task.rows_of(fold))
        assert likelihood
        try:
            regression = regress(inputs, signals[:, : len(positions)], likelihood)
        except UserError:  # too many terms for these rows
            return []
        slopes, others = np.split(regression.inference.coefficients, [len(regression.terms)])
        places, factors, offsets = np.array([(t.signal, t.factor, t.offset) for t in regression.terms]).T
        found = _linear(task, inputs, places.astype(int), slopes * factors, others + slopes @ offsets)
        assert isinstance(found.model, Layered)
        model = found.model.with_weights(np.array([short(weight, 6) for weight in found.model.weights]))
        allowed = within(caps, model, inputs) and np.all(model.weights * model.signs >= 0)
        return [with_baseline(task, fold, replace(found, model=model, landmark="linear"), signals)] if allowed else []

    return [fit] if has_regression(task) else []
