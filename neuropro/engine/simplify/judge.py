"""Whether a simpler network is still good enough."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.coding import NumberCode
from neuropro.engine.data.signals import Lesson
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Standard
from neuropro.engine.training.objective import Goal, Objective

NUMBER_ALLOWANCE = 0.012  # of R²
CLASS_ALLOWANCE = 0.04  # of the Brier skill: about one point of accuracy for two even classes, less for uneven ones
# Below some loss the allowance shrinks with it, down to some part of itself, or the few errors would multiply. For
# inputs it shrinks sooner and further: the other inputs can learn a few rows by heart, which hides what was lost.
USUAL, FOR_INPUTS = (0.12, 0.25), (0.3, 0.1)
KEPT_RECALL = 0.75  # of the rows of each class that were recognised


def _guessing(shares: np.ndarray) -> float:
    """The loss of answering with the classes' shares alone."""
    return float(1 - shares @ shares) / 2


class Judge:
    """Validation rows judge where there are any. Otherwise as many rows must stay solved as training solved."""

    def __init__(self, network: Network, goal: Goal, lesson: Lesson) -> None:
        assert isinstance(network.model, Layered)
        self.network, self.goal, self.lesson = network, goal, lesson
        self.classes = np.array([not isinstance(code, NumberCode) for code in network.outputs])
        self.allowance = np.where(self.classes, CLASS_ALLOWANCE, NUMBER_ALLOWANCE)
        self.standard = network.record.standard or self._first_standard(network.model)
        self.counts_rows = not (lesson.validation.size or goal.likelihood)

    def _quality(self, model: Layered, rows: Rows) -> tuple[tuple[float, ...], list[np.ndarray]]:
        """For each output, 1 minus its loss over that of guessing; and for each class, its rows that are recognised.

        Classes go by how far their lead falls short, which wobbles much less than accuracy on a few dozen rows.
        """
        if not rows.size:
            return (), []
        outputs, shares = model.respond(rows.inputs)[:, : rows.size], rows.shares[0, : rows.size]
        qualities, hits = [], []
        for code, span, limit in zip(
            self.network.outputs, self.network.outputs.spans, self.network.limits, strict=True
        ):
            own, targets = outputs[span], rows.targets[span, : rows.size]
            if isinstance(code, NumberCode):
                loss, usual = (own - targets)[0] ** 2 @ shares, (targets - targets @ shares)[0] ** 2 @ shares
                usual = max(usual, (limit / code.spread) ** 2 / 4, 1e-12)
            else:
                votes, truth = code.votes(own), code.votes(targets) > 0
                lead = (votes * truth).sum(axis=0) - np.where(truth, -np.inf, votes).max(axis=0)
                loss = np.clip((limit - lead) / (2 * limit), 0, 1) ** 2 @ shares
                usual = max(_guessing(truth @ shares), 1 / rows.size)
                hits.append((truth & (lead > 0)).sum(axis=1))
            qualities.append(float(1 - loss / usual))
        return tuple(qualities), hits

    def _measure(self, model: Layered) -> Standard:
        training, hits = self._quality(model, self.lesson.training)
        validation, more = self._quality(model, self.lesson.validation)
        recognised = sum(np.concatenate(part) for part in (hits, more) if part)
        solved = Objective(model, self.goal).measure(self.lesson.training)[1].solved
        return Standard(solved, training, validation, tuple(np.atleast_1d(recognised).tolist()))

    def _first_standard(self, model: Layered) -> Standard:
        """The training rows may lose what was only memorised, but they show a loss that few validation rows miss."""
        own = self._measure(model)
        return replace(own, training=tuple(map(min, own.training, own.validation or own.training)))

    def accepts(self, model: Layered, *, fewer_inputs: bool = False) -> bool:
        """A model that does better on the validation rows raises the standard."""
        standard, own = self.standard, self._measure(model)
        if self.counts_rows:
            if own.solved < standard.solved:
                return False
            if own.solved == self.lesson.training.size:
                return True
        nearly_perfect, least_part = FOR_INPUTS if fewer_inputs else USUAL
        allowance = self.allowance * np.clip((1 - np.array(standard.training)) / nearly_perfect, least_part, 1)
        good = bool(
            np.all(own.training >= standard.training - allowance)
            and (not own.validation or np.all(own.validation >= standard.validation - allowance))
            and np.all(np.array(own.recognised) >= KEPT_RECALL * np.array(standard.recognised))
        )
        if good and own.validation:
            validation = np.maximum(own.validation, standard.validation)
            training = np.maximum(standard.training, np.minimum(own.training, own.validation))
            self.standard = replace(standard, training=tuple(training.tolist()), validation=tuple(validation.tolist()))
        return good
