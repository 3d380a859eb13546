"""Labels, units and the meanings of codes, as files give them."""

from collections.abc import Mapping, Sequence
from typing import Any

from neuropro.formula import Caption
from neuropro.formula.texts import fold
from neuropro.tables.cells import is_gap
from neuropro.tables.shapes import RULE, TYPE_OR_ROLE, UNIT, shape

_LONGEST_UNIT = 12


def captions_from(names: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Caption]:
    """From the rows under the names: the first that holds units, and the first that holds descriptions."""
    units: Sequence[str] = ()
    labels: Sequence[str] = ()
    for row in rows:
        cells = [cell for cell in row if not is_gap(cell) and not RULE.fullmatch(cell)]
        types = sum(bool(TYPE_OR_ROLE.fullmatch(cell)) for cell in cells)
        known_units = sum(bool(UNIT.fullmatch(cell)) for cell in cells)
        if not cells or (2 * types > len(cells) and types >= known_units and (types > 1 or not known_units)):
            continue
        if 2 * known_units > len(cells) or (known_units and max(map(len, cells)) <= _LONGEST_UNIT):
            units = units or row
        elif len(set(cells)) > 0.8 * len(cells) and all(shape(cell) != "number" and cell[0] != "{" for cell in cells):
            labels = labels or row
    blank = [""] * len(names)
    return [
        Caption("" if fold(label) == fold(name) else " ".join(label.split()), _bare(unit))
        for name, label, unit in zip(names, [*labels, *blank], [*units, *blank], strict=False)
    ]


def caption_options(captions: Mapping[str, Caption]) -> dict[str, Any]:
    """The reading options that give these captions."""
    options = {
        "labels": {name: caption.label for name, caption in captions.items() if caption.label},
        "units": {name: caption.unit for name, caption in captions.items() if caption.unit},
        "codes": {name: dict(caption.codes) for name, caption in captions.items() if caption.codes},
    }
    return {key: option for key, option in options.items() if option}


def _bare(unit: str) -> str:
    if is_gap(unit) or RULE.fullmatch(unit) or unit == "1":
        return ""
    return unit[1:-1].strip() if unit[0] + unit[-1] in ("()", "[]") else unit
