"""The course of training and simplification, which a student hands in."""

from collections.abc import Iterator

from neuropro.engine.course import TRAINING, training_curve
from neuropro.engine.design import OPTIMIZERS
from neuropro.engine.network import Network, Stage
from neuropro.engine.outcomes import OUTCOMES
from neuropro.engine.simplify import STEPS
from neuropro.export.charts import training as charts
from neuropro.export.report.document import Block, Figure, Heading, Paragraph, Table
from neuropro.language import listed, localized, tr
from neuropro.plots import Panels
from neuropro.project.operations import OPERATIONS
from neuropro.project.study import Study


def section(study: Study) -> Iterator[Block]:
    network, record = study.network, study.network.record
    if network.findings and not record.course:
        return
    yield Heading(tr("Training and simplification"))
    outcome = tr(OUTCOMES.get(record.outcome, ("",))[0])
    sentences = [outcome, tr("Cycles: {count}.").format(count=record.cycles)]
    if dropped := [network.inputs[place].name for stage in record.course for place in stage.dropped]:
        sentences.append(tr("Inputs removed: {names}.").format(names=listed(dropped)))
    yield Paragraph(" ".join(sentences))
    if len(curve := training_curve(record.course)) > 1:
        plots = [plot for plot in (charts.mean_score(curve), charts.solved_rows(curve)) if plot.marks]
        yield Figure(tr("The course of training."), Panels("", plots))
    if record.course:
        caption = tr("The network after each step. Cycles are counted from the start, with trials that were undone.")
        yield Table(caption, [_header(), *_first_line(network), *(_line(network, stage) for stage in record.course)])


def _header() -> list[str]:
    sizes = tr("Inputs"), tr("Neurons"), tr("Weights"), tr("Binarized")
    return [tr("Action"), tr("Cycles"), *sizes, tr("Solved rows"), tr("Mean score")]


def _first_line(network: Network) -> Iterator[list[str]]:
    """Only where the course is known from the beginning."""
    first, size = network.record.course[0], network.record.first_size
    if not network.findings and first.size == size:
        counts = 0, len(network.inputs), size.neurons, size.weights, size.binarized
        yield [tr("New network"), *map(str, counts), "—", "—"]


def _line(network: Network, stage: Stage) -> list[str]:
    title = tr(STEPS[stage.name].title if stage.name in STEPS else OPERATIONS[stage.name].title)
    if stage.name == TRAINING and network.design.kind == "layered" and not network.findings:
        title += f" ({tr(OPTIMIZERS[stage.optimizer])})"
    size, tally = stage.size, stage.end.training
    counts = stage.end.cycles, stage.inputs, size.neurons, size.weights, size.binarized
    solved = tr("{count} of {rows}").format(count=tally.solved, rows=tally.rows)
    return [title, *map(str, counts), *((solved, localized(tally.score, ".3g")) if tally.rows else "——")]
