"""The course of training and simplification."""

from collections.abc import Iterator, Sequence

import numpy as np

from neuropro.engine.network import Moment, Tally
from neuropro.language import phrase, tr
from neuropro.plots import Axis, Colour, Line, Mark, Plot, Points

MOST_POINTS = 300
DIVERGED = 1e30  # a score beyond this would leave nothing else to see
SIDES: tuple[tuple[str, Colour], ...] = ((phrase("Training rows"), "main"), (phrase("Validation"), "second"))


def _drawn(course: Sequence[Moment]) -> list[Moment]:
    if len(course) > 1 and course[-1].cycles == course[-2].cycles:  # the return to the best weights is no cycle
        course = course[:-1]
    return [*course[: -1 : 1 + len(course) // MOST_POINTS], *course[-1:]]


def _cycles(course: Sequence[Moment]) -> Axis:
    first, last = (course[0].cycles, course[-1].cycles) if course else (0, 100)
    return Axis(tr("Cycle"), (first, max(last, first + 10)))


def _sides(course: Sequence[Moment]) -> Iterator[tuple[list[int], list[Tally], str, Colour]]:
    """For the training rows and any validation rows: the cycles, the tallies, a label and a colour."""
    moments = _drawn(course)
    validated = any(moment.validation.rows for moment in moments)
    for side, (name, colour) in enumerate(SIDES[: 1 + validated]):
        known = [(moment.cycles, (moment.training, moment.validation)[side]) for moment in moments]
        known = [(cycle, tally) for cycle, tally in known if tally.rows]
        yield [cycle for cycle, _ in known], [tally for _, tally in known], tr(name) if validated else "", colour


def mean_score(course: Sequence[Moment]) -> Plot:
    """It has no marks if the score stays 0, as it does while a solved network is simplified."""
    marks: list[Mark] = []
    for cycles, tallies, label, colour in _sides(course):
        scores = np.array([tally.score if 0 < tally.score < DIVERGED else np.nan for tally in tallies])
        if count := np.isfinite(scores).sum():
            marks.append((Line if count > 1 else Points)(cycles, scores, label=label, colour=colour))
    caption = tr("The mean shortfall on the training rows. At 0, every row is solved.")
    return Plot(tr("Mean score"), _cycles(course), Axis(log=True), marks, caption=caption)


def solved_rows(course: Sequence[Moment]) -> Plot:
    marks = [
        Line(cycles, [100 * tally.solved / tally.rows for tally in tallies], label=label, colour=colour)
        for cycles, tallies, label, colour in _sides(course)
    ]
    caption = tr("Training rows that are right within the tolerance or reliability.")
    return Plot(tr("Solved rows, %"), _cycles(course), Axis(limits=(-3, 103)), marks, caption=caption)


def weights_left(course: Sequence[Moment]) -> Plot:
    cycles, weights = [moment.cycles for moment in course], [moment.weights for moment in course]
    return Plot(
        tr("Weights"), _cycles(course), Axis(limits=(0, 1.03 * max(weights, default=1))), [Line(cycles, weights)]
    )
