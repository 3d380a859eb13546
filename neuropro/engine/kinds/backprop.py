"""Classic backpropagation: unbounded weights, the same function in every layer, and the row-by-row rule."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import Examples
from neuropro.engine.design import MAX_LAYERS, MAX_NEURONS, Design
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.kinds.kind import Kind, epochs_setting, scale_setting
from neuropro.engine.kinds.layered import directions, started
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import FREE, Layered
from neuropro.engine.network import Network, Work
from neuropro.engine.outputs import Outputs
from neuropro.engine.settings import Settings, setting
from neuropro.engine.training.driver import descend
from neuropro.engine.training.epochs import BURST, Lap, Rule, bursts, by_rule, lines, squared_error
from neuropro.errors import UserError
from neuropro.language import localized, phrase, tr

FASTER, SLOWER = 1.1, 0.8
_FIXED, _AUTOMATIC, _EITHER = ("rule", "fixed"), ("rule", "automatic"), ("rule", "fixed", "automatic")


@dataclass(frozen=True)
class Backprop(Settings):
    layers: tuple[int, ...] = setting(
        (10,), phrase("Number of neurons"), phrase("The neurons in each hidden layer, if any."), 1, MAX_NEURONS
    )
    activation: str = setting(
        "logistic",
        phrase("Neuron function"),
        phrase("Of every layer, the output layer too."),
        choices={
            "logistic": phrase("Logistic, 0 to 1"),
            "bipolar": phrase("Bipolar logistic, -1 to 1"),
            "tanh": phrase("Hyperbolic tangent"),
            "linear": phrase("Linear"),
        },
    )
    slope: float = setting(1.0, phrase("Slope"), phrase("The weighted sum is multiplied by this."), 0.001, 1000)
    scale: bool = scale_setting()
    rule: str = setting(
        "optimizer",
        phrase("Learning rule"),
        phrase("The optimizer is the fastest. The settings below are for the row-by-row rules."),
        choices={
            "optimizer": phrase("The chosen optimizer"),
            "fixed": phrase("Row by row, fixed rate"),
            "automatic": phrase("Row by row, automatic rate"),
        },
    )
    rate: float = setting(
        0.1, phrase("Learning rate"), phrase("For the rule with a fixed rate."), 1e-9, 1000, only_with=_FIXED
    )
    momentum: float = setting(
        0.0, phrase("Momentum"), phrase("The share of the last change that is kept."), 0, 0.999, only_with=_EITHER
    )
    period: int = setting(
        150,
        phrase("Period"),
        phrase("The epochs between changes of the automatic rate."),
        1,
        10**6,
        only_with=_AUTOMATIC,
    )
    lowest_rate: float = setting(
        1e-7, phrase("Lowest rate"), phrase("For the automatic rate."), 1e-12, 10**6, only_with=_AUTOMATIC
    )
    highest_rate: float = setting(
        1e3, phrase("Highest rate"), phrase("For the automatic rate."), 1e-12, 10**6, only_with=_AUTOMATIC
    )
    threshold: float = setting(
        1e-4,
        phrase("Error threshold"),
        phrase("Training ends when the mean squared error is this small."),
        0,
        10**9,
        only_with=_EITHER,
    )
    epochs: int = epochs_setting(100_000, only_with=_EITHER)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.layers) > MAX_LAYERS:
            raise UserError(tr("A network has at most {most} hidden layers.").format(most=MAX_LAYERS))
        if self.lowest_rate > self.highest_rate:
            raise UserError(tr("The lowest rate must not exceed the highest."))


def _recode(design: Design, inputs: Codes, outputs: Outputs) -> tuple[Codes, Outputs]:
    """Bring the outputs within the range of the output neurons."""
    settings = cast(Backprop, design.structure)
    if not settings.scale:
        inputs, outputs = inputs.unscaled(), outputs.unscaled()
    if settings.activation == "linear":
        return inputs, outputs
    floor = 0 if settings.activation == "logistic" else -1
    return inputs, outputs.changed(lambda output: output.within(floor, rescale=settings.scale))


def _build(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Layered:
    settings = cast(Backprop, design.structure)
    sizes = (inputs.width, *settings.layers, outputs.width)
    activations = [Activation(settings.activation, settings.slope)] * (len(sizes) - 1)
    return started(Layered.blank(sizes, activations, None, directions(design, inputs)), inputs, random)


def next_rate(rate: float, fell: bool, settings: Backprop) -> float | None:
    """None when it is time to give up."""
    rate *= FASTER if fell else SLOWER
    return (
        None
        if rate < settings.lowest_rate and not settings.threshold
        else min(max(rate, settings.lowest_rate), settings.highest_rate)
    )


def _row_by_row(network: Network, rows: Rows, random: np.random.Generator) -> Rule:
    from neuropro.engine.training.row_loops import backpropagate

    settings, kept = cast(Backprop, network.design.structure), cast(Layered, network.model)
    live, wiring, automatic = kept.live, kept.wiring, settings.rule == "automatic"
    limits = np.array([np.where(kept.state == FREE, limit, kept.weights)[live] for limit in kept.limits()])
    weights, speeds = kept.weights[live], np.zeros(len(live))
    room = np.zeros((3, 1 + len(wiring.feeds) + len(wiring.shapes)))
    order, spans = random.permutation(rows.size), bursts(rows.size, 3 * len(live))
    importance, decay = rows.shares[0] * rows.size, 0.1 * network.design.training.penalty / rows.size
    rate = float(np.sqrt(settings.lowest_rate * settings.highest_rate) if automatic else settings.rate)
    model, epoch, step = kept, 0, 0.0
    error = least = yield from squared_error(kept, rows)
    while True:
        if np.isfinite(error):
            note = tr("Mean squared error: {error}. Learning rate: {rate}.").format(
                error=localized(error, ".3g"), rate=localized(rate, ".3g")
            )
            yield Lap(model, epoch, error, step, note)
        elif not automatic:
            return "diverged"
        if error <= settings.threshold:
            return "threshold"
        if epoch >= settings.epochs:
            return "limit"
        if automatic and epoch and not epoch % settings.period:
            following = next_rate(rate, error < least, settings)
            if following is None:
                return "lowest rate"
            rate = following
            if error < least:
                kept, least = model, error
            else:
                weights[:], speeds[:] = kept.weights[live], 0.0
        # Short laps at first, where the plot changes most; never past the end of a period.
        most = max(1, int(BURST / (3 * len(live) * rows.size + 1)))
        count = min(1 + epoch // 8, most, settings.period - epoch % settings.period, settings.epochs - epoch)
        before = weights.copy()
        for span in spans:
            taken = order[span]
            given = lines(rows.inputs, taken), lines(rows.targets, taken), importance[taken]
            backpropagate(wiring, weights, speeds, limits, *given, count, rate, float(settings.momentum), decay, room)
            if span.start:
                yield None
        epoch, error = epoch + count, np.inf
        if np.abs(weights).max(initial=0) < 1e100:
            flat = np.zeros(len(kept.weights))
            flat[live] = weights
            model, step = kept.with_weights(flat), float(np.linalg.norm(weights - before))
            error = yield from squared_error(model, rows)
        else:
            yield None


def _train(network: Network, examples: Examples) -> Work:
    settings = cast(Backprop, network.design.structure)
    return (descend if settings.rule == "optimizer" else by_rule(_row_by_row, 10 * settings.period))(network, examples)


BACKPROP = Kind(
    phrase("Classic backpropagation"),
    phrase("Layers of logistic or tanh neurons with unbounded weights, as in the textbooks."),
    Backprop,
    _build,
    _train,
    _recode,
    gradient=True,
    validates=lambda settings: True,
    fixed=("layers", "activation", "slope", "scale"),
)
