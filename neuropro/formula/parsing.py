"""Reading what people type as in a spreadsheet. The text is only ever turned into nodes, and never executed.

From the loosest to the tightest: or, and, not, comparisons, + and -, * and /, a sign, ^. So -x^2 is -(x^2), as in
mathematics.
"""

import difflib
import math
import re
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import cast

from neuropro.formula import nodes as n
from neuropro.formula.evaluation import RELATIONS
from neuropro.formula.functions import find_function
from neuropro.formula.scanning import CONDITIONALS, POWERS, FormulaError, Scanner, Token
from neuropro.formula.texts import fold
from neuropro.language import tr

MOST_CHARACTERS = 8192  # as in a cell of Excel
MOST_NESTING = 32  # brackets, calls and powers within each other
MOST_DEPTH = 120  # of the finished tree, in which a long product is deep; every walker recurses that far
TYPO_LIKENESS = 0.75  # a word this like a field's name is a slip of the hand, and not a free constant

_NUMBERS = {"pi": math.pi, "π": math.pi, "пи": math.pi}
_TRUTHS = {"true": 1.0, "истина": 1.0, "false": 0.0, "ложь": 0.0}


def parse(text: str, fields: Collection[str], *, texts: Collection[str] = (), constants: bool = False) -> n.Expression:
    """Read a formula over the named fields, or raise `FormulaError`.

    `texts` names those of the fields that hold text. With `constants`, a word that is no field is a `Parameter`.
    """
    return _Parser(text, fields, texts, constants).whole(len(re.match(r"\s*(=(?!=))?", text)[0]))  # type: ignore[index]


def parse_equation(
    text: str, fields: Collection[str], *, texts: Collection[str] = (), constants: bool = False
) -> tuple[str | None, n.Expression]:
    """Read `name = formula`. The name is None if the text has none; positions in errors count from its start."""
    found = re.match(r"\s*(?:\[((?:[^\]]|\]\])+)\]|([^=<>!\"\[]*))\s*=(?!=)", text)
    if not found or (found[2] or "").count("(") != (found[2] or "").count(")"):
        return None, parse(text, fields, texts=texts, constants=constants)
    name = found[1].replace("]]", "]") if found[1] else found[2].strip()
    return name or None, _Parser(text, fields, texts, constants).whole(found.end())


def gives_text(expression: n.Expression, texts: Collection[str]) -> bool:
    """Whether the value is a text, where `texts` names the fields that hold text."""
    match expression:
        case n.Value(field):
            return field in texts
        case n.If(_, then, otherwise):
            return gives_text(then, texts) and gives_text(otherwise, texts)
    return isinstance(expression, n.Text)


def _depth(expression: n.Expression) -> int:
    depth, level = 0, [expression]
    while level:
        depth, level = depth + 1, [part for node in level for part in n.children(node)]
    return depth


