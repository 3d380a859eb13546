"""A report as data. Its texts are plain, in the report's language; each printer escapes them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from neuropro.language import tr
from neuropro.plots import Panels, Plot

UNBROKEN = 20  # lines of a table that is kept on one page


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: bool = False  # the result in brief, set apart


@dataclass(frozen=True)
class Table:
    """A first cell that begins with a space is indented under the line above."""

    caption: str
    sheet: Sequence[Sequence[str]]
    header: bool = True
    numbers: bool = True  # all columns but the first are set flush right


@dataclass(frozen=True)
class Figure:
    caption: str
    picture: Plot | Panels | str  # or a drawing in SVG


@dataclass(frozen=True)
class Equation:
    text: str
    mathml: str = ""  # without it, the text is set as it stands


Block = Heading | Paragraph | Table | Figure | Equation


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]

    def numbered(self) -> Iterator[Block]:
        """The blocks, with a number in the caption of each table and figure."""
        forms, counts = (
            {Table: tr("Table {number}. {caption}"), Figure: tr("Figure {number}. {caption}")},
            Counter[type](),
        )
        for block in self.blocks:
            if isinstance(block, Table | Figure):
                counts[type(block)] += 1
                block = replace(
                    block, caption=forms[type(block)].format(number=counts[type(block)], caption=block.caption)
                )
            yield block


def figures_of(subject: str, plots: Sequence[Plot]) -> Iterator[Figure]:
    """Two to a figure, under one caption that says nothing twice."""
    for start in range(0, len(plots), 2):
        pair = plots[start : start + 2]
        texts = [plot.title + "." for plot in pair if not plot.caption.startswith(plot.title)]
        texts += [sentence for plot in pair for sentence in re.split(r"(?<=\.) ", plot.caption) if sentence]
        once = reversed(dict.fromkeys(reversed(texts)))  # a remark that both share stays at the end
        yield Figure(" ".join([subject + ".", *once]), Panels("", pair))
