"""An ordered output, such as stages I to IV: one score, cut into levels by proportional odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.data.coding import StateCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.outputs.classes import ClassOutput
from neuropro.engine.outputs.latent import LatentOutput
from neuropro.engine.outputs.scores import Sample, Verdict, percent
from neuropro.engine.statistics.ordinal import ProportionalOdds, intercepts_of, level_probabilities
from neuropro.engine.statistics.survival import concordance
from neuropro.engine.statistics.validation import with_interval
from neuropro.errors import UserError
from neuropro.language import localized, phrase, tr
from neuropro.plots import Axis, Diagonal, Line, Mark, Plot, Points

LEAST_WIDTH = 0.01  # of a level, in log-odds, so that rounding cannot close it
BINS = 5  # of rows, in the calibration plot


def places_of_levels(code: StateCode, levels: Sequence[str]) -> np.ndarray:
    """Each level's place among the states, or a negative number; an error for a state that is no level."""
    places = code.match(Column(code.name, np.arange(float(len(levels))), tuple(levels))).astype(int)
    if unlisted := [state for place, state in enumerate(code.states) if place not in places]:
        message = tr("“{name}” has states that are not among its ordered levels: {states}.")
        raise UserError(message.format(name=code.name, states=", ".join(unlisted[:8])))
    return places


