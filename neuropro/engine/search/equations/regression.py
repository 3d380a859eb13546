"""The forms of a textbook on regression: lines, polynomials, power laws and exponentials.

Each is linear in its coefficients, once the target has gone through a link and the inputs through a logarithm or not.
So it can be shrunk, its evidence has a closed form, and its terms can be chosen stepwise, even on a dozen rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from math import lgamma, log
from typing import ClassVar, NamedTuple

import numpy as np

from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.terms import NUDGE, Factor, Sum, Term, bracket, call, inputs_of, values_of

LINKS = {1.0: 0.0, 0.0: 0.3, 0.5: 1.0}  # Box and Cox's powers of the target, each with its cost in nats
RIDGES = 10.0 ** np.arange(-7, 1.1, 0.5)  # as shares of the rows; all are equally likely beforehand
NARROW = 1.1  # times the least value: over less, as with years, a logarithm is just a line with ugly constants
MOST_PAIRED = 10  # of the inputs may interact, and twice as many may bend
SUBSET_COST = 0.5  # of the full price of choosing among subsets, since the one that is tried stands for its like
DROPPING, CURVE = 2.0, 1.0  # nats. Whoever measured an input thought that it matters, and most effects are smooth


@dataclass(frozen=True, eq=False)
class Basis:
    """The features: first one for each input, then other curves of the inputs, then products of the first."""

    atoms: tuple[Factor, ...]
    centres: np.ndarray
    pairs: np.ndarray  # of atoms
    plain: int  # the number of inputs

    MOST_INPUTS: ClassVar[int] = 48

    @classmethod
    def of(cls, sample: Sample, *, logarithms: bool, curves: bool = True) -> "Basis":
        """Without `curves`, that of a straight line."""
        first, others, paired = [], [], MOST_PAIRED * curves
        for index in range(len(sample.inputs)):
            shapes = [Factor(index)]
            wide = sample.inputs[index].max() > NARROW * sample.inputs[index].min()
            if wide and index not in sample.near_zero:
                shapes += [call("log", Term(1.0, (Factor(index),))), Factor(index, -1)]
            elif wide and index in sample.real:
                shapes.append(Factor(index, 0.5))
            first.append(shapes.pop(logarithms and len(shapes) > 1))
            others += shapes if index < 2 * paired else []
        pairs = [
            (left, right)
            for left, right in combinations_with_replacement(range(min(len(first), paired)), 2)
            if left not in sample.states or sample.fields[left] != sample.fields[right]
        ]
        atoms = (*first, *others)
        return cls(atoms, _values(atoms, sample.inputs).mean(axis=1), np.array(pairs, int).reshape(-1, 2), len(first))

    def features(self, inputs: np.ndarray) -> np.ndarray:
        atoms = _values(self.atoms, inputs) - self.centres[:, None]
        return np.concatenate([atoms, atoms[self.pairs[:, 0]] * atoms[self.pairs[:, 1]]])

    @cached_property
    def needs(self) -> np.ndarray:
        """Whether each feature is a product that needs each other: it would bring them back when multiplied out."""
        needs = np.zeros((len(self.atoms) + len(self.pairs),) * 2, bool)
        needs[len(self.atoms) + np.arange(len(self.pairs))[:, None], self.pairs] = True
        return needs

    def multiplied_out(self, chosen: list[int], slopes: np.ndarray, constant: float) -> Sum:
        linear, products = np.zeros(len(self.atoms)), []
        for feature, slope in zip(chosen, slopes.tolist(), strict=True):
            if feature < len(self.atoms):
                linear[feature] += slope
                constant -= slope * self.centres[feature]
                continue
            left, right = self.pairs[feature - len(self.atoms)]
            linear[left] -= slope * self.centres[right]
            linear[right] -= slope * self.centres[left]
            constant += slope * self.centres[left] * self.centres[right]
            products.append(Term(slope, (self.atoms[left], self.atoms[right])))
        lines = (Term(float(linear[atom]), (self.atoms[atom],)) for atom in np.flatnonzero(linear))
        return (Term(float(constant)), *lines, *products)


def _values(atoms: tuple[Factor, ...], inputs: np.ndarray) -> np.ndarray:
    return np.array([values_of((Term(1.0, (atom,)),), inputs) for atom in atoms])


def linked(target: np.ndarray, link: float) -> np.ndarray:
    return target**link if link else np.log(target)


def _link_length(target: np.ndarray, link: float) -> float:
    """The link's cost, less its Jacobian: the likelihood must be that of the target itself."""
    return LINKS[link] - (0.0 if link == 1 else float(np.sum(log(link or 1) + (link - 1) * np.log(target))))


