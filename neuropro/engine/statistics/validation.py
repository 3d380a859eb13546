"""Risks held against what happened, in the tables and plots that a paper on a prediction model has (TRIPOD, 2015)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuropro.engine.statistics import calibration, discrimination
from neuropro.engine.statistics.intervals import Estimate
from neuropro.language import localized, tr
from neuropro.plots import Axis, Colour, Diagonal, ErrorBars, Horizontal, Line, Mark, Plot, Points, Vertical, thinned

MOST_CORNERS = 400  # of a curve that is drawn
UNIT = (-0.02, 1.02)


def with_interval(estimate: Estimate, spec: str = "z.3f") -> str:
    if np.isnan(estimate.value):
        return "—"
    value, low, high = (localized(number, spec) for number in (estimate.value, estimate.low, estimate.high))
    return f"{value} ({low} … {high})"


@dataclass(frozen=True, eq=False)
class Validation:
    """Some rows: whether each had the event, and the risk that a model gave it."""

    events: np.ndarray
    risks: np.ndarray
    groups: np.ndarray | None = None
    cutoff: float | None = None  # at which the model says yes, if it does
    widening: float = 1.0  # of the AUC's interval; see `Sample.widening`
    counted: tuple[int, int] | None = None  # the real events and rows, where these were drawn from them by weight

    @property
    def counts(self) -> tuple[int, int]:
        """Of events, and of all rows."""
        return self.counted or (int(self.events.sum()), len(self.events))

    @cached_property
    def auc(self) -> Estimate:
        return discrimination.auc(self.events, self.risks, self.groups, self.widening)

    @cached_property
    def brier(self) -> Estimate:
        return calibration.brier_score(self.events, self.risks, self.groups)

    @cached_property
    def slope(self) -> Estimate:
        return calibration.calibration_slope(self.events, self.risks, self.groups)

    @cached_property
    def intercept(self) -> Estimate:
        return calibration.calibration_intercept(self.events, self.risks, self.groups)

    @cached_property
    def roc(self) -> discrimination.Roc:
        return discrimination.roc_curve(self.events, self.risks)

    def at(self, cutoff: float) -> discrimination.CutoffMeasures:
        return discrimination.at_cutoff(self.events, self.risks, cutoff, self.groups)

    def facts(self) -> dict[str, float]:
        """For programs."""
        return {
            "auc": self.auc.value,
            "auc_low": self.auc.low,
            "auc_high": self.auc.high,
            "brier": self.brier.value,
            "calibration_slope": self.slope.value,
            "calibration_intercept": self.intercept.value,
            "events": self.counts[0],
        }

    def summary(self) -> dict[str, str]:
        """For people, with 95% intervals."""
        counted = "{} / {}".format(*self.counts)
        return {tr("Rows with the event"): counted, tr("AUC"): with_interval(self.auc)} | self.calibration_summary()

    def calibration_summary(self) -> dict[str, str]:
        return {
            tr("Brier score"): with_interval(self.brier),
            tr("Calibration slope"): with_interval(self.slope, "z.2f"),
            tr("Calibration intercept"): with_interval(self.intercept, "z.2f"),
        }

    def cutoff_summary(self, cutoff: float, *, counts: bool = True) -> dict[str, str]:
        measures = self.at(cutoff)
        shares = {
            tr("Sensitivity"): with_interval(measures.sensitivity, ".1%"),
            tr("Specificity"): with_interval(measures.specificity, ".1%"),
            tr("Positive predictive value"): with_interval(measures.positive_predictive_value, ".1%"),
            tr("Negative predictive value"): with_interval(measures.negative_predictive_value, ".1%"),
        }
        cells = {
            tr("True positives"): str(measures.true_positives),
            tr("False positives"): str(measures.false_positives),
            tr("False negatives"): str(measures.false_negatives),
            tr("True negatives"): str(measures.true_negatives),
        }
        return shares | cells if counts and not self.counted else shares

    @property
    def highest_risk(self) -> float:
        """Where an axis of risks may end: with a rare event, all that matters lies near 0."""
        return float(min(np.ceil(10 * np.quantile(self.risks, 0.99) + 0.5) / 10, 1.0))

    def plots(self, rows: str, baseline: "tuple[str, Validation] | None" = None) -> list[Plot]:
        """`rows` names them; `baseline` is a regression on the same rows, with its name."""
        models: dict[Colour, tuple[str, Validation]] = {}
        if baseline:
            models["second"] = baseline
        models["main"] = tr("This model"), self
        return [_roc_plot(models, rows), self._calibration_plot(rows), self._decision_plot(models, rows)]

    def _calibration_plot(self, rows: str) -> Plot:
        bins = calibration.calibration_curve(self.events, self.risks, self.groups)
        predicted = [group.predicted for group in bins]
        observed, low, high = np.array([(g.observed.value, g.observed.low, g.observed.high) for g in bins]).T
        top = max(*predicted, *high)
        limits = -0.02 * top, 1.02 * top
        marks = Diagonal(), ErrorBars(predicted, low, high), Line(predicted, observed), Points(predicted, observed)
        caption = tr(
            "Rows of similar risk, and the share of them that had the event, with its 95% interval. "
            "True risks lie on the diagonal. Rows: {rows}."
        )
        axes = Axis(tr("Predicted risk"), limits), Axis(tr("Observed share"), limits)
        return Plot(tr("Calibration"), *axes, marks, caption=caption.format(rows=rows))

    def _decision_plot(self, models: "dict[Colour, tuple[str, Validation]]", rows: str) -> Plot:
        thresholds, share = np.linspace(0, min(self.highest_risk, 0.95), 96), max(float(self.events.mean()), 0.01)
        limits = -0.25 * share, 1.08 * share

        def curve(risks: np.ndarray) -> np.ndarray:
            benefit = calibration.net_benefit(self.events, risks, thresholds)
            return np.where(benefit >= limits[0], benefit, np.nan)

        marks: list[Mark] = [
            Horizontal(0, label=tr("Treat none")),
            Line(thresholds, curve(np.ones(len(self.risks))), colour="muted", width=1, label=tr("Treat all")),
            *(
                Line(thresholds, curve(model.risks), colour=colour, label=name)
                for colour, (name, model) in models.items()
            ),
        ]
        caption = tr(
            "The net benefit of acting on every row whose risk reaches a threshold. "
            "A model is of use where it lies above both plain policies. Rows: {rows}."
        )
        axes = Axis(tr("Threshold of risk"), (0, thresholds[-1])), Axis(tr("Net benefit"), limits)
        return Plot(tr("Decision curve"), *axes, marks, caption=caption.format(rows=rows))

    def cutoff_plot(self, cutoff: float) -> Plot:
        """Sensitivity and specificity against the cut-off."""
        roc, top = self.roc, max(self.highest_risk, cutoff, min(1.05 * (self.cutoff or 0), 1))  # clear of the edge
        # Between two rows' risks, a cut-off does what the higher of them does.
        starts = thinned(np.append(0, roc.cutoffs[:0:-1]), MOST_CORNERS)
        found, alarms = (thinned(side[::-1], MOST_CORNERS) for side in (roc.true_positives, roc.false_positives))
        places = np.append(starts, 1)
        marks = (
            Line(places, np.append(found, 0), steps=True, label=tr("Sensitivity")),
            Line(places, np.append(1 - alarms, 1), steps=True, colour="good", label=tr("Specificity")),
            Vertical(cutoff, colour="bad", dashed=False, label=tr("Cut-off")),
        )
        caption = tr("A row is called positive when its risk reaches the cut-off.")
        return Plot(tr("Choosing the cut-off"), Axis(tr("Cut-off"), (0, top)), Axis("", UNIT), marks, caption=caption)


def _roc_plot(models: dict[Colour, tuple[str, Validation]], rows: str) -> Plot:
    marks: list[Mark] = [Diagonal()]
    for colour, (name, model) in models.items():
        if not np.isnan(model.auc.value):
            label = tr("{state}: AUC {area}").format(state=name, area=localized(model.auc.value, ".3f"))
            corners = (thinned(side, MOST_CORNERS) for side in (model.roc.false_positives, model.roc.true_positives))
            marks.append(Line(*corners, colour=colour, label=label))
    caption = tr("Sensitivity against false alarms, as the cut-off falls. Rows: {rows}.").format(rows=rows)
    axes = Axis(tr("False alarms (1 − specificity)"), UNIT), Axis(tr("Sensitivity"), UNIT)
    return Plot(tr("ROC curve"), *axes, marks, caption=caption)
