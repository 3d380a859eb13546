"""Screening: what a new part would gain, by a score test, if all of an equation's free numbers made way for it."""

from typing import NamedTuple

import numpy as np

from neuropro.engine.search.equations.terms import NUDGE, Path, Sum, Term, bracket


class Move(NamedTuple):
    promise: float  # the nats that it should gain, less its cost
    terms: Sum


class Site(NamedTuple):
    """A sum or a term, and how the weighted answers follow the sum, or the term's logarithm."""

    path: Path
    term: Term | None
    effect: np.ndarray


class Tangent:
    """What refitting an equation can absorb, to first order, and the residuals that it cannot."""

    def __init__(self, jacobian: np.ndarray, residuals: np.ndarray) -> None:
        lines = jacobian / (np.linalg.norm(jacobian, axis=1, keepdims=True) + 1e-300)
        spreads, axes = np.linalg.eigh(lines @ lines.T)
        felt = spreads > 1e-11
        self.basis = (axes[:, felt] / np.sqrt(spreads[felt])).T @ lines
        self.residuals = residuals - (self.basis @ residuals) @ self.basis
        self.loss = float(self.residuals @ self.residuals) + 1e-300

    def project(self, values: np.ndarray, squares: np.ndarray, effect: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each line of `values * effect`, less what is absorbed: its products with the residuals and itself."""
        size, unit = np.abs(effect).max() + 1e-300, np.sqrt(self.loss)
        effect = effect / size
        products = (np.vstack([self.basis, self.residuals / unit]) * effect).astype(np.float32) @ values.T
        whole = squares @ (effect * effect).astype(np.float32)
        left = np.maximum(whole - np.einsum("ij,ij->j", products[:-1], products[:-1]), 0) + 2e-6 * whole + 1e-30
        return products[-1].astype(float) * (size * unit), left.astype(float) * size**2

    def gains(self, explained: np.ndarray) -> np.ndarray:
        """The nats gained by explaining so much of the loss."""
        return -len(self.residuals) / 2 * np.log(np.maximum(1 - explained / self.loss, 1e-4))


def best_of(scores: np.ndarray, count: int) -> list[int]:
    """The places of the highest scores, in order."""
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return top[np.argsort(-scores[top], kind="stable")].tolist()


def with_offset(term: Term, new: Term) -> Term:
    """term * (1 + new), written so that the 1 is free, and can vanish."""
    offset = Term(1 / (new.coefficient or NUDGE))
    return term.times(bracket(Term(1.0, new.factors), offset), by=new.coefficient or NUDGE)
