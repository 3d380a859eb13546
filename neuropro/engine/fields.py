"""Finding a table's fields by name, and proposing which to use, as what, and how to split the rows.

The window, the commands and the estimators all start from `propose`.
"""

import difflib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from neuropro.engine.data.categories import coded_inputs, is_coded_output, is_telling_category, named_codes
from neuropro.engine.data.columns import Column
from neuropro.engine.data.follow_up import follow_up_pair
from neuropro.engine.data.leaks import find_leaks
from neuropro.engine.data.relations import independent_rows, plan_rows, varies_freely
from neuropro.engine.data.survey import LEVEL, MANY_STATES, StrayCell, Survey, in_order, not_a_number, survey
from neuropro.engine.design import Design, Field, RowPlan
from neuropro.engine.workers import serial_blas
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import computed_with, fold

__all__ = [
    "LEVEL",
    "Proposal",
    "StrayCell",
    "Survey",
    "choose_fields",
    "column_name",
    "find_column",
    "in_order",
    "not_a_number",
    "propose",
    "survey",
]


def find_column(frame: pd.DataFrame, name: str) -> str | None:
    return name if name in frame else next((column for column in frame if fold(str(column)) == fold(name)), None)  # type: ignore[return-value]


def column_name(frame: pd.DataFrame, name: str) -> str:
    """The table's own spelling of a name; an error if it has no such field."""
    found = find_column(frame, name)
    if found is None:
        known = difflib.get_close_matches(name, list(frame.columns), 3, 0.7) or list(frame.columns)
        listed = ", ".join(known[:12]) + (", …" if len(known) > 12 else "")
        raise UserError(tr("The table has no field “{name}”. It has: {fields}.").format(name=name, fields=listed))
    return found


FEW_NAMES = 50  # rows, whose names may serve as an input where there is no other


@dataclass(frozen=True)
class Proposal:
    """The fields and the plan for the rows that suit a table, with the decisions that a user may want to change."""

    inputs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    rows: RowPlan
    aside: Mapping[str, str] = field(default_factory=dict)  # why each unused field is so
    codes: tuple[str, ...] = ()  # fields of whole numbers that were found to be qualitative
    strays: tuple[StrayCell, ...] = ()  # cells that keep a field in use from being numbers

    @property
    def design(self) -> Design:
        if self.strays:
            raise self.strays[0]
        return Design(self.inputs, self.outputs, rows=self.rows)

    @property
    def notes(self) -> list[str]:
        aside, coded = tr("Field “{name}” is set aside: {reason}."), tr("Field “{name}” holds codes, not amounts.")
        reasons = [aside.format(name=name, reason=reason) for name, reason in self.aside.items()]
        return reasons + [coded.format(name=name) for name in self.codes]

    def with_codes(self, names: Collection[str]) -> "Proposal":
        def recoded(fields: tuple[Field, ...]) -> tuple[Field, ...]:
            return tuple(replace(field, qualitative=True) if field.name in names else field for field in fields)

        return replace(self, inputs=recoded(self.inputs), outputs=recoded(self.outputs), codes=(*self.codes, *names))

    def without(self, reasons: Mapping[str, str]) -> "Proposal":
        """With these inputs set aside, unless no other would be left."""
        inputs = tuple(field for field in self.inputs if field.name not in reasons)
        codes = tuple(name for name in self.codes if name not in reasons)
        return replace(self, inputs=inputs, aside={**self.aside, **reasons}, codes=codes) if inputs else self


def _fit_inputs(columns: Sequence[Survey], numbers: Collection[str]) -> list[Survey]:
    """A table may have nothing better to offer than y against x = 1, 2, 3…, or a few rows with a name each."""
    varying = [column for column in columns if column.kind == "number" and column.distinct > 1]
    wanted = {column.name for column in varying if column.name in numbers}
    return (
        [column for column in columns if not column.reason or column.name in wanted]
        or varying
        or [column for column in columns if column.kind != "date" and 0 < column.distinct <= FEW_NAMES]
    )


def _without_leaks(proposal: Proposal, frame: pd.DataFrame) -> Proposal:
    inputs, outputs = (
        [Column.of(frame[field.name], qualitative=field.qualitative) for field in fields]
        for fields in (proposal.inputs, proposal.outputs)
    )
    leaks = find_leaks(inputs, outputs)
    return proposal.without({name: tr(reason).format(output=output) for name, (reason, output) in leaks.items()})


def _with_subjects(proposal: Proposal, frame: pd.DataFrame, *, inputs_given: bool) -> Proposal:
    """An ID tells nothing of a new subject. Of one that comes again it may tell much, as a category."""
    rows = plan_rows(proposal.rows, frame, proposal.inputs, proposal.outputs)
    proposal, name = replace(proposal, rows=rows), rows.group_by
    if name is None or inputs_given or name in {field.name for field in proposal.outputs}:
        return proposal
    if not rows.same_subjects:
        return proposal.without({name: tr("it names the subjects")})
    if frame[name].nunique() > MANY_STATES:
        return proposal.without({name: tr("it has too many states")})
    others = (field for field in proposal.inputs if field.name != name)
    aside = {other: reason for other, reason in proposal.aside.items() if other != name}
    return replace(proposal, inputs=(Field(name, qualitative=True), *others), aside=aside)


