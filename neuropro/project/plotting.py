"""Saving a forecast or a response surface as a picture."""

from pathlib import Path

from neuropro.engine.analysis.surface import Surface
from neuropro.engine.forecasting import Outlook
from neuropro.errors import UserError
from neuropro.export.charts.outlook import outlook_plot
from neuropro.export.charts.surface import response_surface
from neuropro.files import check_writable, replacing
from neuropro.language import tr

PICTURES = (".png", ".svg")


def check_picture(path: str | Path) -> Path:
    if Path(path).suffix.lower() not in PICTURES:
        raise UserError(tr("The name of a picture ends in .png or .svg, and {path} does not.").format(path=path))
    check_writable(path)
    return Path(path)


def save_plot(result: Outlook | Surface, path: str | Path) -> None:
    """As PNG or SVG, by the file's suffix."""
    from neuropro.export import figures

    path = check_picture(path)
    plot = outlook_plot(result) if isinstance(result, Outlook) else response_surface(result)
    content = figures.png(plot) if path.suffix.lower() == ".png" else figures.svg(plot).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)
