"""Whether a simpler network is still good enough."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.examples import Examples
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Standard
from neuropro.engine.training.objective import Criterion, Objective

# Below some loss the allowance shrinks with it, down to some part of itself, or the few errors would multiply. For
# inputs it shrinks sooner and further: the other inputs can learn a few rows by heart, which hides what was lost.
USUAL, FOR_INPUTS = (0.12, 0.25), (0.3, 0.1)
KEPT_RECALL = 0.75  # of the rows of each class that were recognised


class Judge:
    """Validation rows judge where there are any. Otherwise as many rows must stay solved as training solved."""

    def __init__(self, network: Network, criterion: Criterion, examples: Examples) -> None:
        assert isinstance(network.model, Layered)
        self.network, self.criterion, self.examples = network, criterion, examples
        self.allowance = np.array([output.allowance for output in network.outputs])
        self.standard = network.record.standard or self._first_standard(network.model)
        self.counts_rows = not (examples.validation.size or criterion.likelihood)

    def _quality(self, model: Layered, rows: Rows) -> tuple[tuple[float, ...], np.ndarray | int]:
        """For each output, 1 minus its loss over that of guessing; and for each class, its rows that are recognised."""
        if not rows.size:
            return (), 0
        signals, shares = model.respond(rows.inputs)[:, : rows.size], rows.shares[0, : rows.size]
        results = [
            output.quality(signals[span], rows.targets[span, : rows.size], shares, limit)
            for (output, span), limit in zip(self.network.outputs.with_spans(), self.network.limits, strict=True)
        ]
        qualities, recognised = zip(*results, strict=True)
        return qualities, np.concatenate(recognised)

    def _measure(self, model: Layered) -> Standard:
        training, recognised = self._quality(model, self.examples.training)
        validation, more = self._quality(model, self.examples.validation)
        solved = Objective(model, self.criterion).measure(self.examples.training)[1].solved
        return Standard(solved, training, validation, tuple(np.add(recognised, more).tolist()) or (0,))

    def _first_standard(self, model: Layered) -> Standard:
        """The training rows may lose what was only memorised, but they show a loss that few validation rows miss."""
        reached = self._measure(model)
        return replace(reached, training=tuple(map(min, reached.training, reached.validation or reached.training)))

    def accepts(self, model: Layered, *, fewer_inputs: bool = False) -> bool:
        """A model that does better on the validation rows raises the standard."""
        standard, reached = self.standard, self._measure(model)
        if self.counts_rows:
            if reached.solved < standard.solved:
                return False
            if reached.solved == self.examples.training.size:
                return True
        nearly_perfect, least_part = FOR_INPUTS if fewer_inputs else USUAL
        allowance = self.allowance * np.clip((1 - np.array(standard.training)) / nearly_perfect, least_part, 1)
        good = bool(
            np.all(reached.training >= standard.training - allowance)
            and (not reached.validation or np.all(reached.validation >= standard.validation - allowance))
            and np.all(np.array(reached.recognised) >= KEPT_RECALL * np.array(standard.recognised))
        )
        if good and reached.validation:
            validation = np.maximum(reached.validation, standard.validation)
            training = np.maximum(standard.training, np.minimum(reached.training, reached.validation))
            self.standard = replace(standard, training=tuple(training.tolist()), validation=tuple(validation.tolist()))
        return good
