"""Recording the course of the work on a network, stage by stage, so that a report can tell it."""

from dataclasses import replace

import numpy as np

from neuropro.engine.network import Moment, Network, Progress, Stage, Work
from neuropro.engine.simplify import STEPS
from neuropro.language import tr

MOST_MOMENTS = 120  # of one run of training, in the project's file
TRAINING = "train"
FULL_SIMPLIFICATION = "all"
RECORDED = (TRAINING, "simplify", "reinitialize", "shake", "grow", "set_weight")  # the operations that change weights


def _stage(name: str, progress: Progress, before: Network, curve: list[Moment]) -> Stage:
    network = progress.network
    dropped = np.flatnonzero(np.greater(before.in_use, network.in_use))
    end = Progress(network).moment
    optimizer = network.design.training.optimizer if name == TRAINING else ""
    return Stage(name, end, network.model.size, len(network.used_inputs), tuple(dropped.tolist()), (*curve,), optimizer)


def recorded(work: Work, operation: str, start: Network) -> Work:
    """The same reports, whose networks hold the course up to that very report.

    Simplification leaves a stage for each step that changed the network, and for its last.
    """
    course, before = start.record.course, start
    steps = {tr(step.title): name for name, step in STEPS.items()}
    last: Progress | None = None
    curve, stride = list[Moment](), 1
    for number, progress in enumerate(work):
        if last and steps.get(last.activity) != steps.get(progress.activity):
            # A change that is already there as a stage begins is the choice of another way that was tried meanwhile.
            for name, end in ((steps.get(last.activity, operation), last), (FULL_SIMPLIFICATION, progress)):
                if end.network.model.size != before.model.size:
                    course, before = (*course, _stage(name, end, before, [])), end.network
        if operation == TRAINING and number % stride == 0:
            curve.append(progress.moment)
            if len(curve) > MOST_MOMENTS:
                curve, stride = curve[::2], 2 * stride
        last, stage = progress, _stage(steps.get(progress.activity, operation), progress, before, curve)
        yield replace(progress, network=progress.network.noting(course=(*course, stage)))


def training_curve(course: tuple[Stage, ...]) -> list[Moment]:
    """From the last time that the weights were new, to the first simplification after that."""
    curve, open_ended = list[Moment](), True
    for stage in course:
        if stage.end.cycles == 0:
            curve, open_ended = [], True
        open_ended = open_ended and stage.name not in STEPS
        curve += stage.curve if open_ended else ()
    return curve
