"""NeuroPro's own network."""

from typing import Any

import numpy as np

from neuropro.engine.data.coding import Codes, StateCode
from neuropro.engine.design import Design, Layers
from neuropro.engine.kinds.kind import Kind
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.models.reshaping import randomized, with_steepness, without_inputs
from neuropro.engine.outputs import Outputs
from neuropro.engine.training.driver import descend
from neuropro.language import phrase


def directions(design: Design, inputs: Codes) -> np.ndarray:
    """For each input signal. Of qualitative fields, only one with two states has an order."""
    monotone = isinstance(design.structure, Layers) and design.structure.monotone
    by_field = [
        (int(monotone and not field.qualitative) if field.direction is None else field.direction)
        * (code.value_width == 1)
        for field, code in zip(design.inputs, inputs, strict=True)
    ]
    return np.sign(by_field)[inputs.owners] * ~inputs.gap_signals


def started(model: Layered, inputs: Codes, random: np.random.Generator) -> Layered:
    """With first weights. Training says nothing about an input that never varies, so it would only harm new rows."""
    constant = np.array(
        [len(code.states) == 1 if isinstance(code, StateCode) else code.low == code.high for code in inputs]
    )[inputs.owners]
    constant &= ~inputs.gap_signals
    return randomized(model if constant.all() else without_inputs(model, constant), random)


def _build(design: Design, inputs: Codes, outputs: Outputs, random: np.random.Generator) -> Layered:
    structure: Any = design.structure
    activations = [Activation("softsign")] * len(structure.layers) + [Activation()]
    sizes = (inputs.width, *structure.layers, outputs.width)
    model = with_steepness(Layered.blank(sizes, activations, 1.0, directions(design, inputs)), structure.steepness)
    return started(model, inputs, random)


LAYERED = Kind(
    phrase("NeuroPro network"),
    phrase("Layers of A/(c+|A|) neurons with weights from -1 to 1, which can be simplified down to a formula."),
    Layers,
    _build,
    descend,
    gradient=True,
    textbook=False,
    validates=lambda settings: True,
    fixed=("layers",),
)
