"""Everything that the user chooses about a network, apart from what it learns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from neuropro.engine.kernels.optimizers import RULES
from neuropro.engine.settings import Settings, setting
from neuropro.errors import UserError
from neuropro.language import phrase, tr

OPTIMIZERS = {name: rule.title for name, rule in RULES.items() if rule.title}
MAX_LAYERS, MAX_NEURONS = 10, 100
ENOUGH_TO_SPLIT = 100  # rows


@dataclass(frozen=True)
class Field(Settings):
    name: str
    qualitative: bool = False
    tolerance: float | None = None  # of a quantitative output, in its own units; None leaves it to `tolerance_share`
    tolerance_share: float = setting(0.1, phrase("Tolerance, as a share of the range"), low=0, high=1)
    reliability: float = setting(
        0.4, phrase("Reliability"), phrase("The lead that the right class must have over the next one."), 0.001, 2
    )
    # 1: no output falls as this input rises; -1: none rises; 0: free; None: as the network.
    direction: int | None = None
    event: str | None = None  # of an output with two states: the one whose risk is given. None leaves it to be guessed
    cutoff: float | None = setting(
        None, phrase("Cut-off"), phrase("The risk above which the answer is the event."), 0.0001, 0.9999
    )
    levels: tuple[str, ...] = ()  # of an ordered output: its states, from the lowest
    time: str | None = None  # of an event: the field that says for how long each row was followed
    horizon: float | None = None  # the time by which its risk is given; None leaves it to be chosen
    # Of a quantitative field. None leaves either to be decided from the table.
    wild: tuple[float, ...] | None = None  # typos and codes for “unknown”, which count as gaps
    bounds: tuple[float, ...] | None = None  # the least and the most that an output can be; either may be infinite

    @property
    def has_usual_tolerance(self) -> bool:
        return self.tolerance is None and self.tolerance_share == Field.tolerance_share

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction not in (None, 1, -1, 0):
            raise UserError(tr("The direction of “{name}” is 1, -1 or 0.").format(name=self.name))
        if (self.levels or self.time) and not self.qualitative:
            object.__setattr__(self, "qualitative", True)
        if self.bounds is not None and not (len(self.bounds) == 2 and self.bounds[0] < self.bounds[1]):
            raise UserError(tr("The bounds of “{name}” are two numbers, the lower first.").format(name=self.name))

    def renamed(self, old: str, new: str) -> "Field":
        """After a column of the table has been renamed."""
        return replace(self, name=new if self.name == old else self.name, time=new if self.time == old else self.time)


@dataclass(frozen=True)
class RowPlan(Settings):
    holdout: float | None = setting(
        None,
        phrase("Hold-out share"),
        phrase("Rows that play no part in training and give the honest score. By default a fifth of a large table."),
        0,
        0.9,
    )
    last_rows: bool = setting(
        False, phrase("Hold out the last rows"), phrase("For rows in order of time: test on the latest ones.")
    )
    validation: bool = setting(
        True,
        phrase("Keep validation rows"),
        phrase("From 100 rows up, a fifth of the training rows only tell when to stop, so that noise is not learned."),
    )
    fill_gaps: bool = setting(
        True,
        phrase("Fill gaps in inputs"),
        phrase("A gap takes the median or the commonest state of the training rows. Otherwise its row is skipped."),
    )
    keep_wild: bool = setting(
        False,
        phrase("Keep wild cells"),
        phrase("A number that looks like a typo or a code for “unknown” counts as a gap, unless this is ticked."),
    )
    weights: str | None = None  # the field that says how much each row counts, or how many cases it stands for
    answer_empty: bool = True  # with `fill_gaps`: a row with no input at all gets the answer for a typical one
    detect: bool = True  # find subjects and an order of time in the table, unless either is given here
    group_by: str | None = None  # rows that share this field's value stay on one side
    # Or those that nearly repeat each other in these fields, each with how far it may differ.
    near_copies: tuple[tuple[str, float], ...] = ()
    same_subjects: bool = False  # new rows will be of these very subjects, as of the same shops, so none are kept apart
    # With `last_rows`: the field that dates the rows; "" for the order in which they were read; None as they stand.
    order_by: str | None = None
    holdout_table: str | None = None  # another of the project's tables, in place of a share of this one
    guard: int = 0  # with `last_rows`: so many rows before each boundary are left out, because they overlap it

    @property
    def classic(self) -> bool:
        """Whether every row trains just as it is, as the lab manual has it."""
        return self.holdout == 0 and not (self.validation or self.fill_gaps)

    @property
    def subject_fields(self) -> tuple[str, ...]:
        """The fields that tell which subject a row belongs to."""
        return tuple(name for name, _ in self.near_copies) if self.group_by is None else (self.group_by,)

    @property
    def keeps_subjects_apart(self) -> bool:
        return bool(self.subject_fields) and not self.same_subjects

    def decided_as(self, other: "RowPlan") -> "RowPlan":
        """With whatever it leaves to be found in the table, as the other plan has found it."""
        if not self.detect:
            return self
        found = ("group_by", "near_copies", "same_subjects", "last_rows", "order_by")
        return replace(
            self, detect=other.detect, **{name: getattr(self, name) or getattr(other, name) for name in found}
        )

    def renamed(self, rename: Callable[[str], str]) -> "RowPlan":
        """With each field that it names under another name."""
        return replace(
            self,
            group_by=self.group_by and rename(self.group_by),
            weights=self.weights and rename(self.weights),
            order_by=self.order_by and rename(self.order_by),
            near_copies=tuple((rename(name), reach) for name, reach in self.near_copies),
        )


CLASSIC = RowPlan(holdout=0.0, validation=False, fill_gaps=False)


@dataclass(frozen=True)
class Training(Settings):
    optimizer: str = setting("partan", phrase("Optimizer"), phrase("How the weights are improved."), choices=OPTIMIZERS)
    penalty: float = setting(
        0.0,
        phrase("Weight penalty"),
        phrase("Keeps weights small, so that the network follows noise less. Try 0.1."),
        0,
        1000,
    )
    balance: bool = setting(
        False, phrase("Balance rare classes"), phrase("Each class counts equally, however few rows it has.")
    )
    max_cycles: int = setting(10_000, phrase("Cycle limit"), phrase("Training ends after so many steps."), 1, 10**9)
    likelihood: bool = False  # least squares and cross-entropy in place of the tolerance score, as Find formula uses
    lasso: float = 0.0  # a penalty on the weights' sizes, where `penalty` is on their squares


@dataclass(frozen=True)
class Layers(Settings):
    """The structure of NeuroPro's own network."""

    layers: tuple[int, ...] = setting(
        (10, 10, 10), phrase("Number of neurons"), phrase("The neurons in each layer."), 1, MAX_NEURONS
    )
    steepness: tuple[float, ...] = setting(
        (0.1,),
        phrase("Characteristic c"),
        phrase("The constant in A/(c+|A|). The smaller it is, the more sharply a neuron switches."),
        0.0001,
        1,
    )  # the last value serves any further layers
    monotone: bool = setting(False, phrase("Monotone"), phrase("No output falls when an input rises."))

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (1 <= len(self.layers) <= MAX_LAYERS and self.steepness):
            raise UserError(tr("A network has from 1 to {most} layers.").format(most=MAX_LAYERS))


@dataclass(frozen=True)
class Design:
    inputs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    kind: str = "layered"
    structure: Settings = Layers()  # the kind's own settings
    training: Training = Training()
    rows: RowPlan = RowPlan()
    seed: int = 0

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise UserError(tr("The seed must be 0 or more."))

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.inputs + self.outputs

    @property
    def columns(self) -> list[str]:
        """The names of the columns whose values training depends on."""
        return [*(field.name for field in self.fields), *self.further_columns]

    @property
    def further_columns(self) -> list[str]:
        """Those that are no fields: follow-up times, and weights."""
        return list(filter(None, [*(field.time for field in self.outputs), self.rows.weights]))

    def with_fields(self, change: Callable[[Field], Field]) -> "Design":
        return replace(self, inputs=tuple(map(change, self.inputs)), outputs=tuple(map(change, self.outputs)))
