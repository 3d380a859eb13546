"""One HTML file that needs nothing else and prints well. All text is escaped here, and nowhere else."""

import re
from collections.abc import Iterable, Sequence
from html import escape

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
table { border-collapse: collapse; margin: 1.2em 0; font-size: .92em; font-variant-numeric: tabular-nums;
        border-top: 1.5px solid; border-bottom: 1.5px solid }
table.short, figure, tr { break-inside: avoid }
th { border-bottom: 1px solid }
th, td { padding: .2em .7em; text-align: left; vertical-align: top }
.numbers :is(th, td):not(:first-child) { text-align: right }
figure { margin: 1em 0; text-align: center }
figure svg { max-width: 100%; height: auto; max-height: 22cm; vertical-align: top }
figure.pair svg { max-width: 49% }
figcaption { color: #5f6b76; font-size: .88em; text-align: left; margin-top: .3em }
.line { font: .85em/1.45 Consolas, "DejaVu Sans Mono", monospace; margin: .15em 0 .15em 3em; text-indent: -2em }
.line span { display: inline-block; text-indent: 0 }
@page { margin: 16mm 18mm }
@media print {
  body { font-size: 9.5pt; line-height: 1.35; margin: 0; padding: 0; max-width: none }
  figure svg { zoom: .85 }
}
"""


class Page:
    def __init__(self, title: str) -> None:
        self.title, self._parts = title, list[str]()
        self.heading(title, 1)

    def heading(self, words: str, level: int = 2) -> None:
        self._parts.append(f"<h{level}>{escape(words)}</h{level}>")

    def paragraphs(self, lines: Iterable[str], style: str = "") -> None:
        opening = f'<p class="{style}">' if style else "<p>"
        self._parts += [f"{opening}{escape(line, quote=False)}</p>" for line in lines if line]

    def formulas(self, lines: Iterable[str]) -> None:
        """A long sum breaks between its terms."""
        for line in lines:
            terms = (f"<span>{escape(term, quote=False)}</span>" for term in re.split(r" (?=[-+] )|(?<=;) ", line))
            self._parts.append(f'<p class="line">{" ".join(terms)}</p>')

    def table(self, sheet: Sequence[Sequence[str]], *, header: bool = True, numbers: bool = False) -> None:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell, quote=False)}</{tag}>" for cell in cells) + "</tr>"

        styles = " ".join(["numbers"] * numbers + ["short"] * (len(sheet) < 20))
        head = f"<thead>{row(sheet[0], 'th')}</thead>" if header else ""
        self._parts += [f'<table class="{styles}">{head}', *(row(cells, "td") for cells in sheet[header:]), "</table>"]

    def figure(self, caption: str, *pictures: str) -> None:
        opening = '<figure class="pair">' if len(pictures) > 1 else "<figure>"
        self._parts.append(f"{opening}{''.join(pictures)}<figcaption>{escape(caption)}</figcaption></figure>")

    def html(self) -> str:
        head = (
            f'<!DOCTYPE html>\n<html lang="{current_language()}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>"
        )
        return "\n".join([head, *self._parts, "</body>\n</html>\n"])
