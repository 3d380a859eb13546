"""The short form: any model as a few equations in the user's own names and units, with the digits that matter."""

import re
from collections.abc import Iterator
from itertools import count

from neuropro import formula as f
from neuropro.export import statements
from neuropro.export.statements import Definition, Section, Sentence, Statement, sentence
from neuropro.formula.rounding import rounded
from neuropro.formula.shortening import SOFTSIGN, count_numbers, shorten
from neuropro.formula.texts import fold
from neuropro.language import tr

MOST_NUMBERS = 250  # past this nobody reads a formula, and working it out would keep the window waiting
LIMIT_DIGITS = 3  # of a cut-off


def short_statements(formula: f.Formula) -> list[Section]:
    """The equations, and then what their signs and names stand for. Nothing for a model too large to read."""
    if sum(count_numbers(line.expression) for line in formula.lines[len(formula.preprocessing) :]) > MOST_NUMBERS:
        return []
    writer = _Writer(formula)
    equations = writer.equations()
    notes = [*writer.signs(equations), *statements.replacing(formula, briefly=True), *writer.legend()]
    return [(tr("The formula"), equations), *([(tr("Notation"), notes)] if notes else [])]


class _Writer:
    def __init__(self, formula: f.Formula) -> None:
        self.formula = formula
        self.taken = {fold(field.name) for field in (*formula.inputs, *formula.sources, *formula.answers)}
        self.results: dict[f.Expression, f.Expression] = {}  # the name of each expression that is given in full
        self.verdicts = [verdict for answer in formula.answers for verdict in self.plan(answer)]

    def fresh(self, *names: str) -> f.Value:
        """The first of these that no field or line has; or else the first, with a number."""
        numbered = (f"{names[0]}{number}" for number in count(1))
        name = next(name for group in (names, numbered) for name in group if fold(name) not in self.taken)
        self.taken.add(fold(name))
        return f.Value(name)

    def named(self, expression: f.Expression, *names: str) -> f.Expression:
        if expression not in self.results:
            self.results[expression] = self.fresh(*names)
        return self.results[expression]

    def state(self, field: str, state: str) -> f.Text:
        return f.Text(self.formula.caption(field).meaning(state))

    def probability(self, answer: f.ClassAnswer, state: f.Text, expression: f.Expression) -> f.Expression:
        return self.named(expression, f"P({state.text})", f"P({answer.name}: {state.text})")

    def plan(self, answer: f.Answer) -> Iterator[Statement]:
        """Note what an answer needs in full, and say how the answer follows from that."""
        field = f.Value(answer.name)
        if isinstance(answer, f.NumberAnswer) and self.results.setdefault(answer.expression, field) != field:
            yield Definition(field, self.results[answer.expression])
        extras = [extra for extra in answer.extras if not extra.is_bound]
        if isinstance(answer, f.ClassAnswer) and answer.votes == tuple(extra.expression for extra in extras):
            for state, chance in zip(answer.states, answer.votes, strict=True):
                self.probability(answer, self.state(answer.name, state), chance)
            yield sentence(tr("{field} is the most probable state."), field=field)
            return
        codes = answer.states if isinstance(answer, f.ClassAnswer) else ()
        coded = any(self.state(answer.name, state).text.isdigit() for state in codes)  # “risk of 1” says nothing
        for extra in extras:
            alone = len(self.formula.answers) == 1 and not coded
            self.named(extra.expression, extra.title if alone else f"{answer.name}: {extra.title}")
        if isinstance(answer, f.NumberAnswer):
            return
        states = [self.state(answer.name, state) for state in answer.states]
        if len(states) == 2:
            yield self.either(answer, *states)
            return
        gain = 1.0 if answer.gain is None else answer.gain
        scores = [
            self.named(f.linear(vote, gain), f"z({state.text})")
            for state, vote in zip(states, answer.votes, strict=True)
        ]
        if all(isinstance(score, f.Value) and score.field.startswith("z(") for score in scores):
            yield sentence(tr("{field} is the state with the largest z."), field=field)
        else:
            votes = (sentence("{state}: {z}", state=state, z=z) for state, z in zip(states, scores, strict=True))
            yield sentence(tr("{field} = the state with the largest of: {votes}"), field=field, votes=tuple(votes))
        if answer.gain is not None:
            yield sentence(tr("The probability of a state is in proportion to exp(z)."))

    def either(self, answer: f.ClassAnswer, first: f.Text, second: f.Text) -> Sentence:
        """The verdict between two states, as one condition."""
        against, towards = answer.votes
        lead = f.Sum(((1.0, towards), (-1.0, against)))
        if (limit := f.constant_of(against)) is not None:
            condition = f.compare(self.named(towards, "z"), ">", rounded(limit, LIMIT_DIGITS))
        elif (limit := f.constant_of(towards)) is not None:
            condition = f.compare(self.named(against, "z"), ">=", rounded(limit, LIMIT_DIGITS))
            first, second = second, first
        elif answer.gain is None:
            condition = f.compare(self.named(f.tidy(lead / 2), "z"), ">", 0)
        else:
            chance = f.call("logistic", f.tidy(answer.gain * lead))
            condition = f.compare(self.probability(answer, second, chance), ">", 0.5)
        text = tr("{field} is {state} if {condition}, otherwise {other}.")
        return sentence(text, field=f.Value(answer.name), state=second, condition=condition, other=first)

    def equations(self) -> list[Statement]:
        """The answers come first, and then the lines that they read, as in a handbook."""
        formula = self.formula
        hidden = {line.key: line.name for level in formula.levels for line in level.lines}
        named = {key: name for key, name in hidden.items() if not re.fullmatch(r"[^\W\d_]+\d+(_\d+)?", name)}
        system = shorten(formula, list(self.results), named)
        numbers = count(1)
        names: dict[f.Expression, f.Expression] = {}
        for key in system.lines:
            usual = f"S{next(numbers)}" if key in hidden and key not in named else "z"
            names[f.Ref(key)] = self.fresh(named.get(key, usual))
        numbers_predicted = {f.Value(answer.name) for answer in formula.answers}
        definitions = []
        for name, result in zip(self.results.values(), system.results, strict=True):
            score = None if name in numbers_predicted else _score_in(result)
            if score is None:
                definitions.append(Definition(name, result))
            else:
                z = self.fresh("z")
                definitions += [Definition(name, _with_name(result, score, z)), Definition(z, score)]
        definitions += [Definition(names[f.Ref(key)], expression) for key, expression in system.lines.items()]
        written = [Definition(line.left, self.written(f.substitute(line.right, names))) for line in definitions]
        return [*written, *statements.computing(formula), *self.verdicts]

    def written(self, expression: f.Expression) -> f.Expression:
        """As it would be written by hand. A sum opens with its constant, unless it is a·x + b."""
        expression = f.rewrite(expression, self.by_hand)
        if isinstance(expression, f.Sum) and expression.terms and not _is_line(expression):
            return _constant_first(expression)
        return expression

    def by_hand(self, node: f.Expression) -> f.Expression:
        match node:
            case f.Compare(relation, f.Value(field), f.Text(state)):
                return f.Compare(relation, f.Value(field), self.state(field, state))
            case f.Power(base, f.Sum((), 0.5)):
                return f.call("sqrt", base)
            case f.Call("logistic", (level,)):
                return 1 / self.by_hand(1 + f.call("exp", self.by_hand(_opposite(level))))
            case f.Quotient(f.Product(top, f.Sum() as factor), bottom) if any(map(_is_state_test, f.walk(factor))):
                return f.Product(self.by_hand(f.Quotient(top, bottom)), factor)  # a state's factor follows the law
            case f.Lookup(argument, xs, ys):
                return f.Lookup(argument, *(tuple(rounded(value, 6) for value in axis) for axis in (xs, ys)))
            case f.Sum(terms, constant) if terms:
                total = f.Sum(tuple(sorted(map(_into_numerator, terms), key=lambda term: term[0] < 0)), constant)
                return _constant_first(total) if total.terms[0][0] < 0 < constant or constant == 1 else total
        return node

    def signs(self, equations: list[Statement]) -> Iterator[Statement]:
        parts = [part for line in equations if isinstance(line, Definition) for part in f.walk(line.right)]
        if any(isinstance(part, f.Apply) for part in parts):
            yield Definition(f.Apply(SOFTSIGN, f.Argument()), self.written(SOFTSIGN.body))
        if any(isinstance(part, f.Compare | f.WasGap) for part in parts):
            yield sentence(tr("A condition in brackets counts as 1 if it holds, otherwise as 0."))
        yield from statements.explanations(parts)

    def legend(self) -> Iterator[Sentence]:
        formula = self.formula
        for field in (*formula.answers, *formula.inputs, *formula.sources):
            caption = formula.caption(field.name)
            if about := ", ".join(filter(None, (caption.label, caption.unit))):
                yield sentence("{name}: " + about.replace("{", "{{").replace("}", "}}"), name=f.Value(field.name))


