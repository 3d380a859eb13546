"""A network of two inputs over the whole plane."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.coding import NumberCode
from neuropro.engine.fields import column_name, find_column
from neuropro.engine.network import Network
from neuropro.errors import UserError
from neuropro.language import tr

MARGIN = 0.12  # of each input's range, on either side
MOST_ROWS = 2000
WORK = 2e7  # weights times points


@dataclass(frozen=True, eq=False)
class Plane:
    """Values are numbers or state numbers."""

    names: tuple[str, str]
    xs: np.ndarray
    ys: np.ndarray
    answers: np.ndarray  # by x, then y
    rows: np.ndarray  # lines of x, y, the known value (or, for clusters, the answer) and the row's role


def _axes(network: Network) -> list[NumberCode]:
    codes = list(network.inputs) if len(network.inputs) == 2 else network.used_inputs
    return [code for code in codes if isinstance(code, NumberCode) and len(codes) == 2]


def obstacle(network: Network) -> str:
    return "" if len(_axes(network)) == 2 else tr("This needs a network with exactly two inputs, both numbers.")


def plane(network: Network, frame: pd.DataFrame, output: int = 0) -> Plane:
    if reason := obstacle(network):
        raise UserError(reason)
    axes, code = _axes(network), network.outputs.codes[output]
    side = int(np.clip(np.sqrt(WORK / max(network.model.size.weights, 1)), 60, 360))
    xs, ys = (np.linspace(axis.low - MARGIN * axis.range, axis.high + MARGIN * axis.range, side) for axis in axes)
    grid = pd.DataFrame({axes[0].name: xs.repeat(side), axes[1].name: np.tile(ys, side)})
    frame = frame.iloc[:: 1 + len(frame) // MOST_ROWS]
    known = find_column(frame, code.name) if network.design.outputs else None
    values = code.read(frame[known]) if known else predict(network, frame).values(output)
    rows = np.array(
        [*(axis.read(frame[column_name(frame, axis.name)]) for axis in axes), values, network.split.roles_in(frame)]
    )
    answers = predict(network, grid).values(output).reshape(side, side)
    return Plane((axes[0].name, axes[1].name), xs, ys, answers, rows[:, ~np.isnan(rows).any(axis=0)])
