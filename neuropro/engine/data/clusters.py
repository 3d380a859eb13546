"""Clustering rows by average linkage, in scales in which a subject's visits lie close together."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from neuropro.engine.data.pilot import spread_evenly
from neuropro.tables import to_numbers

MOST_CLUSTERED = 4000  # rows
LEAP = 1.7  # times the usual step from row to row


def distances_between(some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Euclidean, between scaled rows, over the columns that both have."""
    known, others_known = ~np.isnan(some), ~np.isnan(others)
    some, others = np.nan_to_num(some), np.nan_to_num(others)
    squares = np.hstack([some**2, known, -2 * some]) @ np.hstack([others_known, others**2, others]).T
    if not (known.all() and others_known.all()):
        shared = known.astype(float) @ others_known.T
        squares = np.where(shared, squares * some.shape[1] / np.maximum(shared, 1), squares.max())
    return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)


def linkage_tree(distances: np.ndarray) -> np.ndarray:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    return linkage(squareform(distances, checks=False), "average")


def cut_tree(tree: np.ndarray, height: float) -> np.ndarray:
    from scipy.cluster.hierarchy import fcluster

    return fcluster(tree, height, "distance") - 1


def near_copy_groups(frame: pd.DataFrame, reach: Mapping[str, float]) -> np.ndarray:
    """A number for each row, shared by its near-copies. It does not depend on the order of the rows."""
    from scipy.spatial import KDTree

    scaled = np.column_stack([to_numbers(frame[name]) / distance for name, distance in reach.items()])
    scaled -= np.nan_to_num(pd.DataFrame(scaled).median().to_numpy())
    scaled = np.clip(scaled, -1e6, 1e6)  # so that squares keep the precision to tell 1 from 0
    filled = np.nan_to_num(scaled)
    if len(frame) < 2:
        return np.zeros(len(frame), int)
    # A large table is clustered by a sample, and each other row joins its nearest.
    order = np.argsort(filled @ np.sqrt(np.arange(2, len(reach) + 2)), kind="stable")
    sample = order[spread_evenly(len(frame), MOST_CLUSTERED)]
    groups = cut_tree(linkage_tree(distances_between(scaled[sample], scaled[sample])), 1.0)
    if len(sample) == len(frame):
        return groups[np.argsort(sample)]
    return groups[KDTree(filled[sample]).query(filled, eps=1.0)[1]]


def leaps_between_groups(frame: pd.DataFrame, reach: Mapping[str, float]) -> bool:
    """Whether the rows, as they were read, leap from one cluster to the next, where a series would glide."""
    frame = frame[list(reach)].sort_index()
    steps = np.sqrt((frame / pd.Series(reach)).diff().pow(2).sum(axis=1).to_numpy()[1:])
    crossing = np.diff(near_copy_groups(frame, reach)) != 0
    return crossing.all() or not crossing.any() or bool(np.median(steps[crossing]) > LEAP * np.median(steps[~crossing]))
