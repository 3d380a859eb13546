"""Fields as the terms of a textbook regression: a number for a round step, and a state against a reference."""

from dataclasses import dataclass

import numpy as np

from neuropro.engine.data.coding import Codes, NumberCode, StateCode
from neuropro.engine.outputs.events import guess_event
from neuropro.language import localized, tr


@dataclass(frozen=True)
class Term:
    """One column of the regression: `offset + factor * signal` is a number itself, or 1 in a state and else 0."""

    name: str
    signal: int
    factor: float = 1.0
    offset: float = 0.0
    change: float = 1.0  # of a number: the round step for which its ratio is given
    states: tuple[str, ...] = ()  # the state, and the one that it is compared with

    @property
    def comparison(self) -> str:
        if self.states:
            return tr("{state} against {reference}").format(state=self.states[0], reference=self.states[1])
        return tr("for each {change} more").format(change=localized(self.change, "g"))


def _state_terms(code: StateCode, start: int) -> list[Term]:
    """Yes is compared with no, and other states with the commonest."""
    if len(code.states) == 2:
        second = guess_event(code.states, code.counts) == code.states[1]
        return [Term(code.name, start, 0.5 if second else -0.5, 0.5, states=code.states[:: -1 if second else 1])]
    reference = code.states[code.commonest]
    others = [(place, state) for place, state in enumerate(code.states) if state != reference]
    return [Term(code.name, start + place, 0.5, 0.5, states=(state, reference)) for place, state in others]


def _number_term(code: NumberCode, signal: int, values: np.ndarray) -> Term:
    if len(distinct := np.unique(values)) == 2:
        return Term(code.name, signal, change=float(np.ptp(distinct)))
    change = 10.0 ** np.floor(np.log10(1.5 * values.std() or 1))
    return Term(code.name, signal, change=float(change if np.any(values % 1) else max(change, 1)))


def terms_of(codes: Codes, signals: np.ndarray) -> list[Term]:
    """From signals, one to a line, in which numbers are as they were given."""
    terms = []
    for code, span in codes.with_spans():
        if isinstance(code, NumberCode):
            terms.append(_number_term(code, span.start, signals[span.start]))
        else:
            terms += _state_terms(code, span.start)
        if code.gap_signal:
            terms.append(Term(code.name, span.stop - 1, states=(tr("not known"), tr("known"))))
    return terms
