"""The verbal description: lines that a person can work through by hand to get the network's answers."""

import re
from collections.abc import Iterable, Iterator

from neuropro.engine import formula as f
from neuropro.language import current_language, tr

_SUM, _PRODUCT, _ATOM = range(3)  # how tightly a printed expression holds together


def number(value: float) -> str:
    """Every digit that the value has, with the language's decimal mark."""
    text = repr(float(value) + 0.0).removesuffix(".0")
    return text.replace(".", ",") if current_language() == "ru" else text


def _name(text: str) -> str:
    """In brackets, unless it is a single word."""
    text = " ".join(text.split())
    return text if re.fullmatch(r"[^\W\d]\w*'*", text) else "[" + text.replace("]", "]]") + "]"


def _state(text: str) -> str:
    return '"' + " ".join(text.split()).replace('"', '""') + '"'


class Speaker:
    """Prints one formula's expressions. Every line gets a name of its own."""

    def __init__(self, formula: f.Formula) -> None:
        self.formula = formula
        taken = {item.name for item in (*formula.inputs, *formula.answers, *formula.functions)}
        self.names = {}
        for line in formula.lines:
            name = line.name
            while name in taken:
                name += "'"
            taken.add(name)
            self.names[line.key] = _name(name)

    def line(self, line: f.Line) -> str:
        return f"{self.names[line.key]} = {self.say(line.expression)}"

    def say(self, expression: f.Expression, least: int = _SUM) -> str:
        text, hold = self._say(expression)
        return text if hold >= least else f"({text})"

    def _say(self, expression: f.Expression) -> tuple[str, int]:
        match expression:
            case f.Value(field):
                return _name(field), _ATOM
            case f.IsState(field, state):
                return tr("1 if {field} is {state}, otherwise -1").format(field=_name(field), state=_state(state)), _SUM
            case f.Ref(key):
                return self.names[key], _ATOM
            case f.Argument():
                return "A", _ATOM
            case f.Sum((), constant):
                return number(constant), _ATOM if constant >= 0 else _SUM
            case f.Sum(terms, constant):
                parts = [(weight, self.say(term, _PRODUCT)) for weight, term in terms]
                signed = [(w, text if abs(w) == 1 else f"{number(abs(w))} * {text}") for w, text in parts]
                signed += [(constant, number(abs(constant)))] * (constant != 0)
                text = " ".join(f"{'-' if weight < 0 else '+'} {text}" for weight, text in signed)
                return text[2:] if text[0] == "+" else "-" + text[2:], _SUM
            case f.Product(left, right):
                return f"{self.say(left, _PRODUCT)} * {self.say(right, _ATOM)}", _PRODUCT
            case f.Quotient(top, bottom):
                return f"{self.say(top, _PRODUCT)} / {self.say(bottom, _ATOM)}", _PRODUCT
            case f.Call("abs", (argument,)):
                return f"|{self.say(argument)}|", _ATOM
            case f.Call(name, arguments):
                return f"{name}({'; '.join(map(self.say, arguments))})", _ATOM
            case f.Apply(function, argument):
                return f"{_name(function.name)}({self.say(argument)})", _ATOM
            case f.Lookup(argument, xs, ys):
                nodes = "; ".join(f"{number(x)} → {number(y)}" for x, y in zip(xs, ys, strict=True))
                return f"interpolate({self.say(argument)}; {nodes})", _ATOM

    def preprocessing(self) -> Iterator[str]:
        for item in self.formula.inputs:
            if isinstance(item.fill, str):
                text = tr("If {field} is missing or has another state, take {value}.")
                yield text.format(field=_name(item.name), value=_state(item.fill))
            elif item.fill is not None:
                yield tr("If {field} is missing, take {value}.").format(field=_name(item.name), value=number(item.fill))
        yield from map(self.line, self.formula.preprocessing)

    def functions(self) -> Iterator[str]:
        bodies = [function.body for function in self.formula.functions]
        parts = [part for whole in bodies + [line.expression for line in self.formula.lines] for part in f.walk(whole)]
        yield from (f"{_name(function.name)}(A) = {self.say(function.body)}" for function in self.formula.functions)
        if any(isinstance(part, f.Call) and part.name == "step" for part in parts):
            yield tr("step(A) is 1 if A is above 0, otherwise 0.")
        if any(isinstance(part, f.Lookup) for part in parts):
            yield tr("interpolate(A; x → y; …) follows straight lines between the nodes, and is level beyond them.")

    def postprocessing(self) -> Iterator[str]:
        for answer in self.formula.answers:
            if isinstance(answer, f.NumberAnswer):
                yield f"{_name(answer.name)} = {self.say(answer.expression)}"
                continue
            votes = [
                f"{_state(state)}: {self.say(vote)}" for state, vote in zip(answer.states, answer.votes, strict=True)
            ]
            yield tr("{field} = the state with the largest of: {votes}").format(
                field=_name(answer.name), votes="; ".join(votes)
            )
            if answer.gain is not None:
                text = tr(
                    "A state's probability is exp({gain} * its value), divided by the sum of these over all states."
                )
                yield text.format(gain=number(answer.gain))

    def sections(self) -> list[tuple[str, list[str]]]:
        """Each section's title and lines."""
        formula = self.formula

        def field(name: str, states: Iterable[str], low: float, high: float) -> str:
            about = "; ".join(map(_state, states)) or tr("from {low} to {high}").format(
                low=number(low), high=number(high)
            )
            return f"{_name(name)}: {about}"

        answers = [
            field(one.name, one.states, 0, 0)
            if isinstance(one, f.ClassAnswer)
            else field(one.name, (), one.low, one.high)
            for one in formula.answers
        ]
        sections = [
            (tr("Input fields (symptoms)"), [field(one.name, one.states, one.low, one.high) for one in formula.inputs]),
            (tr("Output fields (final syndromes)"), answers),
            (tr("Preprocessing of the input fields"), list(self.preprocessing())),
            (tr("Functions of the layers"), list(self.functions())),
            *((level.title, list(map(self.line, level.lines))) for level in formula.levels),
            (tr("Final syndromes"), list(map(self.line, formula.final))),
            (tr("Postprocessing of the final syndromes"), list(self.postprocessing())),
        ]
        return [(title, lines) for title, lines in sections if lines]


def verbalize(formula: f.Formula) -> str:
    blocks = ("\n    ".join([f"{title}:", *lines]) for title, lines in Speaker(formula).sections())
    return "\n\n".join(blocks) + "\n"
