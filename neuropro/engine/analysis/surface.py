"""The response surface: one output over two inputs, while the others keep the values of a case."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from neuropro.engine.analysis.space import Space, cells
from neuropro.engine.analysis.what_if import Measured, WhatIf
from neuropro.engine.data.coding import Code
from neuropro.engine.outputs import Output
from neuropro.errors import UserError
from neuropro.language import listed, tr

WORK = 2e7  # weights times points
LEAST_SIDE, MOST_SIDE = 41, 121


@dataclass(frozen=True, eq=False)
class Surface:
    """Grids run by x, then y. Values of the axes are numbers or state numbers."""

    case: WhatIf
    output: Output
    axes: tuple[Code, Code]
    xs: np.ndarray
    ys: np.ndarray
    line: int  # of the output's measures
    measure: str  # what is drawn, in words
    values: np.ndarray
    remote: np.ndarray  # where there are no data, as a combination or by range
    rows: Measured

    def transposed(self) -> "Surface":
        rows = replace(self.rows, inputs=self.rows.inputs[::-1])
        grids = {"xs": self.ys, "ys": self.xs, "values": self.values.T, "remote": self.remote.T}
        return replace(self, axes=(self.axes[1], self.axes[0]), rows=rows, **grids)  # type: ignore[arg-type]

    def table(self) -> pd.DataFrame:
        """A row for each point of the grid."""
        grid = _grid(self.axes, self.xs, self.ys)
        columns = {code.name: cells(code, grid[code.name]) for code in self.axes}
        return pd.DataFrame(columns | {self.measure: self.values.ravel()})


def _grid(axes: tuple[Code, Code], xs: np.ndarray, ys: np.ndarray) -> dict[str, np.ndarray]:
    return {axes[0].name: xs.repeat(len(ys)), axes[1].name: np.tile(ys, len(xs))}


def obstacle(space: Space) -> str:
    return "" if len(space.asked) > 1 else tr("This needs a network with at least two inputs.")


def strongest_pair(case: WhatIf, output: int) -> list[str]:
    """The two inputs that move the output most, numbers before states."""
    swings = {code.name: case.curve(output, code).swing(case.explained(output)[0]) for code in case.space.asked}
    ranked = sorted(case.space.asked, key=lambda code: (code.qualitative, -swings[code.name]))
    return [code.name for code in ranked[:2]]


def surface(case: WhatIf, output: int, x: str | None = None, y: str | None = None) -> Surface:
    """For a class, it shows the measure of the state that is predicted. An axis that is not given is chosen."""
    space, network = case.space, case.network
    if reason := obstacle(space):
        raise UserError(reason)
    if not (x and y):
        given = [space.code(name).name for name in (x, y) if name]
        free = [name for name in strongest_pair(case, output) if name not in given]
        x, y = x or free.pop(0), y or free.pop(0)
    axes = space.code(x), space.code(y)
    if unasked := [code.name for code in axes if code not in space.asked]:
        message = tr(
            "“{name}” cannot be an axis. Choose among the fields that the answer is worked out from: {fields}."
        )
        raise UserError(message.format(name=unasked[0], fields=listed(code.name for code in space.asked)))
    if axes[0] is axes[1]:
        raise UserError(tr("Choose two different inputs."))
    side = int(np.clip(np.sqrt(WORK / max(network.model.size.weights, 1)), LEAST_SIDE, MOST_SIDE))
    xs, ys = (case.along(code, side) for code in axes)
    grid, shape = _grid(axes, xs, ys), (len(xs), len(ys))
    line, measure = case.explained(output)
    cases = case.varied(grid)
    values, remote = case.measures(output, grid)[line], space.far(cases) | space.outside(cases)
    rows = case.measured(output, *axes)
    return Surface(
        case, network.outputs[output], axes, xs, ys, line, measure, values.reshape(shape), remote.reshape(shape), rows
    )
