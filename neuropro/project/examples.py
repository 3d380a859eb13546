"""The examples that ship with the program. Each opens as a project whose network is ready to train."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from neuropro.engine.design import CLASSIC, Design, Field, RowPlan, Training
from neuropro.engine.fields import choose_fields
from neuropro.engine.kinds import KINDS
from neuropro.engine.series import Windows
from neuropro.language import current_language, phrase, tr
from neuropro.locations import SAMPLES
from neuropro.project.project import Project

TABLES, PUBLISHED = phrase("Tables"), phrase("Published experiments")
RULES, SERIES = phrase("Other learning rules"), phrase("Time series")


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
    tolerance: float | None = None  # with one, every output is a number, even if it has only two values
    classes: tuple[str, ...] = ()  # numeric fields that are qualitative
    windows: Mapping[str, Any] | None = None  # for a series: the network learns from windows over the last field
    series: str = ""  # a name for that field, where the file has none
    test_file: str | None = None  # another table, which serves as the hold-out
    left_out: tuple[int, ...] = ()  # rows that are taken out of the table
    page: str = ""  # the window that it opens on, where that is not its table
    twins: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by language: what differs in it


def _published(
    title: str,
    summary: str,
    file: str,
    targets: tuple[str, ...],
    layers: tuple[int, ...],
    tolerance: float,
    **more: Any,
) -> Example:
    """Classic backpropagation on unscaled signals. The tolerance is about a tenth of the published error."""
    settings = {"layers": layers, "activation": more.pop("activation", "logistic"), "scale": False}
    usual: dict[str, Any] = {"kind": "backprop", "settings": settings, "training": Training("lm"), "rows": CLASSIC}
    return Example(title, summary, file, targets, PUBLISHED, tolerance=tolerance, **usual | more)


_BITS, _SUM_BITS = ("a", "b"), ("sum4", "sum2", "sum1")
_FIRST_WEIGHTS = (0.3, 0.2, 0.3, 0.6, 0.5, 0.3, 0.3, 0.4, 0.1, 0.2, 0.6, 0.3, 0.4, 0.3, 0.1, 0.5)


def _instars(title: str, summary: str, shift: float, rate: float, epochs: int) -> Example:
    weights = tuple(round(weight + shift, 3) for weight in _FIRST_WEIGHTS)
    settings = {"weights": weights, "rate": rate, "epochs": epochs, "decay": False, "scale": False, "normalise": "none"}
    return Example(title, summary, "codes.csv", (), PUBLISHED, kind="instar", settings=settings, rows=CLASSIC)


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
    "patients": Example(
        phrase("Complications after surgery"),
        phrase("Made-up patients: find a formula for the risk, judge it as a paper would, and make a points card."),
        "patients.csv",
        ("complication",),
        featured=True,
    ),
    "follow_up": Example(
        phrase("Survival after treatment"),
        phrase("Made-up patients, some of whom left the study early: find the risk of death by a chosen time."),
        "follow_up.csv",
        ("died",),
    ),
    "lab": Example(
        phrase("The classic lab"),
        phrase("A DBF of 50 wheat plots. Train until every row is solved, then simplify down to a formula."),
        "lab.dbf",
        ("GRADE", "YIELD"),
        featured=True,
        rows=CLASSIC,
        twins={"ru": {"file": "lab_ru.dbf", "targets": ("КЛАСС", "УРОЖАЙ")}},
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
    "or": _published(
        phrase("OR"), phrase("One logistic neuron learns OR."), "logic.csv", ("OR",), (), 1e-4, inputs=_BITS
    ),
    "and": _published(
        phrase("AND"), phrase("One logistic neuron learns AND."), "logic.csv", ("AND",), (), 1e-4, inputs=_BITS
    ),
    "xor": _published(
        phrase("XOR"),
        phrase("Two hidden neurons learn XOR. If training sticks, reinitialize."),
        "logic.csv",
        ("XOR",),
        (2,),
        1e-4,
        inputs=_BITS,
    ),
    "xor-single": _published(
        phrase("XOR without a hidden layer"),
        phrase("One neuron cannot learn XOR, however long it trains."),
        "logic.csv",
        ("XOR",),
        (),
        1e-4,
        inputs=_BITS,
    ),
    "binary-sums": _published(
        phrase("Adding 2-bit numbers"),
        phrase("A 4-5-3 network learns all 16 sums."),
        "binary_sums.csv",
        _SUM_BITS,
        (5,),
        1e-4,
    ),
    "unseen-sum": _published(
        phrase("Adding 2-bit numbers, without 10 + 01"),
        phrase("One sum is left out of training. Does it still come out right?"),
        "binary_sums.csv",
        _SUM_BITS,
        (5,),
        1e-4,
        left_out=(9,),
        test_file="binary_sums.csv",
    ),
    "sums": _published(
        phrase("Adding real numbers"),
        phrase("A 2-5-1 tanh network learns a + b from 331 rows."),
        "sums.csv",
        ("sum",),
        (5,),
        0.002,
        activation="tanh",
    ),
    "digits": _published(
        phrase("Postal digits"),
        phrase("Ten logistic neurons recognise digits of 5 × 7 pixels."),
        "postal_digits.txt",
        tuple(f"x{number}" for number in range(36, 46)),
        (),
        0.001,
        inputs=tuple(f"x{number}" for number in range(1, 36)),
    ),
    "sine": _published(
        phrase("Sine"),
        phrase("A 1-9-1 tanh network learns sin x over one period."),
        "sine.csv",
        ("sin_x",),
        (9,),
        0.004,
        activation="tanh",
    ),
    "next-sine": _published(
        phrase("The next value of a sine"),
        phrase("A 9-9-1 tanh network continues a sine from its last 9 values."),
        "sine_wave.csv",
        (),
        (9,),
        0.001,
        activation="tanh",
        windows={"length": 9},
    ),
    "instars": _instars(
        phrase("Instars on 4-bit codes"),
        phrase("Four instars share ten codes, from given first weights. One never wins."),
        0.012,
        0.52,
        202,
    ),
    "instars-fast": _instars(
        phrase("Instars on 4-bit codes, at a higher rate"),
        phrase("The same codes, with a rate of 0.82 and 1,002 passes."),
        0.016,
        0.82,
        1002,
    ),
    "perceptron": Example(
        phrase("A perceptron's boundary"),
        phrase("Watch a straight boundary settle between the rows of AND. Then try XOR."),
        "logic.csv",
        ("AND",),
        RULES,
        inputs=_BITS,
        kind="perceptron",
        settings={"scale": False, "shuffle": False},
        page="boundary",
    ),
    "counterprop": Example(
        phrase("Counter-propagation on iris"),
        phrase("A Kohonen layer cuts the plane of two measurements into cells."),
        "iris.csv",
        ("species",),
        RULES,
        inputs=("petal_length_cm", "petal_width_cm"),
        kind="counterprop",
        settings={"neurons": 12},
        page="boundary",
    ),
    "hamming": Example(
        phrase("Noisy postal digits"),
        phrase("A Hamming network stores ten digits, and is tested on copies with 3 wrong pixels."),
        "digits.csv",
        ("digit",),
        RULES,
        inputs=tuple(f"r{row}c{column}" for row in range(1, 8) for column in range(1, 6)),
        kind="hamming",
        classes=("digit",),
        test_file="noisy_digits.csv",
        page="pictures",
    ),
    "ftf": Example(
        phrase("FTF on beam deflection"),
        phrase("A network that is trained in a fixed number of steps. Plot its functions."),
        "beams.csv",
        ("deflection_mm",),
        RULES,
        kind="ftf",
    ),
    "exchange-rate": Example(
        phrase("Forecasting an exchange rate"),
        phrase("A few hours of DEM/USD quotes. Can a network beat “same as the last value”?"),
        "dem_usd_quotes.txt",
        (),
        SERIES,
        settings={"layers": (4,)},
        series="rate",
        windows={"length": 4, "changes": True},
    ),
    "trend-turns": Example(
        phrase("Turns of an exchange rate"),
        phrase("The published design, 16 changes and 9 neurons. These few hours are too little to learn from."),
        "dem_usd_quotes.txt",
        (),
        SERIES,
        kind="backprop",
        settings={"layers": (9,)},
        series="rate",
        windows={"length": 16, "changes": True, "target": "turn", "threshold": 0.02},
    ),
}


def open_example(key: str, seed: int = 0) -> Project:
    example, project = EXAMPLES[key], Project()
    example = replace(example, **example.twins.get(current_language(), {}))
    table = project.open_table(SAMPLES / example.file)
    targets, rows = example.targets, example.rows
    if example.left_out:
        project.edit_table(table, "delete_rows", example.left_out)
    if example.test_file:
        rows = replace(rows, holdout_table=project.open_table(SAMPLES / example.test_file))
    if example.series:
        project.edit_table(table, "rename_column", project.table(table).frame.shape[1] - 1, example.series)
    if example.windows is not None:
        table = project.make_windows(table, project.table(table).frame.columns[-1], Windows(**example.windows))
        targets = (project.table(table).frame.columns[-1],)
    inputs, outputs, _ = choose_fields(project.table(table).frame, targets, example.inputs, example.classes)
    if example.tolerance is not None:
        outputs = tuple(Field(output.name, tolerance=example.tolerance) for output in outputs)
    structure = replace(KINDS[example.kind].settings(), **example.settings)
    design = Design(inputs, outputs, example.kind, structure, example.training, rows, seed)
    project.run("create", tr(example.title), table=table, design=design)
    project.mark_saved(project.contents, None)  # closing an untouched example loses nothing
    return project
