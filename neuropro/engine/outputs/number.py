"""A quantitative output: fitted by squared error, and scored by R²."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.data.coding import NumberCode, short
from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.design import Field
from neuropro.engine.kernels.layout import DISTANCE
from neuropro.engine.outputs.bounds import likely_bounds
from neuropro.engine.outputs.interval import Interval
from neuropro.engine.outputs.output import AIM, OUTPUT_GAIN, Head, Output
from neuropro.engine.outputs.scores import Sample, Score, Verdict, lead, loss_lead, tally
from neuropro.engine.series import Term
from neuropro.engine.statistics.intervals import Z, standard_error
from neuropro.errors import UserError
from neuropro.language import localized, phrase, tr
from neuropro.plots import Axis, Colour, Diagonal, Horizontal, Plot, Points, Shape, span, thinned
from neuropro.tables import label

REACH = 0.8  # of a saturating neuron's range: the rest could be reached only with endless weights
BANDS = 4
MOST_POINTS = 1000  # of each set of rows, in a plot
FOLLOWING = 0.01  # of the variance between random rows: what may be left between neighbours that give the answer away
LOOKS: dict[Role, tuple[Colour, Shape]] = {
    Role.TRAINING: ("main", "circle"),
    Role.VALIDATION: ("second", "triangle"),
    Role.CROSS: ("good", "square"),
    Role.NEW: ("other", "square"),
    Role.HOLDOUT: ("good", "square"),
}


def _written(value: float, digits: int) -> str:
    return localized(label(short(value, digits)))


def _drift(errors: np.ndarray, stretches: np.ndarray) -> float:
    """The share of the squared error that whole stretches of time have in common. It may as well vanish as double."""
    sizes = np.maximum(np.bincount(stretches), 1)
    shared = np.sum(np.bincount(stretches, errors) ** 2 / sizes) / max(errors @ errors, 1e-300)
    return float(max(shared - len(sizes) / len(errors), 0.0))


def _written_range(low: float, high: float) -> str:
    """To the third digit of its width."""
    size = max(abs(low), abs(high))
    digits = 3 + int(np.clip(np.log10(size / (high - low)), 0, 9)) if high > low else 5
    return f"{_written(low, digits)} … {_written(high, digits)}"


def _means_of_periods(sample: Sample) -> np.ndarray | float:
    """R² of pooled periods is taken within each, as it will be on the next: a trend across them earns nothing."""
    if sample.times is None or sample.folds is None:
        return float(sample.actual.mean())
    return pd.Series(sample.actual).groupby(sample.folds).transform("mean").to_numpy()


@dataclass(frozen=True)
class NumberOutput(NumberCode, Output):
    gain: float = 1.0  # how much its squared error counts under the likelihood objective
    floor: float | None = None  # no answer is less
    ceiling: float | None = None  # or more
    prediction_interval: Interval | None = None

    score_name: ClassVar[str] = "R²"
    score_phrase: ClassVar[str] = phrase("R² {value}")
    limit_title: ClassVar[str] = phrase("Tolerance of {name}")
    allowance: ClassVar[float] = 0.012  # of R²
    loss_worth: ClassVar[float] = 1.0

    # Coding

    def within(self, floor: float, *, rescale: bool) -> Self:
        if rescale:
            spread = short(self.spread / REACH)
            if floor:
                return replace(self, spread=spread)
            return replace(self, spread=2 * spread, centre=self.centre - spread)
        if self.low < floor or self.high > 1:
            message = tr(
                "These neurons answer from {low} to 1, and “{name}” goes beyond that. Let the numbers be scaled."
            )
            raise UserError(message.format(low=floor, name=self.name))
        return self

    def bounded(self, field: Field, *, guess: bool) -> Self:
        if field.bounds is not None:
            floor, ceiling = (bound if np.isfinite(bound) else None for bound in field.bounds)
        else:
            floor, ceiling = likely_bounds(self.name, self.low, self.high) if guess else (None, None)
        return replace(self, floor=floor, ceiling=ceiling)

    def decode(self, signals: np.ndarray) -> np.ndarray:
        return self._within_bounds(super().decode(signals))

    def _within_bounds(self, values: np.ndarray) -> np.ndarray:
        return values if self.floor is None and self.ceiling is None else np.clip(values, self.floor, self.ceiling)

    def _bounded_expression(self, value: formula.Expression) -> formula.Expression:
        for function, bound in (("max", self.floor), ("min", self.ceiling)):
            if bound is not None:
                value = formula.call(function, value, formula.number(bound))
        return value

    def standardized(self, values: np.ndarray) -> Self:
        return replace(self.in_deviations(values, times=OUTPUT_GAIN), gain=OUTPUT_GAIN**2 / 2)

    # The loss

    def limit(self, field: Field) -> float:
        return field.tolerance_share * self.range if field.tolerance is None else field.tolerance

    def check(self, field: Field, column: Column) -> None:
        whole = max(self.range, np.ptp(column.values[column.known]))
        if field.tolerance is not None and not 0 <= field.tolerance <= whole:
            message = tr("The tolerance of “{name}” must be from 0 to its range, {range}.")
            raise UserError(message.format(name=field.name, range=localized(whole, "g")))

    def head(self, limit: float, *, likelihood: bool) -> Head:
        margin = self.margin(limit)
        return Head(DISTANCE, 0.0, margin, self.gain) if likelihood else Head(DISTANCE, AIM * margin, margin, 1.0)

    def shortfalls(self, signals: np.ndarray, targets: np.ndarray, limit: float) -> np.ndarray:
        return np.abs(signals - targets) - self.margin(limit)

    def margin(self, limit: float) -> float:
        return limit / self.spread

    def quality(
        self, signals: np.ndarray, targets: np.ndarray, shares: np.ndarray, limit: float
    ) -> tuple[float, np.ndarray]:
        loss = (signals - targets)[0] ** 2 @ shares
        variance = (targets - targets @ shares)[0] ** 2 @ shares
        return float(1 - loss / max(variance, self.margin(limit) ** 2 / 4, 1e-12)), np.zeros(0, int)

    def expectation(self, signals: np.ndarray, source: Self) -> np.ndarray:
        return signals * (source.spread / self.spread) + (source.centre - self.centre) / self.spread

    def row_scores(self, expectation: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return 1 - (expectation - targets)[0] ** 2 / max(targets.var(), 1e-12)

    def with_interval(self, sample: Sample | None) -> Self:
        return replace(
            self, prediction_interval=None if sample is None else Interval.of(sample.actual, sample.predicted)
        )

    @property
    def lacks_interval(self) -> bool:
        return self.prediction_interval is None

    # Answers

    def measures(self, signals: np.ndarray) -> np.ndarray:
        return self.decode(signals)[None]

    @property
    def measure_title(self) -> str:
        return self.name

    @property
    def measure_lines(self) -> Mapping[int, str]:
        return {0: ""}

    def explained(self, value: float) -> tuple[int, str]:
        return 0, self.name

    def cells(self, values: np.ndarray) -> pd.Series:
        return pd.Series(values)

    def results(self, signals: np.ndarray, answered: np.ndarray) -> dict[str, pd.Series]:
        results = super().results(signals, answered)
        if self.prediction_interval is None:
            return results
        low, high = map(self._within_bounds, self.prediction_interval.ends(results["predicted"].to_numpy()))
        return results | {"low": self.cells(low), "high": self.cells(high)}

    def readout(self, signals: np.ndarray, limit: float) -> list[tuple[str, str]]:
        value, *ends = (cells[0] for cells in self.results(signals, np.ones(1, bool)).values())
        lines = [(self.name, _written(value, 5))]
        return [*lines, (tr("95% prediction interval"), _written_range(*ends))] if ends else lines

    def answer(self, signals: Sequence[formula.Expression]) -> formula.NumberAnswer:
        value = formula.linear(signals[0], self.spread, self.centre)
        value, extras = self._bounded_expression(value), []
        if self.prediction_interval:
            low, high = map(self._bounded_expression, self.prediction_interval.expressions(value))
            extras = [
                formula.Extra("low", tr("95% interval, from"), low),
                formula.Extra("high", tr("95% interval, to"), high),
            ]
        return formula.NumberAnswer(self.name, value, self.low, self.high, tuple(extras))

    def bands(self, values: np.ndarray) -> tuple[np.ndarray, list[str]]:
        ends = [localized(end, "z.4g") for end in np.linspace(self.low, self.low + self.range, BANDS + 1)]
        places = np.clip((values - self.low) / self.range * BANDS, 0, BANDS - 1).astype(int)
        return places, [f"{low} … {high}" for low, high in pairwise(ends)]

    # Scores

    @property
    def guess(self) -> np.ndarray:
        return np.array([[self.mean]])

    def score(self, sample: Sample) -> Score:
        """On a series that wanders, anything near the last value beats the mean. So a model must beat that too."""
        score = self._r_squared(sample, sample.predicted)
        if sample.last is None:
            return score
        horizon = term.step if (term := Term.of(self.name)) else 1
        last = np.where(np.isnan(sample.last), sample.predicted, sample.last)
        gains = self._squared_errors(sample, last) - self._squared_errors(sample, sample.predicted)
        last_value = self._r_squared(sample, last).value
        return replace(score, lead=min(score.lead, lead(gains, horizon)), last_value=last_value)

    def _squared_errors(self, sample: Sample, answers: np.ndarray | float) -> np.ndarray:
        return ((sample.actual - answers) / self.spread) ** 2

    def _r_squared(self, sample: Sample, answers: np.ndarray) -> Score:
        """NaN where the values do not vary."""
        count = len(sample)
        errors, misses = self._squared_errors(sample, answers), self._squared_errors(sample, sample.guessed[0])
        groups, subjects = sample.groups, sample.subject_count
        deviations = self._squared_errors(sample, _means_of_periods(sample))
        if sample.times is not None:  # anything beats a mean that is long out of date
            misses = deviations
        ahead = loss_lead(errors, misses, groups)
        if not (np.ptp(sample.actual) > 0 and deviations.any()):
            return Score(np.nan, np.nan, np.nan, np.nan, count, ahead, subjects=subjects)
        unexplained = errors.mean() / deviations.mean()
        # The delta method, on the logarithm of the unexplained share, which keeps the upper end below 1.
        influences = (errors - unexplained * deviations) / max(errors.sum(), 1e-300)
        # Where one row of a skewed table leads both sums, its influences cancel. Normal errors give at least this.
        least = np.sqrt(2 * max(1 - unexplained, 0) / count)
        error = sample.widening * max(standard_error(influences), standard_error(influences, groups), least)
        if sample.times is not None and groups is not None:
            error = np.hypot(error, _drift((sample.actual - answers) / self.spread, groups))
        low, high = 1 - unexplained * np.exp(np.clip([Z * error, -Z * error], -50, 50))
        guessing = float(1 - misses.mean() / deviations.mean())
        return Score(float(1 - unexplained), float(low), float(high), guessing, count, ahead, subjects=subjects)

    def figure(self, value: float) -> str:
        """A close fit gets more decimals, so that it does not pass for a perfect one."""
        return "—" if np.isnan(value) else localized(value, "z.5f" if 0.9995 <= value < 0.999995 else "z.3f")

    def verdicts(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> np.ndarray:
        return np.where(np.abs(self.decode(signals) - actual) <= limit, Verdict.RIGHT, Verdict.WRONG)

    def detail(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> tuple[str, np.ndarray]:
        return tr("{name}: error"), self.decode(signals) - actual

    def facts(self, sample: Sample) -> dict[str, Any]:
        errors = np.abs(sample.actual - sample.predicted)
        rmse = self.spread * np.sqrt(self._squared_errors(sample, sample.predicted).mean())
        return {"mean_error": float(errors.mean()), "max_error": float(errors.max()), "rmse": float(rmse)}

    def summary(self, sample: Sample, verdicts: np.ndarray) -> dict[str, str]:
        titles = {"mean_error": tr("Mean error"), "max_error": tr("Max error"), "rmse": "RMSE"}
        facts = self.facts(sample)
        errors = {title: _written(facts[name], 4) for name, title in titles.items()}
        return tally(verdicts, (Verdict.RIGHT, Verdict.WRONG)) | errors

    def what_is_right(self, limit: float) -> str:
        return tr("A row is right if its error is at most {limit}.").format(limit=_written(limit, 3))

    def plots(self, samples: Mapping[Role, Sample], role: Role, limit: float) -> list[Plot]:
        fits, residuals = [], []
        for side, (colour, shape) in LOOKS.items():
            if side in samples:
                shown = samples[side].take(thinned(np.arange(len(samples[side])), MOST_POINTS))
                look: dict[str, Any] = {"colour": colour, "shape": shape, "size": 6, "label": tr(ROLES[side])}
                fits.append(Points(shown.actual, shown.predicted, **look))
                residuals.append(Points(shown.predicted, shown.predicted - shown.actual, **look))
        scale = span(*(values for points in fits for values in points.extent()))
        predicted = tr("{name}: prediction").format(name=self.name)
        caption = tr("Dashed lines mark the tolerance.")
        return [
            Plot(
                tr("Predicted against actual"),
                Axis(tr("{name}: value").format(name=self.name), scale),
                Axis(predicted, scale),
                (*fits, Diagonal(dashed=False), Diagonal(-limit), Diagonal(limit)),
                caption=caption,
            ),
            Plot(
                tr("Residuals"),
                Axis(predicted),
                Axis(tr("{name}: error").format(name=self.name)),
                (*residuals, Horizontal(0, dashed=False), Horizontal(-limit), Horizontal(limit)),
                caption=caption,
            ),
        ]

    # The data check

    def differences(self, first: np.ndarray, second: np.ndarray, limit: float) -> np.ndarray:
        return (np.abs(first - second) - 2.000001 * limit) / self.spread  # rounding must not make a conflict

    def conflict(self, rows: int, spread: float) -> str:
        return tr(
            "Rows with equal inputs whose “{name}” differs by more than twice the tolerance: {count}. "
            "Solving them all needs a tolerance of at least {least}."
        ).format(name=self.name, count=rows, least=localized(spread / 2, ".4g"))

    def follows(self, near: np.ndarray, far: np.ndarray) -> bool:
        return bool(np.mean((near / self.spread) ** 2) <= FOLLOWING * np.mean((far / self.spread) ** 2))
