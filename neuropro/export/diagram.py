"""Where each part of a network goes in its diagram. It follows from the formula, so it serves every kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from statistics import fmean

import numpy as np

from neuropro import formula as f
from neuropro.export.svg import clipped, text_width

MOST_LINKS = 1200  # past this, each neuron shows only its strongest
MARGIN, HEADER, FOOTER = 16, 34, 44
MOST_LABELS = 40  # with more links than this, weights are not written on them
TALLEST = 104  # a longer column is folded into strips
NARROWEST = 640  # leaves room for the key
SWEEPS = 6

Sources = dict[str, dict[str, float | None]]  # for each line, the lines that it reads and their weights


@dataclass(frozen=True)
class Node:
    line: f.Line
    label: str
    role: str  # input, syndrome or output
    bias: float
    column: int
    x: float  # of the centre
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Link:
    source: str  # keys of the formula's lines
    target: str
    weight: float | None  # None where the target does more with the signal than weigh it
    strength: float  # from 0 to 1, against the largest weight into the same column


@dataclass(frozen=True, eq=False)
class Diagram:
    formula: f.Formula
    nodes: dict[str, Node]
    incoming: dict[str, list[Link]]  # for each node, the strongest first
    width: float
    height: float

    @cached_property
    def link_count(self) -> int:
        return sum(map(len, self.incoming.values()))

    @cached_property
    def shown(self) -> list[Link]:
        """Of too many, every column gets an equal share."""
        heights = Counter(node.column for node in self.nodes.values())
        share = MOST_LINKS // (len(heights) - 1) if self.link_count > MOST_LINKS else MOST_LINKS**2
        return [
            link
            for key, links in self.incoming.items()
            for link in links[: max(share // heights[self.nodes[key].column], 1)]
        ]

    def touching(self, key: str) -> list[Link]:
        return [link for links in self.incoming.values() for link in links if key in (link.source, link.target)]

    def node_at(self, x: float, y: float) -> Node | None:
        hits = (
            node
            for node in self.nodes.values()
            if abs(x - node.x) <= node.width / 2 and abs(y - node.y) <= node.height / 2
        )
        return next(hits, None)


def _sources(expression: f.Expression, weight: float | None = 1.0) -> Iterator[tuple[str, float | None]]:
    """The lines that it reads, each with its weight, looking through a neuron's own function."""
    match expression:
        case f.Ref(key):
            yield key, weight
        case f.Sum(terms):
            for factor, term in terms:
                yield from _sources(term, None if weight is None else weight * factor)
        case f.Apply(_, inner) | f.Lookup(inner) | f.Call("tanh" | "step", (inner,)):
            yield from _sources(inner, weight)
        case f.Quotient(top, bottom):
            yield from _sources(top, weight)
            yield from _sources(bottom, None)
        case _:
            yield from ((part.key, None) for part in f.walk(expression) if isinstance(part, f.Ref))


def _bias(expression: f.Expression) -> float:
    while isinstance(expression, f.Apply):
        expression = expression.argument
    return expression.constant if isinstance(expression, f.Sum) else 0.0


def _labels(formula: f.Formula) -> dict[str, str]:
    """Inputs and outputs go by their fields, and not by the names of their signals."""
    labels = {line.key: line.name for line in formula.lines}
    named = [(line.key, part) for line in formula.preprocessing for part in f.walk(line.expression)]
    labels |= {key: part.field for key, part in named if isinstance(part, f.Value)}
    labels |= {key: f"{part.field} = {part.state}" for key, part in named if isinstance(part, f.IsState)}
    for answer in formula.answers:
        if isinstance(answer, f.NumberAnswer):
            labels |= {key: answer.name for key, _ in _sources(answer.expression)}
        else:
            votes = zip(answer.states, answer.votes, strict=True)
            labels |= {key: f"{answer.name} = {state}" for state, vote in votes for key, _ in _sources(vote)}
    return labels


def _columns(formula: f.Formula, sources: Sources) -> list[list[str]]:
    """A line stands to the right of all that it reads, and of every earlier level."""
    columns = [[line.key for line in formula.preprocessing]]
    depth = dict.fromkeys(columns[0], 0)
    for level in formula.levels:
        first = len(columns)
        for line in level.lines:
            depth[line.key] = max([first, *(depth[key] + 1 for key in sources[line.key])])
            columns += [[] for _ in range(len(columns), depth[line.key] + 1)]
            columns[depth[line.key]].append(line.key)
    return [*columns, [line.key for line in formula.final]]


