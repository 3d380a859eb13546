"""A model's equations, each in every notation: for the window, the command line, the reports and the clipboard."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from string import Formatter

from neuropro import formula as f
from neuropro.export.latex import Latex
from neuropro.export.mathml import LINE_LETTERS, MathML, broken, document
from neuropro.export.short_form import short_statements
from neuropro.export.statements import Definition, Section, Sentence, Statement, description, sentence
from neuropro.export.verbal import Speaker, split_name
from neuropro.formula.printing import COMPARISON, Printed
from neuropro.formula.texts import one_line
from neuropro.language import tr


class _Condition(Speaker):
    """In the short form, that a field was a gap is a condition like any other."""

    def was_gap(self, field: str) -> Printed:
        return self.words(tr("{field} is missing"), {"field": self.name(field)}), COMPARISON


class _ShortText(_Condition):
    times = "·"

    def name(self, text: str) -> str:
        return one_line(text) if split_name(text)[1] else super().name(text)


class _ShortLatex(_Condition, Latex):
    """For a document of the user's own, whose preamble has none of our macros."""

    times, separator = r" \cdot ", r";\ "
    own_macros = False

    def words(self, template: str, parts: dict[str, str]) -> str:
        pieces = []
        for words, name, _, _ in Formatter().parse(template):
            pieces += [rf"\text{{{self.text(words)}}}" if words else "", parts[name] if name else ""]
        return "".join(pieces)


class _ShortMathML(_Condition, MathML):
    pass


@dataclass(frozen=True)
class Equation:
    statement: Statement
    _text: Speaker
    _latex: Latex
    _mathml: MathML

    @property
    def prose(self) -> bool:
        """Whether it is a sentence, which is best shown as plain text."""
        return isinstance(self.statement, Sentence)

    @property
    def text(self) -> str:
        return self._text.statement(self.statement)

    @property
    def latex(self) -> str:
        return self._latex.statement(self.statement)

    @property
    def mathml(self) -> str:
        """A whole <math> element, broken into lines that fit a page."""
        return document(self.rows())

    def rows(self, letters: float = LINE_LETTERS) -> list[str]:
        """The MathML of each line, without its <math> element."""
        return broken(type(self._mathml)(self._mathml.formula, letters).statement(self.statement), letters)


Form = list[tuple[str, list[Equation]]]  # each section's title and equations


def _form(sections: list[Section], text: Speaker, latex: Latex, markup: MathML) -> Form:
    return [(title, [Equation(line, text, latex, markup) for line in lines]) for title, lines in sections]


def short_form(formula: f.Formula) -> Form:
    """The model in the user's units, and then its notation. Empty for a model that is too large to read."""
    return _form(short_statements(formula), _ShortText(formula), _ShortLatex(formula), _ShortMathML(formula))


def full_form(formula: f.Formula) -> Form:
    """The verbal description: every step, with every digit."""
    return _form(description(formula), Speaker(formula), Latex(formula), MathML(formula))


def _factors(expression: f.Expression) -> list[f.Expression]:
    if isinstance(expression, f.Product):
        return [*_factors(expression.left), *_factors(expression.right)]
    return [expression]


def _brackets_last(node: f.Expression) -> f.Expression:
    """A numerator's brackets follow the fraction, where a line can be broken."""
    if not isinstance(node, f.Quotient):
        return node
    factors = _factors(node.numerator)
    brackets = [factor for factor in factors if isinstance(factor, f.Sum) and factor.terms]
    if not (rest := [factor for factor in factors if factor not in brackets]):
        return node
    fraction: f.Expression = f.Quotient(reduce(f.Product, rest), node.denominator)
    return reduce(f.Product, brackets, fraction)


def lettered(formula: f.Formula, sides: Mapping[str, f.Expression], *, named: bool = True) -> list[Equation]:
    """Right-hand sides with their constants by name, each after its output's name if `named`."""
    sides = {name: f.rewrite(side, _brackets_last) for name, side in sides.items()}
    statements: list[Statement] = [
        Definition(f.Value(name), side) if named else sentence("{side}", side=side) for name, side in sides.items()
    ]
    return _form([("", statements)], _ShortText(formula), _ShortLatex(formula), _ShortMathML(formula))[0][1]


def as_text(form: Form) -> str:
    return "".join(f"{title}:\n" + "".join(f"    {line.text}\n" for line in lines) for title, lines in form)
