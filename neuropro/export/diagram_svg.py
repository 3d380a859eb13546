"""The diagram as a picture. The window, the report and the saved figure all show this one."""

from collections.abc import Iterator
from html import escape

import numpy as np

from neuropro import formula as f
from neuropro.export.diagram import MARGIN, MOST_LABELS, Diagram, Link, Node, lay_out
from neuropro.export.svg import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    VERMILION,
    brief,
    clipped,
    document,
    shape,
    text,
    text_width,
)
from neuropro.formula import Working
from neuropro.formula.texts import one_line
from neuropro.language import tr

MOST_DASHED = 150
_FILLS = {"input": (MUTED, 0.08), "syndrome": (PAPER, 1.0), "output": (ORANGE, 0.18)}  # colours, and their opacity


def _curve(diagram: Diagram, link: Link) -> np.ndarray:
    """The four points of a Bézier curve. A link that skips columns arches clear of them."""
    source, target = diagram.nodes[link.source], diagram.nodes[link.target]
    left, right = source.x + source.width / 2, target.x - target.width / 2
    pull = min(0.3 * (right - left), 90)
    arch = (
        0 if target.column - source.column == 1 or abs(source.y - target.y) > 2 * source.height else 1.4 * source.height
    )
    return np.array(
        [(left, source.y), (left + pull, source.y + arch), (right - pull, target.y + arch), (right, target.y)]
    )


def _colour(weight: float | None) -> str:
    return MUTED if not weight else BLUE if weight > 0 else VERMILION


def _stroke(path: str, weight: float | None, width: float, opacity: float, dashed: bool) -> str:
    """Dashes tell the sign where there is no colour, as on paper."""
    dashes = f"{3 + 2 * width:.1f} 3" if dashed and (weight or 0) < 0 else None
    look = {"stroke_width": width, "stroke_opacity": opacity}
    return shape("path", "", d=path, fill="none", stroke=_colour(weight), stroke_dasharray=dashes, **look)


def _links(diagram: Diagram, links: list[Link], opacity: float) -> Iterator[str]:
    few = len(links) <= MOST_DASHED
    widest = 3.2 if len(links) <= MOST_LABELS else 2.2 if few else 1.6
    for link in sorted(links, key=lambda link: link.strength):
        path = "M{:.1f} {:.1f}C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}".format(*_curve(diagram, link).ravel())
        thickness = 0.6 + 0.35 * link.strength if few else 0.12 + 0.6 * link.strength
        yield _stroke(path, link.weight, (0.9 if few else 0.4) + widest * link.strength, thickness * opacity, few)


def _weights(diagram: Diagram, links: list[Link]) -> Iterator[str]:
    """Each goes where its link is farthest from the other links and from the weights written so far."""
    t = np.linspace(0.02, 0.98, 49)[:, None]
    basis = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    points, placed = np.array([basis @ _curve(diagram, link) for link in links]), np.full((1, 2), 1e9)

    def room(spots: np.ndarray, others: np.ndarray) -> np.ndarray:
        return (np.abs(spots[:, None] - others) / (30, 13)).max(axis=2).min(axis=1, initial=9)

    for index, link in sorted(enumerate(links), key=lambda item: -item[1].strength):
        if link.weight is None:
            continue
        spots, words = points[index, 7:-7], brief(link.weight, 2)
        merit = 4 * np.minimum(room(spots, placed), 1.15) - 0.3 * np.abs(t[7:-7, 0] - 0.5)
        merit += np.minimum(room(spots, np.delete(points, index, axis=0).reshape(-1, 2)), 0.9)
        x, y = spots[merit.argmax()].tolist()
        placed, width = np.vstack([placed, (x, y)]), text_width(words, 10.5) + 6
        yield shape("rect", x=x - width / 2, y=y - 6.5, width=width, height=13, rx=4, fill=PAPER)
        yield text(x, y, words, 10.5, fill=_colour(link.weight))


