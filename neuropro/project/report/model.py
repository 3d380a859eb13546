"""The model in full."""

from collections.abc import Iterator

from neuropro.export import diagram_svg
from neuropro.export.report.document import Block, Equation, Figure, Heading, Paragraph
from neuropro.export.verbal import Speaker
from neuropro.language import tr
from neuropro.project.study import Study

MOST_WEIGHTS = 5000  # in a formula that is printed


def section(study: Study) -> Iterator[Block]:
    formula, weights = study.network.formula, study.network.model.size.weights
    yield Heading(tr("Diagram"))
    yield Figure(tr("Signals run from left to right. Removed parts are left out."), diagram_svg.picture(formula))
    if rules := study.rule_lines():
        yield Heading(tr("Rules in words"))
        yield from map(Paragraph, rules)
    yield Heading(tr("Formula"))
    if weights > MOST_WEIGHTS:
        yield Paragraph(tr("With {count} weights it is too long to print; save it as text.").format(count=weights))
        return
    for title, lines in Speaker(formula).sections():
        yield Heading(title, 2)
        yield from map(Equation, lines)
