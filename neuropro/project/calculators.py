"""The calculators, with what whoever is handed one should know: how good the model is, and where it comes from."""

from importlib.metadata import version

from neuropro.errors import UserError
from neuropro.export import web
from neuropro.export.sheets import workbook
from neuropro.language import tr
from neuropro.project.study import Study


def _scores(study: Study) -> list[str]:
    """A table that no longer fits the network is as good as none."""
    try:
        return [" ".join(grade.sentences()) for grade in study.assessment.grades]
    except UserError:
        return [tr("The score is not known: the project does not hold the model's table.")]


def _remarks(study: Study) -> list[str]:
    """They quote no cell of the table, and no folder."""
    network, source = study.network, study.table.source if study.table else None
    if network.record.outcome == "untrained":
        return [tr("The network is not trained yet.")]
    made = tr("Made with NeuroPro {version}. Model: {name}. Training rows: {rows}.")
    origin = made.format(version=version("neuropro"), name=study.name, rows=network.record.training.rows)
    lines = [*_scores(study), origin]
    if source:
        lines[-1] += " " + tr("Data: {file}.").format(file=source.name)
    if where := network.formula.where:
        lines.append(tr("The model is only for cases where {condition}.").format(condition=where))
    return lines


def excel_calculator(study: Study) -> bytes:
    return workbook.workbook(study.calculator, _remarks(study))


def web_calculator(study: Study) -> str:
    formula, card = study.calculator, study.card()
    if card is None:
        return web.calculator(formula, _remarks(study))
    tables = [(tr("Points card"), card.conditions), (tr("What the total means"), card.totals)]
    return web.calculator(formula, [card.note, *_remarks(study)], tables, formula.levels[-1].lines)
