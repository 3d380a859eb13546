"""A network as the user knows it: its design, its coding, its rows, its model and what has happened to it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import Code, Codes, NumberCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import Dataset, without_wild
from neuropro.engine.data.split import Split
from neuropro.engine.data.truth import other_spellings
from neuropro.engine.design import Design, Field
from neuropro.engine.fields import find_column
from neuropro.engine.findings import Findings, Point
from neuropro.engine.legend import Legend
from neuropro.engine.models import Model, Size
from neuropro.engine.outputs import Outputs
from neuropro.engine.outputs.scores import Score, without_rows
from neuropro.engine.settings import Settings
from neuropro.errors import UserError
from neuropro.formula import Formula, Input, Level, Line, Ref
from neuropro.language import tr
from neuropro.tables import fold, label


@dataclass(frozen=True)
class Tally:
    """How a network does on some rows, by the tolerance score."""

    rows: int = 0
    solved: int = 0
    score: float = 0.0


@dataclass(frozen=True)
class Standard:
    """The best that a network has done since it was trained. All simplification steps together are held to it."""

    solved: int
    training: tuple[float, ...]  # the quality of each output
    validation: tuple[float, ...]
    recognised: tuple[int, ...]  # the rows of each class


@dataclass(frozen=True)
class Simplification:
    steps: tuple[str, ...]
    options: Settings


@dataclass(frozen=True)
class Moment:
    """A point on the plots of training."""

    cycles: int
    training: Tally
    validation: Tally
    weights: int


@dataclass(frozen=True)
class Stage:
    """An operation or a step of simplification, and the network that it left."""

    name: str
    end: Moment
    size: Size
    inputs: int  # in use
    dropped: tuple[int, ...]  # the places of the inputs that it removed
    curve: tuple[Moment, ...]  # of training
    optimizer: str


@dataclass(frozen=True)
class Record:
    first_size: Size
    first_sizes: tuple[int, ...]
    outcome: str = "untrained"  # how the last training ended: a key of `outcomes.OUTCOMES`
    cycles: int = 0
    training: Tally = Tally()
    validation: Tally = Tally()
    fingerprint: int = 0  # of the data as it was last trained on
    standard: Standard | None = None  # set by the first simplification after training
    simplifications: tuple[Simplification, ...] = ()
    cross: tuple[Score, ...] = ()  # for each output: training and simplification, repeated afresh in each fold
    external: tuple[str, ...] = ()  # the project's tables on which it is tested, and reported
    draws: int = 0  # how many operations have drawn random numbers
    course: tuple[Stage, ...] = ()


@dataclass(frozen=True, eq=False)
class Network:
    design: Design
    inputs: Codes
    outputs: Outputs
    split: Split
    model: Model
    record: Record
    names: Mapping[str, str] = field(default_factory=dict)  # the user's names for syndromes, by the formula's keys
    findings: Findings | None = None
    # For a field's name, what is read in place of certain cells; empty text is a gap. They come from its table.
    replacements: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    legend: Legend = field(default_factory=Legend)

    def __post_init__(self) -> None:
        widths = (self.model.sizes[0], self.model.sizes[-1], len(self.design.inputs))
        if widths != (self.inputs.width, self.outputs.width, len(self.inputs)):
            raise ValueError("the model does not fit the fields")

    def noting(self, **facts: object) -> "Network":
        return replace(self, record=replace(self.record, **facts))  # type: ignore[arg-type]

    def at(self, point: Point) -> "Network":
        """With one of the search's formulas as its model."""
        return replace(self, model=point.model, inputs=point.inputs, outputs=point.outputs, names={})

    def drawing(self) -> tuple["Network", np.random.Generator]:
        """Random numbers for one operation. They follow from the seed and the operations before it."""
        draws = self.record.draws + 1
        return self.noting(draws=draws), np.random.default_rng([self.design.seed, draws])

    @property
    def as_trained(self) -> bool:
        """Whether its weights are those that its training, run to the end, gives. Only then can that be repeated."""
        return self.record.outcome not in ("untrained", "changed", "stopped", "imported")

    def succeeding(self, earlier: "Network") -> "Network":
        """As the result of work on `earlier`. A score belongs to the model that earned it, and is not inherited."""
        inherited = self.model is not earlier.model and self.record.cross is earlier.record.cross
        return self.noting(cross=()) if self.record.cross and (inherited or not self.as_trained) else self

    def without_data(self) -> "Network":
        """Fit for sharing: it holds no rows, and nothing but the name of a field that its formula does not use."""
        used = {code.name for code in self.used_inputs}
        asked = {fold(field.name) for field in (*self.formula.asked, *self.outputs)}

        def concealed(codes: Codes) -> Codes:
            return codes.changed(lambda code: code if code.name in used else code.concealed())

        findings = self.findings
        if findings:
            kept = [
                index
                for index, point in enumerate(findings.points)
                if index == findings.chosen or used.issuperset(_names_in_use(point.inputs, point.model))
            ]
            points = [findings.points[index] for index in kept]
            findings = replace(
                findings,
                points=tuple(
                    replace(point, inputs=concealed(point.inputs), cross=without_rows(point.cross)) for point in points
                ),
                honest_linear=without_rows(findings.honest_linear),
                baseline=None,
                chosen=kept.index(findings.chosen),
                recommended=kept.index(findings.recommended if findings.recommended in kept else findings.chosen),
            )
        return replace(
            self,
            design=self.design.with_fields(lambda field: field if field.name in used else replace(field, wild=())),
            record=replace(self.record, cross=without_rows(self.record.cross), external=()),
            inputs=concealed(self.inputs),
            split=Split(np.zeros(0, np.int64), np.zeros(0, np.uint8)),
            findings=findings,
            replacements={name: pairs for name, pairs in self.replacements.items() if fold(name) in asked},
            legend=self.legend.only_for(self._needed_fields),
        )

    @property
    def in_use(self) -> list[bool]:
        """For each input field."""
        return (np.bincount(self.inputs.owners, self.model.used_inputs) > 0).tolist()

    @property
    def used_inputs(self) -> list[Code]:
        return [code for code, used in zip(self.inputs, self.in_use, strict=True) if used]

    @property
    def limits(self) -> list[float]:
        """For each output, what solves a row: the tolerance in the field's own units, or the reliability."""
        fields = self.design.outputs or [Field(output.name) for output in self.outputs]
        return [output.limit(field) for output, field in zip(self.outputs, fields, strict=True)]

    def dataset(self, frame: pd.DataFrame) -> Dataset:
        """Of a table that has the outputs, and the inputs in use. If it has changed, wild cells are sought anew."""
        self._require_inputs(frame)
        optional = {field.name for field in self.design.inputs}
        dataset = Dataset.of(self.design, frame, optional)
        if dataset.fingerprint == self.record.fingerprint:
            return dataset
        return Dataset.of(self.design.with_fields(lambda field: replace(field, wild=None)), frame, optional)

    def columns_in(self, frame: pd.DataFrame) -> list[Column | None]:
        """For each input, its column in any table; None for one that is not in use."""
        frame = self.completed(frame, keep=frame.columns)
        self._require_inputs(frame)
        return without_wild(self.design.inputs, self.inputs.columns_in(frame, self.in_use))

    def completed(self, frame: pd.DataFrame, keep: Iterable[str] = ()) -> pd.DataFrame:
        """Any table with the columns that the network's own table computed, but for those to `keep` as they are."""
        if not self.legend.computed:
            return frame
        wild = {field.name: field.wild or () for field in self.design.inputs}
        return self.legend.only_for(self._needed_fields).completed(frame, list(keep), wild)

    @property
    def _needed_fields(self) -> list[str]:
        return [code.name for code in (*self.used_inputs, *self.outputs)]

    def _require_inputs(self, frame: pd.DataFrame) -> None:
        absent = [code.name for code in self.used_inputs if find_column(frame, code.name) is None]
        raw = dict.fromkeys(source for name in absent for source in self.legend.raw_fields(name))
        if missing := [name for name in raw if find_column(frame, name) is None] or absent:
            message = tr("The table lacks inputs that the network needs: {names}.")
            raise UserError(message.format(names=", ".join(missing)))

    @property
    def formula(self) -> Formula:
        """Names and titles are in the current language."""
        signals = (signal for code in self.inputs for signal in code.describe_signals())
        scaled = [Line(f"x{index}", *signal) for index, signal in enumerate(signals, 1)]
        levels, outputs = self.model.describe([Ref(line.key) for line in scaled])
        names = [name for code in self.outputs for name, _ in code.describe()]
        final = [Line(f"y{index}", *pair) for index, pair in enumerate(zip(names, outputs, strict=True), 1)]
        refs = [Ref(line.key) for line in final]
        formula = Formula(
            inputs=tuple(self._input(code) for code in self.used_inputs),
            preprocessing=tuple(line for line, used in zip(scaled, self.model.used_inputs, strict=True) if used),
            levels=tuple(Level(level.title, tuple(map(self._named, level.lines))) for level in levels),
            final=tuple(final),
            answers=tuple(output.answer(refs[span]) for output, span in self.outputs.with_spans()),
            needs_an_input=not self.design.rows.answer_empty,
            neural=self.findings is None or self.model.size.neurons > 0,
        )
        return self.legend.applied(formula, self.replacements_for)

    def _named(self, line: Line) -> Line:
        return replace(line, name=self.names.get(line.key, line.name))

    def _input(self, code: Code) -> Input:
        fills = self.design.rows.fill_gaps
        wild = next((field.wild for field in self.design.inputs if field.name == code.name), None) or ()
        rules = (*self.replacements_for(code.name), *((label(value), "") for value in wild))
        if isinstance(code, NumberCode):
            return Input(code.name, (), code.fill if fills else None, code.low, code.high, rules)
        rules += other_spellings(code.states)
        fill = code.states[code.commonest] if fills else None
        return Input(code.name, code.states, fill, replacements=rules, synonyms=code.synonyms)

    def replacements_for(self, name: str) -> tuple[tuple[str, str], ...]:
        """Pairs of a cell's text and what is read in its place, in the order in which they apply."""
        rules = (pairs for field, pairs in self.replacements.items() if fold(field) == fold(name))
        return tuple(pair for pairs in rules for pair in pairs.items())


def _names_in_use(inputs: Codes, model: Model) -> list[str]:
    return [inputs[index].name for index in inputs.owners[model.used_inputs]]


@dataclass(frozen=True)
class Progress:
    """One report from long work. Whoever stops the work keeps the last report's network, which is always whole."""

    network: Network
    activity: str = ""
    step: float = 0.0  # the length of the optimizer's last step
    training: Tally | None = None  # of the weights being tried, where they are not yet the network's
    validation: Tally | None = None
    fraction: float | None = None  # of the work, where that is known
    note: str = ""  # a finding that is worth keeping on the screen

    @property
    def moment(self) -> Moment:
        record, weights = self.network.record, self.network.model.size.weights
        return Moment(record.cycles, self.training or record.training, self.validation or record.validation, weights)


Work = Iterator[Progress]


def finish(work: Work) -> Network:
    return deque(work, maxlen=1)[0].network


def relay(work: Work) -> Generator[Progress, None, Network]:
    """Pass the reports on, and return the last one's network."""
    for progress in work:
        yield progress
    return progress.network
