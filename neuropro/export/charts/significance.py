"""How much each input matters."""

from collections.abc import Mapping

from neuropro.engine.network import Network
from neuropro.language import localized, tr
from neuropro.plots import Axis, Plot, ranking


def significance_bars(network: Network, values: Mapping[str, float], most: int) -> Plot:
    """The `most` significant inputs."""
    used = {code.name for code in network.used_inputs}
    shown = dict(sorted(values.items(), key=lambda item: -item[1])[:most])
    texts = [localized(value, ".3f") if name in used else tr("0 (removed)") for name, value in shown.items()]
    caption = tr("How much the answers change when an input is held at its mean. The largest is 1.")
    bars = ranking(tr("Significance of the inputs"), shown, texts, Axis(limits=(0, 1), hidden=True), caption)
    return network.legend.captioned(bars)
