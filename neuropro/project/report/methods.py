"""The methods, in sentences that follow from what was done to this very model."""

from collections.abc import Iterator
from importlib.metadata import version

import numpy as np

from neuropro import formula as f
from neuropro.engine.analysis.cross_validation import fold_count
from neuropro.engine.data.relations import meaning
from neuropro.engine.design import OPTIMIZERS
from neuropro.engine.fields import find_column
from neuropro.engine.findings import Findings
from neuropro.engine.kinds import KINDS
from neuropro.engine.network import Network
from neuropro.engine.outcomes import OUTCOMES
from neuropro.engine.search import searching
from neuropro.engine.search.forms import FORMS
from neuropro.engine.settings import described
from neuropro.export.charts.search import score_by_size
from neuropro.export.report.document import Block, Figure, Heading, Paragraph, Table
from neuropro.language import listed, localized, tr
from neuropro.project.report import risk
from neuropro.project.study import Study
from neuropro.tables import label, to_numbers


def section(study: Study) -> Iterator[Block]:
    network = study.network
    yield Heading(tr("Methods"))
    for sentences in (
        _preparation(study),
        _building(study),
        _scoring(study),
        risk.methods(study) if study.table else (),
    ):
        if text := " ".join(filter(None, sentences)):
            yield Paragraph(text)
    if network.findings is None:
        sheet = [*study.summary(), *_settings(network)]
        yield Table(tr("The model and its settings."), sheet, header=False, numbers=False)
    elif len(network.findings.points) > 1:
        plot = score_by_size(network)
        yield Figure(plot.caption, plot)


def _preparation(study: Study) -> Iterator[str]:
    network, formula, plan = study.network, study.network.formula, study.network.design.rows
    made = tr("The model was made with NeuroPro {version}, with the random seed {seed}.")
    yield made.format(version=version("neuropro"), seed=network.design.seed)
    if computed := [f"{field.name} = {f.unparse(field.computed)}" for field in formula.computed if field.computed]:
        yield tr("Computed from other columns: {formulas}.").format(formulas="; ".join(computed))
    for field in formula.asked:
        if pairs := [" → ".join([old, new or tr("gap")]) for old, new in network.replacements_for(field.name)]:
            yield tr("Replaced in “{name}”: {pairs}.").format(name=field.name, pairs="; ".join(pairs))
    if wild := _wild_cells(study):
        text = tr("Numbers that look like typos or codes for “unknown” were counted as gaps: {cells}.")
        yield text.format(cells=listed(f"{name} ({count})" for name, count in wild.items()))
    yield from _gaps(study)
    if plan.weights:
        yield tr("Rows were weighted by “{name}”.").format(name=plan.weights)


def _wild_cells(study: Study) -> dict[str, int]:
    """Their number in each field of the model that has any."""
    network, counts = study.network, {}
    used = {code.name for code in (*network.used_inputs, *network.outputs)}
    for field in network.design.fields if study.table else ():
        if field.wild and field.name in used and (name := find_column(study.frame, field.name)):
            counts[field.name] = int(np.isin(to_numbers(study.frame[name]), field.wild).sum())
    return {name: count for name, count in counts.items() if count}


def _gaps(study: Study) -> Iterator[str]:
    network = study.network
    if study.table and all(column.known.all() for column in study.dataset.inputs if column):
        yield tr("The inputs have no gaps.")
    elif not network.design.rows.fill_gaps:
        yield tr("Rows with a gap in an input are skipped.")
    else:
        yield tr("A gap in an input takes the median or the commonest state of the training rows.")
    reads = (part for line in network.formula.lines for part in f.walk(line.expression))
    if flagged := list(dict.fromkeys(part.field for part in reads if isinstance(part, f.WasGap))):
        yield tr("That a value is unknown is itself an input for: {names}.").format(names=listed(flagged))


