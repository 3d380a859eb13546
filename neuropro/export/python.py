"""The network as a Python module that needs nothing but the standard library."""

from neuropro import formula as f
from neuropro.engine.analysis.working import example
from neuropro.engine.data.coding import state_numbers
from neuropro.export.printing import CodePrinter, one_line
from neuropro.language import tr

_READING = '''
def _fold(text):
    return unicodedata.normalize("NFC", "".join(str(text).split()).casefold())


def _number(value):
    try:
        return float(_fold(value).replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        return math.nan


def _read(name, value):
    """A number, or the number of a state; None for a gap or an unknown state."""
    text = _fold(value)
    if not text or (not isinstance(value, str) and text in ("none", "nan", "<na>", "nat")):
        return None
    if name in _STATES:
        found = _STATES[name].get(text.removesuffix(".0") if isinstance(value, float) else text)
        return CODES.get(name, {}).get(_number(value)) if found is None else found
    if not math.isfinite(_number(value)):
        raise ValueError(NOT_A_NUMBER.format(name=name, text=value))
    return _number(value)


def _given(row):
    """The inputs in order, with gaps filled; None if the row can have no answer."""
    folded = {_fold(name): value for name, value in row.items()}
    values = [_read(name, row[name] if name in row else folded.get(_fold(name))) for name in FILLS]
    if all(value is None for value in values):
        return None
    values = [_read(name, FILLS[name]) if value is None else value for name, value in zip(FILLS, values)]
    return None if None in values else values


_STATES = {name: {_fold(state): index for index, state in enumerate(own)} for name, own in STATES.items()}
'''

_INTERPOLATE = """
def interpolate(x, xs, ys):
    x = min(max(x, xs[0]), xs[-1])
    right = min(bisect.bisect_right(xs, x), len(xs) - 1)
    return ys[right - 1] + (ys[right] - ys[right - 1]) * (x - xs[right - 1]) / (xs[right] - xs[right - 1])
"""

_PREDICT = """
def predict(row: dict) -> dict:
    given = _given(row)
    if given is None:
        return dict.fromkeys(OUTPUTS)
    return {name: max(own, key=own.get) if isinstance(own, dict) else own for name, own in _network(given).items()}
"""

_PROBABILITIES = '''
def probabilities(row: dict) -> dict:
    """For each class output, the probability of each state."""
    given, result = _given(row), dict.fromkeys(GAINS)
    for name, gain in GAINS.items() if given else ():
        votes = _network(given)[name]
        odds = {state: math.exp(gain * (vote - max(votes.values()))) for state, vote in votes.items()}
        result[name] = {state: own / sum(odds.values()) for state, own in odds.items()}
    return result
'''


class _Python(CodePrinter):
    def is_state(self, field: str, state: str) -> str:
        return f"(1.0 if {self.value(field)} == {self.states[field][state]} else -1.0)"

    def call(self, name: str, arguments: list[str]) -> str:
        if name == "step":
            return f"float({arguments[0]} > 0)"
        own = {"abs": "abs", "max": "max", "min": "min", "ln": "math.log"}.get(name, f"math.{name}")
        return f"{own}({', '.join(arguments)})"

    def lookup(self, lookup: f.Lookup) -> str:
        table = self.table(lookup)
        return f"interpolate({self.say(lookup.argument)}, XS_{table}, YS_{table})"

    def total(self, terms: list[str]) -> str:
        if len(self.packed(terms)) == 1:
            return super().total(terms)
        # A chain of some hundreds of additions is too deep for Python's compiler; a list is not.
        items = [super(_Python, self).total([term]) + "," for term in terms]
        return "sum([\n        " + "\n        ".join(self.packed(items)) + "\n    ])"

    def answer(self, answer: f.NumberAnswer | f.ClassAnswer) -> str:
        if isinstance(answer, f.NumberAnswer):
            return self.say(answer.expression)
        votes = (f"{state!r}: {self.say(vote)}" for state, vote in zip(answer.states, answer.votes, strict=True))
        return "{" + ", ".join(votes) + "}"


def _mapping(name: str, items: dict[str, object], remark: str) -> str:
    lines = "".join(f"\n    {key!r}: {value!r}," for key, value in items.items())
    return f"{name} = {{  # {remark}{lines}\n}}"


def source(formula: f.Formula) -> str:
    printer = _Python(formula)
    functions = [
        f"def {printer.functions[one.name]}(A):  # {one_line(one.name)}\n    return {printer.say(one.body)}"
        for one in formula.functions
    ]
    network = [
        "def _network(given):",
        *(f"    {line.key} = {printer.say(line.expression)}  # {one_line(line.name)}" for line in formula.lines),
        "    return {",
        *(f"        {answer.name!r}: {printer.answer(answer)}," for answer in formula.answers),
        "    }",
    ]
    tables = [
        f"XS_{index} = [\n    {printer.listed(table.xs)}\n]\nYS_{index} = [\n    {printer.listed(table.ys)}\n]"
        for index, table in enumerate(printer.tables, 1)
    ]
    gains: dict[str, object] = {
        one.name: float(one.gain) for one in formula.answers if isinstance(one, f.ClassAnswer) and one.gain is not None
    }
    qualitative = [one for one in formula.inputs if one.states]
    fills: dict[str, object] = {
        one.name: one.fill if one.fill is None or isinstance(one.fill, str) else float(one.fill)
        for one in formula.inputs
    }
    head = [
        "# " + tr("A neural network made with NeuroPro."),
        "# " + tr("predict(row) takes a dict of input fields and returns a dict of output fields, in their own units."),
        "# " + tr("None, NaN, an absent key and an unknown state are gaps. A row that can have no answer gets None."),
        "#",
        f"#     predict({example(formula)!r})",
        "",
        *(["import bisect"] if tables else []),
        "import math",
        "import unicodedata",
        "",
        _mapping("FILLS", fills, tr("the inputs, and what takes the place of a gap")),
        _mapping("STATES", {one.name: one.states for one in qualitative}, tr("the states of qualitative inputs")),
        _mapping(
            "CODES",
            {one.name: numbers for one in qualitative if (numbers := state_numbers(one.states))},
            tr("states that may be given as numbers"),
        ),
        *([_mapping("GAINS", gains, tr("from votes to probabilities"))] if gains else []),
        f"OUTPUTS = {[one.name for one in formula.answers]!r}",
        "NOT_A_NUMBER = " + repr(tr("Field “{name}”: “{text}” is not a number.")),
    ]
    parts = ["\n".join(head), *tables, *functions, "\n".join(network), _PREDICT]
    parts += [_PROBABILITIES] * bool(gains) + [_INTERPOLATE] * bool(tables) + [_READING]
    return "\n\n\n".join(part.strip() for part in parts) + "\n"
