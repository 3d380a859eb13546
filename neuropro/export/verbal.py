"""The verbal description: lines that a person can work through by hand to get the network's answers."""

import re
from collections.abc import Sequence

import numpy as np

from neuropro import formula as f
from neuropro.export.statements import Definition, Sentence, Statement, description, line_names, sentence
from neuropro.formula.printing import ATOM, COMPARISON, Printed, Printer, digits
from neuropro.formula.texts import one_line
from neuropro.language import localized, tr

Sections = list[tuple[str, list[str]]]  # each section's title and lines


def number(value: float) -> str:
    """Every digit that the value has, with the language's decimal mark."""
    return localized(digits(value).removesuffix(".0"))


def scientific(value: float) -> tuple[str, int]:
    """A mantissa and a power of ten, for typesetting. The power is 0 unless it saves a row of zeros."""
    text = digits(value).removesuffix(".0")
    if "e" not in text and not text.endswith("00000"):
        return localized(text), 0
    mantissa, _, power = np.format_float_scientific(value, trim="-").partition("e")
    return localized(mantissa), int(power)


def span(low: float, high: float) -> str:
    return " … ".join(number(float(f"{end:.6g}")) for end in (low, high))


def split_name(text: str) -> tuple[str, str, str]:
    """A name's stem, subscript and primes, for typesetting: Syndrome1_2' has the subscript 1,2."""
    stem = one_line(text).rstrip("'")
    primes = one_line(text)[len(stem) :]
    if of_state := re.fullmatch(r"([zP])\((.+)\)", stem):  # a state's score or probability, in the short form
        return of_state[1], of_state[2], primes
    numbered = re.fullmatch(r"([^\W\d_]+)([0-9]+(?:_[0-9]+)?)", stem)
    return (numbered[1], numbered[2].replace("_", ","), primes) if numbered else (stem, "", primes)


class Speaker(Printer):
    """Prints one formula for people, in plain text. Typeset notations build on it."""

    equals = " = "

    def __init__(self, formula: f.Formula) -> None:
        self.formula, self.names = formula, line_names(formula)

    def name(self, text: str) -> str:
        """In brackets, unless it is a single word."""
        text = one_line(text)
        return text if re.fullmatch(r"[^\W\d]\w*'*", text) else "[" + text.replace("]", "]]") + "]"

    def state(self, text: str) -> str:
        return super().state(one_line(text))

    def words(self, template: str, parts: dict[str, str]) -> str:
        """Words around printed parts."""
        return template.format(**parts)

    def number(self, value: float) -> str:
        return number(value)

    def ref(self, key: str) -> str:
        return self.name(self.names[key])

    def is_state(self, field: str, state: str) -> Printed:
        text = tr("1 if {field} is {state}, otherwise -1")
        return self.statement(sentence(text, field=f.Value(field), state=f.Text(state))), COMPARISON

    def was_gap(self, field: str) -> Printed:
        return self.statement(sentence(tr("1 if {field} was missing, otherwise 0"), field=f.Value(field))), COMPARISON

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        return (f"|{self.say(arguments[0])}|", ATOM) if name == "abs" else super().call(name, arguments)

    def apply(self, function: f.Function, argument: f.Expression) -> Printed:
        return self.name(function.name) + self.bracketed(self.say(argument)), ATOM

    def lookup(self, lookup: f.Lookup) -> Printed:
        pairs = zip(lookup.xs, lookup.ys, strict=True)
        nodes = [sentence("{x} → {y}", x=f.number(x), y=f.number(y)) for x, y in pairs]
        return self.function_name("interpolate") + self.bracketed(self._listed((lookup.argument, *nodes))), ATOM

    def statement(self, statement: Statement) -> str:
        if isinstance(statement, Definition):
            return self.say(statement.left) + self.equals + self.say(statement.right)
        parts = statement.parts.items()
        printed = {name: self._listed(part if isinstance(part, tuple) else (part,)) for name, part in parts}
        return self.words(statement.template, printed)

    def _listed(self, items: Sequence[f.Expression | Sentence]) -> str:
        return self.separator.join(
            self.statement(item) if isinstance(item, Sentence) else self.say(item) for item in items
        )

    def line(self, line: f.Line) -> str:
        return self.statement(Definition(f.Ref(line.key), line.expression))

    def sections(self) -> Sections:
        return [(title, list(map(self.statement, statements))) for title, statements in description(self.formula)]


def verbalize(formula: f.Formula, rules: Sequence[str] = ()) -> str:
    """Rules in words, if there are any, come last."""
    sections = Speaker(formula).sections()
    if rules:
        sections.append((tr("Rules in words"), list(map(one_line, rules))))
    return "\n\n".join("\n    ".join([f"{title}:", *lines]) for title, lines in sections) + "\n"
