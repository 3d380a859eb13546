"""Fitting an equation to the rows, binarizing its numbers, and judging it by description length."""

from dataclasses import replace
from math import inf, log
from typing import NamedTuple

import numpy as np

from neuropro.engine import kernels
from neuropro.engine.search.equations.algebra import Prices, simplest
from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.terms import COEFFICIENTS, POWERS, Factor, Path, Sum, Term, loosened
from neuropro.engine.training import tape as operations
from neuropro.engine.training.tape import EXP, LOG, MULTIPLY, ONES, Fit, Tape, lines_of, make_sheet

OPERATIONS = {name: getattr(operations, name.upper()) for name in ("log", "sin", "cos", "tanh", "arcsin")}
MOST_LINES, MOST_FREE = 200, 90
EXACT = 1e-14  # a loss, as a share of guessing's, below which there is only the arithmetic's rounding
VAGUEST = 0.15  # the relative error of a coefficient, past which a round value near it is a coincidence
LONGEST = 85.0  # nats: a longer equation is no law
POINTS_PER_TURN = 7
MOST_REFUSALS = 3
ROUNDS = np.array([0.0, *(POWERS | COEFFICIENTS)])
POWER_COSTS, COEFFICIENT_COSTS = (np.array([costs.get(v, inf) for v in ROUNDS]) for costs in (POWERS, COEFFICIENTS))


class Scored(NamedTuple):
    length: float  # of the equation and its residuals together, in nats: the less the better
    terms: Sum
    loss: float


class Recording(Tape):
    """The tape of an equation, which knows where each of its parts went."""

    def __init__(self, terms: Sum, width: int) -> None:
        super().__init__(1 + 2 * width)
        self.terms, self.width = terms, width
        self.owners: list[Term | Factor] = []  # of each number
        self.sums: dict[Path, int] = {}  # their lines
        self.products: dict[Path, int] = {}
        self._sum(terms, ())
        self.close()

    def _sum(self, terms: Sum, path: Path) -> int:
        parts = []
        for index, term in enumerate(terms):
            self.products[*path, index], curved = self._product(term.factors, (*path, index))
            self.owners.append(term)
            number = self.number(term.coefficient, term.coefficient not in COEFFICIENTS, curved)
            parts.append((self.products[*path, index], number))
        self.sums[path] = self.weighted_sum(parts)
        return self.sums[path]

    def _product(self, factors: tuple[Factor, ...], path: Path) -> tuple[int, bool]:
        """Its line, and whether a free number stands in its exponent."""
        lines, logarithms, curved = [], [], False
        for place, factor in enumerate(factors):
            base, power, function = factor
            line = 1 + base if isinstance(base, int) else self._sum(base, (*path, place))
            if function in OPERATIONS:
                line = self.apply(OPERATIONS[function], line)
            self.owners.append(factor)
            number = self.number(power, power not in POWERS)
            if function == "exp":
                logarithms.append((line, number))
            elif power in (1, 2, 3, 4):
                lines += [line] * int(power)
            else:
                logarithms.append((line + self.width if isinstance(base, int) else self.apply(LOG, line), number))
            curved |= self.free[number] or function == "exp"
        if logarithms:
            lines.append(self.apply(EXP, self.weighted_sum(logarithms)))
        product = lines[0] if lines else ONES
        for line in lines[1:]:
            product = self.apply(MULTIPLY, product, line)
        return product, curved

    def with_numbers(self, numbers: np.ndarray) -> Sum:
        take = iter(numbers.tolist()).__next__

        def rebuilt(terms: Sum) -> Sum:
            built = []
            for term in terms:
                factors = [
                    Factor(base if isinstance(base, int) else rebuilt(base), take(), function)
                    for base, _, function in term.factors
                ]
                built.append(Term(take(), tuple(factors)))
            return tuple(built)

        return rebuilt(self.terms)


