"""The verbal description as a LaTeX document, for pdfLaTeX, XeLaTeX or LuaLaTeX."""

import re
import unicodedata
from string import Formatter

from neuropro import formula as f
from neuropro.errors import UserError
from neuropro.export.verbal import Speaker, scientific, split_name
from neuropro.formula.printing import ATOM, POWER, Printed
from neuropro.formula.texts import one_line
from neuropro.language import tr

MOST_TERMS = 10_000  # some eighty pages
MOST_IN_FRACTION = 24  # nodes; a fraction cannot be broken across lines

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage{amsmath,iftex}
\usepackage[margin=2cm]{geometry}
\ifPDFTeX
  \usepackage[T2A,T1]{fontenc}
  \usepackage[utf8]{inputenc}
  \newcommand{\Cyr}[1]{{\fontencoding{T2A}\selectfont #1}}
  % A character that these fonts lack is shown by its code.
  \newcommand{\Rare}[2]{\ifcsname u8:\detokenize{#1}\endcsname #1\else [U+#2]\fi}
\else
  \usepackage{fontspec}
  \IfFontExistsTF{cmunrm.otf}{\setmainfont{cmunrm.otf}[ItalicFont=cmunti.otf,BoldFont=cmunbx.otf]}{%
    \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{\setmainfont{DejaVu Serif}}}
  \newcommand{\Cyr}[1]{#1}
  \newcommand{\Rare}[2]{#1}
\fi
\newcommand{\Line}[1]{{\raggedright\hangindent=3em\noindent$\displaystyle #1$\par\smallskip}}
\begin{document}
\setlength{\lineskip}{3pt}
"""
_SIGNS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{sign: "{" + sign + "}" for sign in "-`',<>"},  # two in a row would make a ligature
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "−": r"\ensuremath{-}",
    "≤": r"\ensuremath{\le}",
    "≥": r"\ensuremath{\ge}",
}
_RELATIONS = {"<": "<", "<=": r"\le ", "=": "=", "<>": r"\ne ", ">=": r"\ge ", ">": ">"}
_GREEK_CAPITALS = "ΓΔΘΛΞΠΣΥΦΨΩ"


def _greek(letter: str) -> str:
    """Any other letter stays as it is."""
    if letter in _GREEK_CAPITALS or ("α" <= letter <= "ω" and letter not in "ος"):
        name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        return rf"\ensuremath{{\{name.title() if letter.isupper() else name}}}"
    return letter


def _letter(letter: str) -> str:
    if letter in _SIGNS or letter.isascii() or _greek(letter) != letter:
        return _SIGNS.get(letter, _greek(letter))
    return letter if "Ё" <= letter <= "я" or letter == "ё" else rf"\Rare{{{letter}}}{{{ord(letter):04X}}}"


def _text(text: str) -> str:
    runs = re.split(r"([Ѐ-ӿ]+(?: [Ѐ-ӿ]+)*)", unicodedata.normalize("NFC", text))
    escaped = ("".join(map(_letter, run)) for run in runs)
    return "".join(rf"\Cyr{{{run}}}" if index % 2 else run for index, run in enumerate(escaped))


class Latex(Speaker):
    """Everything is in math mode, with plain brackets, so that TeX can break a long sum."""

    times, separator = r" \cdot\nobreak ", ";\\ \\allowbreak\n"
    own_macros = True  # of the preamble, for letters that a font may lack

    def text(self, text: str) -> str:
        return _text(text) if self.own_macros else "".join(_SIGNS.get(letter, _greek(letter)) for letter in text)

    def name(self, text: str) -> str:
        stem, index, primes = split_name(text)
        return rf"\textit{{{self.text(stem)}}}" + (rf"_{{\text{{{self.text(index)}}}}}" if index else "") + primes

    def function_name(self, name: str) -> str:
        return rf"\operatorname{{{name}}}"

    def infix(self, sign: str) -> str:
        return f" {_RELATIONS[sign]} " if sign in _RELATIONS else rf"\text{{ {sign} }}"

    def state(self, text: str) -> str:
        return rf"\text{{``{self.text(one_line(text))}''}}"

    def words(self, template: str, parts: dict[str, str]) -> str:
        pieces = []
        for words, field, _, _ in Formatter().parse(template):
            for word in re.findall(r" |[^ ]+", words):
                signs = {" ": r"\ \allowbreak ", "-1": "{-1}", "*": r"{\cdot}", "→": r"{\to}"}
                pieces.append(signs.get(word) or rf"\text{{{self.text(word)}}}")
            pieces.append(parts[field] if field else "")
        return "".join(pieces)

    def number(self, value: float) -> str:
        mantissa, power = scientific(value)
        return "{" + mantissa.replace(",", "{,}") + (rf"\times10^{{{power}}}" if power else "") + "}"

    def quotient(self, top: f.Expression, bottom: f.Expression) -> Printed:
        if f.size_of(top) + f.size_of(bottom) > MOST_IN_FRACTION:
            return super().quotient(top, bottom)
        return rf"\frac{{{self.say(top)}}}{{{self.say(bottom)}}}", POWER

    def power(self, base: f.Expression, exponent: f.Expression) -> Printed:
        return f"{{{self.say(base, ATOM)}}}^{{{self.say(exponent)}}}", POWER

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        if name == "abs":
            return rf"\lvert {self.say(arguments[0])}\rvert ", ATOM
        if name == "sqrt" and f.size_of(arguments[0]) <= MOST_IN_FRACTION:
            return rf"\sqrt{{{self.say(arguments[0])}}}", ATOM
        return super().call(name, arguments)

    def total(self, terms: list[str]) -> str:
        """Three terms to a line of the source."""
        return super().total([term + "\n" if k % 3 == 2 else term for k, term in enumerate(terms[:-1])] + terms[-1:])


def source(formula: f.Formula) -> str:
    terms = sum(len(part.xs) if isinstance(part, f.Lookup) else 1 for part in formula.parts())
    if terms > MOST_TERMS:
        message = tr(
            "This formula has {count} terms, and LaTeX export takes at most {most}. Simplify the network first."
        )
        raise UserError(message.format(count=terms, most=MOST_TERMS))
    sections = [
        "\n".join([rf"\subsection*{{{_text(title)}}}", *(rf"\Line{{{line}}}" for line in lines)])
        for title, lines in Latex(formula).sections()
    ]
    return _PREAMBLE + "\n" + "\n\n".join(sections) + "\n\n\\end{document}\n"
