"""Finding the column that names the subject of each row, as a patient's ID does in a table of visits.

Such a column and a category both repeat their labels. They differ in what a new row will hold: an old category, but a
new subject. The table cannot prove either, so signs of each are added up.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuropro.engine.data.names import Hint, hint, says_identifier
from neuropro.engine.data.pilot import Pilot, drawn, group_means, likeness, signals
from neuropro.engine.design import Field
from neuropro.tables import kind_of

LEAST_SUBJECTS = 5
MANY_SUBJECTS = 20  # fewer labels are more often those of a category
FEW_VISITS = 12  # rows of a typical subject; a category has more
LEAST_REPEATS = 0.02  # the share of rows that repeat a label, below which the column only names the rows
SELDOM = 1.4  # rows for each label
SAMPLE = 20_000  # rows
MOST_COMPARED = 40  # inputs

ENOUGH_POINTS = 3
NAME_POINTS = {Hint.SUBJECT: 5, Hint.IDENTIFIER: 2, Hint.PLACE: -2, Hint.CATEGORY: -4}


def whole_numbers(column: pd.Series) -> bool:
    if kind_of(column) != "number":
        return False
    values = column.to_numpy()
    return not (np.any(values[:200] % 1 > 0) or np.any(values % 1 > 0))


def _sample_of_subjects(labels: np.ndarray) -> np.ndarray:
    """Positions of rows, with enough of each subject's rows among them to compare."""
    count = labels.max() + 1
    chosen = np.zeros(count + 1, bool)  # the last is for gaps
    chosen[drawn(count, SAMPLE // 10)] = True
    rows = np.flatnonzero(chosen[labels])
    return rows[drawn(len(rows), SAMPLE)]


def _smoothness(values: np.ndarray, labels: np.ndarray) -> float:
    """The share of the variance that rows have in common with those of the next label."""
    means, sizes = group_means(values, labels), np.bincount(labels)
    weights = np.minimum(sizes[1:], sizes[:-1])
    shared = np.average(np.sum(means[1:] * means[:-1], axis=1), weights=weights)
    return float(shared / (values.var(axis=0).sum() or 1.0))


def _is_a_label(column: pd.Series, labels: np.ndarray, compared: Sequence[np.ndarray]) -> bool:
    """Whether whole numbers only name things: they are serial, and equal ones mean much more than near ones do."""
    count, values = labels.max() + 1, column.to_numpy()
    serial = count >= 0.85 * (np.ptp(values) + 1) or column.sort_index().is_monotonic_increasing
    if not serial:
        return False
    alike = np.array([likeness(other, labels) for other in compared])
    chance = np.sqrt(2 * count / (len(labels) * max(len(labels) - count, 1)))  # the standard error of a likeness
    least = max(5 * chance, 0.1)
    if alike.max() <= least:
        return False
    smooth = np.array([max(_smoothness(other, labels), 0.0) for other in compared])
    rough = alike - smooth
    return bool(rough.max() > least and rough.sum() > 0.5 * smooth.sum())


def has_a_hump(column: pd.Series) -> bool:
    """Whether whole numbers are spread as a quantity's are: some far commoner than others, and those side by side."""
    sizes = column.value_counts().sort_index().to_numpy(float)
    uneven = sizes.var() > 1.5 * sizes.mean() and sizes.std() > 0.4 * sizes.mean()
    return bool(uneven and np.mean(np.diff(np.sqrt(sizes)) ** 2) < 1.1 * np.sqrt(sizes).var())


def _shape_points(column: pd.Series, labels: np.ndarray) -> int:
    """From the labels alone: their number, their sizes, their spelling and their order."""
    known = labels[labels >= 0]
    sizes = np.bincount(known)
    typical = np.average(sizes, weights=sizes)  # as a row finds it; a few common states and a long tail make it large
    in_file_order = labels[np.argsort(column.index.to_numpy(), kind="stable")]
    examples = column.iloc[:2000].dropna().unique()
    numbered = all(any(map(str.isdigit, str(example))) for example in examples[:20])
    many = len(sizes) >= MANY_SUBJECTS
    if sizes.mean() < SELDOM:  # nothing can be told from the few repeats
        return 0
    points: float = 0 if many else -2 if 2 * len(sizes) >= MANY_SUBJECTS else -4
    points += bool(many and typical <= FEW_VISITS)
    points += 2 * bool(many and sizes.mean() < 2 and typical < 4)  # too few rows to learn a category from
    points += sizes.var() < 0.5 * sizes.mean()  # more even than chance would deal them
    points -= 2 * (typical > 2.5 * sizes.mean())
    points += np.count_nonzero(np.diff(in_file_order)) < 1.1 * len(sizes)  # each label's rows stand together
    points -= 5 * (kind_of(column) == "number" and not says_identifier(str(column.name)) and has_a_hump(column))
    return int(points + numbered)


class _Signals:
    """The fields with which a column is compared. Most columns ask for the same rows, so the last answer is kept."""

    def __init__(self, frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> None:
        self.frame, self._inputs, self._outputs = frame, inputs[:MOST_COMPARED], outputs
        self._rows = np.zeros(0, int)

    def at(self, rows: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each input's signals in these rows, and those of all the outputs."""
        if not np.array_equal(rows, self._rows):
            sample, self._rows = self.frame.iloc[rows], rows
            inputs = {field.name: signals(field, sample) for field in self._inputs}
            self._answer = inputs, Pilot(sample, (), self._outputs).targets
        return self._answer


def _points(name: str, table: _Signals) -> float:
    """How strongly a column looks like the ID of subjects."""
    column, named = table.frame[name], hint(name)
    text = kind_of(column) == "text"
    if named in (Hint.QUANTITY, Hint.TIME) or not (text or whole_numbers(column)):
        return 0
    labels, states = column.factorize()
    known = np.count_nonzero(labels >= 0)
    if not LEAST_SUBJECTS <= len(states) <= (1 - LEAST_REPEATS) * known or 2 * known < len(column):
        return 0
    points = NAME_POINTS.get(named, 0) + _shape_points(column, labels)
    if points + 5 < ENOUGH_POINTS:  # the most that the other columns can add
        return 0
    rows = _sample_of_subjects(labels)
    column, (inputs, targets) = column.iloc[rows], table.at(rows)
    labels, others = column.factorize(sort=True)[0], [values for other, values in inputs.items() if other != name]
    vouched = text or named in (Hint.SUBJECT, Hint.IDENTIFIER, Hint.PLACE_IDENTIFIER)
    if not others or not (vouched or _is_a_label(column, labels, [*others, targets])):
        return 0
    alike = np.array([likeness(other, labels) for other in others])
    if np.count_nonzero(alike > 0.7) >= 2 or alike.mean() > 0.5:  # the inputs would give the subject away
        points += 3
    elif alike.max() > 0.98:  # such as a patient's sex
        points += 2
    points += 2 * (likeness(targets, labels) > 0.98)
    # Of two that qualify, as a patient and a visit's number may, the one whose rows are more alike is the subject.
    return points + 0.5 * max(alike.mean(), 0)


def find_subject_column(frame: pd.DataFrame, inputs: Sequence[Field], outputs: Sequence[Field]) -> str | None:
    """The column that is most like an ID with repeats, if any is. It need not be among the inputs."""
    mistyped = [field for field in inputs if not field.qualitative and kind_of(frame[field.name]) == "text"]
    excluded = {field.name for field in (*outputs, *mistyped)}
    names = [name for name in frame.columns if name not in excluded]
    table = _Signals(frame, inputs, outputs)
    points = {name: _points(name, table) for name in names}
    best = max(points, key=points.__getitem__, default=None)
    return best if best is not None and points[best] >= ENOUGH_POINTS else None
