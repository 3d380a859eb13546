"""The simple products that may join an equation, with their values, so that thousands are screened in one stroke."""

from itertools import combinations
from math import log, pi

import numpy as np

from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.terms import POWERS, Factor, Term, bracket, call

PRODUCTS_PER_ROW, MOST_PRODUCTS = 20, 4000
MOST_PAIRED = 12  # inputs that may meet in a product
FUNCTION, DIFFERENCE = 3.0, 1.0  # nats, beyond the mention of the inputs


def _atoms(sample: Sample, mention: float, paired: list[int]) -> list[tuple[float, int, Factor, np.ndarray]]:
    """The single factors, each with its cost, the bits of the fields that it uses, and its values."""
    atoms, bits = [], {index: 1 << place for place, index in enumerate(paired)}
    for index, values in enumerate(sample.inputs):
        powers: tuple[float, ...] = (1, 2, 3)
        if index in sample.states:
            powers = (1,)
        elif index in sample.positive:
            powers = (1, -1, 2, -2, 0.5, 3, -3)
        elif index in sample.real:
            powers = (1, 2, 0.5, 3)
        bit, itself = bits.get(index, -1), Term(1.0, (Factor(index),))
        atoms += [(mention + POWERS[power], bit, Factor(index, power), values**power) for power in powers]
        if index in sample.positive:
            atoms.append((mention + FUNCTION / 2, bit, call("log", itself), np.log(values)))
        if _is_angle(values):
            atoms += [
                (mention + FUNCTION, bit, call(name, itself), getattr(np, name)(values)) for name in ("sin", "cos")
            ]
    for first, second in combinations([index for index in paired if index not in sample.states], 2):
        left, right = sample.inputs[first], sample.inputs[second]
        if 0.5 * right.std() < left.std() < 2 * right.std():  # they may be in the same units
            parts = Term(1.0, (Factor(first),)), Term(-1.0, (Factor(second),))
            cost, bit = 1.5 * mention + DIFFERENCE, bits[first] | bits[second]
            atoms += [(cost, bit, bracket(*parts, power=power), (left - right) ** power) for power in (1, 2)]
            if first in sample.positive and second in sample.positive:
                ratio = Term(1.0, (Factor(first), Factor(second, -1.0)))
                atoms.append((cost + FUNCTION / 2, bit, call("log", ratio), np.log(left / right)))
            if _is_angle(left):
                atoms.append((cost + FUNCTION / 2, bit, call("cos", *parts), np.cos(left - right)))
    return atoms


def _is_angle(values: np.ndarray) -> bool:
    """Whether these could be radians."""
    return bool(np.ptp(values) > 0.5 and np.abs(values).max() < 4 * pi and (values % 1).any())


def _cheapest_products(costs: np.ndarray, bits: np.ndarray, count: int) -> np.ndarray:
    """Rows of four atoms that share no field, filled up with the index past the last atom."""
    blank = len(costs)
    level = np.full((blank, 4), blank)
    level[:, 0] = np.arange(blank)
    levels, totals, used = [level], [costs], bits
    for depth in range(1, 4):
        known = np.sort(np.concatenate(totals))
        ceiling = known[count] if len(known) > count else np.inf
        sums = totals[-1][:, None] + costs
        allowed = (level[:, depth - 1, None] < np.arange(blank)) & (used[:, None] & bits == 0) & (sums < ceiling)
        stems, atoms = np.nonzero(allowed)
        kept = np.argsort(sums[stems, atoms], kind="stable")[:count]
        stems, atoms = stems[kept], atoms[kept]
        level, used = level[stems], used[stems] | bits[atoms]
        level[:, depth] = atoms
        levels.append(level)
        totals.append(sums[stems, atoms])
    return np.concatenate(levels)[np.argsort(np.concatenate(totals), kind="stable")[:count]]


class Library:
    """The cheapest products, as many as the rows can choose among. The first is the constant 1."""

    def __init__(self, sample: Sample) -> None:
        paired = list(range(min(len(sample.inputs), MOST_PAIRED)))
        costs, bits, self._factors, values = zip(*_atoms(sample, log(len(sample.inputs) + 1), paired), strict=True)
        count = max(min(PRODUCTS_PER_ROW * sample.rows, MOST_PRODUCTS), len(costs))
        products = _cheapest_products(np.array(costs), np.array(bits), count)
        self._products = np.concatenate([np.full((1, 4), len(costs)), products])
        self.costs = np.append(costs, 0.0)[self._products].sum(axis=1)
        atoms = np.array([*values, np.ones(sample.rows)])
        sizes = np.sqrt(np.mean(atoms**2, axis=1)) + 1e-100
        self.sizes = sizes[self._products].prod(axis=1)  # what the values have been divided by
        atoms = (atoms / sizes[:, None]).astype(np.float32)
        self.values = atoms[self._products[:, 0]]
        for place in range(1, 4):
            longer = np.flatnonzero(self._products[:, place] < len(costs))
            self.values[longer] *= atoms[self._products[longer, place]]
        self.squares = self.values**2
        plain = np.array([isinstance(factor.base, int) and abs(factor.power) == 1 for factor in self._factors] + [True])
        self.plain = plain[self._products].all(axis=1)  # products and ratios of inputs, with no other power

    def factors(self, index: int) -> tuple[Factor, ...]:
        return tuple(self._factors[atom] for atom in self._products[index].tolist() if atom < len(self._factors))

    def term(self, index: int, coefficient: float) -> Term:
        """The term whose values are `coefficient * values[index]`."""
        return Term(float(coefficient / self.sizes[index]), self.factors(index))
