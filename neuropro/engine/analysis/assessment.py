"""How good a network is, in a few honest sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from neuropro.engine.analysis.data_check import Remark, cautions
from neuropro.engine.analysis.testing import OutputTest, Testing, examine
from neuropro.engine.data.relations import meaning
from neuropro.engine.data.split import Role
from neuropro.engine.fields import find_column
from neuropro.engine.network import Network
from neuropro.engine.outputs import Output
from neuropro.engine.outputs.scores import Score
from neuropro.language import phrase, tr

_BASES = {
    "holdout": phrase("{name}: {score} on hold-out rows (95% interval {low} to {high}; rows: {rows})."),
    "cross": phrase("{name}: {score} by cross-validation (95% interval {low} to {high}; rows: {rows})."),
    "validation": phrase("{name}: {score} on validation rows, which guided training; new rows may do worse."),
    "training": phrase("{name}: {score} on the training rows alone; new rows may do much worse."),
}
_VERDICTS = {
    "nothing": phrase("The search found nothing to learn: no formula does better than guessing."),
    "linear": phrase("A linear model does as well here: the table shows no curved relation worth its weights."),
    "worse": phrase("On these rows a linear model scores higher than this formula."),
}
OVERRULING_LEAD = 2.6  # in standard errors
# Two scores are level if they differ by less than this, and by less than this share of what the lower one lacks.
LEVEL, LEVEL_SHARE = 0.01, 0.1


def verdict_on(scores: Sequence[Score], linear: Sequence[Score], searched: str) -> str:
    """What a formula's honest scores say beside a linear model's: "nothing", "worse", "linear" or "better".

    `searched` is "nothing" if the search's own folds could not beat guessing either.
    """
    # The linear model is a second chance for luck, so it must be surer before it overrules.
    if not (any(score.beats_guessing for score in scores) or any(score.lead > OVERRULING_LEAD for score in linear)):
        return "nothing" if searched == "nothing" or all(score.value <= score.guess for score in scores) else ""
    if not linear:
        return ""
    formula, line = (float(np.mean([score.value for score in side])) for side in (scores, linear))
    if abs(formula - line) <= min(LEVEL, LEVEL_SHARE * (1 - min(formula, line))) + 1e-9:
        return "linear"
    return "worse" if formula < line else "better"


def cross_validation_text(network: Network) -> str:
    text = tr("{name}: {score} by cross-validation.")
    scores = zip(network.outputs, network.record.cross, strict=False)
    return " ".join(text.format(name=code.name, score=code.named_figure(score.value)) for code, score in scores)


@dataclass(frozen=True)
class Grade:
    """The most honest score that there is for one output."""

    code: Output
    basis: str  # holdout, cross, validation or training
    score: Score
    training: Score | None
    linear: Score | None
    remarks: tuple[str, ...] = ()  # on what the score hides

    @property
    def honest(self) -> bool:
        return self.basis in ("holdout", "cross")

    @property
    def poor(self) -> bool:
        """No better than guessing, or far worse than on the training rows."""
        fall = self.training.value - self.score.value if self.training else 0.0
        return not self.score.beats_guessing or fall > 0.1

    def sentences(self) -> list[str]:
        code, score = self.code, self.score
        low, high = code.figure(score.low), code.figure(score.high)
        value = code.named_figure(score.value)
        lines = [tr(_BASES[self.basis]).format(name=code.name, score=value, low=low, high=high, rows=score.rows)]
        if self.linear:
            lines.append(tr(code.baseline_phrase).format(score=code.figure(self.linear.value)))
        lines.append(tr("Guessing: {score}.").format(score=code.figure(score.guess)))
        if score.last_value is not None:
            lines.append(tr("“Same as the last value”: {score}.").format(score=code.figure(score.last_value)))
        if score.last_value is not None and score.value <= score.last_value:
            lines.append(tr("This is no better than “same as the last value”."))
        elif score.value <= score.guess and score.beats_guessing:
            lines.append(
                tr("Its answers are right no more often than guessing, but its probabilities do tell something.")
            )
        elif score.value <= score.guess:
            lines.append(tr("This is no better than guessing."))
        elif self.honest and not score.beats_guessing:
            lines.append(tr("On so few rows this may be no better than guessing."))
        return [*lines, *self.remarks]


@dataclass(frozen=True)
class Assessment:
    grades: tuple[Grade, ...]
    verdict: str  # of Find formula
    cautions: tuple[Remark, ...] = ()
    meaning: str = ""  # which new cases the score speaks for, where the rows depend on each other
    external: tuple[str, ...] = ()  # a sentence on each test on an external table

    @property
    def poor(self) -> bool:
        return any(grade.poor for grade in self.grades)

    def lines(self) -> list[str]:
        verdict = [tr(_VERDICTS[self.verdict])] if self.verdict in _VERDICTS else []
        scores = [" ".join(grade.sentences()) for grade in self.grades]
        return [
            *scores,
            *filter(None, [self.meaning]),
            *(remark.text for remark in self.cautions),
            *verdict,  # it speaks of “these rows”, so it comes before any others
            *self.external,
        ]


def _score(output: OutputTest | None, role: Role) -> Score | None:
    return output.statistics[role].score if output and role in output.statistics else None


def _meaning(network: Network, grades: list[Grade]) -> str:
    plan = network.design.rows
    if not (grades and grades[0].honest and (plan.subject_fields or plan.last_rows)) or plan.guard:
        return ""
    if (count := grades[0].score.subjects) is None:
        return meaning(plan)
    return " ".join([meaning(plan), tr("The interval counts subjects, not rows: {count}.").format(count=count)])


def _linear_scores(network: Network, basis: str, unseen: Testing) -> Sequence[Score | None]:
    """Of Find formula's linear model, on the very rows that give the network its honest score."""
    findings = network.findings
    if findings is None or basis not in ("holdout", "cross"):
        return ()
    if basis == "holdout" and findings.baseline:
        baseline = network.at(findings.baseline)
        if all(find_column(unseen.frame, code.name) for code in baseline.used_inputs):
            return [_score(output, Role.HOLDOUT) for output in examine(baseline, unseen.frame, unseen.roles).outputs]
    return () if network.design.rows.holdout_table else findings.honest_linear


