"""Bending a term: multiplying it by a shape of some product, while its own powers make way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from neuropro.engine.search.equations.fitting import Fitter
from neuropro.engine.search.equations.screening import Move, Site, Tangent, best_of
from neuropro.engine.search.equations.shapes import CHOICES, LINES, SHAPES, logarithms, multiples
from neuropro.engine.search.equations.terms import Factor, Sum, Term, spliced, values_of, walk

Product = tuple[Factor, ...]

SCREENED, HINTS = 2, 2  # the arguments that come from the library, and from the leader's own inner parts
MOST_SHAPES = 12  # that are proposed at each term
ODD = 0.03  # from a whole power
LANDING = 0.08  # from whole powers: a shape that leaves its term's powers as near as this has explained them
STRENGTHS = (0.7, 1.4)  # the table's steps are coarse, so a shape counts as it would at the best strength within these

CHOSEN_LINES, CHOSEN_POWERS = np.array([line for line, _ in CHOICES]), np.array([power for _, power in CHOICES])
CHOICE_COSTS = np.array([SHAPES[LINES[line].shape].cost for line in CHOSEN_LINES])
IS_ROUND = np.array([LINES[line].is_round for line in CHOSEN_LINES])


class Table(NamedTuple):
    """The shapes of one product."""

    multiples: np.ndarray
    logarithms: np.ndarray
    squares: np.ndarray
    slopes: np.ndarray  # for each choice, the power of the product that is closest to it; NaN for a signed product


def _primitive(product: Product) -> Product:
    """With its powers in about the same proportion, but small and whole, and the first of an input positive."""
    if not product:
        return ()
    sizes = [abs(factor.power) for factor in product]
    unit = max(min(sizes), max(sizes) / 4)
    if all(isinstance(factor.base, int) for factor in product):
        product = tuple(sorted(product))
        unit *= 1 if product[0].power > 0 else -1
    whole = (factor._replace(power=float(round(factor.power / unit))) for factor in product)
    return tuple(factor for factor in whole if factor.power)


def _is_difference(factor: Factor) -> bool:
    base, power, function = factor
    return not (isinstance(base, int) or function) and power in (1, 2) and all(abs(t.coefficient) == 1 for t in base)


def _powers_in(term: Term, product: Product) -> np.ndarray:
    """The term's power of each of the product's inputs."""
    powers = {factor.base: factor.power for factor in term.factors}
    return np.array([powers.get(factor.base, 0.0) for factor in product])


class Bends:
    def __init__(self, fitter: Fitter) -> None:
        self.fitter, self.real, self.inputs = fitter, fitter.sample.real, fitter.sample.lifted
        self._hints: list[Product] = []
        self._tables: dict[Product, Table] = {}

    def take_hints(self, terms: Sum) -> bool:
        """An argument that has served in one shape may serve better in another. Returns whether any is new."""
        inner = (term.factors for path, term in walk(terms) if len(path) > 1)
        products = (tuple(f for f in factors if f.base in self.real or _is_difference(f)) for factors in inner)
        hints = sorted(dict.fromkeys(map(_primitive, filter(None, products))), key=len, reverse=True)[:HINTS]
        if new := any(hint not in self._hints for hint in hints):
            self._hints = hints
        return new

    def _is_plain(self, product: Product) -> bool:
        return all(factor.base in self.real for factor in product)

    def _arguments(self, term: Term, screened: Sequence[Product]) -> list[Product]:
        """The products that screened best, the hints and the term's own, each to several powers.

        A shape that is missing leaves odd powers on the inputs of its argument, so those are tried together too.
        """
        plain = list(dict.fromkeys(_primitive(product) for product in screened if product and self._is_plain(product)))
        others = [product for product in screened[: SCREENED + 1] if not self._is_plain(product)]
        own = tuple(factor for factor in term.factors if factor.base in self.real and abs(factor.power) > ODD)
        odd = tuple(factor for factor in own if abs(factor.power - round(factor.power)) > ODD)
        found = [*plain[:SCREENED], *others[:1], *self._hints, _primitive(own), _primitive(odd)]
        return [
            tuple(factor._replace(power=factor.power * power) for factor in product)
            for product in dict.fromkeys(filter(None, found))
            for power in ((1, -1, 2, -2) if self._is_plain(product) else (1,))
        ]

    def _table(self, product: Product) -> Table:
        if product not in self._tables:
            values = values_of((Term(1.0, product),), self.inputs)
            table, logs = logarithms(values), np.log(values if self._is_plain(product) else -np.ones(len(values)))
            slopes = (table @ (logs - logs.mean()) / (logs.var() * len(logs)))[CHOSEN_LINES] * CHOSEN_POWERS
            self._tables[product] = Table(multiples(values), table, table * table, slopes)
        return self._tables[product]

    def _lands(self, term: Term, product: Product) -> np.ndarray:
        """For each choice, whether it turns the term's odd powers of the product's inputs into whole ones."""
        before = _powers_in(term, product)
        after = before - np.outer(self._table(product).slopes, [factor.power for factor in product])
        was_odd = np.abs(before - before.round()).max() > ODD
        return (
            was_odd & (np.abs(after - after.round()).max(axis=1) < LANDING) & (np.abs(after - before).max(axis=1) > ODD)
        )

    def moves(self, terms: Sum, site: Site, tangent: Tangent, screened: Sequence[Product]) -> Iterator[Move]:
        assert site.term
        if not (products := self._arguments(site.term, screened)):
            return
        prices, tables = self.fitter.prices, list(map(self._table, products))
        projected = [tangent.project(table.logarithms, table.squares, site.effect) for table in tables]
        agreement, size = np.array(projected).transpose(1, 0, 2)[:, :, CHOSEN_LINES]
        strength = np.where(IS_ROUND, 1, np.clip(agreement / size / CHOSEN_POWERS, *STRENGTHS)) * CHOSEN_POWERS
        landed = np.array([self._lands(site.term, product) for product in products])
        costs = CHOICE_COSTS + np.array([[prices.of_term(Term(1.0, product))] for product in products])
        costs = costs + prices.number * (~IS_ROUND / 2 - landed)
        promises = tangent.gains(strength * (2 * agreement - strength * size)) - costs
        promises[~(size > 1e-25 * size.max())] = -np.inf
        seen = set[tuple[int, float, bool]]()
        for index in best_of(promises.ravel(), 10 * MOST_SHAPES):
            which, choice = divmod(index, len(CHOICES))
            line, power = CHOICES[choice]
            kind = LINES[line].shape, power, LINES[line].is_round
            if kind not in seen and len(seen) < MOST_SHAPES and promises[which, choice] > -np.inf:
                seen.add(kind)
                argument = Term(float(tables[which].multiples[line]), products[which])
                factor = SHAPES[LINES[line].shape].factor(argument)._replace(power=power)
                grown = self.making_way(site, factor, products[which], whole=landed[which, choice])
                yield Move(promises[which, choice], spliced(terms, site.path, grown))

    def making_way(self, site: Site, factor: Factor, product: Product, *, whole: bool = False) -> Term:
        """The term times the factor, and divided by the power of the product that is closest to the factor."""
        assert site.term
        change, weights = np.log(values_of((Term(1.0, (factor,)),), self.inputs)), site.effect**2 + 1e-300
        weights = weights / weights.sum()
        if not self._is_plain(product):
            return site.term.times(factor, by=float(np.exp(-weights @ change)))
        bases, powers = [part.base for part in product], np.array([part.power for part in product])
        logs = np.log(self.inputs[np.array(bases)])
        deviations = powers @ logs - weights @ (powers @ logs)
        slope = (weights * deviations) @ change / (weights @ deviations**2 + 1e-300)
        before = _powers_in(site.term, product)
        after = (before - slope * powers).round() if whole else before - slope * powers
        others = [part for part in site.term.factors if part.base not in bases]
        moved = [Factor(base, power) for base, power in zip(bases, after.tolist(), strict=True) if power]
        scale = float(np.exp(weights @ ((before - after) @ logs - change)))
        return Term(site.term.coefficient * scale, (*others, *moved, factor))
