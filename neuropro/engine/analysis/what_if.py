"""Questioning a network of any kind about one case: its answer, how each input moves it, and what each contributed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro.engine.analysis.coverage import Values
from neuropro.engine.analysis.prediction import Prediction, respond
from neuropro.engine.analysis.space import Space
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.network import Network
from neuropro.formula import Case
from neuropro.language import tr

CURVE_POINTS = 101
WORK = 2e8  # weights times cases, for the contributions
MOST_CASES = 4096
MOST_POINTS = 300  # rows beside a curve or on a surface
ALIKE_SHARE = 0.1  # of those rows: the nearest to the case in the inputs that are held still


def respond_to(network: Network, cases: Mapping[str, np.ndarray]) -> np.ndarray:
    """The output signals for numbers and state numbers, by field. A field that is left out counts as typical."""
    count = len(next(iter(cases.values())))
    values = [cases.get(code.name, np.broadcast_to(np.nan, count)) for code in network.inputs]
    return respond(network, values, count)


@dataclass(frozen=True, eq=False)
class Measured:
    """Training rows, to set beside what the network says."""

    inputs: np.ndarray  # a line for each input that changes
    measures: np.ndarray  # the output as it was observed, in the lines of `Output.measures`
    alike: np.ndarray  # which rows are the nearest to the case in the other inputs


@dataclass(frozen=True, eq=False)
class Curve:
    """One output as one input runs through its values and the others stay."""

    xs: np.ndarray  # numbers, or state numbers
    ys: np.ndarray  # one line for a number; for a class, one for each state
    at: float  # the case's own x
    rows: Measured

    def swing(self, line: int) -> float:
        known = self.ys[line][np.isfinite(self.ys[line])]
        return float(np.ptp(known)) if len(known) else 0.0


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
    """`case` holds the fields that the space asks for, by name."""

    space: Space
    case: Case

    @property
    def network(self) -> Network:
        return self.space.network

    @cached_property
    def _given(self) -> dict[str, float]:
        """Numbers and state numbers; NaN for a gap or an unseen state."""
        asked = self.space.asked
        row = self.space.read(pd.DataFrame({code.name: [self.case.get(code.name)] for code in asked}), asked)
        return {code.name: np.nan if code.unknown(row[code.name])[0] else float(row[code.name][0]) for code in asked}

    def varied(self, changed: Values) -> dict[str, np.ndarray]:
        """Completed cases that differ from this one in the `changed` fields."""
        count = max(map(len, changed.values()), default=1)
        return self.space.completed({name: np.full(count, value) for name, value in self._given.items()} | {**changed})

    @cached_property
    def prediction(self) -> Prediction:
        return self.space.predict(self.varied({}))

    @property
    def far(self) -> bool:
        """Whether the case is unlike the rows as a combination, though each input is within its range."""
        return bool(self.space.far(self.varied({}))[0])

    def position(self, code: Code) -> float:
        """Where the case lies along an input. A gap lies at the typical value."""
        given = self._given[code.name]
        return code.fill if np.isnan(given) else given

    def answer(self, output: int) -> float | str | None:
        return self.prediction.column(output).iloc[0] if self.prediction.answered[0] else None

    @property
    def refusal(self) -> str:
        """Why there is no answer; empty if there is one."""
        if cause := self.prediction.cause:
            return tr("The formula is undefined for these values.") + " " + cause
        return "" if self.prediction.answered[0] else tr("There is no answer, for want of inputs.")

    def readout(self, output: int) -> list[tuple[str, str]]:
        """The answer as captions and texts."""
        lines = self.network.outputs[output].readout(self.prediction.signals_of(output), self.network.limits[output])
        return lines if self.prediction.answered[0] else [(caption, "—") for caption, _ in lines]

    def explained(self, output: int) -> tuple[int, str]:
        """The line of the output's measures that explains the answer, and its title."""
        return self.network.outputs[output].explained(np.nan_to_num(self.prediction.values(output)[0]))

    @property
    def is_typical(self) -> bool:
        return all(self._given[code.name] == code.fill for code in self.space.asked)

    def flags(self) -> dict[str, str]:
        """A few words on each field that makes the answer deserve less trust. A computed one marks its sources."""
        flags, values = dict[str, str](), self.varied({})
        for code in (*self.space.asked, *(code for code in self.network.used_inputs if code.name not in self._given)):
            value = values[code.name]
            if code.unknown(value)[0]:
                unseen = code.qualitative and not pd.isna(self.case.get(code.name))
                flag = tr("unseen state") if unseen else tr("gap")
            elif isinstance(code, NumberCode) and not code.low <= value[0] <= code.high:
                flag = tr("outside the training range")
            else:
                continue
            for source in self.space.behind([code.name]):
                flags.setdefault(source.name, flag if source is code else f"{code.name}: {flag}")
        return flags

    def measures(self, output: int, changed: Values) -> np.ndarray:
        outputs = self.network.outputs
        return outputs[output].measures(respond_to(self.network, self.varied(changed))[outputs.spans[output]])

    def along(self, code: Code, count: int) -> np.ndarray:
        """Every state; or even steps over the training range, and on to the case's own value if that lies outside."""
        if isinstance(code, StateCode):
            return np.arange(float(len(code.states)))
        at = self.position(code)
        return np.linspace(min(code.low, at), max(code.high, at), count)

    def curve(self, output: int, code: Code) -> Curve:
        at = self.position(code)
        xs = np.union1d(self.along(code, CURVE_POINTS), [at])
        return Curve(xs, self.measures(output, {code.name: xs}), at, self.measured(output, code))

    @cached_property
    def _differences(self) -> dict[str, np.ndarray]:
        """For each field, how unlike the case each row is, from 0 to about 1."""
        differences = {}
        for code in self.space.asked:
            steps = self.space.rows[code.name][:MOST_POINTS] - self.position(code)
            shares = steps / code.range if isinstance(code, NumberCode) else steps != 0
            differences[code.name] = np.nan_to_num(np.clip(shares, -1, 1) ** 2, nan=1)
        return differences

    def measured(self, output: int, *changing: Code) -> Measured:
        code, rows = self.network.outputs[output], self.space.rows
        values = [rows[field.name][:MOST_POINTS] for field in (*changing, code)]
        known = ~np.any([field.unknown(line) for field, line in zip((*changing, code), values, strict=True)], axis=0)
        held = [line for name, line in self._differences.items() if name not in [field.name for field in changing]]
        distances = sum(held, np.zeros(len(known)))[known]
        alike = distances <= (np.quantile(distances, ALIKE_SHARE) if len(distances) else 0)
        return Measured(np.array(values[:-1])[:, known], code.measures_of(values[-1][known]), alike)

    def contributions(self, output: int) -> Contributions:
        """For a class, to the measure of the predicted one."""
        unusual = [field for field in self.space.asked if self._given[field.name] != field.fill]
        line, measure = self.explained(output)

        def measured(changed: np.ndarray) -> np.ndarray:
            """`changed` has a line for each unusual input: True where it has the case's value."""
            cases = {field.name: np.full(changed.shape[1], field.fill, float) for field in self.space.asked}
            for field, chosen in zip(unusual, changed, strict=True):
                cases[field.name][chosen] = self._given[field.name]
            return self.measures(output, cases)[line]

        count = len(unusual)
        room = int(np.clip(WORK / max(self.network.model.size.weights, 1), 2, MOST_CASES))
        if exact := 2**count <= room:
            changed = (np.arange(2**count) >> np.arange(count)[:, None] & 1).astype(bool)
            values, sizes = measured(changed), changed.sum(axis=0)
            chances = np.array([1 / (count * math.comb(count - 1, size)) for size in range(count)])
            shares = [chances[sizes[~chosen]] @ (values[chosen] - values[~chosen]) for chosen in changed]
        else:
            # Each order comes with its reverse, which cancels most of the sampling error.
            turns = np.random.default_rng(0).random((max(room // (2 * count + 2), 1), count)).argsort(axis=1)
            turns = np.concatenate([turns, count - 1 - turns])
            changed = turns.T[:, :, None] < np.arange(count + 1)
            values = measured(changed.reshape(count, -1))
            steps = np.diff(values.reshape(len(turns), -1), axis=1)
            shares = np.take_along_axis(steps, turns, axis=1).mean(axis=0).tolist()
        named = {field.name: 0.0 for field in self.space.asked}
        named |= {field.name: float(share) for field, share in zip(unusual, shares, strict=True)}
        return Contributions(measure, float(values[0]), float(values[-1]), named, exact)
