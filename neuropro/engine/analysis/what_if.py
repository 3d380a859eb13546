"""Questioning a network of any kind about one case: its answer, how each input moves it, and what each contributed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import Prediction, predict, respond
from neuropro.engine.analysis.working import Case
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.network import Network
from neuropro.language import tr

CURVE_POINTS = 101
WORK = 2e8  # weights times cases, for the contributions
MOST_CASES = 4096


def respond_to(network: Network, cases: Mapping[str, np.ndarray]) -> np.ndarray:
    """The output signals for numbers and state numbers, by field. A field that is left out counts as typical."""
    count = len(next(iter(cases.values())))
    values = [cases.get(code.name, np.broadcast_to(np.nan, count)) for code in network.inputs]
    return respond(network, values, count)


def typical(network: Network) -> dict[str, float | str]:
    """The median or the commonest state of each input in use."""
    return {
        code.name: code.fill if isinstance(code, NumberCode) else code.states[code.commonest]
        for code in network.used_inputs
    }


def case_of(network: Network, frame: pd.DataFrame, position: int) -> Case:
    """One row of a table, with states as the network spells them. An unseen state is a gap."""
    case: dict[str, float | str | None] = {}
    for code, values in zip(
        network.inputs, network.inputs.match(network.columns_in(frame.iloc[[position]])), strict=True
    ):
        if values is not None and code.unknown(values)[0]:
            case[code.name] = None
        elif values is not None:
            case[code.name] = float(values[0]) if isinstance(code, NumberCode) else code.states[int(values[0])]
    return case


@dataclass(frozen=True, eq=False)
class Curve:
    """One output as one input runs through its values and the others stay."""

    xs: np.ndarray  # numbers, or state numbers
    ys: np.ndarray  # one line for a number; for a class, one for each state
    at: float  # the case's own x


@dataclass(frozen=True)
class Contributions:
    """Shapley values: they add up to the way from the typical case's measure to this one's."""

    measure: str  # what is measured, in words
    typical: float
    own: float
    shares: dict[str, float]
    exact: bool  # or else averaged over a sample of the orders in which inputs can change


@dataclass(frozen=True, eq=False)
class WhatIf:
    network: Network
    case: Case

    @cached_property
    def _frame(self) -> pd.DataFrame:
        return pd.DataFrame({code.name: [self.case.get(code.name)] for code in self.network.used_inputs})

    @cached_property
    def prediction(self) -> Prediction:
        return predict(self.network, self._frame)

    @cached_property
    def _given(self) -> dict[str, float]:
        """Numbers and state numbers; NaN for a gap or an unseen state."""
        values = ((code, code.read(self._frame[code.name])) for code in self.network.used_inputs)
        return {code.name: np.nan if code.unknown(own)[0] else float(own[0]) for code, own in values}

    def _position(self, code: Code) -> float:
        given = self._given[code.name]
        return code.fill if np.isnan(given) else given

    def answer(self, output: int) -> float | str | None:
        return self.prediction.column(output).iloc[0] if self.prediction.answered[0] else None

    def readout(self, output: int) -> list[tuple[str, str]]:
        """The answer as captions and texts."""
        lines = self.network.outputs[output].readout(self.prediction.signals_of(output), self.network.limits[output])
        return lines if self.prediction.answered[0] else [(caption, "—") for caption, _ in lines]

    def flags(self) -> dict[str, str]:
        """A few words on each input that makes the answer deserve less trust."""
        flags = {}
        for code in self.network.used_inputs:
            value = self._given[code.name]
            if np.isnan(value):
                flags[code.name] = tr("gap") if pd.isna(self.case.get(code.name)) else tr("unseen state")
            elif isinstance(code, NumberCode) and not code.low <= value <= code.high:
                flags[code.name] = tr("outside the training range")
        return flags

    def _measures(self, output: int, changed: Mapping[str, np.ndarray]) -> np.ndarray:
        count, outputs = len(next(iter(changed.values()))), self.network.outputs
        cases = {name: changed.get(name, np.broadcast_to(value, count)) for name, value in self._given.items()}
        return outputs[output].measures(respond_to(self.network, cases)[outputs.spans[output]])

    def curve(self, output: int, code: Code) -> Curve:
        """Over the training range, and on to the case's own value if that lies outside."""
        at = self._position(code)
        if isinstance(code, StateCode):
            xs = np.arange(float(len(code.states)))
        else:
            xs = np.union1d(np.linspace(min(code.low, at), max(code.high, at), CURVE_POINTS), [at])
        return Curve(xs, self._measures(output, {code.name: xs}), at)

    def contributions(self, output: int) -> Contributions:
        """For a class, to the measure of the predicted one."""
        network, code = self.network, self.network.outputs.codes[output]
        unusual = [one for one in network.used_inputs if self._position(one) != one.fill]
        line, measure = code.explained(np.nan_to_num(self.prediction.values(output)[0]))

        def measured(changed: np.ndarray) -> np.ndarray:
            """`changed` has a line for each unusual input: True where it has the case's value."""
            cases = {one.name: np.full(changed.shape[1], one.fill, float) for one in network.used_inputs}
            for one, own in zip(unusual, changed, strict=True):
                cases[one.name][own] = self._position(one)
            return self._measures(output, cases)[line]

        count = len(unusual)
        room = int(np.clip(WORK / max(network.model.size.weights, 1), 2, MOST_CASES))
        if exact := 2**count <= room:
            changed = (np.arange(2**count) >> np.arange(count)[:, None] & 1).astype(bool)
            values, sizes = measured(changed), changed.sum(axis=0)
            chances = np.array([1 / (count * math.comb(count - 1, size)) for size in range(count)])
            shares = [chances[sizes[~own]] @ (values[own] - values[~own]) for own in changed]
        else:
            # Each order comes with its reverse, which cancels most of the sampling error.
            turns = np.random.default_rng(0).random((max(room // (2 * count + 2), 1), count)).argsort(axis=1)
            turns = np.concatenate([turns, count - 1 - turns])
            changed = turns.T[:, :, None] < np.arange(count + 1)
            values = measured(changed.reshape(count, -1))
            steps = np.diff(values.reshape(len(turns), -1), axis=1)
            shares = np.take_along_axis(steps, turns, axis=1).mean(axis=0).tolist()
        named = {one.name: 0.0 for one in network.used_inputs}
        named |= {one.name: float(share) for one, share in zip(unusual, shares, strict=True)}
        return Contributions(measure, float(values[0]), float(values[-1]), named, exact)
