"""A network's answer over the plane of its two inputs, with the rows."""

import numpy as np

from neuropro.engine.analysis.boundary import Plane
from neuropro.engine.data.coding import Code, StateCode
from neuropro.engine.data.split import Role
from neuropro.language import localized, tr
from neuropro.plots import SHAPES, Axis, Mark, Plot, Points, Regions

BANDS = 4  # into which a number's range is cut


def _bands(code: Code, values: np.ndarray) -> tuple[np.ndarray, list[str]]:
    if isinstance(code, StateCode):
        return values.astype(int), list(code.states)
    ends = [localized(code.low + code.range * k / BANDS, "z.4g") for k in range(BANDS + 1)]
    places = np.clip((values - code.low) / code.range * BANDS, 0, BANDS - 1).astype(int)
    return places, [f"{ends[k]} … {ends[k + 1]}" for k in range(BANDS)]


def decision_boundary(code: Code, plane: Plane) -> Plot:
    x, y, values, roles = plane.rows
    (bands, names), held = _bands(code, values), roles == Role.HOLDOUT
    marks: list[Mark] = [Regions(plane.xs, plane.ys, _bands(code, plane.answers)[0])]
    size = 14 if len(x) < 30 else 8
    for band, name in enumerate(names):
        shape = SHAPES[band % len(SHAPES)]  # for those who cannot tell the colours apart
        seen, unseen = (bands == band) & ~held, (bands == band) & held
        marks.append(Points(x[seen], y[seen], shape=shape, size=size, colour=band, label=name))
        marks.append(Points(x[unseen], y[unseen], shape=shape, size=size, colour=band, hollow=True))
    caption = tr("The background is the network's answer, and the marks are the rows.")
    if held.any():
        caption += " " + tr("Hollow marks are hold-out rows.")
    across, up = (Axis(name, (grid[0], grid[-1])) for name, grid in zip(plane.names, (plane.xs, plane.ys), strict=True))
    return Plot(code.name, across, up, marks, caption=caption)
