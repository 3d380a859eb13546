"""A table's columns, and the use that is being chosen for each."""

from dataclasses import dataclass, replace

import pandas as pd

from neuropro.engine.design import Field
from neuropro.engine.fields import StrayCell, Survey, survey
from neuropro.gui.jobs import checkpoint
from neuropro.language import phrase, tr

USES = {"unused": phrase("Not used"), "input": phrase("Input"), "output": phrase("Output")}
DIRECTIONS = {
    None: phrase("As the network"),
    0: phrase("Free"),
    1: phrase("Rising"),
    -1: phrase("Falling"),
}
DIRECTION_TIP = phrase(
    "Rising: no output ever falls as this input grows. Falling: none ever rises. Choose one if you know it to be so."
)


@dataclass
class Candidate:
    survey: Survey
    stray: StrayCell | None
    field: Field
    use: str = "unused"
    retyped: bool = False  # by the user

    @property
    def name(self) -> str:
        return self.survey.name

    @property
    def numeric(self) -> bool:
        return self.survey.kind == "number" or bool(self.stray)

    @property
    def fit(self) -> bool:
        return not self.survey.reason

    @property
    def note(self) -> str:
        aside = self.survey.reason and tr("Set aside: {reason}.").format(reason=self.survey.reason)
        return str(self.stray or aside)

    @property
    def signals(self) -> int:
        return self.survey.distinct if self.field.qualitative and self.survey.distinct > 2 else 1

    def assign(self, use: str) -> None:
        self.use = use
        if not self.retyped:
            usual = self.survey.field(output=use == "output")
            self.field = replace(self.field, qualitative=usual.qualitative and not self.stray)


def candidates(frame: pd.DataFrame) -> list[Candidate]:
    """It reads every column, so call it on a thread."""
    found = []
    for index, (_, column) in enumerate(frame.items()):
        checkpoint(index / frame.shape[1])
        one = survey(column)
        found.append(Candidate(one, None if one.stray is None else StrayCell.at(column, one.stray), one.field()))
    return found


def aim(roster: list[Candidate], target: str | None) -> None:
    """Predict this field, or else the last fit one that is mostly filled in, from all the other fit ones."""
    names = [one.name for one in roster]
    if target not in names:
        fit = [one.survey for one in roster if one.fit]
        least = min((one.gaps for one in fit), default=0)
        filled = [one.name for one in fit if 2 * (one.rows - one.gaps) >= one.rows - least]
        target = next(reversed(filled or names), None)
    others = [one for one in roster if one.name != target]
    inputs = [one for one in others if one.fit] or [one for one in others if one.numeric and one.survey.distinct > 1]
    chosen = {one.name for one in inputs}
    for one in roster:
        one.assign("output" if one.name == target else "input" if one.name in chosen else "unused")


def fields(roster: list[Candidate], use: str) -> tuple[Field, ...]:
    own = [one for one in roster if one.use == use]
    if stray := next((one.stray for one in own if one.stray and not one.field.qualitative), None):
        raise stray
    return tuple(one.field for one in own)
