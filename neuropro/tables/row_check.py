"""Refusing lines whose cells would land in the wrong columns, and telling them from footnotes."""

from collections.abc import Iterable

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import quoted, tidy
from neuropro.tables.remarks import MOST_FOOTNOTES
from neuropro.tables.shapes import VALUES, shape
from neuropro.tables.text_rows import Row


class RowCheck:
    def __init__(self, first: list[list[str]], width: int, separator: str) -> None:
        """`first` are the first rows of the data."""
        self.width, self.separator = width, separator
        sample = [row for row in first[:20] if len(row) == width]
        self.valued = [at for at in range(width) if 2 * sum(_is_value(row[at]) for row in sample) > len(sample)]
        self.notes: list[str] = []
        self.end: int | None = None
        """How many rows stand above a footnote that the separator has cut into too many cells."""

    def run(self, rows: Iterable[Row]) -> None:
        short: list[int] = []
        sentences: list[tuple[int, Row]] = []
        for at, (line, row) in enumerate(rows):
            if len(row) == self.width and not sentences:
                continue
            cells = [tidy(cell) for cell in row]
            if not any(cells):
                continue
            numbers = self.separator == " " and len(row) != self.width and "number" in map(shape, cells)
            if sentences or numbers or any(cells[self.width :]):
                sentences.append((at, (line, cells)))
                if not self._is_sentence(cells) or len(sentences) > MOST_FOOTNOTES:
                    raise self._refusal(*sentences[0][1])
            elif len(row) < self.width and not (len(cells) == 1 and shape(cells[0]) == "word"):
                short += [line] if not self._is_sentence(cells) or self.separator != " " else []
        self.notes, self.end = [], None
        if short:
            note = tr(
                "Lines with too few cells: {count}, starting with line {line}. Their last cells are read as gaps."
            )
            self.notes.append(note.format(count=len(short), line=short[0]))
        if sentences:
            self.end, (_, cells) = sentences[0]
            note = tr("Rows of totals or remarks that are left out: {count}, starting with “{text}”.")
            self.notes.append(note.format(count=len(sentences), text=quoted(" ".join(cells))))

    def _is_sentence(self, cells: list[str]) -> bool:
        """It has hardly a value where the data has them, and fewer values than words."""
        shapes = [shape(cell) for cell in cells]
        values = sum(kind in VALUES for kind in shapes)
        in_place = sum(shapes[at] in VALUES for at in self.valued if at < len(cells))
        few = values < len(self.valued) or not in_place
        return bool(self.valued) and few and 2 * in_place <= len(self.valued) and values < shapes.count("word")

    def _refusal(self, line: int, cells: list[str]) -> UserError:
        message = tr(
            "Line {line} has another number of cells than the table: {count} instead of {width}. "
            "Correct it, or choose another separator or row of names."
        )
        return UserError(message.format(line=line, count=len(cells), width=self.width))


def _is_value(cell: str) -> bool:
    return shape(tidy(cell)) in VALUES
