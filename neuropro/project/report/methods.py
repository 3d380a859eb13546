"""The methods, in sentences that follow from what was done to this very model."""

from collections.abc import Iterator
from importlib.metadata import version

from neuropro.engine.data.split import Role
from neuropro.engine.design import OPTIMIZERS
from neuropro.engine.kinds import KINDS
from neuropro.engine.outcomes import OUTCOMES
from neuropro.engine.settings import described
from neuropro.export.charts.search import score_by_size
from neuropro.export.report.document import Block, Figure, Heading, Paragraph, Table
from neuropro.language import localized, tr
from neuropro.project.study import Study
from neuropro.tables import label


def section(study: Study) -> Iterator[Block]:
    network = study.network
    yield Heading(tr("Methods"))
    yield Paragraph(" ".join(_sentences(study)))
    yield Table(tr("The model and its settings."), [*study.summary(), *_settings(study)], header=False, numbers=False)
    if network.findings and network.findings.points:
        plot = score_by_size(network)
        yield Figure(plot.caption, plot)


def _sentences(study: Study) -> Iterator[str]:
    network, plan = study.network, study.network.design.rows
    made = tr("The model was made with NeuroPro {version}, with the random seed {seed}.")
    yield made.format(version=version("neuropro"), seed=network.design.seed)
    yield tr(KINDS[network.design.kind].summary)
    yield tr(OUTCOMES.get(network.record.outcome, ("",))[0])
    if study.holdout_table or (network.split.roles == Role.HOLDOUT).any():
        yield tr("The hold-out rows played no part in scaling, training, stopping or simplifying.")
    if network.record.validation.rows:
        yield tr("Validation rows decided when to stop.")
    filled = tr("A gap in an input takes the median or the commonest state of the training rows.")
    yield filled if plan.fill_gaps else tr("Rows with a gap in an input are skipped.")


def _settings(study: Study) -> Iterator[tuple[str, str]]:
    network, design = study.network, study.network.design
    if network.findings is None:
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
    for code, limit in zip(network.outputs, network.limits, strict=True):
        yield tr(code.limit_title).format(name=code.name), localized(limit, ".4g")
