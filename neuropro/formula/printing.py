"""What all written forms of an expression share: signs, brackets and the order of operations."""

import re

from neuropro.formula import nodes as n
from neuropro.formula.scanning import RESERVED

# How tightly a printed expression holds together. A part that holds less tightly than its place needs gets brackets.
OR, AND, COMPARISON, SUM, PRODUCT, POWER, ATOM = range(7)
Printed = tuple[str, int]


def digits(value: float) -> str:
    """Every digit that the value has."""
    return repr(float(value) + 0.0)


class Printer:
    """Prints an expression as a person would type it. Any other notation overrides the methods in which it differs."""

    times, over, separator = " * ", " / ", "; "

    def say(self, expression: n.Expression, least: int = OR) -> str:
        """The expression's text, in brackets if it holds together less tightly than `least`."""
        text, hold = self._printed(expression)
        return text if hold >= least else self.bracketed(text)

    def _printed(self, expression: n.Expression) -> Printed:
        match expression:
            case n.Ref(key):
                return self.ref(key), ATOM
            case n.Value(field):
                return self.value(field), ATOM
            case n.IsState(field, state):
                return self.is_state(field, state)
            case n.WasGap(field):
                return self.was_gap(field)
            case n.Text(text):
                return self.state(text), ATOM
            case n.Parameter(name):
                return self.name(name), ATOM
            case n.Argument():
                return self.name("A"), ATOM
            case n.Sum((), constant):
                return self.number(constant), SUM if constant < 0 else ATOM
            case n.Sum():
                return self.sum(expression)
            case n.Product(left, right):
                return self.product(left, right)
            case n.Quotient(top, bottom):
                return self.quotient(top, bottom)
            case n.Power(base, exponent):
                return self.power(base, exponent)
            case n.Compare(relation, left, right):
                return self.compare(relation, left, right)
            case n.If(condition, then, otherwise):
                return self.choice(condition, then, otherwise)
            case n.Call(name, arguments):
                return self.call(name, arguments)
            case n.Apply(function, argument):
                return self.apply(function, argument)
            case n.Lookup():
                return self.lookup(expression)

    def bracketed(self, text: str) -> str:
        return f"({text})"

    def number(self, value: float) -> str:
        return digits(value).removesuffix(".0")

    def name(self, text: str) -> str:
        """In square brackets, unless it is a single word."""
        plain = re.fullmatch(r"[^\W\d]\w*", text) and text.lower() not in RESERVED
        return text if plain else "[" + text.replace("]", "]]") + "]"

    def infix(self, sign: str) -> str:
        """A relation, "and" or "or"."""
        return f" {sign} "

    def function_name(self, name: str) -> str:
        return name

    def state(self, text: str) -> str:
        return '"' + text.replace('"', '""') + '"'

    def ref(self, key: str) -> str:
        return key

    def value(self, field: str) -> str:
        return self.name(field)

    def is_state(self, field: str, state: str) -> Printed:
        return self._printed(n.choose(n.Compare("=", n.Value(field), n.Text(state)), 1, -1))

    def was_gap(self, field: str) -> Printed:
        return self.call("isblank", (n.Value(field),))

    def sum(self, total: n.Sum) -> Printed:
        signed = [("- " if weight < 0 else "+ ") + self.term(abs(weight), term) for weight, term in total.terms]
        if total.constant:
            signed.append(("- " if total.constant < 0 else "+ ") + self.number(abs(total.constant)))
        return self.total(signed), SUM

    def term(self, weight: float, term: n.Expression) -> str:
        text = self.say(term, PRODUCT)
        return text if weight == 1 else self.number(weight) + self.times + text

    def total(self, terms: list[str]) -> str:
        """Each term begins with its sign and a space."""
        text = " ".join(terms)
        return text[2:] if text[0] == "+" else "-" + text[2:]

    def product(self, left: n.Expression, right: n.Expression) -> Printed:
        return self.say(left, PRODUCT) + self.times + self.say(right, POWER), PRODUCT

    def quotient(self, top: n.Expression, bottom: n.Expression) -> Printed:
        return self.say(top, PRODUCT) + self.over + self.say(bottom, POWER), PRODUCT

    def power(self, base: n.Expression, exponent: n.Expression) -> Printed:
        return f"{self.say(base, ATOM)}^{self.say(exponent, ATOM)}", POWER

    def compare(self, relation: n.Relation, left: n.Expression, right: n.Expression) -> Printed:
        return self.say(left, SUM) + self.infix(relation) + self.say(right, SUM), COMPARISON

    def choice(self, condition: n.Expression, then: n.Expression, otherwise: n.Expression) -> Printed:
        return self.called("if", condition, then, otherwise)

    def call(self, name: str, arguments: tuple[n.Expression, ...]) -> Printed:
        if name in ("and", "or"):
            hold = AND if name == "and" else OR
            return self.infix(name).join(self.say(argument, hold + 1) for argument in arguments), hold
        return self.called(name, *arguments)

    def called(self, name: str, *arguments: n.Expression) -> Printed:
        """A name, and then its arguments in brackets."""
        return self.function_name(name) + self.bracketed(self.separator.join(map(self.say, arguments))), ATOM

    def apply(self, function: n.Function, argument: n.Expression) -> Printed:
        return self._printed(n.substitute(function.body, {n.Argument(): argument}))

    def lookup(self, lookup: n.Lookup) -> Printed:
        return self._printed(as_ramps(lookup))


def as_ramps(lookup: n.Lookup) -> n.Expression:
    """The same broken line as a sum with one term for each piece, for notations that have no tables."""
    xs, ys = lookup.xs, lookup.ys
    slopes = [(ys[k + 1] - ys[k]) / (xs[k + 1] - xs[k]) for k in range(len(xs) - 1)]
    ramps = [n.call("min", n.call("max", lookup.argument - xs[k], 0), xs[k + 1] - xs[k]) for k in range(len(slopes))]
    return n.Sum(tuple(zip(slopes, ramps, strict=True)), ys[0])


def unparse(expression: n.Expression) -> str:
    """The text that `parse` reads back, whatever the language of the interface."""
    return Printer().say(expression)
