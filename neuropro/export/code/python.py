"""The model as a Python module that needs nothing but the standard library."""

from collections.abc import Mapping
from typing import ClassVar

from neuropro import formula as f
from neuropro.export.code.printing import CodePrinter
from neuropro.export.program import Program, Target, lower
from neuropro.formula.texts import one_line
from neuropro.language import tr

_ANSWERING = '''
def predict(row: dict) -> dict:
    """The answer for each output field."""
    answers = columns(row)
    return {name: answers[name + "_predicted"] for name in OUTPUTS}


def columns(row: dict) -> dict:
    """The answers with their intervals and risks, named as the columns of `neuropro predict`."""
    return _model(_given(row))[0]
'''

_PROBABILITIES = '''
def probabilities(row: dict) -> dict:
    """For each class output, the probability of each state."""
    found = _model(_given(row))[1]
    return {name: None if None in chances.values() else chances for name, chances in found.items()}
'''

_READING = '''
def _fold(text):
    return unicodedata.normalize("NFC", "".join(str(text).split()).casefold())


def _number(value):
    try:
        return float(_fold(value).replace(",", ".").replace("\\u2212", "-") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        return math.nan


def _read(name, value):
    """A number, or the number of a state: -1 for an unknown one. NaN is a gap."""
    text = _fold(value)
    if not text or (not isinstance(value, str) and text in ("none", "nan", "<na>", "nat")):
        return math.nan
    text = text.removesuffix(".0") if isinstance(value, float) else text
    if text in SPELLINGS.get(name, ()):
        return SPELLINGS[name][text]
    if name in STATES:
        return CODES.get(name, {}).get(_number(value), -1.0)
    if not math.isfinite(_number(value)):
        raise ValueError(NOT_A_NUMBER.format(name=name, text=value))
    return _number(value)


def _given(row):
    folded = {_fold(name): value for name, value in row.items()}
    return [_read(name, row[name] if name in row else folded.get(_fold(name))) for name in FILLS]


def _result(value, states=None):
    if not math.isfinite(value):
        return None
    return states[int(value)] if states else value


def _strict(operation):
    """The operation, giving NaN wherever it or an argument is undefined."""

    def guarded(*arguments):
        try:
            return float(operation(*arguments)) if all(map(math.isfinite, arguments)) else math.nan
        except (ArithmeticError, ValueError):
            return math.nan

    return guarded
'''

_IF = """
def IF(condition, then, otherwise):
    if not math.isfinite(condition):
        return math.nan
    return then if condition else otherwise
"""

_ISBLANK = """
def ISBLANK(value):
    return float(not math.isfinite(value))
"""

_IFERROR = """
def IFERROR(value, fallback):
    return value if math.isfinite(value) else fallback
"""

_INTERPOLATE = """
def interpolate(x, xs, ys):
    if not math.isfinite(x):
        return math.nan
    x = min(max(x, xs[0]), xs[-1])
    right = min(bisect.bisect_right(xs, x), len(xs) - 1)
    return ys[right - 1] + (ys[right] - ys[right - 1]) * (x - xs[right - 1]) / (xs[right] - xs[right - 1])
"""


class _Python(CodePrinter):
    language, nan, pow = "python", "math.nan", "math.pow"
    helpers: ClassVar = {"if": _IF, "isblank": _ISBLANK, "iferror": _IFERROR, "interpolate": _INTERPOLATE}

    def strict(self, name: str, parameters: str, body: str) -> str:
        return f"{name} = _strict(lambda {', '.join(parameters)}: {body})"

    def statement(self, expression: f.Expression) -> str:
        text = self.say(expression)
        return f"({text})" if "\n" in text else text

    def numbers(self, items: Mapping[str, float] | Mapping[float, float]) -> str:
        return "{" + ", ".join(f"{key!r}: {self.number(value)}" for key, value in items.items()) + "}"


def _mapping(name: str, items: Mapping[str, str], remark: str) -> str:
    lines = "".join(f"\n    {key!r}: {value}," for key, value in items.items())
    return f"{name} = {{  # {remark}{lines}\n}}"


def _head(program: Program, printer: _Python) -> str:
    formula, readers = program.formula, {reader.field.name: reader for reader in program.readers}
    fills = {field.name: field.fill for field in formula.inputs}
    fills = {name: float(fill) if isinstance(fill := fills.get(name), float) else fill for name in readers}
    states = {name: repr(reader.field.states) for name, reader in readers.items() if reader.states}
    spellings = {name: printer.numbers(reader.folded) for name, reader in readers.items() if reader.spellings}
    codes = {name: printer.numbers(reader.codes) for name, reader in readers.items() if reader.codes}
    lines = [
        "# " + tr("A model made with NeuroPro."),
        "# " + tr("predict(row) takes a dict of input fields and returns a dict of output fields, in their own units."),
        "# " + tr("None, NaN, an absent key and an unknown state are gaps. A row that can have no answer gets None."),
        "#",
        f"#     predict({f.example(formula)!r})",
        "",
        *(["import bisect"] if printer.tables else []),
        "import math",
        "import unicodedata",
        "",
        _mapping(
            "FILLS",
            {name: repr(fill) for name, fill in fills.items()},
            tr("the inputs, and what takes the place of a gap"),
        ),
        _mapping("STATES", states, tr("the states of qualitative inputs")),
        _mapping("SPELLINGS", spellings, tr("the number that each known text stands for")),
        _mapping("CODES", codes, tr("states that may be given as numbers")),
        f"OUTPUTS = {[answer.name for answer in formula.answers]!r}",
        "NOT_A_NUMBER = " + repr(tr("Field “{name}”: “{text}” is not a number.")),
    ]
    return "\n".join(lines)


def _model(program: Program, printer: _Python) -> str:
    chances = [chance for output in program.outputs for chance in output.chances]
    lines = ["def _model(given):"]
    for line in program.lines_for([*(column.value for column in program.columns), *chances]):
        lines.append(f"    {line.key} = {printer.statement(line.expression)}  # {one_line(line.name)}")
    lines.append("    return {")
    for column in program.columns:
        states = f", {column.states!r}" if column.states else ""
        lines.append(f"        {column.name!r}: _result({column.value.key}{states}),")
    lines.append("    }, {")
    for output in program.outputs:
        if output.chances:
            pairs = zip(output.columns[0].states, output.chances, strict=True)
            listed = ", ".join(f"{state!r}: _result({chance.key})" for state, chance in pairs)
            lines.append(f"        {output.answer.name!r}: {{{listed}}},")
    return "\n".join([*lines, "    }"])


def source(formula: f.Formula) -> str:
    program = lower(formula, Target("python"))
    printer = _Python(program)
    model = _model(program, printer)
    functions = [
        f"def {identifier}(A):  # {one_line(name)}\n    return ({body})"
        for identifier, name, body in printer.function_bodies()
    ]
    parts = [_head(program, printer), _ANSWERING]
    if any(output.chances for output in program.outputs):
        parts.append(_PROBABILITIES)
    parts += [model, *functions, *(f"{name} = [\n    {items}\n]" for name, items in printer.table_rows())]
    parts += [_READING, *printer.needed.values()]
    return "\n\n\n".join(part.strip() for part in parts) + "\n"
