"""A neuron's function: as the kernel takes it, and as a formula."""

from dataclasses import dataclass

from neuropro.engine.kernels.layout import LINEAR, LOGISTIC, SOFTSIGN, THRESHOLD
from neuropro.formula import Argument, Call, Expression, Quotient, Sum, linear, number

_SHAPES = {  # name: the kernel's kind, the factor on its slope, the lowest signal
    "softsign": (SOFTSIGN, 1, -1),
    "linear": (LINEAR, 1, -1),
    "logistic": (LOGISTIC, 1, 0),
    "bipolar": (LOGISTIC, 1, -1),
    "tanh": (LOGISTIC, 2, -1),
    "step": (THRESHOLD, 1, 0),
    "sign": (THRESHOLD, 1, -1),
}


@dataclass(frozen=True)
class Activation:
    name: str = "linear"
    c: float = 1.0  # the c of A / (c + |A|); for the others, the slope

    def __post_init__(self) -> None:
        if self.name not in _SHAPES or not self.c > 0:
            raise ValueError(f"no such neuron function: {self}")

    @property
    def unit(self) -> float:
        """The kernel gets weights divided by this. In those units c is 1, and no layer is steeper than another."""
        return self.c if self.name == "softsign" else 1.0

    @property
    def shape(self) -> tuple[int, float, float]:
        kind, factor, low = _SHAPES[self.name]
        return kind, factor * self.c / self.unit, low

    @property
    def body(self) -> Expression:
        kind, slope, low = self.shape
        level = Argument()
        if kind == SOFTSIGN:
            return Quotient(level, Sum(((1, number(self.c)), (1, Call("abs", (level,))))))
        if kind == LINEAR:
            return linear(level, slope)
        if kind == THRESHOLD:
            return linear(Call("step", (level,)), 1 - low, low)
        if self.name == "tanh":
            return Call("tanh", (linear(level, self.c),))
        exponent = Call("exp", (Call("min", (linear(level, -slope), number(700))),))  # past 709 it overflows
        return linear(Quotient(number(1 - low), Sum(((1, number(1)), (1, exponent)))), 1, low)
