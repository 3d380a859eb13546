"""Ways to grow an equation by one part. Each is screened against the residuals, so that few need a fit."""

from collections.abc import Iterator
from math import pi
from typing import NamedTuple

import numpy as np

from neuropro.engine.search.equations.fitting import Fitter
from neuropro.engine.search.equations.library import Library, Tangent
from neuropro.engine.search.equations.shapes import CHOICES, LINES, ONE, SHAPES, logarithms, multiples
from neuropro.engine.search.equations.terms import (
    NUDGE,
    Factor,
    Path,
    Sum,
    Term,
    bracket,
    call,
    spliced,
    walk,
)

Product = tuple[Factor, ...]
CHOSEN_LINES, CHOSEN_POWERS = np.array([line for line, _ in CHOICES]), np.array([power for _, power in CHOICES])
CHOICE_COSTS = np.array([SHAPES[LINES[line].shape].cost for line in CHOSEN_LINES])
IS_ROUND = np.array([LINES[line].is_round for line in CHOSEN_LINES])
DIRECTIONS = 3  # the products that shapes are tried on, at each term
SCREENED = 30  # of the library, among which they are sought
ODD = 0.03  # from a whole power
STRENGTHS = (0.7, 1.4)
MOST_SHAPES = 12  # that are proposed at each term
WAVE_PRODUCTS, TURNS = 250, np.arange(0.25, 6.1, 0.25)  # the whole turns of a wave, across its argument's range
WAVE = 6.0  # nats


class Move(NamedTuple):
    promise: float  # the nats that it should gain, less its cost
    terms: Sum


class Site(NamedTuple):
    """A sum or a term, and how the weighted answers follow the sum, or the term's logarithm."""

    path: Path
    term: Term | None
    effect: np.ndarray


def _best(scores: np.ndarray, count: int) -> list[int]:
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return top[np.argsort(-scores[top], kind="stable")].tolist()


def _raised(product: Product, power: float) -> Product:
    return tuple(Factor(base, exponent * power, function) for base, exponent, function in product)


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