def _untangle(columns: list[list[str]], links: list[Link]) -> None:
    """Sugiyama's sweeps: each node moves to its neighbours' mean height; the order with fewest crossings stays."""
    before, after = defaultdict(list), defaultdict(list)
    for link in links:
        before[link.target].append(link.source)
        after[link.source].append(link.target)
    place = {key: (row + 0.5) / len(column) for column in columns for row, key in enumerate(column)}

    def crossings() -> int:
        total = 0
        for column in columns[1:]:
            left, right = np.array([(place[s], place[key]) for key in column for s in before[key]]).reshape(-1, 2).T
            total += int(np.count_nonzero((left[:, None] < left) & (right[:, None] > right)))
        return total

    fewest, best = crossings(), [list(column) for column in columns]
    for sweep in range(2 * SWEEPS):
        neighbours, order = (before, columns[1:]) if sweep % 2 else (after, columns[-2::-1])
        for column in order:
            heights = {key: fmean(place[neighbour] for neighbour in neighbours[key] or [key]) for key in column}
            column.sort(key=heights.__getitem__)
            place |= {key: (row + 0.5) / len(column) for row, key in enumerate(column)}
        if (count := crossings()) < fewest:
            fewest, best = count, [list(column) for column in columns]
    columns[:] = best


def _incoming(columns: list[list[str]], sources: Sources) -> dict[str, list[Link]]:
    incoming = {}
    for column in columns:
        largest = max((abs(weight or 0) for key in column for weight in sources[key].values()), default=0) or 1
        for key in column:
            links = (Link(s, key, w, 0.2 if w is None else abs(w) / largest) for s, w in sources[key].items())
            incoming[key] = sorted(links, key=lambda link: -link.strength)
    return incoming


def _sags(columns: list[list[str]]) -> Iterator[float]:
    """From -1 to 1 for each column. A chain of lone neurons hangs in an arc, so that their links pass clear of them."""
    for lone, run in groupby(columns, lambda column: len(column) == 1):
        count = len(list(run))
        yield from (1 - 2 * np.linspace(-1, 1, count) ** 2).tolist() if lone and count > 3 else [0.0] * count


def lay_out(formula: f.Formula) -> Diagram:
    lines, labels = {line.key: line for line in formula.lines}, _labels(formula)
    sources: Sources = {key: {} for key in lines}
    for key, line in lines.items():
        for source, weight in _sources(line.expression):
            sources[key][source] = None if source in sources[key] else weight
    columns = _columns(formula, sources)
    incoming = _incoming(columns, sources)
    links = [link for arriving in incoming.values() for link in arriving]
    if len(links) <= MOST_LINKS:  # a denser network crosses itself whatever the order
        _untangle(columns, links)
    tallest = min(max(map(len, columns)), TALLEST)
    height, pitch = (36, 58) if tallest <= 8 else (34, 44) if tallest <= 24 else (16, 19)
    span = max(tallest * pitch, 120)
    gap = float(np.clip(span / 2.2, 150, 600) / max(len(columns) / 3, 1) ** 0.5)
    nodes, left = {}, float(MARGIN)
    for index, (column, sag) in enumerate(zip(columns, _sags(columns), strict=True)):
        role = "input" if index == 0 else "output" if index == len(columns) - 1 else "syndrome"
        width = max(max(text_width(clipped(labels[key])) for key in column) + 20, 84)
        labelled = sum(len(incoming[key]) for key in column) * (len(links) <= MOST_LABELS)
        left += max(gap, min(16 * labelled, 260)) if index else 0
        strips = -(-len(column) // TALLEST)
        rows = -(-len(column) // strips)
        step, middle = min(span / rows, max(2 * pitch, span / 24)), HEADER + span / 2 + sag * (span - pitch) / 2
        for place, key in enumerate(column):
            x, y = left + (width + 8) * (place // rows) + width / 2, middle + step * (place % rows - (rows - 1) / 2)
            bias = _bias(lines[key].expression) if index else 0.0
            nodes[key] = Node(lines[key], labels[key], role, bias, index, x, y, width, height)
        left += (width + 8) * strips - 8
    if (spare := NARROWEST - left - MARGIN) > 0:
        nodes = {key: replace(node, x=node.x + spare / 2) for key, node in nodes.items()}
    return Diagram(formula, nodes, incoming, round(max(left + MARGIN, NARROWEST)), HEADER + span + FOOTER)
