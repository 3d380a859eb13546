"""How a table's rows depend on each other, which decides how they must be split and what a score then means."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.engine.data.clusters import leaps_between_groups, near_copy_groups
from neuropro.engine.data.near_copies import find_near_copies
from neuropro.engine.data.pilot import likeness, spread_evenly, standardized
from neuropro.engine.data.subjects import find_subject_column
from neuropro.engine.data.time_order import AS_READ, IN_RUNS, autocorrelation, find_clock, moments, runs_in_time
from neuropro.engine.design import Field, RowPlan
from neuropro.language import tr
from neuropro.tables import fold, kind_of

SELDOM_REPEATED = 0.6  # subjects for each row, from which time matters more than they do
MOMENTS_APART = 100  # rows, spread over the whole time, that may pass for independent


def _by_time(plan: RowPlan, clock: str | None) -> RowPlan:
    return plan if clock is None else replace(plan, last_rows=True, order_by=clock)


def plan_rows(plan: RowPlan, frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> RowPlan:
    """The plan with whatever it leaves open decided from the table. Names must be as the table spells them."""
    decided = replace(plan, detect=False)
    if not (plan.detect and inputs and outputs) or plan.last_rows or plan.keeps_subjects_apart:
        return decided
    known = frame[[field.name for field in outputs]].notna().all(axis=1)
    frame = frame if known.all() else frame[known]
    if len(frame) < 2:
        return decided
    # Those enrolled last are followed for least, so their events always thin out. That is censoring, and no drift.
    may_drift = not any(field.time for field in outputs)
    subject = plan.group_by or find_subject_column(frame, inputs, outputs)
    decided = replace(decided, group_by=subject)
    if subject is not None and not plan.same_subjects:
        seldom = may_drift and frame[subject].nunique() > SELDOM_REPEATED * len(frame)
        clock = find_clock(frame, inputs, outputs) if seldom else None
        return decided if clock is None else _by_time(replace(decided, same_subjects=True), clock)
    if may_drift and (clock := find_clock(frame, inputs, outputs)) is not None:
        return _by_time(decided, clock)
    if subject is not None:
        return decided
    # Visits that stand together are serially correlated, and the rows of a slow series nearly repeat each other.
    reach, serial = find_near_copies(frame, inputs, outputs), may_drift and runs_in_time(frame, inputs, outputs)
    if reach and (not serial or leaps_between_groups(frame, reach)):
        return replace(decided, near_copies=tuple(reach.items()))
    return _by_time(decided, AS_READ if serial else None)


def subjects_in(plan: RowPlan, frame: pd.DataFrame) -> np.ndarray | None:
    """A number for each row's subject, if the plan keeps subjects apart and the table shows who they are."""
    if not plan.keeps_subjects_apart or not set(plan.subject_fields) <= set(frame.columns):
        return None
    if plan.group_by is None:
        return near_copy_groups(frame, dict(plan.near_copies))
    column = frame[plan.group_by]
    places, labels = column.factorize(sort=column.dtype != object)
    if kind_of(column) == "text" and len(labels):  # "p01" and "P01 " are one patient
        spellings = pd.Index([fold(str(text)) for text in labels]).factorize()[0]
        places = np.where(places < 0, -1, spellings[places])
    return np.where(places < 0, len(labels) + moments(frame, AS_READ), places)


def times_in(plan: RowPlan, frame: pd.DataFrame) -> np.ndarray | None:
    """Each row's place in time, if the plan holds out the last rows. Without a clock, it is the table's order."""
    if not plan.last_rows:
        return None
    if plan.order_by == AS_READ or plan.order_by in frame.columns:
        return moments(frame, plan.order_by or AS_READ)
    return np.arange(len(frame))


def independent_rows(plan: RowPlan, frame: pd.DataFrame) -> pd.DataFrame:
    """One row of each subject, or rows far apart in time."""
    if (subjects := subjects_in(plan, frame)) is not None:
        return frame.iloc[np.unique(subjects, return_index=True)[1]]
    if (times := times_in(plan, frame)) is not None:
        return frame.iloc[np.argsort(times, kind="stable")[spread_evenly(len(frame), MOMENTS_APART)]]
    return frame


def varies_freely(plan: RowPlan, frame: pd.DataFrame, name: str) -> bool:
    """Whether a field of numbers changes from visit to visit, or from row to row in time, as if at random."""
    values = standardized(frame[name].to_numpy())[:, None]
    if (subjects := subjects_in(plan, frame)) is not None:
        return likeness(values, np.unique(subjects, return_inverse=True)[1]) < IN_RUNS
    times = times_in(plan, frame)
    return times is None or autocorrelation(values[np.argsort(times, kind="stable")]) < IN_RUNS


def meaning(plan: RowPlan) -> str:
    """In one sentence, which cases an honest score under this plan speaks for."""
    if plan.holdout_table:
        text = tr("The score is on the table “{name}”, which took no part in training.")
        return text.format(name=plan.holdout_table)
    if plan.last_rows and plan.order_by:
        text = tr("The score is on the latest rows by “{name}”, foretold from earlier ones.")
        return text.format(name=plan.order_by)
    if plan.last_rows:
        return tr("The score is on the latest rows, foretold from those above them in the table.")
    if plan.group_by and plan.same_subjects:
        return tr("The score is on new rows of a “{name}” that it has already seen.").format(name=plan.group_by)
    if plan.group_by:
        text = tr("The score is on subjects that it has not seen: rows with the same “{name}” stay together.")
        return text.format(name=plan.group_by)
    if plan.near_copies and plan.same_subjects:
        return tr("The score is on new rows of subjects that it has already seen.")
    if plan.near_copies:
        return tr("The score is on subjects that it has not seen: rows that nearly repeat each other stay together.")
    return tr("The score is on rows that it has not seen, drawn at random.")
