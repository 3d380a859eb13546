"""Inputs that are the pixels of a picture, as their names tell: r1c1, r1c2, … or row1_col1, …"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Code, NumberCode
from neuropro.engine.network import Network
from neuropro.language import tr

LEAST_SIDE = 3
_PIXEL = re.compile(r"(?:r|row|стр\w*?)[ _]?(\d+)[ _]?(?:c|col|column|ст\w*?|кол\w*?)[ _]?(\d+)", re.IGNORECASE)


def pixel_places(names: Sequence[str]) -> np.ndarray | None:
    """Each field's row and column, from 0; None unless they all are pixels."""
    found = [match for name in names if (match := _PIXEL.fullmatch(name))]
    if not found or len(found) < len(names):
        return None
    places = np.column_stack([np.unique([int(match[k]) for match in found], return_inverse=True)[1] for k in (1, 2)])
    return places if places.max(axis=0).min() + 1 >= LEAST_SIDE else None


def obstacle(network: Network) -> str:
    pixels = pixel_places([code.name for code in network.inputs]) is not None
    return "" if pixels else tr("This needs inputs that are named by row and column: r1c1, r1c2 and so on.")


def _shades(code: Code, values: np.ndarray) -> np.ndarray:
    if not isinstance(code, NumberCode):
        return values / max(len(code.states) - 1, 1)
    if code.low == code.high:  # a pixel that was the same in every training picture
        return np.where(np.isnan(values), np.nan, values > 0)
    return np.clip((values - code.low) / code.range, 0, 1)


def pictures(network: Network, frame: pd.DataFrame) -> np.ndarray:
    """For each row of a table, its picture: from 0 for blank to 1 for ink, and NaN where that is not known."""
    places = pixel_places([code.name for code in network.inputs])
    assert places is not None
    shades = np.full((len(frame), *places.max(axis=0) + 1), np.nan)
    columns = network.inputs.match(network.inputs.columns_in(frame))
    for code, values, (row, column) in zip(network.inputs, columns, places, strict=True):
        if values is not None:
            shades[:, row, column] = _shades(code, values)
    return shades
