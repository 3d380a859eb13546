"""The model: first as it is best read, and then in full."""

from collections.abc import Iterator

from neuropro.engine.analysis.card import printed_card
from neuropro.engine.analysis.constants import constant_table, symbolic
from neuropro.engine.analysis.nomogram import nomogram
from neuropro.engine.network import Network
from neuropro.export import diagram_svg, mathml
from neuropro.export.charts.nomogram import nomogram_plot
from neuropro.export.equations import Form, full_form, lettered, short_form
from neuropro.export.report.document import Block, Equation, Figure, Heading, Paragraph, Table
from neuropro.export.statements import Definition
from neuropro.export.verbal import Speaker
from neuropro.formula import Expression, Value
from neuropro.language import tr
from neuropro.project.study import Study

MOST_TYPESET = 500  # weights; a word processor takes minutes over more
MOST_PRINTED = 5000
MOST_OPENING = 3  # equations
LINE = 58  # letters of an equation that fit across A4, even if they are capitals


def section(study: Study) -> Iterator[Block]:
    network = study.network
    yield Heading(tr("The model"))
    if card := printed_card(network):
        yield Table(tr("The points card. Add up the points of the conditions that hold."), card.conditions)
        yield Table(tr("The answer for each total."), card.totals)
        yield from map(Paragraph, filter(None, [card.note]))
    else:
        yield from _equations(short_form(network.formula), titled=False)
        if constants := constant_table(network):
            yield from _equations([("", lettered(network.formula, symbolic(network)))], titled=False)
            yield Table(tr("The fitted constants."), constants)
        yield from _pictures(network)
        if rules := study.rule_lines():
            yield Heading(tr("Rules in words"), 2)
            yield from map(Paragraph, rules)
    yield Heading(tr("The model in full"))
    if (weights := network.model.size.weights) > MOST_PRINTED:
        yield Paragraph(tr("With {count} weights it is too long to print; save it as text.").format(count=weights))
    else:
        yield from _equations(full_form(network.formula), typeset=weights <= MOST_TYPESET)
        yield from _interval(network)


def in_brief(network: Network) -> list[Block]:
    """A found formula, if it is short enough to open the report."""
    form = short_form(network.formula) if network.findings and not printed_card(network) else []
    return list(_equations(form, titled=False)) if len(form) == 1 and len(form[0][1]) <= MOST_OPENING else []


def _defined(network: Network, name: str, expression: Expression) -> Equation:
    formula, statement = network.formula, Definition(Value(name), expression)
    rows = mathml.broken(mathml.MathML(formula, LINE).statement(statement), LINE)
    return Equation(Speaker(formula).statement(statement), mathml.document(rows))


def _interval(network: Network) -> Iterator[Block]:
    """The verbal description leaves it out."""
    ends = [(answer.name, extra) for answer in network.formula.answers for extra in answer.extras if extra.is_bound]
    if ends:
        yield Heading(tr("95% prediction interval"), 2)
        yield from (_defined(network, f"{name}_{extra.suffix}", extra.expression) for name, extra in ends)


def _pictures(network: Network) -> Iterator[Block]:
    formula = network.formula
    if network.findings and len(network.used_inputs) > 1 and (scales := nomogram(network)):
        plot = nomogram_plot(network, scales)
        yield Figure(plot.caption, plot)
    if formula.levels or not network.findings:  # without hidden neurons, a formula says more than its diagram
        yield Figure(tr("Signals run from left to right. Removed parts are left out."), diagram_svg.picture(formula))


def _equations(form: Form, *, titled: bool = True, typeset: bool = True) -> Iterator[Block]:
    """Without `titled`, the first part goes under the heading that is there."""
    for number, (title, lines) in enumerate(form):
        if titled or number:
            yield Heading(title, 2)
        for line in lines:
            yield (
                Paragraph(line.text)
                if line.prose
                else Equation(line.text, mathml.document(line.rows(LINE)) if typeset else "")
            )
