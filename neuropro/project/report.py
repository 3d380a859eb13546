"""The report on one network: what it learned from, how, how well it does, and what it is."""

from collections.abc import Iterator

import numpy as np

from neuropro.engine.analysis.testing import OutputTest
from neuropro.engine.data.coding import NumberCode, StateCode
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.design import OPTIMIZERS
from neuropro.engine.fields import find_column
from neuropro.engine.kinds import KINDS
from neuropro.engine.outcomes import OUTCOMES
from neuropro.engine.settings import described
from neuropro.errors import UserError
from neuropro.export import diagram_svg, figures, sheets
from neuropro.export.charts.search import score_by_size
from neuropro.export.page import Page
from neuropro.export.verbal import Speaker
from neuropro.language import localized, tr
from neuropro.plots import ranking
from neuropro.project.study import Study
from neuropro.tables import label, labels

MOST_WEIGHTS = 5000  # in a formula that is printed
MOST_ROWS = 20_000
MOST_BARS = 40
MOST_CLASSES = 12  # in a confusion matrix that fits the page


def _data(page: Page, study: Study) -> None:
    network, frame = study.network, study.table.frame if study.table else None
    page.heading(tr("Data"))
    if study.table:
        counts = np.bincount(network.split.roles_in(study.frame), minlength=len(Role))
        side = tr("{rows}: {count}.")
        sides = [
            side.format(rows=tr(title), count=counts[role]) for role, title in reversed(ROLES.items()) if counts[role]
        ]
        whole = tr("Table “{name}”. Rows: {count}.").format(name=study.table.name, count=len(study.frame))
        page.paragraphs([" ".join([whole, *sides])])
    roles = [tr("output")] * len(network.outputs) + [tr("input") if used else tr("removed") for used in network.in_use]
    sheet = [[tr("Field"), tr("Role"), tr("Values in the training rows"), tr("Gaps")]]
    for code, role in zip((*network.outputs, *network.inputs), roles, strict=True):
        if isinstance(code, NumberCode):
            values = sheets.span(code.low, code.high)
        elif isinstance(code, StateCode) and len(code.states) <= MOST_CLASSES:
            values = ", ".join(f"{state} ({count})" for state, count in zip(code.states, code.counts, strict=True))
        else:
            values = tr("states: {count}").format(count=code.width)
        name = None if frame is None else find_column(frame, code.name)
        sheet.append([code.name, role, values, str(study.frame[name].isna().sum()) if name else "—"])
    page.table(sheet)


def _settings(study: Study) -> Iterator[tuple[str, str]]:
    network, design = study.network, study.network.design
    if network.findings is None:
        for name, about in described(design.structure).items():
            value = getattr(design.structure, name)
            if isinstance(value, bool):
                yield tr(about.label), tr("yes") if value else tr("no")
            elif value is not None:
                items = value if isinstance(value, tuple) else (value,)
                texts = (tr(about.choices[v]) if about.choices else localized(label(v)) for v in items)
                yield tr(about.label), "; ".join(texts)
        if design.kind == "layered":
            yield tr("Optimizer"), tr(OPTIMIZERS[design.training.optimizer])
    for code, limit in zip(network.outputs, network.limits, strict=True):
        yield tr(code.limit_title).format(name=code.name), localized(limit, ".4g")
    yield tr("Seed"), str(design.seed)


def _method(page: Page, study: Study) -> None:
    network, plan = study.network, study.network.design.rows
    sentences = [tr(KINDS[network.design.kind].summary), tr(OUTCOMES.get(network.record.outcome, ("",))[0])]
    if study.holdout_table or (network.split.roles == Role.HOLDOUT).any():
        sentences.append(tr("The hold-out rows played no part in scaling, training, stopping or simplifying."))
    if network.record.validation.rows:
        sentences.append(tr("Validation rows decided when to stop."))
    filled = tr("A gap in an input takes the median or the commonest state of the training rows.")
    sentences.append(filled if plan.fill_gaps else tr("Rows with a gap in an input are skipped."))
    page.heading(tr("Method"))
    page.paragraphs([" ".join(sentences)])
    page.table([*study.summary(), *_settings(study)], header=False)
    if network.findings and network.findings.points:
        caption = tr("The score of the best formula of each size. It helped to choose, so it is not the one to report.")
        page.figure(caption, figures.svg(score_by_size(network)))


def _scores(page: Page, output: OutputTest) -> None:
    for sheet in sheets.statistics(output):
        if len(sheet[0]) <= MOST_CLASSES + 4:
            page.table(sheet, numbers=True)
    for plot in output.plots():
        page.figure(plot.caption, figures.svg(plot))


def _results(page: Page, study: Study) -> None:
    page.heading(tr("Scores"))
    for table in filter(None, (study.holdout_table, study.table)):
        if study.holdout_table:
            page.heading(table.name, 3)
        for output in study.test(table).outputs:
            _scores(page, output)
    values = sorted(study.significance().items(), key=lambda item: -item[1])
    page.heading(tr("Input significance"))
    caption = tr("The mean change of the outputs when a field is held at its mean, against the largest such change.")
    shown = dict(values[: min(MOST_BARS, len(study.network.used_inputs))])
    page.figure(caption, figures.svg(ranking("", shown, [localized(value, ".2f") for value in shown.values()])))


def _network(page: Page, study: Study) -> None:
    formula, weights = study.network.formula, study.network.model.size.weights
    page.heading(tr("Diagram"))
    page.figure(tr("Signals run from left to right. Removed parts are left out."), diagram_svg.picture(formula))
    if rules := study.rule_lines():
        page.heading(tr("Rules in words"))
        page.paragraphs(rules)
    page.heading(tr("Formula"))
    if weights > MOST_WEIGHTS:
        page.paragraphs([tr("With {count} weights it is too long to print; save it as text.").format(count=weights)])
        return
    for title, lines in Speaker(formula).sections():
        page.heading(title, 3)
        page.formulas(lines)


def report(study: Study, *, rows: bool = False) -> str:
    """With `rows`, it ends with each row's value and prediction."""
    if rows and len(study.frame) > MOST_ROWS:
        raise UserError(tr("A report lists at most {most} rows. Save the test results instead.").format(most=MOST_ROWS))
    names = ", ".join(code.name for code in study.network.outputs)
    page = Page(tr("A neural network for {names}").format(names=names))
    if study.table is None:
        page.paragraphs([tr("The project holds no data for this network, so there are no scores.")], "lead")
    else:
        changed = [tr("The data has changed since this network was trained.")] * study.data_changed
        page.paragraphs([*study.assessment.lines(), *changed], "lead")
    _data(page, study)
    _method(page, study)
    if study.table:
        _results(page, study)
    _network(page, study)
    if rows:
        table = study.test().table()
        page.heading(tr("Rows"))
        cells = (map(localized, labels(own)) if own.dtype.kind == "f" else labels(own) for _, own in table.items())
        page.table([list(table.columns), *zip(*cells, strict=True)], numbers=True)
    return page.html()
