"""A points card as it is printed: the conditions with their points, and the answer for each total."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from neuropro.engine.data.coding import NumberCode, short
from neuropro.engine.models.points import Card, Condition
from neuropro.engine.network import Network
from neuropro.engine.outputs.output import Sheet
from neuropro.formula import Caption
from neuropro.language import localized, tr

TYPICAL_DIGITS = 6


@dataclass(frozen=True)
class PrintedCard:
    conditions: Sheet
    totals: Sheet
    note: str  # on values that are not known
    # For each condition, failing and holding: the other conditions that this decides, and whether they hold.
    implied: Mapping[int, tuple[Mapping[int, bool], ...]]

    def text(self) -> str:
        """In columns, for a font of fixed width."""

        def aligned(sheet: Sheet) -> str:
            widths = [max(map(len, column)) for column in zip(*sheet, strict=True)]
            return "\n".join("  " + "   ".join(map(str.ljust, line, widths)).rstrip() for line in sheet)

        return "\n\n".join(filter(None, [aligned(self.conditions), aligned(self.totals), self.note])) + "\n"


def value_text(value: float | str, caption: Caption, digits: int = 12) -> str:
    """A number with its unit, or a state by its meaning."""
    if isinstance(value, str):
        return caption.meaning(value)
    return f"{localized(short(value, digits), '.12g')} {caption.unit}".rstrip()


def _condition_text(network: Network, condition: Condition, caption: Caption) -> str:
    field = network.inputs.owners[condition.signal]
    code = network.inputs[field]
    name = caption.label or code.name
    place = condition.signal - network.inputs.spans[field].start
    if place == code.value_width:
        return f"{name}: {tr('known') if condition.below else tr('not known')}"
    if isinstance(code, NumberCode):
        return f"{name} {'<' if condition.below else '≥'} {value_text(condition.threshold or 0.0, caption)}"
    if code.value_width == 1:
        return f"{name}: {value_text(code.states[0 if condition.below else -1], caption)}"
    state = value_text(code.states[place], caption)
    return tr("{name}: other than {state}").format(name=name, state=state) if condition.below else f"{name}: {state}"


def _implied(card: Card, exclusive: list[slice]) -> dict[int, tuple[Mapping[int, bool], ...]]:
    def decided(places: np.ndarray, ways: np.ndarray) -> dict[int, bool]:
        return {int(place): bool(line.all()) for place, line in zip(places, ways, strict=True) if len(set(line)) == 1}

    return {
        int(place): (decided(places, holds[:, ~line]), decided(places, holds[:, line]))
        for places, holds in card.patterns(exclusive)
        for place, line in zip(places, holds, strict=True)
    }


def printed_card(network: Network) -> PrintedCard | None:
    """None unless the model is a card."""
    if not isinstance(card := network.model, Card):
        return None
    formula, conditions = network.formula, [[tr("Condition"), tr("Points")]]
    for condition, points in zip(card.conditions, card.points, strict=True):
        caption = formula.caption(network.inputs[network.inputs.owners[condition.signal]].name)
        conditions.append([_condition_text(network, condition, caption), str(points)])
    output, limit = network.outputs[0], network.limits[0]
    exclusive = [
        slice(span.start, span.start + code.value_width)
        for code, span in network.inputs.with_spans()
        if code.value_width > 1
    ]
    readouts = {
        total: output.readout(card.signal_at(np.array([total])), limit) for total in card.possible_totals(exclusive)
    }
    header = [tr("Total of the points"), *(caption for caption, _ in next(iter(readouts.values())))]
    totals = [header, *([str(total), *(text for _, text in lines)] for total, lines in readouts.items())]
    typical = [
        f"{caption.label or field.name}: {value_text(field.fill, caption, TYPICAL_DIGITS)}"
        for field, caption in ((field, formula.caption(field.name)) for field in formula.inputs)
        if field.fill is not None
    ]
    note = tr("Where a value is not known, take the typical one. {values}.").format(values="; ".join(typical))
    return PrintedCard(conditions, totals, note if typical else "", _implied(card, exclusive))
