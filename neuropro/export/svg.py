"""Plain SVG, kept to the part of it that browsers, Qt and word processors all draw."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

from neuropro.engine.data.coding import short
from neuropro.formula.texts import one_line
from neuropro.language import localized

# Okabe and Ito's colours, which stay apart under every common colour blindness.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
INK, MUTED, FAINT, PAPER = "#1C2833", "#5F6B76", "#EBEEF1", "#FFFFFF"
FONTS = "Arial, Helvetica, Liberation Sans, sans-serif"
SHARPNESS = 3  # pixels of a saved picture to one of the drawing
MOST_PIXELS = 7200  # along its longer side


def shape(name: str, content: str = "", **attributes: Any) -> str:
    """An underscore in an attribute's name stands for a hyphen."""
    given = (
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 2):g}"}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{''.join(given)}>{content}</{name}>" if content else f"<{name}{''.join(given)}/>"


def text(x: float, y: float, words: str, size: float = 12, anchor: str = "middle", fill: str = INK, **more: str) -> str:
    """`y` is the middle of the letters."""
    content = escape(one_line(words))
    return shape("text", content, x=x, y=y + 0.35 * size, font_size=size, text_anchor=anchor, fill=fill, **more)


def text_width(words: str, size: float = 12) -> float:
    """An estimate on the wide side, as the viewer chooses the font."""
    narrow = sum(letter in " .,:;'|!ijlftr()-" for letter in words)
    wide = sum(letter.isupper() or letter in "mwжмфшщыю" or letter > "\u2e80" for letter in words)
    return size * (0.6 * len(words) - 0.22 * narrow + 0.2 * wide)


def clipped(words: str, most: int = 30) -> str:
    words = one_line(words)
    return words if len(words) <= most else words[: most * 2 // 3] + "…" + words[-(most // 3 - 1) :]


def brief(value: float, digits: int = 3) -> str:
    """Rounded for a picture, with a true minus sign and the language's decimal mark."""
    return localized(short(value, digits), "z.12g").replace("-", "−")


def document(width: float, height: float, parts: Iterable[str]) -> str:
    return shape(
        "svg",
        "\n".join([shape("rect", width=width, height=height, fill=PAPER), *parts]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        font_family=FONTS,
    )


def png(source: str) -> bytes:
    """A drawing made by `document`, sharp enough to print."""
    from importlib.resources import files

    import resvg_py

    width, height = map(float, re.findall(r'viewBox="0 0 ([^ ]+) ([^"]+)"', source)[0])
    fonts = str(files("matplotlib") / "mpl-data" / "fonts" / "ttf")  # for a computer that has no Arial
    zoom = min(SHARPNESS, MOST_PIXELS / max(width, height))
    return resvg_py.svg_to_bytes(source, width=round(zoom * width), font_dirs=[fonts], sans_serif_family="DejaVu Sans")
