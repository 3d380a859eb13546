"""MathML as Office Math (OMML, ECMA-376 part 1, 22.1): the equations that Word and LibreOffice let one edit."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

NAMESPACES = (
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)
# For each element of MathML: the element of OMML, and the names of its parts in MathML's order.
_STRUCTURES = {
    "mfrac": ("f", ("num", "den")),
    "msup": ("sSup", ("e", "sup")),
    "msub": ("sSub", ("e", "sub")),
    "msubsup": ("sSubSup", ("e", "sub", "sup")),
}
_BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|", "⌊": "⌋", "⌈": "⌉"}
_LOOKALIKES = str.maketrans({'"': "”", "\\": "∖"})  # LibreOffice would take these for the end of a name, or an escape
_OPERATORS = set("+−=<>≤≥≠·⋅×/")


def omml(mathml: str) -> str:
    """An equation that stands on a line of its own, at the left."""
    body = _converted(ElementTree.fromstring(mathml))
    left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
    return f"<m:oMathPara {NAMESPACES}>{left}<m:oMath>{body}</m:oMath></m:oMathPara>"


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _within(name: str, *parts: str) -> str:
    return f"<m:{name}>{''.join(parts)}</m:{name}>"


def _setting(name: str, value: str) -> str:
    return f"<m:{name} m:val={quoteattr(value)}/>"


def _run(text: str, *, plain: bool, italic: bool = False) -> str:
    """Plain text is never read as mathematics, so a field may be called "in" or "a/b"."""
    slant = "<w:i/>" if italic else ""
    look = f'<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>{slant}</w:rPr>'
    return _within(
        "r",
        "<m:rPr><m:nor/></m:rPr>" if plain else "",
        look,
        f'<m:t xml:space="preserve">{escape(text.translate(_LOOKALIKES))}</m:t>',
    )


def _converted(element: Element) -> str:
    tag, text = _tag(element), (element.text or "")
    if tag in _STRUCTURES:
        name, parts = _STRUCTURES[tag]
        return _within(name, *(_within(part, _converted(child)) for part, child in zip(parts, element, strict=True)))
    match tag:
        case "mi" | "mn" | "mo" | "mtext":
            italic = element.get("mathvariant") == "italic"
            native = (
                text in _OPERATORS if tag == "mo" else tag == "mn" or (italic and len(text) == 1 and text.isalpha())
            )
            return _run(text, plain=not native, italic=italic) if text else ""
        case "mspace":
            return _run("\N{EM SPACE}", plain=True)
        case "msqrt":
            hidden = _within("radPr", _setting("degHide", "1"))
            return _within("rad", hidden, "<m:deg/>", _within("e", _row(list(element))))
        case "mroot":
            return _within("rad", _within("deg", _converted(element[1])), _within("e", _converted(element[0])))
        case "mtable":
            return _matrix(element)
    return _row(list(element))


def _row(children: list[Element]) -> str:
    """Brackets around the whole row grow with what they hold. A brace may stand alone, before a list of cases."""
    signs = [child.text if _tag(child) == "mo" and child.get("stretchy") != "false" else None for child in children]
    if len(children) > 1 and (opening := signs[0]) in _BRACKETS:
        closed = signs[-1] == _BRACKETS[opening]
        if closed or opening == "{":
            ends = _setting("begChr", opening), _setting("endChr", _BRACKETS[opening] if closed else "")
            return _within("d", _within("dPr", *ends), _within("e", _row(children[1 : -1 if closed else None])))
    return "".join(map(_converted, children))


def _matrix(table: Element) -> str:
    width = max(map(len, table))
    columns = _within("mcs", _within("mc", _within("mcPr", _setting("count", str(width)), _setting("mcJc", "left"))))
    rows = ([*map(_converted, row), *[""] * (width - len(row))] for row in table)
    lines = (_within("mr", *(_within("e", cell) for cell in cells)) for cells in rows)
    return _within("m", _within("mPr", _setting("plcHide", "1"), columns), *lines)
