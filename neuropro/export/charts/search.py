"""What Find formula tried."""

from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from neuropro.engine.findings import Point
from neuropro.engine.network import Network
from neuropro.engine.search.forms import FORMS
from neuropro.language import tr
from neuropro.plots import Axis, Colour, ErrorBars, Horizontal, Line, Plot, Points, Shape, ranking, span

MOST_INPUTS = 30
COLOURS: tuple[Colour, ...] = ("main", "other", "bad", "muted")
SHAPES: tuple[Shape, ...] = ("circle", "triangle", "diamond")


def _forms(points: Sequence[Point], sizes: np.ndarray, scores: np.ndarray) -> Iterator[Line | Points]:
    """A line for each form. The linear model stands apart, by name."""
    names = np.array(["linear" if point.landmark == "linear" else point.form for point in points])
    forms = [name for name in FORMS if name in names]
    for name, colour, shape in zip(forms, cycle(COLOURS), cycle(SHAPES)):
        its, title = names == name, tr(FORMS[name].title).lower()
        yield Line(sizes[its], scores[its], width=1.5, colour=colour)
        yield Points(sizes[its], scores[its], size=8, colour=colour, shape=shape, label=title)
    if (its := names == "linear").any():
        yield Points(sizes[its], scores[its], size=9, colour="second", shape="square")


def score_by_size(network: Network | None) -> Plot:
    """Empty axes until the search has found a formula."""
    findings = network.findings if network else None
    held_out = findings and findings.basis == "holdout"
    title = tr("Score on hold-out rows against size") if held_out else tr("Cross-validated score against size")
    if not (network and findings and findings.points):
        return Plot(title, Axis(tr("Weights"), (2, 100), log=True))
    names = {tr(output.score_name) for output in network.outputs}
    name = names.pop() if len(names) == 1 else tr("Score")
    sizes = np.array([max(point.weights, 1) for point in findings.points], float)
    scores, errors = np.nan_to_num([(point.score, point.error) for point in findings.points]).T
    best, chosen = [findings.recommended], [findings.chosen]
    marks = (
        Horizontal(findings.guess, label=tr("guessing")),
        Horizontal(findings.linear, label=tr("linear model"), colour="second"),
        ErrorBars(sizes, scores - errors, scores + errors, colour="faint"),
        Points(sizes, scores, size=1, colour="faint"),  # all of them in order, for whoever picks one
        *_forms(findings.points, sizes, scores),
        Points(sizes[best], scores[best], shape="star", size=17, colour="good", label=tr("recommended")),
        Points(sizes[chosen], scores[chosen], size=19, hollow=True, colour="text", label=tr("chosen")),
    )
    # One hopeless formula must not flatten the rest.
    low, high = span(np.maximum([*(scores - errors), *(scores + errors), findings.guess, findings.linear], -1))
    room = 0.05 * (high - low)  # for the ring
    across = Axis(tr("Weights"), (sizes.min() / 1.25, sizes.max() * 1.25), log=True)
    caption = tr("The score of the best formula of each size. It helped to choose, so it is not the one to report.")
    if findings.basis:
        caption = tr("The score of the best formula of each size, on rows that played no part in finding it.")
    return Plot(title, across, Axis(name, (low - room, high + room)), marks, caption=caption)


def inputs_kept(network: Network | None) -> Plot:
    kept = network.findings.kept if network and network.findings else {}
    shares = dict(sorted(kept.items(), key=lambda item: -item[1])[:MOST_INPUTS])
    return ranking(
        tr("How often each input was kept"),
        shares,
        [f"{share:.0%}" for share in shares.values()],
        Axis(limits=(0, 1), hidden=True),
        tr("The search is repeated on five parts of the rows. Trust inputs that it always keeps."),
    )
