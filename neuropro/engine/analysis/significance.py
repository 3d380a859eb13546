"""How much each input field matters."""

import numpy as np

from neuropro.engine.data.coding import Codes
from neuropro.engine.data.examples import Examples, sample
from neuropro.engine.models import Model
from neuropro.engine.network import Network

WORK = 2e9  # weights times rows times fields; past this, a sample of the rows tells the same


def _mean_change(signals: np.ndarray, usual: np.ndarray) -> float:
    """Over the rows where both are defined."""
    changes = np.abs(signals - usual)
    return float(np.nansum(changes) / max(np.isfinite(changes).sum(), 1))


def influences(model: Model, inputs: Codes, examples: Examples) -> np.ndarray:
    """The mean change of the output signals when each field is held at its training mean."""
    rows = sample(examples.training, int(np.clip(WORK / max(model.size.weights * len(inputs), 1), 256, 50_000)))
    signals, usual, used = rows.inputs.copy(), model.respond(rows.inputs), model.used_inputs
    changes = np.zeros(len(inputs))
    for index, span in enumerate(inputs.spans):
        if used[span].any():
            signals[span] = examples.means[span, None]
            changes[index] = _mean_change(model.respond(signals)[:, : rows.size], usual[:, : rows.size])
            signals[span] = rows.inputs[span]
    return changes


def significance(network: Network, examples: Examples) -> dict[str, float]:
    """Scaled so that the largest is 1. A removed input is 0."""
    changes = influences(network.model, network.inputs, examples)
    return {
        code.name: float(change / (changes.max() or 1)) for code, change in zip(network.inputs, changes, strict=True)
    }