def constant_length(sample: Sample, link: float) -> float:
    """The description length of the rows, if no input matters."""
    response, weights = linked(sample.target, link), sample.weights**2
    total = (response - np.average(response, weights=weights)) ** 2 @ weights
    return float(sample.rows / 2 * np.log(total) + _link_length(sample.target, link))


class Regression(NamedTuple):
    basis: Basis
    link: float
    chosen: list[int]
    slopes: np.ndarray
    constant: float
    scale: float  # makes up for the link, through which a mean does not pass unchanged
    length: float  # minus the logarithm of its evidence and its prior, in nats

    @property
    def is_plain(self) -> bool:
        """Whether it takes the target and the inputs as they are."""
        return self.link == 1 and all(
            atom == Factor(index) for index, atom in enumerate(self.basis.atoms[: self.basis.plain])
        )

    @property
    def curves(self) -> int:
        return sum(feature >= self.basis.plain for feature in self.chosen)

    @property
    def size(self) -> int:
        """The numbers that it has when it is written out, but for its squares."""
        return 1 + len({*self.chosen, *self.basis.needs[self.chosen].nonzero()[1].tolist()})

    def answers(self, features: np.ndarray) -> np.ndarray:
        total = self.constant + self.slopes @ features[self.chosen]
        if self.link == 1:
            return total
        return self.scale * (np.maximum(total, 0) ** (1 / self.link) if self.link else np.exp(total))

    def terms(self) -> Sum:
        terms = self.basis.multiplied_out(self.chosen, self.slopes, self.constant)
        if self.link == 1:
            return terms
        if self.link:
            return (Term(1.0, (bracket(*(t.times(by=self.scale**self.link) for t in terms), power=1 / self.link),)),)
        logarithms = [term for term in terms if len(term.factors) == 1 and term.factors[0].function == "log"]
        powers = (Factor(min(inputs_of((term,))), term.coefficient) for term in logarithms)
        return (Term(self.scale * (1 + NUDGE), (*powers, call("exp", *(t for t in terms if t not in logarithms)))),)


