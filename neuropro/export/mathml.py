"""Statements as MathML, which browsers show, Word takes as an equation, and the window typesets."""

import math
import re
from collections.abc import Sequence
from html import escape, unescape
from string import Formatter

from neuropro import formula as f
from neuropro.export.verbal import Speaker, scientific, split_name
from neuropro.formula.printing import ATOM, POWER, PRODUCT, Printed
from neuropro.formula.texts import one_line
from neuropro.language import tr

LINE_LETTERS = 70  # that fit across a page
ORPHAN = 8  # letters: a last term so short is not left on a line alone
# Where a line may be broken: between terms, or for want of that between factors. No mark stands inside an element.
_BREAK, _LAST_RESORT = "\0", "\1"
_SIGNS = {"<=": "≤", ">=": "≥", "<>": "≠"}


def _element(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{escape(text, quote=False)}</{tag}>"


def _row(markup: str) -> str:
    return f"<mrow>{markup.replace(_BREAK, '').replace(_LAST_RESORT, '')}</mrow>"


def _letters(markup: str) -> float:
    """About how many letters wide it is. A sign has room around it, and a fraction's two halves share theirs."""
    fractions = sum(map(_letters, re.findall(r"<mfrac>(.*?)</mfrac>", markup)))
    return len(unescape(re.sub(r"<[^>]*>|[\0\x01]", "", markup))) + markup.count("<mo>") - 0.35 * fractions


def document(rows: Sequence[str]) -> str:
    """One <math> element, with its rows one under another."""
    body = _row(rows[0])
    if len(rows) > 1:
        cells = "".join(f'<mtr><mtd columnalign="left">{_row(row)}</mtd></mtr>' for row in rows)
        body = f'<mtable columnalign="left" displaystyle="true">{cells}</mtable>'
    return f'<math xmlns="http://www.w3.org/1998/Math/MathML" display="block">{body}</math>'


def _pieces(term: str, letters: float) -> list[str]:
    """A term that is too long breaks before its equals sign if that is enough, and otherwise between its factors."""
    if _letters(term) <= letters:
        return [term]
    left, _, right = term.partition(_LAST_RESORT)
    return [left, right] if right.startswith("<mo>=") and _letters(right) <= letters else term.split(_LAST_RESORT)


def broken(markup: str, letters: float = LINE_LETTERS) -> list[str]:
    """A printed statement as rows of about so many letters. Each further row is indented."""
    first, *pieces = (piece for term in markup.split(_BREAK) for piece in _pieces(term, letters))
    rows = [first]
    for piece in pieces:
        if _letters(rows[-1] + piece) <= letters or (piece is pieces[-1] and _letters(piece) <= ORPHAN):
            rows[-1] += piece
        else:
            rows.append('<mspace width="2em"></mspace>' + piece)
    return [row.replace(_LAST_RESORT, "") for row in rows]


class MathML(Speaker):
    times, over, equals = (f"{_LAST_RESORT}<mo>{sign}</mo>" for sign in "·/=")
    separator = f"<mo>;</mo>{_BREAK}"

    def __init__(self, formula: f.Formula, letters: float = LINE_LETTERS) -> None:
        super().__init__(formula)
        self.longest = max(0.6 * letters, 0.5 * LINE_LETTERS)  # of what is kept whole within brackets or a fraction

    def name(self, text: str) -> str:
        """One Latin letter is in italics, as is the custom; a word is upright, or it would read as a product."""
        stem, index, primes = split_name(text)
        variant = "italic" if len(stem) == 1 and stem.isascii() else "normal"
        name = _element("mi", stem + "′" * len(primes), f' mathvariant="{variant}"')
        return f"<msub>{name}{_element('mtext', index)}</msub>" if index else name

    def function_name(self, name: str) -> str:
        return _element("mi", name, ' mathvariant="normal"')

    def infix(self, sign: str) -> str:
        if sign in ("and", "or"):
            word = tr("and") if sign == "and" else tr("or")
            return _BREAK + self.words(f" {word} ", {})
        return _element("mo", _SIGNS.get(sign, sign))

    def state(self, text: str) -> str:
        return _element("mtext", tr("“{text}”").format(text=one_line(text)))

    def words(self, template: str, parts: dict[str, str]) -> str:
        """Spaces do not break, or they would be trimmed away."""
        pieces = []
        for words, field, _, _ in Formatter().parse(template):
            if words:
                pieces.append(_element("mtext", words.replace(" ", "\xa0")))
            pieces.append(parts[field] if field else "")
        return "".join(pieces)

    def number(self, value: float) -> str:
        if value < 0:
            return "<mo>−</mo>" + self.number(-value)
        if value == math.pi:
            return "<mi>π</mi>"
        mantissa, power = scientific(value)
        if not power:
            return _element("mn", mantissa)
        tens = f"<msup><mn>10</mn>{_row(self.number(power))}</msup>"
        return tens if mantissa == "1" else _element("mn", mantissa) + "<mo>·</mo>" + tens

    def fenced(self, text: str, opening: str, closing: str) -> str:
        """The fences grow only around what is tall, and can do so only if it stays on one line."""
        plain = f'<mo stretchy="false">{opening}</mo>{text}<mo stretchy="false">{closing}</mo>'
        if _BREAK in text and _letters(text) > self.longest:
            return plain
        return _row(f"<mo>{opening}</mo>{text}<mo>{closing}</mo>" if re.search("<mfrac>|<msqrt>", text) else plain)

    def bracketed(self, text: str) -> str:
        return self.fenced(text, "(", ")")

    def total(self, terms: list[str]) -> str:
        signed = [("<mo>+</mo>" if term[0] == "+" else "<mo>−</mo>") + term[2:] for term in terms]
        return _BREAK.join(signed).removeprefix("<mo>+</mo>")

    def product(self, left: f.Expression, right: f.Expression) -> Printed:
        """A factor that is itself a product needs no brackets."""
        least = PRODUCT if isinstance(right, f.Product) else POWER
        return self.say(left, PRODUCT) + self.times + self.say(right, least), PRODUCT

    def quotient(self, top: f.Expression, bottom: f.Expression) -> Printed:
        sides = self.say(top), self.say(bottom)
        if any(_BREAK in side and _letters(side) > 1.3 * self.longest for side in sides):
            return super().quotient(top, bottom)
        return f"<mfrac>{_row(sides[0])}{_row(sides[1])}</mfrac>", POWER

    def power(self, base: f.Expression, exponent: f.Expression) -> Printed:
        return f"<msup>{_row(self.say(base, ATOM))}{_row(self.say(exponent))}</msup>", POWER

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        if name == "abs":
            return self.fenced(self.say(arguments[0]), "|", "|"), ATOM
        if name == "sqrt" and _letters(inner := self.say(arguments[0])) <= self.longest:
            return f"<msqrt>{_row(inner)}</msqrt>", ATOM
        return super().call(name, arguments)

    def _printed(self, expression: f.Expression) -> Printed:
        text, hold = super()._printed(expression)
        return text, min(hold, PRODUCT) if f.constant_of(expression) and "<msup>" in text else hold
