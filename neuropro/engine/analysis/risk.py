"""All that a paper says of a model of risk: how it does on each set of rows, beside logistic regression."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from neuropro.engine.analysis.regression import Regression
from neuropro.engine.analysis.testing import OutputTest
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.network import Network
from neuropro.engine.outputs import Output
from neuropro.engine.outputs.output import Sheet
from neuropro.engine.statistics.discrimination import auc_difference
from neuropro.engine.statistics.validation import Validation, with_interval
from neuropro.language import tr
from neuropro.plots import Plot

UNSEEN = (Role.HOLDOUT, Role.CROSS, Role.NEW)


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
    baseline: Validation | None  # logistic regression, fitted to the same training rows

    def summary(self) -> Sheet:
        """With 95% intervals."""
        ours = self.validation
        sheet = [[self.title, tr("This model")], *map(list, ours.summary().items())]
        if self.baseline:
            for line, text in zip(sheet, [tr("Logistic regression"), *self.baseline.summary().values()], strict=True):
                line.append(text)
            gain = auc_difference(ours.events, ours.risks, self.baseline.risks, ours.groups)
            sheet.insert(3, [tr("Gain in AUC over logistic regression"), with_interval(gain, "+z.3f"), ""])
        return sheet

    def at_cutoff(self, cutoff: float) -> Sheet:
        return [[self.title, tr("With its 95% interval")], *map(list, self.validation.cutoff_summary(cutoff).items())]

    def plots(self) -> list[Plot]:
        return self.validation.plots(self.title, self.baseline)


@dataclass(frozen=True, eq=False)
class RiskReport:
    output: Output
    tests: tuple[RiskTest, ...]  # the honest ones first
    regression: Regression | None
    note: str = ""  # why there is no regression

    @property
    def ratio_title(self) -> str:
        return tr(self.output.ratio_title)


def risk_tests(tests: Mapping[str, OutputTest], baselines: Mapping[str, OutputTest]) -> list[RiskTest]:
    """From one output's tests by the name of the external table, where "" is the network's own."""

    def of_table(name: str, test: OutputTest) -> Iterator[RiskTest]:
        rivals = baselines[name].statistics if name in baselines else {}
        for role, statistics in test.statistics.items():
            validation = test.code.validation(statistics.sample)
            if validation and (role in UNSEEN or not name):
                alike = role in rivals and len(rivals[role].sample) == len(statistics.sample)
                baseline = baselines[name].code.validation(rivals[role].sample) if alike else None
                title = tr("External table “{name}”").format(name=name) if name else tr(ROLES[role])
                yield RiskTest(title, name, role in UNSEEN, validation, baseline)

    found = [risk_test for name, test in tests.items() for risk_test in of_table(name, test)]
    return sorted(found, key=lambda risk_test: not risk_test.honest)
