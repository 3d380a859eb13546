"""Predictions held against known values, with the rows that trained always kept apart from those that did not."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import Prediction, predict
from neuropro.engine.data.dataset import weights_in, without_wild
from neuropro.engine.data.identity import few_combinations, row_keys
from neuropro.engine.data.relations import subjects_in, times_in
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.fields import find_column
from neuropro.engine.legend import Legend
from neuropro.engine.network import Network
from neuropro.engine.outputs.output import Output, Sheet
from neuropro.engine.outputs.scores import Sample, Score, Verdict
from neuropro.engine.series import last_values
from neuropro.language import tr
from neuropro.plots import Plot

MARKS = ("✓", "~", "✗", "?", "")  # by verdict, for those who cannot tell the colours apart


@dataclass(frozen=True, eq=False)
class Statistics:
    """Of one set of rows."""

    sample: Sample
    right: int
    unsure: int
    wrong: int
    score: Score

    @classmethod
    def of(cls, score: Score) -> "Statistics":
        assert score.sample is not None and score.sample.verdicts is not None
        right, unsure, wrong = np.bincount(score.sample.verdicts, minlength=3).tolist()
        return cls(score.sample.unweighted(), right, unsure, wrong, score)

    @property
    def total(self) -> int:
        return self.right + self.unsure + self.wrong


@dataclass(frozen=True, eq=False)
class OutputTest:
    """One output over every row of a table. Values are numbers or state numbers, with NaN where missing."""

    code: Output
    limit: float
    actual: np.ndarray
    predicted: np.ndarray
    verdicts: np.ndarray
    signals: np.ndarray
    roles: np.ndarray
    about: Mapping[str, np.ndarray]  # what else a `Sample` may know of each row: its subject, its weight and so on
    cross: Score | None = None  # of these very rows
    legend: Legend = field(default_factory=Legend)

    def rows(self, role: Role) -> np.ndarray:
        """The positions that have both a value and a prediction."""
        return np.flatnonzero(
            (self.roles == role) & (self.verdicts <= Verdict.WRONG) & (self.about.get("weights", 1) > 0)
        )

    @cached_property
    def statistics(self) -> dict[Role, Statistics]:
        """The honest rows come first."""
        scores = {role: self._score(rows) for role in ROLES if role != Role.GUARD and len(rows := self.rows(role))}
        if self.cross and self.cross.sample:
            scores[Role.CROSS] = self.cross
        return {role: Statistics.of(scores[role]) for role in ROLES if role in scores}

    def _score(self, rows: np.ndarray) -> Score:
        about = {name: values[rows] for name, values in self.about.items()}
        sample = self.code.sample(self.actual[rows], self.signals[:, rows])
        return self.code.scored(replace(sample, verdicts=self.verdicts[rows], **about))

    def summary(self) -> Sheet:
        """A column of statistics for each set of rows."""
        output = self.code

        def column(statistics: Statistics) -> dict[str, str]:
            verdicts, score = np.array([statistics.right, statistics.unsure, statistics.wrong]), statistics.score
            return output.summary(statistics.sample, verdicts) | {
                tr(output.score_name): output.figure(score.value),
                tr("95% interval"): output.interval(score),
                tr("Guessing"): output.figure(score.guess),
            }

        columns = [column(statistics) for statistics in self.statistics.values()]
        header = [output.name, *(tr(ROLES[role]) for role in self.statistics)]
        return [header, *([name, *(texts[name] for texts in columns)] for name in (columns[0] if columns else ()))]

    def sheets(self, role: Role | None = None) -> dict[str, Sheet]:
        """The tables beyond the summary, such as a confusion matrix; by default, of the most honest rows."""
        role = self._shown(role)
        return {} if role is None else self.code.sheets(self.statistics[role].sample, tr(ROLES[role]))

    def plots(self, role: Role | None = None) -> list[Plot]:
        role, samples = self._shown(role), {side: statistics.sample for side, statistics in self.statistics.items()}
        plots = [] if role is None else self.code.plots(samples, role, self.limit)
        return [self.legend.captioned(plot, self.code.name) for plot in plots]

    def _shown(self, role: Role | None) -> Role | None:
        return role if role in self.statistics else next(iter(self.statistics), None)

    def facts(self) -> dict[str, Any]:
        """The statistics of each set of rows, for programs."""
        return {
            role.name.lower(): {name: getattr(statistics, name) for name in ("right", "unsure", "wrong", "total")}
            | {"score": statistics.score.facts()}
            | self.code.facts(statistics.sample)
            for role, statistics in self.statistics.items()
        }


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
            name, column = output.code.name, find_column(self.frame, output.code.name)
            values = output.actual if column is None else self.frame[column].array
            heading, details = output.code.detail(output.actual, output.signals, output.limit)
            columns[tr("{name}: value").format(name=name)] = values
            columns[tr("{name}: prediction").format(name=name)] = self.prediction.column(index).array
            columns[heading.format(name=name)] = np.where(self.prediction.answered, details, np.nan)
            columns[tr("{name}: mark").format(name=name)] = np.array(MARKS, object)[output.verdicts]
        columns[tr("Note")] = self.flags.astype("str")
        return pd.DataFrame(columns, copy=False)


def roles_elsewhere(network: Network, home: pd.DataFrame, frame: pd.DataFrame, default: Role = Role.NEW) -> np.ndarray:
    """For another table. A row that equals one of the network's own keeps that row's role, so it cannot pass as new."""
    roles = np.full(len(frame), default, np.uint8)
    fields = [field.name for field in network.design.fields]
    pairs = [(find_column(home, name) or "", find_column(frame, name) or "") for name in fields]
    home_names, names = ([pair[side] for pair in pairs if all(pair)] for side in (0, 1))
    for code in (*network.used_inputs, *network.outputs):  # 1 here and Yes there are the same value
        home_name, other = find_column(home, code.name), find_column(frame, code.name)
        if home_name and other and code.qualitative:
            home, frame = (
                home.assign(**{home_name: code.read(home[home_name])}),
                frame.assign(**{other: code.read(frame[other])}),
            )
    home_keys, keys, home_roles = row_keys(home, home_names), row_keys(frame, names), network.split.roles_in(home)
    if np.array_equal(home_keys, keys):
        return home_roles
    repeats_are_natural = few_combinations((home[name] for name in home_names), len(home))
    if not repeats_are_natural or np.array_equal(np.sort(home_keys), np.sort(keys)):
        for role in (Role.HOLDOUT, Role.VALIDATION, Role.TRAINING):
            roles[pd.Series(keys).isin(home_keys[home_roles == role]).to_numpy()] = role
    return roles


def examine(network: Network, frame: pd.DataFrame, roles: np.ndarray | None = None) -> Testing:
    """Hold a network's answers against a table. Without `roles`, the table is the network's own."""
    cross = network.record.cross if roles is None else ()
    roles = network.split.roles_in(frame) if roles is None else roles
    columns = without_wild(network.design.outputs, network.outputs.columns_in(frame))
    prediction, values = predict(network, frame), network.outputs.match(columns)
    for known in values:
        if known is not None:  # a row that lacks an output has not trained
            roles = np.where(np.isnan(known) & (roles == Role.TRAINING), np.uint8(Role.NEW), roles)
    plan = network.design.rows.renamed(lambda name: find_column(frame, name) or name)
    about = {
        "subjects": subjects_in(plan, frame),
        "times": None if plan.guard else times_in(plan, frame),
        "weights": weights_in(plan, frame),
    }
    tests = []
    for index, (output, known, limit) in enumerate(zip(network.outputs, values, network.limits, strict=True)):
        actual, signals = np.full(len(frame), np.nan) if known is None else known, prediction.signals_of(index)
        verdicts = output.verdicts(actual, signals, limit)
        verdicts[np.isnan(actual)] = Verdict.FORECAST
        verdicts[~prediction.answered] = Verdict.NO_ANSWER
        about["last"] = last_values(frame, output.name)
        given = {name: facts for name, facts in about.items() if facts is not None}
        predicted, score = prediction.values(index), cross[index] if cross else None
        tests.append(
            OutputTest(output, limit, actual, predicted, verdicts, signals, roles, given, score, network.legend)
        )
    return Testing(frame, prediction, roles, tuple(tests))
