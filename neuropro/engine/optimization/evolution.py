"""Differential evolution in the unit cube, under constraints. It asks only for values, so any form of model will do.

Mutation is current-to-pbest (Zhang and Sanderson, 2009). A point that breaks the constraints less always wins, but
early on a small breach counts as none (Takahama and Sakai, 2006), which lets the population slide along an equality.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

POPULATION, GENERATIONS = 128, 60  # enough for a few coordinates
NEARLY = (0, 0.25, 0.5)  # breaches, in standard deviations, that are forgiven to equal parts of a first population
ELITE = 0.15  # the share of the population that the others are drawn towards
STRICT_FROM = 0.75  # of the generations; from then on no breach is forgiven
LEAST_ALLOWANCE, TIGHTENING = 0.6, 3  # the first joins islands of feasible points; it falls as this power of time
JUMPS = 0.05  # the chance that a qualitative coordinate is drawn anew, since its states have no order
SETTLED = 1e-4  # of the objective's scale: the search ends when half of the population agrees so closely


class Points(NamedTuple):
    places: np.ndarray  # a line for each
    losses: np.ndarray  # in standard deviations of the objective; less is better
    breaches: np.ndarray  # 0 where every constraint holds

    def take(self, rows: np.ndarray) -> "Points":
        return Points(*(values[rows] for values in self))

    def ranked(self, forgiven: float = 0.0) -> "Points":
        return self.take(np.lexsort((self.losses, np.maximum(self.breaches - forgiven, 0))))

    @staticmethod
    def joined(parts: "list[Points]") -> "Points":
        return Points(*(np.concatenate(values) for values in zip(*parts, strict=True)))


def promising(points: Points) -> Points:
    """A first population: the best points, and the best of those that nearly keep the constraints."""
    order = [np.lexsort((points.losses, np.maximum(points.breaches - forgiven, 0))) for forgiven in NEARLY]
    return points.take(np.resize(pd.unique(np.column_stack(order).ravel())[:POPULATION], POPULATION))


def evolve(
    judge: Callable[[np.ndarray], Points],
    population: Points,
    generations: int,
    unordered: np.ndarray,
    random: np.random.Generator,
) -> Points:
    """Every point that has won a place in the population."""
    (size, width), winners = population.places.shape, [population]
    first_allowance = max(float(np.median(population.breaches)), LEAST_ALLOWANCE)
    for generation in range(generations):
        forgiven = first_allowance * max(1 - generation / (STRICT_FROM * generations), 0) ** TIGHTENING
        population = population.ranked(forgiven)
        places, losses, breaches = population
        if not breaches[: size // 2].any() and losses[size // 2] - losses[0] < SETTLED:
            break
        leaders = places[random.integers(max(int(ELITE * size), 1), size=size)]
        first, second = places[random.integers(size, size=(2, size))]
        mutants = places + random.uniform(0.4, 1, (size, 1)) * (leaders - places + first - second)
        # Some trials change every coordinate, as a slanting ridge needs; others change few, as separate inputs do.
        crossed = random.random((size, width)) < random.choice((0.3, 0.9, 1.0, 1.0), (size, 1))
        places = np.where(crossed, np.clip(mutants, 0, 1), places)
        trials = judge(np.where(unordered & (random.random(places.shape) < JUMPS), random.random(places.shape), places))
        new, old = np.maximum(trials.breaches - forgiven, 0), np.maximum(breaches - forgiven, 0)
        wins = (new < old) | ((new == old) & (trials.losses <= losses))
        winners.append(trials.take(wins | (trials.breaches == 0) & (breaches > 0)))
        population = Points.joined([trials.take(wins), population.take(~wins)])
    return Points.joined(winners)
