"""Cutting a typed formula into tokens. A field's name is one token, whatever spaces or signs it has."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from neuropro.errors import UserError
from neuropro.formula.functions import find_function
from neuropro.formula.texts import fold, number_in, one_line
from neuropro.language import tr

KEYWORDS = {"and": "and", "и": "and", "or": "or", "или": "or", "not": "not", "не": "not"}
CONDITIONALS = ("if", "если")
POWERS = ("power", "pow", "степень")
RESERVED = frozenset(KEYWORDS)  # a field with such a name is written in brackets

_SIGNS = {
    **{sign: sign for sign in ("<=", ">=", "<>", *"+-*/^()<>=;,%")},
    **{"**": "^", "==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "&&": "and", "||": "or"},
    **{"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/"},
}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LETTER = r"[^\W⁰¹²³⁴⁵⁶⁷⁸⁹]"
_WORD = re.compile(rf"(?!\d){_LETTER}+")
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_POINT_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_COMMA_NUMBER = re.compile(r"[0-9]+,[0-9]+(?:[eE][-+]?[0-9]+)?")
_CLOSERS = {'"': '"', "'": "'", "«": "»", "“": "”", "„": "“", "‘": "’", "[": "]", "`": "`"}


class FormulaError(UserError):
    """A formula that cannot be read. `position` counts characters from 0, for an editor's cursor."""

    def __init__(self, problem: str, text: str, position: int) -> None:
        self.problem, self.text, self.position = problem, text, position
        shown = one_line(text if len(text) <= 80 else text[max(position - 40, 0) : position + 40])
        message = tr("{problem} See character {place} of “{text}”.")
        super().__init__(message.format(problem=problem, place=position + 1, text=shown))


class Token(NamedTuple):
    kind: Literal["number", "text", "field", "word", "function", "sign", "end"]
    text: str  # in its one canonical spelling
    start: int
    end: int


class Scanner:
    """Gives tokens on demand, because only the parser knows whether a comma is a decimal mark."""

    def __init__(self, text: str, fields: Collection[str], *, exact_letters: bool) -> None:
        """With `exact_letters`, K is not the field k: a formula with free constants may need both."""
        self.text, self._fields, self._exact_letters = text, fields, exact_letters
        self._by_key = {fold(name): name for name in fields}
        folded = fold(text)
        self._bare = [(name, self._pattern(name)) for key, name in self._by_key.items() if key and key in folded]

    def _pattern(self, name: str) -> re.Pattern[str]:
        flags = re.NOFLAG if self._exact_letters and len(name) == 1 else re.IGNORECASE
        boundary = f"(?!{_LETTER})" if re.match(_LETTER, name.strip()[-1]) else ""
        return re.compile(r"\s+".join(map(re.escape, name.split())) + boundary, flags)

    def token(self, start: int, *, decimal_comma: bool) -> Token:
        """The first token at or after a position. Of a field's name and anything else, the longer wins."""
        text = self.text
        start += len(text[start:]) - len(text[start:].lstrip())
        if start == len(text):
            return Token("end", "", start, start)
        field = max(self._fields_at(start), key=lambda token: token.end, default=None)
        if text[start] in _CLOSERS:
            return self._quoted(start)
        other = self._plain(start, decimal_comma)
        if field and (other is None or field.end > other.end or (field.end == other.end and other.kind == "word")):
            return field
        if other is None:
            raise FormulaError(tr("The sign “{sign}” has no meaning here.").format(sign=text[start]), text, start)
        return other

    def _fields_at(self, start: int) -> Iterator[Token]:
        for name, pattern in self._bare:
            found = pattern.match(self.text, start)
            if found and number_in(name) != number_in(name):  # a name such as 2020 or -1 needs brackets
                yield Token("field", name, start, found.end())

    def _plain(self, start: int, decimal_comma: bool) -> Token | None:
        text = self.text
        if found := (decimal_comma and _COMMA_NUMBER.match(text, start)) or _POINT_NUMBER.match(text, start):
            return Token("number", found[0].replace(",", "."), start, found.end())
        if found := _SUPERSCRIPT.match(text, start):
            return Token("sign", "^" + found[0].translate(_RAISED), start, found.end())
        if found := _SIGN.match(text, start):
            return Token("sign", _SIGNS[found[0]], start, found.end())
        if not (found := _WORD.match(text, start)):
            return None
        word = found[0]
        if word.lower() in KEYWORDS:
            return Token("sign", KEYWORDS[word.lower()], start, found.end())
        known = find_function(word) or word.lower() in (*CONDITIONALS, *POWERS)
        called = known and text[found.end() :].lstrip().startswith("(")
        return Token("function" if called else "word", word, start, found.end())

    def _quoted(self, start: int) -> Token:
        """A text in quotes, or a name in square brackets or back quotes. A closing mark inside is doubled."""
        opener = self.text[start]
        closer = _CLOSERS[opener]
        mark = re.escape(closer)
        found = re.compile(f"((?:[^{mark}]|{mark}{mark})*+){mark}").match(self.text, start + 1)
        if not found:
            raise FormulaError(tr("The closing {sign} is missing.").format(sign=closer), self.text, start)
        content = found[1].replace(closer * 2, closer)
        if opener not in "[`":
            return Token("text", content, start, found.end())
        name = content if content in self._fields else self._by_key.get(fold(content))
        if name is None:
            raise FormulaError(tr("There is no field “{name}”.").format(name=content), self.text, start)
        return Token("field", name, start, found.end())
