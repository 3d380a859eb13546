"""A report as a Word document: styles, real tables, equations to edit, and figures at print resolution."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
import numpy as np
from docx.document import Document as Docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu, Mm, Pt, RGBColor

from neuropro.export import figures, svg
from neuropro.export.report.document import UNBROKEN, Block, Document, Equation, Figure, Heading, Paragraph, Table
from neuropro.export.report.omml import omml
from neuropro.formula.texts import one_line
from neuropro.language import current_language

A4, MARGIN = (Mm(210), Mm(297)), Mm(22)
TEXT_WIDTH, TALLEST_FIGURE = A4[0] - 2 * MARGIN, Mm(215)
LETTER, CELL_PADDING = Pt(5.7), Pt(9)  # in a table; on the wide side, as the font may be replaced
BOLD = 1.12  # times as wide
SHORT = 8  # letters of a cell that stays on one line, such as "< 0.001"
WORD = 18  # letters of a word that a column keeps whole, at most
FONT = "Times New Roman"
# Font, size, bold, and the points before and after.
_STYLES = {
    "Normal": (FONT, 11, False, 0, 6),
    "Title": (FONT, 18, True, 0, 10),
    "Heading 1": (FONT, 14, True, 16, 6),
    "Heading 2": (FONT, 12, True, 10, 4),
    "Caption": (FONT, 10, False, 8, 8),
    "Lead": (FONT, 11, False, 0, 4),
    "Cell": (FONT, 9, False, 1, 1),
    "Equation": (FONT, 10, False, 2, 4),
    "Listing": ("Courier New", 8.5, False, 0, 2),
}
_LOCALES = {"en": "en-GB", "ru": "ru-RU"}


def word(document: Document) -> bytes:
    file = _blank(document.title)
    file.add_paragraph(one_line(document.title), "Title")
    for block in document.numbered():
        _add(file, block)
    data = io.BytesIO()
    file.save(data)
    return data.getvalue()


def _element(name: str, inner: str = "", **attributes: object) -> BaseOxmlElement:
    """Of WordprocessingML, for the few things that python-docx has no name for."""
    given = "".join(f' w:{key}="{value}"' for key, value in attributes.items())
    return parse_xml(f"<w:{name} {nsdecls('w')}{given}>{inner}</w:{name}>")


def _blank(title: str) -> Docx:
    file = docx.Document()
    properties, page = file.core_properties, file.sections[0]
    properties.title, properties.author, properties.comments = one_line(title)[:255], "", "NeuroPro"
    properties.created = properties.modified = datetime.now(UTC)
    page.page_width, page.page_height = A4
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    for name, (font, size, bold, before, after) in _STYLES.items():
        style = file.styles[name] if name in file.styles else file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for inherited in style.element.xpath(".//w:rFonts | .//w:pBdr"):  # the template's theme fonts would win
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.bold, style.font.color.rgb = (
            font,
            Pt(size),
            bold,
            RGBColor(0, 0, 0),
        )
        look = style.paragraph_format
        look.space_before, look.space_after, look.line_spacing = Pt(before), Pt(after), 1.0
    file.styles["Lead"].paragraph_format.left_indent = Mm(6)
    file.styles["Listing"].paragraph_format.left_indent = Mm(10)
    file.styles["Listing"].paragraph_format.first_line_indent = -Mm(10)
    for language in file.styles.element.xpath(".//w:lang"):
        language.set(qn("w:val"), _LOCALES[current_language()])
    for mode in file.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")  # or Word would open it in the mode of an old version
    footer = page.footer.paragraphs[0]
    footer.style, footer.alignment = file.styles["Cell"], WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(_element("fldSimple", "<w:r><w:t>1</w:t></w:r>", instr="PAGE"))
    return file


def _add(file: Docx, block: Block) -> None:
    match block:
        case Heading(text, level):
            file.add_heading(one_line(text), level)
        case Paragraph(text, lead):
            file.add_paragraph(one_line(text), "Lead" if lead else "Normal")
        case Equation(text, ""):
            file.add_paragraph(one_line(text), "Listing")
        case Equation(_, mathml):
            file.add_paragraph(style="Equation")._p.append(parse_xml(omml(mathml)))
        case Table():
            _add_table(file, block)
        case Figure():
            _add_figure(file, block)


def _add_figure(file: Docx, figure: Figure) -> None:
    paragraph = file.add_paragraph()
    paragraph.alignment, paragraph.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    paragraph.paragraph_format.space_after = Pt(0)
    if isinstance(figure.picture, str):
        pixels, resolution = svg.png(figure.picture), 96 * svg.SHARPNESS
    else:
        pixels, resolution = figures.png(figure.picture), figures.DPI
    width, height = (int.from_bytes(pixels[start : start + 4]) * Pt(72) / resolution for start in (16, 20))  # in IHDR
    scale = min(1, TEXT_WIDTH / width, TALLEST_FIGURE / height)
    picture = paragraph.add_run().add_picture(io.BytesIO(pixels), Emu(int(scale * width)), Emu(int(scale * height)))
    picture._inline.docPr.set("descr", one_line(figure.caption))
    file.add_paragraph(one_line(figure.caption), "Caption")


def _words(text: str) -> list[str]:
    return [text] if len(text) <= SHORT else re.split(r" |(?<=[^\W\d][-–])", text)


def _length(text: str) -> float:
    """In letters of the usual width."""
    return sum(
        1.35 if letter.isupper() or letter in "mwжмфшщыю%" else 0.5 if letter in " .,;:()" else 1 for letter in text
    )


def _widths(sheet: Sequence[Sequence[str]], header: bool) -> np.ndarray:
    """Each column gets room for its longest word, and what is left is shared by what their cells lack for one line."""
    columns = list(zip(*sheet, strict=True))
    words = [
        max(_length(word) + 2 * cell.startswith(" ") for cell in column for word in _words(cell)) for column in columns
    ]
    if header:
        words = list(np.maximum(words, [BOLD * max(map(_length, _words(cell))) for cell in sheet[0]]))
    least = CELL_PADDING + LETTER * np.minimum(words, WORD)
    lines = np.array([max(map(_length, column[header:]), default=0) for column in columns])
    lacking = np.maximum(CELL_PADDING + LETTER * lines - least, 0)
    widths = least + lacking * np.clip((TEXT_WIDTH - least.sum()) / max(lacking.sum(), 1), 0, 1)
    return widths * TEXT_WIDTH / widths.sum()


def _add_table(file: Docx, table: Table) -> None:
    file.add_paragraph(one_line(table.caption), "Caption").paragraph_format.keep_with_next = True
    widths = [Emu(int(width)) for width in _widths(table.sheet, table.header)]
    grid, style = file.add_table(0, len(widths), "Table Grid"), file.styles["Cell"].style_id
    grid.autofit = False
    margins = "".join(f'<w:{side} w:w="60" w:type="dxa"/>' for side in ("left", "right"))
    grid._tbl.tblPr.find(qn("w:tblLook")).addprevious(_element("tblCellMar", margins))
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = width
    for number, line in enumerate(table.sheet):
        row, heads = grid.add_row(), table.header and number == 0
        row._tr.get_or_add_trPr().extend(map(_element, ("cantSplit", "tblHeader")[: 1 + heads]))
        for place, (cell, text) in enumerate(zip(row.cells, line, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style  # python-docx would look the style up again for every cell
            paragraph.add_run("\N{NBSP}".join(map(one_line, text.split("\N{NBSP}")))).bold = heads or None
            if place and table.numbers:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if not place and text.startswith(" "):
                paragraph.paragraph_format.left_indent = Mm(4)
            if heads or number + 1 < len(table.sheet) <= UNBROKEN:
                paragraph.paragraph_format.keep_with_next = True
    file.add_paragraph(style="Cell")  # or what follows would touch the table
