"""A report as one HTML file that needs nothing else and prints well."""

import re
from collections.abc import Sequence
from html import escape

from neuropro.export import figures
from neuropro.export.report.document import UNBROKEN, Block, Document, Equation, Figure, Heading, Paragraph, Table
from neuropro.language import current_language

_STYLE = """
body { font: 15px/1.5 Arial, Helvetica, "Liberation Sans", sans-serif; color: #1c2833; background: #fff;
       max-width: 760px; margin: 2.5em auto; padding: 0 1em; overflow-wrap: break-word }
h1 { font-size: 1.7em; line-height: 1.2; margin: 0 0 .6em }
h2 { font-size: 1.2em; margin: 1.6em 0 .6em; padding-bottom: .2em; border-bottom: 1px solid #d9dee3 }
h3 { font-size: 1em; margin: 1.1em 0 .3em }
h2, h3 { break-after: avoid }
p { margin: .5em 0 }
.lead { border-left: 4px solid #0072b2; background: #f2f7fb; padding: .6em .9em; print-color-adjust: exact }
table { border-collapse: collapse; margin: 1.2em 0; width: 100%; font-size: .92em; font-variant-numeric: tabular-nums;
        border-top: 1.5px solid; border-bottom: 1.5px solid }
table.short, figure, tr { break-inside: avoid }
th { border-bottom: 1px solid }
th, td { padding: .2em .7em; text-align: left; vertical-align: top }
.numbers :is(th, td):not(:first-child) { text-align: right }
figure { margin: 1em 0; text-align: center }
figure svg { max-width: 100%; height: auto; max-height: 22cm; vertical-align: top }
caption, figcaption { color: #5f6b76; font-size: .88em; text-align: left; margin: .3em 0 }
.under td:first-child { padding-left: 2em }
.equation { margin: .5em 0 .5em 1em; overflow-x: auto; overflow-y: hidden; padding: .2em 0 }
.equation math { display: inline math; math-style: normal; font-size: 1.1em }
.equation mtd { text-align: -webkit-left }
.line { font: .85em/1.45 Consolas, "DejaVu Sans Mono", monospace; margin: .15em 0 .15em 3em; text-indent: -2em }
.line span { display: inline-block; text-indent: 0 }
@page { margin: 16mm 18mm }
@media print {
  body { font-size: 9.5pt; line-height: 1.35; margin: 0; padding: 0; max-width: none }
  figure svg { zoom: .85 }
}
"""


def html(document: Document) -> str:
    title = _text(document.title)
    head = (
        f'<!DOCTYPE html>\n<html lang="{current_language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>"
    )
    return "\n".join([head, *map(_block, document.numbered()), "</body>\n</html>\n"])


def _text(words: str) -> str:
    return escape(words, quote=False)


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level + 1}>{_text(text)}</h{level + 1}>"
        case Paragraph(text, lead):
            return f'<p class="lead">{_text(text)}</p>' if lead else f"<p>{_text(text)}</p>"
        case Equation(text, mathml):
            terms = re.split(r" (?=[-+] )|(?<=;) ", text)  # a long sum breaks between its terms
            line = " ".join(f"<span>{_text(term)}</span>" for term in terms)
            return f'<div class="equation">{mathml}</div>' if mathml else f'<p class="line">{line}</p>'
        case Figure(caption, picture):
            drawing = picture if isinstance(picture, str) else figures.svg(picture)
            return f"<figure>{drawing}<figcaption>{_text(caption)}</figcaption></figure>"
        case Table():
            return _table(block)


def _table(table: Table) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        opening = '<tr class="under">' if cells[0].startswith(" ") else "<tr>"
        return opening + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"

    looks = {"numbers": table.numbers, "short": len(table.sheet) <= UNBROKEN}
    styles = " ".join(style for style, applies in looks.items() if applies)
    head = f"<thead>{row(table.sheet[0], 'th')}</thead>" if table.header else ""
    body = "\n".join(row(cells, "td") for cells in table.sheet[table.header :])
    return f'<table class="{styles}"><caption>{_text(table.caption)}</caption>{head}\n{body}\n</table>'
