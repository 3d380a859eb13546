"""The optimizers, each a rule for the direction of the next step. A new one is a module here and a line in RULES.

Its `choose_direction(state)` sets `state.direction`. It returns the first step for the line search to try, and the
share of the present slope that the search may leave: Wolfe's c₂. When `age` is 0 the optimizer restarts.
"""

from collections.abc import Callable
from dataclasses import dataclass

from neuropro.language import phrase

REMEMBERED = 12  # steps, in limited-memory BFGS


@dataclass(frozen=True)
class Rule:
    module: str
    title: str = ""  # without one, it is not offered to users
    memory: Callable[[int], int] = lambda weights: 2  # lines, each as long as the weights
    curved: bool = False  # before each step, its memory is filled with the Gauss-Newton matrix
    sizes: range = range(10**9)  # for any other number of weights...
    stand_in: str = ""  # ...this rule takes its place


RULES = {
    "gradient": Rule("gradient", phrase("Gradient descent")),
    "partan": Rule("partan", phrase("Modified ParTan")),
    "cg": Rule("conjugate", phrase("Conjugate gradients")),
    "bfgs": Rule("bfgs", phrase("BFGS"), lambda weights: weights + 3, sizes=range(101), stand_in="limited bfgs"),
    "lm": Rule("marquardt", phrase("Levenberg–Marquardt"), lambda weights: weights, True, range(1501), "bfgs"),
    "limited bfgs": Rule("limited_bfgs", "", lambda _: 2 * REMEMBERED + 2, False, range(REMEMBERED, 10**9), "bfgs"),
}
