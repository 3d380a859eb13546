"""Making Qt's SVG fit for programs other than browsers."""

import re
from functools import partial
from xml.etree import ElementTree

_PAIR = re.compile(r"(-?[\d.]+(?:e[-+]?\d+)?),(-?[\d.]+(?:e[-+]?\d+)?)")


def _moved(matrix: list[float], pair: re.Match[str]) -> str:
    (a, b, c, d, e, f), x, y = matrix, float(pair[1]), float(pair[2])
    return f"{a * x + c * y + e:.2f},{b * x + d * y + f:.2f}"


def with_plain_strokes(drawing: bytes) -> bytes:
    """Qt writes a plot's lines in the data's units, with strokes that are marked as not to be scaled.

    Many editors ignore that mark, and draw each line as wide as the picture. So the points are moved instead.
    """
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    root = ElementTree.fromstring(drawing)
    for group in root.iter("{http://www.w3.org/2000/svg}g"):
        transform = group.get("transform", "")
        if not transform.startswith("matrix(") or any(len(shape) for shape in group):
            continue
        move = partial(_moved, [float(number) for number in transform[7:-1].split(",")])
        del group.attrib["transform"]
        for shape in group:
            points = next((name for name in ("d", "points") if name in shape.attrib), None)
            if points and shape.attrib.pop("vector-effect", "") == "non-scaling-stroke":
                shape.set(points, _PAIR.sub(move, shape.attrib[points]))
            else:
                shape.set("transform", f"{transform} {shape.get('transform', '')}".strip())
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))
