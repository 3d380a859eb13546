"""The project's networks side by side."""

from collections.abc import Sequence

from neuropro.engine.outputs.output import Sheet
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.project.study import Study


def _scores(study: Study) -> list[str]:
    """The honest score, and which rows gave it."""
    if study.network.record.outcome == "untrained":
        return ["—", tr("not trained")]
    try:
        grades = [grade for grade in study.assessment.grades if grade.honest]
    except UserError:
        return ["—", tr("its data is missing")]
    if not grades:
        return ["—", tr("no hold-out")]
    basis = tr("hold-out rows: {count}") if grades[0].basis == "holdout" else tr("cross-validated rows: {count}")
    scores = "; ".join(grade.code.named_figure(grade.score.value) for grade in grades)
    return [scores, basis.format(count=grades[0].score.rows)]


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
            tr("Scored on"),
        ]
    ]
    for study in studies:
        facts = study.facts()
        solved = tr("{count} of {rows}").format(count=facts["solved"], rows=facts["rows"])
        sizes = map(str, (len(facts["inputs"]), facts["neurons"], facts["weights"]))
        sheet.append([study.name, ", ".join(facts["outputs"]), *sizes, solved, *_scores(study)])
    return sheet
