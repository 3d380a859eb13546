"""Changing a trained network's event, its cut-off, or the time by which its risk is given. None changes a signal."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Field
from neuropro.engine.models import Model
from neuropro.engine.models.points import Card
from neuropro.engine.network import Network
from neuropro.engine.outputs import Outputs, YesNoOutput
from neuropro.engine.outputs.events import check_horizon
from neuropro.engine.outputs.scores import Score
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import fold


def _aimed_at(network: Network, name: str | None) -> tuple[int, YesNoOutput]:
    for place, output in network.outputs.yes_no.items():
        if name is None or fold(name) == fold(output.name):
            return place, output
    raise UserError(tr("This needs a yes/no output."))


def set_event(
    network: Network, output: str | None = None, event: str | None = None, cutoff: float | None = None
) -> Network:
    """Of the named output, or of the first that has an event. The other formulas on the curve follow."""
    (place, present), fields = _aimed_at(network, output), list(network.design.outputs)
    field = replace(fields[place], event=present.states[present.event] if event is None else event)
    fields[place] = present.turned(field) if cutoff is None else replace(field, cutoff=cutoff)
    if present.configured(fields[place]).event != present.event:
        network = _with_cards_turned(network)
    return _configured(network, fields, place)


def _with_cards_turned(network: Network) -> Network:
    """A card's points count towards the event."""

    def turned(model: Model) -> Model:
        return model.turned() if isinstance(model, Card) else model

    if findings := network.findings:
        findings = findings.with_points(lambda point: replace(point, model=turned(point.model)))
    return replace(network, model=turned(network.model), findings=findings)


def set_horizon(network: Network, dataset: Dataset | None, horizon: float) -> Network:
    """Of the first output that has a follow-up time. Without the dataset, it may be up to the last event."""
    (place, output), fields = next(iter(network.outputs.timed.items())), list(network.design.outputs)
    fields[place] = replace(fields[place], horizon=float(horizon))
    times = dataset.outputs[place].times if dataset is not None else None
    check_horizon(fields[place], np.append(output.knots, output.horizon) if times is None else times)
    return _configured(network, fields, place)


def _configured(network: Network, fields: list[Field], place: int) -> Network:
    def configured(outputs: Outputs) -> Outputs:
        return Outputs((*outputs.codes[:place], outputs[place].configured(fields[place]), *outputs.codes[place + 1 :]))

    outputs = configured(network.outputs)

    def rescored(scores: tuple[Score, ...]) -> tuple[Score, ...]:
        return tuple(
            code.scored(code.adopt(score.sample, network.outputs[place]))
            if score.sample and code is outputs[place]
            else score
            for code, score in zip(outputs, scores, strict=False)
        )

    if findings := network.findings:
        findings = replace(findings, honest_linear=rescored(findings.honest_linear)).with_points(
            lambda point: replace(point, outputs=configured(point.outputs), cross=rescored(point.cross))
        )
    design = replace(network.design, outputs=tuple(fields))
    network = replace(network, design=design, outputs=outputs, findings=findings)
    return network.noting(cross=rescored(network.record.cross))
