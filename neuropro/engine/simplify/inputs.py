"""Removing inputs. Taking them out one by one ends in a dead end more often than not, so a search follows."""

from collections.abc import Callable, Generator
from itertools import product

import numpy as np

from neuropro.engine.analysis.significance import influences
from neuropro.engine.coding import NumberCode
from neuropro.engine.network import Progress, Work
from neuropro.engine.networks.layered import Layered
from neuropro.engine.simplify.bench import THOROUGH, TRIAL, Bench, Cut
from neuropro.engine.simplify.surgeon import Surgeon, synapses_from


def _synapses(bench: Bench, model: Layered, fields: list[int]) -> np.ndarray:
    return synapses_from(model, 1 + np.flatnonzero(np.isin(bench.network.inputs.owners, fields)))


def _ranked(bench: Bench) -> list[Cut]:
    order = np.argsort(influences(bench.model, bench.network.inputs, bench.lesson), kind="stable")
    used = bench.fields(bench.model)
    return [Cut(field, _synapses(bench, bench.model, [field])) for field in order.tolist() if field in used]


def _clash_counter(bench: Bench) -> Callable[[frozenset[int]], int]:
    """For a set of fields, at least how many rows no network can solve, because they differ only in their outputs."""
    rows, network = bench.lesson.training, bench.network
    mixers = np.random.default_rng(0).integers(1, 2**63, (len(rows.inputs), 1), np.uint64) | np.uint64(1)
    bits = (rows.inputs[:, : rows.size] + 0.0).view(np.uint64)
    hashes = (bits ^ bits >> np.uint64(31)) * mixers
    keys = np.array([hashes[span].sum(axis=0) for span in network.inputs.spans])
    answers = [
        (code.decode(rows.targets[span, : rows.size]), 2.000001 * limit if isinstance(code, NumberCode) else 0.5)
        for code, span, limit in zip(network.outputs, network.outputs.spans, network.limits, strict=True)
    ]

    def clashes(fields: frozenset[int]) -> int:
        own = keys[sorted(fields)].sum(axis=0)
        order = np.argsort(own)
        starts = np.flatnonzero(np.append(True, own[order][1:] != own[order][:-1]))
        spreads = (
            np.maximum.reduceat(v[order], starts) - np.minimum.reduceat(v[order], starts) > gap for v, gap in answers
        )
        return int(np.count_nonzero(sum(spreads)))

    return clashes


def _swap(bench: Bench, origin: Surgeon) -> Generator[Progress, None, bool]:
    """Tabu search among the sets with one input fewer: go on to the nearest miss, and swap one input for another."""
    every, used = bench.fields(origin.model), bench.fields(bench.model)
    clashes, spare = _clash_counter(bench), bench.lesson.training.size - bench.judge.standard.solved
    misses: dict[frozenset[int], tuple[int, float]] = {}
    visited, neighbours = set(), [used - {field} for field in sorted(used)]
    while len(used) > 1:
        for fields in [one for one in neighbours if one not in misses]:
            if bench.tired:
                return False
            bench.wasted += TRIAL / 20 + 30 * bench.lesson.training.size
            if (count := clashes(fields)) > spare:
                misses[fields] = count, bench.random.random()
                continue
            if (yield from bench.attempt(origin.operate(_synapses(bench, origin.model, sorted(every - fields))))):
                return True
            misses[fields] = count, bench.loss
        if not (open_sets := [fields for fields in neighbours if fields not in visited]):
            break
        nearest = min(open_sets, key=misses.__getitem__)
        visited.add(nearest)
        neighbours = [nearest - {old} | {new} for old, new in product(sorted(nearest), sorted(every - nearest))]
        neighbours = [neighbours[index] for index in bench.random.permutation(len(neighbours))]
        bench.wasted += TRIAL / 20
        yield bench.report()
    return False


def remove_inputs(bench: Bench) -> Work:
    origin = bench.surgeon  # only what this step itself removed may come back
    yield from bench.thin(_ranked, THOROUGH)
    if bench.lesson.validation.size and bench.model.size != origin.model.size:
        yield from bench.find_penalty()  # fewer inputs may suit another
        yield from bench.thin(_ranked, THOROUGH)
    # Among so many sets, some would suit the validation rows by luck; solved rows cannot be fooled that way.
    while bench.judge.counts_rows and (yield from _swap(bench, origin)):
        yield from bench.thin(_ranked, THOROUGH)
