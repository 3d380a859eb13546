"""The types of output. Each owns its loss, decoding, scores, answers and plots, so nothing else asks which it is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuropro.engine.data.coding import Coders
from neuropro.engine.data.columns import Column
from neuropro.engine.design import Field
from neuropro.engine.outputs.classes import ClassOutput
from neuropro.engine.outputs.number import NumberOutput
from neuropro.engine.outputs.ordered import OrderedOutput
from neuropro.engine.outputs.output import Output
from neuropro.engine.outputs.survival import SurvivalOutput
from neuropro.engine.outputs.yes_no import YesNoOutput

__all__ = [
    "ClassOutput",
    "NumberOutput",
    "OrderedOutput",
    "Output",
    "Outputs",
    "SurvivalOutput",
    "YesNoOutput",
    "learn_output",
]


def learn_output(field: Field, column: Column) -> Output:
    """The output of the type that the field asks for, from its training rows."""
    if field.time:
        return SurvivalOutput.of(column, field)
    if field.levels:
        return OrderedOutput.of(column, field.levels)
    if field.event is not None and len((output := YesNoOutput.learn(column)).states) == 2:
        return output.configured(field)
    if field.qualitative:
        return ClassOutput.learn(column)
    return NumberOutput.learn(column)


@dataclass(frozen=True)
class Outputs(Coders[Output]):
    """A network's output fields."""

    codes: tuple[Output, ...]

    @classmethod
    def learn(cls, fields: Sequence[Field], columns: Sequence[Column]) -> "Outputs":
        return cls(tuple(map(learn_output, fields, columns)))

    @property
    def classes(self) -> dict[int, ClassOutput]:
        """By place, for work that is defined for classes alone, such as rules in words or a Hamming network."""
        return {place: output for place, output in enumerate(self) if isinstance(output, ClassOutput)}

    @property
    def yes_no(self) -> dict[int, YesNoOutput]:
        """By place, for choosing an event and its cut-off."""
        return {place: output for place, output in enumerate(self) if isinstance(output, YesNoOutput)}

    @property
    def timed(self) -> dict[int, SurvivalOutput]:
        """By place, for choosing the time by which a risk is given."""
        return {place: output for place, output in enumerate(self) if isinstance(output, SurvivalOutput)}

    @property
    def numbers(self) -> dict[int, NumberOutput]:
        """By place, for work that is defined for numbers alone, such as a forecast."""
        return {place: output for place, output in enumerate(self) if isinstance(output, NumberOutput)}

    def expectation(self, signals: np.ndarray, source: "Outputs | None" = None) -> np.ndarray:
        """The mean target signals that a model expects. Its own outputs are `source`, if it codes them otherwise."""
        sources = zip(self, (source or self).with_spans(), strict=True)
        return np.concatenate([output.expectation(signals[span], coded) for output, (coded, span) in sources])
