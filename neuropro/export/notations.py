"""The formula as text to paste elsewhere. A model too large for the short form is given in full."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_col_to_name

from neuropro import formula as f
from neuropro.export.equations import Equation, Form, as_text, full_form, short_form
from neuropro.export.mathml import document
from neuropro.export.sheets.one_cell import one_cell
from neuropro.formula.texts import fold
from neuropro.language import listed, tr


@dataclass(frozen=True)
class Snippet:
    text: str
    advice: str = ""  # on where to paste it


def _form(formula: f.Formula) -> Form:
    return short_form(formula) or full_form(formula)


def _equations(formula: f.Formula) -> list[Equation]:
    return [equation for _, equations in _form(formula) for equation in equations]


def _text(formula: f.Formula, columns: Sequence[str]) -> Snippet:
    return Snippet(as_text(_form(formula)))


def _word(formula: f.Formula, columns: Sequence[str]) -> Snippet:
    """Word turns MathML that is pasted as plain text into an equation that can be edited."""
    rows = [row for equation in _equations(formula) for row in equation.rows()]
    return Snippet(document(rows), tr("Paste it into Word, where it becomes an equation."))


def _latex_rows(source: str) -> str:
    """A long sum is broken where its source is, but not within a fraction or another group."""
    text, *rest = source.split("\n")
    for line in rest:
        bare = re.sub(r"\\[{}]", "", text)
        text += (" \\\\\n& \\qquad " if bare.count("{") == bare.count("}") else "") + line
    return text


def _latex(formula: f.Formula, columns: Sequence[str]) -> Snippet:
    lines = " \\\\\n".join("& " + _latex_rows(equation.latex) for equation in _equations(formula))
    return Snippet(f"\\begin{{align*}}\n{lines}\n\\end{{align*}}\n", tr("It needs the package amsmath."))


def _excel(formula: f.Formula, columns: Sequence[str]) -> Snippet:
    """For row 2 of the model's own table, or else of a sheet that has just its inputs."""
    places = {fold(name): place for place, name in enumerate(columns)}
    if not all(fold(field.name) in places for field in formula.asked):
        places = {fold(field.name): place for place, field in enumerate(formula.asked)}
    addresses = {field.name: xl_col_to_name(places[fold(field.name)]) + "2" for field in formula.asked}
    cells = listed([f"{address} = {name}" for name, address in addresses.items()])
    advice = tr("Paste it into a free cell of row 2, and fill it down. It reads {cells}.").format(cells=cells)
    return Snippet(one_cell(formula, addresses), advice)


NOTATIONS: dict[str, Callable[[f.Formula, Sequence[str]], Snippet]] = {
    "text": _text,
    "word": _word,
    "excel": _excel,
    "latex": _latex,
}
