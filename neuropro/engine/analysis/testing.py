"""Predictions held against known values, with the rows that trained always kept apart from those that did not."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import Prediction, predict
from neuropro.engine.analysis.scores import beside_last, roc, score
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.data.split import Role, repeats_are_natural, row_keys
from neuropro.engine.fields import find_column
from neuropro.engine.findings import Score
from neuropro.engine.network import Network
from neuropro.engine.series import last_values
from neuropro.language import phrase, tr


class Verdict(IntEnum):
    RIGHT = 0
    UNSURE = 1
    WRONG = 2
    FORECAST = 3  # the value is missing
    NO_ANSWER = 4


MARKS = ("✓", "~", "✗", "?", "")  # by verdict, for those who cannot tell the colours apart
ROLES = {
    Role.HOLDOUT: phrase("Hold-out"),
    Role.NEW: phrase("New rows"),
    Role.VALIDATION: phrase("Validation"),
    Role.TRAINING: phrase("Training rows"),
    Role.GUARD: phrase("Left out"),
}


@dataclass(frozen=True, eq=False)
class Statistics:
    right: int
    unsure: int
    wrong: int
    score: Score
    mean_error: float = np.nan  # numbers only
    max_error: float = np.nan
    rmse: float = np.nan
    # Classes only: actual by predicted, with a last line for states not seen in training.
    confusion: np.ndarray | None = None

    @property
    def total(self) -> int:
        return self.right + self.unsure + self.wrong

    def sensitivity_and_specificity(self) -> tuple[np.ndarray, np.ndarray]:
        """For each class against the rest; NaN where there are no rows to tell."""
        assert self.confusion is not None
        hits, actual, said = self.confusion.diagonal(), self.confusion.sum(axis=1)[:-1], self.confusion.sum(axis=0)
        with np.errstate(invalid="ignore"):
            return hits / actual, 1 - (said - hits) / (self.total - actual)


@dataclass(frozen=True, eq=False)
class OutputTest:
    """Values are numbers or state numbers, with NaN where missing."""

    code: Code
    actual: np.ndarray
    predicted: np.ndarray
    measure: np.ndarray  # the error of a number, or the confidence in a class
    verdicts: np.ndarray
    signals: np.ndarray
    roles: np.ndarray
    last: np.ndarray | None = None  # of a series: each row's last known value

    def rows(self, role: Role) -> np.ndarray:
        """The positions that have both a value and a prediction."""
        return np.flatnonzero((self.roles == role) & (self.verdicts <= Verdict.WRONG))

    @cached_property
    def statistics(self) -> dict[Role, Statistics]:
        """The honest rows come first."""
        return {role: self._statistics(rows) for role in ROLES if role != Role.GUARD and len(rows := self.rows(role))}

    def _statistics(self, rows: np.ndarray) -> Statistics:
        right, unsure, wrong = np.bincount(self.verdicts[rows], minlength=3).tolist()
        actual, predicted = self.actual[rows], self.predicted[rows]
        last = None if self.last is None else self.last[rows]
        own = beside_last(score(self.code, actual, predicted), self.code, actual, predicted, last)
        if isinstance(self.code, NumberCode):
            errors = np.abs(actual - predicted)
            rmse = self.code.spread * np.sqrt(np.mean((errors / self.code.spread) ** 2))
            return Statistics(right, unsure, wrong, own, float(errors.mean()), float(errors.max()), float(rmse))
        confusion = np.zeros((len(self.code.states) + 1, len(self.code.states)), int)
        np.add.at(confusion, (actual.astype(int), predicted.astype(int)), 1)
        return Statistics(right, unsure, wrong, own, confusion=confusion)

    def roc(self, role: Role, state: int) -> tuple[np.ndarray, np.ndarray, float]:
        """For one class against the rest."""
        assert isinstance(self.code, StateCode)
        rows = self.rows(role)
        votes = self.code.votes(self.signals[:, rows])
        margin = votes[state] - np.delete(votes, state, axis=0).max(axis=0, initial=-1e300)
        return roc(margin, self.actual[rows] == state)


@dataclass(frozen=True, eq=False)
class Testing:
    frame: pd.DataFrame
    prediction: Prediction
    roles: np.ndarray
    outputs: tuple[OutputTest, ...]

    @cached_property
    def flags(self) -> "pd.Categorical[str]":
        """A few words on each row whose prediction deserves less trust."""
        prediction = self.prediction
        words = ["", tr("outside the training range"), tr("gap filled"), tr("unseen state")]
        codes = np.maximum.reduce([1 * prediction.outside, 2 * prediction.filled, 3 * prediction.unseen])
        return pd.Categorical.from_codes(codes, pd.Index(words))

    def table(self) -> pd.DataFrame:
        """Row by row, as it is shown and saved."""
        columns: dict[str, object] = {
            tr("Row"): np.arange(1.0, len(self.roles) + 1),
            tr("Set"): np.array([tr(ROLES[role]) for role in Role], object)[self.roles],
        }
        for index, output in enumerate(self.outputs):
            name, own = output.code.name, find_column(self.frame, output.code.name)
            columns[tr("{name}: value").format(name=name)] = output.actual if own is None else self.frame[own].array
            columns[tr("{name}: prediction").format(name=name)] = self.prediction.column(index).array
            if isinstance(output.code, NumberCode):
                columns[tr("{name}: error").format(name=name)] = output.measure
            else:
                columns[tr("{name}: confidence, %").format(name=name)] = np.floor(1000 * output.measure + 1e-9) / 10
            columns[tr("{name}: mark").format(name=name)] = np.array(MARKS, object)[output.verdicts]
        columns[tr("Note")] = self.flags.astype("str")
        return pd.DataFrame(columns, copy=False)


def roles_elsewhere(network: Network, home: pd.DataFrame, frame: pd.DataFrame, default: Role = Role.NEW) -> np.ndarray:
    """For another table. A row that equals one of the network's own keeps that row's role, so it cannot pass as new."""
    roles = np.full(len(frame), default, np.uint8)
    pairs = [(find_column(home, field.name), find_column(frame, field.name)) for field in network.design.fields]
    names = [(own, other) for own, other in pairs if own and other]
    own_names = [own for own, _ in names]
    own, other = row_keys(home, own_names), row_keys(frame, [name for _, name in names])
    own_roles = network.split.roles_in(home)
    if np.array_equal(own, other):
        return own_roles
    if not repeats_are_natural(home, own_names) or np.array_equal(np.sort(own), np.sort(other)):
        for role in (Role.HOLDOUT, Role.VALIDATION, Role.TRAINING):
            roles[pd.Series(other).isin(own[own_roles == role]).to_numpy()] = role
    return roles


def examine(network: Network, frame: pd.DataFrame, roles: np.ndarray | None = None) -> Testing:
    """Without `roles`, the table is the network's own."""
    roles = network.split.roles_in(frame) if roles is None else roles
    prediction, outputs, values = predict(network, frame), [], network.outputs.read(frame)
    for known in values:  # a row that lacks an output has not trained
        roles = (
            roles if known is None else np.where(np.isnan(known) & (roles == Role.TRAINING), np.uint8(Role.NEW), roles)
        )
    for index, (code, known) in enumerate(zip(network.outputs, values, strict=True)):
        actual = np.full(len(frame), np.nan) if known is None else known
        predicted, limit = prediction.values(index), network.limits[index]
        if isinstance(code, NumberCode):
            measure = predicted - actual
            verdicts = np.where(np.abs(measure) <= limit, Verdict.RIGHT, Verdict.WRONG)
        else:
            measure = prediction.confidence(index)
            sure = np.where(prediction.leads(index) >= limit, Verdict.RIGHT, Verdict.UNSURE)
            verdicts = np.where(actual == predicted, sure, Verdict.WRONG)
        verdicts[np.isnan(actual)] = Verdict.FORECAST
        verdicts[~prediction.answered] = Verdict.NO_ANSWER
        signals = prediction.signals[network.outputs.spans[index]]
        last = last_values(frame, code.name)
        outputs.append(OutputTest(code, actual, predicted, measure, verdicts, signals, roles, last))
    return Testing(frame, prediction, roles, tuple(outputs))