class Stepwise:
    """One form on one set of rows, by its normal equations on standardized features."""

    def __init__(
        self, basis: Basis, link: float, features: np.ndarray, target: np.ndarray, weights: np.ndarray
    ) -> None:
        self.basis, self.link, self.features, self.target = basis, link, features, target
        self.rows, self.weights = len(target), weights / weights.mean()
        response, roots = linked(target, link), np.sqrt(self.weights)
        self.means, self.mean = features @ self.weights / self.rows, response @ self.weights / self.rows
        centred = (features - self.means[:, None]) * roots
        self.spreads = np.sqrt(np.mean(centred**2, axis=1))
        self.spreads[self.spreads <= 1e-9 * np.abs(self.means)] = np.inf
        centred /= self.spreads[:, None]
        response = (response - self.mean) * roots
        self.gram, self.moments, self.total = centred @ centred.T, centred @ response, response @ response + 1e-300
        self._link_length = _link_length(target, link)

    def _model(self, chosen: list[int], slopes: np.ndarray, length: float) -> Regression:
        slopes = slopes / self.spreads[chosen]
        model = Regression(self.basis, self.link, chosen, slopes, self.mean - slopes @ self.means[chosen], 1.0, length)
        if self.link == 1:
            return model
        return model._replace(scale=float(self.target @ self.weights / (model.answers(self.features) @ self.weights)))

    def shrunk(self, chosen: list[int]) -> tuple[Regression, float]:
        """The posterior mean under a ridge of unknown strength, with its evidence; and the likeliest ridge."""
        spectrum, axes = np.linalg.eigh(self.gram[np.ix_(chosen, chosen)])
        ridges, moments = RIDGES[:, None] * self.rows, self.moments[chosen] @ axes
        damped = np.maximum(spectrum, 0) + ridges
        left = np.maximum(self.total - (moments**2 / damped).sum(axis=1), 1e-14 * self.total)
        lengths = self.rows / 2 * np.log(left) - np.log(left / self.total) / 2 + np.log(damped / ridges).sum(axis=1) / 2
        shares = np.exp(lengths.min() - lengths)
        length = lengths.min() - log(shares.sum() / 4) + self._link_length + self._prior(chosen)
        slopes = axes @ (shares / shares.sum() @ (moments / damped))
        return self._model(chosen, slopes, float(length)), float(ridges[lengths.argmin(), 0])

    def _prior(self, chosen: list[int]) -> float:
        plain = self.basis.plain
        used = sum(feature < plain for feature in chosen)
        subsets = lgamma(plain + 1) - lgamma(used + 1) - lgamma(plain - used + 1)
        curves = (len(chosen) - used) * (CURVE + log(max(len(self.gram) - plain, 1)))
        return SUBSET_COST * subsets + DROPPING * (used < plain) + curves

    def least_squares(self, chosen: list[int]) -> Regression:
        """Its length is the share of the variance that it leaves."""
        slopes = self._inverse(chosen, RIDGES[0] * self.rows) @ self.moments[chosen]
        return self._model(chosen, slopes, 1 - slopes @ self.moments[chosen] / self.total)

    def _inverse(self, chosen: list[int], ridge: float) -> np.ndarray:
        return np.linalg.inv(self.gram[chosen][:, chosen] + ridge * np.eye(len(chosen)))

    def grown(self, chosen: list[int], ridge: float) -> list[int] | None:
        """With the feature that explains the most."""
        across = self.gram[chosen]
        through = self._inverse(chosen, ridge) @ across
        gains = (self.moments - self.moments[chosen] @ through) ** 2
        gains /= np.maximum(self.gram.diagonal() - np.einsum("ij,ij->j", across, through), 0) + ridge
        gains[chosen] = 0
        return [*chosen, int(gains.argmax())] if gains.max() > 1e-12 * self.total else None

    def pruned(self, chosen: list[int], ridge: float) -> Iterator[list[int]]:
        """Without ever more of the features that explain the least."""
        while len(chosen) > 1:
            inverse = self._inverse(chosen, ridge)
            costs = (inverse @ self.moments[chosen]) ** 2 / inverse.diagonal()
            costs[self.basis.needs[chosen][:, chosen].any(axis=0)] = np.inf
            cheapest = np.argsort(costs)[: 1 + len(chosen) // 16].tolist()
            chosen = [feature for place, feature in enumerate(chosen) if place not in cheapest]
            yield chosen

    def posterior(self) -> list[Regression]:
        """Shrunk models along a path: from all the inputs, up while curves and products pay, and then down."""
        model, ridge = self.shrunk(list(range(self.basis.plain)))
        models, best = [model], model
        while len(model.chosen) < min(len(best.chosen) + 2, self.rows - 3, self.basis.plain + 24):
            if not (chosen := self.grown(model.chosen, ridge)):
                break
            model, ridge = self.shrunk(chosen)
            models.append(model)
            best = min(best, model, key=lambda model: model.length)
        for chosen in self.pruned(model.chosen, ridge):
            if not any(chosen == earlier.chosen for earlier in models):
                models.append(self.shrunk(chosen)[0])
                if models[-1].length > best.length + 15 and len(chosen) < len(best.chosen):
                    break
                best = min(best, models[-1], key=lambda model: model.length)
        return models

    def ladder(self, most: int) -> Iterator[Regression]:
        """Least squares at ever smaller sizes, for a target without noise."""
        chosen, ridge = list(range(self.basis.plain)), RIDGES[0] * self.rows
        while len(chosen) < self.basis.plain + most and (grown := self.grown(chosen, ridge)):
            chosen = grown
        for smaller in (chosen, *self.pruned(chosen, ridge)):
            yield self.least_squares(smaller)


def forms(sample: Sample, *, curves: bool = True) -> list[tuple[Basis, float]]:
    scales = (False, True) if sample.real else (False,)
    bases = [Basis.of(sample, logarithms=logarithms, curves=curves) for logarithms in scales]
    return [(basis, link) for basis in bases for link in LINKS if link == 1 or sample.target.min() > 0]
