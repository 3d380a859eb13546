"""A qualitative output: fitted by the right class's lead or by cross-entropy, and scored by accuracy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.data.coding import StateCode, short
from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.design import Field
from neuropro.engine.kernels.layout import DISTANCE, ENTROPY, LEAD
from neuropro.engine.outputs.output import AIM, OUTPUT_GAIN, Head, Output, Sheet
from neuropro.engine.outputs.scores import Sample, Score, Verdict, lead, loss_lead, percent, tally
from neuropro.engine.statistics.discrimination import auc, roc_curve
from neuropro.engine.statistics.intervals import proportion
from neuropro.language import localized, phrase, tr
from neuropro.plots import Axis, Diagonal, Line, Plot, thinned

TEMPERATURES = 2.0 ** np.linspace(-1, 1, 9)  # the factors of the gain that calibration tries
TEMPERATURE_PRIOR = 8  # in rows: the pull towards a factor of 1, which matters where the rows are few
RARE = 4  # times fewer rows than the commonest class
MOST_CURVES, MOST_CORNERS = 6, 400  # in a plot of ROC curves
FOLLOWING = 0.02  # of the changes between random rows: what may be left between neighbours that give the answer away


@dataclass(frozen=True)
class ClassOutput(StateCode, Output):
    gain: float | None = None  # where set, the probabilities are in proportion to exp(gain * vote)

    score_name: ClassVar[str] = phrase("Accuracy")
    score_phrase: ClassVar[str] = phrase("accuracy {value}")
    limit_title: ClassVar[str] = phrase("Reliability of {name}")
    allowance: ClassVar[float] = 0.04  # of Brier's skill: about a point of accuracy for two even classes, else less
    loss_worth: ClassVar[float] = 0.5

    # Coding

    def within(self, floor: float, *, rescale: bool) -> Self:
        return replace(self, off=float(floor))

    def standardized(self, values: np.ndarray) -> Self:
        return replace(self, gain=OUTPUT_GAIN)

    def probabilities(self, signals: np.ndarray) -> np.ndarray:
        votes = self.votes(signals)
        odds = np.exp((self.gain or 1.0) * (votes - votes.max(axis=0)))
        return odds / odds.sum(axis=0)

    def leads(self, signals: np.ndarray) -> np.ndarray:
        """How far each class is ahead of its strongest rival. A lone class is held against its own negative."""
        votes = self.votes(signals)
        second, first = np.sort(votes if len(votes) > 1 else np.concatenate([votes, -votes]), axis=0)[-2:]
        return votes - np.where(votes == first, second, first)

    def confidence(self, signals: np.ndarray, limit: float) -> np.ndarray:
        """From 0 to 1: the winning class's probability if there is one, else its lead over the reliability."""
        best = self.measures(signals).max(axis=0)
        return np.clip(best / limit, 0, 1) if self.gain is None else best

    # The loss

    def limit(self, field: Field) -> float:
        return field.reliability

    def head(self, limit: float, *, likelihood: bool) -> Head:
        if self.width == 1 and not self.off:  # a signal y from 0 to 1 leads by 1 - 2 |y - target|
            return Head(DISTANCE, max(1 - limit / AIM, 0.0) / 2, (1 - limit) / 2, 4.0)
        return Head(ENTROPY if likelihood else LEAD, limit / AIM, limit, self.gain or OUTPUT_GAIN)

    def importance(self, values: np.ndarray) -> np.ndarray:
        return 1 / np.maximum(self.counts, 1)[values.astype(int)]

    def shortfalls(self, signals: np.ndarray, targets: np.ndarray, limit: float) -> np.ndarray:
        votes, truth = self.votes(signals), self.votes(targets) > 0
        return (limit - (votes * truth).sum(axis=0) + votes) * ~truth

    def margin(self, limit: float) -> float:
        return limit / 2

    def quality(
        self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray, limit: float
    ) -> tuple[float, np.ndarray]:
        """By how far the right class's lead falls short, which wobbles much less than accuracy on a few dozen rows."""
        votes, truth = self.votes(signals), self.votes(targets) > 0
        leads = (votes * truth).sum(axis=0) - np.where(truth, -np.inf, votes).max(axis=0)
        loss = np.clip((limit - leads) / (2 * limit), 0, 1) ** 2 @ shares
        class_shares = truth @ shares
        guessing = max(float(1 - class_shares @ class_shares) / 2, 1 / len(shares))
        return float(1 - loss / guessing), (truth & (leads > 0)).sum(axis=1)

    def expectation(self, signals: np.ndarray, source: Self) -> np.ndarray:
        return 2 * source.probabilities(signals)[-self.width :] - 1

    def row_scores(self, expectation: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return 1.0 * (self.decode(expectation) == self.decode(targets))

    def calibrated(self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray) -> Self:
        """By temperature scaling (Guo and others, 2017)."""
        votes, truth, gain = self.votes(signals), self.votes(targets) > 0, self.gain or 1.0
        logits = gain * TEMPERATURES[:, None, None] * (votes - votes.max(axis=0))
        log_loss = np.log(np.exp(logits).sum(axis=1)) - (logits * truth).sum(axis=1)
        costs = log_loss @ shares / shares.mean() + TEMPERATURE_PRIOR * np.log(TEMPERATURES) ** 2
        return replace(self, gain=short(gain * TEMPERATURES[costs.argmin()], 3))

    # Answers

    def measures(self, signals: np.ndarray) -> np.ndarray:
        return self.leads(signals) if self.gain is None else self.probabilities(signals)

    @property
    def measure_title(self) -> str:
        return tr("Lead over the other classes") if self.gain is None else tr("Probability")

    @property
    def measure_range(self) -> tuple[float, float] | None:
        return None if self.gain is None else (0.0, 1.0)

    @property
    def measure_lines(self) -> Mapping[int, str]:
        return dict(list(enumerate(self.states))[-self.width :])

    def explained(self, value: float) -> tuple[int, str]:
        title = tr("Lead of {state}") if self.gain is None else tr("Probability of {state}")
        return int(value), title.format(state=self.states[int(value)])

    def cells(self, values: np.ndarray) -> pd.Series:
        return pd.Series(np.array([*self.states, None], object)[np.nan_to_num(values, nan=-1).astype(int)], dtype="str")

    def _percent_sure(self, signals: np.ndarray, limit: float) -> np.ndarray:
        """Never rounded up, so that 100 means what it says."""
        return np.floor(1000 * self.confidence(signals, limit) + 1e-9) / 10

    def readout(self, signals: np.ndarray, limit: float) -> list[tuple[str, str]]:
        caption = tr("Confidence") if self.gain is None else tr("Probability")
        sure = localized(self._percent_sure(signals, limit)[0], "g") + "%"
        return [(self.name, self.states[int(self.decode(signals)[0])]), (caption, sure)]

    def answer(self, signals: Sequence[formula.Expression]) -> formula.ClassAnswer:
        votes = (formula.linear(signals[0], -1, 1 + self.off), signals[0]) if len(self.states) == 2 else tuple(signals)
        return formula.ClassAnswer(self.name, self.states, votes, self.gain)

    def bands(self, values: np.ndarray) -> tuple[np.ndarray, list[str]]:
        return values.astype(int), list(self.states)

    # Scores

    @property
    def guess(self) -> np.ndarray:
        return np.array(self.counts, float)[:, None] / max(sum(self.counts), 1)

    def adopt(self, sample: Sample, source: Self) -> Sample:
        """A fold may lack a class, and so number the others differently."""
        states = self.match(Column(self.name, np.arange(float(len(source.states))), source.states)).astype(int)
        lines = np.zeros((2, len(self.states) + 1, len(sample)))  # the last takes any class that this code lacks
        lines[:, states] = sample.measures, sample.guessed
        measures, guessed = lines[:, :-1]
        return replace(sample, predicted=states[sample.predicted.astype(int)], measures=measures, guessed=guessed)

    def score(self, sample: Sample) -> Score:
        right, lucky = 1.0 * (sample.actual == sample.predicted), 1.0 * (sample.actual == sample.guessed.argmax(axis=0))
        groups = sample.groups
        accuracy, ahead = proportion(right > 0, groups, sample.widening), lead(right - lucky, groups=groups)
        if self.gain is not None:  # probabilities may tell much where the likeliest class is always the same
            truth = np.arange(len(self.states))[:, None] == sample.actual
            losses, misses = (((chances - truth) ** 2).sum(axis=0) for chances in (sample.measures, sample.guessed))
            ahead = max(ahead, loss_lead(losses, misses, groups))
        ends, guessing = (accuracy.low, accuracy.high), float(lucky.mean())
        return Score(accuracy.value, *ends, guessing, len(sample), ahead, subjects=sample.subject_count)

    def figure(self, value: float) -> str:
        return percent(value)

    def verdicts(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> np.ndarray:
        sure = np.where(self.leads(signals).max(axis=0) >= limit, Verdict.RIGHT, Verdict.UNSURE)
        return np.where(actual == self.decode(signals), sure, Verdict.WRONG)

    def detail(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> tuple[str, np.ndarray]:
        return tr("{name}: confidence, %"), self._percent_sure(signals, limit)

    def confusion(self, sample: Sample) -> np.ndarray:
        """Actual by predicted, with a last line for states that training never saw."""
        counts = np.zeros((len(self.states) + 1, len(self.states)), int)
        np.add.at(counts, (sample.actual.astype(int), sample.predicted.astype(int)), 1)
        return counts

    def area(self, sample: Sample, state: int) -> float:
        """Under the ROC curve of one class against the rest."""
        return auc(sample.actual == state, sample.measures[state]).value

    def facts(self, sample: Sample) -> dict[str, Any]:
        return {"confusion": self.confusion(sample).tolist()}

    def summary(self, sample: Sample, verdicts: np.ndarray) -> dict[str, str]:
        return tally(verdicts, (Verdict.RIGHT, Verdict.UNSURE, Verdict.WRONG))

    def sheets(self, sample: Sample, title: str) -> dict[str, Sheet]:
        """The confusion matrix, with each class's measures against the rest."""
        counts = self.confusion(sample)
        hits, actual, said = counts.diagonal(), counts.sum(axis=1)[:-1], counts.sum(axis=0)
        with np.errstate(invalid="ignore"):
            sensitivity, specificity = hits / actual, 1 - (said - hits) / (len(sample) - actual)
        corner = tr("{rows}: value \\ prediction").format(rows=title)
        sheet = [[corner, *self.states, tr("Sensitivity"), tr("Specificity"), tr("Area under ROC")]]
        for index, state in enumerate(self.states):
            area = localized(self.area(sample, index), ".3f").replace("nan", "—")
            sheet.append(
                [state, *map(str, counts[index]), percent(sensitivity[index]), percent(specificity[index]), area]
            )
        if counts[-1].any():
            sheet.append([tr("unseen state"), *map(str, counts[-1]), "", "", ""])
        return {tr("Confusion matrix"): sheet}

    def remarks(self, sample: Sample) -> list[str]:
        """Accuracy hides a rare class."""
        counts = self.confusion(sample)
        rows, found = counts.sum(axis=1)[:-1], counts.diagonal()
        rare = np.flatnonzero((rows > 0) & (RARE * rows <= rows.max()))
        if not len(rare):
            return []
        worst = rare[np.argmin(found[rare] / rows[rare])]
        text = tr("Rows of the rare class “{state}” that it finds: {found} of {rows}.")
        return [text.format(state=self.states[worst], found=found[worst], rows=rows[worst])]

    def plots(self, samples: Mapping[Role, Sample], role: Role, limit: float) -> list[Plot]:
        """Each class against the rest; of two classes, the second; of many, the commonest."""
        states = sorted(sorted(self.measure_lines, key=lambda state: -self.counts[state])[:MOST_CURVES])
        sample, curves = samples[role], []
        for colour, state in enumerate(states):
            if not np.isnan(area := self.area(sample, state)):
                roc = roc_curve(sample.actual == state, sample.measures[state])
                corners = (thinned(shares, MOST_CORNERS) for shares in (roc.false_positives, roc.true_positives))
                name = tr("{state}: AUC {area}").format(state=self.states[state], area=localized(area, ".3f"))
                curves.append(Line(*corners, colour=colour, label=name))
        axes = Axis(tr("False alarms (1 − specificity)"), (-0.02, 1.02)), Axis(tr("Sensitivity"), (-0.02, 1.02))
        caption = tr("ROC curves of {name}, with the area under each. Rows: {rows}.")
        caption = caption.format(name=self.name, rows=tr(ROLES[role]))
        return [Plot(tr("ROC curves"), *axes, (Diagonal(), *curves), caption=caption)]

    # The data check

    def differences(self, first: np.ndarray, second: np.ndarray, limit: float) -> np.ndarray:
        return 1.0 * (first != second)

    def follows(self, near: np.ndarray, far: np.ndarray) -> bool:
        return bool(np.count_nonzero(near) - (len(self.states) - 1) <= FOLLOWING * np.count_nonzero(far))
