"""The formats that a network can be written in. The command line's help lists them, so this imports nothing heavy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from neuropro.errors import UserError
from neuropro.files import replacing, spare_sources
from neuropro.language import phrase, speaking, tr

if TYPE_CHECKING:
    from neuropro.engine.network import Network
    from neuropro.export.notations import Snippet
    from neuropro.project.study import Study


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    write: Callable[[Study], str | bytes]
    viewable: bool = False  # opening it shows it, where opening a program might run it
    obstacle: Callable[[Network], str] = lambda network: ""  # why the format cannot hold a network


def _loaded(module: str) -> Any:
    return import_module(f"neuropro.{module}")


def _printed(module: str, function: str) -> Callable[[Study], str | bytes]:
    """By a function in `export` that takes the formula alone."""
    return lambda study: getattr(_loaded(f"export.{module}"), function)(study.network.formula)


def _calculator(function: str) -> Callable[[Study], str | bytes]:
    return lambda study: getattr(_loaded("project.calculators"), function)(study)


def _report(*, rows: bool) -> Callable[[Study], str]:
    return lambda study: _loaded("project.report").report(study, rows=rows)


FORMATS = {
    "xlsx": Format(phrase("Excel calculator"), (".xlsx",), _calculator("excel_calculator"), True),
    "docx": Format(phrase("Word report"), (".docx",), lambda study: _loaded("project.report").word_report(study), True),
    "html": Format(phrase("Report"), (".html", ".htm"), _report(rows=False), True),
    "html-rows": Format(phrase("Report with every row"), (".html",), _report(rows=True), True),
    "web": Format(phrase("Web calculator"), (".html", ".htm"), _calculator("web_calculator"), True),
    "text": Format(phrase("Verbal description"), (".txt",), lambda study: study.verbalize(), True),
    "latex": Format(phrase("LaTeX document"), (".tex",), _printed("latex", "source")),
    "svg": Format(phrase("Diagram"), (".svg",), _printed("diagram_svg", "picture"), True),
    "python": Format(phrase("Python module"), (".py",), _printed("code.python", "source")),
    "c": Format(phrase("C source"), (".c", ".h"), _printed("code.c99", "source")),
    "onnx": Format(phrase("ONNX model"), (".onnx",), _printed("code.onnx_graph", "model")),
    "sql": Format(phrase("SQL query"), (".sql",), _printed("code.sql", "source")),
    "nnet": Format(
        phrase("nnet network"),
        (".txt", ".nnet", ".net"),
        lambda study: _loaded("export.nnet").exported(study.network),
        obstacle=lambda network: _loaded("export.nnet").obstacle(network),
    ),
}


# The ways to copy a formula, which `export.notations` writes.
NOTATIONS = {
    "word": phrase("As an equation for Word"),
    "excel": phrase("As the formula of an Excel cell"),
    "latex": phrase("As LaTeX"),
    "text": phrase("As text"),
}


def snippet(study: Study, notation: str, language: str | None = None) -> Snippet:
    """The formula as text to paste elsewhere."""
    if notation not in NOTATIONS:
        message = tr("There is no format “{name}”. The formats are: {formats}.")
        raise UserError(message.format(name=notation, formats=", ".join(NOTATIONS)))
    columns = list(study.table.frame.columns) if study.table else []
    with speaking(language):
        return _loaded("export.notations").NOTATIONS[notation](study.network.formula, columns)


def export_network(study: Study, path: str | Path, format: str | None = None, language: str | None = None) -> None:
    """Without a format, the file's suffix tells it. Without a language, texts are in the present one."""
    suffix = Path(path).suffix.lower()
    name = (
        format.lower()
        if format
        else next((name for name, written in FORMATS.items() if suffix in written.suffixes), None)
    )
    if name is None:
        message = tr("The name {path} does not tell the format. Give one of: {formats}.")
        raise UserError(message.format(path=path, formats=", ".join(FORMATS)))
    if name not in FORMATS:
        message = tr("There is no format “{name}”. The formats are: {formats}.")
        raise UserError(message.format(name=format, formats=", ".join(FORMATS)))
    spare_sources(path, [table.source for table in (study.table, study.holdout_table) if table])
    with speaking(language):
        content = FORMATS[name].write(study)
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