class Screen:
    """Proposes moves."""

    def __init__(self, fitter: Fitter, library: Library) -> None:
        self.fitter, self.library, self.sample = fitter, library, fitter.sample
        self._tables: dict[Product, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}
        self.hints: list[Product] = []  # arguments that have served in some shape, and may serve better in another
        self._waves: tuple[np.ndarray, np.ndarray, np.ndarray] | None = None

    def _linearized(self, terms: Sum) -> tuple[Tangent, list[Site]] | None:
        sheet, rows = self.fitter.sheet, self.sample.rows
        if not (recording := self.fitter.record(terms)):
            return None
        fit = recording.fit(sheet, 0, 0.0)
        lines = sheet.jacobian[: len(fit.curvature) + 1, :rows]
        if not (fit.loss < np.inf and np.isfinite(fit.curvature).all()):
            return None
        effects = {path: sheet.adjoints[line, :rows].copy() for path, line in recording.sums.items()}
        sites = [Site(path, None, effect) for path, effect in effects.items()]
        for path, term in walk(terms):
            values = term.coefficient * sheet.values[recording.products[path], :rows]
            sites.append(Site(path, term, effects[path[:-1]] * values))
        return Tangent(lines[:-1], lines[-1]), sites

    def moves(self, terms: Sum, shaped: bool) -> Iterator[Move]:
        """From an equation whose free numbers may all make way for the new part."""
        if not (linearized := self._linearized(terms)):
            return
        tangent, sites = linearized
        for site in sites:
            agreement, size = tangent.project(self.library.values, self.library.squares, site.effect)
            promises = tangent.gains(agreement**2 / size) - self.library.costs
            best = _best(promises, SCREENED)
            for index in best[:2]:
                new = self.library.term(index, agreement[index] / size[index])
                yield from self._linear_moves(terms, site, new, promises[index])
            yield from self._state_moves(terms, site, tangent)
            if site.term and shaped:
                yield from self._shape_moves(terms, site, tangent, self._arguments(site.term, best))
            if shaped and len(site.path) <= 1:
                yield from self._wave_moves(terms, site, tangent)

    def relinked(self, terms: Sum) -> Iterator[Sum]:
        """With another power or function around the whole, or a sum that multiplies it; to first order the same."""
        if len(terms) > 1:
            terms = (Term(1.0, (bracket(*terms),)),)
        coefficient, factors = terms[0]
        for place, (base, power, function) in enumerate(factors):
            if isinstance(base, int) or function not in ("", "exp"):
                continue
            values = self.fitter.answers(base)
            middle = float(np.median(values))
            if not function and values.min() * values.max() <= 0:
                continue
            level, growth = (np.exp(middle), 1.0) if function else (middle**power, power / middle)
            rest = Term(coefficient * float(level), factors[:place] + factors[place + 1 :])
            change = (Term(-growth * middle), *(term.times(by=growth) for term in base))  # of the factor's logarithm
            for link in (1.0, 0.5, -1.0, -0.5, 2.0):
                if function or link != power:
                    yield (rest.times(bracket(ONE, *(term.times(by=1 / link) for term in change), power=link)),)
            if not function:
                yield (rest.times(call("exp", *change)),)

    def _linear_moves(self, terms: Sum, site: Site, new: Term, promise: float) -> Iterator[Move]:
        """A new term in a sum; or, at a term, a twin of it, or a factor 1 + new, or exp(new)."""
        path, term, _ = site
        if term is None:
            yield Move(promise, spliced(terms, path, new))
            return
        if new.factors:
            values = self.fitter.answers((Term(1.0, new.factors),))
            grown = self._making_way(site, call("exp", new), new.factors, values)
            yield Move(promise, spliced(terms, path, grown))
        if term.factors:
            yield Move(promise, spliced(terms, path, _with_offset(term, new)))

    def _state_moves(self, terms: Sum, site: Site, tangent: Tangent) -> Iterator[Move]:
        """A constant, or a factor, for every state of a field at once."""
        fields = self.sample.fields
        for field in np.flatnonzero(np.bincount(fields) > 1):
            lines = np.flatnonzero(fields == field)
            columns = self.sample.inputs[lines] * site.effect
            columns -= columns @ tangent.basis.T @ tangent.basis
            slopes = np.linalg.lstsq(columns.T, tangent.residuals, rcond=1e-6)[0]
            promise = float(tangent.gains(slopes @ columns @ tangent.residuals)) - 2 * len(lines)
            new = [Term(slope, (Factor(line),)) for slope, line in zip(slopes.tolist(), lines.tolist(), strict=True)]
            parts = [site.term.times(bracket(ONE, *new))] if site.term else new
            yield Move(promise, spliced(terms, site.path, *parts))

    def _arguments(self, term: Term, best: list[int]) -> list[Product]:
        """What a shape may be a function of: the products that screened best, the term's own, and their powers.

        A shape that is missing leaves odd powers on the inputs of its argument, so those are tried together too.
        """
        positive = self.sample.positive
        screened = [product for product in map(self.library.factors, best) if product]
        plain = [_primitive(product) for product in screened if all(factor.base in positive for factor in product)]
        others = [
            product for product in screened[:DIRECTIONS] if any(factor.base not in positive for factor in product)
        ]
        own = tuple(factor for factor in term.factors if factor.base in positive and abs(factor.power) > ODD)
        odd = tuple(factor for factor in own if abs(factor.power - round(factor.power)) > ODD)
        found = [
            *list(dict.fromkeys(plain))[: DIRECTIONS - 1],
            *others[:1],
            *self.hints,
            _primitive(own),
            _primitive(odd),
        ]
        return [
            _raised(product, power)
            for product in dict.fromkeys(filter(None, found))
            for power in ((1, -1, 2, -2) if all(factor.base in positive for factor in product) else (1,))
        ]

    def _table(self, product: Product) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        if product not in self._tables:
            values = self.fitter.answers((Term(1.0, product),))
            table = logarithms(values)
            self._tables[product] = values, table, table * table
        return self._tables[product]

    def _shape_moves(self, terms: Sum, site: Site, tangent: Tangent, products: list[Product]) -> Iterator[Move]:
        if not products:
            return
        values, tables, squares = zip(*map(self._table, products), strict=True)
        projected = tangent.project(np.concatenate(tables), np.concatenate(squares), site.effect)
        agreement, size = (part.reshape(len(products), -1)[:, CHOSEN_LINES] for part in projected)
        costs = np.array([self.fitter.prices.of_term(Term(1.0, product)) for product in products])
        # The table's steps are coarse, so a shape counts as it would if its strength were a little different.
        strength = np.where(IS_ROUND, 1, np.clip(agreement / size / CHOSEN_POWERS, *STRENGTHS)) * CHOSEN_POWERS
        promises = tangent.gains(strength * (2 * agreement - strength * size)) - CHOICE_COSTS - costs[:, None]
        promises -= self.fitter.prices.number / 2 * ~IS_ROUND
        promises[size < 1e-25 * size.max()] = -np.inf
        seen: set[tuple[int, float, bool]] = set()
        for index in _best(promises.ravel(), 10 * MOST_SHAPES):
            which, choice = divmod(index, len(CHOICES))
            line, power = CHOICES[choice]
            shape, _, is_round = LINES[line]
            if (shape, power, is_round) in seen or len(seen) >= MOST_SHAPES or promises[which, choice] == -np.inf:
                continue
            seen.add((shape, power, is_round))
            argument = Term(float(multiples(values[which])[line]), products[which])
            factor = SHAPES[shape].factor(argument)._replace(power=power)
            grown = self._making_way(site, factor, products[which], values[which])
            yield Move(promises[which, choice], spliced(terms, site.path, grown))

    def _making_way(self, site: Site, factor: Factor, product: Product, values: np.ndarray) -> Term:
        """The term times the factor, and divided by the power law that is closest to the factor."""
        assert site.term
        change, weights = np.log(self.fitter.answers((Term(1.0, (factor,)),))), site.effect**2 + 1e-300
        weights = weights / weights.sum()
        if not all(part.base in self.sample.positive for part in product):
            return site.term.times(factor, by=float(np.exp(-weights @ change)))
        logs = np.log(values)
        deviations = logs - weights @ logs
        slope = float((weights * deviations) @ change / (weights @ deviations**2 + 1e-300))
        powers = {part.base: -slope * part.power for part in product}
        factors = [Factor(base, power + powers.pop(base, 0), function) for base, power, function in site.term.factors]
        factors += [Factor(base, power) for base, power in powers.items()]
        return Term(site.term.coefficient * float(np.exp(weights @ (slope * logs - change))), (*factors, factor))

    def _wave_moves(self, terms: Sum, site: Site, tangent: Tangent) -> Iterator[Move]:
        """The peaks of the periodogram of the residuals, against each plain product."""
        library, rows = self.library, self.sample.rows
        turns = TURNS[rows / 8 >= TURNS]
        if not len(turns):
            return
        if self._waves is None:
            indices = np.flatnonzero(library.plain)[1 : 1 + min(WAVE_PRODUCTS, 2 * rows)]
            rates = 2 * pi * turns / (np.ptp(library.values[indices], axis=1)[:, None] + 1e-6)
            angles = (rates.astype(np.float32)[:, :, None] * library.values[indices, None]).reshape(-1, rows)
            self._waves = indices, rates, np.concatenate([np.cos(angles), np.sin(angles)])
        indices, rates, waves = self._waves
        pull = tangent.residuals * site.effect
        size = np.abs(pull).max() + 1e-300
        peaks = ((waves @ (pull / size).astype(np.float32)).reshape(2, -1) ** 2).sum(axis=0)
        top = np.union1d(_best(peaks, 24), np.arange(min(len(self.sample.inputs) * 2, len(indices)) * len(turns)))
        pairs = waves[np.append(top, top + len(peaks))] * site.effect
        cosines, sines = (pairs - pairs @ tangent.basis.T @ tangent.basis).reshape(2, len(top), rows)
        cc, ss, cs = (np.einsum("ij,ij->i", *pair) for pair in ((cosines,) * 2, (sines,) * 2, (cosines, sines)))
        with_cos, with_sin, determinant = (
            cosines @ tangent.residuals,
            sines @ tangent.residuals,
            cc * ss - cs**2 + 1e-300,
        )
        a, b = (with_cos * ss - with_sin * cs) / determinant, (with_sin * cc - with_cos * cs) / determinant
        promises = tangent.gains(a * with_cos + b * with_sin) - library.costs[indices[top // len(turns)]] - WAVE
        for best in _best(np.nan_to_num(promises, nan=-np.inf), 1):
            angle = library.term(indices[top[best] // len(turns)], rates.flat[top[best]])
            phase = Term(float(-np.arctan2(b[best], a[best])))
            for kind, wave in enumerate(
                [
                    Term(float(a[best]), (call("cos", angle),)),
                    Term(float(b[best]), (call("sin", angle),)),
                    Term(float(np.hypot(a[best], b[best])), (call("cos", angle, phase),)),
                ]
            ):
                grown = _with_offset(site.term, wave) if site.term else wave
                yield Move(promises[best] - 3 * (kind == 2), spliced(terms, site.path, grown))


def _with_offset(term: Term, new: Term) -> Term:
    """term * (1 + new), written so that the 1 is free, and can vanish."""
    offset = Term(1 / (new.coefficient or NUDGE))
    return term.times(bracket(Term(1.0, new.factors), offset), by=new.coefficient or NUDGE)


def reductions(terms: Sum) -> Iterator[Sum]:
    """The equation without one of its terms, or without one factor that is more than an input."""
    for path, term in walk(terms):
        if len(path) > 1 or len(terms) > 1:
            yield spliced(terms, path)
        for place, factor in enumerate(term.factors):
            if not isinstance(factor.base, int):
                yield spliced(terms, path, Term(term.coefficient, term.factors[:place] + term.factors[place + 1 :]))


def arguments_in(terms: Sum, positive: tuple[int, ...]) -> list[Product]:
    """The longest products of inputs that stand inside brackets and functions, with their powers made whole."""
    found = dict[Product, None]()
    for path, term in walk(terms):
        product = tuple(factor for factor in term.factors if factor.base in positive or _is_difference(factor))
        if len(path) > 1 and product:
            found[_primitive(product)] = None
    return sorted(found, key=len, reverse=True)[:2]


def _is_difference(factor: Factor) -> bool:
    base, power, function = factor
    return not (isinstance(base, int) or function) and power in (1, 2) and all(abs(t.coefficient) == 1 for t in base)
