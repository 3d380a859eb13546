"""Working through a formula for one case: the value of every line, for views that show more than the answer."""

import math
from collections.abc import Mapping

import numpy as np

from neuropro.formula.evaluation import Scope, evaluate
from neuropro.formula.model import Answer, Formula, Input, NumberAnswer
from neuropro.formula.nodes import Expression
from neuropro.formula.saturation import for_computing

Case = Mapping[str, float | str | None]  # by input field; None is a gap


def typical_value(field: Input) -> float | str:
    """What a gap is filled with; or else the first state, or the middle of the range."""
    if field.fill is not None:
        return field.fill
    return field.states[0] if field.states else field.low / 2 + field.high / 2


def example(formula: Formula) -> dict[str, float | str]:
    """A case to start from, with each field that a user gives."""
    return {field.name: typical_value(field) for field in formula.asked}


class Working:
    """A case may give a computed input itself, or the fields that it is computed from. Gaps take typical values."""

    def __init__(self, formula: Formula, case: Case) -> None:
        fields = (*formula.sources, *formula.inputs)
        given = {field.name: case.get(field.name) for field in fields}
        for field in formula.computed:
            if given[field.name] is None and field.computed is not None:
                value = evaluate(field.computed, given).item()
                given[field.name] = None if value != value else value
        self.case: dict[str, float | str] = {
            field.name: typical_value(field) if (value := given[field.name]) is None else value for field in fields
        }
        self.lines: dict[str, float] = {}
        self._scope = Scope(self.case, lines=self.lines, gaps={name: value is None for name, value in given.items()})
        for line in for_computing(formula).lines:
            self.lines[line.key] = self.value(line.expression)

    def value(self, expression: Expression) -> float:
        return float(self._scope.value(expression))

    def answer(self, answer: Answer) -> float | str:
        """NaN if it is undefined."""
        if isinstance(answer, NumberAnswer):
            return self.value(answer.expression)
        votes = [self.value(vote) for vote in answer.votes]
        return math.nan if np.isnan(votes).any() else answer.states[int(np.argmax(votes))]
