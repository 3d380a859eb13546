"""A pilot fit: a quick additive ridge regression, whose residuals show how rows depend on each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro.engine.design import Field
from neuropro.tables import kind_of, to_numbers

WILD = 4.0  # standard deviations, at which values are clipped so that one cell decides nothing
MOST_STATES = 200  # of one field; rarer ones share the intercept
MOST_TERMS = 600
ROWS_PER_TERM = 12  # which a square or a cube needs, lest the fit swallow the dependence that is sought
MOST_CLASSES = 12


def spread_evenly(count: int, most: int) -> np.ndarray:
    """At most so many of the positions below `count`, in order."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).astype(int)


def drawn(count: int, most: int) -> np.ndarray:
    """At most so many of the positions below `count`, at random but always the same, in order."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def standardized(values: np.ndarray) -> np.ndarray:
    """With mean 0 and variance 1, wild values drawn in, and gaps at the mean."""
    known = np.isfinite(values)
    if not known.any():
        return np.zeros(len(values))
    low, middle, high = np.quantile(values[known], [0.02, 0.5, 0.98])
    reach = (high - low) or np.inf
    scaled = np.where(known, np.clip(values, low - reach, high + reach), middle) - middle
    scaled /= np.abs(scaled).max() or 1.0
    scaled -= scaled.mean()
    return np.clip(scaled / (scaled.std() or 1.0), -WILD, WILD)


def indicators(column: pd.Series, most: int) -> np.ndarray:
    """A centred column of zeros and ones for each of the commonest states."""
    codes = column.factorize(use_na_sentinel=False)[0]
    commonest = np.argsort(-np.bincount(codes), kind="stable")[:most]
    flags = (codes[:, None] == commonest).astype(float)
    return flags - flags.mean(axis=0)


def is_number(field: Field, frame: pd.DataFrame) -> bool:
    return not field.qualitative and kind_of(frame[field.name]) == "number"


def signals(field: Field, frame: pd.DataFrame, most_states: int = MOST_CLASSES) -> np.ndarray:
    """A field as centred columns, whose variances add up to 1."""
    if is_number(field, frame):
        return standardized(to_numbers(frame[field.name]))[:, None]
    flags = indicators(frame[field.name], most_states)
    return flags / (np.sqrt(flags.var(axis=0).sum()) or 1.0)


def ridge(terms: np.ndarray, targets: np.ndarray, penalty: float = 0.01) -> np.ndarray:
    """The coefficients of centred terms."""
    return np.linalg.solve(terms.T @ terms + penalty * np.eye(terms.shape[1]), terms.T @ targets)


@dataclass(frozen=True, eq=False)
class Pilot:
    """Arrays have a row for each of the frame's, and the variances of `targets` add up to 1."""

    frame: pd.DataFrame
    inputs: Sequence[Field]
    outputs: Sequence[Field]

    @cached_property
    def targets(self) -> np.ndarray:
        return np.hstack([signals(field, self.frame) for field in self.outputs]) / np.sqrt(len(self.outputs))

    @cached_property
    def numbers(self) -> dict[str, np.ndarray]:
        """The quantitative inputs, standardized."""
        return {field.name: signals(field, self.frame)[:, 0] for field in self.inputs if is_number(field, self.frame)}

    @cached_property
    def terms(self) -> dict[str, np.ndarray]:
        """For each input: its powers, as many as the rows can bear, or its states."""
        rows = len(self.frame)
        degree = int(np.clip(min(rows // ROWS_PER_TERM, MOST_TERMS) // max(len(self.numbers), 1), 1, 3))
        states = max(MOST_TERMS // max(len(self.inputs) - len(self.numbers), 1), 2)
        terms = {}
        for field in self.inputs[:MOST_TERMS]:
            if field.name in self.numbers:
                powers = np.vander(self.numbers[field.name], degree + 1, increasing=True)[:, 1:]
                terms[field.name] = powers - powers.mean(axis=0)
            else:
                terms[field.name] = indicators(self.frame[field.name], min(states, MOST_STATES))
        return terms

    @cached_property
    def design_matrix(self) -> np.ndarray:
        return np.hstack([np.zeros((len(self.frame), 0)), *self.terms.values()])

    @cached_property
    def residuals(self) -> np.ndarray:
        return self.targets - self.design_matrix @ ridge(self.design_matrix, self.targets)


def group_means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """A row for each group, numbered from 0, with the means of the columns."""
    sizes = np.maximum(np.bincount(groups), 1)
    return np.column_stack([np.bincount(groups, column) / sizes for column in values.T])


def likeness(values: np.ndarray, groups: np.ndarray) -> float:
    """The intraclass correlation: 1 where the rows of a group are equal, 0 where they are no more alike than any."""
    freedom = len(groups) - groups.max() - 1
    total = values.var(axis=0, ddof=1).sum()
    if not freedom or not total:
        return 0.0
    within = np.sum((values - group_means(values, groups)[groups]) ** 2) / freedom
    return float(1 - within / total)
