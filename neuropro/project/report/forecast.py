"""A forecast: as a section on a network that continues a series, and as a whole report on a dated column."""

from collections.abc import Iterator
from contextlib import suppress

from neuropro.engine.forecasting import Outlook
from neuropro.errors import UserError
from neuropro.export.charts.forecast import continued
from neuropro.export.charts.outlook import outlook_plot
from neuropro.export.report.document import Block, Document, Equation, Figure, Heading, Paragraph, Table
from neuropro.language import tr
from neuropro.project.study import Study

STEPS = 10  # of a network's forecast, as the window and the command first offer


def section(study: Study) -> Iterator[Block]:
    """Nothing for a network that cannot forecast."""
    with suppress(UserError):
        forecast = study.forecast(STEPS)
        yield Heading(tr("Forecast"))
        yield Paragraph(forecast.verdict)
        yield Figure(tr("The series and its forecast."), continued(forecast))
        yield Table(
            tr("The forecast for each step, and the errors of such forecasts on hold-out rows."), forecast.sheet()
        )


def outlook_document(outlook: Outlook) -> Document:
    blocks: list[Block] = [
        Paragraph(outlook.verdict, lead=True),
        Paragraph(" ".join([outlook.findings, *outlook.notes])),
        Heading(tr("Forecast")),
        Figure(tr("The series and its forecast."), outlook_plot(outlook)),
        Table(tr("The forecast, with its 95% interval."), outlook.sheet()),
        Heading(tr("Formula")),
    ]
    for line in filter(None, outlook.formula.text().splitlines()):
        blocks.append(Paragraph(line) if line.endswith((".", ":")) else Equation(line))
    return Document(tr("A forecast of {name}").format(name=outlook.series.name), blocks)
