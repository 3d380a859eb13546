"""What a paper on a model of risk must add, by TRIPOD+AI (2024)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from neuropro.engine.analysis.regression import Regression
from neuropro.engine.analysis.risk import RiskReport
from neuropro.engine.data.split import Role
from neuropro.engine.network import Network
from neuropro.engine.outputs.scores import percent
from neuropro.export.charts.odds import forest_plot
from neuropro.export.report.document import Block, Figure, Heading, Paragraph, Table, figures_of
from neuropro.language import localized, phrase, tr
from neuropro.project.study import Study

_DATA, _METHODS, _SCORES, _MODEL = phrase("Data"), phrase("Methods"), phrase("Scores"), phrase("The model")
_AUTHORS = phrase("For the authors to add")
# The items on methods and results: their numbers, their subject, and the section that answers them, if a table can.
CHECKLIST = (
    ("5, 6", phrase("Source of the data, dates, setting, eligibility and treatments"), ""),
    ("7", phrase("Preparation of the data"), _METHODS),
    ("8, 9", phrase("How the outcome and the predictors were chosen, defined and assessed"), ""),
    ("10", phrase("Sample size: events for each candidate term"), _METHODS),
    ("11", phrase("Missing data"), _METHODS),
    ("12", phrase("Use of the rows, building of the model, validation and measures"), _METHODS),
    ("13", phrase("Class imbalance"), _METHODS),
    ("14", phrase("Fairness, and performance in subgroups"), ""),
    ("15", phrase("The model's output and its cut-off"), _METHODS),
    ("16, 17", phrase("Differences in setting between the cohorts; ethical approval"), ""),
    ("20", phrase("Flow and characteristics of the participants"), _DATA),
    ("21", phrase("Participants and events in each analysis"), _SCORES),
    ("22", phrase("The full model"), _MODEL),
    ("23", phrase("Performance, with confidence intervals"), _SCORES),
)


def methods(study: Study) -> Iterator[str]:
    network = study.network
    terms = sum(code.width - (code.value_width > 1) for code in network.inputs)  # one state is the reference
    for test, field in zip(study.test().outputs, network.design.outputs, strict=False):
        training = test.statistics.get(Role.TRAINING)
        if not (training and (validation := test.code.validation(training.sample))):
            continue
        events, rows = validation.counts
        text = tr("{risk}: {events} events in {rows} training rows, or {ratio} for each of {terms} candidate terms.")
        ratio = localized(events / terms, ".1f")
        yield text.format(risk=test.code.explained(0)[1], events=events, rows=rows, ratio=ratio, terms=terms)
        yield from test.code.methods()
        if validation.cutoff is not None:
            chosen = tr("The answer is the event above a risk of {cutoff}, which the user set.")
            usual = tr("The answer is the event above a risk of {cutoff}, the program's default for this model.")
            yield (usual if field.cutoff is None else chosen).format(cutoff=percent(validation.cutoff))
    if any(output.gives_risk for output in network.outputs):
        yield tr("No rows were resampled to balance the classes.")
        yield tr(
            "Discrimination was measured by the area under the ROC curve (AUC); calibration by its slope, its "
            "intercept and a plot; overall error by the Brier score; and clinical use by a decision curve."
        )
        if study.other_tables:
            yield tr("On external data the formula was applied as it stands, without updating.")


def scores(report: RiskReport) -> Iterator[Block]:
    """Rows that the model has learned from get only a summary, unless there are no others."""
    name = report.output.name
    for test in report.tests:
        yield Heading(f"{name}: {test.title}", 2)
        yield Table(tr("Discrimination and calibration, with 95% intervals."), test.summary())
        if test.honest or test is report.tests[0]:
            if (cutoff := test.validation.cutoff) is not None:
                yield Table(tr("At a cut-off of {cutoff}").format(cutoff=percent(cutoff)) + ".", test.at_cutoff(cutoff))
            yield from figures_of(name, test.plots())


def ratios(report: RiskReport, network: Network) -> Iterator[Block]:
    if report.regression is None:
        return
    regression = _of_inputs_in_use(report.regression, network)
    if not regression.terms:
        return
    yield Heading(f"{report.output.name}: " + tr("Regression"), 2)
    notes = regression.notes()
    if len(regression.terms) < len(report.regression.terms):
        notes.append(tr("All candidate inputs took part; only those of the model are listed."))
    yield Paragraph(" ".join([tr("For comparison, the textbook regression on the training rows."), *notes]))
    yield Table(tr("The terms of the regression."), regression.sheet(report.ratio_title))
    plot = forest_plot(regression, report.ratio_title)
    yield Figure(plot.caption, plot)


def _of_inputs_in_use(regression: Regression, network: Network) -> Regression:
    """The other inputs' terms would disclose their states. Without them the intercept means nothing, and goes too."""
    used = {code.name for code in network.used_inputs}
    kept = [place for place, term in enumerate(regression.terms) if term.name in used]
    if len(kept) == len(regression.terms):
        return regression
    whole = regression.inference
    inference = replace(whole, coefficients=whole.coefficients[kept], covariance=whole.covariance[np.ix_(kept, kept)])
    return replace(regression, terms=tuple(regression.terms[place] for place in kept), inference=inference)


def checklist(study: Study) -> Iterator[Block]:
    if study.table and any(output.gives_risk for output in study.network.outputs):
        lines = [[items, tr(subject), tr(place or _AUTHORS)] for items, subject, place in CHECKLIST]
        yield Heading(tr("TRIPOD+AI checklist"))
        caption = tr("Where each item on methods and results is answered. Some cannot be told from a table of data.")
        yield Table(caption, [[tr("Items"), tr("Subject"), tr("Where")], *lines], numbers=False)
