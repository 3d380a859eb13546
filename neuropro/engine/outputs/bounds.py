"""The least and the most that a quantity can be, as far as its values and its name tell."""

import re

from neuropro.tables import fold

WHOLES = (1.0, 100.0)  # what a share is a share of
PRESSING = 0.95  # of the whole: values that come so near it, and never pass it, are shares
_SHARE = re.compile(r"%|percent|pct|share|fraction|proportion|probab|процент|дол[яи]|вероятн")
_RELATIVE = re.compile(r"growth|change|increase|return|index|рост|измен|индекс")  # a percentage that may pass 100


def likely_bounds(name: str, low: float, high: float) -> tuple[float | None, float | None]:
    """An amount that was never negative cannot be, and a share cannot exceed its whole."""
    if low < 0 or high <= 0:
        return None, None
    named = _SHARE.search(fold(name)) and not _RELATIVE.search(fold(name))
    whole = next((whole for whole in WHOLES if high <= whole), None)
    if whole and low < high and (named or (high >= PRESSING * whole and low < whole / 2)):
        return 0.0, whole
    return 0.0, None
