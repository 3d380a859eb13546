"""Codes for the search. It scales by spread, not by range, so that one penalty suits every field."""

from dataclasses import dataclass, replace

import numpy as np

from neuropro.engine.data.coding import Coder, Codes, NumberCode, short
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import Examples, pack, sample
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.network import Network
from neuropro.engine.outputs import Outputs
from neuropro.engine.outputs.output import OUTPUT_GAIN

SKEWED = 1.0  # the skewness from which a logarithm is tried
SHIFTS = (1, 0.3, 0.1, 0.03)  # of the bulk's width, added before the logarithm: from the mildest
PREFERRED = 6  # the lead in t², as in a chi-square test, that a skewed input needs in order to stay as it is
SURVEYED = 20_000  # rows
SURE = 1.4  # the lead, as a logit, from which a class counts as solved: four to one


def _skew(values: np.ndarray) -> float:
    deviations = (values - values.mean()) / (np.ptp(values) or np.inf)
    squares = deviations * deviations
    return float(squares @ deviations / len(values) / max(squares.mean() ** 1.5, 1e-300))


def _logarithm(code: NumberCode, values: np.ndarray) -> NumberCode | None:
    """The mildest logarithm that evens out a long upper tail."""
    width = np.quantile(values, 0.9) - code.low if _skew(values) > SKEWED else 0
    if width <= 1e-6 * abs(code.low) or len(np.unique(values)) <= 4:
        return None
    for share in SHIFTS:
        shift = round(float(share * width - code.low), 1 - int(np.floor(np.log10(share * width))))
        if _skew(np.log(values + shift)) < SKEWED / 2:
            break
    return code.in_deviations(values, shift)


def _values(code: Coder, column: Column | None, examples: Examples) -> np.ndarray:
    """Of the training rows, or a sample of them."""
    assert column is not None and examples.positions is not None
    return code.match(column.take(examples.positions[:: 1 + len(examples.positions) // SURVEYED]))


def _filled(code: NumberCode, column: Column | None, examples: Examples) -> np.ndarray:
    values = _values(code, column, examples)
    return np.where(np.isnan(values), code.fill, values)


def standardized(network: Network, dataset: Dataset, examples: Examples) -> Network:
    """With the likelihood objective, a gain on the outputs, and numbers in standard deviations."""
    design = network.design
    design = replace(
        design,
        outputs=tuple(replace(field, reliability=short(SURE / OUTPUT_GAIN)) for field in design.outputs),
        training=replace(design.training, likelihood=True, optimizer="bfgs"),
    )
    inputs = (
        code.in_deviations(_filled(code, column, examples)) if isinstance(code, NumberCode) else code
        for code, column in zip(network.inputs, dataset.inputs, strict=True)
    )
    outputs = (
        output.standardized(_values(output, column, examples))
        for output, column in zip(network.outputs, dataset.outputs, strict=True)
    )
    if design.training.balance:
        outputs = (output.balanced() for output in outputs)
    return replace(network, design=design, inputs=Codes(tuple(inputs)), outputs=Outputs(tuple(outputs)))


def unskewed(network: Network, dataset: Dataset, examples: Examples) -> Network:
    """Skewed inputs go in by their logarithm, unless least squares clearly prefers them as they are."""
    codes, rows = list(network.inputs), sample(examples.training, 4000)
    offers = {
        index: offer
        for index, code in enumerate(codes)
        if isinstance(code, NumberCode) and (offer := _logarithm(code, _filled(code, dataset.inputs[index], examples)))
    }
    if not offers:
        return network
    plain = np.array([network.inputs.spans[index].start for index in offers])
    raw = [codes[index].decode(rows.inputs[[signal], : rows.size]) for index, signal in zip(offers, plain, strict=True)]
    signals = np.concatenate(
        [
            rows.inputs[:, : rows.size],
            *(offer.encode(values) for offer, values in zip(offers.values(), raw, strict=True)),
        ]
    )
    signals -= signals.mean(axis=1, keepdims=True)
    targets = rows.targets[:, : rows.size].T - rows.targets[:, : rows.size].mean(axis=1)
    inverse = np.linalg.inv(signals @ signals.T + 0.1 * np.eye(len(signals)))
    slopes = inverse @ (signals @ targets)
    noise = np.mean((targets - signals.T @ slopes) ** 2, axis=0) + 1e-12
    worth = (slopes**2 / noise).mean(axis=1) / inverse.diagonal()  # each signal's t statistic, squared
    for (index, offer), as_it_is, logged in zip(offers.items(), worth[plain], worth[len(rows.inputs) :], strict=True):
        if as_it_is < logged + PREFERRED:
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
    def suited_to(cls, outputs: Outputs, rows: Rows) -> "Stretch | None":
        code, signal = outputs.numbers.get(0), rows.targets[0, : rows.size]
        if len(outputs) > 1 or code is None or _skew(signal) < SKEWED / 2:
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
