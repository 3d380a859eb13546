"""Training an equation: least squares for its constants, their standard errors, and the digits worth writing."""

from dataclasses import replace
from math import floor, log10
from typing import cast

import numpy as np

from neuropro.engine.data.coding import short
from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.design import Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.kinds.layered import directions
from neuropro.engine.models.equation import Constant, Equation
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.statistics.intervals import subject_totals
from neuropro.engine.training.epochs import measured
from neuropro.engine.training.noise import likeliest_noise
from neuropro.engine.training.recording import Recording, is_finite
from neuropro.errors import UserError
from neuropro.language import tr

MOST_ROWS = 20_000
MOST_STEPS, LEAST_GAIN = 300, 1e-12
EXACT = 1e-9  # of a value
UNTOLD_DIGITS = 8  # where the rows are too few to tell how many matter
ROUNDING = 0.5  # of the error that a constant would have if the others were known: the most that its last digit is
SINGULAR = 1e12  # the inflation of a constant's variance by the others, past which the rows cannot tell it apart
SWEEPS, SWEEP_STEPS, SWEEP_REACH = 64, 48, 2.0  # rows, points and ranges past the data, for checking a direction


class Problem:
    """One output's expression on the training rows, weighted by the model of its noise."""

    def __init__(self, model: Equation, output: int, rows: Rows) -> None:
        inputs, self.target = rows.inputs[:, : rows.size], rows.targets[output, : rows.size]
        answers, self.weights = model.respond(inputs)[output], np.sqrt(rows.shares[0, : rows.size] * rows.size)
        if undefined := int(np.isnan(answers).sum()):
            raise UserError(tr("The equation has no value on some training rows: {count}.").format(count=undefined))
        if not model.typed:
            noise = likeliest_noise(answers, self.weights * (self.target - answers))
            self.weights = self.weights / noise
        self.recording = Recording(model.expressions[output], model.values, inputs)
        self.sheet = self.recording.sheet(self.target, self.weights)

    def loss(self, answers: np.ndarray) -> float:
        """The weighted sum of squares, or as little as the arithmetic can tell from none."""
        return float(np.sum(self.weights**2 * ((self.target - answers) ** 2 + (EXACT * self.target) ** 2))) + 1e-300

    def constants(self, steps: int, groups: np.ndarray | None) -> list[Constant]:
        """After so many steps of Levenberg-Marquardt; rounded, and with their errors."""
        names, fit = self.recording.names, self.recording.fit(self.sheet, steps, LEAST_GAIN)
        values, freedom = fit.numbers[: len(names)].tolist(), len(self.target) - len(names)
        if freedom < 1 or not (is_finite(fit) and fit.curvature.diagonal().all()):
            return [Constant(name, short(value, UNTOLD_DIGITS)) for name, value in zip(names, values, strict=True)]
        scales = np.sqrt(fit.curvature.diagonal())
        lower = np.tril(fit.curvature, -1) / np.outer(scales, scales)
        inverse = np.linalg.inv(lower + lower.T + (1 + 0.01 / SINGULAR) * np.eye(len(names)))
        variances = fit.loss / freedom * inverse.diagonal()
        if groups is not None:  # the sandwich estimate, where rows that belong together share their errors
            lines = self.sheet.jacobian[: len(names) + 1, : len(groups)]
            totals = subject_totals((lines[:-1] * lines[-1]).T / scales, groups) @ inverse
            variances = np.maximum(variances, np.sum(totals**2, axis=0) * len(totals) / max(len(totals) - 1, 1))
        told = (inverse.diagonal() > 0) & (inverse.diagonal() < SINGULAR)
        errors = [short(error, 2) for error in np.sqrt(np.abs(variances)) / scales]
        alone = np.sqrt(fit.loss / freedom) / scales
        return [
            Constant(name, _rounded(values[place], alone[place]), errors[place] if told[place] else None)
            for place, name in enumerate(names)
        ]


def _rounded(value: float, error: float) -> float:
    """To the digits that the rows can tell: three at least, and fifteen at most."""
    digits = floor(log10(abs(value))) - floor(log10(ROUNDING * error)) + 1 if value and error else 15
    return short(value, min(max(digits, 3), 15))


def fitted(model: Equation, rows: Rows, steps: int = MOST_STEPS, groups: np.ndarray | None = None) -> Equation:
    """With no steps, the constants stay where they are, and only get their errors and lose their idle digits."""
    rows = sample(rows, MOST_ROWS)
    groups = None if groups is None else groups[np.linspace(0, len(groups) - 1, rows.size).round(6).astype(int)]
    problems = (Problem(model, output, rows) for output in range(len(model.expressions)))
    constants = {constant.name: constant for problem in problems for constant in problem.constants(steps, groups)}
    result = replace(model, constants=tuple(constants[constant.name] for constant in model.constants))
    return result if np.isfinite(result.respond(rows.inputs[:, : rows.size])).all() else model


def keeps_directions(model: Equation, signs: np.ndarray, inputs: np.ndarray) -> bool:
    """Whether no output moves against an input's sign, along sweeps from these rows to well beyond their range."""
    starts = inputs[:, np.linspace(0, inputs.shape[1] - 1, SWEEPS).astype(int)]
    starts[:, ::2] = np.random.default_rng(0).permuted(starts[:, ::2], axis=1)  # the box's empty corners too
    for line in np.flatnonzero(signs * model.used_inputs):
        low, high = inputs[line].min(), inputs[line].max()
        reach = 0 if np.isin(inputs[line], (0, 1)).all() else SWEEP_REACH * (high - low)
        below = low / 100 if low > 0 else 0 if low == 0 else low - reach
        sweep = np.sort(np.append(np.linspace(low, high, SWEEP_STEPS), np.linspace(below, high + reach, SWEEP_STEPS)))
        points = starts.repeat(len(sweep), axis=1)
        points[line] = np.tile(sweep, SWEEPS)
        answers = model.respond(points).reshape(-1, len(sweep))
        if (signs[line] * np.diff(answers) < -1e-12 * np.abs(answers[:, 1:])).any():
            return False
    return True


def obeys(network: Network, model: Equation, rows: Rows) -> bool:
    """Whether the equation keeps the directions that the network's design asks for."""
    return keeps_directions(model, directions(network.design, network.inputs), rows.inputs[:, : rows.size])


def unbounded(design: Design, outputs: Outputs) -> Outputs:
    """With only the bounds that the user gave. A law holds beyond the table, where those that were guessed may not."""
    return Outputs(
        tuple(output.bounded(field, guess=False) for output, field in zip(outputs, design.outputs, strict=True))
    )


def settle(network: Network, examples: Examples) -> Network:
    """With its constants rounded and given their errors, and its tallies brought up to date."""
    return measured(
        replace(network, model=fitted(cast(Equation, network.model), examples.training, 0, examples.groups)), examples
    )


def train(network: Network, examples: Examples) -> Work:
    """Fit the constants again, from their present values."""
    model = fitted(cast(Equation, network.model), examples.training, groups=examples.groups)
    if not obeys(network, model, examples.training):
        raise UserError(tr("On these rows the equation would not keep its inputs rising or falling. Search again."))
    network = measured(replace(network, model=model), examples)
    yield Progress(network.noting(outcome="fitted"), tr("Training"))
