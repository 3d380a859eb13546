"""The kinds of network. A new one is a module here and a line in KINDS."""

from neuropro.engine.design import Design
from neuropro.engine.kinds import backprop, ftf, gaussian, grossberg, hamming, layered, single_layer
from neuropro.engine.kinds.kind import Kind
from neuropro.errors import UserError
from neuropro.language import tr

__all__ = ["KINDS", "Kind", "check_kind", "kind_named"]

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


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        message = tr("There is no kind “{name}”. The kinds are: {kinds}.")
        raise UserError(message.format(name=name, kinds=", ".join(KINDS)))
    return KINDS[name]


def check_kind(design: Design) -> None:
    """Refuse a design of no known kind, or one whose structure is that of another kind."""
    settings = kind_named(design.kind).settings
    if not isinstance(design.structure, settings):
        message = tr("A design of kind “{name}” needs structure={settings}(…).")
        raise UserError(message.format(name=design.kind, settings=settings.__name__))
