"""One layer of neurons, taught by Hebb's, Rosenblatt's or Widrow and Hoff's rule."""

from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import Examples
from neuropro.engine.design import Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.kinds.kind import Kind, epochs_setting, scale_setting
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.settings import Settings, setting
from neuropro.engine.training.epochs import Lap, Rule, Slow, at_once, bursts, by_rule, follow, lines, squared_error
from neuropro.errors import UserError
from neuropro.language import localized, phrase, tr

EDGE = 1e-9  # a row this close to the boundary is wrong, since rounding could put it on either side
_RATE_TIP = phrase("If it is left empty, a rate is chosen that suits the size of the inputs.")


@dataclass(frozen=True)
class SingleLayer(Settings):
    output: str = setting(
        "auto",
        phrase("Output"),
        phrase("Automatic is a bipolar threshold where every output has two classes, and otherwise linear."),
        choices={
            "auto": phrase("Automatic"),
            "sign": phrase("Bipolar threshold, -1 or 1"),
            "step": phrase("Binary threshold, 0 or 1"),
            "linear": phrase("Linear"),
        },
    )
    scale: bool = scale_setting()


@dataclass(frozen=True)
class Perceptron(SingleLayer):
    rate: float | None = setting(None, phrase("Learning rate"), _RATE_TIP, 1e-12, 1000)
    epochs: int = epochs_setting(1000)
    shuffle: bool = setting(True, phrase("Shuffle the rows"), phrase("Otherwise they are taken in the table's order."))


@dataclass(frozen=True)
class Adaline(Perceptron):
    falling: bool = setting(
        False, phrase("Rate 1/k"), phrase("The k-th row is learned at the rate 1/k, once that is the lower one.")
    )


def _recode(design: Design, inputs: Codes, outputs: Outputs) -> tuple[Codes, Outputs]:
    settings = cast(SingleLayer, design.structure)
    if settings.output in ("sign", "step") and (numbers := [output.name for output in outputs.numbers.values()]):
        message = tr("A threshold tells classes, and “{name}” is a number. Choose the linear output.")
        raise UserError(message.format(name=numbers[0]))
    if settings.output == "step":
        outputs = outputs.changed(lambda output: output.within(0, rescale=False))
    return (inputs, outputs) if settings.scale else (inputs.unscaled(), outputs.unscaled())


