"""What the rest of the program may ask of an output, whatever its type."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.data.coding import Coder
from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import Role
from neuropro.engine.design import Field
from neuropro.engine.outputs.scores import Sample, Score
from neuropro.engine.statistics.likelihood import Likelihood
from neuropro.engine.statistics.validation import Validation
from neuropro.language import phrase, tr
from neuropro.plots import Plot

AIM = 0.8  # of the tolerance: a loss that aimed at the edge itself would reach it only in the limit
OUTPUT_GAIN = 10.0  # with weights in [-1, 1], a small network needs this in its postprocessing to be sure of anything

Sheet = list[list[str]]  # a small table of text; the first line is the header


class Head(NamedTuple):
    """The kernels' loss for one output. See `kernels.layout.HEAD`."""

    kind: int
    aim: float
    limit: float
    gain: float


class Output(Coder):
    """An output field: its code, and all that depends on its type.

    `signals` and `targets` have a line for each of the field's signals, and a column for each row. `limit` is what
    solves a row in the classic sense: the tolerance of a number, or the lead that the right class must have.
    """

    score_name: ClassVar[str]  # as the heading of a table's line, or an axis
    score_phrase: ClassVar[str]  # with a place for {value}
    gives_risk: ClassVar[bool] = False  # of an event, so that it has a `validation`
    scored_by_validation: ClassVar[bool] = False  # which then says all that a table of its scores would
    baseline_name: ClassVar[str] = ""  # of the regression that a risk is held against
    linked_afterwards: ClassVar[bool] = False  # its probabilities are fitted to the signals, however those were learned
    baseline_phrase: ClassVar[str] = phrase("A linear model: {score}.")
    limit_title: ClassVar[str]  # with a place for {name}
    allowance: ClassVar[float]  # of `quality`: what simplification may give up
    loss_worth: ClassVar[float]  # how much of the score a share of guessing's loss is worth, beside a number's

    # Coding

    @abstractmethod
    def within(self, floor: float, *, rescale: bool) -> Self:
        """For output neurons whose signal runs from `floor` to 1."""

    def bounded(self, field: Field, *, guess: bool) -> Self:
        """Never answering beyond the field's bounds. Where it gives none, they may be guessed."""
        return self

    def configured(self, field: Field) -> Self:
        """With those of the field's choices that can change without training, such as an event and its cut-off."""
        return self

    def balanced(self) -> Self:
        """For a fit by likelihood, when the user asks for balance."""
        return self

    @abstractmethod
    def standardized(self, values: np.ndarray) -> Self:
        """For the search, which fits by likelihood, and whose penalties must suit every field."""

    def values_of(self, targets: np.ndarray) -> np.ndarray:
        """Those that were encoded as these targets."""
        return self.decode(targets)

    # The loss

    @abstractmethod
    def limit(self, field: Field) -> float: ...

    def check(self, field: Field, column: Column) -> None:
        """Refuse a limit that makes no sense for these values."""

    @abstractmethod
    def head(self, limit: float, *, likelihood: bool) -> Head: ...

    def importance(self, values: np.ndarray) -> np.ndarray:
        """How much each row counts when the user asks for balance."""
        return np.ones(len(values))

    @abstractmethod
    def shortfalls(self, signals: np.ndarray, targets: np.ndarray, limit: float) -> np.ndarray:
        """By how much each row misses being solved, in lines whose squares add up to its classic score."""

    @abstractmethod
    def margin(self, limit: float) -> float:
        """How near its target a lone signal must come to solve a row."""

    @abstractmethod
    def quality(
        self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray, limit: float
    ) -> tuple[float, np.ndarray]:
        """For simplification: 1 less the loss over that of guessing; and how many rows of each class are recognised."""

    @abstractmethod
    def expectation(self, signals: np.ndarray, source: Self) -> np.ndarray:
        """The mean target signals that a model expects, whose own code for this field is `source`.

        The search mixes and compares models in these terms.
        """

    @abstractmethod
    def row_scores(self, expectation: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Each row's part in the score, which is their mean."""

    def calibrated(self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray) -> Self:
        """With its probabilities, if it has any, made true of these rows, which the model has not seen."""
        return self

    def with_probabilities(self, signals: np.ndarray, targets: np.ndarray) -> Self:
        """After training by the tolerance score, which gives none: with probabilities that are true of these rows."""
        return self

    # Regression. A type that has one gets shrinkage, points cards and a table of ratios.

    ratio_title: ClassVar[str] = ""  # of odds, or of hazards

    def likelihood(self, targets: np.ndarray, weights: np.ndarray) -> Likelihood | None:
        return None

    @property
    def score_direction(self) -> int:
        """1 if the signal rises with the regression's score, and -1 if it falls."""
        return 1

    def regressed(self, parameters: np.ndarray) -> tuple[Self, float, float]:
        """From the likelihood's own coefficients: the code, and the factor and bias from a score to its signal."""
        raise NotImplementedError

    def with_baseline(self, signals: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Self:
        """After `regressed`: with whatever the regression leaves to be estimated from its own rows."""
        return self

    def with_interval(self, sample: Sample | None) -> Self:
        """With the prediction interval, if it has one, that these unseen rows call for; None takes it away."""
        return self

    @property
    def lacks_interval(self) -> bool:
        return False

    # Answers

    @abstractmethod
    def measures(self, signals: np.ndarray) -> np.ndarray:
        """What lies behind the answers, in lines: a number itself, or each class's probability or lead."""

    def measures_of(self, values: np.ndarray) -> np.ndarray:
        """The measures of values that were observed, to draw beside a model's. A probability is then 0 or 1."""
        if self.measure_range is None:
            return self.measures(self.encode(values))
        return 1.0 * (np.arange(len(self.guess))[:, None] == values)

    @property
    @abstractmethod
    def measure_title(self) -> str: ...

    @property
    def measure_range(self) -> tuple[float, float] | None:
        return None

    @property
    @abstractmethod
    def measure_lines(self) -> Mapping[int, str]:
        """The lines of `measures` that are worth drawing, with their names."""

    @abstractmethod
    def explained(self, value: float) -> tuple[int, str]:
        """The line of `measures` that explains this answer, and its title."""

    @abstractmethod
    def cells(self, values: np.ndarray) -> pd.Series:
        """Decoded values in the field's own terms, for a table."""

    def results(self, signals: np.ndarray, answered: np.ndarray) -> dict[str, pd.Series]:
        """The columns that prediction adds to a table, by the ending of their names."""
        return {"predicted": self.cells(np.where(answered, self.decode(signals), np.nan))}

    @abstractmethod
    def readout(self, signals: np.ndarray, limit: float) -> list[tuple[str, str]]:
        """The answer for one case, as captions and texts."""

    @abstractmethod
    def answer(self, signals: Sequence[formula.Expression]) -> formula.NumberAnswer | formula.ClassAnswer:
        """The postprocessing in the network's formula."""

    @abstractmethod
    def bands(self, values: np.ndarray) -> tuple[np.ndarray, list[str]]:
        """For a map in a few colours: each value's band, and the names of all the bands."""

    # Scores

    @property
    @abstractmethod
    def guess(self) -> np.ndarray:
        """The measures, in one column, of a model that knows the training rows' outputs and nothing else."""

    def sample(self, actual: np.ndarray, signals: np.ndarray) -> Sample:
        guessed = np.broadcast_to(self.guess, (len(self.guess), len(actual)))
        return Sample(actual, self.decode(signals), self.measures(signals), guessed)

    def adopt(self, sample: Sample, source: Self) -> Sample:
        """A sample from another network's code for the same field, such as a fold's, in this one's terms."""
        return sample

    @abstractmethod
    def score(self, sample: Sample) -> Score:
        """For one row or more, which all count the same."""

    def scored(self, sample: Sample) -> Score:
        """The score by the rows' weights, together with the sample behind it."""
        return replace(self.score(sample.unweighted()), rows=len(sample), sample=sample)

    @abstractmethod
    def figure(self, value: float) -> str:
        """A score's value, for people."""

    def interval(self, score: Score) -> str:
        return f"{self.figure(score.low)} … {self.figure(score.high)}"

    def named_figure(self, value: float) -> str:
        return tr(self.score_phrase).format(value=self.figure(value))

    @abstractmethod
    def verdicts(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> np.ndarray:
        """Right, unsure or wrong, for each row."""

    @abstractmethod
    def detail(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> tuple[str, np.ndarray]:
        """What a test lists beside each answer: a heading with a place for {name}, and a number for each row."""

    @abstractmethod
    def facts(self, sample: Sample) -> dict[str, Any]:
        """Statistics beyond the score, for programs."""

    @abstractmethod
    def summary(self, sample: Sample, verdicts: np.ndarray) -> dict[str, str]:
        """Statistics beyond the score, for people. `verdicts` counts the right, the unsure and the wrong."""

    def sheets(self, sample: Sample, title: str) -> dict[str, Sheet]:
        """Further tables, by heading, for the rows that `title` names."""
        return {}

    def validation(self, sample: Sample) -> Validation | None:
        """For a type that gives the risk of an event: the risks beside what happened."""
        return None

    def further_plots(self, sample: Sample, rows: str) -> list[Plot]:
        """For a type that gives a risk: those beyond its validation's, of the rows that `rows` names."""
        return []

    def methods(self) -> list[str]:
        """For a type that gives a risk: what a paper must say of how it is modelled and measured."""
        return []

    def remarks(self, sample: Sample) -> list[str]:
        """What the score hides."""
        return []

    def what_is_right(self, limit: float) -> str:
        """A sentence on which rows the summary counts as right, where that is not plain."""
        return ""

    @abstractmethod
    def plots(self, samples: Mapping[Role, Sample], role: Role, limit: float) -> list[Plot]:
        """Of a test. A plot that cannot show every set of rows shows that of `role`."""

    # The data check

    @abstractmethod
    def differences(self, first: np.ndarray, second: np.ndarray, limit: float) -> np.ndarray:
        """How unlike two values are, in signals. Above 0, no single answer can solve both."""

    def conflict(self, rows: int, spread: float) -> str:
        """A sentence on so many rows that have equal inputs, and values up to `spread` apart."""
        text = tr("Rows with equal inputs but different “{name}”: {count}. No network can solve them all.")
        return text.format(name=self.name, count=rows)

    @abstractmethod
    def follows(self, near: np.ndarray, far: np.ndarray) -> bool:
        """Whether the steps between neighbours in some order are next to nothing beside those between random rows."""
