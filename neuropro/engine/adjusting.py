"""Changes that the user makes to a network in one stroke."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from neuropro import formula
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Design, Layers
from neuropro.engine.kinds import KINDS
from neuropro.engine.kinds.layered import directions
from neuropro.engine.learning import check_limits, create, prepare
from neuropro.engine.models import reshaping
from neuropro.engine.models.equation import equation_texts
from neuropro.engine.models.layered import FIXED, FREE, REMOVED, Layered
from neuropro.engine.network import Network, Tally
from neuropro.engine.outputs import Outputs
from neuropro.engine.settings import described
from neuropro.engine.training.epochs import measured
from neuropro.errors import UserError
from neuropro.language import localized, tr
from neuropro.tables import fold


def _reshaped(network: Network, dataset: Dataset, change: Callable[[Layered, np.random.Generator], Layered]) -> Network:
    network, random = network.drawing()
    assert isinstance(network.model, Layered)
    model = change(network.model, random)
    if not connected(model, network.outputs):
        raise UserError(tr("That would cut an output off from every input."))
    return measured(*prepare(replace(network, model=model), dataset)).noting(outcome="changed", standard=None)


def connected(model: Layered, outputs: Outputs) -> bool:
    """Whether every output field hears from some input."""
    return bool(np.bincount(outputs.owners, reshaping.reached(model)).all())


def reinitialize(network: Network, dataset: Dataset) -> Network:
    if KINDS[network.design.kind].gradient:
        network = _reshaped(network, dataset, reshaping.randomized)
    else:
        network, random = network.drawing()
        model = KINDS[network.design.kind].build(network.design, network.inputs, network.outputs, random)
        network = replace(network, model=model).noting(training=Tally(), validation=Tally(), standard=None)
    return replace(network, findings=None).noting(outcome="untrained", cycles=0)


def afresh(network: Network, dataset: Dataset) -> Network:
    """The network as it would be created today, on the same rows, with other random weights."""
    return reinitialize(create(dataset, network.split).noting(draws=network.record.draws), dataset)


def shake(network: Network, dataset: Dataset) -> Network:
    return _reshaped(network, dataset, reshaping.shaken)


def grow(network: Network, dataset: Dataset, layer: int = 1, count: int = 1) -> Network:
    return _reshaped(network, dataset, lambda model, random: reshaping.grown(model, layer, count, random))


def set_weight(network: Network, dataset: Dataset, index: int, value: float | None, fixed: bool = False) -> Network:
    """`index` is the weight's place in the flat vector. None removes it; a fixed weight stays put in training."""

    def change(model: Layered, _: np.random.Generator) -> Layered:
        if not 0 <= index < len(model.weights) or model.state[index] == REMOVED:
            raise UserError(tr("The network has no such weight."))
        if value is None:
            return reshaping.without(model, np.array([index]))
        low, high = (float(limit[index]) for limit in model.limits())
        if not (low <= value <= high and np.isfinite(value)):
            message = tr("This weight must be from {low} to {high}.")
            raise UserError(message.format(low=localized(low, "g"), high=localized(high, "g")))
        weights, state = model.weights.copy(), model.state.copy()
        weights[index], state[index] = value, FIXED if fixed else FREE
        return replace(model, weights=weights, state=state)

    return _reshaped(network, dataset, change)


def set_parameters(network: Network, dataset: Dataset, design: Design) -> Network:
    """Take another design's tolerances, reliabilities, steepness and training settings."""
    present, model = network.design, network.model
    design = replace(design, rows=design.rows.decided_as(present.rows))

    def frozen(design: Design) -> tuple[Any, ...]:
        fields = [(field.name, field.qualitative) for field in design.fields]
        return fields, design.kind, design.rows, directions(design, network.inputs).tolist()

    if len(design.inputs) != len(present.inputs) or frozen(design) != frozen(present):
        raise UserError(
            tr("Fields, rows and layers are set when a network is created. Create a new one to change them.")
        )
    for name in KINDS[present.kind].fixed:
        if getattr(design.structure, name) != getattr(present.structure, name):
            message = tr("“{setting}” is set when a network is created. Create a new one to change it.")
            raise UserError(message.format(setting=tr(described(present.structure)[name].label)))
    fields = zip(design.outputs, present.outputs, strict=True)
    outputs = tuple(
        replace(old, tolerance=new.tolerance, tolerance_share=new.tolerance_share, reliability=new.reliability)
        for new, old in fields
    )
    design = replace(design, inputs=present.inputs, outputs=outputs)
    check_limits(design, network.outputs, dataset)
    if isinstance(model, Layered) and isinstance(design.structure, Layers) and design.structure != present.structure:
        model = reshaping.with_steepness(model, design.structure.steepness)
    network, examples = prepare(replace(network, design=design, model=model).noting(standard=None, cross=()), dataset)
    if design.outputs:
        network = measured(network, examples)
    same_aim = (design.outputs, design.structure) == (present.outputs, present.structure)
    return network if same_aim or network.record.outcome == "untrained" else network.noting(outcome="changed")


def name_syndrome(network: Network, key: str, name: str) -> Network:
    """`key` is the line's in the formula. An empty name brings back the usual one."""
    name, lines = " ".join(name.split()), [line for level in network.formula.levels for line in level.lines]
    if key not in {line.key for line in lines}:
        raise UserError(tr("The network has no such syndrome."))
    taken = [line.name for line in lines if line.key != key] + [field.name for field in network.design.fields]
    if fold(name) in map(fold, taken):
        raise UserError(tr("The name “{name}” is already in use.").format(name=name))
    return replace(network, names={line: text for line, text in {**network.names, key: name}.items() if text})


def _renamed_in(equations: str, design: Design, old: str, new: str) -> str:
    """The user's own equations over the fields' new names."""
    fields = [field.name for field in design.fields]
    texts, lines = [field.name for field in design.inputs if field.qualitative], []
    for line in equation_texts(equations):
        name, expression = formula.parse_equation(line, fields, texts=texts, constants=True)
        sides = [formula.Value(name), expression] if name else [expression]
        lines.append(" = ".join(formula.unparse(formula.rename_fields(side, {old: new})) for side in sides))
    return "; ".join(lines)


def rename_field(network: Network, old: str, new: str) -> Network:
    """Follow a column that has been renamed in the table."""

    def renamed(item: Any) -> Any:
        return item.renamed(old, new)

    def recoded(holder: Any) -> Any:
        return replace(holder, inputs=holder.inputs.changed(renamed), outputs=holder.outputs.changed(renamed))

    design, findings = network.design, network.findings
    rows = design.rows.renamed(lambda name: new if name == old else name)
    if findings:
        kept = {new if name == old else name: share for name, share in findings.kept.items()}
        caps = replace(findings.caps, equation=_renamed_in(findings.caps.equation, design, old, new))
        findings = replace(findings.with_points(recoded), caps=caps, kept=kept)
    inputs, outputs = tuple(map(renamed, design.inputs)), tuple(map(renamed, design.outputs))
    design = replace(design, inputs=inputs, outputs=outputs, rows=rows)
    return replace(recoded(network), design=design, findings=findings)
