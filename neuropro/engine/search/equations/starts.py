"""Where the search begins: a power law, and sums found by stepwise regression under several links."""

from collections.abc import Iterator

import numpy as np

from neuropro.engine.search.equations.fitting import Fitter
from neuropro.engine.search.equations.library import Library
from neuropro.engine.search.equations.terms import NUDGE, Factor, Sum, Term, bracket, call

LINKS = (1.0, 0.5, -1.0, -0.5, 0.0)  # the power of the sum; 0 stands for its exponential
VANISHED = 0.1  # of the target's largest size
RATES = (1.0, 4.0, 15.0)  # over an input's range
SEPARATE = 0.08  # how near a whole or half power must be, for its input to count as a factor apart


def power_law(fitter: Fitter) -> Term:
    """Least squares on the logarithms. For a target of both signs this is the envelope of its size."""
    sample = fitter.sample
    size = np.abs(sample.target)
    trust = sample.weights * np.minimum(size / (np.median(size) + 1e-300), 1)  # small values may be all noise
    # An input with zeros can be a factor if the target vanishes with it.
    vanishing = (line for line in sample.real if size[sample.inputs[line] == 0].max(initial=0) <= VANISHED * size.max())
    lines = sorted(vanishing)[: sample.rows // 4]
    trust = trust * (sample.inputs[lines] > 0).all(axis=0)
    design = np.vstack([np.ones(sample.rows), np.log(sample.lifted[lines])])
    slopes = np.linalg.lstsq((design * trust).T, np.log(size + 1e-300) * trust, rcond=None)[0]
    coefficient = np.copysign(np.exp(np.clip(slopes[0], -300, 300)), np.median(sample.target))
    return Term(float(coefficient), tuple(map(Factor, lines, slopes[1:].tolist())))


def textbook_curves(fitter: Fitter) -> Iterator[list[Sum]]:
    """Saturation and growth along the most relevant number, each at several rates."""
    sample = fitter.sample
    line = next((line for line in range(len(sample.inputs)) if line not in sample.states), None)
    if line is None:
        return
    values, target = sample.inputs[line], sample.target
    first, last = (float(target[place]) * (1 + NUDGE) for place in (values.argmin(), values.argmax()))
    top, one, rates = float(target[np.abs(target).argmax()]), Term(1.0), [rate / np.ptp(values) for rate in RATES]

    def decay(rate: float, start: float, by: float) -> Term:
        """It has the value `by` at `start`."""
        return Term(by * float(np.exp(rate * start)), (call("exp", Term(-float(rate), (Factor(line),))),))

    low, middle = values.min(), np.median(values)
    yield [(Term(last), decay(rate, low, first - last)) for rate in (*rates, -rates[0])]
    yield [(Term(top, (bracket(one, decay(rate, 0, -1.0)),)),) for rate in rates]
    yield [(Term(top, (bracket(one, decay(s * rate, middle, 1.1), power=-1),)),) for rate in rates for s in (1, -1)]
    yield [(Term(top, (call("exp", decay(rate, middle, -0.7)),)),) for rate in rates]
    if line in sample.real:
        rising = Term(1.0, (Factor(line),))
        yield [(Term(top, (Factor(line), bracket(rising, Term(float(1 / rate)), power=-1))),) for rate in rates]


def stepwise(library: Library, target: np.ndarray, weights: np.ndarray, price: float, most: int) -> Iterator[Sum]:
    """Ever longer sums, by orthogonal least squares; each term must gain its cost and `price`, or the next must."""
    rows, size = len(target), np.abs(weights).max()
    weights = weights / size
    residuals, chosen, basis = target * weights, [0], np.empty((0, rows))
    whole = library.squares @ (weights**2).astype(np.float32)
    left, failures = whole.astype(float), 0
    while True:
        column = library.values[chosen[-1]] * weights
        column -= (basis @ column) @ basis
        column /= np.linalg.norm(column) + 1e-300
        basis, residuals = np.vstack([basis, column]), residuals - (column @ residuals) * column
        norm = np.linalg.norm(residuals) + 1e-300
        along, agreement = (np.array([column, residuals / norm]) * weights).astype(np.float32) @ library.values.T
        left -= along**2
        shares = agreement**2 / (np.maximum(left, 0) + 1e-5 * whole + 1e-30)
        gains = -(rows - len(chosen)) / 2 * np.log(np.maximum(1 - shares, 1e-6))
        # While much is unexplained, a long product may fit best by standing in for several short ones.
        net = gains - library.costs * max(1, gains.max() / 40)
        net[chosen] = -np.inf
        best = int(net.argmax())
        failures = failures + 1 if gains[best] < library.costs[best] + price else 0
        if len(chosen) > 1:
            slopes = np.linalg.lstsq((library.values[chosen] * weights).T, target * weights, rcond=None)[0]
            yield tuple(map(library.term, chosen, slopes * (1 + NUDGE)))
        if failures > 1 or len(chosen) > most:
            return
        chosen.append(best)


def _separate(law: Term) -> tuple[Factor, ...]:
    halves = ((factor, round(2 * factor.power) / 2) for factor in law.factors)
    return tuple(
        Factor(factor.base, power) for factor, power in halves if power and abs(factor.power - power) < SEPARATE
    )


def linked_sums(fitter: Fitter, library: Library, law: Term, most: int) -> Iterator[list[Sum]]:
    """For each link, its sums in order of length: alone, and times the power law's factors that have round powers."""
    target = fitter.sample.target
    for outside in {(): None, _separate(law): None}:
        front = Term(float(np.sign(law.coefficient)), outside)
        scale = fitter.answers((front,))
        ratio = target / scale
        usable = ratio > 0
        for link in LINKS if usable.mean() > 0.9 else LINKS[:1]:
            safe = np.where(usable, ratio, np.median(ratio))
            linked = ratio if link == 1 else safe ** (1 / link) if link else np.log(safe)
            slope = 1.0 if link == 1 else usable * safe / (linked if link else 1)
            weights = fitter.weights * np.abs(scale) * slope
            if np.isfinite(linked * weights).all() and weights.any():
                sums = stepwise(library, linked, weights, fitter.prices.number, most)
                yield [(front.times(bracket(*terms, power=link) if link else call("exp", *terms)),) for terms in sums]
