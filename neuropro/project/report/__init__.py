"""The report on one model: what it learned from, how, how well it does, and what it is. A section is one module."""

from collections.abc import Iterator
from dataclasses import replace

from neuropro import tables
from neuropro.errors import UserError
from neuropro.export.report.document import Block, Document, Heading, Paragraph, Table
from neuropro.export.report.html import html
from neuropro.language import listed, localized, tr
from neuropro.project.report import course, data, forecast, methods, model, results, risk
from neuropro.project.study import Study

MOST_ROWS = 20_000
SECTIONS = (
    data.section,
    methods.section,
    course.section,
    results.section,
    forecast.section,
    model.section,
    risk.checklist,
)


def document(study: Study, *, rows: bool = False) -> Document:
    """With `rows`, it ends with each row's value and prediction."""
    if rows and len(study.frame) > MOST_ROWS:
        raise UserError(tr("A report lists at most {most} rows. Save the test results instead.").format(most=MOST_ROWS))
    study = _with_tables_that_fit(study)
    title = tr("A formula for {names}") if study.network.findings else tr("A neural network for {names}")
    blocks: list[Block] = [Paragraph(line, lead=True) for line in _in_brief(study)]
    blocks += model.in_brief(study.network)
    for section in (*SECTIONS, _rows) if rows else SECTIONS:
        blocks += section(study)
    return Document(title.format(names=listed(output.name for output in study.network.outputs)), blocks)


def report(study: Study, *, rows: bool = False) -> str:
    return html(document(study, rows=rows))


def word_report(study: Study) -> bytes:
    from neuropro.export.report.word import word

    return word(document(study))


def _with_tables_that_fit(study: Study) -> Study:
    """An external table may have lost a column since it was tested on."""

    def fits(table: tables.Table) -> bool:
        try:
            study.test(table)
        except UserError:
            return False
        return True

    fitting = tuple(filter(fits, study.external_tables))
    return study if fitting == study.external_tables else replace(study, external_tables=fitting)


def _in_brief(study: Study) -> list[str]:
    if study.table is None:
        return [tr("The project holds no data for this network, so there are no scores.")]
    changed = [tr("The data has changed since this network was trained.")] if study.data_changed else []
    return [*study.assessment.lines(), *changed]


def _rows(study: Study) -> Iterator[Block]:
    table = study.test().table()
    columns = (
        map(localized, tables.labels(cells)) if cells.dtype.kind == "f" else tables.labels(cells)
        for _, cells in table.items()
    )
    yield Heading(tr("Rows"))
    yield Table(tr("Each row's value and prediction."), [list(table.columns), *zip(*columns, strict=True)])
