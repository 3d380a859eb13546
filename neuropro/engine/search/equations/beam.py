"""The search for a law: a beam of equations, each grown by a part, refitted, binarized and judged by its length."""

from collections.abc import Iterable, Iterator
from math import inf

import numpy as np

from neuropro.engine.search.equations.algebra import simplest
from neuropro.engine.search.equations.fitting import Fitter, Scored
from neuropro.engine.search.equations.library import Library
from neuropro.engine.search.equations.moves import Screen, reductions
from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.screening import Move
from neuropro.engine.search.equations.starts import linked_sums, power_law, textbook_curves
from neuropro.engine.search.equations.terms import (
    NUDGE,
    POWERS,
    Sum,
    Term,
    count_free,
    loosened,
    outline,
    walk,
)
from neuropro.engine.training.noise import likeliest_noise

WORTHS = (1.0, 0.3, 0.1)  # of the fit beside the cost, in choosing each of a round's parents
FITTED, SETTLED = 16, 6  # of an equation's moves
MOST_TERMS = 8  # of a sum that the search starts from
POOL = 60  # the equations that outlive a round
PATIENCE = 2  # rounds without a better leader
# In nats: the promise below which a move is not fitted; and the cost, the best promise and the gain from freeing all
# its powers, below which a law needs no further search.
HOPELESS, SHORT, DOUBT, SLACK = -6.0, 26.0, 3.0, 15.0
# The fits that a search may take, by the share of the variance that is still unexplained. Where that is large, no
# short equation will explain the rest, and the rows could not tell one that did from its rivals.
EFFORTS = {0.003: 4000, 0.1: 1200, 0.4: 300, inf: 0}
FITS_PER_ROW = 25
# Shares of the variance. Where the textbook's forms leave more than the first, or the leader more than the second, a
# leader that leaves LAGGING times as much as they do is no short law.
EXACT_ROWS, ROUGH, LAGGING = 0.003, 0.015, 1.2
# On so many rows, a rough leader is worth growing only if it leaves no more than this share of what those forms do, or
# is short and keeps up with them.
PLENTY, AHEAD = 100, 0.6


