"""The competitive network: instars vie for a row, and the winner's outstar answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuropro.engine.models import Size
from neuropro.engine.models.maxnet import describe_maxnet, maxnet
from neuropro.formula import Call, Expression, Level, Line, Product, Quotient, Ref, Sum, number, weighted
from neuropro.language import tr

TIE = 1e-9  # sums this close are equal, so that rounding never chooses between them
OUT = 4.0  # takes an instar out of the race: with unit rows and weights, sums lie between -1 and 1
SHORTEST = 1e-100


@dataclass(frozen=True, eq=False)
class Competitive:
    """A row gets one more signal, the constant `lift`. Normalising then shrinks that in step with the row's length,
    so the length is not lost. Without normalising, its weight is a bias. Tied winners share the answer.
    """

    instars: np.ndarray  # a line for each neuron, with the weight of the lift last
    outstars: np.ndarray  # a line for each neuron
    lift: float = 0.0
    normalised: bool = False
    winners: int = 1  # more than one share the answer, each by its lead over the best of the losers
    tree: bool = False  # the winner is marked by a MAXNET

    def __post_init__(self) -> None:
        if (self.instars.ndim, self.outstars.ndim) != (2, 2) or not (
            1 <= self.winners <= len(self.instars) == len(self.outstars)
        ):
            raise ValueError("the instars and outstars do not match")

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.instars.shape[1] - 1, len(self.instars), self.outstars.shape[1]

    @property
    def size(self) -> Size:
        return Size(len(self.instars), self.instars.size - len(self.instars) * (not self.lift) + self.outstars.size)

    @property
    def used_inputs(self) -> np.ndarray:
        return np.ones(self.sizes[0], bool)

    def seen(self, inputs: np.ndarray) -> np.ndarray:
        """The rows as the instars get them, one to a line."""
        rows = np.column_stack([inputs.T, np.full(inputs.shape[1], float(self.lift))])
        if self.normalised:
            rows /= np.maximum(np.sqrt((rows**2).sum(axis=1, keepdims=True)), SHORTEST)
        return np.ascontiguousarray(rows)

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        sums = self.instars @ self.seen(inputs).T
        if self.tree:
            return self.outstars.T @ maxnet(sums)
        best = sums.max(axis=0)
        for _ in range(self.winners * (self.winners > 1)):
            best = (sums - OUT * (sums - best + TIE > 0)).max(axis=0)
        shares = np.maximum(sums - best, 0) if self.winners > 1 else 1.0 * (sums - best + TIE > 0)
        return self.outstars.T @ shares / shares.sum(axis=0)

    def describe(self, inputs: Sequence[Expression]) -> tuple[tuple[Level, ...], tuple[Expression, ...]]:
        sums: list[Expression] = [
            weighted(weights[:-1], inputs, round(weights[-1] * self.lift, 12)) for weights in self.instars
        ]
        levels = []
        if self.normalised:
            square = Sum(tuple((1, Product(signal, signal)) for signal in inputs), self.lift**2)
            length = Call("sqrt", (square,))
            line = Line("length", tr("Length"), length if self.lift else Call("max", (length, number(SHORTEST))))
            levels.append(Level(tr("The length of the row"), (line,)))
            sums = [Quotient(level, Ref(line.key)) for level in sums]
        levels.append(Level.of(tr("How well each neuron matches"), "s1_", tr("Match{number}"), sums))
        matches = levels[-1].refs
        if self.tree:
            levels += describe_maxnet(matches)
            return tuple(levels), tuple(weighted(weights, levels[-1].refs) for weights in self.outstars.T)
        levels += self._contest(matches)
        total = Line("total", tr("Sum"), weighted(np.ones(len(matches)), levels[-1].refs))
        answers = tuple(Quotient(weighted(weights, levels[-1].refs), Ref(total.key)) for weights in self.outstars.T)
        return (*levels, Level(tr("The sum of the shares"), (total,))), answers

    def _contest(self, matches: Sequence[Expression]) -> list[Level]:
        def largest(values: Sequence[Expression]) -> Expression:
            return Call("max", tuple(values)) if len(values) > 1 else values[0]

        def reaches(match: Expression, place: int) -> Expression:
            return Call("step", (Sum(((1, match), (-1, Ref(f"best{place}"))), TIE),))

        places = [largest(matches)]
        for place in range(1, 1 + self.winners * (self.winners > 1)):
            places.append(largest([Sum(((1, match), (-OUT, reaches(match, place)))) for match in matches]))
        best = Level.of(tr("The best matches"), "best", tr("Best{number}"), places)
        shares = [
            Call("max", (Sum(((1, match), (-1, best.refs[-1]))), number(0))) if self.winners > 1 else reaches(match, 1)
            for match in matches
        ]
        return [best, Level.of(tr("Each neuron's share in the answer"), "s2_", tr("Share{number}"), shares)]
