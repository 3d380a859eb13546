"""The model as a web calculator: one HTML file that needs no network, and holds no row of the table."""

import base64
import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from neuropro import formula as f
from neuropro.export.code import javascript
from neuropro.export.equations import short_form
from neuropro.export.mathml import document
from neuropro.export.program import UNSEEN, Output, Program, Reader, Target, lower
from neuropro.export.verbal import number, span
from neuropro.formula.working import typical_value
from neuropro.language import current_language, tr

PHONE_LETTERS = 38  # of an equation, across a phone

Table = tuple[str, Sequence[Sequence[str]]]  # a title, and lines of cells under a header


def _tag(name: str, content: str | None = "", /, **attributes: object) -> str:
    """The content is markup, and None for an element that has no end. Attributes that are None are left out."""
    pairs = ((key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items() if value is not None)
    opening = f"<{name}" + "".join(f' {key}="{escape(str(value))}"' for key, value in pairs) + ">"
    return opening if content is None else f"{opening}{content}</{name}>"


def _options(formula: f.Formula, reader: Reader) -> list[tuple[str, str, float | None]]:
    """Each choice's value, text and number. A computed field may tell an unlisted state from a gap."""
    caption = formula.caption(reader.field.name)
    options = [(state, caption.meaning(state), float(place)) for place, state in enumerate(reader.states)]
    if any(field.computed and reader.field.name in f.fields_in(field.computed) for field in formula.computed):
        options.append((" ", tr("something else"), UNSEEN))
    return [*options, ("", tr("not known"), None)]


def _control(formula: f.Formula, reader: Reader, place: int) -> str:
    field, example = reader.field, typical_value(reader.field)
    shared = {"id": f"field{place}", "name": field.name, "aria_describedby": f"hint{place} flag{place}"}
    if isinstance(example, str):
        options = (
            _tag("option", escape(text), value=value, selected="" if value == example else None)
            for value, text, _ in _options(formula, reader)
        )
        control, hint = _tag("select", "".join(options), **shared), ""
    else:
        # A phone's keypad for decimals has no minus and no letters.
        keypad = "decimal" if field.low >= 0 and not reader.spellings else "text"
        typical = number(example)
        control = _tag("input", None, type="text", inputmode=keypad, value=typical, **shared)
        hint = span(field.low, field.high)
    title = escape(formula.caption(field.name).title(field.name))
    caption = _tag("label", title, for_=f"field{place}") + _tag("small", escape(hint), id=f"hint{place}")
    return _tag("div", _tag("div", caption) + control + _tag("p", id=f"flag{place}", class_="flag"), class_="field")


def _field_facts(program: Program, reader: Reader) -> dict[str, Any]:
    formula, field = program.formula, reader.field
    example, given = typical_value(field), program.given[field.name]
    return {
        "title": formula.caption(field.name).label or field.name,
        "typical": field.states.index(example) if isinstance(example, str) else example,
        "options": [value for _, _, value in _options(formula, reader)] if field.states else None,
        "words": [[word, None if math.isnan(value) else value] for word, value in reader.folded.items()],
        "range": [field.low, field.high],
        "replaced": given.key if isinstance(given, f.Ref) else None,
    }


def _output_facts(formula: f.Formula, output: Output) -> dict[str, Any]:
    answer, caption = output.answer, formula.caption(output.answer.name)
    extras = [
        {"suffix": extra.suffix, "title": extra.title, "percent": extra.percent, "key": column.value.key}
        for extra, column in zip(answer.extras, output.columns[1:], strict=True)
    ]
    return {
        "name": answer.name,
        "title": caption.label or answer.name,
        "unit": caption.unit,
        "key": output.value.key,
        "extras": extras,
        "span": answer.high - answer.low if isinstance(answer, f.NumberAnswer) else 0,
        "states": [{"value": state, "text": caption.meaning(state)} for state in output.columns[0].states],
        "votes": [vote.key for vote in output.votes],
        "chances": [chance.key for chance in output.chances],
    }


def _words() -> dict[str, str]:
    return {
        "gap": tr("Not given."),
        "outside": tr("Outside the range of the data."),
        "notNumber": tr("This is not a number."),
        "thousands": tr("Type it without the separator of thousands."),
        "mend": tr("Correct the marked value."),
        "filled": tr("A gap was filled in."),
        "beyond": tr("Outside the range of the data: {names}."),
        "remote": tr("This combination of inputs is far from the training rows."),
        "wanting": tr("There is no answer without more inputs."),
        "undefined": tr("The formula is undefined for these values."),
        "interval": tr("95% interval"),
        "probability": tr("Probability of {state}"),
        "lead": tr("Lead of {state}"),
        "from": tr("{measure}: from {typical} in the typical case to {value}."),
        "typical": tr("This is the typical case. Change a value to see what it adds."),
        "estimated": tr("The shares are estimated."),
    }


def _script(program: Program, steps: Sequence[f.Line]) -> str:
    formula = program.formula
    results = [result for output in program.outputs for result in (*output.votes, *output.chances)]
    results += [column.value for column in program.columns]
    results += [flag for check in program.checks for flag in (check.known, check.outside) if flag]
    results += [value for value in (*program.given.values(), program.remote) if isinstance(value, f.Ref)]
    results += [program.refs[line.key] for line in steps]
    facts = {
        "fields": [_field_facts(program, reader) for reader in program.readers],
        "outputs": [_output_facts(formula, output) for output in program.outputs],
        "known": [check.known.key for check in program.checks],
        "computed": [
            {"title": formula.caption(check.field.name).label or check.field.name, "outside": check.outside.key}
            for check in program.checks
            if check.field.computed and check.outside
        ],
        "steps": [{"title": line.name, "key": program.refs[line.key].key} for line in steps],
        "remote": program.remote and program.remote.key,
        "size": sum(f.size_of(line.expression) for line in program.lines),
        "words": _words(),
    }
    data = json.dumps(facts).replace("<", "\\u003c")  # so that no name can end the script
    behaviour = "\n".join((files(__name__) / name).read_text("utf-8") for name in ("shapley.js", "page.js"))
    return f'"use strict";\nconst FACTS = {data};\n{javascript.source(program, results)}\n{behaviour}'


def _section(title: str, content: str, **attributes: object) -> str:
    return _tag("section", _tag("h2", escape(title)) + content, **attributes)


def _table(title: str, lines: Sequence[Sequence[str]]) -> str:
    header, *body = lines
    rows = [_tag("tr", "".join(_tag("th", escape(cell)) for cell in header))]
    rows += [_tag("tr", "".join(_tag("td", escape(cell)) for cell in line)) for line in body]
    return _section(title, _tag("table", "".join(rows)), class_="card")


def _equations(formula: f.Formula) -> Iterator[str]:
    for _, equations in short_form(formula):
        for equation in equations:
            if equation.prose:
                yield _tag("p", escape(equation.text))
            else:
                yield _tag("div", "".join(document([row]) for row in equation.rows(PHONE_LETTERS)), class_="equation")


def calculator(
    formula: f.Formula, remarks: Sequence[str] = (), card: Sequence[Table] = (), steps: Sequence[f.Line] = ()
) -> str:
    """The remarks tell how good the model is. A points card has its tables, and its total among the `steps` shown."""
    program = lower(formula, Target("javascript"))
    script = _script(program, steps)
    names = ", ".join(formula.caption(answer.name).label or answer.name for answer in formula.answers)
    title = escape(tr("Calculator for {names}").format(names=names))
    controls = "".join(_control(formula, reader, place) for place, reader in enumerate(program.readers))
    buttons = _tag("button", tr("Clear"), type="button", id="clear") + _tag("button", tr("Typical case"), type="reset")
    equations = "" if card else "".join(_equations(formula))
    parts = [
        _tag("h1", title),
        _tag("noscript", _tag("p", escape(tr("Open this file in a browser: a preview cannot calculate.")))),
        _tag("div", id="answers", role="status"),
        _tag("form", controls + _tag("div", buttons, class_="buttons"), autocomplete="off"),
        _section(tr("What each input contributed"), _tag("div", id="contributions"), id="shares"),
        *(_table(*table) for table in card),
        _section(tr("The formula"), equations) if equations else "",
        _section(tr("About the model"), "".join(_tag("p", escape(remark)) for remark in remarks), id="about"),
    ]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = [
        _tag("meta", None, charset="utf-8"),
        _tag("meta", None, name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", None, http_equiv="Content-Security-Policy", content=policy),
        _tag("title", title),
        _tag("style", (files(__name__) / "page.css").read_text("utf-8")),
    ]
    body = _tag("main", "\n".join(parts), class_="with-card" if card else None) + "\n" + _tag("script", script)
    page = _tag("head", "\n".join(head)) + "\n" + _tag("body", body)
    return "<!DOCTYPE html>\n" + _tag("html", page, lang=current_language()) + "\n"
