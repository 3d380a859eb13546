"""The kinds of network. A new one is a module here and a line in KINDS."""

from neuropro.engine.kinds import backprop, ftf, gaussian, grossberg, hamming, layered, single_layer
from neuropro.engine.kinds.kind import Kind

__all__ = ["KINDS", "Kind"]

KINDS = {
    "layered": layered.LAYERED,
    "backprop": backprop.BACKPROP,
    "perceptron": single_layer.PERCEPTRON,
    "hebb": single_layer.HEBB,
    "adaline": single_layer.ADALINE,
    "gaussian": gaussian.GAUSSIAN,
    "instar": grossberg.INSTAR,
    "counterprop": grossberg.COUNTERPROP,
    "hamming": hamming.HAMMING,
    "ftf": ftf.FTF,
}
