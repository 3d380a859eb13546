"""From a formula to a program: fields are read, computed and filled, and answers become columns of numbers."""

import math
from collections.abc import Sequence

from neuropro import formula as f
from neuropro.export.program.lines import Lines, Target, of_all
from neuropro.export.program.parts import Check, Column, Output, Program
from neuropro.export.program.reading import Reader, reader_for, replaced
from neuropro.formula.texts import UNSEEN, fold, number_in, state_codes
from neuropro.formula.working import typical_value
from neuropro.language import tr

UNDEFINED = f.number(math.nan)


def lower(formula: f.Formula, target: Target) -> Program:
    return _Lowering(formula, target).program()


class _Lowering:
    def __init__(self, formula: f.Formula, target: Target) -> None:
        self.formula, self.lines = formula, Lines(target)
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
        readers = [reader_for(field, literals if field.name in read else ()) for field in formula.asked]
        for reader in readers:
            self.read(reader)
        for field in formula.computed:
            self.compute(field, literals)
        checks = [self.fill(field) for field in formula.inputs]
        for line in f.for_computing(formula).lines:
            self.refs[line.key] = self.lines.add(line.name, self.numeric(line.expression, self.filled))
        answered = self.answered()
        outputs = [self.output(answer, answered) for answer in formula.answers]
        remote = None
        if formula.remoteness is not None:
            far = f.call("iferror", f.compare(self.numeric(formula.remoteness, self.filled), ">", 1), 0)
            remote = self.lines.add(tr("Far from the training rows"), far)
        return Program(
            formula,
            tuple(readers),
            tuple(self.lines.functions.values()),
            tuple(self.lines.lines),
            tuple(outputs),
            tuple(checks),
            remote,
            self.refs,
            self.given,
            frozenset(self.lines.gappy),
        )

    # Fields

    def read(self, reader: Reader) -> None:
        field = reader.field
        value: f.Expression = f.Value(field.name)
        for old, _ in () if field.states else field.replacements:
            if not math.isnan(number_in(old)):
                value = f.choose(f.compare(f.Value(field.name), "=", number_in(old)), self.new(field, old), value)
        self.states[field.name] = reader.states
        self.given[field.name] = value if isinstance(value, f.Value) else self.lines.add(field.name, value, gappy=True)

    @staticmethod
    def new(field: f.Input, old: str) -> f.Expression:
        value = number_in(replaced(field, old))
        return UNDEFINED if math.isnan(value) else f.number(value)

    def compute(self, field: f.Input, literals: Sequence[str]) -> None:
        assert field.computed is not None
        states = reader_for(field, literals).states
        if states:
            value = self.state_number(field.computed, states, self.given)
        else:
            value = self.numeric(field.computed, self.given)
        self.states[field.name] = states
        self.given[field.name] = self.lines.add(field.name, value, gappy=True)

    def fill(self, field: f.Input) -> Check:
        name, given, typical = field.name, self.given[field.name], typical_value(field)
        if isinstance(typical, str):
            listed = f.compare(given, ">=", 0)
            if len(self.states[name]) > len(field.states):
                listed = listed * f.compare(given, "<", len(field.states))
            known = self.lines.add(tr("{name}: known").format(name=name), f.call("iferror", listed, 0))
            filled, outside = f.choose(known, given, field.states.index(typical)), None
        else:
            known = self.lines.add(tr("{name}: known").format(name=name), 1 - f.call("isblank", given))
            filled = f.call("iferror", given, typical)
        self.known[name], self.filled[name] = known, self.lines.add(name, filled)
        if not field.states:
            beyond = f.compare(self.filled[name], "<", field.low) + f.compare(self.filled[name], ">", field.high)
            outside = self.lines.add(tr("{name}: outside the training range").format(name=name), beyond)
        return Check(field, known, outside)

    def answered(self) -> f.Ref | None:
        """Whether the row has inputs enough; None if every row has."""
        needed = [self.known[field.name] for field in self.formula.inputs if field.fill is None]
        if needed:
            return self.lines.add(tr("Inputs enough"), of_all("min", needed))
        if self.formula.needs_an_input and self.known:
            return self.lines.add(tr("Inputs enough"), of_all("max", list(self.known.values())))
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
        value = self.lines.add(tr("Value"), self.numeric(expression, fields))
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
            return self.lines.add(title, f.choose(answered, value, UNDEFINED) if answered else value, gappy=True)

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
        votes = [self.lines.add(titled(state), self.numeric(vote, self.filled)) for state, vote in pairs]
        best = self.lines.add(titled(tr("the largest vote")), of_all("max", votes))
        places = [f.choose(f.compare(vote, "=", best), place, len(votes)) for place, vote in enumerate(votes)]
        columns = (Column(name, answer.name, result(answer.name, of_all("min", places)), answer.states), *extras)
        if answer.gain is None:
            return Output(answer, columns, tuple(votes))
        odds = [f.call("exp", answer.gain * (vote - best)) for vote in votes]
        total = self.lines.add(titled(tr("the sum of the odds")), f.weighted([1.0] * len(odds), odds))
        chances = [result(titled(state), share / total) for state, share in zip(answer.states, odds, strict=True)]
        confidence = result(tr("{name}: probability").format(name=answer.name), 1 / total)
        return Output(answer, columns, tuple(votes), tuple(chances), confidence)
