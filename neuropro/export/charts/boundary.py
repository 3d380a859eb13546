"""A network's answer over the plane of its two inputs, with the rows."""

from neuropro.engine.analysis.boundary import Plane
from neuropro.engine.data.split import Role
from neuropro.engine.outputs import Output
from neuropro.language import tr
from neuropro.plots import SHAPES, Axis, Mark, Plot, Points, Regions


def decision_boundary(code: Output, plane: Plane) -> Plot:
    x, y, values, roles = plane.rows
    (bands, names), held = code.bands(values), roles == Role.HOLDOUT
    marks: list[Mark] = [Regions(plane.xs, plane.ys, code.bands(plane.answers)[0])]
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
