"""The verbal description: lines that a person can work through by hand to get the network's answers."""

import re
from collections.abc import Iterator, Sequence

from neuropro import formula as f
from neuropro.export.printing import SUM, Printer, digits, expressions, one_line
from neuropro.language import localized, tr

Sections = list[tuple[str, list[str]]]  # each section's title and lines


def number(value: float) -> str:
    """Every digit that the value has, with the language's decimal mark."""
    return localized(digits(value).removesuffix(".0"))


class Speaker(Printer):
    """Prints one formula for people. Every line gets a name of its own."""

    state_hold = SUM

    def __init__(self, formula: f.Formula) -> None:
        super().__init__(formula)
        taken = {"A", *(one_line(item.name) for item in (*formula.inputs, *formula.answers, *formula.functions))}
        self.names = {}
        for line in formula.lines:
            name = one_line(line.name)
            while name in taken:
                name += "'"
            taken.add(name)
            self.names[line.key] = self.name(name)

    def name(self, text: str) -> str:
        """In brackets, unless it is a single word."""
        text = one_line(text)
        return text if re.fullmatch(r"[^\W\d]\w*'*", text) else "[" + text.replace("]", "]]") + "]"

    def state(self, text: str) -> str:
        return '"' + one_line(text).replace('"', '""') + '"'

    def sentence(self, template: str, **parts: str) -> str:
        """Words around printed expressions."""
        return template.format(**parts)

    def number(self, value: float) -> str:
        return number(value)

    def ref(self, key: str) -> str:
        return self.names[key]

    def value(self, field: str) -> str:
        return self.name(field)

    def is_state(self, field: str, state: str) -> str:
        return self.sentence(
            tr("1 if {field} is {state}, otherwise -1"), field=self.name(field), state=self.state(state)
        )

    def call(self, name: str, arguments: list[str]) -> str:
        return f"|{arguments[0]}|" if name == "abs" else f"{name}({'; '.join(arguments)})"

    def apply(self, function: f.Function, argument: str) -> str:
        return f"{self.name(function.name)}({argument})"

    def lookup(self, lookup: f.Lookup) -> str:
        pairs = zip(lookup.xs, lookup.ys, strict=True)
        nodes = [self.sentence("{x} → {y}", x=self.number(x), y=self.number(y)) for x, y in pairs]
        return self.call("interpolate", [self.say(lookup.argument), *nodes])

    def line(self, line: f.Line) -> str:
        return f"{self.names[line.key]} = {self.say(line.expression)}"

    def _field(self, one: f.Input | f.NumberAnswer | f.ClassAnswer) -> str:
        if isinstance(one, f.ClassAnswer) or (isinstance(one, f.Input) and one.states):
            about = "; ".join(map(self.state, one.states))
        else:
            about = self.sentence(tr("from {low} to {high}"), low=self.number(one.low), high=self.number(one.high))
        return self.sentence("{name}: {about}", name=self.name(one.name), about=about)

    def _preprocessing(self) -> Iterator[str]:
        for one in self.formula.inputs:
            if isinstance(one.fill, str):
                text = tr("If {field} is missing or has another state, take {value}.")
                yield self.sentence(text, field=self.name(one.name), value=self.state(one.fill))
            elif one.fill is not None:
                text = tr("If {field} is missing, take {value}.")
                yield self.sentence(text, field=self.name(one.name), value=self.number(one.fill))
        if any(one.fill is None for one in self.formula.inputs):
            yield self.sentence(tr("If any input is missing or has another state, there is no answer."))
        else:
            yield self.sentence(tr("If every input is missing, there is no answer."))
        yield from map(self.line, self.formula.preprocessing)

    def _functions(self) -> Iterator[str]:
        parts = list(expressions(self.formula))
        yield from (f"{self.apply(function, 'A')} = {self.say(function.body)}" for function in self.formula.functions)
        if any(isinstance(part, f.Call) and part.name == "step" for part in parts):
            yield self.sentence(tr("step(A) is 1 if A is above 0, otherwise 0."))
        if any(isinstance(part, f.Lookup) for part in parts):
            yield self.sentence(
                tr("interpolate(A; x → y; …) follows straight lines between the nodes, and is level beyond them.")
            )

    def _postprocessing(self) -> Iterator[str]:
        for answer in self.formula.answers:
            if isinstance(answer, f.NumberAnswer):
                yield f"{self.name(answer.name)} = {self.say(answer.expression)}"
                continue
            votes = [
                f"{self.state(state)}: {self.say(vote)}"
                for state, vote in zip(answer.states, answer.votes, strict=True)
            ]
            text = tr("{field} = the state with the largest of: {votes}")
            yield self.sentence(text, field=self.name(answer.name), votes="; ".join(votes))
            if answer.gain is not None:
                text = tr(
                    "A state's probability is exp({gain} * its value), divided by the sum of these over all states."
                )
                yield self.sentence(text, gain=self.number(answer.gain))

    def sections(self) -> Sections:
        formula = self.formula
        sections = [
            (tr("Input fields (symptoms)"), list(map(self._field, formula.inputs))),
            (tr("Output fields (final syndromes)"), list(map(self._field, formula.answers))),
            (tr("Preprocessing of the input fields"), list(self._preprocessing())),
            (tr("Functions of the layers"), list(self._functions())),
            *((level.title, list(map(self.line, level.lines))) for level in formula.levels),
            (tr("Final syndromes"), list(map(self.line, formula.final))),
            (tr("Postprocessing of the final syndromes"), list(self._postprocessing())),
        ]
        return [(title, lines) for title, lines in sections if lines]


def verbalize(formula: f.Formula, rules: Sequence[str] = ()) -> str:
    """Rules in words, if there are any, come last."""
    sections = Speaker(formula).sections() + [(tr("Rules in words"), list(map(one_line, rules)))] * bool(rules)
    return "\n\n".join("\n    ".join([f"{title}:", *lines]) for title, lines in sections) + "\n"
