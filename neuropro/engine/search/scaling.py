"""Codes for the search. It scales by spread, not by range, so that one penalty suits every field."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Code, Codes, NumberCode, short
from neuropro.engine.data.signals import Lesson, pack, sample
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.network import Network
from neuropro.engine.training.objective import OUTPUT_GAIN

SKEWED = 1.0
SURE = 1.4  # the lead, as a logit, from which a class counts as solved: four to one


def _skew(values: np.ndarray) -> float:
    deviations = (values - values.mean()) / (np.ptp(values) or 1)
    squares = deviations * deviations
    return float(squares @ deviations / len(values) / max(squares.mean() ** 1.5, 1e-300))


def _standard(code: NumberCode, values: np.ndarray, shift: float | None = None, gain: float = 1.0) -> NumberCode:
    scaled = (values - code.centre) / code.spread if shift is None else np.log(values + shift)
    centre, spread = scaled.mean(), scaled.std() or 1.0
    if shift is None:
        centre, spread = code.centre + code.spread * centre, code.spread * spread
    centre = round(float(centre), 1 - int(np.floor(np.log10(spread))))
    return replace(code, centre=centre, spread=short(gain * spread, 2), shift=shift)


def _logarithm(code: NumberCode, values: np.ndarray) -> NumberCode | None:
    """The mildest logarithm that evens out a long upper tail."""
    width = np.quantile(values, 0.9) - code.low if _skew(values) > SKEWED else 0
    if width <= 1e-6 * abs(code.low) or len(np.unique(values)) <= 4:
        return None
    for share in (1, 0.3, 0.1, 0.03):
        shift = round(float(share * width - code.low), 1 - int(np.floor(np.log10(share * width))))
        if _skew(np.log(values + shift)) < SKEWED / 2:
            break
    return _standard(code, values, shift)


def _values(code: NumberCode, frame: pd.DataFrame, lesson: Lesson) -> np.ndarray:
    assert lesson.positions is not None
    values = code.read(frame[code.name])[lesson.positions[:: 1 + len(lesson.positions) // 20_000]]
    return np.where(np.isnan(values), code.fill, values)


def standardized(network: Network, frame: pd.DataFrame, lesson: Lesson) -> Network:
    """With the likelihood objective, a gain on the outputs, and numbers in standard deviations."""

    def output(code: Code) -> Code:
        if isinstance(code, NumberCode):
            return replace(_standard(code, _values(code, frame, lesson), gain=OUTPUT_GAIN), gain=OUTPUT_GAIN**2 / 2)
        return replace(code, gain=OUTPUT_GAIN)

    design = network.design
    design = replace(
        design,
        outputs=tuple(replace(field, reliability=short(SURE / OUTPUT_GAIN)) for field in design.outputs),
        training=replace(design.training, likelihood=True, optimizer="bfgs"),
    )
    inputs = (_standard(c, _values(c, frame, lesson)) if isinstance(c, NumberCode) else c for c in network.inputs)
    return replace(
        network, design=design, inputs=Codes(tuple(inputs)), outputs=Codes(tuple(map(output, network.outputs)))
    )


def unskewed(network: Network, frame: pd.DataFrame, lesson: Lesson) -> Network:
    """Skewed inputs go in by their logarithm, unless least squares clearly prefers them as they are."""
    codes, rows = list(network.inputs), sample(lesson.training, 4000)
    offers = {
        index: offer
        for index, code in enumerate(codes)
        if isinstance(code, NumberCode) and (offer := _logarithm(code, _values(code, frame, lesson)))
    }
    if not offers:
        return network
    plain = np.array([network.inputs.spans[index].start for index in offers])
    raw = [
        np.maximum(codes[i].decode(rows.inputs[[k], : rows.size]), offers[i].low)
        for i, k in zip(offers, plain, strict=True)
    ]
    signals = np.concatenate(
        [rows.inputs[:, : rows.size], *(o.encode(v) for o, v in zip(offers.values(), raw, strict=True))]
    )
    signals -= signals.mean(axis=1, keepdims=True)
    targets = rows.targets[:, : rows.size].T - rows.targets[:, : rows.size].mean(axis=1)
    inverse = np.linalg.inv(signals @ signals.T + 0.1 * np.eye(len(signals)))
    slopes = inverse @ (signals @ targets)
    noise = np.mean((targets - signals.T @ slopes) ** 2, axis=0) + 1e-12
    worth = (slopes**2 / noise).mean(axis=1) / inverse.diagonal()  # each signal's t statistic, squared
    for (index, offer), as_it_is, logged in zip(offers.items(), worth[plain], worth[len(rows.inputs) :], strict=True):
        if as_it_is < logged + 6:
            codes[index] = offer
    return replace(network, inputs=Codes(tuple(codes)))


@dataclass(frozen=True)
class Stretch:
    """The logarithm of a skewed output's signal. Prices and amounts are often products of their causes, not sums."""

    shift: float
    centre: float
    spread: float
    top: float

    @classmethod
    def suited_to(cls, outputs: Codes, rows: Rows) -> "Stretch | None":
        code, signal = outputs.codes[0], rows.targets[0, : rows.size]
        if len(outputs) > 1 or not isinstance(code, NumberCode) or _skew(signal) < SKEWED / 2:
            return None
        shift = np.clip(code.low / code.spread, 0.1 * signal.std(), 3 * signal.std()) - signal.min()
        logarithms = np.log(signal + shift)
        return cls(shift, logarithms.mean(), OUTPUT_GAIN * logarithms.std(), logarithms.max())

    def apply(self, rows: Rows) -> Rows:
        return rows._replace(
            targets=pack((np.log(rows.targets[:, : rows.size] + self.shift) - self.centre) / self.spread)
        )

    def undo(self, signals: np.ndarray) -> np.ndarray:
        return np.exp(np.minimum(self.centre + self.spread * signals, self.top)) - self.shift
