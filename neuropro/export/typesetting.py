"""Equations drawn as SVG outlines, which look the same whatever fonts a computer has."""

import threading
from xml.etree import ElementTree

from neuropro.export.equations import Equation
from neuropro.export.mathml import LINE_LETTERS, document

SIZE = 24  # pixels: the height of the type

_font_in_use = threading.Lock()  # ziamath reads its font through one open file


def typeset(equation: Equation, colour: str = "black", letters: float = LINE_LETTERS) -> list[str]:
    """One drawing for each line of the equation."""
    import ziamath

    drawings = []
    with _font_in_use:
        ziamath.config.svg2 = False  # Qt knows no <symbol>
        for row in equation.rows(letters):
            drawing = ziamath.Math(document([row]), size=SIZE).svgxml()
            for shape in drawing.iter():
                shape.attrib.update({key: colour for key in ("fill", "stroke") if shape.get(key) == "black"})
            drawing.set("fill", colour)
            drawings.append(ElementTree.tostring(drawing, encoding="unicode"))
    return drawings
