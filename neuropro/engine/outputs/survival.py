"""The time to an event, with censoring: it gives the risk by a chosen time, and is scored by Harrell's C.

A value is a row's follow-up time if that ended in the event, and minus that time if it was censored.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.data.coding import StateCode, short
from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.design import Field
from neuropro.engine.fields import find_column
from neuropro.engine.outputs.latent import LatentOutput
from neuropro.engine.outputs.risk import RiskOutput
from neuropro.engine.outputs.scores import Sample, Score, Verdict, repeats
from neuropro.engine.outputs.thirds import curves_by_thirds
from neuropro.engine.statistics.cox import LARGEST_SCORE, Cox
from neuropro.engine.statistics.survival import KaplanMeier, concordance, concordance_influences, known_by
from neuropro.engine.statistics.validation import Validation, with_interval
from neuropro.errors import UserError
from neuropro.language import localized, phrase, tr
from neuropro.plots import Plot

MOST_KNOTS = 1000  # distinct times of events; more are taken together
APART = np.pi * 1e-9  # taken from a censored row's target, so that no event shares it
SCORES = np.linspace(-8, 8, 65)  # at which the mean target is worked out
CUTOFF = 0.5
NO_KNOTS = np.zeros(0)


@dataclass(frozen=True, kw_only=True)
class SurvivalOutput(RiskOutput, LatentOutput):
    """Every state but the event is censoring. The arrays have a number for each knot: a time at which events happened.

    The targets are the Peto-Prentice scores, which rank the rows as far as censoring allows. `survival` is the
    training rows', `observed` the share of them that censoring would have spared, and `baseline` the cumulative hazard
    at a score of 0.
    """

    event: int = 1
    time: str = ""  # the field
    horizon: float = 1.0
    knots: np.ndarray = field(default_factory=lambda: NO_KNOTS, compare=False)
    survival: np.ndarray = field(default_factory=lambda: NO_KNOTS, compare=False)
    observed: np.ndarray = field(default_factory=lambda: NO_KNOTS, compare=False)
    baseline: np.ndarray = field(default_factory=lambda: NO_KNOTS, compare=False)

    score_name: ClassVar[str] = phrase("Harrell's C")
    score_phrase: ClassVar[str] = phrase("Harrell's C {value}")
    limit_title: ClassVar[str] = phrase("Reliability of {name}")
    ratio_title: ClassVar[str] = phrase("Hazard ratio")
    baseline_phrase: ClassVar[str] = phrase("Cox regression: {score}.")
    baseline_name: ClassVar[str] = phrase("Cox regression")

    @classmethod
    def of(cls, column: Column, given: Field) -> Self:
        """The field names its time, its event and its horizon."""
        assert given.time and given.event is not None and given.horizon
        code = StateCode.learn(column)
        event = int(code.match(Column(code.name, np.zeros(1), (given.event,)))[0])
        if event < 0:
            raise UserError(tr("No training row has the event “{state}”.").format(state=given.event))
        states = code.states if len(code.states) > 1 else (*code.states, "—")
        output = cls(code.name, states, (*code.counts, 0)[: len(states)], event=event, time=given.time)
        values = output.match(column)
        times, events = np.abs(values), values > 0
        knots = np.unique(times[events])
        knots = knots[:: 1 + len(knots) // MOST_KNOTS]
        survival = KaplanMeier.of(times, events).after(knots)
        observed = KaplanMeier.of(times, ~events).before(knots)
        output = replace(output, horizon=given.horizon, knots=knots, survival=survival, observed=observed)
        return output.with_baseline(np.zeros((1, len(values))), output.encode(values), np.ones(len(values)))

    # Coding

    def column_in(self, frame: pd.DataFrame) -> Column | None:
        column, time = super().column_in(frame), find_column(frame, self.time)
        return column.followed(frame[time]) if column and time else None

    def renamed(self, old: str, new: str) -> Self:
        return replace(super().renamed(old, new), time=new if self.time == old else self.time)

    def match(self, column: Column) -> np.ndarray:
        """Without times, the event stands for one by the horizon, and any other state for none."""
        states = super().match(column)
        times = self.horizon if column.times is None else np.maximum(column.times, 1e-300)
        return np.where(np.isnan(states), np.nan, np.where(states == self.event, times, np.negative(times)))

    def unknown(self, values: np.ndarray) -> np.ndarray:
        return np.isnan(values)

    @cached_property
    def _targets(self) -> np.ndarray:
        """For censoring and for an event, a line with a target for each period. Period 0 is before the first knot."""
        survival = np.append(1.0, self.survival)
        return np.array([survival - 1 - APART, np.append(1.0, survival[:-1] + survival[1:] - 1)])

    def encode(self, values: np.ndarray) -> np.ndarray:
        periods = np.searchsorted(self.knots, np.abs(np.nan_to_num(values)), "right")
        return self.scale * self._targets[1 * (values > 0), periods][None]

    def _outcomes(self, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The period and the event that each target stands for."""
        order = np.argsort(self._targets, axis=None, kind="stable")
        ordered = self._targets.ravel()[order]
        nearest = order[np.searchsorted((ordered[:-1] + ordered[1:]) / 2, targets[0] / self.scale)]
        events, periods = np.divmod(nearest, len(self.knots) + 1)
        return periods, events > 0

    def values_of(self, targets: np.ndarray) -> np.ndarray:
        periods, events = self._outcomes(targets)
        return np.where(events, 1, -1) * np.append(self.knots[0] / 2, self.knots)[periods]

    def _hazard_by(self, time: float) -> float:
        if time < self.knots[0]:
            return float(self.baseline[0] * time / self.knots[0])
        return float(self.baseline[np.searchsorted(self.knots, time, "right") - 1])

    @property
    def _log_hazard(self) -> float:
        """By the horizon, at a score of 0."""
        return round(float(np.log(max(self._hazard_by(self.horizon), 1e-300))), 4)

    def risks(self, signals: np.ndarray) -> np.ndarray:
        return -np.expm1(-np.exp(np.minimum(self.slope * signals[0] + self._log_hazard, LARGEST_SCORE)))

    def decode(self, signals: np.ndarray) -> np.ndarray:
        return np.where(self.risks(signals) > CUTOFF, self.horizon, -self.horizon)

    def configured(self, field: Field) -> Self:
        return replace(self, horizon=field.horizon or self.horizon)

    # The loss

    def limit(self, field: Field) -> float:
        return field.reliability

    def margin(self, limit: float) -> float:
        return self.scale * limit

    def mean_target(self, scores: np.ndarray) -> np.ndarray:
        alive = np.exp(-np.exp(SCORES)[:, None] * np.append(0.0, self.baseline))
        lost = -np.diff([1.0, *self.observed, 0.0])
        means = (alive * lost) @ self._targets[0] - (np.diff(alive) * self.observed) @ self._targets[1, 1:]
        return np.interp(scores, SCORES, means)

    def row_scores(self, expectation: np.ndarray, targets: np.ndarray) -> np.ndarray:
        value, influences = concordance_influences(*self._outcomes(targets), expectation[0])
        return np.nan_to_num(value, nan=0.5) + len(influences) * influences

    def likelihood(self, targets: np.ndarray, weights: np.ndarray) -> Cox:
        return Cox(*self._outcomes(targets), weights)

    def _linked(self, scores: np.ndarray, targets: np.ndarray, weights: np.ndarray, parameters: np.ndarray) -> Self:
        hazards = np.exp(np.clip(scores, -LARGEST_SCORE, LARGEST_SCORE))
        return replace(self, baseline=self.likelihood(targets, weights).baseline(hazards, len(self.knots) + 1)[1:])

    def regressed(self, parameters: np.ndarray) -> tuple[Self, float, float]:
        """The signal becomes the logarithm of the hazard ratio to an average row."""
        return replace(self, slope=1.0), 1, float(parameters[0])

    def with_baseline(self, signals: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Self:
        return self._linked(self.slope * signals[0], targets, weights, np.zeros(0))

    # Answers

    def measures(self, signals: np.ndarray) -> np.ndarray:
        return self.risks(signals)[None]

    def measures_of(self, values: np.ndarray) -> np.ndarray:
        """None is known: to draw only the rows that were not censored would overstate the risk."""
        return np.full((1, len(values)), np.nan)

    @property
    def _by_when(self) -> str:
        return f"{self.time} = {localized(short(self.horizon, 6), 'g')}"

    @property
    def event_name(self) -> str:
        return tr("{event} by {time}").format(event=super().event_name, time=self._by_when)

    @property
    def risk_line(self) -> int:
        return 0

    @property
    def _answers(self) -> tuple[str, str]:
        """The commonest of the other states, and the event."""
        other = max((state for state in range(len(self.states)) if state != self.event), key=self.counts.__getitem__)
        return self.states[other], self.states[self.event]

    def cells(self, values: np.ndarray) -> pd.Series:
        return pd.Series(
            np.array([*self._answers, None], object)[np.where(np.isnan(values), 2, values > 0)], dtype="str"
        )

    def answer(self, signals: Sequence[formula.Expression]) -> formula.ClassAnswer:
        log_hazard = formula.linear(signals[0], self.slope, self._log_hazard)
        hazard = formula.call("exp", formula.call("min", log_hazard, formula.number(LARGEST_SCORE)))
        risk = formula.linear(formula.call("exp", formula.linear(hazard, -1)), -1, 1)
        span = (
            f"{localized(short(self.horizon, 6), 'g')} ({self.time})"  # an equals sign would confuse the formula's own
        )
        title = tr("risk of “{state}” within {span}").format(state=self.states[self.event], span=span)
        extra = formula.Extra("probability", title, risk, True)
        return formula.ClassAnswer(self.name, self._answers, (formula.number(CUTOFF), risk), extras=(extra,))

    def bands(self, values: np.ndarray) -> tuple[np.ndarray, list[str]]:
        return 1 * ((values > 0) & (values <= self.horizon)), list(self._answers)

    # Scores

    @property
    def guess(self) -> np.ndarray:
        return 1 - np.append(1.0, self.survival)[[[np.searchsorted(self.knots, self.horizon, "right")]]]

    def adopt(self, sample: Sample, source: Self) -> Sample:
        """Risks by another time are carried over by the ratio of the cumulative hazards."""
        ratio = self._hazard_by(self.horizon) / max(self._hazard_by(source.horizon), 1e-300)
        if ratio == 1:
            return sample
        risks = 1 - (1 - sample.measures) ** ratio
        predicted = np.where(risks[0] > CUTOFF, self.horizon, -self.horizon)
        return replace(sample, measures=risks, predicted=predicted, verdicts=self._verdicts(sample.actual, predicted))

    def score(self, sample: Sample) -> Score:
        times, events = np.abs(sample.actual), sample.actual > 0
        share = concordance(times, events, sample.measures[0], sample.groups, sample.widening)
        return self._ranking_score(share, sample)

    def _verdicts(self, actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        """By the horizon. A row that was lost before it is unsure."""
        right = ((actual > 0) & (actual <= self.horizon)) == (predicted > 0)
        lost = (actual < 0) & (actual > -self.horizon)
        return np.where(lost, Verdict.UNSURE, np.where(right, Verdict.RIGHT, Verdict.WRONG))

    def verdicts(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> np.ndarray:
        return self._verdicts(actual, self.decode(signals))

    def validation(self, sample: Sample) -> Validation | None:
        """Of the risk by the horizon. Rows that were followed so long also stand for those that were lost."""
        happened, weights = known_by(self.horizon, np.abs(sample.actual), sample.actual > 0)
        if not weights.any():
            return None
        rows = repeats(weights)
        groups = np.arange(len(sample)) if sample.groups is None else sample.groups
        counted = (int(happened.sum()), len(sample))
        return Validation(happened[rows], sample.measures[0, rows], groups[rows], None, sample.widening, counted)

    def facts(self, sample: Sample) -> dict[str, Any]:
        validation = self.validation(sample)
        stated = {"event": self.states[self.event], "time": self.time, "horizon": self.horizon}
        return stated | (validation.facts() if validation else {}) | {"events": int(np.sum(sample.actual > 0))}

    def summary(self, sample: Sample, verdicts: np.ndarray) -> dict[str, str]:
        events, validation = int(np.sum(sample.actual > 0)), self.validation(sample)
        figures = (validation.auc, validation.brier) if validation else ()
        titles = (tr("AUC by {time}"), tr("Brier score by {time}"))
        texts = [*map(with_interval, figures), "—", "—"]
        counts = {tr("Events"): str(events), tr("Censored"): str(len(sample) - events), tr("Total"): str(len(sample))}
        return counts | {title.format(time=self._by_when): text for title, text in zip(titles, texts, strict=False)}

    def methods(self) -> list[str]:
        text = tr(
            "Follow-up is in “{time}”, and a row without the event was censored there. Hazards were taken to be "
            "proportional, with Breslow's baseline. Ranking was measured by Harrell's C; the measures of the risk "
            "by that time weigh rows by the inverse probability of censoring."
        )
        return [text.format(time=self.time)]

    def remarks(self, sample: Sample) -> list[str]:
        text = tr("Events: {events}; censored: {censored}. The formula gives the risk by {time}.")
        events = int(np.sum(sample.actual > 0))
        return [text.format(events=events, censored=len(sample) - events, time=self._by_when)]

    def further_plots(self, sample: Sample, rows: str) -> list[Plot]:
        return [curves_by_thirds(sample, self.time, self.horizon, rows)]

    def plots(self, samples: Mapping[Role, Sample], role: Role, limit: float) -> list[Plot]:
        validation, rows = self.validation(samples[role]), tr(ROLES[role])
        return [*self.further_plots(samples[role], rows), *(validation.plots(rows)[:2] if validation else ())]

    # The data check

    def differences(self, first: np.ndarray, second: np.ndarray, limit: float) -> np.ndarray:
        return 1.0 * (self.bands(first)[0] != self.bands(second)[0])

    def follows(self, near: np.ndarray, far: np.ndarray) -> bool:
        return bool(np.mean(near**2) <= 0.01 * np.mean(far**2))