def _grade(network: Network, index: int, testing: Testing, unseen: Testing) -> Grade | None:
    output, cross = testing.outputs[index], network.record.cross
    scores = {
        "holdout": _score(unseen.outputs[index], Role.HOLDOUT),
        "cross": cross[index] if cross else None,
        "validation": _score(output, Role.VALIDATION),
        "training": _score(output, Role.TRAINING),
    }
    for basis, score in scores.items():
        if score:
            honest = basis in ("holdout", "cross")
            hidden = output.code.remarks(score.sample.unweighted()) if honest and score.sample else []
            return Grade(output.code, basis, score, scores["training"], None, tuple(hidden))
    return None


def _verdict(network: Network, grades: Sequence[Grade]) -> str:
    if network.findings is None:
        return ""
    searched = network.findings.verdict
    if not (grades and grades[0].honest):
        return searched if searched == "nothing" else ""
    return verdict_on([grade.score for grade in grades], [grade.linear for grade in grades if grade.linear], searched)


def external_lines(name: str, testing: Testing) -> list[str]:
    """For each output, its score on those rows of another table that the network has not seen."""
    text = tr("{name}: {score} on the external table “{table}” (95% interval {low} to {high}; rows: {rows}).")
    lines = []
    for output in testing.outputs:
        if score := _score(output, Role.NEW):
            code = output.code
            ends = {"low": code.figure(score.low), "high": code.figure(score.high), "rows": score.rows}
            lines.append(text.format(name=code.name, score=code.named_figure(score.value), table=name, **ends))
    return lines


def assess(network: Network, testing: Testing, holdout: Testing | None = None) -> Assessment:
    """From the test on the network's own table, and on the table that serves as its hold-out, if one does."""
    unseen = holdout or testing
    grades = [grade for index in range(len(testing.outputs)) if (grade := _grade(network, index, testing, unseen))]
    if grades and len(linear := _linear_scores(network, grades[0].basis, unseen)) == len(grades):
        grades = [
            replace(grade, linear=score) if score and score.rows == grade.score.rows else grade
            for grade, score in zip(grades, linear, strict=True)
        ]
    answers = [(output.code, output.actual) for output in testing.outputs]
    remarks = cautions(
        network, testing.frame, answers, series=any("last" in output.about for output in testing.outputs)
    )
    return Assessment(tuple(grades), _verdict(network, grades), tuple(remarks), _meaning(network, grades))
