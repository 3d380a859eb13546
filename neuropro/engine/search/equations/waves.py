"""Periodic terms, found as peaks in the periodogram of the residuals against each plain product."""

from collections.abc import Iterator
from functools import cached_property
from math import pi

import numpy as np

from neuropro.engine.search.equations.library import Library
from neuropro.engine.search.equations.screening import Move, Site, Tangent, best_of, with_offset
from neuropro.engine.search.equations.terms import Sum, Term, call, spliced

MOST_PRODUCTS = 250
TURNS = np.arange(0.25, 6.1, 0.25)  # of a wave, across its argument's range
ROWS_PER_TURN = 8
# The highest peaks are judged exactly; and so is every wave of the simplest products, because a slow wave looks so
# like what an equation can already do that its peak is low.
PEAKS, SIMPLEST = 24, 12
WAVE, PHASE = 6.0, 3.0  # nats


class Waves:
    def __init__(self, library: Library, rows: int) -> None:
        self.library, self.turns = library, TURNS[rows >= TURNS * ROWS_PER_TURN]
        self.products = np.flatnonzero(library.plain)[1 : 1 + min(MOST_PRODUCTS, 2 * rows)]
        self.rates = 2 * pi * self.turns / (np.ptp(library.values[self.products], axis=1)[:, None] + 1e-6)

    @cached_property
    def _table(self) -> np.ndarray:
        """The cosines, and then the sines, of each product at each rate."""
        values = self.library.values[self.products, None]
        angles = (self.rates.astype(np.float32)[:, :, None] * values).reshape(-1, values.shape[-1])
        return np.array([np.cos(angles), np.sin(angles)])

    def moves(self, terms: Sum, site: Site, tangent: Tangent) -> Iterator[Move]:
        """The best wave as a cosine, as a sine, and with a phase."""
        if not self.rates.size:
            return
        pull = tangent.residuals * site.effect
        peaks = np.hypot(*self._table @ (pull / (np.abs(pull).max() + 1e-300)).astype(np.float32))
        top = np.union1d(best_of(peaks, PEAKS), np.arange(self.rates[:SIMPLEST].size))
        waves = self._table[:, top] * site.effect
        waves -= waves @ tangent.basis.T @ tangent.basis
        (cos_cos, cos_sin), (_, sin_sin) = np.einsum("aij,bij->abi", waves, waves)
        with_cos, with_sin = waves @ tangent.residuals
        determinant = cos_cos * sin_sin - cos_sin**2 + 1e-300
        of_cos = (with_cos * sin_sin - with_sin * cos_sin) / determinant
        of_sin = (with_sin * cos_cos - with_cos * cos_sin) / determinant
        products = self.products[top // len(self.turns)]
        promises = tangent.gains(of_cos * with_cos + of_sin * with_sin) - self.library.costs[products] - WAVE
        best = int(np.nan_to_num(promises, nan=-np.inf).argmax())
        angle, a, b = self.library.term(products[best], self.rates.flat[top[best]]), of_cos[best], of_sin[best]
        for cost, wave in (
            (0.0, Term(float(a), (call("cos", angle),))),
            (0.0, Term(float(b), (call("sin", angle),))),
            (PHASE, Term(float(np.hypot(a, b)), (call("cos", angle, Term(float(-np.arctan2(b, a)))),))),
        ):
            grown = with_offset(site.term, wave) if site.term else wave
            yield Move(promises[best] - cost, spliced(terms, site.path, grown))