class _Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, text: str, fields: Collection[str], texts: Collection[str], constants: bool) -> None:
        if len(text) > MOST_CHARACTERS:
            problem = tr("A formula may have at most {most} characters.").format(most=MOST_CHARACTERS)
            raise FormulaError(problem, text, MOST_CHARACTERS)
        self.text, self.fields, self.texts, self.constants = text, list(fields), texts, constants
        self.scanner = Scanner(text, self.fields, exact_letters=constants)
        self.position, self.nesting = 0, 0
        # A comma between digits is a decimal mark, except among arguments that no semicolon parts.
        self.semicolons = ";" in re.sub(r'"[^"]*"|\[[^\]]*\]', "", text)
        self.decimal_comma = True

    def whole(self, start: int) -> n.Expression:
        self.position = start
        expression = self.disjunction()
        if (token := self.peek()).kind != "end":
            raise self.unexpected(token)
        if _depth(expression) > MOST_DEPTH:
            raise self.error(tr("The formula is nested too deeply."), start)
        return expression

    def peek(self) -> Token:
        return self.scanner.token(self.position, decimal_comma=self.decimal_comma)

    def take(self, *signs: str) -> Token | None:
        """Step over the next token if it is one of these signs."""
        token = self.peek()
        if token.kind != "sign" or token.text not in signs:
            return None
        self.position = token.end
        return token

    def error(self, problem: str, position: int) -> FormulaError:
        return FormulaError(problem, self.text, position)

    def unexpected(self, token: Token) -> FormulaError:
        """For a token that follows a complete value."""
        typed = self.text[token.start : token.end]
        if token.kind == "end":
            return self.error(tr("The closing {sign} is missing.").format(sign=")"), token.start)
        if token.kind == "sign" and token.text != "(":
            return self.error(tr("The sign “{sign}” has no meaning here.").format(sign=typed), token.start)
        return self.error(tr("A sign such as * is missing before “{text}”.").format(text=typed), token.start)

    def numeric(self, expression: n.Expression, position: int) -> n.Expression:
        if not gives_text(expression, self.texts):
            return expression
        if isinstance(expression, n.Value):
            problem = tr("The field “{name}” holds text, and a number is needed.").format(name=expression.field)
            raise self.error(problem, position)
        raise self.error(tr("This is a text, and a number is needed."), position)

    def operand(self, read: Callable[[], n.Expression]) -> n.Expression:
        start = self.peek().start
        return self.numeric(read(), start)

    def joined(self, word: str, read: Callable[[], n.Expression]) -> n.Expression:
        start, parts = self.peek().start, [read()]
        while self.take(word):
            parts.append(self.operand(read))
        return n.call(word, self.numeric(parts[0], start), *parts[1:]) if len(parts) > 1 else parts[0]

    def disjunction(self) -> n.Expression:
        return self.joined("or", lambda: self.joined("and", self.negation))

    def negation(self) -> n.Expression:
        token = self.peek()
        if token[:2] != ("sign", "not") or self.text.startswith("(", token.end):  # NOT(x) is a call
            return self.comparison()
        self.position = token.end
        return n.call("not", self.operand(lambda: self.nested(self.negation)))

    def comparison(self) -> n.Expression:
        """18 <= age < 65 is two comparisons."""
        sides, relations = [self.sum()], []
        while token := self.take(*RELATIONS):
            relations.append(token)
            sides.append(self.truth_as_text() if gives_text(sides[-1], self.texts) else self.sum())
        links = [self.related(token, *pair) for token, pair in zip(relations, pairwise(sides), strict=True)]
        return n.call("and", *links) if len(links) > 1 else (links or sides)[0]

    def truth_as_text(self) -> n.Expression:
        """What a text is compared with. Tables hold logical values as the texts True and False."""
        token = self.peek()
        if token.kind != "word":
            return self.sum()
        if token.text.lower() not in _TRUTHS:
            raise self.error(tr("Put a text in quotes: {text}.").format(text=f'"{token.text}"'), token.start)
        self.position = token.end
        return n.Text(str(bool(_TRUTHS[token.text.lower()])))

    def related(self, token: Token, left: n.Expression, right: n.Expression) -> n.Expression:
        if token.text in ("=", "<>"):
            for side, other in ((left, right), (right, left)):
                if isinstance(other, n.Text) and not other.text.strip():
                    return n.call("isblank", side) if token.text == "=" else n.call("not", n.call("isblank", side))
        elif any(gives_text(side, self.texts) and not isinstance(side, n.Text) for side in (left, right)):
            raise self.error(tr("Texts have no order: compare them with = or <>."), token.start)
        return n.Compare(cast(n.Relation, token.text), left, right)

    def sum(self) -> n.Expression:
        start, terms = self.peek().start, [(1.0, self.product())]
        while token := self.take("+", "-"):
            terms.append((1.0 if token.text == "+" else -1.0, self.operand(self.product)))
        if len(terms) == 1:
            return terms[0][1]
        self.numeric(terms[0][1], start)
        return n.Sum(tuple(terms))

    def product(self) -> n.Expression:
        start, result = self.peek().start, self.signed()
        while token := self.take("*", "/"):
            node = n.Product if token.text == "*" else n.Quotient
            result = node(self.numeric(result, start), self.operand(self.signed))
        return result

    def signed(self) -> n.Expression:
        if not (token := self.take("+", "-")):
            return self.power()
        inner = self.operand(lambda: self.nested(self.signed))
        if token.text == "+":
            return inner
        return -inner if (value := n.constant_of(inner)) is None else n.number(-value)

    def power(self) -> n.Expression:
        token = self.peek()
        if token[:2] == ("word", "e") and re.match(r"\s*(\^|\*\*)", self.text[token.end :]):
            self.position = token.end
            self.take("^")
            return n.call("exp", self.operand(lambda: self.nested(self.signed)))
        base = self.atom()
        if self.take("%"):
            base = self.numeric(base, token.start) / 100
        following = self.peek()
        if following.kind != "sign" or not following.text.startswith("^"):
            return base
        self.position = following.end
        raised = following.text[1:]  # the digits of a superscript
        exponent = self.number(raised, following) if raised else self.operand(lambda: self.nested(self.signed))
        return n.Power(self.numeric(base, token.start), exponent)

    def nested(self, read: Callable[[], n.Expression]) -> n.Expression:
        if self.nesting >= MOST_NESTING:
            raise self.error(tr("The formula is nested too deeply."), self.position)
        self.nesting += 1
        expression = read()
        self.nesting -= 1
        return expression

    def number(self, digits: str, token: Token) -> n.Expression:
        if math.isinf(float(digits)):
            raise self.error(tr("The number is too large."), token.start)
        return n.number(float(digits))

    def atom(self) -> n.Expression:
        token = self.peek()
        self.position = token.end
        match token.kind, token.text:
            case "number", digits:
                return self.number(digits, token)
            case "text", text:
                return n.Text(text)
            case "field", name:
                return n.Value(name)
            case "word", _:
                return self.word(token)
            case "sign", "(":
                return self.arguments(several=False)[0]
            case ("function", _) | ("sign", "and" | "or" | "not") if self.take("("):
                return self.call(token)
        raise self.error(tr("A number, a field or a bracket is needed here."), token.start)

    def word(self, token: Token) -> n.Expression:
        word, called = token.text, self.peek()[:2] == ("sign", "(")
        if (value := (_NUMBERS | _TRUTHS).get(word.lower())) is not None:
            if called and self.take("(") and not self.take(")"):
                raise self.unexpected(self.peek())
            return n.number(value)
        if called:
            raise self.error(tr("There is no function “{name}”.").format(name=word), token.start)
        names = {fold(name): name for name in self.fields}
        alike = difflib.get_close_matches(fold(word), names, 1, TYPO_LIKENESS)
        if self.constants and not (alike and len(word) > 3):
            return n.Parameter(word)
        problem = tr("There is no field “{name}”.").format(name=word)
        if alike:
            problem += " " + tr("Did you mean “{name}”?").format(name=names[alike[0]])
        raise self.error(problem, token.start)

    def arguments(self, *, several: bool) -> list[n.Expression]:
        """What follows an opening bracket, up to the closing one."""
        outer, self.decimal_comma = self.decimal_comma, self.semicolons or not several
        arguments = [self.nested(self.disjunction)]
        while several and self.take(";", ","):
            arguments.append(self.nested(self.disjunction))
        if not self.take(")"):
            raise self.unexpected(self.peek())
        self.decimal_comma = outer
        return arguments

    def call(self, token: Token) -> n.Expression:
        name, function = token.text.lower(), find_function(token.text)
        if function is None:
            counts = range(3, 4) if name in CONDITIONALS else range(2, 3)
        elif function.variadic:
            counts = range(2, MOST_CHARACTERS)
        else:
            counts = range(function.arity, function.arity + 1 + (function.name == "round"))
        arguments = self.arguments(several=counts.stop > 2)
        self.check_count(token, len(arguments), counts)
        if name in CONDITIONALS:
            return self.conditional(token, *arguments)
        if function is None or function.name != "isblank":
            arguments = [self.numeric(argument, token.start) for argument in arguments]
        if function is None:
            assert name in POWERS
            return n.Power(*arguments)
        if function.name == "round" and len(arguments) == 2:
            scale = n.number(10.0) ** arguments[1]
            return n.call("round", arguments[0] * scale) / scale
        return n.Call(function.name, tuple(arguments))

    def check_count(self, token: Token, count: int, counts: range) -> None:
        """max(x,0,5) may be meant with two arguments or with three."""
        typed = self.text[token.end : self.position]
        commas = 0 if self.semicolons else len(re.findall(r"(?<![\w.])[0-9]+,[0-9]+(?![\w.])", typed))
        if commas and count - 1 >= counts.start and (count not in counts or len(counts) > 2):
            problem = tr("A comma here may be a decimal mark. Put semicolons between the arguments of {name}.")
            raise self.error(problem.format(name=token.text), token.start)
        if count not in counts:
            problem = tr("Arguments of {name}: {count} given, {needed} needed.")
            raise self.error(problem.format(name=token.text, count=count, needed=counts.start), token.start)

    def conditional(
        self, token: Token, condition: n.Expression, then: n.Expression, otherwise: n.Expression
    ) -> n.Expression:
        """An empty text is a gap, and goes with a number as well as with a text."""
        branches = [side for side in (then, otherwise) if side != n.Text("")]
        if len({gives_text(side, self.texts) for side in branches}) > 1:
            problem = tr("Both results of {name} must be numbers, or both must be texts.")
            raise self.error(problem.format(name=token.text), token.start)
        return n.If(self.numeric(condition, token.start), then, otherwise)
