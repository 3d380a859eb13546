"""What is said about a formula, as data: definitions and sentences, which any notation can print."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from neuropro import formula as f
from neuropro.engine.data.truth import other_spellings
from neuropro.formula.texts import one_line
from neuropro.language import phrase, tr

NEURAL_TITLES = (
    phrase("Input fields (symptoms)"),
    phrase("Output fields (final syndromes)"),
    phrase("Preprocessing of the input fields"),
    phrase("Functions of the layers"),
    phrase("Final syndromes"),
    phrase("Postprocessing of the final syndromes"),
)
PLAIN_TITLES = (
    phrase("Inputs"),
    phrase("Outputs"),
    phrase("Preparing the inputs"),
    phrase("Notation"),
    phrase("The formula"),
    phrase("The answer"),
)


@dataclass(frozen=True)
class Definition:
    """left = right"""

    left: f.Expression
    right: f.Expression


@dataclass(frozen=True)
class Sentence:
    """Words around expressions, or around lists of them, which are parted by semicolons."""

    template: str
    parts: Mapping[str, f.Expression | tuple[f.Expression | Sentence, ...]] = field(default_factory=dict)


Statement = Definition | Sentence
Section = tuple[str, list[Statement]]  # with its title


def sentence(template: str, **parts: f.Expression | tuple[f.Expression | Sentence, ...]) -> Sentence:
    return Sentence(template, parts)


def line_names(formula: f.Formula) -> dict[str, str]:
    """By each line's key, a name that nothing else in the formula has."""
    named = (*formula.inputs, *formula.sources, *formula.answers, *formula.functions)
    taken, names = {"A", *(one_line(item.name) for item in named)}, {}
    for line in formula.lines:
        name = one_line(line.name)
        while name in taken:
            name += "'"
        taken.add(name)
        names[line.key] = name
    return names


def _field(field: f.Input | f.Answer) -> Sentence:
    name = f.Value(field.name)
    if isinstance(field, f.ClassAnswer) or (isinstance(field, f.Input) and field.states):
        return sentence("{name}: {about}", name=name, about=tuple(map(f.Text, field.states)))
    extent = sentence(tr("from {low} to {high}"), low=f.number(field.low), high=f.number(field.high))
    return sentence("{name}: {about}", name=name, about=(extent,))


def replacing(formula: f.Formula, *, briefly: bool = False) -> Iterator[Sentence]:
    """`briefly` leaves out what a reader takes for granted: that 1 and “true” mean yes."""
    for given in formula.asked:
        obvious = other_spellings(given.states) if briefly else ()
        for old, new in (pair for pair in given.replacements if pair not in obvious):
            text = tr("If {field} is {old}, read it as {new}.") if new else tr("If {field} is {old}, it is missing.")
            yield sentence(text, field=f.Value(given.name), old=f.Text(old), new=f.Text(new))


def computing(formula: f.Formula) -> list[Definition]:
    return [Definition(f.Value(field.name), field.computed) for field in formula.computed if field.computed]


def _preprocessing(formula: f.Formula) -> Iterator[Statement]:
    yield from replacing(formula)
    yield from computing(formula)
    if formula.computed:
        yield sentence(tr("A computed field is missing if a field that it needs is, or if it is undefined."))
    for given in formula.inputs:
        if isinstance(given.fill, str):
            text = tr("If {field} is missing or has another state, take {value}.")
            yield sentence(text, field=f.Value(given.name), value=f.Text(given.fill))
        elif given.fill is not None:
            text = tr("If {field} is missing, take {value}.")
            yield sentence(text, field=f.Value(given.name), value=f.number(given.fill))
    if any(given.fill is None for given in formula.inputs):
        yield sentence(tr("If any input is missing or has another state, there is no answer."))
    elif formula.needs_an_input:
        yield sentence(tr("If every input is missing, there is no answer."))
    yield from (Definition(f.Ref(line.key), line.expression) for line in formula.preprocessing)


def explanations(parts: Sequence[f.Expression]) -> Iterator[Statement]:
    """Of the functions among these nodes that a reader may not know."""
    called = {part.name for part in parts if isinstance(part, f.Call)}
    if "logistic" in called:
        parts_of_divisor = [f.number(1), f.call("exp", -f.Argument())]
        yield Definition(f.call("logistic", f.Argument()), 1 / f.weighted([1, 1], parts_of_divisor))
    if "step" in called:
        yield sentence(tr("step(A) is 1 if A is above 0, otherwise 0."))
    if any(isinstance(part, f.If) for part in parts):
        yield sentence(tr("if(A; B; C) is B if A holds, otherwise C."))
    if any(isinstance(part, f.Lookup) for part in parts):
        yield sentence(
            tr("interpolate(A; x → y; …) follows straight lines between the nodes, and is level beyond them.")
        )


def _functions(formula: f.Formula) -> Iterator[Statement]:
    parts = list(formula.parts())
    yield from (Definition(f.Apply(function, f.Argument()), function.body) for function in formula.functions)
    if any(isinstance(part, f.Compare) for part in parts):
        yield sentence(tr("A comparison is 1 if it holds, otherwise 0."))
    yield from explanations(parts)


def _voting(answer: f.ClassAnswer) -> Iterator[Sentence]:
    pairs = zip(answer.states, answer.votes, strict=True)
    votes = tuple(sentence("{state}: {vote}", state=f.Text(state), vote=vote) for state, vote in pairs)
    yield sentence(tr("{field} = the state with the largest of: {votes}"), field=f.Value(answer.name), votes=votes)
    if answer.gain is not None:
        text = tr("A state's probability is exp({gain} * its value), divided by the sum of these over all states.")
        yield sentence(text, gain=f.number(answer.gain))


def _postprocessing(formula: f.Formula) -> Iterator[Statement]:
    """A number's interval is left out: the lab manual's description has none."""
    for answer in formula.answers:
        if isinstance(answer, f.NumberAnswer):
            yield Definition(f.Value(answer.name), answer.expression)
        else:
            yield from _voting(answer)
        for extra in answer.extras:
            if not extra.is_bound:
                yield Definition(f.Value(f"{answer.name}_{extra.suffix}"), extra.expression)


def description(formula: f.Formula) -> list[Section]:
    """The classic verbal description: every step, with every digit."""

    def defined(lines: tuple[f.Line, ...]) -> list[Statement]:
        return [Definition(f.Ref(line.key), line.expression) for line in lines]

    inputs, outputs, preparing, functions, final, answering = map(tr, NEURAL_TITLES if formula.neural else PLAIN_TITLES)
    sections: list[Section] = [
        (inputs, list(map(_field, formula.asked))),
        (outputs, list(map(_field, formula.answers))),
        (preparing, list(_preprocessing(formula))),
        (functions, list(_functions(formula))),
        *((level.title, defined(level.lines)) for level in formula.levels),
        (final, defined(formula.final)),
        (answering, list(_postprocessing(formula))),
    ]
    return [(title, statements) for title, statements in sections if statements]
