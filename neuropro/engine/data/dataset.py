"""The dataset: what a design takes from a table. It is made once, and all learning sees nothing else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pandas as pd

from neuropro.engine.data.columns import Column, numbers_in
from neuropro.engine.data.identity import few_combinations, fingerprint, row_keys
from neuropro.engine.data.names import Hint, hint
from neuropro.engine.data.relations import plan_rows, subjects_in, times_in
from neuropro.engine.data.time_order import AS_READ, moments
from neuropro.engine.data.wild import wild_values
from neuropro.engine.design import Design, Field, RowPlan
from neuropro.engine.fields import column_name, find_column
from neuropro.engine.series import last_values, span_in
from neuropro.errors import UserError
from neuropro.language import tr

LEAST_UNCHAINED = 0.75  # the share of subjects that must stay apart when those with equal rows are joined
NAMES_ROWS = 0.6  # distinct values for each row
STRATA = (0.2, 0.4, 0.6, 0.8)  # the quantiles at which a number is cut, so that every split takes from its whole range


def answerable(gaps: Sequence[np.ndarray], count: int, plan: RowPlan) -> np.ndarray:
    """Which of so many rows get an answer, given which have a gap in each input."""
    if not plan.fill_gaps:
        return ~np.logical_or.reduce([np.zeros(count, bool), *gaps])
    return np.ones(count, bool) if plan.answer_empty or not gaps else ~np.logical_and.reduce(gaps)


def fingerprint_of(design: Design, frame: pd.DataFrame) -> int:
    """That of the design's dataset, for any table, even one that no longer suits it."""
    names = [name for column in design.columns if (name := find_column(frame, column))]
    return fingerprint(row_keys(frame, names), frame.index.to_numpy())


def weights_in(plan: RowPlan, frame: pd.DataFrame) -> np.ndarray | None:
    """How much each row counts, if the plan names a field for that and the table has it. A gap counts for nothing."""
    if plan.weights is None or plan.weights not in frame:
        return None
    weights = np.nan_to_num(numbers_in(frame[plan.weights]))
    if (weights < 0).any():
        message = tr("Field “{name}”, row {row}: a row's weight cannot be negative.")
        raise UserError(message.format(name=plan.weights, row=int((weights < 0).argmax()) + 1))
    return weights


def without_wild(fields: Sequence[Field], columns: Sequence[Column | None]) -> list[Column | None]:
    """Columns of any table, with gaps in place of each field's wild values."""
    return [column and column.without((field and field.wild) or ()) for field, column in zip_longest(fields, columns)]


def _with_wild_values(design: Design, inputs: Sequence[Column | None], outputs: Sequence[Column]) -> Design:
    """Decided from the columns, for each field that leaves them open. The classic preset takes cells as they are."""
    found = {}
    if any(field.wild is None for field in design.fields) and not (design.rows.keep_wild or design.rows.classic):
        given = [column for column in inputs if column]
        found = dict(zip((column.name for column in (*given, *outputs)), wild_values(given, outputs), strict=True))
    return design.with_fields(
        lambda field: replace(field, wild=found.get(field.name, ())) if field.wild is None else field
    )


