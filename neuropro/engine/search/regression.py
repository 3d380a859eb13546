"""Two forms for an output that has a regression: the textbook's, and one that is shrunken and then pruned."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.regression import likelihood_of, plain, regress
from neuropro.engine.data.coding import Codes, short
from neuropro.engine.findings import Caps
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models import Model
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import without
from neuropro.engine.outputs import Outputs
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.task import Candidate, Task
from neuropro.engine.statistics.shrinkage import projections, shrunken
from neuropro.errors import UserError

# Pruning may give up this share of what the whole regression gains over guessing, or of the loss that it leaves,
# whichever is less. On tables with a weak signal, that halves the weights for about 0.001 of AUC.
SPARED_GAIN, SPARED_LOSS = 0.01, 0.004
MOST_WORK = 2e9  # rows times signals squared, for one step of Newton's method


def rows_of_fold(task: Task, fold: int | None) -> Rows:
    return task.rows if fold is None else task.parts[fold]


def has_regression(task: Task) -> bool:
    signals = min(task.network.inputs.width, task.rows.size)
    return likelihood_of(task.network, task.rows) is not None and task.rows.size * signals**2 <= MOST_WORK


def within(caps: Caps, model: Model, inputs: Codes) -> bool:
    fields = len(np.unique(inputs.owners[model.used_inputs]))
    return model.size.weights <= (caps.max_weights or np.inf) and fields <= (caps.max_inputs or np.inf)


def _linear(task: Task, inputs: Codes, signals: np.ndarray, slopes: np.ndarray, others: np.ndarray) -> Candidate:
    """A network without a hidden layer, whose score is the sum of some signals times their slopes."""
    output, factor, bias = task.network.outputs[0].regressed(others)
    model = Layered.blank((inputs.width, 1), [Activation()], None, task.model.directions)
    weights = np.append(np.zeros(inputs.width), bias)
    weights[signals] = factor * slopes
    model = without(model.with_weights(weights), np.setdiff1d(np.arange(inputs.width), signals))
    return Candidate(model, inputs, Outputs((output,)), distance=0.0)


def signs_of(task: Task) -> np.ndarray:
    """For each input signal, the sign that its effect on the regression's score must have, or 0."""
    output = task.network.outputs[0]
    return task.model.directions * output.score_direction


def shrunken_jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    """The largest candidate is the smallest that answers as the whole regression does."""
    task = committee.task
    rows, inputs = rows_of_fold(task, fold), task.network.inputs

    def ladder() -> list[Candidate]:
        likelihood, columns = likelihood_of(task.network, rows), rows.inputs[:, : rows.size].T
        assert likelihood
        coefficients = shrunken(columns, likelihood).coefficients
        expected = likelihood.expected(columns, coefficients)
        least, guessing = expected.loss(columns, coefficients), expected.fit(columns[:, :0], 0.0).loss
        spared = min(SPARED_GAIN * (guessing - least), SPARED_LOSS * least)
        candidates: list[Candidate] = []
        for smaller in projections(columns, expected, coefficients[: inputs.width], signs_of(task)):
            excess = expected.loss(columns[:, smaller.terms], smaller.coefficients) - least
            found = _linear(task, inputs, smaller.terms, *np.split(smaller.coefficients, [len(smaller.terms)]))
            if task.stop.is_set() and candidates:
                break
            if within(caps, found.model, inputs):
                candidates = [] if excess <= spared else candidates
                candidates.append(replace(found, distance=excess / guessing))
        return candidates

    return [ladder] if has_regression(task) else []


def textbook_jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    """Every input as it is, by maximum likelihood, so that the formula's weights are those in the table of ratios."""
    task = committee.task

    def fit() -> list[Candidate]:
        inputs, positions = task.network.inputs.changed(plain), task.learning_rows(fold)
        signals = inputs.encode(inputs.match(task.dataset.inputs), positions)[:, : len(positions)]
        likelihood = likelihood_of(task.network, rows_of_fold(task, fold))
        assert likelihood
        try:
            regression = regress(inputs, signals, likelihood)
        except UserError:  # too many terms for these rows
            return []
        slopes, others = np.split(regression.inference.coefficients, [len(regression.terms)])
        places, factors, offsets = np.array([(t.signal, t.factor, t.offset) for t in regression.terms]).T
        found = _linear(task, inputs, places.astype(int), slopes * factors, others + slopes @ offsets)
        assert isinstance(found.model, Layered)
        model = found.model.with_weights(np.array([short(weight, 6) for weight in found.model.weights]))
        allowed = within(caps, model, inputs) and np.all(model.weights * model.signs >= 0)
        return [replace(found, model=model)] if allowed else []

    return [fit] if has_regression(task) else []
