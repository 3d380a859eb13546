"""Removing inputs. Taking them out one by one ends in a dead end more often than not, so a search follows."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from itertools import product

import numpy as np

from neuropro.engine.adjusting import connected
from neuropro.engine.analysis.significance import influences
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import randomized, without
from neuropro.engine.network import Progress, Work
from neuropro.engine.simplify.bench import QUICK, THOROUGH, TRIAL, Bench, Cut
from neuropro.engine.simplify.surgeon import Surgeon, synapses_from
from neuropro.engine.training.descent import Patience

CLEARLY_LESS = 0.6  # of the validation loss, for an input to be put back
FAINT = 0.2  # of the largest significance


def _synapses(bench: Bench, model: Layered, fields: Iterable[int]) -> np.ndarray:
    return synapses_from(model, 1 + np.flatnonzero(np.isin(bench.network.inputs.owners, list(fields))))


def _ranked(bench: Bench) -> list[Cut]:
    order = np.argsort(influences(bench.model, bench.network.inputs, bench.examples), kind="stable")
    used = bench.fields(bench.model)
    return [Cut(field, _synapses(bench, bench.model, [field])) for field in order.tolist() if field in used]


def _clash_counter(bench: Bench) -> Callable[[frozenset[int]], int]:
    """For a set of fields, at least how many rows no network can solve, because they differ only in their outputs."""
    rows, network = bench.examples.training, bench.network
    mixers = np.random.default_rng(0).integers(1, 2**63, (len(rows.inputs), 1), np.uint64) | np.uint64(1)
    bits = (rows.inputs[:, : rows.size] + 0.0).view(np.uint64)
    hashes = (bits ^ bits >> np.uint64(31)) * mixers
    keys = np.array([hashes[span].sum(axis=0) for span in network.inputs.spans])
    answers = [output.values_of(rows.targets[span, : rows.size]) for output, span in network.outputs.with_spans()]

    def clashes(fields: frozenset[int]) -> int:
        row_keys = keys[sorted(fields)].sum(axis=0)
        order = np.argsort(row_keys)
        starts = np.flatnonzero(np.append(True, row_keys[order][1:] != row_keys[order][:-1]))
        clashing = np.zeros(len(starts), bool)
        for output, values, limit in zip(network.outputs, answers, network.limits, strict=True):
            most, least = np.maximum.reduceat(values[order], starts), np.minimum.reduceat(values[order], starts)
            clashing |= output.differences(most, least, limit) > 0
        return int(clashing.sum())

    return clashes


def _swap(bench: Bench, origin: Surgeon, patience: Patience) -> Generator[Progress, None, bool]:
    """Tabu search among the sets with one input fewer: go on to the nearest miss, and swap one input for another."""
    every, used = bench.fields(origin.model), bench.fields(bench.model)
    clashes, spare = _clash_counter(bench), bench.examples.training.size - bench.judge.standard.solved
    misses: dict[frozenset[int], tuple[int, float]] = {}
    visited, neighbours = set(), [used - {field} for field in sorted(used)]
    while len(used) > 1:
        for fields in [fields for fields in neighbours if fields not in misses]:
            if bench.tired:
                return False
            bench.wasted += TRIAL / 20 + 30 * bench.examples.training.size
            if (count := clashes(fields)) > spare:
                misses[fields] = count, bench.random.random()
                continue
            weights = _synapses(bench, origin.model, every - fields)
            if (yield from bench.attempt(without(origin.shift_biases(weights), weights), patience)):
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


def _put_back(bench: Bench, origin: Layered) -> Generator[Progress, None, bool]:
    """Among many idle inputs, one that acts in a curved way can pass for noise. Among few it shows."""
    removed, trials = bench.fields(origin) - bench.fields(bench.model), []
    for field in sorted(removed):
        if bench.tired:
            break
        start = randomized(without(origin, _synapses(bench, origin, removed - {field})), bench.random)
        model = yield from bench.retrain(
            start, replace(bench.criterion, lasso=bench.criterion.lasso / 3), bench.examples, QUICK
        )
        bench.wasted += TRIAL + bench.spent
        trials.append(model)
    if len(trials) < 5:
        return False
    # The best of many trials always looks good, so it must also stand out from the runners-up.
    best, _, third, *_ = sorted(trials, key=bench.validation_loss)
    bar = CLEARLY_LESS * min(map(bench.validation_loss, (third, bench.model)))
    if bench.validation_loss(best) >= bar or not bench.judge.accepts(best):
        return False
    bench.move_to(best)
    return True


def _insist(bench: Bench) -> Generator[Progress, None, bool]:
    """Inputs that hardly matter are kept more often by bad luck in retraining than by need, so they get more tries."""
    changes = influences(bench.model, bench.network.inputs, bench.examples)
    faint = [field for field in bench.fields(bench.model) if changes[field] < FAINT * changes.max()]
    for _ in range(4 if faint and bench.may_start_afresh else 0):
        start = randomized(without(bench.model, _synapses(bench, bench.model, faint)), bench.random)
        if connected(start, bench.network.outputs):
            criterion = replace(bench.criterion, lasso=bench.criterion.lasso * bench.random.uniform(0.1, 1))
            if bench.judge.accepts(model := (yield from bench.retrain(start, criterion, bench.examples, THOROUGH))):
                bench.move_to(model)
                return True
    return False


def remove_inputs(bench: Bench) -> Work:
    origin = bench.surgeon  # only what this step itself removed may come back
    # Retraining that takes far longer than the training did is learning the rows by heart.
    cycles = (
        min(max(3 * bench.network.record.cycles, 100), THOROUGH.cycles) if bench.judge.counts_rows else THOROUGH.cycles
    )
    patience = replace(THOROUGH, cycles=cycles)
    yield from bench.thin(_ranked, patience)
    if bench.judge.counts_rows:  # among so many sets, some would suit validation rows by luck
        while (yield from _swap(bench, origin, patience)):
            yield from bench.thin(_ranked, patience)
    elif bench.examples.validation.size and bench.model.size != origin.model.size:
        yield from bench.find_penalty()  # fewer inputs may suit another
        while bench.may_start_afresh and (yield from _put_back(bench, origin.model)):
            yield from bench.find_penalty()
        yield from bench.thin(_ranked, patience)
        yield from _insist(bench)
