"""The project's networks side by side."""

from collections.abc import Sequence

from neuropro.engine.outputs.output import Sheet
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.project.study import Study


def _scores(study: Study) -> list[str]:
    """The honest score, its interval, that of guessing, and which rows gave them."""
    nothing = ["—"] * 3
    if study.network.record.outcome == "untrained":
        return [*nothing, tr("not trained")]
    try:
        grades = [grade for grade in study.assessment.grades if grade.honest]
    except UserError:
        return [*nothing, tr("its data is missing")]
    if not grades:
        return [*nothing, tr("no hold-out")]
    basis = tr("hold-out rows: {count}") if grades[0].basis == "holdout" else tr("cross-validated rows: {count}")
    return [
        "; ".join(grade.code.named_figure(grade.score.value) for grade in grades),
        "; ".join(grade.code.interval(grade.score) for grade in grades),
        "; ".join(grade.code.figure(grade.score.guess) for grade in grades),
        basis.format(count=grades[0].score.rows),
    ]


def comparison(studies: Sequence[Study]) -> Sheet:
    sheet = [
        [
            tr("Network"),
            tr("Outputs"),
            tr("Inputs"),
            tr("Neurons"),
            tr("Weights"),
            tr("Solved rows"),
            tr("Score"),
            tr("95% interval"),
            tr("Guessing"),
            tr("Scored on"),
        ]
    ]
    for study in studies:
        facts = study.facts()
        solved = tr("{count} of {rows}").format(count=facts["solved"], rows=facts["rows"])
        sizes = map(str, (len(facts["inputs"]), facts["neurons"], facts["weights"]))
        sheet.append([study.name, ", ".join(facts["outputs"]), *sizes, solved, *_scores(study)])
    return sheet
