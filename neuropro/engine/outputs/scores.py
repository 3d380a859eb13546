"""What every type of output scores, and the form that a score takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np

from neuropro.engine.statistics.intervals import Z, standard_error
from neuropro.language import localized, phrase, tr

SURE_LEAD = 2.33  # in standard errors: chance gives it once in a hundred times
MOST_CASES = 100_000  # that weighted rows are spelled out into
CASES_PER_ROW = 20  # on average, where the weights are not counts
SHARED_VARIANCE, FITTED = 1.15, 20  # set by simulation; the second is in subjects, and tells only where they are few
STRETCHES = 8  # more would be too short to be independent, and fewer would tell too little of the variance


class Verdict(IntEnum):
    RIGHT = 0
    UNSURE = 1
    WRONG = 2
    FORECAST = 3  # the value is missing
    NO_ANSWER = 4


_VERDICTS = {Verdict.RIGHT: phrase("Right"), Verdict.UNSURE: phrase("Unsure"), Verdict.WRONG: phrase("Wrong")}


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows whose value is known, with what was said of them. Each array has the rows along its last axis."""

    actual: np.ndarray  # numbers, or the numbers of states
    predicted: np.ndarray
    measures: np.ndarray  # see `Output.measures`
    guessed: np.ndarray  # the measures of a model that has no inputs
    last: np.ndarray | None = None  # of a series: each row's last known value
    subjects: np.ndarray | None = None  # see `Dataset`
    times: np.ndarray | None = None
    folds: np.ndarray | None = None  # of pooled rows: the fold, or the period, that left each out
    weights: np.ndarray | None = None
    verdicts: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.actual)

    @property
    def groups(self) -> np.ndarray | None:
        """What an interval counts in place of rows: subjects, or stretches of time long enough to be independent."""
        if self.times is None:
            return self.subjects if (self.subject_count or 0) > 1 else None
        return stretches(self.times)

    @property
    def subject_count(self) -> int | None:
        return None if self.subjects is None else len(np.unique(self.subjects))

    @property
    def widening(self) -> float:
        """The factor for a standard error that takes the groups for independent, and the true score for fixed.

        Rows that drift have no one true score, so their interval also allows for the luck of the next period. And
        folds learn from each other's rows, so their errors agree by more than chance (Bates and others, 2023).
        """
        count = 1 if self.folds is None else len(np.unique(self.folds))
        if self.times is not None:
            return float(np.sqrt(1 + count))
        fewness = FITTED / (self.subject_count or len(self))
        return 1.0 if count == 1 else float(np.sqrt(SHARED_VARIANCE + fewness + fewness**2))

    def unweighted(self) -> "Sample":
        """Each row as often as its weight says, so that any statistic serves. Intervals still count it once."""
        if self.weights is None:
            return self
        subjects = np.arange(len(self)) if self.subjects is None else self.subjects
        return replace(self, weights=None, subjects=subjects).take(repeats(self.weights))

    def take(self, rows: np.ndarray) -> "Sample":
        return replace(self, **{name: array[..., rows] for name, array in vars(self).items() if array is not None})

    @staticmethod
    def pooled(samples: "list[Sample]") -> "Sample":
        samples = [replace(part, folds=np.full(len(part), index)) for index, part in enumerate(samples)]
        names = [name for name, array in vars(samples[0]).items() if array is not None]
        return Sample(**{name: np.concatenate([getattr(part, name) for part in samples], axis=-1) for name in names})


@dataclass(frozen=True)
class Score:
    """Accuracy, AUC or R², with its 95% interval and the score of guessing on the same rows."""

    value: float
    low: float
    high: float
    guess: float
    rows: int
    lead: float  # over guessing, in standard errors
    last_value: float | None = None  # of a series: the score of repeating its last value, which is a guess too
    subjects: int | None = None  # whom the rows belong to, where they are known
    accuracy: "Score | None" = None  # beside an AUC
    sample: Sample | None = field(
        default=None, compare=False, repr=False
    )  # those rows, for plots and further statistics

    def facts(self) -> dict[str, Any]:
        """For programs, to which `value` is always accuracy or R²."""
        if self.accuracy:
            area = {"auc": self.value, "auc_low": self.low, "auc_high": self.high}
            return self.accuracy.facts() | {"rows": self.rows} | area
        return {name: value for name, value in vars(self).items() if name not in ("sample", "accuracy")}

    @property
    def beats_guessing(self) -> bool:
        return self.lead > Z


def without_rows(scores: Sequence[Score]) -> tuple[Score, ...]:
    return tuple(replace(score, sample=None) for score in scores)


def repeats(weights: np.ndarray) -> np.ndarray:
    """The positions of some rows, each in proportion to its weight: exactly for counts, else by systematic sampling."""
    ends = np.cumsum(weights)
    counted = ends[-1] <= MOST_CASES and not (weights % 1).any()
    cases = int(ends[-1]) if counted else max(min(CASES_PER_ROW * len(weights), MOST_CASES), len(weights))
    return np.searchsorted(ends, (np.arange(cases) + 0.5) * (ends[-1] / cases))


def stretches(times: np.ndarray) -> np.ndarray | None:
    """Each row's stretch of time, for the method of batch means; None if they are all of one moment."""
    numbers = np.searchsorted(np.sort(times), times) * STRETCHES // max(len(times), 1)
    return numbers if numbers.any() else None


def percent(share: float) -> str:
    return "—" if np.isnan(share) else localized(share, ".1%")


def risk_text(risk: float) -> str:
    """Never 0 or 100%, which no model can promise."""
    return "< " * (risk < 0.001) + "> " * (risk > 0.999) + percent(np.clip(risk, 0.001, 0.999))


def tally(counts: np.ndarray, verdicts: Sequence[Verdict]) -> dict[str, str]:
    """The lines of a summary that count the rows with each of these verdicts, and all of them."""
    total = counts.sum()
    lines = {tr(_VERDICTS[verdict]): f"{counts[verdict]} ({percent(counts[verdict] / total)})" for verdict in verdicts}
    return lines | {tr("Total"): str(total)}


def lead(gains: np.ndarray, overlap: int = 1, groups: np.ndarray | None = None) -> float:
    """The mean of some paired differences, in standard errors. Where so many neighbours overlap, they count as one."""
    error = gains.std() / np.sqrt(max(len(gains) / overlap - 1, 1))
    if groups is not None:
        error = max(error, standard_error((gains - gains.mean()) / len(gains), groups))
    return float(np.clip(gains.mean() / max(error, 1e-300), -99, 99))


def loss_lead(losses: np.ndarray, rival: np.ndarray, groups: np.ndarray | None = None) -> float:
    """By how many standard errors some losses are less than a rival's on the same rows.

    They are compared by the logarithm of their ratio. A difference would hang on the few largest outputs of a skewed
    table, so that even an exact formula could not be told from guessing.
    """
    if not rival.any():
        return -99.0 * bool(losses.any())
    floor = 1e-12 * rival.mean()
    losses, rival = (losses + floor) / floor, (rival + floor) / floor
    influences = rival / rival.sum() - losses / losses.sum()
    error = max(standard_error(influences), standard_error(influences, groups), 1 / len(losses))
    return float(np.clip(np.log(rival.sum() / losses.sum()) / error, -99, 99))
