"""Text whose columns are told by their place in the line, so that a cell may hold spaces, or be blank."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from neuropro.tables.numbers import is_number
from neuropro.tables.shapes import RULE, VALUES, shape

Span = tuple[int, int]
_WORD = re.compile(r"\S+")
_LONGEST_LINE = 5000  # nobody aligns longer lines, and the search is slow on them
_MOST_BRIDGES = 2  # a row may fill the space inside a name such as Ohio St; a sentence runs across many columns


@dataclass(frozen=True)
class Layout:
    starts: tuple[int, ...]
    ends: tuple[int, ...]

    def split(self, line: str) -> list[str]:
        """Each word goes to the column that it stands in, or is nearest to. A sentence stays whole."""
        if _is_sentence(line, list(zip(self.starts, self.ends, strict=True))):
            return [line.strip()]
        cells: list[list[str]] = [[] for _ in self.starts]
        column, previous_end = 0, -2
        for word in _WORD.finditer(line):
            start, end = word.span()
            right = min(bisect_right(self.ends, start), len(cells) - 1)  # the first column that ends after it starts
            if self.starts[right] < end:
                longer = right + 1 < len(cells) and end - self.starts[right + 1] > self.ends[right] - start
                column = right + longer
            elif start > previous_end + 1:
                column = right - (right > 0 and start - self.ends[right - 1] < self.starts[right] - end)
            cells[column].append(word[0])
            previous_end = end
        return [" ".join(words) for words in cells] if previous_end > 0 else []


def find_layout(lines: Sequence[str]) -> Layout:
    """Columns are what lies between the places that are blank in every row."""
    return _layout(_aligned(lines)[0])


def needed_layout(lines: Sequence[str]) -> Layout | None:
    """The layout, if the lines are aligned and cutting them at every space would put cells in the wrong columns."""
    if any("\t" in line or len(line) > _LONGEST_LINE for line in lines):
        return None
    spans, table = _aligned(lines)
    padded = 2 * sum("  " in line for line in table) > len(table)
    if len(spans) < 2 or len(table) < 3 or not padded or all(len(line.split()) == len(spans) for line in table):
        return None
    layout = _layout(spans)
    cells = [cell for line in table[1:] for cell in layout.split(line) if " " in cell and not is_number(cell)]
    run_together = any(all(map(is_number, cell.split())) for cell in cells)
    return layout if not run_together and 2 * len(table) > sum(bool(line.strip()) for line in lines) else None


def _layout(spans: list[Span]) -> Layout:
    return Layout(*map(tuple, zip(*(spans or [(0, 1)]), strict=True)))


def _aligned(lines: Sequence[str]) -> tuple[list[Span], list[str]]:
    """The columns, and the lines that keep to them: titles and footnotes do not."""
    lines = [line for line in lines if line.strip() and not RULE.fullmatch(line.strip())]
    first = len(lines) // 2
    last = max(first + 1, len(lines) * 4 // 5)  # these are surely data
    words = [[word.span() for word in _WORD.finditer(line)] for line in lines]
    spans = _united([span for line in words[first:last] for span in line])
    kept = set(range(first, min(last, len(lines))))
    sparse: set[int] = set()  # such a line is a row if it stands among rows
    for at in [*range(last, len(lines)), *reversed(range(first))]:
        bridged = [
            start - end for (_, end), (start, _) in pairwise(spans) if _touches(words[at], (end - 1, start + 1), True)
        ]
        between = sum(not _touches(spans, word) for word in words[at])
        if _is_sentence(lines[at], spans) or between > max(_MOST_BRIDGES, len(spans) // 2):  # a sentence
            continue
        wide = 2 * sum(_touches(words[at], span) for span in spans) > len(spans)
        if not bridged or (wide and len(bridged) <= _MOST_BRIDGES and max(bridged) == 1 and len(spans) > 3):
            spans = _united(spans + words[at]) if wide else spans
            (kept if wide else sparse).add(at)
    rows = sorted(kept | {at for at in sparse if min(kept) < at < max(kept)})
    if rows and not any(shape(word) in VALUES for word in lines[rows[0]].split()):
        spans = _named(spans, words[rows[0]], _united([span for at in rows[1:] for span in words[at]]))
    return spans, [lines[at] for at in rows]


def _is_sentence(line: str, spans: list[Span]) -> bool:
    """Words with no padding between them, which run across the columns instead of keeping to them."""
    if re.search(r"[^.:\s]  +\S", line) or 2 * [*map(shape, line.split())].count("word") <= len(line.split()):
        return False
    words = [word.span() for word in _WORD.finditer(line)]
    return len(_united(spans + words)) < len(spans) or sum(not _touches(spans, word) for word in words) > 1


def _named(spans: list[Span], names: list[Span], data: list[Span]) -> list[Span]:
    """Join neighbours, one space apart, of which one has no name or no data: they are two words of one column."""
    joined = spans[:1]
    for span in spans[1:]:
        halves = not _touches(names, span) or not _touches(data, span) or not _touches(data, joined[-1])
        row_names = len(joined) == 1 and not _touches(names, joined[0])
        if span[0] - joined[-1][1] == 1 and not row_names and (halves or not _touches(names, joined[-1])):
            joined[-1] = (joined[-1][0], span[1])
        else:
            joined.append(span)
    return joined


def _touches(words: list[Span], span: Span, wholly: bool = False) -> bool:
    """Whether one of a line's words overlaps the span, or covers it wholly."""
    at = bisect_right(words, span[0], key=lambda word: word[1])
    if at == len(words):
        return False
    return words[at][0] <= span[0] and span[1] <= words[at][1] if wholly else words[at][0] < span[1]


def _united(spans: list[Span]) -> list[Span]:
    united: list[Span] = []
    for start, end in sorted(spans):
        if united and start <= united[-1][1]:
            united[-1] = (united[-1][0], max(end, united[-1][1]))
        else:
            united.append((start, end))
    return united