@dataclass(frozen=True, eq=False)
class Dataset:
    """The columns of a design's fields, in its order, over the rows in the table's order."""

    design: Design  # with the table's spelling of each name
    inputs: tuple[Column | None, ...]  # None for an input that a network has dropped, and the table too
    outputs: tuple[Column, ...]
    weights: np.ndarray | None  # how much each row counts, where they differ
    ids: np.ndarray  # each row's identity, which outlives sorting and editing
    input_keys: np.ndarray  # equal for rows with equal inputs
    keys: np.ndarray  # equal for rows that are equal in every field
    subjects: np.ndarray | None  # a number for each row's subject, whose rows must stay on one side of any split
    times: np.ndarray | None  # each row's place in time, where later rows must be foretold from earlier ones
    last_values: tuple[np.ndarray | None, ...]  # for each output that continues a series, its last known value
    span: int  # for windows of a series, the distance beyond which two rows share no value; otherwise 0

    @classmethod
    def of(cls, design: Design, frame: pd.DataFrame, optional: Collection[str] = ()) -> "Dataset":
        """The table must have every field, but for the `optional` ones. Its design leaves nothing to be decided."""

        def spelled(field: Field) -> Field:
            absent = field.name in optional and find_column(frame, field.name) is None
            time = field.time and column_name(frame, field.time)
            return field if absent else replace(field, name=column_name(frame, field.name), time=time)

        def column(field: Field) -> Column:
            cells = Column.of(frame[field.name], qualitative=field.qualitative)
            return cells.followed(frame[field.time]) if field.time else cells

        inputs, outputs = tuple(map(spelled, design.inputs)), tuple(map(spelled, design.outputs))
        times = [field.time for field in outputs if field.time]
        if both := set(times) & {field.name for field in (*inputs, *outputs)}:
            raise UserError(
                tr("Field “{name}” is the follow-up time, so it cannot be an input or an output.").format(
                    name=min(both)
                )
            )
        input_keys = row_keys(frame, [field.name for field in inputs if field.name in frame])
        input_columns = tuple(column(field) if field.name in frame else None for field in inputs)
        output_columns = tuple(map(column, outputs))
        span = span_in(frame, (field.name for field in (*inputs, *outputs)))
        plan = design.rows.renamed(lambda name: spelled(Field(name)).name)
        plan = plan_rows(
            replace(plan, detect=False) if span else plan,
            frame.drop(columns=times),
            [field for field in inputs if field.name in frame],
            outputs,
        )
        design = replace(design, inputs=inputs, outputs=outputs, rows=plan)
        design = _with_wild_values(design, input_columns, output_columns)
        wild = {field.name: field.wild or () for field in design.fields}
        return cls(
            design=design,
            inputs=tuple(column and column.without(wild[column.name]) for column in input_columns),
            outputs=tuple(column.without(wild[column.name]) for column in output_columns),
            weights=weights_in(plan, frame),
            ids=frame.index.to_numpy(np.int64),
            input_keys=input_keys,
            keys=row_keys(frame, [*(field.name for field in outputs), *design.further_columns], input_keys),
            subjects=subjects_in(plan, frame),
            times=moments(frame, AS_READ) if span else times_in(plan, frame),
            last_values=tuple(last_values(frame, field.name) for field in outputs),
            span=span,
        )

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: np.ndarray) -> "Dataset":
        """Some of the rows, by position or by mask."""
        return replace(
            self,
            inputs=tuple(column and column.take(rows) for column in self.inputs),
            outputs=tuple(column.take(rows) for column in self.outputs),
            weights=None if self.weights is None else self.weights[rows],
            ids=self.ids[rows],
            input_keys=self.input_keys[rows],
            keys=self.keys[rows],
            subjects=None if self.subjects is None else self.subjects[rows],
            times=None if self.times is None else self.times[rows],
            last_values=tuple(None if values is None else values[rows] for values in self.last_values),
        )

    @cached_property
    def by_identity(self) -> np.ndarray:
        """The positions of the rows in the order in which they were made, which sorting the table does not change."""
        return np.argsort(self.ids, kind="stable")

    @cached_property
    def by_time(self) -> np.ndarray:
        """The positions of the rows from the earliest to the latest; by identity, where they have no time."""
        return self.by_identity if self.times is None else np.lexsort((self.ids, self.times))

    @cached_property
    def fingerprint(self) -> int:
        return fingerprint(self.keys, self.ids)

    @cached_property
    def usable(self) -> np.ndarray:
        """The rows that can train: with every output, and with the inputs that the plan asks for."""
        gaps = [~column.known for column in self.inputs if column]
        has_inputs = answerable(gaps, len(self), self.design.rows)
        counts = has_inputs if self.weights is None else has_inputs & (self.weights > 0)
        return np.logical_and.reduce([counts, *(column.known for column in self.outputs)])

    @cached_property
    def groups(self) -> np.ndarray:
        """A number for each row, shared by rows that must stay on one side. The order of rows plays no part."""
        if few_combinations((column.values for column in self.inputs if column), len(self)):
            groups = np.argsort(np.argsort(self.keys, kind="stable"))
        else:
            groups = np.unique(self.input_keys, return_inverse=True)[1]
        if self.subjects is None:
            return groups
        subjects, copies, before = self.subjects, groups, None
        while before is None or (groups != before).any():
            before = groups
            groups = pd.Series(groups).groupby(subjects).transform("min").groupby(copies).transform("min").to_numpy()
        # Where many subjects have equal rows, those are no copies but the same dose or day, and would chain them all.
        return groups if len(np.unique(groups)) >= LEAST_UNCHAINED * len(np.unique(subjects)) else subjects

    def refuse_names(self, most: int) -> None:
        """Refuse an output that only names the rows, if it has more than so many values: no row tells of another."""
        for column in self.outputs:
            if column.labels is None and hint(column.name) not in (Hint.SUBJECT, Hint.IDENTIFIER):
                continue
            values = column.values[column.known]
            count = len(pd.unique(values))
            if count > max(most, NAMES_ROWS * len(values)) and not np.any(values % 1):
                message = tr(
                    "“{name}” differs on nearly every row (values: {count}), so it names the rows and cannot be "
                    "learned. Choose another field to predict."
                )
                raise UserError(message.format(name=column.name, count=count))

    def strata(self, rows: np.ndarray) -> np.ndarray:
        """For some usable rows, their class or, where no output has classes, their fifth of the first output."""
        for column in self.outputs:
            if column.labels is not None:
                return column.values[rows].astype(int)
        if not self.outputs or not len(rows):
            return np.zeros(len(rows), int)
        values = self.outputs[0].values[rows]
        return np.searchsorted(np.quantile(values, STRATA), values)
