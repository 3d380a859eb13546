"""Subjects whose visits differ so much that no clustering tells who is who.

They still show in two ways. The inputs come in clumps, at the edge of the table as in its middle. And a row's residual
is like those of its nearest few, and not at all like those a little farther off, which a smooth effect's would be.
Rows are then split in blocks of a few subjects each, as in spatial cross-validation (Roberts and others, 2017).
"""

import numpy as np

from neuropro.engine.data.clusters import distances_between, linkage_tree
from neuropro.engine.data.pilot import Pilot

LEAST_ROWS, LEAST_COLUMNS = 100, 3  # in two columns, a winding curve would look the same
NEAR, FAR = 2, 40  # ranks of neighbours
LEAST_SHARED, SURE = 0.05, 3.5  # of the output's variance, with the nearest rows; and in standard errors
FADED = 0.15  # of that: the most that rows may share from half the far rank on
TIED = 0.4  # of the cells: where nearest rows have more in common exactly, they share settings, and are no noisy visits
STEEPEST = 0.95  # see `copy_slope`
SUBJECTS_IN_BLOCK, LEAST_BLOCKS = 2.5, 12
BLOCKS_PER_CLASS = 4  # with fewer, the clumps may be the classes themselves


def _log_distances(distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """To each row's nearest neighbour, and to a far one."""
    rank = _far_rank(len(distances))
    near, far = np.log(np.maximum(np.partition(distances, (1, rank), axis=1)[:, [1, rank]], 0.1)).T
    return near, far


def _far_rank(rows: int) -> int:
    return min(rows // 8, FAR)


def copy_slope(distances: np.ndarray, columns: int) -> tuple[float, float]:
    """The slope of the log distance to the nearest row on that to a far one, and its standard error.

    Among independent rows the two grow in proportion, so it is about 1. A subject's other visits are near wherever
    it lies, which brings the slope towards 0. An even design has no slope.
    """
    near, far = _log_distances(distances)
    if columns < 2 or far.std() < 0.01 or np.median(far - near) < np.log(1.5 * _far_rank(len(near))) / columns:
        return np.inf, 0.0
    slope = np.polyfit(far, near, 1)[0]
    return float(slope), float(np.std(near - slope * far) / far.std() / np.sqrt(len(far)))


def _is_clumped(scaled: np.ndarray, distances: np.ndarray) -> bool:
    """Whether nearest rows are nearer than with the columns shuffled, or the principal components."""
    filled, random = np.nan_to_num(scaled), np.random.default_rng(0)
    components = filled @ np.linalg.svd(filled - filled.mean(axis=0), full_matrices=False)[2].T
    gaps = np.subtract(*_log_distances(distances))
    for columns in (filled, components):
        shuffled = random.permuted(columns, axis=0)
        chance = np.subtract(*_log_distances(distances_between(shuffled, shuffled)))
        if chance.mean() - gaps.mean() < SURE * np.sqrt((gaps.var() + chance.var()) / len(gaps)):
            return False
    return True


def overlapping_reach(pilot: Pilot, centred: np.ndarray) -> np.ndarray | None:
    """How far each column may differ within a block, if the rows come from such subjects."""
    rows, columns = centred.shape
    if rows < LEAST_ROWS or columns < LEAST_COLUMNS:
        return None
    scales = np.nanstd(centred, axis=0) / 10  # distances of less than a tenth of a scale count as equal
    distances, rank = distances_between(centred / scales, centred / scales), _far_rank(rows)
    nearest = np.argpartition(distances, rank, axis=1)[:, : rank + 1]
    neighbours = np.take_along_axis(nearest, np.take_along_axis(distances, nearest, 1).argsort(axis=1), 1)[:, 1:]
    products = np.einsum("ro,rno->rn", pilot.residuals, pilot.residuals[neighbours])
    shared, near = products.mean(axis=0), products[:, :NEAR].mean(axis=1)
    least = max(LEAST_SHARED, SURE * near.std() * np.sqrt(2 / rows))  # most pairs are counted from both ends
    if near.mean() < least or shared[rank // 2 :].mean() > FADED * near.mean():
        return None
    if np.mean(centred == centred[neighbours[:, 0]]) > TIED:
        return None
    visits = 1 + np.argmax(shared < near.mean() / 2)
    blocks = max(int(rows / visits / SUBJECTS_IN_BLOCK), LEAST_BLOCKS)
    classes = max(pilot.frame[field.name].nunique() if field.qualitative else 1 for field in pilot.outputs)
    if blocks < BLOCKS_PER_CLASS * classes or copy_slope(distances, columns)[0] > STEEPEST:
        return None
    return scales * linkage_tree(distances)[-blocks, 2] if _is_clumped(centred / scales, distances) else None
