"""What all written forms of a formula share: signs, brackets, and the way that states are recognised."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from neuropro import formula as f

SUM, PRODUCT, ATOM = range(3)  # how tightly a printed expression holds together


def digits(value: float) -> str:
    """Every digit that the value has."""
    return repr(float(value) + 0.0)


def one_line(text: str) -> str:
    """Without line breaks or control characters, which could end a comment or spoil a document."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def expressions(formula: f.Formula) -> Iterator[f.Expression]:
    """Every part of the formula, wherever it stands."""
    wholes = [function.body for function in formula.functions] + [line.expression for line in formula.lines]
    for answer in formula.answers:
        wholes += answer.votes if isinstance(answer, f.ClassAnswer) else [answer.expression]
    return (part for whole in wholes for part in f.walk(whole))


class Printer(ABC):
    """Arithmetic in the usual notation. A target says how it spells the rest."""

    times, over = " * ", " / "
    state_hold = ATOM

    def __init__(self, formula: f.Formula) -> None:
        self.formula = formula
        self.places = {one.name: index for index, one in enumerate(formula.inputs)}
        self.functions = {one.name: f"function_{index}" for index, one in enumerate(formula.functions, 1)}

    @abstractmethod
    def value(self, field: str) -> str: ...

    @abstractmethod
    def is_state(self, field: str, state: str) -> str: ...

    @abstractmethod
    def call(self, name: str, arguments: list[str]) -> str: ...

    @abstractmethod
    def lookup(self, lookup: f.Lookup) -> str: ...

    def number(self, value: float) -> str:
        return digits(value)

    def ref(self, key: str) -> str:
        return key

    def apply(self, function: f.Function, argument: str) -> str:
        return f"{self.functions[function.name]}({argument})"

    def quotient(self, top: f.Expression, bottom: f.Expression) -> str:
        return self.say(top, PRODUCT) + self.over + self.say(bottom, ATOM)

    def total(self, terms: list[str]) -> str:
        """Each term begins with its sign and a space."""
        text = " ".join(terms)
        return text[2:] if text[0] == "+" else "-" + text[2:]

    def say(self, expression: f.Expression, least: int = SUM) -> str:
        text, hold = self._say(expression)
        return text if hold >= least else f"({text})"

    def _say(self, expression: f.Expression) -> tuple[str, int]:
        match expression:
            case f.Ref(key):
                return self.ref(key), ATOM
            case f.Value(field):
                return self.value(field), ATOM
            case f.IsState(field, state):
                return self.is_state(field, state), self.state_hold
            case f.Argument():
                return "A", ATOM
            case f.Sum((), constant):
                return self.number(constant), ATOM if constant >= 0 else SUM
            case f.Sum(terms, constant):
                signed = [self._term(weight, self.say(term, PRODUCT)) for weight, term in terms]
                return self.total([*signed, self._term(constant, "")] if constant else signed), SUM
            case f.Product(left, right):
                return self.say(left, PRODUCT) + self.times + self.say(right, ATOM), PRODUCT
            case f.Quotient(top, bottom):
                return self.quotient(top, bottom), PRODUCT
            case f.Call(name, arguments):
                return self.call(name, [self.say(one) for one in arguments]), ATOM
            case f.Apply(function, argument):
                return self.apply(function, self.say(argument)), ATOM
            case f.Lookup():
                return self.lookup(expression), ATOM
        raise TypeError(expression)

    def _term(self, weight: float, text: str) -> str:
        size = "" if abs(weight) == 1 and text else self.number(abs(weight))
        return ("- " if weight < 0 else "+ ") + self.times.join(filter(None, (size, text)))


class CodePrinter(Printer):
    """For programming languages: long sums are broken into lines, and tables of nodes stand apart."""

    def __init__(self, formula: f.Formula) -> None:
        super().__init__(formula)
        self.tables: list[f.Lookup] = []
        self.states = {one.name: {state: index for index, state in enumerate(one.states)} for one in formula.inputs}

    def value(self, field: str) -> str:
        return f"given[{self.places[field]}]"

    def table(self, lookup: f.Lookup) -> int:
        self.tables.append(lookup)
        return len(self.tables)

    @staticmethod
    def packed(items: Sequence[str]) -> list[str]:
        """As many to a line as fit."""
        lines = [items[0]]
        for item in items[1:]:
            if len(lines[-1]) + len(item) < 90:
                lines[-1] += " " + item
            else:
                lines.append(item)
        return lines

    def listed(self, values: Sequence[float]) -> str:
        return "\n    ".join(self.packed([digits(value) + "," for value in values]))
