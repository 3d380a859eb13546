"""The tabular function of an FTF neuron."""

import numpy as np

from neuropro.engine.models.ftf import Functional
from neuropro.language import tr
from neuropro.plots import Axis, Line, Plot, Points


def tabular_function(model: Functional, index: int, places: np.ndarray, needs: np.ndarray) -> Plot:
    """`places` and `needs` are the training rows' P, and the K that each would need."""
    neuron = model.neurons[index]
    marks = (
        Points(places, needs, size=6, colour="faint", label=tr("The training rows")),
        Line(neuron.xs, neuron.ys, width=2 if len(neuron.xs) < 200 else 1, label="F"),
    )
    return Plot(f"K{index + 1} = F(P)", Axis("P"), Axis("K"), marks)
