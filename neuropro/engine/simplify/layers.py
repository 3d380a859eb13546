"""Dropping needless layers: a smaller, shallower network is trained afresh on the inputs that are left."""

from neuropro.engine.models.reshaping import fresh
from neuropro.engine.network import Work
from neuropro.engine.simplify.bench import THOROUGH, Bench

SHAPES = ((1,), (2,), (3,), (4,), (6,), (4, 2), (9,), (7, 4), (14,), (20,), (12, 8))


def start_smaller(bench: Bench) -> Work:
    """Each round tries the shapes from the smallest up, with new random weights, until one passes."""
    for _ in range(6):
        for hidden in SHAPES:
            candidate, present = fresh(bench.model, hidden, bench.random), bench.model
            smaller = candidate.size.neurons < present.size.neurons and candidate.size.weights < present.size.weights
            if (
                smaller
                and len(candidate.sizes) <= len(present.sizes)
                and (yield from bench.attempt(candidate, THOROUGH))
            ):
                break
        if bench.tired:
            break
