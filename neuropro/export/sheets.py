"""Results as small tables, which the windows, the commands and the report all show."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from neuropro.engine.analysis.assessment import figure
from neuropro.engine.analysis.testing import ROLES, OutputTest, Statistics, Testing
from neuropro.engine.data.coding import NumberCode, StateCode, short
from neuropro.engine.data.split import Role
from neuropro.engine.fields import Survey
from neuropro.language import localized, phrase, tr
from neuropro.tables import label

Sheet = list[list[str]]  # the first line is the header
TYPES = {"number": phrase("number"), "text": phrase("text"), "date": phrase("date")}


def _share(value: float) -> str:
    return "—" if value != value else localized(value, ".1%")


def summary(output: OutputTest) -> Sheet:
    """One column for each set of rows, the honest ones first."""
    code, numeric = output.code, isinstance(output.code, NumberCode)

    def column(one: Statistics) -> dict[str, str]:
        counts = {tr("Right"): one.right, **({} if numeric else {tr("Unsure"): one.unsure}), tr("Wrong"): one.wrong}
        errors = {tr("Mean error"): one.mean_error, tr("Max error"): one.max_error, "RMSE": one.rmse}
        return {
            **{name: f"{count} ({_share(count / one.total)})" for name, count in counts.items()},
            tr("Total"): str(one.total),
            **{name: localized(label(short(error, 4))) for name, error in errors.items() if numeric},
            "R²" if numeric else tr("Accuracy"): figure(code, one.score.value),
            tr("95% interval"): f"{figure(code, one.score.low)} … {figure(code, one.score.high)}",
            tr("Guessing"): figure(code, one.score.guess),
        }

    columns = [column(one) for one in output.statistics.values()]
    header = [code.name, *(tr(ROLES[role]) for role in output.statistics)]
    return [header, *([name, *(own[name] for own in columns)] for name in (columns[0] if columns else ()))]


def confusion(output: OutputTest, role: Role) -> Sheet:
    """Actual classes down, predicted ones across."""
    own, code = output.statistics[role], output.code
    assert isinstance(code, StateCode) and own.confusion is not None
    corner = tr("{rows}: value \\ prediction").format(rows=tr(ROLES[role]))
    sheet = [[corner, *code.states, tr("Sensitivity"), tr("Specificity"), tr("Area under ROC")]]
    for index, shares in enumerate(zip(*own.sensitivity_and_specificity(), strict=True)):
        area = output.roc(role, index)[2]
        sheet.append(
            [
                code.states[index],
                *map(str, own.confusion[index]),
                *map(_share, shares),
                localized(area, ".3f").replace("nan", "—"),
            ]
        )
    if own.confusion[-1].any():
        sheet.append([tr("unseen state"), *map(str, own.confusion[-1]), "", "", ""])
    return sheet


def statistics(output: OutputTest) -> list[Sheet]:
    """The summary and, for classes, the confusion matrix of the most honest rows."""
    if not output.statistics:
        return []
    if isinstance(output.code, NumberCode):
        return [summary(output)]
    return [summary(output), confusion(output, next(iter(output.statistics)))]


def test_rows(testing: Testing) -> pd.DataFrame:
    """Each row's result, with the statistics of each output beside it."""
    sheets = [line for output in testing.outputs for line in (*summary(output), [""])]
    beside = pd.DataFrame([dict(enumerate(line)) for line in sheets], dtype="str")
    beside.columns = pd.Index([tr("Statistics {number}").format(number=n + 1) for n in range(beside.shape[1])])
    return pd.concat([testing.table(), beside], axis=1)


def test_facts(testing: Testing) -> dict[str, Any]:
    def facts(one: Statistics) -> dict[str, Any]:
        return asdict(one) | {
            "total": one.total,
            "confusion": None if one.confusion is None else one.confusion.tolist(),
        }

    return {
        output.code.name: {role.name.lower(): facts(one) for role, one in output.statistics.items()}
        for output in testing.outputs
    }


def significance(values: Mapping[str, float]) -> pd.DataFrame:
    return pd.DataFrame({tr("Input"): list(values), tr("Significance"): [round(value, 6) for value in values.values()]})


def span(low: float, high: float) -> str:
    return " … ".join(localized(end, ".6g") for end in (low, high))


def contents(one: Survey) -> str:
    """A column's range, or its states."""
    if one.kind == "number" and one.distinct:
        return span(one.low, one.high)
    if one.states and len(one.states) <= 8:
        return ", ".join(one.states)
    return tr("states: {count}").format(count=one.distinct)


def fields(surveys: Iterable[Survey]) -> Sheet:
    header = [tr("Field"), tr("Type"), tr("Gaps"), tr("Values"), tr("Note")]

    def line(one: Survey) -> list[str]:
        note = one.reason if one.stray is None else tr("row {row} is not a number").format(row=one.stray + 1)
        return [one.name, tr(TYPES[one.kind]), str(one.gaps), contents(one), note]

    return [header, *map(line, surveys)]
