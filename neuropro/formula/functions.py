"""The table of functions. The parser, the evaluator and every printer read it, so a new function is one row here."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from neuropro.formula.nodes import Expression, call, choose, compare

LARGEST_EXPONENT = 700.0  # exp overflows past 709


@dataclass(frozen=True)
class Builtin:
    """A function that any expression may call.

    A target language takes its own entry in `spelled`; failing that the `standard` name in its own style (`asin` is
    `math.asin`, `ASIN` or `Asin`); and failing that the `definition`. An entry of None asks for the definition.
    """

    name: str
    compute: Callable[..., Any] | None = None  # over arrays; without it, the definition is evaluated
    standard: str | None = None  # its name in C's <math.h>
    spelled: Mapping[str, str | None] = field(default_factory=dict)  # by python, c, javascript, sql, excel or onnx
    definition: Callable[..., Expression] | None = None  # in terms of other functions
    aliases: tuple[str, ...] = ()  # what else people type for it
    arity: int = 1
    variadic: bool = False  # it takes two arguments or more, and may be applied to them two at a time
    strict: bool = True  # an undefined argument makes it undefined

    def spelling(self, language: str) -> str | None:
        """The name to call in a language; None where the definition must be written out."""
        if language in self.spelled or self.standard is None:
            return self.spelled.get(language)
        return _STYLES[language](self.standard)


_STYLES: dict[str, Callable[[str], str]] = {
    "python": "math.{}".format,
    "c": str,
    "javascript": "Math.{}".format,
    "sql": str.upper,
    "excel": str.upper,
    "onnx": str.title,
}


def _holds(condition: Expression, relation: Any) -> Expression:
    """Whether a condition is known to be true ("<>" 0) or known to be false ("=" 0)."""
    return call("iferror", compare(condition, relation, 0), 0)


_ROWS = (
    Builtin("exp", np.exp, "exp"),
    Builtin("ln", np.log, "log", {"sql": "LN", "excel": "LN"}, aliases=("log",)),
    Builtin("log10", np.log10, "log10", {"onnx": None}, lambda x: call("ln", x) / math.log(10), ("lg", "LOG")),
    Builtin("log2", np.log2, definition=lambda x: call("ln", x) / math.log(2)),
    Builtin("sqrt", np.sqrt, "sqrt", aliases=("корень",)),
    Builtin("abs", np.abs, "abs", {"python": "abs", "c": "fabs"}),
    Builtin("sin", np.sin, "sin"),
    Builtin("cos", np.cos, "cos"),
    Builtin("tan", np.tan, "tan", {"onnx": None}, lambda x: call("sin", x) / call("cos", x), ("tg",)),
    Builtin("arctan", np.arctan, "atan", aliases=("atan", "arctg")),
    Builtin(
        "arcsin",
        np.arcsin,
        "asin",
        {"onnx": None},
        lambda x: 2 * call("arctan", x / (1 + call("sqrt", (1 - x) * (1 + x)))),
        ("asin",),
    ),
    Builtin("arccos", np.arccos, "acos", {"onnx": None}, lambda x: math.pi / 2 - call("arcsin", x), ("acos",)),
    Builtin("sinh", np.sinh, "sinh", {"onnx": None}, lambda x: (call("exp", x) - call("exp", -x)) / 2, ("sh",)),
    Builtin("cosh", np.cosh, "cosh", {"onnx": None}, lambda x: (call("exp", x) + call("exp", -x)) / 2, ("ch",)),
    Builtin("tanh", np.tanh, "tanh", aliases=("th",)),
    Builtin("logistic", definition=lambda x: 1 / (1 + call("exp", call("min", -x, LARGEST_EXPONENT)))),
    Builtin(
        "min",
        lambda *values: reduce(np.minimum, values),
        "min",
        {"python": "min", "c": "fmin"},
        aliases=("мин",),
        variadic=True,
    ),
    Builtin(
        "max",
        lambda *values: reduce(np.maximum, values),
        "max",
        {"python": "max", "c": "fmax"},
        aliases=("макс",),
        variadic=True,
    ),
    Builtin("step", definition=lambda x: compare(x, ">", 0)),
    Builtin("sign", definition=lambda x: compare(x, ">", 0) - compare(x, "<", 0), aliases=("знак",)),
    Builtin("floor", np.floor, "floor", {"excel": "INT"}, aliases=("int", "целое")),
    Builtin("ceil", definition=lambda x: -call("floor", -x), aliases=("ceiling",)),
    # Halves go away from zero, as in a spreadsheet.
    Builtin("round", definition=lambda x: call("sign", x) * call("floor", call("abs", x) + 0.5), aliases=("округл",)),
    Builtin("mod", definition=lambda x, y: x - y * call("floor", x / y), aliases=("остат",), arity=2),
    Builtin("not", definition=lambda x: compare(x, "=", 0), aliases=("не",)),
    # As in SQL, one false part decides "and" and one true part decides "or", even if the other is undefined.
    Builtin(
        "and",
        definition=lambda x, y: choose(_holds(x, "=") + _holds(y, "="), 0, compare(x, "<>", 0) * compare(y, "<>", 0)),
        aliases=("и",),
        variadic=True,
        strict=False,
    ),
    Builtin(
        "or",
        definition=lambda x, y: choose(_holds(x, "<>") + _holds(y, "<>"), 1, x + y),
        aliases=("или",),
        variadic=True,
        strict=False,
    ),
    Builtin(
        "iferror",
        lambda x, y: np.where(np.isfinite(x), x, y),
        spelled={"sql": "COALESCE"} | dict.fromkeys(("excel", "python", "c", "javascript"), "IFERROR"),
        definition=lambda x, y: choose(call("isblank", x), y, x),
        aliases=("еслиошибка",),
        arity=2,
        strict=False,
    ),
    # Every printer knows this one: it is how its language tells that a value is undefined.
    Builtin("isblank", lambda x: 1.0 * ~np.isfinite(x), aliases=("епусто",), strict=False),
)

FUNCTIONS = {row.name: row for row in _ROWS}
_BY_NAME = {name: row for row in _ROWS for name in (row.name, *row.aliases)}


def find_function(name: str) -> Builtin | None:
    """By any of its names, in any letter case; but `log` is natural, and the spreadsheet's `LOG` is decimal."""
    return _BY_NAME.get(name) or _BY_NAME.get(name.lower())
