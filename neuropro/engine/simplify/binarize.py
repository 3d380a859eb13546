"""Binarization: fix the weights, a few at a time, at round values, while the free ones make up for it."""

from functools import partial

import numpy as np

from neuropro.engine.models.layered import FIXED, FREE, Layered
from neuropro.engine.models.reshaping import shaken
from neuropro.engine.network import Work
from neuropro.engine.simplify.bench import Bench, Cut
from neuropro.language import tr

GRIDS = {"auto": (1, 2, 10), "1": (1,), "0.5": (2,), "0.1": (10,)}  # steps in one unit
ROUNDS = 12


def _ranked(bench: Bench, grid: int) -> list[Cut]:
    """Every free weight to its nearest value; then, for those that are refused, to the value on the other side."""
    model = bench.model
    free = np.flatnonzero(model.state == FREE)
    steps = model.weights[free] * grid
    nearest = np.round(steps)
    other = nearest + np.where(steps > nearest, 1, -1)
    low, high = (limit[free] for limit in model.limits())
    cuts = []
    for values in (nearest / grid + 0.0, other / grid + 0.0):
        allowed = np.flatnonzero((low <= values) & (values <= high))
        cuts += bench.by_cost([Cut((free[k], values[k]), free[k : k + 1], values[k]) for k in allowed.tolist()])
    return cuts


def _stretched(model: Layered, unit: int) -> Layered:
    """With one neuron's weights scaled until the largest is 1. It switches at the same place, only more sharply."""
    of_unit = model.anatomy.target == unit
    return model.with_weights(
        np.where(of_unit, model.weights / (np.abs(model.weights[of_unit]).max() or 1), model.weights)
    )


def _round(bench: Bench, grids: tuple[int, ...], stretch: bool) -> Work:
    model = bench.model
    pinned = np.bincount(model.anatomy.target, model.state == FIXED) > 0
    hidden = np.flatnonzero(model.used & ~pinned)
    for unit in hidden[(hidden > model.sizes[0]) & (hidden < model.anatomy.first[-2])] if stretch else ():
        if not bench.tired and bench.judge.accepts(sharper := _stretched(bench.model, unit)):
            bench.move_to(sharper)
    for grid in grids:
        yield from bench.thin(partial(_ranked, grid=grid))


def _left(model: Layered) -> int:
    return model.size.weights - model.size.binarized


def binarize(bench: Bench) -> Work:
    """Coarse values can leave the last weights with none that works. Then it starts over, in time with finer ones."""
    start, grids = bench.model, GRIDS[bench.options.values]
    best = start
    for number in range(ROUNDS):
        if not _left(best) or (number > 2 and bench.tired):
            break
        bench.exploring = number > 0
        bench.move_to(start)
        if number > 2:
            yield from bench.attempt(shaken(start, bench.random))
        yield from _round(
            bench, grids[min(number % 3, len(grids) - 1) :], stretch=number % 2 == 0 and start.bound is not None
        )
        if _left(bench.model) < _left(best):
            best = bench.model
    bench.exploring = False
    bench.move_to(best)
    if _left(best):
        note = tr("Weights binarized: {count} of {total}. The others must keep their exact values.")
        bench.notes.append(note.format(count=best.size.binarized, total=best.size.weights))