class Fitter:
    """Fits equations to a sample, under the present model of its noise."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.rows = sample, sample.rows
        self.sheet = make_sheet(sample.lines(sample.inputs), sample.target, sample.weights, MOST_LINES, MOST_FREE)
        probes = sample.lines(sample.probes())
        self._probes = make_sheet(probes, probes[0], probes[0], MOST_LINES, 0)
        self.prices = Prices.on(sample)
        self.fits = 0  # the effort so far
        self.set_noise(np.ones(self.rows))

    def set_noise(self, deviations: np.ndarray) -> None:
        """Each row's noise, up to a common factor. Their geometric mean stays 1, so that losses can be compared."""
        target = self.sample.target
        self.weights = self.sample.weights * np.exp(np.log(deviations).mean()) / deviations
        self.sheet.weights[: self.rows] = self.weights
        guess = np.average(target, weights=self.weights**2)
        self.guessing = float(np.sum((self.weights * (target - guess)) ** 2)) + 1e-300

    def set_precision(self, loss: float) -> None:
        """A free number costs more where the noise is less, because more of its digits count."""
        number = log(self.rows) / 2 + min(log(self.guessing / (loss + EXACT * self.guessing)) / 4, 4.0)
        self.prices = replace(self.prices, number=max(number, 1.0))

    def misfit(self, loss: float, free: int) -> float:
        """Minus the log-likelihood, with the correction of AICc for few rows."""
        if free + 2 >= self.rows:
            return inf
        return self.rows / 2 * log(loss / self.guessing + EXACT) + free * (free + 1) / (self.rows - free - 1)

    def record(self, terms: Sum) -> Recording | None:
        recording = Recording(terms, len(self.sample.inputs)) if terms else None
        return recording if recording and recording.fits_on(self.sheet) else None

    def _fit(self, recording: Recording, most_steps: int, start: Fit | None = None) -> Fit:
        self.fits += 1
        return recording.fit(self.sheet, most_steps, 0.02 / self.rows, start)

    def fit(self, terms: Sum, most_steps: int = 30) -> tuple[float, Sum]:
        """The loss, and the equation with its free numbers fitted."""
        if not (recording := self.record(terms)):
            return inf, terms
        fit = self._fit(recording, most_steps)
        return fit.loss, recording.with_numbers(fit.numbers)

    def answers(self, terms: Sum) -> np.ndarray:
        recording = Recording(terms, len(self.sample.inputs))
        return recording.run(self.sheet, np.array(recording.numbers))[: self.rows].copy()

    def loosen(self, terms: Sum) -> Sum:
        """As freely as the rows can bear: with every input offered to every product, or only its own, or neither."""
        sample = self.sample
        for loose in (loosened(terms, sample.real, sample.positive), loosened(terms, sample.real)):
            recording = self.record(loose)
            if recording and sum(recording.free) <= min(self.rows / 4, 48):
                return loose
        return loosened(terms)

    def _savings(self, recording: Recording) -> tuple[np.ndarray, np.ndarray]:
        """What each number would save at each round value, and the vaguest that it may be to take one."""
        prices = self.prices
        of_term = np.array([isinstance(owner, Term) for owner in recording.owners])
        savings = np.where(of_term[:, None], prices.number - COEFFICIENT_COSTS, prices.number + 1 - POWER_COSTS)
        savings[:, 0] = prices.number + 1 + prices.mention
        for index, owner in enumerate(recording.owners):
            if isinstance(owner, Term):
                alone = len(recording.terms) == 1 and index == len(savings) - 1
                savings[index, 0] = 0 if alone or recording.scales[index] else prices.of_term(owner)
        return savings, np.where(of_term, VAGUEST, 1e30)

    def _rounded(self, recording: Recording, fit: Fit) -> Fit:
        """Round what the data cannot tell from round, checking each batch by a refit."""
        savings, vaguest = self._savings(recording)
        most, refusals = len(savings), 0
        while refusals < MOST_REFUSALS and (count := len(fit.curvature)):
            numbers, lines = fit.numbers.copy(), lines_of(fit.free)
            variance = (fit.loss + EXACT * self.guessing) / max(self.rows - count, 1)
            saved = kernels.round_numbers(
                numbers, lines, recording.scaled, fit.curvature.copy(), variance, ROUNDS, savings, vaguest, most
            )
            if not saved:
                break
            trial = self._fit(recording, 12, Fit(numbers, lines >= 0, inf, fit.curvature))
            held = count - len(trial.curvature)
            if trial.loss - fit.loss < 2 * variance * saved:
                fit = trial
            elif held > 1:
                most = held // 2
            else:
                index = np.flatnonzero(fit.free != trial.free)[0]
                savings[index, numbers[index] == ROUNDS] = 0
                refusals += 1
        return fit

    def settle(self, terms: Sum) -> Scored | None:
        """Fit, binarize and rewrite, until nothing changes. None for an equation that is wild near the data."""
        for _ in range(4):
            if not (recording := self.record(terms)) or (fit := self._fit(recording, 40)).loss == inf:
                return None
            rounded = self._rounded(recording, fit)
            fitted = recording.with_numbers(rounded.numbers)
            terms = simplest(fitted, self.prices)
            if terms == fitted or (rounded is fit and _):
                break
        return self.score(terms)

    def score(self, terms: Sum) -> Scored | None:
        if not (recording := self.record(terms)):
            return None
        numbers = np.array(recording.numbers)
        loss = kernels.run_tape(recording.steps, numbers, self.sheet)
        if recording.is_aliased(self.sheet, POINTS_PER_TURN):
            return None
        if not loss < inf or self.sample.are_wild(recording.run(self._probes, numbers)):
            return None
        cost = self.prices.of(terms)
        return Scored(self.misfit(loss, sum(recording.free)) + cost, terms, loss) if cost < LONGEST else None
