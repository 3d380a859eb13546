"""The scores, on the model's own table and on any other, and how much each input matters."""

from collections.abc import Iterator, Sequence

from neuropro.engine.analysis.testing import OutputTest
from neuropro.engine.data.split import ROLES
from neuropro.export.charts.significance import significance_bars
from neuropro.export.report.document import Block, Figure, Heading, Table
from neuropro.language import tr
from neuropro.plots import Panels, Plot
from neuropro.project.study import Study

MOST_BARS = 40
MOST_COLUMNS = 16  # of a table that fits the page


def section(study: Study) -> Iterator[Block]:
    if study.table is None:
        return
    yield Heading(tr("Scores"))
    for table in filter(None, (study.table, study.holdout_table)):
        if table is not study.table:
            yield Heading(tr("External test: {name}").format(name=table.name), 2)
        for output in study.test(table).outputs:
            yield from _scores(output)
    if len(used := study.network.used_inputs) > 1:
        plot = significance_bars(study.network, study.significance(), min(MOST_BARS, len(used)))
        yield Heading(tr("Input significance"))
        yield Figure(plot.caption, plot)


def _scores(output: OutputTest) -> Iterator[Block]:
    if not output.statistics:
        return
    name, rows = output.code.name, tr(ROLES[next(iter(output.statistics))])
    yield Table(tr("The scores for {name}.").format(name=name), output.summary())
    for title, sheet in output.sheets().items():
        if len(sheet[0]) <= MOST_COLUMNS:
            yield Table(f"{title}: {name}. {rows}.", sheet)
    if plots := output.plots():
        yield figure_of(name, plots)


def figure_of(name: str, plots: Sequence[Plot]) -> Figure:
    """Under one caption, which names those plots whose own captions do not."""
    titles = [plot.title + "." for plot in plots if not plot.caption.startswith(plot.title)]
    captions = dict.fromkeys(plot.caption for plot in plots if plot.caption)
    return Figure(" ".join([name + ".", *titles, *captions]), Panels("", plots))
