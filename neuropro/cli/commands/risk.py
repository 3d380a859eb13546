"""The command that reports a model of risk."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from neuropro.cli.console import print_columns, print_json
from neuropro.engine.analysis.risk import RiskReport, RiskTest
from neuropro.errors import UserError
from neuropro.language import localized, tr
from neuropro.project import Project


def _cutoff(test: RiskTest, asked: float | None) -> float | None:
    return test.validation.cutoff if asked is None else asked


def _facts(report: RiskReport, asked: float | None) -> dict[str, Any]:
    tests = []
    for test in report.tests:
        facts = {"rows": test.title, "honest": test.honest, **test.validation.facts()}
        if (cutoff := _cutoff(test, asked)) is not None:
            facts |= {"cutoff": cutoff, **asdict(test.validation.at(cutoff))}
        tests.append(facts | {"regression": test.baseline and test.baseline.facts()})
    ratios = []
    if regression := report.regression:
        for index, (term, ratio) in enumerate(zip(regression.terms, regression.ratios, strict=True)):
            about = {"input": term.name, "states": term.states, "change": term.change}
            ratios.append(about | asdict(ratio) | {"p": regression.inference.p_value(index)})
    return {"output": report.output.name, "tests": tests, "ratios": ratios}


def risk(arguments: Namespace) -> None:
    if arguments.cutoff is not None and not 0 < arguments.cutoff < 1:
        raise UserError(tr("A cut-off is a risk between 0 and 1."))
    study = Project.open(arguments.project).study(arguments.network)
    report = study.risk(arguments.target)
    if arguments.json:
        print_json(_facts(report, arguments.cutoff))
        return
    for test in [test for test in report.tests if test.honest] or report.tests[:1]:
        print_columns(test.summary())
        if (cutoff := _cutoff(test, arguments.cutoff)) is not None:
            print("\n" + tr("At a cut-off of {cutoff}").format(cutoff=localized(cutoff, ".1%")))
            print_columns(test.at_cutoff(cutoff)[1:])
        print()
    if report.regression:
        print_columns(report.regression.sheet(report.ratio_title))
    print(*(report.regression.notes() if report.regression else [report.note]), sep="\n")
    if card := study.card():
        print("\n" + card.text(), end="")
