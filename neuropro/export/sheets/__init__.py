"""Results as small tables, which the windows, the commands and the report all show.

The modules of this package write a model as a spreadsheet.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from neuropro.engine.analysis.testing import OutputTest, Testing
from neuropro.engine.fields import Survey
from neuropro.engine.outputs.output import Sheet
from neuropro.language import localized, phrase, tr

TYPES = {"number": phrase("number"), "text": phrase("text"), "date": phrase("date")}


def statistics(output: OutputTest) -> list[Sheet]:
    """The summary, and the output's further tables for the most honest rows."""
    return [output.summary(), *output.sheets().values()] if output.statistics else []


def test_rows(testing: Testing) -> pd.DataFrame:
    """Each row with its own columns, and then its result."""
    results, frame = testing.table(), testing.frame.reset_index(drop=True)
    names = [f"{name} (NeuroPro)" if name in frame else name for name in results.columns]
    return pd.concat([frame, results.set_axis(names, axis=1)], axis=1)


def test_facts(testing: Testing) -> dict[str, Any]:
    return {output.code.name: output.facts() for output in testing.outputs}


def significance(values: Mapping[str, float]) -> pd.DataFrame:
    return pd.DataFrame({tr("Input"): list(values), tr("Significance"): [round(value, 6) for value in values.values()]})


def span(low: float, high: float) -> str:
    return " … ".join(localized(end, ".6g") for end in (low, high))


def contents(column: Survey) -> str:
    """A column's range, or its states."""
    if column.kind == "number" and column.distinct:
        return span(column.low, column.high)
    if column.states and len(column.states) <= 8:
        return ", ".join(column.states)
    return tr("states: {count}").format(count=column.distinct)


def fields(surveys: Iterable[Survey]) -> Sheet:
    header = [tr("Field"), tr("Type"), tr("Gaps"), tr("Values"), tr("Note")]

    def line(column: Survey) -> list[str]:
        note = column.reason if column.stray is None else tr("row {row} is not a number").format(row=column.stray + 1)
        return [column.name, tr(TYPES[column.kind]), str(column.gaps), contents(column), note]

    return [header, *map(line, surveys)]
