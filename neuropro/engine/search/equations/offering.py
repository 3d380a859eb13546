"""The equations that stand on the curve: the laws, and the textbook's forms as students of the committee."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf, isnan
from typing import NamedTuple

import numpy as np

from neuropro.engine.findings import Caps
from neuropro.engine.kinds.layered import directions
from neuropro.engine.models.equation import plain_codes
from neuropro.engine.outputs import Outputs
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.equations.algebra import Prices, from_baseline, simplest
from neuropro.engine.search.equations.regression import Basis, Stepwise
from neuropro.engine.search.equations.terms import Sum, count_numbers, inputs_of, values_of
from neuropro.engine.search.equations.theory import Theory
from neuropro.engine.search.equations.writing import written
from neuropro.engine.search.task import SIZES, Candidate
from neuropro.engine.training.equations import keeps_directions, unbounded
from neuropro.language import phrase

METHOD = phrase(
    "Equations were sought among sums of products of powers and elementary functions of the inputs, by a beam search "
    "under the minimum description length criterion, and among shrunken polynomial, power and exponential regressions. "
    "Exponents and constants that the data could not tell from round values were set to them."
)
# A student may have the curves and products that the evidence supports, and one more for so many rows.
ROWS_PER_CURVE, MOST_CURVES = 40, 24
SHORTEST = 3  # numbers: beside a proven law that has no more, no student would earn a point
MOST_NUMBERS = 60
MOST_TAUGHT = 3000  # rows
WORTHWHILE = 0.97  # of a smaller equation's distance: what a larger one must reach to be offered


class Offer(NamedTuple):
    """An equation for one output."""

    terms: Sum
    size: int
    distance: float  # from the committee, as a share of the output's variance


class _Tutor:
    """The equations for one output, on the rows that the committee has answered."""

    def __init__(self, theory: Theory, signals: np.ndarray, target: np.ndarray, shares: np.ndarray) -> None:
        self.theory, self.inputs, self.target, self.shares = theory, signals[theory.lines], target, shares
        self.prices, self.variance = Prices.on(theory.sample), theory.sample.target.var()

    def distance(self, answers: np.ndarray) -> float:
        distance = float((answers - self.target) ** 2 @ self.shares / self.variance)
        return inf if isnan(distance) else distance

    def offer(self, terms: Sum) -> Offer:
        terms = tuple(from_baseline(term, self.theory.sample.states) for term in terms)
        return Offer(terms, count_numbers(terms), self.distance(values_of(terms, self.inputs)))

    def stepwise(self, basis: Basis, link: float) -> Stepwise:
        """Weighted so that least squares through the link is least squares on the output itself, to first order."""
        target = self.target if link == 1 else np.maximum(self.target, self.theory.sample.target.min() / 2)
        return Stepwise(basis, link, basis.features(self.inputs), target, self.shares * target ** (2 - 2 * link))

    def line(self) -> Offer:
        basis = Basis.of(self.theory.sample, logarithms=False, curves=False)
        return self.offer(self.stepwise(basis, 1.0).least_squares(list(range(basis.plain))).terms())

    def students(self, sizes: Sequence[int], allowed: Callable[[Sum], bool]) -> Iterator[Offer]:
        """Of all the likeliest forms, the nearest within each of these sizes."""
        models, best = [], min(self.theory.fitted[None].regressions, key=lambda model: model.length)
        curves = min(MOST_CURVES, best.curves + self.theory.sample.rows // ROWS_PER_CURVE)
        for basis, link in self.theory.forms:
            stepwise = self.stepwise(basis, link)
            models += [
                (model.size, self.distance(model.answers(stepwise.features)), model)
                for model in stepwise.ladder(curves)
            ]
        nearest = np.inf
        models.sort(key=lambda entry: entry[1])
        for rung in (size for size in sizes if size <= MOST_NUMBERS):
            for size, distance, model in models:
                if size <= rung and distance < WORTHWHILE * nearest:
                    terms = simplest(model.terms(), self.prices, factoring=False)
                    if terms and allowed(terms) and not self.theory.sample.runs_away(terms):
                        nearest = distance
                        yield Offer(terms, size, distance)


def _combined(choices: list[list[Offer]]) -> Iterator[list[Offer]]:
    """One for each output, from the smallest up: each step enlarges the equation that gains most by a number."""
    fronts = []
    for offers in choices:
        front: list[Offer] = []
        for offer in sorted(offers, key=lambda offer: (offer.size, offer.distance)):
            if offer.distance < (front[-1].distance if front else np.inf):
                front.append(offer)
        fronts.append(front)
    while all(fronts):
        yield [front[0] for front in fronts]
        gains = [max(((f[0].distance - o.distance) / (o.size - f[0].size) for o in f[1:]), default=0.0) for f in fronts]
        del fronts[int(np.argmax(gains))][0]


def _never_negative(pick: list[Offer], outputs: Outputs) -> bool:
    """Whether bounds would only clutter these: power laws and exponentials, of outputs that have no ceiling."""
    products = all(len(offer.terms) == 1 and offer.terms[0].coefficient > 0 for offer in pick)
    factors = (factor for offer in pick for factor in offer.terms[0].factors)
    positive = all(isinstance(base, int) or function == "exp" or power == 2 for base, power, function in factors)
    return products and positive and all(output.ceiling is None for output in outputs.numbers.values())


@np.errstate(all="ignore")
def _candidates(committee: Committee, fold: int | None, caps: Caps) -> list[Candidate]:
    network, theories = committee.task.network, committee.theories
    inputs, outputs, taught = plain_codes(network.inputs), network.outputs.unscaled(), committee.taught(fold)
    rows, fields = taught.rows(inputs), [field.name for field in network.design.fields]
    count, signs = min(rows.size, MOST_TAUGHT), directions(network.design, inputs)
    signals, shares = rows.inputs[:, :count], rows.shares[0, :count] / rows.shares[0, :count].sum()

    def allowed(theory: Theory, terms: Sum) -> bool:
        used = set(theory.sample.fields[list(inputs_of(terms))])
        if not 0 < len(used) <= (caps.max_inputs or len(used)):
            return False
        return not signs.any() or keeps_directions(
            written([terms], [theory.lines], inputs.width, fields), signs, signals
        )

    choices, lines, laws = [], [], []
    sizes = sorted({*SIZES, caps.max_weights or MOST_NUMBERS})
    for theory, (output, span) in zip(theories, network.outputs.with_spans(), strict=True):
        tutor = _Tutor(theory, signals, output.decode(taught.targets[span, :count]), shares)
        found = [tutor.offer(law.terms) for law in theory.fitted[fold].laws]
        lines.append(tutor.line())
        offers = [offer for offer in (*found, lines[-1]) if allowed(theory, offer.terms)]
        unbeatable = (
            theory.proven and found[0] in offers and found[0].size <= min(SHORTEST, caps.max_weights or SHORTEST)
        )
        choices.append(offers if unbeatable else [*offers, *tutor.students(sizes, partial(allowed, theory))])
        laws.append(found[0] if theory.lawful else None)
    # An output that has its law keeps it, so only the others grow along the curve, unless that is too large for it.
    lawful = [[law] if law in offers else offers for law, offers in zip(laws, choices, strict=True)]
    picks = [(pick, "") for pick in _combined(choices if all(laws) or caps.max_weights else lawful)]
    picks.append((lines, "linear"))
    if all(laws):
        picks.append((list(filter(None, laws)), "law"))
    candidates = []
    for pick, landmark in picks:
        model = written([offer.terms for offer in pick], [theory.lines for theory in theories], inputs.width, fields)
        used = len(set(inputs.owners[model.used_inputs]))
        within = 0 < used <= (caps.max_inputs or used) and model.size.weights <= (caps.max_weights or np.inf)
        if (within and keeps_directions(model, signs, signals)) or (landmark and fold is not None):
            coded = (
                unbounded(network.design, outputs) if landmark == "law" or _never_negative(pick, outputs) else outputs
            )
            candidates.append(Candidate(model, inputs, coded, float(np.mean([o.distance for o in pick])), landmark))
    return candidates


def jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    return [partial(_candidates, committee, fold, caps)] if committee.theories else []