def _into_numerator(term: tuple[float, f.Expression]) -> tuple[float, f.Expression]:
    """2.5 / x rather than 2.5 · 1 / x."""
    weight, part = term
    if isinstance(part, f.Quotient) and f.constant_of(part.numerator) == 1:
        return (-1.0 if weight < 0 else 1.0), abs(weight) / part.denominator
    return term


def _opposite(level: f.Expression) -> f.Expression:
    """Term by term, so that what has been written by hand stays so."""
    if isinstance(level, f.Sum):
        return f.Sum(tuple((-weight, term) for weight, term in level.terms), -level.constant)
    return -level


def _score_in(risk: f.Expression) -> f.Expression | None:
    """The long sum that a risk is a function of, which reads better on a line of its own."""
    for part in f.walk(risk):
        match part:
            case f.Call("logistic" | "exp", (f.Sum((_, _, *_)) as score,)):
                return score
            case f.Sum((_, _, *_)):
                break
    return None


def _with_name(expression: f.Expression, part: f.Expression, name: f.Expression) -> f.Expression:
    return f.rewrite(expression, lambda node: name if node == part else node)


def _is_state_test(node: f.Expression) -> bool:
    return isinstance(node, f.Compare) and isinstance(node.right, f.Text)


def _is_line(total: f.Sum) -> bool:
    return len(total.terms) == 1 and isinstance(total.terms[0][1], f.Value)


def _constant_first(total: f.Sum) -> f.Sum:
    if not total.constant:
        return total
    return f.Sum(((-1.0 if total.constant < 0 else 1.0, f.number(abs(total.constant))), *total.terms))
