"""Whether the reported score holds on cases that are truly new, and how often its 95% interval covers theirs.

`python -m benchmarks.honesty [--runs N] [--train] [WORD]` runs the scenarios whose names hold the word.
"""

import argparse
from functools import partial

import numpy as np

import neuropro
from benchmarks import simulated
from benchmarks.common import header, row

NEW = 10_000  # added to a seed, for the new cases
FIRST_SEED = 100  # the detectors and the intervals were developed on lower ones


def _subjects(seed, count=60, **how):
    return simulated.subjects(seed, count, **how), simulated.subjects(seed + NEW + 500, 600, **how)


def _plain(seed, rows, **how):
    return simulated.plain(seed, rows, **how), simulated.plain(seed + NEW, 5000, **how)


def _series(seed, rows=480, **how):
    """The new cases are the next quarter as many."""
    frame = simulated.series(seed, rows + rows // 4, **how)
    return frame[:rows], frame[rows:]


SCENARIOS = {
    "plain, a number": partial(_plain, rows=200),
    "plain, classes": partial(_plain, rows=200, classes=True),
    "ID, a number": partial(_subjects, name="patient", effect=0.7),
    "ID, a coin toss": partial(_subjects, name="nr", numbered=True, signal=0, noise=0, classes=True),
    "ID, uneven visits": partial(_subjects, count=150, visits=3, name="kohde", even=False, shuffled=True, classes=True),
    "no ID, a number": partial(_subjects, effect=0.7, shuffled=True),
    "no ID, a coin toss": partial(_subjects, signal=0, noise=0, classes=True, shuffled=True),
    "no ID, loose copies": partial(_subjects, jitter=0.3, effect=0.7, shuffled=True),
    "no ID, overlapping": partial(_subjects, jitter=0.45, effect=0.7, shuffled=True),
    "no ID, overlapping, a coin toss": partial(_subjects, jitter=0.45, signal=0, noise=0, classes=True, shuffled=True),
    "ID, 20 subjects": partial(_subjects, count=20, name="patient", effect=0.7),
    "series, dated": partial(_series, input_memory=0.7, memory=0.9, drift=0.5),
    "series, undated": partial(_series, dated=False, input_memory=0.7, memory=0.9, drift=0.5),
    "series, a wandering level": partial(_series, input_memory=0.0, memory=1.0, drift=0.3),
    "series, a faint drift, undated": partial(_series, dated=False, input_memory=0.0, memory=0.98, drift=0.3),
    "series, classes": partial(_series, input_memory=0.7, memory=0.9, drift=0.5, classes=True),
}


def trial(frame, new, train=False):
    """The score as reported by default, that on the new cases, and whether the rows were found to be related."""
    project = neuropro.Project()
    table = project.add_table(neuropro.from_frame(frame))
    study = project.run("create" if train else "find", table=table, design=neuropro.propose(frame, ["y"]).design)
    if train:
        study = project.run("train")
    truth = next(iter(study.test(neuropro.from_frame(new)).outputs[0].statistics.values())).score
    plan = study.network.design.rows
    return study.assessment.grades[0].score, truth.value, plan.last_rows or plan.keeps_subjects_apart


def main(word="", runs=30, train=False):
    header("Table", "Runs", "Found related", "Reported", "On new cases", "Difference", "Its error", "Covered")
    for name, make in SCENARIOS.items():
        if word in name:
            scores, truths, related = zip(
                *(trial(*make(seed), train) for seed in range(FIRST_SEED, FIRST_SEED + runs)), strict=True
            )
            reported = np.array([score.value for score in scores])
            covered = np.mean([score.low <= truth <= score.high for score, truth in zip(scores, truths, strict=True)])
            excess = reported - truths
            figures = (reported.mean(), np.mean(truths), excess.mean(), excess.std() / np.sqrt(runs))
            row(name, runs, sum(related), *(f"{figure:z.3f}" for figure in figures), f"{covered:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="")
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--train", action="store_true", help="classic training in place of Find formula")
    main(**vars(parser.parse_args()))
