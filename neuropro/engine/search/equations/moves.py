"""Ways to grow an equation by one part. Each is screened against the residuals, so that few need a fit."""

from collections.abc import Iterator

import numpy as np

from neuropro.engine.search.equations.bends import Bends
from neuropro.engine.search.equations.fitting import Fitter
from neuropro.engine.search.equations.library import Library
from neuropro.engine.search.equations.screening import Move, Site, Tangent, best_of, with_offset
from neuropro.engine.search.equations.shapes import ONE
from neuropro.engine.search.equations.terms import Factor, Sum, Term, bracket, call, spliced, walk
from neuropro.engine.search.equations.waves import Waves

SCREENED = 30  # of the library's best products, among which the arguments of shapes are sought
STATE = 2.0  # nats, for each state's number
LINKS = (1.0, 0.5, -1.0, -0.5, 2.0)


class Screen:
    """Proposes moves."""

    def __init__(self, fitter: Fitter, library: Library) -> None:
        self.fitter, self.library, self.sample = fitter, library, fitter.sample
        self.bends, self.waves = Bends(fitter), Waves(library, fitter.sample.rows)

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

    def moves(self, terms: Sum, *, shaped: bool) -> Iterator[Move]:
        """From an equation whose free numbers may all make way for the new part."""
        if not (linearized := self._linearized(terms)):
            return
        tangent, sites = linearized
        for site in sites:
            agreement, size = tangent.project(self.library.values, self.library.squares, site.effect)
            promises = tangent.gains(agreement**2 / size) - self.library.costs
            best = best_of(promises, SCREENED)
            for index in best[:2]:
                new = self.library.term(index, agreement[index] / size[index])
                yield from self._linear_moves(terms, site, new, promises[index])
            yield from self._state_moves(terms, site, tangent)
            if site.term and shaped:
                yield from self.bends.moves(terms, site, tangent, [self.library.factors(index) for index in best])
            if shaped and len(site.path) <= 1:
                yield from self.waves.moves(terms, site, tangent)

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
            for link in LINKS:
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
            grown = self.bends.making_way(site, call("exp", new), new.factors)
            yield Move(promise, spliced(terms, path, grown))
        if term.factors:
            yield Move(promise, spliced(terms, path, with_offset(term, new)))

    def _state_moves(self, terms: Sum, site: Site, tangent: Tangent) -> Iterator[Move]:
        """A constant, or a factor, for every state of a field at once."""
        fields = self.sample.fields
        for field in np.flatnonzero(np.bincount(fields) > 1):
            lines = np.flatnonzero(fields == field)
            columns = self.sample.inputs[lines] * site.effect
            columns -= columns @ tangent.basis.T @ tangent.basis
            slopes = np.linalg.lstsq(columns.T, tangent.residuals, rcond=1e-6)[0]
            promise = float(tangent.gains(slopes @ columns @ tangent.residuals)) - STATE * len(lines)
            new = [Term(slope, (Factor(line),)) for slope, line in zip(slopes.tolist(), lines.tolist(), strict=True)]
            parts = [site.term.times(bracket(ONE, *new))] if site.term else new
            yield Move(promise, spliced(terms, site.path, *parts))


def reductions(terms: Sum) -> Iterator[Sum]:
    """The equation without one of its terms, or without one factor that is more than an input."""
    for path, term in walk(terms):
        if len(path) > 1 or len(terms) > 1:
            yield spliced(terms, path)
        for place, factor in enumerate(term.factors):
            if not isinstance(factor.base, int):
                yield spliced(terms, path, Term(term.coefficient, term.factors[:place] + term.factors[place + 1 :]))