def _with_codes(proposal: Proposal, frame: pd.DataFrame, typed: Collection[str]) -> Proposal:
    """A subject's own traits repeat like codes, so they are judged on one row for each subject."""
    independent = independent_rows(proposal.rows, frame)
    outputs = [field.name for field in proposal.outputs if not field.qualitative and field.name not in typed]
    proposal = proposal.with_codes([name for name in outputs if is_coded_output(independent, proposal.inputs, name)])
    suspects = coded_inputs(frame, proposal.inputs, proposal.outputs, typed)
    if doubtful := [name for name in suspects if not varies_freely(proposal.rows, frame, name)]:
        confirmed = coded_inputs(independent, proposal.inputs, proposal.outputs, typed)
        suspects = [name for name in suspects if name in confirmed or name not in doubtful]
    return proposal.with_codes(suspects)


def _with_large_categories(proposal: Proposal, frame: pd.DataFrame, surveys: Mapping[str, Survey]) -> Proposal:
    """Hundreds of states are slow to learn and long to read, so such a field is used only if it tells something."""
    rows = proposal.rows
    large = [name for name in proposal.aside if name in frame and surveys[name].kind == "text" and surveys[name].reason]
    large += [name for name in proposal.aside if name == rows.group_by]
    large = [name for name in large if not (name == rows.group_by and rows.keeps_subjects_apart)]
    telling = [name for name in large if is_telling_category(frame, proposal.inputs, proposal.outputs, name)]
    inputs = {field.name: field for field in proposal.inputs} | {name: Field(name, True) for name in telling}
    return replace(
        proposal,
        inputs=tuple(inputs[name] for name in surveys if name in inputs),
        aside={name: reason for name, reason in proposal.aside.items() if name not in telling},
    )


@serial_blas()
def propose(
    frame: pd.DataFrame,
    targets: Sequence[str],
    inputs: Sequence[str] | None = None,
    classes: Sequence[str] = (),
    numbers: Sequence[str] = (),
    rows: RowPlan | None = None,
    surveys: Mapping[str, Survey] | None = None,
    time: str | None = None,
) -> Proposal:
    """Decide from the table whatever the arguments leave open.

    Without `inputs`, every usable other field is one. `classes` are qualitative, and `numbers` quantitative, whatever
    they look like. The Classic preset takes each column at face value. `surveys` save looking at the columns again.
    `time` is the field that says for how long each row was followed until the first target's event; "" for none.
    """
    targets, classes, numbers, given = (
        list(dict.fromkeys(column_name(frame, name) for name in names))
        for names in (targets, classes, numbers, inputs or ())
    )
    rows = (rows or RowPlan()).renamed(lambda name: column_name(frame, name))
    names = [name for name in frame.columns if name not in (*targets, rows.weights)] if inputs is None else given
    surveys = {name: surveys[name] if surveys else survey(frame[name]) for name in (*names, *targets)}
    if time is None and len(targets) == 1 and inputs is None and not rows.classic and targets[0] not in numbers:
        if pair := follow_up_pair(surveys[targets[0]], [surveys[name] for name in names]):
            names, targets, time = [name for name in names if name not in pair], [pair[0]], pair[1]
    elif time:
        time = column_name(frame, time)
        names = [name for name in names if name != time or inputs is not None]
    others = [surveys[name] for name in names]
    used = _fit_inputs(others, numbers) if inputs is None else others

    def typed(column: Survey, *, output: bool) -> Field:
        if column.name in classes or column.name in numbers or column.stray is not None:
            return Field(column.name, qualitative=column.name in classes)
        return column.field(output=output)

    kept = {column.name for column in used}
    proposal = Proposal(
        inputs=tuple(typed(column, output=False) for column in used),
        outputs=tuple(typed(surveys[name], output=True) for name in targets),
        rows=rows,
        aside={column.name: column.reason for column in others if column.name not in kept},
        strays=tuple(
            StrayCell.at(frame[column.name], column.stray)
            for column in (*used, *map(surveys.__getitem__, targets))
            if column.stray is not None and column.name not in classes
        ),
    )
    if time and targets:
        outputs = (replace(proposal.outputs[0], qualitative=True, time=time), *proposal.outputs[1:])
        reason = tr("it is the time until “{output}” or censoring").format(output=targets[0])
        proposal = replace(proposal, outputs=outputs, aside={time: reason, **proposal.aside})
        frame = frame.drop(columns=time)
    if inputs is None:
        tied = [name for target in targets for name in computed_with(frame, target) if name in kept]
        proposal = proposal.without(dict.fromkeys(tied, tr("it is tied to the output by a formula")))
    if rows.classic and rows.group_by and inputs is None:
        return proposal.without({rows.group_by: tr("it names the subjects")})
    if rows.classic or not (targets and used and len(frame)):
        return proposal
    frame = frame.dropna(subset=targets) if any(surveys[name].gaps for name in targets) else frame
    fields = [field for field in (*proposal.inputs, *proposal.outputs) if not field.qualitative]
    fields = [field for field in fields if field.name not in numbers]
    proposal = proposal.with_codes(named_codes(frame, fields, proposal.outputs))
    if inputs is None and not proposal.strays:
        proposal = _without_leaks(proposal, frame)
    proposal = _with_subjects(proposal, frame, inputs_given=inputs is not None)
    return _with_codes(_with_large_categories(proposal, frame, surveys), frame, numbers)


def choose_fields(
    frame: pd.DataFrame, targets: Sequence[str], inputs: Sequence[str] | None = None, classes: Sequence[str] = ()
) -> tuple[tuple[Field, ...], tuple[Field, ...], list[str]]:
    """The inputs and outputs that `propose` gives, and notes on its decisions."""
    proposal = propose(frame, targets, inputs, classes)
    design = proposal.design
    return design.inputs, design.outputs, proposal.notes
