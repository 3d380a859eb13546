"""The scores, on the model's own table and on any other, and how much each input matters."""

from collections.abc import Iterator

from neuropro.engine.analysis.testing import OutputTest
from neuropro.engine.data.split import ROLES
from neuropro.export.charts.significance import significance_bars
from neuropro.export.report.document import Block, Figure, Heading, Table, figures_of
from neuropro.language import tr
from neuropro.project.report import risk
from neuropro.project.study import Study

MOST_BARS = 40
MOST_COLUMNS = 16  # of a table that fits the page


def section(study: Study) -> Iterator[Block]:
    if study.table is None:
        return
    yield Heading(tr("Scores"))
    for table in (study.table, *study.other_tables):
        blocks: list[Block] = []
        for output in study.test(table).outputs:
            if not output.code.gives_risk:
                blocks += _scores(output)
            elif output.statistics and not output.code.scored_by_validation:
                blocks.append(_summary(output))
        if blocks and table is not study.table:
            yield Heading(tr("External test: {name}").format(name=table.name), 2)
        yield from blocks
    for output in study.test().outputs:
        if output.code.gives_risk and output.statistics:
            report = study.risk(output.code.name)
            yield from risk.scores(report)
            yield from risk.ratios(report, study.network)
    if len(used := study.network.used_inputs) > 1:
        plot = significance_bars(study.network, study.significance(), min(MOST_BARS, len(used)))
        yield Heading(tr("Input significance"))
        yield Figure(plot.caption, plot)


def _summary(output: OutputTest) -> Table:
    caption = tr("The scores for {name}.").format(name=output.code.name)
    return Table(f"{caption} {output.code.what_is_right(output.limit)}".rstrip(), output.summary())


def _scores(output: OutputTest) -> Iterator[Block]:
    if not output.statistics:
        return
    name, rows = output.code.name, tr(ROLES[next(iter(output.statistics))])
    yield _summary(output)
    for title, sheet in output.sheets().items():
        if len(sheet[0]) <= MOST_COLUMNS:
            yield Table(f"{title}: {name}. {rows}.", sheet)
    yield from figures_of(name, output.plots())
