"""Saving a forecast or a response surface as a picture, and a forecast as a report."""

from pathlib import Path

from neuropro.engine.analysis.surface import Surface
from neuropro.engine.forecasting import Outlook
from neuropro.errors import UserError
from neuropro.export.charts.outlook import outlook_plot
from neuropro.export.charts.surface import response_surface
from neuropro.files import check_writable, replacing
from neuropro.language import tr
from neuropro.project.exporting import FORMATS

PICTURES = (".png", ".svg")
REPORTS = {FORMATS[name].title: FORMATS[name].suffixes for name in ("docx", "html")}


def check_picture(path: str | Path) -> Path:
    if Path(path).suffix.lower() not in PICTURES:
        raise UserError(tr("The name of a picture ends in .png or .svg, and {path} does not.").format(path=path))
    check_writable(path)
    return Path(path)


def check_report(path: str | Path) -> Path:
    if not any(Path(path).suffix.lower() in suffixes for suffixes in REPORTS.values()):
        raise UserError(tr("The name of a report ends in .docx or .html, and {path} does not.").format(path=path))
    check_writable(path)
    return Path(path)


def save_report(outlook: Outlook, path: str | Path) -> None:
    """A forecast with its verdict, plot, table and formula: for Word or as HTML, by the file's suffix."""
    from neuropro.export.report.html import html
    from neuropro.export.report.word import word
    from neuropro.project.report.forecast import outlook_document

    path, document = check_report(path), outlook_document(outlook)
    content = word(document) if path.suffix.lower() == ".docx" else html(document).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)


def save_plot(result: Outlook | Surface, path: str | Path) -> None:
    """As PNG or SVG, by the file's suffix."""
    from neuropro.export import figures

    path = check_picture(path)
    plot = outlook_plot(result) if isinstance(result, Outlook) else response_surface(result)
    content = figures.png(plot) if path.suffix.lower() == ".png" else figures.svg(plot).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)
