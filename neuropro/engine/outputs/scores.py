"""What every type of output scores, and the form that a score takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from neuropro.engine.statistics.intervals import standard_error
from neuropro.language import localized, phrase, tr

LIKELY_LEAD = 1.645  # in standard errors: chance gives it once in twenty times
SURE_LEAD = 2.33  # and this, once in a hundred
STRETCHES = 8  # more would be too short to be independent, and fewer would tell too little of the variance


class Verdict(IntEnum):
    RIGHT = 0
    UNSURE = 1
    WRONG = 2
    FORECAST = 3  # the value is missing
    NO_ANSWER = 4


_VERDICTS = {Verdict.RIGHT: phrase("Right"), Verdict.UNSURE: phrase("Unsure"), Verdict.WRONG: phrase("Wrong")}


@dataclass(frozen=True)
class Score:
    """Accuracy for classes, R² for numbers, with its 95% interval and the score of guessing on the same rows."""

    value: float
    low: float
    high: float
    guess: float
    rows: int
    lead: float  # over guessing, in standard errors
    last_value: float | None = None  # of a series: the score of repeating its last value, which is a guess too
    subjects: int | None = None  # whom the rows belong to, where they are known

    @property
    def beats_guessing(self) -> bool:
        return self.lead > LIKELY_LEAD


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
    periods: np.ndarray | None = None  # of pooled rows with times: which stretch each was foretold in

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
        """Rows that drift have no one true score, so their interval also allows for the luck of the next period."""
        if self.times is None:
            return 1.0
        return float(np.sqrt(1 + (1 if self.periods is None else len(np.unique(self.periods)))))

    def related(self, subjects: np.ndarray | None, times: np.ndarray | None) -> "Sample":
        """With each row's subject and its place in time, where the rows have them."""
        return replace(self, subjects=subjects, times=times)

    def take(self, rows: np.ndarray) -> "Sample":
        return replace(self, **{name: array[..., rows] for name, array in vars(self).items() if array is not None})

    @staticmethod
    def pooled(samples: "list[Sample]") -> "Sample":
        if samples[0].times is not None:
            samples = [replace(part, periods=np.full(len(part), index)) for index, part in enumerate(samples)]
        names = [name for name, array in vars(samples[0]).items() if array is not None]
        return Sample(**{name: np.concatenate([getattr(part, name) for part in samples], axis=-1) for name in names})


def stretches(times: np.ndarray) -> np.ndarray | None:
    """Each row's stretch of time, for the method of batch means; None if they are all of one moment."""
    numbers = np.searchsorted(np.sort(times), times) * STRETCHES // max(len(times), 1)
    return numbers if numbers.any() else None


def percent(share: float) -> str:
    return "—" if np.isnan(share) else localized(share, ".1%")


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
