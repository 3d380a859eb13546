"""The nomogram: rulers, one under another, on a common scale from 0 to 100."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from neuropro.engine.analysis.card import value_text
from neuropro.engine.analysis.nomogram import LONGEST, NOT_ADDITIVE, Nomogram, Scale, nomogram, obstacle
from neuropro.engine.network import Network
from neuropro.errors import UserError
from neuropro.export.svg import brief, clipped
from neuropro.formula import Caption
from neuropro.language import localized, tr
from neuropro.plots import Axis, Colour, Line, Mark, Plot, Text, round_numbers

RISKS = (0.5, 0.1, 0.9, 0.01, 0.99, 0.3, 0.7, 0.05, 0.95, 0.2, 0.8, 0.4, 0.6, 0.02, 0.001)  # the first get room first
LETTER = 1.25  # the width of a character, in points of the top ruler, on a page or a small screen
TICK = 0.1  # of the distance between two rulers
LINES_PER_RULER = 2


class Tick(NamedTuple):
    place: float
    text: str
    side: Literal["above", "below"] = "above"


def _ruler(row: int, ticks: Sequence[Tick], colour: Colour = "text") -> Iterator[Mark]:
    """A tick whose label would run into an earlier one's is left out."""
    kept: list[Tick] = []
    for tick in ticks:
        rivals = (other for other in kept if other.side == tick.side)
        if all(abs(tick.place - other.place) > LETTER * (len(tick.text + other.text) / 2 + 1) for other in rivals):
            kept.append(tick)
    places = [tick.place for tick in ticks]
    yield Line([min(places), max(places)], [row, row], colour=colour, width=1.2)
    for tick in kept:
        end = row + (TICK if tick.side == "below" else -TICK)
        yield Line([tick.place] * 2, [row, end], colour=colour, width=1)
        yield Text(tick.place, end, tick.text, side=tick.side)


def _ticks(scale: Scale, caption: Caption) -> list[Tick]:
    """States take turns above and below the ruler. Numbers go below it where the effect turns back."""
    points = scale.points.tolist()
    if isinstance(scale.labels[0], str):
        together: dict[float, list[str]] = {}
        for place, state in sorted(zip(np.round(points, 6).tolist(), scale.labels, strict=True)):
            together.setdefault(place, []).append(value_text(state, caption))
        return [
            Tick(place, clipped(", ".join(states), 24), "below" if index % 2 else "above")
            for index, (place, states) in enumerate(together.items())
        ]
    steps = np.sign(np.diff(points, prepend=2 * points[0] - points[1]))
    ticks = [
        Tick(place, brief(float(value), 4), "above" if step == steps[0] else "below")
        for place, value, step in zip(points, scale.labels, steps, strict=True)
    ]
    if np.ptp(points) < LETTER * (len(ticks[0].text) + 1):  # a short ruler has room for one number on each side
        return [ticks[0], ticks[-1]._replace(side="below")]
    return [ticks[0], ticks[-1], *ticks[1:-1]]


def _round_amounts(values: np.ndarray) -> list[float]:
    """For a rising ruler. Where it multiplies, as for a product of powers, they go by decades, which get room first."""
    low, middle, high = values[[0, len(values) // 2, -1]].tolist()
    if low <= 0 or high < 10 * low or middle > (low + high) / 3:
        return round_numbers(low, high, 12)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    amounts = (float(f"{digit}e{power}") for digit in (1, 5, 2, 3) for power in powers)
    return [amount for amount in amounts if low <= amount <= high]


def _answer_rulers(network: Network, chart: Nomogram) -> Iterator[tuple[str, list[Tick]]]:
    """One for each measure of the output that only rises, or only falls, with the total."""
    output = network.outputs[0]
    places, measures = np.linspace(0, LONGEST, len(chart.totals)), output.measures(chart.signals)
    for line in output.measure_lines:
        order = slice(None, None, 1 if measures[line, -1] >= measures[line, 0] else -1)
        values = measures[line, order]
        if np.any(np.diff(values) < 0):
            continue
        low, high = values[[0, -1]].tolist()
        if output.measure_range:
            marked = [risk for risk in RISKS if low <= risk <= high]
            marked = marked if len(marked) > 2 else round_numbers(low, high, 5)
            texts = {value: localized(round(100 * value, 6), "g") + "%" for value in marked}
        else:
            texts = {value: brief(value, 6) for value in _round_amounts(values)}
        ticks = [Tick(float(np.interp(value, values, places[order])), text) for value, text in texts.items()]
        if ticks:
            yield output.explained(line)[1], ticks


def nomogram_plot(network: Network, chart: Nomogram | None = None) -> Plot:
    """`chart` is the network's nomogram, from a caller who has it already."""
    if (chart := chart or nomogram(network)) is None:
        raise UserError(obstacle(network) or tr(NOT_ADDITIVE))
    formula, most = network.formula, float(chart.totals[-1])
    inputs = []
    for scale in chart.scales:
        caption = formula.caption(scale.name)
        inputs.append((", ".join(filter(None, [caption.label or scale.name, caption.unit])), _ticks(scale, caption)))
    points = [Tick(value, str(value)) for value in range(0, LONGEST + 1, 10)]
    totals = [Tick(LONGEST * total / most, brief(total, 6)) for total in round_numbers(0, most, 16)]
    top, bottom = (tr("Points"), points), (tr("Total of the points"), totals)
    rulers = [top, *inputs, bottom, *_answer_rulers(network, chart)]
    marks: list[Mark] = []
    for row, (_, ticks) in enumerate(rulers):
        marks += _ruler(row, ticks, "text" if 0 < row <= len(inputs) else "main")
    names = {float(row): name for row, (name, _) in enumerate(rulers)}
    axes = Axis(limits=(-7, LONGEST + 5), hidden=True), Axis(limits=(len(rulers) - 0.6, -0.7), ticks=names)
    about = tr(
        "Find each input's value on its ruler, and read its points straight above, on the top ruler. "
        "Add them up, find the total, and read the answer straight below it."
    )
    return Plot(tr("Nomogram"), *axes, marks, caption=about, lines=LINES_PER_RULER * len(rulers))
