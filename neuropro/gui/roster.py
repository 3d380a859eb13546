"""A table's columns, and the use that is being chosen for each."""

from dataclasses import dataclass, replace

import pandas as pd

from neuropro.engine.data.names import Hint, hint
from neuropro.engine.design import Field, RowPlan
from neuropro.engine.fields import Proposal, StrayCell, Survey, propose, survey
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
    reason: str = ""  # why the proposal sets it aside
    coded: bool = False  # whether the proposal takes its numbers for codes

    @property
    def name(self) -> str:
        return self.survey.name

    @property
    def numeric(self) -> bool:
        return self.survey.kind == "number" or bool(self.stray)

    @property
    def fit(self) -> bool:
        return not self.reason

    @property
    def note(self) -> str:
        return str(self.stray or (self.reason and tr("Set aside: {reason}.").format(reason=self.reason)))

    @property
    def _whole(self) -> bool:
        return self.survey.kind == "number" and not (self.survey.low % 1 or self.survey.high % 1)

    @property
    def may_be_code(self) -> bool:
        states = self.survey.states
        few = 2 < len(states) < self.survey.rows / 2 and not any("." in state for state in states)
        return self.survey.kind == "number" and (few or self.coded)

    @property
    def may_name_subjects(self) -> bool:
        return (self.survey.kind == "text" or self._whole) and 2 < self.survey.distinct < self.survey.rows

    @property
    def may_tell_time(self) -> bool:
        return self.survey.kind == "date" or (self.survey.kind == "number" and hint(self.name) == Hint.TIME)

    @property
    def signals(self) -> int:
        return self.survey.distinct if self.field.qualitative and self.survey.distinct > 2 else 1

    def assign(self, use: str) -> None:
        self.use = use
        if use != "output":
            self.field = replace(self.field, levels=(), time=None)
        if not self.retyped:
            usual = self.survey.field(output=use == "output")
            self.field = replace(self.field, qualitative=(usual.qualitative and not self.stray) or self.coded)


def candidates(frame: pd.DataFrame) -> list[Candidate]:
    """It reads every column, so call it on a thread."""
    found = []
    for index, (_, column) in enumerate(frame.items()):
        checkpoint(index / frame.shape[1])
        surveyed = survey(column)
        found.append(
            Candidate(
                surveyed, None if surveyed.stray is None else StrayCell.at(column, surveyed.stray), surveyed.field()
            )
        )
    return found


def usual_target(roster: list[Candidate], target: str | None = None) -> str | None:
    """This field if the table has it, or else the last fit one that is mostly filled in."""
    names = [candidate.name for candidate in roster]
    if target in names:
        return target
    fit = [candidate.survey for candidate in roster if not candidate.survey.reason]
    least = min((column.gaps for column in fit), default=0)
    filled = [column.name for column in fit if 2 * (column.rows - column.gaps) >= column.rows - least]
    return next(reversed(filled or names), None)


def proposal_for(frame: pd.DataFrame, roster: list[Candidate], target: str | None, rows: RowPlan) -> Proposal:
    """With the types that the user has chosen. It looks into the data, so call it on a thread."""
    retyped, target = [candidate.field for candidate in roster if candidate.retyped], usual_target(roster, target)
    return propose(
        frame,
        targets=[target] if target else [],
        classes=[field.name for field in retyped if field.qualitative],
        numbers=[field.name for field in retyped if not field.qualitative],
        rows=rows,
        surveys={candidate.name: candidate.survey for candidate in roster},
        time=next((field.time or "" for field in retyped if field.name == target), None),
    )


def _parts(proposal: Proposal | None) -> dict[str, tuple[str, Field]]:
    sides = {"input": proposal.inputs, "output": proposal.outputs} if proposal else {}
    return {field.name: (use, field) for use, fields in sides.items() for field in fields}


def adopt(roster: list[Candidate], proposal: Proposal, previous: Proposal | None = None) -> None:
    """Use the columns as proposed. Where a `previous` proposal said the same of one, the user's choice stands."""
    parts, before = _parts(proposal), _parts(previous)
    for candidate in roster:
        use, field = parts.get(candidate.name, ("unused", None))
        candidate.reason = proposal.aside.get(candidate.name, "")
        candidate.coded = bool(field and field.qualitative and not candidate.survey.field(output=True).qualitative)
        agreed = previous is not None and use == before.get(candidate.name, ("unused",))[0]
        candidate.assign(candidate.use if agreed else use)
        if field and use == "output":
            candidate.field = replace(candidate.field, time=field.time)


def fields(roster: list[Candidate], use: str) -> tuple[Field, ...]:
    chosen = [candidate for candidate in roster if candidate.use == use]
    if stray := next(
        (candidate.stray for candidate in chosen if candidate.stray and not candidate.field.qualitative), None
    ):
        raise stray
    return tuple(candidate.field for candidate in chosen)
