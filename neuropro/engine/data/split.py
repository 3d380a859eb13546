"""Which rows train, which validate and which are held out. A row's side goes by its identity, not by its place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd

from neuropro.engine.design import ENOUGH_TO_SPLIT, Design
from neuropro.engine.fields import column_name


class Role(IntEnum):
    TRAINING = 0
    VALIDATION = 1
    HOLDOUT = 2
    NEW = 3  # added since the network was trained, or from another table
    GUARD = 4  # left out, because it overlaps rows on the other side


@dataclass(frozen=True, eq=False)
class Split:
    ids: np.ndarray  # rising
    roles: np.ndarray

    def __post_init__(self) -> None:
        if self.ids.shape != self.roles.shape or self.ids.ndim != 1 or np.any(self.roles > max(Role)):
            raise ValueError("the rows and their roles do not match")

    @classmethod
    def of(cls, frame: pd.DataFrame, roles: np.ndarray) -> "Split":
        ids = frame.index.to_numpy(np.int64)
        order = np.argsort(ids, kind="stable")
        return cls(ids[order], roles[order].astype(np.uint8))

    def roles_in(self, frame: pd.DataFrame) -> np.ndarray:
        ids = frame.index.to_numpy()
        if np.array_equal(ids, self.ids):
            return self.roles.copy()
        return np.append(self.roles, np.uint8(Role.NEW))[pd.Index(self.ids).get_indexer(frame.index)]

    def extended(self, design: Design, frame: pd.DataFrame) -> "Split":
        """With the table's new rows: each joins the side of a row that it belongs with, or else trains."""
        roles = self.roles_in(frame)
        new = roles == Role.NEW
        if not new.any():
            return self
        groups = together(design, frame)
        sides = np.zeros(groups.max() + 1, np.uint8)
        sides[groups[~new]] = roles[~new]
        if design.rows.guard and len(self.roles):  # later windows overlap the latest ones, so they stay with them
            sides[:] = self.roles[-1]
        ids = np.concatenate([self.ids, frame.index.to_numpy()[new]])  # deleted rows stay known, for undo
        return Split.of(pd.DataFrame(index=ids), np.concatenate([self.roles, sides[groups[new]]]))


def row_keys(frame: pd.DataFrame, names: Sequence[str]) -> np.ndarray:
    """A hash of each row's values in these fields."""
    keys = np.zeros(len(frame), np.uint64)
    for name in names:
        column = frame[name]
        if column.dtype == float:  # adding 0 makes -0 and 0 the same
            keys ^= np.where(column.isna(), np.inf, column.to_numpy() + 0.0).view(np.uint64)
        else:
            keys ^= pd.util.hash_array(column.to_numpy(object))
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def repeats_are_natural(frame: pd.DataFrame, names: Sequence[str]) -> bool:
    """With far fewer possible combinations than rows, equal rows are separate observations, not copies."""
    combinations = 1
    for name in names:
        combinations *= frame[name].iloc[:20_000].nunique(dropna=False)
        if 4 * combinations > len(frame):
            return False
    return True


def together(design: Design, frame: pd.DataFrame) -> np.ndarray:
    """A number for each row, shared by rows that must stay on one side. It does not depend on the order of rows."""
    names = [field.name for field in design.inputs if field.name in frame]
    if repeats_are_natural(frame, names):
        keys = row_keys(frame, [field.name for field in design.fields if field.name in frame])
        groups = np.argsort(np.argsort(keys, kind="stable"))
    else:
        groups = np.unique(row_keys(frame, names), return_inverse=True)[1]
    if design.rows.group_by is not None:
        given = frame[column_name(frame, design.rows.group_by)].factorize()[0]
        given = np.where(given < 0, len(frame) + np.arange(len(frame)), given)
        equal, before = groups, None
        while before is None or (groups != before).any():
            before = groups
            groups = pd.Series(groups).groupby(given).transform("min").groupby(equal).transform("min").to_numpy()
    return groups


def strata(design: Design, frame: pd.DataFrame) -> np.ndarray:
    """Each row's class or, for a number, its fifth of the range of ranks."""
    for field in design.outputs:
        if field.qualitative:
            return frame[field.name].factorize(sort=True)[0]
    if not design.outputs or frame[design.outputs[0].name].dtype != float or not len(frame):
        return np.zeros(len(frame), int)
    values = frame[design.outputs[0].name].to_numpy()
    return np.searchsorted(np.quantile(values, [0.2, 0.4, 0.6, 0.8]), values)


def _shuffled(groups: np.ndarray, kinds: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Each row's group; then the groups in random order within their strata, with their sizes and strata."""
    members = np.cumsum(np.bincount(groups) > 0)[groups] - 1
    sizes = np.bincount(members)
    own = np.full(len(sizes), -1, np.int16)
    np.maximum.at(own, members, kinds.astype(np.int16))
    order = random.permutation(len(sizes))
    order = order[np.argsort(own[order], kind="stable")]
    return members, order, sizes[order], own[order]


def draw(groups: np.ndarray, kinds: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """Pick about this share of the rows, by whole groups and from every stratum, but never all of a stratum."""
    members, order, sizes, own = _shuffled(groups, kinds, random)
    picked, owed = np.zeros(len(order), bool), 0.0
    for span in np.split(np.arange(len(order)), np.flatnonzero(np.diff(own)) + 1):
        owed += share * sizes[span].sum()
        taken = span[:-1][np.cumsum(sizes[span[:-1]]) - sizes[span[:-1]] / 2 <= owed]
        picked[order[taken]] = True
        owed -= sizes[taken].sum()
    return picked[members]


def deal(groups: np.ndarray, kinds: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Each row's fold, by whole groups, with every stratum spread over the folds."""
    members, order, _, _ = _shuffled(groups, kinds, random)
    return (np.argsort(order) % count)[members]


def make_split(design: Design, frame: pd.DataFrame, usable: np.ndarray) -> Split:
    """Rows that cannot train count as training rows, should they ever be completed."""
    plan, count = design.rows, int(usable.sum())
    large = count >= ENOUGH_TO_SPLIT
    holdout = 0.0 if plan.holdout_table else plan.holdout if plan.holdout is not None else 0.2 * large
    roles = np.zeros(len(frame), np.uint8)
    shares = {Role.HOLDOUT: holdout, Role.VALIDATION: 0.2 * (large and plan.validation)}
    if any(shares.values()):
        random = np.random.default_rng(design.seed)
        groups = together(design, frame)
        kinds = strata(design, frame if usable.all() else frame[usable])
        left = np.flatnonzero(usable)
        for role, share in shares.items():
            if not share:
                continue
            if plan.last_rows:
                boundary = max(1, len(left) - math.ceil(share * len(left)))
                picked = np.arange(len(left)) >= boundary
                if plan.group_by is not None:
                    picked = ~np.isin(groups[left], groups[left[~picked]])
                roles[left[max(1, boundary - plan.guard) : boundary]] = Role.GUARD
            else:
                picked = draw(groups[left], kinds, share, random)
            roles[left[picked]] = role
            stay = roles[left] == Role.TRAINING
            left, kinds = left[stay], kinds[stay]
    if plan.guard:  # a window that is completed later stays with the one before it
        roles = roles[np.maximum.accumulate(np.arange(len(frame)) * usable)]
    return Split.of(frame, roles)
