"""A formula lowered to a program: plain arithmetic on numbers, for the exports that a computer runs.

Gaps, replaced values, computed fields, texts, winners and probabilities are all worked out here, once. A printer is
left to read each field as a number, to print the lines, and to name the results.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from neuropro import formula as f
from neuropro.formula.texts import fold, is_same, number_in, state_codes
from neuropro.formula.working import typical_value
from neuropro.language import tr

UNSEEN = -1.0  # the number of a state that a field does not list; a gap is NaN
UNDEFINED = f.number(math.nan)

MOST_NODES = 150  # of one line; a cell of Excel holds 8,192 characters
MOST_NODES_INSIDE = 24  # of one operand, before it gets a line of its own


@dataclass(frozen=True)
class Target:
    """What a language can take."""

    language: str  # as in the table of functions
    has_functions: bool = True  # or else each is written out, and what it reads twice must be a line
    most_depth: int = 12


@dataclass(frozen=True)
class Reader:
    """How a field's cell becomes a number: as one of the `spellings`, or else as the number that it spells.

    A qualitative field looks that number up in `codes`, and anything else is UNSEEN. For a quantitative field,
    anything else is an error.
    """

    field: f.Input
    states: tuple[str, ...]  # the field's own, and then those that only a computed field tells apart
    spellings: dict[str, float]  # they match whatever their spaces and letter case
    codes: dict[float, float]

    @property
    def folded(self) -> dict[str, float]:
        return {fold(text): value for text, value in self.spellings.items()}


@dataclass(frozen=True)
class Column:
    """A column that `neuropro predict` writes. Where it has states, its value is a state's number."""

    name: str
    title: str
    value: f.Ref
    states: tuple[str, ...] = ()
    percent: bool = False


@dataclass(frozen=True)
class Output:
    answer: f.Answer
    columns: tuple[Column, ...]  # the answer, and then its extras
    votes: tuple[f.Ref, ...] = ()
    chances: tuple[f.Ref, ...] = ()  # of each state, if the answer has probabilities
    confidence: f.Ref | None = None  # the winner's probability

    @property
    def value(self) -> f.Ref:
        return self.columns[0].value

    @property
    def shown(self) -> tuple[Column, ...]:
        """What a calculator shows: the columns, and the winner's probability unless they have one of their own."""
        if self.confidence is None or any(column.percent for column in self.columns):
            return self.columns
        title = tr("{name}: probability").format(name=self.answer.name)
        return (*self.columns, Column("", title, self.confidence, percent=True))


@dataclass(frozen=True)
class Check:
    """What a calculator tells about one input of the model."""

    field: f.Input
    known: f.Ref  # 0 for a gap or an unseen state
    outside: f.Ref | None  # 1 beyond the training range


@dataclass(frozen=True)
class Program:
    """In its lines, `Value` is a field as its reader gives it, and there is no `IsState`, `WasGap` or `Text`."""

    formula: f.Formula
    readers: tuple[Reader, ...]
    functions: tuple[f.Function, ...]
    lines: tuple[f.Line, ...]
    outputs: tuple[Output, ...]
    checks: tuple[Check, ...]
    remote: f.Ref | None  # 1 far from the training rows
    refs: dict[str, f.Ref]  # each of the formula's own lines, by its key there
    given: dict[str, f.Expression]  # each field after its replacements, and before it is filled
    gappy: frozenset[str]  # the lines for which undefined is an everyday value: fields before filling, and results

    @property
    def columns(self) -> list[Column]:
        return [column for output in self.outputs for column in output.columns]

    def work_through(self, given: Mapping[str, np.ndarray]) -> f.Scope:
        """Every line's value, for fields as their readers give them."""
        lines: dict[str, np.ndarray] = {}
        scope = f.Scope(given, lines=lines)
        for line in self.lines:
            lines[line.key] = scope.value(line.expression)
        return scope

    def lines_for(self, results: Iterable[f.Ref | None]) -> list[f.Line]:
        """Only the lines that these results need, in order."""
        needed = {result.key for result in results if result}
        for line in reversed(self.lines):
            if line.key in needed:
                needed.update(part.key for part in f.walk(line.expression) if isinstance(part, f.Ref))
        return [line for line in self.lines if line.key in needed]


def lower(formula: f.Formula, target: Target) -> Program:
    return _Lowering(formula, target).program()


def _replaced(field: f.Input, text: str) -> str:
    """A cell after each of the field's replacements in turn."""
    for old, new in field.replacements:
        if is_same(text, old):
            text = new
    return text


