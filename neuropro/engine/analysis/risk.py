"""All that a paper says of a model of risk: how it does on each set of rows, beside a regression."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from neuropro.engine.analysis.regression import Regression, regression
from neuropro.engine.analysis.testing import OutputTest, Testing
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.network import Network
from neuropro.engine.outputs import Output
from neuropro.engine.outputs.output import Sheet
from neuropro.engine.statistics.discrimination import auc_difference
from neuropro.engine.statistics.validation import Validation, with_interval
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.plots import Plot
from neuropro.tables import fold

HONEST = (Role.HOLDOUT, Role.CROSS, Role.NEW)


def obstacle(network: Network) -> str:
    risky = any(output.gives_risk for output in network.outputs)
    return "" if risky else tr("This needs a model that gives the risk of an event, such as one for a yes/no output.")


@dataclass(frozen=True, eq=False)
class RiskTest:
    """One set of rows."""

    title: str
    table: str  # the name of an external one
    honest: bool  # they played no part in making the model
    validation: Validation
    baseline: Validation | None  # the textbook's regression, fitted to the same training rows
    baseline_name: str
    further_plots: Sequence[Plot] = ()

    def summary(self) -> Sheet:
        """With 95% intervals."""
        ours = self.validation
        sheet = [[self.title, tr("This model")], *map(list, ours.summary().items())]
        if self.baseline:
            for line, text in zip(sheet, [self.baseline_name, *self.baseline.summary().values()], strict=True):
                line.append(text)
            gain = auc_difference(ours.events, ours.risks, self.baseline.risks, ours.groups)
            sheet.insert(3, [tr("Gain in AUC over the regression"), with_interval(gain, "+z.3f"), ""])
        return sheet

    def at_cutoff(self, cutoff: float) -> Sheet:
        return [[self.title, tr("With its 95% interval")], *map(list, self.validation.cutoff_summary(cutoff).items())]

    def plots(self) -> list[Plot]:
        baseline = (self.baseline_name, self.baseline) if self.baseline else None
        return [*self.further_plots, *self.validation.plots(self.title, baseline)]


@dataclass(frozen=True, eq=False)
class RiskReport:
    output: Output
    tests: tuple[RiskTest, ...]  # the honest ones first
    regression: Regression | None
    note: str = ""  # why there is no regression

    @property
    def ratio_title(self) -> str:
        return tr(self.output.ratio_title)


def _risk_tests(tests: Mapping[str, OutputTest], baselines: Mapping[str, OutputTest]) -> list[RiskTest]:
    """From one output's tests by the name of the external table, where "" is the network's own."""

    def of_table(name: str, test: OutputTest) -> Iterator[RiskTest]:
        rivals = baselines[name].statistics if name in baselines else {}
        for role, statistics in test.statistics.items():
            validation = test.code.validation(statistics.sample)
            if validation and (role in HONEST or not name):
                alike = role in rivals and len(rivals[role].sample) == len(statistics.sample)
                baseline = test.code.validation(rivals[role].sample) if alike else None
                title = tr("External table “{name}”").format(name=name) if name else tr(ROLES[role])
                further = test.code.further_plots(statistics.sample, title)
                yield RiskTest(title, name, role in HONEST, validation, baseline, tr(test.code.baseline_name), further)

    found = [risk_test for name, test in tests.items() for risk_test in of_table(name, test)]
    return sorted(found, key=lambda risk_test: not risk_test.honest)


def risk_report(
    network: Network, dataset: Dataset, name: str | None, test: Callable[[Network], Mapping[str, Testing]]
) -> RiskReport:
    """Of the named output, or the first that gives a risk. `test` holds a network against each of its tables."""
    outputs = enumerate(network.outputs)
    places = [place for place, output in outputs if output.gives_risk and (not name or fold(name) == fold(output.name))]
    if not places:
        raise UserError(obstacle(network) or tr("“{name}” is not an output.").format(name=name))

    def tests_of(network: Network) -> dict[str, OutputTest]:
        return {table: testing.outputs[places[0]] for table, testing in test(network).items()}

    findings, baselines = network.findings, {}
    if findings and findings.baseline:
        cross = findings.honest_linear if network.record.cross and findings.basis == "cross" else ()
        baselines = tests_of(network.at(findings.baseline).noting(cross=cross))
    output, tests = network.outputs[places[0]], tuple(_risk_tests(tests_of(network), baselines))
    if not tests:
        raise UserError(tr("The table has no known outputs to test against."))
    try:
        return RiskReport(output, tests, regression(network, dataset))
    except UserError as error:
        return RiskReport(output, tests, None, str(error))
