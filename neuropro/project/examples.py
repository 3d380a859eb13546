"""The examples that ship with the program. Each opens as a project with a table and a network that is ready to train."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from neuropro.engine.design import CLASSIC, Design, RowPlan, Training
from neuropro.language import phrase, tr
from neuropro.locations import SAMPLES

if TYPE_CHECKING:
    from neuropro.project.project import Project

TABLES = phrase("Tables")


@dataclass(frozen=True)
class Example:
    """The title, summary and group are phrases."""

    title: str
    summary: str
    file: str
    targets: tuple[str, ...]
    group: str = TABLES
    featured: bool = False  # shown on the welcome page
    inputs: tuple[str, ...] | None = None  # by default, every usable other field
    kind: str = "layered"
    settings: Mapping[str, Any] = field(default_factory=dict)  # the kind's own
    training: Training = field(default_factory=Training)
    rows: RowPlan = field(default_factory=RowPlan)


EXAMPLES = {
    "penguins": Example(
        phrase("Penguins"),
        phrase("Tell three species apart by their measurements. The table has text fields and gaps."),
        "penguins.csv",
        ("species",),
        featured=True,
    ),
    "beams": Example(
        phrase("Beam deflection"),
        phrase("Predict how far a cantilever bends under a load, and find the two fields that do not matter."),
        "beams.csv",
        ("deflection_mm",),
        featured=True,
    ),
    "lab": Example(
        phrase("The classic lab"),
        phrase("A DBF of 50 wheat plots. Train until every row is solved, then simplify down to a formula."),
        "lab.dbf",
        ("GRADE", "YIELD"),
        featured=True,
        rows=CLASSIC,
    ),
    "wine": Example(
        phrase("Wine"),
        phrase("Recognise three cultivars from 13 chemical measurements, of which a few are enough."),
        "wine.csv",
        ("cultivar",),
        featured=True,
    ),
    "iris": Example(
        phrase("Iris"),
        phrase("Fisher's three species of iris, by the size of their petals and sepals."),
        "iris.csv",
        ("species",),
        featured=True,
    ),
}


def open_example(key: str, seed: int = 0) -> Project:
    from neuropro.engine.fields import choose_fields
    from neuropro.engine.kinds import KINDS
    from neuropro.project.project import Project

    example, project = EXAMPLES[key], Project()
    table = project.open_table(SAMPLES / example.file)
    inputs, outputs, _ = choose_fields(project.table(table).frame, example.targets, example.inputs)
    structure = replace(KINDS[example.kind].settings(), **example.settings)
    design = Design(inputs, outputs, example.kind, structure, example.training, example.rows, seed)
    project.run("create", tr(example.title), table=table, design=design)
    project.mark_saved(project.contents, None)  # closing an untouched example loses nothing
    return project