class Beam:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.fitter = sample, Fitter(sample)
        self.library = Library(sample)
        self.screen = Screen(self.fitter, self.library)
        self.pool: dict[frozenset, Scored] = {}
        self.grown: set[frozenset] = set()
        self.proven = False  # that the leader leaves only noise
        self.reworked: set[frozenset] = set()
        self.polished: set[frozenset] = set()

    @property
    def ranking(self) -> list[Scored]:
        return sorted(self.pool.values(), key=lambda scored: scored.length)

    def admit(self, scored: Scored | None) -> None:
        if scored and scored.length < inf:
            key = outline(scored.terms)
            if key not in self.pool or scored.length < self.pool[key].length:
                self.pool[key] = scored

    def settle(self, terms: Sum) -> None:
        """Admit the equation as it is, and as it becomes when all its powers may move."""
        scored = self.fitter.settle(terms)
        self.admit(scored)
        if scored and (key := outline(scored.terms)) not in self.polished:
            self.polished.add(key)
            self.admit(self.fitter.settle(self.fitter.loosen(scored.terms)))

    def learn_noise(self) -> None:
        """Take the model of noise under which the leader's residuals are likeliest, and judge the pool by it."""
        fitter, sample, ranking = self.fitter, self.sample, self.ranking
        answers = fitter.answers(ranking[0].terms)
        before = fitter.weights
        fitter.set_noise(likeliest_noise(answers, sample.weights * (sample.target - answers)))
        changed = np.std(np.log(fitter.weights / before)) > 0.05
        fitter.set_precision(float(np.sum((fitter.weights * (sample.target - answers)) ** 2)))
        self.pool = {}
        for scored in ranking[:POOL]:
            self.admit(fitter.score(fitter.fit(scored.terms)[1] if changed else scored.terms))
        if not self.pool:
            self.pool = {outline(scored.terms): scored for scored in ranking}

    def grow(self, terms: Sum) -> None:
        self._try(list(self.screen.moves(self.fitter.loosen(terms), shaped=True)), FITTED, SETTLED)
        self._try(list(self.screen.moves(loosened(terms), shaped=False)), FITTED // 4, SETTLED // 3)

    def _try(self, moves: list[Move], fitted: int, settled: int) -> None:
        """Fit the most promising moves, and settle the best of those."""
        hopeful = sorted((move for move in moves if move.promise > HOPELESS), key=lambda move: -move.promise)
        self._settle_best((move.terms for move in hopeful[:fitted]), settled)

    def _settle_best(self, equations: Iterable[Sum], count: int) -> None:
        fitter = self.fitter
        fits = [fit for terms in equations if (fit := fitter.fit(terms, 20))[0] < inf]
        # Half the price, since binarizing will bring it down.
        fits.sort(key=lambda fit: fitter.misfit(fit[0], 0) + fitter.prices.of(fit[1]) / 2)
        for _, terms in fits[:count]:
            self.settle(terms)

    def _is_done(self) -> bool:
        """Whether the leader is a short law with common powers, whose residuals hold nothing more."""
        fitter, leader = self.fitter, self.ranking[0]
        powers = (factor.power for _, term in walk(leader.terms) for factor in term.factors)
        if not self._is_short or any(POWERS.get(power, inf) > POWERS[-3] for power in powers):
            return False
        loose = fitter.loosen(leader.terms)
        if fitter.misfit(fitter.fit(loose)[0], 0) < fitter.misfit(leader.loss, 0) - SLACK:
            return False
        return all(move.promise < DOUBT for move in self.screen.moves(loose, shaped=True))

    def _parents(self) -> list[Sum]:
        """The best not yet grown: by length, and then with the fit counting ever less, which favours the short."""
        parents, ranking = [], self.ranking
        costs = [self.fitter.prices.of(scored.terms) for scored in ranking]
        for worth in WORTHS:
            for place in np.argsort(
                [cost + worth * (scored.length - cost) for scored, cost in zip(ranking, costs, strict=True)]
            ):
                terms = ranking[place].terms
                if (key := outline(terms, powers=not place)) not in self.grown:
                    self.grown |= {key, outline(terms, powers=False)}
                    parents.append(terms)
                    break
        return parents

    def _rework(self, leader: Sum, law: Term) -> None:
        """Try the leader without each of its parts, under other links, and with other shapes of the same arguments."""
        fitter = self.fitter
        if outline(leader) in self.reworked:
            return
        self.reworked.add(outline(leader))
        smaller = (loosened(simplest(terms, fitter.prices), self.sample.real) for terms in reductions(leader))
        self._settle_best(smaller, SETTLED)
        self._settle_best((fitter.loosen(simplest(terms, fitter.prices)) for terms in self.screen.relinked(leader)), 3)
        if self.screen.bends.take_hints(leader):
            self.grow(fitter.fit(fitter.loosen((law,)))[1])

    @property
    def _unexplained(self) -> float:
        """The share of the variance that the leader leaves."""
        target = self.sample.target
        return float(np.mean((target - self.fitter.answers(self.ranking[0].terms)) ** 2) / (target.var() or 1))

    @property
    def _is_short(self) -> bool:
        return self.fitter.prices.of(self.ranking[0].terms) <= SHORT

    def _may_go_on(self, rival: float) -> bool:
        effort = next(fits for share, fits in EFFORTS.items() if min(rival, self._unexplained) <= share)
        return self.fitter.fits < min(effort, FITS_PER_ROW * self.sample.rows)

    def _lags(self, rival: float) -> bool:
        unexplained = self._unexplained
        return (rival > EXACT_ROWS or unexplained > ROUGH) and unexplained > LAGGING * rival

    def _is_promising(self, rival: float) -> bool:
        if self.sample.rows < PLENTY or rival <= EXACT_ROWS or self._unexplained < max(ROUGH, AHEAD * rival):
            return True
        return self._is_short and not self._lags(rival)

    def _settle_sums(self, sums: list[Sum]) -> None:
        """Of ever longer sums, the best and a short one."""
        if scores := [scored for terms in sums if (scored := self.fitter.score(terms))]:
            self._settle_best([min(scores, key=lambda scored: scored.length).terms, scores[:2][-1].terms], 2)

    def search(self, starts: Iterable[Sum], rival: float) -> Iterator[None]:
        """Fill the pool, pausing now and then. `rival` is the share of the variance that the starts leave."""
        fitter, law = self.fitter, power_law(self.fitter)
        self.admit(fitter.score(fitter.fit((Term(float(self.sample.target.mean()) or NUDGE),))[1]))
        self.settle((law,))
        if not self.pool:
            return
        self.learn_noise()
        self.settle((law,))
        self.proven = self._is_done()
        if self.proven:
            return
        self.grow((law,))
        links = linked_sums(fitter, self.library, law, min(MOST_TERMS, self.sample.rows // 5))
        self._settle_sums(next(links, []))
        for curves in textbook_curves(fitter) if self._may_go_on(rival) else ():
            self._settle_best(curves, 1)
        yield
        if not (self._is_short or self._is_promising(rival)):
            return
        if self._may_go_on(rival):
            self.learn_noise()
            self._rework(self.ranking[0].terms, law)
            self.proven = count_free(self.ranking[0].terms) <= 1 and self._is_done()
            if self.proven or not self._is_promising(rival):
                return
            for terms in starts:
                self.settle(simplest(terms, fitter.prices))
            for sums in links:
                self._settle_sums(sums)
        stalls = rounds = 0
        while stalls < PATIENCE and self._may_go_on(rival) and not (rounds and self._lags(rival)):
            rounds += 1
            self.learn_noise()
            before = self.ranking[0]
            self._rework(before.terms, law)
            self.proven = self._is_done()
            if self.proven:
                return
            for terms in self._parents():
                yield
                if self._may_go_on(rival):
                    self.grow(terms)
            stalls = stalls + 1 if self.ranking[0].length > before.length - 1 else 0
            # If a short law has stood a whole round, whatever still looks promising is chance.
            self.proven = bool(stalls) and self._is_short and not self._lags(rival)
            if self.proven:
                return
