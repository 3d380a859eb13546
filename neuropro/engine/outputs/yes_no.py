"""A yes/no output: it gives the risk of an event, says yes from a cut-off up, and is scored by AUC."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from neuropro import formula
from neuropro.engine.data.coding import short
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.design import Field
from neuropro.engine.outputs.classes import ClassOutput
from neuropro.engine.outputs.events import event_number
from neuropro.engine.outputs.output import OUTPUT_GAIN, Head, Sheet
from neuropro.engine.outputs.risk import RiskOutput
from neuropro.engine.outputs.scores import Sample, Score, Verdict, percent
from neuropro.engine.statistics.discrimination import auc_pseudovalues
from neuropro.engine.statistics.likelihood import Bernoulli
from neuropro.engine.statistics.logistic import fit_logistic, logistic, logit
from neuropro.engine.statistics.validation import Validation
from neuropro.language import localized, phrase, tr
from neuropro.plots import Plot

PLATT_PRIOR = 1.0  # the precision with which Platt's slope, for each standard deviation of the signal, is drawn to 0
LEAST_GAIN = 1e-3  # a network that has learned nothing gives every row about the same risk, but keeps its answers


@dataclass(frozen=True)
class YesNoOutput(RiskOutput, ClassOutput):
    """The log-odds of the second state are 2 * gain * signal + shift, whichever state is the event."""

    event: int = 1
    shift: float = 0.0
    chosen_cutoff: float | None = None  # None leaves the answer to the signal's sign

    score_name: ClassVar[str] = phrase("AUC")
    score_phrase: ClassVar[str] = phrase("AUC {value}")
    scored_by_validation: ClassVar[bool] = True
    ratio_title: ClassVar[str] = phrase("Odds ratio")
    baseline_name: ClassVar[str] = phrase("Logistic regression")
    baseline_phrase: ClassVar[str] = phrase("Logistic regression: {score}.")

    # Coding

    def configured(self, field: Field) -> Self:
        event = self.event if field.event is None else event_number(self, field.event)
        return replace(self, event=event, chosen_cutoff=field.cutoff)

    def turned(self, field: Field) -> Field:
        """The field with the present cut-off, turned over if it names the other event, so that the answers stay."""
        if self.chosen_cutoff is None or self.configured(field).event == self.event:
            return replace(field, cutoff=self.chosen_cutoff)
        return replace(field, cutoff=round(1 - self.chosen_cutoff, 12))

    def balanced(self) -> Self:
        """Weighting the rare class up would multiply its risk. A cut-off at its share gives the same answers."""
        share = short(self.counts[self.event] / sum(self.counts), 2)
        return self if self.chosen_cutoff else replace(self, chosen_cutoff=min(share, 0.99))

    @property
    def score_direction(self) -> int:
        return 1 if self.event else -1

    @property
    def _slope(self) -> float:
        return 2 * (self.gain or 1.0)

    @property
    def cutoff(self) -> float:
        """The risk above which the answer is the event."""
        return self.chosen_cutoff or short(float(logistic(np.array(self.score_direction * self.shift))), 12)

    def risks(self, signals: np.ndarray) -> np.ndarray:
        return logistic(self.score_direction * (self._slope * signals[0] + self.shift))

    def probabilities(self, signals: np.ndarray) -> np.ndarray:
        log_odds = self._slope * signals[0] + self.shift
        return logistic(np.array([-log_odds, log_odds]))

    def decode(self, signals: np.ndarray) -> np.ndarray:
        return 1.0 * (signals[0] > self._border)

    @property
    def _border(self) -> float:
        """The signal at which the answer changes."""
        if self.chosen_cutoff is None:
            return 0.0
        return float(self.score_direction * logit(np.array(self.chosen_cutoff)) - self.shift) / self._slope

    def leads(self, signals: np.ndarray) -> np.ndarray:
        return super().leads(signals - self._border)

    def confidence(self, signals: np.ndarray, limit: float) -> np.ndarray:
        return self.risks(signals)

    # The loss

    def head(self, limit: float, *, likelihood: bool) -> Head:
        head = super().head(limit, likelihood=likelihood)
        return head if likelihood else head._replace(gain=OUTPUT_GAIN)

    def importance(self, values: np.ndarray) -> np.ndarray:
        return np.ones(len(values)) if self.chosen_cutoff else super().importance(values)

    def row_scores(self, expectation: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return auc_pseudovalues(targets[0] > 0, expectation[0])

    def with_probabilities(self, signals: np.ndarray, targets: np.ndarray) -> Self:
        """By Platt's scaling (1999), whose softened targets keep a perfect fit from promising certainty."""
        second, spread = targets[0] > 0, float(signals.std()) or 1.0
        soft = np.where(second, 1 - 1 / (second.sum() + 2), 1 / ((~second).sum() + 2))
        columns = np.column_stack([signals[0] / spread, np.ones(len(soft))])
        slope, shift = fit_logistic(columns, soft, ridge=np.array([PLATT_PRIOR, 0])).coefficients
        if slope / spread < 2 * LEAST_GAIN:
            slope, shift = 2 * LEAST_GAIN * spread, logit(soft.mean())
        rarer = short(float(logistic(-np.abs(shift))), 2)  # so that the cut-off is a short number
        return replace(self, gain=short(slope / spread / 2, 3), shift=float(-np.sign(shift) * logit(np.array(rarer))))

    def likelihood(self, targets: np.ndarray, weights: np.ndarray) -> Bernoulli:
        return Bernoulli(1.0 * (self.score_direction * targets[0] > 0), weights)

    def regressed(self, parameters: np.ndarray) -> tuple[Self, float, float]:
        """The signal becomes the log-odds themselves, so that a weight is the logarithm of an odds ratio."""
        return replace(self, gain=0.5, shift=0.0), self.score_direction, self.score_direction * float(parameters[0])

    # Answers

    def measures(self, signals: np.ndarray) -> np.ndarray:
        return self.probabilities(signals)

    @property
    def risk_line(self) -> int:
        return self.event

    def readout(self, signals: np.ndarray, limit: float) -> list[tuple[str, str]]:
        caption = tr("Answer at a cut-off of {cutoff}").format(cutoff=localized(short(100 * self.cutoff, 4), "g") + "%")
        return [*super().readout(signals, limit), (caption, self.states[int(self.decode(signals)[0])])]

    def answer(self, signals: Sequence[formula.Expression]) -> formula.ClassAnswer:
        log_odds = formula.linear(
            signals[0], self.score_direction * self._slope, self.score_direction * self.shift + 0.0
        )
        risk, cutoff = formula.call("logistic", log_odds), formula.number(self.cutoff)
        title = tr("risk of “{state}”").format(state=self.states[self.event])
        votes = (cutoff, risk) if self.event else (risk, cutoff)
        return formula.ClassAnswer(
            self.name, self.states, votes, extras=(formula.Extra("probability", title, risk, True),)
        )

    # Scores

    def adopt(self, sample: Sample, source: Self) -> Sample:
        """A cut-off that was chosen answers for the folds too."""
        sample = super().adopt(sample, source)
        if self.chosen_cutoff is None:
            return sample
        predicted = np.where(sample.measures[self.event] > self.chosen_cutoff, self.event, 1 - self.event)
        verdicts = np.where(predicted == sample.actual, Verdict.RIGHT, Verdict.WRONG)
        return replace(sample, predicted=1.0 * predicted, verdicts=verdicts)

    def validation(self, sample: Sample) -> Validation:
        """A state that training never saw is no event."""
        return Validation(
            sample.actual == self.event, sample.measures[self.event], sample.groups, self.cutoff, sample.widening
        )

    def score(self, sample: Sample) -> Score:
        return replace(self._ranking_score(self.validation(sample).auc, sample), accuracy=super().score(sample))

    def facts(self, sample: Sample) -> dict[str, Any]:
        stated = {"event": self.states[self.event], "cutoff": self.cutoff}
        return super().facts(sample) | stated | self.validation(sample).facts()

    def summary(self, sample: Sample, verdicts: np.ndarray) -> dict[str, str]:
        accuracy = {tr("Accuracy"): percent(float(np.mean(sample.actual == sample.predicted)))}
        return super().summary(sample, verdicts) | accuracy | self.validation(sample).calibration_summary()

    def sheets(self, sample: Sample, title: str) -> dict[str, Sheet]:
        measures = self.validation(sample).cutoff_summary(self.cutoff, counts=False)
        header = [self.event_name, tr("{rows}, with 95% intervals").format(rows=title)]
        caption = tr("At a cut-off of {cutoff}").format(cutoff=percent(self.cutoff))
        confusion = {name: [line[:3] for line in sheet] for name, sheet in super().sheets(sample, title).items()}
        return confusion | {caption: [header, *map(list, measures.items())]}

    def remarks(self, sample: Sample) -> list[str]:
        events = sample.actual == self.event
        text = tr("At a cut-off of {cutoff} it finds {found} of the {count} rows with “{state}”.")
        found = int(np.sum(sample.measures[self.event, events] >= self.cutoff))
        return [
            text.format(cutoff=percent(self.cutoff), found=found, count=events.sum(), state=self.states[self.event])
        ]

    def plots(self, samples: Mapping[Role, Sample], role: Role, limit: float) -> list[Plot]:
        return self.validation(samples[role]).plots(tr(ROLES[role]))