@dataclass(frozen=True, kw_only=True)
class OrderedOutput(LatentOutput, ClassOutput):
    """The states are the levels, from the lowest. The log-odds of lying above level k are the score + intercepts[k]."""

    intercepts: tuple[float, ...] = ()

    ratio_title: ClassVar[str] = phrase("Odds ratio")
    baseline_phrase: ClassVar[str] = phrase("Proportional-odds regression: {score}.")

    @classmethod
    def of(cls, column: Column, levels: Sequence[str]) -> Self:
        """Levels that the training rows lack are left out."""
        code = StateCode.learn(column)
        places = [place for place in dict.fromkeys(places_of_levels(code, levels).tolist()) if place >= 0]
        if len(places) < 2:
            raise UserError(tr("“{name}” needs at least two levels.").format(name=code.name))
        states, counts = (tuple(values[place] for place in places) for values in (code.states, code.counts))
        intercepts = tuple(intercepts_of(np.array(counts)).round(3).tolist())
        return cls(code.name, states, counts, gain=1.0, intercepts=intercepts)

    # Coding

    @property
    def _targets(self) -> np.ndarray:
        return np.linspace(-1, 1, len(self.states))

    def encode(self, values: np.ndarray) -> np.ndarray:
        return self.scale * self._targets[np.where(values >= 0, values, self.commonest).astype(int)][None]

    def _levels(self, targets: np.ndarray) -> np.ndarray:
        """The nearest to each target."""
        top = len(self.states) - 1
        return np.clip(np.round((targets[0] / self.scale + 1) * top / 2), 0, top)

    def values_of(self, targets: np.ndarray) -> np.ndarray:
        return self._levels(targets)

    def probabilities(self, signals: np.ndarray) -> np.ndarray:
        return level_probabilities(self.slope * signals[0], np.array(self.intercepts))

    def votes(self, signals: np.ndarray) -> np.ndarray:
        return self.probabilities(signals)

    # The loss

    def margin(self, limit: float) -> float:
        return self.scale / (len(self.states) - 1)

    def mean_target(self, scores: np.ndarray) -> np.ndarray:
        return self._targets @ level_probabilities(scores, np.array(self.intercepts))

    def row_scores(self, expectation: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return 1.0 * (self._levels(expectation) == self._levels(targets))

    def likelihood(self, targets: np.ndarray, weights: np.ndarray) -> ProportionalOdds:
        return ProportionalOdds.of(self._levels(targets), len(self.states), weights)

    def _linked(self, scores: np.ndarray, targets: np.ndarray, weights: np.ndarray, parameters: np.ndarray) -> Self:
        widths = np.maximum(-np.diff(parameters), LEAST_WIDTH)
        return replace(self, intercepts=tuple((parameters[0] - np.cumsum([0, *widths])).round(3).tolist()))

    def regressed(self, parameters: np.ndarray) -> tuple[Self, float, float]:
        """The signal becomes the log-odds of lying above the lowest level."""
        nothing = np.zeros(0)
        return replace(self, slope=1.0)._linked(nothing, nothing, nothing, parameters - parameters[0]), 1, parameters[0]

    # Answers

    @property
    def measure_lines(self) -> Mapping[int, str]:
        return dict(enumerate(self.states))

    def results(self, signals: np.ndarray, answered: np.ndarray) -> dict[str, pd.Series]:
        chances = np.where(answered, self.probabilities(signals), np.nan)
        levels = {f"probability_{state}": pd.Series(line) for state, line in zip(self.states, chances, strict=True)}
        return super().results(signals, answered) | levels

    def readout(self, signals: np.ndarray, limit: float) -> list[tuple[str, str]]:
        chances = zip(self.states, self.probabilities(signals)[:, 0], strict=True)
        levels = [(tr("Probability of {state}").format(state=state), percent(chance)) for state, chance in chances]
        return [(self.name, self.states[int(self.decode(signals)[0])]), *levels]

    def answer(self, signals: Sequence[formula.Expression]) -> formula.ClassAnswer:
        above = [formula.call("logistic", formula.linear(signals[0], self.slope, shift)) for shift in self.intercepts]
        between = (formula.weighted((1, -1), pair) for pair in pairwise(above))
        chances = (formula.linear(above[0], -1, 1), *between, above[-1])
        extras = (
            formula.Extra(f"probability_{state}", tr("probability of “{state}”").format(state=state), chance, True)
            for state, chance in zip(self.states, chances, strict=True)
        )
        return formula.ClassAnswer(self.name, self.states, chances, extras=tuple(extras))

    # Scores

    def verdicts(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> np.ndarray:
        sure = np.where(self.probabilities(signals).max(axis=0) >= 0.5, Verdict.RIGHT, Verdict.UNSURE)
        return np.where(actual == self.decode(signals), sure, Verdict.WRONG)

    def facts(self, sample: Sample) -> dict[str, Any]:
        sample = sample.take(sample.actual >= 0)
        reached = sample.actual <= np.arange(len(self.states) - 1)[:, None]
        chances = sample.measures[sample.actual.astype(int), np.arange(len(sample))]
        with np.errstate(invalid="ignore"):
            means = [
                np.sum(values) / len(sample)
                for values in (
                    np.abs(sample.actual - sample.predicted),
                    ((np.cumsum(sample.measures, axis=0)[:-1] - reached) ** 2).mean(axis=0),
                    -np.log(np.maximum(chances, 1e-15)),
                )
            ]
        names = ("mean_error", "ranked_probability_score", "log_loss")
        return super().facts(sample) | dict(zip(names, map(float, means), strict=True))

    def summary(self, sample: Sample, verdicts: np.ndarray) -> dict[str, str]:
        facts, expected = self.facts(sample), self._targets @ sample.measures
        order = concordance(-sample.actual, np.ones(len(sample), bool), expected, sample.groups)
        return super().summary(sample, verdicts) | {
            tr("Mean error, in levels"): localized(facts["mean_error"], ".3f"),
            tr("Ranked probability score"): localized(facts["ranked_probability_score"], ".3f"),
            tr("Concordance C"): with_interval(order),
        }

    def plots(self, samples: Mapping[Role, Sample], role: Role, limit: float) -> list[Plot]:
        """For each level but the lowest: how often it is reached, against how often the model said it would be."""
        sample, marks = samples[role], list[Mark]([Diagonal()])
        reaching = np.cumsum(sample.measures[::-1], axis=0)[::-1]
        for level, state in list(enumerate(self.states))[1:]:
            bins = np.array_split(np.argsort(reaching[level]), min(BINS, len(sample)))
            said, seen = (
                [values[rows].mean() for rows in bins] for values in (reaching[level], sample.actual >= level)
            )
            marks += [Line(said, seen, colour=level - 1, label=f"≥ {state}"), Points(said, seen, colour=level - 1)]
        axes = Axis(tr("Predicted probability"), (-0.02, 1.02)), Axis(tr("Observed share"), (-0.02, 1.02))
        caption = tr("The probability of reaching each level, by fifths of the rows. Rows: {rows}.")
        return [Plot(tr("Calibration"), *axes, marks, caption=caption.format(rows=tr(ROLES[role])))]

    # The data check

    def differences(self, first: np.ndarray, second: np.ndarray, limit: float) -> np.ndarray:
        return np.abs(first - second)
