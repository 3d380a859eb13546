"""Simplifying an equation: constants go to zero, or to round values, wherever the rows cannot tell the difference."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log

import numpy as np

from neuropro import formula as f
from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.equation import Equation
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.training.equations import MOST_ROWS, Problem, fitted, obeys, settle
from neuropro.errors import UserError
from neuropro.language import tr

ROUND = (1, 2, 0.5, 3, 4, 1.5, 5, 1 / 3, 0.25)
WITHIN = 3.0  # standard errors, from a constant to a value that is worth a trial
VAGUEST = 0.25  # of a round value: a constant with a larger error is near it by coincidence


def _with_number(model: Equation, name: str, value: float) -> Equation:
    """With a number in place of a constant, and without the constants that then have no effect."""
    expressions = [f.substitute(expression, {f.Parameter(name): f.number(value)}) for expression in model.expressions]
    expressions = list(map(f.tidy, expressions))
    left = {name for expression in expressions for name in f.parameters_in(expression)}
    constants = tuple(constant for constant in model.constants if constant.name in left)
    return replace(model, expressions=tuple(expressions), constants=constants)


def _trials(model: Equation, values: Sequence[float]) -> Iterator[Equation]:
    """The least noticeable first."""
    changes = []
    for constant in model.constants:
        for value in values:
            if constant.error is None:  # the others can make up for it
                if value in (0, 1):
                    changes.append((0.0, constant.name, value))
            elif not value or constant.error <= VAGUEST * abs(value):
                changes.append((abs(constant.value - value) / (constant.error or 1e-9), constant.name, value))
    return (_with_number(model, name, value) for distance, name, value in sorted(changes) if distance < WITHIN)


def _simpler(network: Network, model: Equation, rows: Rows, values: Sequence[float]) -> Equation | None:
    """With one constant fewer, if Schwarz's criterion prefers that."""
    problems = [Problem(model, output, rows) for output in range(len(model.expressions))]

    def misfit(equation: Equation) -> float:
        pairs = zip(problems, equation.respond(rows.inputs[:, : rows.size]), strict=True)
        return rows.size * sum(np.log(problem.loss(answers)) for problem, answers in pairs)

    for trial in _trials(model, values):
        if all(any(isinstance(part, f.Ref) for part in f.walk(expression)) for expression in trial.expressions):
            try:
                trial = fitted(trial, rows)
            except UserError:  # it is undefined on some row
                continue
            if misfit(trial) < misfit(model) + log(rows.size) and obeys(network, trial, rows):
                return trial
    return None


def simplify(network: Network, examples: Examples, steps: Sequence[str]) -> Work:
    """Binarizing makes constants round. Every other step removes the terms and inputs that are idle."""
    assert isinstance(network.model, Equation)
    rows = sample(examples.training, MOST_ROWS)
    model, values = fitted(network.model, rows, steps=0), [0.0]
    if {"binarize", "all"} & set(steps):
        values += [sign * value for value in ROUND for sign in (1, -1)]
    yield Progress(network, tr("Simplifying the equation"))
    while simpler := _simpler(network, model, rows, values):
        model = simpler
        network = settle(replace(network, model=model), examples).noting(outcome="simplified")
        yield Progress(network, tr("Simplifying the equation"))
    yield Progress(network.noting(outcome="simplified"), tr("Simplifying the equation"), fraction=1.0)