def _build(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Layered:
    """Thresholds would leave a row unclaimed, or claimed by two classes, where their sums can still choose."""
    name = cast(SingleLayer, design.structure).output
    if name == "auto":
        name = "sign" if len(outputs.classes) == outputs.width else "linear"
    return Layered.blank((inputs.width, outputs.width), [Activation(name)], None)


def _hebb(network: Network, examples: Examples) -> Work:
    model, rows = cast(Layered, network.model), examples.training
    sums = np.column_stack([rows.targets @ rows.inputs.T, rows.targets.sum(axis=1)])
    model = model.with_weights(np.where(model.state == FREE, sums.ravel(), model.weights))
    return follow(network, examples, at_once(model))


class _Layer:
    """The weights while a rule corrects them."""

    def __init__(self, network: Network, rows: Rows, random: np.random.Generator) -> None:
        self.own, self.start = cast(Perceptron, network.design.structure), cast(Layered, network.model)
        self.rows, self.weights = rows, self.start.by_layer(self.start.weights.copy())[0]
        self.order = random.permutation(rows.size) if self.own.shuffle else np.arange(rows.size)
        self.shown, self.step = 0, 0.0
        # No row's error overshoots at this rate. A power of two keeps sums of whole numbers exact.
        self.safe_rate = 2.0 ** -np.ceil(np.log2(1 + np.einsum("ij,ij->j", rows.inputs, rows.inputs).max()))

    @property
    def model(self) -> Layered:
        """Scaled signals need few digits, unless a threshold would notice the rounding."""
        weights, smooth = self.weights.ravel().copy(), self.start.activations[0].name == "linear"
        return self.start.with_weights(weights.round(8) if self.own.scale and smooth else weights)

    @property
    def diverged(self) -> bool:
        return not np.abs(self.weights).max() < 1e100

    def epoch(
        self, targets: np.ndarray, rate: float, jumps: np.ndarray, margins: np.ndarray, falling: bool = False
    ) -> Slow[int]:
        from neuropro.engine.training.row_loops import correct

        wrong, before, free = 0, self.weights.copy(), self.start.by_layer(self.start.state == FREE)[0]
        for span in bursts(self.rows.size, 2 * self.weights.size):
            if span.start:
                yield
            taken = self.order[span]
            rates = np.full(len(taken), float(rate))
            if falling:
                rates = np.minimum(rates, 1 / (self.shown + np.arange(1, len(taken) + 1)))
            given = lines(self.rows.inputs, taken, 1.0), lines(targets, taken)
            wrong += correct(self.weights, free, *given, rates, jumps, margins)
            self.shown += len(taken)
        self.step = 0.0 if self.diverged else float(np.linalg.norm(self.weights - before))
        return wrong


def _rosenblatt(network: Network, rows: Rows, random: np.random.Generator) -> Rule:
    """Of weights that never settle, those with the fewest wrong rows are kept: Gallant's pocket."""
    layer = _Layer(network, rows, random)
    name, owners = layer.start.activations[0].name, network.outputs.owners
    jumps = np.isin(owners, list(network.outputs.classes)) * (1.0 if name == "step" else 2.0)
    margins = [
        output.margin(limit) if name == "linear" else EDGE
        for output, limit in zip(network.outputs, network.limits, strict=True)
    ]
    rate, seen = layer.own.rate or (layer.safe_rate if name == "linear" else 1.0), set()
    for epoch in range(1, layer.own.epochs + 1):
        seen.add(hash(layer.weights.tobytes()))
        wrong = yield from layer.epoch(rows.targets, rate, jumps, np.array(margins)[owners])
        if layer.diverged:
            return "diverged"
        yield Lap(layer.model, epoch, None if wrong else 0.0, layer.step)
        if not wrong:
            return "converged"
        if hash(layer.weights.tobytes()) in seen:
            return "inseparable" if jumps.all() else "stalled"
    return "unseparated" if jumps.all() else "limit"


def _widrow_hoff(network: Network, rows: Rows, random: np.random.Generator) -> Rule:
    """A threshold is at zero, so its sum is taught -1 and 1, whatever the neuron then answers."""
    layer = _Layer(network, rows, random)
    settings, zeros = cast(Adaline, layer.own), np.zeros(len(layer.weights))
    if layer.start.activations[0].name == "step":
        rows = rows._replace(targets=2 * rows.targets - 1)
    adder = Layered.blank(layer.start.sizes, [Activation()], None)
    rate = settings.rate or layer.safe_rate / (1 if settings.falling else 8)
    error = yield from squared_error(adder.with_weights(layer.start.weights), rows)
    for epoch in range(1, settings.epochs + 1):
        yield from layer.epoch(rows.targets, rate, zeros, zeros, settings.falling)
        if layer.diverged:
            return "diverged"
        model, before = layer.model, error
        error = yield from squared_error(adder.with_weights(model.weights), rows)
        note = tr("Mean squared error: {error}.").format(error=localized(error, ".3g"))
        yield Lap(model, epoch, error, layer.step, note)
        if abs(before - error) <= 1e-6 * error or error < 1e-14:
            return "settled"
    return "limit"


_single = partial(Kind, build=_build, recode=_recode, fixed=("output", "scale"))
PERCEPTRON = _single(
    phrase("Rosenblatt's perceptron"),
    phrase("One layer that learns from its mistakes. It solves classes that a straight line can separate."),
    Perceptron,
    train=by_rule(_rosenblatt),
)
HEBB = _single(
    phrase("Hebb's rule"),
    phrase("One layer whose weights add up input times target, in a single pass."),
    SingleLayer,
    train=_hebb,
)
ADALINE = _single(
    phrase("Adaline (Widrow–Hoff)"),
    phrase("One layer that lowers the squared error of its sums, row by row."),
    Adaline,
    train=by_rule(_widrow_hoff),
)
