"""How good a network is, in a few honest sentences."""

from dataclasses import dataclass

import numpy as np

from neuropro.engine.analysis.data_check import Remark, cautions
from neuropro.engine.analysis.testing import OutputTest, Testing
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.data.split import Role
from neuropro.engine.findings import Score
from neuropro.engine.network import Network
from neuropro.language import localized, phrase, tr

_BASES = {
    "holdout": phrase("{name}: {score} on hold-out rows (95% interval {low} to {high}; rows: {rows})."),
    "cross": phrase("{name}: {score} by cross-validation (95% interval {low} to {high}; rows: {rows})."),
    "validation": phrase("{name}: {score} on validation rows, which guided training; new rows may do worse."),
    "training": phrase("{name}: {score} on the training rows alone; new rows may do much worse."),
}
_VERDICTS = {
    "nothing": phrase("The search found nothing to learn: no formula does better than guessing."),
    "linear": phrase("A linear model does as well here: the table shows no curved relation worth its weights."),
}


def figure(code: Code, value: float) -> str:
    """R² as a number; accuracy as a percentage."""
    return "—" if value != value else localized(value, "z.3f" if isinstance(code, NumberCode) else ".1%")


def named_figure(code: Code, value: float) -> str:
    text = tr("R² {value}") if isinstance(code, NumberCode) else tr("accuracy {value}")
    return text.format(value=figure(code, value))


def cross_validation_text(network: Network) -> str:
    text = tr("{name}: {score} by cross-validation.")
    scores = zip(network.outputs, network.record.cross, strict=False)
    return " ".join(text.format(name=code.name, score=named_figure(code, own.value)) for code, own in scores)


@dataclass(frozen=True)
class Grade:
    """The most honest score that there is for one output."""

    code: Code
    basis: str  # holdout, cross, validation or training
    score: Score
    training: Score | None
    linear: Score | None
    rare: tuple[str, int, int] | None = None  # a class that accuracy hides: its name, its rows found, and all its rows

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
        low, high = figure(code, score.low), figure(code, score.high)
        own = named_figure(code, score.value)
        lines = [tr(_BASES[self.basis]).format(name=code.name, score=own, low=low, high=high, rows=score.rows)]
        if self.linear:
            lines.append(tr("A linear model: {score}.").format(score=figure(code, self.linear.value)))
        lines.append(tr("Guessing: {score}.").format(score=figure(code, score.guess)))
        if score.last_value is not None:
            lines.append(tr("“Same as the last value”: {score}.").format(score=figure(code, score.last_value)))
        if score.last_value is not None and score.value <= score.last_value:
            lines.append(tr("This is no better than “same as the last value”."))
        elif score.value <= score.guess:
            lines.append(tr("This is no better than guessing."))
        elif self.honest and not score.beats_guessing:
            lines.append(tr("On so few rows this may be no better than guessing."))
        if self.rare:
            state, found, rows = self.rare
            text = tr("Rows of the rare class “{state}” that it finds: {found} of {rows}.")
            lines.append(text.format(state=state, found=found, rows=rows))
        return lines


@dataclass(frozen=True)
class Assessment:
    grades: tuple[Grade, ...]
    verdict: str  # of Find formula
    cautions: tuple[Remark, ...] = ()

    @property
    def poor(self) -> bool:
        return any(grade.poor for grade in self.grades)

    def lines(self) -> list[str]:
        verdict = [tr(_VERDICTS[self.verdict])] if self.verdict in _VERDICTS else []
        return [" ".join(grade.sentences()) for grade in self.grades] + [one.text for one in self.cautions] + verdict


def _score(output: OutputTest | None, role: Role) -> Score | None:
    return output.statistics[role].score if output and role in output.statistics else None


def _rare(output: OutputTest, role: Role) -> tuple[str, int, int] | None:
    confusion = output.statistics[role].confusion
    if confusion is None or not isinstance(output.code, StateCode):
        return None
    rows = confusion.sum(axis=1)[:-1]
    rare = np.flatnonzero((rows > 0) & (4 * rows <= rows.max()))
    if not len(rare):
        return None
    worst = rare[np.argmin(confusion.diagonal()[rare] / rows[rare])]
    return output.code.states[worst], int(confusion[worst, worst]), int(rows[worst])


def assess(network: Network, own: Testing, holdout: Testing | None = None) -> Assessment:
    """From the test on the network's own table, and on the table that serves as its hold-out, if one does."""
    grades, findings, cross = [], network.findings, network.record.cross
    for index, output in enumerate(own.outputs):
        training = _score(output, Role.TRAINING)
        unseen = holdout.outputs[index] if holdout else output
        scores = {
            "holdout": _score(unseen, Role.HOLDOUT),
            "cross": cross[index] if cross else None,
            "validation": _score(output, Role.VALIDATION),
            "training": training,
        }
        for basis, score in scores.items():
            if score:
                linear = findings.honest_linear[index] if findings and findings.honest_linear else None
                comparable = linear if linear and basis in ("holdout", "cross") and not holdout else None
                rare = _rare(unseen, Role.HOLDOUT) if basis == "holdout" else None
                grades.append(Grade(output.code, basis, score, training, comparable, rare))
                break
    answers = [(output.code, output.actual) for output in own.outputs]
    remarks = cautions(network, own.frame, answers, series=any(output.last is not None for output in own.outputs))
    return Assessment(tuple(grades), findings.verdict if findings else "", tuple(remarks))
