"""Bringing the JSON of an earlier project file up to the present version, before any class is built from it.

A step changes the JSON in place. It names tags and fields as text and imports no stored class, so it stays right
whatever becomes of the code. A new field with a default needs no step.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

Json = dict[str, Any]


def objects(data: Any, tag: str | None = None) -> Iterator[Json]:
    """Every stored object within `data`, or those with one tag, each before its parts."""
    match data:
        case {"class": found}:
            if tag in (None, found):
                yield data
            parts = list(data.values())
        case {"map": dict(items)}:  # its keys are the user's, and one of them may be "class"
            parts = list(items.values())
        case list():
            parts = data
        case _:
            parts = []
    for part in parts:
        yield from objects(part, tag)


_VERSION_1_TAGS = {
    "Activation": "activation",
    "Adaline": "adaline-settings",
    "Backprop": "backprop-settings",
    "Caps": "caps",
    "Codes": "codes",
    "Competitive": "competitive-model",
    "Contents": "project",
    "Counterprop": "counterprop-settings",
    "Design": "design",
    "Entry": "entry",
    "Field": "field",
    "Findings": "findings",
    "Ftf": "ftf-settings",
    "Functional": "ftf-model",
    "Gaussian": "gaussian-settings",
    "Hamming": "hamming-settings",
    "Instar": "instar-settings",
    "Layered": "layered-model",
    "Layers": "layered-settings",
    "Network": "network",
    "NumberCode": "number-code",
    "Options": "simplify-options",
    "Perceptron": "perceptron-settings",
    "Point": "curve-point",
    "ReadOptions": "read-options",
    "Record": "record",
    "RowPlan": "row-plan",
    "Score": "score",
    "Simplification": "simplification",
    "SingleLayer": "single-layer-settings",
    "Size": "size",
    "Split": "split",
    "Standard": "standard",
    "StateCode": "state-code",
    "Step": "history-step",
    "Tabular": "ftf-neuron",
    "Tally": "tally",
    "Training": "training",
    "Windows": "windows",
}


def _tag_classes(project: Json) -> None:
    """Version 1 knew each class by its name in Python."""
    for stored in objects(project):
        stored["class"] = _VERSION_1_TAGS[stored["class"]]


def _type_outputs(project: Json) -> None:
    """Version 1 coded outputs as it did inputs, and every formula on a curve shared its network's codes."""
    types = {"number-code": "number-output", "state-code": "class-output"}
    for network in objects(project, "network"):
        inputs, outputs = network["inputs"], network["outputs"]
        for code in inputs["codes"]:
            del code["gain"]
        outputs["class"] = "outputs"
        for code in outputs["codes"]:
            code["class"] = types[code["class"]]
        for point in objects(network["findings"], "curve-point"):
            codes = [code | {"gain": gain} for code, gain in zip(outputs["codes"], point.pop("gains"), strict=True)]
            point.update(inputs=deepcopy(inputs), outputs={"class": "outputs", "codes": codes})


def _keep_row_plans(project: Json) -> None:
    """Version 1 never looked for subjects or for an order of time, and its networks were split accordingly."""
    for network in objects(project, "network"):
        network["design"]["rows"]["detect"] = False


def _leave_empty_rows_unanswered(project: Json) -> None:
    """Version 1 gave no answer to a row with a gap in every input, and a saved network keeps its answers."""
    for network in objects(project, "network"):
        network["design"]["rows"]["answer_empty"] = False


def _drop_stale_scores(project: Json) -> None:
    """Version 1 kept a cross-validated score after the weights that earned it had gone."""
    for record in objects(project, "record"):
        if record["outcome"] in ("untrained", "changed", "stopped", "imported"):
            record["cross"] = []


def _score_each_point(project: Json) -> None:
    """Version 1 cross-validated only the recommended formula."""
    for findings in objects(project, "findings"):
        findings["points"][findings["recommended"]]["cross"] = findings.pop("cross")


# For each version, the steps that lead to the next one, in order.
STEPS: dict[int, list[Callable[[Json], None]]] = {
    1: [
        _tag_classes,
        _type_outputs,
        _leave_empty_rows_unanswered,
        _score_each_point,
        _keep_row_plans,
        _drop_stale_scores,
    ],
}
VERSION = max(STEPS) + 1


def migrate(project: Json, version: int) -> None:
    """Turn the contents of a file of `version` into those of the present version, in place."""
    for earlier in range(version, VERSION):
        for step in STEPS[earlier]:
            step(project)
