"""The forms of model that stand on the curve. A new one is a module here and a line in FORMS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from neuropro.engine.data.examples import Examples
from neuropro.engine.findings import FORM_CHOICES, Caps
from neuropro.engine.network import Network
from neuropro.engine.search import ladder, points, regression, typed
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.equations import offering
from neuropro.engine.search.task import Candidate
from neuropro.engine.training import equations
from neuropro.engine.training.epochs import measured
from neuropro.language import phrase


@dataclass(frozen=True)
class Form:
    """`jobs(committee, fold, caps)` gives the work that finds this form's candidates of several sizes.

    They learn from `committee.task.learning_rows(fold)`: with a fold, to be scored on the rows that it leaves out;
    with None, to be offered to the user. Jobs run on any thread. A form that does not suit the task gives none.
    """

    title: str
    method: str  # how it is found, as a paper would say
    jobs: Callable[[Committee, int | None, Caps], Sequence[Callable[[], list[Candidate]]]]
    settle: Callable[[Network, Examples], Network] = measured  # once a network has taken a candidate and its codes
    regression: bool = False  # whether it comes from an output's likelihood
    as_fitted: bool = False  # whether its risks owe nothing to the folds


FORMS = {
    "network": Form(FORM_CHOICES["network"], ladder.METHOD, ladder.jobs, ladder.settle),
    "equation": Form(FORM_CHOICES["equation"], offering.METHOD, offering.jobs, equations.settle),
    "typed": Form(phrase("Own equation"), typed.METHOD, typed.jobs, equations.settle),
    "regression": Form(FORM_CHOICES["regression"], regression.SHRUNKEN, regression.shrunken_jobs, regression=True),
    "logistic": Form(
        FORM_CHOICES["logistic"], regression.TEXTBOOK, regression.textbook_jobs, regression=True, as_fitted=True
    ),
    "points": Form(FORM_CHOICES["points"], points.METHOD, points.jobs, regression=True, as_fitted=True),
}


def forms_for(caps: Caps) -> list[str]:
    """Those that the user allows. An equation of their own is always fitted."""
    return [name for name in FORMS if caps.form in ("auto", name) or name == "typed"]
