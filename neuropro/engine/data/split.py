"""Which rows train, which validate and which are held out. A row's side goes by its identity, not by its place."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import ENOUGH_TO_SPLIT, RowPlan
from neuropro.language import phrase

USUAL_SHARE = 0.2  # of the rows for the hold-out, and of the rest for validation


class Role(IntEnum):
    TRAINING = 0
    VALIDATION = 1
    HOLDOUT = 2
    NEW = 3  # added since the network was trained, or from another table
    GUARD = 4  # left out, because it overlaps rows on the other side
    CROSS = 5  # no row's own role: the training rows, each answered by the fold that left it out


ROLES = {  # the honest ones first
    Role.HOLDOUT: phrase("Hold-out"),
    Role.NEW: phrase("New rows"),
    Role.CROSS: phrase("Cross-validation"),
    Role.VALIDATION: phrase("Validation"),
    Role.TRAINING: phrase("Training rows"),
    Role.GUARD: phrase("Left out"),
}


@dataclass(frozen=True, eq=False)
class Split:
    """The role of each row that a network has known."""

    ids: np.ndarray  # rising
    roles: np.ndarray

    def __post_init__(self) -> None:
        if self.ids.shape != self.roles.shape or self.ids.ndim != 1 or np.any(self.roles > Role.GUARD):
            raise ValueError("the rows and their roles do not match")

    @classmethod
    def of(cls, ids: np.ndarray, roles: np.ndarray) -> "Split":
        order = np.argsort(ids, kind="stable")
        return cls(ids[order].astype(np.int64), roles[order].astype(np.uint8))

    def roles_in(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        ids = rows.ids if isinstance(rows, Dataset) else rows.index.to_numpy()
        if np.array_equal(ids, self.ids):
            return self.roles.copy()
        return np.append(self.roles, np.uint8(Role.NEW))[pd.Index(self.ids).get_indexer(pd.Index(ids))]

    def extended(self, dataset: Dataset, plan: RowPlan) -> "Split":
        """With the dataset's new rows: each joins the side of a row that it belongs with, or else trains."""
        roles = self.roles_in(dataset)
        new = roles == Role.NEW
        if not new.any():
            return self
        groups = dataset.groups
        sides = np.zeros(groups.max() + 1, np.uint8)
        sides[groups[~new]] = roles[~new]
        if plan.guard and len(self.roles):  # later windows overlap the latest ones, so they stay with them
            sides[:] = self.roles[-1]
        elif dataset.times is not None and plan.order_by is not None:  # no row may train that is later than a test
            for role in (Role.VALIDATION, Role.HOLDOUT):
                if (roles == role).any():
                    sides[groups[new & (dataset.times >= dataset.times[roles == role].min())]] = role
        ids = np.concatenate([self.ids, dataset.ids[new]])  # deleted rows stay known, for undo
        return Split.of(ids, np.concatenate([self.roles, sides[groups[new]]]))


@dataclass(frozen=True)
class _Shuffle:
    """Groups in random order within their strata."""

    members: np.ndarray  # each row's group, numbered without gaps
    order: np.ndarray  # of the groups
    sizes: np.ndarray  # in that order
    strata: np.ndarray

    @classmethod
    def of(cls, groups: np.ndarray, strata: np.ndarray, random: np.random.Generator) -> "_Shuffle":
        members = np.cumsum(np.bincount(groups) > 0)[groups] - 1
        sizes = np.bincount(members)
        group_strata = np.full(len(sizes), -1, np.int16)
        np.maximum.at(group_strata, members, strata.astype(np.int16))
        order = random.permutation(len(sizes))
        order = order[np.argsort(group_strata[order], kind="stable")]
        return cls(members, order, sizes[order], group_strata[order])


def draw_share(groups: np.ndarray, strata: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """Pick about this share of the rows, by whole groups and from every stratum, but never all of a stratum."""
    shuffle = _Shuffle.of(groups, strata, random)
    sizes, picked, owed = shuffle.sizes, np.zeros(len(shuffle.order), bool), 0.0
    for stratum in np.split(np.arange(len(sizes)), np.flatnonzero(np.diff(shuffle.strata)) + 1):
        owed += share * sizes[stratum].sum()
        offered = stratum[:-1]
        taken = offered[np.cumsum(sizes[offered]) - sizes[offered] / 2 <= owed]
        picked[shuffle.order[taken]] = True
        owed -= sizes[taken].sum()
    return picked[shuffle.members]


def stratified_folds(dataset: Dataset, count: int, random: np.random.Generator) -> np.ndarray:
    """Each row's fold, by whole groups, with every stratum spread over the folds. All rows must be usable."""
    shuffle = _Shuffle.of(dataset.groups, dataset.strata(np.arange(len(dataset))), random)
    return (np.argsort(shuffle.order) % count)[shuffle.members]


def start_of_latest(times: np.ndarray, share: float) -> int:
    """Where the latest share of some rows begins. They are in order, and those of one moment stay together."""
    start = max(1, len(times) - math.ceil(share * len(times)))
    if start >= len(times):
        return start
    return int(np.searchsorted(times, times[start]) or np.searchsorted(times, times[start], "right"))


def folds_of(dataset: Dataset, count: int, random: np.random.Generator) -> np.ndarray:
    """Each row's fold: a stretch of time, the latest first, or else whole groups from every stratum."""
    if dataset.times is None:
        return stratified_folds(dataset, count, random)
    later = len(dataset) - np.searchsorted(np.sort(dataset.times), dataset.times, "right")
    return np.unique(later * count // len(dataset), return_inverse=True)[1]


def make_split(dataset: Dataset, plan: RowPlan) -> Split:
    """Give each row its role. Rows that cannot train count as training rows, should they ever be completed."""
    if dataset.times is not None:
        dataset = dataset.take(dataset.by_time)
    left = np.flatnonzero(dataset.usable)
    usual = USUAL_SHARE if len(left) >= ENOUGH_TO_SPLIT else 0.0
    holdout = usual if plan.holdout is None else plan.holdout
    shares = {Role.HOLDOUT: 0.0 if plan.holdout_table else holdout, Role.VALIDATION: usual * plan.validation}
    roles, strata = np.zeros(len(dataset), np.uint8), dataset.strata(left)
    random = np.random.default_rng(dataset.design.seed)
    for role, share in shares.items():
        if not share:
            continue
        groups = dataset.groups[left]
        if dataset.times is not None:
            boundary = start_of_latest(dataset.times[left], share)
            picked = np.arange(len(left)) >= boundary
            if dataset.subjects is not None:
                picked = ~np.isin(groups, groups[~picked])
            roles[left[max(1, boundary - plan.guard) : boundary]] = Role.GUARD
        else:
            picked = draw_share(groups, strata, share, random)
        roles[left[picked]] = role
        stay = roles[left] == Role.TRAINING
        left, strata = left[stay], strata[stay]
    if plan.guard:  # a window that is completed later stays with the one before it
        roles = roles[np.maximum.accumulate(np.arange(len(dataset)) * dataset.usable)]
    return Split.of(dataset.ids, roles)