def _distinct(texts: Iterable[str]) -> list[str]:
    """The first spelling of each, and no blank."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(fold(text), text)
    return [text for key, text in first.items() if key]


def _reader(field: f.Input, literals: Iterable[str]) -> Reader:
    olds = [old for old, _ in field.replacements]
    if not field.states:
        words = [old for old in olds if math.isnan(number_in(old))]
        return Reader(field, (), {word: number_in(_replaced(field, word)) for word in _distinct(words)}, {})
    known = set(map(fold, field.states))
    states = (*field.states, *_distinct(text for text in literals if fold(text) not in known))
    by_text, by_number = {fold(state): place for place, state in enumerate(states)}, state_codes(states)

    def read(text: str) -> float:
        text = _replaced(field, text)
        return float(by_text.get(fold(text), by_number.get(number_in(text), UNSEEN))) if text.strip() else math.nan

    numerals = [states[place] for place in by_number.values()] + [old for old in olds if not math.isnan(number_in(old))]
    spellings = {text: read(text) for text in _distinct((*states, *olds))}
    return Reader(field, states, spellings, {number_in(text): read(text) for text in numerals})


def _depth(expression: f.Expression) -> int:
    return 1 + max(map(_depth, f.children(expression)), default=-1)


class _Lowering:
    def __init__(self, formula: f.Formula, target: Target) -> None:
        self.formula, self.target = formula, target
        self.lines: list[f.Line] = []
        self.made: dict[f.Expression, f.Ref] = {}
        self.gappy: set[str] = set()
        self.functions: dict[str, f.Function] = {}
        self.states: dict[str, tuple[str, ...]] = {}  # what the numbers of each qualitative field stand for
        self.given: dict[str, f.Expression] = {}  # each field, with NaN for a gap
        self.filled: dict[str, f.Expression] = {}
        self.known: dict[str, f.Ref] = {}
        self.refs: dict[str, f.Ref] = {}  # by the formula's own keys

    def program(self) -> Program:
        formula = self.formula
        computing = [part for field in formula.computed if field.computed for part in f.walk(field.computed)]
        literals = [part.text for part in computing if isinstance(part, f.Text) and part.text.strip()]
        read = {part.field for part in computing if isinstance(part, f.Value)}
        readers = [_reader(field, literals if field.name in read else ()) for field in formula.asked]
        for reader in readers:
            self.read(reader)
        for field in formula.computed:
            self.compute(field, literals)
        checks = [self.fill(field) for field in formula.inputs]
        for line in formula.lines:
            self.refs[line.key] = self.line(line.name, self.numeric(line.expression, self.filled))
        answered = self.answered()
        outputs = [self.output(answer, answered) for answer in formula.answers]
        remote = None
        if formula.remoteness is not None:
            far = f.call("iferror", f.compare(self.numeric(formula.remoteness, self.filled), ">", 1), 0)
            remote = self.line(tr("Far from the training rows"), far)
        return Program(
            formula,
            tuple(readers),
            tuple(self.functions.values()),
            tuple(self.lines),
            tuple(outputs),
            tuple(checks),
            remote,
            self.refs,
            self.given,
            frozenset(self.gappy),
        )

    # Fields

    def read(self, reader: Reader) -> None:
        field = reader.field
        value: f.Expression = f.Value(field.name)
        for old, _ in () if field.states else field.replacements:
            if not math.isnan(number_in(old)):
                value = f.choose(f.compare(f.Value(field.name), "=", number_in(old)), self.new(field, old), value)
        self.states[field.name] = reader.states
        self.given[field.name] = value if isinstance(value, f.Value) else self.line(field.name, value, gappy=True)

    @staticmethod
    def new(field: f.Input, old: str) -> f.Expression:
        value = number_in(_replaced(field, old))
        return UNDEFINED if math.isnan(value) else f.number(value)

    def compute(self, field: f.Input, literals: Sequence[str]) -> None:
        assert field.computed is not None
        states = _reader(field, literals).states
        if states:
            value = self.state_number(field.computed, states, self.given)
        else:
            value = self.numeric(field.computed, self.given)
        self.states[field.name] = states
        self.given[field.name] = self.line(field.name, value, gappy=True)

    def fill(self, field: f.Input) -> Check:
        name, given, typical = field.name, self.given[field.name], typical_value(field)
        if isinstance(typical, str):
            listed = f.compare(given, ">=", 0)
            if len(self.states[name]) > len(field.states):
                listed = listed * f.compare(given, "<", len(field.states))
            known = self.line(tr("{name}: known").format(name=name), f.call("iferror", listed, 0))
            filled, outside = f.choose(known, given, field.states.index(typical)), None
        else:
            known = self.line(tr("{name}: known").format(name=name), 1 - f.call("isblank", given))
            filled = f.call("iferror", given, typical)
        self.known[name], self.filled[name] = known, self.line(name, filled)
        if not field.states:
            beyond = f.compare(self.filled[name], "<", field.low) + f.compare(self.filled[name], ">", field.high)
            outside = self.line(tr("{name}: outside the training range").format(name=name), beyond)
        return Check(field, known, outside)

    def answered(self) -> f.Ref | None:
        """Whether the row has inputs enough; None if every row has."""
        needed = [self.known[field.name] for field in self.formula.inputs if field.fill is None]
        if needed:
            return self.line(tr("Inputs enough"), _of_all("min", needed))
        if self.formula.needs_an_input and self.known:
            return self.line(tr("Inputs enough"), _of_all("max", list(self.known.values())))
        return None

    # Texts

    def is_text(self, expression: f.Expression) -> bool:
        return f.gives_text(expression, [name for name in f.fields_in(expression) if self.states[name]])

    def numeric(self, expression: f.Expression, fields: dict[str, f.Expression]) -> f.Expression:
        """The expression over the program's own lines, with no text in it."""
        match expression:
            case f.Ref(key):
                return self.refs[key]
            case f.Value(name) if self.states[name]:  # a code such as 1, 2 or 3, used as a number
                return self.recoded(fields[name], [number_in(state) for state in self.states[name]], math.nan)
            case f.Value(name):
                return fields[name]
            case f.IsState(name, state):
                return f.choose(f.compare(fields[name], "=", self.states[name].index(state)), 1, -1)
            case f.WasGap(name):
                return 1 - self.known[name]
            case f.Text(text):
                return UNDEFINED if math.isnan(number_in(text)) else f.number(number_in(text))
            case f.Call("isblank", (f.Value(name),)):
                return f.call("isblank", fields[name])
            case f.Call("isblank", (inner,)) if self.is_text(inner):
                return f.call("isblank", self.state_number(inner, (), fields))
            case f.Compare("=" | "<>" as relation, left, right) if self.is_text(left) and self.is_text(right):
                parts = [part for side in (left, right) for part in f.walk(side)]
                states = [state for part in parts if isinstance(part, f.Value) for state in self.states[part.field]]
                states += [part.text for part in parts if isinstance(part, f.Text)]
                return f.Compare(relation, *(self.state_number(side, states, fields) for side in (left, right)))
        return f.with_children(expression, [self.numeric(part, fields) for part in f.children(expression)])

    def state_number(
        self, expression: f.Expression, states: Sequence[str], fields: dict[str, f.Expression]
    ) -> f.Expression:
        """The place of an expression's value among some states."""
        keys = list(map(fold, states))

        def place(text: str) -> float:
            return float(keys.index(fold(text))) if fold(text) in keys else UNSEEN

        match expression:
            case f.Text(text):
                return f.number(place(text)) if text.strip() else UNDEFINED
            case f.Value(name) if self.states[name]:
                places = list(map(place, self.states[name]))
                return fields[name] if places == list(range(len(places))) else self.recoded(fields[name], places)
            case f.If(condition, then, otherwise) if self.is_text(expression):
                branches = (self.state_number(branch, states, fields) for branch in (then, otherwise))
                return f.If(self.numeric(condition, fields), *branches)
        value = self.line(tr("Value"), self.numeric(expression, fields))
        matches = [(index - UNSEEN, f.compare(value, "=", code)) for code, index in state_codes(states).items()]
        return f.Sum(tuple(matches), UNSEEN)

    @staticmethod
    def recoded(state: f.Expression, values: Sequence[float], unseen: float = UNSEEN) -> f.Expression:
        """The value that stands at a state's number."""
        table = [unseen, *values]
        places = tuple(float(place) for place in range(-1, len(values)))
        value = f.Lookup(state, places, tuple(0.0 if math.isnan(item) else item for item in table))
        if not any(map(math.isnan, table)):
            return value
        return f.choose(f.Lookup(state, places, tuple(float(math.isnan(item)) for item in table)), UNDEFINED, value)

    # Answers

    def output(self, answer: f.Answer, answered: f.Ref | None) -> Output:
        def result(title: str, value: f.Expression) -> f.Ref:
            return self.line(title, f.choose(answered, value, UNDEFINED) if answered else value, gappy=True)

        def titled(words: str) -> str:
            return f"{answer.name}: {words}"

        name = f"{answer.name}_predicted"
        extras = []
        for extra in answer.extras:
            value = result(titled(extra.title), self.numeric(extra.expression, self.filled))
            extras.append(Column(f"{answer.name}_{extra.suffix}", titled(extra.title), value, percent=extra.percent))
        if isinstance(answer, f.NumberAnswer):
            value = result(answer.name, self.numeric(answer.expression, self.filled))
            return Output(answer, (Column(name, answer.name, value), *extras))
        pairs = zip(answer.states, answer.votes, strict=True)
        votes = [self.line(titled(state), self.numeric(vote, self.filled)) for state, vote in pairs]
        best = self.line(titled(tr("the largest vote")), _of_all("max", votes))
        places = [f.choose(f.compare(vote, "=", best), place, len(votes)) for place, vote in enumerate(votes)]
        columns = (Column(name, answer.name, result(answer.name, _of_all("min", places)), answer.states), *extras)
        if answer.gain is None:
            return Output(answer, columns, tuple(votes))
        odds = [f.call("exp", answer.gain * (vote - best)) for vote in votes]
        total = self.line(titled(tr("the sum of the odds")), f.weighted([1.0] * len(odds), odds))
        chances = [result(titled(state), share / total) for state, share in zip(answer.states, odds, strict=True)]
        confidence = result(tr("{name}: probability").format(name=answer.name), 1 / total)
        return Output(answer, columns, tuple(votes), tuple(chances), confidence)

    # Lines that the target can take

    def line(self, name: str, expression: f.Expression, *, gappy: bool = False) -> f.Ref:
        fitted = self.fitted(expression, name)
        if not gappy:
            return self.store(name, fitted)
        self.gappy.add((ref := self.append(name, fitted)).key)
        return ref

    def append(self, name: str, expression: f.Expression) -> f.Ref:
        self.lines.append(f.Line(f"v{len(self.lines) + 1}", name, expression))
        return f.Ref(self.lines[-1].key)

    def store(self, name: str, expression: f.Expression) -> f.Ref:
        """Nothing is worked out twice."""
        if isinstance(expression, f.Ref):
            return expression
        if expression not in self.made:
            self.made[expression] = self.append(name, expression)
        return self.made[expression]

    def fitted(self, expression: f.Expression, name: str) -> f.Expression:
        """With the functions that the target lacks written out, and whatever is long, deep or repeated moved away."""

        def moved(part: f.Expression) -> f.Expression:
            stays = not f.children(part) or f.Argument() in f.walk(part)
            return part if stays else self.store(tr("{name}: part").format(name=name), part)

        def small(part: f.Expression) -> f.Expression:
            large = f.size_of(part) > MOST_NODES_INSIDE or _depth(part) >= self.target.most_depth
            return moved(part) if large else part

        def written_out(body: f.Expression, values: dict[f.Expression, f.Expression]) -> f.Expression:
            uses = Counter(part for part in f.walk(body) if not f.children(part))
            shared = {hole: moved(value) if uses[hole] > 1 else value for hole, value in values.items()}
            return self.fitted(f.substitute(body, shared), name)

        def defined(define: Callable[..., f.Expression], *values: f.Expression) -> f.Expression:
            holes: list[f.Expression] = [f.Parameter(str(place)) for place in range(len(values))]
            return written_out(define(*holes), dict(zip(holes, values, strict=True)))

        def fit(node: f.Expression) -> f.Expression:
            match node:
                case f.Call(function, values) if self.must_define(function):
                    define = f.FUNCTIONS[function].definition
                    assert define, f"{function} needs a spelling or a definition for {self.target.language}"
                    if f.FUNCTIONS[function].variadic:
                        return reduce(lambda left, right: defined(define, left, right), values)
                    return defined(define, *values)
                case f.Apply(function, value) if self.target.has_functions:
                    if function.name not in self.functions:
                        self.functions[function.name] = f.Function(function.name, self.fitted(function.body, name))
                    return f.Apply(self.functions[function.name], value)
                case f.Apply(function, value):
                    return written_out(function.body, {f.Argument(): value})
                case f.Lookup() | f.Power() if not self.target.has_functions:
                    return f.with_children(node, list(map(moved, f.children(node))))
            return _gathered(f.with_children(node, list(map(small, f.children(node)))), moved)

        return f.rewrite(expression, fit)

    def must_define(self, function: str) -> bool:
        return function != "isblank" and f.FUNCTIONS[function].spelling(self.target.language) is None


def _of_all(function: str, values: Sequence[f.Expression]) -> f.Expression:
    return f.call(function, *values) if len(values) > 1 else values[0]


def _gathered(node: f.Expression, moved: Callable[[f.Expression], f.Expression]) -> f.Expression:
    """A long sum, minimum or maximum as that of its pieces, each on a line of its own."""
    parts = f.children(node)
    if f.size_of(node) <= MOST_NODES or f.Argument() in f.walk(node):
        return node
    step = max(2, MOST_NODES // 2 // max(map(f.size_of, parts)))
    starts = range(0, len(parts), step)
    match node:
        case f.Sum(terms, constant):
            pieces = [(1.0, moved(f.Sum(terms[start : start + step]))) for start in starts]
            return _gathered(f.Sum(tuple(pieces), constant), moved)
        case f.Call(name):
            return _gathered(f.call(name, *(moved(_of_all(name, parts[k : k + step])) for k in starts)), moved)
    return node