def _details(diagram: Diagram, working: Working | None) -> dict[str, str]:
    """The small line under each name."""
    formula, nodes = diagram.formula, diagram.nodes
    details = {key: tr("bias {value}").format(value=brief(node.bias, 2)) for key, node in nodes.items() if node.bias}
    if working:
        details = {key: brief(value, 2) for key, value in working.lines.items()}
    fields = {field.name: field for field in formula.inputs}
    for line in formula.preprocessing:
        for part in f.walk(line.expression):
            if isinstance(part, f.Value) and working:
                details[line.key] = f"{brief(working.value(part), 5)} → {details[line.key]}"
            elif isinstance(part, f.Value):
                details[line.key] = f"{brief(fields[part.field].low, 4)} … {brief(fields[part.field].high, 4)}"
    for answer in formula.answers:
        if isinstance(answer, f.NumberAnswer) and working:
            for key in {part.key for part in f.walk(answer.expression) if isinstance(part, f.Ref)}:
                details[key] = f"{details[key]} → {brief(working.value(answer.expression), 4)}"
    return details


def _node(node: Node, detail: str, signal: float | None, chosen: bool) -> str:
    fill, opacity = _FILLS[node.role] if signal is None else (_colour(signal), 0.42 * min(abs(signal), 1))
    detail, corner = detail if node.height > 30 else "", node.height / 2 if node.role == "syndrome" else 4
    box = {"x": node.x - node.width / 2, "y": node.y - node.height / 2, "width": node.width, "height": node.height}
    edge = {"stroke": INK, "stroke_width": 2.5} if chosen else {"stroke": MUTED}
    parts = [
        shape("title", escape(one_line(node.label))),
        shape("rect", "", **box, rx=corner, fill=PAPER),
        shape("rect", "", **box, rx=corner, fill=fill, fill_opacity=opacity, **edge),
        text(node.x, node.y - 6 if detail else node.y, clipped(node.label)),
    ]
    if detail:
        parts.append(text(node.x, node.y + 8, detail, 10, fill_opacity="0.75"))
    return shape("g", "".join(parts))


def _captions(diagram: Diagram) -> Iterator[str]:
    for role, title in (("input", tr("Inputs")), ("syndrome", tr("Syndromes")), ("output", tr("Outputs"))):
        if xs := [node.x for node in diagram.nodes.values() if node.role == role]:
            yield text((min(xs) + max(xs)) / 2, 18, title, 13, fill=MUTED, font_weight="bold")
    x, y, shown = float(MARGIN), diagram.height - 18, diagram.shown
    keys = [(1.0, tr("positive weight")), (-1.0, tr("negative weight"))]
    for weight, words in keys + [(0.0, tr("other link"))] * any(link.weight is None for link in shown):
        yield _stroke(f"M{x:.1f} {y}h28", weight, 2.5, 0.9, len(shown) <= MOST_DASHED)
        yield text(x + 34, y, words, 11, "start", MUTED)
        x += text_width(words, 11) + 48
    remark = tr("Thicker is stronger within a layer.")
    if len(shown) < diagram.link_count:
        remark = tr("Only the strongest links are drawn: {count} of {total}.")
    yield text(x, y, remark.format(count=len(shown), total=diagram.link_count), 11, "start", MUTED)


def draw(diagram: Diagram, working: Working | None = None, chosen: str | None = None) -> str:
    """With `working`, nodes show one case's signals. A chosen node shows all its links, and the others fade."""
    lit = diagram.touching(chosen) if chosen in diagram.nodes and chosen else diagram.shown
    skipped = set(lit)
    faded = [link for link in diagram.shown if link not in skipped]
    parts = [*_links(diagram, faded, 0.2), *_links(diagram, lit, 1), *_captions(diagram)]
    parts += _weights(diagram, lit) if len(lit) <= MOST_LABELS else ()
    details = _details(diagram, working)
    for key, node in diagram.nodes.items():
        parts.append(_node(node, details.get(key, ""), working.lines[key] if working else None, key == chosen))
    return document(diagram.width, diagram.height, parts)


def picture(formula: f.Formula) -> str:
    return draw(lay_out(formula))
