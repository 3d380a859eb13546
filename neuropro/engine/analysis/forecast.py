"""Forecasting a series several steps ahead, and holding that against "same as the last value"."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.columns import numbers_in
from neuropro.engine.data.split import Role
from neuropro.engine.fields import LEVEL, column_name
from neuropro.engine.network import Network
from neuropro.engine.outputs.scores import SURE_LEAD, lead
from neuropro.engine.series import Term, change, span_of
from neuropro.errors import UserError
from neuropro.language import localized, tr

MOST_STEPS, MOST_ORIGINS, LEAST_ORIGINS = 1000, 2000, 10


@dataclass(frozen=True)
class Trial:
    """Forecasts so many steps ahead, made from each hold-out moment."""

    step: int
    count: int
    error: float  # the root of the mean square
    naive_error: float
    lead: float  # over the last value, in standard errors of the paired differences

    @property
    def better(self) -> bool:
        return self.count >= LEAST_ORIGINS * self.step and self.lead > SURE_LEAD

    @property
    def verdict(self) -> str:
        if self.better:
            return tr("better")
        return tr("may be chance") if self.error < self.naive_error else tr("no better")


@dataclass(frozen=True, eq=False)
class Forecast:
    name: str
    history: np.ndarray
    future: np.ndarray
    checked: np.ndarray  # by place in the history: the hold-out's forecasts at the network's own horizon, else NaN
    horizon: int
    trials: tuple[Trial, ...]

    @property
    def own_trial(self) -> Trial | None:
        """At the network's own horizon. The verdict rests on it alone: among many steps, one would win by luck."""
        return next((trial for trial in self.trials if trial.step == self.horizon), None)

    @property
    def verdict(self) -> str:
        if (trial := self.own_trial) is None:
            return tr("There are no hold-out rows, so nothing is known of how good this forecast is.")
        if trial.better:
            text = tr("On hold-out rows the network beats “same as the last value”: RMSE {own} against {naive}.")
        else:
            text = tr(
                "The network is not shown to be any better than “same as the last value”: "
                "RMSE on hold-out rows {own} against {naive}."
            )
        return text.format(own=localized(trial.error, ".4g"), naive=localized(trial.naive_error, ".4g"))

    def table(self) -> pd.DataFrame:
        steps = range(1, len(self.future) + 1)
        trials = [next((trial for trial in self.trials if trial.step == step), None) for step in steps]
        return pd.DataFrame(
            {
                tr("Step"): np.array(steps, float),
                tr("Forecast"): self.future,
                tr("Last value"): self.history[-1],
                tr("RMSE of the network"): [trial.error if trial else np.nan for trial in trials],
                tr("RMSE of the last value"): [trial.naive_error if trial else np.nan for trial in trials],
                tr("Verdict"): [trial.verdict if trial else "" for trial in trials],
            }
        )

    def sheet(self) -> list[list[str]]:
        """The table as it is shown."""
        table = self.table()
        cells = [
            [c if isinstance(c, str) else localized(c, ".6g") if c == c else "" for c in row]
            for row in table.to_numpy()
        ]
        return [list(table.columns), *cells]


def obstacle(network: Network) -> str:
    """Why the network cannot forecast; empty if it can."""
    output = Term.of(network.outputs.codes[0].name)
    if not (output and output.step > 0 and len(network.outputs) == 1 and network.outputs.numbers):
        return tr("A forecast needs a network that predicts the later value in a window table.")
    for code in network.used_inputs:
        term = Term.of(code.name)
        if not term or term.step > 0 or term._replace(step=output.step) != output:
            text = tr("The input “{name}” is not a past value of the series, so its future is unknown.")
            return text.format(name=code.name)
    return tr("Train the network first.") if network.record.outcome == "untrained" else ""


def _paths(network: Network, output: Term, pasts: np.ndarray, steps: int) -> np.ndarray:
    """Continue each line of values. Where a window reaches into the future, it takes the forecasts so far."""
    paths = np.column_stack([pasts, np.full((len(pasts), steps), np.nan)])
    terms = {code.name: term.step for code in network.used_inputs if (term := Term.of(code.name))}
    with np.errstate(all="ignore"):
        for place in range(pasts.shape[1], paths.shape[1]):
            now = place - output.step
            columns = {
                name: change(paths[:, now + step], paths[:, now + step - 1]) if output.form else paths[:, now + step]
                for name, step in terms.items()
            }
            frame = pd.DataFrame(columns, index=range(len(paths)))
            answer = predict(network, frame.where(np.isfinite(frame))).values(0)
            paths[:, place] = paths[:, now] * (1 + answer / 100) if output.form else answer
    return paths[:, pasts.shape[1] :]


def _trial(step: int, actual: np.ndarray, foretold: np.ndarray, last: np.ndarray) -> Trial | None:
    known = np.isfinite(actual + foretold + last)
    if not known.any():
        return None
    errors, naive = ((np.clip(values[known] - actual[known], -1e70, 1e70)) ** 2 for values in (foretold, last))
    return Trial(
        step, int(known.sum()), float(errors.mean() ** 0.5), float(naive.mean() ** 0.5), lead(naive - errors, step)
    )


def forecast(network: Network, frame: pd.DataFrame, steps: int) -> Forecast:
    if reason := obstacle(network):
        raise UserError(reason)
    if not 1 <= steps <= MOST_STEPS:
        raise UserError(tr("A forecast has from 1 to {most} steps.").format(most=MOST_STEPS))
    output = Term.of(network.outputs.codes[0].name)
    assert output
    level = column_name(frame, output.series + LEVEL if output.form else output._replace(step=0).name)
    depth = span_of(field.name for field in network.design.fields)
    # A row's identity is its moment, so a deleted row is a gap and sorting changes nothing.
    moments = frame.index.to_numpy()
    values = np.full(depth + moments.max(initial=0) + 1 + max(steps, output.step), np.nan)
    values[depth + moments] = numbers_in(frame[level])
    known = np.flatnonzero(~np.isnan(values))
    if len(known) < depth:
        raise UserError(tr("The series is too short for a forecast."))
    held = np.sort(moments[network.split.roles_in(frame) == Role.HOLDOUT])[-MOST_ORIGINS:] + depth
    origins, reach = np.append(held, known[-1]), max(steps, output.step)
    paths = _paths(network, output, values[origins[:, None] + np.arange(1 - depth, 1)], reach)
    trials = [_trial(step, values[held + step], paths[:-1, step - 1], values[held]) for step in range(1, reach + 1)]
    checked = np.full(len(values), np.nan)
    checked[held + output.step] = paths[:-1, output.step - 1]
    seen = slice(known[0], known[-1] + 1)
    return Forecast(
        output.series, values[seen], paths[-1, :steps], checked[seen], output.step, tuple(filter(None, trials))
    )