def _building(study: Study) -> Iterator[str]:
    network, design = study.network, study.network.design
    if network.findings:
        yield from _search(network, network.findings)
    else:
        kind = KINDS[design.kind]
        yield from (tr(kind.title) + ".", tr(kind.summary))
        if network.record.validation.rows:
            yield tr("Validation rows decided when to stop.")
        if network.record.simplifications and network.record.validation.rows:
            yield tr("A simplification was kept if, after retraining, the validation rows were fitted about as well.")
        elif network.record.simplifications:
            yield tr("A simplification was kept if, after retraining, as many rows were solved as before.")
    for sign, text in (
        (1, tr("The answer cannot fall as these rise: {names}.")),
        (-1, tr("The answer cannot rise as these rise: {names}.")),
    ):
        if names := [field.name for field in design.inputs if field.direction == sign]:
            yield text.format(names=listed(names))
    if design.training.balance:
        yield tr("Rare classes were balanced.")
    if not network.as_trained:
        yield tr(OUTCOMES[network.record.outcome][0])


def _search(network: Network, findings: Findings) -> Iterator[str]:
    point, caps = findings.points[findings.chosen], findings.caps
    forms = dict.fromkeys(tr(FORMS[other.form].title).lower() for other in findings.points)
    text = tr("Candidate formulas of several sizes were compared by cross-validation on the training rows: {forms}.")
    yield text.format(forms=listed(forms))
    if network.record.training.rows > searching.MOST_ROWS:
        yield tr("The search used a random sample of {count} rows.").format(count=searching.MOST_ROWS)
    for name in ("max_weights", "max_inputs"):
        if limit := getattr(caps, name):
            yield tr(described(caps)[name].label) + f": {limit}."
    if point.landmark == "typed":
        yield tr("The model is the equation that the user gave.")
    elif findings.chosen == findings.recommended:
        yield tr("The model is the one that the search recommended, as the best balance of accuracy and size.")
    else:
        yield tr("The user chose the model among them after seeing their scores, which may flatter its own a little.")
    yield tr("Its form: {form}. Fitted numbers: {count}.").format(
        form=tr(FORMS[point.form].title).lower(), count=network.model.size.weights
    )
    yield tr(FORMS[point.form].method)
    if network.record.course:
        yield tr("It was then worked on further, as told below.")


def _scoring(study: Study) -> Iterator[str]:
    network, plan = study.network, study.network.design.rows
    if study.table is None or not (grades := study.assessment.grades):
        return
    basis = grades[0].basis
    if basis == "holdout":
        yield tr("The hold-out rows played no part in scaling, training, stopping or simplifying.")
    elif basis == "cross":
        text = tr(
            "No rows were held out. For the score, the whole procedure, with the filling of gaps and the "
            "choice of inputs and size, was repeated in each of {count} folds, and the answers for the rows left out "
            "were pooled."
        )
        yield text.format(count=fold_count(network, study.dataset))
    else:
        yield tr("No rows were set aside for a test, so the scores may be better than those on new rows.")
        return
    yield meaning(plan)
    if grades[0].linear:
        yield tr("A linear model was fitted and scored on the same rows, for comparison.")
    if any(extra.is_bound for answer in network.formula.answers for extra in answer.extras):
        yield tr("The prediction interval holds about 95% of the model's errors on rows that it had not seen.")
    counted = tr("Intervals are at 95%, and allow for rows that depend on each other.")
    yield counted if grades[0].score.subjects or plan.last_rows else tr("Intervals are at 95%.")


def _settings(network: Network) -> Iterator[tuple[str, str]]:
    design = network.design
    for name, about in described(design.structure).items():
        value = getattr(design.structure, name)
        if isinstance(value, bool):
            yield tr(about.label), tr("yes") if value else tr("no")
        elif value is not None:
            items = value if isinstance(value, tuple) else (value,)
            texts = (tr(about.choices[item]) if about.choices else localized(label(item)) for item in items)
            yield tr(about.label), "; ".join(texts)
    if design.kind == "layered":
        yield tr("Optimizer"), tr(OPTIMIZERS[design.training.optimizer])
    if design.training.penalty:
        yield tr("Weight penalty"), localized(design.training.penalty, "g")
    for code, limit in zip(network.outputs, network.limits, strict=True):
        yield tr(code.limit_title).format(name=code.name), localized(limit, ".4g")
