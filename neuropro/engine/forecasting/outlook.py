"""A series continued: the forecast with its band, its formula, and how it has done against the naive rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from neuropro.engine.forecasting.backtest import Backtest, backtest
from neuropro.engine.forecasting.blend import Blend, Scale
from neuropro.engine.forecasting.seasons import filled
from neuropro.engine.forecasting.timeline import Rhythm, Series, series_of
from neuropro.engine.forecasting.writing import Recurrence, written
from neuropro.engine.series import likely_series
from neuropro.errors import UserError
from neuropro.language import listed, localized, phrase, tr
from neuropro.tables import label

MOST_STEPS = 1000
USUAL_STEPS = {"month": 24, "quarter": 8, "week": 26, "day": 28, "hour": 48}  # and otherwise 10
UNTESTED_WIDTH = 1.5  # of the band, where the series is too short to test it: such series rarely show all their noise
_SEASONAL_RULES = {
    ("month", 12): phrase("the same month last year"),
    ("quarter", 4): phrase("the same quarter last year"),
    ("week", 52): phrase("the same week last year"),
    ("day", 365): phrase("the same day last year"),
    ("hour", 24): phrase("the same hour yesterday"),
    ("hour", 168): phrase("the same hour last week"),
    **{("day", days): phrase("the same day last week") for days in (5, 6, 7)},
}
_SCALES = {
    Scale.PLAIN: phrase("Changes add up, whatever the level."),
    Scale.ROOT: phrase("Changes grow with the level, so square roots are forecast."),
    Scale.LOG: phrase("Changes are in proportion to the level, so logarithms are forecast."),
}


def naive_rule(rhythm: Rhythm, lag: int) -> str:
    if lag == 1:
        return tr("same as the last value")
    return tr(_SEASONAL_RULES.get((rhythm.unit, lag)) or phrase("the value {count} steps before")).format(count=lag)


@dataclass(frozen=True, eq=False)
class Outlook:
    series: Series
    blend: Blend
    test: Backtest | None  # None for a series that is too short
    predicted: np.ndarray
    low: np.ndarray  # the 95% band
    high: np.ndarray

    @property
    def notes(self) -> tuple[str, ...]:
        """On how the table was read."""
        return self.series.notes

    @cached_property
    def formula(self) -> Recurrence:
        return written(self.blend, _bridged(self.series), self.series.name, len(self.predicted))

    @property
    def better(self) -> bool:
        """Whether it surely beats the last value and every seasonal naive rule."""
        return self.test is not None and self.test.beats(self.test.rival)

    @property
    def verdict(self) -> str:
        """Against each naive rule, the hardest first."""
        if (test := self.test) is None:
            return tr("The series is too short to test on its past, so nothing is known of how good this forecast is.")
        others = [f"{self.rule(lag)}, {_figure(test.error(lag))}" for lag in test.naive if lag != test.rival]
        if self.better:
            verdict = tr("Tested on the past, the formula beats “{rule}”: mean error {own} against {naive}.")
        elif test.error() < test.error(test.rival):
            verdict = tr(
                "Tested on the past, the formula is no better than “{rule}”, beyond what may be chance: "
                "mean error {own} against {naive}."
            )
        else:
            verdict = tr(
                "Tested on the past, the formula is no better than “{rule}”: mean error {own} against {naive}."
            )
        own, naive = _figure(test.error()), _figure(test.error(test.rival))
        verdict = verdict.format(rule=self.rule(test.rival), own=own, naive=naive)
        if others:
            verdict += " " + tr("Mean errors of other naive rules: {errors}.").format(errors=listed(others))
        return verdict

    def naive(self, lag: int) -> np.ndarray:
        """What a naive rule forecasts."""
        return np.resize(_bridged(self.series)[-lag:], len(self.predicted))

    def rule(self, lag: int) -> str:
        return naive_rule(self.series.calendar.rhythm, lag)

    @property
    def periods(self) -> list[float]:
        """Of what was found to repeat, in steps."""
        waves = {member.wave.period for member in self.blend.members if len(member.wave.amplitudes)}
        return [period for period in (self.blend.season, *waves) if period > 1]

    @property
    def findings(self) -> str:
        """The season, the trend and the scale, in words."""
        periods = listed(localized(period, ".4g") for period in self.periods)
        season = tr("Length of the season, in steps: {periods}.").format(periods=periods)
        sentences = [season if self.periods else tr("No season was found.")]
        if (trend := self.trend) is not None:
            sentences.append(tr("Trend of the forecast: {change} a step.").format(change=localized(trend, "+z.3g")))
        return " ".join([*sentences, tr(_SCALES[self.blend.members[0].scale])])

    @cached_property
    def trend(self) -> float | None:
        """The mean change a step, from one season ahead to the next. None if a wave or a cycle would blur it."""
        if [member.method for member in self.blend.members] == ["arima"] and self.blend.season == 1:
            return None
        span = round(max([*self.periods, 1]))
        span *= -(-10 // span)
        path = self.blend.paths(_bridged(self.series), 1, 2 * span)[0, 0]
        return float(np.mean(path[span:] - path[:span]) / span)

    def table(self) -> pd.DataFrame:
        name, moments = self.series.name, self.series.moments(1, len(self.predicted))
        columns = {f"{name}_predicted": self.predicted, f"{name}_low": self.low, f"{name}_high": self.high}
        return pd.DataFrame({self.series.clock: moments} | columns)

    def sheet(self) -> list[list[str]]:
        """The table as it is shown."""
        table = self.table()
        lines = [
            [label(moment), *(localized(value, ".6g") for value in rest)] for moment, *rest in table.to_numpy(object)
        ]
        return [list(table.columns), *lines]

    def facts(self) -> dict[str, Any]:
        """For programs. Errors are the mean absolute ones of the test; naive rules go by how far back they look."""
        test = self.test
        return {
            "dates": [label(moment) for moment in self.table().iloc[:, 0]],
            "forecast": self.predicted.tolist(),
            "low": self.low.tolist(),
            "high": self.high.tolist(),
            "last_value": float(self.series.values[-1]),
            "seasons": self.periods,
            "scale": self.blend.members[0].scale.name.lower(),
            "formula": self.formula.text(),
            "better": self.better,
            "verdict": self.verdict,
            "error": test and test.error(),
            "naive_errors": {str(lag): test.error(lag) for lag in test.naive} if test else {},
        }


def forecast(
    frame: pd.DataFrame, column: str | None = None, steps: int | None = None, date: str | None = None
) -> Outlook:
    """Continue a column of numbers by so many steps. The season, the trend and the scale are found from its past.

    By default the column is the last one of numbers, the steps suit the calendar, and the field of dates is looked for.
    """
    if steps is not None and not 1 <= steps <= MOST_STEPS:
        raise UserError(tr("A forecast has from 1 to {most} steps.").format(most=MOST_STEPS))
    series = series_of(frame, column or likely_series(frame), date)
    values, rhythm = _bridged(series), series.calendar.rhythm
    steps = steps or USUAL_STEPS.get(rhythm.unit, 10)
    with np.errstate(all="ignore"):
        blend = Blend.learn(values, rhythm)
        test = backtest(series.values, rhythm, blend, steps)
        predicted, low, high = blend.paths(values, 1, steps, test.width if test else UNTESTED_WIDTH)[:, 0]
    return Outlook(series, blend, test, predicted, low, high)


def _bridged(series: Series) -> np.ndarray:
    return filled(series.values, series.calendar.rhythm.season)


def _figure(value: float) -> str:
    return localized(label(float(f"{value:.4g}")))
