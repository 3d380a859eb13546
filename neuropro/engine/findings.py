"""What Find formula is asked, and what it leaves with the network."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from neuropro.engine.data.coding import Codes
from neuropro.engine.models import Model
from neuropro.engine.outputs import Outputs
from neuropro.engine.outputs.scores import Score
from neuropro.engine.settings import Settings, setting
from neuropro.language import phrase

FORM_CHOICES = {
    "auto": phrase("Any"),
    "network": phrase("Network"),
    "equation": phrase("Equation"),
    "regression": phrase("Shrunken regression"),
    "logistic": phrase("Textbook regression"),
    "points": phrase("Points card"),
}


@dataclass(frozen=True)
class Caps(Settings):
    max_weights: int | None = setting(
        None, phrase("Most weights"), phrase("The formula has no more synapses and biases than this."), 2, 100_000
    )
    max_inputs: int | None = setting(
        None, phrase("Most inputs"), phrase("The formula uses no more fields than this."), 1, 100_000
    )
    form: str = setting(
        "auto", phrase("Form"), phrase("The forms of formula that the search may offer."), choices=FORM_CHOICES
    )
    equation: str = setting(
        "",
        phrase("Own equation"),
        phrase("Such as a*x/(b+x). Words that are not fields are constants, which are fitted without starting values."),
    )
    max_conditions: int | None = setting(
        None,
        phrase("Most conditions"),
        phrase("A points card has no more lines than this. By default, seven."),
        1,
        20,
        only_with=("form", "points"),
    )

    @property
    def limited(self) -> bool:
        """Whether a network that is still being fitted would be against the user's wishes."""
        return replace(self, form="auto", max_conditions=None) != Caps() or self.form not in ("auto", "network")


@dataclass(frozen=True, eq=False)
class Point:
    """One formula on the curve of accuracy against size."""

    weights: int
    score: float  # on the rows that `Findings.basis` names
    error: float
    model: Model
    inputs: Codes  # each form of model codes the fields as suits it
    outputs: Outputs  # with calibrated probabilities
    form: str = "network"  # a key of `search.forms.FORMS`
    landmark: str = ""  # of one that always stands on the curve: "law", "linear", "typed", "shrunken" or "card"
    cross: tuple[Score, ...] = ()  # for each output, where no rows are held out: from the search repeated in folds


@dataclass(frozen=True, eq=False)
class Findings:
    caps: Caps
    points: tuple[Point, ...]  # by size
    recommended: int
    chosen: int
    guess: float  # on the same rows as the points
    linear: float
    kept: Mapping[str, float] = field(default_factory=dict)  # the share of folds whose formula uses each input
    verdict: str = ""  # see `assessment.verdict_on`; empty while the search runs
    honest_linear: tuple[Score, ...] = ()  # for each output, on the rows that give the network's own honest score
    baseline: Point | None = None  # the linear model
    basis: str = ""  # of the curve: "holdout", "cross", or nothing for the search's own folds, which helped to choose

    def with_points(self, change: Callable[[Point], Point]) -> "Findings":
        """With the same change to every formula, the linear model included."""
        return replace(self, points=tuple(map(change, self.points)), baseline=self.baseline and change(self.baseline))

    @property
    def first(self) -> int:
        """The point that the search ends with, and `cross` scores: the user's own equation, or the recommended."""
        return next((index for index, point in enumerate(self.points) if point.landmark == "typed"), self.recommended)

    @property
    def caps_of_chosen(self) -> Caps:
        """Those under which a search would come nearest to the point that the user took."""
        if self.chosen == self.first:
            return self.caps
        point = self.points[self.chosen]
        return replace(self.caps, max_weights=max(point.weights, 2), form=point.form, equation="")
